"""Results with a row for each side, grids of places, and several files."""

import csv
import io
import json
import random

from harness.case import ScorecTest

POD = """sides 3 to 4
param prizes = [5, 3, 1]
point kills number min 0 editable default 0
point lap player editable default 0
point pts number primary
fact double flag default 0
always => self = prizes[place] + kills
when lap => self +10
when double => self = self * 2
require kills < 50 "nobody has that many"
"""
BOATS = """sides all
point code choice ["DNF", "OCS", "DSQ"] editable
point pts number primary
always => self = place
when code == "OCS" => self +100
rank by lowest pts
"""
TIMED = """sides 2 to 8
point out choice ["Fell"] editable
point time number min 1 editable
point pts number primary
place by lowest time where out != "Fell"
when placed => self = 10 - place
"""
HEATS = """sides 2 to 4
format {
  unit round
  tier heat first to 2 rounds
  tier match first to 2 heats
}
point pts number primary
always => self = 10 * heats - place
"""
HEAD = "round,table,name,place\n"
ONE = HEAD + "1,1,Ann,1\n1,1,Bo,2\n1,1,Cy,3\n"


class SideRowsTest(ScorecTest):
    rules = POD

    def run_on(self, *files, rules=None, options=(), status=0, job="run"):
        self.write("rules.score", rules or self.rules)
        names = [self.write(f"{i}.csv", each).name for i, each in enumerate(files, 1)]
        return self.scorec(job, "rules.score", *names, *options, status=status)

    def table(self, *files, rules=None, options=(), warning=None):
        result = self.run_on(*files, rules=rules, options=[*options, "--format", "csv"])
        if warning:
            self.assertIn(warning, result.err)
        else:
            self.assertEqual(result.err, "")
        return list(csv.DictReader(io.StringIO(result.out)))

    def points(self, *files, column="pts", **how):
        return {row["name"]: float(row[column]) for row in self.table(*files, **how)}

    def refused(self, data, *words, **how):
        files = data if isinstance(data, list) else [data]
        errors = self.run_on(*files, status=1, **how).err
        for each in words:
            self.assertIn(each, errors)


class LowestTeams(SideRowsTest):
    RACE = "round,name,team,place\n1,A,Red,1\n1,B,Blue,2\n1,C,Red,3\n1,D,Blue,4\n1,E,Red,5\n"

    def team_rules(self, *lines):
        return BOATS + "team {\n" + "\n".join(lines) + "\n}\n"

    def teams(self, results, *lines):
        table = self.table(results, rules=self.team_rules(*lines), options=["--teams"])
        return [f"{row['name']} {row['pts']}" for row in table]

    def test_they_are_ranked_as_their_players_are(self):
        self.assertEqual(self.teams(self.RACE, "counting 2"), ["Red 4", "Blue 6"])
        self.assertEqual(self.teams(self.RACE, "counting 2", "cap max 5"), ["Red 4", "Blue 5"])

    def test_points_that_replace_the_sum_are_ranked_highest_first(self):
        lines = "counting 2", "place by lowest pts", "always => self = 10 - place"
        self.assertEqual(self.teams(self.RACE, *lines), ["Red 9", "Blue 8"])

    def test_a_short_team_gains_no_place(self):
        lone = self.RACE + "1,F,Gold,6\n"
        for results, line, words in (
            (self.RACE, "", "`Blue` would gain on `Red`"),
            (lone, "counting 2", "`Gold` would gain on `Blue`"),
            (lone, "counting 2\nplace by lowest pts", "when boards < 2 => pts +100"),
        ):
            self.refused(results, words, rules=self.team_rules(line), options=["--teams"])
        charged = self.teams(lone, "counting 2", "when boards < 2 => pts +100")
        self.assertEqual(charged, ["Red 4", "Blue 6", "Gold 106"])

    def test_a_short_team_may_come_last(self):
        results = self.RACE + "1,F,Red,6\n1,G,Gold,7\n"
        self.assertEqual(self.teams(results, "counting 2"), ["Red 4", "Blue 6", "Gold 7"])


class Places(SideRowsTest):
    def test_ways_to_write_a_place(self):
        for cell in ("2", "2nd", "2ND", "=2", "2=", "T2", "t-2", "2.", "2.0", "P2", "#2", "=2nd"):
            with self.subTest(cell):
                self.assertEqual(self.points(ONE.replace("Cy,3", f"Cy,{cell}"))["Cy"], 3)

    def test_ways_to_have_none(self):
        for cell in ("DNF", "dns", "DNC", "DSQ", "DQ", "NC", "Ret", "-"):
            with self.subTest(cell):
                self.assertEqual(self.points(ONE.replace("Cy,3", f"Cy,{cell}"))["Cy"], 0)

    def test_what_is_no_place(self):
        for cell in ("thrid", "0", "-2", "2.5", "2-3", "4/2", "1.000", "(2)", "#REF!", "T", "5",
                     "99999999999"):
            with self.subTest(cell):
                self.refused(ONE.replace("Cy,3", f"Cy,{cell}"), "1.csv:4:", f"`{cell}`")

    def test_headers(self):
        for header in ("Rd,Match,Driver,Pos", "Race,Pod,Player,Rank", "round,heat,Team,Position"):
            with self.subTest(header):
                rows = ONE.replace(HEAD, header + "\n") + "1,2,Di,1\n1,2,Ed,2\n1,2,Flo,4\n"
                self.assertEqual(self.points(rows),
                                 {"Ann": 5, "Bo": 3, "Cy": 1, "Di": 5, "Ed": 3, "Flo": 0})
        options = ["--column", "name=Wer", "--column", "place=Platz"]
        self.assertEqual(self.points("Cup\nWer;Platz\nAnn;1\nBo;2\nCy;2\n", options=options),
                         {"Ann": 5, "Bo": 3, "Cy": 3})

    def test_doubtful_headers(self):
        self.refused("name,rank,finish\nAnn,1,2\n", "could be `rank` or `finish`")
        self.refused("round,tabel,name,place\n", "nearly `table`")
        self.refused("name,place,kils\n", "nearly `kills`")
        self.refused("name,kills\n", "no column `place`")
        self.refused("name,place,override.place\n", "overrides no point")
        self.refused("round,a,b,kills\n1,Ann,Bo,1-0\n", "one row a side")

    def test_an_empty_place_among_others(self):
        points = self.points(ONE.replace("Bo,2", "Bo,"), warning="1.csv:3: warning: `Bo` has no")
        self.assertEqual(points, {"Ann": 5, "Bo": 0, "Cy": 1})

    def test_a_word_is_entered_as_its_choice(self):
        rows = "name,place,code\nAnn,1,\nBo,ocs,\nCy,,OCS\nDi,DNF,DNF\n"
        self.assertEqual(self.points(rows, rules=BOATS), {"Ann": 1, "Bo": 105, "Cy": 105, "Di": 5})
        self.refused(rows + "Ed,DNF,DSQ\n", "1.csv:6:", "`code` is `DSQ`", rules=BOATS)
        self.assertEqual(self.points(rows + "Ed,DQ,\n", rules=BOATS, warning="1.csv:6:")["Ed"], 6)

    def test_places_that_are_worked_out_are_checked(self):
        rows = "name,time,place,out\nAnn,61,2,\nBo,59,1st,\nCy,,Fell,\nDi,,,Fell\nEd,61,,\n"
        self.assertEqual(self.points(rows, rules=TIMED),
                         {"Bo": 9, "Ann": 8, "Ed": 8, "Cy": 0, "Di": 0})
        self.refused(rows.replace("61,2", "61,3"), "1.csv:2:", "give place 2", rules=TIMED)
        self.refused(rows.replace("61,2", "61,DNF"), "1.csv:2:", "give place 2", rules=TIMED)
        self.refused(rows.replace("Ed,61", "Ed,"), "1.csv:6: error: `time` is empty", rules=TIMED)
        self.refused("name,time,place\nAnn,,1\nBo,,2\n", "no result is entered", rules=TIMED)

    def test_counts_of_a_format(self):
        rows = "name,heats\nAnn,1\nBo,2\nCy,0\n"
        self.assertEqual(self.points(rows, rules=HEATS), {"Bo": 19, "Ann": 8, "Cy": -3})
        self.refused(rows.replace("Cy,0", "Cy,2"), "cannot end 1-2-2 in `heats`", rules=HEATS)
        self.refused(rows.replace("Cy,0", "Cy,"), "1.csv:4: error: `heats` is empty", rules=HEATS)
        self.refused("name,place\nAnn,1\n", "no column `heats`", rules=HEATS)


class Cells(SideRowsTest):
    def test_points_facts_forfeits_and_overrides(self):
        rows = ("round,name,place,kills,lap,double,forfeit,override.pts\n"
                "1,Ann,1,2,,,,\n1,Bo,2,,x,yes,no,\n1,Cy,3,,,1,Cy,\n1,Di,3,1,,,,7\n")
        self.assertEqual(self.points(rows), {"Ann": 14, "Bo": 26, "Cy": 0, "Di": 7})
        self.refused(rows.replace(",1,Cy,", ",0,Cy,"), "1.csv:4:", "`double`", "line 3")
        self.refused(rows.replace("Di,3,1,", "Di,3,1,Di"), "1.csv:5:", "`Bo` holds `lap`")
        self.refused(rows.replace(",1,Cy,", ",1,Bo,"), "1.csv:4:", "own name")
        self.refused(rows.replace("Di,3,1", "Di,3,50"), "1.csv:5: error: nobody has that many")

    def test_stated_points_and_outcomes_are_checked(self):
        rows = "round,name,place,pts,result\n1,Ann,1,5,Win\n1,Bo,2,3,L\n1,Cy,3,,\n"
        self.assertEqual(self.points(rows), {"Ann": 5, "Bo": 3, "Cy": 1})
        self.refused(rows.replace("2,3", "2,4"), "1.csv:3:", "the rules give 3")
        self.refused(rows.replace(",L", ",W"), "1.csv:3:", "`Bo` loses")

    def test_fixtures(self):
        rows = ("round,name,place,kills,double\n1,Ann,1,,\n1,Bo,2,,\n1,Cy,3,,\n"
                "2,Ann,,0,1\n2,Bo,,0,\n2,Di,-,0,\n")
        self.assertEqual(self.points(rows, column="played"), {"Ann": 1, "Bo": 1, "Cy": 1, "Di": 0})
        self.table(rows.replace("2,Bo,,0", "2,Bo,,4"), warning="nobody has a place")

    def test_the_only_one_to_turn_up_wins(self):
        rows = "name,place,forfeit\nAnn,,1\nBo,,\nCy,,1\n"
        self.assertEqual(self.points(rows), {"Bo": 5, "Ann": 0, "Cy": 0})


class Matches(SideRowsTest):
    def test_rows_may_stand_anywhere(self):
        rng, rows, expected = random.Random(1), [], {}
        for number in range(1, 31):
            names = [f"P{n}" for n in rng.sample(range(200), 140)]
            for at, name in enumerate(names):
                place, kills = at % 4 + 1, rng.randrange(9)
                rows.append(f"{number},{at // 4 + 1},{name},{place},{kills},{'x' * 30}\n")
                expected[name] = expected.get(name, 0) + [5, 3, 1, 0][place - 1] + kills
        rng.shuffle(rows)
        self.assertEqual(self.points("round,table,name,place,kills,notes\n" + "".join(rows)),
                         expected)

    def test_a_name_twice_and_wrong_sizes(self):
        self.refused(ONE + "1,01,ANN,4\n", "1.csv:5:", "`Ann` is already in this match, on line 2")
        self.refused(ONE + "1,1,Di,4\n1,1,Ed,4\n", "1.csv:6:", "5 sides")
        self.refused(ONE + "1,2,Di,1\n1,2,Ed,2\n", "1.csv:5:", "2 sides")
        self.refused("name,place\nAnn,1\nBo,2\nAnn,1\n", "add a column `round` or `table`")

    def test_byes(self):
        for byes in ("1,2,Di,\n1,3,Ed,1\n", "1,,Di,\n1,,Ed,\n", "1,bye,Di,\n1,bye,Ed,\n",
                     "1,1,Di,bye\n1,1,Ed,bye\n"):
            with self.subTest(byes):
                self.assertEqual(self.points(ONE + byes, column="won"),
                                 {"Ann": 1, "Bo": 0, "Cy": 0, "Di": 1, "Ed": 1})
        self.assertEqual(self.points(ONE + "2,1,Di,\n")["Di"], 0)
        self.refused(ONE + "1,2,Di,\n1,2,bye,\n", "1.csv:6: error: `bye` is not a side")

    def test_a_row_that_strays_is_no_bye(self):
        rows = ONE + "1,1,Di,4\n"
        self.refused(rows.replace("1,1,Bo", "1,11,Bo"), "1.csv:3:", "no other row")
        self.refused(rows.replace("1,1,Ann", "1,11,Ann"), "1.csv:2:", "line 3 has no first place")
        self.refused(rows.replace("1,1,Ann", "11,1,Ann"), "1.csv:2:", "no first place")
        self.table("table,name,time\n1,Ann,5\n1,Bo,6\n11,Cy,7\n", rules=TIMED,
                   warning="1.csv:4: warning: `Cy` has a score")

    def test_two_matches_in_a_round(self):
        self.table(ONE + "1,2,Di,1\n1,2,Ed,2\n1,2,Bo,3\n",
                   warning="1.csv:7: warning: `Bo` already has a match in round 1, on line 3")
        legs = ONE.replace("table", "match") + "1,2,Ann,3\n1,2,Bo,2\n1,2,Cy,1\n"
        self.assertEqual(self.points(legs), {"Ann": 6, "Bo": 6, "Cy": 6})
        self.table("name,place\nAnn,1\nBo,2\nCy,1\nDi,2\n", warning="may be several")

    def test_labels_and_rounds_typed_once(self):
        self.refused(HEAD + "1,1,Ann,1\n,1,Bo,2\n,1,Cy,3\n", "1.csv:3:", "no round")
        self.refused("group,name,place\nA,Ann,1\n,Bo,2\n,Cy,3\n", "1.csv:3:", "no group")

    def test_rows_that_are_no_results(self):
        rows = "name,place\nAnn,1\nBo,2\nCy,3\n"
        self.refused(rows + "Total,\n", "1.csv:5:", "footer")
        self.refused(rows + "name,place\n", "1.csv:5:", "repeats the header")
        self.refused(rows + ",4\n", "1.csv:5:", "names nobody")
        self.refused(rows + "TBD,4\n", "1.csv:5:", "`TBD`")
        self.refused("Di,4\n" + rows, "1.csv:1:", "above the header")
        self.refused(ONE + "2,1,Ánn,1\n2,1,Bo,2\n2,1,Cy,3\n", "1.csv:5:", "accents")
        self.assertEqual(len(self.table("Spring Cup,2027\n\n" + rows)), 3)

    def test_json(self):
        rows = [{"name": name, "place": place} for name, place in zip("XYZ", (2, "DNF", 1))]
        self.assertEqual(self.points(json.dumps(rows)), {"X": 3, "Y": 0, "Z": 5})
        self.refused(json.dumps(rows + rows[:1]), "item 4:", "on item 1")
        self.assertEqual(self.table("[]"), [])


class Everyone(SideRowsTest):
    rules = BOATS
    RACES = "round,name,place\n1,Ann,1\n1,Bo,2\n2,Bo,1\n2,Cy,2\n"

    def test_one_with_no_row_is_unplaced(self):
        self.assertEqual(self.points(self.RACES), {"Ann": 5, "Bo": 3, "Cy": 6})
        self.assertEqual(self.points(self.RACES, options=["--through", "1"]),
                         {"Ann": 1, "Bo": 2, "Cy": 4})
        self.refused(self.RACES + "2,Ann,4\n", "1.csv:6:", "only 3 entrants")

    def test_entrants_give_the_fleets(self):
        self.write("who.csv", "Boat,division\nAnn,A\nBo,A\nCy,B\nDi,B\nEd,B\n")
        rows, options = "name,place\nAnn,1\nCy,1\nBo,2\nDi,2\n", ["--entrants", "who.csv"]
        self.assertEqual(self.points(rows, options=options),
                         {"Ann": 1, "Bo": 2, "Cy": 1, "Di": 2, "Ed": 4})
        self.assertEqual(self.points(rows, options=[*options, "--division", "b"]),
                         {"Cy": 1, "Di": 2, "Ed": 4})
        self.refused(rows + "Flo,3\n", "1.csv:6:", "not among the entrants", options=options)

    def test_the_largest_field(self):
        rows = "round,name,place\n" + "".join(
            f"{race},P{n},{n}\n" for race in (1, 2) for n in range(1, 1001))
        self.assertEqual(self.points(rows), {f"P{n}": 2 * n for n in range(1, 1001)})
        self.refused(rows + "2,Late,1\n", "1001 sides")


class Regattas(SideRowsTest):
    rules = "use sailing\n"
    CODES = "race,name,place,code\n1,Ann,1,\n1,Bo,,DNF\n1,Cy,2,\n"

    def test_a_file_for_each_day(self):
        days = [f"race,name,place\n{n},Ann,1\n{n},Bo,2\n{n + 1},Ann,2\n{n + 1},Bo,1\n"
                for n in (1, 3)]
        for files in (days, days[::-1]):
            self.assertEqual(self.points(*files, column="rank"), {"Bo": 1, "Ann": 2})

    def test_a_code_beside_a_place(self):
        for absent in ("", "2,Di,1,\n2,Ann,2,\n"):
            self.refused(self.CODES.replace("Ann,1,", "Ann,1,DSQ") + absent, "1.csv:2:",
                         "has no place")

    def test_nobody_finishes_and_one_stays_ashore(self):
        grid = "name,R1,R2\nAnn,1,DNF\nBo,2,DNF\nCy,3,\n"
        self.assertEqual(self.points(grid, warning="nobody has a place"),
                         {"Ann": 5, "Bo": 6, "Cy": 7})

    def test_a_code_on_every_row_is_a_result_and_on_one_is_not(self):
        self.assertEqual(self.points(self.CODES + "2,Ann,,DNF\n2,Bo,,DNF\n2,Cy,,DNF\n",
                                     warning="nobody has a place"), {"Ann": 5, "Bo": 8, "Cy": 6})
        self.assertEqual(self.points(self.CODES + "2,Ann,,DNC\n2,Bo,,\n2,Cy,,\n"),
                         {"Ann": 1, "Bo": 4, "Cy": 2})


class Seasons(SideRowsTest):
    rules = "use season\n"

    def test_dates_tell_events_apart(self):
        data = "Date,Name,Pos\n2027-01-03,A,1\n2027-01-03,B,2\n2027-02-03,C,1\n2027-02-03,B,2\n"
        self.assertEqual(self.points(data), {"A": 25, "B": 40, "C": 25})

    def test_a_round_with_one_result(self):
        self.table("name,R1,R2\nA,1,\nB,2,\nC,3,1\n", warning="1.csv:4: warning: `C` is first")

    def test_a_missed_round_is_unplaced(self):
        rules = ("sides 2 to 4\npoint pts number primary\nwhen won => self = 1\n"
                 "measure places = sum(place per round)\nrank by lowest places\n")
        data = "round,name,place\n1,Ann,1\n1,Bo,2\n1,Cy,3\n2,Ann,1\n2,Bo,2\n"
        self.assertEqual(self.points(data, rules=rules, column="places"),
                         {"Ann": 2, "Bo": 4, "Cy": 8})


class Requirements(SideRowsTest):
    def test_a_forfeit_does_not_let_the_rest_share_a_place(self):
        self.refused("name,place,forfeit\nA,1,\nB,1,\nC,3,\nD,,x\n", "cannot share",
                     rules="use debate\n")

    def test_a_walkover_excuses_the_winner(self):
        rules = POD + "require kills > 0 or not won\n"
        data = "name,place,forfeit\nA,1,\nB,,x\nC,,x\n"
        self.assertEqual(self.points(data, rules=rules)["A"], 5)
        self.refused(data.replace("B,,x", "B,2,"), "kills > 0", rules=rules)

    def test_a_word_does_not_unplace_a_side_that_the_rules_place(self):
        self.refused("name,time,place\nA,12,\nB,,DNF\nC,11,\n", "a `forfeit`", rules=TIMED)


class Grids(SideRowsTest):
    rules = BOATS

    def test_a_regatta_as_published(self):
        for rounds in ("R1,R2,R3,R4", "Race 1,Race 2,Race 3,Race 4", "1,2,3,4"):
            with self.subTest(rounds):
                grid = (f"Spring regatta\nRank,Sail No,Helm,{rounds},pts,Nett\n"
                        "1st,77,Bo,[2],1,1.0,,4,2\n2nd,12,Ann,1,(4.0 OCS),2,,7,3\n"
                        "3rd,78,Cy,-3,2,,,9,5\n")
                self.assertEqual(self.points(grid), {"Bo": 4, "Ann": 107, "Cy": 9})
                self.assertEqual(self.points(grid, options=["--through", "1"]),
                                 {"Ann": 1, "Bo": 2, "Cy": 3})

    def test_an_empty_cell_is_no_row(self):
        grid = "name,R1,R2\nAnn,1,\nBo,2,3\nCy,3,2\nDi,-,1\nEd,,\n"
        self.assertEqual(self.points(grid, rules=POD, column="played"),
                         {"Ann": 1, "Bo": 2, "Cy": 2, "Di": 1, "Ed": 0})

    def test_nothing_is_lost(self):
        self.refused("name,R1,R2,Medal race\nAnn,1,1,1\n", "`Medal race` is not read")
        self.refused("name,R1,Sprint,R2\nAnn,1,1,1\n", "`Sprint` is not read")
        self.refused("name,R1,Race 1\nAnn,1,1\n", "both round 1")
        self.refused("name,R1,R2,code\nAnn,1,1,DNF\n", "`code` belongs to one round")
        self.refused("name,R1,R2\nAnn,1,2\nBo,2,3 RDG\n", "1.csv:3:", "`R2` is `3 RDG`")
        self.refused("name,R1,R2\nGold fleet,,\nAnn,1,1\n", "1.csv:2:", "heading")
        self.refused("name,R1,R2\nAnn,1,\nAnn,2,\n", "1.csv:3:", "already in this match")


class TwoSides(SideRowsTest):
    rules = "use football\n"

    def test_it_scores_as_a_row_a_match_does(self):
        pairs = ("round,a,b,goals,forfeit\n"
                 "1,Ann,Bo,2-1,\n1,Cy,bye,,\n2,Cy,Ann,0-0,\n3,Bo,Cy,,a\n4,Ann,Bo,,\n")
        sides = ("round,match,team,goals,forfeit\n1,1,Ann,2,\n1,2,Cy,,\n1,1,Bo,1,\n2,1,Cy,0,\n"
                 "2,1,Ann,0,\n3,1,Bo,,yes\n3,1,Cy,,\n4,1,Ann,,\n4,1,Bo,,\n")
        for options in ([], ["--matches"]):
            self.assertEqual(self.table(sides, options=options), self.table(pairs, options=options))

    def test_refusals(self):
        self.refused("round,name,goals\n1,Ann,2\n1,Bo,1\n1,Cy,0\n", "1.csv:4:", "need 2")
        self.refused("round,name,goals\n1,Ann,2\n1,Bo,\n", "1.csv:3: error: `goals` is empty")
        self.refused("name,opponent,goals\nAnn,Bo,2-1\n", "no column `a`")


class SeveralFiles(SideRowsTest):
    SPRING = "rank,name,played,won,drawn,lost,pts\n1,Ann,3,3,0,0,9\n2,Bo,3,1,0,2,3\n,Cy,1,0,0,1,0\n"
    SUMMER = "stage,rank,name,played,pts\nswiss,1,Bo,3,9\nswiss,2,Di,3,6\nswiss,2,Ann,3,6\n"
    FOOTBALL = "use football\n"

    def test_each_is_a_round(self):
        self.assertEqual(self.points(self.SPRING, self.SUMMER),
                         {"Ann": 8, "Bo": 8, "Cy": 0, "Di": 3})
        self.assertEqual(self.points(self.SUMMER, self.SPRING, options=["--through", "1"]),
                         {"Ann": 3, "Bo": 5, "Cy": 0, "Di": 3})
        self.assertEqual(self.points("Pos,Name,Pts\n1,Ann,70\n2,Bo,60\n3,Cy,5\n")["Ann"], 5)

    def test_layouts_may_differ(self):
        files = ("a,b,a.goals,b.goals\nAnn,Bo,1,0\nCy,Di,1,1\n", "name,goals\nBo,2\nCy,0\n",
                 "round,a,b,goals\n5,Di,Ann,0-3\n", "a,b,a.goals,b.goals\nAnn,Bo,0,0\nCy,Di,2,1\n")
        rows = self.table(*files, rules=self.FOOTBALL, options=["--matches"])
        self.assertEqual([row["round"] + row["a"] for row in rows],
                         ["1Ann", "1Cy", "2Bo", "5Di", "6Ann", "6Cy"])

    def test_messages_name_the_file(self):
        self.refused([self.SPRING, "name,place\nAnn,1\nBo,2\nCy,x"], "2.csv:4:")
        self.refused(["name,place\nAnn,1\nBo,2\nCy,x", self.SPRING], "1.csv:4:")
        self.refused([self.SPRING, "name\nAnn\n"], "2.csv:1:")
        self.refused([self.SPRING, "name,place\nBo,1\nCy,2\nÁnn,3\n"], "2.csv:4:", "accents")
        self.refused([ONE, HEAD + "1,1,Bo,4\n"], "2.csv:2:", "on line 3 of 1.csv")
        self.refused([self.SPRING, ONE], "2.csv:2:", "1.csv was counted as that round")
        self.refused([self.SPRING, '[{"name": "A", "place": 1}, {"name": "A", "place": 2}]'],
                     "2.csv:1: error: item 2:", "on item 1 of 2.csv")
        self.refused([self.SPRING, "group,name,place\nA,Ann,1\n"], "1.csv:2:", "no group")

    def test_messages_about_matches_of_two(self):
        first = "round,a,b,goals\n1,Ann,Bo,1-0\n"
        self.refused([first, first + "2,Ann,Bo,1-1\n"], "2.csv:2:", "repeats line 2 of 1.csv",
                     rules=self.FOOTBALL)
        event = self.FOOTBALL + "event { stage league { round_robin } }\n"
        self.refused([first, "round,a,b,goals\n\n2,Bo,Ann,0-0\n"], "2.csv:3:", rules=event)

    def test_a_column_is_ignored_in_each(self):
        files = [f"name,place,kils\nAnn,{n},1\nBo,2,1\nCy,3,1\n" for n in (1, 2)]
        self.assertEqual(self.points(*files, options=["--column", "ignore=kils"])["Ann"], 8)

    def test_a_grid_with_ranks_could_be_either(self):
        grid = "rank,name,R1,R2\n1,Ann,1,2\n2,Bo,2,3\n3,Cy,3,1\n"
        self.refused([self.SPRING, grid], "--column place=rank")
        self.assertEqual(self.points(self.SPRING, grid, options=["--column", "place=rank"]),
                         {"Ann": 10, "Bo": 6, "Cy": 1})

    def test_the_same_file_twice(self):
        self.table(self.SPRING, self.SPRING, warning="2.csv: warning: this file is the same as 1.")
        self.assertIn("given twice", self.run_on(ONE, options=["1.csv"], status=2).err)

    def test_explain_status_and_report(self):
        files = "a,b,goals\nAnn,Bo,1-0\n", "a,b,goals\n\nCy,2.csv,0-0\nBo,Ann,2-0\n"

        def ask(job, *options, files=files, status=0):
            return self.run_on(*files, rules=self.FOOTBALL, job=job, options=options, status=status)

        self.assertIn("Ann, round 2, against Bo (2.csv:4)", ask("explain", "Ann").out)
        self.assertIn("Bo", ask("explain", "Ann", "Bo").out)
        matches = json.loads(ask("explain", "Ann", "--format", "json").out)[0]["matches"]
        self.assertEqual([(each["file"], each["line"]) for each in matches],
                         [("1.csv", 2), ("2.csv", 4)])
        self.assertIn("one too many", ask("explain", "Ann", "Bo", "Cy", status=2).err)
        self.assertIn("Cy", ask("status").out)
        ask("report", "-o", "page.html")
        self.assertIn("Cy", (self.folder / "page.html").read_text())
        self.assertIn("no such file", ask("status", "3.csv", status=1).err)
        self.assertIn("2.csv", ask("explain", "2.csv", "Ann", files=files[1:]).out)
