"""Pictures that are easy to misread, of an awkward shape, or slow to lay out."""

from __future__ import annotations

import json
import os
import random
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from legibility import Item, crossed_text, heads_on_tails

EXAMPLES = Path(os.environ["srcdir"], "examples")
DIRECTIONS = ("TB", "LR")


def draw(source: str, *options: str) -> str:
    command = [os.environ["FSMC"], "draw", "-", "-I", str(EXAMPLES / "harvester"), *options]
    return subprocess.run(command, input=source, capture_output=True, text=True, check=True).stdout


def lay_out(source: str, *options: str) -> Item:
    result = subprocess.run(["dot", "-Tjson"], input=draw(source, *options), capture_output=True,
                            text=True, check=True)
    assert not result.stderr, result.stderr
    return json.loads(result.stdout)


def ring(count: int) -> str:
    states = (f"state S{i} {{ on next -> S{(i + 1) % count}; on reset -> S0; }}"
              for i in range(count))
    return f"machine m {{ event next, reset; {' '.join(states)} }}"


def regions(count: int) -> str:
    region = "state A { on go -> B; on stop_everything -> C; } state B { on go -> C; } state C;"
    inside = " ".join(f"state R{i} {{ {region} }}" for i in range(count))
    return f"machine m {{ event go, stop_everything; parallel P {{ {inside} }} }}"


def is_running(process: int) -> bool:
    """One that has ended, but has not been waited for yet, does not count."""
    command = ["ps", "-o", "stat=", "-p", str(process)]
    state = subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()
    return state != "" and not state.startswith("Z")


class Legible(unittest.TestCase):
    def assert_legible(self, source: str) -> None:
        for direction in DIRECTIONS:
            with self.subTest(direction):
                graph = lay_out(source, "--direction", direction)
                self.assertEqual(heads_on_tails(graph), [])
                self.assertEqual(crossed_text(graph), [])

    def test_a_hub_with_wide_captions(self) -> None:
        jobs = [f"a_job_with_a_long_name_{i}" for i in range(4)]
        ways_out = " ".join(f"on {job} -> Job{i};" for i, job in enumerate(jobs))
        ways_back = " ".join(f"state Job{i} {{ on {job} -> Hub; }}" for i, job in enumerate(jobs))
        for hub in (f"state Hub {{ {ways_out} }}",
                    "choice Hub { if busy -> Job0; else if !busy -> Job1; else -> Job3; }"):
            self.assert_legible(f"machine m {{ input busy: bool; event {', '.join(jobs)};"
                                f"state Outer {{ {hub} {ways_back} }} }}")

    def test_arrows_into_a_state_with_text(self) -> None:
        self.assert_legible("""machine m {
            event a, b, c; action keep_the_pump_running_and_the_valve_open();
            state Idle { on a -> First; on b -> Second; on c -> Third; }
            state PumpingWithAVeryLongName {
                during { keep_the_pump_running_and_the_valve_open(); }
                state First { on a -> Second; } state Second { on a -> Idle; } state Third;
            } }""")

    def test_flat_machines(self) -> None:
        for count in range(2, 13):
            dice = random.Random(count)
            events = ", ".join(f"first{i}, second{i}" for i in range(count))
            states = " ".join(f"state S{i} {{ on first{i} -> S{(i + 1) % count};"
                              f"on second{i} -> S{dice.randrange(count)}; }}" for i in range(count))
            self.assert_legible(f"machine m {{ event {events}; {states} }}")

    def test_several_loops(self) -> None:
        self.assert_legible("machine m { event first, second; action f();"
                            "state A { on first -> A { f(); } on second -> A { f(); } } }")


class Shape(unittest.TestCase):
    def assert_about_square(self, source: str, *options: str) -> None:
        _, _, width, height = map(float, lay_out(source, *options)["bb"].split(","))
        self.assertTrue(0.6 < width / height < 1.9, f"{width} by {height}")

    def test_regions_are_packed(self) -> None:
        for count in (7, 16, 30):
            for direction in DIRECTIONS:
                with self.subTest(count=count, direction=direction):
                    self.assert_about_square(regions(count), "--direction", direction)

    def test_nested_regions_and_folded_submachines_are_packed(self) -> None:
        harvester = (EXAMPLES / "harvester/harvester.fsm").read_text()
        self.assert_about_square(harvester)
        self.assert_about_square(harvester, "--fold-submachines")

    def test_a_few_small_regions_stay_side_by_side(self) -> None:
        tops = {item["bb"].split(",")[3] for item in lay_out(regions(3))["objects"]
                if item["name"].startswith("cluster_R")}
        self.assertEqual(len(tops), 1)


class Large(unittest.TestCase):
    def test_only_a_large_layout_is_limited(self) -> None:
        self.assertNotIn("nslimit", draw(ring(10)))
        self.assertIn("nslimit=", draw(ring(100)))
        self.assertIn("nslimit1=", draw(ring(100)))

    def test_a_limited_layout_is_whole_and_legible(self) -> None:
        self.assertIn("nslimit=", draw(ring(50)))
        graph = lay_out(ring(50))
        self.assertEqual(sum(item.get("id", "").startswith("state-") for item in graph["objects"]),
                         50)
        self.assertEqual(heads_on_tails(graph), [])


class Slow(unittest.TestCase):
    """Graphviz is a script here, which says who it is and then never ends."""

    def start(self) -> tuple[subprocess.Popen[bytes], int]:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "m.fsm").write_text("machine m { state A; }")
        (self.folder / "dot").write_text("#!/bin/sh\necho $$ >&2\nexec sleep 60\n")
        (self.folder / "dot").chmod(0o755)
        fsmc = subprocess.Popen(
            [os.environ["FSMC"], "draw", "m.fsm", "-o", "m.svg"], cwd=self.folder, bufsize=0,
            env={**os.environ, "PATH": f"{self.folder}:{os.environ['PATH']}"},
            stderr=subprocess.PIPE, preexec_fn=self.restore_signals)
        assert fsmc.stderr
        self.addCleanup(fsmc.stderr.close)
        self.addCleanup(fsmc.wait)
        self.addCleanup(fsmc.terminate)
        return fsmc, int(fsmc.stderr.readline())

    @staticmethod
    def restore_signals() -> None:
        """A test that runs in the background inherits these as ignored."""
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    def test_fsmc_says_what_is_happening(self) -> None:
        fsmc, _ = self.start()
        assert fsmc.stderr
        self.assertTrue(select.select([fsmc.stderr], [], [], 50)[0])
        self.assertIn(b"Graphviz is still laying out", fsmc.stderr.readline())
        self.assertRegex(fsmc.stderr.readline(), b"--depth.*--focus")

    def test_dot_does_not_outlive_fsmc(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            with self.subTest(number.name):
                fsmc, dot = self.start()
                self.assertTrue(is_running(dot))
                fsmc.send_signal(number)
                self.assertNotEqual(fsmc.wait(), 0)
                self.assertFalse(is_running(dot))
                self.assertEqual(sorted(os.listdir(self.folder)), ["dot", "m.fsm"])


if __name__ == "__main__":
    if not shutil.which("dot"):
        sys.exit(77)
    unittest.main()
