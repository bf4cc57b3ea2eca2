#!/usr/bin/env python3
"""StateSmith's dialect. Random diagrams must act as a literal reading of its rules says they do."""

import json
import random
import re
import tempfile
import unittest
from pathlib import Path

from importing import DiagramCase, arrow, drawio, fsmc, page, plantuml, shape

EVENTS = ["do", "a", "b"]


def settings(*lines):
    return "\n".join(["/'! $CONFIG : toml", *lines, "'/"])


def variables(text):
    return settings(f'RenderConfig.AutoExpandedVars = """\n{text}\n"""')


class Node:
    """A state or a pseudostate. A behaviour is (events, guard, action, target)."""

    def __init__(self, name, kind, parent):
        self.name, self.kind, self.parent = name, kind, parent
        self.children, self.behaviours = [], []
        self.continues, self.last = False, None
        if parent:
            parent.children.append(self)

    def chain(self):
        return [*self.parent.chain(), self] if self.parent else [self]

    def of_kind(self, kind):
        return [child for child in self.children if child.kind == kind]


class RandomDiagram:
    """A guard is a remainder that `n` must have; an action calls f(number) and changes `n`."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.root = Node("root", "state", None)
        self.states, self.actions = [], 0
        for i in range(8):
            parent = self.random.choice([self.root, *self.states[:4]])
            self.states.append(Node(f"S{i}", "state", parent))
        composites = [state for state in self.states if state.children]
        targets = list(self.states)
        for state in composites:
            inside = [other for other in self.states if state in other.chain()[:-1]]
            outside = [other for other in self.states if state not in other.chain()]
            state.continues = self.chance(0.5)
            for kind, ends in (
                ("history", state.of_kind("state")),
                ("choice", self.states),
                ("entry", inside),
                ("exit", outside),
            ):
                if ends and self.chance(0.5):
                    node = Node(f"{state.name}_{kind}", kind, state)
                    self.branch(
                        node,
                        [
                            end
                            for end in ends
                            if state not in end.chain() or end != state
                            if end not in state.chain()
                        ]
                        or inside,
                        kind != "history",
                    )
                    targets.append(node)
            if self.chance(0.8):
                self.branch(
                    Node(f"{state.name}_start", "initial", state),
                    inside + state.of_kind("history"),
                    True,
                )
        self.branch(Node("start", "initial", self.root), self.states, False)
        for state in self.states:
            ends = [
                end for end in targets if end.kind != "exit" or end.parent in state.chain()[:-1]
            ]
            for _ in range(self.random.randrange(5)):
                target = self.random.choice(ends) if self.chance(0.55) else None
                events = self.random.sample(EVENTS, self.random.choice([1, 1, 2]))
                state.behaviours.append((events, self.guard(), self.action(not target), target))
        self.nodes = [self.root]
        for node in self.nodes:
            self.nodes += node.children
        self.tracked = {behaviour[3] for node in self.nodes for behaviour in node.behaviours}

    def chance(self, odds):
        return self.random.random() < odds

    def guard(self):
        return self.random.randrange(3) if self.chance(0.6) else None

    def action(self, is_needed=False):
        self.actions += 1
        return self.actions if is_needed or self.chance(0.4) else None

    def branch(self, node, ends, may_test):
        if may_test and self.chance(0.4):
            node.behaviours.append(
                ([], self.random.randrange(3), self.action(), self.random.choice(ends))
            )
        node.behaviours.append(([], None, self.action(), self.random.choice(ends)))

    def text(self):
        labels = {
            "initial": "$initial_state",
            "history": "$H",
            "choice": "$choice",
            "entry": "entry : p",
            "exit": "exit : p",
        }
        cells = [
            shape("root", "$STATEMACHINE : m"),
            shape("vars", "$CONFIG : AutoExpandedVars\nuint8_t n;"),
        ]
        for node in self.nodes[1:]:
            number = node.name[1:]
            lines = [
                labels.get(node.kind)
                or f"{node.name}\nenter / enters({number});\nexit / exits({number});"
            ]
            for order, (events, guard, action, target) in enumerate(node.behaviours):
                label = f"{order}. " + (f"({', '.join(events)})" if events else "")
                label += f" [n % 3 == {guard}]" if guard is not None else ""
                label += f" / f({action}); n += {action};" if action else ""
                if target:
                    cells.insert(2, arrow(node.name, target.name, label))
                else:
                    lines.append(label)
            cells.append(shape(node.name, "\n".join(lines), parent=node.parent.name))
            if node.continues:
                cells.append(shape(f"{node.name}_hc", "$HC", parent=node.name))
        return drawio(page(*cells))


class Interpreter:
    def __init__(self, diagram):
        self.diagram, self.active, self.n, self.calls = diagram, diagram.root, 0, []
        self.arrive(diagram.root)

    def holds(self, guard):
        return guard is None or self.n % 3 == guard

    def act(self, action):
        if action:
            self.calls.append(f"f({action})")
            self.n = (self.n + action) % 256

    def enter(self, state):
        self.calls.append(f"enters({state.name[1:]})")
        self.active = state
        for outer in reversed(state.chain()[:-1]):
            for history in outer.of_kind("history") if state in self.diagram.tracked else []:
                history.last = state
            if not outer.continues:
                break

    def take(self, source, action, target):
        shared = [node for node in source.chain() if node in target.chain()]
        domain = source.parent if source is target else shared[-1]
        while self.active is not domain:
            self.calls.append(f"exits({self.active.name[1:]})")
            self.active = self.active.parent
        self.act(action)
        depth = len(domain.chain())
        for node in target.chain()[depth:]:
            if node.kind == "state":
                self.enter(node)
        self.arrive(target)

    def arrive(self, node):
        if node.kind == "state":
            for initial in node.of_kind("initial"):
                self.arrive(initial)
        elif node.last:
            self.take(node, None, node.last)
        else:
            self.take(node, *next(each[2:] for each in node.behaviours if self.holds(each[1])))

    def dispatch(self, event):
        for state in reversed(self.active.chain()):
            is_consumed = False
            for events, guard, action, target in state.behaviours:
                if event in events and self.holds(guard):
                    if target:
                        return self.take(state, action, target)
                    self.act(action)
                    is_consumed = event != "do"
            if is_consumed:
                break
        return None


class Behaviour(DiagramCase):
    def test_random_diagrams(self):
        compared = 0
        for seed in range(150):
            diagram = RandomDiagram(seed)
            machine, messages = self.imported(
                diagram.text(), *(f"--event={event}" for event in EVENTS)
            )
            # StateSmith refuses a circle of pseudostates.
            if "never come to rest" in messages:
                continue
            events = diagram.random.choices(EVENTS, k=60)
            model = Interpreter(diagram)
            for event in events:
                model.dispatch(event)
            with self.subTest(seed=seed), tempfile.TemporaryDirectory() as folder:
                script = Path(folder, "script")
                script.write_text("".join(f"send {event}\n" for event in events))
                status, trace, errors = fsmc("run", "-", str(script), "--json", text=machine)
                self.assertEqual(status, 0, errors)
                steps = [step for line in trace.splitlines() for step in json.loads(line)["trace"]]
                calls = [re.sub(r"^call ", "", step) for step in steps if step.startswith("call ")]
                self.assertEqual(calls, model.calls, machine)
            compared += 1
        self.assertGreater(compared, 100)


class Code(DiagramCase):
    def test_variables(self):
        self.gives(
            plantuml(
                "[*] -> A",
                "A : enter / ticks = 0; flag = true;",
                variables(
                    "// Since the start.\nuint16_t ticks;\nuint8_t flag: 1, pin; int8_t t = -3;"
                ),
            ),
            "/// Since the start. var ticks: u16 wraps; var flag: u8 in 0..1 wraps; input pin: u8;",
            "input t: i8 = -3;",
            "entry { ticks = 0; flag = 1; }",
        )
        self.gives(
            plantuml("[*] -> A", "A : enter / n = 0;", "A -> A : [n > 2]"),
            "var n: i32 wraps;",
            warns="does not declare 'n'",
        )

    def test_expressions_keep_their_meaning_in_c(self):
        declared = variables("uint32_t now, then; uint8_t n; bool b;")
        for code, expected in {
            "[now - then > 500u]": "if ((now - then) & 0xFFFFFFFF) > 500",
            "[!n && b]": "if n == 0 && b",
            "[sm->vars.n & 4]": "if n & 4 != 0".replace("n & 4", "(n & 4)"),
            "[n > 1 && ready()]": "if n > 1 && ready()",
            "/ n &= ~4;": "n &= -4 - 1;",
            "/ n <<= 1; b = n; --n;": "n = n << 1; b = n != 0; n -= 1;",
            "/ if (b) { n++; } else n = b;": "if b { n += 1; } else { n = b ? 1 : 0; }",
        }.items():
            self.gives(plantuml("[*] -> A", f"A -> A : go {code}", declared), expected)

    def test_other_c_is_a_body_if_it_can_compile(self):
        lines = [
            "[*] -> A",
            r'A : enter / printf("%d\\n", n); n++;',
            "A -> A : [s.n > 1]",
            "A : go / { int k = n; use(k); }",
        ]
        declared = 'AutoExpandedVars = "uint8_t n; FILE *out;"'
        includes = "C.CFileIncludes = '#include <stdio.h>'"
        self.gives(
            plantuml(*lines, settings("[RenderConfig]", declared, includes)),
            "%{ #include <stdio.h> %}",
            r'%{ printf("%d\n", self->n); %}',
            "%{ return s.n > 1; %}",
            "%{ int k = self->n; use(k); %}",
            "type out_type %{ FILE * %}",
            "n += 1;",
        )
        for other in ([], [includes, "[SmRunnerSettings]", 'transpilerId = "Python"']):
            self.gives(
                plantuml(*lines, settings("[RenderConfig]", declared, *other)),
                "query s_n_gt_1(): bool;",
                warns="4:1: warning: this code is not carried over",
            )

    def test_names_ignore_case(self):
        self.gives(
            plantuml("[*] -> Idle", "IDLE : enter / f();", "idle -> B : GO", "B -> Idle : go"),
            "event GO;",
            "state Idle { entry { f(); } on GO -> B; }",
        )

    def test_the_first_mention_gives_the_parent(self):
        self.gives(
            plantuml("[*] -> P", "state P {", "[*] -> A", "A -> B : go", "}", "B : enter / f();"),
            "state B { entry { f(); } } }",
            warns="7:1: warning: this makes PlantUML draw 'B' away",
        )

    def test_a_modifier_is_no_event(self):
        self.gives(
            plantuml("[*] -> A", "A : enter / f();", "A : $mod / log"),
            "/// $mod / log state A { entry { f(); } }",
            warns="needs StateSmith's generator",
        )

    def test_a_parent_alias(self):
        self.gives(
            plantuml(
                "state P {", "state A", 'state "$parent_alias" as X', "X -> A : go", "}", "[*] -> A"
            ),
            "state P { on go -> A; state A; }",
        )

    def test_an_arrow_to_the_machine(self):
        self.refuses(
            plantuml('state "$parent_alias" as X', "[*] -> A", "A -> X : go"),
            "4:1: error: this arrow leads to the machine itself",
        )

    def test_a_trigger_map(self):
        self.gives(
            plantuml(
                "[*] -> A",
                "A : en / f();",
                "A -> B : KEY",
                "B -> A : (K1, K2, KX, UP)",
                settings(
                    "RenderConfig.TriggerMap = '''", "en => enter", r"KEY => /K\d/, U*", "'''"
                ),
            ),
            "entry { f(); } on K1, K2, UP -> B;",
        )

    def test_patterns(self):
        def mapped(pattern):
            rule = settings(f"RenderConfig.TriggerMap = 'X => {pattern}'")
            return plantuml("[*] -> A", "A -> B : X", "B -> A : (K, K1, K22, KX, up)", rule)

        for pattern, events in {
            "*": "K, K1, K22, KX, up",
            "k*2": "K22",
            r"/K\d+/": "K1, K22",
            r"/K\d?|U./": "K, K1, up",
            "/k[^0-1]*/": "K, K22, KX",
            r"/(K|u)(\d\w|[a-z])/": "K22, KX, up",
        }.items():
            self.gives(mapped(pattern), f"on {events} -> B;")
        self.refuses(mapped("/K{2}/"), "cannot be tried")

    def test_pages_notes_and_points_in_drawio(self):
        design = page(
            shape("m", "$STATEMACHINE : Pump"),
            shape("i", "$initial_state"),
            shape("P"),
            shape("B"),
            shape("A", parent="P"),
            shape("x", "exit : out", parent="P"),
            arrow("i", "A"),
            shape("t", "enter / f();", "fillColor=none;strokeColor=none", parent="A"),
            arrow("A", "x", "a\nb / g();"),
            arrow("P", "B", "via exit out"),
            shape("n", "$NOTES\nold"),
            shape("Old", parent="n"),
        )
        self.gives(
            drawio(design, page(shape("Spare"), name="$notes")),
            "/// old machine Pump",
            "state A { entry { f(); } on a -> B; on b -> B { g(); } } } state B; }",
        )
        self.refuses(
            drawio(design.replace("via exit out", "via exit other")), "has no exit point 'other'"
        )


if __name__ == "__main__":
    unittest.main()
