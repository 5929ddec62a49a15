"""As `file`, with each name in quotes around a comma."""

from pathlib import Path

from benchmarks.file import standings
from contest import Contest


def prepare(build: Path) -> Contest:
    return standings(build, "With names in quotes", "quotes", "plain")
