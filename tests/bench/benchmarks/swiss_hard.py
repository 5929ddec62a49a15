"""Swiss fields in which neighbours often cannot meet. Each run checks its own pairs."""

from pathlib import Path

from contest import Contender, Contest, Reading, Run

FIELDS = ("plain", "home", "club", "top-club", "big-club", "three-clubs", "home+club")
SEEDED = ("slide", "fold+floats", "slide+home", "slide+club")


def read(run: Run) -> Reading:
    return Reading(float(run.output), None)


def prepare(build: Path) -> Contest:
    program = build / "bench/swiss"
    contenders = [Contender(field, [program, field, "1024", "5"], read) for field in FIELDS]
    contenders += (Contender(field, [program, field, "1024", "5"], read) for field in SEEDED)
    contenders.append(Contender("10,000 in one group", [program, "slide", "10000", "1"], read))
    contenders.append(Contender("nearly all met", [program, "plain", "100", "80"], read))
    return Contest("Pairing a Swiss round in memory", "ms", contenders)
