"""`scorec report`: what the page says, and what Chromium makes of it."""

import csv
import html
import io
import json
import os
import re
import shutil
import unittest
from pathlib import Path
from urllib.parse import quote

from harness.case import ScorecTest
from harness.process import ROOT, run

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
AWKWARD = [
    "<img src=x onerror=alert(1)>",
    '" onfocus="alert(1)" autofocus x="',
    "</style></title><script>alert(1)</script>",
    "O'Neil &amp; Sons %s %u",
    "W" * 90,
    "نادي الفرسان الرياضي (2)",
    "מכבי הדרקונים",
    "將棋部",
]


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def cut_after(stage, knockout="seeded"):
    return f"event {{\nstage main {{\n{stage}\n}}\nstage cup {{ knockout {knockout} }}\n}}\n"


class ReportTest(ScorecTest):
    def report(self, *arguments):
        self.scorec("report", *arguments, "-o", "page.html")
        self.page = (self.folder / "page.html").read_text(encoding="utf-8")

    def section(self, name):
        found = re.findall(f'(?s)<section id="{re.escape(name)}">(.*?)</section>', self.page)
        self.assertTrue(found, f"no section {name}")
        return words(found[0])

    def event(self, block, names, **columns):
        self.write("rules.score", f'use football\nentrants "entrants.csv"\n{block}')
        rows = zip(names, *columns.values())
        self.write("entrants.csv", as_csv([["name", *columns], *rows]))

    def pair(self):
        self.scorec("next", "rules.score", "results.csv", "--append")

    def play(self, rounds=1):
        """The name that sorts first wins 2-1."""
        for _ in range(rounds):
            self.pair()
            with open(self.folder / "results.csv", encoding="utf-8", newline="") as file:
                rows = list(csv.DictReader(file))
            for row in rows:
                if row["b"] not in ("", "bye"):
                    row["a.goals"], row["b.goals"] = (2, 1) if row["a"] < row["b"] else (1, 2)
            self.write("results.csv", as_csv([rows[0].keys(), *(row.values() for row in rows)]))

    def pods(self, names):
        """Eight seeds in two pods, of which the first has been played, with its last seed best."""
        stage = "stage cup {\nknockout seeded\nadvance 2 per match\n}"
        event = f"trait rating number\nevent {{\ninvite top 8 by rating\n{stage}\n}}\n"
        self.write("rules.score", f'use debate\nentrants "entrants.csv"\n{event}')
        self.write("entrants.csv", as_csv([["name", "rating"], *zip(names, range(8, 0, -1))]))
        rows = [[1, 1, names[seed], place] for place, seed in enumerate([7, 4, 3, 0], 1)]
        rows += [[1, 2, names[seed], ""] for seed in (1, 2, 5, 6)]
        self.write("results.csv", as_csv([["round", "table", "name", "place"], *rows]))

    def knockout(self, kind, names):
        stage = f"invite top 64 by rating\nstage cup {{ knockout {kind} }}"
        block = f'trait rating number\nevent {{\n{stage}\nprize "Cup" to place 1\n}}\n'
        self.event(block, names, rating=range(len(names), 0, -1))


class Content(ReportTest):
    def league(self, rows):
        self.write("results.csv", rows)
        self.report("football", "results.csv")

    def test_a_league_has_pairings_standings_and_results(self):
        self.league("round,a,b,goals\n1,Ann,Bo,2-0\n1,Cy,Di,1-1\n2,Ann,Cy,\n2,Bo,Di,\n3,Di,Ann,\n")
        self.assertRegex(self.section("event.pairings"), "Round 2 .* 1 Ann Cy 2 Bo Di$")
        self.assertIn("1 Ann 3 1 1 0 0 2 2", self.section("event.standings"))
        self.assertRegex(self.section("event.results"), r"Ann \(won\) 2 : 0 Bo .* Cy 1 : 1 Di")
        self.assertRegex(self.section("event.later"), "Round 3 .* 1 Di Ann$")

    def test_a_round_that_is_partly_played_keeps_its_table_numbers_and_its_bye(self):
        self.league("round,a,b,goals\n1,Ann,Bo,2-0\n1,Eva,,\n1,Cy,Di,\n")
        self.assertRegex(self.section("event.pairings"), "Part of 2 Cy Di – Eva Bye Points 3$")
        self.assertNotIn("Eva", self.section("event.results"))

    def test_a_bye_asked_for_in_advance_is_no_result(self):
        self.league("round,a,b,goals\n1,Ann,Bo,2-0\n2,Cy,bye,\n")
        self.assertRegex(self.section("event.pairings"), "Round 2 .* – Cy Bye Points 3$")
        self.assertNotIn("Cy", self.section("event.results"))
        self.assertIn("Round 1 played", self.page)

    def test_the_results_own_tables_are_shown_in_order(self):
        self.league("round,Table #,a,b,a.goals,b.goals\n1,47,Ann,Bo,,\n1,,Cy,Di,,\n"
                    "1,<Stream>,Eva,Flo,,\n1,9,Gus,Hal,,\n2,,Ann,Cy,,\n")
        self.assertRegex(self.section("event.pairings"),
                         "Part of 9 Gus Hal 47 Ann Bo <Stream> Eva Flo – Cy Di$")
        self.assertRegex(self.section("event.later"), "Part of 1 Ann Cy$")

    def test_a_team_match_is_at_the_tables_of_its_games(self):
        games = ["Red,Ann,Blue,Bo", "Red,Cy,Blue,Di", "Red,Eva,Blue,Flo", "Tan,Gus,Teal,Hal"]
        for tables, expected in [
            (["", "", "", ""], "1–3 Red Blue Table 1 Ann v Bo .* 4 Tan Teal Gus v Hal$"),
            ([21, 20, 30, 5], "5 Tan Teal .* 20–21, 30 Red Blue Table 21 Ann v Bo Table 20 Cy"),
            ([7, 7, 7, 8], "7 Red Blue Ann v Bo .* 8 Tan Teal"),
        ]:
            with self.subTest(tables):
                rows = "".join(f"1,{table},{game},\n" for table, game in zip(tables, games))
                self.write("results.csv", "round,table,a.team,a,b.team,b,vp\n" + rows)
                self.report("wtc", "results.csv")
                self.assertRegex(self.section("event.pairings"), expected)

    def test_a_forfeit_has_no_score(self):
        self.league("a,b,goals,forfeit\nAnn,Bo,,a\n")
        self.assertIn("Ann forfeit – Bo (won)", self.section("event.results"))

    def test_a_format_shows_its_sub_scores(self):
        tiers = "unit point\ntier game first to 11 points\ntier match first to 2 games"
        self.write("rules.score", f"format {{\n{tiers}\n}}\n")
        self.write("results.csv", "a,b,score\nAnn,Bo,11-5 7-11 11-9\n")
        self.report("rules.score", "results.csv")
        self.assertIn("Ann (won) 2 : 1 Bo 11-5 7-11 11-9", self.section("event.results"))

    def test_the_score_shown_never_contradicts_the_winner(self):
        self.write("results.csv", "a,b,vp,obj,sec\nAnn,Bo,1200-1000,b,none\n")
        self.report("advanced", "results.csv")
        self.assertIn(
            "Ann 8 : 12 Bo (won) Victory Points 1200 : 1000 Primary Objective: Bo",
            self.section("event.results"),
        )

    def test_an_event_before_its_results_file(self):
        self.event("event { stage all { round_robin } }\n", ["Ann", "Bo"])
        self.report("rules.score", "results.csv")
        self.assertIn("No results yet", self.page)
        self.assertIn("1 Ann 0 0 0 0", self.section("event.stage-1"))

    def test_a_round_is_not_played_while_some_are_unpaired(self):
        self.event("event { stage all { swiss 2 rounds } }\n", ["Ann", "Bo", "Cy", "Di"])
        for more, state in ("", "under way"), ("1,Cy,Di,0-0\n", "played"):
            self.write("results.csv", "round,a,b,goals\n1,Ann,Bo,1-0\n" + more)
            self.report("rules.score", "results.csv")
            self.assertIn(f"Round 1 {state}", self.page)

    def test_no_results_yet(self):
        self.league("a,b,goals\n")
        self.assertIn("No results yet", self.page)

    def test_the_page_asks_for_nothing(self):
        self.league("division,a,b,goals\nNorth,Ann,Bo,2-0\nSouth,Cy,Di,\n")
        self.assertIn("default-src 'none'", self.page)
        self.assertNotRegex(self.page, r'<script|<link|src=|url\(|@import|href="[^#]')

    def test_divisions_that_read_alike_have_their_own_ids(self):
        names = ["Old Guard", "old+guard", "Old Guard 2", "???", "Élite"]
        rows = [[name, f"a{i}", f"b{i}", "1-0"] for i, name in enumerate(names)]
        self.league(as_csv([["division", "a", "b", "goals"], *rows]))
        self.assertEqual(
            re.findall('<article [^>]*id="(.*?)"', self.page),
            ["old-guard", "old-guard-3", "old-guard-2", "event", "élite"],
        )

    def test_a_name_cannot_turn_the_rest_of_the_page_round(self):
        self.league("a,b,goals\nAnn\u202e,Bo,1-0\n")
        self.assertNotIn("\u202e", self.page)

    def test_only_a_page_is_overwritten(self):
        results = self.write("results.csv", "a,b,goals\nAnn,Bo,1-0\n")
        refusal = self.scorec("report", "football", results, "-o", results, status=2)
        self.assertIn("end it in .html", refusal.err)
        self.assertEqual(results.read_text(), "a,b,goals\nAnn,Bo,1-0\n")

    def test_bad_results_leave_the_last_page(self):
        self.league("a,b,goals\nAnn,Bo,1-0\n")
        self.write("results.csv", "a,b,goals\nAnn,Bo,one\n")
        self.scorec("report", "football", "results.csv", "-o", "page.html", status=1)
        self.assertEqual((self.folder / "page.html").read_text(encoding="utf-8"), self.page)

    def test_players_stand_on_their_teams_side(self):
        self.write(
            "results.csv",
            "round,a.team,a,b.team,b,vp\n1,Red,Ann,Blue,Bo,100-0\n1,Blue,Di,Red,Cy,56-50\n",
        )
        self.report("wtc", "results.csv")
        self.assertRegex(
            self.section("event.results"),
            r"Red \(won\) 29 : 11 Blue .* Ann \(won\) 20 : 0 Bo .* Cy 9 : 11 Di .* 50 : 56$",
        )
        self.assertIn("1 Red 2 1 1 0 0 29", self.section("event.team-standings"))
        self.assertEqual(self.section("event.teams"), "Teams Blue Bo Di Red Ann Cy")

    def test_groups_mark_who_goes_on(self):
        stages = "stage pools {\nround_robin\nadvance 2\n}\nstage cup { knockout seeded }"
        block = f'start "2030-03-01"\nevent {{\nschedule 1 round per day\n{stages}\n}}\n'
        self.event(block, ["Ann", "Bo", "Cy", "Di"])
        self.pair()
        self.report("rules.score", "results.csv")
        self.assertNotIn('class="through"', self.page)
        (self.folder / "results.csv").unlink()
        self.play()
        self.report("rules.score", "results.csv")
        self.assertRegex(self.section("event.stage-1"), "Through .* 1 Ann ▲ .* 2 Bo ▲ .* 3 Cy 3")
        self.assertIn("Round 3 Pools Sun 2030-03-03", self.section("event.results"))

    def going_on(self, rows):
        self.write("results.csv", "round,a,b,goals\n" + rows)
        self.report("rules.score", "results.csv")
        table = self.section("event.stage-1")
        return sorted(re.findall(r"(\w+) ▲ (?:\d|behind|until round 3)", table))

    def test_one_who_dropped_gives_way_to_the_next(self):
        block = cut_after("swiss 2 rounds\nadvance 2")
        for dropped, expected in (1, ["Cy", "Di"]), (2, ["Cy", "Di"]), (3, ["Ann", "Cy"]):
            with self.subTest(dropped):
                self.event(block, ["Ann", "Bo", "Cy", "Di"], dropped=[dropped, "", "", ""])
                self.assertEqual(self.going_on("1,Ann,Bo,9-0\n1,Cy,Di,5-4\n"), expected)
                self.assertEqual(self.page.count('class="through"'), 2)

    def test_the_best_of_those_placed_next_are_marked(self):
        self.event(cut_after("round_robin 2 groups\nadvance 1, best 1"),
                   ["Ann", "Bo", "Cy", "Di", "Eva", "Flo"], group="AAABBB")
        rows = "1,Ann,Bo,3-0\n1,Di,Eva,3-0\n2,Bo,Cy,1-0\n2,Eva,Flo,%s\n"
        self.assertEqual(self.going_on(rows % "2-0"), ["Ann", "Di", "Eva"])
        self.assertEqual(self.going_on(rows % "1-0"), ["Ann", "Di"])

    def test_a_knockout_with_an_empty_place(self):
        self.event(cut_after("round_robin 2 groups\nadvance 2", "crossed"),
                   ["Ann", "Bo", "Cy", "Di"], group="AABB", dropped=["", 1, "", ""])
        self.assertEqual(self.going_on("1,Ann,Bo,1-0\n1,Cy,Di,1-0\n"), ["Ann", "Cy", "Di"])
        self.assertIn("Ann Di Cy Bye", self.section("event.stage-2"))

    def test_a_bracket_says_who_has_dropped(self):
        self.event("event { stage cup { knockout seeded } }\n", ["Ann", "Bo", "Cy", "Di"],
                   dropped=[1, "", "", ""])
        self.write("results.csv", "round,a,b,goals\n1,Ann,Di,1-0\n")
        self.report("rules.score", "results.csv")
        self.assertIn("Ann dropped Winner of Bo v Cy", self.section("event.stage-1"))

    def test_a_bracket_from_byes_to_prizes(self):
        self.knockout("seeded, third_place", ["Ann", "Bo", "Cy", "Di", "Eva"])
        self.play()
        self.report("rules.score", "results.csv")
        bracket = self.section("event.stage-1")
        self.assertIn("Ann Bye Di (won) 2 Eva 1", bracket)
        self.assertRegex(bracket,
                         "Final .* Winner of Ann v Di .* Third place .* Loser of Ann v Di")
        self.play(2)
        self.report("rules.score", "results.csv")
        self.assertIn("1st Ann Cup 2nd Bo 3rd Cy 4th Di 5th Eva", self.section("event.places"))
        self.assertIn("Ann Close Finished 1st Cup", words(self.page))

    def test_the_picker_goes_by_tier_and_marks_the_retired(self):
        lines = ['"Old" retired', '"High" tier 2', '"Low" tier 1', '"Top" tier 2']
        divisions = "".join(f"division {line}\n" for line in lines)
        block = f"event {{\n{divisions}stage all {{ round_robin }}\n}}\n"
        self.event(block, "ABCDEF", division=["Top", "Low", "High"] * 2)
        self.write("results.csv", "division,a,b,goals\nOld,Cy,Di,1-0\n")
        self.report("rules.score", "results.csv")
        self.assertEqual(
            words(re.findall('(?s)<nav class="picker".*?</nav>', self.page)[0]),
            "All divisions Tier 1 Low Tier 2 High Top Old retired",
        )


class ManySides(ReportTest):
    def test_each_match_is_a_table_of_places(self):
        self.write(
            "results.csv",
            "round,table,name,team,score,forfeit\n1,2,Ed,Red,5,\n1,2,Flo,Red,5,\n"
            "1,2,Gus,Blue,,yes\n1,1,Ann,Red,-10,\n1,1,Bo,Blue,30,\n1,1,Cy,Blue,0,\n1,bye,Di,Red,,\n"
            "2,1,Gus,Blue,,\n2,1,Ann,Red,,\n2,1,Di,Red,,\n2,bye,Bo,Blue,,\n",
        )
        self.write("rules.score", "use mahjong\nteam {\ncounting 1\n}\n")
        self.report("rules.score", "results.csv")
        head = "# Name Score Table Points"
        self.assertEqual(
            self.section("event.results"),
            f"Results Round 1 Table 1 {head} 1 Bo Blue 30 4 2 Cy Blue 0 2 3 Ann Red −10 1 "
            f"Table 2 {head} =1 Ed Red 5 3 =1 Flo Red 5 3 – Gus forfeit Blue 0 0 "
            f"Bye {head} – Di Red 0 4",
        )
        self.assertIn("1 Blue Bo 1st Cy 2nd (not counted) 4", self.section("event.team-results"))
        self.assertIn("1 Gus Blue Ann Red Di Red – Bo Blue Bye", self.section("event.pairings"))
        self.assertIn("Table Points P W D Score 1 Bo 4 1 1 0", self.section("event.standings"))

    def test_codes_facts_and_absences(self):
        self.write("results.csv", "name,R1\nAnn,DNF\nBo,1\nCy,\n")
        self.report("sailing", "results.csv")
        self.assertIn("1 Bo 1 – Ann DNF 4 – Cy absent 4", self.section("event.results"))
        header = "match,name,place,sprint,fastest_lap\n"
        self.write("results.csv", header + "Sat,Ann,2,1,1\nSat,Bo,1,,\n")
        self.report("formula_one", "results.csv")
        self.assertIn("Sat Sprint # Name Points 1 Bo 8 2 Ann Fastest Lap 7", words(self.page))

    def test_a_large_field_folds_all_but_its_leaders(self):
        self.write("results.csv", "name,place\n" + "".join(f"P{n},{n}\n" for n in range(1, 301)))
        self.report("season", "results.csv")
        shown, folded = self.page.split('id="event.results"')[1].split("<details>")
        self.assertTrue(words(shown).endswith("10 P10 6"))
        self.assertTrue(words(folded).startswith("The other 290 # Name All Points 11 P11 5"))

    def test_a_knockout_of_pods(self):
        self.pods("ABCDEFGH")
        self.report("rules.score", "results.csv")
        self.assertEqual(
            self.section("event.stage-1"),
            "Bracket Semi-final Round 1 · the first 2 go on "
            "Semi-final 1 H (goes on) 1st E (goes on) 2nd D 3rd A 4th "
            "Semi-final 2 B C F G "
            "Final Round 2 H 1st in Semi-final 2 2nd in Semi-final 2 E",
        )
        self.assertIn("Table 1 · Semi-final # Name", self.section("event.results"))

    def test_an_annulled_match_is_marked(self):
        mark = "annulled, so not counted"
        self.write("rules.score", "use football\nannul where played < 2\n")
        self.write("results.csv", "round,a,b,goals\n1,Ann,Bo,1-0\n2,Ann,Cy,2-0\n3,Bo,Ann,0-0\n")
        self.report("rules.score", "results.csv")
        rounds = self.section("event.results").split("Round")[1:]
        self.assertEqual([mark in text for text in rounds], [False, True, False])
        self.write("rules.score", "use season\nannul where played < 2\n")
        self.write("results.csv", "name,R1,R2,R3\nAnn,1,2,1\nBo,2,1,2\nCy,3,,\n")
        self.report("rules.score", "results.csv")
        rounds = self.section("event.results").split("Round")[1:]
        self.assertEqual([mark in text for text in rounds], [False, False, True])


@unittest.skipUnless(CHROMIUM, "chromium is not on the PATH")
class Browser(ReportTest):
    def probe(self, *addresses):
        """The addresses are visited in turn, to see which divisions show."""
        probe = shutil.copy(ROOT / "tests/cli/report_probe.html", self.folder)
        flags = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync
            --disable-background-networking --disable-component-update
            --allow-file-access-from-files --dump-dom""".split()
        flags.append(f"--user-data-dir={self.folder / 'profile'}")
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        url = f"{Path(probe).as_uri()}?{quote(json.dumps(addresses))}"
        result = run([CHROMIUM, *flags, url], self.folder, self.env)
        found = re.findall('<pre id="findings">(.+)</pre>', result.out)
        self.assertTrue(found, result.err)
        return json.loads(html.unescape(found[0]))

    def assert_sound(self, page, names):
        self.assertEqual((page["overflow"], page["cut_off"], page["small"]), (0, [], []))
        self.assertLessEqual(set(names), set(page["names"]))
        self.assertFalse({"img", "script"} & set(page["tags"]))
        self.assertFalse({"onerror", "onfocus", "autofocus", "x"} & set(page["attributes"]))

    def test_names_stay_text_and_divisions_are_picked(self):
        self.write("rules.score", f'use wtc\ntitle "{AWKWARD[2]}"\n')
        rows = [["division", "stage", "group", "round", "a.team", "a", "b.team", "b", "vp"]]
        for name in AWKWARD:
            sides = [name, name, f"{name} B", f"{name} B"]
            rows += [[*[name] * 3, "1", *sides, "100-0"], [*[name] * 3, "2", *sides, ""]]
        self.write("results.csv", as_csv(rows))
        self.report("rules.score", "results.csv")
        page = self.probe()
        self.assert_sound(page, AWKWARD)
        self.assertEqual(page["title"], AWKWARD[2])
        self.assertEqual(len(set(page["shown"])), len(AWKWARD))
        self.assertGreater(len(page["picked"]), len(AWKWARD))
        for pick in page["picked"]:
            division = pick["link"].split(".")[0]
            self.assertEqual((pick["shown"], pick["lit"]), ([division[1:]], [division]))

    def test_each_tie_stands_between_those_that_feed_it(self):
        self.knockout("seeded, double", AWKWARD[1:])
        self.play(2)
        self.pair()
        self.report("rules.score", "results.csv")
        page = self.probe()
        self.assert_sound(page, AWKWARD[1:])
        winners, losers = page["ties"][:2]
        self.assertEqual([len(column) for column in winners + losers], [4, 2, 1, 2, 2, 1, 1])
        for bracket in winners, losers:
            for before, column in zip(bracket, bracket[1:]):
                share = len(before) // len(column)
                for i, middle in enumerate(column):
                    feeders = before[i * share : (i + 1) * share]
                    self.assertAlmostEqual(middle, sum(feeders) / share, delta=1)

    def test_pods_fit_a_phone(self):
        self.pods(AWKWARD)
        self.report("rules.score", "results.csv")
        self.assert_sound(self.probe(), AWKWARD)

    def test_the_samples_fit_a_phone(self):
        for name in "blood_games", "wargame_swiss":
            sample = ROOT / "samples" / name
            self.report(sample / "rules.score", sample / "results.csv")
            page = self.probe()
            self.assert_sound(page, [])

    def test_a_link_selects_a_division_however_it_is_spelt(self):
        self.write("results.csv", "division,a,b,goals\nÉlite Guard,Ann,Bo,1-0\nC++,Cy,Di,1-0\n"
                   "C,Ed,Flo,1-0\n")
        self.report("football", "results.csv")
        elite = ["élite-guard", "Élite Guard", "%C3%89LITE%20GUARD", "Élite-guard",
                 "Élite-Guard.results", "élite-guard.name.ann", "élite-guard."]
        self.assertEqual(self.probe(*elite, "C", "c++")["visited"],
                         [["élite-guard"]] * len(elite) + [["c"], ["c-2"]])

    def test_a_long_table_keeps_its_names_and_headings_in_view(self):
        rows = "".join(f"Featherstone {n},Bo {n},{n}-0\n" for n in range(40))
        self.write("rules.score", "use football\nshow opp.goals, sos, extended_sos, sos_sum\n")
        self.write("results.csv", "a,b,goals\n" + rows)
        self.report("rules.score", "results.csv")
        self.assertEqual(self.probe()["scrolled"], [{"moved": True, "in_view": True}])
