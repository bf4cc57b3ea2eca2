"""Random, well-typed expressions and statements, as source text.

A tame expression has small values, so that guards come out both ways; a wild one goes for the
edges of every type.
"""

import re
from copy import copy
from dataclasses import replace

from arithmetic import LONGEST, TYPES

INTEGERS = ["u8", "i8", "u16", "i16", "u32", "i32"]
NUMBERS = ("int", "f32", "time")
EDGES = [2**bits + step for bits in (5, 6, 7, 8, 15, 16, 24, 31, 32, 62) for step in (-1, 0, 1)]
EDGES.append(2**63 - 1)
TAME_FLOATS = ["0.0", "0.1", "0.25", "0.5", "1.0", "1.5f", "2.5", "3.0", "7.75"]
WILD_FLOATS = ["1e-40", "0.49999997", "8388607.5", "16777217.0", "4294967296.0", "1e19", "3.4e38"]
DEEP = 40  # levels of an expression that generated C must split up
CHARACTERS = r"'\0' '\1' '\x02' '\003' '\a' '\n' '\'' '\\' '#' 'A'".split()
COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]


class Dice:
    """A seeded source of choices, and of literals. `forms` are the optional ones in use."""

    def __init__(self, random, wildness, clock):
        self.random, self.wildness, self.clock = random, wildness, clock
        self.pick, self.between = random.choice, random.randint
        self.forms, self.count = set(), 0

    def uses(self, form, odds):
        return form in self.forms and self.chance(odds)

    def name(self, prefix):
        self.count += 1
        return f"{prefix}{self.count}"

    def chance(self, odds):
        return self.random.random() < odds

    def wild(self):
        return self.chance(self.wildness)

    def weighted(self, *options):
        """Takes (weight, option) pairs."""
        weights, choices = zip(*options)
        return self.random.choices(choices, weights)[0]

    def some(self, items, most):
        return self.random.sample(items, self.between(1, min(most, len(items))))

    def duration(self, units):
        for name, size in (("s", 10**6), ("ms", 1000), ("us", 1)):
            if units * self.clock % size == 0:
                return f"{units * self.clock // size}{name}"
        raise AssertionError("a clock is a whole number of microseconds")

    def literal(self, kind):
        sign = "-" if self.chance(0.2) else ""
        if kind == "bool":
            return self.pick(["true", "false"])
        if kind == "f32":
            return sign + self.pick(WILD_FLOATS if self.wild() else TAME_FLOATS)
        if kind == "time":
            edges = [255, 256, 65535, 65536, 2**24 + 1, 2**31, LONGEST - 1, LONGEST]
            return self.duration(self.pick(edges if self.wild() else [0, 1, 2, 3, 5, 5, 10, 20]))
        if self.uses("character", 0.2):
            return sign + self.pick(CHARACTERS)
        value = self.pick(EDGES) if self.wild() else self.between(0, 6)
        return sign + self.weighted((8, str), (1, hex), (1, bin))(value)

    def with_new_literals(self, text):
        def another(match):
            if match[0].startswith("let "):
                return match[0]  # the ends of its range must stay in order, and fit its type
            if match[0].endswith("s"):
                return self.literal("time")
            is_float = not match[0].startswith("0x") and re.search("[.e]", match[0])
            return f"({self.literal('f32' if is_float else 'int')})"

        return re.sub(r"let \w+:[^=]*=|(?<![\w.\\])\d[\w.]*(?:(?<=\de)-\d+)?", another, text)

    def value(self, type_):
        """A literal that fits the type, though perhaps not its `in` range."""
        if type_.members:
            return f"{type_.name}.{self.pick(type_.members)}"
        if type_.code:
            return str(self.between(0, 99))
        if type_.kind != "int":
            return self.literal(type_.kind)
        whole = TYPES[type_.name]
        wanted = self.pick(EDGES) if self.wild() else self.between(0, 6)
        return str(whole.store(-wanted if self.chance(0.2) else wanted))

    def range(self, type_):
        """Or nothing, if the ends come out the same."""
        ends = sorted(dict.fromkeys([self.value(type_), self.value(type_)]), key=magnitude)
        return f"{ends[0]}..{ends[-1]}" * (magnitude(ends[0]) < magnitude(ends[-1]))

    def slot(self, name, types, may_wrap=True):
        """A declaration, and its type."""
        type_ = self.pick(types)
        text = f"{name}: {type_.name}"
        if type_.kind in NUMBERS and self.chance(0.3) and (ends := self.range(type_)):
            text += f" in {ends}"
        wraps = may_wrap and type_.kind == "int" and self.uses("wraps", 0.4)
        return text + " wraps" * wraps, type_


def magnitude(literal):
    for suffix, scale in (("us", 1), ("ms", 1000), ("s", 10**6), ("f", 1), ("", 1)):
        if literal.endswith(suffix):
            return float(literal.removesuffix(suffix)) * scale
    raise AssertionError("every text ends in the empty suffix")


def indent(lines):
    return ["    " + line for line in lines]


class Code:
    """Writes code over the names that are in scope."""

    def __init__(self, dice, weights):
        self.dice, self.weights = dice, weights
        self.types = [TYPES[name] for name in [*INTEGERS, "u8", "bool", "f32", "f32", "time"]]
        self.values, self.variables = [], []  # (name, type)
        self.actions, self.queries, self.events = [], [], []  # (name, parameter types[, type])
        self.definitions = []  # defs with parameters, as the queries
        self.connected = []  # the queries that a `connect` may turn into such defs
        self.signals = []  # events that this code can wait for but not send, such as a timer's
        self.states = []
        self.hidden = []  # the names that a `let` has taken
        self.may_draw = False

    def inner(self, values=(), **changes):
        """A nested scope."""
        code = copy(self)
        vars(code).update({name: [*v] for name, v in vars(self).items() if isinstance(v, list)})
        code.values += list(values) * 3  # parameters are read more often than the rest
        vars(code).update(changes)
        return code

    def new_type(self, name, **parts):
        self.types.append(replace(TYPES["bool"], name=name, kind=name, **parts))
        return self.types[-1]

    def atom(self, kind):
        dice = self.dice
        valued = next((type_ for type_ in self.types if type_.values), None)
        if kind == "int" and valued and dice.chance(0.1):
            return self.atom(valued.kind)
        if kind == "time" and self.states and dice.uses("elapsed", 0.3):
            return f"elapsed({dice.pick(self.states)})"
        names = [name for name, type_ in self.values if type_.kind == kind]
        named = next((t for t in self.types if t.kind == kind and (t.members or t.code)), None)
        if names and (dice.chance(0.75) or (named and named.code)):
            return dice.pick(names)
        return dice.value(named) if named else dice.literal(kind)

    def arguments(self, types, depth):
        return ", ".join(self.convertible(type_.kind, depth) for type_ in types)

    def convertible(self, kind, depth):
        return self.expression("int" if kind == "f32" and self.dice.chance(0.2) else kind, depth)

    def expression(self, kind, depth=2):
        dice = self.dice
        if depth <= 0 or dice.chance(0.25):
            return self.atom(kind)
        depth -= not dice.wild() or dice.chance(0.6)
        queries = [query for query in self.queries + self.definitions if query[2].kind == kind]
        if queries and dice.chance(0.15):
            name, parameters, _ = query = dice.pick(queries)
            is_expanded = query in self.definitions + self.connected
            code = self.inner(may_draw=False) if is_expanded else self
            return f"{name}({code.arguments(parameters, depth)})"
        if dice.chance(0.07):
            choices = f"{self.expression(kind, depth)} : {self.convertible(kind, depth)}"
            return f"({self.expression('bool', depth)} ? {choices})"
        if kind == "bool":
            return self.condition(depth)
        return self.number(kind, depth) if kind in ("int", "f32", "time") else self.atom(kind)

    def condition(self, depth):
        dice = self.dice
        form = dice.weighted(
            (6, "compare"), (2 * (depth >= 0), "join"), (1, "not"), (bool(self.states), "active")
        )
        if form == "active":
            return f"active({dice.pick(self.states)})"
        if form == "not":
            return "!" + self.expression("bool", depth)
        if form == "join":
            operator = dice.pick([" && ", " || "])
            return f"({operator.join(self.condition(depth - 1) for _ in range(2))})"
        kinds = [type_.kind for _, type_ in self.values if not type_.code] or ["int"]
        kind = dice.pick(kinds + ["time"] * ("elapsed" in dice.forms))
        operator = dice.pick(COMPARISONS if kind in ("int", "f32", "time") else COMPARISONS[:2])
        return f"({self.expression(kind, depth)} {operator} {self.convertible(kind, depth)})"

    def number(self, kind, depth):
        """In a form, X is an operand of the same kind, C one that converts, and I, F, T others."""
        forms = ["(X + C)", "(C - X)", "min(X, C)", "max(C, X)", "abs(X)", "(- X)"]
        if self.may_draw and self.weights["random"]:
            forms += ["random(X, C)"] * 2
        if kind == "int":
            forms += [f"(X {operator} X)" for operator in "+ * * / % << >> & | ^".split()]
            forms += ["(X & ~X)", "round(F)", "(T / T)", "(X + X * X - X % X)", "(X | X << X & X)"]
        elif kind == "f32":
            forms += ["(X * C)", "(C * X)", "(X / C)", "(C / X)", "(X * X + X)"]
        else:
            forms += ["(X * I)", "(I * X)", "(X / I)", "(X * F)", "(F * X)", "(X / F)"]
        kinds = {"X": kind, "I": "int", "F": "f32", "T": "time"}

        def fill(letter):
            if letter == "C":
                return self.convertible(kind, depth)
            return self.expression(kinds[letter], depth) if letter in kinds else letter

        return "".join(map(fill, self.dice.pick(forms)))

    def guard(self):
        return self.inner(may_draw=False).condition(self.dice.pick([0, 0, 1]))

    def delay(self):
        return self.dice.literal("time") if self.dice.chance(0.6) else self.expression("time", 1)

    def assignment(self):
        name, type_ = self.dice.pick(self.variables)
        kind, operator = type_.kind, ""
        operators = {"int": "+ + - - * / % & | ^", "f32": "+ + - * /", "time": "+ - * /"}
        if kind in operators and self.dice.chance(0.5):
            operator = self.dice.pick(operators[kind].split())
        if kind == "time" and operator in ("*", "/"):
            kind = self.dice.pick(["int", "f32"])
        complement = "~" if operator == "&" and self.dice.chance(0.5) else ""
        value = self.convertible(kind, 2)
        for _ in range(DEEP * (kind in ("int", "f32") and self.dice.chance(0.01))):
            value = f"({self.atom(kind)} {self.dice.pick('+-*')} {value})"
        return f"{name} {operator}= {complement}{value};"

    def call(self, signatures):
        name, parameters, *_ = self.dice.pick(signatures)
        return f"{name}({self.arguments(parameters, 1)})"

    def outcome(self):
        """A statement that uses an action's result."""
        action = self.dice.pick([action for action in self.actions if action[2]])
        kind, call = action[2].kind, self.call([action])
        kinds = [kind, "f32"] if kind == "int" else [kind]
        targets = [name for name, type_ in self.variables if type_.kind in kinds]
        if "let" in self.dice.forms and (not targets or self.dice.chance(0.4)):
            return self.let(action[2], call)
        return f"{self.dice.pick(targets)} = {call};" if targets else call + ";"

    def let(self, type_, value):
        """Now and then it hides a field."""
        dice = self.dice
        fields = [name for name, old in self.values if re.fullmatch(r"v\d+", name) and not old.code]
        fields = [name for name in fields if name not in self.hidden]
        name = dice.pick(fields) if fields and dice.chance(0.1) else dice.name("n")
        self.hidden.append(name)
        self.variables = [pair for pair in self.variables if pair[0] != name]
        self.values = [pair for pair in self.values if pair[0] != name] + [(name, type_)] * 4
        alike = [other for other in self.types if other.kind == type_.kind]
        return f"let {dice.slot(name, alike)[0] if dice.chance(0.4) else name} = {value};"

    def statement(self, depth):
        dice, weights = self.dice, self.weights
        bare = [name for name, parameters in self.events if not parameters]
        form = dice.weighted(
            (0.001, "nothing"),
            (4 * bool(self.variables), "assign"),
            (4 * bool(self.actions), "call"),
            (depth > 0, "if"),
            (weights["raise"] * bool(self.events), "raise"),
            (weights["send"] * bool(self.events), "send"),
            (weights["delay"] * bool(bare), "delay"),
            (3 * any(result for _, _, result in self.actions), "outcome"),
            (2 * ("let" in dice.forms) * bool(self.variables or self.actions), "let"),
            (0.5 * ("claim" in dice.forms), "assert"),
        )
        if form == "outcome":
            return [self.outcome()]
        if form == "let":
            type_ = dice.pick(self.types)
            return [self.let(type_, self.expression(type_.kind)), *self.statement(depth)]
        if form == "assert":
            return [f"assert always {self.guard()};"]
        if form == "assign":
            return [self.assignment()]
        if form == "call":
            return [self.call(self.actions) + ";"]
        if form in ("raise", "send"):
            return [f"{form} {self.call(self.events).removesuffix('()')};"]
        if form == "delay":
            event = dice.pick(bare)
            delayed = f"send {event} after {self.delay()};"
            return [f"cancel {event};" if dice.chance(0.3) else delayed]
        return self.conditional("if", depth - 1) if form == "if" else []

    def conditional(self, opening, depth):
        lines = self.block(f"{opening} {self.condition(0)}", depth)
        if self.dice.chance(0.2):
            return lines + self.conditional("else if", depth)
        return lines + self.block("else", depth) if self.dice.chance(0.3) else lines

    def block(self, head, depth=1):
        code = self.inner(may_draw=True)
        count = self.dice.weighted((1, 0), (8, 1), (4, 2), (2, 3))
        lines = [x for _ in range(count) for x in code.statement(depth)]
        if head.startswith(("during", "connect")) and any("assert " in x for x in lines):
            # A `during` that only claims is left out of the C, which the model's `polling` ignores.
            unclaimed = [x for x in lines if "assert " not in x]
            lines = [*lines, code.assignment()] if code.variables else unclaimed
        return [head + " {", *indent(lines), "}"]

    def pattern(self, name, type_):
        """Its text, and whether it binds the name."""
        dice = self.dice
        if type_.code or not dice.uses("pattern", 0.5):
            return name, True
        if type_.kind in NUMBERS and dice.chance(0.6) and (ends := dice.range(type_)):
            return (f"{name} in {ends}", True) if dice.chance(0.5) else (ends, False)
        is_character = type_.kind == "int" and dice.uses("character", 0.5)
        value = dice.pick(CHARACTERS[:4]) if is_character else dice.value(type_)
        return f"({value})" if dice.chance(0.1) else value, False

    def effect(self, head):
        return self.block(head) if self.dice.chance(self.weights["effect"]) else [head + ";"]
