"""Time for an event: generated code against two switches and Boost.MSM."""

import statistics
import sys

import streams
from common import (
    CC,
    CXX,
    HERE,
    HOST_FLAGS,
    build_runtime,
    median_ratio,
    print_table,
    run,
    succeeds,
)
from subjects import MACHINES, NAMES, Subject

GENERATED = {"-O2": ("-O2", False), "-O2 queued": ("-O2", True), "-Os": ("-Os", False)}
RATIOS = [
    ("-O2", "flat"),
    ("-O2", "hierarchical"),
    ("-O2", "msm"),
    ("-O2 queued", "flat"),
    ("-Os", "flat"),
]


def build_msm(subject):
    """It can take a minute, so the object is kept."""
    source, result = subject.baselines["msm"], subject.folder / "msm.o"
    inputs = [source, subject.names, MACHINES / "msm.hpp", MACHINES / "baseline.h"]
    if not result.exists() or any(path.stat().st_mtime > result.stat().st_mtime for path in inputs):
        run(*CXX, "-std=c++17", *HOST_FLAGS, *subject.includes, "-c", source, "-o", result)
    return result


def build_all(subject, runtime, has_boost):
    """Returns each contender's program."""
    inputs = {name: [subject.baselines[name]] for name in ("flat", "hierarchical")}
    if has_boost:
        inputs["msm"] = [build_msm(subject), "-lstdc++"]
    for name, variant in GENERATED.items():
        source = subject.generate(*variant)
        inputs[name] = [
            f'-DGENERATED="{source.with_suffix(".h")}"',
            "-I",
            runtime.parent,
            source,
            runtime,
        ]
    actions = subject.folder / "actions.o"
    run(*CC, *HOST_FLAGS, *subject.includes, "-c", subject.actions, "-o", actions)
    programs = {
        name: subject.folder / f"run_{name.strip('-').replace(' ', '_')}" for name in inputs
    }
    for name, words in inputs.items():
        run(
            *CC,
            *HOST_FLAGS,
            *subject.includes,
            HERE / "dispatch.c",
            actions,
            *words,
            "-o",
            programs[name],
        )
    return programs


def race(programs, stream, rounds):
    """Returns each contender's nanoseconds an event in each round."""
    times, hashes = {name: [] for name in programs}, {}
    for _ in range(rounds):
        for name, program in programs.items():
            with stream.open("rb") as events:
                time, hashes[name] = run(program, stdin=events).split()
            times[name].append(float(time))
        if len(set(hashes.values())) != 1:
            sys.exit(f"{stream}: the contenders call different actions: {hashes}")
    return times


def main(folder, rounds):
    runtime = build_runtime(folder / "runtime", CC, HOST_FLAGS)
    has_boost = succeeds(*CXX, "-E", "-xc++", "-", text="#include <boost/msm/common.hpp>\n")
    if not has_boost:
        print("Boost.MSM is left out: install a C++ compiler and libboost-dev")
    pairs = [pair for pair in RATIOS if has_boost or "msm" not in pair]
    rows = [["machine, stream", "flat ns", "-O2 ns", *(f"{a} / {b}" for a, b in pairs)]]
    for name in NAMES:
        subject = Subject(name, folder)
        programs = build_all(subject, runtime, has_boost)
        for kind, events in streams.make(subject.fsm).items():
            stream = subject.folder / f"{kind}.events"
            stream.write_bytes(events)
            times = race(programs, stream, rounds)
            medians = [statistics.median(times[each]) for each in ("flat", "-O2")]
            rows.append(
                [f"{name}, {kind}", *medians, *(median_ratio(times[a], times[b]) for a, b in pairs)]
            )
    print_table(f"Time for an event, medians of {rounds} rounds (below 1, fsmc is faster)", rows)
