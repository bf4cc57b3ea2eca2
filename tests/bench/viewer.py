"""How soon the viewer shows a log of a million calls, and how it keeps up with scrubbing."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

from common import CC, FSMC, HERE, HOST_FLAGS, build_runtime, print_table, run, write

sys.path.insert(0, str(HERE.parent / "arena"))
from browser import Browser  # noqa: E402

BOSS = HERE.parent.parent / "examples/boss/boss.fsm"
# The player circles, so an input changes before every tick. A boss that falls is started again.
HOST = """
#include "boss.h"
#include <stdio.h>
void boss_action_telegraph(boss *self, boss_move move) {}
void boss_action_strike(boss *self, boss_move move) {}
void boss_action_roar(boss *self, bool is_desperate) {}
void boss_action_approach(boss *self, float seconds) {}
int main(void)
{
    static uint8_t ring[4096], bytes[4096];
    fsmrt_recorder recorder;
    boss foe;
    fsmrt_recorder_init(&recorder, ring, sizeof ring);
    boss_init(&foe);
    boss_record(&foe, &recorder, 1);
    for (int call = 0; call < 1000000; call++) {
        foe.distance = (float)(call % 700) / 100;
        if (boss_finished(&foe)) {
            boss_stop(&foe);
        } else if (!boss_in(&foe, BOSS_STATE_ALIVE)) {
            foe.health = 18;
            boss_start(&foe);
        } else if (call % 500 < 100 && call % 25 == 0) {
            boss_send_hit(&foe, 1);
        } else {
            boss_tick(&foe, 16);
        }
        fwrite(bytes, 1, fsmrt_recorder_read(&recorder, bytes, sizeof bytes), stdout);
    }
}
"""
SETTLED = """new Promise(done => setInterval(() => document.body?.ariaBusy === "false" &&
    !about.textContent.includes("reading") && done(), 2))"""
# The milliseconds that the page works on each move of the pointer, and until the reasons are there.
STOPWATCH = """window.drawn = []; window.explained = []; let began;
    addEventListener("pointermove", () => began = performance.now(), true);
    addEventListener("pointermove", () => {
        document.body.offsetHeight;
        drawn.push(performance.now() - began);
    });
    new MutationObserver(() => document.body.ariaBusy === "false" && began &&
        explained.push(performance.now() - began)).observe(document.body, {attributes: true})"""


def record(folder: Path) -> Path:
    library = build_runtime(folder / "runtime", CC, HOST_FLAGS)
    write(folder / "host.c", HOST)
    run(FSMC, "build", "--record", BOSS, "-o", folder)
    sources = [folder / "host.c", folder / "boss.c", library]
    run(*CC, *HOST_FLAGS, "-w", f"-I{library.parent}", *sources, "-o", folder / "host")
    (folder / "boss.log").write_bytes(subprocess.check_output(folder / "host"))
    return folder / "boss.log"


def scrub(browser: Browser) -> None:
    box = browser.value("document.querySelector('.track').getBoundingClientRect().toJSON()")
    browser.value(STOPWATCH)
    for move, kind in enumerate(["mousePressed", *["mouseMoved"] * 98, "mouseReleased"]):
        place = {"x": box["x"] + box["width"] * (move + 0.5) / 100, "y": box["y"] + 9}
        browser.call("Input.dispatchMouseEvent", type=kind, button="left", **place)
        browser.value(SETTLED)


def main(folder: Path, rounds: int) -> None:
    log = record(folder / "viewer")
    browser = Browser("chromium", folder / "viewer/profile")
    opening, drawn, explained = [], [], []
    for _ in range(rounds):
        began = time.monotonic()
        command = [FSMC, "view", BOSS, log]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            browser.visit(server.stdout.readline().decode().strip())
            browser.value(SETTLED)
            opening.append((time.monotonic() - began) * 1000)
            scrub(browser)
            drawn += browser.value("drawn")
            explained += browser.value("explained")
            server.terminate()
    browser.close()
    rows = [("milliseconds", "median", "slowest")]
    results = {"to open": opening, "to draw a step": drawn, "to explain it": explained}
    for name, times in results.items():
        rows.append((name, round(statistics.median(times), 1), round(max(times), 1)))
    print_table("The viewer, on a million calls of the boss", rows)
