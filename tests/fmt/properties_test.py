#!/usr/bin/env python3
"""Formatting keeps every token and comment in order, and a second pass changes nothing.

The inputs are all of the project's machines as they are, on other lines, and with comments between
their tokens. The text is cut up here, independently of the compiler's scanner.
"""

import os
import random
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

FSMC = os.environ["FSMC"]
SOURCE = Path(os.environ["srcdir"])
PIECE = re.compile(
    r"""//[^\n]* | /\*.*?\*/ | %\{.*?%\} | "[^"\n]*" | '(?:[^'\\]|\\.\w*)'
    | \d+(?:\.\d+)?[eE][+-]\w+ | \d+\.\d\w* | \w+
    | -> | \.\. | << | >> | && | \|\| | [-+*/%&|^=!<>]= | \S""",
    re.S | re.X,
)
COMMENTS = [" /* a */ ", " // b\n", "\n/// c\n", "\n\n/* d\n  e */ ", " /* f */ /* g */\n\n// h\n\n"]


def pieces(text: str) -> list[str]:
    return [piece.rstrip() for piece in PIECE.findall(text)]


def tokens(text: str) -> list[str]:
    return [piece for piece in pieces(text) if not piece.startswith(("//", "/*"))]


def machines() -> list[str]:
    paths = [path for top in ("examples", "tests") for path in (SOURCE / top).rglob("*.fsm")]
    return [
        path.read_text("utf-8-sig")
        for path in sorted(paths)
        if not path.is_relative_to(SOURCE / "tests/errors")
        and not path.is_relative_to(SOURCE / "tests/fuzz")
    ]


def format_all(texts: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{i}.fsm") for i in range(len(texts))]
        for path, text in zip(paths, texts):
            path.write_text(text, "utf-8")
        subprocess.run([FSMC, "fmt", *(path.name for path in paths)], cwd=folder, check=True)
        return [path.read_text("utf-8") for path in paths]


class Properties(unittest.TestCase):
    maxDiff = None

    def check(self, texts: list[str]) -> list[str]:
        self.assertTrue(texts)
        once = format_all(texts)
        for text, first, second in zip(texts, once, format_all(once)):
            self.assertEqual(pieces(text), pieces(first))
            self.assertEqual(first, second)
        return once

    def test_as_written(self) -> None:
        self.check(machines())

    def test_line_breaks_do_not_matter(self) -> None:
        lists = [tokens(text) for text in machines()]
        self.assertEqual(
            self.check([" ".join(words) for words in lists]),
            self.check(["\n\t".join(words) for words in lists]),
        )

    def test_a_comment_in_every_gap(self) -> None:
        lists = [["", *tokens(text), ""] for text in machines()]
        self.check([comment.join(words) for words in lists for comment in COMMENTS])

    def test_comments_in_some_gaps(self) -> None:
        """Each gap gets each kind of comment once, far enough from the next not to hide a fault."""
        words = tokens((SOURCE / "tests/fmt/everything.fsm").read_text("utf-8"))
        spacing = 37
        self.check(
            [
                "".join(w + (comment if i % spacing == at else " ") for i, w in enumerate(words))
                for comment in COMMENTS
                for at in range(spacing)
            ]
        )

    def test_random_gaps(self) -> None:
        generator = random.Random(1)
        gaps = COMMENTS + [" ", "\n", "\n\n\n"] * 20
        self.check(
            [
                "".join(word + generator.choice(gaps) for word in tokens(text))
                for text in machines()
                for _ in range(3)
            ]
        )


if __name__ == "__main__":
    unittest.main()
