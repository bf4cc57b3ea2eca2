#!/usr/bin/env python3
"""Random machines, recorded in C, must replay to what the C did: from a whole log, from a ring that
has overflowed, and from the script that `fsmc replay` writes."""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import host
from random_machine import SCHEDULE
from test_random import make_trial
from toolchain import EXACT, HOST, STRICT, Failure, Toolchain, complete, run
from trial import Build

BUILDS = [Build(("-Os", "--record")), Build(("-O2", "--record"))]
OWN_ID = 70


def calls_in_c(machine, output):
    """The result, the actions and the active leaves of each call."""
    actions = list(machine.actions.values())
    leaves = {state.short_name for state in machine.states if not state.children}
    calls, made = [], []
    for word, first, *rest in map(str.split, output.replace("-nan", "nan").splitlines()):
        if word == "call":
            action = actions[int(first)]
            values = [0.0 if t.code else float(v) for t, v in zip(action.parameters, rest)]
            made.append(action.show(values))
        else:
            calls.append((first, made, [name for name in rest if name in leaves]))
            made = []
    return calls


def calls_in_json(output):
    reports = [json.loads(line) for line in output.splitlines()]
    return [
        (each["result"], [s for s in each["trace"] if s.startswith("call ")], each["active"])
        for each in reports
    ]


def compare(what, expected, actual):
    for number, (wanted, got) in enumerate(zip(expected, actual), 1):
        if wanted != got:
            raise Failure(f"{what}, call {number}:\n  {str(wanted)[:300]}\n  {str(got)[:300]}")
    if len(expected) != len(actual):
        raise Failure(f"{what} has {len(actual)} calls, not {len(expected)}")


def simulate(trial, tools, command, *arguments):
    """A random machine breaks its own claims, which is no fault of the replay."""
    done = complete(*trial.fsmc(tools, command), *arguments, statuses=(0, 1))
    for line in done.stderr.splitlines():
        if ("error" in line or "warning" in line) and ": error: '" not in line:
            raise Failure(f"{command}: {done.stderr[done.stderr.index(line):][:700]}")
    return done.stdout


def check_log(trial, tools, log, expected, is_whole):
    replaying = [log, "--instance", OWN_ID]
    replayed = calls_in_json(simulate(trial, tools, "replay", *replaying, "--json"))
    compare(log.name, expected if is_whole else expected[len(expected) - len(replayed):], replayed)
    script = log.with_suffix(".script")
    simulate(trial, tools, "replay", *replaying, "-o", script)
    scripted = calls_in_json(simulate(trial, tools, "run", script, "--json"))
    skipped = script.read_text().count("# before the start")
    compare(script.name, replayed[skipped:], scripted)
    return len(replayed)


def check(trial, tools, program, index):
    """Returns whether an overflowed ring was replayed too."""
    commands = host.encode(trial.machine, trial.plays[-1].commands)
    whole, tail = trial.path.with_name("whole.log"), trial.path.with_name("tail.log")
    expected = calls_in_c(trial.machine, run(program, index, 0, whole, text=commands))
    check_log(trial, tools, whole, expected, True)
    run(program, index, whole.stat().st_size, tail, text=commands)
    kept = tail.read_bytes()
    # One call can be longer than the ring, and leave no snapshot in it.
    has_snapshot = bytes([OWN_ID % 64 + 64, OWN_ID // 64]) in [
        kept[at + 5: at + 7] for at, byte in enumerate(kept) if byte == 0xFE
    ]
    return has_snapshot and 0 < check_log(trial, tools, tail, expected, False) < len(expected)


def link(tools, build, trials, folder):
    glues = [trial.generate(tools, build, folder) for trial in trials]
    names = [trial.machine.name for trial in trials]
    parameters = "(void *self, fsmrt_recorder *recorder, uint32_t id)"
    lines = [f"static void {n}_any_record{parameters} {{ {n}_record(self, recorder, id); }}"
             for n in names]
    table = ", ".join(f"{name}_any_record" for name in names)
    lines.append(f"void (*const recorders[]){parameters} = {{{table}}};\n")
    (folder / "all.c").write_text(host.unit(glues, names) + "\n".join(lines))
    sources = [folder / "all.c", HOST.parent / "record_host.c"]
    sources += [path for path in tools.support(False) if path.name.startswith("fsmrt")]
    includes = ["-I", tools.runtime, "-I", HOST]
    run(*tools.cc, *EXACT, *STRICT, *includes, *sources, "-o", folder / "host")
    return folder / "host"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=2 * len(SCHEDULE), help="how many machines")
    parser.add_argument("--keep", type=Path, default=Path("mismatches"), help="folder for failures")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.count)
    failed = overflowed = 0
    with tempfile.TemporaryDirectory() as top:
        tools = Toolchain(Path(top))
        for batch in range(seeds[0] // len(SCHEDULE), seeds[-1] // len(SCHEDULE) + 1):
            folder = Path(top, "batch")
            folder.mkdir()
            every_form = SimpleNamespace(profile=None, without=())
            own = [seed for seed in seeds if seed // len(SCHEDULE) == batch]
            trials = [make_trial(seed, folder, every_form) for seed in own]
            program = link(tools, BUILDS[batch % len(BUILDS)], trials, folder)
            for index, trial in enumerate(trials):
                try:
                    overflowed += check(trial, tools, program, index)
                except Failure as failure:
                    failed += 1
                    print(f"FAIL {trial.machine.name}: {failure}", flush=True)
                    kept = options.keep / trial.machine.name
                    shutil.copytree(trial.path.parent, kept, dirs_exist_ok=True)
            shutil.rmtree(folder)
    print(f"{len(seeds) - failed} of {len(seeds)} replay; {overflowed} from an overflowed ring too")
    return 1 if failed or (len(seeds) > 5 and not overflowed) else 0


if __name__ == "__main__":
    sys.exit(main())
