"""Measures contenders on a Cortex-M0: flash from the linker, and the rest from qemu."""

import re
import shutil
import struct
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from common import HERE, run, write
from contenders import (
    Contender,
    Target,
    compile_for,
    driver_object,
    machine_object,
    objects_of,
    runtime_of,
)

ARM = ("arm-none-eabi-gcc", "-mcpu=cortex-m0", "-mthumb")
QEMU = "qemu-system-arm"
STREAM_LENGTH = 3000
STREAM_ADDRESS = 192 * 1024  # as in cortex_m.ld
FLAGS = ("-Os", "-ffunction-sections", "-fdata-sections", f"-DMAX_INPUTS={STREAM_LENGTH}")
LINK = ("-nostartfiles", "--specs=nano.specs", "-Wl,--gc-sections")


@dataclass
class Run:
    stack: int  # bytes, below the loop that makes the calls
    profile: dict[str, float]  # instructions for a byte of the stream, by function
    action_hash: int

    @property
    def with_actions(self) -> float:
        return sum(self.profile.values())

    @property
    def instructions(self) -> float:
        """With the loop that makes the calls, and without the actions."""
        return sum(count for name, count in self.profile.items() if "bench_action_" not in name)


def is_installed() -> bool:
    if shutil.which(ARM[0]) and shutil.which(QEMU):
        return True
    print(f"The Cortex-M0 is left out: install gcc-arm-none-eabi, its newlib, and {QEMU}")
    return False


def target_in(folder: Path) -> Target:
    return Target("m0", ARM, (*FLAGS, "-fstack-usage"), folder)


def flash(folder: Path, contender: Contender) -> int:
    """Bytes that the driver's calls need, with the runtime and libgcc, and without the actions."""
    target = target_in(folder)
    needs = run("arm-none-eabi-nm", "-uj", driver_object(target, contender)).split()
    roots = [name for name in needs if name.startswith(("bench_", "baseline_"))]
    inputs = [machine_object(target, contender), runtime_of(target)]
    return linked_bytes(inputs, roots, contender.folder / "flash.elf")


def linked_bytes(inputs: list, roots: list[str], program: Path) -> int:
    kept = [f"-Wl,--require-defined={root}" for root in roots]
    unlinked = ["-Wl,--unresolved-symbols=ignore-all", f"-Wl,-e,{roots[0]}"]
    run(*ARM, *LINK, *kept, *unlinked, *inputs, "-o", program)
    sections = run("arm-none-eabi-size", "-A", program)
    return sum(map(int, re.findall(r"^\.(?:text|rodata|data) +(\d+)", sections, re.M)))


def instance_bytes(folder: Path, contender: Contender) -> int:
    probe = write(contender.folder / "probe.c", '#include "bench.h"\nbench instance;\n')
    compiled = compile_for(target_in(folder), probe, contender.folder)
    return int(run("arm-none-eabi-nm", "-S", compiled).split()[1], 16)


def count_instructions(log: Path) -> Counter[str]:
    """By function, while play() runs. qemu lists each block once, and names it at every run."""
    lengths: dict[int, int] = {}
    counts: Counter[str] = Counter()
    start = None
    is_playing = False
    with log.open() as lines:
        for line in lines:
            if line.startswith("0x"):
                if start is None:
                    start = int(line[:line.index(":")], 16)
                    lengths[start] = 0
                lengths[start] += 1
            elif line.startswith("Trace"):
                start = None
                function = line[line.index("]") + 1:].strip()
                if is_playing and function in ("reset", "stack_to_play"):
                    return counts
                is_playing = is_playing or function == "play"
                if is_playing:
                    counts[function] += lengths[int(line.split("/")[1], 16)]
    sys.exit(f"{log} does not show play() running to its end")


def emulate(folder: Path, contender: Contender, stream: bytes) -> Run:
    target = target_in(folder)
    stream = stream[:STREAM_LENGTH]
    program, data, log, said = (contender.folder / f"m0.{e}" for e in ("elf", "in", "log", "out"))
    inputs = [compile_for(target, HERE / "cortex_m.c", folder), *objects_of(target, contender)]
    run(*ARM, *LINK, "-T", HERE / "cortex_m.ld", *inputs, runtime_of(target), "-o", program)
    data.write_bytes(struct.pack("<I", len(stream)) + stream)
    run(
        QEMU,
        *("-M", "microbit", "-display", "none", "-serial", "none", "-monitor", "none"),
        *("-chardev", f"file,id=out,path={said.name}", "-semihosting-config", "chardev=out"),
        *("-kernel", program.name, "-device", f"loader,file={data.name},addr={STREAM_ADDRESS}"),
        *("-d", "in_asm,exec,nochain", "-D", log.name),
        cwd=contender.folder,
        timeout=300,
    )
    action_hash, stack = (int(word, 16) for word in said.read_text().split())
    frames = driver_object(target, contender).with_suffix(".su").read_text()
    own_frame = int(re.findall(r":play\t(\d+)", frames)[0])
    profile = {name: count / len(stream) for name, count in count_instructions(log).most_common()}
    log.unlink()
    listing = "".join(f"{count:9.2f}  {name}\n" for name, count in profile.items())
    write(contender.folder / "m0.profile", listing)
    return Run(stack - own_frame, profile, action_hash)


def race(folder: Path, contenders: dict[str, Contender], stream: bytes) -> dict[str, Run]:
    runs = {name: emulate(folder, contender, stream) for name, contender in contenders.items()}
    if len({each.action_hash for each in runs.values()}) != 1:
        sys.exit(f"on the Cortex-M0, these call different actions: {contenders}")
    return runs
