"""From a CSV file to standings by points and strength of schedule, beside DuckDB."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.file import PLAYERS, THREADS, digest, duckdb, games_file, scorec
from contest import Contest, Reading, Run

GAMES = 1_000_000
COLUMNS = ("name", "tp", "sos", "extended_sos")


def reading(run: Run, rows: Iterable[Sequence[str]]) -> Reading:
    """All play 20 matches, so each figure is a multiple of 1/8000 and six places are exact."""
    plain = ([name, *(f"{float(value):.6f}" for value in values)] for name, *values in rows)
    return Reading(run.seconds, digest(plain))


def read_ours(run: Run) -> Reading:
    rows = csv.DictReader(io.StringIO(run.output))
    return reading(run, ([row[name] for name in COLUMNS] for row in rows))


def read_duckdb(run: Run) -> Reading:
    return reading(run, csv.reader(io.StringIO(run.output)))


def prepare(build: Path) -> Contest:
    games = games_file(build, GAMES)
    return Contest(
        f"Points, sos and extended_sos: {GAMES:,} matches, {PLAYERS:,} players, {THREADS} threads",
        "s",
        [
            scorec(build, "schedule.score", games, read_ours),
            duckdb("schedule", games, read_duckdb),
        ],
    )
