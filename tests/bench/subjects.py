"""The three machines of the dispatch and size benchmarks, each with its rivals' sources."""

import large
from common import FSMC, HERE, run, write

MACHINES = HERE / "machines"
NAMES = ["player", "samek", "large"]
BASELINES = {"flat": "_flat.c", "hierarchical": "_hierarchical.c", "msm": "_msm.cpp"}

# Every contender calls these same functions, which none of them can inline.
ACTIONS = """
bool hashing;
uint64_t action_hash;
#define DEFINE_ACTION(action) \\
    void bench_action_##action(struct bench *self) \\
    { if (__builtin_expect(hashing, 0)) action_hash = action_hash * 33 + __COUNTER__ + 1; }
EACH_ACTION(DEFINE_ACTION)
"""


def write_large(folder):
    root = large.make()
    write(folder / "large.fsm", large.as_fsm(root))
    write(folder / "large_names.h", large.as_names())
    writers = [large.as_flat_switch, large.as_hierarchical_switch, large.as_msm]
    for ending, writer in zip(BASELINES.values(), writers):
        write(folder / f"large{ending}", writer(root))
    return folder


class Subject:
    """Where one machine's sources are, and the folder for what is built from them."""

    def __init__(self, name, parent):
        self.name, self.folder = name, parent / name
        home = write_large(self.folder) if name == "large" else MACHINES
        self.fsm, self.names = home / f"{name}.fsm", home / f"{name}_names.h"
        self.baselines = {rival: home / (name + ending) for rival, ending in BASELINES.items()}
        self.includes = ["-I", MACHINES]
        self.actions = write(self.folder / "actions.c", f'#include "{self.names}"{ACTIONS}')

    def generate(self, level, queued=False):
        """Returns the C file. `queued` gives the machine the default queue in place of none."""
        folder = self.folder / (level.lstrip("-") + "-queued" * queued)
        text = self.fsm.read_text().replace("queue 0;", "") if queued else self.fsm.read_text()
        run(FSMC, "build", write(folder / "bench.fsm", text), level, "-o", folder)
        return folder / "bench.c"
