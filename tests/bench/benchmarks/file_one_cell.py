"""As `file`, with scores such as `1450-800`."""

from pathlib import Path

from benchmarks.file import standings
from contest import Contest


def prepare(build: Path) -> Contest:
    return standings(build, "With both scores in one cell", "one_cell", "one_cell")
