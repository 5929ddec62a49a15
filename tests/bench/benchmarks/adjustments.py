"""Ever more groups, with an adjustment for each entrant."""

from pathlib import Path

from contest import Contest
from growth import Files, groups_of_four, scaling


def adjustments(count: int) -> Files:
    files = groups_of_four(count)
    return files | {
        "rules.score": files["rules.score"] + 'adjustments "adjustments.csv"\n',
        "adjustments.csv": "name,pts\n" + "".join(f"P{n},-1\n" for n in range(4 * count)),
    }


def prepare(build: Path) -> Contest:
    return scaling(build, "Groups of four, each of whom has a penalty", adjustments)
