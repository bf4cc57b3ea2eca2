"""The machines that are measured, each with its rivals' sources."""

import large
from common import run, write
from contenders import MACHINES, Contender, generate

NAMES = ["player", "samek", "large"]
SWITCHES = ["flat", "hierarchical"]
GENERATED = ["-Os", "-Os queued", "-O2", "-O2 queued"]

# Every contender calls these same functions, which none of them can inline.
ACTIONS = """
#include "play.h"
#define DEFINE_ACTION(action) \\
    void bench_action_##action(struct bench *self) { note_action(__COUNTER__); }
EACH_ACTION(DEFINE_ACTION)
"""


def write_made_up(root, name, folder):
    write(folder / f"{name}.fsm", large.as_fsm(root))
    write(folder / "large_names.h", large.as_names(root))
    write(folder / f"{name}_flat.c", large.as_flat_switch(root))
    write(folder / f"{name}_hierarchical.c", large.as_hierarchical_switch(root))
    write(folder / f"{name}_msm.cpp", large.as_msm(root))
    return folder


class Subject:
    """One machine's sources: those in machines/, or those written for `root` from large.make."""

    def __init__(self, name, parent, drive="EVENTS", root=None):
        self.name, self.folder, self.drive = name, parent / name, drive
        root = large.make() if name == "large" else root
        self.home = write_made_up(root, name, self.folder) if root else MACHINES
        self.fsm = self.home / f"{name}.fsm"
        self.names = self.home / f"{'large' if root else name}_names.h"
        self.actions = self.home / f"{name}_actions.c"
        if not self.actions.exists():
            self.actions = write(self.folder / "actions.c", f'#include "{self.names}"{ACTIONS}')

    def contender(self, name):
        """A rival, by the ending of its file, or fsmc's options. The word `queued` among those gives
        the machine the default queue in place of none."""
        folder = self.folder / "-".join(name.replace("-", " ").split())
        if not name.startswith("-"):
            source = self.home / f"{self.name}_{name}.c"
            if name == "ragel":
                grammar, source = source.with_suffix(".rl"), self.folder / source.name
                self.folder.mkdir(parents=True, exist_ok=True)
                run("ragel", "-G2", grammar, "-o", source)
            return Contender(source, self.actions, folder, self.drive)
        options = [word for word in name.split() if word != "queued"]
        text = self.fsm.read_text()
        text = text.replace("queue 0;", "") if "queued" in name else text
        drive = "BYTES" if self.drive == "BUFFERS" and "--feed" not in options else self.drive
        return Contender(generate(text, options, folder), self.actions, folder, drive, True)

    def contenders(self, names):
        return {name: self.contender(name) for name in names}
