"""Builds the reference model's machine from source: imports, submachines, names and arrows."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from types import SimpleNamespace

from arithmetic import TYPES, Type
from evaluation import Expression, Place, as_float, binary
from scope import Alias, Connection, Countdown, Definition, Field, Replaced, Scope, Signature
from syntax import DECLARATIONS, Parser, node

BEHAVIOUR = ("transitions", "timers", "whens", "defers")
DEFINE = re.compile(r"^// -D ([\w.]+)=(.*)$", re.M)  # an option that the machine is to be read with


class State:
    """A state, choice or history, or the machine itself."""

    def __init__(self, name, kind, parent):
        self.name, self.kind, self.parent = name, kind, parent
        self.ancestors = [parent, *parent.ancestors] if parent else []  # innermost first
        self.members = []  # the children, and the histories
        self.children = []
        self.deep = False
        self.scope = None  # of a use of a submachine or a machine
        self.added = None  # of a used machine: the behaviour that the use's braces add
        self.ranking, self.ranks = None, []  # of a choice: "weight" or "score"; (guard, rank) pairs
        self.claims = []
        self.default = None  # the `initial`, or a history's arrow
        self.blocks = {"entry": [], "during": [], "exit": []}
        self.transitions, self.timers, self.whens, self.defers = [], [], [], []
        self.index = self.short_name = None

    def inside(self, other):
        return other in self.ancestors

    def descendants(self):
        return [state for child in self.members for state in [child, *child.descendants()]]

    def path(self):
        return (*self.parent.path(), self.name) if self.parent else ()


@dataclass(eq=False)
class Transition:
    """`triggers` holds events, timers, states (for their `done`), or None for `always`."""

    source: State
    triggers: list
    guard: object
    targets: list
    reenter: bool
    effect: object
    restarts: bool  # its source is left and entered again


@dataclass(eq=False)
class Timer:
    state: State
    duration: object
    repeats: bool


@dataclass(eq=False)
class When:
    condition: object
    duration: object
    transition: Transition


@dataclass(eq=False)
class Claim:
    """`form` is "always", "eventually", "possible" or "assume"."""

    form: str
    holds: object
    deadline: int
    where: str


def read_with_imports(path, seen):
    """The items of a file, after those that it imports. A machine knows its file."""
    imported, own = [], []
    seen.add(path.resolve())
    for item in Parser(path.read_text(encoding="utf-8"), path.name).file():
        item.file_path = path
        if item.kind != "import":
            own.append(item)
        elif (path.parent / item.file).resolve() not in seen:
            imported += read_with_imports(path.parent / item.file, seen)
    return imported + own


class Machine:
    """Everything about a machine that does not change as it runs."""

    def __init__(self, path):
        self.defines = dict(DEFINE.findall(path.read_text(encoding="utf-8")))
        self.clock, self.queue = 1000, 8
        self.fields, self.events, self.actions, self.queries = [], [], {}, {}
        self.countdowns, self.deadlines = [], []  # the `timer`s; each `within`, after its state
        self.named_dones = set()
        self.root = State(None, "state", None)
        self._declarations, self._bindings, self._behaviour, self._wildcards = [], [], [], []

        self.name, self.place = self._add_machine(self.root, path, {})
        self.states = self.root.descendants()
        self._number_states()
        for stage in (self._declare, self._enumerate, self._define):
            for place, item in self._declarations:
                stage(place, item)
        for scope, name, place, argument in self._bindings:
            scope.events[name] = place.find("events", argument.path)
        for state, place, item in self._behaviour:
            self._add_behaviour(state, place, item)
        for state, scope, triggers in self._wildcards:
            events = [event for event in scope.all_events() if not event.is_declared_private]
            triggers += [event for event in events if event not in state.defers]

    def options(self):
        """For every command of fsmc."""
        return [word for pair in self.defines.items() for word in ("-D", "=".join(pair))]

    def answering(self):
        """The host's functions that have a result."""
        return [f for f in [*self.queries.values(), *self.actions.values()] if f.type]

    def _add_machine(self, state, path, connections):
        """The machine of a file, which sees only that file's names. Returns its name and place."""
        items = read_with_imports(path, set())
        *others, source = [item for item in items if item.kind == "machine"]
        patterns = {i.name: i for i in others + [i for i in items if i.kind == "submachine"]}
        scope = Scope(self, state, types=dict(TYPES), patterns=patterns, connections=connections)
        place = Place(scope, state)
        constants = [item for item in items if item.kind in DECLARATIONS]
        self._add_members(state, constants + source.members, place)
        return source.name, place

    def _add_members(self, state, members, place):
        self._declarations += [(place, item) for item in members if item.kind in DECLARATIONS]
        for item in members:
            if item.kind in ("state", "parallel", "final", "choice", "history"):
                self._add_state(state, item, place)
            elif item.kind not in DECLARATIONS:
                self._behaviour.append((state, place, item))

    def _add_state(self, parent, item, outside):
        state = State(item.name, item.kind, parent)
        parent.members.append(state)
        if item.kind != "history":
            parent.children.append(state)
        if item.kind in ("choice", "history"):
            self._behaviour.append((state, Place(outside.scope, state), item))
        elif item.submachine:
            self._expand(state, item, outside)
        else:
            self._add_members(state, item.members, Place(outside.scope, state))

    def _expand(self, state, use, outside):
        submachine = outside.scope.find("patterns", use.submachine)
        connections = {}
        for item in (member for member in use.members if member.kind == "connect"):
            connection = connections.setdefault(item.name, Connection(outside))
            setattr(connection, "answer" if item.value else "body", item)
        self._add_members(state, use.members, outside)
        if submachine.kind == "machine":
            self._behaviour.append((state, outside, node("end of braces")))
            state.scope = self._add_machine(state, submachine.file_path, connections)[1].scope
            return
        state.scope = Scope(self, state, outside.scope, connections=connections)
        inside = Place(state.scope, state)
        for slot, argument in zip(submachine.slots, use.arguments, strict=True):
            if slot.kind == "event":
                self._bindings.append((state.scope, slot.name, outside, argument))
            else:
                alias = Alias(outside, argument, lambda slot=slot: inside.type(slot))
                state.scope.values[slot.name] = alias
        self._add_members(state, submachine.members, inside)

    def _number_states(self):
        paths = [state.path() for state in self.states]
        ends = Counter(path[start:] for path in paths for start in range(len(path)))
        self.root.index = -1
        for index, (state, path) in enumerate(zip(self.states, paths)):
            unique = [path[start:] for start in range(len(path)) if ends[path[start:]] == 1]
            state.index, state.short_name = index, ".".join(unique[-1] if unique else path)

    def _declare(self, place, item):
        """What needs no other declaration."""
        scope = place.scope
        if item.kind in ("clock", "queue") and scope.state is self.root:
            setattr(self, item.kind, int(item.value))
        elif item.kind == "type":
            scope.types[item.name] = Type(item.name, item.name, code=item.code)
        elif item.kind == "const" and (text := self._given(scope, item.name)):
            scope.values[item.name] = Replaced(place, item.value, Parser(text).expression())
        elif item.kind == "def" and item.slots:
            scope.definitions[item.name] = Definition(place, item)
        elif item.kind in ("const", "def"):
            scope.values[item.name] = Alias(place, item.value)

    def _given(self, scope, name):
        return self.defines.get(scope.qualify(name), self.defines.get(name))

    def _enumerate(self, place, item):
        if item.kind == "enum":
            values = [-1]
            for _, given in item.members:
                values.append(place.constant(given) if given else values[-1] + 1)
            names = tuple(name for name, _ in item.members)
            place.scope.types[item.name] = Type(item.name, item.name, None, names, (*values[1:],))

    def _define(self, place, item):
        if item.kind in ("var", "input"):
            self._define_field(place, item)
        elif item.kind in ("event", "timer"):
            for each in item.signatures:
                self._define_event(place, item, each)
        elif item.kind in ("action", "query"):
            self._define_function(place, item)

    def _define_field(self, place, item):
        scope, name, type_ = place.scope, item.slot.name, place.type(item.slot)
        connection = item.kind == "input" and scope.connections.get(name)
        if connection:
            scope.values[name] = Alias(connection.place, connection.answer.value, lambda: type_)
            return
        initial = type_.store(place.constant(item.value)) if item.value else type_.zero()
        scope.values[name] = Field(scope.qualify(name), item.kind == "input", type_, initial)
        self.fields.append(scope.values[name])

    def _define_event(self, place, item, source):
        event = Signature(place.scope.qualify(source.name), list(map(place.type, source.slots)))
        event.is_declared_private = item.is_private or item.kind == "timer"
        self.events.append(event)
        place.scope.events[source.name] = event
        if item.kind == "timer":
            place.scope.values[source.name] = Countdown(event)
            self.countdowns.append(place.scope.values[source.name])

    def _define_function(self, place, item):
        """The uses of submachines share it with the machine in whose text they stand."""
        owner, name = place.scope.outermost(), item.signature.name
        parameters = list(map(place.type, item.signature.slots))
        result = item.result and place.type(item.result)
        function = Signature(owner.qualify(name), parameters, result, item.has_body)
        function.is_query = item.kind == "query"
        function = owner.functions.setdefault(name, function)
        if not place.scope.find("connections", name):
            (self.queries if function.is_query else self.actions)[function.name] = function

    def _mark_connected(self, place, statements):
        for each in statements:
            if each.kind == "if":
                self._mark_connected(place, each.then + each.otherwise)
            elif each.kind in ("send", "raise") and len(each.event) > 1:  # it names a use
                place.find("events", each.event).is_connected = True

    def _add_behaviour(self, state, place, item):
        match item.kind:
            case "entry" | "during" | "exit" if item.block:  # an empty `during` needs no polling
                state.blocks[item.kind].append(place.block(item.block))
            case "initial" | "history":
                state.deep = item.kind == "history" and item.deep
                state.default = item.arrow and transition(state, [], place, item.arrow)
            case "defer":
                state.defers += [place.find("events", path) for path in item.events]
            case "when":
                duration = item.duration and place.duration(item.duration)
                arrow = transition(state, [], place, item.arrow)
                state.whens.append(When(place.expression(item.condition).value, duration, arrow))
            case "choice" if item.ranking:
                add_options(state, place, item)
            case "on" | "after" | "every" | "done" | "always" | "choice":
                triggers = self._triggers(state, place, item)
                place, matches = matching(place, item, triggers)
                for branch in item.branches:
                    state.transitions.append(transition(state, triggers, place, branch, matches))
            case "assert":
                holds = place.expression(item.claim).value
                deadline = item.deadline and place.constant(item.deadline)
                state.claims.append(Claim(item.form, holds, deadline, item.where))
                self.deadlines += [(state, state.claims[-1])] * bool(item.deadline)
            case "connect" if not item.value:
                self._mark_connected(place, item.block)
            case "end of braces":
                lists = {name: [*getattr(state, name)] for name in BEHAVIOUR}
                state.added = SimpleNamespace(**lists, blocks={"during": [*state.blocks["during"]]})

    def _triggers(self, state, place, item):
        if item.kind == "on" and item.events is None:
            self._wildcards.append((state, place.scope.outermost(), []))
            return self._wildcards[-1][-1]  # filled once every `defer` is known
        if item.kind == "on":
            return [place.find("events", path) for path in item.events]
        if item.kind == "done":
            done = place.find_state(item.state) if item.state else state
            done = done.parent if done.kind == "final" else done
            self.named_dones.add(done)
            return [done]
        if item.kind in ("after", "every"):
            state.timers.append(Timer(state, place.duration(item.duration), item.kind == "every"))
            return state.timers[-1:]
        return [None]


def matching(place, item, triggers):
    """The place of a transition's branches, and the tests that its trigger must pass first."""
    if item.kind == "done" and item.state and place.find_state(item.state).kind == "final":
        final = place.find_state(item.state)
        return place, [lambda instance: instance.finals.get(final.parent) is final]
    names, tests = {}, []
    for index, pattern in enumerate(item.patterns if item.kind == "on" else []):
        kind = triggers[0].parameters[index].kind
        argument = Expression(kind, lambda instance, index=index: instance.arguments[index])
        operators = ["=="] if len(pattern.bounds) == 1 else [">=", "<="]
        for operator, bound in zip(operators, pattern.bounds):
            tests.append(binary(operator, argument, place.expression(bound)).value)
        names[pattern.name] = argument
    return place.knowing(names), tests


def add_options(choice, place, item):
    """Each branch of a ranked choice waits to be the one that was picked on entry."""
    ranks = [place.expression(rank) for rank in item.ranks]
    if any(rank.kind == "f32" for rank in ranks):
        ranks = map(as_float, ranks)
    branches = [transition(choice, [None], place, branch) for branch in item.branches]
    for index, branch in enumerate(branches):
        picked = replace(branch, guard=lambda instance, i=index: instance.picks[choice] == i)
        choice.transitions.append(picked)
    choice.ranking = item.ranking
    choice.ranks = [(branch.guard, rank.value) for branch, rank in zip(branches, ranks)]


def transition(source, triggers, place, arrow, tests=()):
    tests = [*tests, place.expression(arrow.guard).value] if arrow.guard else tests
    guard = tests[0] if len(tests) == 1 else lambda instance: all(test(instance) for test in tests)
    targets = [place.find_state(path) for path in arrow.targets]
    is_machine = source is place.scope.outermost().state  # which is never re-entered
    effect, restarts = place.block(arrow.effect), arrow.reenter and not is_machine
    return Transition(source, triggers, guard, targets, arrow.reenter, effect, restarts)
