"""What a name can stand for in the reference model, and the scopes that hold names."""

from dataclasses import dataclass, field

from arithmetic import TYPES, Type
from evaluation import Expression, Place, local, stored, unify


@dataclass(eq=False)
class Signature:
    """An event, an action or a query."""

    name: str
    parameters: list
    type: Type = None  # of the result
    has_body: bool = False
    is_query: bool = False
    is_declared_private: bool = False
    is_connected: bool = False  # an event of a use, which some `connect` sends or raises

    def is_private(self):
        return self.is_declared_private or self.is_connected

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

    def write(self, instance, value):
        instance.values[self] = value


@dataclass(eq=False)
class Countdown:
    """A `timer`, as a value."""

    event: Signature
    type: Type = TYPES["time"]

    def left(self, instance):
        return instance.timers.get(self.event, instance.now) - instance.now

    def read(self):
        return Expression("time", self.left)

    def write(self, instance, value):
        if value:
            instance.start_timer(self.event, value)
        else:
            instance.timers.pop(self.event, None)


@dataclass
class Alias:
    """A const, a def, a submachine's parameter or a connected input: a name for an expression."""

    place: Place
    source: object
    type: object = None  # gives the Type to clamp to

    def read(self):
        value = self.place.expression(self.source)
        return stored(self.type(), value) if self.type else value


@dataclass
class Definition:
    """A def with parameters, each of which is evaluated wherever it appears."""

    place: Place
    source: object

    def expand(self, arguments):
        pairs = zip(self.source.slots, arguments, strict=True)
        names = {slot.name: stored(self.place.type(slot), value) for slot, value in pairs}
        return self.place.knowing(names).expression(self.source.value)


@dataclass
class Replaced:
    """A const that -D has given another expression. It keeps its type."""

    place: Place
    original: object
    source: object

    def read(self):
        return unify(self.place.expression(self.source), self.place.expression(self.original))[0]


@dataclass
class Connection:
    """The `connect`s of one name, and the place outside the use where they are written."""

    place: Place
    body: object = None  # the one with a block
    answer: object = None  # the one with an expression

    def call(self, function, arguments, is_used):
        """Runs as the host's function would: the arguments are evaluated once, beforehand."""
        slots = [local(type_.kind) for type_ in function.parameters]

        def inside(connect):
            return self.place.knowing({name: slot[1] for name, slot in zip(connect.names, slots)})

        body = self.body and inside(self.body).block(self.body.block)
        answer = is_used and inside(self.answer).expression(self.answer.value).value

        def run(instance):
            instance.locals.update(zip([key for key, _ in slots], arguments(instance)))
            if body:
                body(instance)
            return answer and answer(instance)

        return Expression(None, run)


@dataclass
class Scope:
    """The names of the machine, or of one use. A used machine has no outer scope."""

    machine: object
    state: object
    outer: object = None
    types: dict = field(default_factory=dict)
    values: dict = field(default_factory=dict)
    events: dict = field(default_factory=dict)
    definitions: dict = field(default_factory=dict)
    connections: dict = field(default_factory=dict)
    patterns: dict = field(default_factory=dict)  # the submachines and machines that can be used
    functions: dict = field(default_factory=dict)  # only in an outermost scope

    def find(self, namespace, name):
        found = getattr(self, namespace).get(name)
        return self.outer.find(namespace, name) if found is None and self.outer else found

    def outermost(self):
        return self.outer.outermost() if self.outer else self

    def qualify(self, name):
        """The name in traces and scripts."""
        return f"{self.state.short_name}.{name}" if self.state.parent else name

    def all_events(self):
        """Its own, and those of the uses inside it."""
        scopes = [self, *(state.scope for state in self.state.descendants() if state.scope)]
        return [event for scope in scopes for event in scope.declared_events()]

    def declared_events(self):
        return [event for name, event in self.events.items() if event.name == self.qualify(name)]
