#!/usr/bin/env python3
"""Completion, the outline and formatting."""

import subprocess
import unittest

from client import apply_edits, text_in
from session import CARET, FSMC, TOP, Session

LIBRARY = """\
enum Role { Scout, Sentry }
submachine door(limit: u8, event knock) {
    var uses: u8;
    event shut;
    state Closed { %s }
}
machine radio {
    input power: bool;
    action transmit(byte: u8);
    event rx;
    state Quiet;
}
"""
MACHINE = """\
import "lib.fsm";
machine m {
    const most = 3;
    var count: u8;
    input speed: f32;
    timer slam;
    event go, order(role: Role, times: u8);
    action beep();
    query blocked(): bool;
    %(machine)s
    state Idle {
        state Deep;
        %(state)s
    }
    state Busy {
        state Deep;
        on order(r, n) {
            let half = n / 2;
            %(block)s
        }
    }
    state Door = door(1, go);
    state Radio = radio {
        %(use)s
    }
}
"""
STATES = "Idle Deep Busy Busy.Deep Door Closed Radio Quiet"
EVENTS = "slam go order Door.shut Radio.rx"
VALUES = """most count speed slam blocked Role Role.Scout Role.Sentry Door.uses Radio.power
    min max abs round active elapsed true false"""
TYPES = "Role bool f32 time u8 u16 u32 i8 i16 i32"
MEMBERS = """after always assert assume choice connect deep defer done during entry every exit final
    history initial on parallel state when"""
DECLARATIONS = "action clock const def enum event input private query queue timer type var"


class Completion(Session):
    def setUp(self):
        super().setUp()
        self.save("lib.fsm", LIBRARY % "")

    def labels(self, marked, name="m.fsm", **more):
        items = self.ask("completion", marked.replace("|", CARET), name, **more)["items"]
        return sorted(item["label"] for item in items)

    def machine(self, **parts):
        return MACHINE % (dict.fromkeys(("machine", "state", "block", "use"), "") | parts)

    def test_it_offers_exactly_what_fits(self):
        for place, line, wanted in [
            ("state", "on go -> |", STATES),
            ("state", "on go ->|;", STATES),
            ("state", "on go -> Bu|sy { beep(); }", STATES),
            ("state", "on go -> Bu|sy.Deep;", STATES),
            ("state", "on go -> Busy.|", "Deep"),
            ("state", "on go -> Busy |", "reenter"),
            ("state", "on go if count + ) ( -> |", STATES),
            ("state", "after 1s ) ( on |", EVENTS),
            ("state", "on ( , ) ) if |", VALUES),
            ("state", "initial -> |", "Deep"),
            ("state", "on |", EVENTS),
            ("state", "on g| -> Busy;", EVENTS),
            ("state", "on go, |", EVENTS),
            ("state", "on Door.|", "shut"),
            ("state", "defer |", EVENTS),
            ("state", "on order(|", "role Role.Scout Role.Sentry"),
            ("state", "on order(r, |) -> Busy;", "times"),
            ("state", "on order(Role.|", "Scout Sentry"),
            ("state", "on go if |", VALUES),
            ("state", "on go if count > 1 && (| -> Busy;", VALUES),
            ("state", "when min(|", VALUES),
            ("state", "when count > 1 ? |", VALUES),
            ("state", "when Door.|", "uses"),
            ("state", "when active(|", STATES),
            ("state", "when elapsed(Radio.|) > 1s -> Busy;", "Quiet"),
            ("state", "after |", VALUES + " random"),
            ("state", "during { count = | }", VALUES + " random dt"),
            ("state", "choice C { weight 1 -> Busy; weight | }", VALUES + " random"),
            ("state", "choice C { | }", "if score weight"),
            ("state", "assert |", "always eventually possible"),
            ("state", "|", MEMBERS),
            ("state", "state |", ""),
            ("state", "state S = |", "door radio"),
            ("state", "state S = door(1, |", EVENTS + " S.shut"),
            ("state", "state S = door(|", VALUES + " random S.uses"),
            ("state", "state S = door(active(Busy.|", "Deep"),
            ("machine", "enum Code { Ack = 6 } on order(_, |", "times Code.Ack"),
            ("state", "// on |", ""),
            ("state", "after 1|", ""),
            ("machine", "|", MEMBERS + " " + DECLARATIONS),
            ("machine", "var x: |", TYPES),
            ("machine", "event e(x: |", TYPES),
            ("machine", "var x: u8 |", "in wraps"),
            ("machine", "action a() %{ | %}", ""),
            ("block", "|", "count slam beep assert cancel if let raise send"),
            ("block", "be|();", "count slam beep assert cancel if let raise send"),
            ("block", "raise |", EVENTS),
            ("block", "if |", VALUES + " random r n half"),
            ("block", "send order(Role.Scout, |", VALUES + " random r n half"),
            ("use", "connect |", "power transmit"),
            ("use", "connect power = true; connect |", "transmit"),
            ("use", "connect transmit(b) { count = | }", VALUES + " random b"),
        ]:
            with self.subTest(line):
                found = self.labels(self.machine(**{place: line}))
                self.assertEqual(found, sorted(wanted.split()))

    def test_other_errors_do_not_stop_it(self):
        for fault in ("var x: ;", "state { }", "on go -> Nowhere", "state Open {", "@"):
            with self.subTest(fault):
                for text in (
                    self.machine(machine=fault, block="raise |"),
                    self.machine(state="on |", block=fault),
                ):
                    self.assertEqual(self.labels(text), sorted(EVENTS.split()))

    def test_in_a_file_that_is_just_begun(self):
        self.assertIn("machine", self.labels("ma|"))
        self.assertEqual(self.labels("machine m { event go; state A { on |"), ["go"])
        self.assertEqual(self.labels("machine m { state A { after 1s -> |\n"), ["A"])

    def test_in_a_submachine_that_nothing_uses(self):
        self.assertEqual(self.labels(LIBRARY % "on |", "lib.fsm"), ["knock", "shut"])
        self.assertEqual(self.labels(LIBRARY % "on shut -> |", "lib.fsm"), ["Closed"])

    def test_imports(self):
        self.save("parts/a.fsm", "")
        self.save("m.fsm", "")
        self.assertEqual(self.labels('import "|";'), ["lib.fsm", "parts/"])
        self.assertEqual(self.labels('import "parts/|'), ["parts/a.fsm"])

    def test_a_blank_brings_up_a_list_only_where_a_name_must_follow(self):
        blank = {"triggerKind": 2, "triggerCharacter": " "}
        self.assertIn("Busy", self.labels(self.machine(state="on go -> |"), context=blank))
        self.assertEqual(self.labels(self.machine(state="on go |"), context=blank), [])

    def test_an_item_replaces_what_was_typed_and_describes_itself(self):
        text = f"machine m {{\n/// Coins.\nvar count: u8; /*😀*/ state A {{ when co{CARET} }} }}"
        item = self.ask("completion", text)["items"][0]
        self.assertEqual((item["detail"], item["documentation"]), ("var count: u8 = 0", "Coins."))
        completed = apply_edits(text.replace(CARET, ""), [item["textEdit"]])
        self.assertEqual(completed, text.replace(CARET, "unt"))


class Outline(Session):
    def lines(self, text, symbols, depth=0):
        for symbol in symbols:
            self.assertEqual(text_in(text, symbol["selectionRange"]), symbol["name"])
            self.assertIn(symbol["name"], text_in(text, symbol["range"]))
            yield f"{'.' * depth}{symbol['name']} {symbol['detail']}".strip()
            yield from self.lines(text, symbol["children"], depth + 1)

    def test_it_nests_and_survives_errors(self):
        text = """enum E { X }
            machine m { private event a, b; var v: u8; timer t;
                parallel P { state S = sub; deep history H; on a -> ; }
                final F {"""
        wanted = ["E enum", ".X", "m machine", ".a private event", ".b private event"]
        wanted += [".v var: u8", ".t timer", ".P parallel", "..S state = sub"]
        wanted += ["..H deep history", ".F final"]
        self.assertEqual(list(self.lines(text, self.ask("documentSymbol", text))), wanted)

    def test_a_brace_that_is_not_closed_yet_does_not_swallow_what_follows(self):
        text = "machine m {\n  state A {\n    on a\n        -> B {\n    }\n  }\n"
        text += "  state New {\n    final F;\n  state B;\n}\n"
        wanted = ["m machine", ".A state", ".New state", "..F final", ".B state"]
        self.assertEqual(list(self.lines(text, self.ask("documentSymbol", text))), wanted)


class Formatting(Session):
    def formatted(self, text):
        return apply_edits(text, self.ask("formatting", text))

    def test_it_is_that_of_fmt(self):
        text = (TOP / "tests/fmt/everything.fsm").read_text()
        for variant in (text, "\ufeff" + text.replace("\n", "\r\n")):
            wanted = subprocess.check_output([FSMC, "fmt", "-"], input=variant.encode()).decode()
            self.assertEqual(self.formatted(variant), wanted)
            self.assertEqual(self.ask("formatting", wanted), [])

    def test_lines_with_syntax_errors_stay_as_they_are(self):
        text = "machine m{event  go;\nstate A{\n  on  go -> ;\non go->B;}\n"
        text += " state  B C D {\non  go;\n }\nfinal  F;}"
        wanted = "machine m {\n    event go;\n    state A {\n  on  go -> ;\n        on go -> B;\n"
        wanted += "    }\n state  B C D {\non  go;\n }\n    final F;\n}\n"
        self.assertEqual(self.formatted(text), wanted)

    def test_nothing_moves_while_a_brace_is_missing(self):
        self.assertIsNone(self.ask("formatting", "machine m {\nstate A {\nstate B;\n}"))


if __name__ == "__main__":
    unittest.main()
