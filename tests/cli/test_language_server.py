import json
import re
import shutil
import unittest
from pathlib import Path
from urllib.parse import unquote, urlparse

from harness.case import ScorecTest
from harness.editor import Editor, Refused, covered, edited, frame, message, position
from harness.process import ROOT, run

BASE = """\
param cost = 2000
point vp "Victory Points" number min 0 editable
point tp number min 0 max 20 primary
when gap > 0 => win
"""
RULES = BASE + """\
when gap >= 10% cost + 5 => self = 12
measure rate = tp / played
rank by tp, rate, direct
"""
RICH = """\
title "Größe 🎲" # 🎲\r
use basic
param größe = 10% of (2 * 300)
point 𝒳 number min 0 max größe step 0.5 editable
fact late flag default 0
trait club text
param 列 = [1,
  2]
fact map choice ["A", "é"]
define cut(x) = sum(x per round) - worst(列[1], x)
unranked where cut(𝒳) > 3
when opp.𝒳 > größe and not late => self +1,
  opp -1
else when 1 < gap.𝒳 <= 3 => 𝒳 = round(if won then 1/3 else 0, 2)
measure m "M" = best(2, their.𝒳 where home)
rank by m, among tied (lowest 𝒳) repeat
example 𝒳 1:2, late => draw
team { point mp number primary
  cap max 60 }
format { unit rally
  tier game first to größe rallies by 2 }
event { stage s { swiss 3 rounds
  avoid same club } }
"""

# All that the server looks for, and much that it has no use for.
EVERYTHING = {
    "general": {"positionEncodings": ["utf-8", "utf-32", "utf-16"]},
    "workspace": {
        "applyEdit": True,
        "workspaceEdit": {"documentChanges": True},
        "didChangeWatchedFiles": {"dynamicRegistration": True},
    },
    "textDocument": {
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}},
            "isPreferredSupport": True,
        },
        "completion": {
            "completionItem": {"snippetSupport": True, "documentationFormat": ["markdown"]},
            "completionItemKind": {"valueSet": list(range(1, 26))},
        },
        "definition": {"linkSupport": True},
        "documentSymbol": {
            "symbolKind": {"valueSet": list(range(1, 27))},
            "hierarchicalDocumentSymbolSupport": True,
        },
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
        "rename": {"prepareSupport": True},
    },
}


class ServerTest(ScorecTest):
    def setUp(self):
        super().setUp()
        self.env["XDG_CACHE_HOME"] = str(self.folder / ".cache")
        self.editor = Editor(self.program, self.folder, self.env)
        self.addCleanup(self.editor.finish)

    def start(self, **capabilities):
        params = {"rootUri": self.folder.as_uri(), "capabilities": capabilities}
        return self.editor.request("initialize", params)

    def refusal(self, call, *arguments, **params):
        with self.assertRaises(Refused) as caught:
            call(*arguments, **params)
        return caught.exception


class Protocol(ServerTest):
    def test_life_cycle(self):
        self.assertEqual(self.refusal(self.editor.request, "shutdown").code, -32002)
        self.assertTrue(self.start()["capabilities"]["hoverProvider"])
        self.assertEqual(self.refusal(self.start).code, -32600)
        self.editor.send(message("$/unknown"))
        self.assertEqual(self.refusal(self.editor.request, "unknown").code, -32601)
        self.assertIsNone(self.editor.request("shutdown"))
        self.assertEqual(self.refusal(self.editor.request, "shutdown").code, -32600)
        self.editor.send(message("exit"))
        self.assertEqual(self.editor.process.wait(), 0)

    def test_exit_without_shutdown_fails(self):
        self.start()
        self.editor.send(message("exit"))
        self.assertEqual(self.editor.process.wait(), 1)

    def test_input_cut_short_fails(self):
        self.editor.send(message("initialize", {}, id=1)[:-5])
        self.assertEqual(self.editor.finish(), 1)

    def test_malformed_messages(self):
        self.start()
        self.editor.type("a.score", BASE)
        self.editor.findings("a.score")
        document = {"textDocument": {"uri": self.editor.uri("a.score")}}
        for data, ident, code in [
            (frame(b"{"), None, -32700),
            (frame(b'"\\'), None, -32700),
            (frame(b"[]"), None, -32600),
            (frame(b'{"id": "x"}'), "x", -32600),
            (message("shutdown", id=[1]), None, -32600),
            (message("textDocument/hover", 7, id=2), 2, -32602),
            (message("textDocument/hover", document, id=3), 3, -32602),
            (b"Length: 2\r\n\r\n{}", None, -32700),
        ]:
            self.editor.send(data)
            reply = self.editor.receive()
            self.assertEqual((reply["id"], reply["error"]["code"]), (ident, code), data)
        self.assertIsNone(self.editor.request("shutdown"))

    def test_any_valid_json_is_taken(self):
        self.start()
        odd = {"\0": "\0", "big": 10**30, "half": "\ud800"}
        for ident, ignored in (2**53 + 1, odd), (-7, odd), (1.5, odd), ("\0a", {"a": "\0"}):
            self.editor.send(message("unknown", ignored, id=ident))
            reply = self.editor.receive()
            self.assertEqual((reply["id"], reply["error"]["code"]), (ident, -32601))

    def test_broken_characters_do_not_lose_an_edit(self):
        self.start()
        self.editor.type("a.score", BASE + "\0")
        self.assertIn("NUL", self.editor.findings("a.score")[0]["message"])
        text = BASE + 'measure m "? \\\\ud83c" = oops\n'
        data = self.editor.change("a.score", {"text": text}).partition(b"\r\n\r\n")[2]
        for broken in b"\\ud83c", b"\xff":
            self.editor.send(frame(data.replace(b"?", broken)))
            [finding] = self.editor.findings("a.score")
            self.assertEqual(covered(text, finding["range"]), "oops")

    def test_only_the_last_of_a_burst_of_edits_is_checked(self):
        self.start(**EVERYTHING)
        self.editor.type("a.score", BASE)
        self.editor.findings("a.score")
        self.editor.send(b"".join(self.editor.change("a.score", {"text": t}) for t in "abc"))
        self.assertEqual(self.editor.receive()["params"]["version"], 3)

    def test_edits_by_range(self):
        self.start()
        text = (BASE + 'ensure vp >= 0 "🎲é"\n').replace("\n", "\r\n")
        self.editor.type("a.score", text)
        self.editor.findings("a.score")
        at = position(text, text.index("é"))
        far = {"line": at["line"], "character": 999}
        changes = [{"range": {"start": at, "end": far}, "text": '" oops'}]
        self.editor.send(self.editor.change("a.score", *changes))
        [finding] = self.editor.findings("a.score")
        self.assertEqual(covered(text.replace('é"', '" oops'), finding["range"]), "oops")

    def test_a_file_changed_on_disk_is_read_again(self):
        self.start(workspace={"didChangeWatchedFiles": {"dynamicRegistration": True}})
        self.editor.send(message("initialized", {}))
        asked = self.editor.receive()
        self.assertEqual(asked["method"], "client/registerCapability")
        self.editor.send(frame(json.dumps({"id": asked["id"], "result": None}).encode()))
        self.editor.type("a.score", 'use "base.score"')
        self.assertEqual([f["code"] for f in self.editor.findings("a.score")], ["use"])
        self.write("base.score", BASE)
        self.editor.send(message("workspace/didChangeWatchedFiles", {"changes": []}))
        self.assertEqual(self.editor.findings("a.score"), [])


def members(value):
    """The name of every member, at any depth."""
    if isinstance(value, dict):
        return set(value).union(*map(members, value.values()))
    return set().union(*map(members, value)) if isinstance(value, list) else set()


class Capabilities(ServerTest):
    TEXT = RULES + "format { unit rally\n tier game first to 3 rallies }\n"
    TEXT += "measure rate = cots\nwhen cots > 1 => win\n"
    # Each of these needs a capability.
    GUARDED = {"codeActionKinds", "edit", "isPreferred", "prepareProvider", "registrations"}
    GUARDED |= {"relatedInformation", "version"}

    def session(self, capabilities):
        """Everything that the server sends, when asked everything."""
        said = {"offers": self.start(**capabilities)["capabilities"]}
        self.editor.send(message("initialized", {}))
        self.editor.type("a.score", self.TEXT)
        said["codeAction"] = self.editor.ask("codeAction", "a.score", "|cots")
        for method in "hover completion definition references documentSymbol formatting".split():
            said[method] = self.editor.ask(method, "a.score", "10% |cost")
        said["rename"] = self.editor.ask("rename", "a.score", "10% |cost", newName="limit")
        said["unasked"] = list(self.editor.heard)
        return said

    def test_an_editor_that_declares_nothing(self):
        said = self.session({})
        self.assertEqual(members(said) & self.GUARDED, set())
        self.assertIs(said["offers"]["renameProvider"], True)
        self.assertIs(said["offers"]["codeActionProvider"], False)
        self.assertEqual(said["codeAction"], [])
        for method in "completion", "documentSymbol":
            self.assertLessEqual(max(item["kind"] for item in said[method]), 18)
        self.assertEqual(set(said["hover"]["contents"]), {"language", "value"})
        self.assertNotIn("```", said["hover"]["contents"]["value"])
        [published] = said["unasked"]
        messages = [finding["message"] for finding in published["params"]["diagnostics"]]
        self.assertIn("given twice\na.score:6: first given here", messages[0])

    def test_an_editor_that_declares_everything(self):
        said = self.session(EVERYTHING)
        self.assertLessEqual(self.GUARDED, members(said))
        self.assertEqual(said["offers"]["positionEncoding"], "utf-16")
        self.assertEqual(said["hover"]["contents"]["kind"], "markdown")
        self.assertIn(21, [item["kind"] for item in said["completion"]])
        self.assertIn(23, [item["kind"] for item in said["documentSymbol"]])
        taken = said["unasked"][1]["params"]["diagnostics"][0]
        self.assertEqual(taken["relatedInformation"][0]["message"], "first given here")
        self.assertNotIn("first given here", taken["message"])

    def test_an_editor_that_declares_some(self):
        literals = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}
        declared = {
            "hover": {"contentFormat": ["html", "plaintext", "markdown"]},
            "codeAction": {**literals, "isPreferredSupport": False},
            "publishDiagnostics": {"versionSupport": True},
            "rename": None,
        }
        said = self.session({"textDocument": declared})
        self.assertEqual(members(said) & self.GUARDED, {"codeActionKinds", "edit", "version"})
        self.assertEqual(said["hover"]["contents"]["kind"], "plaintext")
        self.assertNotIn("```", said["hover"]["contents"]["value"])


class Files(ServerTest):
    def setUp(self):
        super().setUp()
        self.start(**EVERYTHING)

    def about(self, method, uri):
        return self.editor.request(f"textDocument/{method}", {"textDocument": {"uri": uri}})

    def test_a_file_that_is_not_open_gets_the_same_answers(self):
        text = RULES + "when  cots > 1 => win\n"
        self.write("a b.score", b"\xef\xbb\xbf" + text.encode())
        self.editor.texts["a b.score"] = text

        def answers():
            methods = "hover completion definition references documentSymbol formatting rename"
            return [
                self.editor.ask(method, "a b.score", "param |cost", newName="limit")
                for method in methods.split()
            ] + [self.editor.ask("codeAction", "a b.score", "|cots")]

        closed = answers()
        self.assertEqual(self.editor.heard, [])
        self.assertTrue(closed[0] and closed[-1])
        self.editor.texts.clear()
        self.editor.type("a b.score", text)
        self.assertEqual(answers(), closed)

    def test_a_file_that_is_not_open_is_read_each_time(self):
        uri = self.editor.uri("a.score")
        refusal = self.refusal(self.about, "documentSymbol", uri)
        self.assertRegex(str(refusal), "a.score: there is no such file")
        for name in "one", "two":
            self.write("a.score", f"param {name} = 1")
            self.assertEqual(self.about("documentSymbol", uri)[0]["name"], name)

    def test_uris_are_compared_decoded(self):
        folder = self.folder.as_uri()
        for first, *others in [
            (
                f"{folder}/c:%C3%A9%20(1).score",
                f"{folder}/%63%3a%c3%a9%20%281%29.score",
                f"{folder}/c:é (1).score".replace("file://", "file://localhost"),
                f"{folder}/c:é (1).score".replace("file://", "FILE:"),
            ),
            ("untitled:New%20rules", "untitled:New rules"),
        ]:
            document = {"uri": first, "version": 0, "text": "param old = 1"}
            self.editor.send(message("textDocument/didOpen", {"textDocument": document}))
            for number, other in enumerate(others):
                change = {"text": f"param p{number} = 1"}
                params = {"textDocument": {"uri": other}, "contentChanges": [change]}
                self.editor.send(message("textDocument/didChange", params))
                for uri in first, other:
                    [symbol] = self.about("documentSymbol", uri)
                    self.assertEqual(symbol["name"], f"p{number}")
                    self.assertEqual(symbol["location"]["uri"], first)
            self.editor.send(message("textDocument/didClose", {"textDocument": {"uri": other}}))
            self.assertEqual(self.refusal(self.about, "documentSymbol", first).code, -32803)

    def test_names_and_files_that_are_not_text(self):
        self.write("a.score", b'\xef\xbb\xbfpoint vp "\xff" number editable\nshow vp\n')
        self.editor.texts["a.score"] = "\nshow vp"
        self.assertTrue(self.editor.ask("completion", "a.score", "|vp"))
        for ending in "%00", "%FF", "%":
            uri = self.editor.uri("a.score") + ending
            self.assertIn("no such file", str(self.refusal(self.about, "documentSymbol", uri)))

    def test_hints_are_worded_as_the_command_words_them(self):
        self.editor.type("a.score", "use nothing_like_it\n")
        [finding] = self.editor.findings("a.score")
        self.assertIn("\nhelp: run `scorec template list` to see", finding["message"])


class Features(ServerTest):
    def setUp(self):
        super().setUp()
        self.start(**EVERYTHING)

    def check(self, text, name="a.score"):
        self.editor.type(name, text)
        return self.editor.findings(name)

    def fixed(self, text, at, title):
        self.editor.type("a.score", text)
        actions = self.editor.ask("codeAction", "a.score", at)
        [action] = [action for action in actions if title in action["title"]]
        return edited(text, action["edit"]["changes"][self.editor.uri("a.score")])

    def offered(self, text):
        self.editor.type("a.score", text)
        return {item["label"] for item in self.editor.ask("completion", "a.score")}

    def test_findings_are_those_of_the_checker(self):
        text = BASE + "when vp > 9 => self = 30\nexample vp 5:0 => tp 7:7\n"
        checked = self.scorec("check", "--format", "json", self.write("a.score", text), status=1)
        expected, found = json.loads(checked.out), self.check(text)
        self.assertEqual([f["code"] for f in found], ["range", "example"])
        self.assertEqual([f["severity"] for f in found], [2, 1])
        for ours, theirs in zip(found, expected):
            self.assertEqual(ours["range"]["start"]["line"] + 1, theirs["line"])
            self.assertIn(theirs["message"], ours["message"])
        self.assertIn(expected[0]["example"], found[0]["message"])

    def test_positions_count_utf16_units(self):
        for end in ("\n", "\r\n", "\r"):
            text = '\ufeffmeasure 𝒳é "🎲" = oops\n' + BASE + 'measure ü "🎲🎲" = 𝒳é + nöpe\n'
            text = text.replace("\n", end)
            found = self.check(text)
            self.assertEqual([covered(text, f["range"]) for f in found], ["oops", "nöpe"])

    def test_open_files_stand_in_for_the_disk(self):
        used, text = "my rules/bäse 100%.score", '# ours\nuse "my rules/bäse 100%.score"\n'
        self.write(used, BASE)
        self.assertEqual(self.check(text), [])
        self.editor.type(used, BASE + "always => self = oops\n")
        [finding] = self.editor.findings("a.score")
        self.assertEqual(covered(text, finding["range"]), text.splitlines()[1])
        self.assertIn("bäse 100%.score:5: nothing is named `oops`", finding["message"])
        self.assertEqual(finding["relatedInformation"][0]["location"]["uri"], self.editor.uri(used))
        self.editor.close(used)
        self.assertEqual(self.editor.findings(used), [])
        self.assertEqual(self.editor.findings("a.score"), [])

    def test_quick_fixes(self):
        self.assertEqual(self.fixed(RULES.replace("% cost", "% cots"), "|cots", "`cost`"), RULES)
        warned = BASE + "when vp > 9 => self = 30 # steep\n"
        self.assertEqual(self.check(self.fixed(warned, "|when vp", "Allow")), [])
        with_example = self.fixed(warned, "|when vp", "Add `example")
        self.assertRegex(with_example, r"# steep\n\nexample vp .*\n$")
        self.assertEqual([f["code"] for f in self.check(with_example)], ["range"])

    def test_a_teams_example_goes_in_its_block(self):
        text = BASE + "team {\n  point mp number max 2\n  when gap > 0 => win, mp = 3 }\n"
        with_example = self.fixed(text, "mp = |3", "Add `example")
        self.assertRegex(with_example, r"\n  example .* }\n$")
        self.assertEqual([f["code"] for f in self.check(with_example)], ["range"])

    def test_hover(self):
        self.editor.type("a.score", RULES + "ensure max(tp, 1) > 0 # tp\n")
        for at, words in [
            ("by t|p", "a number from 0 to 20, worked out by the rules. It is the primary"),
            ("point |vp", "a number from 0 up, entered with each result"),
            ("1|0% cost", "10% cost\n```\nThis comes to 200."),
            ("10% co|st", "value is 2000.\n\n```score\n10% cost"),
            (", ra|te", "measure rate = tp / played"),
            ("pla|yed", "prelude.score"),
            ("when |gap >=", "Here that is `vp`."),
            ("m|ax 20", "The highest value."),
            ("m|ax(", "The largest of the values."),
            ("di|rect", "Head to head"),
            ("|ensure", "proves"),
        ]:
            self.assertIn(words, self.editor.ask("hover", "a.score", at)["contents"]["value"])
        self.assertIsNone(self.editor.ask("hover", "a.score", "# t|p"))

    def test_hover_says_how_many_sides_are_proved(self):
        for sides, is_said in ("2 to 40", True), ("2 to 4", False):
            self.assertEqual(self.check(f"sides {sides}\nensure place >= 1\n"), [])
            for at in "si|des", "|ensure":
                said = self.editor.ask("hover", "a.score", at)["contents"]["value"]
                self.assertEqual("are for 2 to 6 sides of the 40 allowed" in said, is_said)

    def test_completion(self):
        text = RULES + "trait club text\nteam { point mp number }\n"
        for typed, present, absent in [
            ("", "when point team", "vp cap swiss"),
            ("when ", "vp cost gap won min", "rate sum club mp win"),
            ("when won =>\n ", "self tp win", "point"),
            ("when opp.", "vp tp won", "cost rate min"),
            ("when gap.v", "vp", "cost"),
            ("measure m = avg(their.", "vp rate sos club", "cost"),
            ("rank by ", "rate sos direct lowest sum", "win"),
            ("point p ", "number editable max", "flag vp"),
            ("point p number max ", "cost", "vp editable"),
            ("example ", "vp cost bye", "rate"),
            ("use ", "chess wtc", "prelude vp"),
            ("team {\n when ", "mp boards vp", "club"),
            ("event { stage s {\n", "swiss knockout", "when prize"),
            ("event { stage s { avoid same ", "club", "vp"),
            ("event { stage s { until ", "wins rate cost", "swiss"),
            ("event { stage s { spare where ", "club", "swiss"),
            ("event { stage s { lineup ", "cost", "vp"),
            ("event { stage s { best of ", "cost", "vp"),
            ("event { stage s { legs 2, final ", "cost", "vp"),
        ]:
            offered = self.offered(text + typed)
            self.assertLessEqual(set(present.split()), offered, typed)
            self.assertFalse(set(absent.split()) & offered, typed)
        for typed in ("# when ", 'title "a ', "point ", "when vp > 1."):
            self.assertEqual(self.offered(text + typed), set(), typed)

    def test_every_keyword_of_the_lexer_is_explained(self):
        keywords = re.findall(r"(?m)^ +'(\w+)' ", (ROOT / "grammar/lexer.re").read_text())
        words = re.findall(r'(?m)^\w+\("(\w+)"', (ROOT / "compiler/editor/words.def").read_text())
        self.assertEqual(set(keywords) - set(words), {"hour"})  # `hours` is

    def test_definition(self):
        self.write("base.score", BASE)
        self.editor.type("a.score", 'use "base.score"\nparam cost = 1\nshow cost\nwhen vp >')
        for at, name, line in [
            ("when v|p", "base.score", 1),
            ("ba|se", "base.score", 0),
            ("show |cost", "a.score", 1),
            ("param |cost", "base.score", 0),
        ]:
            place = self.editor.ask("definition", "a.score", at)
            self.assertEqual(place["uri"], self.editor.uri(name))
            self.assertEqual(place["range"]["start"]["line"], line)

    def test_definition_in_a_built_in_template(self):
        self.editor.type("a.score", "use football\nshow goals\n")
        place = self.editor.ask("definition", "a.score", "go|als")
        copy = Path(unquote(urlparse(place["uri"]).path))
        self.assertEqual(copy.read_text(), (ROOT / "stdlib/football.score").read_text())
        self.assertEqual(covered(copy.read_text(), place["range"]), "goals")
        self.assertEqual(copy.stat().st_mode & 0o222, 0)
        self.editor.type(str(copy), copy.read_text())
        refusal = self.refusal(self.editor.ask, "prepareRename", str(copy), "point |goals")
        self.assertIn("built-in", str(refusal))

    def test_rename_reaches_every_file_that_shares_the_name(self):
        files = {
            "base.score": BASE + "measure m = Cost\nexample cost 5 => draw\n",
            "a.score": 'use "base.score"\nparam cost = 9\nmeasure m "🎲" = 2 * cost\n',
            "sub/closed.score": 'use "../base.score"\nfact cost number\nteam { show cost }\n',
        }
        for name, text in files.items():
            self.write(name, text)
        self.write("stranger.score", BASE)
        self.editor.type("a.score", files["a.score"])
        changes = self.editor.ask("rename", "a.score", "* |cost", newName="größe")["changes"]
        self.assertEqual(set(changes), {self.editor.uri(name) for name in files})
        for name, text in files.items():
            renamed = edited(text, changes[self.editor.uri(name)])
            self.assertEqual(renamed, re.sub("[Cc]ost", "größe", text))
        for declarations, count in (True, 7), (False, 4):
            context = {"includeDeclaration": declarations}
            places = self.editor.ask("references", "a.score", "* |cost", context=context)
            self.assertEqual(len(places), count)

    def test_rename_leaves_the_same_word_in_other_roles(self):
        text = "point NAME number editable\nwhen opp.NAME > 0 => win # win\nexample NAME 1 => win\n"
        self.editor.type("a.score", text.replace("NAME", "win"))
        [edits] = self.editor.ask("rename", "a.score", "opp.|win", newName="w")["changes"].values()
        self.assertEqual(edited(self.editor.texts["a.score"], edits), text.replace("NAME", "w"))

    def test_a_parameter_is_not_the_name_that_it_hides(self):
        text = BASE + "param NAME = [1]\ndefine USE(top) = 2 * top\nshow USE(NAME[played])\n"
        typed = text.replace("NAME", "top").replace("USE", "twice")
        self.editor.type("a.score", typed)
        for at, expected in [
            ("param |top", text.replace("NAME", "w").replace("USE", "twice")),
            ("show |twice", text.replace("NAME", "top").replace("USE", "w")),
        ]:
            [edits] = self.editor.ask("rename", "a.score", at, newName="w")["changes"].values()
            self.assertEqual(edited(typed, edits), expected)
        hover = self.editor.ask("hover", "a.score", "show |twice")["contents"]["value"]
        self.assertIn("define twice(top) = 2 * top", hover)

    def test_renames_that_are_refused(self):
        for text, at, name, words in [
            (RULES, "|rate", "2x", "cannot be a name"),
            (RULES, "|rate", "a b", "cannot be a name"),
            (RULES, "|rate", "", "cannot be a name"),
            (RULES, "|rate", "and", "own words"),
            (RULES, "|rate", "won", "own words"),
            (RULES, "|rate", "direct", "own words"),
            (RULES, "|rate", "VP", "already taken"),
            (RULES, "|rate", "sos", "already taken"),
            (RULES, "|played", "x", "built-in prelude.score"),
            (RULES, "|when", "x", "Only a point"),
            (RULES + "show rate +", "measure |rate", "x", "Correct line 8"),
            (BASE + "team { show boards }", "|boards", "x", "comes with"),
            ("use basic\nparam for_win = 1", "|for_win", "x", "built-in basic.score"),
        ]:
            self.editor.type("a.score", text)
            refusal = self.refusal(self.editor.ask, "rename", "a.score", at, newName=name)
            self.assertIn(words, str(refusal))

    def test_formatting(self):
        text = RULES.replace(" => ", "=>") + "# 🎲"
        self.editor.type("a.score", text)
        formatted = edited(text, self.editor.ask("formatting", "a.score"))
        self.assertEqual(formatted, self.scorec("fmt", "-", stdin=text).out)
        for unchanged in formatted, "when (":
            self.editor.type("a.score", unchanged)
            self.assertEqual(self.editor.ask("formatting", "a.score"), [])

    def test_outline(self):
        self.editor.type("a.score", RULES + "team { point mp number }")
        symbols = self.editor.ask("documentSymbol", "a.score")
        self.assertEqual([s["name"] for s in symbols], "cost vp tp rate team mp".split())
        self.assertEqual(symbols[-1]["containerName"], "team")

    def test_every_prefix_of_a_file(self):
        for length in range(len(RICH) + 1):
            self.editor.type("a.score", RICH[:length])
            for method in "hover", "completion", "definition", "references", "formatting":
                self.editor.ask(method, "a.score")
            self.assertIsInstance(self.editor.ask("codeAction", "a.score"), list)
        self.editor.request("shutdown")
        self.assertEqual(self.editor.finish(), 0)

    @unittest.skipUnless(Path("/proc/self/statm").exists(), "needs Linux's /proc")
    def test_memory_does_not_grow_with_edits(self):
        statm = Path(f"/proc/{self.editor.process.pid}/statm")
        if b"libasan" in statm.with_name("maps").read_bytes():
            self.skipTest("ASan holds on to freed memory")

        def pages_after(edits):
            for _ in range(edits):
                self.check(RULES + "#" * 100_000 + "\nwhen oops => win")
                self.editor.ask("hover", "a.score", "|oops")
            return int(statm.read_text().split()[1])

        settled = pages_after(10)
        self.assertLess(pages_after(100), settled + 1000)


class Neovim(ScorecTest):
    BASE = "param größe = 2000\npoint vp number editable\nwhen gap > 0 => win\n"
    RULES = 'use "bäse.score"\r\nmeasure m "🎲é"=opp.vp+10% grösee\r\n'

    @unittest.skipUnless(shutil.which("nvim"), "Neovim is not installed")
    def test_an_editing_session(self):
        base = self.write("club night/bäse.score", self.BASE)
        rules = self.write("club night/rules.score", self.RULES)
        self.write("club night/closed ü.score", "param other = 1\n")
        homes = {f"XDG_{name}_HOME": str(self.folder) for name in ("CACHE", "CONFIG", "STATE")}
        env = {**self.env, **homes, "SCRIPT": str(Path(__file__).with_name("neovim.lua"))}
        script = "lua dofile(vim.env.SCRIPT)"
        result = run(["nvim", "--headless", "--clean", "-n", rules, "-c", script], base.parent, env)
        self.assertEqual(
            json.loads(result.out),
            {
                "marked": "grösee",
                "hover": "```score\n10% größe\n```\nThis comes to 200.",
                "first_offer": "vp",
                "defined_in": str(base),
                "in_closed_file": "other",
                "status": 0,
            },
        )
        self.assertEqual(base.read_text(), self.BASE.replace("größe", "size"))
        self.assertEqual(
            rules.read_bytes().decode(),
            'use "bäse.score"\r\nmeasure m "🎲é" = opp.vp + 10% size\r\n',
        )
