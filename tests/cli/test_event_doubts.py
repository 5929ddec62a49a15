"""Byes, boards, drops and prizes that could be taken two ways."""

from test_typed_rows import CUT, GROUPS, HEAD, IN_GROUPS, Files

ROBIN = "stage main { round_robin }"
KNOCKOUT = "stage main { knockout seeded }"
OF_TEAMS = "stage main { swiss 2 rounds of teams }"
TEAM_RULES = "team {\nwhen gap.pts > 0 => win\nrank by pts\n}"


def teams(names, size):
    return "name,team " + " ".join(f"{t}{n + 1},{t}" for t in names for n in range(size))


class RoundRobinByes(Files):
    THREE = HEAD + "1,A,B,1-0 2,B,C,0-0 3,A,C,0-0"
    RESTS = " 1,C,bye, 2,A,bye, 3,B,bye,"

    def test_an_even_group_has_none(self):
        for row in (",B,bye,", "2,B,,", "4,B,bye,"):
            self.given(ROBIN, "name A B C D", HEAD + "1,A,B,1-0 1,C,D,1-0 3,A,C,1-0 " + row)
            self.refused("results.csv:5: error: .*gives `B` no bye")

    def test_one_rest_cannot_score_alone(self):
        self.given(ROBIN, "name A B C", self.THREE + " 1,C,bye,")
        self.refused("results.csv:5: error: .*for `C`, but `A` has no bye")

    def test_rests_score_if_everyone_has_theirs(self):
        self.given(ROBIN, "name A B C", self.THREE + self.RESTS)
        self.assertEqual(self.grid("run", "name pts"), ["A 7", "C 5", "B 4"])
        self.given(ROBIN, "name A B C", self.THREE + self.RESTS + " 4,A,bye, 4,B,bye, 4,C,bye,")
        self.refused("results.csv:8: error: .*gives `A` no bye")


class Boards(Files):
    def test_one_played_game_is_not_a_team_match(self):
        for names, rows in (("AB", ""), ("ABCD", ""), ("ABCD", " 1,C1,D1,1-0")):
            self.given(OF_TEAMS, teams(names, 3), HEAD + "1,A1,B1,1-0" + rows, TEAM_RULES)
            self.refused("results.csv:2: error: .*1 game, but both have players for 3")

    def test_nor_is_half_of_the_only_one(self):
        self.given(OF_TEAMS, teams("AB", 4), HEAD + "1,A1,B1,1-0 1,A2,B2,1-0", TEAM_RULES)
        self.refused("2 games, but both have players for 4")

    def test_without_an_event_only_next_minds(self):
        self.given("", teams("AB", 3), HEAD + "1,A1,B1,1-0", TEAM_RULES)
        self.assertEqual(self.grid("run", "name played", "--teams"), ["A 1", "B 1"])
        self.assertIn("players for 3", self.command("next", status=1).err)

    def test_next_completes_one_in_its_round(self):
        for rows, added in (
            ("1,A2,B1,", ["A1 B2", "A3 B3"]),
            ("1,B1,A1,1-0 1,A3,B2,1-0", ["B3 A2"]),
        ):
            self.given(OF_TEAMS, teams("ABCD", 3), HEAD + rows, TEAM_RULES)
            games = self.grid("next", "a b")
            self.assertEqual(games[:-3], added)
            self.assertEqual(sorted(" ".join(games[-3:]).split()), "C1 C2 C3 D1 D2 D3".split())

    def test_reserves_sit_out(self):
        rows = HEAD + "1,A1,B1,1-0 1,A2,B2,1-0 1,C1,D1,1-0 1,C2,D2,1-0"
        self.given(OF_TEAMS, teams("ABCD", 4), rows, TEAM_RULES)
        self.assertEqual(set(self.grid("next", "round")), {"2"})


class Drops(Files):
    def test_one_who_drops_after_the_cut_is_drawn(self):
        rows = HEAD + "1,A,B,3-0 1,C,D,1-0 2,A,C,"
        self.given(CUT % 2, "name,dropped A,1 B, C, D,", rows)
        page = self.command("report", "-o", "-")
        self.assertRegex(page.err,
                         "entrants.csv:2: warning: `A` .*forfeits\n.*`dropped` after round 2")
        self.assertNotIn(">A</bdi></a> <span class=\"up", page.out)
        self.assertIn(">C</bdi></a> <span class=\"up", page.out)
        self.given(CUT % 2, "name,dropped A,2 B, C, D,", rows)
        self.assertEqual(self.command("status").err, "")

    def test_a_seed_with_a_bye_is_named_and_the_help_works(self):
        entrants = "name,dropped A, B,%s C, D, E,"
        self.given(KNOCKOUT, entrants % "yes", HEAD + "1,D,E,1-0")
        self.refused("help: .*`B`.*entrants.csv:3.*`dropped` after round 1")
        self.given(KNOCKOUT, entrants % 1, HEAD + "1,D,E,1-0")
        self.assertEqual(self.grid("next", "round a b"), ["2 A D"])

    def test_one_who_comes_too_late_is_named(self):
        for stages in ("stage main { swiss 3 rounds }", KNOCKOUT):
            self.given(stages, "name,joined A, B, C,9", HEAD)
            self.assertRegex(self.command("next").err, "entrants.csv:4: warning: `C` .*round 9")
        self.given("stage a { swiss 1 rounds }\n" + ROBIN, "name,joined A, B, C,2", HEAD)
        self.assertEqual(self.command("next").err, "")


class Prizes(Files):
    def test_none_is_won_without_playing(self):
        stages = 'stage main { swiss 1 rounds }\nprize "Gold" to place 1\n'
        stages += 'prize "Wall" to lowest opp.goals'
        for entrants, row in (("name A B C D", "1,C,D,,b"), ("name A B C", "1,C,bye,,")):
            self.given(stages, entrants, "round,a,b,goals,forfeit 1,A,B,1-1, " + row)
            self.assertEqual(self.grid("status", "name prizes")[:3], ["C", "A Wall", "B Wall"])
            self.assertRegex(self.command("status").err, "`C` has place 1, .*`Gold`")


class Labels(Files):
    def test_a_row_with_no_round_has_that_of_its_tie(self):
        rows = "stage," + HEAD + "main,1,A,B,2-0 main,1,C,D,1-0 cut,,A,C,1-0"
        self.given(CUT % 2, "name A B C D", rows)
        self.assertEqual(self.grid("status", "name last_round"), ["A 2", "C 2", "D 1", "B 1"])
        self.assertRegex(self.command("status").out, r"2 +Final +played")

    def test_rounds_start_at_1(self):
        self.given("stage main { swiss 2 rounds }", "name A B", HEAD + "1,A,B,1-0 0,A,B,1-0")
        self.refused("results.csv:3: error: .*round 0.*\n.*from 1")

    def test_a_final_is_in_no_group(self):
        self.given(GROUPS, IN_GROUPS, "group," + HEAD + "X,1,A,B,1-0 Y,1,C,D,2-0 Final,2,A,C,0-1")
        self.refused("results.csv:4: .*\n.*leave its `group` empty")

    def test_a_stage_is_spelt_as_in_the_rules(self):
        self.given("stage top_cut { knockout seeded }", "name A B", "")
        self.write("results.csv", "stage,round,a,b,goals\nTop Cut,1,A,B,1-0\n")
        self.refused("results.csv:2: .*\nhelp: write `top_cut`")
