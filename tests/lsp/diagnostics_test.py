#!/usr/bin/env python3
"""Diagnostics follow the buffers, and each quick fix mends its fault."""

import random
import unittest

from client import position_of
from session import CARET, Session

LIBRARY = "const limit = 3;\nsubmachine door { state Shut { on knock; } }\n"
USER = 'import "lib/door.fsm";\nmachine m { event knock; var n: u8 = limit; state D = door; }\n'


class Diagnostics(Session):
    def test_positions_count_utf16_with_any_line_ends(self):
        for mark, end in (("", "\n"), ("", "\r\n"), ("\ufeff", "\r")):
            self.edit(f"{mark}machine m {{ /*😀é*/ state A {{ on x;{end}/*𝄞*/ always -> B; }} }}")
            self.assertEqual(
                self.problems(), [("x", "unknown event 'x'"), ("B", "unknown state 'B'")]
            )

    def test_edits_by_range_keep_the_text_in_step(self):
        choose = random.Random(1)
        head, tail = "/*", "*/ machine m { state A { on x; } }"
        pieces = []
        self.edit(head + tail)
        for _ in range(200):
            start, end = sorted(choose.randint(0, len(pieces)) for _ in range(2))
            end = min(end, start + 2)
            added = choose.choices(["a", "é", "😀", " \n", "\r\n", "\r "], k=3)
            text = head + "".join(pieces) + tail
            ends = [position_of(text, len(head + "".join(pieces[:at]))) for at in (start, end)]
            change = {"range": dict(zip(("start", "end"), ends)), "text": "".join(added)}
            self.client.change(self.uri("m.fsm"), change)
            pieces[start:end] = added
        self.texts[self.uri("m.fsm")] = head + "".join(pieces) + tail
        self.assertEqual(self.problems(), [("x", "unknown event 'x'")])

    def test_a_half_typed_line_does_not_spoil_the_next(self):
        for line, last in [("on go ->", "->"), ("on", "on"), ("when n >", ">"), ("var x:", ":")]:
            self.edit(f"machine m {{ event go;\n  {line}\n  state A {{ exit {{}} on go -> A; }} }}")
            message = f"this line is unfinished: more must follow '{last}'"
            self.assertEqual(self.problems(), [(last, message)])
        self.edit("machine m { var n: u8; state A { entry {\n  n =\n  n = 1;\n} } }")
        self.assertEqual(self.problems(), [("=", "this line is unfinished: more must follow '='")])

    def test_a_warning_has_its_option_and_notes_have_their_places(self):
        self.edit("machine m { event go; state A; }")
        self.problems()
        [warning] = self.client.diagnostics[self.uri("m.fsm")]
        self.assertEqual((warning["severity"], warning["code"]), (2, "-Wunused"))
        self.edit("machine m { state A;\nstate A; }")
        self.problems()
        [error] = self.client.diagnostics[self.uri("m.fsm")]
        related = [note["location"] for note in error["relatedInformation"]]
        self.assertEqual((error["severity"], self.places(related)), (1, ["m.fsm:1:A"]))

    def test_an_unsaved_buffer_reaches_the_files_that_import_it(self):
        self.save("lib/door.fsm", LIBRARY)
        self.save("closed.fsm", USER)
        self.save("far/closed.fsm", 'import "../closed.fsm";\nconst twice = 2 * limit;')
        self.save("far/door.fsm", "const other = 1;")
        self.save("far/unrelated.fsm", 'import "door.fsm";\nconst wrong = limit;')
        self.edit(USER)
        self.assertEqual(self.problems(), [])
        self.edit(LIBRARY.replace("limit", "most"), "lib/door.fsm")
        for name in ("m.fsm", "closed.fsm", "far/closed.fsm"):
            self.assertEqual(self.problems(name), [("limit", "unknown value 'limit'")])
        self.assertEqual(self.problems("far/unrelated.fsm"), [])
        closing = {"textDocument": {"uri": self.uri("lib/door.fsm")}}
        self.client.notify("textDocument/didClose", closing)
        for name in ("m.fsm", "closed.fsm", "far/closed.fsm"):
            self.assertEqual(self.problems(name), [])

    def test_a_fault_in_an_import_shows_where_it_comes_in(self):
        self.save("lib/door.fsm", LIBRARY)
        self.edit(USER.replace("event knock; ", ""))
        self.assertEqual(self.problems(), [("state D", "door.fsm:2: unknown event 'knock'")])
        self.save("lib/door.fsm", 'import "deep.fsm";\n' + LIBRARY)
        self.save("lib/deep.fsm", "const a = 1")
        self.edit(USER)
        self.assertEqual([place for place, _ in self.problems()], ['"lib/door.fsm"'])

    def test_an_import_that_appears(self):
        self.edit(USER)
        self.assertEqual(len(self.problems()), 1)
        self.edit(LIBRARY, "lib/door.fsm")
        self.assertEqual(self.problems(), [])
        self.edit('import "new.fsm";')
        self.assertEqual(len(self.problems()), 1)
        self.save("new.fsm", "")
        changes = [{"uri": self.uri("new.fsm"), "type": 1}]
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": changes})
        self.assertEqual(self.problems(), [])

    def test_a_buffer_is_found_through_a_link(self):
        self.save("real/door.fsm", "")
        (self.folder / "lib").symlink_to("real")
        self.edit(LIBRARY, "real/door.fsm")
        self.edit(USER)
        self.assertEqual(self.problems(), [])

    def test_quick_fixes(self):
        machine = "machine m {\r\n    event go; // 😀\r\n    input a: bool;\r\n%s\r\n}\r\n"
        for faulty, title in [
            ("state Idle { on go -> Idel; }", "Change 'Idel' to 'Idle'"),
            ("state A { on go -> A }", "Insert ';'"),
            ("state A { on go if a & a; }", "Change '&' to '&&'"),
            ("state A { on go if -a; }", "Change '-' to '!'"),
            ("var v: uint8_t; state A { on go; }", "Change 'uint8_t' to 'u8'"),
            ("state A { on go, knock; }", "Declare the event 'knock'"),
        ]:
            with self.subTest(faulty):
                where = self.edit(machine % (CARET + faulty))
                where["range"] = {"start": where["position"], "end": where["position"]}
                [action] = self.client.request("textDocument/codeAction", where)
                self.assertEqual(action["title"], title)
                refactor = where | {"context": {"only": ["refactor"]}}
                self.assertEqual(self.client.request("textDocument/codeAction", refactor), [])
                mended = self.edited(action["edit"])["m.fsm"]
                self.assertNotRegex(mended, "[^\r]\n")
                self.edit(mended)
                self.assertEqual(self.problems(), [])


class Options(Session):
    options = ["-D", "size=300", "-Wno-unused", "-I", "nowhere"]

    def test_they_apply_to_every_file(self):
        self.edit("machine m { event go; state A; }")
        self.assertEqual(self.problems(), [])
        hover = self.ask("hover", f"const {CARET}size = 1;")
        self.assertIn("= 300", hover["contents"]["value"])


if __name__ == "__main__":
    unittest.main()
