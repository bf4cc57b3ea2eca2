"""Flash, RAM and stack on a Cortex-M0."""

import re
import shutil
import sys

from common import build_runtime, print_table, run, write
from subjects import NAMES, Subject

ARM = ["arm-none-eabi-gcc", "-mcpu=cortex-m0", "-mthumb"]
FLAGS = ["-Os", "-ffunction-sections", "-fdata-sections"]
BUILD = re.compile(r"fsmrt_([a-z]+\d+)")

# The timed actions multiply 64 bits, which would pull a helper from libgcc into every program.
EMPTY_ACTIONS = """
#define DEFINE_ACTION(action) void bench_action_##action(struct bench *self) {}
EACH_ACTION(DEFINE_ACTION)
"""


def flash(program, roots, inputs):
    """Bytes that the roots need, with what they pull from libgcc and the C library."""
    kept = [f"-Wl,--require-defined={root}" for root in roots]
    link = ["-nostartfiles", "--specs=nano.specs", "-Wl,--gc-sections", f"-Wl,-e,{roots[0]}"]
    run(*ARM, *FLAGS, *link, *kept, *inputs, "-o", program)
    sizes = re.findall(
        r"^\.(?:text|rodata|data) +(\d+)", run("arm-none-eabi-size", "-A", program), re.M
    )
    return sum(map(int, sizes))


def instance_size(source, runtime):
    probe = write(source.with_name("probe.c"), '#include "bench.h"\nbench instance;\n')
    run(*ARM, "-I", runtime.parent, "-c", probe, "-o", probe.with_suffix(".o"))
    return int(run("arm-none-eabi-nm", "-S", probe.with_suffix(".o")).split()[1], 16)


def uncounted_actions(subject):
    """An object with empty actions, in a section that flash() does not count."""
    text = f'#include "{subject.names}"{EMPTY_ACTIONS}'
    actions = subject.folder / "empty_actions.o"
    source = write(actions.with_suffix(".c"), text)
    run(*ARM, "-Os", *subject.includes, "-c", source, "-o", actions)
    run("arm-none-eabi-objcopy", "--rename-section", ".text=.actions", actions)
    if needs := run("arm-none-eabi-nm", "-uj", actions).split():
        sys.exit(f"the actions would add {', '.join(needs)} to every contender's size")
    return actions


def measure_machine(subject, runtime):
    actions = uncounted_actions(subject)

    def baseline(name):
        inputs = [*subject.includes, subject.baselines[name], actions]
        return flash(
            subject.folder / f"{name}.elf", ["baseline_dispatch", "baseline_start"], inputs
        )

    def generated(source):
        inputs = ["-I", runtime.parent, source, actions, runtime]
        return flash(
            source.with_suffix(".elf"), ["bench_dispatch", "bench_init", "bench_start"], inputs
        )

    switches = [baseline("flat"), baseline("hierarchical")]
    compact = subject.generate("-Os")
    sizes = [
        generated(each)
        for each in (compact, subject.generate("-Os", True), subject.generate("-O2"))
    ]
    return [
        subject.name,
        *switches,
        *sizes,
        sizes[0] / min(switches),
        sizes[2] / min(switches),
        instance_size(compact, runtime),
    ]


def stack_depth(graphs):
    """The deepest chain of direct calls, from gcc's -fcallgraph-info."""
    text = "".join(graph.read_text() for graph in graphs)
    frames = dict(re.findall(r'title: "([^"]+)" label: "[^"]*\\n(\d+) bytes', text))
    calls = re.findall(r'sourcename: "([^"]+)" targetname: "([^"]+)"', text)

    def depth(function):
        below = [depth(callee) for caller, callee in set(calls) if caller == function]
        return int(frames.get(function, 0)) + max(below, default=0)

    return max(map(depth, frames))


def measure_build(build, runtime):
    roots = run("arm-none-eabi-nm", "-gj", "--defined-only", build).split()
    shared = [path for path in runtime.parent.glob("*.ci") if path.stem == "fsmrt_queue"]
    size = flash(build.with_suffix(".elf"), roots, [build, runtime])
    return [BUILD.fullmatch(build.stem)[1], size, stack_depth([build.with_suffix(".ci"), *shared])]


def main(folder, _rounds):
    if not shutil.which(ARM[0]):
        print("Sizes are left out: install gcc-arm-none-eabi and libnewlib-arm-none-eabi")
        return
    runtime = build_runtime(folder / "runtime-arm", ARM, [*FLAGS, "-fcallgraph-info=su"])
    head = [
        "machine",
        "flat",
        "hierarchical",
        "-Os",
        "-Os queued",
        "-O2",
        "-Os / smaller switch",
        "-O2 / smaller switch",
        "instance",
    ]
    rows = [measure_machine(Subject(name, folder), runtime) for name in NAMES]
    print_table(
        "Bytes on a Cortex-M0 for start and dispatch, with the runtime, without actions",
        [head, *rows],
    )
    builds = [path for path in runtime.parent.glob("*.o") if BUILD.fullmatch(path.stem)]
    rows = sorted((measure_build(build, runtime) for build in builds), key=lambda row: row[1])
    title = "Bytes of each whole build of the runtime; stack is without the machine's own code"
    print_table(title, [["build", "flash", "stack"], *rows])
