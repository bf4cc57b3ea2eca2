"""Gives expressions and statements their meaning, as functions of a running instance."""

from collections import namedtuple
from dataclasses import dataclass, field, replace

import arithmetic
from arithmetic import TYPES, narrow, nearest, round_away, saturate
from syntax import node

Expression = namedtuple("Expression", "kind value")


def constant(kind, value):
    return Expression(kind, lambda _: value)


def apply(kind, function, *operands):
    """Evaluates the operands from left to right."""
    values = [operand.value for operand in operands]
    return Expression(kind, lambda instance: function(*[value(instance) for value in values]))


def stored(type_, expression):
    return apply(type_.kind, type_.store, expression)


def as_float(expression):
    return expression if expression.kind == "f32" else apply("f32", nearest, expression)


def unify(a, b):
    return (as_float(a), as_float(b)) if "f32" in (a.kind, b.kind) else (a, b)


def binary(operator, left, right):
    kinds = (left.kind, right.kind)
    a, b = unify(left, right)
    if operator == "&&":
        return Expression("bool", lambda instance: a.value(instance) and b.value(instance))
    if operator == "||":
        return Expression("bool", lambda instance: a.value(instance) or b.value(instance))
    if operator in arithmetic.COMPARISONS:
        return apply("bool", arithmetic.COMPARISONS[operator], a, b)
    if "f32" in kinds:
        operation = arithmetic.FLOAT_OPERATIONS[operator]
        result = apply("f32", lambda x, y: narrow(operation(x, y)), a, b)
        return apply("time", round_away, result) if "time" in kinds else result
    operation = arithmetic.INTEGER_OPERATIONS[operator]
    is_time = "time" in kinds and (operator, *kinds) != ("/", "time", "time")
    return apply("time" if is_time else "int", lambda x, y: saturate(operation(x, y)), a, b)


def unary(operator, operand):
    if operator == "!":
        return apply("bool", lambda x: not x, operand)
    if operator == "~":
        return apply("int", lambda x: ~x, operand)
    return apply(operand.kind, lambda x: -x if operand.kind == "f32" else saturate(-x), operand)


def built_in(name, arguments):
    first = arguments[0]
    if name == "round":
        return apply("int", round_away, as_float(first))
    if name == "abs":
        return apply(first.kind, abs if first.kind == "f32" else lambda x: saturate(abs(x)), first)
    a, b = unify(*arguments)
    if name == "random":
        draw = arithmetic.Generator.float if a.kind == "f32" else arithmetic.Generator.integer
        return apply(a.kind, draw, Expression(None, lambda instance: instance.generator), a, b)
    return apply(a.kind, {"min": arithmetic.lesser, "max": arithmetic.greater}[name], a, b)


@dataclass
class Place:
    """Where a piece of source stands, which decides what its names mean."""

    scope: object
    state: object
    parameters: dict = field(default_factory=dict)

    def type(self, slot):
        type_ = self.scope.find("types", slot.type)
        if not slot.range:
            return type_
        return replace(type_, range=tuple(type_.store(self.constant(end)) for end in slot.range))

    def constant(self, source):
        return self.expression(source).value(None)

    def duration(self, source):
        return stored(TYPES["time"], self.expression(source)).value

    def find_state(self, path):
        state, first = self.state, []
        while state and not first:
            first, state = [c for c in state.members if c.name == path[0]], state.parent
        scope = self.scope
        while not first:
            first, scope = [s for s in scope.state.descendants() if s.name == path[0]], scope.outer
        (state,) = first
        for name in path[1:]:
            (state,) = [child for child in state.members if child.name == name]
        return state

    def find(self, namespace, path):
        """A value or an event, which a longer path finds in a use of a submachine."""
        scope = self.find_state(path[:-1]).scope if len(path) > 1 else self.scope
        return scope.find(namespace, path[-1])

    def name(self, path):
        enum = len(path) == 2 and self.scope.find("types", path[0])
        if enum:
            return constant(enum.kind, enum.members.index(path[1]))
        if len(path) == 1 and path[0] in self.parameters:
            return self.parameters[path[0]]
        value = self.find("values", path)
        if value is None and path == ["dt"]:
            return Expression("f32", lambda instance: instance.dt)
        return value.read()

    def call(self, source):
        query = self.scope.machine.queries.get(source.name)
        if query is None and source.name == "active":
            state = self.find_state(source.arguments[0].path)
            return Expression("bool", lambda instance: state in instance.configuration)
        if query is None:
            return built_in(source.name, [self.expression(a) for a in source.arguments])
        arguments = self.arguments(query, source.arguments)
        return Expression(query.type.kind, lambda i: i.ask(query, arguments(i)))

    def arguments(self, signature, sources):
        pairs = zip(signature.parameters, sources, strict=True)
        return apply(None, lambda *v: v, *[stored(t, self.expression(s)) for t, s in pairs]).value

    def expression(self, source):
        match source.kind:
            case "bool":
                return constant("bool", source.value)
            case "integer":
                return constant("int", source.value)
            case "float":
                return constant("f32", nearest(source.value))
            case "duration":
                return constant("time", source.value // self.scope.machine.clock)
            case "path":
                return self.name(source.path)
            case "call":
                return self.call(source)
            case "unary":
                return unary(source.operator, self.expression(source.operand))
            case "binary":
                left, right = self.expression(source.left), self.expression(source.right)
                return binary(source.operator, left, right)
        holds = self.expression(source.condition).value
        a, b = unify(self.expression(source.then), self.expression(source.otherwise))
        return Expression(a.kind, lambda i: a.value(i) if holds(i) else b.value(i))

    def block(self, sources):
        statements = [self.statement(source) for source in sources]

        def run(instance):
            for statement in statements:
                statement(instance)

        return run

    def assignment(self, source):
        variable, value = self.scope.find("values", source.name), source.value
        if source.operator:
            target = node("path", path=[source.name])
            value = node("binary", operator=source.operator, left=target, right=value)
        result = stored(variable.type, self.expression(value)).value
        return lambda instance: instance.values.update({variable: result(instance)})

    def statement(self, source):
        if source.kind == "assign":
            return self.assignment(source)
        if source.kind == "if":
            holds = self.expression(source.condition).value
            then, otherwise = self.block(source.then), self.block(source.otherwise)
            return lambda instance: then(instance) if holds(instance) else otherwise(instance)
        if source.kind == "call":
            action = self.scope.machine.actions[source.name]
            arguments = self.arguments(action, source.arguments)
            return lambda instance: instance.act(action, arguments(instance))
        event = self.find("events", source.event)
        if source.kind == "cancel":
            return lambda instance: instance.timers.pop(event, None)
        if source.delay:
            delay = self.duration(source.delay)
            return lambda instance: instance.start_timer(event, delay(instance))
        arguments = self.arguments(event, source.arguments)
        if source.kind == "raise":
            return lambda instance: instance.enqueue(instance.raised, event, arguments(instance))
        return lambda instance: instance.enqueue(instance.sent, event, arguments(instance))
