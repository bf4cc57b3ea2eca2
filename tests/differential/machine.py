"""Builds the reference model's machine from source: imports, submachines, names and arrows."""

from collections import Counter
from dataclasses import dataclass, field

from arithmetic import TYPES, Type
from evaluation import Expression, Place, stored
from syntax import DECLARATIONS, Parser


class State:
    """A state, choice or history, or the machine itself."""

    def __init__(self, name, kind, parent):
        self.name, self.kind, self.parent = name, kind, parent
        self.ancestors = [parent, *parent.ancestors] if parent else []  # innermost first
        self.members = []  # the children, and the histories
        self.children = []
        self.deep = False
        self.scope = None  # of a use of a submachine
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
class Signature:
    """An event, an action or a query."""

    name: str
    parameters: list
    type: Type = None
    has_body: bool = False

    def show(self, arguments):
        shown = ", ".join(t.show(value) for t, value in zip(self.parameters, arguments))
        return f"call {self.name}({shown})"


@dataclass(eq=False)
class Field:
    name: str
    is_input: bool
    type: Type = None
    initial: object = None

    def read(self):
        value = Expression(self.type.kind, lambda instance: instance.values[self])
        return stored(self.type, value) if self.is_input else value


@dataclass
class Alias:
    """A const, a def, or a submachine's parameter: a name for an expression."""

    place: Place
    source: object
    type: object = None  # gives the Type to clamp to

    def read(self):
        value = self.place.expression(self.source)
        return stored(self.type(), value) if self.type else value


@dataclass
class Scope:
    """The names of the machine, or of one use of a submachine."""

    machine: object
    state: State
    outer: object = None
    types: dict = field(default_factory=dict)
    values: dict = field(default_factory=dict)
    events: dict = field(default_factory=dict)

    def find(self, namespace, name):
        found = getattr(self, namespace).get(name)
        return self.outer.find(namespace, name) if found is None and self.outer else found


def read_with_imports(path, seen):
    items = []
    seen.add(path.resolve())
    for item in Parser(path.read_text(encoding="utf-8")).file():
        if item.kind != "import":
            items.append(item)
        elif (path.parent / item.file).resolve() not in seen:
            imported = read_with_imports(path.parent / item.file, seen)
            items += [each for each in imported if each.kind != "machine"]
    return items


class Machine:
    """Everything about a machine that does not change as it runs."""

    def __init__(self, path):
        items = read_with_imports(path, set())
        (source,) = [item for item in items if item.kind == "machine"]
        self.name, self.clock, self.queue = source.name, 1000, 8
        self.fields, self.events, self.actions, self.queries = [], [], {}, {}
        self.named_dones = set()
        self.root = State(None, "state", None)
        self.place = Place(Scope(self, self.root, types=dict(TYPES)), self.root)
        self._submachines = {item.name: item for item in items if item.kind == "submachine"}
        self._declarations, self._bindings, self._behaviour = [], [], []

        constants = [item for item in items if item.kind in DECLARATIONS]
        self._add_members(self.root, constants + source.members, self.place)
        self.states = self.root.descendants()
        self._number_states()
        for place, item in self._declarations:
            self._declare(place, item)
        for place, item in self._declarations:
            self._define(place, item)
        for scope, name, place, argument in self._bindings:
            scope.events[name] = place.find("events", argument.path)
        for state, place, item in self._behaviour:
            self._add_behaviour(state, place, item)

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
        submachine = self._submachines[use.submachine]
        state.scope = Scope(self, state, outside.scope)
        inside = Place(state.scope, state)
        for slot, argument in zip(submachine.slots, use.arguments, strict=True):
            if slot.kind == "event":
                self._bindings.append((state.scope, slot.name, outside, argument))
            else:
                alias = Alias(outside, argument, lambda slot=slot: inside.type(slot))
                state.scope.values[slot.name] = alias
        self._add_members(state, use.members, outside)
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
        if item.kind in ("clock", "queue"):
            setattr(self, item.kind, int(item.value))
        elif item.kind == "enum":
            scope.types[item.name] = Type(item.name, item.name, members=tuple(item.members))
        elif item.kind == "type":
            scope.types[item.name] = Type(item.name, item.name, code=item.code)
        elif item.kind in ("const", "def"):
            scope.values[item.name] = Alias(place, item.value)

    def _define(self, place, item):
        scope = place.scope
        prefix = scope.state.short_name + "." if scope.outer else ""
        if item.kind in ("var", "input"):
            type_ = place.type(item.slot)
            initial = type_.store(place.constant(item.value)) if item.value else type_.zero()
            self.fields.append(Field(prefix + item.slot.name, item.kind == "input", type_, initial))
            scope.values[item.slot.name] = self.fields[-1]
        elif item.kind == "event":
            for each in item.signatures:
                self.events.append(Signature(prefix + each.name, list(map(place.type, each.slots))))
                scope.events[each.name] = self.events[-1]
        elif item.kind in ("action", "query"):
            name, parameters = item.signature.name, list(map(place.type, item.signature.slots))
            functions = self.queries if item.type else self.actions
            result = scope.find("types", item.type)
            functions[name] = Signature(name, parameters, result, item.has_body)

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
            case "on" | "after" | "every" | "done" | "always" | "choice":
                triggers = self._triggers(state, place, item)
                if item.kind == "on":
                    place = Place(place.scope, place.state, parameters(triggers[0], item.names))
                state.transitions += [transition(state, triggers, place, b) for b in item.branches]

    def _triggers(self, state, place, item):
        if item.kind == "on":
            return [place.find("events", path) for path in item.events]
        if item.kind == "done":
            done = place.find_state(item.state) if item.state else state
            self.named_dones.add(done)
            return [done]
        if item.kind in ("after", "every"):
            state.timers.append(Timer(state, place.duration(item.duration), item.kind == "every"))
            return state.timers[-1:]
        return [None]


def parameters(event, names):
    return {
        name: Expression(type_.kind, lambda instance, index=index: instance.arguments[index])
        for index, (name, type_) in enumerate(zip(names, event.parameters))
    }


def transition(source, triggers, place, arrow):
    guard = place.expression(arrow.guard).value if arrow.guard else lambda _: True
    targets = [place.find_state(path) for path in arrow.targets]
    return Transition(source, triggers, guard, targets, arrow.reenter, place.block(arrow.effect))
