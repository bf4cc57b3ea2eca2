#!/usr/bin/env python3
"""The viewer cuts the run of a random machine into steps, and must lose and invent nothing: its
index and its details both say what `fsmc run` says."""

import argparse
import json
import re
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

from random_machine import SCHEDULE
from test_random import make_trial
from test_record import compare
from toolchain import Failure, Toolchain, complete

# As fsmc/view/trace.h numbers them.
STEP, EVENT, SENDER, ORIGIN, OUTCOME = 0, 3, 4, 5, 6
VERBS = {7: "take", 8: "enter", 9: "exit"}
DEFERRED = 2


def read_steps(bundle):
    steps = []
    for word in json.loads(f"[{bundle['words']}]"):
        steps += [[]] if word & 15 == STEP else []
        steps[-1].append((word & 15, word >> 4))
    return steps


def check_origins(steps):
    """An event that the host sent in an earlier step was deferred there."""
    for number, step in enumerate(map(dict, steps)):
        if ORIGIN in step and SENDER not in step:
            origin = dict(steps[number - step[ORIGIN]])
            if (origin.get(EVENT), origin.get(OUTCOME)) != (step[EVENT], DEFERRED):
                raise Failure(f"step {number} comes from {origin}")


def check(trial, tools):
    script, page = trial.plays[0].path, trial.path.with_suffix(".html")
    complete(*trial.fsmc(tools, "view"), script, "-o", page)
    bundle = json.loads(re.search(r'"application/json">(.*)</script>', page.read_text())[1])
    steps, told = read_steps(bundle), []
    for number, step in enumerate(steps):
        detail = bundle["details"].get(str(number))
        if not detail or detail["omitted"]:
            return False  # it ran away
        lines = detail["lines"]
        moves = [(each["verb"], each.get("state", each.get("transition"))) for each in lines]
        compare(f"step {number}", [(VERBS[tag], value) for tag, value in step if tag in VERBS],
                [move for move in moves if move[0] in VERBS.values()])
        for line in lines:
            if line["verb"] in ("enter", "exit"):
                told.append(f"{line['verb']} {bundle['machine']['states'][line['state']]['name']}")
            elif line["verb"] == "call":
                told.append(f"call {line['text'].split('(')[0]}")
    done = complete(*trial.fsmc(tools, "run"), script, "--json", statuses=(0, 1))
    calls = map(json.loads, done.stdout.splitlines())
    compare("the run", [move.split("(")[0] for call in calls for move in call["trace"]], told)
    check_origins(steps)
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=len(SCHEDULE), help="how many machines")
    options = parser.parse_args()
    failed = whole = 0
    with tempfile.TemporaryDirectory() as folder:
        tools = Toolchain(Path(folder))
        for seed in range(options.first, options.first + options.count):
            trial = make_trial(seed, Path(folder), SimpleNamespace(profile=None, without=()))
            try:
                whole += check(trial, tools)
            except Failure as failure:
                failed += 1
                print(f"FAIL {trial.machine.name}: {failure}", flush=True)
    print(f"{failed} of {options.count} differ; {whole} were checked to their ends")
    return 1 if failed or whole < options.count // 2 else 0


if __name__ == "__main__":
    sys.exit(main())
