#!/usr/bin/env python3
"""Wherever a log is cut or damaged, the replay says so, and shows no call that did not happen."""

import os
import subprocess
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
LOG = (HERE / "version-1.bin").read_bytes()
# The first bytes have every kind of record, and the rest is mostly quiet ticks.
PLACES = [*range(1, 160), *range(160, len(LOG), 23)]


def replay(data):
    command = [os.environ["FSMC"], "replay", HERE / "valve.fsm", "-", "--json"]
    done = subprocess.run(command, input=data, capture_output=True, check=False)
    assert done.returncode in (0, 1), done
    return done.returncode, done.stdout.splitlines(), done.stderr.decode()


WHOLE = replay(LOG)[1]


class Damage(unittest.TestCase):
    def test_a_cut_log_gives_the_calls_before_the_cut(self):
        shown = 0
        for place in PLACES:
            status, calls, messages = replay(LOG[:place])
            is_between_calls = place > 2 and 0x80 <= LOG[place - 2] < 0xC0
            self.assertEqual(status, 0 if is_between_calls else 1, place)
            self.assertEqual("cut short" in messages, not is_between_calls, place)
            whole_calls = calls[:-1] if "inside that last call" in messages else calls
            self.assertEqual(whole_calls, WHOLE[: len(whole_calls)], place)
            self.assertGreaterEqual(len(whole_calls), shown, place)
            shown = len(whole_calls)
        self.assertGreater(shown, len(WHOLE) - 10)

    def test_a_flipped_bit_is_noticed(self):
        misread = 0
        for place in PLACES[4:]:
            damaged = bytearray(LOG)
            damaged[place] ^= 1 << place % 8
            _, calls, messages = replay(bytes(damaged))
            self.assertRegex(messages, "damaged|calls are missing|later release", place)
            misread += not set(calls) <= set(WHOLE)
        # Seven bits of check let one in 128 through, until the next call's check.
        self.assertLessEqual(misread, len(PLACES) // 40)


if __name__ == "__main__":
    unittest.main()
