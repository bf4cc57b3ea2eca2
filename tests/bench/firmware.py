"""What firmware really runs: a debounced button and two framers, against hand-written C."""

import functools
import operator
import random
import shutil
import statistics
from pathlib import Path

import cortex
import native
from common import FSMC, median_ratio, print_table, run
from subjects import Subject

LEVELS = ["hand", "-Os", "-O2"]
FLAG, ESCAPE = 0x7E, 0x7D
SENTENCE_BYTES = 1_000_000


def presses() -> bytes:
    """The pin at each millisecond: a glitch, a click and a hold, with bounces at every edge."""
    dice = random.Random(1)
    spans = [(0, 100), (1, 5), (0, 200), (1, 150), (0, 300), (1, 1500), (0, 600)]
    return b"".join(bytes(dice.choices((0, 1), k=8) + [level] * time) for level, time in spans)


def frames(length: int) -> bytes:
    """Frames of random bytes, of which a few are too long."""
    dice = random.Random(1)
    stream = bytearray()
    while len(stream) < length:
        stream.append(FLAG)
        for byte in dice.randbytes(dice.randint(4, 68)):
            stream += bytes([ESCAPE, byte ^ 0x20] if byte in (FLAG, ESCAPE) else [byte])
    return bytes(stream[:length])


def sentences(length: int) -> bytes:
    """Sentences as long as a satellite receiver's, of which one in fifty has a wrong byte."""
    dice = random.Random(1)
    stream = bytearray()
    while len(stream) < length:
        fields = [str(dice.randrange(10 ** dice.randint(1, 5))) for _ in range(dice.randint(6, 17))]
        body = ",".join([dice.choice(["GPGGA", "GPRMC", "GPGSV", "GPVTG"]), *fields])
        checksum = functools.reduce(operator.xor, body.encode())
        sentence = bytearray(f"${body}*{checksum:02X}\r\n".encode())
        if dice.random() < 0.02:
            sentence[dice.randrange(len(sentence))] = dice.randrange(256)
        stream += sentence
    return bytes(stream[:length])


def button(folder: Path) -> None:
    contenders = Subject("button", folder, "TICKS").contenders(LEVELS)
    used = cortex.race(folder, contenders, presses())
    idle = cortex.race(folder, contenders, bytes(cortex.STREAM_LENGTH))
    rows: list[list[object]] = [["", "flash", "stack", "idle tick", "/ hand", "tick in use"]]
    for name, contender in contenders.items():
        count = idle[name].instructions
        counts = [round(count), count / idle["hand"].instructions, round(used[name].instructions)]
        rows.append([name, cortex.flash(folder, contender), used[name].stack, *counts])
    print_table("Cortex-M0: a debounced button, in bytes and instructions", rows)


def stuffing(folder: Path) -> None:
    contenders = Subject("stuffing", folder, "BYTES").contenders(LEVELS)
    runs = cortex.race(folder, contenders, frames(cortex.STREAM_LENGTH))
    hand = runs["hand"]
    rows: list[list[object]] = [["", "flash", "stack", "with CRC", "/ hand", "without", "/ hand"]]
    for name, each in runs.items():
        whole = [round(each.with_actions), each.with_actions / hand.with_actions]
        alone = [round(each.instructions), each.instructions / hand.instructions]
        rows.append([name, cortex.flash(folder, contenders[name]), each.stack, *whole, *alone])
    print_table("Cortex-M0: a framer with byte stuffing, in bytes and instructions a byte", rows)


def nmea(folder: Path, rounds: int) -> None:
    rivals = ["hand", "ragel"] if shutil.which("ragel") else ["hand"]
    if "ragel" not in rivals:
        print("Ragel is left out: install ragel")
    feeds = ["-Os --feed rx", "-O2 --feed rx"] if "--feed" in run(FSMC, "build", "--help") else []
    contenders = Subject("nmea", folder, "BUFFERS").contenders([*rivals, "-Os", "-O2", *feeds])
    programs = {name: native.link(folder, each) for name, each in contenders.items()}
    times = native.race(programs, sentences(SENTENCE_BYTES), rounds)
    rows: list[list[object]] = [["", "ns", *(f"times as fast as {name}" for name in rivals)]]
    for name, own in times.items():
        rows.append([name, statistics.median(own), *(median_ratio(times[r], own) for r in rivals)])
    print_table(f"Time for a byte of NMEA, medians of {rounds} rounds", rows)


def main(folder: Path, rounds: int) -> None:
    if cortex.is_installed():
        button(folder)
        stuffing(folder)
    nmea(folder, rounds)
