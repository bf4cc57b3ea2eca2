#!/usr/bin/env python3
"""The editors' files agree with the compiler on its words and on the form of its messages."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

FSMC = os.environ["FSMC"]
SOURCE = Path(os.environ["srcdir"])
VIM = SOURCE / "contrib/vim"
VSCODE = SOURCE / "contrib/vscode"
MANIFEST = json.loads((VSCODE / "package.json").read_text())["contributes"]


def compiler_keywords() -> set[str]:
    scanner = (SOURCE / "fsmc/syntax/scanner.l").read_text()
    return set(re.findall(r'^"([a-z]+)" +return TOKEN_', scanner, re.M))


def vim_words() -> dict[str, set[str]]:
    lines = re.findall(r"^syntax keyword (\w+) (.*)", (VIM / "syntax/fsm.vim").read_text(), re.M)
    return {group: set(words.split()) for group, words in lines if group != "fsmTodo"}


def textmate_words() -> dict[str, set[str]]:
    grammar = json.loads((VSCODE / MANIFEST["grammars"][0]["path"]).read_text())
    return {
        pattern["name"]: set(match[1].split("|"))
        for pattern in grammar["patterns"]
        if (match := re.fullmatch(r"\\b\(([\w|]+)\)\\b", pattern.get("match", "")))
    }


class Editors(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def check(self, text: str) -> str:
        (self.folder / "a b.fsm").write_text(text)
        command = [FSMC, "check", "a b.fsm"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, int(": error: " in done.stderr), done.stderr)
        return done.stderr

    def test_words_are_the_compilers(self) -> None:
        vim, textmate = vim_words(), textmate_words()
        types, builtins = vim.pop("fsmType"), vim.pop("fsmBuiltin")
        self.assertEqual(types, textmate.pop("support.type.fsm"))
        self.assertEqual(builtins, textmate.pop("support.function.fsm"))
        self.assertEqual(set.union(*vim.values()), compiler_keywords())
        self.assertEqual(set.union(*textmate.values()), compiler_keywords())

        uses = {"dt": "dt > 0.0", "active": "active(S)", "abs": "abs(1) > 0"}
        uses["round"] = "round(1.0) > 0"
        uses["elapsed"] = "elapsed(S) > 1s"
        fields = " ".join(f"input of_{name}: {name};" for name in types)
        tests = " ".join(f"if {uses.get(name, name + '(1, 2) > 0')} {{}}" for name in builtins)
        machine = f"machine m {{ {fields} state S {{ during {{ {tests} }} }} }}"
        self.assertNotIn("error", self.check(machine))

    def test_the_problem_matcher_reads_real_messages(self) -> None:
        pattern = MANIFEST["problemMatchers"][0]["pattern"]

        def problems(text: str) -> list[dict[str, str]]:
            matches = [re.search(pattern["regexp"], line) for line in self.check(text).split("\n")]
            parts = [part for part in pattern if part != "regexp"]
            return [{part: match[pattern[part]] for part in parts} for match in matches if match]

        (error,) = problems("machine m {\n    state A { // x.fsm:1:1: error: no\n")
        self.assertEqual(
            [error[part] for part in ("file", "line", "column", "severity", "message")],
            ["a b.fsm", "2", "14", "error", "expected '}' before the end of the file"],
        )
        (warning,) = problems("machine m { final A; final Lost; }")
        self.assertEqual((warning["severity"], warning["column"]), ("warning", "28"))
        self.assertRegex(warning["code"], "^-Wunreachable")
        self.assertNotIn("[-W", warning["message"])

    @unittest.skipUnless(shutil.which("vim"), "vim is not installed")
    def test_vim_highlights_a_file(self) -> None:
        expected = {
            "/// doc": "fsmDoc",
            "machine": "fsmStructure",
            "1.5s": "fsmNumber",
            "->": "fsmArrow",
            "return": "cStatement",
            "query": "fsmDeclaration",
            "// on": "fsmComment",
            "$": "fsmCharacter",
        }
        text = "/// doc\nmachine m { action f %{ return; %} query q: u8; after 1.5s -> A; } // on\n"
        (self.folder / "m.fsm").write_text(text + "const start = '$';\n")
        script = [f"let &runtimepath = '{VIM},' . &runtimepath", "syntax on", "edit m.fsm"]
        for word in expected:
            script += [
                f"call search('\\V{word}', 'cw')",
                "call writefile([synIDattr(synID(line('.'), col('.'), 1), 'name')], 'out', 'a')",
            ]
        (self.folder / "probe.vim").write_text("\n".join([*script, "quit"]))
        command = ["vim", "-Nes", "-u", "NONE", "-i", "NONE", "-S", "probe.vim"]
        subprocess.run(command, cwd=self.folder, stdin=subprocess.DEVNULL, check=True)
        self.assertEqual((self.folder / "out").read_text().split(), list(expected.values()))

    @unittest.skipUnless(shutil.which("vim"), "vim is not installed")
    def test_vim_indents_by_braces(self) -> None:
        text = "machine m {\n    state A { // {\n        on a { x = '{'; }\n    }\n\n    final F;\n}\n"
        (self.folder / "m.fsm").write_text(re.sub(r"(?m)^ +", "", text))
        script = [f"let &runtimepath = '{VIM},' . &runtimepath", "filetype plugin indent on"]
        script += ["syntax on", "edit m.fsm", "normal gg=G", "wq"]
        (self.folder / "indent.vim").write_text("\n".join(script))
        command = ["vim", "-Nes", "-u", "NONE", "-i", "NONE", "-S", "indent.vim"]
        subprocess.run(command, cwd=self.folder, stdin=subprocess.DEVNULL, check=True)
        self.assertEqual((self.folder / "m.fsm").read_text(), text)


if __name__ == "__main__":
    unittest.main()
