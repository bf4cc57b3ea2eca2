#!/usr/bin/env python3
"""Each example's Mermaid and PlantUML drawing imports to the same states and arrows."""

import os
import re
import unittest
from collections import Counter
from pathlib import Path

from importing import DiagramCase, fsmc

EXAMPLES = Path(os.environ["srcdir"], "examples")


def outline(*words, text=b""):
    """Each box with its kind and those round it, and each arrow's ends, as drawn for PlantUML."""
    status, drawing, messages = fsmc("draw", *words, "-T", "plantuml", "--no-actions", text=text)
    assert status == 0, messages
    choices = dict(re.findall(r"note right of (s\d+) : (\w+)", drawing))
    paths, found, scope = {}, Counter(), []
    for line in map(str.strip, drawing.splitlines()):
        if state := re.match(r'state (?:"([^ "]*)( \(final\))?.*" as )?(s\d+)(.*?)( \{)?$', line):
            title, final, name, style, opens = state.groups()
            title = "" if "waypoint" in style else choices.get(name, title)
            is_frame = name == "s1" and not re.search(r"^\[\*\]", drawing, re.M)
            paths[name] = tuple(scope) if is_frame else (*scope, title, final, style)
            found[paths[name]] += not is_frame
            scope = list(paths[name]) if opens else scope
        elif line == "}":
            scope = scope[:-3]
        elif start := re.match(r"\[\*\] -\w*-> (s\d+)", line):
            found["initial", paths[start[1]]] += 1
        elif ends := re.match(r"(s\d+) -\w*-> (s\d+)", line):
            found[paths[ends[1]], paths[ends[2]]] += 1
    return +found


class RoundTrip(DiagramCase):
    def test_examples(self):
        files = [
            path for path in EXAMPLES.rglob("*.fsm") if "\nmachine " in f"\n{path.read_text()}"
        ]
        self.assertGreater(len(files), 8)
        for path in files:
            expected = outline(str(path))
            self.assertGreater(len(expected), 1)
            for form in ("mermaid", "plantuml"):
                with self.subTest(path=path, form=form):
                    machine, _ = self.imported(fsmc("draw", str(path), "-T", form)[1])
                    self.assertEqual(outline("-", text=machine), expected)


if __name__ == "__main__":
    unittest.main()
