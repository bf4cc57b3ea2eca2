"""Random nested machines for the diagram tests.

Every state has its own name and every transition its own event, so each can be found in a picture.
"""

from __future__ import annotations

import random
from dataclasses import dataclass, field
from typing import Iterator

COMPOSITE = ("machine", "state", "parallel")


@dataclass(eq=False)
class State:
    name: str
    kind: str
    parent: State | None
    children: list[State] = field(default_factory=list)
    members: list[str] = field(default_factory=list)

    def walk(self) -> Iterator[State]:
        yield self
        for child in self.children:
            yield from child.walk()

    def lineage(self) -> list[State]:
        """Itself, then its ancestors."""
        return [self] + (self.parent.lineage() if self.parent else [])

    def source(self) -> str:
        if "history" in self.kind:
            return f"{self.kind} {self.name}{self.members[0] if self.members else ';'}"
        inside = "\n".join(self.members + [child.source() for child in self.children])
        return f"{self.kind} {self.name} {{\n{inside}\n}}"


@dataclass
class Transition:
    word: str  # the name of its event or guard, or "else"
    source: State
    targets: list[State]


class RandomChart:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.root = State("m", "machine", None)
        self.transitions: list[Transition] = []
        self.names = 0
        self.grow(self.root, self.random.randint(1, 4))
        self.states = list(self.root.walk())
        for state in self.states:
            self.furnish(state)
        self.root.members.append("action work();")
        for word in (t.word for t in self.transitions if t.word != "else"):
            self.root.members.append(f"event {word};" if word[0] == "e" else f"input {word}: bool;")

    def add(self, parent: State, kind: str) -> State:
        self.names += 1
        parent.children.append(State(f"S{self.names}", kind, parent))
        return parent.children[-1]

    def grow(self, parent: State, levels: int) -> None:
        parallel = parent.kind == "parallel"
        for _ in range(self.random.randint(2 if parallel else 1, 5 if levels == 1 else 3)):
            if levels > 1 and self.random.random() < (0.8 if parallel else 0.5):
                kind = "parallel" if self.random.random() < 0.3 else "state"
                self.grow(self.add(parent, kind), levels - 1)
            else:
                self.add(parent, "state")
        for kind in ("final", "choice", "history", "deep history"):
            allowed = not parallel and (parent.parent or "history" not in kind)
            if allowed and self.random.random() < 0.15:
                self.add(parent, kind)

    def pick_targets(self, pool: list[State]) -> list[State]:
        target = self.random.choice(pool)
        if target.kind != "parallel" or self.random.random() < 0.5:
            return [target]
        regions = self.random.sample(target.children, 2)
        return [self.random.choice([s for s in r.walk() if s.kind in COMPOSITE]) for r in regions]

    def add_transition(self, prefix: str, source: State) -> tuple[str, str]:
        """Returns its word, and its source text from the arrow on."""
        near = list((source.parent or source).walk())
        pool = [s for s in self.random.choice([near, near, self.states]) if s.parent]
        targetless = prefix == "e" and self.random.random() < 0.15
        targets = [] if targetless else self.pick_targets(pool)
        self.transitions.append(Transition(f"{prefix}{len(self.transitions)}", source, targets))
        inward = targets and all(source in target.lineage()[1:] for target in targets)
        forced = source.kind == "parallel" or (source.parent and self.random.random() < 0.3)
        move = arrow(targets) + (" reenter" if inward and forced else "")
        return self.transitions[-1].word, move + self.random.choice([";", " { work(); }"])

    def furnish(self, state: State) -> None:
        if state.kind == "choice":
            first, last = self.add_transition("g", state), self.add_transition("g", state)
            self.transitions[-1].word = "else"
            state.members.append(f"if {first[0]} {first[1]} else {last[1]}")
        elif "history" in state.kind and state.parent and self.random.random() < 0.5:
            state.members.append(arrow(state.parent.children[:1]) + ";")
        if state.kind not in COMPOSITE:
            return
        inner = [s for s in state.walk() if s is not state and s.kind in COMPOSITE]
        if inner and state.kind != "parallel" and self.random.random() < 0.3:
            state.members.append(f"initial {arrow(self.pick_targets(inner))};")
        if self.random.random() < 0.2:
            state.members.append("entry { work(); }")
        for _ in range(self.random.choice([0, 0, 1] if state.children else [0, 1, 1, 2, 3])):
            keyword, prefix = self.random.choice([("on", "e"), ("on", "e"), ("when", "g")])
            word, rest = self.add_transition(prefix, state)
            state.members.append(f"{keyword} {word} {rest}")


def arrow(targets: list[State]) -> str:
    return " -> " + ", ".join(target.name for target in targets) if targets else ""
