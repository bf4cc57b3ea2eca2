#!/usr/bin/env python3
"""The viewer's page, in headless Chromium, worked by mouse and keyboard."""

import json
import os
import shutil
import signal
import subprocess
import sys
import unittest
from pathlib import Path

from viewing import BUILD, FSMC, HERE, ViewerCase, eventually, fsmc

sys.path.insert(0, str(HERE.parent / "arena"))
from browser import Browser  # noqa: E402

EXAMPLES = HERE.parents[1] / "examples"
CROSS_TOOLS = ("arm-none-eabi-gcc", "qemu-system-arm")
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)


class PageTest(ViewerCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.browser = Browser(CHROMIUM, Path("profile").resolve())
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])
        asked = {e["request"]["url"] for e in self.browser.seen("Network.requestWillBeSent")}
        self.assertEqual([url for url in asked if not url.startswith((self.address, "data:"))], [])
        self.browser.visit("about:blank")

    def open(self, address):
        self.address = address
        self.browser.visit(address)
        self.assertTrue(eventually(lambda: self.texts("#diagram .sheet > *"), bool))

    def view(self, *arguments, **options):
        self.open(self.serve("lift.fsm", *arguments, **options))

    def texts(self, selector):
        return self.browser.value(
            f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.textContent)"
        )

    def expect(self, selector, part):
        text = eventually(lambda: " ".join(self.texts(selector)), lambda text: part in text)
        self.assertIn(part, text)

    def expect_lit(self, *states):
        def lit():
            return self.browser.value(
                "[...document.querySelectorAll('#diagram .node.lit:not(.arrow)')]"
                ".map(state => state.querySelector('text').textContent).sort()"
            )

        self.assertEqual(eventually(lit, lambda names: names == sorted(states)), sorted(states))

    def click(self, selector, part=""):
        """The first of these elements that has the text."""
        self.expect(selector, part)
        self.assertTrue(eventually(lambda: self.texts("body[aria-busy=false] #name"), bool))
        place = self.browser.value(f"""{{
            const found = [...document.querySelectorAll({json.dumps(selector)})]
                .find(element => element.textContent.includes({json.dumps(part)}));
            if (!found.closest("svg")) found.scrollIntoView({{block: "nearest"}});
            const {{x, y, width, height}} = found.getBoundingClientRect();
            ({{x: x + width / 2, y: y + height / 2}}) }}""")
        for kind in ("mousePressed", "mouseReleased"):
            self.browser.call(
                "Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place
            )

    def press(self, *keys):
        for key in keys:
            self.browser.press(key)

    def type(self, selector, text):
        self.browser.value(f"document.querySelector({json.dumps(selector)}).select()")
        self.press(*text, "Enter")

    def check_stepping_and_reasons(self):
        self.expect_lit("Idle", "Shut")
        self.press("Home")
        self.click(".row", "call(3, Way.Up)ignored")
        self.expect("#why", "load is 500")
        self.click("#diagram .arrow text", "load")
        self.expect("#subject .verdict", "Tried and passed over: load is 500")
        self.press("]")
        self.expect("#subject .verdict", "Taken in this step: load is 80")
        self.expect_lit("Starting", "Shut")
        self.expect("#diagram .arrow.lit", "load")
        self.press("ArrowRight")
        self.expect_lit("Moving", "Shut")
        self.expect("#subject .verdict", "Not tried: Idle is not active")
        self.press("ArrowRight")
        self.expect("#why h2", "call(1, Way.Down) deferred")
        self.click("#diagram .arrow text", "after")
        self.expect("#subject .verdict", "Waiting for its timer, which has 2 s left")
        self.press("ArrowRight", "ArrowRight")
        self.expect("#why", "Moving sent it at 2 s")
        self.press("ArrowRight")
        self.expect("#why", "The host sent it, and it was deferred at 0 s")
        self.press("ArrowLeft", "ArrowLeft")
        self.expect("#why", "trips = 1 (was 0)")
        self.expect_lit("Idle", "Shut")

    def test_it_steps_both_ways_and_says_why(self):
        self.view("lift.script")
        self.check_stepping_and_reasons()

    def test_a_page_needs_no_server(self):
        fsmc("view", "lift.fsm", "lift.script", "-o", "lift.html")
        self.open(Path("lift.html").resolve().as_uri())
        self.check_stepping_and_reasons()
        self.press("2")
        self.expect_lit("Cabin", "Door")
        self.record(30)
        fsmc("replay", "lift.fsm", "lift.log", "-o", "lift.html")
        self.open(self.address)
        self.expect_lit("Moving", "Shut")

    def test_it_simulates(self):
        self.view()
        self.type("#values input[aria-label=load]", "401")
        self.click("#power")
        self.expect_lit("Idle", "Shut")
        self.type("#events input", "4")
        self.expect("#why", "load is 401")
        self.type("#values input[aria-label=load]", "heavy")
        self.expect("#errors", "heavy")
        self.type("#values input[aria-label=load]", "9")
        self.click("#values button[aria-label=blocked]")
        self.click("#events button", "call")
        self.expect("#timers", "2 s")
        self.click("#due")
        self.expect_lit("Idle", "Open")
        self.click("#values button[aria-label=blocked]")
        self.expect("#why h2", "set blocked() = false")
        self.browser.value("document.getElementById('speed').value = 10")
        self.click("#play", "Run")
        self.expect_lit("Idle", "Shut")
        self.press(" ")
        link = "document.querySelector('.save').href"
        script = self.browser.value(f"fetch({link}).then(reply => reply.text())")
        self.assertRegex(script, r"send call\(4, Way.Up\)\ntick 2s\n.*\ntick 100ms repeat \d+\n$")
        Path("saved.script").write_text(script + "expect trips == 1 && active(Shut)\n")
        fsmc("run", "lift.fsm", "saved.script")

    def test_an_inner_transition_has_priority(self):
        Path("lift.script").write_text("set keyed = true\nsend alarm\n")
        self.edit("on arrived -> Open;", "on arrived -> Open; on alarm;")
        self.view("lift.script")
        self.click("#diagram .arrow text", "alarm [keyed]")
        self.expect("#subject .verdict", "Taken in this step: keyed is true")
        self.click("#diagram text", "Working")
        self.click("#subject button", "Halted")
        self.expect("#subject .verdict", "has priority")

    def test_it_shows_who_sent_what_to_whom(self):
        self.view("lift.script")
        self.press("m", "m")
        self.expect("#lifelines span", "host Cabin Door")
        self.expect(".row.message", "closed")
        titles = self.browser.value("[...document.querySelectorAll('.row')].map(row => row.title)")
        self.assertIn("Cabin \u2192 Door: arrived", titles)
        self.assertIn("Door \u2192 nobody: closed", titles)
        self.press("m", "/", *"trips")
        self.expect("#count", "2")

    def test_the_timeline_has_a_bar_for_a_state_that_lasts_no_time(self):
        self.view("lift.script")
        self.assertEqual(self.texts("#timeline .names div"), ["lift", "Cabin", "Door"])
        width = self.browser.value("document.querySelector('.track').clientWidth")
        for x in range(0, width // 4, 8):
            self.browser.click(".track", x / width)
            if "Starting" in self.texts("#active button"):
                return
        self.fail("no place on the timeline shows Starting")

    def test_saving_redraws_and_replays(self):
        self.view("lift.script")
        self.edit("after 2s", "after 2s ->")
        self.expect("#errors", "lift.fsm:27")
        self.expect_lit("Idle", "Shut")
        self.edit("after 2s ->", "after 9s")
        self.expect("#diagram", "after 9s")
        self.expect_lit("Moving", "Shut")
        self.assertEqual(self.texts("#errors:not([hidden])"), [])
        self.click("#faults", "1 failure")
        self.expect("#why", "expected the calls chime(1)")

    def test_it_folds_pans_and_zooms(self):
        self.view("lift.script")
        self.click("#diagram text", "Cabin")
        self.press("f")
        self.expect_lit("Cabin", "Shut")
        self.press("f")
        self.expect_lit("Idle", "Shut")
        box = "document.querySelector('.node.lit').getBoundingClientRect().toJSON()"
        first = self.browser.value(box)
        self.press("+")
        zoomed = self.browser.value(box)
        self.assertAlmostEqual(zoomed["width"] / first["width"], 1.3, 1)
        self.press("a")
        self.assertAlmostEqual(self.browser.value(box)["x"] - zoomed["x"], 80, 0)

    def test_keys_work_whatever_has_the_focus(self):
        self.view("lift.script")
        for control in ("#tick", "#speed", "#length", "#filter", "#events select", ".track"):
            self.click("#first")
            self.browser.value(f"document.querySelector('{control}').focus()")
            self.press("ArrowRight" if control in ("#speed", "#events select") else "ArrowDown")
            self.expect("#position", "step 1 of")
        self.browser.value("document.getElementById('last').focus()")
        self.press(" ")
        self.expect("#play", "Pause")

    def test_it_fits_a_phone_in_light_and_dark(self):
        self.browser.resize(360, 700)
        self.addCleanup(self.browser.resize, 1280, 760)
        self.view("lift.script")
        colours = []
        for scheme in ("dark", "light"):
            feature = {"name": "prefers-color-scheme", "value": scheme}
            self.browser.call("Emulation.setEmulatedMedia", features=[feature])
            self.assertEqual(self.browser.value("document.documentElement.scrollWidth"), 360)
            ink = "getComputedStyle(diagram.querySelector('text')).fill"
            colours.append(self.browser.value(ink))
        self.assertNotEqual(*colours)

    def test_comments_and_names_stay_text(self):
        name = "<img src=x><!--<script>.script"
        shutil.copyfile("lift.script", name)
        fsmc("view", "lift.fsm", name, "-o", "lift.html")
        self.open(Path("lift.html").resolve().as_uri())
        self.click("#active button", "Shut")
        self.expect("#subject", """</script><img src=x onerror="document.title='run'"> &amp;""")
        self.expect("#about", name)
        self.assertEqual(self.browser.value("document.images.length"), 0)

    def test_a_running_program_lights_it(self):
        pipe = subprocess.PIPE
        with subprocess.Popen(self.host(), stdin=pipe, stdout=pipe, bufsize=0) as host:
            self.view("--follow", stdin=host.stdout)
            self.expect_lit("Idle", "Shut")
            host.stdin.write(b"c")
            self.expect_lit("Moving", "Shut")
            self.press("ArrowLeft")
            host.stdin.write(b"tt")
            self.expect(".row", "arrived")
            self.expect_lit("Starting", "Shut")
            self.click("#play", "Live")
            self.expect_lit("Idle", "Open")

    def test_the_game_lights_it(self):
        game = [BUILD / "examples/boss/boss", "--record"]
        with subprocess.Popen(game, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as boss:
            self.open(self.serve(EXAMPLES / "boss/boss.fsm", "--follow", stdin=boss.stdout))
            self.press("/", *"weight 3")
            self.click(".row", "Fireball.Windup")
            self.expect_lit("Wary", "Windup")
            self.expect("#why", "weight 5 if is_near \u2192 Swipedistance is 1")
            self.expect("#defs", "is_nearfalse")
            self.click("#why button", "weight fury")
            self.expect("#subject .verdict", "Not chosen: its weight is 0")
            self.assertEqual(self.texts("#faults:not([hidden])"), [])
            boss.kill()

    @unittest.skipUnless(all(map(shutil.which, CROSS_TOOLS)), "it needs a Cortex-M toolchain")
    def test_firmware_lights_it_through_its_uart(self):
        os.mkdir("firmware")
        for name in ("Makefile", "board.h", "cortex_m.c", "cortex_m.ld", "lock.fsm", "main.c"):
            shutil.copyfile(EXAMPLES / "firmware" / name, Path("firmware", name))
        command = [os.environ["MAKE"], "-s", "-C", "firmware", f"FSMC={FSMC}", "view"]
        options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        environment = {**os.environ, "MAKEFLAGS": ""}
        with subprocess.Popen(command, env=environment, start_new_session=True, **options) as make:
            try:
                said = sorted(make.stdout.readline().decode().strip() for _ in range(2))
                self.assertIn("ready", said[0])
                self.open(said[1])
                self.expect_lit("Locked")
                make.stdin.write(b"9999123")
                self.expect("#values", "typed123digits3failures1")
                make.stdin.write(b"4")
                self.click(".row", "Open")
                self.expect_lit("Open")
                self.expect("#why", "typed is 1234")
                self.expect("#why", "bolt(true)")
                self.assertEqual(self.texts("#faults:not([hidden])"), [])
            except BaseException:
                os.killpg(make.pid, signal.SIGKILL)
                raise
            make.communicate(b"q")
        self.assertEqual(make.returncode, 0)

    def test_a_condition_is_a_breakpoint_in_both_directions(self):
        self.record(900)
        self.view("lift.log")
        self.type("#expression", "lod > 400")
        self.expect("#errors", "did you mean 'load'?")
        self.type("#expression", "load > 400 && active(Idle)")
        self.expect("#subject", "false to true \u00b7 changed 2 times in this run")
        self.expect("#timeline .names .plot", "load > 400")
        self.press("Home", "]")
        self.expect("#why", "load = 420 (was 400)")
        self.expect("#watches", "true")
        self.press("End", "[", "[")
        self.expect("#watches", "true")

    def test_an_arrow_leads_to_whatever_blocked_it(self):
        Path("cool.fsm").write_text("""machine cool { timer rest; event go, trip;
            state A { on go if rest == 0s -> B; on trip { rest = 5s; } } state B; }""")
        Path("cool.script").write_text("tick 1s\nsend trip\ntick 1s\nsend go\nsend go\ntick 9s\n")
        self.open(self.serve("cool.fsm", "cool.script"))
        self.click("#diagram .arrow text", "go")
        self.expect("#subject", "never taken in this run \u00b7 passed over 2 times")
        self.click("#subject button", "last chance at 2 s")
        self.expect("#subject .influence", "rest has 4 s left, set at 1 s by trip")
        self.click("#subject button", "set at 1 s")
        self.expect("#why", "rest = 5s")
        self.expect("#diagram .arrow.lit", "trip")

    def test_a_log_can_be_taken_over(self):
        self.record(30)
        self.view("lift.log")
        self.click(".row", "call(6")
        self.expect_lit("Starting", "Shut")
        self.click("#branch")
        self.expect("#simulate:not([hidden])", "alarm")
        self.click("#events button", "alarm")
        self.expect_lit("Halted")
        self.press("u", "u")
        self.expect("#recorded:not([hidden])", "Simulate")
        self.expect_lit("Moving", "Shut")

    def test_it_fades_what_was_never_reached(self):
        self.view("lift.script")
        self.press("c")
        self.expect("#diagram .node.unreached:not(.arrow)", "Halted")
        self.assertEqual(len(self.texts("#diagram .node.unreached:not(.arrow)")), 1)
        self.expect("#diagram", "chime")
        self.press("e")
        self.assertFalse(eventually(lambda: "chime" in self.texts("#diagram")[0], lambda a: not a))

    def test_a_long_log_lists_only_what_is_in_view(self):
        self.record(200_000)
        self.view("lift.log")
        self.expect("#clock", "10:33:20")
        self.browser.click(".track", 0.5)
        self.expect("#clock", "5:1")
        self.press("ArrowRight")
        self.expect(".row.current time", "5:1")
        self.assertLess(len(self.texts(".row")), 50)


if __name__ == "__main__":
    if not CHROMIUM or not shutil.which("dot"):
        print("SKIP: chromium or Graphviz is not installed")
        sys.exit(77)
    signal.alarm(600)  # a browser that hangs must not hang the test run
    unittest.main()
