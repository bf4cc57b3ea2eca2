#!/usr/bin/env python3
"""Random framers must do the same with an array through --feed as with its values one by one.

test_random.py holds single sends to the model, so here they are the reference. A seed decides a
machine and its stream, so `--first SEED --count 1` repeats it.
"""

import argparse
import random
import sys
import tempfile
from pathlib import Path

from toolchain import EXACT, HOST, SANITIZE, STRICT, Failure, Toolchain, builds_and_runs, run

BATCH = 10
TYPES = {"u8": (0, 255), "i8": (-128, 127), "u16": (0, 300), "i32": (-20, 300)}
OPTIONS = [["-O2"], ["-O2", "--checked"], ["-O2", "--reflect"], ["--crowd"], ["-Os"]]


class Framer:
    """Mostly steps that the scanner takes, with some of each kind that it must hand over."""

    def __init__(self, seed):
        self.name, self.dice = f"f{seed}", random.Random(seed)
        self.type = self.dice.choice(["u8", "u8", "u8", *TYPES])
        self.states = [f"S{i}" for i in range(self.dice.randint(1, 10))]
        self.loudness = self.dice.choice([0.0, 0.1, 0.3])

    def value(self):
        return self.dice.randint(*TYPES[self.type])

    def is_loud(self):
        return self.dice.random() < self.loudness

    def guard(self):
        low, high = sorted((self.value(), self.value()))
        on_value = [f"c == {low}", f"c >= {low} && c <= {high}", "c % 16 == 3", f"c != {high}"]
        on_vars = ["count > 20", f"c == {low} && sum != 0", f"active({self.target()})", "ask()"]
        return self.dice.choice(on_vars if self.dice.random() < 0.2 else on_value)

    def statement(self):
        quiet = ["sum = (sum ^ c) & 255;", "count += 1;", "count += 1;", "wide += 300;"]
        quiet += ["count = 0;", "level += 2;", "wide += count;", "turn += 1;", "level -= 1;"]
        quiet += [f"if c > {self.value()} {{ sum += 1; }}", "send late after 5ms;", "cancel late;"]
        quiet += [f"if active({self.target()}) {{ wide += 1; }}"]
        quiet += ["if elapsed(Outer) > 3ms { sum += 2; }"]
        quiet += ["if true { let twice = 2 * c; wide += twice; }"]
        loud = ["act(count);", "raise inner;", "send inner;", "sum = random(0, 9);"]
        return self.dice.choice(loud if self.is_loud() else quiet)

    def block(self, most):
        return "{ " + " ".join(self.statement() for _ in range(self.dice.randint(0, most))) + " }"

    def target(self):
        return self.dice.choice(self.states)

    def branch(self, moves):
        target = "Back" if self.is_loud() else self.target()
        return f"-> {target} " * (self.dice.random() < moves) + self.block(3)

    def state(self, name):
        guarded = [f"if {self.guard()} {self.branch(0.8)}" for _ in range(self.dice.randint(0, 3))]
        branches = guarded + [self.branch(0.2)] * (not guarded or self.dice.random() < 0.7)
        extras = ["entry { count = 0; }", "exit { wide += 1; }", "entry { level += 1; }", ""]
        extras += [f"after 7ms -> {self.target()};", f"on late -> {self.target()};", "", ""]
        loud = [f"always if count > 30 -> {self.target()} {{ count = 0; }}", "defer inner;"]
        loud += [f"on inner -> {self.target()};", "on late if wide > 50000 -> Over;"]
        extra = self.dice.choice(loud if self.is_loud() else extras)
        return f"state {name} {{ on rx(c) {' else '.join(branches)} {extra} }}"

    def text(self):
        states = [self.state(name) for name in self.states]
        inside = self.dice.randint(1, len(states))
        history = "history Back;" if self.loudness else ""
        return "\n".join(
            [
                f"machine {self.name} {{ queue {self.dice.choice([1, 2, 8])};",
                "var sum: u8; var count: u8; var wide: u16; var level: i8 in -5..90;",
                f"var turn: u8 in 0..6 wraps; event rx(c: {self.type}), inner, late;",
                "action act(n: u8); query ask(): bool;",
                f"state Outer {{ on rx(c) if {self.guard()} {self.branch(0.5)}",
                *states[:inside],
                f"{history} }}",
                *states[inside:],
                "final Over; }\n",
            ]
        )

    def glue(self):
        low, high = TYPES[self.type]
        c_type = f"{'u' * (low == 0)}int{self.type[1:]}_t"
        return f'#include "{self.name}.c"\nDEFINE_FRAMER({self.name}, {c_type}, {low}, {high})\n'


def run_batch(tools, seeds, flags, folder):
    framers = [Framer(seed) for seed in seeds]
    for seed, framer in zip(seeds, framers):
        path = folder / f"{framer.name}.fsm"
        path.write_text(framer.text())
        options = OPTIONS[seed % len(OPTIONS)]
        run(tools.fsmc, "build", path, "-o", folder, "--feed", "rx", *options)
    calls = "".join(f"agree = {each.name}_agrees() && agree;\n" for each in framers)
    source = folder / "all.c"
    source.write_text(
        '#include "framer.h"\n'
        + "".join(each.glue() for each in framers)
        + f"int main(void) {{ bool agree = true;\n{calls}return !agree; }}\n"
    )
    includes = ["-I", tools.runtime, "-I", HOST]
    runtime = [tools.runtime / f"fsmrt_{name}.c" for name in ("full8", "machine")]
    run(*tools.cc, *EXACT, *STRICT, *flags, *includes, source, *runtime, "-o", folder / "all")
    run(folder / "all")
    return sum("_fsm_scan_rx" in (folder / f"{each.name}.c").read_text() for each in framers)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=2 * BATCH, help="how many machines")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.count)
    scanned = 0
    with tempfile.TemporaryDirectory() as scratch:
        tools = Toolchain(Path(scratch))
        turns = [[], SANITIZE if builds_and_runs(tools.cc, SANITIZE) else [], ["-O2"], []]
        for start in range(0, len(seeds), BATCH):
            batch = seeds[start:][:BATCH]
            try:
                scanned += run_batch(tools, batch, turns[batch[0] // BATCH % 4], Path(scratch))
            except Failure as failure:
                print(f"FAIL among seeds {batch[0]} to {batch[-1]}: {failure}")
                return 1
    print(f"{len(seeds)} machines agree, of which {scanned} have a scanner")
    return 0 if scanned > 0 or len(seeds) < BATCH else 1


if __name__ == "__main__":
    sys.exit(main())
