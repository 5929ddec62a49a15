"""Runs programs that do the same job in turn, checks that they agree, and compares them."""

import os
import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent


class Failure(Exception):
    """A program failed, or gave another answer than scorec."""


@dataclass(frozen=True)
class Run:
    output: str
    seconds: float
    peak_mib: float


@dataclass(frozen=True)
class Reading:
    """What a run cost, in the contest's unit, and the answer that all must share."""

    cost: float
    answer: object


@dataclass(frozen=True)
class Contender:
    name: str
    command: Sequence[str | Path]
    read: Callable[[Run], Reading]
    install: str = ""
    environment: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Contest:
    """The first contender is scorec."""

    title: str
    unit: str
    contenders: Sequence[Contender]


def run(contender: Contender) -> Run:
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as output,
        tempfile.TemporaryFile("w+", encoding="utf-8") as errors,
    ):
        start = time.perf_counter()
        process = subprocess.Popen(
            contender.command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
            env=os.environ | contender.environment,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            errors.seek(0)
            raise Failure(
                f"{contender.name} exited with status {process.returncode}\n{errors.read()}"
            )
        output.seek(0)
        return Run(output.read(), seconds, usage.ru_maxrss / 1024)


def memory_text(peak_mib: float) -> str:
    """A child's peak starts at this program's own, so one no higher than that is only a bound."""
    own = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"{'<' if peak_mib <= own else ''}{peak_mib:.0f} MiB"


def hold(contest: Contest, repeats: int) -> None:
    """Prints each contender's median. Runs are interleaved so that noise falls on all alike."""
    print(f"{contest.title} (median of {repeats})", flush=True)
    ours, *peers = contest.contenders
    present = [ours, *(peer for peer in peers if shutil.which(peer.command[0]))]
    costs: dict[str, list[float]] = {contender.name: [] for contender in present}
    peaks = dict.fromkeys(costs, 0.0)
    expected = None
    for _ in range(repeats):
        for contender in present:
            result = run(contender)
            reading = contender.read(result)
            expected = reading.answer if expected is None else expected
            if reading.answer != expected:
                raise Failure(f"{contender.name} and {ours.name} give different answers")
            costs[contender.name].append(reading.cost)
            peaks[contender.name] = max(peaks[contender.name], result.peak_mib)

    for contender in contest.contenders:
        name = contender.name
        if name not in costs:
            print(f"  {name:<14} is missing: {contender.install}")
            continue
        cost = statistics.median(costs[name])
        ratio = cost / statistics.median(costs[ours.name])
        verdict = "" if contender is ours else f"  {ratio:5.1f} times {ours.name}'s time"
        print(f"  {name:<14} {cost:8.2f} {contest.unit} {memory_text(peaks[name]):>10}{verdict}")
