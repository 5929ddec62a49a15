"""Ever more divisions, of ten groups each."""

from pathlib import Path

from contest import Contest
from growth import Files, groups_of_four, scaling


def divisions(count: int) -> Files:
    return groups_of_four(count, divisions=count // 10)


def prepare(build: Path) -> Contest:
    return scaling(build, "Groups of four, ten to a division", divisions)
