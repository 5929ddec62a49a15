"""Files as people save them rank as a clean one does, or earn a message that names the cause."""

from harness.case import ScorecTest

RULES = """title "Café cup"
point goals "Goals Scored" number min 0 editable
point pts number primary
when gap > 0 => win
when won => self + 3
when bye or forfeit => self + 0
rank by pts, goals
"""
HEADER = "round,a,b,a.goals,b.goals"
CLEAN = HEADER + "\n1,Zoë,José,2,1\n1,Ann,Bo,0,0\n2,José,Ann,1200,0\n"
STANDINGS = """rank,name,played,won,drawn,lost,pts,goals
1,José,2,1,0,1,3,1201
2,Zoë,1,1,0,0,3,2
3,Ann,2,0,1,1,0,0
3,Bo,1,0,1,0,0,0
"""
ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
CHUNK = 1 << 17


class FilesTest(ScorecTest):
    def setUp(self):
        super().setUp()
        self.write("rules.score", RULES)

    def run_on(self, results, *options, status=0):
        self.write("r.csv", results)
        return self.scorec("run", "rules.score", "r.csv", "--format=csv", *options, status=status)

    def assert_clean(self, results, *options):
        with self.subTest(results=results):
            self.assertEqual(self.run_on(results, *options)[1:], (STANDINGS, ""))

    def refusal(self, results, *options):
        return self.run_on(results, *options, status=1).err


class EncodingTest(FilesTest):
    def test_every_kind_of_file(self):
        texts = {"convert": "Écart\n0–5 10:10\n6+ 12:8\n", "import": self.scheme()}
        expected = {name: self.scorec(name, "-", stdin=text).out for name, text in texts.items()}
        for encoding in ENCODINGS:
            self.write("rules.score", RULES.encode(encoding))
            self.write("e.csv", "name\nZoë\nJosé\nAnn\nBo\n".encode(encoding))
            self.write("a.csv", "name,pts\nZoë,–1\nZoë,1\n".encode(encoding))
            self.assert_clean(CLEAN.encode(encoding), "--entrants=e.csv", "--adjust=a.csv")
            self.assertIn("Café cup", self.scorec("run", "rules.score", "r.csv").out)
            for command, text in texts.items():
                result = self.scorec(command, "-", stdin=text.encode(encoding))
                self.assertEqual(result.out, expected[command])

    def scheme(self):
        self.write("s.score", 'point vp "Pièces" number editable primary\nwhen gap > 0 => win\n')
        return self.scorec("export", "s.score").out

    def test_an_accent_anywhere_in_a_large_file(self):
        start, rest = CLEAN.split("\n", 1)
        for encoding in ("utf-8", "cp1252", "utf-16"):
            for place in (*range(CHUNK - 3, CHUNK + 2), 3 * CHUNK - 1, 3 * CHUNK + 100):
                gap = "\n" * (place - len(start) - len("1,Zo"))
                result = self.run_on((start + gap + rest).encode(encoding))
                self.assertEqual(result.out, STANDINGS, (encoding, place))

    def test_what_is_no_character_matters_only_in_a_name(self):
        noted = CLEAN.replace("b.goals", "b.goals,notes").replace("2,1\n", "2,1,@\n")
        strays = {"utf-8": b"\xe9", "cp1252": b"\x81", "utf-16-le": b"\x3d\xd8"}
        for encoding, stray in strays.items():
            place = "@".encode(encoding)
            self.assert_clean(noted.encode(encoding).replace(place, stray))
            named = CLEAN.replace("Bo", "B@o").encode(encoding).replace(place, stray)
            self.assertIn("r.csv:3: error: a name in this row is not UTF-8", self.refusal(named))

    def test_a_note_far_down_that_looks_like_utf8(self):
        noted = CLEAN.replace("b.goals", "b.goals,notes").replace("1200,0", "1200,0,“CAFÉ”")
        self.assert_clean(noted.replace("2,José", "\n" * CHUNK + "2,José").encode("cp1252"))

    def test_mixed_encodings_are_refused(self):
        self.assertIn("r.csv:5: error: a name in this row is not UTF-8",
                      self.refusal(CLEAN.encode() + b"3,Zo\xeb,Bo,1,0\n"))


class LayoutTest(FilesTest):
    def test_separators_titles_and_numbers(self):
        semicolons = CLEAN.replace(",", ";")
        for results in (
            CLEAN.replace(",", "\t"),
            CLEAN.replace(",", "|"),
            "sep=;\r\n" + semicolons,
            "Spring league, 2027\nRound;3\n;;;;\n" + semicolons,
            "```csv\n" + CLEAN + "```\n",
            CLEAN.replace(HEADER, HEADER + ",notes").replace("0,0\n", "0,0,late,,\n"),
            CLEAN.replace("1200", '"1,200"').replace("2,1\n", "2.0,1.00\n"),
            semicolons.replace("1200", "1.200").replace("2;1\n", "2,0;1,00\n"),
        ):
            self.assert_clean(results)

    def test_usual_headers(self):
        for header in (
            "Round,Player 1,Player 2,Goals 1,Goals 2",
            "Matchday,HomeTeam,AwayTeam,Home Goals,Away Goals",
            "Rd,White,Black,Score 1,Score 2",
            "week,team_a,team_b,Team A Goals Scored,Team B Goals Scored",
            "Round No.,P1 Name,P2 Name,P1 Score,P2 Score",
        ):
            self.assert_clean("Spring league\n" + CLEAN.replace(HEADER, header))
        for word in ("Score", "Result", "Goals Scored"):
            self.assert_clean(f"Home,{word},Away\nZoë,2–1,José\nAnn,0:0,Bo\nJosé,1200 − 0,Ann\n")

    def test_an_alias_finds_the_header(self):
        results = "Cup,Spring,2027,Final,North\n" + CLEAN.replace(",a,b,", ",Left,Right,")
        self.assert_clean(results, "--column=a=Left", "--column=b=Right")

    def test_entrants_under_other_headers(self):
        for header in ("Player", "Full name", "Team"):
            self.write("e.csv", f"Spring league\n\n{header}\nZoë\nJosé\nAnn\nBo\n")
            self.assert_clean(CLEAN, "--entrants=e.csv")

    def test_sides_named_like_headers_are_not_the_header(self):
        errors = self.refusal("Cup, 2027\nX;Y;goals\nPlayer 1;Player 2;1-0\n")
        self.assertIn("r.csv:2: error: there is no column `a`", errors)

    def test_what_is_unclear_is_refused(self):
        for results, words in (
            ("Away,Home,Score\nAnn,Bo,1-0\n", "--column a=Home"),
            ("Home,Away,FTHG,FTAG\n", "--column b.goals=NAME"),
            ("Home,Away,Score,score\nAnn,Bo,1-0,1-0\n", "both called"),
            ("a,b,goals\nAnn,Bo,1.200-0\n", "could mean 1200 or 1.2"),
            ("a,b,goals\nAnn,Bo,2026-01-02\n", "into a date"),
            ("a,b,a.goals,b.goals\nAnn,Bo,01-May,0\n", "into a date"),
            ("a,b,a.goals,b.goals\nAnn,Bo,2,1\nTotal,,2,1\n", "row of totals"),
        ):
            self.assertIn(words, self.refusal(results))
        self.write("e.csv", "name,dropped\nAnn,01/02/2027\n")
        self.assertIn("either way round", self.refusal(CLEAN, "--entrants=e.csv"))

    def test_score_needs_a_single_number(self):
        self.write("rules.score", RULES + "point cards number editable\n")
        self.assertIn("no column `goals`", self.refusal("a,b,Score,cards\n"))

    def test_matches_read_back(self):
        self.write("rules.score", RULES + "fact cost number min 1\nalways => self + cost\n")
        results = (
            "round,a,b,goals,cost,forfeit,override.a.pts,a.team\n"
            '1,=Ann,"Bo, Jr",1-0,5,,,Red\n1,-Cy\n2,=Ann,-Cy,,,a\n3,-Cy,=Ann,1-0,7,,1\n'
        )
        matches = self.run_on(results, "--matches").out
        self.assertEqual(self.run_on(matches, "--matches")[1:], (matches, ""))
        self.assertEqual(self.run_on(matches), self.run_on(results))


class WarningTest(FilesTest):
    def warnings(self, results, *options):
        lines = self.run_on(results, *options).err.splitlines()
        return [line.replace(" warning:", "") for line in lines if "warning" in line]

    def test_repeats(self):
        repeat = "r.csv:4: this row repeats line 2, and both count"
        clash = "r.csv:4: `Ann` already has a match in round 1, on line 2"
        for results, expected in (
            ("round,a,b,goals\n1,Ann,Bo,1-0\n2,Ann,Bo,1-0\n1,Cy,Ann,1-0\n", [clash]),
            ("stage,round,a,b,goals\nx,1,Ann,Bo,1-0\ny,1,Ann,Bo,1-0\n", []),
            ("a,b,goals\nAnn,Bo,1-0\nBo,Ann,1-0\nAnn,Bo,1-0\n", [repeat]),
            ("a,b,goals\nAnn,Bo,1-0\nAnn,Bo,0-2\nAnn,Bo,1-0\n", []),
            ("a,b,goals,day\nAnn,Bo,1-0,Mon\nAnn,Bo,1-0,Tue\nAnn,Bo,1-0,Mon\n", [repeat]),
        ):
            self.assertEqual(self.warnings(results), expected, results)

    def test_a_clash_late_in_a_large_file(self):
        rows = "".join(f"{n // 50 + 1},A{n % 50},B{n % 50},1,0\n" for n in range(30_000))
        for threads in (1, 3):
            self.assertEqual(
                self.warnings(f"{HEADER}\n{rows}600,Cy,B7,1,0\n", f"--threads={threads}"),
                ["r.csv:30002: `B7` already has a match in round 600"],
            )

    def lookalikes(self, one, other, second_round=2):
        return self.warnings(f"round,a,b,goals\n1,{one},X,1-0\n{second_round},{other},Y,1-0\n")

    def test_names_that_look_alike(self):
        for pair in ("Annabel/Anabel", "Jon Lee/John Lee", "Michael/Micheal", "Steven/Stevan"):
            one, other = pair.split("/")
            self.assertEqual(
                self.lookalikes(one, other),
                [f"r.csv:3: `{other}` looks like `{one}`, but they count as two entrants"],
            )

    def test_names_that_differ_on_purpose(self):
        for pair in ("P01/P02", "Team A/Team B", "TeamA/TeamB", "Player 1/Player 11", "Ann/Anna",
                     "Gambia/Zambia", "Leeds II/Leeds III", "Unit 1 1/Unit 11", "山田太郎/山田次郎"):
            self.assertEqual(self.lookalikes(*pair.split("/")), [], pair)
        self.assertEqual(self.lookalikes("Iceland", "Ireland", second_round=1), [])
        self.assertEqual(self.warnings("a,b,goals\nIceland,Ireland,1-0\n"), [])
