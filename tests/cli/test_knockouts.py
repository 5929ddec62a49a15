"""Ties of several matches, drawn brackets and seeds that are kept apart.

What is right is worked out here, from the rows alone.
"""

import csv
import io
import itertools
import random
from collections import Counter

from harness.case import ScorecTest

AWAY = "rank by gap.goals, sum(goals where not home), pens"
TEAMS = "team {\n point mp number primary\n when gap.goals > 0 => win\n when won => self +2\n}"


def table(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(key for row in rows for key in row)))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def pair(row):
    return frozenset((row["a"], row["b"]))


class KnockoutTest(ScorecTest):
    def event(self, count, *stages, head="", **columns):
        """S1 is the first seed. Each column is a function of the seed."""
        body = "".join(f"stage s{n} {{\n{lines}\n}}\n" for n, lines in enumerate(stages))
        traits = "trait rating number\ntrait club text optional"
        rules = f'use football\nentrants "e.csv"\n{traits}\n{head}\nevent {{\n{body}}}\n'
        self.write("r.score", rules.replace("; ", "\n"))
        self.people = [
            {"name": f"S{n}", "rating": 100 - n, "club": "", "dropped": ""}
            | {key: value(n) for key, value in columns.items()}
            for n in range(1, count + 1)
        ]
        self.write("e.csv", table(self.people))
        self.results("")

    def results(self, rows, header="round,a,b,goals,pens,forfeit"):
        lines = [row + "," * (header.count(",") - row.count(",")) for row in rows.split()]
        self.write("r.csv", "\n".join([header, *lines, ""]))

    def drop(self, name, after):
        next(person for person in self.people if person["name"] == name)["dropped"] = after
        self.write("e.csv", table(self.people))

    def grid(self, command, *more):
        out = self.scorec(command, "r.score", "r.csv", "--format", "csv", *more).out
        return list(csv.DictReader(io.StringIO(out)))

    def next(self, *more):
        return [f"{row['round']} {row['a']}-{row['b']}" for row in self.grid("next", *more)]

    def status(self, column="place", *more):
        return {row["name"]: row[column] for row in self.grid("status", *more)}

    def winner(self, rows, *more):
        self.results(rows)
        return " ".join(name for name, place in self.status("place", *more).items() if place == "1")

    def refusal(self, rows, *more):
        self.results(rows)
        return self.scorec("next", "r.score", "r.csv", *more, status=1).err


class Legs(KnockoutTest):
    def test_rounds_labels_and_sides(self):
        self.event(4, "knockout seeded, third_place; legs 2, final 1; " + AWAY)
        self.assertEqual(self.next(), ["1 S1-S4", "1 S2-S3"])
        self.assertEqual(set(self.status("last_round").values()), {"3"})
        self.results("1,S1,S4,1-1 1,S3,S2,0-1")
        self.assertEqual(self.next(), ["2 S4-S1", "2 S2-S3"])
        self.results("1,S1,S4,1-1 1,S3,S2,0-1 2,S4,S1,0-0 2,S2,S3,0-0")
        self.assertEqual(self.next(), ["3 S4-S2", "3 S1-S3"])
        calendar = self.scorec("status", "r.score", "r.csv", "--format", "table").out
        self.assertRegex(calendar, r"2  Semi-final, second leg +played\n +3  Final, Third place")

    def test_keys_decide(self):
        self.event(2, f"knockout seeded; legs 2; {AWAY}")
        self.assertEqual(self.winner("1,S1,S2,2-1 2,S2,S1,1-0"), "S2")
        self.assertEqual(self.winner("1,S1,S2,1-0 2,S2,S1,1-0,4-3"), "S2")
        self.assertEqual(self.winner("2,S2,S1,1-0,3-4 1,S1,S2,1-0"), "S1")
        self.assertEqual(self.winner(",S2,S1,1-0 1,S1,S2,2-1"), "S2")
        self.assertEqual(self.winner("Final,S1,S2,2-1 Final,S2,S1,1-0"), "S2")
        self.event(2, "knockout seeded; legs 2; rank by direct, lowest rating")
        self.assertEqual(self.winner("1,S1,S2,1-0 2,S2,S1,0-0"), "S1")
        self.assertEqual(self.winner("1,S1,S2,5-0 2,S2,S1,1-0"), "S2")

    def test_explain_gives_the_key_that_decided_a_tie(self):
        self.event(4, f"knockout seeded; legs 2; {AWAY}")
        self.results("1,S1,S4,2-1 2,S4,S1,1-0 1,S2,S3,1-0 2,S3,S2,0-0 3,S4,S2,0-5")
        told = self.scorec("explain", "r.score", "r.csv", "S1", "S4").out
        self.assertRegex(told, r"^Semi-final: S4 beat S1 on `sum\(goals where not home\)`")
        refused = self.scorec("explain", "r.score", "r.csv", "S1", "S3", status=1).err
        self.assertIn("placed by how far they go in a knockout", refused)

    def test_one_side_twice_at_home_is_refused_only_if_it_matters(self):
        self.event(2, f"knockout seeded; legs 2; {AWAY}")
        self.assertEqual(self.winner("1,S1,S2,2-1 2,S1,S2,0-2"), "S2")
        self.assertRegex(self.refusal("1,S1,S2,2-1 2,S1,S2,0-1"), "r.csv:3: .*`S1` is at home")

    def test_a_level_tie_names_the_point_that_could_decide_it(self):
        self.event(2, "knockout seeded; legs 2")
        said = self.refusal("1,S1,S2,1-0 2,S2,S1,1-0,4-3")
        self.assertRegex(said, "(?s)r.csv:3: .*level on every key.*if `pens` is to decide")
        self.scorec("report", "r.score", "r.csv", "-o", "-")
        self.event(2, "knockout seeded; legs 2", head="rank by pts, random")
        self.assertIn("every key but `random`", self.refusal("1,S1,S2,1-0 2,S2,S1,1-0,4-3"))
        self.assertIn(self.winner("1,S1,S2,1-0 2,S2,S1,1-0"), ("S1", "S2"))

    def test_an_adjustment_counts_in_the_tie_of_its_round(self):
        self.event(4, "knockout seeded; legs 2, final 1; rank by gap.goals, goals")
        rows = "1,S1,S4,1-0 2,S4,S1,1-0 1,S2,S3,1-0 2,S3,S2,0-0"
        self.write("a.csv", "name,goals,round\nS4,1,2\nS2,-5,3\n")
        self.results(rows)
        self.assertEqual(self.next("--adjust", "a.csv"), ["3 S4-S2"])
        self.write("a.csv", "name,goals\nS4,1\n")
        self.assertRegex(self.refusal(rows, "--adjust", "a.csv"), "a.csv:2: .*has no round")

    def test_forfeits_and_drops(self):
        self.event(2, "knockout seeded; legs 2; rank by gap.goals, rating")
        self.assertEqual(self.winner("1,S1,S2,0-4 2,S2,S1,,,a"), "S2")
        self.assertEqual(self.winner("1,S1,S2,0-2 2,S2,S1,,,a"), "S1")
        self.assertEqual(self.winner("1,S1,S2,,,both 2,S2,S1,,,both"), "")
        self.assertEqual(self.winner("1,S1,S2,0-0,,a 2,S2,S1,0-0,,b"), "S2")
        self.drop("S1", 1)
        self.assertEqual(self.winner("1,S1,S2,9-0"), "S2")
        self.assertEqual(self.winner("1,S1,S2,9-0 2,S2,S1"), "S2")

    def test_misfits(self):
        self.event(3, "knockout seeded; legs 2")
        for rows, words in (
            ("1,S2,S3,1-0 2,S3,S2,0-1 3,S2,S3,1-0", "r.csv:4: .*needs no more matches"),
            ("1,S2,S3,1-0 3,S1,S2,1-0", "r.csv:3: .*is not over"),
            ("1,S2,S3,1-0 1,S1,S2,0-2", "already paired"),
            ("1,S2,S3,1-0 9,S3,S2,0-2", "has rounds 1 to 4"),
        ):
            self.assertRegex(self.refusal(rows), words)

    def test_teams(self):
        stages = "swiss 1 rounds of teams", "knockout seeded; legs 2; rank by gap.goals"
        self.event(4, *stages, head=TEAMS, team=lambda n: "XY"[n > 2])
        self.results("1,S1,S3,1-0 1,S2,S4,1-0 2,S1,S3,1-0 2,S2,S4,1-0")
        self.assertEqual(self.next(), ["3 S3-S1", "3 S4-S2"])
        rows = "1,S1,S3,1-0 1,S2,S4,1-0 2,S1,S3,1-0 2,S2,S4,1-0 3,S3,S1,4-0 3,S4,S2,0-1"
        self.assertEqual(self.winner(rows), "Y")

    def test_a_retired_division_is_placed_by_its_ties(self):
        self.write("r.score", 'use football\nevent {\ndivision "Old" retired\n'
                   "stage cup {\nknockout seeded\nlegs 2, final 1\nrank by gap.goals\n}\n}\n")
        rows = "1,A,B,3-0 1,C,D,0-0 2,B,A,1-0 2,D,C,1-0 3,A,D,0-1"
        self.results(" ".join("Old," + row for row in rows.split()), "division,round,a,b,goals")
        self.assertEqual(self.status(), {"D": "1", "A": "2", "B": "3", "C": "3"})


class BestOf(KnockoutTest):
    def test_a_tie_that_ends_early_moves_no_later_round(self):
        self.event(3, "knockout seeded; best of 3, final 5")
        self.assertEqual(self.status("last_round"), {"S1": "6", "S2": "2", "S3": "2"})
        self.results("1,S2,S3,1-0 2,S3,S2,0-1")
        self.assertEqual(self.next(), ["4 S1-S2"])
        self.results("1,S2,S3,1-0 2,S3,S2,0-1 3,S1,S2,1-0")
        self.assertEqual(self.next(), ["4 S2-S1"])
        self.assertIn("needs no more", self.refusal("1,S2,S3,1-0 2,S3,S2,0-1 3,S2,S3,0-1"))

    def test_the_games_of_a_tie_may_share_a_round(self):
        self.event(3, "knockout seeded; best of 3")
        semi, header = "1,1,S2,S3,0-1 1,2,S2,S3,1-0 1,3,S2,S3,1-0 ", "round,game,a,b,goals"
        self.results(semi, header)
        self.assertEqual(self.next(), ["4 S1-S2"])
        self.results(semi + "2,1,S1,S2,0-1 2,2,S1,S2,0-1", header)
        self.assertEqual(self.status(), {"S2": "1", "S1": "2", "S3": "3"})

    def test_a_penalty_in_the_final_spares_a_tie_that_shared_a_round(self):
        self.event(3, "knockout seeded; legs 2; rank by goals")
        self.write("a.csv", "name,round,goals\nS2,2,-5\n")
        rows = "1,S2,S3,2-0 1,S3,S2,1-0 2,S1,S2,0-1 2,S2,S1,2-0"
        self.assertEqual(self.winner(rows), "S2")
        self.assertEqual(self.winner(rows, "--adjust", "a.csv"), "S1")

    def test_wins_come_before_the_keys(self):
        self.event(2, "knockout seeded; best of 5; rank by lowest rating")
        rows = "1,S1,S2,0-0 2,S1,S2,0-0 3,S1,S2,1-0 "
        self.assertEqual(self.winner(rows + "4,S1,S2,0-0"), "")
        self.assertEqual(self.winner(rows + "4,S1,S2,0-0 5,S1,S2,0-0"), "S1")
        self.assertEqual(self.winner(rows + "4,S1,S2,0-0 5,S1,S2,0-1"), "S2")
        self.assertEqual(self.winner(rows + "4,S1,S2,1-0"), "S1")
        self.assertEqual(self.winner(rows + "4,S1,S2,1-0 5,S1,S2,0-1"), "S1")

    def test_a_single_final_ends_the_calendar(self):
        for words, last in (("double", "5"), ("double, single_final", "4")):
            self.event(4, f"knockout seeded, {words}")
            self.results("1,S1,S4,1-0 1,S2,S3,1-0 2,S1,S2,1-0 2,S3,S4,1-0 3,S2,S3,1-0 4,S1,S2,0-1")
            self.assertEqual(self.status("last_round")["S1"], last)


class Drawn(KnockoutTest):
    def test_byes_may_be_typed_or_implied(self):
        self.event(6, "knockout drawn")
        self.results("1,S1,S2,1-0 1,S3,bye 1,S4,bye")
        self.assertEqual([pair(row) for row in self.grid("next")], [{"S5", "S6"}])
        self.results("1,S1,S2,1-0 1,S3,S4,1-0 2,S5,S6,1-0")
        self.assertEqual([pair(row) for row in self.grid("next")], [{"S1", "S3"}])
        self.assertIn("no bye here", self.refusal("1,S1,bye 1,S2,bye 1,S3,bye"))

    def test_a_bracket_may_keep_its_bye_for_later(self):
        self.event(6, "knockout drawn")
        self.results("1,S1,S2,1-0 1,S3,S4,1-0 1,S5,S6,1-0 2,S3,S5,1-0 3,S1,S3,1-0")
        self.assertEqual("".join(dict(sorted(self.status().items())).values()), "142434")

    def test_a_round_waits_for_the_one_before(self):
        self.event(8, "knockout drawn")
        self.results("1,S1,S2,1-0 1,S3,S4,1-0 1,S5,S6,1-0 2,S7,S8 2,S1,S5")
        self.assertIn("still to play", self.scorec("next", "r.score", "r.csv", status=1).err)
        self.assertEqual(self.status("last_round")["S3"], "3")

    def test_the_order_of_those_who_go_on_does_not_matter(self):
        self.event(3, "round_robin; advance 2", "knockout drawn")
        self.results("1,S1,S2,0-0 2,S1,S3,1-0 3,S2,S3,1-0")
        self.assertEqual([pair(row) for row in self.grid("next")], [{"S1", "S2"}])

    def test_club_mates_are_not_drawn_together(self):
        for seed, count in itertools.product(range(6), (6, 16)):
            stage = "knockout drawn; avoid same club"
            self.event(count, stage, head=f"seed {seed}", club=lambda n: "XY"[n % 2])
            for row in self.grid("next"):
                self.assertEqual({int(name[1:]) % 2 for name in pair(row)}, {0, 1})


class WholeKnockouts(KnockoutTest):
    """Seeded cups of every form, played through `next`, with draws and drops."""

    def verdict(self, games, legs, is_best_of):
        """Who has won a tie, or None."""
        wins, goals = Counter(), Counter()
        for row in games:
            for own, other in ("ab", "ba"):
                wins[row[own]] += row[own + ".goals"] > row[other + ".goals"]
                goals[row[own]] += row[own + ".goals"]
        by_wins = is_best_of or legs == 1
        if by_wins and max(wins.values()) - min(wins.values()) > legs - len(games):
            return max(wins, key=wins.get)
        ahead = max(goals, key=lambda name: (goals[name], -int(name[1:])))
        return ahead if len(games) == legs else None

    def check_order_does_not_show(self, dice, rows, fixtures, is_drawn):
        self.write("r.csv", table(dice.sample(rows, len(rows))))
        if is_drawn:
            self.write("e.csv", table(dice.sample(self.people, len(self.people))))
        self.assertEqual(self.grid("next"), fixtures)

    def play_through(self, dice, kind, is_best_of, drops):
        count, legs, final = dice.randint(4, 11), dice.randint(1, 5), dice.randint(1, 3)
        line = f"{'best of' if is_best_of else 'legs'} {legs}, final {final}"
        stage = f"knockout {kind}; {line}; rank by gap.goals, rating; avoid same club"
        self.event(count, stage, head=f"seed {dice.randrange(99)}", club=lambda n: n % 3)
        rows, ties, losses, gone, champion = [], {}, Counter(), set(), None
        lives = 2 if "double" in kind else 1
        while fixtures := self.grid("next"):
            if rows:
                self.check_order_does_not_show(dice, rows, fixtures, "drawn" in kind)
            for row in fixtures:
                games = ties.setdefault(pair(row), [])
                self.assertFalse(pair(row) & gone)
                is_third = "Third" in row["label"]
                self.assertLess(max(losses[name] for name in pair(row)), lives + is_third)
                if games:
                    self.assertEqual((row["a"], row["b"]), (games[-1]["b"], games[-1]["a"]))
                    self.assertEqual(int(row["round"]), int(games[-1]["round"]) + 1)
                else:
                    self.assertFalse([tie for tie in ties if tie & pair(row) and ties[tie]])
                games.append(row | {"a.goals": dice.randint(0, 2), "b.goals": dice.randint(0, 2)})
                rows.append(games[-1])
                is_final = row["label"].startswith(("Final", "Second final"))
                length = final if is_final or is_third else legs
                if winner := self.verdict(games, length, is_best_of):
                    losses.update(pair(row) - {winner})
                    champion = winner if is_final else champion
                    del ties[pair(row)]
            if drops and dice.random() < 0.4:
                name = dice.choice(sorted(pair(dice.choice(fixtures))))
                self.drop(name, fixtures[0]["round"])
                gone.add(name)
                ties = {tie: games for tie, games in ties.items() if name not in tie}
            self.write("r.csv", table(rows))
        places = self.status()
        self.assertFalse(ties)
        self.assertTrue(all(0 < int(place) <= count for place in places.values()), places)
        if not gone:
            self.assertEqual([name for name in places if places[name] == "1"], [champion])
            spared = {name for name in places if losses[name] < lives} - {champion}
            self.assertEqual(len(spared), "single_final" in kind and losses[champion] == 1)
        self.scorec("report", "r.score", "r.csv", "-o", "-")

    def test_each_ends_as_its_rows_say(self):
        kinds = ["seeded", "seeded, double", "seeded, double, single_final", "drawn"]
        kinds += ["seeded, third_place", "drawn, third_place"]
        for seed, form in enumerate(itertools.product(kinds, (0, 1), (0, 1))):
            with self.subTest(seed=seed, form=form):
                self.play_through(random.Random(seed), *form)


def slots_of(size):
    """The seed, from 1, in each slot of a bracket."""
    return [1] if size == 1 else [s for top in slots_of(size // 2) for s in (top, size + 1 - top)]


def meetings(bracket, kin):
    """For each round but the final, how many pairs of kin could meet by then."""
    return [
        sum(n * (n - 1) // 2 for n in parts.values())
        for depth in range(1, len(bracket).bit_length() - 1)
        for parts in [Counter((i >> depth, kin[s]) for i, s in enumerate(bracket) if s in kin)]
    ]


class Apart(KnockoutTest):
    def qualify(self, dice, groups, advance, best):
        """Plays groups in which the seeds follow the names. Returns each seed's group."""
        places = [dice.sample(range(groups), groups) for _ in range(advance + 1)]
        kin = dict(enumerate(itertools.chain(*places), 1))
        cut = f"advance {advance}" + f", best {best}" * (best > 0)
        stages = f"round_robin; {cut}; rank by rating", "knockout seeded; avoid same group"
        self.event(len(kin), *stages, group=lambda n: f"G{kin[n]}")
        rows = [row | {"a.goals": 0, "b.goals": 0} for row in self.grid("next")]
        self.write("r.csv", table(rows))
        return {seed: kin[seed] for seed in range(1, groups * advance + best + 1)}

    def bracket(self, count):
        """The seeds from the top, with 0 for a bye, whose holder is taken to be unmoved."""
        ties = iter(self.grid("next"))
        slots = slots_of(1 << (count - 1).bit_length())
        found = []
        for top, bottom in zip(slots[::2], slots[1::2]):
            row = bottom <= count and next(ties)
            found += [int(row["a"][1:]), int(row["b"][1:])] if row else [top, 0]
        self.assertEqual(sorted(filter(None, found)), list(range(1, count + 1)))
        return found

    def test_groups_are_spread_evenly(self):
        shapes = [(4, 2, 0), (6, 2, 4), (12, 2, 8), (2, 4, 0), (4, 4, 0), (6, 2, 0), (3, 2, 2)]
        for seed, (groups, advance, best) in enumerate(3 * shapes):
            with self.subTest(seed=seed):
                kin = self.qualify(random.Random(seed), groups, advance, best)
                found = self.bracket(len(kin))
                slots = slots_of(len(found))
                for winner in range(1, groups + 1):
                    self.assertEqual(found.index(winner), slots.index(winner))
                even = [
                    sum(
                        sum(n // parts for n in range(size))
                        for size in Counter(kin.values()).values()
                    )
                    for depth in range(1, len(found).bit_length() - 1)
                    for parts in [len(found) >> depth]
                ]
                self.assertEqual(meetings(found, kin), even)

    def test_seeds_move_within_their_bands_and_no_more_than_will_do(self):
        slots = slots_of(8)
        for seed in range(25):
            dice = random.Random(seed)
            kin = {n: dice.randrange(4) for n in range(1, 9)}
            self.event(8, "knockout seeded; avoid same club", club=kin.get)

            def cost(bracket):
                return meetings(bracket, kin), sum(abs(a - b) for a, b in zip(bracket, slots))

            allowed = [
                [(0, 1, 2, *upper, *lower)[slot] for slot in slots]
                for upper in itertools.permutations((3, 4))
                for lower in itertools.permutations((5, 6, 7, 8))
            ]
            found = self.bracket(8)
            self.assertIn(found, allowed)
            self.assertEqual(cost(found), min(map(cost, allowed)), seed)

    def test_an_opening_knockout_reads_the_entrants_groups(self):
        self.event(4, "knockout seeded; avoid same group", group=lambda n: "xyYX"[n - 1])
        self.assertEqual(self.next(), ["1 S1-S3", "1 S2-S4"])
