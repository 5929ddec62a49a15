"""The draw for groups, the sides in a round robin, and divisions that are too small for either."""

import csv
import random
from collections import Counter

from harness.case import ScorecTest


class Event(ScorecTest):
    def given(self, stage, entrants, head="", results="round,a,b,goals\n"):
        self.write("rules.score", f'use football\nentrants "entrants.csv"\n{head}\n'
                                  f"event {{ stage main {{\n{stage}\n}} }}\n")
        self.write("entrants.csv", "\n".join(entrants) + "\n")
        self.write("results.csv", results)

    def table(self, command):
        out = self.scorec(command, "rules.score", "results.csv", "--format", "csv").out
        return list(csv.DictReader(out.splitlines()))


class Spreading(Event):
    def draw(self, groups, pots, people, seed, traits=("club",)):
        """Each person is a club and a land. Returns their groups."""
        lines = [f"round_robin {groups} groups", *(f"pot top {size}" for size in pots),
                 *(f"avoid same {trait}" for trait in traits)]
        entrants = [f"P{n},{club},{land}" for n, (club, land) in enumerate(people)]
        self.given("\n".join(lines), ["name,club,land", *entrants],
                   f"seed {seed}\ntrait club text\ntrait land text")
        found = {row["name"]: row["group"] for row in self.table("run")}
        return [found[f"P{n}"] for n in range(len(people))]

    def assert_even(self, values, drawn):
        counts = Counter(zip(values, drawn))
        for value in set(values) - {""}:
            shares = [counts[value, group] for group in set(drawn)]
            self.assertLessEqual(max(shares) - min(shares), 1, (value, values, drawn))

    def test_sizes_pots_and_the_first_trait_are_always_even(self):
        lots = random.Random(18)
        for seed in range(60):
            groups = lots.randint(2, 7)
            size = lots.randint(2 * groups, 6 * groups)
            pots = [lots.randint(1, groups + 2) for _ in range(lots.randint(0, 4))]
            clubs = ["", *"ABCDEFGH"[: lots.randint(1, 8)]]
            people = [(lots.choice(clubs), lots.choice("xyz")) for _ in range(size)]
            drawn = self.draw(groups, pots, people, seed, ("club", "land")[: 1 + seed % 2])
            pot_of = [n for n, count in enumerate([*pots, size]) for _ in range(count)][:size]
            self.assertEqual(len(set(drawn)), groups)
            for values in (["all"] * size, pot_of, [club for club, _ in people]):
                self.assert_even(values, drawn)

    def test_a_second_trait_is_spread_too(self):
        people = [("ABCDEFGH"[n // 2], "wxyz"[n * 3 // 4 % 4]) for n in range(16)]
        for seed in range(10):
            drawn = self.draw(4, [4], people, seed, ("club", "land"))
            for trait in (0, 1):
                self.assert_even([person[trait] for person in people], drawn)

    def test_it_is_still_a_draw(self):
        people = [("ABCD"[n // 2], "") for n in range(8)]
        self.assertGreater(len({tuple(self.draw(2, [], people, seed)) for seed in range(8)}), 4)


class HomeRuns(Event):
    def check(self, size, twice, typed=()):
        self.given(f"round_robin {'twice' * twice}\nbalance home",
                   ["name", *(f"P{n}" for n in range(size))],
                   results="round,a,b,goals\n" + "".join(f"1,{a},{b},1-0\n" for a, b in typed))
        rows = [*typed, *((row["a"], row["b"]) for row in self.table("next"))]
        meetings = {row if twice else frozenset(row) for row in rows}
        self.assertEqual([len(meetings), len(rows)], [size * (size - 1) // (2 - twice)] * 2)
        for name in (f"P{n}" for n in range(size)):
            sides = "".join("HA"[row.index(name)] for row in rows if name in row)
            self.assertNotRegex(sides, "HHH|AAA", (size, twice, name))

    def test_nobody_has_one_side_three_times_running(self):
        for size in range(2, 15):
            for twice in (False, True):
                self.check(size, twice)

    def test_nor_after_a_first_round_typed_by_hand(self):
        for size in (4, 7, 10):
            typed = [(f"P{n + 1}", f"P{n}") for n in range(0, size - 1, 2)]
            self.check(size, True, typed)
            self.check(size, True, typed[:1])


class SmallDivisions(Event):
    BIG = [f"B{n},Big" for n in range(4)]

    def test_the_others_play_on_to_the_end(self):
        for stage, small in (("round_robin 2 groups", 3), ("swiss 1 rounds", 1)):
            self.given(stage, ["name,division", *self.BIG, *(f"S{n},Small" for n in range(small))])
            told = self.scorec("next", "rules.score", "results.csv", "--append").err
            self.assertRegex(told, f"warning: .* in Small .* and has {small}")
            listed = Counter(row["division"] for row in self.table("status"))
            self.assertEqual(listed, {"Big": 4, "Small": small})
            path = self.folder / "results.csv"
            rows = list(csv.DictReader(path.read_text().splitlines()))
            self.assertEqual([row["division"] for row in rows], ["Big"] * 2)
            self.write("results.csv", "round,a,b,goals\n"
                       + "".join(f"1,{row['a']},{row['b']},1-0\n" for row in rows))
            self.assertEqual(self.table("next"), [])

    def test_alone_it_is_an_error(self):
        self.given("round_robin 3 groups", ["name,division", *self.BIG, "S,Small"])
        told = self.scorec("next", "rules.score", "results.csv", status=1).err
        self.assertIn("in Big for the stage `main`: it needs 6, and has 4", told)
