#!/usr/bin/env python3
"""Generated C picks the narrowest type for each kind of number. Each count must work on both
sides of every width's end, in each build of the runtime, with the highest numbers in use."""

import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "differential"))

import script  # noqa: E402
from toolchain import Toolchain, run  # noqa: E402
from trial import Build, Trial, failures  # noqa: E402

COUNTS = [127, 128, 254, 255, 256, 257]
BUILDS = [None, Build(("-Os",)), Build(("-O2",))]

# Members of the machine that select each build of the runtime, and add no state, event or effect.
LEVELS = {
    "tiny": "queue 0;",
    "basic": "queue 2; action unused(n: u8);",
    "full": "queue 2; defer e0;",
}


def states(count):
    """The last is the deepest, and is entered, left, and tested with active()."""
    last = f"S{count - 1}"
    lines = ["event e0, e1, e2;", f"state S0 {{ on e1 -> {last}; }}"]
    lines += [f"state S{index};" for index in range(1, count - 3)]
    lines.append(f"state S{count - 3} {{ on e2 if active({last}) -> S{count - 2};")
    lines.append(f"    on e2 -> S0; state S{count - 2}; state {last}; }}")
    return lines, ["e1", "e2", "e2"]


def events(count):
    """Beside each, a timer takes the next number among the triggers."""
    last = f"e{count - 1}"
    lines = [f"event {', '.join(f'e{index}' for index in range(count))};"]
    lines.append(f"state A {{ on {last} -> B; }} state B {{ on e{count - 2} -> C; }}")
    lines.append("state C { after 1s -> A; }")
    return lines, ["e1", last, last, f"e{count - 2}", last, None, last]


def transitions(count):
    lines = ["event e0, e1, e2;", "input never: bool;", "state A {"]
    lines += ["on e2 if never -> A;"] * (count - 2)
    return [*lines, "on e1 -> B; }", "state B { on e2 -> A; }"], ["e2", "e1", "e1", "e2"]


def effects(count):
    """Entry and exit blocks, so that effects reach the limit long before states or rows do."""
    lines = ["event e0, e1, e2;", "var n: u32;", "on e1 -> Last;", "on e2 -> S0;"]
    for index in range(count // 2 - 1):
        lines.append(f"state S{index} {{ entry {{ n += {index + 1}; }} exit {{ n ^= {index}; }} }}")
    lines += ["state Odd { entry { n = 0; } }"] * (count % 2)
    return [*lines, "state Last { entry { n *= 3; } exit { n *= 5; } }"], ["e1", "e2", "e1"]


def guards(count):
    lines = ["event e0, e1(k: u16);", "state A {"]
    lines += [f"on e1(k) if k == {index} -> {'BA'[index % 2]};" for index in range(count - 1)]
    sends = [f"e1({count - 2})", f"e1({count - 3})", "e1(0)", "e1(1000)"]
    return [*lines, "}", "state B { on e1(k) if k == 1000 -> A; }"], sends


def make_trial(folder, name, lines, sends):
    path = folder / f"{name}.fsm"
    path.write_text("\n".join([f"machine {name} {{", *lines, "}\n"]))
    commands = [f"send {event}" if event else "tick 1s" for event in [*sends, "e0"]]
    path.with_suffix(".script").write_text("\n".join([*commands, "stop\n"]))
    trial = Trial(path)
    trial.add_script(path.with_suffix(".script"))
    return trial


def make_trials(folder):
    for kind in (states, events, transitions, effects, guards):
        for count in COUNTS:
            lines, sends = kind(count)
            # The builds differ most in how they number states and rows.
            for level in LEVELS if kind in (states, transitions) else ["full"]:
                yield make_trial(
                    folder, f"{kind.__name__}{count}{level}", [LEVELS[level], *lines], sends
                )


def check_many_effects(tools, folder):
    """More distinct effects than 16 bits can number."""
    count = 33000
    lines = ["machine many {", "event go;", "var a: u32;", "var b: u32;", f"on go -> S{count};"]
    lines += [
        f"state S{n} {{ entry {{ a = {n}; }} exit {{ b = {n}; }} }}" for n in range(1, count + 1)
    ]
    (folder / "many.fsm").write_text("\n".join([*lines, "}\n"]))
    output = run(tools.fsmc, "run", folder / "many.fsm", "--json", text="send go\nstop\n")
    found = [{k: float(v) for k, v in r["values"].items()} for r in script.read_reports(output)]
    wanted = [{"a": 1, "b": 0}, {"a": count, "b": 1}, {"a": count, "b": count}]
    return [] if found == wanted else [f"many.fsm: {found}"]


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        tools, trials = Toolchain(folder), list(make_trials(folder))
        problems = check_many_effects(tools, folder)
        for build in BUILDS:
            for trial, failure in failures(tools, build, trials, folder):
                problems.append(f"{trial.path.name} ({build or 'fsmc run'}): {failure}")
    print(*(f"FAIL {problem}" for problem in problems), f"{len(trials)} machines", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
