#!/usr/bin/env python3
"""Verdicts come as they are reached, and whatever ends the work early still leaves a report."""

import json
import os
import pty
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

FSMC = Path(os.environ["builddir"], "fsmc", "fsmc").resolve()

# The first claim breaks at once. No engine can decide the second in less than hours.
MACHINE = """machine slow {
    var n: u32;
    var lit: bool;
    event up;
    assert always !lit;
    assert always n != 4000000001;
    state A { on up { n += 1; lit = true; } }
}
"""
ENDLESS = ["--max-states", "500000000"]


class Terminal(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "slow.fsm").write_text(MACHINE)

    def start(self, *options, stderr=subprocess.DEVNULL):
        process = subprocess.Popen(
            [FSMC, "verify", "slow.fsm", *options],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.addCleanup(process.kill)
        return process

    def test_an_interrupt_keeps_what_is_known(self):
        with self.start(*ENDLESS, "-o", "broken.script") as process:
            while not process.stdout.readline().startswith("broken     always !lit"):
                self.assertIsNone(process.poll())
            process.send_signal(signal.SIGINT)
            rest = process.stdout.read()
        self.assertEqual(process.returncode, -signal.SIGINT)
        self.assertIn("undecided  always n != 4000000001", rest)
        self.assertIn("Interrupted.", rest)
        self.assertIn("send up", (self.folder / "broken.script").read_text())

    def test_a_timeout_leaves_claims_undecided(self):
        with self.start(*ENDLESS, "--claim", "6", "--timeout", "0.1") as process:
            report = process.stdout.read()
        self.assertEqual(process.returncode, 3)
        self.assertIn("undecided  always n != 4000000001", report)
        self.assertIn("Stopped after 0.1 seconds (--timeout).", report)

    def test_a_terminal_shows_progress(self):
        ours, theirs = pty.openpty()
        with self.start(*ENDLESS, "--claim", "6", stderr=theirs) as process:
            shown = b""
            while b" on line 6" not in shown:
                shown += os.read(ours, 1000)
            process.terminate()
            self.assertNotIn("\r", process.stdout.read())
        os.close(ours)
        os.close(theirs)

    def test_json(self):
        with self.start("--json", "--claim", "5", "--claim", "runs away") as process:
            report = json.load(process.stdout)
        self.assertEqual(process.returncode, 1)
        broken, proved = report["claims"]
        self.assertEqual(
            [broken[key] for key in ("claim", "file", "line", "verdict", "engine", "shortest")],
            ["always !lit", "slow.fsm", 5, "broken", "search", True],
        )
        self.assertIn("start\nsend up\n", broken["script"])
        self.assertEqual((proved["claim"], proved["verdict"]), ("nothing runs away", "proved"))
        self.assertFalse(report["stopped"])


if __name__ == "__main__":
    unittest.main()
