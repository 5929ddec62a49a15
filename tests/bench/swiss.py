"""A Swiss event with four rounds played, for the benchmarks that pair the fifth."""

import csv
import io
import random
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from contest import HERE, Contender, Failure, Reading, Run

PLAYED = 4


def pairs_in(output: str) -> list[tuple[str, str]]:
    return [(row["a"], row["b"]) for row in csv.DictReader(io.StringIO(output))]


@dataclass(frozen=True)
class Event:
    results: Path
    command: list[str | Path]
    names: list[str]
    met: set[frozenset[str]]

    def read(self, run: Run) -> Reading:
        """Good pairings differ, so each is checked, and there is no answer to compare."""
        pairs = pairs_in(run.output)
        if sorted(name for pair in pairs for name in pair) != self.names:
            raise Failure("a pairing does not have everyone once")
        if any(frozenset(pair) in self.met for pair in pairs):
            raise Failure("a pairing has a rematch")
        return Reading(run.seconds * 1000, None)

    def scorec(self, name: str) -> Contender:
        return Contender(name, self.command, self.read)


def write_event(results: Path, names: list[str], lines: str) -> list[str | Path]:
    rules, entrants = results.with_suffix(".score"), results.with_suffix(".entrants.csv")
    head = (HERE / "swiss.score").read_text(encoding="utf-8")
    stage = lines.replace(",", "\n")
    rules.write_text(f"{head}trait club text\nevent {{ stage main {{\n{stage}\n}} }}\n", "utf-8")
    rows = (f"{name},{'Big' if number % 2 else ''}\n" for number, name in enumerate(names))
    entrants.write_text("name,club\n" + "".join(rows), encoding="utf-8")
    return [rules, results, "--entrants", entrants]


def play(build: Path, players: int, lines: str = "") -> Event:
    """After the first round, scorec makes the pairs. Seeded coins decide the matches. `lines` are
    those of the stage, with commas between, in an event where every other player is of one club."""
    results = build / f"bench/swiss-{players}{re.sub('[, ]+', '-', ' ' + lines).rstrip('-')}.csv"
    names = [f"P{number:05}" for number in range(players)]
    files = write_event(results, names, lines) if lines else [HERE / "swiss.score", results]
    event = Event(results, [build / "scorec", "next", *files], names, set())
    coins = random.Random(players)
    rows = ["round,a,b,a.vp,b.vp\n"]
    pairs = list(zip(names[::2], names[1::2], strict=True))
    for number in range(1, PLAYED + 1):
        if number > 1:
            pairs = pairs_in(subprocess.check_output(event.command, text=True))
        event.met.update(map(frozenset, pairs))
        rows += (f"{number},{a},{b},{coins.choice(('1,0', '0,1'))}\n" for a, b in pairs)
        results.write_text("".join(rows), encoding="utf-8")
    return event
