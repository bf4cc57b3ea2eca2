"""How fast `fsmc verify` searches, and in how much memory."""

import re
import statistics

from common import FSMC, HERE, measure_fsmc, print_table, run

MAX_ROUNDS = 5


def main(folder, rounds):
    folder.mkdir(parents=True, exist_ok=True)
    rows = [["claim", "situations", "seconds", "millions a second", "bytes each"]]
    for kind in ("always", "possible"):
        source = folder / "meter.fsm"
        source.write_text((HERE / "machines" / "meter.fsm").read_text().replace("always", kind))
        situations = int(re.search(r"Searched (\d+)", run(FSMC, "verify", source))[1])
        runs = [measure_fsmc(f"verify {source.name}", folder) for _ in range(min(rounds, MAX_ROUNDS))]
        seconds, megabytes = map(statistics.median, zip(*runs))
        rate, size = situations / seconds / 1e6, megabytes * 2**20 / situations
        rows.append([kind, f"{situations:,}", seconds, rate, size])
    print_table("Verifying a plain machine, with fsmc as it was configured", rows)
