"""Times contenders on this computer.

Where code lies can move a time by a half, so each contender is linked in several layouts, and the
rounds take them in turn.
"""

import random
import sys
from pathlib import Path

from common import CC, HERE, HOST_FLAGS, run, write
from contenders import Contender, Target, compile_for, objects_of, runtime_of

LAYOUTS = 7
GAPS = (16, 48, 160, 544, 1104, 2256)  # bytes; functions are aligned to 16

Times = dict[str, list[float]]


def gap(target: Target, size: int) -> Path:
    source = write(target.folder / "gaps" / f"{size}.c", f'__asm__(".text; .skip {size}");\n')
    return compile_for(target, source, source.parent)


def link(folder: Path, contender: Contender, layouts: int = LAYOUTS) -> list[Path]:
    """A program for each layout: the objects in another order, with other gaps between them."""
    target = Target("native", tuple(CC), tuple(HOST_FLAGS), folder)
    objects = [compile_for(target, HERE / "timed_main.c", folder), *objects_of(target, contender)]
    libraries = ["-lstdc++"] if contender.source.suffix == ".o" else [runtime_of(target)]
    contender.folder.mkdir(parents=True, exist_ok=True)
    programs = [contender.folder / f"layout{layout}" for layout in range(layouts)]
    for layout, program in enumerate(programs):
        dice = random.Random(layout)
        shuffled = dice.sample(objects, len(objects))
        spaced = [path for each in shuffled for path in (each, gap(target, dice.choice(GAPS)))]
        run(*CC, *spaced, *libraries, "-o", program)
    return programs


def race(programs: dict[str, list[Path]], stream: bytes, rounds: int) -> Times:
    """Returns each contender's nanoseconds for a byte of the stream, in each round."""
    path = next(iter(programs.values()))[0].with_name("stream")
    path.write_bytes(stream)
    times: Times = {name: [] for name in programs}
    for number in range(rounds):
        hashes = {}
        for name, layouts in programs.items():
            with path.open("rb") as feed:
                time, hashes[name] = run(layouts[number % len(layouts)], stdin=feed).split()
            times[name].append(float(time))
        if len(set(hashes.values())) != 1:
            sys.exit(f"{path}: the contenders call different actions: {hashes}")
    return times
