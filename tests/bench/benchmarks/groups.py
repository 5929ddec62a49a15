"""Ever more groups, followed by a knockout."""

from pathlib import Path

from contest import Contest
from growth import Files, groups_of_four, scaling


def groups(count: int) -> Files:
    return groups_of_four(count)


def prepare(build: Path) -> Contest:
    return scaling(build, "Groups of four, then a knockout", groups)
