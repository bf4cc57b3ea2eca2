"""The three machines of the dispatch and size benchmarks, each with its rivals' sources."""

import json

import large
from common import FSMC, HERE, run, write

MACHINES = HERE / "machines"
NAMES = ["player", "samek", "large"]
BASELINES = {"flat": "flat.c", "hierarchical": "hierarchical.c", "msm": "msm.cpp"}


def texts(name):
    if name != "large":
        files = {rival: f"{name}_{ending}" for rival, ending in BASELINES.items()}
        return {
            k: (MACHINES / file).read_text() for k, file in {"fsm": f"{name}.fsm", **files}.items()
        }
    root = large.make()
    writers = [large.as_fsm, large.as_flat_switch, large.as_hierarchical_switch, large.as_msm]
    return {key: writer(root) for key, writer in zip(["fsm", *BASELINES], writers)}


class Subject:
    """Lays out one machine's sources in a folder of its own."""

    def __init__(self, name, parent):
        self.name, self.folder = name, parent / name
        sources = texts(name)
        self.fsm = write(self.folder / "bench.fsm", sources["fsm"])
        self.baselines = {k: write(self.folder / file, sources[k]) for k, file in BASELINES.items()}
        self.includes = ["-I", MACHINES, "-I", self.folder]

        words = sources["fsm"].replace("(", " ").split()
        actions = [word for before, word in zip(words, words[1:]) if before == "action"]
        heads = [f"void bench_action_{action}(struct bench *self)" for action in actions]
        events = [
            f"ON_{e.upper()}" for e in json.loads(run(FSMC, "info", self.fsm, "--json"))["events"]
        ]
        names = [f"enum {{ {', '.join(events)} }};", *(head + ";" for head in heads)]
        names.append(f"#define EACH_EVENT(macro) {' '.join(f'macro({event})' for event in events)}")
        write(self.folder / "names.h", "\n".join(names) + "\n")

        # Every contender calls these same functions, which none of them can inline.
        bodies = ['#include "baseline.h"', "uint64_t action_hash;"]
        bodies += [
            f"{h} {{ action_hash = action_hash * 33 + {i + 1}; }}" for i, h in enumerate(heads)
        ]
        self.actions = write(self.folder / "actions.c", "\n".join(bodies) + "\n")

    def generate(self, level, queued=False):
        """Returns the C file. `queued` gives the machine the default queue in place of none."""
        folder = self.folder / (level.lstrip("-") + "-queued" * queued)
        text = self.fsm.read_text().replace("queue 0;", "") if queued else self.fsm.read_text()
        run(FSMC, "build", write(folder / "bench.fsm", text), level, "-o", folder)
        return folder / "bench.c"
