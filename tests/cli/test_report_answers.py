"""What the page tells a player: where they play, why they stand there, and how it adds up."""

import html
import json
import random
import re

from test_report import ReportTest, words

PENALTIES = """point goals "Goals" number min 0 editable
point pens "Shoot-out" number min 0 editable default 0
when gap.goals > 0 or gap.goals == 0 and gap.pens > 0 => win
"""


class AnswersTest(ReportTest):
    def league(self, rows, rules="use football\n", *options):
        self.write("rules.score", rules)
        self.write("results.csv", rows)
        self.report("rules.score", "results.csv", *options)

    def card(self, address):
        pattern = f'(?s)<div class="person" id="{re.escape(address)}">(.*?)</div></div>\n'
        return words(re.findall(pattern, self.page)[0])

    def body(self):
        return words(re.sub("(?s)<style>.*?</style>", "", self.page.split("<main>")[1]))


class Where(AnswersTest):
    def test_names_run_from_a_to_z_with_their_tables(self):
        self.league("round,a,b,goals\n1,Zed,Émile,\n1,P10,P9,\n1,ann,,\n")
        self.assertRegex(self.section("event.names"),
                         "Against ann – Bye Émile 1 v Zed P9 2 v P10 P10 2 v P9 Zed 1 v Émile$")

    def test_a_letter_with_a_stroke_stands_with_its_plain_one(self):
        self.league("a,b,goals\nZed,Łukasz,1-0\nØrn,Mo,1-0\nLee,Đan,1-0\n")
        self.assertRegex(self.section("event.names"), "Đan Lee Łukasz Mo Ørn Zed$")

    def test_every_name_leads_to_its_own_card_in_its_own_division(self):
        self.league("division,a,b,goals\nN,Jo Li,⭐,1-0\nN,將棋,🐉,1-0\nS,🦊,Jo Li,\n")
        cards = re.findall(r'class="person" id="(.*?)">.*?<bdi translate="no">(.*?)<', self.page)
        links = re.findall(r'class="who" href="#(.*?)"><bdi translate="no">(.*?)<', self.page)
        self.assertEqual(set(links), set(cards))
        self.assertEqual(len(dict(cards)), 6)
        self.assertEqual(self.page.count("<bdi translate"), len(cards) + len(links))

    def test_the_current_round_leads_a_postponed_match(self):
        self.league("round,a,b,goals\n1,Ann,Bo,\n1,Cy,Di,1-0\n2,Ann,Cy,1-0\n2,Bo,Di,1-0\n"
                    "3,Di,Ann,\n3,Bo,Cy,\n")
        self.assertIn("Round 3 to play", self.page)
        self.assertRegex(self.section("event.pairings"),
                         "^Pairings Round 3 .* 2 Bo Cy Still to play .* Round 1 .* 1 Ann Bo$")
        self.assertRegex(self.card("event.name.ann"),
                         "^Ann Close Round 3 Table 1 v Di .* Still to play Round 1 Table 1 v Bo$")

    def test_a_match_that_is_played_early_does_not_move_the_round_on(self):
        self.league("round,a,b,goals\n1,Ann,Bo,\n1,Cy,Di,\n2,Ann,Cy,\n3,Ann,Di,1-0\n")
        self.assertIn("Round 1 to play", self.page)

    def test_who_rests_and_why(self):
        stage = 'swiss 3 rounds\nuntil wins == 2\nspare where role == "spare"'
        self.event(f"trait role text optional\nevent {{ stage all {{\n{stage}\n}} }}\n",
                   ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"], role=[""] * 4 + ["spare", ""],
                   dropped=[""] * 5 + ["yes"])
        self.write("results.csv", "round,a,b,goals\n1,Ann,Bo,1-0\n1,Cy,Di,1-0\n2,Ann,Cy,1-0\n"
                   "2,Bo,Di,1-0\n3,Bo,Cy,\n3,Di,bye,\n")
        self.report("rules.score", "results.csv")
        self.assertRegex(self.section("event.pairings"),
                         "Resting this round Ann has finished this stage Ed spare, not needed$")

    def test_one_rests_in_an_odd_group(self):
        self.event("event { stage all { round_robin } }\n", ["Ann", "Bo", "Cy"])
        self.write("results.csv", "round,a,b,goals\n1,Ann,Cy,\n")
        self.report("rules.score", "results.csv")
        self.assertRegex(self.section("event.pairings"), "1 Ann Cy Resting this round Bo$")


class Why(AnswersTest):
    def test_keys_and_headings_are_words(self):
        self.write("entrants.csv", "name,club\nAnn,Leeds\nBo,York\n")
        rules = ('param secret = 1\npoint vp number editable primary\npoint own_goals number\n'
                 'trait club text\nentrants "entrants.csv"\nwhen gap > secret => win\n'
                 "rank by vp, gap.vp, among tied (wins), lowest own_goals, random\n"
                 "show club, opp.own_goals, avg(their.vp)\n")
        self.league("a,b,vp\nAnn,Bo,3-1\n", rules)
        table = self.section("event.standings")
        self.assertRegex(table, r"Ranked by VP \. Ties are broken by VP difference , then "
                         r"Head-to-head \(.*: Wins \), then Own goals \(lowest first\), then "
                         "Drawing of lots")
        self.assertIn("Own goals Club Own goals against Average opponents’ VP 1 Ann 3", table)
        self.assertIn("Leeds", table)
        self.assertNotIn("secret", self.page)

    def test_each_tie_says_what_decided_it(self):
        rows = "a,b,goals\nAnn,Bo,1-0\nBo,Cy,9-0\nDi,Cy,2-0\nEd,Flo,0-0\n"
        self.league(rows, "use football\nrank by pts, direct, gap.goals, random\n")
        self.assertRegex(self.section("event.standings"),
                         "1 Di 3 .* 2 Ann behind on Goals difference .* 3 Bo behind on Head-to-head"
                         r" .* 4 \w+ 1 .* 5 \w+ behind by drawing of lots .* 6 Cy 0")
        self.assertIn("2nd of 6 Behind Di on Goals difference, 1 to 2 Ahead of Bo on Head-to-head",
                      self.card("event.name.ann"))

    def test_the_page_and_explain_name_the_same_key(self):
        lots = random.Random(5)
        for keys in ("direct, goals, path", "among tied (pts, goals) repeat, gap.goals, random",
                     "among tied (direct, goals), lowest goals, direct"):
            rows = "".join(
                f"P{a},P{b},{lots.randrange(2)}-{lots.randrange(2)}\n"
                for a, b in (lots.sample(range(14), 2) for _ in range(20))
            )
            self.league("a,b,goals\n" + rows, f"use football\nrank by wins, {keys}\n")
            table = self.page.split('class="standings"')[1].split("</table>")[0]
            places = re.findall(r'"no">(\w+)</bdi></a>(?: <small class="why">(.*?)<)?', table)
            for (upper, _), (lower, why) in zip(places, places[1:]):
                told = json.loads(self.scorec("explain", "rules.score", "results.csv", upper,
                                              lower, "--format", "json").out)[0]
                last = told["steps"][-1]
                if told["key"] in (None, "wins"):
                    self.assertEqual(why, "", (keys, lower))
                    continue
                heading = last["heading"].lower()
                if last["depth"] and heading != "head-to-head":
                    heading = f"head-to-head ({heading})"
                self.assertEqual(html.unescape(why).lower()[10:], heading, (keys, lower))


class Sums(AnswersTest):
    def test_byes_and_adjustments_add_up(self):
        self.write("adjust.csv", "name,pts,goals,round,reason\nAnn,-2,,2,Late <list>\nAnn,,1,,\n")
        self.league("round,a,b,goals\n1,Bo,Ann,0-2\n2,Ann,bye,\n2,Bo,Cy,1-1\n", "use football\n",
                    "--adjust", "adjust.csv")
        self.assertIn("1 Beat Bo 2 : 0 3 2 Bye 3 2 −2 Points: Late <list> −2 +1 Goals Total 4",
                      self.card("event.name.ann"))
        self.assertIn("Ann −2 Points: Late <list> Round 2", self.section("event.adjustments"))

    def teams(self, rule, scores):
        games = ["Red,Ann,Blue,Bo", "Red,Cy,Blue,Di", "Red,Ed,Blue,Flo"]
        rows = "".join(f"1,{game},{score}\n" for game, score in zip(games, scores))
        self.league("round,a.team,a,b.team,b,vp\n" + rows,
                    "point vp number min 0 editable primary\nwhen gap > 0 => win\n"
                    f"team {{\npoint mp number primary\n{rule}\nwhen won => self +2\n}}\n")
        return self.section("event.results")

    def test_a_team_match_shows_the_figure_that_decided_it(self):
        self.assertIn("Games won Second side Red 1 : 2 Blue (won) MP 0 : 2 VP 6 : 3",
                      self.teams("when gap.boards_won > 0 => win", ["6-1", "0-1", "0-1"]))
        self.assertIn("1 Beat Red 2 : 1 2 Total 2", self.card("event.team.blue"))

    def test_a_team_match_shows_its_cap(self):
        self.assertIn("Red (won) 8 : 2 Blue MP 2 : 0 VP 12 : 1, capped at 8 : 2",
                      self.teams("cap min 2 max 8\nwhen gap.vp > 0 => win", ["6-1", "3-0", "3-0"]))

    def test_sets_are_turned_with_their_row(self):
        self.league("round,a.team,a,b.team,b,score\n1,Red,Ann,Blue,Bo,6-0 6-1\n"
                    "1,Blue,Di,Red,Cy,6-4 3-6 7-5\n", "use tennis\nteam {\nrank by wins\n}\n")
        self.assertRegex(self.section("event.results"), r"Cy 1 : 2 Di \(won\) 4-6 6-3 5-7")
        self.assertIn("Lost to Ann 0 : 2 0-6 1-6", self.card("event.name.bo"))


class Brackets(AnswersTest):
    def cup(self, stage, rows, rules=PENALTIES):
        self.write("entrants.csv", "name\nAnn\nBo\n")
        self.league(rows, f'{rules}entrants "entrants.csv"\nevent {{ stage cup {{\n'
                    f"knockout seeded\n{stage}\n}} }}\n")
        return self.section("event.stage-1")

    def test_a_shoot_out(self):
        self.assertIn("Ann 1 Bo (won) 1 Shoot-out 3 : 4",
                      self.cup("", "round,a,b,goals,pens\n1,Bo,Ann,1-1,4-3\n"))

    def test_two_legs_and_away_goals(self):
        rules = 'use football\nmeasure away "Away Goals" = sum(goals where not home)\n'
        self.assertIn("Ann 2 Bo (won) 2 Legs: 2 : 1, 0 : 1 Won on Away Goals, 1 to 0",
                      self.cup("legs 2\nrank by goals, away",
                               "round,a,b,goals\n1,Ann,Bo,2-1\n2,Bo,Ann,1-0\n", rules))

    def test_best_of_three(self):
        rows = "round,a,b,goals\n1,Ann,Bo,1-0\n2,Bo,Ann,9-0\n3,Ann,Bo,2-1\n"
        self.assertIn("Ann (won) 2 Bo 1 Best of 3: 1 : 0, 0 : 9, 2 : 1",
                      self.cup("best of 3", rows))

    def test_a_shoot_out_in_a_series(self):
        rows = "round,a,b,goals,pens\n1,Ann,Bo,1-0,0-0\n2,Bo,Ann,2-2,3-4\n"
        self.assertIn("Ann (won) 2 Bo 0 Best of 3: 1 : 0, 2 : 2 (Shoot-out 4 : 3)",
                      self.cup("best of 3", rows))

    def test_slots_say_whom_they_wait_for_and_byes_have_no_column(self):
        self.knockout("seeded, double", ["Ann", "Bo", "Cy", "Di", "Eva"])
        self.report("rules.score", "results.csv")
        bracket = self.section("event.stage-1")
        self.assertNotIn("Losers' round 1", bracket)
        self.assertIn("Loser of Bo v Cy Loser of Di v Eva", bracket)
        self.assertIn("Loser of Winners' semi-final 1", bracket)

    def test_a_large_bracket_is_cut_into_sections(self):
        self.knockout("seeded", [f"P{n}" for n in range(64)])
        self.report("rules.score", "results.csv")
        sections = self.page.split('<div class="draw">')[1:]
        self.assertEqual([each.count('class="tie"') for each in sections], [15] * 4 + [3])


class Handouts(AnswersTest):
    def only(self, kind):
        self.league("round,a,b,goals\n1,Ann,Bo,1-0\n2,Cy,Ann,\n2,Bo,bye,\n", "use football\n",
                    "--only", kind)
        self.assertNotRegex(self.page, "<script|href=")
        return self.body()

    def test_each_has_only_the_current_round(self):
        self.assertEqual(self.only("names"),
                         "Round 2 Name Table Against Ann 1 v Cy Bo – Bye Cy 1 v Ann")
        self.assertRegex(self.only("tables"), "^Round 2 .* 1 Cy Ann – Bo Bye Points 3$")
        self.assertRegex(self.only("slips"), "^Table 1 Round 2 .* Name Goals .*Signature Cy Ann$")

    def test_a_projector_turns_pages_of_at_most_48(self):
        rows = "".join(f"1,A{n},B{n},\n" for n in range(64))
        self.league("round,a,b,goals\n" + rows, "use football\n", "--only", "projector")
        slides = self.page.split('<div class="slide"')[1:]
        self.assertEqual([slide.count("<tr>") for slide in slides], [43, 43, 42])
        self.assertIn("turn 30s steps(3)", self.page)

    def test_nothing_to_play(self):
        self.league("a,b,goals\nAnn,Bo,1-0\n", "use football\n", "--only", "slips")
        self.assertEqual(self.body(), "No match is waiting to be played.")

    def test_an_unknown_kind(self):
        refusal = self.scorec("report", "football", "r.csv", "--only", "wall", "-o", "-", status=2)
        self.assertIn("names, tables, projector or slips", refusal.err)
