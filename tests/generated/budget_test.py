#!/usr/bin/env python3
"""Past their budgets, -O2 and --crowd leave work to the runtime, and the machine still behaves."""

import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "differential"))

from toolchain import INSTRUCTION_SETS, processor_runs  # noqa: E402

HOST = r"""
#include "ring.h"
#include <stdio.h>
#include <stdlib.h>

enum { MEMBERS = 2101 }; /* more than a batch, and no whole number of vectors */

/* Members start out of step, and each must add its own state's number on every tick of a lap. */
int main(void)
{
    ring_crowd crowd;
    ring one;
    const ring_event next = ring_make_next();
    void *memory = malloc(ring_crowd_bytes(MEMBERS));
    ring_crowd_init(&crowd, memory, MEMBERS);
    ring_crowd_start(&crowd, 0, MEMBERS);
    for (size_t i = 0; i < MEMBERS; i++) {
        for (size_t step = 0; step < i % RING_STATES; step++)
            ring_crowd_dispatch(&crowd, i, &next);
        crowd.sent[i] = 0;
    }
    for (size_t lap = 0; lap < RING_STATES; lap++) {
        ring_crowd_tick(&crowd, 0, MEMBERS, 1);
        for (size_t i = 0; i < MEMBERS; i++) {
            if ((size_t)crowd.ticked[i] != (i + lap) % RING_STATES)
                return 1;
            crowd.ticked[i] = 0;
            ring_crowd_dispatch(&crowd, i, &next);
        }
    }
    ring_crowd_get(&crowd, 0, &one);
    printf("%s %ld", ring_state_name(ring_current(&one)), (long)one.sent);
    free(memory);
    return 0;
}
"""


def ring(states, events=0, repeats=1):
    """State i adds i to `ticked` on each tick, and `repeats` times i to `sent` as it is left."""
    lines = ["machine ring { var ticked: i32; var sent: i32; event next;"]
    lines += [f"event e{i};" for i in range(events)]
    for i in range(states):
        effect = f"sent += {i}; " * repeats
        lines.append(f"state S{i} {{ during {{ ticked += {i}; }}")
        lines.append(f"on next -> S{(i + 1) % states} {{ {effect} }} }}")
    return "\n".join([*lines, "}"])


def words(name):
    return shlex.split(os.environ.get(name, ""))


class Budget(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def call(self, *command):
        return subprocess.check_output(command, cwd=self.folder, text=True)

    def generate(self, text, option):
        (self.folder / "ring.fsm").write_text(text)
        self.call(os.environ["FSMC"], "build", "-Wno-unused", option, "ring.fsm")
        return (self.folder / "ring.c").read_text()

    def check_lap(self, states, events=0, repeats=1, flags=()):
        source = self.generate(ring(states, events, repeats), "--crowd")
        (self.folder / "host.c").write_text(HOST)
        include = ["-I", os.environ["FSMRT_INCLUDE"]]
        sources = ["host.c", "ring.c", os.environ["FSMRT_LIB"]]
        flags = [*words("CFLAGS"), "-O0", *flags, *include]
        self.call(*words("CC"), *flags, *sources, *words("LDFLAGS"))
        self.assertEqual(self.call("./a.out"), f"S0 {sum(range(states)) * repeats}")
        return source

    def test_more_cells_than_a_table_holds(self):
        source = self.check_lap(states=130, events=300)
        self.assertNotIn("ring_fsm_cases", source)
        self.assertNotIn("ring_fsm_rows", source)

    def test_more_code_than_the_budget(self):
        source = self.check_lap(states=40, repeats=400)
        self.assertIn("ring_fsm_by_rows", source)

    def test_more_rows_than_a_crowd_has(self):
        self.check_lap(states=300)
        said = self.call(os.environ["FSMC"], "info", "--crowd", "ring.fsm")
        self.assertIn("255 of 300 leaves on the vector path", said)

    def test_what_a_crowd_says_it_cannot_do(self):
        for during, reason in (
            ("n += n; " * 2000, "has too much to work out"),
            ("mine = yours;", "copies an opaque value"),
        ):
            data = "type thing %{ int %} var mine: thing; input yours: thing; var n: u8;"
            self.generate(f"machine ring {{ {data} state S {{ during {{ {during} }} }} }}", "--crowd")
            said = self.call(os.environ["FSMC"], "info", "--crowd", "ring.fsm")
            self.assertIn(f"S is off the path: it {reason}", said)

    def test_each_size_of_table_with_each_instruction_set(self):
        for name, flags in INSTRUCTION_SETS.items():
            if processor_runs(words("CC"), flags):
                for states in (8, 9, 16, 17, 33, 65, 129, 256):
                    with self.subTest(name, states=states):
                        self.check_lap(states, flags=flags)

    def test_fused_code_stops_growing(self):
        def extra(states):
            text = ring(states, repeats=10)
            return len(self.generate(text, "-O2")) - len(self.generate(text, "-Os"))

        self.assertLess(extra(12000), 1.5 * extra(4000))


if __name__ == "__main__":
    unittest.main()
