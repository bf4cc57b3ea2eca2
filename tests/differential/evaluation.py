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
    match values:  # spelling out the usual cases halves the model's time
        case [only]:
            return Expression(kind, lambda instance: function(only(instance)))
        case [left, right]:
            return Expression(kind, lambda instance: function(left(instance), right(instance)))
    return Expression(kind, lambda instance: function(*[value(instance) for value in values]))


def stored(type_, expression):
    return apply(type_.kind, type_.store, expression)


def local(kind):
    """A name that is bound as code runs: the key in `instance.locals`, and how it is read."""
    key = object()
    return key, Expression(kind, lambda instance: instance.locals[key])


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
        ends = tuple(type_.store(self.constant(end)) for end in slot.range or ())
        return replace(type_, range=ends or type_.range, wraps=slot.wraps)

    def knowing(self, names):
        return replace(self, parameters={**self.parameters, **names})

    def constant(self, source):
        return self.expression(source).value(None)

    def duration(self, source):
        return stored(TYPES["time"], self.expression(source)).value

    def find_state(self, path):
        state, first = self.state, []
        while state and not first:
            first = [child for child in state.members if child.name == path[0]]
            state = None if state is self.scope.outermost().state else state.parent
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
            return constant(enum.kind, enum.values[enum.members.index(path[1])])
        if len(path) == 1 and path[0] in self.parameters:
            return self.parameters[path[0]]
        value = self.find("values", path)
        if value is None and path == ["dt"]:
            return Expression("f32", lambda instance: instance.dt)
        return value.read()

    def call(self, source):
        if source.name in self.scope.outermost().functions:
            return self.invocation(source, is_used=True)
        definition = self.scope.find("definitions", source.name)
        if definition:
            return definition.expand([self.expression(a) for a in source.arguments])
        if source.name not in ("active", "elapsed"):
            return built_in(source.name, [self.expression(a) for a in source.arguments])
        state = self.find_state(source.arguments[0].path)
        if source.name == "elapsed":
            return Expression("time", lambda instance: instance.elapsed(state))
        return Expression("bool", lambda instance: state in instance.configuration)

    def invocation(self, source, is_used):
        """A call of an action or a query, which the host answers unless it is connected."""
        function = self.scope.outermost().functions[source.name]
        arguments = self.arguments(function, source.arguments)
        connection = self.scope.find("connections", source.name)
        if connection:
            result = connection.call(function, arguments, is_used)
        elif function.is_query:
            result = Expression(None, lambda instance: instance.ask(function, arguments(instance)))
        else:
            result = Expression(None, lambda instance: instance.act(function, arguments(instance)))
        return stored(function.type, result) if is_used else result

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
        statements, place = [], self
        for source in sources:
            statement, place = place.let(source) if source.kind == "let" else (None, place)
            statements.append(statement or place.statement(source))

        def run(instance):
            for statement in statements:
                statement(instance)

        return run

    def let(self, source):
        """The statement, and the place after it."""
        value = self.expression(source.value)
        value = stored(self.type(source.slot), value) if source.slot else value
        key, read = local(value.kind)

        def bind(instance):
            instance.locals[key] = value.value(instance)

        return bind, self.knowing({source.name: read})

    def assignment(self, source):
        variable, value = self.scope.find("values", source.name), source.value
        if source.operator:
            target = node("path", path=[source.name])
            value = node("binary", operator=source.operator, left=target, right=value)
        result = stored(variable.type, self.expression(value)).value
        return lambda instance: variable.write(instance, result(instance))

    def statement(self, source):
        if source.kind == "assign":
            return self.assignment(source)
        if source.kind == "if":
            holds = self.expression(source.condition).value
            then, otherwise = self.block(source.then), self.block(source.otherwise)
            return lambda instance: then(instance) if holds(instance) else otherwise(instance)
        if source.kind == "call":
            return self.invocation(source, is_used=False).value
        if source.kind == "assert":
            holds = self.expression(source.claim).value
            return lambda instance: holds(instance) or instance.broken.add(source.where)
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
