"""A cell that could change a figure is read rightly or refused. The others just work."""

import csv
import io
import json

from harness.case import ScorecTest

RULES = """point goals number min 0 editable
point pens "Shoot-out" number min 0 default 0 editable
point cup player editable default 0
point pts "Points" number primary
fact mission number min 0 default 0
when gap > 0 or (gap == 0 and gap.pens > 0) => win
when won => self + 3
when drew => self + 1
when bye or forfeit => self + 0
rank by pts, goals
"""
GAME = "a,b,goals\nAnn,Bo,1-0\n"


class CellsTest(ScorecTest):
    def setUp(self):
        super().setUp()
        self.write("rules.score", RULES)

    def run_on(self, results, *options, status=0):
        self.write("r.csv", results)
        return self.scorec("run", "rules.score", "r.csv", "--format=csv", *options, status=status)

    def points(self, results, *options):
        """As in `Ann 3, Bo 0`, where nothing is remarked on."""
        result = self.run_on(results, *options)
        self.assertEqual(result.err, "", results)
        rows = csv.DictReader(io.StringIO(result.out))
        return ", ".join(f"{row['name']} {row['pts']}" for row in rows)

    def assert_refused(self, place, words, results, *options):
        with self.subTest(results=results[-200:], options=options):
            result = self.run_on(results, *options, status=1)
            self.assertEqual(result.out, "")
            self.assertTrue(result.err.startswith(f"{place}: error: "), result.err)
            self.assertIn(words, result.err)

    def beside(self, option, text):
        self.write("x.csv", text)
        return f"--{option}=x.csv"


class ByeTest(CellsTest):
    def test_ways_to_write_no_opponent(self):
        for nobody in ("", "bye", "BYE", "(bye)", "[Bye]", "** BYE **", "-", "--", "—", "-bye-"):
            results = f"a,b,goals,cup\nAnn,{nobody},2-0,-\n{nobody},Bo,,\n"
            entrants = self.beside("entrants", f"name\nAnn\n{nobody}\nBo\n")
            self.assertEqual(self.points(results, entrants), "Ann 3, Bo 3")
        self.assertEqual(self.points("a,b,goals\nByers,Bye Bye,1-0\n"), "Byers 3, Bye Bye 0")

    def test_a_score_for_the_missing_side(self):
        for results in (
            "a,b,goals\nAnn,,0-3\n",
            "a,b,a.goals,b.goals\n-,Ann,1,2\n",
            "a,b,goals,cup\nAnn,bye,,b\n",
            "a,b,goals,override.b.pts\nAnn,bye,,3\n",
            "a,b,goals,forfeit\nAnn,,0-3,no\n",
        ):
            self.assert_refused("r.csv:2", "`Ann` has no opponent", results)
        self.assertEqual(self.points("a,b,goals,forfeit\nAnn,,0-3,a\n"), "Ann 0")
        self.assertEqual(self.points("a,b,a.goals,b.goals\nAnn,,3,-\nBo,,2,0\n"), "Ann 3, Bo 3")

    def test_one_number_is_the_score_of_a_bye(self):
        for row in "Cy,bye,½", "-,Cy,0.5", "Cy,bye,½-0":
            result = self.scorec("run", "chess", "-", "--format=csv", stdin=f"a,b,pts\n{row}\n")
            self.assertEqual(next(csv.DictReader(io.StringIO(result.out)))["pts"], "0.5")
        self.assert_refused("r.csv:3", "a number for each side", f"{GAME}Crowd,,120\n")

    def test_a_bye_with_more_words_is_no_name(self):
        for name in "Bye (2-0)", "Bye round", "Bye (3 pts)", "Half-point bye", "BYE #2":
            self.assert_refused("r.csv:3", f"`{name}` would count", f"{GAME}Cy,{name},2-0\n")
        self.assertEqual(self.points("a,b,goals\nKari Bye,Bye Tor,1-0\n"), "Kari Bye 3, Bye Tor 0")

    def test_a_format_has_no_score_for_a_bye(self):
        result = self.scorec("run", "tennis", "-", stdin="a,b,score\nAnn,,0-6 0-6\n", status=1)
        self.assertIn("<stdin>:2: error: this is a bye", result.err)

    def test_a_fact_alone_is_a_fixture_unless_the_rules_have_no_point_to_enter(self):
        self.assertEqual(self.points("a,b,goals,mission\nAnn,Bo,,5\n"), "Ann 0, Bo 0")
        self.write("rules.score", "fact held flag\npoint pts number primary\n"
                                  "when held and home => self + 1\n")
        self.assertEqual(self.points("a,b,held\nAnn,Bo,yes\nBo,Ann,\n"), "Ann 1, Bo 0")


class StatedTest(CellsTest):
    def test_a_winner_that_agrees(self):
        for header in ("winner", "Winner", "Won by", "Winning team", "Winner?"):
            self.assertEqual(self.points(f"a,b,goals,{header}\nAnn,Bo,1-0,Ann\n"), "Ann 3, Bo 0")
        for sides, cells in (
            ("a,b", ("Zoë", " ZOË", "Zoe", "Zoë wins", "b", "B", "2", "Player 2", "", "-")),
            ("Home,Away", ("A", "away", "Away win", "b")),
            ("White,Black", ("Black", "B")),
        ):
            for cell in cells:
                results = f"{sides},goals,Winner\nAnn,Zoë,0-1,{cell}\n"
                self.assertEqual(self.points(results), "Zoë 3, Ann 0")
        results = ("a,b,goals,forfeit,winner\nA,B,1-1,,Draw\nB,A,2-0,,B\nA,B,,b,A\nA,B,,both,none\n"
                   "bye,A,,,A\nB,A,,,TBD\n")
        self.assertEqual(self.points(results), "A 7, B 4")

    def test_a_winner_that_does_not(self):
        for row, words in (
            ("0-0,Bo", "`Winner` is `Bo`, but by the rules it is a draw"),
            ("1-0,A", "by the rules `Ann` wins"),
            ("1-0,draw", "by the rules `Ann` wins"),
            ("1-0,Cy", "the name of a side in this row"),
            (",Ann", "no result is entered"),
        ):
            results = f"Home,Away,goals,Winner\nAnn,Bo,{row}\n"
            self.assert_refused("r.csv:2", words, results)
            self.assert_refused("r.csv:2", "--column ignore=Winner", results)
            self.assertIn("Ann", self.points(results, "--column=ignore=Winner"))

    def test_a_result_may_say_other_things(self):
        start = "a,b,goals,Result\nAnn,Bo,1-0,"
        for cell in ("Ann", "played", "0", "1-0 (aet)"):
            self.assertEqual(self.points(f"{start}{cell}\n"), "Ann 3, Bo 0")
        self.assert_refused("r.csv:2", "`Ann` wins", f"{start}Bo won\n")

    def test_a_computed_point(self):
        for header, agreeing, wrong in (
            ("a.pts,b.pts", "3,0", "0,3"),
            ("Home Points,Away Points", "3.0,-", "3,1"),
            ("pts", "3-0", "3-1"),
            ("a.pts", "3", "three"),
            ("Points", "3-0", "0-3"),
            ("Player 2 Pts", "0", "3"),
        ):
            start = f"a,b,goals,{header}\nAnn,Bo,1-0,"
            self.assertEqual(self.points(f"{start}{agreeing}\n"), "Ann 3, Bo 0")
            self.assert_refused("r.csv:2", "ignore=", f"{start}{wrong}\n")
        self.assert_refused("r.csv:2", "override.a.pts", "a,b,goals,a.pts\nAnn,Bo,1-0,2\n")
        self.assert_refused("r.csv:2", "no result", "a,b,goals,a.pts\nAnn,Bo,,3\n")
        self.assertEqual(self.points("a,b,goals,pts\nAnn,Bo,,0-0\n"), "Ann 0, Bo 0")

    def test_one_side_of_a_computed_point(self):
        for header, agreeing in ("Home Pts", 3), ("Away Points", 0), ("A Pts", 0):
            start = f"Home,Away,Score,{header}\nAnn,Bo,1-0,"
            self.assertEqual(self.points(f"{start}{agreeing}\n"), "Ann 3, Bo 0")
            self.assert_refused("r.csv:2", f"`{header}` is `1`", f"{start}1\n")

    def test_a_score_given_twice(self):
        for start in "Home,Away,Home Goals,Away Goals,Result\nAnn,Bo,2,1,", \
                     "a,b,goals,Score\nAnn,Bo,2-1,":
            for cell in "2-1", "2:1", "3-0", "1-0", "", "3", "2-1 (1-1)":
                self.assertEqual(self.points(f"{start}{cell}\n"), "Ann 3, Bo 0")
            for cell in "1-2", "0-1", "2-0", "0-0":
                self.assert_refused("r.csv:2", "no point in this row", f"{start}{cell}\n")
        self.assert_refused("r.csv:2", "no result", "a,b,goals,Result\nAnn,Bo,,2-1\n")
        results = "a,b,goals,forfeit,Result\nAnn,Bo,,,19:30\nAnn,Bo,,b,5-0\n"
        self.assertEqual(self.points(results), "Ann 3, Bo 0")

    def test_a_computed_point_may_be_rounded(self):
        self.write("rules.score", RULES + "always => pts = pts / 9\n")
        self.assertIn("Ann 0.333", self.points("a,b,goals,a.pts\nAnn,Bo,1-0,0.33\n"))
        for typed in ("0.34", "0"):
            self.assert_refused("r.csv:2", "give 1/3", f"a,b,goals,a.pts\nAnn,Bo,1-0,{typed}\n")

    def test_ignoring_a_column_spares_the_adjustments(self):
        options = "--column=ignore=pts", self.beside("adjust", "name,pts,goals\nAnn,-1,0\n")
        self.assertEqual(self.points("a,b,goals,pts\nAnn,Bo,1-0,2-0\n", *options), "Ann 2, Bo 0")
        self.assertIn("has no effect", self.run_on(GAME, "--column=ignore=x", status=1).err)


class RepeatTest(CellsTest):
    def test_a_row_twice_in_a_round(self):
        for rows in (
            "1,Ann,Bo,1-0\n2,Ann,Bo,1-0\nR1,ANN,Bo,1:0\n",
            "1,Ann,bye,\n1,Bo,Cy,1-0\n1,Ann,-,\n",
            "1,Ann,Bo,\n1,Cy,Di,\n1,Ann,Bo,\n",
            "1,Ann,Bo,1-0\n1,Cy,Di,1-0\n1,Bo,Ann,0-1\n",
        ):
            self.assert_refused("r.csv:4", "repeats line 2", "round,a,b,goals\n" + rows)

    def test_rows_that_something_tells_apart(self):
        for results in (
            "round,a,b,goals,game\n1,Ann,Bo,1-0,1\n1,Ann,Bo,1-0,2\n",
            "round,a,b,goals\nFinal,Ann,Bo,1-0\nFinal,Ann,Bo,1-0\n",
            "round,a,b,goals\n1,Ann,Bo,1-0\n1,Ann,Bo,2-0\n",
            "round,a,b,goals\n1,Ann,Bo,1-0\n1,Bo,Ann,0-2\n",
            "a,b,goals\nAnn,Bo,1-0\nBo,Ann,0-1\n",
        ):
            self.assertIn("1,Ann,2,2,0,0,6", self.run_on(results).out)

    def test_an_adjustment_twice_in_a_round(self):
        start = "name,pts,round,reason\nAnn,-1,1,late\n"
        again = self.beside("adjust", start + "ANN,-1,R1,late\n")
        self.assert_refused("x.csv:3", "repeats line 2", GAME, again)
        others = self.beside("adjust", start + "Ann,-1,2,late\nAnn,-1,1,rude\nBo,1,,\nBo,1,,\n")
        self.assertEqual(self.points(GAME, others), "Bo 2, Ann 0")

    def test_the_millionth_row(self):
        start = "round,a,b,a.goals,b.goals\n"
        rows = "".join(f"{n // 50 + 1},A{n % 50},B{n % 50},1,0\n" for n in range(999_999))
        for again, line in ("1,A0,B0,1,0\n", 2), ("20000,A0,B0,1,0\n", 999_952):
            self.assert_refused("r.csv:1000001", f"repeats line {line},", start + rows + again)


class LostRowTest(CellsTest):
    def test_quotes_that_swallow_rows(self):
        for results in (
            'a,b,goals,note\nAnn,Bo,1-0,"close\nCy,Di,2-0,by 6"\n',
            'a,b,goals,note\nAnn,Bo,1-0,"close\nCy, Di, 2-0, by 6"\n',
            'a,b,goals\n"Ann,Bo,1-0\nCy",Di,2-0\n',
            'a;b;goals\nAnn;"Bo;1-0\nCy;Di";2-0\n',
        ):
            self.assert_refused("r.csv:2", "rows in between", results)
        for entrants in ('name\n"Ann\nBo"\n', 'name,club\nAnn,"North\nBo,South"\n'):
            option = self.beside("entrants", entrants)
            self.assert_refused("x.csv:2", "rows in between", GAME, option)

    def test_a_note_may_have_several_lines(self):
        results = 'a,b,goals,note\nAnn,Bo,1-0,"Close.\nWet, cold, dark, and late,\nbut fun"\n'
        entrants = 'name,address\nAnn,"Flat 1,\n12 High St,\nLeeds, UK"\nBo,\n'
        self.assertEqual(self.points(results, self.beside("entrants", entrants)), "Ann 3, Bo 0")

    def test_rows_above_the_header(self):
        self.assert_refused("r.csv:2", "above the header on line 3", "Cup\nCy,Di,2-0\n" + GAME)
        self.assert_refused("r.csv:1", "above the header", "Cy,bye,\n" + GAME)
        self.assert_refused("r.csv:1", "above the header", "2,Cy,Di,\nround,a,b,goals\n")
        for option, text in (
            ("adjust", "Ann,-1\nname,pts\nBo,1\n"),
            ("entrants", "Cy,North,1\nname,club,seed\nAnn,South,2\nBo,East,3\n"),
        ):
            self.assert_refused("x.csv:1", "above the header", GAME, self.beside(option, text))
        self.assertEqual(self.points("Spring Cup,Leeds,2027\nRound,3\n" + GAME), "Ann 3, Bo 0")

    def test_a_title_or_a_match(self):
        for title in "Spring league,Season,2026-27", "Spring league,Kick-off,19:30", "Ann,Bo", \
                     "Ann,York,2026-2027", "Spring,Leeds,week-3":
            self.assertEqual(self.points(f"{title}\n{GAME}"), "Ann 3, Bo 0")
        for row in "Cy,Di,2-O", "Cy,Di,l-0", "Cy,Di,19:30", "Bo,Ann,two-one":
            self.assert_refused("r.csv:1", "above the header", f"{row}\n{GAME}")

    def test_a_title_or_an_entrant(self):
        names = "name\nAnn\nBo\n"
        for title in "Entrants\n", "Leeds\n\n", "Leeds 2027\n", "Leeds Chess Circle\n":
            entrants = self.beside("entrants", title + names)
            self.assertEqual(self.points(GAME, entrants), "Ann 3, Bo 0")
        result = self.run_on(GAME, self.beside("entrants", "Cy\n" + names))
        self.assertIn("x.csv:1: warning: this may be an entrant", result.err)
        sorted_along = self.beside("entrants", "Cy\nDi\n" + names)
        self.assert_refused("x.csv:1", "may be an entrant", GAME, sorted_along)

    def test_a_number_that_its_comma_splits(self):
        for results in (
            "a,b,a.goals,b.goals,note\nAnn,Bo,1,200,900\n",
            "a,b,a.goals,b.goals,note\nAnn,Bo,900,1,200\n",
            "a,b,a.goals,b.goals,table\nAnn,Bo,2,000,900\n",
            "a,b,a.goals,b.goals,table\nAnn,Bo,1,200,900,\n",
            "a,b,goals,\nAnn,Bo,900-1,200\n",
        ):
            self.assert_refused("r.csv:2", "may be one number", results)
        adjustments = self.beside("adjust", "name,goals,reason\nAnn,-1,200\n")
        self.assert_refused("x.csv:2", "`-1,200` is read as two", GAME, adjustments)
        for results in (
            "a,b,a.goals,b.goals,crowd\nAnn,Bo,2,1,200\n",
            "a,b,a.goals,b.goals,table\nAnn,Bo,2,1,007\n",
            "a,b,a.goals,b.goals,note\nAnn,Bo,800,750,12\n",
            "a,b,a.goals,b.goals,note\nBo,Ann,1,200,on table 3\n",
            "a;b;a.goals;b.goals;note\nBo;Ann;1;200;900\n",
        ):
            self.assertEqual(self.points(results), "Ann 3, Bo 0")
        self.write("rules.score", RULES + "trait rating number\n")
        entrants = self.beside("entrants", "name,rating,notes\nAnn,1,850\nBo,900,\n")
        self.assert_refused("x.csv:2", "`1,850` is read as two", GAME, entrants)

    def test_dropped_as_no_and_yes(self):
        entrants = self.beside("entrants", "name,dropped\nAnn,1\nBo,0\n")
        self.assert_refused("x.csv:3", "nobody stays", GAME, entrants)

    def test_an_adjustment_without_its_amount(self):
        for text in ("name,pts,reason\nAnn,,late\n", "name,pts,penalty\nAnn,,-3\n"):
            self.assert_refused("x.csv:2", "no amount", GAME, self.beside("adjust", text))
        everyone = self.beside("adjust", "name,club,pts\nAnn,North,\nBo,South,1\n")
        self.assertEqual(self.points(GAME, everyone), "Ann 3, Bo 1")


class HeaderTest(CellsTest):
    def with_column(self, header):
        return f"a,b,goals,{header}\nAnn,Bo,1-0,\n"

    def test_near_misses(self):
        for header in ("forfiet", "Forfeited", "a.forfeit", "rund", "Group Name", "stgae",
                       "divison", "a.pnes", "Home Pens", "Shootot", "mision", "winer", "a.pst",
                       "overide.a.pts", "a.override.pts", "entered.a.gaols", "Penalties",
                       "Home Penalties", "SO", "Grp", "Pool", "Walkover", "Pen. score",
                       "Penalty Shootout"):
            self.assert_refused("r.csv:1", f"`{header}`", self.with_column(header))
            ignored = self.points(self.with_column(header), f"--column=ignore={header}")
            self.assertEqual(ignored, "Ann 3, Bo 0")
        for header in ("droped", "Drop", "Dropped out", "joind", "gruop", "Divisions", "Dropout",
                       "Withdrawn"):
            entrants = self.beside("entrants", f"name,{header}\nAnn,\nBo,\n")
            self.assert_refused("x.csv:1", "nearly", GAME, entrants)
        for header in ("gaols", "rond", "stag", "reson"):
            adjustments = self.beside("adjust", f"name,pts,{header}\nAnn,1,\n")
            self.assert_refused("x.csv:1", "nearly", GAME, adjustments)

    def test_initials_of_a_name_in_the_rules(self):
        for header in "OT", "OT?", "OT/SO", "SO":
            results = f"Home,Away,Score,{header}\nAnn,Bo,2-1,yes\n"
            result = self.scorec("run", "nhl", "-", stdin=results, status=1)
            self.assertIn(f"the column `{header}` is not read", result.err)

    def test_two_pairs_of_sides(self):
        for results in (
            "Home,Away,Score,,Team 1,Team 2,Result\nAnn,Bo,1-0,,Cy,Di,2-0\n",
            "Player 1,Player 2,Score,,Team 1,Team 2,Result\nAnn,Bo,1-0,,Cy,Di,1-0\n",
            "Home,Away,Score,Player 1,Player 2\nLeeds,York,1-0,Ann,Bo\n",
            "Team 1,Team 2,Score,Player 1,Player 2\nLeeds,York,1-0,Ann,Bo\n",
        ):
            self.assert_refused("r.csv:1", "the sides could be", results)
        chosen = "--column=a=Team 1", "--column=b=Team 2"
        self.assertEqual(self.points(results, *chosen), "Leeds 3, York 0")
        for results in (
            "Player 1,Team 1,Player 2,Team 2,Score\nAnn,Leeds,Bo,York,1-0\n",
            "White Team,White,Score,Black,Black Team\nLeeds,Ann,1-0,Bo,York\n",
            "a,b,goals,Home,Away\nAnn,Bo,1-0,Bo,Ann\n",
        ):
            self.assertEqual(self.points(results), "Ann 3, Bo 0")

    def test_a_slip_in_one_object(self):
        rows = [{"a": "Ann", "b": "Bo", "goals": "1-0", key: "a"} for key in ("forfeit", "forfiet")]
        self.assert_refused("r.csv:1", "nearly `forfeit`", json.dumps(rows))

    def test_other_words_are_no_slips(self):
        for header in ("Ground", "State", "Date", "Div", "Pos", "Pts.", "Decision", "Time", "Table",
                       "Home Team Coach", "Round date", "Entered by", "Comments", "Season",
                       "Pending", "FT", "GP", "ST", "MO", "OT"):
            self.assertEqual(self.points(self.with_column(header)), "Ann 3, Bo 0")

    def test_punctuation_is_no_slip(self):
        results = "Round #,a,b,goals,Forfeit?\n1,Ann,Bo,,a\n2,Ann,Bo,1-0,\n"
        self.assertEqual(self.points(results, "--through=1"), "Bo 3, Ann 0")


class NameTest(CellsTest):
    def two(self, one, other):
        return f"a,b,goals\n{one},X,1-0\n{other},Y,1-0\n"

    def test_twins(self):
        for pair in ("José/Jose", "O'Neil/O’Neil", "Mary-Jo/Mary Jo", "Zé/Ze", "A.J./AJ",
                     "Łukasz/Lukasz", "Søren/Soren", "St. Mary's/St Marys",
                     "é" * 200 + "/" + "e" * 200):
            one, other = pair.split("/")
            results = self.two(one, other)
            self.assert_refused("r.csv:3", "differ only in accents or punctuation", results)
            entrants = self.beside("entrants", f"name\n{one}\n{other}\nX\nY\n")
            self.assertEqual(self.points(results, entrants).count(" 3"), 2)
        self.assertIn("r.csv:3: warning", self.run_on(self.two("Zé", "Ze"), "--matches").err)

    def test_names_that_are_not_twins(self):
        for pair in ("राम/रमा", "かき/がき", "Unit 1-1/Unit 11", "A-/A", "C++/C"):
            self.assertEqual(self.points(self.two(*pair.split("/"))).count(" 3"), 2)

    def test_twins_in_a_large_field(self):
        rows = "".join(f"P{n},Q{n},1-0\n" for n in range(20_000))
        self.assert_refused("r.csv:20003", "`Jose` and `José`",
                            f"a,b,goals\nJosé,Ann,1-0\n{rows}Jose,Bo,1-0\n")

    def test_twin_tables_and_teams(self):
        self.assert_refused("r.csv:3", "two groups",
                            "group,a,b,goals\nÉlite,Ann,Bo,1-0\nElite,Cy,Di,1-0\n")
        results = "round,a.team,b.team,a,b,vp\n1,Köln,Ulm,A,B,9-4\n1,Koln,Ulm,C,D,5-6\n"
        self.assertIn("<stdin>:3: error: `Koln` and `Köln`",
                      self.scorec("run", "wtc", "-", stdin=results, status=1).err)
        entrants = self.beside("entrants", "name,group\nAnn,Élite\nBo,Élite\nCy,Elite\n")
        self.assertIn("x.csv:4: warning", self.run_on(GAME, entrants).err)

    def test_headings_and_footers(self):
        for stray in ("Round 2,,", "Printed by Jo", "Kept by the club,,", "Notes,,",
                      "Organiser:,Jo,", "Last updated,3 March 2027,", "Total,,", ",Final,", "End",
                      "Swiss", "Provisional,,", "Saturday,,", "Organiser,Sam Smith,", "Home,Away,"):
            self.assert_refused("r.csv:3", "heading or a footer", f"{GAME}{stray}\n")
        self.assert_refused("r.csv:4", "heading or a footer", f"{GAME}\nFin,,\n")
        self.assert_refused("r.csv:3", "heading or a footer", f"{GAME}Juniors,,\nCy,Di,1-0\n")
        self.assert_refused("r.csv:3", "row of totals", f"{GAME}Average,,1-0\n")
        for name in ("TBD", "Bye 2"):
            self.assert_refused("r.csv:3", f"`{name}` would count", f"{GAME}Ann,{name},\n")
        for stray in ("Total", "Group B", "2 players", "Printed by Jo", "Name", "Total: 3",
                      "Total paid", "Waiting list"):
            entrants = self.beside("entrants", f"name\nAnn\nBo\n{stray}\n")
            self.assert_refused("x.csv:4", "heading or a footer", GAME, entrants)

    def test_a_lone_name_that_is_in_doubt(self):
        self.assert_refused("r.csv:4", "heading or a footer", f"{GAME}Bo,Ann,0-0\nFin,,\n")
        for stray in "1,Lunch,,", "1,Tea and cake,,", ",Fin,,":
            results = f"round,a,b,goals\n1,Ann,Bo,1-0\n{stray}\n2,Ann,Bo,1-0\n"
            self.assert_refused("r.csv:3", "heading or a footer", results)
        entrants = self.beside("entrants", "name\nAnn\nBo\n\nReserves\nCy\n")
        self.assert_refused("x.csv:5", "heading or a footer", GAME, entrants)

    def test_names_with_the_words_of_captions(self):
        entrants = self.beside("entrants", "name\nAnn\nReserves\nTotal Eclipse\n\nBo\n")
        self.assertIn("Reserves 0, Total Eclipse 0", self.points(GAME, entrants))
        results = "a,b,goals\nSaturday,Red Lion,1-0\nWest End,,\n"
        self.assertEqual(self.points(results), "Saturday 3, West End 3, Red Lion 0")

    def test_a_formula_is_no_name(self):
        for name in "=Draw!A1", "='The draw'!$B$2", "=C12", "=INDEX(Draw!A1:A9;2)":
            self.assert_refused("r.csv:2", "never worked out", f"a,b,goals\nAnn,{name},1-0\n")
        self.assertIn("=Bo= 0", self.points("a,b,goals\nAnn,=Bo=,1-0\n"))

    def test_a_date_stamp_is_passed_over(self):
        for stamp in ("Last updated 3 March", "Printed on 2027-03-14 18:30", "Updated: 14/3/27"):
            entrants = self.beside("entrants", f"name\nAnn\nBo\n{stamp}\n")
            self.assertEqual(self.points(f"{GAME}\n{stamp},,\n", entrants), "Ann 3, Bo 0")
        entrants = self.beside("entrants", "name\nAnn\nBo\nPrinted 3D\n")
        self.assert_refused("x.csv:4", "heading or a footer", GAME, entrants)

    def test_a_lone_name_that_is_a_bye(self):
        self.assertEqual(self.points(f"{GAME}Cy,,\n"), "Ann 3, Cy 3, Bo 0")
        self.assertEqual(self.points("a,b,goals\nBo,,\nAnn,Bo,1-0\n"), "Ann 3, Bo 3")
        self.assertEqual(self.points("round,a,b,goals\n1,Cy\n1,Ann,Bo,1-0\n"), "Ann 3, Cy 3, Bo 0")
        self.assertEqual(self.points("a,b,goals\nGroup A,Total,1-0\n"), "Group A 3, Total 0")

    def test_spreadsheet_errors(self):
        header = "group,round,a,b,goals,cup,forfeit,winner,a.pts".split(",")
        row = "G,1,Ann,Bo,1-0,a,,a,3".split(",")
        errors = "#REF!", "#N/A", "#NAME?", "#DIV/0!", "#VALUE!", "Err:502", "#NOM?", "###", "#NV"
        for column, error in enumerate(errors):
            cells = row[:column] + [error] + row[column + 1:]
            results = f"{','.join(header)}\n{','.join(cells)}\n"
            self.assert_refused("r.csv:2", f"`{error}`", results)
            self.assert_refused("r.csv:2", "a spreadsheet's error", results)
        self.assert_refused("r.csv:1", "a spreadsheet's error", "a,b,goals,#REF!\n")
        self.assert_refused("r.csv:2", "a spreadsheet's error", "a,b,b.goals,a.goals\nA,,#N/A,1\n")
        for option, text in (
            ("entrants", "name\n#N/A\n"),
            ("entrants", "name,team\nAnn,#N/A\n"),
            ("entrants", "name,dropped\nAnn,#N/A\n"),
            ("adjust", "name,pts\nAnn,#N/A\n"),
            ("adjust", "name,pts\n#N/A,1\n"),
        ):
            self.assert_refused("x.csv:2", "a spreadsheet's error", GAME, self.beside(option, text))
        self.assertEqual(self.points("a,b,goals,note\n#1,#Yolo!,1-0,#REF!\n"), "#1 3, #Yolo! 0")

    def test_a_list_is_no_name(self):
        row = {"a": ["Ann", "Al"], "b": "Bo", "goals": "1-0"}
        self.assert_refused("r.csv:1", "a list or an object", json.dumps(row))


class ListedTableTest(CellsTest):
    def test_a_row_against_the_entrants(self):
        for label in "division", "group":
            entrants = self.beside("entrants", f"name,{label}\nAnn,X\nBo,X\nCy,Y\nDi,Y\n")
            start = f"stage,{label},a,b,goals\n,x,Ann,Bo,1-0\n"
            for row, words in (",X,Ann,Cy,1-0", "x.csv:4 puts `Cy` in `Y`"), \
                              (",Z,Bo,Ann,", "x.csv:3 puts `Bo` in `X`"), \
                              (",X,Di,bye,", "x.csv:5 puts `Di` in `Y`"):
                for listing in (), ("--matches",):
                    self.assert_refused("r.csv:3", words, f"{start}{row}\n", entrants, *listing)
            final = self.points(f"{start}final,X,Cy,Ann,1-0\n", entrants)
            self.assertIn("Cy 3, Ann 0", final)


class ReadBackTest(CellsTest):
    def assert_reads_back(self, results, last_columns):
        standings, matches = self.run_on(results).out, self.run_on(results, "--matches").out
        self.assertEqual(matches.split("\n")[0].split(",winner", 1)[1], last_columns)
        for again in matches, self.run_on(results, "--matches", "--format=json").out:
            self.assertEqual(self.run_on(again).out, standings)
            self.assertEqual(self.run_on(again, "--matches").out, matches)
        return matches

    def test_nothing_is_added_without_need(self):
        self.assert_reads_back(GAME + "Cy,bye,\n", ",mission")

    def test_rules_that_change_an_entry(self):
        self.write("rules.score", RULES + "when cup => goals + 10\nwhen bye => opp.goals + 1\n")
        matches = self.assert_reads_back("a,b,goals,cup\nAnn,Bo,1-2,a\nCy,bye,,\n",
                                         ",mission,entered.a.goals,entered.b.goals")
        self.assert_refused("r.csv:2", "`a.goals` is `12`", matches.replace(",11,", ",12,"))

    def test_thirds(self):
        self.write("rules.score", "point vp number step 1/3 editable\nrank by vp\n")
        self.assert_reads_back("a,b,vp\nAnn,Bo,1/3-0\n", ",entered.a.vp,entered.b.vp")

    def test_rules_that_read_blank(self):
        start = "point vp number editable\npoint pts number primary\nwhen bye => self + 0\n"
        for reader in ("when blank => self + 1\n", "rank by sum(1 where blank)\n"):
            self.write("rules.score", start + reader)
            self.assert_reads_back("a,b,vp\nAnn,bye,\nTotal,bye,0-0\nCy,Di,1-0\n",
                                   ",entered.a.vp,entered.b.vp")

    def test_rows_that_only_a_table_tells_apart(self):
        self.assert_reads_back("round,table,a,b,goals\n1,1,Ann,Bo,1-0\n1,2,Ann,Bo,1-0\n",
                               ",mission,line")

    def test_two_legs_that_only_a_table_tells_apart(self):
        start = "round,table,a,b,goals\n1,1,Ann,Bo,1-0\n1,2,Bo,Ann,"
        self.assert_reads_back(start + "0-1\n", ",mission,line")
        self.assert_reads_back(start + "1-0\n", ",mission")

    def test_units_that_a_score_does_not_show(self):
        self.write("rules.score", "use tennis\nrank by points\n")
        self.assert_reads_back(f"a,b,winners\nAnn,Bo,b{'a' * 48}\n", ",score,winners")

    def test_a_point_called_winner(self):
        self.write("rules.score", "point winner player editable primary\nwhen winner => win\n")
        self.assert_reads_back("a,b,winner\nAnn,Bo,Bo\nAnn,Bo,none\n", "")
