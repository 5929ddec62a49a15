"""Files large enough to be split among threads, or to show progress."""

import csv
import os
import pty
import random
import select
import subprocess
from collections import Counter
from contextlib import suppress

from harness.case import ScorecTest
from harness.process import ROOT

RULES = str(ROOT / "tests" / "bench" / "workload.score")
HEADER = "round,a,b,a.vp,b.vp,objective"
SHOWN = b"\rReading the results: "


def made_up_rows(count):
    chance = random.Random(1)
    starts = "Ann", "Zoë", "A name too long for a slot"
    names = [f"{start} {n}" for start in starts for n in range(300)]
    for row in range(count):
        a, b = chance.sample(names, 2)
        a = chance.choice([a, a, a.upper(), f" {a}\u00a0"])
        points = chance.randrange(4501), chance.randrange(4501)
        yield [str(1 + row // 7000), a, b, *map(str, points), chance.choice(["", "a", "b"])]


class LargeFileTest(ScorecTest):
    def outcome(self, rows, *options, header=HEADER, form="{}", end="\n", status=0):
        lines = [",".join(form.format(cell) for cell in row) for row in rows]
        self.write("results.csv", end.join([header, *lines]) + end)
        result = self.scorec("run", RULES, "results.csv", "--format=csv", *options, status=status)
        return result.out, result.err

    def assert_always_the_same(self, rows, *options, status=0):
        """A space before a quote has a row split the long way round, which checks the quick one."""
        expected = self.outcome(rows, *options, "--threads", 1, form=' "{}"', status=status)
        for threads, form, end in (1, "{}", "\n"), (2, '"{}"', "\r\n"), (5, "{}", "\n"):
            found = self.outcome(
                rows, *options, "--threads", threads, form=form, end=end, status=status
            )
            self.assertTrue(found == expected, f"{options} differs on {threads} threads")
        return expected

    def test_standings(self):
        rows = list(made_up_rows(20_000))
        rows[5000][2:] = ["bye", "", "", ""]
        rows[9000][3:] = ["", "", ""]
        rows[12000] = [""] * 6
        for options in (), ("--through", 2), ("--matches",):
            out, err = self.assert_always_the_same(rows, *options)
            self.assertGreater(out.count("\n"), 900)

    def test_errors(self):
        rows = list(made_up_rows(20_000))
        rows[6000][1] = rows[6000][2].upper()
        rows[11000][3] = "4501"
        rows[19000][5] = "c"
        _, err = self.assert_always_the_same(rows, status=1)
        places = [line.split(": ")[0] for line in err.splitlines() if ": error: " in line]
        self.assertEqual(places, [f"results.csv:{line}" for line in (6002, 11002, 19002)])

    def test_groups_with_byes_and_both_scores_in_one_cell(self):
        chance = random.Random(2)
        rows, totals = [], Counter()
        for number in range(1, 61):
            for group in "ABC":
                names = chance.sample([f"{group} player {n}" for n in range(99)], 99)
                rows.append([number, group, "bye", names[-1], "", ""])
                totals[group, names[-1]] += 0
                for a, b in zip(names[::2], names[1::2]):
                    own, other = (chance.randrange(chance.choice([10, 4501])) for _ in "ab")
                    mark = chance.choice(["-", "-", ":", " - "])
                    rows.append([number, group, a, b, f"{own}{mark}{other}", ""])
                    totals[group, a] += own - other
                    totals[group, b] += other - own
        for order in rows, chance.sample(rows, len(rows)):
            out, _ = self.outcome(order, "--threads", 3, header="round,group,a,b,vp,objective")
            table = list(csv.DictReader(out.splitlines()))
            self.assertEqual({(r["group"], r["name"]): int(r["gap.vp"]) for r in table}, totals)
            self.assertEqual({row["played"] for row in table}, {"60"})

    def start(self, stderr):
        run = subprocess.Popen(
            [self.program, "run", RULES, "-"],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=stderr,
        )
        self.addCleanup(run.wait)
        self.addCleanup(run.kill)
        return run

    def test_progress_shows_only_on_a_terminal(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        runs = [self.start(subprocess.PIPE), self.start(theirs)]
        os.close(theirs)
        header = HEADER.encode() + b"\n"
        shown = b""
        for turn in range(600):
            rounds = range(turn * 10_000 + 1, (turn + 1) * 10_000 + 1)
            rows = b"".join(b"%d,Ann,Bo,1,2,a\n" % number for number in rounds)
            for run in runs:
                run.stdin.write(rows if turn else header + rows)
            if select.select([ours], [], [], 0.1)[0]:
                shown += os.read(ours, 4096)
            if shown.count(SHOWN) > 1:
                break
        self.assertEqual(runs[0].communicate()[1], b"")
        runs[1].communicate()
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(ours, 4096):
                shown += chunk
        self.assertRegex(shown, rb"\A(" + SHOWN + rb"\d+ lines){2,}\r +\r\Z")
        self.assertEqual([run.returncode for run in runs], [0, 0])
