"""Tables that need each tie-break of a built-in template, and what absences do to a table."""

import csv
import io
import itertools
import random

from harness.case import ScorecTest


class TemplateTest(ScorecTest):
    template = ""
    header = ""

    def rows(self, games, *options, header=None):
        """The standings of games that are written as `A,B,1-0; B,C,2-2`."""
        lines = [header or self.header] + [game.strip() for game in games.split(";")]
        self.write("results.csv", "\n".join(lines) + "\n")
        done = self.scorec("run", self.template, "results.csv", "--format", "csv", *options)
        return list(csv.DictReader(io.StringIO(done.out)))

    def figures(self, games, names, *options, header=None):
        return {
            row["name"]: tuple(float(row[name]) for name in names.split())
            for row in self.rows(games, *options, header=header)
        }

    def assert_order(self, games, expected, header=None):
        """Of those named, as in `B A=C`, where `=` joins those who share a rank."""
        names = expected.replace("=", " ").split()
        rows = [row for row in self.rows(games, header=header) if row["name"] in names]
        places = itertools.groupby(rows, lambda row: row["rank"])
        order = " ".join("=".join(row["name"] for row in level) for _, level in places)
        self.assertEqual(order, expected)


class EveryTemplate(ScorecTest):
    def test_it_shows_what_a_bye_and_a_forfeit_are_worth(self):
        names = [line.split()[0] for line in self.scorec("template", "list").out.splitlines()[1:]]
        self.assertIn("chess", names)
        for name, absence in itertools.product(names, ("bye", "forfeit")):
            with self.subTest(name):
                self.assertIn(f"\nexample {absence}", self.scorec("template", "show", name).out)


class Rugby(TemplateTest):
    template, header = "rugby", "a,b,score,tries"

    def test_two_go_by_their_match(self):
        self.assert_order("B,A,20-10,1-1; A,X,70-0,3-0", "B A")

    def test_two_who_drew_go_by_points_difference(self):
        self.assert_order("A,B,9-9,0-0; A,X,10-0,1-0; B,X,30-0,1-0", "B A")

    def test_three_go_by_points_difference_whoever_beat_whom(self):
        games = "A,B,10-0,1-0; A,C,10-0,1-0; B,C,10-0,1-0; B,X,40-0,1-0; C,X,50-0,1-0; C,Y,50-0,1-0"
        self.assert_order(games, "C B A")

    def test_a_finished_pool_starts_again_after_placing_the_first(self):
        circle = "A,B,13-3,1-0; B,C,13-3,1-0; C,A,13-3,1-0"
        self.assert_order(f"{circle}; A,X,10-0,1-0; B,X,20-0,1-0; C,X,30-0,1-0", "C A B")
        self.assert_order(f"{circle}; A,X,30-0,1-0; B,X,10-0,1-0; C,X,20-0,1-0", "A B C")
        self.assert_order(f"{circle}; A,X,10-0,1-0; B,X,9-0,1-0; C,X,10-0,2-0", "C A B")

    def test_of_four_the_last_two_go_by_their_match(self):
        games = "A,B,40-0,1-0; B,C,10-0,1-0; C,D,30-0,1-0; D,A,10-0,1-0; A,C,3-3,0-0; B,D,3-3,0-0"
        # The differences are A 30, C 20, D -20 and B -30, and B drew with D.
        self.assert_order(games, "A C D B")
        # Here they are A 30, D 10, C -10 and B -30. D beat A, and B beat C.
        games = "A,B,50-0,1-0; B,C,20-0,1-0; C,D,10-0,1-0; D,A,20-0,1-0; A,C,3-3,0-0; B,D,3-3,0-0"
        self.assert_order(games, "A D B C")

    def test_three_are_not_two_before_all_have_met(self):
        self.assert_order("A,B,20-10,1-1; B,D,60-0,3-0; C,E,30-0,3-0", "B C A")

    def test_wins_do_not_count(self):
        self.assert_order("A,X,10-0,1-0; A,Y,0-50,0-1; B,X,3-3,0-0; B,Y,3-3,0-0", "B A")

    def test_then_try_difference_then_points_then_tries(self):
        self.assert_order("A,X,40-30,3-3; B,Y,20-10,2-1", "B A")
        self.assert_order("A,X,25-15,3-2; B,Y,30-20,1-0", "B A")
        self.assert_order("A,X,30-20,1-0; B,Y,30-20,3-2", "B A")
        self.assert_order("A,X,30-20,1-0; B,Y,30-20,1-0", "A=B")


def badminton_places(level, games, step=0):
    """Regulation 16.2, step by step. `games` maps (side, opponent) to (wins, games, points)."""
    if len(level) == 2 and step > 0:
        a, b = level
        return [[a], [b]] if games[a, b][0] else [[b], [a]]
    if len(level) == 1 or step == 3:
        return [level]

    def total(name):
        return -sum(figures[step] for (side, _), figures in games.items() if side == name)

    places = []
    for _, still_level in itertools.groupby(sorted(level, key=total), total):
        places += badminton_places(list(still_level), games, step + 1)
    return places


class Badminton(TemplateTest):
    template, header = "badminton", "a,b,score"

    def test_two_level_on_wins(self):
        self.assert_order("B,A,21-19 19-21 21-19; A,X,21-0 21-0", "B A")

    def test_three_are_not_two_before_all_have_met(self):
        self.assert_order("A,B,21-19 21-19; B,D,21-0 21-0; C,E,21-10 21-10", "C A B")

    def test_two_left_level_on_game_difference(self):
        games = "B,A,21-19 21-19; A,C,21-0 21-0; C,B,21-19 21-19"
        others = "A,X,21-9 21-9; B,X,21-9 21-9; C,X,21-9 9-21 21-9"
        self.assert_order(f"{games}; {others}", "B A C")

    def test_two_left_level_on_point_difference(self):
        self.assert_order("B,A,21-15 21-15; A,C,21-13 21-13; C,B,21-17 21-17", "B A C")

    GROUP = "D,A,21-0 21-0; A,B,21-9 21-9; B,C,21-9 21-9; A,C,21-9 21-9; B,D,21-9 21-9"

    def places(self, games, *options):
        rows = self.rows(games, *options, header="a,b,score,forfeit")
        return " ".join(f"{row['rank']}{row['name']}:{row['won']}" for row in rows)

    def test_one_who_does_not_finish_a_group_is_struck_out(self):
        for score in ("", "21-9 3-0"):
            self.assertEqual(self.places(f"{self.GROUP}; C,D,{score},b"), "1A:2 2B:1 3C:0 D:0")

    def test_a_param_keeps_their_matches(self):
        places = self.places(f"{self.GROUP}; C,D,,b", "--set", "strike_out=0")
        self.assertEqual(places, "1A:2 2B:2 3C:1 4D:1")

    def test_they_are_struck_out_before_the_group_is_over(self):
        games = "D,A,21-0 21-0; B,C,21-9 21-9; B,D,,b; A,C,21-9 21-8"
        self.assertEqual(self.places(games), "1A:1 2B:1 3C:0 D:0")

    def test_a_forfeit_in_a_swiss_is_only_a_loss(self):
        games = "D,A,21-0 21-0; B,C,21-9 21-9; E,F,21-9 21-9; G,H,21-9 21-9; B,D,,b"
        self.assertTrue(self.places(games).startswith("1B:2 2E:1 2G:1 4D:1"))

    def test_one_who_drops_out_is_struck_out_only_with_matches_left(self):
        self.write("entrants.csv", "name,dropped\nA,\nB,3\nC,\nD,1\n")
        games = "1,D,B,21-0 21-0; 1,A,C,21-9 21-9; 2,A,B,21-9 21-9; 3,B,C,21-9 21-9"
        rows = self.rows(games, "--entrants", "entrants.csv", header="round,a,b,score")
        self.assertEqual([row["rank"] + row["name"] for row in rows], ["1A", "2B", "3C", "D"])

    def test_retiring_from_a_final_leaves_second_place(self):
        self.write("cup.score", "use badminton\nevent { stage cup { knockout seeded } }\n")
        self.write("entrants.csv", "name\nA\nB\nC\n")
        self.write("results.csv", "round,a,b,score,forfeit\n1,B,C,21-9 21-9,\n2,A,B,,b\n")
        files = "cup.score", "results.csv", "--entrants", "entrants.csv"
        rows = csv.DictReader(io.StringIO(self.scorec("status", *files, "--format", "csv").out))
        self.assertEqual([row["place"] + row["name"] for row in rows], ["1A", "2B", "3C"])

    def test_dropping_out_of_a_group_is_a_withdrawal(self):
        self.template = "group.score"
        self.write("group.score", "use badminton\nevent { stage group { round_robin } }\n")
        self.write("entrants.csv", "name,dropped\nA,\nB,\nC,\nD,1\n")
        games = "1,D,A,21-0 21-0; 1,B,C,21-9 21-9; 2,A,B,21-9 21-9; 2,C,D; 3,A,C,21-9 21-9; 3,B,D"
        rows = self.rows(games, "--entrants", "entrants.csv", header="round,a,b,score")
        places = [(row["rank"], row["name"], row["played"]) for row in rows]
        self.assertEqual(places[:3], [("1", "A", "2"), ("2", "B", "2"), ("3", "C", "2")])

    def test_finished_groups_follow_the_regulation(self):
        lot = random.Random(16)
        lines, expected = [], {}
        for group in range(300):
            names, games = "ABCDEF"[: lot.randint(3, 6)], {}
            for pair in itertools.combinations(names, 2):
                a, b = lot.sample(pair, 2)
                won, lost = (21, lot.choice([17, 19])), (19, 21)
                score = lot.choice([[won, won], [won, lost, won]])
                lead = (4 - len(score), sum(own - other for own, other in score))
                games[a, b], games[b, a] = (1, *lead), (0, -lead[0], -lead[1])
                written = " ".join(f"{own}-{other}" for own, other in score)
                lines.append(f"G{group},{a}{group},{b}{group},{written}")
            rank = 1
            for level in badminton_places(list(names), games):
                expected.update({f"{name}{group}": rank for name in level})
                rank += len(level)
        rows = self.rows(";".join(lines), header="group,a,b,score")
        self.assertEqual({row["name"]: int(row["rank"]) for row in rows}, expected)


class Hockey(TemplateTest):
    template, header = "nhl", "round,a,b,goals"

    def test_head_to_head_comes_before_goal_difference(self):
        self.assert_order("1,B,A,1-0; 2,A,X,9-0; 2,B,Y,0-1", "B A")

    def test_the_first_game_at_the_club_that_hosted_more_is_left_out(self):
        others = "4,A,X,0-1; 4,B,Y,9-0"
        # Without round 1 the series is level, and goal difference decides.
        self.assert_order(f"1,A,B,1-0; 2,B,A,1-0; 3,A,B,1-0; {others}", "B A")
        self.assert_order(f"1,B,A,0-1; 2,A,B,1-0; 3,B,A,1-0; {others}", "B A")
        # Here round 1 is the one that A lost.
        self.assert_order(f"1,A,B,0-1; 2,B,A,0-1; 3,A,B,1-0; {others}", "A B")

    def test_without_rounds_every_game_counts(self):
        games = "A,B,1-0; B,A,1-0; A,B,1-0; A,X,0-1; B,Y,9-0"
        self.assert_order(games, "A B", header="a,b,goals")

    def test_three_go_by_their_share_of_the_points(self):
        among = "1,A,B,1-0; 2,B,A,1-0; 3,A,B,1-0; 4,B,A,1-0; 5,C,A,1-0; 6,A,C,0-1"
        others = "7,A,X,1-0; 5,B,X,9-0; 6,B,X,0-1; 7,B,Y,0-1; 1,C,X,1-0"
        others += "".join(f"; {n},C,Z,0-5" for n in (2, 3, 4, 7))
        # B and C each have 4 points from these games, but C from two, and B from four.
        self.assert_order(f"{among}; {others}", "C B A")


class Volleyball(TemplateTest):
    template, header = "volleyball", "round,a,b,score,forfeit"
    WIN = "25-20 25-20 25-20"

    def test_a_forfeit_is_three_sets_to_love(self):
        games = f"1,A,X,{self.WIN},; 1,B,Y,20-25 20-25,b; 2,X,A,{self.WIN},; 2,Y,B,{self.WIN},"
        figures = self.figures(games, "pts set_ratio rally_ratio")
        self.assertEqual(figures["B"], (3, 1, 1.8))
        self.assertEqual(figures["A"], (3, 1, 1))

    def test_two_go_by_their_last_match(self):
        self.assert_order(f"1,A,B,{self.WIN}; 2,B,A,{self.WIN}", "B A")
        self.assert_order(f"2,A,B,{self.WIN}; 1,B,A,{self.WIN}", "A B")

    def test_more_go_by_a_table_of_their_matches(self):
        pairs = ["C,B", "C,A", "B,A", "X,C", "Y,C", "B,X", "Y,B", "A,X", "A,Y"]
        games = ";".join(f"{n},{pair},{self.WIN}" for n, pair in enumerate(pairs, 1))
        self.assert_order(games, "C B A")

    def test_three_are_not_two_before_all_have_met(self):
        pairs = ["A,B", "B,A", "C,X", "Y,C"]
        games = ";".join(f"{n},{pair},{self.WIN}" for n, pair in enumerate(pairs, 1))
        self.assert_order(games, "A=B C")

    def test_a_circle_stays_level(self):
        self.assert_order(f"1,A,B,{self.WIN}; 2,B,C,{self.WIN}; 3,C,A,{self.WIN}", "A=B=C")


class Fide(TemplateTest):
    header = "round,a,b,a.pts,b.pts,forfeit"
    # A has 2.5, B 1.5, C 2, D 0.5 and E 1.
    GAMES = (
        "1,A,B,1,0; 1,D,E,0,1; 1,C,bye; 2,C,A,0.5,0.5; 2,B,D,,,b; 3,D,A,0,1; 3,B,C,0.5,0.5;"
        "4,D,bye,0.5; 4,A,bye,0; 4,B,C,,,both"
    )

    def shown(self, names, games, keys="pts", edition=2026):
        shown = ", ".join(names.split())
        rules = f"use fide\nparam edition = {edition}\nrank by {keys}\nshow {shown}\n"
        self.template = self.write("rules.score", rules)
        self.write("entrants.csv", "name,rating\nA,2000\nB,1901\nC,1800\nD,1700\nE,1600\n")
        return self.figures(games, names, "--entrants", "entrants.csv")

    def test_counts_and_progress(self):
        figures = self.shown("win won_otb bpg bwg rep ps ps_c1", self.GAMES)
        self.assertEqual(figures["A"], (2, 2, 2, 1, 3, 7.5, 6.5))
        self.assertEqual(figures["B"], (1, 0, 1, 0, 3, 4, 4))
        self.assertEqual(figures["E"], (1, 1, 1, 1, 1, 4, 3))

    def test_ratings(self):
        figures = self.shown("aro aro_c1 tpr apro", self.GAMES)
        # 83% is worth 273, and 25% costs 193. 1850.5 rounds up.
        self.assertEqual(figures["A"][:3], (1800, 1851, 2073))
        self.assertEqual(figures["B"], (1900, 2000, 1707, 2012))

    def test_an_unplayed_round_by_edition(self):
        # A met B (1.5), C (2) and D (0.5), and then asked for a bye, which is the round to cut.
        for edition, bye in ((2023, 2.5), (2026, 2)):
            figures = self.shown("bh bh_c1 sb sb_c1", self.GAMES, edition=edition)
            self.assertEqual(figures["A"], (4 + bye, 4, 3, 2.5))
        # E's 1 and three draws; A's 2.5 and a draw; and its own 0.5 for each unplayed round.
        self.assertEqual(self.shown("bh", self.GAMES)["D"], (6.5,))

    def test_repeat_meetings_are_averaged(self):
        games = "1,A,B,1,0; 2,A,B,1,0; 3,B,C,1,0; 4,C,A,1,0"
        self.shown("pts", games, keys="de")
        self.assertEqual([row["rank"] for row in self.rows(games)], ["1", "1", "1"])


class Chess(TemplateTest):
    template, header = "chess", "round,a,b,a.pts,b.pts,forfeit"
    ALL = "pts cut_1 buchholz berger"

    def test_a_typed_bye_keeps_its_score(self):
        games = "1,A,B,1,0; 1,C,bye,0.5; 1,D,bye,0; 1,E,bye; 1,F,bye,1,,a"
        expected = {"C": (0.5, 0), "D": (0, 0), "E": (1, 1), "F": (0, 0)}
        self.assertLessEqual(expected.items(), self.figures(games, "pts won").items())

    def test_an_unplayed_round_is_against_an_equal(self):
        games = "1,A,B,1,0; 1,C,D,1,0; 1,E,bye; 2,A,E,1,0; 2,C,B,,,b; 2,D,bye"
        figures = self.figures(games, self.ALL, "--set", "edition=2023")
        self.assertEqual(figures["E"], (1, 2, 3, 1))  # its own 1, and A's 2
        self.assertEqual(figures["C"], (2, 2, 3, 3))  # D's 1, and its own 2
        self.assertEqual(figures["B"], (0, 2, 2, 0))  # A's 2, and its own 0
        # Since 2026 a forfeit is worth no more than its opponent, who has 0.
        self.assertEqual(self.figures(games, self.ALL)["C"], (2, 1, 1, 1))

    def test_a_round_given_up_is_the_one_cut(self):
        games = "1,A,B,1,0; 1,C,D,1,0; 2,A,bye,0.5; 2,C,B,1,0; 2,D,E,1,0"
        self.assertEqual(self.figures(games, "buchholz cut_1")["A"], (1, 0))  # half the rounds
        self.assertEqual(self.figures(games, "buchholz", "--set", "edition=2023")["A"], (1.5,))

    def test_rounds_after_leaving_are_draws_for_opponents(self):
        games = "1,A,B,1,0; 1,C,D,1,0; 2,A,C,1,0; 3,A,D,1,0; 3,C,bye; 2,D,bye"
        # B left with 0 and two rounds to go, which makes 1. C has 2, and D has 1.
        self.assertEqual(self.figures(games, "buchholz")["A"], (4,))
        self.assertEqual(self.figures(games + "; 2,B,bye,0", "buchholz")["A"], (4,))

    def test_a_rest_in_a_round_robin_is_no_missed_round(self):
        figures = self.figures("1,A,B,1,0; 2,B,C,0.5,0.5; 3,C,A,1,0", self.ALL)
        self.assertEqual(figures["A"], (1, 1.5, 2, 0.5))

    def test_all_play_all_counts_a_forfeit_as_a_game(self):
        games = "1,A,B,,,b; 2,B,C,1,0; 3,C,A,0,1"
        self.assertEqual(self.figures(games, "berger", "--set", "all_play_all=1")["A"], (1,))
        self.assertEqual(self.figures(games, "berger", "--set", "edition=2023")["A"], (2,))

    def test_it_needs_no_ratings_and_a_using_file_may_declare_them(self):
        self.write("entrants.csv", "name,rating\nA,unrated\nB,1500\n")
        self.write("plain.csv", "name\nA\nB\n")
        for entrants in ("entrants.csv", "plain.csv"):
            figures = self.figures("1,A,B,0,1", "buchholz", "--entrants", entrants)
            self.assertEqual(figures["A"], (1,))
        self.template = self.write("own.score", "use chess\ntrait rating number\nmeasure bh = 7\n")
        self.assertEqual(self.figures("1,A,B,0,1", "buchholz")["A"], (1,))

    def colours(self, rules):
        """Each player's colours in four rounds of draws."""
        self.write("entrants.csv", "name\n" + "".join(f"P{n}\n" for n in range(16)))
        results = self.write("results.csv", "round,a,b,pts\n")
        colours = {}
        for _ in range(4):
            paired = self.scorec("next", rules, "results.csv", "--entrants", "entrants.csv").out
            for row in csv.DictReader(io.StringIO(paired)):
                results.write_text(results.read_text() + "{round},{a},{b},0.5-0.5\n".format(**row))
                for side, colour in zip("ab", "WB"):
                    colours[row[side]] = colours.get(row[side], "") + colour
        return colours.values()

    def test_colours_are_balanced(self):
        self.write("open.score", "use chess\nevent { stage main { swiss 4 rounds } }\n")
        self.scorec("chess", "-o", "chess.scb")
        for rules in ("chess", "open.score", "chess.scb"):
            with self.subTest(rules):
                whites = [each.count("W") for each in self.colours(rules)]
                self.assertEqual(whites, [2] * 16)

    def test_diff_sees_the_balance(self):
        self.write("balanced.score", "use basic\nbalance home\n")
        told = self.scorec("diff", "basic", "balanced.score", status=1).out
        self.assertIn("balanced.score: balance home\n", told)

    def test_matches_read_back_alike(self):
        games = "1,A,B,1,0; 1,C,bye; 1,D,bye,0; 1,E,bye,0.5; 2,A,C,1,0,a; 2,B,D,,,both; 2,E,,,,a"
        before = self.rows(games)
        matches = self.scorec("run", "chess", "results.csv", "--matches", "--format", "csv").out
        header, *lines = matches.splitlines()
        self.assertEqual(self.rows(";".join(lines), header=header), before)


class Magic(TemplateTest):
    template, header = "magic", "round,a,b,games,drawn,forfeit"

    def test_a_missed_round_wins_no_games(self):
        games = "1,A,bye,,,a; 1,B,C,2-0; 2,A,B,2-1; 2,C,bye"
        figures = self.figures(games, "mp gw")
        self.assertAlmostEqual(figures["A"][1], 2 / 3)
        self.assertEqual((figures["A"][0], figures["C"]), (3, (3, 0.5)))

    def test_one_who_forfeits_gets_nothing_for_a_drawn_game(self):
        self.assertEqual(self.figures("1,A,B,2-0; 2,A,C,1-0,1,a", "gw")["A"], (0.4,))

    def test_the_floor_is_a_param(self):
        self.assertAlmostEqual(self.figures("1,A,B,2-0", "omw")["A"][0], 1 / 3)
        figures = self.figures("1,A,B,2-0", "omw gw ogw", "--set", "win_floor=0.33")
        self.assertEqual(figures, {"A": (0.33, 1, 0.33), "B": (1, 0.33, 1)})

    def test_one_with_only_byes_has_opponents_at_the_floor(self):
        games = "1,A,bye; 1,B,C,2-1"
        figures = self.figures(games, "omw gw ogw", "--set", "win_floor=0.33")
        self.assertEqual(figures["A"], (0.33, 1, 0.33))
        self.assert_order(games, "A B C")


class Tennis(TemplateTest):
    template, header = "tennis", "a,b,score"

    def test_a_match_tiebreak_is_a_set_with_no_games(self):
        games = "A,B,6-0 4-6 10-5; C,D,7-6 0-6 [10-12]"
        figures = self.figures(games, "won gap.sets gap.games", "--set", "match_tiebreak=1")
        self.assertEqual((figures["A"], figures["D"]), ((1, 1, 4), (1, 1, 5)))

    def test_it_replaces_the_fifth_set_of_five(self):
        options = "--set", "match_tiebreak=1", "--set", "to_match=3"
        figures = self.figures("A,B,6-0 0-6 6-4 0-6 10-8", "gap.sets gap.games", *options)
        self.assertEqual(figures["A"], (1, -4))

    def test_each_kind_of_decider_refuses_the_other(self):
        for setting, last in (("match_tiebreak=0", "10-5"), ("match_tiebreak=1", "6-3")):
            results = f"a,b,score\nA,B,6-0 0-6 {last}\n"
            done = self.scorec("run", "tennis", "-", "--set", setting, stdin=results, status=1)
            self.assertIn(f"cannot end {last}", done.err)


class BloodBowl(TemplateTest):
    template, header = "blood_bowl", "a,b,td,cas,forfeit"

    def test_bonus_points_come_before_touchdown_difference(self):
        self.assert_order("A,X,6-1,0-0; B,Y,1-0,3-0", "B A")

    def test_then_difference_then_touchdowns_then_casualties(self):
        self.assert_order("A,X,5-4,0-0; B,Y,3-1,0-0", "B A")
        self.assert_order("A,X,3-2,2-0; B,Y,4-3,0-0", "B A")
        self.assert_order("A,X,2-1,1-0; B,Y,2-1,2-2", "B A")

    def test_a_bye_and_a_concession(self):
        figures = self.figures("A,bye; B,C,1-2,0-3,b", "tp bonus gap.td")
        self.assertEqual(figures, {"B": (2, 3, 3), "A": (2, 1, 2), "C": (-1, 0, -3)})


class KingsOfWar(TemplateTest):
    template, header = "kings_of_war", "a,b,victor,scenario,kills"

    def test_points_routed_split_those_level_on_points(self):
        games = "A,X,a,4-0,800-0; B,Y,a,3-0,1200-400"
        expected = {"B": (16, 1200), "A": (16, 800), "Y": (2, 400), "X": (1, 0)}
        self.assertEqual(self.figures(games, "tp kills"), expected)
        self.assert_order(games, "B A Y X")


class Infinity(TemplateTest):
    template, header = "infinity", "round,a,b,op,vp,forfeit"

    def test_a_bye_is_made_up_for_unless_it_is_forfeited(self):
        games = "1,A,B,3-3,50-50; 2,A,bye; 2,B,bye,,,a; 2,C,D,1-0,9-9"
        figures = self.figures(games, "full_op full_vp")
        self.assertEqual((figures["A"], figures["B"]), ((6, 100), (3, 50)))


class Football(TemplateTest):
    template, header = "football", "a,b,goals,forfeit"

    def test_a_forfeit_counts_in_goal_difference(self):
        self.assert_order("A,X,2-0; B,Y,,b", "B A X Y")
        self.assert_order("A,X,2-0; B,Y,0-0,b", "A B Y X")

    def test_uefa_goes_on_to_cards(self):
        self.template = "uefa_group"
        self.assert_order("A,B,1-1,3-1; B,A,1-1,0-0", "B A", header="a,b,goals,card_points")


class WorldCup2026(TemplateTest):
    template = "world_cup_2026"
    PAIRS = (1, "A", "B"), (1, "C", "D"), (2, "A", "C"), (2, "B", "D"), (3, "A", "D"), (3, "B", "C")

    def play(self, command, groups, fairplay=(), ranks=()):
        """Each of the 12 groups has its scores in the order of PAIRS. A1 is team A of group 1."""
        entrants, results = ["name,group,fifa_rank"], ["round,a,b,goals,a.fairplay,b.fairplay"]
        for n, scores in enumerate(groups, 1):
            entrants += [f"{t}{n},G{n},{dict(ranks).get(f'{t}{n}', 50)}" for t in "ABCD"]
            for (day, a, b), score in zip(self.PAIRS, scores.split()):
                cards = [dict(fairplay).get(f"{team}{n}", 0) for team in (a, b)]
                results.append(f"{day},{a}{n},{b}{n},{score},{cards[0]},{cards[1]}")
        self.write("entrants.csv", "\n".join(entrants) + "\n")
        self.write("results.csv", "\n".join(results) + "\n")
        files = "results.csv", "--entrants", "entrants.csv"
        done = self.scorec(command, self.template, *files, "--format", "csv")
        return list(csv.DictReader(io.StringIO(done.out)))

    def order(self, scores, **more):
        rows = self.play("run", [scores] + ["1-0 " * 6] * 11, **more)
        return "".join(row["name"][0] for row in rows if row["group"] == "G1")

    def test_head_to_head_comes_before_goal_difference(self):
        self.assertEqual(self.order("0-1 1-0 5-0 0-1 5-0 1-0"), "BACD")

    def test_head_to_head_is_applied_again_to_two_left_level(self):
        # Among A, B and C the goals are 3-3, 3-3 and 2-2. B beat A, who has the better difference.
        self.assertEqual(self.order("2-3 1-0 1-0 1-0 9-0 0-1"), "BACD")

    def test_then_all_goals_then_fair_play_then_the_ranking(self):
        self.assertEqual(self.order("0-0 1-0 1-0 2-0 1-0 1-0"), "BACD")
        self.assertEqual(self.order("0-0 1-0 1-0 2-1 1-0 1-0"), "BACD")
        level = "0-0 1-0 1-0 1-0 1-0 1-0"
        self.assertEqual(self.order(level, fairplay={"A1": -1}, ranks={"A1": 1}), "BACD")
        self.assertEqual(self.order(level, ranks={"B1": 49}), "BACD")
        self.assertEqual(self.order(level, ranks={"A1": 49}), "ABCD")

    def test_the_best_eight_thirds_go_on(self):
        # Each C is third, with a win over D. The first four win it 2-0, and the next 3-2.
        wins = ["2-0"] * 4 + ["3-2"] + ["1-0"] * 7
        groups = [f"1-0 {win} 1-0 1-0 1-0 1-0" for win in wins]
        fairplay = {f"C{n}": -1 for n in (1, 5, 6, 7, 8, 9, 10)}
        rows = self.play("next", groups, fairplay=fairplay, ranks={"C9": 3})
        through = {row[side] for row in rows for side in "ab"}
        thirds = {f"C{n}" for n in (1, 2, 3, 4, 5, 9, 11, 12)}
        self.assertEqual(through, {f"{t}{n}" for t in "AB" for n in range(1, 13)} | thirds)


class LeaguePhase(TemplateTest):
    template, header = "uefa_league_phase", "a,b,goals,card_points"

    def test_head_to_head_does_not_count(self):
        self.assert_order("A,B,1-0; B,X,3-0", "B A")

    def test_goals_then_away_goals_then_wins_then_away_wins(self):
        self.assert_order("X,A,0-1; B,Y,2-1", "B A")
        self.assert_order("A,X,1-0; Y,B,0-1", "B A")
        self.assert_order("A,X,1-1; A,Y,0-0; A,Z,0-0; B,X,1-0; B,Y,0-1", "B A")
        self.assert_order("A,X,1-0; Y,A,1-1; B,X,1-1; Y,B,0-1", "B A")

    def test_then_the_opponents_points_difference_and_goals(self):
        both = "A,X,1-0; B,Y,1-0"
        self.assert_order(f"{both}; X,Z,9-0; Y,Z,1-0; Y,W,0-0", "B A")
        self.assert_order(f"{both}; X,Z,5-4; Y,Z,2-0", "B A")
        games = f"{both}; X,Z,1-0; Y,Z,2-1"
        self.assert_order(games, "B A")
        figures = self.figures(games, "opps_pts opps_gap opps_goals")
        self.assertEqual((figures["B"], figures["Z"]), ((3, 0, 2), (6, 0, 3)))

    def test_then_cards_then_the_coefficient(self):
        self.write("entrants.csv", "name,coefficient\nA,20.5\nB,20.75\n")
        for cards, first in (("0-1", "A"), ("1-1", "B")):
            rows = self.rows(f"A,B,0-0,{cards}", "--entrants", "entrants.csv")
            self.assertEqual([row["name"] for row in rows if row["rank"] == "1"], [first])


class NinthAge(ScorecTest):
    def test_it_exports_without_its_prices(self):
        done = self.scorec("export", "ninth_age", "-o", "scoring.json")
        self.assertIn("warning[export]", done.err)
        self.scorec("import", "scoring.json", "-o", "back.score")
        self.write("results.csv", "a,b,vp,obj,sec\nA,B,1900-300,b,both\n")
        tables = [
            self.scorec("run", rules, "results.csv", "--format", "csv").out
            for rules in ("ninth_age", "back.score")
        ]
        self.assertEqual(tables[0], tables[1])

    def test_a_price_of_ones_own_is_listed_too(self):
        self.write("mine.score", "use ninth_age\nwhen bye => self = 12\n")
        self.assertIn("mine.score:2", self.scorec("export", "mine.score").err)
