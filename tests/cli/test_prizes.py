"""Prizes for some of the field: by a condition, by a trait, and to a team's players."""

import csv

from harness.case import ScorecTest

ENTRANTS = """name,faction,age
Ann,Elves,30
Bo,Orks,15
Cy,orks,15
Di,,12
Ed,Tau,40
"""
# Ann, Bo, Cy and Di finish in that order, with 3, 6, 9 and 2 goals. Ed forfeits everything.
LEAGUE = """a,b,goals,forfeit
Ann,Bo,1-0,
Ann,Cy,1-0,
Ann,Di,1-0,
Bo,Cy,5-4,
Bo,Di,1-0,
Cy,Di,5-2,
""" + "".join(f"{name},Ed,0-0,b\n" for name in ("Ann", "Bo", "Cy", "Di"))
HEAD = """entrants "entrants.csv"
point goals number editable
point pts number primary
trait faction text
trait age number
when gap > 0 => win
when won or opp.forfeit => self +3
"""
TEAMS = HEAD + "team { when gap.pts > 0 => win }\n"


class Prizes(ScorecTest):
    def setUp(self):
        super().setUp()
        self.write("entrants.csv", ENTRANTS)
        self.write("results.csv", LEAGUE)

    def given(self, *prizes, stage="round_robin", head=HEAD):
        lines = "".join(f"  prize {prize}\n" for prize in prizes)
        self.write("rules.score", f"{head}event {{\n  stage main {{ {stage} }}\n{lines}}}\n")

    def winners(self, *options, rules="rules.score"):
        out = self.scorec("status", rules, "results.csv", "--format", "csv", *options).out
        rows = csv.DictReader(out.splitlines())
        return {row["name"]: row["prizes"] for row in rows if row["prizes"]}

    def refusal(self, *prizes, **rest):
        self.given(*prizes, **rest)
        return self.scorec("--check", "rules.score", status=1).err

    def test_a_place_is_counted_among_those_who_meet_the_condition(self):
        self.given('"Junior" to place 1 where age < 18', '"Next" to place 2 where age < 18')
        self.assertEqual(self.winners(), {"Bo": "Junior", "Cy": "Next"})

    def test_with_nobody_eligible_it_is_not_given(self):
        self.given('"Senior" to place 1 where age > 60', '"Fourth" to place 4 where age < 18')
        self.assertEqual(self.winners(), {})

    def test_each_value_has_one_but_for_none_and_for_one_who_never_played(self):
        self.given('"Best" to place 1 per faction')
        self.assertEqual(self.winners(), {"Ann": "Best: Elves", "Bo": "Best: Orks"})

    def test_by_a_key_a_number_and_a_condition_in_either_order(self):
        for clauses in ("per age where age < 18", "where age < 18 per age"):
            self.given(f'"Boot" to highest goals {clauses}')
            self.assertEqual(self.winners(), {"Cy": "Boot: 15", "Di": "Boot: 12"})

    def test_prized_reads_only_the_prizes_above(self):
        boot = '"Boot" to highest goals where not prized'
        self.given('"Third" to place 3', boot, '"Best" to place 1 per faction where not prized')
        self.assertEqual(self.winners(), {"Ann": "Best: Elves", "Bo": "Boot", "Cy": "Third"})
        self.given(boot, '"Third" to place 3')
        self.assertEqual(self.winners(), {"Cy": "Boot; Third"})

    def test_a_files_own_prized_hides_it(self):
        self.given('"Cup" to place 1', '"Plate" to place 1 where not prized',
                   head=HEAD + "measure prized = age < 18\n")
        self.assertEqual(self.winners(), {"Ann": "Cup; Plate"})

    def test_those_who_go_out_together_share_it(self):
        self.write("entrants.csv", "name,faction,age\nAnn,A,1\nBo,A,1\nCy,B,1\nDi,B,1\n")
        self.write("results.csv", "a,b,goals\nAnn,Di,1-0\nBo,Cy,1-0\nAnn,Bo,0-1\n")
        self.given('"Best" to place 1 per faction', stage="knockout seeded")
        self.assertEqual(self.winners(), {"Bo": "Best: A", "Cy": "Best: B", "Di": "Best: B"})

    def test_a_teams_player(self):
        self.write("entrants.csv", "name,team,faction,age\nAnn,Red,A,1\nBo,Red,B,1\n"
                                   "Cy,Blue,A,1\nDi,Blue,B,1\n")
        self.write("results.csv", "round,a,b,goals\n1,Ann,Cy,2-2\n1,Bo,Di,4-3\n")
        self.given('"Cup" to place 1', '"Star" to place 1 of players',
                   '"Boot" to highest goals of players where not prized',
                   '"Best" to highest goals of players per faction',
                   stage="swiss 1 rounds of teams", head=TEAMS)
        expected = {"Red": "Cup", "Bo": "Star; Best: B", "Di": "Boot", "Ann": "Best: A",
                    "Cy": "Best: A"}
        self.assertEqual(self.winners(), expected)
        self.scorec("rules.score", "-o", "rules.scb")
        self.assertEqual(self.winners(rules="rules.scb"), expected)
        self.write("adjust.csv", "name,goals\nDi,-2\nCy,1\n")
        self.assertEqual(self.winners("--adjust", "adjust.csv"),
                         {"Red": "Cup", "Bo": "Star; Best: B", "Cy": "Boot; Best: A"})

    def test_mistakes_are_named(self):
        self.assertIn("`goals` is not a trait", self.refusal('"A" to place 1 per goals'))
        self.assertIn("per faction", self.refusal('"A" to place 1 per facton'))
        self.assertIn("only in a prize's `where`", self.refusal('"A" to highest prized'))
        self.assertIn("twice", self.refusal('"A" to place 1 where age < 9 where age > 3'))
        self.assertIn("event of teams", self.refusal('"A" to place 1 of teams'))
        self.assertIn("add `of players`", self.refusal('"A" to place 1 per faction', head=TEAMS,
                                                       stage="swiss 1 rounds of teams"))

    def test_diff_sees_each_clause(self):
        self.given('"A" to place 1')
        (self.folder / "rules.score").rename(self.folder / "old.score")
        for clause in ("per faction", "where age < 18"):
            self.given(f'"A" to place 1 {clause}')
            self.assertIn(clause.split()[1],
                          self.scorec("diff", "old.score", "rules.score", status=1).out)
