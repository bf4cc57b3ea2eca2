#!/usr/bin/env python3
"""Definitions, references, hovers and renaming."""

import re
import unittest

from client import Refused, position_of, text_in
from session import CARET, TOP, Session

LINK = """\
/// Kinds of message.
enum Msg { Accept = 3, Reject }
const patience = 2 * 750ms;
def twice(x: u8) = 2 * x;
submachine retry(limit: u8, event answer) {
    var tries: u8;
    action ask();
    state Asking { on answer if tries < limit && ready -> Asking { ask(); } }
}
machine link {
    event rx(kind: Msg, id: u8 in 0..7);
    input up: bool;
    action received(id: u8);
    state Down { on rx(Msg.Accept, id) if up -> Connected { received(id); } }
    final Connected;
}
"""
STACK = """\
import "link.fsm";
machine stack {
    /// How *many* came.
    var count: u8 in 0..twice(4) wraps = 1;
    input ready: bool;
    timer slam;
    event go, stop;
    action ask();
    action log(value: i16) %{ printf("value %d", value + self->count); /* value */ %}
    parallel Up {
        state Link = link {
            connect received(m) { let gap = m - 300; log(gap); slam = patience; }
            connect up = ready;
        }
        state First = retry(3, go);
        state Second = retry(5, stop) { on slam if active(Link.Connected) { count += 1; } }
    }
    done Link.Connected { send Link.rx(Msg.Reject, First.tries); }
}
"""


def at(text, context):
    """Puts the caret where the "|" is in the first occurrence of the context."""
    assert context.replace("|", "") in text, context
    return text.replace(context.replace("|", ""), context.replace("|", CARET), 1)


class Names(Session):
    def setUp(self):
        super().setUp()
        self.save("link.fsm", LINK)
        self.save("m.fsm", STACK)

    def references(self, marked, name="m.fsm", declaration=True):
        context = {"includeDeclaration": declaration}
        return self.places(self.ask("references", marked, name, context=context))

    def rename(self, marked, new_name, name="m.fsm"):
        return self.edited(self.ask("rename", marked, name, newName=new_name))

    def test_definitions(self):
        for context, wanted in {
            '"li|nk.fsm"': "link.fsm:1:",
            "|twice": "link.fsm:4:twice",
            "= link|": "link.fsm:10:link",
            "connect |received": "link.fsm:13:received",
            "connect |up": "link.fsm:12:up",
            "= |m -": "m.fsm:12:m",
            "log(|gap": "m.fsm:12:gap",
            "on |slam": "m.fsm:6:slam",
            "|slam =": "m.fsm:6:slam",
            "3, |go": "m.fsm:7:go",
            "done |Link": "m.fsm:11:Link",
            "done Link.|Connected": "link.fsm:15:Connected",
            "Msg.|Reject": "link.fsm:2:Reject",
            "First.|tries": "link.fsm:6:tries",
            "self->|count": "m.fsm:4:count",
        }.items():
            with self.subTest(context):
                self.assertEqual(self.places(self.ask("definition", at(STACK, context))), [wanted])

    def test_a_library_leads_to_what_its_users_declare(self):
        found = self.ask("definition", at(LINK, "|ready"), "link.fsm")
        self.assertEqual(self.places(found), ["m.fsm:5:ready"])

    def test_references_reach_closed_files(self):
        marked = at(LINK, "final |Connected")
        uses = ["link.fsm:14:Connected", "m.fsm:16:Connected", "m.fsm:18:Connected"]
        self.assertEqual(self.references(marked, "link.fsm", declaration=False), uses)
        uses.insert(1, "link.fsm:15:Connected")
        self.assertEqual(self.references(marked, "link.fsm"), uses)
        self.assertEqual(len(self.ask("documentHighlight", marked, "link.fsm")), 2)

    def test_hovers(self):
        for context, wanted in {
            "|count +=": "var count: u8 in 0..8 wraps = 1\n\nHow \\*many\\* came.",
            "|patience": "const patience: time = 1500ms\n\nWritten as 2 * 750ms.",
            "|twice": "def twice(x: u8): integer = 2 * x\n\nRange: 0..510.",
            "|Msg": "enum Msg { Accept = 3, Reject = 4 }\n\nKinds of message.",
            "|Reject": "Msg.Reject = 4",
            "|rx": "event rx(kind: Msg, id: u8 in 0..7)",
            "log(|gap": "gap: integer\n\nRange: -300..-45.",
            "|tries": "var tries: u8 = 0\n\nRange: 0..255.",
            "|log(gap": "action log(value: i16)",
            "|Connected": "final Up.Link.Connected",
            "|First": "state Up.First = retry(3, go)",
            "|retry": "submachine retry(limit: u8, event answer)",
        }.items():
            with self.subTest(context):
                text = self.ask("hover", at(STACK, context))["contents"]["value"]
                self.assertEqual(text.removeprefix("```fsm\n").replace("\n```", ""), wanted)

    def test_a_hover_gives_each_use_of_a_submachine(self):
        text = f"submachine s(n: u8) {{ const {CARET}c = n + 1; state X; }}\n"
        text += "machine m { state A = s(1); state B = s(2); }"
        self.assertEqual(
            self.ask("hover", text)["contents"]["value"].split("\n")[1:-1],
            ["const c: integer = 2 // in A", "const c: integer = 3 // in B"],
        )

    def test_renaming_takes_every_place(self):
        for context, name in [
            ("|Connected", "Connected"),
            ("|ready", "ready"),
            ("|ask", "ask"),
            ("|slam", "slam"),
            ("|count", "count"),
            ("|received", "received"),
            ("|Msg", "Msg"),
            ("|tries", "tries"),
        ]:
            with self.subTest(name):
                wanted = {
                    file: re.sub(rf"\b{name}\b", "Other_1", text)
                    for file, text in (("link.fsm", LINK), ("m.fsm", STACK))
                    if name in text
                }
                self.assertEqual(self.rename(at(STACK, context), "Other_1"), wanted)

    def test_renaming_leaves_namesakes_alone(self):
        renamed = self.rename(at(LINK, "Accept, |id"), "n", "link.fsm")
        line = "(Msg.Accept, %s) if up -> Connected { received(%s)"
        wanted = LINK.replace(line % ("id", "id"), line % ("n", "n"))
        self.assertEqual(renamed, {"link.fsm": wanted})
        renamed = self.rename(at(STACK, "|value"), "v")["m.fsm"]
        self.assertIn('log(v: i16) %{ printf("value %d", v + self->count); /* value */', renamed)

    def test_a_shared_name_joins_the_users_of_a_library(self):
        other = 'import "link.fsm"; machine o { input ready: bool; event e; state R=retry(1, e); }'
        self.save("other.fsm", other)
        renamed = self.rename(at(STACK, "|ready"), "set")
        self.assertEqual(renamed["other.fsm"], other.replace("ready", "set"))

    def test_clashes_are_refused(self):
        for context, new_name, reason in [
            ("|go", "stop", "m.fsm:7: 'stop' is already declared as an event"),
            ("|Connected", "Down", "link.fsm:15: 'Link' already has a state 'Down'"),
            ("|count", "int", "keyword of C"),
            ("|count", "if", "is a reserved word"),
            ("|count", "2x", "is not a name"),
            ("|count", "a b", "is not a name"),
            ("|count", "", "is not a name"),
            ("let |gap", "patience", "m.fsm:12: "),
            ("|ready", "tries", "link.fsm:8: "),
            ("|machine", "x", "no declared name"),
            ("|i16", "x", "no declared name"),
            ('"|link', "x", "no declared name"),
        ]:
            with self.subTest(new_name), self.assertRaisesRegex(Refused, reason):
                self.rename(at(STACK, context), new_name)

    def test_capture_is_refused_though_it_would_compile(self):
        text = "const a = 1; def f(x: u8, y: u8) = x; machine m { const b = 2; var v: u8;\n"
        text += "state S { entry { v = a + b + f(1, 2) + min(1, 2); } } }"
        for context, new_name in [("const |a", "b"), ("const |b", "a"), ("def |f", "min")]:
            with self.subTest(new_name), self.assertRaisesRegex(Refused, "mean something else"):
                self.rename(at(text, context), new_name)

    def test_in_a_file_with_errors(self):
        for fault in (
            "on go -> ;",
            "on go if count + -> Up { count = ; }",
            "entry { nothing(count); count = min(count); count = lost(count) + true; }",
            "state { on go; }",
            "state Open {",
            "/* never closed",
        ):
            text = STACK.replace("    done Link", f"    {fault}\n    done Link")
            with self.subTest(fault):
                found = self.ask("definition", at(text, "|count +="))
                self.assertEqual(self.places(found), ["m.fsm:4:count"])
                self.assertIn("0..8", self.ask("hover", at(text, "|count +="))["contents"]["value"])
                renamed = self.rename(at(text, "|count"), "total")
                self.assertEqual(renamed, {"m.fsm": text.replace("count", "total")})
                with self.assertRaises(Refused):
                    self.rename(at(text, "|go"), "stop")

    def test_an_import_with_errors_still_gives_its_names(self):
        self.save("link.fsm", LINK.replace("state Down {", "state Down { state ;;"))
        found = self.ask("definition", at(STACK, "|patience"))
        self.assertEqual(self.places(found), ["link.fsm:3:patience"])

    def test_a_name_that_an_error_leaves_in_doubt_stops_a_rename(self):
        text = f"machine m {{ state A {{ state {CARET}X; }} state B {{ state X;\non + + -> X; }} }}"
        with self.assertRaisesRegex(Refused, "m.fsm:2: an error hides"):
            self.rename(text, "Y")

    def test_a_rename_may_mend_a_misspelling(self):
        text = f"machine m {{ state {CARET}Idel {{ after 1s -> Idle; }} }}"
        self.assertEqual(self.rename(text, "Idle")["m.fsm"].count("Idle"), 2)


class RealFiles(Session):
    def test_every_name_leads_to_a_declaration_of_that_name(self):
        scanner = (TOP / "fsmc/syntax/scanner.l").read_text()
        known = set(re.findall(r'^"([a-z]+)"', scanner, re.M))
        known |= set("bool f32 time u8 u16 u32 i8 i16 i32 dt".split())
        known |= set("min max abs round active random elapsed".split())
        for path in sorted(TOP.glob("tests/surface/1.1/forms/*.fsm")):
            self.save(path.name, path.read_text())
        self.assertTrue(self.texts)
        words = re.compile(r"//.*|(?s:/\*.*?\*/|%\{.*?%\})|\".*?\"|'.+?'|\d\w*|([A-Za-z_]\w*)")
        for uri, text in self.texts.items():
            for word in words.finditer(text):
                if word[1] and word[1] not in known:
                    self.check_name(word[1], uri, position_of(text, word.end()))

    def check_name(self, name, uri, position):
        where = {"textDocument": {"uri": uri}, "position": position}
        [place] = self.client.request("textDocument/definition", where)
        self.assertEqual(text_in(self.texts[place["uri"]], place["range"]), name)
        self.assertIn(name, self.client.request("textDocument/hover", where)["contents"]["value"])


if __name__ == "__main__":
    unittest.main()
