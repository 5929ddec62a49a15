"""Ever more groups, half of whose entrants drop out on a date."""

from pathlib import Path

from contest import Contest
from growth import Files, groups_of_four, scaling


def drops(count: int) -> Files:
    files = groups_of_four(count)
    header, *rows = files["entrants.csv"].splitlines()
    dated = [row + ("2027-03-04" if n % 4 > 1 else "") for n, row in enumerate(rows)]
    return files | {"entrants.csv": "\n".join([header, *dated, ""])}


def prepare(build: Path) -> Contest:
    return scaling(build, "Groups of four, of whom two drop on a date", drops)
