"""Random states and transitions, for a machine or a submachine that random_machine.py writes."""

from collections import defaultdict
from dataclasses import dataclass, field

from arithmetic import TYPES
from random_code import Code, indent

COMMON_NAME = "Idle"  # the one name that several states have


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
class Socket:
    """An input, an action or a query that `connect` can supply."""

    kind: str
    name: str
    parameters: list
    result: object
    is_required: bool = False


@dataclass
class Submachine:
    """Or a machine that is used as a part, which has None for its bindings."""

    name: str
    root: Node
    bindings: list  # an event's parameter types, or a slot's type
    values: list
    events: list
    signals: list
    sockets: list


class Chart:
    """The states of the machine or of one submachine, and what they do."""

    def __init__(self, author, code, size, is_machine, may_finish=False):
        self.author, self.dice, self.weights = author, author.dice, author.weights
        self.is_machine = is_machine
        self.root = Node("", "state")
        self.room = size
        self.shapes = defaultdict(list)
        self.grow(self.root, 0)
        while self.room > 0:
            self.add_child(self.root, 0)
        if may_finish and self.dice.chance(0.5):
            self.root.add(self.dice.name("F"), "final")
        self.nodes = self.root.descendants()
        self.doable = [node for node in self.nodes if node.can_be_done()]
        self.outside = code
        self.code = code.inner(states=[self.spell(n) for n in self.nodes if n.kind != "history"])
        self.upstream = self.code.inner()  # no use's inputs, so that no connect is circular
        for use in (node for node in self.nodes if node.submachine):
            prefix, used = self.spell(use) + ".", use.submachine
            inputs = [socket.name for socket in used.sockets if socket.kind == "input"]
            self.upstream.values += [(prefix + n, t) for n, t in used.values if n not in inputs]
            self.code.values += [(prefix + name, type_) for name, type_ in used.values]
            self.code.events += [(prefix + name, types) for name, types in used.events]
            self.code.signals += [(prefix + name, types) for name, types in used.signals]

    def has(self, feature):
        return self.dice.chance(self.weights[feature])

    def grow(self, node, depth):
        for _ in range(self.dice.weighted((1, 1), (5, 2), (4, 3), (1, 4))):
            self.add_child(node, depth)
        while node.parent and self.has("history") and len(node.members) < 6:
            history = Node(self.dice.name("H"), "history", node)
            node.members.insert(self.dice.between(0, len(node.members)), history)
        if node.kind == "state" and self.has("final") and (node.parent or self.dice.chance(0.3)):
            for _ in range(1 + self.dice.uses("outcome", 0.6)):
                node.add(self.dice.name("F"), "final")
        if node.kind == "state" and self.has("choice"):
            choice = Node(self.dice.name("C"), "choice", node)
            node.members.insert(self.dice.between(0, len(node.members)), choice)

    def add_child(self, parent, depth):
        self.room -= 1
        is_region = parent.kind == "parallel"
        if self.author.submachines and self.has("submachine"):
            submachine = self.dice.pick(self.author.submachines)
            parent.add(self.dice.name("U"), "state", submachine=submachine).borrow(
                submachine.root
            )
        elif depth < 5 and (
            self.dice.chance(0.8) if is_region else self.room > 0 and self.has("nest")
        ):
            is_parallel = (
                self.room > 0 and self.has("parallel") and self.dice.chance(0.3 if is_region else 1)
            )
            child = parent.add(self.dice.name("S"), "parallel" if is_parallel else "state")
            self.grow(child, depth + 1)
            if (
                is_region
                and child.kind == "state"
                and not child.can_be_done()
                and self.has("final")
            ):
                child.add(self.dice.name("F"), "final")
        else:
            is_free = parent.parent and all(other.name != COMMON_NAME for other in parent.members)
            is_common = is_free and self.dice.chance(0.2)
            parent.add(COMMON_NAME if is_common else self.dice.name("S"), "state")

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
        events = code.events + code.signals
        if dice.uses("wildcard", 0.1):
            return self.branches(node, "on *", code)
        name, types = dice.pick(events)
        if types and dice.chance(0.8):
            named = [(f"p{index}", type_) for index, type_ in enumerate(types)]
            texts, binds = zip(*(code.pattern(*each) for each in named))
            bound = code.inner(each for each, is_bound in zip(named, binds) if is_bound)
            return self.branches(node, f"on {name}({', '.join(texts)})", bound)
        others = {dice.pick(events)[0]} - {name} if dice.chance(0.15) else ()
        return self.branches(node, f"on {', '.join([name, *others])}", code)

    def done(self, node):
        dice = self.dice
        done = dice.pick([n for n in self.doable if n is node or n.inside(node)] * 3 + self.doable)
        finals = [child for child in done.members if child.kind == "final"]
        done = dice.pick(finals) if finals and dice.uses("outcome", 0.6) else done
        head = "done" if done is node else f"done {self.spell(done)}"
        return self.branches(node, head, self.code)

    def claim(self):
        dice, forms = self.dice, ["assert possible {};", "assert eventually {};"]
        if "claim" in dice.forms:
            deadline = dice.duration(dice.pick([1, 2, 3, 5, 10, 20]))
            forms += [f"assert eventually {{}} within {deadline};"] * 3
            forms += ["assert always {};", "assume {};", "assume {};"]
        return [dice.pick(forms).format(self.code.guard())]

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
        return [lines[0], f"    {flag} = false;", *lines[1:]]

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
            return self.done(node)
        if kind == "assert":
            return self.claim()
        if kind == "always":
            return self.always(node)
        if kind == "defer" and code.events:
            return [f"defer {', '.join(dict(dice.some(code.events + code.signals, 2)))};"]
        return self.handler(node) if kind == "on" and code.events else []

    def behaviour(self, node):
        """Lists of lines. Outer states do less, or nothing inside them would get a turn."""
        kinds = "entry exit".split()
        if node.kind != "final":
            kinds += "on during after every when done always defer assert".split()
        share = 0.2 if node.parent is None else 0.25 if node.members else 0.4
        members = []
        for kind in kinds:
            weight = 0.7 if kind == "assert" and "claim" in self.dice.forms else self.weights[kind]
            expected = weight * share * self.author.density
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
        if node.submachine.bindings is None:
            return f"state {node.name} = {node.submachine.name}"
        for binding in node.submachine.bindings:
            if isinstance(binding, list):
                arguments.append(
                    self.dice.pick([n for n, t in self.outside.events if t is binding])
                )
            else:
                arguments.append(self.outside.convertible(binding.kind, 1))
        return f"state {node.name} = {node.submachine.name}({', '.join(arguments)})"

    def connect(self, socket):
        named = [(f"c{index}", type_) for index, type_ in enumerate(socket.parameters)]
        head = f"connect {socket.name}"
        head += f"({', '.join(name for name, _ in named)})" * bool(named or socket.kind == "query")
        lines = []
        if socket.kind == "action" and (not socket.result or self.dice.chance(0.5)):
            weights = self.weights.copy()  # passing events on is what a connect is for
            weights.update({word: weights[word] * 6 for word in ("send", "raise")})
            lines += self.code.inner(named, weights=weights).block(head)
        if socket.result:
            code = self.upstream.inner(named, may_draw=socket.kind == "action")
            lines.append(f"{head} = {code.convertible(socket.result.kind, 2)};")
        return lines

    def ranked_choice(self, node, word):
        dice, code, lines = self.dice, self.code, []
        drawing, is_certain = code.inner(may_draw=True), False
        kind = "f32" if word == "score" and self.author.uses_floats and dice.chance(0.7) else "int"
        for _ in range(dice.between(1, 4)):
            is_plain = dice.chance(0.4)
            rank = str(dice.between(1, 5)) if is_plain else drawing.convertible(kind, 2)
            guard = f" if {code.guard()}" * dice.chance(0.5)
            is_certain |= not guard and (is_plain or word == "score")
            lines += code.effect(f"{word} {rank}{guard}{self.move(node)}")
        if not is_certain or dice.chance(0.1):
            lines += code.effect(f"else{self.move(node)}")
        return lines

    def body(self, node):
        members = self.behaviour(node)
        for socket in node.submachine.sockets if node.submachine else ():
            if socket.is_required or self.dice.uses("connect", 0.5):
                members.insert(self.dice.between(0, len(members)), self.connect(socket))
        if not node.submachine:
            if node.kind == "state" and node.members and self.has("initial"):
                members.append(self.default_arrow("initial", node.descendants()))
            members += map(self.state, node.members)
        return [line for member in members for line in member]

    def state(self, node):
        if node.kind == "history":
            return self.history(node)
        if node.kind == "choice":
            words = [word for word in ("weight", "score") if self.dice.uses(word, 0.7)]
            if words:
                branches = self.ranked_choice(node, self.dice.pick(words))
            else:
                branches = self.branches(node, "", self.code, 0.9, 1)
            return [f"choice {node.name} {{", *indent(branches), "}"]
        head = self.use(node) if node.submachine else f"{node.kind} {node.name}"
        body = self.body(node)
        return [head + " {", *indent(body), "}"] if body else [head + ";"]
