"""Writes a random machine four ways: as .fsm, as two switches, and for Boost.MSM.

Arrows join siblings, at every level, because MSM can express those without extra dispatches.
"""

import random
from dataclasses import dataclass, field

SIXTY_STATES = (4, 2, 6)  # children at each level


@dataclass(eq=False)
class State:
    name: str
    parent: object
    entry: str = None
    exit: str = None
    children: list = field(default_factory=list)
    arrows: list = field(default_factory=list)
    events: list = None  # of the root
    actions: list = None

    def descendants(self):
        return [state for child in self.children for state in [child, *child.descendants()]]

    def leaves(self):
        return [state for state in self.descendants() if not state.children]

    def outwards(self):
        return [self, *self.parent.outwards()] if self.parent else []

    def inwards(self):
        return [self, *self.children[0].inwards()] if self.children else [self]


@dataclass
class Arrow:
    event: str
    target: State
    action: str
    guarded: bool  # by the flag
    toggles: bool


def make(shape=SIXTY_STATES, seed=1, events=20, actions=40):
    """Half the states have an entry action, half an exit action, and most arrows an effect.

    A leaf has three arrows and any other state two. The first goes to the next sibling, so every
    state stays within reach.
    """
    dice = random.Random(seed)
    root = State("S", None)
    root.events = [f"e{index}" for index in range(events)]
    root.actions = [f"a{index}" for index in range(actions)]

    def action(odds):
        return dice.choice(root.actions) if dice.random() < odds else None

    def grow(parent, shape, free):
        names = (f"{parent.name}_{index}" for index in range(shape[0]))
        parent.children = [State(name, parent, action(0.5), action(0.5)) for name in names]
        for state, following in zip(parent.children, parent.children[1:] + parent.children[:1]):
            first, *others = dice.sample(free, 2 if shape[1:] else 3)
            state.arrows = [Arrow(first, following, action(0.7), False, False)]
            for event in others:
                target, roll = dice.choice(parent.children), dice.random()
                state.arrows.append(Arrow(event, target, action(0.7), roll < 0.15, roll > 0.85))
            if shape[1:]:
                grow(state, shape[1:], [event for event in free if event != first])

    grow(root, shape, root.events)
    return root


def as_fsm(root):
    def state(node):
        yield f"state {node.name} {{"
        yield from (
            f"{k} {{ {a}(); }}" for k, a in (("entry", node.entry), ("exit", node.exit)) if a
        )
        for arrow in node.arrows:
            effect = "flag = !flag; " * arrow.toggles + (
                f"{arrow.action}(); " if arrow.action else ""
            )
            guard = " if flag" * arrow.guarded
            yield f"on {arrow.event}{guard} -> {arrow.target.name} {{ {effect}}}"
        for child in node.children:
            yield from state(child)
        yield "}"

    lines = ["machine bench {", "queue 0;", "var flag: bool;", f"event {', '.join(root.events)};"]
    lines += [f"action {action}();" for action in root.actions]
    return "\n".join([*lines, *(line for child in root.children for line in state(child)), "}\n"])


def as_names(root):
    events = " ".join(f"X(ON_{event.upper()})" for event in root.events)
    actions = " ".join(f"X({action})" for action in root.actions)
    lists = f"#define EACH_EVENT(X) {events}\n#define EACH_ACTION(X) {actions}\n"
    return lists + '#include "baseline.h"\n'


def calls(actions):
    return "".join(f"DO({action}); " for action in actions if action)


def effect(arrow):
    return "self->flag = !self->flag; " * arrow.toggles + calls([arrow.action])


def enter(state):
    path = state.inwards()
    return f"self->state = {path[-1].name}; {calls(each.entry for each in path)}"


def c_head(root):
    names = ", ".join(leaf.name for leaf in root.leaves())
    return [
        '#include "large_names.h"',
        f"enum {{ {names} }};",
        "struct bench { uint8_t state; bool flag; };",
    ]


def c_start(root):
    return f"void baseline_start(struct bench *self) {{ self->flag = false; {enter(root)}}}"


def c_dispatch(root, handle):
    yield "void baseline_dispatch(struct bench *self, unsigned event) { switch (self->state) {"
    yield from (f"case {leaf.name}: {handle(leaf)} return;" for leaf in root.leaves())
    yield "} }\n"


def as_flat_switch(root):
    def handle(leaf):
        cases = {}
        for depth, source in enumerate(leaf.outwards(), 1):
            exits = calls(state.exit for state in leaf.outwards()[:depth])
            for arrow in source.arrows:
                step = f"{{ {exits}{effect(arrow)}{enter(arrow.target)}return; }}"
                cases.setdefault(arrow.event, []).append("if (self->flag) " * arrow.guarded + step)
        lines = [
            f"case ON_{event.upper()}: {' '.join(steps)} return;" for event, steps in cases.items()
        ]
        return "\n".join(["switch (event) {", *lines, "}"])

    return "\n".join([*c_head(root), c_start(root), *c_dispatch(root, handle)])


def as_hierarchical_switch(root):
    """A handler for each state, and one function each to enter and to leave a composite."""
    lines = c_head(root)
    composites = [state for state in root.descendants() if state.children]

    def go_in(state):
        return f"enter_{state.name}(self); " if state.children else enter(state)

    def go_out(state):
        return f"exit_{state.name}(self); " if state.children else calls([state.exit])

    for state in reversed(composites):
        body = calls([state.entry]) + go_in(state.children[0])
        lines.append(f"static void enter_{state.name}(struct bench *self) {{ {body}}}")
        lines.append(
            f"static void exit_{state.name}(struct bench *self) {{ switch (self->state) {{"
        )
        for child in state.children:
            labels = "".join(f"case {leaf.name}: " for leaf in child.leaves() or [child])
            lines.append(f"{labels}{go_out(child)}break;")
        lines.append(f"}} {calls([state.exit])}}}")
    for state in root.descendants():
        lines.append(
            f"static void in_{state.name}(struct bench *self, unsigned event) {{ switch (event) {{"
        )
        for arrow in state.arrows:
            step = f"{go_out(state)}{effect(arrow)}{go_in(arrow.target)}return;"
            lines.append(
                f"case ON_{arrow.event.upper()}: {'if (!self->flag) break; ' * arrow.guarded}{step}"
            )
        lines.append(
            "}}" if state.parent is root else f"}} in_{state.parent.name}(self, event); }}"
        )
    handlers = c_dispatch(root, lambda leaf: f"in_{leaf.name}(self, event);")
    return "\n".join([*lines, c_start(root), *handlers])


def as_msm(root):
    def do(action):
        return f"Do<bench_action_{action}>" if action else "Do<>"

    def row(source, arrow):
        steps = f"Then<{'Toggle, ' * arrow.toggles}{do(arrow.action)}>"
        event = f"On<ON_{arrow.event.upper()}>"
        return (
            f"Row<{source.name}, {event}, {arrow.target.name}, {steps}{', Flag' * arrow.guarded}>"
        )

    lines = ['#include "large_names.h"', '#include "msm.hpp"', "namespace {"]
    for index, state in enumerate(reversed([root, *root.descendants()])):
        name, blocks = state.name, f"{do(state.entry)}, {do(state.exit)}"
        if not state.children:
            lines.append(f"using {name} = State<{index}, {blocks}>;")
            continue
        rows = ",\n".join(row(child, arrow) for child in state.children for arrow in child.arrows)
        lines.append(f"struct Front{name} : Front<Front{name}, {blocks}> {{")
        lines.append(f"using initial_state = {state.children[0].name};")
        lines.append(f"struct transition_table : boost::mpl::vector<{rows}> {{}}; }};")
        lines.append(f"using {name} = Back<Front{name}>;")
    return "\n".join([*lines, "}", f"DEFINE_BASELINE(Front{root.name})\n"])
