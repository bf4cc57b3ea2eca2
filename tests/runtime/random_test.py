#!/usr/bin/env python3
"""Saves and loads random machines at every step of a random walk; see walk.c.

Usage: random_test.py [COUNT [FIRST-SEED]]
"""

import os
import random
import shlex
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "differential"))

from host import Glue
from machine import Machine
from random_machine import SCHEDULE, Author
from toolchain import EXACT, STRICT, run

HOST = """
#include <fsmrt.h>
static inline void host_action(void *self, unsigned index, unsigned count, const double *values)
{ (void)self; (void)index; (void)count; (void)values; }
static inline double host_query(const void *self, unsigned index) { (void)self; return index % 2; }
"""


def write_machine(seed: int, folder: Path) -> Path:
    name = f"m{seed}"
    author = Author(random.Random(seed), name, SCHEDULE[seed % len(SCHEDULE)])
    (folder / name).mkdir()
    for file, text in author.files().items():
        (folder / name / file).write_text(text)
    return folder / name / f"{name}.fsm"


def glue_for(path: Path, folder: Path, *options: str) -> str:
    name = path.stem
    run(os.environ["FSMC"], "build", "--reflect", *options, path, "-o", folder)
    glue = Glue(Machine(path))
    lines = [f'#include "{name}.h"', *glue.prototypes(), f'#include "{name}.c"', *glue.functions()]
    return "\n".join(lines) + "\n"


def run_with(driver: str, paths: list[Path], glues: list[str], folder: Path) -> None:
    compiler = shlex.split(" ".join(os.environ[name] for name in ("CC", "CFLAGS", "LDFLAGS")))
    table = "".join(f"&{path.stem}_machine, " for path in paths)
    (folder / "all.c").write_text(f"{HOST}{''.join(glues)}const fsmrt_machine *const machines[] = {{{table}NULL}};\n")
    sources = [folder / "all.c", HERE / driver, os.environ["FSMRT_LIB"]]
    run(*compiler, "-O0", *EXACT, *STRICT, "-I", os.environ["FSMRT_INCLUDE"], *sources, "-o", folder / "walk")
    print(run(folder / "walk"), end="")


def main() -> None:
    count, first = [*map(int, sys.argv[1:]), *(len(SCHEDULE), 0)[len(sys.argv) - 1 :]]
    seeds = range(first, first + count)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        paths = [write_machine(seed, folder) for seed in seeds]
        glues = [glue_for(path, folder, ("-Os", "-O2")[seed % 3 == 2]) for seed, path in zip(seeds, paths)]
        run_with("walk.c", paths, glues, folder)


if __name__ == "__main__":
    main()
