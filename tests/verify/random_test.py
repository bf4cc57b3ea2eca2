#!/usr/bin/env python3
"""On small random machines, the verifier must agree with a plain exhaustive search.

A seed decides a machine: `--first SEED --count 1 --show` prints it.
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

BATCH = 50


def compare(seeds, show, options):
    """Each line that the comparing program prints."""
    program = Path(os.environ["builddir"], "tests", "verify", "compare")
    with tempfile.TemporaryDirectory() as folder:
        for seed in seeds:
            text = Writer(random.Random(seed)).machine()
            Path(folder, f"{seed}.fsm").write_text(text)
            print(text * show, end="")
        names = options + [f"{seed}.fsm" for seed in seeds]
        done = subprocess.run([program, *names], cwd=folder, stdout=subprocess.PIPE, check=True)
    return done.stdout.decode().splitlines()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=BATCH, help="how many machines")
    parser.add_argument("--show", action="store_true", help="print each machine")
    parser.add_argument("--z3", type=int, default=2, help="how many of them Z3 tries alone too")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.count)
    tally = Counter()
    with_z3 = options.z3 if shutil.which("z3") else 0
    for start in range(0, len(seeds), BATCH):
        batch = seeds[start : start + BATCH]
        first = max(with_z3 - start, 0)
        lines = compare(batch[:first], options.show, ["--z3"])
        for line in lines + compare(batch[first:], options.show, []):
            outcome = line.split(": ")[1]
            tally[outcome] += 1
            if outcome == "mismatch":
                print(line, flush=True)
    print(", ".join(f"{count} {outcome}" for outcome, count in sorted(tally.items())))
    if len(seeds) >= BATCH and min(tally["proved"], tally["broken"]) < 10 * tally["undecided"] + 1:
        sys.exit("too few claims were decided for the test to mean much")
    return 1 if tally["mismatch"] else 0


if __name__ == "__main__":
    sys.exit(main())
