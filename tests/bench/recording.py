"""What --record costs: flash on a Cortex-M0, and bytes and time for a call on this computer."""

import statistics
from pathlib import Path

import cortex
from common import CC, FSMC, HERE, HOST_FLAGS, build_runtime, print_table, run

MACHINE = HERE / "machines" / "recorded.fsm"
CALLS = ["recorded_init", "recorded_start", "recorded_tick"]
RECORDING = ["recorded_record", "fsmrt_recorder_init", "fsmrt_recorder_read"]


def flash(folder: Path, options: list[str], roots: list[str]) -> int:
    runtime = build_runtime(folder / "m0", cortex.ARM, cortex.FLAGS)
    run(FSMC, "build", MACHINE, *options, "-o", folder)
    inputs = [*cortex.FLAGS, "-I", runtime.parent, folder / "recorded.c", runtime]
    return cortex.linked_bytes(inputs, roots, folder / "flash.elf")


def main(folder: Path, rounds: int) -> None:
    folder /= "recording"
    runtime = build_runtime(folder / "host", CC, HOST_FLAGS)
    rows: list[list[object]] = [["", "ns, stopped", "ns, recording", "bytes"]]
    for level in ("-Os", "-O2"):
        run(FSMC, "build", MACHINE, level, "--record", "-o", folder)
        sources = [HERE / "recording.c", folder / "recorded.c", runtime]
        run(*CC, *HOST_FLAGS, "-I", folder, "-I", runtime.parent, *sources, "-o", folder / "timed")
        lines = run(folder / "timed", rounds).splitlines()
        medians = [statistics.median(map(float, each)) for each in zip(*map(str.split, lines))]
        rows += [[f"{level}, quiet", *medians[:3]], [f"{level}, input changed", *medians[3:]]]
    print_table("A recorded tick, into a ring of 1 KB, with its share of the snapshots", rows)
    if cortex.is_installed():
        plain = flash(folder, [], CALLS)
        recorded = flash(folder, ["--record"], CALLS + RECORDING)
        shared = int(run("arm-none-eabi-size", folder / "m0" / "fsmrt_record.o").split()[6])
        rows = [["", "plain", "--record", "added", "the whole recorder, which machines share"]]
        rows.append(["-Os", plain, recorded, recorded - plain, shared])
        print_table("Cortex-M0: bytes of flash, with the runtime", rows)
