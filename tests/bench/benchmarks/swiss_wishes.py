"""What each line of a stage adds to a plain Swiss round, with half the field from one club."""

from pathlib import Path

from contest import Contest
from swiss import PLAYED, play

PLAYERS = 4_000
LINES = (
    "avoid same club",
    "balance home",
    "avoid same club, balance home",
    "balance floats",
    "pair slide",
    "pair slide, avoid same club",
    "pair slide, balance home",
)


def prepare(build: Path) -> Contest:
    contenders = [play(build, PLAYERS, "swiss 9 rounds").scorec("plain")]
    contenders += (play(build, PLAYERS, f"swiss 9 rounds, {line}").scorec(line) for line in LINES)
    return Contest(f"Swiss round {PLAYED + 1} of {PLAYERS:,} players, by line", "ms", contenders)
