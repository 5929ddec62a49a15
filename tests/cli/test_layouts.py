"""Results in the layouts of other programs and of clubs' own sheets."""

import csv
import io
import json

from harness.case import ScorecTest
from test_workbooks import book, row

HEAD = "Home,Away,Score\n"
PEOPLE = "id,name\n11,Ann\n12,Bo\n13,Cy\n14,Di\n"


def workbook(**sheets):
    tabs = ("".join(row(*line.split(",")) for line in text.splitlines())
            for text in sheets.values())
    return book(*tabs, names=[name.replace("_", " ") for name in sheets])


class LayoutTest(ScorecTest):
    rules, columns = "football", "round a b a.goals b.goals"

    def listed(self, *arguments, columns=None):
        out = self.scorec("run", self.rules, *arguments, "--matches", "--format", "csv").out
        return [" ".join(each[name] for name in (columns or self.columns).split()
                         if each.get(name)) for each in csv.DictReader(io.StringIO(out))]

    def matches(self, contents, *options, columns=None):
        """Also requires a plain copy, as the app makes one, to have the same matches."""
        self.write("saved", contents)
        found = self.listed("saved", *options, columns=columns)
        self.write("copy.csv", "")
        self.scorec("enter", self.rules, "copy.csv", "--from", "saved", *options)
        self.assertEqual(self.listed("copy.csv", columns=columns), found)
        self.assertEqual(self.scorec("rows", self.rules, "copy.csv", "--scored").err.count(
            "as it is typed"), 0)
        return found

    def refuses(self, contents, *words, options=()):
        self.write("saved", contents)
        err = self.scorec("run", self.rules, "saved", *options, status=1).err
        for word in words:
            self.assertIn(word, err)


class Files(LayoutTest):
    def rounds(self, *names):
        for name in names:
            self.write(name, f"{HEAD}{name.split('.')[0]} home,Bo,1-0\n")
        return [int(each) for each in self.listed(*names, columns="round")]

    def test_a_name_gives_the_round_in_any_order(self):
        self.assertEqual(self.rounds("2027_r10.csv", "Week 2.csv", "3rd-round.csv"), [10, 2, 3])
        self.assertEqual(self.rounds("round1_a.csv", "round1_b.csv", "final.csv"), [1, 1, 2])

    def test_bare_numbers_are_put_in_order(self):
        self.rounds("day10.csv", "day2.csv")
        self.assertEqual(self.listed("day10.csv", "day2.csv", columns="round a"),
                         ["1 day2 home", "2 day10 home"])

    def test_doubtful_names(self):
        for names, words in ((("final.csv", "round1.csv"), "final.csv was counted as that round"),
                             (("round1-2.csv", "round3.csv"), "several rounds")):
            for name in names:
                self.write(name, f"{HEAD}{name},Bo,1-0\n")
            self.assertIn(words, self.scorec("run", "football", *names, status=1).err)

    def test_two_races_of_one_round_are_not_made_one(self):
        self.write("r1_a.csv", "name,place\nAnn,1\nBo,2\n")
        self.write("r1_b.csv", "name,place\nCy,1\nDi,2\n")
        self.assertIn("and so is r1_a.csv",
                      self.scorec("run", "season", "r1_a.csv", "r1_b.csv", status=1).err)

    def test_a_title_gives_the_round_and_must_agree_with_the_name(self):
        self.write("x.csv", f"Round 4 on 2027/03/01\n{HEAD}Ann,Bo,1-0\n")
        self.write("round2.csv", f"{HEAD}Bo,Ann,1-0\n")
        self.assertEqual(self.listed("x.csv", "round2.csv", columns="round"), ["4", "2"])
        self.write("round2.csv", f"Round 3\n{HEAD}Bo,Ann,1-0\n")
        self.assertIn("round2.csv:1: error",
                      self.scorec("run", "football", "x.csv", "round2.csv", status=1).err)

    def test_several_are_copied_into_one(self):
        self.write("round1.csv", f"{HEAD}Ann,Bo,1-1 (4-3 p)\n")
        self.write("round2.csv", "Home,Score,Away,Score\nBo,0,Ann,2\n")
        self.scorec("enter", "football", "all.csv", "--from", "round1.csv", "--from", "round2.csv")
        self.assertEqual((self.folder / "all.csv").read_text(),
                         "round,a,b,goals,pens\n1,Ann,Bo,1-1,4-3\n2,Bo,Ann,0-2,\n")

    def test_scoring_that_reads_the_round_needs_one(self):
        self.rules = self.write("r.score", "use football\nwhen round_number > 1 => self +1\n").name
        for text in ("date,a,b,goals\n2027-03-01,Ann,Bo,1-0\n",
                     "a,b,a.goals,b.goals\nAnn,Bo,1,0\n"):
            self.refuses(text, "saved:2", "no round")
        self.scorec("try", self.rules, "--cell", "goals=1-0")


class Sheets(LayoutTest):
    def test_a_sheet_for_each_round_beside_standings(self):
        saved = workbook(Table="Pos,Team,Played,Pts\n1,Ann,2,6", Final=f"{HEAD}Ann,Cy,3-0",
                         R10="Home,Score,Away,Score\nBo,0,Ann,1", Round_2=f"{HEAD}Ann,Bo,2-1")
        self.assertEqual(self.matches(saved), ["2 Ann Bo 2 1", "10 Bo Ann 0 1", "Final Ann Cy 3 0"])

    def test_a_message_names_the_sheet_and_its_line(self):
        first = f"{HEAD}Ann,Bo,2-1"
        self.refuses(workbook(Round_1=first, Round_2=f"{first}\nCy,Di,x"),
                     "saved:3: error: sheet `Round 2`: `Score` is `x`")
        self.refuses(workbook(Round_1=first, Round_2=f"Round,{HEAD}3,Cy,Di,1-0"),
                     "saved:2", "round 3, but it stands on the sheet `Round 2`")

    def test_other_results_are_not_lost(self):
        saved = workbook(Round_1=f"{HEAD}Ann,Bo,2-1", Round_2=f"{HEAD}Bo,Ann,0-0",
                         Extra=f"{HEAD}Cy,Di,1-0")
        self.refuses(saved, "`Extra` has results", "--sheet Extra")
        self.assertEqual(self.matches(saved, "--sheet", "extra"), ["Cy Di 1 0"])
        self.assertEqual(self.matches(saved, "--sheet", "Round 2", "--sheet", "Extra"),
                         ["2 Bo Ann 0 0", "3 Cy Di 1 0"])
        self.refuses(workbook(One=f"{HEAD}Ann,Bo,2-1"), "no sheet `Two`",
                     options=["--sheet", "Two"])

    def test_penalties_beside_the_results_are_not_lost(self):
        games = f"{HEAD}Ann,Bo,2-1"
        for sheet in ({"Penalties": "Name,Pts\nAnn,-2"}, {"More": "Team,Pts,Reason\nAnn,-2,late"}):
            self.refuses(workbook(Games=games, **sheet), "has adjustments", "--adjust saved")
            self.assertRegex(self.scorec("run", self.rules, "saved", "--adjust", "saved").out,
                             r"Ann +1 +1 +0 +0 +1 ")
            self.assertEqual(self.listed("saved", "--sheet", "Games"), ["Ann Bo 2 1"])

    def test_only_a_list_of_the_sides_is_pointed_to_as_the_entrants(self):
        games = f"{HEAD}Ann,Bo,2-1\nCy,Dii,0-0"
        self.write("saved", workbook(Games=games, People="Name\nAnn\nBo\nCy\nDi"))
        self.assertIn("--entrants saved", self.scorec("run", self.rules, "saved").err)
        self.write("saved", workbook(
            Games=games, Players="Name\nEd\nFlo", Scorers="Name,Goals\nAnn,2\nBo,1\nCy,0",
            Penalties="Name,Pts,Reason", Ignore_bonus="Name,Pts\nAnn,2"))
        self.assertEqual(self.scorec("run", self.rules, "saved").err, "")

    def test_a_second_sheet_for_one_round_may_be_a_copy(self):
        games = f"{HEAD}Ann,Bo,2-1"
        self.refuses(workbook(Round_1=games, Round_2=games, Round_2_old=f"{HEAD}Ann,Bo,0-0"),
                     "`Round 2 old` has results")

    def test_a_cross_table_beside_the_list_is_a_copy_or_an_error(self):
        games = f"{HEAD}Ann,Bo,2-1"
        self.assertEqual(self.matches(workbook(Grid=",Ann,Bo\nAnn,,2-1\nBo,,", Games=games)),
                         ["Ann Bo 2 1"])
        self.refuses(workbook(Grid=",Ann,Bo\nAnn,,2-1\nBo,4-0,", Games=games), "saved:3", "`Grid`")
        self.refuses(workbook(Cover="Cup", Grid=",Ann,Bo\nAnn,,2-1\nBo,4-x,"),
                     "saved:3: error: sheet `Grid`, against `Ann`: ")


class Headings(LayoutTest):
    def test_forms(self):
        text = (f"Cup\nRound 1 - 3 March\n{HEAD}Ann,Bo,2-1\n\n2nd round,10/03/2027,\n{HEAD.upper()}"
                "Bo,Ann,0-0\nFinal,,\nAnn,Bo,1-0\n")
        self.assertEqual(self.matches(text), ["1 Ann Bo 2 1", "2 Bo Ann 0 0", "Final Ann Bo 1 0"])
        self.assertEqual(self.matches(f"Week 1,{HEAD},Ann,Bo,2-1\nWeek 2,{HEAD},Bo,Ann,0-0\n"),
                         ["1 Ann Bo 2 1", "2 Bo Ann 0 0"])

    def test_doubts(self):
        self.refuses(f"Round,{HEAD}Round 1\n2,Ann,Bo,2-1\n", "saved:3", "under the heading")
        self.refuses(f"{HEAD}Ann,Bo,2-1\nRound 2\nBo,Ann,0-0\n", "saved:3", "have no round")
        self.refuses(f"{HEAD}Round 1\nAnn,Bo,2-1\nRound 2\nBo,Ann,0-0\nRound 1\nCy,Di,1-0\n",
                     "saved:6", "second time")
        self.refuses(f"{HEAD}Round 1 Group A\nAnn,Bo,2-1\n", "saved:2", "heading")
        self.refuses(f"{HEAD}Round 1\n\nAnn,Bo,x\n", "saved:4")
        for footer in ("Juniors", "Organiser:,Jo"):
            self.refuses(f"{HEAD}Round 1\nAnn,Bo,2-1\nRound 2\nBo,Ann,0-0\n{footer}\n", "saved:6",
                         "a heading or a footer")

    def test_edits_are_refused_and_nothing_is_lost(self):
        text = f"{HEAD}Round 1\nAnn,Bo,2-1\nCy,Di,1-0\n"
        saved = self.write("saved.csv", text)
        self.write("e.csv", PEOPLE)
        for job in (("next", "--append"), ("enter", "3", "--remove")):
            err = self.scorec(job[0], "football", "saved.csv", *job[1:], "--entrants", "e.csv",
                              status=1).err
            self.assertIn("it has headings", err)
            self.assertIn("--from saved.csv", err)
        self.assertEqual(saved.read_text(), text)


class Twins(LayoutTest):
    def test_scores_without_headers_get_a_hint_for_each_side(self):
        self.refuses("Home,x,y,Away\nAnn,2,1,Bo\n", "`--column b.goals=NAME` for the second side's")

    def test_a_score_beside_each_name(self):
        for text in ("Home,Score,Away,Score\nAnn,2,Bo,1\n", "Away,Goals,Home,Goals\nBo,1,Ann,2\n",
                     "Team;Score;Score;Team\nAnn;2;1;Bo\n", "Home,Score,,Away\nAnn,2,1,Bo\n",
                     "Home,Pts,Score,Pts,Away\nAnn,9,2-1,4,Bo\n"):
            self.assertEqual(self.matches(text), ["Ann Bo 2 1"], text)
        self.refuses("Home,Score,Away,Score\nAnn,2-1,Bo,1-2\n", "both called")

    def test_chess_round_sheet(self):
        self.rules = "chess"
        results = ["½ - ½", "+ - -", "0F-1F", "- - -", "1-0 F", "-:+"]
        text = "Bo.,White,Pts.,Result,Pts.,Black\n" + "".join(
            f"{i},W{i},2½,{result},3,B{i}\n" for i, result in enumerate(results))
        self.assertEqual(
            self.matches(text + "7,Ed,1,0,,not paired\n", columns="a.pts b.pts forfeit"),
            ["0.5 0.5", "1 0 b", "0 1 a", "0 0 both", "1 0 b", "0 1 a", "0 0"])
        self.refuses("White,Black,Result\nAnn,Bo,0-0\n", "saved:2")
        self.refuses("White,Black,Result,forfeit\nAnn,Bo,+/-,a\n", "but `forfeit` is `a`")


class CrossTables(LayoutTest):
    def test_headers_of_names_numbers_and_short_forms(self):
        for text in ("League\nHome \\ Away,Cy,Ann,Bo,Pts\nAnn,,X,2–1,3\nBo,0:3,,X,0\nCy,X,,,3\n",
                     "#,Team,1,2,3,Goals\n1,Ann,*,2-1,,2:1\n2,Bo,,*,0-3,1:5\n3,Cy,,,*,3:0\n",
                     "Rank,No,Team,1,2,3\n1,3,Cy,,,\n2,1,Ann,,2-1,\n3,2,Bo,,,0-3\n",
                     ",AN,BO,CY\nAnn,—,2-1,\nBo,,—,0-3\nCy,,,—\nTotal,0,3,3\n\nHome side first\n"):
            self.assertEqual(self.matches(text), ["Ann Bo 2 1", "Bo Cy 0 3"], text)
        self.assertEqual(self.matches(",A,B\nA,,2-1\nB,,\n"), ["A B 2 1"])

    def test_groups_called_a_and_b_make_no_cross_table(self):
        self.assertEqual(self.matches("group,a,b,goals\nA,1,2,1-0\nB,3,4,2-0\n"),
                         ["1 2 1 0", "3 4 2 0"])

    def test_halves_that_mirror_each_other(self):
        text = ",Ann,Bo\nAnn,,2-1\nBo,1-2,\n"
        self.refuses(text, "--legs 1", "--legs 2")
        self.assertEqual(self.matches(text, "--legs", "1"), ["Ann Bo 2 1"])
        self.assertEqual(self.matches(text, "--legs", "2"), ["Ann Bo 2 1", "Bo Ann 1 2"])
        self.refuses(text.replace("1-2", "1-3"), "saved:2", "`1-3`", options=["--legs", "1"])

    def test_each_cell_has_its_own_side(self):
        self.rules = "chess"
        text = "No,Name,Rtg,1,2,3,Pts\n1,Ann,2000,*,½,+,1½\n2,Bo,1900,½,*,0,½\n3,Cy,1800,-,1,*,1\n"
        self.assertEqual(self.matches(text, columns="a b a.pts forfeit"),
                         ["Ann Bo 0.5", "Ann Cy 1 b", "Bo Cy 0"])
        self.refuses(text.replace("-,1,*", "-,,*"), "saved:3", "empty")

    def test_nothing_is_left_out(self):
        text = ",Ann,Bo,Cy\nAnn,,2-1,1-0\nBo,,,\nCy,,,\n"
        self.refuses("Away \\ Home" + text, "read as at home")
        self.refuses(text.replace("Cy,,,\n", ""), "`Cy`, has scores")
        self.refuses(text.replace("Cy,,,", "Di,1-0,,"), "saved:4", "no column")
        self.refuses(text.replace("Ann,,2-1", "Ann,2-1,"), "against themselves")


class Remarks(LayoutTest):
    columns = "a.goals b.goals a.pens b.pens winner"

    def scores(self, *cells):
        return self.matches("n,a,b,score\n" + "".join(
            f'{i},Ann,Bo,"{cell}"\n' for i, cell in enumerate(cells)))

    def test_a_word_for_a_match_still_to_be_played(self):
        self.write("r.csv", "round,a,goals,b\n1,Ann,2-1,Bo\n2,Bo,P-P,Ann\n3,Ann,v,Bo\n")
        out = self.scorec("run", self.rules, "r.csv", "--format", "csv").out
        self.assertEqual([each["played"] for each in csv.DictReader(io.StringIO(out))], ["1", "1"])
        self.refuses(HEAD + "Ann,,postponed\n", "`postponed`")

    def test_a_shoot_out_is_kept(self):
        cells = ("1-1 aet 3-4 pens", "1-1 (3-4 p)",
                 "1–1 a.e.t. (3–4 pen.)", "1:1 (HT 1:0, 3:4 on penalties)")
        self.assertEqual(self.scores(*cells), ["1 1 3 4 b"] * 4)

    def test_half_times_are_dropped_where_that_is_plain(self):
        self.assertEqual(self.scores("2:1 (0:1)", "1:1 (1:0)"), ["2 1 0 0 a", "1 1 0 0 draw"])
        for cell in ("1-1 (4-3)", "3-3 (3-2)", "2-1 (abandoned)", "5-4 pens", "-:-", "2-1 3-0"):
            self.refuses(f"{HEAD}Ann,Bo,{cell}\n", "saved:2", f"`{cell}`")

    def test_a_fact_of_the_rules(self):
        self.rules, self.columns = "nhl", "a.pts b.pts"
        self.assertEqual(self.scores("3-2 OT", "2-3 (SO)", "3-2"), ["2 1", "1 2", "2 0"])
        self.refuses(f"{HEAD}Ann,Bo,3-2 aet\n", "may mean `overtime`")

    def test_giving_up_needs_a_forfeit(self):
        self.rules = "tennis"
        text = "a,b,score,forfeit\nAnn,Bo,6-3 2-1 ret.,a\nCy,Di,w/o,Di\n"
        self.assertEqual(self.matches(text, columns="winner"), ["b", "a"])
        self.refuses("a,b,score\nAnn,Bo,6-0 6-0 (w/o)\n", "saved:2", "`forfeit`")

    def test_only_the_sets(self):
        self.rules, self.columns = "volleyball", "a.pts b.pts a.rallies"
        for text in ("a,b,sets\nAnn,Bo,2-3\n", "Home,Score,Away,Score\nAnn,2,Bo,3\n"):
            self.assertEqual(self.matches(text), ["1 2"])
        self.write("back.csv", self.scorec("run", "volleyball", "saved", "--matches",
                                           "--format", "csv").out)
        self.assertEqual(self.listed("back.csv"), ["1 2"])
        self.refuses("a,b,sets\nAnn,Bo,2-2\n", "cannot end 2-2")

    def test_rallies_that_are_not_given_are_blank_until_they_must_decide(self):
        text = "a,b,sets,score\nAnn,Bo,3-2,\nCy,Di,3-0,25-1 25-1 25-1\n"
        self.write("saved.csv", text)
        told = self.scorec("run", "volleyball", "saved.csv", "--format", "csv")
        ratios = {line.split(",")[1]: line.split(",")[-1] for line in told.out.splitlines()[1:]}
        self.assertEqual((ratios, told.err), ({"Cy": "25", "Ann": "", "Bo": "", "Di": "0.04"}, ""))
        self.scorec("report", "volleyball", "saved.csv", "-o", "-")
        for form in ("table", "json"):
            told = self.scorec("explain", "volleyball", "saved.csv", "Ann", "--format", form).out
            self.assertIn("not known", told)
        self.write("saved.csv", text + "Ed,Flo,3-0,\n")
        self.assertIn("saved.csv:4: error: the place of `Ed` comes down to `rally_ratio`",
                      self.scorec("run", "volleyball", "saved.csv", status=1).err)

    def test_a_forfeit_beside_no_goals_does_not_say_whose(self):
        self.refuses(f"{HEAD}Ann,Bo,0-0 ff\n", "saved:2", "`forfeit`")

    def test_not_paired_is_a_bye_however_late_it_comes(self):
        rows = "".join(f"Player {n},Other {n},1-0\n" for n in range(8000))
        self.write("saved.csv", f"a,b,result\n{rows}Ann,Not paired,\n")
        self.assertNotIn("paired", self.scorec("run", "chess", "saved.csv").out)

    def test_the_file_can_still_be_edited(self):
        saved = self.write("saved.csv", f"{HEAD}Ann,Bo,1-0 (aet)\nCy,Di,\n")
        self.scorec("enter", "football", "saved.csv", "3", "--cell", "goals=2-2")
        self.assertEqual(saved.read_text(), f"{HEAD}Ann,Bo,1-0 (aet)\nCy,Di,2-2\n")


class Brackets(LayoutTest):
    GAMES = [(1, 11, 14), (1, 12, 13), (2, 11, 12), (3, 11, 13), (-1, 13, 14), (-2, 13, 12)]

    def export(self, games):
        people = [{"participant": {"id": 11 + i, "name": name}}
                  for i, name in enumerate(["Ann", "Bo", "Cy", "Di"])]
        matches = [{"match": {"round": n, "player1_id": a, "player2_id": b, "group_id": None,
                              "state": "complete" if b else "pending", "winner_id": b and a,
                              "score": b and "2-0"}} for n, a, b in games]
        return json.dumps({"cup": {"name": "Cup", "participants": people, "matches": matches}},
                          indent=1)

    def test_one_export_is_the_entrants_and_a_double_knockout(self):
        self.write("e.json", self.export(self.GAMES))
        self.assertEqual(self.matches(self.export(self.GAMES), "--entrants", "e.json",
                                      columns="round a b"),
                         ["1 Ann Di", "1 Bo Cy", "2 Ann Bo", "4 Ann Cy", "2 Cy Di", "3 Cy Bo"])
        waiting = self.export([*self.GAMES[:3], (3, 11, None)])
        self.assertEqual(len(self.matches(waiting, "--entrants", "e.json")), 3)

    def test_ids_ask_for_the_entrants(self):
        self.refuses(self.export(self.GAMES), "give it as the entrants too")

    def test_rounds_below_zero_fit_an_event(self):
        self.write("r.score", "use football\nevent { stage c { knockout seeded, double } }\n")
        for count in (4, 6, 8):
            self.write("e.csv", "name\n" + "".join(f"P{i}\n" for i in range(count)))
            event, played, lost, last = ["--entrants", "e.csv"], [], {}, 0
            self.write("own.csv", "")
            while ties := list(csv.DictReader(io.StringIO(
                    self.scorec("next", "r.score", "own.csv", *event).out))):
                for tie in (each for each in ties if each["b"] not in ("", "bye")):
                    losses = lost.get(tie["a"], 0), lost.get(tie["b"], 0)
                    is_final = len(played) >= 2 * count - 3
                    last = last if any(losses) else int(tie["round"])
                    theirs = (last + 1 if is_final else 1 - int(tie["round"]) if any(losses)
                              else last)
                    played.append((tie["round"], theirs, f"{tie['a']},{tie['b']},0-1\n"))
                    lost[tie["a"]] = losses[0] + 1
                self.write("own.csv", "round,a,b,goals\n" + "".join(
                    f"{own},{rest}" for own, _, rest in played))
            self.write("theirs.csv", "round,a,b,goals\n" + "".join(
                f"{theirs},{rest}" for _, theirs, rest in played))
            self.assertEqual(*(self.scorec("status", "r.score", name, *event).out
                               for name in ("own.csv", "theirs.csv")))

    def test_rounds_below_zero_in_something_else(self):
        self.refuses("round,a,b,goals\n1,A1,B1,1-0\n1,C1,D1,1-0\n2,A1,C1,1-0\n2,B1,D1,1-0\n"
                     "3,A1,D1,1-0\n3,B1,C1,1-0\n-1,C1,D1,1-0\n", "double knockout")

    def test_ids_that_are_also_names(self):
        self.write("e.csv", "id,name\n1,2\n2,1\n3,Cy\n")
        listed = ["--entrants", "e.csv"]
        self.refuses("a,b,goals\n1,2,1-0\n", "ignore=id", options=listed)
        for text, match in (("a,b,goals\n1,3,1-0\n", "2 Cy"), ("a,b,goals\n1,Cy,1-0\n", "1 Cy"),
                            ("a id,b id,goals\n1,2,1-0\n", "2 1")):
            self.write("saved", text)
            self.assertEqual(self.listed("saved", *listed, columns="a b"), [match])
        self.write("e.csv", PEOPLE + "11,Ed\n")
        self.refuses("a,b,goals\n11.0,12,1-0\n", "several entrants", options=listed)

    def test_a_score_in_a_list_may_have_decimals(self):
        self.rules = "chess"
        rows = [{"a": "Ann", "b": "Bo", "result": each} for each in ([0.5, 0.5], [1.0, 0])]
        self.write("r.json", json.dumps(rows))
        self.assertRegex(self.scorec("run", self.rules, "r.json").out, r"Ann +2 +1 +1 +0 +1.5")

    def test_two_lists_of_matches(self):
        text = json.dumps({"league": [{"a": "Ann", "b": "Bo", "goals": [1, 0]}],
                           "cup": [{"a": "Cy", "b": "Di", "goals": "2-0"}]})
        self.refuses(text, "--sheet league", "--sheet cup")
        self.assertEqual(self.matches(text, "--sheet", "league"), ["Ann Bo 1 0"])

    def test_penalties_beside_the_matches_are_not_lost(self):
        text = json.dumps({"matches": [{"a": "Ann", "b": "Bo", "goals": [1, 0]}],
                           "penalties": [{"name": "Ann", "pts": -2}]})
        self.refuses(text, "`penalties` has adjustments", "--adjust saved", "--sheet matches")
        self.assertRegex(self.scorec("run", self.rules, "saved", "--adjust", "saved").out,
                         r"Ann +1 +1 +0 +0 +1 ")
        self.assertEqual(self.matches(text, "--sheet", "matches"), ["Ann Bo 1 0"])

    def test_a_list_of_players_is_no_game_report(self):
        for match in ({"players": ["Ann", "Bo"], "result": "2-1"},
                      {"players": [{"name": "Ann", "goals": 2}, {"name": "Bo", "goals": 1}]},
                      {"home": "Ann", "away": "Bo", "score": "2-1", "players": ["X", "Y", "Z"]}):
            self.assertEqual(self.matches(json.dumps([match])), ["Ann Bo 2 1"])


class Names(LayoutTest):
    def test_first_and_last_names(self):
        self.write("e.csv", "Club night\nSurname;First name\nAsh;Ann\n;Bo\n")
        self.assertEqual(self.matches("a,b,goals\nAnn Ash,Bo,1-0\n", "--entrants", "e.csv"),
                         ["Ann Ash Bo 1 0"])

    def test_an_encoding_is_for_files_that_are_not_unicode(self):
        self.write("e.csv", "name\nŁukasz\nPÓŁ\nŻak\n")
        text = "round,a,b,goals\n1,Łukasz,Żak,1-0\n"
        listed = ["--entrants", "e.csv"]
        self.refuses(text.encode("cp1250"), "--encoding", options=listed)
        listed += ["--encoding", "windows-1250"]
        self.scorec("enter", "football", "saved", "--cell", "a=PÓŁ", "--cell", "b=Żak", *listed)
        self.assertEqual((self.folder / "saved").read_bytes().decode("cp1250"),
                         text + ",PÓŁ,Żak,\n")
        self.assertEqual(self.listed("saved", *listed)[0], "1 Łukasz Żak 1 0")
        self.scorec("run", "football", "saved", "--encoding", "nonsense", status=2)

    def test_characters_of_several_bytes_are_read_but_not_edited(self):
        text = "a,b,goals\n山田,佐藤,1-0\n".encode("shift_jis")
        self.assertEqual(self.matches(text, "--encoding", "shift_jis"), ["山田 佐藤 1 0"])
        self.scorec("enter", "football", "saved", "2", "--cell", "goals=2-0", "--encoding",
                    "shift_jis", status=1)
        self.assertEqual((self.folder / "saved").read_bytes(), text)
