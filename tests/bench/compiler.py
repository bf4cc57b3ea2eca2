"""How long fsmc takes over a very large machine, and in how much memory."""

import statistics
from pathlib import Path

import large
from common import measure_fsmc, print_table, write

TEN_THOUSAND_STATES = (100, 9, 10)
MAX_ROUNDS = 5


def main(folder: Path, rounds: int) -> None:
    root = large.make(TEN_THOUSAND_STATES)
    source = write(folder / "huge" / "bench.fsm", large.as_fsm(root))
    rows: list[list[object]] = [["option", "seconds", "MiB", "MiB of C", "MiB of DOT"]]
    for option in ("-Os", "-O2"):
        runs = [
            measure_fsmc(f"build {option} {source.name}", source.parent)
            for _ in range(min(rounds, MAX_ROUNDS))
        ]
        sizes = [source.with_suffix(ending).stat().st_size / 2**20 for ending in (".c", ".dot")]
        rows.append([option, *map(statistics.median, zip(*runs)), *sizes])
    print_table(
        f"Compiling {len(root.descendants()):,} states, with fsmc as it was configured", rows
    )
