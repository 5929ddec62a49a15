"""Events whose matches have more than two sides: Swiss pods, and knockouts of pods."""

import csv
import io
import random
from collections import Counter, defaultdict
from itertools import combinations

from harness.case import ScorecTest
from harness.process import run

SCALE = """param scale = [3, 2, 1]
point pts number primary
always => self = scale[place]
"""
SEEDS = 12
POINTS = f'entrants "entrants.csv"\n{SCALE}'
KILLS = "point kills number min 0 max 9 editable default 0\n"


def parse(text):
    return list(csv.DictReader(io.StringIO(text)))


def stages(*bodies, more=""):
    blocks = [f"stage s{number} {{\n{body}\n}}\n" for number, body in enumerate(bodies, 1)]
    return f"event {{\n{''.join(blocks)}{more}\n}}\n"


def cup(going, more=""):
    return f"knockout seeded\nadvance {going} per match\n{more}"


class Pods(ScorecTest):
    """Entrants are P01, P02 and so on, and go by their numbers here."""

    def begin(self, sides, count, rules="", points=POINTS):
        self.write("rules.score", f"sides {sides}\n{points}{rules}")
        self.write("results.csv", "")
        self.count = count
        self.enrol()

    def enrol(self, **columns):
        rows = [
            {"name": f"P{n:02}", **{key: cells.get(n, "") for key, cells in columns.items()}}
            for n in range(1, self.count + 1)
        ]
        self.save(rows, "entrants.csv")

    def save(self, rows, name="results.csv"):
        out = io.StringIO()
        writer = csv.DictWriter(out, list({key: 0 for row in rows for key in row}))
        writer.writeheader()
        writer.writerows(rows)
        self.write(name, out.getvalue())

    def rows(self):
        return parse((self.folder / "results.csv").read_text())

    def job(self, name, *options, status=0):
        return self.scorec(name, "rules.score", "results.csv", *options, status=status)

    def refused(self, name, *words):
        said = self.job(name, status=1).err
        for word in words:
            self.assertIn(word, said)

    def draw(self):
        """Adds the next round, and returns its matches in the order of their seats."""
        before = len(self.rows())
        self.said = self.job("next", "--append").err
        tables = defaultdict(list)
        for row in self.rows()[before:]:
            tables[row.get("division"), row["table"]].append(int(row["name"][1:]))
        return list(tables.values())

    def enter(self, column, cells):
        """Fills in each one's latest row."""
        rows = self.rows()
        latest = {int(row["name"][1:]): row for row in rows}
        for who, cell in cells.items():
            latest[who][column] = cell
        self.save(rows)

    def place(self, *matches):
        self.enter("place", {who: n for match in matches for n, who in enumerate(match, 1)})

    def play(self):
        """The lower number always finishes ahead."""
        matches = self.draw()
        self.place(*map(sorted, matches))
        return matches

    def column(self, job, name):
        rows = parse(self.job(job, "--format", "csv").out)
        return {int(row["name"][1:]): row[name] for row in rows}

    def places(self):
        places = self.column("status", "place")
        return [int(places[who] or 0) for who in sorted(places)]


class Swiss(Pods):
    def test_a_row_for_each_side_with_what_is_entered(self):
        self.begin("3 to 4", 7, KILLS + "fact wet flag default 0\n")
        lines = self.job("next").out.splitlines()
        self.assertEqual(lines[0], "round,label,table,name,place,kills,wet")
        self.assertEqual([line[:5] for line in lines[1:]], ["1,,1,"] * 4 + ["1,,2,"] * 3)

    def test_byes_go_to_the_lowest_who_have_had_none(self):
        self.begin(4, 10)
        had = set()
        for _ in range(5):
            points = self.column("run", "pts") if had else None
            byes = {match[0] for match in self.play() if len(match) == 1}
            self.assertEqual(len(byes - had), 2)
            for other in set(points or ()) - had - byes:
                self.assertGreaterEqual(int(points[other]), max(int(points[who]) for who in byes))
            had |= byes
        self.assertEqual(set(self.column("run", "played").values()), {"5"})

    def test_winners_meet_winners_and_nobody_meets_twice(self):
        self.begin(4, 16)
        first, second = self.play(), self.play()
        by_place = [sorted(sorted(pod)[place] for pod in first) for place in range(4)]
        self.assertEqual([sorted(pod) for pod in second], by_place)
        pods = first + second + self.play()
        met = Counter(pair for pod in pods for pair in combinations(sorted(pod), 2))
        self.assertEqual(max(met.values()), 1)

    def test_repeats_are_told(self):
        self.begin(4, 8)
        self.play()
        self.draw()
        self.assertIn("and 3 other pairs, meet again in round 2: no other matches", self.said)

    def test_the_order_of_rows_does_not_show_but_the_seed_does(self):
        self.begin("3 to 4", 22)
        self.play()
        self.play()
        drawn, rows = self.job("next").out, self.rows()
        self.assertNotEqual(self.job("next", "--seed", 5).out, drawn)
        random.Random(1).shuffle(rows)
        self.save(rows)
        self.save(parse((self.folder / "entrants.csv").read_text())[::-1], "entrants.csv")
        self.assertEqual(self.job("next").out, drawn)

    def test_clubs_are_kept_apart(self):
        self.begin(4, 20, "trait club text\n" + stages("swiss 3 rounds\navoid same club"))
        self.enrol(club={who: f"C{who % 4}" for who in range(1, 21)})
        for pod in self.draw():
            self.assertEqual(sorted(who % 4 for who in pod), [0, 1, 2, 3])

    def test_everyone_has_each_seat_once(self):
        self.begin(4, 4, "balance home\n")
        rounds = [self.play()[0] for _ in range(4)]
        self.assertEqual([sorted(seat) for seat in zip(*rounds)], [[1, 2, 3, 4]] * 4)
        self.assertNotIn("again", self.said)

    def test_divisions_and_groups_play_apart(self):
        for column in ("division", "group"):
            self.begin("3 to 4", 7, stages("swiss 2 rounds"))
            self.enrol(**{column: {who: "AB"[who > 3] for who in range(1, 8)}})
            self.assertEqual(sorted(map(sorted, self.play())), [[1, 2, 3], [4, 5, 6, 7]])
            self.play()
            self.assertEqual(self.places(), [1, 2, 3, 1, 2, 3, 4])

    def test_a_match_across_groups_is_refused(self):
        self.begin("3 to 4", 7, stages("swiss 2 rounds"))
        self.enrol(group={who: "AB"[who > 3] for who in range(1, 8)})
        self.write("results.csv", "round,name,place\n1,P01,1\n1,P02,2\n1,P05,3\n")
        self.refused("run", "between two groups", "`P05` in group `B`")

    def test_one_cannot_sit_at_two_tables(self):
        self.begin("3 to 4", 7, stages("swiss 2 rounds"))
        rows = [f"1,{table},P0{who}," for table, who in zip("111222", "123453")]
        self.write("results.csv", "\n".join(["round,table,name,place", *rows]))
        self.refused("run", "results.csv:7", "`P03` is already paired in round 1")

    def test_a_typed_pod_is_filled_in_around(self):
        self.begin("3 to 4", 10)
        self.write("results.csv", "round,table,name,place\n1,1,P01,\n1,1,P02,\n1,1,P03,\n")
        pods = self.draw()
        self.assertEqual(sorted(sum(pods, [])), list(range(4, 11)))
        self.assertEqual({row["table"] for row in self.rows()[3:]}, {"2", "3"})
        self.refused("next", "`P01`, `P02` and `P03` are still to play, in round 1")

    def test_late_arrivals_and_drops(self):
        self.begin("3 to 4", 8, stages("swiss 3 rounds"))
        self.enrol(joined={8: 2}, dropped={1: 1, 2: 2})
        for present in (range(1, 8), range(2, 9), range(3, 9)):
            self.assertEqual(sorted(sum(self.play(), [])), list(present))
        self.enrol(joined={8: 2}, dropped={1: 1, 2: 1})
        self.refused("run", "`P02` plays here", "dropped after round 1")

    def test_the_empty_row_of_one_who_dropped_is_a_forfeit(self):
        points = f"point vp number min 0 editable\nplace by vp\n{POINTS}when forfeit => self = -5\n"
        dates = 'start "2027-03-01"\n' + stages("swiss 2 rounds", more="schedule 1 round per day")
        for dropped in (1, "2027-03-02"):
            self.begin("3 to 4", 4, dates, points)
            self.draw()
            self.enter("vp", {1: 9, 2: 8, 3: 7, 4: 6})
            self.draw()
            self.enrol(dropped={1: dropped})
            self.refused("next", "still to play")
            self.enter("vp", {2: 8, 3: 7, 4: 6})
            self.assertEqual(self.column("run", "pts"), {1: "-2", 2: "5", 3: "3", 4: "1"})
            self.assertEqual(self.column("status", "last_round"), {1: "1", 2: "2", 3: "2", 4: "2"})

    def test_a_forfeit_typed_ahead_leaves_the_rest_to_play(self):
        self.begin(4, 4)
        self.draw()
        self.enter("forfeit", {4: "yes"})
        self.refused("next", "still to play")
        self.enrol(dropped={2: 0, 3: 0})
        self.assertEqual(self.column("run", "pts"), {1: "3", 2: "0", 3: "0", 4: "0"})

    def test_rules_for_two_sides_keep_to_a_row_a_side(self):
        self.write("rules.score", "use football\n")
        rows = ["round,table,name,goals", "1,1,P01,2", "1,1,P02,0", "1,2,P03,1", "1,2,P04,0"]
        self.write("results.csv", "\n".join(rows))
        self.assertEqual(sorted(map(sorted, self.draw())), [[1, 3], [2, 4]])
        self.refused("next", "still to play")

    def test_the_last_one_left_in_a_pod_wins_it(self):
        self.begin("3 to 4", 3, stages("swiss 2 rounds"))
        self.play()
        self.draw()
        self.enrol(dropped={1: 1, 2: 1})
        self.assertEqual(self.column("run", "pts"), {1: "3", 2: "2", 3: "4"})

    def test_a_forfeit_leaves_the_rest_their_prizes(self):
        prizes = 'prize "Cup" to place 1\nprize "Spoon" to lowest pts'
        self.begin(4, 4, stages("swiss 1 round", more=prizes))
        self.draw()
        self.place([1, 2, 3])
        self.enter("forfeit", {4: "yes"})
        self.assertEqual(self.column("status", "prizes"), {1: "Cup", 2: "", 3: "Spoon", 4: ""})

    def test_too_few(self):
        for rules in ("", stages(cup(1))):
            self.begin("3 to 4", 2, rules)
            self.refused("next", "too few entrants", "it needs 3")

    def test_a_season_with_teams_and_stand_ins_pairs_its_drivers(self):
        self.write("rules.score", f"sides 2 to 40\n{SCALE}team {{ rank by pts }}")
        races = ["1,P01,Red,1", "1,P02,Blue,2", "2,P01,Blue,1", "2,P03,Red,2", "2,P04,Red,3"]
        self.write("results.csv", "\n".join(["round,name,team,place", *races]))
        self.assertEqual(self.job("run").err, "")
        rows = parse(self.job("next").out)
        self.assertEqual({(row["round"], row["table"]) for row in rows}, {("3", "1")})
        teams = {row["name"]: row["team"] for row in rows}
        self.assertEqual(teams, {"P01": "Blue", "P02": "Blue", "P03": "Red", "P04": "Red"})

    def test_a_round_of_everyone_may_have_a_sprint(self):
        self.begin("2 to 8", 5, stages("swiss 3 rounds"))
        head = "round,match,name,place\n1,sprint,P01,1\n1,sprint,P02,2\n1,sprint,P03,3\n"
        self.write("results.csv", head + "1,race,P02,1\n1,race,P01,2\n1,race,P04,3\n")
        self.assertEqual({row["round"] for row in parse(self.job("next").out)}, {"2"})
        self.write("results.csv", head + "1,race,P05,1\n1,race,P01,2\n1,race,P04,3\n")
        self.refused("run", "results.csv:6", "`P01` is already paired")

    def test_a_grid_or_a_single_round_is_not_added_to(self):
        self.begin("2 to 8", 2)
        for head, words in (("name,place", "no column `round`"), ("name,R1", "grid of places")):
            self.write("results.csv", f"{head}\nP01,1\nP02,2\n")
            self.assertIn(words, self.job("next", "--append", status=1).err)
            self.assertEqual(len(self.rows()), 2)

    def test_two_sides_with_places_have_every_kind_of_stage(self):
        plan = stages("swiss 1 round", "round_robin\nadvance 4", "knockout seeded, third_place")
        self.begin(2, 5, plan)
        self.assertEqual(sorted(map(len, self.play())), [1, 2, 2])
        self.job("next", "--append")
        rows, tables = self.rows(), defaultdict(list)
        for row in sorted(rows, key=lambda row: row["name"]):
            tables[row["round"], row["table"]].append(row)
            row["place"] = len(tables[row["round"], row["table"]])
        self.save(rows)
        self.assertEqual([self.play(), self.play()], [[[1, 4], [2, 3]], [[1, 2], [4, 3]]])
        self.assertEqual(self.places(), [1, 2, 3, 4, 5])


class Everyone(Pods):
    LOW = POINTS.replace("scale[place]", "place") + "rank by lowest pts\n"

    def test_one_who_misses_a_race_holds_nothing_up(self):
        self.begin("all", 5, points=self.LOW)
        self.write("results.csv", "round,name,place\n1,P01,1\n1,P02,2\n")
        self.assertEqual(sorted(*self.draw()), [1, 2, 3, 4, 5])
        self.assertEqual(self.rows()[-1]["round"], "2")
        self.assertNotIn("warning", self.said)

    def medal_race(self):
        self.begin("all", 5, stages("swiss 2 rounds\nadvance 3", "swiss 1 round\ncarry"), self.LOW)
        self.play()
        self.play()
        self.assertEqual(self.draw(), [[1, 2, 3]])
        self.enter("place", {1: "DNF", 2: 1, 3: 2})

    def test_a_medal_race_carries_the_series(self):
        self.medal_race()
        self.assertEqual(self.column("run", "pts"), {1: "6", 2: "5", 3: "8", 4: "8", 5: "10"})
        self.assertEqual(self.places(), [2, 1, 3, 4, 5])

    def test_a_finalist_with_no_row_does_not_score_nothing(self):
        self.medal_race()
        self.save([row for row in self.rows() if row["place"] != "DNF"])
        self.refused("run", "`P01` is in the stage `s2`, but has no row")

    def test_those_who_are_out_are_not_counted_as_absent(self):
        self.medal_race()
        self.save([{key: row[key] for key in ("round", "name", "place")} for row in self.rows()])
        self.refused("run", "would count as absent", "`stage`")


class Knockout(Pods):
    def test_sixteen(self):
        self.begin(4, 16, stages(cup(2), more='prize "Cup" to place 1'))
        dealt = [[1, 8, 9, 16], [2, 7, 10, 15], [3, 6, 11, 14], [4, 5, 12, 13]]
        self.assertEqual(self.draw(), dealt)
        self.place([16, 1, 8, 9], [2, 7, 10, 15], [3, 6, 11, 14])
        self.assertEqual(self.places(), [0] * 7 + [9] * 4 + [0, 0, 9, 9, 0])
        self.place([4, 5, 12, 13])
        self.assertEqual(self.play(), [[16, 4, 5, 1], [2, 3, 6, 7]])
        self.assertEqual(self.draw(), [[1, 2, 3, 4]])
        self.place([4, 3, 2, 1])
        self.assertEqual(self.places(), [4, 3, 2, 1, 5, 5, 5] + [9] * 8 + [5])
        self.assertEqual(self.column("status", "prizes")[4], "Cup")
        labels = list(dict.fromkeys(row["label"] for row in self.rows()))
        self.assertEqual(labels, ["Quarter-final", "Semi-final", "Final"])
        self.assertIn("2  Semi-final     played", self.job("status", "--format", "table").out)
        self.assertIn("is over", self.job("next").err)

    def test_uneven_fields(self):
        for sides, going, count, rounds in [
            ("3 to 4", 2, 10, [[[1, 6, 7], [2, 5, 8], [3, 4, 9, 10]], [[1, 4, 5], [2, 3, 6]]]),
            ("3 to 4", 1, 8, [[[2, 5, 6], [3, 4, 7, 8]]]),
            (4, 2, 6, [[[3, 4, 5, 6]]]),
            (4, 2, 5, [[[2, 3, 4, 5]]]),
            (4, 2, 4, []),
        ]:
            self.begin(sides, count, stages(cup(going)))
            self.assertEqual([self.play() for _ in rounds], rounds)
            (final,) = self.play()
            self.assertEqual(final, list(range(1, 4 if going == 1 else 5)))
            shown = min(count, len(final) + 1)
            self.assertEqual(self.places()[:shown], list(range(1, shown + 1)))

    def test_a_cut_from_a_swiss_survives_compiling(self):
        self.begin(4, 12, "rank by pts, random\n" + stages("swiss 2 rounds\nadvance 7", cup(1)))
        self.play()
        self.play()
        order = list(self.column("run", "rank"))
        self.scorec("rules.score", "-o", "rules.scb")
        self.assertEqual(self.scorec("next", "rules.scb", "results.csv").out, self.job("next").out)
        self.assertEqual(self.play(), [order[3:7]])
        self.assertEqual(self.play(), [order[:3] + [min(order[3:7])]])

    def test_a_tie_across_the_cut_stops_it(self):
        self.begin(4, 8, KILLS + stages(cup(2)))
        self.play()
        self.enter("place", {1: 1, 4: 2, 5: 2, 8: 4})
        self.enter("kills", {5: 1})
        self.refused("next", "results.csv:3", "`P04` and `P05` share place 2", "`rank by`")
        self.job("run")
        self.write("rules.score", f"sides 4\n{POINTS}{KILLS}{stages(cup(2, 'rank by kills'))}")
        self.assertEqual(self.play(), [[1, 2, 3, 5]])
        self.write("rules.score", f"sides 4\n{POINTS}{KILLS}{stages(cup(2))}")
        self.refused("run", "share place 2")

    def test_the_unplaced_are_level(self):
        self.begin(4, 8, stages(cup(2)))
        self.play()
        self.enter("place", {4: "DNF", 5: "DNF", 8: "DNF"})
        self.refused("next", "`P04`, `P05` and `P08` have no place, but only 1 of them can go on")

    def test_ties_that_decide_nothing_stand(self):
        self.begin(4, 8, stages(cup(2)))
        self.play()
        self.enter("place", {1: 1, 4: 1, 5: 3, 8: 3})
        self.assertEqual(self.draw(), [[1, 2, 3, 4]])
        self.enter("place", {1: "DNF", 2: 1, 3: 1, 4: 3})
        self.assertEqual(self.places(), [4, 1, 1, 3, 5, 5, 5, 5])

    def test_those_who_forfeit_never_go_on(self):
        for sides, final in (("3 to 4", [1, 2, 3]), (4, [1, 2, 3, 4])):
            self.begin(sides, 8, stages(cup(2)))
            self.draw()
            self.place([1], [2, 3, 6, 7])
            self.enter("forfeit", {4: 1, 5: 1, 8: 1})
            self.assertEqual(self.draw(), [final])
            self.place([3, 2, 1])
            self.assertEqual(self.places(), [3, 2, 1, 4, 4, 4, 4, 4])
        self.assertIn("`P04` is out, and is listed in round 2 only because", self.said)
        self.place([3, 2, 1, 4])
        self.refused("run", "`P04` cannot play here")

    def test_one_who_drops_is_not_replaced(self):
        for sides, final in (("3 to 4", [1, 3, 4]), (4, [1, 2, 3, 4])):
            self.begin(sides, 8, stages(cup(2)))
            self.play()
            self.enrol(dropped={2: 1})
            self.assertEqual(self.draw(), [final])
            self.place([1, 3, 4])
            self.assertEqual(self.places(), [1, 4, 2, 3, 5, 5, 5, 5])

    def test_a_match_that_could_put_nobody_out_is_not_played(self):
        self.begin("3 to 4", 12, stages(cup(2)))
        self.play()
        self.enrol(dropped={4: 1})
        self.assertEqual([self.play(), self.play()], [[[2, 3, 6]], [[1, 2, 3, 5]]])
        self.assertEqual(self.places()[:7], [1, 2, 3, 5, 4, 5, 7])

    def test_a_corrected_result_contradicts_later_rows(self):
        self.begin(4, 8, stages(cup(2)))
        self.play()
        self.play()
        rows = self.rows()
        rows[1]["place"], rows[2]["place"] = 3, 2
        self.save(rows)
        self.refused("run", "csv:13", "`P04` cannot play here, being out after results.csv:2")

    def test_rows_that_the_bracket_does_not_have(self):
        self.begin("3 to 4", 8, stages(cup(2)))
        for names, words in [
            ("1234", "`P01` is to meet `P04`, `P05` and `P08`, by their seeds"),
            ("145", "`P01` is to meet `P04`, `P05` and `P08`"),
            ("1", "the bracket gives `P01` no bye here"),
        ]:
            self.save([{"round": 1, "name": f"P0{who}", "place": ""} for who in names])
            self.refused("run", "results.csv:2", words)

    def test_rows_need_no_round_and_no_order(self):
        self.begin(4, 8, stages(cup(2)))
        self.play()
        self.play()
        rows = self.rows()[::-1]
        for row in rows:
            row["table"] += row.pop("round")
        self.save(rows)
        self.assertEqual(self.places(), [1, 2, 3, 4, 5, 5, 5, 5])

    def test_a_retired_division_is_placed_by_its_rows(self):
        self.begin(4, 8, stages(cup(2)))
        self.play()
        self.play()
        self.save([{**row, "division": "Old"} for row in self.rows()])
        event = stages(cup(2), more='division "Old" retired')
        self.write("rules.score", f"sides 4\n{SCALE}{event}")
        self.assertEqual(self.places(), [1, 2, 3, 4, 5, 5, 5, 5])

    def test_diff_tells_how_many_go_on(self):
        self.begin(4, 8, stages(cup(2)))
        self.write("other.score", f"sides 4\n{POINTS}{stages(cup(1))}")
        said = self.scorec("diff", "rules.score", "other.score", status=1).out
        self.assertIn("knockout seeded; advance 2 per match", said)
        self.assertIn("knockout seeded; advance 1 per match", said)


class WholeEvents(Pods):
    """Seeded events with forfeits, shared places and drops."""

    def play_by_lot(self, dice, matches, gone):
        for match in matches:
            here = [who for who in match if who not in gone and dice.random() > 0.15]
            self.enter("forfeit", {who: 1 for who in match if who not in here})
            self.enter("place", {who: dice.randint(1, len(here)) for who in here})

    def play_out(self, dice):
        most = dice.randint(3, 6)
        least, going = dice.randint(2, most), dice.randint(1, most - 1)
        count, bodies = dice.randint(most, 16), [cup(going, "rank by random")]
        if dice.random() < 0.5:
            bodies.insert(0, f"swiss 2 rounds\nadvance {dice.randint(most, count)}")
        self.begin(f"{least} to {most}", count, "rank by pts, random\n" + stages(*bodies))
        dropped, gone = {}, set()
        while matches := self.draw():
            self.assertTrue(all(len(pod) == 1 or least <= len(pod) <= most for pod in matches))
            self.play_by_lot(dice, matches, gone)
            rows = [row for row in self.rows() if row.get("stage", "s1") == f"s{len(bodies)}"]
            gone |= {int(row["name"][1:]) for row in rows if row.get("forfeit")}
            if rows and dice.random() < 0.4:
                who = dice.randint(1, count)
                dropped.setdefault(who, int(rows[-1]["round"]))
                gone.add(who)
                self.enrol(dropped={0: 0, **dropped})

    def mistype(self, dice):
        rows = self.rows()
        row, column = dice.choice(rows), dice.choice(["round", "table", "name", "place"])
        row[column] = dice.choice(rows)[column]
        self.save([row for row in rows if dice.random() > 0.02])
        for job in ("next", "status"):
            command = [self.program, job, "rules.score", "results.csv"]
            result = run(command, self.folder, self.env, b"")
            self.assertIn(result.status, (0, 1), result.err)

    def test_each_ends_with_everyone_placed(self):
        for seed in range(SEEDS):
            with self.subTest(seed=seed):
                dice = random.Random(seed)
                self.play_out(dice)
                places = sorted(self.places())
                for place in places:
                    ahead = places.index(place)
                    self.assertIn(place, (ahead + 1, 2) if ahead == 0 else (ahead + 1,), places)
                self.mistype(dice)
