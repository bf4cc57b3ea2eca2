"""Random valid machines over the whole language, as source text.

Every member and statement starts a line and indents what it holds, which shrink.py relies on.
A profile weighs the features, so that each build of the runtime and each fast path gets its share.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from arithmetic import TYPES
from random_code import Code, Dice, indent

EVENTS = {"on": 5, "effect": 0.6, "entry": 1.5, "exit": 1.5}
NESTING = {"nest": 0.35, "initial": 0.4, "choice": 0.1}
POLLING = {"when": 3, "for": 0.35, "during": 2, "after": 1, "every": 0.6, "random": 1}
BASIC = {**EVENTS, **NESTING, **POLLING, "when": 1, "always": 0.4, "raise": 0.4, "assert": 0.1}
REGIONS = {"parallel": 0.45, "history": 0.45, "final": 0.25, "done": 1.5, "nest": 0.5}
MESSAGES = {"defer": 1, "raise": 0.6, "send": 0.6, "delay": 0.8}
WHOLE = {**BASIC, **REGIONS, **MESSAGES, "submachine": 0.2}
PROFILES = {
    "flat": EVENTS,
    "nested": {**EVENTS, **NESTING},
    "basic": {**BASIC, "submachine": 0.1},
    "agent": {**EVENTS, **POLLING, "on": 0.7, "nest": 0.2, "entry": 0.7, "exit": 0.3},
    "swarm": {
        "when": 5,
        "during": 3,
        "effect": 0.2,
        "for": 0.15,
        "after": 0.3,
        "every": 0.2,
        "nest": 0.1,
        "on": 1,
        "alike": 0.9,
    },
    "regions": {**EVENTS, **NESTING, **REGIONS, "effect": 0.3, "when": 0.5, "after": 0.3},
    "finishing": {
        **EVENTS,
        **REGIONS,
        "final": 0.9,
        "parallel": 0.7,
        "done": 5,
        "finish": 0.6,
        "history": 0.1,
        "effect": 0.2,
    },
    "queues": {**EVENTS, **NESTING, **MESSAGES, "defer": 2.5, "always": 0.3, "after": 0.4},
    "arithmetic": {"on": 4, "during": 4, "when": 1, "effect": 1, "random": 1},
    "whole": WHOLE,
}
ESSENTIAL = ("on", "effect", "nest", "alike", "finish")
SCHEDULE = [*PROFILES, "whole", "whole"]
COMMON_NAME = "Idle"  # the one name that several states have
LARGE_SHARE = 0.012
OPAQUE_TYPES = ["void *", "const char *", "unsigned long", "uint8_t"]


@dataclass(eq=False)
class Node:
    name: str
    kind: str
    parent: object = None
    members: list = field(default_factory=list)
    submachine: object = None  # that this state uses
    borrowed: bool = False  # lies inside such a use

    def add(self, name, kind, **parts):
        self.members.append(Node(name, kind, self, **parts))
        return self.members[-1]

    def children(self):
        return [member for member in self.members if member.kind != "history"]

    def descendants(self):
        return [node for member in self.members for node in [member, *member.descendants()]]

    def inside(self, other):
        return self.parent is not None and (self.parent is other or self.parent.inside(other))

    def path(self):
        return [*self.parent.path(), self.name] if self.parent else []

    def can_be_done(self):
        if self.kind == "parallel":
            return all(child.can_be_done() for child in self.children())
        return any(child.kind == "final" for child in self.members)

    def borrow(self, original):
        for member in original.members:
            self.add(member.name, member.kind, borrowed=True).borrow(member)


@dataclass
class Submachine:
    name: str
    root: Node
    bindings: list  # an event's parameter types, or a slot's type
    values: list
    events: list


class Chart:
    """The states of the machine or of one submachine, and what they do."""

    def __init__(self, author, code, size, is_machine):
        self.author, self.dice, self.weights = author, author.dice, author.weights
        self.is_machine = is_machine
        self.root = Node("", "state")
        self.room = size
        self.shapes = defaultdict(list)
        self.grow(self.root, 0)
        while self.room > 0:
            self.add_child(self.root, 0)
        self.nodes = self.root.descendants()
        self.doable = [node for node in self.nodes if node.can_be_done()]
        self.outside = code
        self.code = code.inner(states=[self.spell(n) for n in self.nodes if n.kind != "history"])
        for use in (node for node in self.nodes if node.submachine):
            prefix = self.spell(use) + "."
            self.code.values += [(prefix + name, type_) for name, type_ in use.submachine.values]
            self.code.events += [(prefix + name, types) for name, types in use.submachine.events]

    def has(self, feature):
        return self.dice.chance(self.weights[feature])

    def grow(self, node, depth):
        for _ in range(self.dice.weighted((1, 1), (5, 2), (4, 3), (1, 4))):
            self.add_child(node, depth)
        while node.parent and self.has("history") and len(node.members) < 6:
            history = Node(self.author.name("H"), "history", node)
            node.members.insert(self.dice.between(0, len(node.members)), history)
        if node.kind == "state" and self.has("final") and (node.parent or self.dice.chance(0.3)):
            node.add(self.author.name("F"), "final")
        if node.kind == "state" and self.has("choice"):
            choice = Node(self.author.name("C"), "choice", node)
            node.members.insert(self.dice.between(0, len(node.members)), choice)

    def add_child(self, parent, depth):
        self.room -= 1
        is_region = parent.kind == "parallel"
        if self.author.submachines and self.has("submachine"):
            submachine = self.dice.pick(self.author.submachines)
            parent.add(self.author.name("U"), "state", submachine=submachine).borrow(
                submachine.root
            )
        elif depth < 5 and (
            self.dice.chance(0.8) if is_region else self.room > 0 and self.has("nest")
        ):
            is_parallel = (
                self.room > 0 and self.has("parallel") and self.dice.chance(0.3 if is_region else 1)
            )
            child = parent.add(self.author.name("S"), "parallel" if is_parallel else "state")
            self.grow(child, depth + 1)
            if (
                is_region
                and child.kind == "state"
                and not child.can_be_done()
                and self.has("final")
            ):
                child.add(self.author.name("F"), "final")
        else:
            is_free = parent.parent and all(other.name != COMMON_NAME for other in parent.members)
            is_common = is_free and self.dice.chance(0.2)
            parent.add(COMMON_NAME if is_common else self.author.name("S"), "state")

    def spell(self, node):
        """Any end of the path will do, unless it could mean another state."""
        path, start = node.path(), node
        while start.borrowed or start.name == COMMON_NAME:
            start = start.parent
        skipped = self.dice.pick([0] + [len(start.path()) - 1] * 3) if self.is_machine else 0
        return ".".join(path[skipped:])

    def targets(self, pool):
        """One node of the pool, or several in different regions."""
        parallels = [n for n in pool if n.kind == "parallel" and len(n.children()) > 1]
        return self.spread(
            self.dice.pick(parallels if parallels and self.dice.chance(0.2) else pool)
        )

    def spread(self, node):
        if node.kind != "parallel" or self.dice.chance(0.4):
            return [node]
        regions = self.dice.some(node.children(), 3)
        picks = [self.dice.pick([region, *region.descendants()]) for region in regions]
        return [target for pick in picks for target in self.spread(pick)]

    def move(self, source):
        near = (source.parent or source).descendants()
        pool = self.dice.pick([self.nodes, near, near, source.descendants() or near])
        if self.has("finish"):
            pool = [node for node in near if node.kind == "final" and node.parent.parent] or pool
        if source.kind == "choice" and self.dice.chance(0.95):
            pool = [node for node in pool if node.kind != "choice"]
        targets = self.targets(pool)
        is_inward = all(target.inside(source) for target in targets)
        reenter = is_inward and (source.kind == "parallel" or self.dice.chance(0.3))
        return f" -> {', '.join(map(self.spell, targets))}{' reenter' * bool(reenter)}"

    def branches(self, source, head, code, guarded=0.4, moving=0.75):
        lines = []
        while True:
            guard = f" if {code.guard()}" if self.dice.chance(guarded) else ""
            move = self.move(source) if self.dice.chance(moving) else ""
            lines += code.effect((head + guard + move).strip())
            if not guard or (source.kind != "choice" and self.dice.chance(0.65)):
                return lines
            head, guarded = "else", 0.4

    def handler(self, node):
        dice, code = self.dice, self.code
        name, types = dice.pick(code.events)
        if types and dice.chance(0.8):
            names = [f"p{index}" for index in range(len(types))]
            return self.branches(
                node, f"on {name}({', '.join(names)})", code.inner(zip(names, types))
            )
        others = {dice.pick(code.events)[0]} - {name} if dice.chance(0.15) else ()
        return self.branches(node, f"on {', '.join([name, *others])}", code)

    def always(self, node):
        """Most disarm themselves, since a machine that only runs away shows little."""
        flags = [name for name, type_ in self.code.variables if type_.kind == "bool"]
        if not flags or self.dice.chance(0.3):
            return (
                self.branches(node, "always", self.code, 0.97, 0.95)
                if self.dice.chance(0.5)
                else []
            )
        flag = self.dice.pick(flags)
        move = self.move(node) if self.dice.chance(0.8) else ""
        lines = self.code.block(f"always if {flag}{move}")
        return [*lines[:-1], f"    {flag} = false;", "}"]

    def alike(self, kind, code, write):
        """A crowd's vectors work on pure code that several states have, but for its constants."""
        if not self.has("alike"):
            return write(code)
        shapes = self.shapes[kind]
        if self.dice.chance(1 / (1 + len(shapes)) ** 2):
            shapes.append(write(code.inner(actions=[], queries=[])))
        return self.dice.with_new_literals(self.dice.pick(shapes))

    def member(self, node, kind):
        dice, code = self.dice, self.code
        if kind in ("entry", "exit"):
            return code.block(kind)
        if kind == "during":
            code = code.inner([("dt", TYPES["f32"])] * bool(self.author.uses_floats))
            return self.alike(kind, code, lambda pure: "\n".join(pure.block(kind))).split("\n")
        if kind in ("after", "every"):
            head = f"{kind} {code.inner(may_draw=True).delay()}"
            return self.branches(node, head, code, 0.25, 0.85 if kind == "after" else 0.3)
        if kind == "when":
            duration = f" for {code.delay()}" if self.has("for") else ""
            return code.effect(
                f"when {self.alike(kind, code, Code.guard)}{duration}{self.move(node)}"
            )
        if kind == "done" and self.doable:
            done = dice.pick(
                [n for n in self.doable if n is node or n.inside(node)] * 3 + self.doable
            )
            return self.branches(node, "done" if done is node else f"done {self.spell(done)}", code)
        if kind == "assert":
            return [f"assert {dice.pick(['possible', 'eventually'])} {code.guard()};"]
        if kind == "always":
            return self.always(node)
        if kind == "defer" and code.events:
            return [f"defer {', '.join(dict(dice.some(code.events, 2)))};"]
        return self.handler(node) if kind == "on" and code.events else []

    def behaviour(self, node):
        """Lists of lines. Outer states do less, or nothing inside them would get a turn."""
        kinds = "entry exit".split()
        if node.kind != "final":
            kinds += "on during after every when done always defer assert".split()
        share = 0.2 if node.parent is None else 0.25 if node.members else 0.4
        members = []
        for kind in kinds:
            expected = self.weights[kind] * share * self.author.density
            count = sum(self.dice.chance(expected / 6) for _ in range(6)) if expected else 0
            members += [self.member(node, kind) for _ in range(count)]
        self.dice.random.shuffle(members)
        return members

    def default_arrow(self, head, pool):
        return self.code.effect(f"{head} -> {', '.join(map(self.spell, self.targets(pool)))}")

    def history(self, node):
        head = f"{self.dice.pick(['', 'deep '])}history {node.name}"
        pool = [
            n
            for n in node.parent.descendants()
            if n.kind != "history" or n.parent is not node.parent
        ]
        return self.default_arrow(head, pool) if self.dice.chance(0.5) else [head + ";"]

    def use(self, node):
        arguments = []
        for binding in node.submachine.bindings:
            if isinstance(binding, list):
                arguments.append(
                    self.dice.pick([n for n, t in self.outside.events if t is binding])
                )
            else:
                arguments.append(self.outside.convertible(binding.kind, 1))
        return f"state {node.name} = {node.submachine.name}({', '.join(arguments)})"

    def body(self, node):
        members = self.behaviour(node)
        if not node.submachine:
            if node.kind == "state" and node.members and self.has("initial"):
                members.append(self.default_arrow("initial", node.descendants()))
            members += map(self.state, node.members)
        return [line for member in members for line in member]

    def state(self, node):
        if node.kind == "history":
            return self.history(node)
        if node.kind == "choice":
            branches = self.branches(node, "", self.code, 0.9, 1)
            return [f"choice {node.name} {{", *indent(branches), "}"]
        head = self.use(node) if node.submachine else f"{node.kind} {node.name}"
        body = self.body(node)
        return [head + " {", *indent(body), "}"] if body else [head + ";"]


class Author:
    """Writes one machine, and the file that it imports."""

    def __init__(self, random, name, profile):
        self.machine_name, self.profile = name, profile
        wildness = 0.5 if profile == "arithmetic" else random.choice([0, 0.03, 0.1, 0.3])
        self.dice = dice = Dice(
            random, wildness, random.choice([1000] * 4 + [1, 250, 10**4, 10**6])
        )
        self.weights = defaultdict(float)
        for feature, weight in PROFILES[profile].items():
            self.weights[feature] = weight if feature in ESSENTIAL or dice.chance(0.8) else 0
        self.queue = dice.pick([None, None, None, 0, 1, 2, 3, 255])
        if self.queue == 0:
            self.weights.update(dict.fromkeys(["raise", "send", "defer", "done"], 0))
        self.large = (
            dice.pick(["states", "events", "effects"]) if dice.chance(LARGE_SHARE) else None
        )
        self.density = {"states": 0.5, "effects": 3}.get(
            self.large, 3 if profile == "arithmetic" else 1
        )
        self.uses_floats = dice.chance(0.8)
        self.submachines = []
        self.count = 0

    def name(self, prefix):
        self.count += 1
        return f"{prefix}{self.count}"

    def constants(self, code):
        dice, lines = self.dice, []
        if dice.chance(0.4):
            members = [self.name("M") for _ in range(dice.between(1, 4))]
            enum = code.new_type(self.name("Kind"), members=tuple(members))
            lines.append(f"enum {enum.name} {{ {', '.join(members)} }}")
        for _ in range(dice.between(0, 2)):
            type_, name = dice.pick(code.types), self.name("k")
            value = code.expression(type_.kind, 1) if type_.kind == "int" else dice.value(type_)
            lines.append(f"const {name} = {value};")
            code.values.append((name, type_))
        return lines

    def signature(self, prefix, code):
        count = self.dice.weighted((5, 0), (3, 1), (1, 2), (1, 3))
        slots = [self.dice.slot(f"p{index}", code.types) for index in range(count)]
        name = self.name(prefix)
        return f"{name}({', '.join(text for text, _ in slots)})", (name, [t for _, t in slots])

    def data(self, code, count, event_count):
        dice, lines = self.dice, []
        types = [dice.pick(code.types) for _ in range(count)]
        types += [t for t in code.types if t.code and not any(t is v for _, v in code.values)]
        for type_ in types + [TYPES["bool"]] * bool(self.weights["always"] and count):
            name, word = self.name("v"), dice.pick(["var", "var", "input"])
            initial = f" = {dice.value(type_)}" if not type_.code and dice.chance(0.5) else ""
            lines.append(f"{word} {dice.slot(name, [type_])[0]}{initial};")
            code.values.append((name, type_))
            code.variables += [(name, type_)] * (word == "var")
        for _ in range(event_count):
            text, event = self.signature("e", code)
            lines.append(f"event {text.removesuffix('()')};")
            code.events.append(event)
        return lines

    def functions(self, code):
        """One with a C body passes the call on to the test host."""
        dice, lines = self.dice, []
        for word in ["action"] * dice.between(0, 4) + ["query"] * dice.pick([0, 0, 0, 1, 2]):
            text, (name, types) = self.signature(word[0], code)
            arguments = ", ".join(["self", *(f"p{index}" for index in range(len(types)))])
            call = f"{self.machine_name}_host_{name}({arguments});"
            if word == "query":
                result = dice.pick(code.types + [TYPES["bool"]] * 4)
                text, call = f"{text}: {result.name}", "return " + call
                code.queries.append((name, types, result))
            else:
                code.actions.append((name, types))
            lines.append(f"{word} {text}" + (f" %{{ {call} %}}" if dice.chance(0.3) else ";"))
        return lines

    def definitions(self, code):
        lines = []
        for _ in range(self.dice.pick([0, 0, 1, 2])):
            name, type_ = self.name("d"), self.dice.pick(code.types)
            lines.append(f"def {name} = {code.expression(type_.kind)};")
            code.values.append((name, type_))
        return lines

    def submachine(self, outer):
        dice, name = self.dice, self.name("part")
        code, bindings, texts = outer.inner(), [], []
        for _ in range(dice.between(0, 3)):
            parameter = self.name("b")
            if outer.events and dice.chance(0.5):
                bindings.append(dice.pick(outer.events)[1])
                texts.append(f"event {parameter}")
                code.events += [(parameter, bindings[-1])] * 2
            else:
                text, type_ = dice.slot(parameter, code.types)
                bindings.append(type_)
                texts.append(text)
                code.values.append((parameter, type_))
        value_count, event_count = len(code.values), len(code.events)
        lines = self.data(code, dice.between(0, 2), dice.between(0, 1))
        own = code.values[value_count:], code.events[event_count:]
        lines += self.definitions(code) + (self.functions(code) if dice.chance(0.2) else [])
        chart = Chart(self, code, dice.between(1, 3), is_machine=False)
        lines += chart.body(chart.root)
        self.submachines.append(Submachine(name, chart.root, bindings, *own))
        return [f"submachine {name}({', '.join(texts)}) {{", *indent(lines), "}"]

    def files(self):
        """The texts by file name, the machine's own first."""
        dice, name = self.dice, self.machine_name
        code = Code(dice, self.weights)
        code.types = [t for t in code.types if t.kind != "f32" or self.uses_floats]
        library = self.constants(code)
        if dice.chance(0.15):
            opaque = code.new_type(self.name("handle"), code=dice.pick(OPAQUE_TYPES))
            library.append(f"type {opaque.name} %{{ {opaque.code} %}}")
        lines = [f"clock {dice.duration(1)};"] * (dice.clock != 1000)
        lines += [f"queue {self.queue};"] * (self.queue is not None)
        event_count = dice.between(250, 300) if self.large == "events" else dice.between(2, 5)
        field_count = dice.between(0 if self.profile in ("flat", "nested") else 2, 6)
        lines += self.data(code, field_count, event_count * bool(self.weights["on"]))
        lines += self.functions(code) + self.definitions(code)
        for _ in range(dice.between(0, 2) * bool(self.weights["submachine"])):
            library += self.submachine(code)
        size = dice.pick(
            [2, 3, 3, 4, 4, 5, 6, 6, 8, 8, 12, 12, 20, 36][
                : 4 if self.profile == "arithmetic" else None
            ]
        )
        size *= dice.pick([1, 1, 2]) if self.profile == "swarm" else 1
        size = {"states": dice.between(200, 300), "effects": 70}.get(self.large, size)
        chart = Chart(self, code, size, is_machine=True)
        machine = [f"machine {name} {{", *indent(lines + chart.body(chart.root)), "}"]
        files = {f"{name}.fsm": library + machine}
        if library and dice.chance(0.3):
            files = {
                f"{name}.fsm": [f'import "{name}_parts.fsm";', *machine],
                f"{name}_parts.fsm": library,
            }
        return {file: "\n".join(text) + "\n" for file, text in files.items()}
