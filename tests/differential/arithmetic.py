"""The language's values and arithmetic, on Python's unbounded integers and on doubles.

An expression's kind is "bool", "int", "f32", "time", or the name of an enum or opaque type.
An f32 is held as the double of the same value.
"""

import math
import operator
import struct
from dataclasses import dataclass, replace
from fractions import Fraction

LOWEST, HIGHEST = -(2**63), 2**63 - 1
LONGEST = 2**32 - 1
SINGLE = struct.Struct("f")


def saturate(value):
    return LOWEST if value < LOWEST else HIGHEST if value > HIGHEST else value


def narrow(double):
    """Rounds a double to an f32. After + - * or / on f32s, that is as good as rounding once."""
    try:
        return SINGLE.unpack(SINGLE.pack(double))[0]
    except OverflowError:
        return math.copysign(math.inf, double)


def nearest(exact):
    """The f32 nearest to an integer or a Fraction, ties to even."""
    if isinstance(exact, int) and abs(exact) < 2**53:
        return narrow(float(exact))
    exponent = math.frexp(exact)[1]
    step = Fraction(2) ** max(exponent - 24, -149)
    return narrow(float(round(exact / step) * step))


def round_away(value):
    if math.isnan(value):
        return 0
    if math.isinf(value):
        return HIGHEST if value > 0 else LOWEST
    whole = math.floor(abs(Fraction(value)) + Fraction(1, 2))
    return saturate(whole if value > 0 else -whole)


def lesser(a, b):
    return b if b < a else a


def greater(a, b):
    return b if b > a else a


def clamp(value, low, high):
    """NaN gives the low end."""
    value = value if value > low else low
    return high if high < value else value


def wrap(value, low, high):
    return low + (value - low) % (high - low + 1)


def quotient(a, b):
    if b == 0:
        return 0
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def float_quotient(a, b):
    return a / b if b != 0 else a * math.copysign(math.inf, b)


INTEGER_OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": quotient,
    "%": lambda a, b: a - b * quotient(a, b) if b else 0,
    "<<": lambda a, b: a << clamp(b, 0, 63),
    ">>": lambda a, b: a >> clamp(b, 0, 63),
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
}
FLOAT_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": float_quotient}
COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Generator:
    """An instance's source of random numbers."""

    def __init__(self, seed=0):
        self.counter = seed

    def bits(self):
        self.counter = bits = (self.counter + 0x9E3779B9) % 2**32
        bits = (bits ^ bits >> 16) * 0x85EBCA6B % 2**32
        bits = (bits ^ bits >> 13) * 0xC2B2AE35 % 2**32
        return bits ^ bits >> 16

    def integer(self, a, b):
        count = abs(a - b) + 1
        if count <= 2**32:
            return min(a, b) + (self.bits() * count >> 32)
        return min(a, b) + (self.bits() << 32 | self.bits()) % count

    def float(self, a, b):
        low, high = lesser(a, b), greater(a, b)
        share = narrow((self.bits() >> 8) / (2**24 - 1))
        return clamp(narrow(narrow(low * narrow(1 - share)) + narrow(high * share)), low, high)


@dataclass(frozen=True)
class Type:
    """A type in which a value is stored. `range` is what storing clamps to, if anything."""

    name: str
    kind: str
    range: tuple = None
    members: tuple = ()  # of an enum
    values: tuple = ()  # of those members
    code: str = None  # of an opaque type
    wraps: bool = False

    def store(self, value):
        if self.kind == "f32" and isinstance(value, int):
            value = nearest(value)
        return (wrap if self.wraps else clamp)(value, *self.range) if self.range else value

    def zero(self):
        if self.members:
            return self.values[0]
        return replace(self, wraps=False).store(False if self.kind == "bool" else 0)

    def show(self, value):
        """A value as traces write it."""
        if self.kind == "bool":
            return "true" if value else "false"
        if self.kind == "f32":
            return f"{value:.9g}"
        return self.members[self.values.index(value)] if self.members else str(int(value))


TYPES = {
    "bool": Type("bool", "bool"),
    "f32": Type("f32", "f32"),
    "time": Type("time", "time", (0, LONGEST)),
    **{f"u{n}": Type(f"u{n}", "int", (0, 2**n - 1)) for n in (8, 16, 32)},
    **{f"i{n}": Type(f"i{n}", "int", (-(2 ** (n - 1)), 2 ** (n - 1) - 1)) for n in (8, 16, 32)},
}
