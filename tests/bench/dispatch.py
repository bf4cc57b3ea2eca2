"""Time for an event: generated code against two switches and Boost.MSM."""

import statistics

import native
import streams
from common import CXX, HOST_FLAGS, median_ratio, print_table, run, succeeds
from contenders import MACHINES, Contender
from subjects import GENERATED, NAMES, SWITCHES, Subject

RATIOS = [
    ("-O2", "flat"),
    ("-O2", "hierarchical"),
    ("-O2", "msm"),
    ("-O2 queued", "flat"),
    ("-Os", "flat"),
    ("-Os queued", "flat"),
]


def build_msm(subject):
    """It can take a minute, so the object is kept."""
    source, result = subject.home / f"{subject.name}_msm.cpp", subject.folder / "msm.o"
    inputs = [source, subject.names, MACHINES / "msm.hpp", MACHINES / "baseline.h"]
    if not result.exists() or any(path.stat().st_mtime > result.stat().st_mtime for path in inputs):
        run(*CXX, "-std=c++17", *HOST_FLAGS, "-I", MACHINES, "-c", source, "-o", result)
    return Contender(result, subject.actions, subject.folder / "msm", subject.drive)


def main(folder, rounds):
    has_boost = succeeds(*CXX, "-E", "-xc++", "-", text="#include <boost/msm/common.hpp>\n")
    if not has_boost:
        print("Boost.MSM is left out: install a C++ compiler and libboost-dev")
    pairs = [pair for pair in RATIOS if has_boost or "msm" not in pair]
    rows = [["machine, stream", "flat ns", "-O2 ns", *(f"{a} / {b}" for a, b in pairs)]]
    for name in NAMES:
        subject = Subject(name, folder)
        contenders = subject.contenders([*SWITCHES, *GENERATED])
        if has_boost:
            contenders["msm"] = build_msm(subject)
        programs = {each: native.link(folder, contenders[each]) for each in contenders}
        for kind, events in streams.make(subject.fsm).items():
            times = native.race(programs, events, rounds)
            medians = [statistics.median(times[each]) for each in ("flat", "-O2")]
            rows.append(
                [f"{name}, {kind}", *medians, *(median_ratio(times[a], times[b]) for a, b in pairs)]
            )
    print_table(f"Time for an event, medians of {rounds} rounds (below 1, fsmc is faster)", rows)
