"""From a large CSV file to standings, beside DuckDB."""

import csv
import io
import os
import subprocess
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from contest import HERE, Contender, Contest, Reading, Run

GAMES, PLAYERS = 5_000_000, 100_000
THREADS = 2  # as in duckdb/setup.sql
COLUMNS = ("name", "tp", "gap.vp", "wins", "group")


def games_file(build: Path, games: int, shape: str = "plain") -> Path:
    path = build / "bench" / f"{shape}-{games}-{PLAYERS}.csv"
    if not path.exists():
        partial = path.with_suffix(".part")
        with partial.open("wb") as out:
            command = [str(build / "bench/gen"), str(games), str(PLAYERS), shape]
            subprocess.run(command, stdout=out, check=True)
        partial.rename(path)
    return path


def digest(rows: Iterable[Sequence[str]]) -> tuple[int, int]:
    """Everyone's totals, and the order of the totals. Those level may be listed in any order."""
    totals = order = 0
    for row in rows:
        totals += hash(tuple(row))
        order = hash((order, *row[1:]))
    return totals, order


def read_ours(run: Run) -> Reading:
    rows = csv.DictReader(io.StringIO(run.output))
    columns = [name for name in COLUMNS if name in (rows.fieldnames or ())]
    return Reading(run.seconds, digest([row[name] for name in columns] for row in rows))


def read_duckdb(run: Run) -> Reading:
    return Reading(run.seconds, digest(csv.reader(io.StringIO(run.output))))


def scorec(build: Path, rules: str, games: Path, read: Callable[[Run], Reading]) -> Contender:
    options = ["--format", "csv", "--threads", str(THREADS)]
    return Contender("scorec", [build / "scorec", "run", HERE / rules, games, *options], read)


def duckdb(query: str, games: Path, read: Callable[[Run], Reading]) -> Contender:
    scripts = [f".read '{HERE / 'duckdb' / name}.sql'" for name in ("setup", query)]
    return Contender(
        "DuckDB",
        [os.environ.get("DUCKDB", "duckdb"), "-csv", "-noheader", ":memory:", *scripts],
        read,
        install="conda install -c conda-forge duckdb-cli, or set DUCKDB to its path",
        environment={"GAMES": str(games)},
    )


def standings(build: Path, title: str, shape: str, query: str) -> Contest:
    """`shape` is one that gen.c knows, and `query` is one in duckdb/."""
    games = games_file(build, GAMES, shape)
    return Contest(
        f"{title}: {GAMES:,} matches, {PLAYERS:,} players, {THREADS} threads",
        "s",
        [scorec(build, "workload.score", games, read_ours), duckdb(query, games, read_duckdb)],
    )


def prepare(build: Path) -> Contest:
    return standings(build, "File to standings", "plain", "plain")
