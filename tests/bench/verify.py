"""How fast `fsmc verify` searches, and in how much memory."""

import re
import statistics
from pathlib import Path

from common import FSMC, HERE, measure_fsmc, print_table, run, write

MAX_ROUNDS = 5


def main(folder: Path, rounds: int) -> None:
    rows: list[list[object]] = [
        ["machine", "states", "seconds", "millions a second", "bytes each"]
    ]
    for name in ("meter", "dials"):
        source = write(folder / "verified.fsm", (HERE / "machines" / f"{name}.fsm").read_text())
        situations = int(re.findall(r"Searched (\d+)", run(FSMC, "verify", source))[0])
        runs = [measure_fsmc(f"verify {source.name}", folder) for _ in range(min(rounds, MAX_ROUNDS))]
        seconds, megabytes = map(statistics.median, zip(*runs))
        rate, size = situations / seconds / 1e6, megabytes * 2**20 / situations
        rows.append([name, f"{situations:,}", seconds, rate, size])
    print_table("Verifying, with fsmc as it was configured", rows)
