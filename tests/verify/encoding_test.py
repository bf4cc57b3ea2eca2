#!/usr/bin/env python3
"""The Horn encoding must be able to do whatever the simulator does: see follow.c.

Even seeds give machines that calculate, and odd ones machines with every kind of control.
`--first SEED --count 1 --show` prints one.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from small_machine import Writer

SKIP = 77
INTEGERS = ["u8", "i8", "u16", "i16", "u32", "i32", "u8 in 0..15", "i8 in -3..3", "u8 in 2..70"]
FLOATS = ["f32", "f32", "f32 in -40..125", "f32 in 0..1", "f32 in -2..-0.5"]
CONSTANTS = [0, 1, 2, 3, 7, 8, 10, 15, 31, 63, 100, 255, 256, 1200, 65535, 2**31, 2**40, 2**62]
REALS = ["0.0", "0.5", "1.0", "1.8", "32.0", "1e-40", "3e38", "0.1"]
COMPARISONS = ["<", "<=", "==", "!=", ">", ">="]


class Calculator:
    """A machine that keeps an event's arguments beside what it calculates from them."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.has_floats = self.random.random() < 0.4

    def integer(self, depth):
        if depth == 0:
            constant = self.pick([1, 1, -1]) * self.pick(CONSTANTS)
            return self.pick(["a", "b", "a", "b", "mask", f"({constant})"])
        x, y = self.integer(depth - 1), self.integer(self.random.randrange(depth))
        binary = [f"({x} {op} {y})" for op in "+ - * / % & | ^ << >>".split()]
        others = [f"min({x}, {y})", f"max({x}, {y})", f"abs({x})", f"(-{x})", f"(~{x})"]
        others.append(f"({self.condition(depth - 1)} ? {x} : {y})")
        return self.pick(binary + others + [f"round({self.real(depth - 1)})"] * 4 * self.has_floats)

    def real(self, depth):
        if depth == 0:
            constant = self.pick(["", "-"]) + self.pick(REALS)
            return self.pick(["x", "y", "x", "y", "(a * 1.0)", f"({constant})", f"({constant})"])
        x, y = self.real(depth - 1), self.real(self.random.randrange(depth))
        binary = [f"({x} {op} {y})" for op in "+ - * /".split()]
        binary.append(f"({x} / {y} - {x} / {self.pick(['abs', '-'])}({y}))")
        return self.pick(binary * 2 + [f"min({x}, {y})", f"max({x}, {y})", f"abs({x})", f"(-{x})"])

    def condition(self, depth):
        side = self.real if self.has_floats else self.integer
        return f"({side(depth)} {self.pick(COMPARISONS)} {side(0)})"

    def machine(self):
        slots = {"a": self.pick(INTEGERS), "b": self.pick(INTEGERS)}
        results = {
            "number": (self.pick(INTEGERS) + self.pick(["", " wraps"]), self.integer(2)),
            "truth": ("bool", self.condition(2)),
        }
        if self.has_floats:
            slots.update(x=self.pick(FLOATS), y=self.pick(FLOATS))
            results["real"] = (self.pick(FLOATS), self.real(2))
        lines = [f"var kept_{name}: {slot};" for name, slot in slots.items()]
        lines += [f"var {name}: {slot};" for name, (slot, _) in results.items()]
        lines += ["var mask: u8 = 90;"]
        lines += [f"event go({', '.join(f'{name}: {slot}' for name, slot in slots.items())});"]
        effect = [f"kept_{name} = {name};" for name in slots]
        effect += [f"{name} = {value};" for name, (_, value) in results.items()]
        effect += [self.pick(["", f"mask {self.pick('&|^')}= {self.integer(1)};"])]
        lines += [f"state Before {{ on go({', '.join(slots)}) -> After {{", *effect, "} }"]
        return "\n".join(["machine calculator {", *lines, "state After;", "}", ""])


def machine(seed):
    return Writer(random.Random(seed)).machine() if seed % 2 else Calculator(seed).machine()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=12, help="how many machines")
    parser.add_argument("--step", type=int, default=1, help="between seeds")
    parser.add_argument("--walks", type=int, default=2, help="how many for each")
    parser.add_argument("--show", action="store_true", help="print each machine")
    options = parser.parse_args()
    if not shutil.which("z3"):
        return SKIP
    build = Path(os.environ["builddir"])
    tally = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(options.first, sys.maxsize, options.step)[: options.count]:
            path = Path(folder, f"{seed}.fsm")
            path.write_text(machine(seed))
            print(path.read_text() * options.show, end="")
            # A calculator may divide by a constant zero, or the like.
            check = subprocess.run([build / "fsmc/fsmc", "check", path], capture_output=True)
            if check.returncode != 0:
                tally["refused"] += 1
                continue
            command = [build / "tests/verify/follow", str(options.walks), path.name]
            output = subprocess.check_output(command, cwd=folder, text=True)
            for line in output.splitlines():
                outcome = line.split(": ")[1]
                tally[outcome] += 1
                if outcome == "mismatch" or options.show:
                    print(line, flush=True)
    print(", ".join(f"{count} {outcome}" for outcome, count in sorted(tally.items())))
    if options.count >= 12 and tally["followed"] <= tally["undecided"] + tally["refused"]:
        sys.exit("too few walks were followed for the test to mean much")
    return 1 if tally["mismatch"] else 0


if __name__ == "__main__":
    sys.exit(main())
