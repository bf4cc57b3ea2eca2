#!/usr/bin/env python3
"""Random machines must behave alike in the model, in `fsmc run` and in every kind of generated C.

A seed decides a machine, its scripts and how it is built, so `--first SEED --count 1` repeats it.
"""

import argparse
import gc
import random
import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import random_script
from host import FEED
from random_machine import FORMS, SCHEDULE, Author
from shrink import Shrinker
from toolchain import INSTRUCTION_SETS, SANITIZE, Toolchain, builds_and_runs, processor_runs
from trial import Build, Play, Trial, failures

BATCH = len(SCHEDULE)  # machines in one run of the C compiler: one of each profile
THOROUGH_EVERY = 5  # with --quick-cc, the batches that still go to CC
SCRIPT_LENGTH = 40


def make_trial(seed, folder, options):
    name, profile = f"m{seed}", options.profile or SCHEDULE[seed % len(SCHEDULE)]
    author = Author(random.Random(seed), name, profile, options.without)
    folder = folder / name
    folder.mkdir()
    for file, text in author.files().items():
        (folder / file).write_text(text)
    trial = Trial(folder / f"{name}.fsm")
    for from_c in (False, True):
        path = folder / f"{name}{'-host' * from_c}.script"
        commands, reports = random_script.write(
            author.dice, trial.machine, SCRIPT_LENGTH, path, from_c
        )
        trial.plays.append(Play(path, commands, reports))
    return trial


def builds_for(batch, sanitize, instruction_sets):
    """The options take turns, in cycles that share no factor, so that every mix comes up."""
    flags = [(), sanitize, (), (), sanitize, ("-Os",), ("-O2",)][batch % 7]
    vectors = instruction_sets[batch % len(instruction_sets)]
    traced = ("--trace",)
    checked = ("--checked",) * (batch % 3 == 1)
    reflected = ("--reflect",) * (batch % 5 == 2)
    fed = (FEED,) * (batch % 13 % 2 == 0)
    return {
        "run": None,
        "table": Build(("--form=table", *traced * (batch % 4 == 2), *checked), flags),
        "hierarchy": Build(("--form=hierarchy", *traced * (batch % 2 == 0), *checked), flags),
        "Os": Build(("-Os", *traced * (batch % 4 == 3), *reflected, *fed), flags),
        "O2": Build(("-O2", *traced * (batch % 4 == 1), *checked, *reflected, *fed), flags),
        "crowd": Build(("--crowd", *traced * (batch % 11 == 10)), flags + vectors),
    }


def report(tools, build, trial, failure, options):
    print(f"FAIL {trial.machine.name} ({build or 'fsmc run'}): {failure}", flush=True)
    kept = options.keep / trial.machine.name
    shutil.copytree(trial.path.parent, kept, dirs_exist_ok=True)
    if options.shrink:
        copy = Trial(kept / trial.path.name)
        copy.plays = [Play(kept / play.path.name, [], []) for play in trial.plays]
        print(f"  shrunk in {kept}: {Shrinker(tools, build, copy, failure).shrink()}", flush=True)


def run_batch(tools, quick_tools, seeds, builds, options):
    """Returns how many machines failed. Each is reported for the first build that it fails.

    A quick compiler may have faults of its own, so what fails there is tried again with `tools`.
    """
    with tempfile.TemporaryDirectory() as scratch:
        trials = [make_trial(seed, Path(scratch), options) for seed in seeds]
        for build in builds:
            suspects = trials
            if quick_tools and build:
                plain = replace(build, flags=())
                suspects = [t for t, _ in failures(quick_tools, plain, trials, Path(scratch))]
            for trial, failure in list(failures(tools, build, suspects, Path(scratch))):
                report(tools, build, trial, failure, options)
                trials.remove(trial)
    return len(seeds) - len(trials)


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=3 * BATCH, help="how many machines")
    parser.add_argument(
        "--only", default="run,table,hierarchy,Os,O2,crowd", help="which of these to try: %(default)s"
    )
    parser.add_argument("--profile", choices=sorted(set(SCHEDULE)), help="one kind of machine")
    parser.add_argument("--without", nargs="*", default=(), metavar="FORM", help=" ".join(FORMS))
    parser.add_argument("--quick-cc", metavar="CC", help="a faster compiler for most batches")
    parser.add_argument("--progress", action="store_true", help="count the machines as they pass")
    parser.add_argument("--shrink", action="store_true", help="cut each failure down")
    parser.add_argument("--keep", type=Path, default=Path("mismatches"), help="folder for failures")
    return parser.parse_args()


def main():
    options = parse_options()
    seeds = range(options.first, options.first + options.count)
    failed = 0
    gc.set_threshold(100_000)  # a machine is many small closures, which live as long as its batch
    with tempfile.TemporaryDirectory() as scratch:
        tools = Toolchain(Path(scratch))
        quick_tools = options.quick_cc and Toolchain(Path(scratch, "quick"), options.quick_cc)
        sanitize = tuple(SANITIZE) if builds_and_runs(tools.cc, SANITIZE) else ()
        instruction_sets = [
            each for each in INSTRUCTION_SETS.values() if processor_runs(tools.cc, each)
        ]
        for batch in range(seeds[0] // BATCH, seeds[-1] // BATCH + 1):
            builds = builds_for(batch, sanitize, instruction_sets)
            chosen = [builds[name] for name in options.only.split(",")]
            members = [seed for seed in range(batch * BATCH, (batch + 1) * BATCH) if seed in seeds]
            quick = quick_tools if batch % THOROUGH_EVERY else None
            failed += run_batch(tools, quick, members, chosen, options)
            if options.progress:
                print(f"{members[-1] - seeds[0] + 1} tried, {failed} failed", flush=True)
    print(f"{len(seeds) - failed} of {len(seeds)} machines agree")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
