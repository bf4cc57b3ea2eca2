"""Draws random machines, whole, folded and focused, and reads back what Graphviz laid out.

Graphviz must print nothing; every state and transition must be shown once or be counted; a state
must lie inside its parent; and each arrow must start and end on the right borders, clear of text
and of the other arrows' tails.
For a long run: truth.py FIRST_SEED COUNT.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys

from legibility import Bounds, Item, Point, crossed_text, ends, heads_on_tails, pointed_end
from random_chart import RandomChart, State, Transition

SLACK = 4.0  # points, for pen widths and rounding


def run(command: list[str], text: str, quiet: bool) -> str:
    result = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    assert result.returncode == 0 and not (quiet and result.stderr), f"{command}: {result.stderr}"
    return result.stdout


def bounds(item: Item) -> Bounds:
    if "bb" in item:
        left, bottom, right, top = map(float, item["bb"].split(","))
        return left, bottom, right, top
    x, y = map(float, item["pos"].split(","))
    half_width, half_height = 36 * float(item["width"]), 36 * float(item["height"])
    return x - half_width, y - half_height, x + half_width, y + half_height


def within(point: Point, box: Bounds, margin: float) -> bool:
    return (box[0] - margin <= point[0] <= box[2] + margin
            and box[1] - margin <= point[1] <= box[3] + margin)


def touches(point: Point, item: Item) -> bool:
    box = bounds(item)
    return within(point, box, SLACK) and not ("bb" in item and within(point, box, -SLACK))


def other(end: str) -> str:
    return "head" if end == "tail" else "tail"


def words(item: Item) -> list[str]:
    return re.findall(r"\w+", " ".join(op.get("text", "") for op in item.get("_ldraw_", [])))


class Picture:
    def __init__(self, chart: RandomChart, options: list[str]) -> None:
        dot = run([os.environ["FSMC"], "draw", "-", *options], chart.root.source(), quiet=False)
        graph = json.loads(run(["dot", "-Tjson"], dot, quiet=True))
        self.chart = chart
        self.graph: Item = graph
        self.objects: list[Item] = graph["objects"]
        self.edges: list[Item] = [e for e in graph.get("edges", []) if e.get("style") != "invis"]
        self.words = [word for item in [graph, *self.objects, *self.edges] for word in words(item)]
        by_id = {item.get("id"): item for item in self.objects if "bb" in item or "pos" in item}
        self.boxes = {state: by_id[f"state-{number}"]
                      for number, state in enumerate(chart.states[1:])
                      if f"state-{number}" in by_id}
        if "machine" in by_id:
            self.boxes[chart.root] = by_id["machine"]

    def counted(self, noun: str) -> int:
        pairs = zip(self.words, self.words[1:])
        return sum(int(a) for a, b in pairs if a.isdigit() and b in (noun, noun + "s"))

    def box_of(self, state: State) -> Item:
        return next(self.boxes[s] for s in state.lineage() if s in self.boxes)

    def check_counts(self) -> None:
        drawn = len([state for state in self.boxes if state.parent])
        assert drawn + self.counted("state") == len(self.chart.states) - 1, "a state vanished"
        names = {transition.word for transition in self.chart.transitions}
        shown = [word for word in self.words if word in names]
        assert all(shown.count(word) == 1 for word in shown if word != "else"), "one shown twice"
        total = len(shown) + self.counted("transition")
        assert total == len(self.chart.transitions), "a transition vanished"

    def check_nesting(self, focus: State) -> None:
        for state, item in self.boxes.items():
            if focus in state.lineage()[1:] and state.parent in self.boxes:
                left, bottom, right, top = bounds(item)
                outer = bounds(self.boxes[state.parent])
                assert within((left, bottom), outer, 0) and within((right, top), outer, 0), state.name

    def leaving(self, node: Item) -> list[Item]:
        return [edge for edge in self.edges
                if edge.get("dir") != "none" and edge[other(pointed_end(edge))] == node["_gvid"]
                and "l" + other(pointed_end(edge)) not in edge]

    def arrowheads(self, edge: Item) -> list[Point]:
        """Where an edge points, beyond any fork."""
        end = pointed_end(edge)
        node = self.objects[edge[end]]
        if node["name"].startswith("fork@") and "l" + end not in edge:
            return [head for branch in self.leaving(node) for head in self.arrowheads(branch)]
        return [ends(edge)[end]]

    def trace(self, word: str) -> tuple[Point, list[Point]] | None:
        """The start and the arrowheads of the arrow that carries a word."""
        for edge in self.edges:
            if word in words(edge):
                return ends(edge)[other(pointed_end(edge))], self.arrowheads(edge)
        for node in self.objects:
            if node["name"].startswith("waypoint@") and word in words(node):
                (start,) = [ends(edge)[other(end)] for edge in self.edges for end in ("tail", "head")
                            if edge.get("dir") == "none" and edge[end] == node["_gvid"]
                            and "l" + end not in edge]
                (second_half,) = self.leaving(node)
                return start, self.arrowheads(second_half)
        return None

    def check_arrow(self, transition: Transition, focus: State) -> None:
        if not transition.targets or transition.word == "else" or transition.word not in self.words:
            return
        traced = self.trace(transition.word)
        assert traced, f"{transition.word} has no arrow"
        start, heads = traced
        source = transition.source
        starts = [self.box_of(source)] if set(source.lineage()) & set(self.boxes) else []
        starts += [item for item in self.objects if item["name"].startswith("any@")
                   and item["tooltip"].split()[-1] == source.name]
        if source in focus.lineage()[1:]:
            starts.append(self.boxes[focus])
        assert any(touches(start, item) for item in starts), f"{transition.word} starts wrongly"
        for target in transition.targets:
            box = self.box_of(target)
            assert any(touches(head, box) for head in heads), f"{transition.word} ends wrongly"


def check(chart: RandomChart, focus: State, options: list[str]) -> None:
    picture = Picture(chart, options)
    picture.check_counts()
    picture.check_nesting(focus)
    assert not heads_on_tails(picture.graph), "an arrowhead lies on another arrow's tail"
    assert not crossed_text(picture.graph), "an arrow runs through text"
    for transition in chart.transitions:
        picture.check_arrow(transition, focus)


def main(first: int = 0, count: int = 25) -> int:
    if not shutil.which("dot"):
        print("Graphviz is not installed")
        return 77
    failures = 0
    for seed in range(first, first + count):
        chart = RandomChart(seed)
        focus = chart.random.choice(chart.states[1:])
        depth = ["--depth", str(chart.random.randint(1, 2))]
        for state, options in ((chart.root, []),
                               (chart.root, ["--direction", "LR", "--no-actions"]),
                               (chart.root, depth),
                               (focus, ["--focus", focus.name] + (depth if seed % 2 else []))):
            try:
                check(chart, state, options)
            except AssertionError as error:
                failures += 1
                print(f"seed {seed} {' '.join(options)}: {error}")
    print(f"{failures} of {4 * count} pictures failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
