"""How long fsmc takes over a very large machine, and in how much memory."""

import os
import statistics
import sys

import large
from common import FSMC, print_table, write

TEN_THOUSAND_STATES = (100, 9, 10)
MAX_ROUNDS = 5


def measure(*arguments):
    """Seconds of processor time, and peak megabytes."""
    words = [FSMC, *map(str, arguments)]
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    _, status, usage = os.wait4(os.posix_spawnp(FSMC, words, os.environ, file_actions=quiet), 0)
    if status != 0:
        sys.exit(f"{' '.join(words)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(folder, rounds):
    root = large.make(TEN_THOUSAND_STATES)
    source = write(folder / "huge" / "bench.fsm", large.as_fsm(root))
    rows = [["option", "seconds", "MB", "MB of C"]]
    for option in ("-Os", "-O2"):
        runs = [
            measure("build", source, option, "-o", source.parent)
            for _ in range(min(rounds, MAX_ROUNDS))
        ]
        rows.append(
            [
                option,
                *map(statistics.median, zip(*runs)),
                source.with_suffix(".c").stat().st_size / 2**20,
            ]
        )
    print_table(
        f"Compiling {len(root.descendants()):,} states, with fsmc as it was configured", rows
    )
