"""What makes a laid-out picture misread: an arrowhead on another arrow's tail, or a line in text.

Both take what `dot -Tjson` prints.
"""

from __future__ import annotations

import math
from typing import Any, Iterator

Item = dict[str, Any]
Point = tuple[float, float]
Bounds = tuple[float, float, float, float]
TOO_CLOSE = 5.0  # points; an arrowhead is 7 long


def visible_edges(graph: Item) -> list[Item]:
    return [edge for edge in graph.get("edges", []) if edge.get("style") != "invis"]


def control_points(edge: Item) -> list[Point]:
    fields = [field.split(",") for field in edge["pos"].split()]
    return [(float(f[0]), float(f[1])) for f in fields if len(f) == 2]


def ends(edge: Item) -> dict[str, Point]:
    """Where an edge meets its "tail" and its "head", arrowheads included."""
    fields = [field.split(",") for field in edge["pos"].split()]
    curve = control_points(edge)
    tips = {f[0]: (float(f[1]), float(f[2])) for f in fields if len(f) == 3}
    return {"tail": tips.get("s", curve[0]), "head": tips.get("e", curve[-1])}


def pointed_end(edge: Item) -> str:
    return "tail" if edge.get("dir") == "back" else "head"


def points_along(edge: Item) -> Iterator[Point]:
    """Points of its Bezier curves, a few units apart."""
    curve = control_points(edge)
    for first in range(0, len(curve) - 3, 3):
        four = curve[first:first + 4]
        steps = 2 + int(math.dist(four[0], four[3]) / 3)
        for step in range(steps + 1):
            t = step / steps
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3)
            yield (sum(w * x for w, (x, _) in zip(weights, four)),
                   sum(w * y for w, (_, y) in zip(weights, four)))


def rows_of_text(item: Item) -> Iterator[tuple[str, Bounds]]:
    size = 0.0
    for operation in item.get("_ldraw_", []):
        size = operation.get("size", size)
        if operation["op"] == "T" and operation["text"].strip():
            x, y = operation["pt"]
            left = x - operation["width"] * {"l": 0, "c": 0.5, "r": 1}[operation["align"]]
            yield operation["text"], (left, y, left + operation["width"], y + 0.7 * size)


def heads_on_tails(graph: Item) -> list[str]:
    """The nodes at which that happens."""
    heads, tails = [], []
    for edge in visible_edges(graph):
        for end, point in ends(edge).items():
            node = graph["objects"][edge[end]]["name"]
            if node.startswith(("waypoint@", "fork@")):
                continue
            if edge.get("dir") != "none" and end == pointed_end(edge):
                heads.append((node, point))
            else:
                tails.append(point)
    return [node for node, head in heads if any(math.dist(head, t) < TOO_CLOSE for t in tails)]


def crossed_text(graph: Item) -> list[str]:
    edges = visible_edges(graph)
    points = [point for edge in edges for point in points_along(edge)]
    return [text for item in [graph, *graph["objects"], *edges]
            for text, (left, bottom, right, top) in rows_of_text(item)
            if any(left < x < right and bottom < y < top for x, y in points)]
