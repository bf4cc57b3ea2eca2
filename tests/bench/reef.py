"""How the arena's frame time grows with the number of agents, all of them awake, on one core."""

import re
import statistics
from pathlib import Path

from common import CC, FSMC, HERE, HOST_FLAGS, build_runtime, median_ratio, print_table, run, write

ARENA = HERE.parent.parent / "examples/arena"
SIZES = (1_000, 3_000, 10_000, 30_000, 100_000)
# The fish start at random, and take some seconds to form schools and start chases.
WARM_UP = 180
AGENT_TICKS = 1_000_000  # in each measurement


def build(folder: Path) -> Path:
    library = build_runtime(folder / "runtime", CC, HOST_FLAGS)
    write(folder / "config.h", '#define PACKAGE_VERSION ""\n')
    machines = [*ARENA.glob("reef/*.fsm"), *ARENA.glob("stealth/*.fsm")]
    machines = [path for path in machines if re.search(r"^machine ", path.read_text(), re.M)]
    for machine in machines:
        run(FSMC, "build", "--reflect", "--trace", machine, "-o", folder)
    sources = [path for part in ("world", "host", "reef", "stealth") for path in ARENA.glob(f"{part}/*.c")]
    sources += [ARENA / "yard/yard.c", ARENA / "view/record.c"]
    sources += [folder / f"{machine.stem}.c" for machine in machines]
    flags = [f'-DARENA_{name}DIR="/"' for name in ("BIN", "DATA", "PLUGIN")]
    flags += [f"-I{path}" for path in (ARENA, folder, library.parent)]
    run(*CC, *HOST_FLAGS, *flags, *sources, library, "-lm", "-ldl", "-o", folder / "fsm-arena")
    return folder / "fsm-arena"


def measure(program: Path, save: Path, size: int) -> tuple[int, float]:
    """The agents in a tick, a few fewer than `size` as fish are eaten, and the seconds for each.

    The arena measures processor time, and only that of its ticks.
    """
    summary = run(program, "--load", save, "--ticks", AGENT_TICKS // size)
    agents, rate = re.search(r"of (\d+) agents each, at ([\d.]+) ticks a second", summary).groups()
    return int(agents), 1 / float(rate) / int(agents)


def main(folder: Path, rounds: int) -> None:
    folder = folder / "reef"
    program = build(folder)
    saves = {size: folder / f"{size}.save" for size in SIZES}
    for size, save in saves.items():
        options = ["--agents", size, "--awake", "--ticks", WARM_UP, "--save", save]
        run(program, "reef", "--map", ARENA / "reef/reef.map", *options)
    results = {size: [] for size in SIZES}
    for _ in range(rounds):
        for size, save in saves.items():
            results[size].append(measure(program, save, size))
    times = {size: [seconds for _, seconds in results[size]] for size in SIZES}
    rows = [("agents", "ticked", "ticks a second", "ns for an agent", f"against {SIZES[0]:,}")]
    for size in SIZES:
        agents, each = results[size][0][0], statistics.median(times[size])
        growth = median_ratio(times[size], times[SIZES[0]])
        rows.append((f"{size:,}", agents, round(1 / each / agents), round(each * 1e9), growth))
    print_table("The reef, all awake: medians of processor time", rows)
