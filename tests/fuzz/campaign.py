"""Runs fuzzers one after another, seeded from the project's own files. See docs/testing.md."""

import argparse
import hashlib
import io
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Callable, Iterator

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SNIPPET = re.compile(r"^```(\w+)[^\n]*\n(.*?)^```|<<'?(\w+)'?[^\n]*\n(.*?)^> \3$", re.M | re.S)
RULE_SETS, JOBS = 11, 14  # as in targets/results.c


def files(*patterns: str) -> list[Path]:
    return [path for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def snippets(*languages: str) -> Iterator[bytes]:
    """The pages' blocks in these languages; `console` gives their here-documents."""
    for page in files("docs/*.md", "tests/cli/*.md"):
        for language, block, _, _ in SNIPPET.findall(page.read_text(encoding="utf-8")):
            if language == "console" and language in languages:
                for _, _, _, document in SNIPPET.findall(block):
                    yield re.sub(r"(?m)^> ?", "", document).encode()
            elif language in languages:
                yield block.encode()


def rule_files() -> list[Path]:
    return files("stdlib/*.score", "samples/**/*.score", "tests/language/**/*.score")


def outputs(*commands: list[object]) -> Iterator[bytes]:
    for command in commands:
        result = subprocess.run([str(word) for word in command], capture_output=True, check=False)
        if result.returncode == 0:
            yield result.stdout


def language_seeds(_: Path) -> Iterator[bytes]:
    yield from (path.read_bytes() for path in rule_files())
    yield from snippets("score")


def table_seeds(_: Path) -> Iterator[bytes]:
    tests = (ROOT / "tests/cli/test_convert.py").read_text(encoding="utf-8")
    for table in re.findall(r'\("(.*?)",', tests):
        yield b"\0" + table.replace("\\n", "\n").replace("\\t", "\t").encode()
    yield from (b"\0" + table for table in snippets("text"))


def import_seeds(scorec: Path) -> Iterator[bytes]:
    templates = files("stdlib/*.score")
    yield from outputs(*([scorec, "export", "--leave-out", path] for path in templates))
    yield from snippets("json")


def bytecode_seeds(scorec: Path) -> Iterator[bytes]:
    yield from outputs(*([scorec, path, "-o", "/dev/stdout"] for path in rule_files()))


def workbook() -> bytes:
    """Not compressed, so that a changed byte reaches the XML."""
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def links(**targets: str) -> str:
        each = (
            f'<Relationship Id="{kind}" Type="{office}/{kind}" Target="{target}"/>'
            for kind, target in targets.items()
        )
        return f"<Relationships>{''.join(each)}</Relationships>"

    def row(*texts: str) -> str:
        return "<row>" + "".join(f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in texts)

    parts = {
        "_rels/.rels": links(officeDocument="b"),
        "b": f'<workbook xmlns:r="{office}"><sheets><sheet name="A" r:id="worksheet"/></sheets>'
        "</workbook>",
        "_rels/b.rels": links(worksheet="w", styles="s", sharedStrings="t"),
        "s": '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="d-m"/></numFmts>'
        '<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>',
        "t": "<sst><si><t>B_x006F_</t></si></sst>",
        "w": f"<worksheet><sheetData>{row('a', 'b', 'a.vp', 'b.vp', 'day')}</row>{row('Ann')}"
        '<c t="s"><v>0</v></c><c r="C2"><v>2.5</v></c><c><v>1</v></c><c s="1"><v>46000</v></c>'
        "</row></sheetData></worksheet>",
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as package:
        for name, text in parts.items():
            package.writestr(zipfile.ZipInfo(name), text)
    return data.getvalue()


def whole_events() -> Iterator[bytes]:
    for results in files("tests/releases/*/*/results.csv"):
        yield results.read_bytes() + b"\n====\n" + results.with_name("entrants.csv").read_bytes()


def results_seeds(_: Path) -> Iterator[bytes]:
    """Everything under each set of rules: the first kinds with every job, and the rest with one."""
    for data in [*(path.read_bytes() for path in files("tests/fuzz/seeds/*")), *whole_events()]:
        yield from (bytes([choice]) + data for choice in range(RULE_SETS * JOBS))
    samples = [path.read_bytes() for path in files("samples/**/*.csv")]
    for turn, data in enumerate([*samples, workbook(), *snippets("csv", "json", "console")]):
        for rules in range(RULE_SETS):
            yield bytes([(turn + rules) % JOBS * RULE_SETS + rules]) + data


SEEDS: dict[str, Callable[[Path], Iterator[bytes]]] = {
    "bytecode": bytecode_seeds,
    "import": import_seeds,
    "language": language_seeds,
    "results": results_seeds,
    "table": table_seeds,
}


def starting_inputs(target: str, scorec: Path) -> Iterator[bytes]:
    yield from SEEDS[target](scorec)
    yield from (path.read_bytes() for path in files(f"tests/fuzz/found/{target}/*"))


def run(target: str, build: Path, seconds: int) -> bool:
    corpus, log = build / "fuzz/corpus" / target, build / f"fuzz/{target}.log"
    corpus.mkdir(parents=True, exist_ok=True)
    for seed in starting_inputs(target, build / "scorec"):
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    command = [
        str(build / "fuzz/fuzzers" / target),
        f"-max_total_time={seconds}",
        "-timeout=20",
        "-max_len=16384",
        f"-artifact_prefix={build}/fuzz/{target}-",
        *(f"-dict={words}" for words in HERE.glob(f"words/{target}.dict")),
        str(corpus),
    ]
    with log.open("wb") as output:
        status = subprocess.run(command, stdout=output, stderr=output, check=False).returncode
    lines = log.read_text(errors="replace").splitlines()
    print(f"{target}:", "\n".join(lines[-60:] if status else lines[-1:]), flush=True)
    return status == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="+", choices=sorted(SEEDS))
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build's folder")
    parser.add_argument("--seconds", type=int, default=300, help="how long each target runs")
    options = parser.parse_args()
    passed = [run(target, options.build, options.seconds) for target in options.targets]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
