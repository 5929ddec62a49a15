"""Workbooks, built here part by part."""

import io
import struct
import zipfile

from harness.case import ScorecTest

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
COMPATIBILITY = "http://schemas.openxmlformats.org/markup-compatibility/2006"
SHEET = "xl/sheets/0.xml"
RULES = """point vp "Points" number step 0.001 editable primary
when gap.vp > 0 => win
rank by vp
"""
FORMATS = {164: "d\\-mmm", 165: "[Red]0.0&quot; days&quot;\\h", 166: "[h]:mm", 167: "0.0%"}
STYLES = [0, 14, 20, 22, *FORMATS]


def archive(parts, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method, compresslevel=1) as package:
        for name, contents in parts.items():
            package.writestr(name, contents)
    return data.getvalue()


def links(*targets):
    return "<Relationships>" + "".join(
        f'<Relationship Id="r{i}" Type="{LINKS}/{kind}" Target="{target}"/>'
        for i, (kind, target) in enumerate(targets)) + "</Relationships>"


def parts_of(*sheets, strings=(), hidden=(), properties="", settings="", merges=(), names=()):
    names = [*names, *(f"Tab {i}" for i in range(len(names), len(sheets)))]
    tabs = "".join(
        f'<sheet name="{names[i]}" r:id="r{i}" state="{"hidden" if i in hidden else "visible"}"/>'
        for i in range(len(sheets)))
    formats = "".join(f'<numFmt numFmtId="{i}" formatCode="{code}"/>'
                      for i, code in FORMATS.items())
    styles = "".join(f'<xf numFmtId="{i}"/>' for i in STYLES)
    merged = "".join(f'<mergeCell ref="{cells}"/>' for cells in merges)
    return {
        "_rels/.rels": links(("officeDocument", "xl/book.xml")),
        "xl/book.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}"><workbookPr {properties}/>'
                       f"<sheets>{tabs}</sheets>{settings}</workbook>",
        "xl/_rels/book.xml.rels": links(
            *[("worksheet", f"sheets/{i}.xml") for i in range(len(sheets))],
            ("styles", "/xl/Styles.xml"), ("sharedStrings", "../text.xml")),
        "xl/styles.xml": f'<styleSheet><numFmts>{formats}</numFmts><cellStyleXfs><xf numFmtId="14"'
                         f"/></cellStyleXfs><cellXfs>{styles}</cellXfs></styleSheet>",
        "text.xml": "<sst>" + "".join(f"<si>{each}</si>" for each in strings) + "</sst>",
        **{f"xl/sheets/{i}.xml": f'<worksheet xmlns="{MAIN}"><sheetData>{rows}</sheetData>'
                                 f"<mergeCells>{merged}</mergeCells></worksheet>"
           for i, rows in enumerate(sheets)},
    }


def book(*sheets, **options):
    return archive(parts_of(*sheets, **options))


def number(value, shown=0):
    return f'<c s="{STYLES.index(shown)}"><v>{value}</v></c>'


def cell(value):
    if not isinstance(value, str):
        return number(value)
    return value if value.startswith("<") else f'<c t="inlineStr"><is><t>{value}</t></is></c>'


def row(*cells, at=None):
    return (f'<row r="{at}">' if at else "<row>") + "".join(map(cell, cells)) + "</row>"


HEADER = row("a", "b", "a.vp", "b.vp")
GAME = HEADER + row("Ann", "Bo", 2, 1)
LATER = row("Cy", "Di", 0, 3)
EMPTY = "<c/>"
ERROR = '<c t="e"><f>A1</f><v>#REF!</v></c>'
UNCOMPUTED = "<c><f>1+1</f><v/></c>"
RECALCULATE = '<calcPr fullCalcOnLoad="1"/>'


def alternatives(choice, fallback=None):
    other = "" if fallback is None else f"<m:Fallback>{fallback}</m:Fallback>"
    return (f'<m:AlternateContent xmlns:m="{COMPATIBILITY}">'
            f'<m:Choice Requires="x">{choice}</m:Choice>{other}</m:AlternateContent>')


class Workbooks(ScorecTest):
    def run_on(self, data, *options, status=0):
        self.write("rules.score", RULES)
        return self.scorec("run", "rules.score", "-", *options, stdin=data, status=status)

    def assert_same(self, data, rows="Ann,Bo,2,1"):
        result = self.run_on(data)
        self.assertEqual((result.out, result.err), (self.run_on("a,b,a.vp,b.vp\n" + rows).out, ""))

    def assert_refused(self, data, message):
        err = self.run_on(data, status=1).err
        self.assertIn(message, err)
        self.assertEqual(err.count("error:"), 1, err)

    def test_strings(self):
        strings = ["<t/>", "<r><rPr><b/></rPr><t>Lee, </t></r> <r><t>&quot;Zoë&quot;</t></r>"
                           "<rPh><t>zo</t></rPh>"]
        rows = row('<c t="s"><v>1</v></c>', "B_x00F8__x000A__x005F_x0041__xD83D__xDE00_", 2, 1)
        self.assert_same(book(HEADER + rows, strings=strings), '"Lee, ""Zoë""",Bø _x0041_😀,2,1')

    def test_prefixes(self):
        parts = parts_of(GAME)
        parts[SHEET] = (parts[SHEET].replace("<", "<x:").replace("<x:/", "</x:")
                        .replace("xmlns=", "xmlns:x="))
        self.assert_same(archive(parts))

    def test_sparse_rows_and_cells_under_a_title(self):
        rows = (row("Club; night", at=2) + row("a", "b", '<c r="Z4"/>', "a.vp", "b.vp", at=4)
                + row("Ann", "Bo\nB", '<c r="AA7"><v>2</v></c>', 1, at=7))
        self.assert_same(book(rows), "Ann,Bo B,2,1")
        bad = row("Cy", "Di", '<c r="AA90" t="e"><v>#DIV/0!</v></c>', 1, at=90)
        self.assert_refused(book(rows + bad),
                            ":90: error: cell AA90 of the sheet `Tab 0` has the error `#DIV/0!`")

    def test_numbers(self):
        for saved, meant in {"0.30000000000000004": "0.3", "1E-3": "0.0010", "1.234": "1.2340",
                             "-2.9999999999999996": "-3", "1.2E+3": "1200", "-0": "0"}.items():
            with self.subTest(saved):
                self.assert_same(book(HEADER + row("Ann", "Bo", number(saved), number(1, 165))),
                                 f"Ann,Bo,{meant},1")

    def test_formulas(self):
        name = '<c t="str"><f>X1</f><v>Ann</v></c>'
        self.assert_same(book(HEADER + row(name, "Bo", "<c><f>1+1</f><v>2</v></c>", 1)
                              + row('<c t="str"><f>""</f><v></v></c>')))
        zero = "<c><f>1-1</f><v>0</v></c>"
        self.assert_same(book(HEADER + row("Ann", "Bo", zero, 1)), "Ann,Bo,0,1")
        self.assert_same(book(HEADER + row(name, "Bo", "<c><f>1+1</f><v>2</v></c>", 0),
                              settings=RECALCULATE), "Ann,Bo,2,0")

    def test_formulas_that_were_never_worked_out(self):
        for saved, settings in [
            (UNCOMPUTED, ""),
            ('<c t="str"><f>Draw!A1</f></c>', ""),
            ('<c><f t="shared" si="0"/></c>', ""),
            ("<c><f>1+1</f><v>0</v></c>", RECALCULATE),
            ('<c t="str"><f>X1</f><v>0</v></c>', '<calcPr fullCalcOnLoad="true"/>'),
            ('<c t="str"><f>X1</f><v></v></c>', RECALCULATE),
            ('<c t="b"><f>X1</f><v>0</v></c>', RECALCULATE),
        ]:
            with self.subTest(saved):
                self.assert_refused(book(GAME + row("Cy", "Di", saved, 1), settings=settings),
                                    ":3: error: cell C3 of the sheet `Tab 0` has a formula that")

    def test_an_array_formula_that_reaches_a_column_that_is_read(self):
        rows = (row("a", "b", "a.vp", "b.vp", "note", "forfeit")
                + row("Ann", "Bo", 2, 1, '<c><f t="array" ref="E2:F2">X1:Y1</f><v>0</v></c>', 0))
        self.assert_refused(book(rows, settings=RECALCULATE), ":2: error: cell E2")

    def test_a_zero_within_an_array_formula(self):
        def array(cells):
            return f'<c><f t="array" ref="{cells}">X1:Y2</f><v>1</v></c>'

        across = HEADER + row("Ann", "Bo", array("C2:D2"), 0)
        self.assert_refused(book(across, settings=RECALCULATE), ":2: error: cell D2")
        self.assert_same(book(across), "Ann,Bo,1,0")
        down = HEADER + row("Ann", "Bo", array("C2:C3"), 0)
        self.assert_refused(book(down + LATER, settings=RECALCULATE), ":3: error: cell C3")
        self.assert_same(book(down + row() + LATER, settings=RECALCULATE), "Ann,Bo,1,0\nCy,Di,0,3")

    def test_a_fault_in_any_column_that_is_read(self):
        names = ["round", "group", "a", "b", "a.vp", "b.vp", "forfeit"]
        for fault in ERROR, UNCOMPUTED:
            for i, letter in enumerate("ABCDEFG"):
                with self.subTest(fault=fault, column=letter):
                    cells = [1, "A", "Ann", "Bo", 2, 1, EMPTY]
                    self.assert_refused(book(row(*names) + row(*cells[:i], fault, *cells[i + 1:])),
                                        f":2: error: cell {letter}2")
                    header = row(*names[:i], fault, *names[i + 1:])
                    self.assert_refused(book(header + row(*cells)), f":1: error: cell {letter}1")

    def test_a_fault_where_nothing_is_read(self):
        for fault in ERROR, UNCOMPUTED:
            rows = (row("Spring Cup", fault) + row("a", "b", "a.vp", "b.vp", "check")
                    + row("Ann", "Bo", 2, 1, fault, fault) + row(*[EMPTY] * 4, fault))
            self.assert_same(book(rows, row("Notes", fault)))

    def test_a_value_that_is_saved_twice_is_read_once(self):
        for saved in [
            '<c t="inlineStr"><v>2</v><is><t>2</t></is></c>',
            '<c t="inlineStr"><is><t>2</t></is><v>0</v></c>',
            "<c><v>2</v><is><t>two</t></is></c>",
            '<c t="inlineStr"><v>2</v></c>',
            "<c><v>2</v><extLst><ext><v>7</v></ext></extLst></c>",
            f'<c>{alternatives("<v>7</v>", "<v>2</v>")}</c>',
            alternatives(number(7), number(2)),
        ]:
            with self.subTest(saved):
                self.assert_same(book(HEADER + row("Ann", "Bo", saved, 1)))
        self.assert_same(book(HEADER + alternatives(LATER, row("Ann", "Bo", 2, 1))
                              + alternatives("<setting/>")))
        name = alternatives("<r><t>Ann</t></r>", "<r><t>Ann</t></r>")
        self.assert_same(book(HEADER + row('<c t="s"><v>0</v></c>', "Bo", 2, 1), strings=[name]))
        self.assert_refused(book(GAME + alternatives(LATER)), "only the program that saved them")

    def test_a_value_under_a_merge_is_not_read(self):
        header = row("a", "b", "a.vp", "b.vp", "note", "forfeit")
        for hidden in "a", ERROR:
            rows = header + row("Ann", "Bo", 2, 1, "late, &quot;x&quot;", hidden)
            self.assert_same(book(rows, merges=["E2:F2"]))
        self.assert_same(book(GAME + LATER, merges=[f"{each}2:{each}3" for each in "ABCD"]))
        self.assert_refused(book(GAME, merges=["C2:D2"]), ":2: error: `b.vp` is empty")

    def test_a_label_that_is_merged_down_is_each_rows(self):
        rows = (row("Week", "group", "a", "b", "a.vp", "b.vp") + row(1, "A", "Ann", "Bo", 2, 1)
                + row(7, EMPTY, "Cy", "Di", 0, 3) + row() + row(2, "B", "Eva", "Flo", 1, 1))
        clean = "round,group,a,b,vp\n1,A,Ann,Bo,2-1\n1,A,Cy,Di,0-3\n2,B,Eva,Flo,1-1\n"
        self.assertEqual(self.run_on(book(rows, merges=["B2:B3", "A2:A4"]), "--matches").out,
                         self.run_on(clean, "--matches").out)

    def test_a_score_that_is_merged_down_is_in_doubt(self):
        self.assert_refused(book(GAME + LATER, merges=["C2:C3"]),
                            ":2: error: cell C2 of the sheet `Tab 0` is merged over several rows")

    def test_a_forfeit_that_is_merged_down_is_in_doubt(self):
        rows = (row("a", "b", "vp", "forfeit") + row("Ann", "Bo", EMPTY, "a")
                + row("Cy", "Di", "1-0"))
        self.assert_refused(book(rows, merges=["D2:D3"]),
                            ":2: error: cell D2 of the sheet `Tab 0` is merged over several rows")

    def test_a_name_that_is_merged_down_is_each_rows(self):
        self.assert_same(book(GAME + row(EMPTY, "Cy", 0, 3), merges=["A2:A3"]),
                         "Ann,Bo,2,1\nAnn,Cy,0,3")

    def test_cells_that_are_not_scores(self):
        for saved, properties, shown in [
            (number(46054, 14), "", "`2026-02-01`: a spreadsheet seems to have turned"),
            (number(44592, 164), 'date1904="1"', "`2026-02-01`"),
            (number(46054.770833333328, 22), "", "`2026-02-01 18:30`"),
            (number(59, 14), "", "`1900-02-28`"),
            (number(121 / 1440, 20), "", "`02:01:00`: a spreadsheet seems to have turned"),
            (number(1.0625, 166), "", "`25:30:00`"),
            (number(0.07, 167), "", "`7%`"),
            ('<c t="d"><v>2026-02-01T00:00:00Z</v></c>', "", "`2026-02-01`"),
            ('<c t="b"><v>1</v></c>', "", "`TRUE`"),
            ('<c t="b"><v>0</v></c>', "", "`FALSE`"),
        ]:
            with self.subTest(saved):
                rows = row("a", "b", "vp") + row("Ann", "Bo", saved)
                data = book(rows, properties=properties)
                self.assert_refused(data, f":2: error: `vp` is {shown}")

    def test_entrants_and_adjustments(self):
        self.write("entrants", book(row("name", "dropped") + row("Ann", number(46054.5, 22))
                                    + row("Bo") + row("Cy")))
        self.write("adjust", book(row("name", "vp") + row("Cy", 7)))
        options = "--entrants entrants --adjust adjust --start 2026-01-01 --format csv".split()
        self.assertIn("1,Cy,0,0,0,0,7", self.run_on(book(GAME), *options).out)

    def test_a_points_table(self):
        table = [("0-100", "10-10"), ("101-200", "11-9"), ("201+", "12-8")]
        text = "".join(f"{gap},{points}\n" for gap, points in table)
        self.assertEqual(
            self.scorec("convert", "-", stdin=book("".join(row(*each) for each in table))).out,
            self.scorec("convert", "-", stdin=text).out)

    def test_a_points_table_among_other_sheets(self):
        table = row("0-100", "10-10") + row("101+", "11-9")
        self.assertIn("gap >= 101", self.scorec("convert", "-", stdin=book(row("Hi"), table)).out)
        for data, message in [(book(table, table), "the sheet `Tab 1` has a table"),
                              (book(table + row(UNCOMPUTED, UNCOMPUTED)), ":3: error: cell A3")]:
            self.assertIn(message, self.scorec("convert", "-", stdin=data, status=1).err)

    def test_sheets_without_results_may_stand_beside_them(self):
        for other in [
            "",
            row("Spring Cup") + row("Doors open", "9:30"),
            row("Name", "Club", "Rating", "Age") + row("Ann", "Ash", 1500, 30),
            row("#", "Club", "P", "vp") + row(1, "Ann", 1, 2),
            row("Table", "Home", "Away", "Time") + row(1, "Ann", "Cy", "14:30"),
            HEADER + row("Ann", "Cy"),
            row("Board", "White", "Elo", "Black", "Elo") + row(1, "Ann", 1500, "Cy", 1600),
            row("Home", "Away", "Round") + row("Cy", "bye", 5),
            row("Team", "Home", "Away", "vp") + row("Ann", 1, 0, 2),
            row("Team", "Home", "Away") + row("Ann", "3-1", "2-2"),
            row("Name", "Nemesis", "Rating", "Age") + row("Ann", "Bo", 1500, 30),
            row("Ann", 3, 6, EMPTY, "Bo", 3, 4),
            row(1, 1, "Ann", "Bo"),
            row(EMPTY, "Spring Cup", "Season", "2026-27") + row("Fee", "Adults", 5, "Juniors", 2),
        ]:
            with self.subTest(other):
                self.assert_same(book(other, GAME, other, other, hidden=[3]))

    def test_results_on_another_sheet(self):
        for line, other in [
            (2, HEADER + LATER),
            (2, GAME),
            (3, row("Autumn") + row("Home", "Away", "Score") + row("Cy", "Di", "0-3")),
            (2, row("Home", "Away", "Full time") + row("Cy", "Di", "0-3")),
            (2, row("a", "b", "vp", "forfeit") + row("Cy", "Di", EMPTY, "a")),
            (2, HEADER + row("Cy", "Di", UNCOMPUTED, EMPTY)),
            (1, LATER),
            (2, row("a", "b", "a.pv", "b.pv") + row("Ann", "Bo", 0, 5)),
            (2, row("Home", "Away") + row("Cy", "Di", 1, 0)),
            (1, row(2, "Sunday", "Bo", 1, 0, "Ann")),
            (2, row("Heim", "Gast", "Ergebnis") + row("Ann", "Bo", "1:0")),
            (2, HEADER + row("Cy", "bye")),
            (2, HEADER + row(3, 4, 1, 0)),
        ]:
            with self.subTest(other):
                self.assert_refused(book(GAME, row("Notes"), other),
                                    f":{line}: error: the sheet `Tab 2` has results that would be")

    def test_a_row_that_may_be_a_strangers_result_earns_a_note(self):
        other = row("Heim", "Ergebnis", "Gast") + row("Eva", "1-0", "Flo")
        self.assertIn(":2: note: only the sheet `Tab 0` is read for results, not `Tab 1`",
                      self.run_on(book(GAME, other)).err)

    def test_a_visible_copy_loses_nothing(self):
        both = "Ann,Bo,2,1\nCy,Di,0,3"
        printed = row("Ann", "2-1", "Bo") + row("Cy", "0-3", "Di")
        for copy in GAME + LATER, printed:
            self.assert_same(book(GAME + LATER, copy), both)
        self.assert_refused(book(GAME + LATER, GAME), "would be left out")
        first = row("round", "a", "b", "vp") + row(1, "Ann", "Bo", "2-1")
        derived = row("round", "a", "b", "x", "y") + row(1, "Ann", "Bo", 3, 0)
        rounds = first + row(2, "Cy", "Di", "0-3")
        self.assertEqual(self.run_on(book(derived, rounds, first)), self.run_on(book(rounds)))
        unplayed = row("round", "a", "b", "vp") + row(1, "Ann", "Bo") + row(1, "Cy", "Di", "0-3")
        self.assert_refused(book(unplayed, derived), "would be left out")

    def test_a_sheet_may_be_ignored_by_its_name(self):
        self.assert_same(book(HEADER + LATER, GAME, names=["Ignore - last year"]))

    def test_pairings_on_another_sheet_matter_to_the_next_round(self):
        self.write("rules.score", RULES + "event { stage main { swiss 3 rounds } }\n")
        header = row("round", "a", "b", "vp")
        played = header + row(1, "Ann", "Bo", "2-1") + row(1, "Cy", "Di", "0-3")
        self.write("all", book(played, header + row(1, "Ann", "Bo") + row(2, "Ann", "Cy")))
        self.scorec("run", "rules.score", "all")
        self.assertIn("all:3: error: the sheet `Tab 1` has pairings that would be left out",
                      self.scorec("next", "rules.score", "all", status=1).err)

    def test_staff_are_not_entrants(self):
        entrants = row("name") + row("Ann") + row("Bo")
        self.write("all", book(row("Name", "Phone") + row("Joe", 123), entrants, names=["Staff"]))
        result = self.run_on(book(GAME), "--entrants", "all")
        self.assertEqual(result.out, self.run_on(book(GAME)).out)
        self.assertIn("note: only the sheet `Tab 1` is read for entrants, not `Staff`", result.err)
        self.write("all", book(row("name") + row("Joe"), entrants, names=["Staff"]))
        self.assertIn("would be left out", self.run_on(book(GAME), "--entrants=all", status=1).err)

    def test_the_sheet_is_named_when_none_has_a_header(self):
        err = self.run_on(book(row("Spring Cup"), row("Notes")), status=1).err
        self.assertIn("no sheet has the header of results, so `Tab 0` is read", err)

    def test_a_hidden_sheet_may_only_be_a_copy(self):
        self.assert_same(book(GAME, GAME, hidden=[0]))
        self.assert_refused(book(HEADER + LATER, GAME, hidden=[0]), "the hidden sheet `Tab 0` has")
        self.assert_refused(book(row("Notes"), GAME, hidden=[1]), "`Tab 1`, which is hidden")

    def test_one_workbook_may_hold_all_three_files(self):
        standings = row("Rank", "Name", "vp") + row(1, "Ann", 2) + row(2, "Bo", 1)
        entrants = row("name") + row("Ann") + row("Bo") + row("Cy")
        self.write("all", book(standings, GAME, row("name", "vp") + row("Cy", 7), entrants))
        out = self.run_on(book(GAME), *"--entrants all --adjust all --format csv".split()).out
        self.assertEqual(out.split()[1:], ["1,Cy,0,0,0,0,7", "2,Ann,1,1,0,0,2", "3,Bo,1,0,0,1,1"])

    def test_entrants_and_adjustments_on_another_sheet(self):
        entrants = row("name") + row("Ann") + row("Bo") + row("Cy")
        penalty = row("name", "vp") + row("Ann", -1)
        for option, first, second, noun in [
            ("--entrants", entrants, entrants + row("Di"), "entrants"),
            ("--entrants", entrants, row("Player") + row("Di"), "entrants"),
            ("--entrants", entrants, row("name", "dropped") + row("Cy", 1), "entrants"),
            ("--adjust", penalty, penalty, "adjustments"),
        ]:
            with self.subTest(second):
                self.write("other", book(first, second))
                self.assertIn(f"the sheet `Tab 1` has {noun} that would be left out",
                              self.run_on(book(GAME), option, "other", status=1).err)

    def test_rows_are_not_appended(self):
        self.write("rules.score", RULES + "event { stage league { round_robin } }\n")
        self.write("entrants.csv", "name\nAnn\nBo\n")
        for data, kind in (book(HEADER), "a workbook"), (b"[]", "JSON"):
            path = self.write("results", data)
            result = self.scorec("next", "rules.score", "results", "--entrants", "entrants.csv",
                                 "--append", status=1)
            self.assertIn(f"cannot add rows: it is {kind}", result.err)
            self.assertEqual(path.read_bytes(), data)

    def test_other_kinds_of_file(self):
        compound = bytes.fromhex("d0cf11e0a1b11ae1").ljust(1024, b"\0")
        for message, data in {
            "old Excel file (.xls)": compound,
            "password": compound + "EncryptedPackage\0".encode("utf-16-le"),
            "OpenDocument": archive({"mimetype": "", "content.xml": ""}),
            "not an .xlsx workbook": archive({"results.csv": ""}),
            "not a workbook": archive({"_rels/.rels": links(("officeDocument", "word/d.xml"))}),
            "is empty": book(""),
        }.items():
            with self.subTest(message):
                self.assert_refused(data, message)

    def test_damage(self):
        parts = parts_of(GAME)
        for message, data in [
            ("cut short", book(GAME)[:-40]),
            ("cannot be unpacked", archive(parts, zipfile.ZIP_STORED).replace(b">2<", b">3<")),
            ("not well formed", book(GAME + "<row>")),
            ("not well formed (on the sheet `Tab 1`)", book(GAME, "<row>")),
            (f"it has no `{SHEET}`", archive({k: v for k, v in parts.items() if k != SHEET})),
            ("text of a cell is missing", book(row('<c t="s"><v>0</v></c>'))),
            ("a row is out of order", book(GAME + row("Cy", at=1))),
            ("a row is out of order or beyond", book(row("Cy", at=2_000_000_000))),
            ("a cell is out of order or beyond", book(row('<c r="ZZZZZZZZ1"><v>1</v></c>'))),
            ("has a DTD", archive({**parts, SHEET: '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'})),
            ("nested too deeply", book("<a>" * 100)),
            ("tag over 1 MiB", book(f'<row a="{"x" * (2 << 20)}"/>')),
            ("cell is longer", book(row("x" * (1 << 19)))),
        ]:
            with self.subTest(message):
                self.assert_refused(data, message)

    def test_size_limits(self):
        repeated = book(row('<c t="s"><v>0</v></c>') * 3000, strings=[f'<t>{"x" * 30_000}</t>'])
        self.assert_refused(repeated, "64 MiB of text")
        data = bytearray(book(GAME))
        struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, 1 << 30)  # the sheet's size
        self.assert_refused(bytes(data), "256 MiB unpacked")


class SideRows(ScorecTest):
    RULES = "sides 2 to 4\npoint pts number primary\nalways => self = 10 - place\n"
    HEADER = row("round", "name", "place")
    RACE = HEADER + row(1, "Ann", 1) + row(1, "Bo", 2)

    def run_on(self, *sheets, options=(), status=0, rules=RULES, **how):
        self.write("rules.score", rules)
        self.write("book.xlsx", book(*sheets, **how))
        result = self.scorec("run", "rules.score", "book.xlsx", "--format", "csv", *options,
                             status=status)
        return result.err + " ".join(
            "{1}={6}".format(*line.split(",")) for line in result.out.splitlines()[1:])

    def test_one_workbook_has_everything(self):
        sheets = (row("Spring Cup"), row("rank", "name", "played") + row(1, "Ann", 1),
                  row("name") + row("Ann") + row("Bo") + row("Cy"), self.RACE,
                  row("name", "R1") + row("Ann", 1) + row("Bo", 2),
                  row("name", "pts", "round") + row("Bo", 5, 1))
        options = "--adjust", "book.xlsx", "--entrants", "book.xlsx"
        self.assertEqual(self.run_on(*sheets, options=options), "Bo=13 Ann=9 Cy=0")
        self.assertEqual(self.run_on(*sheets[2:4], options=("--entrants", "book.xlsx")),
                         "Ann=9 Bo=8 Cy=0")

    def test_no_result_is_left_out(self):
        for other in (self.HEADER + row(2, "Ann", 1), row("Pos", "Name") + row(1, "Bo"),
                      row(2, "Ann", 1), row("name", "R1", "R2") + row("Ann", 1, 2)):
            with self.subTest(other):
                self.assertIn("would be left out", self.run_on(self.RACE, other, status=1))

    def test_a_round_may_be_merged_over_its_rows(self):
        sheet = self.HEADER + row(1, "Ann", 1) + row(EMPTY, "Bo", 2)
        self.assertEqual(self.run_on(sheet, merges=["A2:A3"]), "Ann=9 Bo=8")

    def test_rules_for_two_sides(self):
        sides = row("match", "name", "vp") + row(1, "Cy", 3) + row(1, "Di", 0)
        self.assertEqual(self.run_on(row("Cover"), sides, rules=RULES), "Cy=3 Di=0")
        self.assertEqual(self.run_on(sides, GAME, rules=RULES), "Ann=2 Bo=1")
