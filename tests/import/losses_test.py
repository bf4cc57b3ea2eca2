"""fsmc import warns of what it loses, and of nothing else."""

from __future__ import annotations

import base64
import re
import tempfile
import textwrap
import unittest
from pathlib import Path

from import_test import ImportCase, document, fsmc, one_line

APP = 'xmlns:app="urn:app"'
QT = 'xmlns:qt="http://www.qt.io/2015/02/scxml-ext"'


class LossCase(ImportCase):
    def assert_warns(self, cases: dict[str, bool], warning: str) -> None:
        for body, expected in cases.items():
            with self.subTest(body):
                self.assertEqual(warning in self.imported(document(body))[1], expected)


class OtherNamespaces(LossCase):
    def test_wherever_they_stand(self) -> None:
        self.assert_warns({
            f'<state><transition event="e"><app:beep {APP}/></transition></state>': True,
            f"<state><app:watchdog {APP}/></state>": True,
            f"<datamodel><app:table {APP}/></datamodel><state/>": True,
            f'<state {APP} app:timeout="3"/>': True,
            f"<state><onexit><qt:signal {QT}/></onexit></state>": True,
            f'<state {QT} qt:color="red"><qt:editorinfo/></state>': False,
            f'<state><transition event="e"><qt:editorinfo {QT}/></transition></state>': False,
            '<state xml:lang="en"/>': False,
        }, "from another namespace is left out")

    def test_each_is_named(self) -> None:
        text = document(f"<state {APP}><onentry><app:a><app:inner/></app:a>\n<app:b/></onentry>"
                        "</state>")
        self.assertEqual(re.findall(r":(\d+):\d+: warning", self.imported(text)[1]), ["2", "3"])

    def test_an_included_file_is_not_read(self) -> None:
        with tempfile.NamedTemporaryFile("w") as other:
            other.write('<state id="leaked"/>')
            other.flush()
            machine, messages = self.imported(document(
                f'<state/><include xmlns="http://www.w3.org/2001/XInclude" href="{other.name}"/>'))
        self.assertNotIn("leaked", machine)
        self.assertIn("2:9: warning: no other file is ever read", messages)


class Data(LossCase):
    def test_a_read_of_what_may_have_no_value(self) -> None:
        def body(value: str, content: str) -> str:
            return (f'<datamodel><data id="x" {value}/></datamodel>'
                    f"<state><onentry>{content}</onentry></state>")

        self.assert_warns({
            body("", '<if cond="x == 0"/>'): True,
            body('expr="null"', '<assign location="x" expr="x + 1"/>'): True,
            body("", '<assign location="x" expr="1"/>'): False,
            body('expr="0"', '<if cond="x == 0"/>'): False,
        }, "'x' starts at 0 here")

    def test_data_models(self) -> None:
        def imported(model: str) -> tuple[str, str]:
            return self.imported(
                f'<scxml datamodel="{model}"><datamodel><data id="p" expr="-4"/>'
                '<data id="q" expr="1"/></datamodel><state id="s">'
                '<transition event="e" cond="p-q"/>'
                """<transition event="f" cond="In('s')"/></state></scxml>""")

        machine, messages = imported("xpath")
        for part in ("var p: i32 = -4;", "on e if s_condition();", "on f if active(s);"):
            self.assertIn(part, machine)
        self.assertIn("1:8: warning: of XPath", messages)
        machine, messages = imported("lua")
        self.assertIn("p - q != 0", machine)
        self.assertIn("may mean something else in 'lua'", messages)
        self.assertEqual(imported("ecmascript")[1], "")


class Transitions(LossCase):
    def test_an_invoke_that_scxml_might_not_begin(self) -> None:
        invoke, away = '<invoke src="job"/>', '<transition target="z"/>'
        on_e = '<transition event="e" target="z"/>'
        self.assert_warns({f'{body}<state id="z"/>': expected for body, expected in {
            f"<state>{invoke}{away}</state>": True,
            f"<state>{away}<state>{invoke}</state></state>": True,
            f"<state>{invoke}<state>{away}</state></state>": True,
            f"<parallel><state>{invoke}</state><state>{away}</state></parallel>": True,
            f'<state><onentry><raise event="e"/></onentry>{invoke}{on_e}</state>': True,
            f"<state>{invoke}{on_e}</state>": False,
            f'<state>{invoke}<state><transition target="b"/></state><state id="b"/></state>': False,
        }.items()}, "SCXML would then invoke nothing")

    def test_an_empty_one(self) -> None:
        machine, messages = self.imported(document('<state id="s"><transition/></state>'))
        self.assertIn("state s;", machine)
        self.assertIn("2:15: warning: this transition has no event, cond or target", messages)
        text = document('<state><transition><raise event="e"/></transition></state>')
        self.assertIn("it repeats", self.imported(text)[1])


class Outputs(LossCase):
    def test_only_a_send_that_nothing_handles(self) -> None:
        def body(descriptor: str, content: str = '<send event="lamp.on"/>') -> str:
            return f'<state><transition event="go {descriptor}">{content}</transition></state>'

        self.assert_warns({
            body(""): True, body("lam"): True, body("lamp.on.full"): True,
            body("lamp.on"): False, body("lamp"): False, body("lamp.*"): False, body("*"): False,
            body("", '<raise event="lamp.on"/>'): False,
            body("", '<send event="lamp.on" target="#_internal"/>'): False,
        }, "no transition handles 'lamp.on'")

    def test_as_actions(self) -> None:
        machine, messages = self.imported(document("""<state id="s">
            <transition event="go"><send event="lamp.on"/><send event="again"/>
                <send id="t" event="late" delay="1s"/></transition>
            <transition event="again"><send event="lamp.on"/></transition>
            <onexit><cancel sendid="t"/></onexit></state>"""), "--sends-as-actions")
        self.assertNotIn("handles", messages)
        self.assertIn("event again, late, go;", machine)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "m.fsm").write_text(machine)
            status, trace, errors = fsmc("run", str(Path(folder, "m.fsm")), "-",
                                         text="send go\ntick 999ms\ntick 1ms\n")
        self.assertEqual(status, 0, errors)
        self.assertEqual(re.findall(r"lamp_on\(\)|late\(\)", trace),
                         ["lamp_on()", "lamp_on()", "late()"])


class Blobs(LossCase):
    def test_base64_is_left_out_of_comments(self) -> None:
        for size in (1000, 1001, 1002, 1026):
            wrapped = base64.encodebytes(bytes(i * i % 251 for i in range(size))).decode()
            unbroken = wrapped.replace("\n", "")
            for blob in (wrapped, unbroken, "\r\n    ".join(textwrap.wrap(unbroken, 99))):
                self.assert_gives(document(f'<!--{blob}--><state id="s"/>'), "{ state s; }")
                self.assert_gives(document(f'<!-- icon: {blob.strip()}\nkeep this --><state/>'),
                                  "// icon: … // keep this state")
            blob = wrapped.strip().replace("\n", "&#xD;\n")
            machine, _ = self.imported(document(f"<state><invoke><content>{blob}</content></invoke>"
                                                "</state>"))
            self.assertIn("/// <invoke><content>…</content></invoke>", machine)

    def test_other_long_comments_stay(self) -> None:
        for comment in ("a long sentence " * 30 + "ends", "=" * 200, f"{'see ' * 40}{'9f' * 32}"):
            machine, _ = self.imported(document(f"<!-- {comment} --><state/>"))
            self.assertIn(comment, one_line(machine))


class Limit(LossCase):
    def test_the_rest_are_counted_by_kind(self) -> None:
        body = '<state odd="1"/>' * 103 + "<state><transition/></state>" * 2
        messages = self.imported(document(body))[1]
        self.assertEqual(messages.count(": warning: "), 100)
        self.assertEqual(messages.splitlines()[-1], "fsmc: only the first 100 warnings are shown; "
                         "the rest are 3 unknown-attribute, 2 empty-transition")


if __name__ == "__main__":
    unittest.main()
