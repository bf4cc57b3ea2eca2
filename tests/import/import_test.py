#!/usr/bin/env python3
"""fsmc import on small documents: expressions, delays, pending sends, faults, encodings, limits."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

FSMC = os.environ["FSMC"]
DATA = (
    '<datamodel><data id="n" expr="1"/><data id="x" expr="1.5"/><data id="b" expr="true"/>'
    '<data id="u"/></datamodel>'
)


def fsmc(*words: str, text: str | bytes = b"") -> tuple[int, str, str]:
    data = text.encode() if isinstance(text, str) else text
    done = subprocess.run([FSMC, *words], input=data, capture_output=True, timeout=120, check=False)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def document(body: str) -> str:
    return f'<scxml xmlns="http://www.w3.org/2005/07/scxml">\n{body}</scxml>'


def on_entry(content: str) -> str:
    return document(f'{DATA}<state id="s"><onentry>{content}</onentry>'
                    '<transition event="e"/></state>')


def escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")


def one_line(text: str) -> str:
    return " ".join(text.split())


class ImportCase(unittest.TestCase):
    def imported(self, text: str | bytes, *options: str) -> tuple[str, str]:
        status, machine, messages = fsmc("import", "-", *options, text=text)
        self.assertEqual(status, 0, messages)
        status, _, errors = fsmc("check", "-", text=machine)
        self.assertEqual(status, 0, errors)
        return machine, messages

    def assert_gives(self, text: str | bytes, expected: str, *options: str) -> None:
        with self.subTest(expected=expected):
            machine, messages = self.imported(text, *options)
            self.assertIn(expected, one_line(machine))
            self.assertEqual(messages, "")

    def assert_refused(self, text: str | bytes, *expected: str) -> None:
        with self.subTest(expected=expected):
            status, machine, messages = fsmc("import", "-", text=text)
            self.assertEqual((status, machine), (1, ""), messages)
            for part in expected:
                self.assertIn(part, messages)


class Expressions(ImportCase):
    @staticmethod
    def guarded(condition: str) -> str:
        return document(
            f'{DATA}<state id="s"><history id="h"/><state id="t"/>'
            f'<transition event="e" cond="{escaped(condition)}"/></state>'
        )

    def test_translated(self) -> None:
        for condition, expected in {
            "n === 1 && n !== 2": "n == 1 && n != 2",
            "n": "n != 0",
            "!n": "n == 0",
            "n & 4": "(n & 4) != 0",
            "b || x": "b || x != 0",
            "(n + 1) * 2 > -n": "(n + 1) * 2 > -n",
            "n / 2 > 1": "n / 2.0 > 1",
            "n / n > 1": "n * 1.0 / n > 1",
            "x < .5 || x > 5. || x == 1e-3": "x < 0.5 || x > 5.0 || x == 1e-3",
            "n == 0x1F": "n == 0x1F",
            "b === true": "b == true",
            "n == true": "n == 1",
            "Math.max(n, Math.abs(x)) > 2": "max(n, abs(x)) > 2",
            "In('t') && !In( \"s\" ) && In(t)": "active(t) && !active(s) && active(t)",
            "In('h')": "false",
            "n + b > 1": "n + (b ? 1 : 0) > 1",
            "n ? b : false": "n != 0 ? b : false",
        }.items():
            self.assert_gives(self.guarded(condition), f"on e if {expected};")
        self.assertIn("on e if u == 1;", self.imported(self.guarded("u === true"))[0])

    def test_stood_in_for(self) -> None:
        for condition in (
            "n === true", "x % 2", "n++", "--n", "n >>> 1", "n = 1", "010", "1s", "1.5f", "n.length",
            "'a' == 'a'", "missing", "In('missing')", "In('t", "In(", "(n || 2) == 2", "n /* c */",
            "Math.abs(missing)", "-missing", "missing ? 1 : 2", "b ? n : b", "n + " * 2000 + "n",
            "typeof n", "n +", "Math.min(1)", "(" * 300 + "n" + ")" * 300, "+".join("n" * 200),
        ):  # fmt: skip
            with self.subTest(condition=condition):
                machine, messages = self.imported(self.guarded(condition))
                self.assertIn(f"/// {condition} query s_condition(): bool;", one_line(machine))
                self.assertRegex(messages, r"<stdin>:2:\d+: warning: this condition cannot")

    def test_types_of_data(self) -> None:
        for data, expected in {
            'expr="-2147483648"/>': "i32 = -2147483648",
            'expr="2147483648"/>': "u32 = 2147483648",
            'expr="1 / 2"/>': "f32 = 1 / 2.0",
            'expr="null"/>': "i32",
            'expr="7"><layout xmlns="urn:editor"/></data>': "i32 = 7",
            "> 7 </data>": "i32 = 7",
        }.items():
            text = document(f'<datamodel><data id="v" {data}</datamodel><state/>')
            self.assert_gives(text, f"var v: {expected};")
        for data in ('expr="4294967296"/>', 'src="v.json"/>', "><list/></data>", ">[1]</data>"):
            text = document(f'<datamodel><data id="v" {data}</datamodel><state/>')
            self.assertIn("'init_v' stands in", self.imported(text)[1])


class Events(ImportCase):
    def test_descriptors(self) -> None:
        options = [f"--event={name}" for name in ("a.b", "a.b.c", "ab", "a-b")]
        for descriptor, expected in {
            "a": "a, a_b, a_b_c",
            "a.*": "a_b, a_b_c",
            "a.b.": "a_b, a_b_c",
            "ab a.b.c ab": "ab, a_b_c",
            "z.*": "z",
            "*": "a_b_2, a_b, a_b_c, ab",
        }.items():
            text = document(f'<state><transition event="{descriptor}"/></state>')
            self.assert_gives(text, f"on {expected};", *options)

    def test_wildcard_that_matches_nothing(self) -> None:
        text = document('<state><transition event="*"/></state>')
        self.assertIn("2:20: warning: this matches no event", self.imported(text)[1])

    def test_delays(self) -> None:
        for delay, expected in {
            "1.5s": " after 1500ms", ".25s": " after 250ms", "2m": " after 2min", "1d": " after 24h",
            "0.5ms": " after 500us", "0s": "", "0": "",
        }.items():  # fmt: skip
            self.assert_gives(on_entry(f'<send event="e" delay="{delay}"/>'), f"send e{expected};")
        self.assert_gives(on_entry('<send event="e" delay="0.5ms"/>'), "clock 1us;")
        for delay in ("500", "s", "-1s", "1 s", "1,5s"):
            self.assert_refused(on_entry(f'<send event="e" delay="{delay}"/>'), "is not a delay")
        for delay in ("50d", "9" * 40 + "d"):
            self.assert_refused(on_entry(f'<send event="e" delay="{delay}"/>'), "<stdin>:2:")

    def test_sends_to_itself(self) -> None:
        processor = "http://www.w3.org/TR/scxml/#SCXMLEventProcessor"
        self.assert_gives(on_entry(f'<send event="e" type="{processor}"/>'), "send e;")
        literals = """<send eventexpr="'e'" delayexpr=" '2s' "/>"""
        self.assert_gives(on_entry(literals), "send e after 2s;")

    def test_losses_are_named(self) -> None:
        for content, expected in {
            '<send event="e" idlocation="n"/>': "no id to store",
            '<send event="e" target="#_internal" delay="1s"/>': "cannot be internal",
            """<send eventexpr="'e' + n"/>""": "stands in",
            '<assign location="n" expr="true"/>': "this value cannot be carried over",
            "beep()": "the text inside <onentry> means nothing",
        }.items():
            with self.subTest(content=content):
                self.assertIn(expected, self.imported(on_entry(content))[1])

    def test_last_comment_stays_with_its_element(self) -> None:
        self.assert_gives(document('<state id="s"><!-- last --></state>'), "// last state s;")
        text = document('<!-- first --><state id="s"><!-- last --></state>')
        self.assert_gives(text, "// first // last state s;")

    def test_queue_holds_every_raise(self) -> None:
        self.assertNotIn("queue", self.imported(on_entry('<raise event="e"/>' * 8))[0])
        self.assert_gives(on_entry('<raise event="e"/>' * 9), "queue 9;")
        self.assertIn("at most 255", self.imported(on_entry('<raise event="e"/>' * 256))[1])

    def test_two_pending_sends(self) -> None:
        send = '<send id="i" event="t" delay="1s"/>'
        start = f"<onentry>{send}</onentry>"
        cancel = '<onexit><cancel sendid="i"/></onexit>'

        def state(name: str, content: str, event: str, target: str) -> str:
            arrow = f'<transition event="{event}" target="{target}"/>'
            return f'<state id="{name}">{content}{arrow}</state>'

        for body, overlaps in {
            f"<state><onentry>{send}{send}</onentry></state>": True,
            f'<state><transition event="e">{send}</transition></state>': True,
            f"<parallel><state>{start}</state><state>{start}</state></parallel>": True,
            state("a", start, "e", "a"): True,
            state("a", f'<onentry><if cond="true">{send}</if></onentry>', "e", "a"): True,
            f'<parallel><state>{start}</state>{state("a", "", "e", "a")}</parallel>': True,
            state("a", start, "e", "b") + state("b", "", "e", "a"): True,
            state("a", start, "e", "b") + state("b", start, "t", "b"): True,
            state("a", start, "e", "b") + state("b", "", "e", "b"): False,
            state("a", start, "t", "b") + state("b", start, "t", "a"): False,
            state("a", start + cancel, "e", "b") + state("b", start + cancel, "e", "a"): False,
        }.items():
            with self.subTest(body=body):
                self.assertEqual("still be pending" in self.imported(document(body))[1], overlaps)

    def test_cancel_that_reaches_another_send(self) -> None:
        sends = '<send id="a" event="t" delay="1s"/><send id="{}" event="t" delay="1s"/>'
        for other, warns in (("a", False), ("b", True)):
            machine, messages = self.imported(on_entry(sends.format(other) + '<cancel sendid="a"/>'))
            self.assertEqual(machine.count("cancel t;"), 1)
            self.assertEqual("whichever <send>" in messages, warns)


class Faults(ImportCase):
    def test_located_errors(self) -> None:
        for body, expected in {
            '<state id="idle"><transition target="idel"/></state>': ("2:30: error", "'idle'?"),
            '<state id="a"/><state id="a"/>': ("2:23: error: the id 'a' is used twice",),
            '<datamodel><data id="a"/><data id="a"/></datamodel>': ("2:32: error", "used twice"),
            "<state><transistion/></state>": ("2:8: error", "'transition'?"),
            "<final><state/></final>": ("2:8: error: <state> cannot stand inside <final>",),
            "<state><onexit><raise/></onexit></state>": ("2:16: error: <raise> needs",),
            '<state><history type="Deep"/></state>': ("2:17: error: the type of a <history>",),
            "<state><initial/><state/></state>": ("2:8: error: <initial> holds one",),
            '<state initial="a"><initial/><state id="a"/></state>': ("is already given",),
            '<state id="a"><transition target="a b"/></state><state id="b"/>': ("<stdin>:2:",),
            '<state initial="b"><state/></state><state id="b"/>': ("<stdin>:2:8: error",),
            "<state>": ("malformed XML", "2:1: note: <state> is still open"),
            '<state><transition cond="1 < 2"/></state>': ("2:28: error", "'&lt;'"),
            "<state id=“a”/>": ("2:11: error", "U+201C"),
            '<state\u00a0id="a"/>': ("2:7: error", "non-breaking space"),
            "</scxml><scxml>": ("2:9: error", "outside the root"),
            "": ("<stdin>:1:1: error",),
        }.items():
            self.assert_refused(document(body), *expected)
        self.assert_refused(on_entry('<if cond="b"><else/><else/></if>'), "cannot follow <else>")
        self.assert_refused("<html/>", "this is not SCXML")
        self.assert_refused('<scxml xmlns="urn:other"/>', "is not in the namespace")
        self.assert_refused("", "malformed XML")
        self.assert_refused(b"\x89PNG\r\n\x1a\n\0\0", "binary file")

    def test_files_are_kept(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            source, out = Path(folder, "1 door.scxml"), Path(folder, "out.fsm")
            source.write_text(document("<state/>"))
            self.assertEqual(fsmc("import", str(source), "-o", str(source))[0], 2)
            self.assertEqual(fsmc("import", str(source), "--event", "a b")[0], 2)
            self.assertEqual(fsmc("import", str(source), "-o", str(out))[0], 0)
            self.assertEqual(fsmc("import", "-", "-o", str(out), text="<scxml>")[0], 1)
            self.assertIn("machine machine_1_door {", out.read_text())

    def test_entities(self) -> None:
        body = document('<state id="&e;"/>')
        self.assert_gives(f'<!DOCTYPE scxml [<!ENTITY e "idle">]>{body}', "state idle;")
        with tempfile.NamedTemporaryFile("w") as other:
            other.write('<!ENTITY e "leaked">')
            other.flush()
            for entity in ("e", "% e"):
                text = f'<!DOCTYPE scxml [<!ENTITY {entity} SYSTEM "{other.name}">]>{body}'
                self.assert_refused(text, "external entity")
            machine, messages = self.imported(f'<!DOCTYPE scxml SYSTEM "{other.name}">{body}')
            self.assertNotIn("leaked", machine)
            self.assertIn("an external DTD is never read", messages)
        doubling = "".join(f'<!ENTITY e{i} "&e{i + 1};&e{i + 1};">' for i in range(40))
        text = f'<!DOCTYPE scxml [{doubling}<!ENTITY e40 "x"><!ENTITY e "&e0;">]>{body}'
        self.assert_refused(text, "more than double")

    def test_limits(self) -> None:
        self.imported(document("<state>" * 64 + "</state>" * 64))
        self.assert_refused(document("<state>" * 65 + "</state>" * 65), "nested over 64 deep")
        self.assert_refused(document("<state>" * 100000), "nested over 512 deep")
        attributes = " ".join(f'a{i}="1"' for i in range(65))
        self.assert_refused(document(f"<state {attributes}/>"), "over 64 attributes")
        self.assert_refused(document(f'<state xmlns:x="{"x" * 513}"/>'), "over 512 bytes")
        self.assert_refused(document("<state/>" * 1000000), "over 1000000 elements")
        entities = "".join(f'<!ENTITY e{i} "">' for i in range(257))
        self.assert_refused(f"<!DOCTYPE scxml [{entities}]>{document('')}", "over 256 entities")
        defaults = '<!DOCTYPE scxml [<!ATTLIST state id CDATA "a">]>'
        self.assert_refused(defaults + document("<state/>"), "<!ATTLIST> is not supported")
        self.imported(on_entry('<if cond="b">' * 200 + "</if>" * 200))
        self.assert_refused(on_entry('<if cond="b">' + '<elseif cond="b"/>' * 9999 + "</if>"), "deep")
        states = "".join(
            f'<state><transition event="{"e" * 1000}{i} *"/></state>' for i in range(200)
        )
        self.assert_refused(document(states), "over 16 MiB")
        states = "".join(f'<state><transition event="e{i} *"/></state>' for i in range(1500))
        self.assert_refused(document(states), "over 2000000 parts")


class Encodings(ImportCase):
    def test_same_machine_however_saved(self) -> None:
        body = document('<!-- café -->\n<state id="été"/>\n')
        expected = self.imported(body)
        self.assertIn("// café /// été state", one_line(expected[0]))
        for declared, actual in (
            ("ISO-8859-1", "latin-1"), ("windows-1252", "cp1252"), ("UTF-16", "utf-16"),
            ("UTF-16BE", "utf-16-be"), ("utf-8", "utf-8-sig"), ("utf-16", "utf-8"),
            ("EUC-JP", "euc-jp"), ("GB18030", "gb18030"),
        ):  # fmt: skip
            for end in ("\n", "\r\n", "\r"):
                text = f"<?xml version='1.0' encoding='{declared}'?>\n{body}".replace("\n", end)
                with self.subTest(declared=declared, actual=actual, end=end):
                    self.assertEqual(self.imported(text.encode(actual)), expected)

    def test_wrong_encodings(self) -> None:
        body = document('<state id="é"/>')
        self.assert_refused(f'<?xml version="1.0" encoding="runes"?>{body}', ":1:1: ", "'runes'")
        self.assert_refused(f'<?xml version="1.0" encoding="US-ASCII"?>{body}', "2:12: error")
        self.assert_refused(body.encode("latin-1"), "2:12: error", "not valid UTF-8")
        for declared, actual in (("UTF-32", "utf-32"), ("IBM037", "cp037")):
            text = f'<?xml version="1.0" encoding="{declared}"?>{body}'
            self.assert_refused(text.encode(actual), "<stdin>:1:")


if __name__ == "__main__":
    unittest.main()
