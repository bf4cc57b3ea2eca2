#!/usr/bin/env python3
"""fsmc view without a browser: whom it answers, what it says of each step, and its files."""

import array
import http.client
import json
import os
import random
import signal
import subprocess
import unittest
from pathlib import Path
from urllib.parse import urlsplit

from viewing import HERE, ViewerCase, eventually, fsmc

STEP, ENTER, EXIT = 0, 8, 9


class ServerTest(ViewerCase):
    def open(self, *arguments, **options):
        self.url = urlsplit(self.serve(*arguments, **options))

    def request(self, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.url.port)
        self.addCleanup(connection.close)
        connection.request("GET" if body is None else "POST", path, body, headers)
        reply = connection.getresponse()
        return reply.status, reply.read()

    def status(self):
        return json.loads(self.request(self.url.path + "status")[1])

    def ask(self, name, body=None, query="", code=200):
        """Asks again, as the page does, if the run begins afresh between the two requests."""
        status, data = eventually(
            lambda: self.request(f"{self.url.path}{name}?run={self.status()['run']}&{query}", body),
            lambda reply: reply[0] != 409,
        )
        self.assertEqual(status, code, data)
        return data

    def words(self):
        eventually(self.status, lambda status: not status["isBehind"])
        words = array.array("I", self.ask("words", query="from=0"))
        return [(word & 15, word >> 4) for word in words]

    def steps(self):
        return sum(tag == STEP for tag, _ in self.words())

    def details(self, steps):
        return json.loads(self.ask("details", ",".join(map(str, steps))))

    def act(self, line, after=None):
        after = self.steps() - 1 if after is None else after
        return json.loads(self.ask("act", line.encode(), f"after={after}"))

    def moves(self):
        names = [state["name"] for state in json.loads(self.ask("machine"))["states"]]
        verbs = {ENTER: "enter", EXIT: "exit"}
        return [f"{verbs[tag]} {names[value]}" for tag, value in self.words() if tag in verbs]

    def test_it_answers_only_its_own_page(self):
        self.open("lift.fsm")
        page = self.url.path
        self.assertEqual(self.url.hostname, "127.0.0.1")
        self.assertRegex(page, r"^/[0-9a-f]{32}/$")
        self.assertEqual(self.request(page)[0], 200)
        self.assertEqual(self.request(page, Host="localhost:9")[0], 200)
        wrong = page[:-2] + ("1" if page[-2] == "0" else "0") + "/"
        for path in ("/", "/status", "/lift.fsm", page[:-2] + "/", wrong, page + "../lift.fsm"):
            self.assertEqual(self.request(path)[0], 403, path)
        for host in ("lift.example", "localhost.example", "127.0.0.1.example", ""):
            self.assertEqual(self.request(page, Host=host)[0], 403, host)
        for name in ("lift.fsm", "viewer.js", "act"):
            self.assertEqual(self.request(page + name)[0], 404, name)
        if Path("/proc/net/tcp").exists():
            listening = f"0100007F:{self.url.port:04X} 00000000:0000 0A"
            self.assertIn(listening, Path("/proc/net/tcp").read_text())
        second = fsmc("view", "lift.fsm", "--port", self.url.port, status=2)
        self.assertIn("cannot listen", second.stderr)
        self.open("lift.fsm")
        self.assertNotEqual(self.url.path, page)

    def test_bad_requests_change_nothing(self):
        self.open("lift.fsm", "lift.script")
        before = self.words()
        for line in ('include "lift.script"', 'save "x"', 'load "x"', "start\nstop", "", "send c"):
            self.assertTrue(self.act(line, after=2), line)
        for body in ("99999", "3,2", "x", "-1"):
            self.ask("details", body, code=400)
            self.ask("diagram", body, code=400)
        self.ask("words", query="from=99999", code=400)
        self.ask("act", "start", "after=99999", code=400)
        self.assertEqual(self.request(self.url.path + "undo?run=0", "")[0], 409)
        self.assertEqual(self.words(), before)

    def test_every_example_goes_as_it_does_under_run(self):
        scripts = sorted((HERE.parents[1] / "examples").glob("*/*.script"))
        for script in [HERE / "lift.script", *scripts]:
            machine = script.with_suffix(".fsm")
            machine = machine if machine.exists() else script.with_name(f"{script.parent.name}.fsm")
            with self.subTest(script=script.name):
                calls = map(json.loads, fsmc("run", machine, script, "--json").stdout.splitlines())
                self.open(machine, script)
                moves = [move for call in calls for move in call["trace"] if move[:5] != "call "]
                self.assertEqual(self.moves(), moves)
                self.assertEqual(self.status()["faults"], [])

    def test_a_step_is_the_same_however_it_is_reached(self):
        self.record(900)
        Path("long.script").write_text(Path("lift.script").read_text().replace("expect", "#") * 30)
        for run in ("lift.log", "long.script"):
            self.open("lift.fsm", run)
            whole = self.details(range(min(self.steps(), 1000)))
            self.assertGreater(len(whole), 600)
            for step in random.Random(1).sample(range(len(whole)), 60):
                self.assertEqual(self.details([step]), [whole[step]], (run, step))
            self.assertEqual(self.details(range(0, len(whole), 7)), whole[::7])

    def test_what_was_done_is_a_script(self):
        self.open("lift.fsm")
        for line in ("start", "send call(2, Way.Up)", "tick 1s", "tick 1s repeat 2", "tick 1s"):
            self.assertEqual(self.act(line), [])
        script = b"start\nsend call(2, Way.Up)\ntick 1s repeat 4\n"
        self.assertEqual(self.ask("script"), script)
        self.act("send alarm", after=4)
        self.assertEqual(self.ask("script"), b"start\nsend call(2, Way.Up)\ntick 1s\nsend alarm\n")
        self.ask("undo", "")
        self.assertEqual(self.ask("script"), script)

    def test_a_log_is_a_script(self):
        self.record(300)
        self.open("lift.fsm", "lift.log")
        script = fsmc("replay", "lift.fsm", "lift.log", "-T", "script").stdout
        self.assertEqual(self.ask("script").decode(), script)
        moves = self.moves()
        self.ask("branch", "", f"after={self.steps() - 1}")
        eventually(self.status, lambda status: not status["isBehind"])
        self.assertEqual(self.moves(), moves)
        self.assertEqual(self.status()["faults"], [])

    def test_a_log_outlives_an_edit(self):
        self.record(60)
        self.open("lift.fsm", "lift.log")
        moves = self.moves()
        self.edit("// Two regions", "// Regions")
        self.assertFalse(eventually(self.status, lambda now: now["edition"] == 1)["simulates"])
        self.edit("state Halted;", "state Halted; state Spare;")
        self.assertTrue(eventually(self.status, lambda now: now["edition"] == 2)["simulates"])
        self.assertEqual((self.moves(), self.status()["faults"]), (moves, []))
        self.edit("after 2s", "after 3s")
        faults = eventually(self.status, lambda now: now["faults"])["faults"]
        self.assertEqual(faults[0]["line"], "expect active(Idle) && active(Open)")

    def test_a_watch_sees_every_step(self):
        self.record(900)
        self.open("lift.fsm", "lift.log")
        loads = [detail["values"][0] for detail in self.details(range(1000))]
        for start in (0, 333):
            load, wrong = json.loads(self.ask("series", "load\nrandom(1, 2)", f"from={start}"))
            changes = [at for at in range(start, 1000) if at == start or loads[at] != loads[at - 1]]
            expected = [(at, loads[at]) for at in changes]
            self.assertEqual(list(zip(load["steps"], load["texts"]))[: len(changes)], expected)
            self.assertIn("random", wrong["error"])

    def test_it_shows_any_instance(self):
        self.record(30)
        other = subprocess.check_output([self.host(), "2", "9"])
        Path("lift.log").write_bytes(Path("lift.log").read_bytes() + other)
        self.open("lift.fsm", "lift.log")
        self.assertEqual((self.status()["instances"], self.status()["instance"]), ([7, 9], 7))
        self.assertEqual(self.moves()[-1], "enter Moving")
        self.ask("instance", "", "id=9")
        self.assertEqual(self.status()["instance"], 9)
        self.assertEqual(self.moves()[-1], "enter Shut")

    def test_a_script_may_include_but_never_writes(self):
        script = 'include "lift.script"\nsave "kept"\nsend alarm\nload "kept"\n'
        Path("outer.script").write_text(script)
        self.open("lift.fsm", "outer.script")
        self.assertEqual(self.moves()[-1], "enter Shut")
        self.assertFalse(Path("kept").exists())
        self.edit("expect calls chime(1)", "expect trips == 9", Path("lift.script"))
        faults = eventually(self.status, lambda status: status["faults"])["faults"]
        self.assertEqual(faults[0]["line"], "expect trips == 9")

    def test_a_line_that_an_edit_spoils_is_kept(self):
        self.open("lift.fsm")
        for line in ("send call(2, Way.Up)", "send alarm"):
            self.act(line)
        self.edit("alarm", "panic")
        errors = eventually(self.status, lambda status: status["errors"])["errors"]
        self.assertEqual(errors[0]["line"], "send alarm")
        self.assertEqual(self.moves()[-1], "enter Moving")
        self.edit("panic", "alarm")
        eventually(self.status, lambda status: not status["errors"])
        self.assertEqual(self.moves()[-1], "enter Halted")

    def test_it_follows_a_file_and_a_named_pipe(self):
        os.mkfifo("pipe")
        Path("file").touch()
        for path in ("file", "pipe"):
            self.open("lift.fsm", path, "--follow")
            for orders, last in ((b"ctt", "enter Open"), (b"c", "enter Moving")):
                with open(path, "wb") as stream:
                    subprocess.run(self.host(), input=orders, stdout=stream, check=True)
                moves = eventually(self.moves, lambda moves: moves[-1:] == [last])
                self.assertEqual(moves[-1], last, path)
                self.assertTrue(self.status()["following"])

    def test_a_damaged_log_shows_what_can_be_read(self):
        self.record(3000)
        log = bytearray(Path("lift.log").read_bytes())
        log[len(log) // 2] ^= 0x15
        Path("lift.log").write_bytes(log)
        self.open("lift.fsm", "lift.log")
        steps = self.steps()
        faults = self.status()["faults"]
        self.assertTrue(1000 < faults[0]["step"] < steps - 1000, faults)
        self.details([faults[0]["step"], steps - 1])
        self.assertEqual(self.status()["faults"], faults)

    def test_perfetto_has_a_track_for_each_region(self):
        self.record(60)
        trace = fsmc("replay", "lift.fsm", "lift.log", "-T", "perfetto").stdout
        events = json.loads(trace)["traceEvents"]
        tracks = {e["tid"]: e["args"]["name"] for e in events if e["name"] == "thread_name"}
        self.assertEqual(list(tracks.values()), ["events", "lift", "Cabin", "Door"])
        stacks = {track: [] for track in tracks}
        stays = []
        for event in events:
            if event["ph"] == "B":
                stacks[event["tid"]].append(event)
            elif event["ph"] == "E":
                begun = stacks[event["tid"]].pop()
                self.assertEqual(begun["name"], event["name"])
                stays.append((tracks[event["tid"]], event["name"], begun["ts"], event["ts"]))
        self.assertFalse(any(stacks.values()))
        self.assertIn(("Cabin", "Moving", 3_800_000, 5_800_000), stays)
        self.assertIn(("Cabin", "Starting", 3_800_000, 3_800_000), stays)
        marks = [(e["ph"], e["name"], e["ts"], e.get("args")) for e in events]
        self.assertIn(("i", "call(6, Way.Up)", 3_800_000, None), marks)
        self.assertIn(("C", "trips", 5_800_000, {"value": 1}), marks)

    def test_a_log_that_fails_is_still_exported(self):
        self.record(60)
        Path("cut.log").write_bytes(Path("lift.log").read_bytes()[:-1])
        done = fsmc("replay", "lift.fsm", "cut.log", "-o", "x.html", status=1)
        self.assertIn("cut short", done.stderr)
        self.assertIn("cut short", Path("x.html").read_text())
        fsmc("replay", "lift.fsm", "lift.script", "-o", "none.html", status=1)
        self.assertFalse(Path("none.html").exists())

    def test_mistakes_in_the_command_line(self):
        Path("bad.script").write_text("send cal\n")
        for arguments, status, message in (
            (["bad.script"], 1, "bad.script:1:6"),
            (["none.log"], 2, "cannot read 'none.log'"),
            (["none.log", "--follow"], 2, "cannot read 'none.log'"),
            (["-o", "x.html", "--follow"], 2, "--follow"),
            (["--port", "70000"], 2, "--port"),
        ):
            self.assertIn(message, fsmc("view", "lift.fsm", *arguments, status=status).stderr)


if __name__ == "__main__":
    signal.alarm(600)
    unittest.main()
