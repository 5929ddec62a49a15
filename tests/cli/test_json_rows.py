"""Results, entrants and adjustments as JSON, JSON Lines and game reports."""

import json

from harness.case import ScorecTest

RULES = """point vp "Victory Points" number step 0.001 editable
point obj "Objective" player editable
point tp "Points" number primary
when gap.vp > 0 => self = 3, win
when obj => self +1
when bye => self = 2
rank by tp, vp
"""
HEADER = "round,a,b,a.vp,b.vp,a.obj,b.obj\n"


def row(a="Ann", b="Bo", **more):
    return {"a": a, "b": b, "a.vp": 2, "b.vp": 1, "obj": None, **more}


def report(names, *score, **more):
    return {"players": [{"name": name} for name in names], "score": score, **more}


def lines(*objects):
    return "".join(json.dumps(each) + "\n" for each in objects)


class JsonRows(ScorecTest):
    def run_on(self, data, *options, status=0):
        self.write("rules.score", RULES)
        data = data if isinstance(data, (str, bytes)) else json.dumps(data)
        return self.scorec("run", "rules.score", "-", *options, stdin=data, status=status)

    def assert_same(self, data, csv):
        result = self.run_on(data)
        self.assertEqual((result.out, result.err), (self.run_on(csv).out, ""))

    def assert_refused(self, data, message):
        err = self.run_on(data, status=1).err
        self.assertIn(message, err)
        self.assertEqual(err.count("error:"), 1, err)

    def test_every_arrangement_and_encoding(self):
        rows = [row("Zoë", 'Lee, "Bo"'), row("Cy", "Di\nJones", obj="b", notes=[{}])]
        csv = 'a,b,vp,obj\nZoë,"Lee, ""Bo""",2-1,\nCy,Di Jones,2-1,b\n'
        text = json.dumps(rows, indent=2, ensure_ascii=False)
        for data in (rows, text, lines(*rows), lines(*rows).replace("\n", "\r\n\r\n"),
                     text.encode("utf-16"), text.encode("utf-8-sig"), text.encode("cp1252")):
            with self.subTest(data=data):
                self.assert_same(data, csv)

    def test_nested_members_and_late_columns(self):
        nested = {"A": {"Name": "Cy", "VP": 5, "obj": True}, "b": {"name": "Di", "vp": 6}}
        first = {"a": "Ann", "b": "Bo", "a.vp": 2, "b.vp": 1, "b.obj": False}
        self.assert_same([first, nested], HEADER + ",Ann,Bo,2,1,,\n,Cy,Di,5,6,1,\n")

    def test_numbers_are_exact(self):
        data = '{"a": "Ann", "b": "Bo", "a.vp": 1.234, "b.vp": 1E-3, "obj": null}'
        self.assert_same(data, HEADER + ",Ann,Bo,1.2340,0.0010,,\n")
        self.assert_same(data.replace("1.234", "-12e2"), HEADER + ",Ann,Bo,-1200,0.0010,,\n")
        self.assert_refused(data.replace("1.234", "0.30000000000000004"), "`a.vp`")

    def test_our_own_output_reads_back(self):
        csv = HEADER + "1,=Ann,Bo,2.5,1,1,\n1,Cy,,,,,\n"
        self.assert_same(self.run_on(csv, "--matches", "--format", "json").out, csv)

    def test_entrants_and_adjustments(self):
        self.write("entrants", lines({"name": "Ann"}, {"name": "Bo"}, {"name": "Cy"}))
        self.write("adjust", json.dumps({"name": "Cy", "tp": 7}))
        options = "--entrants", "entrants", "--adjust", "adjust", "--format", "csv"
        self.assertIn("1,Cy,0,0,0,0,7", self.run_on([row()], *options).out)
        self.assertIn("1,Cy,0,0,0,0,7", self.run_on([], *options).out)

    def test_messages_give_the_line_where_the_object_starts(self):
        bad = row("Cy", "Di", obj="Eve")
        self.assert_refused(lines(bad), "<stdin>:1: error: `obj`")
        self.assert_refused("\n" + lines(row(), bad), "<stdin>:3: error: `obj`")
        self.assert_refused(json.dumps([row(), bad], indent=1), "<stdin>:9: error: `obj`")
        self.assert_refused("\n" + json.dumps([row(), bad]), "<stdin>:2: error: item 2: `obj`")
        self.assert_refused("\n" + json.dumps([{"a": "A", "b": "B", "vp": "1-0"}] * 2),
                            "<stdin>:2: error: there is no column `obj`")
        twice = self.run_on([row(round=1)] * 2, status=1)
        self.assertIn("item 2: this row repeats item 1", twice.err)

    def test_a_long_list_keeps_its_lines(self):
        rows = [row(round=number + 1) for number in range(20_000)]
        self.assert_refused(lines(*rows, row(obj="Eve", round=20_001)), "<stdin>:20001: error")

    def test_bad_json(self):
        good = json.dumps(row())
        for data, message in {
            f'{good}\n{{"a": 1,\n"a": 2}}': ":3: error: this is not valid JSON: duplicate",
            f"[{good}\n{good}]": ":2: error: this is not valid JSON: `,` or `]`",
            f"[{good}": "never closed",
            f"[{good},]": "not valid JSON",
            f"{good}\nend": ":2: error: this is not valid JSON",
            f"[{good},\n[1]]": ":2: error: this is not an object",
            f'{{"results": [{good}], "more": [{good}]}}': "`results` or of `more`",
            '{"a": "Ann", "A": "Bo"}': "`A` is given twice",
            '{"a":' * 100_000: "not valid JSON",
            '{"a": "' + "x" * (5 << 20) + '"}': "over 4 MiB",
            json.dumps({str(key): 1 for key in range(5000)}): "over 4096 different members",
            lines({str(key): 1 for key in range(4000)}, *[{"3999": 1}] * 5000): "in common",
        }.items():
            with self.subTest(message):
                self.assert_refused(data, message)

    def test_a_title_in_brackets_is_not_json(self):
        self.assert_same("[Club night]\n" + HEADER + "1,Ann,Bo,2,1,,\n", [row()])

    def test_reports(self):
        reports = [
            report(["Ann", "Bo"], {"VP": 9, "Obj": 1}, {"VP": 3, "Obj": None}, scoring={"a": []}),
            report(["Cy", "Di"], {"vp": 1}, {"vp": 2, "OBJ": True}, round=1, group={}, id=7),
            report(["Eve"]),
            report(["Ann", "Flo"]),
            report(["Bo", "Gus"], {"VP": None}, {}),
        ]
        rows = ",Ann,Bo,9,3,1,\n1,Cy,Di,1,2,,1\n,Eve,bye\n,Ann,Flo\n,Bo,Gus\n"
        self.assert_same(reports, HEADER + rows)

    def test_reports_need_not_mention_what_is_unset(self):
        self.assert_same(report(["Ann", "Bo"], {"VP": 9}, {"VP": 3}), HEADER + ",Ann,Bo,9,3,,\n")
        self.assert_same([report(["Ann", "Bo"]), report(["Cy"])], HEADER + ",Ann,Bo\n,Cy\n")

    def test_a_flag_under_another_key_is_noticed(self):
        data = report(["Ann", "Bo"], {"VP": 9, "Sec": 1}, {"VP": 3})
        flags = "--column a.obj=a.Sec --column b.obj=b.Sec"
        self.assert_refused(data, "--column a.obj=a.Sec")
        self.assert_refused(report(["Ann", "Bo"], {"VP": 9}, {"VP": 3, "Sec": True}),
                            "--column b.obj=b.Sec")
        self.assertEqual(self.run_on(data, *flags.split()).out,
                         self.run_on(HEADER + ",Ann,Bo,9,3,1,\n").out)

    def test_keys_that_cannot_be_a_missing_flag(self):
        data = report(["Ann", "Bo"], {"VP": 9, "Sec": 0, "Turns": 6}, {"VP": 3, "Turns": 6})
        self.assert_same(data, HEADER + ",Ann,Bo,9,3,,\n")

    def test_a_flag_with_a_default_is_not_looked_for(self):
        self.write("rules.score", RULES.replace("player editable", "player editable default 0"))
        data = lines(report(["Ann", "Bo"], {"VP": 9, "Sec": 1}, {"VP": 3}))
        self.assertEqual(self.scorec("run", "rules.score", "-", stdin=data).err, "")

    def test_bad_reports(self):
        self.assert_refused(report("ABC"), "has 3 players")
        self.assert_refused({"players": [{"name": "Ann"}, {"id": 2}]}, "has no name")
        self.assert_refused(report("AB", 2, 1), "does not name its points")
        self.assert_refused(report("AB", {}, {}, {}), "an entry for each player")
        self.assert_refused(report("AB", {"VP": 1}), "`b.VP` is empty")
        self.assert_refused(report("AB", {"Obj": 1}, {}), "no column `vp`")
