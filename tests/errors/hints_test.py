#!/usr/bin/env python3
"""Follows each hint in hints.txt, and finds any hint that the error cases draw but it lacks."""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
EDIT = re.compile(r"\[\[(.*?) ?=> ?(.*?)\]\](?!\])", re.S)
ADVICE = re.compile(r"^ += note: (.*)", re.M)
LIBRARIES = {
    "lib": "const imported = 1;",
    "part": "machine part { input ready: bool; var count: u8; event go; action tell();"
    " action erase(): u8; query full(): bool; state S { on go { count = erase(); count += 1; } } }",
    "selfish": "machine selfish { action clear() %{ (void)self; %} state S; }",
    "leaning": "machine leaning { var n: u8 = outer; state S; }",
    "quick": "machine quick { clock 1us; state S { after 250us -> S; } }",
}


class Entry:
    def __init__(self, text):
        lines = [line for line in text.split("\n") if not line.startswith("# ")]
        self.pattern = re.compile(".*".join(map(re.escape, lines[0][2:].split("..."))))
        self.script = "".join(line[2:] + "\n" for line in lines if line.startswith("> "))
        self.source = "\n".join(line for line in lines[1:] if not line.startswith("> "))
        if not re.search(r"\bmachine m\b", self.source):
            self.source = f"machine m {{\n{self.source}\n}}\n"

    def faulty(self):
        return EDIT.sub(lambda edit: edit[1], self.source)

    def mended(self, hint):
        quoted = re.findall(r"(?<!\w)'([^']*)'", hint)

        def paste(edit):
            return re.sub(r"@(\d)", lambda number: quoted[int(number[1]) - 1], edit[2])

        return EDIT.sub(paste, self.source)


BLOCKS = (HERE / "hints.txt").read_text("utf-8").strip().split("\n\n")
ENTRIES = [Entry(block) for block in BLOCKS if re.search(r"^= ", block, re.M)]


def fsmc(*arguments, folder):
    command = [os.environ["FSMC"], *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    assert done.returncode in (0, 1), done
    return done.returncode, done.stderr.decode("utf-8", "replace")


class Hints(unittest.TestCase):
    def follow(self, entry, folder):
        (folder / "m.fsm").write_text(entry.faulty(), "utf-8")
        _, messages = fsmc("check", "-Wall", "m.fsm", folder=folder)
        hint = next(filter(entry.pattern.match, ADVICE.findall(messages)), None)
        self.assertIsNotNone(hint, messages)
        fault = re.findall(r": (?:error|warning): .*", messages[: messages.index(hint)])[-1]
        check = re.findall(r"\[(-W[\w-]+)\]", fault)

        (folder / "m.fsm").write_text(entry.mended(hint), "utf-8")
        outcome = fsmc("check", "-Wno-all", *check, "m.fsm", folder=folder)
        self.assertEqual(outcome, (0, ""), entry.mended(hint))
        if entry.script:
            (folder / "m.script").write_text(entry.script)
            self.assertEqual(fsmc("run", "m.fsm", "m.script", folder=folder), (0, ""))

    def test_following_a_hint_mends_the_fault(self):
        with tempfile.TemporaryDirectory() as scratch:
            for name, text in LIBRARIES.items():
                (Path(scratch) / f"{name}.fsm").write_text(text)
            for entry in ENTRIES:
                with self.subTest(entry.source):
                    self.follow(entry, Path(scratch))

    def test_every_hint_is_followed(self):
        hints = set()
        for case in HERE.glob("*/*.fsm"):
            options = re.findall(r"//~ options: (.*)", case.read_text("utf-8", "replace"))
            words = shlex.split(" ".join(options))
            hints.update(ADVICE.findall(fsmc("check", *words, case.name, folder=case.parent)[1]))
        self.assertGreater(len(hints), 100)
        unfollowed = [hint for hint in hints if not any(e.pattern.match(hint) for e in ENTRIES)]
        self.assertFalse(unfollowed, "add these to hints.txt:\n" + "\n".join(sorted(unfollowed)))


if __name__ == "__main__":
    unittest.main()
