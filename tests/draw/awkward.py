"""Names and comments that mean something to Graphviz come out as they were written, and a
diagram grows only in step with its machine."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import unittest
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"
TOOLTIP = "{http://www.w3.org/1999/xlink}title"


def draw(source: str, *options: str) -> str:
    command = [os.environ["FSMC"], "draw", "-", *options]
    result = subprocess.run(command, input=source.encode(), capture_output=True, check=False)
    assert result.returncode == 0, result.stderr
    assert b"Warning" not in result.stderr and b"Error" not in result.stderr, result.stderr
    return result.stdout.decode()


def picture(source: str, *options: str) -> ElementTree.Element:
    return ElementTree.fromstring(draw(source, "-Tsvg", *options))


def texts(svg: ElementTree.Element) -> list[str]:
    return [(text.text or "").replace("\xa0", " ").strip() for text in svg.iter(SVG + "text")]


def tooltips(svg: ElementTree.Element) -> list[str]:
    return [link.get(TOOLTIP, "") for link in svg.iter(SVG + "a")]


class Awkward(unittest.TestCase):
    def test_keywords_are_names(self) -> None:
        names = ["Node", "Edge", "graph", "subgraph", "strict", "cluster_A", "A", "N", "_"]
        states = "".join(f"state {name} {{ on e -> A; }}" for name in names)
        shown = texts(picture(f"machine digraph {{ event e; {states} }}"))
        self.assertLessEqual(set(names), set(shown))

    def test_operators(self) -> None:
        guard = "a<1 && a>>1 > (a&2)"
        source = f"machine m {{ input a: u8; state A {{ when {guard} /* <b>\\N */ -> A; }} }}"
        self.assertIn(f"when {guard}", texts(picture(source)))

    def test_comments(self) -> None:
        for doc in ['say "hi"', "\\N \\G \\E \\L \\T \\H \\n \\l", "ends in \\", '\\"', "<b>&</b>",
                    "&amp; &lt; &#65; &#x41; &nbsp; &bogus;", "]]> --> */ %s", "é 日本 😀"]:
            with self.subTest(doc):
                line = f"\n/// {doc}\n"
                svg = picture(f"{line} machine m {{ event e; {line} state A {{ {line} state B {{"
                              f"{line} on e -> B; }} }} }}")
                for heading in ("m", "A", "B", "B → B"):
                    self.assertIn(f"{heading}\n{doc}", tooltips(svg))

    def test_characters_that_xml_forbids(self) -> None:
        self.assertIn("A\na b c", tooltips(picture("machine m {\n/// a\x01b\x1bc\uffff\nstate A; }")))

    def test_very_long_text(self) -> None:
        name = "x" * 20000
        svg = picture(f"machine m{name} {{ event e{name}; input i{name}: bool;\n/// {'é' * 20000}\n"
                      f"state A{name} {{ state B{name} {{ on e{name} if i{name} -> C{name}; }} }}"
                      f"choice C{name} {{ -> B{name}; }} }}")
        self.assertTrue(any(text.startswith("Bxxx") and text.endswith("…") for text in texts(svg)))

    def test_a_long_comment_inside_a_guard(self) -> None:
        for pad in ("", " "):
            comment = f"/*{pad}" + "é\\N" * 9000 + "*/"
            svg = picture(f"machine m {{ input a: bool; state A {{ when a {comment} || a -> A; }} }}")
            self.assertIn("when a…", texts(svg))

    def test_size_is_linear(self) -> None:
        def wide(count: int) -> str:
            events = ", ".join(f"e{i}" for i in range(count))
            branches = " else ".join(f"if n == {i} -> S{i};" for i in range(count))
            states = "".join(f"state S{i} {{ on e{i} -> P; }}" for i in range(count))
            return (f"machine m {{ input n: u16; event {events};\n/// {'long ' * count}\n"
                    f"on {events} {branches} state P {{ {states} }} }}")

        for form in ("dot", "mermaid", "plantuml"):
            small, large = (len(draw(wide(count), "-T", form)) for count in (250, 1000))
            self.assertLess(large, 4.4 * small, form)


if __name__ == "__main__":
    if not shutil.which("dot"):
        sys.exit(77)
    unittest.main()
