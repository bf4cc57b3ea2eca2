#!/usr/bin/env python3
"""The prompt, on a pseudo-terminal."""

import os
import pty
import select
import signal
import subprocess
import unittest
from pathlib import Path

MACHINE = Path(os.environ["srcdir"], "tests", "run", "kettle.fsm")
EDITS = "#define HAVE_LIBEDIT" in Path(os.environ["builddir"], "config.h").read_text()
PATIENCE = 60

# A shell ignores Ctrl-C in a job that it puts in the background, and fsmc would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Prompt(unittest.TestCase):
    def setUp(self):
        self.terminal, theirs = pty.openpty()
        self.process = subprocess.Popen(
            [os.environ["FSMC"], "run", MACHINE],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env={**os.environ, "TERM": "dumb", "NO_COLOR": "1", "EDITRC": os.devnull},
        )
        os.close(theirs)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        self.addCleanup(os.close, self.terminal)
        self.unread = ""
        self.type("", "(not started)> ")

    def type(self, keys, *answers):
        """Waits for each answer in turn."""
        os.write(self.terminal, keys.encode())
        for answer in answers:
            while answer not in self.unread:
                ready = select.select([self.terminal], [], [], PATIENCE)[0]
                self.assertTrue(ready, f"no {answer!r} in {self.unread!r}")
                self.unread += os.read(self.terminal, 4096).decode()
            self.unread = self.unread.partition(answer)[2]

    def test_shows_the_states_and_what_can_be_sent(self):
        self.type("set water = 1\n", "\n", "(not started)> ")
        self.type("send press\n", "start", "enter Heating", "can send: press, pour(into: cup")
        self.type("", "next timer: tick 5min", "Heating> ")
        self.type("show\n", "water = 1", "lid_open() = false", "Heating> ")
        self.type("quit\n")
        self.assertEqual(self.process.wait(PATIENCE), 0)

    def test_survives_the_same_mistake_twice(self):
        for _ in range(2):
            self.type("send pres\n", "did you mean 'press'", "(not started)> ")
        self.type("expect boils == 1\n", "boils is 0", "Idle> ")
        self.type("quit\n")
        self.assertEqual(self.process.wait(PATIENCE), 0)

    def test_an_interrupt_ends_only_the_tick(self):
        self.type("set water = 3\n", "\n", "(not started)> ")
        self.type("tick 1ms repeat 4000000000\n", "enter Idle")
        self.process.send_signal(signal.SIGINT)
        self.type("", "interrupted after", "Idle> ")
        self.type("send press\n", "Heating> ")
        self.type("tick 1min repeat 5\n", "Broken> ")
        self.type("quit\n")
        self.assertEqual(self.process.wait(PATIENCE), 0)

    def test_a_long_tick_shows_progress(self):
        self.type("tick 1ms repeat 4000000000\n", "% done")
        self.process.send_signal(signal.SIGINT)
        self.type("", "interrupted after", "Idle> ")

    def test_says_how_to_leave(self):
        self.type("exit\n", "unknown command 'exit'", "'quit' leaves", "(not started)> ")
        self.type(" quit # for now\n")
        self.assertEqual(self.process.wait(PATIENCE), 0)

    @unittest.skipUnless(EDITS, "needs libedit")
    def test_completes_and_remembers(self):
        self.type("set wat\t2\n", "set water = 2", "(not started)> ")
        self.type("sen\tp\t", "press  pour")
        self.type("r\t\n", "Heating> ")
        self.type("\x10\n", "exit  Heating", "Idle> ")
        self.type("expect active(Hea\t)\n", "Heating is not active", "Idle> ")
        # The prompt is printed before the terminal is raw; a completion shows that it now is.
        self.type("send pre\t", "send press")
        self.type("\x03", "^C", "Idle> ")
        self.type("quit\n")
        self.assertEqual(self.process.wait(PATIENCE), 0)


if __name__ == "__main__":
    unittest.main()
