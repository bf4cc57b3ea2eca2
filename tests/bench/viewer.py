"""How soon the viewer shows a log of a million calls, and how it keeps up with scrubbing."""

import os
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
    for (int call = 0; call < CALLS; call++) {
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
SETTLED = """new Promise(done => {
    const look = () => document.body.ariaBusy === "false" &&
        !about.textContent.includes("reading") && done(observer.disconnect());
    const observer = new MutationObserver(look);
    observer.observe(document.body, {attributes: true});
    observer.observe(about, {childList: true});
    look();
})"""
MOVES = 100


def record(folder: Path, calls: int) -> Path:
    library = build_runtime(folder / "runtime", CC, HOST_FLAGS)
    write(folder / "host.c", HOST)
    run(FSMC, "build", "--record", BOSS, "-o", folder)
    sources = [folder / "host.c", folder / "boss.c", library]
    flags = [*HOST_FLAGS, "-w", f"-I{library.parent}", f"-DCALLS={calls}"]
    run(*CC, *flags, *sources, "-o", folder / "host")
    (folder / "boss.log").write_bytes(subprocess.check_output(folder / "host"))
    return folder / "boss.log"


def scrub(browser: Browser) -> None:
    """Drags along the whole timeline, and waits at each place for the step's reasons."""
    box = browser.value("document.querySelector('.track').getBoundingClientRect().toJSON()")
    for move, kind in enumerate(["mousePressed", *["mouseMoved"] * (MOVES - 2), "mouseReleased"]):
        place = {"x": box["x"] + box["width"] * (move + 0.5) / MOVES, "y": box["y"] + 9}
        browser.call("Input.dispatchMouseEvent", type=kind, button="left", **place)
        browser.value(SETTLED)


def read_clocks(browser: Browser, server: int) -> list[float]:
    """The time, and the processor time of the server with its children and of the page's thread."""
    ticks = sum(map(int, Path(f"/proc/{server}/stat").read_text().split()[13:17]))
    metrics = {m["name"]: m["value"] for m in browser.call("Performance.getMetrics")["metrics"]}
    return [time.monotonic(), ticks / os.sysconf("SC_CLK_TCK"), metrics["TaskDuration"]]


def main(folder: Path, rounds: int) -> None:
    log = record(folder / "viewer", 1_000_000)
    browser = Browser("chromium", folder / "viewer/profile")
    browser.call("Performance.enable", timeDomain="threadTicks")
    opening, moving = [], []
    for _ in range(rounds):
        began = [time.monotonic(), 0, 0]
        command = [FSMC, "view", BOSS, log]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            browser.visit(server.stdout.readline().decode().strip())
            browser.value(SETTLED)
            opened = read_clocks(browser, server.pid)
            scrub(browser)
            ended = read_clocks(browser, server.pid)
            server.terminate()
        opening.append([(b - a) * 1000 for a, b in zip(began, opened)])
        moving.append([(b - a) * 1000 / MOVES for a, b in zip(opened, ended)])
    browser.close()
    rows = [("median milliseconds", "elapsed", "server's processor", "page's processor")]
    for name, times in (("to open", opening), ("for a move of the pointer", moving)):
        rows.append((name, *(float(statistics.median(column)) for column in zip(*times))))
    print_table("The viewer, on a million calls of the boss", rows)
