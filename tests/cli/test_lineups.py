"""Who plays, and where: `until`, `spare where`, `lineup` and `balance tables`."""

import itertools
import random
from collections import Counter

from test_events import Event, favourite, pair

TEAMS = "team {\n  when gap.pts > 0 => win\n}"
ROLE = "trait role text optional"
SPARE = 'spare where role == "spare"'


def stages(*bodies, tail=""):
    text = "".join(f"stage s{n} {{\n{body}\n}}\n" for n, body in enumerate(bodies))
    return text.replace("; ", "\n") + tail


def listed(names, **columns):
    """Each column maps some of the names to their cells."""
    return [
        {"name": name, **{key: cells.get(name, "") for key, cells in columns.items()}}
        for name in names
    ]


def spares(names):
    return dict.fromkeys(names, "spare")


def squads(*teams, **columns):
    """Each team is named after its first player."""
    team = {name: f"Team {names[0]}" for names in teams if names[0] != "-" for name in names}
    return listed("".join(teams).replace("-", ""), team=team, **columns)


def games(rows):
    return sorted(pair(row) for row in rows)


def players(rows):
    return "".join(sorted(row[side] for row in rows for side in "ab" if row[side] != "bye"))


class Hall(Event):
    def said(self, command="run"):
        return self.scorec(command, "rules.score", "results.csv").err

    def start_pods(self, sides, body, entrants, head=""):
        self.start(stages(body), entrants)
        rules = (self.folder / "rules.score").read_text()
        points = f"sides {sides}\npoint pts number primary\nwhen won => self +1\n{head}"
        self.write("rules.score", rules.replace("use football", points))

    def play_pods(self):
        before = len(self.rows())
        self.scorec("next", "rules.score", "results.csv", "--append")
        rows, places = self.rows(), Counter()
        for row in rows[before:]:
            places[row["table"]] += 1
            row["place"] = places[row["table"]] if row["label"] != "Bye" else ""
        self.save("results.csv", rows)
        return rows[before:]


class Until(Hall):
    TWO = "swiss 5 rounds; until wins == 2 or losses == 2"
    HEAD = "rank by record, random"

    def test_three_wins_or_three_losses_then_a_knockout(self):
        swiss = "swiss 7 rounds; until wins == 3 or losses == 3; advance 8"
        self.start(stages(swiss, "knockout seeded"), "ABCDEFGHIJKLMNOP", self.HEAD)
        rounds = self.finish()
        self.assertEqual([len(rows) for rows in rounds], [8, 8, 8, 6, 3, 4, 2, 1])
        self.assertEqual([rows[0]["round"] for rows in rounds], list("12345678"))
        wins = Counter(min(row["a"], row["b"]) for rows in rounds[:5] for row in rows)
        self.assertEqual(players(rounds[5]), "".join(sorted(n for n in wins if wins[n] == 3)))
        self.assertEqual(self.said(), "")
        places = self.column("place")
        self.save("results.csv", [{**row, "stage": ""} for row in reversed(self.rows())])
        self.assertEqual(self.column("place"), places)

    def test_the_odd_one_left_gets_no_bye_and_prizes_are_given(self):
        self.start(
            stages("swiss 9 rounds; until losses == 1", tail='prize "Cup" to place 1'), "ABCD"
        )
        self.assertEqual([len(rows) for rows in self.finish()], [2, 1])
        self.assertEqual(self.column("prizes")["A"], "Cup")
        self.assertEqual(sorted(self.column("last_round").values()), list("1122"))

    def test_status_counts_only_on_the_next_round(self):
        self.start(stages(self.TWO), "ABCD")
        self.write("results.csv", "round,a,b,goals\n1,A,B,1-0\n1,C,D,1-0\n2,A,C,1-0\n2,B,D,1-0\n")
        self.assertEqual(self.column("last_round"), dict(zip("ABCD", "2332")))

    def test_a_corrected_result_finishes_one_who_played_on(self):
        self.start(stages(self.TWO), "ABCD")
        played = "round,a,b,goals\n1,A,B,1-0\n1,C,D,1-0\n2,A,D,0-1\n2,B,C,1-0\n3,A,C,\n3,B,D,\n"
        self.write("results.csv", played)
        self.assertEqual(self.said(), "")
        self.write("results.csv", played.replace("A,D,0-1", "A,D,1-0"))
        self.assertIn("results.csv:6: error: `A` is paired in round 3", self.refusal("run"))

    def test_an_adjustment_counts_from_its_round(self):
        self.start(stages("swiss 5 rounds; until pts >= 6"), "ABCD", 'adjustments "adjust.csv"')
        self.write("results.csv", "round,a,b,goals\n1,A,B,1-0\n1,C,D,1-0\n2,A,C,1-0\n2,B,D,1-0\n")
        for round_ in ("", "2"):
            self.write("adjust.csv", f"name,pts,round,reason\nC,3,{round_},bonus\n")
            self.assertEqual(games(self.table("next")), ["BD"])
        self.write("adjust.csv", "name,pts,round,reason\nC,3,1,bonus\n")
        self.assertIn("`C` is paired in round 2", self.refusal())

    def test_carried_wins_count(self):
        self.start(stages("swiss 1 rounds", "swiss 3 rounds; carry; until wins == 1"), "ABCD")
        self.write("results.csv", "round,a,b,goals\n1,A,B,1-0\n1,C,D,1-0\n")
        self.assertEqual(games(self.table("next")), ["BD"])

    def test_pods_and_teams(self):
        self.start_pods(3, "swiss 9 rounds; until wins == 1", "ABCDEFGHI")
        self.assertEqual([len(self.play_pods()) for _ in range(5)], [9, 6, 4, 0, 0])
        body = "swiss 9 rounds of teams; until losses == 1"
        self.start(stages(body), squads("AB", "CD", "EF", "GH"), TEAMS)
        self.assertEqual([len(rows) for rows in self.finish()], [4, 2])


class Spares(Hall):
    def test_the_first_listed_plays_in_place_of_a_bye(self):
        entrants = listed("XYABC", role=spares("XY"), dropped={"X": 1})
        self.start(stages(f"swiss 2 rounds; {SPARE}"), entrants, ROLE)
        self.assertEqual([players(rows) for rows in self.finish()], ["ABCX", "ABCY"])
        self.assertEqual(self.said(), "")

    def test_one_who_never_plays_has_no_place_and_takes_no_invitation(self):
        body = stages(f"swiss 1 rounds; {SPARE}", "knockout seeded", tail="invite top 4 by rating")
        rating = dict(zip("XABCDE", range(9, 0, -1)))
        head = f"{ROLE}\ntrait rating number\nrank by pts, rating"
        self.start(body, listed("XABCDE", role=spares("X"), rating=rating), head)
        self.assertEqual([players(rows) for rows in self.finish()[:2]], ["ABCD", "ABCD"])
        self.assertEqual(self.column("place")["X"], "")
        told = self.scorec("explain", "rules.score", "results.csv", "X").out
        self.assertIn("X has no rank", told)

    def test_an_unranked_spare_serves_each_stage(self):
        body = stages(f"swiss 1 rounds; {SPARE}; advance 3", f"swiss 1 rounds; {SPARE}")
        head = f'{ROLE}\nunranked where role == "spare"\nrank by pts, random'
        self.start(body, listed("ABCDEX", role=spares("X")), head)
        self.assertEqual([players(rows).count("X") for rows in self.finish()], [1, 1])
        self.assertEqual(sorted(self.column("place").values()), ["", *"12345"])

    def test_pods_take_as_many_as_make_a_split(self):
        for regulars, expected in (("ABC", "ABCX"), ("ABCDEF", "ABCDEFXY"), ("ABCDE", "ABCDE")):
            entrants = listed(f"XY{regulars}", role=spares("XY"))
            self.start_pods(4, f"swiss 1 rounds; {SPARE}", entrants, ROLE)
            self.assertEqual("".join(sorted(row["name"] for row in self.play_pods())), expected)

    def test_a_team_takes_its_own_spare_and_then_a_free_one(self):
        for lineup in ("", "; lineup 3"):
            entrants = squads("-XY", "ZAB", "CDE", "FG", "WHIJ", role=spares("WXYZ"))
            self.start(
                stages(f"swiss 1 rounds of teams; {SPARE}{lineup}"), entrants, f"{ROLE}\n{TEAMS}"
            )
            rows = self.play()
            self.assertEqual(players(rows), "ABCDEFGHIJXZ")
            team = {row[side]: row[f"{side}.team"] for row in rows for side in "ab"}
            self.assertEqual((team["X"], team["Z"], self.said()), ("Team F", "Team Z", ""))

    def test_a_team_of_spares_plays_for_a_bye_or_else_lends_its_players(self):
        for teams, expected in ((("AB", "CD", "E"), "ABCDEXY"), (("AB", "C"), "ABCX")):
            body = stages(f"swiss 1 rounds of teams; lineup 2; {SPARE}")
            self.start(body, squads("XY", *teams, role=spares("XY")), f"{ROLE}\n{TEAMS}")
            self.assertEqual(players(self.play()), expected)


class Lineups(Hall):
    THREE = "swiss 1 rounds of teams; lineup 3"

    def teams(self, *columns):
        return {
            row["name"]: tuple(row[c] for c in columns) for row in self.table("run", "--teams")
        }

    def test_reserves_come_in_for_drops_and_a_knockout_keeps_the_lineup(self):
        entrants = squads("ABCD", "EFGH", dropped={"A": 1}, joined={"E": 2})
        self.start(stages(self.THREE, "knockout seeded"), entrants, TEAMS)
        self.assertEqual(
            [games(rows) for rows in self.finish()], [["AF", "BG", "CH"], ["BE", "CF", "DG"]]
        )

    def test_players_tables_follow_the_event_however_the_rows_are_typed(self):
        self.write("adjust.csv", "name,round,pts\nA,2,10\nB,,20\n")
        body = stages("swiss 1 rounds of teams; lineup 2", "knockout seeded")
        self.start(body, squads("ABC", "DE"), TEAMS + '\nadjustments "adjust.csv"')
        self.finish()
        rows = self.rows()
        unstaged = [{**row, "stage": ""} for row in rows]
        for typed in rows, rows[::-1], unstaged, unstaged[::-1]:
            self.save("results.csv", typed)
            self.assertEqual(
                " ".join(f"{row['stage']}:{row['name']}{row['pts']}" for row in self.table("run")),
                "s0:B23 s0:A3 s0:C0 s0:D0 s0:E0 s1:A13 s1:B3 s1:D0 s1:E0",
            )

    def test_a_players_adjustment_names_a_stage_that_the_rows_do_not(self):
        self.write("adjust.csv", "name,stage,pts\nB,s0,20\n")
        body = stages("swiss 1 rounds of teams; lineup 2", "knockout seeded")
        self.start(body, squads("ABC", "DE"), TEAMS + '\nadjustments "adjust.csv"')
        self.finish()
        self.save("results.csv", [{**row, "stage": ""} for row in self.rows()])
        self.write("adjust.csv", "name,stage,pts\nA,s1,10\nB,s0,20\n")
        points = [row["name"] + row["pts"] for row in self.table("run")]
        self.assertEqual(" ".join(points), "B23 A3 C0 D0 E0 A13 B3 D0 E0")
        points = [row["pts"] for row in self.table("run", "--through", "1")]
        self.assertEqual(points, ["23", "3", "0", "0", "0"])
        self.write("adjust.csv", "name,stage,pts\nC,s1,10\n")
        self.assertIn("`C` is not in the stage `s1`", self.refusal("run"))

    def test_an_empty_board_is_a_forfeit_however_it_is_typed(self):
        head = "team {\n  when gap.pts > 0 => win\n  show goals\n}"
        self.start(stages(self.THREE), squads("AB", "CDE"), head)
        self.assertEqual(games(self.play()), ["AC", "BD", "Ebye"])
        expected = {"Team A": ("2",), "Team C": ("3",)}
        self.assertEqual(self.teams("goals"), expected)
        self.write("results.csv", "round,a,b,goals\n1,bye,E,\n1,A,C,1-0\n1,D,B,0-1\n")
        self.assertEqual(self.teams("goals"), expected)
        told = self.scorec("explain", "rules.score", "results.csv", "E").out
        self.assertIn("E, round 1, against an empty board", told)
        listing = self.table("run", "--matches")
        self.save("results.csv", listing)
        self.assertEqual(self.teams("goals"), expected)
        self.assertEqual(self.table("run", "--matches"), listing)

    def test_an_empty_board_does_not_say_who_is_at_home(self):
        self.start(stages("swiss 2 rounds of teams; lineup 2"), squads("A", "BC"), TEAMS)
        header = "round,a,b,a.team,b.team,goals\n"
        for rows in itertools.permutations(["1,A,B,,,1-0\n", "1,C,bye,Team B,Team A,\n"]):
            self.write("results.csv", header + "".join(rows))
            [match] = self.table("run", "--teams", "--matches")
            self.assertEqual((match["a"], match["b"]), ("Team A", "Team B"))

    def test_a_match_counts_only_with_every_board(self):
        self.start(stages("swiss 2 rounds of teams; lineup 3"), squads("ABCD", "EFG"), TEAMS)
        self.write("results.csv", "round,a,b,goals\n1,A,E,1-0\n1,D,F,1-0\n")
        self.assertEqual(self.teams("played"), {"Team A": ("0",), "Team E": ("0",)})
        self.assertEqual([(row["round"], pair(row)) for row in self.table("next")], [("1", "BG")])
        self.write("results.csv", "round,a,b,goals\n1,A,E,1-0\n2,A,E,1-0\n2,B,F,1-0\n2,C,G,1-0\n")
        self.assertIn("warning: the match between `Team A` and `Team E` has 1 game", self.said())
        self.write("results.csv", "round,a,b,goals\n1,A,E,1-0\n1,B,F,1-0\n1,C,G,1-0\n1,D,bye,\n")
        self.assertIn("has 4 games, but the stage `s0` has `lineup 3`", self.refusal("run"))

    def test_a_bye_has_as_many_boards(self):
        self.start(stages(self.THREE), squads("ABCD", "EFGH", "IJKL"), TEAMS)
        self.assertEqual(players(self.play()), "ABCEFGIJK")
        self.write("results.csv", "round,a,b,goals\n1,A,bye,\n")
        self.assertEqual(games(self.table("next")), ["Bbye", "Cbye", "EI", "FJ", "GK"])

    def test_two_short_teams_play_the_boards_that_they_can(self):
        self.start(stages(self.THREE), squads("AB", "CD"), TEAMS)
        self.assertEqual([games(rows) for rows in self.finish()], [["AC", "BD"]])

    def test_unequal_teams_need_a_lineup_unless_by_a_drop(self):
        self.start(stages("swiss 1 rounds of teams"), squads("ABC", "DE"), TEAMS)
        self.assertIn("add `lineup 2` if the rest are reserves, or `lineup 3`", self.refusal())
        self.save("entrants.csv", squads("ABC", "DEF", dropped={"F": 0}))
        self.assertEqual(games(self.table("next")), ["AD", "BE", "Cbye"])


class Tables(Hall):
    NAMES = [f"P{n:03}" for n in range(600)]

    def tables(self):
        return {pair(row): row["table"] for row in self.table("next")}

    def test_no_other_tables_have_fewer_returns(self):
        dice = random.Random(1)
        for body in ("swiss 6 rounds", "round_robin"):
            self.start(stages(f"{body}; balance tables"), "ABCDEFGHIJK")
            self.finish(lambda row: {"a.goals": dice.randrange(3), "b.goals": dice.randrange(3)})
            seen = set()
            for _, rows in itertools.groupby(self.rows(), lambda row: row["round"]):
                rows = [row for row in rows if row["b"] != "bye"]
                returns = [
                    sum((row[side], at) in seen for row, at in zip(rows, way) for side in "ab")
                    for way in itertools.permutations(row["table"] for row in rows)
                ]
                self.assertEqual(returns[0], min(returns))
                self.assertEqual(sorted(row["table"] for row in rows), list("12345"))
                seen |= {(row[side], row["table"]) for row in rows for side in "ab"}

    def test_a_list_of_matches_remembers_the_tables(self):
        self.start(stages("swiss 4 rounds; balance tables"), "ABCDEFGHI")
        played = [row["table"] for _ in range(3) for row in self.play()]
        expected = self.tables()
        self.save("results.csv", self.table("run", "--matches"))
        self.assertEqual([row["table"] for row in self.rows()], played)
        self.assertEqual(self.tables(), expected)

    def test_a_large_hall_with_no_event(self):
        self.start("", self.NAMES)
        self.write("rules.score", 'use football\nentrants "entrants.csv"\nbalance tables\n')
        rounds = [self.play() for _ in range(3)]
        self.assertEqual([int(row["table"]) for row in rounds[0]], list(range(1, 301)))
        visits = [(row[side], row["table"]) for row in self.rows() for side in "ab"]
        self.assertEqual(len(set(visits)), 1800)

    def test_pins(self):
        body = stages("knockout seeded; balance tables")
        for pins, expected, warning in (
            ({"A": "Table 3"}, ("3", "1", "2"), ""),
            ({"A": "3.0", "B": "#1"}, ("3", "2", "1"), ""),
            ({"D": "Stream", "B": "40"}, ("1", "Stream", "40"), ""),
            ({"A": "2", "H": "4"}, ("2", "1", "3"), "`H` cannot have the table `4`"),
            ({"B": "1", "D": "01"}, ("2", "3", "1"), "another match has it"),
        ):
            self.start(body, listed("ABCDEFGH", table=pins))
            tables = self.tables()
            self.assertEqual((tables["AH"], tables["DE"], tables["BG"]), expected)
            self.assertIn(warning, self.said("next"))
        self.write("results.csv", "round,table,a,b,goals\n1,1,A,H,\n")
        self.assertEqual(self.tables(), {"DE": "2", "BG": "3", "CF": "4"})
        self.start(stages("knockout seeded"), listed("ABCD", table={"A": "9"}))
        self.assertEqual(self.tables(), {"AD": "1", "BC": "2"})

    def test_a_team_match_stays_together_around_a_pin(self):
        entrants = squads("ABC", "DEF", "GHI", "JKL", table={"A": 5})
        self.start(stages("swiss 2 rounds of teams; balance tables"), entrants, TEAMS)
        for rows in self.finish(favourite):
            own = [row for row in rows if "Team A" in (row["a.team"], row["b.team"])]
            self.assertEqual((own[0]["table"], {row["table"] for row in own}), ("5", set("456")))
        visits = Counter((row[side], row["table"]) for row in self.rows() for side in "ab")
        self.assertEqual([visit for visit in visits if visits[visit] > 1], [("A", "5")])

    def test_pods_and_their_byes(self):
        self.start_pods(3, "swiss 2 rounds; balance tables", listed("ABCDEFGHIJ", table={"A": 2}))
        for rows in (self.play_pods(), self.play_pods()):
            self.assertEqual(Counter(row["table"] for row in rows), dict(zip("1234", (3, 3, 3, 1))))
            self.assertEqual([row["table"] for row in rows if row["name"] == "A"], ["2"])
