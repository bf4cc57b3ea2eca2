"""How each command's time and memory grow from 4,000 states to 40,000, for several shapes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from common import measure_fsmc, print_table, write

SIZES = (4000, 40000)
DEPTH = 50
MAX_ROUNDS = 3


@dataclass
class Group:
    """A state with states inside."""

    name: str
    children: list["Group | Leaf"]
    parallel: bool = False


@dataclass
class Leaf:
    name: str
    event: int
    target: str


def ring(prefix: str, count: int, events: int) -> list[Group | Leaf]:
    return [Leaf(f"{prefix}{i}", i % events, f"{prefix}{(i + 1) % count}") for i in range(count)]


def deep(count: int) -> list[Group | Leaf]:
    """Towers in which each level has a leaf that leads one level down, or to the next tower."""
    towers = count // (2 * DEPTH)

    def level(tower: int, depth: int) -> Group:
        last = depth + 1 == DEPTH
        below = f"L{(tower + 1) % towers}_0" if last else f"L{tower}_{depth + 1}"
        leaf = Leaf(f"L{tower}_{depth}", depth % 8, below)
        return Group(f"G{tower}_{depth}", [leaf] if last else [leaf, level(tower, depth + 1)])

    return [level(tower, 0) for tower in range(towers)]


def regions(count: int) -> list[Group | Leaf]:
    return [Group("All", [Group(f"R{i}", ring(f"S{i}_", 3, 8)) for i in range(count // 4)], True)]


SHAPES: dict[str, Callable[[int], list[Group | Leaf]]] = {
    "wide": lambda count: ring("S", count, 8),
    "deep": deep,
    "events": lambda count: ring("S", count, count),
    "regions": regions,
}


def count_events(states: list[Group | Leaf]) -> int:
    return max(s.event + 1 if isinstance(s, Leaf) else count_events(s.children) for s in states)


def as_fsm(states: list[Group | Leaf]) -> str:
    def text(state: Group | Leaf) -> str:
        if isinstance(state, Leaf):
            arrow = f"on e{state.event} if n < 200 -> {state.target} {{ n += 1; }}"
            return f"state {state.name} {{ {arrow} }}\n"
        word = "parallel" if state.parallel else "state"
        return f"{word} {state.name} {{\n{''.join(map(text, state.children))}}}\n"

    events = "".join(f"event e{i};\n" for i in range(count_events(states)))
    return f"machine big {{\nvar n: u8;\n{events}{''.join(map(text, states))}}}\n"


def as_scxml(states: list[Group | Leaf]) -> str:
    def text(state: Group | Leaf) -> str:
        if isinstance(state, Leaf):
            return (
                f'<state id="{state.name}"><transition event="e{state.event}" cond="n &lt; 200" '
                f'target="{state.target}"><assign location="n" expr="n + 1"/></transition></state>\n'
            )
        tag = "parallel" if state.parallel else "state"
        return f'<{tag} id="{state.name}">\n{"".join(map(text, state.children))}</{tag}>\n'

    return (
        '<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" name="big">\n'
        f'<datamodel><data id="n" expr="0"/></datamodel>\n{"".join(map(text, states))}</scxml>\n'
    )


COMMANDS = {
    "check": "check -Wall big.fsm",
    "build": "build big.fsm",
    "build -O2": "build -O2 big.fsm",
    "run": "run big.fsm big.script",
    "draw": "draw big.fsm -o big.dot",
    "fmt": "fmt -",
    "import": "import big.scxml -o imported.fsm",
}


def best_run(command: str, place: Path, rounds: int, feed: str) -> tuple[float, float]:
    return min(measure_fsmc(command, place, feed) for _ in range(min(rounds, MAX_ROUNDS)))


def growth_row(name: str, small: tuple[float, float], large: tuple[float, float]) -> list[object]:
    growth = [f"{after / first:.1f}" for first, after in zip(small, large)]
    return [name, large[0], growth[0], round(large[1]), growth[1]]


def main(folder: Path, rounds: int) -> None:
    rows: list[list[object]] = [["shape, command", "seconds", "growth", "MiB", "growth"]]
    for shape, make in SHAPES.items():
        places = [folder / "scaling" / f"{shape}-{size}" for size in SIZES]
        for place, size in zip(places, SIZES):
            write(place / "big.fsm", as_fsm(make(size)))
            write(place / "big.script", "send e0\nsend e1\nsend e2\ntick 1s\n" * 5)
            write(place / "big.scxml", as_scxml(make(size)))
        for name, command in COMMANDS.items():
            small, large = (best_run(command, place, rounds, "big.fsm") for place in places)
            rows.append(growth_row(f"{shape}, {name}", small, large))
    print_table(f"At {SIZES[1]:,} states, and as a multiple of the same at {SIZES[0]:,}", rows)
