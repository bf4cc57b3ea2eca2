"""A crowd against a switch over an array of structs."""

import random
import statistics
import sys

from common import (
    CC,
    FSMC,
    HERE,
    HOST_FLAGS,
    SEED,
    build_runtime,
    median_ratio,
    print_table,
    run,
    write,
)

sys.path.append(str(HERE.parent / "differential"))

from toolchain import INSTRUCTION_SETS, processor_runs  # noqa: E402

# Each variable drifts towards a threshold, and the arrow that it then fires resets it.
VARIABLES = {"hunger": ("+=", ">", 0), "fatigue": ("+=", ">=", 0), "calm": ("-=", "<", 100)}
MILLION = [(1_000_000, 0.02), (1_000_000, 0.2)]
SCENES = {8: [(10_000, 0.02), *MILLION], 40: MILLION}
MORE_SCENES = {"AVX2": {4: MILLION, 16: MILLION, 60: MILLION}}
RIVALS = ["crowd", "plain pass", "sorted switch", "2 threads, wall", "2 threads, CPU"]


def make_states(count):
    """For each state, three (condition, target, reset) and the statements of its `during`."""
    dice = random.Random(SEED)
    states = []
    for index in range(count):
        whens, others = [], [state for state in range(count) if state != index]
        for name, target in zip(dice.sample(list(VARIABLES), 3), dice.sample(others, 3)):
            _, comparison, start = VARIABLES[name]
            threshold = abs(start - dice.randint(90, 100))
            whens.append((f"{name} {comparison} {threshold}.0f", target, f"{name} = {start}.0f;"))
        drifting = dice.sample(list(VARIABLES), 2)
        states.append(
            (whens, [f"{n} {VARIABLES[n][0]} {dice.randint(10, 40) / 4}f * dt;" for n in drifting])
        )
    return states


def as_fsm(states):
    lines = ["machine bench {", "clock 1us;", *(f"var {name}: f32;" for name in VARIABLES)]
    for index, (whens, during) in enumerate(states):
        lines.append(f"state S{index} {{")
        lines += [
            f"    when {condition} -> S{target} {{ {reset} }}" for condition, target, reset in whens
        ]
        lines += [f"    during {{ {' '.join(during)} }}", "}"]
    return "\n".join([*lines, "}\n"])


def as_switch(states):
    """One jump an agent: an arrow goes straight to its target's `during`."""
    lines = ['#include "crowd.h"', "void tick_agents(Agent *agents, size_t count, float dt) {"]
    lines.append("for (Agent *a = agents; a < agents + count; a++) { switch (a->state) {")
    for index, (whens, during) in enumerate(states):
        lines.append(f"case {index}:")
        for condition, target, reset in whens:
            lines.append(
                f"if (a->{condition}) {{ a->{reset} a->state = {target}; goto during{target}; }}"
            )
        lines.append(f"during{index}: {' '.join('a->' + statement for statement in during)} break;")
    return "\n".join([*lines, "default: __builtin_unreachable(); } } }\n"])


def build(folder, count, flags, runtime):
    states = make_states(count)
    run(FSMC, "build", write(folder / "bench.fsm", as_fsm(states)), "--crowd", "-o", folder)
    flags = [*HOST_FLAGS, *flags, "-I", folder, "-I", runtime.parent]
    run(*CC, *flags, "-O3", "-c", HERE / "plain_pass.c", "-o", folder / "plain_pass.o")
    sources = [HERE / "crowd.c", folder / "bench.c", write(folder / "switch.c", as_switch(states))]
    run(*CC, *flags, *sources, folder / "plain_pass.o", runtime, "-pthread", "-o", folder / "crowd")
    return folder / "crowd"


def measure(program, agents, share, rounds):
    lines = run(program, agents, share, rounds).splitlines()
    shares, switch, *rivals = zip(*(map(float, line.split()) for line in lines))
    medians = [statistics.median(switch), statistics.median(rivals[0])]
    return [
        f"{statistics.mean(shares):.1%}",
        *medians,
        *(median_ratio(switch, each) for each in rivals),
    ]


def main(folder, rounds):
    runtime = build_runtime(folder / "runtime", CC, HOST_FLAGS)
    rows = [["", "states", "agents", "changing", "switch ns", "crowd ns", *RIVALS]]
    for name, flags in INSTRUCTION_SETS.items():
        if not processor_runs(CC, flags):
            print(f"{name} is left out: this processor or compiler lacks it")
            continue
        for count, scenes in sorted({**SCENES, **MORE_SCENES.get(name, {})}.items()):
            program = build(folder / f"crowd-{count}-{name}", count, flags, runtime)
            rows += [
                [name, count, f"{n:,}", *measure(program, n, share, rounds)] for n, share in scenes
            ]
    print_table(
        f"A tick of one agent, and times as fast as the switch, medians of {rounds} rounds", rows
    )


if __name__ == "__main__":  # for the linter, which needs a header to read crowd.c with
    print(as_fsm(make_states(min(SCENES))))
