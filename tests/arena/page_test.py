#!/usr/bin/env python3
"""The recorded page, in headless Chromium: it plays, scrubs, and lights the right states."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from browser import Browser

ARENA = Path(os.environ["builddir"], "examples/arena/fsm-arena")
KEPT_MAP = Path(__file__).resolve().parent / "kept.map"
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
LIT = """[...document.querySelectorAll('#diagram .lit:not(.arrow)')]
    .map(state => (state.querySelector('text') ?? state).textContent).sort()"""
PICTURE = "document.getElementById('stage').toDataURL()"


def arena(*arguments: object, **environment: str) -> str:
    command = [ARENA, *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, env={**os.environ, **environment}).stdout


def active_at(scene: str, ticks: int, machine: str) -> list[str]:
    """From the summary of a run that ends there, which owes nothing to the recorder."""
    section = re.search(rf"^{machine}: .*\n((?:  .*\n)*)", arena(scene, "--ticks", ticks), re.M)
    return sorted(re.findall(r"(\w+) .* now", section[1]))


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.browser = Browser(CHROMIUM, cls.folder / "profile")
        cls.addClassCleanup(cls.browser.close)

    def show(self, *arguments: object, fragment: str = "#t=0", **environment: str) -> None:
        arena(*arguments, "--record", self.folder / "page.html", **environment)
        self.browser.open(self.folder / "page.html", fragment)

    def text(self, name: str) -> str:
        return self.browser.value(f"document.getElementById('{name}').textContent")

    def time(self) -> int:
        return int(self.browser.value("document.getElementById('scrub').value"))

    def scrub(self, milliseconds: int) -> None:
        self.browser.value(f"""{{ const scrub = document.getElementById('scrub');
            scrub.value = {milliseconds}; scrub.dispatchEvent(new Event('input')); }}""")

    def wait_frames(self, count: int) -> None:
        self.browser.value(f"(async () => {{ for (let i = 0; i < {count}; i++) await new Promise(requestAnimationFrame); }})()")

    def tearDown(self) -> None:
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])
        self.assertEqual(self.browser.seen("Log.entryAdded"), [])
        self.assertEqual(len(self.browser.seen("Network.requestWillBeSent")), 1, "it is not self-contained")

    def test_it_plays_and_pauses(self) -> None:
        self.show("yard", "--ticks", 3600, fragment="")
        first = self.browser.value(PICTURE)
        self.wait_frames(6)
        self.assertGreater(self.time(), 0)
        self.assertNotEqual(self.browser.value(PICTURE), first)
        self.browser.click("#play")
        paused = self.time()
        self.wait_frames(4)
        self.assertEqual((self.time(), self.text("play")), (paused, "Play"))
        self.browser.click("#play")
        self.wait_frames(4)
        self.assertGreater(self.time(), paused)

    def test_it_scrubs_with_the_mouse_and_back(self) -> None:
        self.show("reef", "--ticks", 600)
        start = self.browser.value(PICTURE)
        self.browser.click("#scrub", 0.75)
        self.assertAlmostEqual(self.time(), 7500, delta=300)
        self.assertNotEqual(self.browser.value(PICTURE), start)
        self.scrub(0)
        self.assertEqual(self.browser.value(PICTURE), start)

    def test_it_lights_the_states_that_were_active(self) -> None:
        seen = set()
        for scene, machine in (("yard", "puppy"), ("stealth", "intruder"), ("reef", "hero")):
            self.show(scene, "--ticks", 1200)
            for ticks in (1200, 90, 990, 150, 450, 720, 300):
                self.scrub(ticks * 1000 // 60)
                self.assertEqual(self.browser.value(LIT), active_at(scene, ticks, machine), (scene, ticks))
                seen.add(self.text("active"))
        self.assertGreater(len(seen), 5)

    def test_a_click_on_an_agent_shows_its_machine(self) -> None:
        self.show("stealth", "--map", KEPT_MAP, "--ticks", 60)
        self.assertEqual(self.text("name"), "intruder 0")
        self.browser.click("#stage", 15.5 / 20, 0.53)
        self.assertEqual(self.text("name"), "soldier 3")
        self.assertEqual(self.browser.value(LIT), ["Calm", "March", "Routine", "Watchful"])
        self.assertIn("roleSentry", self.text("fields"))
        if self.browser.value("document.querySelector('#diagram svg') !== null"):
            fill = "getComputedStyle(document.querySelector('.node{} path')).fill"
            self.assertNotEqual(*(self.browser.value(fill.format(kind)) for kind in (".lit", "[id^=state]:not(.lit)")))
        self.browser.click("#cast button:nth-child(2)")
        self.assertEqual((self.text("name"), self.text("active")), ("item 1", "Available"))

    def test_it_keeps_the_region_that_changed_in_view(self) -> None:
        self.browser.resize(900, 600)  # too narrow for the whole diagram
        self.addCleanup(self.browser.resize, 1280, 760)
        (self.folder / "hunt.map").write_text("predator P\nprey f\nmap\n.P....f" + "." * 30 + "\n." * 20)
        self.show("reef", "--map", self.folder / "hunt.map", "--ticks", 30, fragment="#t=0.45&agent=0")
        in_view = """{ const box = document.getElementById('diagram').getBoundingClientRect();
            [...document.querySelectorAll('.node.lit:not(.arrow), li.lit')].filter(state => {
                const {left, right} = state.getBoundingClientRect();
                return left >= box.left && right <= box.right;
            }).map(state => (state.querySelector('text') ?? state).textContent) }"""
        self.assertIn(self.text("active").split(", ")[-1], self.browser.value(in_view))

    def test_it_says_when_and_why_and_misses_no_state(self) -> None:
        self.show("stealth", "--ticks", 1200, fragment="#t=0&agent=4")
        passed = []
        while self.time() < 20000:
            self.browser.press("ArrowDown")
            passed.append((self.time(), self.text("active"), self.browser.value("document.querySelector('#steps button').textContent")))
        for (time, active, step), (_, before, _) in zip(passed[1:-1], passed):
            self.assertTrue(step.startswith(f"{time / 1000:.3f} s"), step)
            if active != before:
                self.assertRegex(step, r"\w+:.* \u2192 \w+")
        self.assertTrue(any(re.search(r"\u2192 \w+ \w+ is ", step) for _, _, step in passed), "no guard's values")
        self.assertTrue(any(a[0] == b[0] and a[1] != b[1] for a, b in zip(passed, passed[1:])), "no state that lasts no time")
        self.assertEqual(self.browser.value("document.querySelector('#timeline .names').textContent"), "soldier")

    def test_the_keys_work_after_a_click(self) -> None:
        self.show("yard", "--ticks", 600)
        for control in ("#overlay", "#scrub", "#cast button", "#diagram .tools button"):
            self.browser.click(control)
            before = self.time()
            self.browser.press("ArrowRight")
            self.assertEqual(self.time(), before + 1000, control)
            self.browser.press(" ")
            self.assertEqual(self.text("play"), "Pause", control)
            self.browser.press(" ")
            self.scrub(1000)

    def test_the_overlay_shows_in_the_yard(self) -> None:
        self.show("yard", "--ticks", 60)
        shown = self.browser.value(PICTURE)
        self.browser.click("#overlay")
        self.assertNotEqual(self.browser.value(PICTURE), shown)

    def test_buttons_keep_their_agents_under_the_pointer(self) -> None:
        names = "[...document.querySelectorAll('#cast button')].map(button => button.textContent.split(' \u00b7')[0])"
        self.show("reef", "--ticks", 1800)
        self.browser.click("#cast button:nth-child(4)")
        before = self.browser.value(names)
        self.assertEqual(self.text("name"), before[3])
        self.scrub(30000)
        self.assertEqual(self.browser.value(names), before)
        self.assertIn("frozen", self.text("cast"))
        self.browser.click("#title")
        self.scrub(30000)
        self.assertNotEqual(self.browser.value(names), before)

    def test_it_fits_a_phone(self) -> None:
        self.browser.resize(360, 700)
        self.addCleanup(self.browser.resize, 1280, 760)
        self.show("stealth", "--ticks", 60, fragment="#t=0&agent=4")
        self.assertEqual(self.browser.value("document.documentElement.scrollWidth"), 360)
        if self.browser.value("document.querySelector('#diagram svg') !== null"):
            height = "document.querySelector('.node.lit text').getBoundingClientRect().height"
            before = self.browser.value(height)
            self.assertGreater(before, 10)
            self.browser.press("+")
            self.assertGreater(self.browser.value(height), before)

    def test_without_a_diagram_it_lists_the_states(self) -> None:
        (self.folder / "puppy.svg").write_text("")
        (self.folder / "puppy.json").write_text("")
        self.show("yard", "--ticks", 60, FSM_ARENA_PATH=str(self.folder))
        self.assertEqual(self.browser.value("document.querySelectorAll('#diagram li.lit').length"), 2)
        self.assertEqual(self.browser.value(LIT), ["Playing", "Wander"])

    def test_the_text_of_a_map_stays_text(self) -> None:
        title = '</script><!--<script><img src=x onerror="document.title=1"> \\ \t&amp; \u2028 Caf\u00e9'
        (self.folder / "odd.map").write_bytes(f'title {title}\nmap\n"#"\n'.encode())
        self.show("stealth", "--map", self.folder / "odd.map", "--ticks", 5)
        self.assertEqual(self.text("title"), title)
        self.assertEqual(self.browser.value("document.images.length"), 0)


if __name__ == "__main__":
    if not CHROMIUM:
        print("SKIP: chromium is not installed")
        sys.exit(77)
    signal.alarm(600)  # a browser that hangs must not hang the test run
    unittest.main()
