"""As `file`, with a bye in one row of a hundred."""

from pathlib import Path

from benchmarks.file import standings
from contest import Contest


def prepare(build: Path) -> Contest:
    return standings(build, "With byes", "byes", "byes")
