"""As `file`, with a column that puts the players in groups of a hundred."""

from pathlib import Path

from benchmarks.file import standings
from contest import Contest


def prepare(build: Path) -> Contest:
    return standings(build, "With groups", "groups", "groups")
