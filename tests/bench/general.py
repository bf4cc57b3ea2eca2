"""Whether the gains are general: random machines of 4 to 60 states against generated switches.

BENCH_SEED in the environment, a number, picks other machines.
"""

import random
import statistics
from pathlib import Path

import cortex
import large
import native
import streams
from common import SEED, median_ratio, print_table
from subjects import SWITCHES, Subject

# The children at each level, for 4, 6, 9, 12, 20, 22, 30, 40, 48 and 60 states.
SHAPES = [(4,), (2, 2), (9,), (3, 3), (20,), (2, 2, 4), (5, 5), (40,), (3, 3, 4), (6, 9)]
LEVELS = ["-Os", "-O2"]
LAYOUTS = 3
STREAM_LENGTH = 200_000


def random_subject(folder: Path, shape: tuple[int, ...], dice: random.Random) -> Subject:
    states = len(large.make(shape).descendants())
    events = dice.randint(5, 6 + states // 3)
    actions = dice.randint(2 + states // 3, 3 + states)
    root = large.make(shape, dice.getrandbits(32), events, actions)
    return Subject(f"{states}-states-{len(shape)}-deep", folder / "general", root=root)


def measure(folder: Path, subject: Subject, rounds: int, on_cortex: bool) -> dict[str, float]:
    contenders = subject.contenders([*SWITCHES, *LEVELS])
    made = streams.make(subject.fsm, STREAM_LENGTH)
    timed = {name: contenders[name] for name in ("flat", *LEVELS)}
    programs = {name: native.link(folder, each, LAYOUTS) for name, each in timed.items()}
    figures = {}
    if on_cortex:
        flash = {name: cortex.flash(folder, each) for name, each in contenders.items()}
        runs = cortex.race(folder, timed, made["handled"][:1000])
        for level in LEVELS:
            figures[f"{level} flash"] = flash[level] / min(flash[name] for name in SWITCHES)
            figures[f"{level} M0"] = runs[level].instructions / runs["flat"].instructions
    for kind in ("cyclic", "random"):
        times = native.race(programs, made[kind], rounds)
        for level in LEVELS:
            figures[f"{level} {kind}"] = median_ratio(times[level], times["flat"])
    return dict(sorted(figures.items(), key=lambda item: LEVELS.index(item[0].split()[0])))


def main(folder: Path, rounds: int) -> None:
    dice = random.Random(SEED)
    on_cortex = cortex.is_installed()
    subjects = [random_subject(folder, shape, dice) for shape in SHAPES]
    figures = [measure(folder, subject, rounds, on_cortex) for subject in subjects]
    columns = {name: [each[name] for each in figures] for name in figures[0]}
    print_table(
        f"Random machines of seed {SEED}: flash over the smaller switch's; Cortex-M0 instructions, "
        "and time on two streams, over the flat switch's",
        [
            ["machine", *columns],
            *([subject.name, *each.values()] for subject, each in zip(subjects, figures)),
            ["median", *map(statistics.median, columns.values())],
            ["worst", *map(max, columns.values())],
        ],
    )
