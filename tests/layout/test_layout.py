"""The tree keeps the shape that docs/architecture.md gives it."""

import os
import re
import subprocess
import unittest
from collections import Counter, defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from harness.process import ROOT

# A folder may include its own files, those of its sub-folders, and those of any before it.
LAYERS = """
    runtime/score.h runtime/base runtime/program runtime/vm runtime/model runtime/rank runtime/play
    runtime/api runtime/event runtime/grid runtime/sheet runtime/load runtime/edit
    runtime/competition runtime/show grammar compiler/scorec.h compiler/resolve compiler/codegen
    compiler/correct compiler/compile. compiler/check compiler/prove compiler/explain
    compiler/formatter compiler/convert compiler/engine compiler/editor compiler/cli
""".split()
MOST_FILES = 30
SYSTEM_CALLS = """
    open fopen read write stat lstat fstat opendir mkdir unlink realpath getenv isatty exit printf
    fprintf puts fputs fwrite time clock_gettime timespec_get getpid stdin stdout stderr
""".split()

SOURCES = sorted(
    path.relative_to(ROOT)
    for tree in ("runtime", "grammar", "compiler")
    for path in (ROOT / tree).rglob("*")
    if path.suffix in (".c", ".h", ".re", ".y", ".def", ".inc")
    and not {"editors", "web"} & set(path.relative_to(ROOT).parts)
)


def layer(path):
    return next(index for index, start in enumerate(LAYERS) if str(path).startswith(start))


def text(path):
    return (ROOT / path).read_text()


def symbols():
    """What each compiled file defines, and what it uses."""
    built = Path(os.environ["SCOREC_BUILD"]) / "obj"
    defined, used = {}, defaultdict(set)
    for source in (path for path in SOURCES if path.suffix in (".c", ".re", ".y")):
        listing = subprocess.check_output(["nm", "-g", built / source.with_suffix(".o")], text=True)
        for *_, kind, name in map(str.split, listing.splitlines()):
            if kind == "U":
                used[source].add(name)
            else:
                defined[name] = source
    return defined, used


def anchors(page):
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text())
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("samples/**/*.md")]

    def test_every_link_leads_somewhere(self):
        for page in self.PAGES:
            for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(f"{page.relative_to(ROOT)}: {file}#{anchor}"):
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists() and (not anchor or anchor in anchors(target)))

    def test_the_index_lists_every_page(self):
        listed = set(re.findall(r"\(([\w-]+\.md)\)", text("docs/README.md")))
        self.assertEqual(listed | {"README.md"}, {page.name for page in ROOT.glob("docs/*.md")})


class Layout(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.defined, cls.used = symbols()

    def test_includes_run_one_way(self):
        includes = [
            (str(path), included)
            for path in SOURCES
            for included in re.findall(r'#include "(\w+/[^"]+)"', text(path))
        ]
        self.assertGreater(len(includes), 500)
        self.assertEqual([pair for pair in includes if layer(pair[1]) > layer(pair[0])], [])

    def test_no_files_call_each_other_in_a_circle(self):
        calls = {
            str(source): {str(self.defined[name]) for name in names if name in self.defined}
            for source, names in self.used.items()
        }
        self.assertGreater(sum(map(len, calls.values())), 500)
        try:
            TopologicalSorter(calls).prepare()
        except CycleError as error:
            self.fail(" is called by ".join(error.args[1]))

    def test_only_the_command_line_touches_the_system(self):
        # A C library may call the checked or the 64-bit form of a function in its place.
        plain = re.compile(r"(?:__)?(.+?)(?:64)?(?:_chk|_2)?$")
        folders = {
            str(source.parent)
            for source, names in self.used.items()
            if {plain.match(name)[1] for name in names} & set(SYSTEM_CALLS)
        }
        self.assertEqual(folders, {"compiler/cli"})

    def test_only_the_command_line_names_a_flag(self):
        flag = re.compile(r"(?<![-\w(;])--[a-z]{2}|`scorec ")
        literal = re.compile(r'/\*.*?\*/|\'(?:\\.|[^\'\n])\'|("(?:\\.|[^"\\\n])*")', re.S)
        folders = {
            str(path.parent)
            for path in SOURCES
            if any(map(flag.search, literal.findall(text(path))))
        }
        self.assertEqual(folders, {"compiler/cli"})

    def test_no_two_types_share_a_name(self):
        pattern = r"^(?:\} |typedef [^;\n]*[ *])(Sc[A-Z]\w*);"
        names = Counter(
            name
            for path in SOURCES
            for name in re.findall(pattern, text(path), re.M)
            if f"typedef struct {name} {name};" not in text(path)
        )
        self.assertGreater(len(names), 200)
        self.assertEqual([name for name, count in names.items() if count > 1], [])

    def test_a_folder_fits_on_a_screen(self):
        sizes = Counter(str(path.parent) for path in SOURCES)
        self.assertEqual({name: size for name, size in sizes.items() if size > MOST_FILES}, {})
