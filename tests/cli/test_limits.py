"""The limits in docs/limits.md, each at its value and one beyond."""

from harness.case import ScorecTest
from harness.process import run

POINTS = "point vp number min 0 max 100 editable\npoint tp number primary\n"
RESULTS = "a,b,vp\nAnn,Bo,2-1\n"
MIB = 1 << 20


def lines(pattern, count):
    return "".join(pattern.format(number) + "\n" for number in range(count))


def event(body):
    return f"{POINTS}event {{\n{body}}}\n"


def padded(text, size):
    return text + "#" * (size - len(text))


def tiers(count):
    steps = "".join(f"tier t{i + 1} first to 1 t{i}\n" for i in range(count))
    return f"format {{\nunit t0\n{steps}}}\n"


RULE_LIMITS = [
    (4 * MIB, "limit is 4 MiB", lambda n: padded(POINTS, n)),
    (200, "nested too deeply", lambda n: f"{POINTS}always => self = {'(' * n}1{')' * n}\n"),
    (1000, "too long", lambda n: f"{POINTS}always => self = {'+'.join('1' * n)}\n"),
    (5000, "more than 5000 rules", lambda n: POINTS + lines("always => self +1", n)),
    (200, "200 points", lambda n: lines("point p{} number", n)),
    (1000, "more than 1000 `require`", lambda n: POINTS + lines("require vp >= 0", n)),
    (100, "100 keys", lambda n: POINTS + "rank by " + ", ".join(f"vp + {i}" for i in range(n))),
    (31, "31 tiers", tiers),
    (1000, "1000 divisions", lambda n: event(lines('division "D{}"', n))),
    (1000, "1000 prizes", lambda n: event(lines('prize "P{}" to place 1', n))),
    (1000, "1000 pots",
     lambda n: event(f"stage s {{\n{lines('pot top 1', n)}round_robin 2 groups }}\n")),
    (25, "25", lambda n: event(f"stage s {{ knockout seeded\nbest of {n} }}\n")),
    (1000, "1000", lambda n: event(f"stage s {{ swiss {n} rounds }}\n")),
]


class Limits(ScorecTest):
    def holds_at(self, limit, words, prepare, *command):
        prepare(limit)
        self.scorec(*command)
        prepare(limit + 1)
        refusal = self.scorec(*command, status=1).err
        self.assertIn(words, refusal)
        self.assertLessEqual(refusal.count("error"), 1, refusal)

    def rules_hold_at(self, limit, words, text_of, *command):
        self.holds_at(limit, words, lambda n: self.write("rules.score", text_of(n)),
                      *(command or ("rules.score", "-o", "rules.scb")))

    def results_hold_at(self, limit, words, text_of, command="run"):
        self.write("rules.score", POINTS)
        self.holds_at(limit, words, lambda n: self.write("results.csv", text_of(n)),
                      command, "rules.score", "results.csv")

    def test_rule_files(self):
        for limit, words, text_of in RULE_LIMITS:
            with self.subTest(words):
                self.rules_hold_at(limit, words, text_of)

    def test_words_in_a_rule_file(self):
        self.write("e", "")
        self.rules_hold_at(500000, "at most 500000 words",
                           lambda n: lines('use "e"', n // 2) + "x" * (n % 2))

    def test_depth_of_use(self):
        def chain(depth):
            for i in range(depth + 1):
                self.write(f"{i}.score", f'use "{i + 1}.score"\n' if i < depth else POINTS)

        self.holds_at(32, "more than 32 deep", chain, "0.score", "-o", "rules.scb")

    def test_bytes_that_use_brings_in(self):
        self.write("big.score", padded(POINTS, MIB))
        self.rules_hold_at(8, "more than 8 MiB", lambda n: lines('use "big.score"', n))

    def test_sets_of_params_in_examples(self):
        rules = POINTS + "param k = 1\nalways => self = k\nwhen gap > 0 => win\n"
        self.rules_hold_at(1000, "more than 1000 different sets",
                           lambda n: rules + 2 * lines("example k {0} => tp {0}:{0}", n),
                           "check", "rules.score")

    def test_columns(self):
        self.results_hold_at(4096, "the limit is 4096", lambda n: RESULTS.replace(
            "vp", "vp" + "".join(f",note{i}" for i in range(n - 3))))

    def test_a_rounds_number(self):
        for cell in ("{}", "Round {}", '"{:,}"'):
            self.results_hold_at(999999999, "at most 999,999,999",
                                 lambda n: f"round,a,b,vp\n{cell.format(n)},Ann,Bo,2-1\n")

    def test_a_json_object(self):
        start = '{"a": "Ann", "b": "Bo", "vp": "2-1", "note": "'
        self.results_hold_at(4 * MIB, "over 4 MiB", lambda n: f'[{padded(start, n - 2)}"}}]')

    def test_divisions_in_results(self):
        self.results_hold_at(1000, "at most 1000 divisions", lambda n: (
            "division,round,a,b,vp\n" + lines("D{0},1,A{0},B{0},1-0", n)), "status")

    def test_parties(self):
        names = [f"P{i}" for i in range(257)]
        self.scorec("play", "combat_jr", "--parties", ",".join(names[:256]))
        refusal = self.scorec("play", "combat_jr", "--parties", ",".join(names), status=2)
        self.assertIn("256", refusal.err)

    def test_parties_by_their_chances(self):
        chances = ["1"] + ["0"] * 256
        self.scorec("odds", "combat_jr", "--chance", ",".join(chances[:256]))
        refusal = self.scorec("odds", "combat_jr", "--chance", ",".join(chances), status=2)
        self.assertIn("at most 256 parties", refusal.err)

    def test_a_name_of_endless_accents_is_kept_as_it_is(self):
        name = "a" + "\u0301\u0323" * 200000
        self.write("rules.score", f'title "{name}"\n{POINTS}')
        self.write("results.csv", RESULTS.replace("Ann", name))
        self.assertIn(name, self.scorec("run", "rules.score", "results.csv", "--format", "csv").out)

    def test_endless_files_are_refused_under_a_memory_cap(self):
        def capped(command):
            shell = ["sh", "-c", f'ulimit -v 1000000; exec "$0" {command}', self.program]
            return run(shell, self.folder, self.env)

        # The address sanitiser reserves terabytes, so it has to go without the cap.
        can_cap = capped("--version").status == 0
        self.write("results.csv", RESULTS)
        for command, words in [
            ("check /dev/zero", "too large"),
            ("convert /dev/zero", "too large"),
            ("import /dev/zero", "too large"),
            ("run basic /dev/zero", "too large"),
            ("run basic results.csv --entrants /dev/zero", "too large"),
            ("run basic results.csv --adjust /dev/zero", "too large"),
        ]:
            with self.subTest(command):
                result = capped(command) if can_cap else self.scorec(*command.split(), status=1)
                self.assertEqual(result.status, 1)
                self.assertIn(words, result.err)
