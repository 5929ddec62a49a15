"""How an event's cost grows with its size, for shapes that could make it grow with the square."""

from collections.abc import Callable
from pathlib import Path

from contest import Contender, Contest, Reading, Run

Files = dict[str, str]
SIZES = (1_000, 3_000, 10_000)


def groups_of_four(count: int, divisions: int = 1) -> Files:
    """Groups that are played out, and then a knockout. The first listed wins every match."""
    pairs = ((1, 0, 1), (1, 2, 3), (2, 0, 2), (2, 1, 3), (3, 0, 3), (3, 1, 2))
    return {
        "rules.score": """use football
entrants "entrants.csv"
start "2027-03-01"
rank by pts, random
event {
  schedule 1 round per day
  stage groups {
    round_robin
    advance 2
  }
  stage last { knockout seeded }
}
""",
        "entrants.csv": "name,division,group,dropped\n"
        + "".join(f"P{n},D{n // 4 % divisions},G{n // 4},\n" for n in range(4 * count)),
        "results.csv": "round,a,b,goals\n"
        + "".join(
            f"{day},P{4 * group + a},P{4 * group + b},1-0\n"
            for group in range(count)
            for day, a, b in pairs
        ),
    }


def scaling(build: Path, title: str, write: Callable[[int], Files]) -> Contest:
    """Runs `scorec status` on an event of each number of groups."""

    def contender(size: int) -> Contender:
        folder = build / "bench/growth" / f"{write.__name__}-{size}"
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in write(size).items():
            (folder / name).write_text(text)

        def read(run: Run) -> Reading:
            has_everyone = run.output.count("\n") == 4 * size + 1
            return Reading(run.seconds / size * 1e6, has_everyone or size)

        files = [folder / "rules.score", folder / "results.csv"]
        return Contender(f"{size:,}", [build / "scorec", "status", *files, "--format=csv"], read)

    return Contest(title, "us a group", [contender(size) for size in SIZES])
