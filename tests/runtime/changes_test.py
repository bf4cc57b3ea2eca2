#!/usr/bin/env python3
"""A save or a running instance outlives changes to its machine, or says why not. The cases are in changes.txt."""

import os
import shlex
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

HERE = Path(__file__).resolve().parent
CC = shlex.split(" ".join(os.environ[name] for name in ("CC", "CFLAGS", "LDFLAGS")))
CC += ["-O0", "-I", os.environ["FSMRT_INCLUDE"]]
WIDE = " ".join(f"state Filler{i};" for i in range(300))
BELL = """submachine bell {
    var rings: u8; event ring;
    state Armed { entry { rings += 10; send ring after 1s; } on ring { rings += 1; } }
}"""


def run(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout


def build(old: str, new: str) -> None:
    for name, body in ("old", old), ("m", new):
        Path(f"{name}.fsm").write_text(f"{BELL} machine {name} {{ {body.replace('WIDE', WIDE)} }}")
        run(os.environ["FSMC"], "build", "--reflect", f"{name}.fsm")
    run(*CC, "player.o", "old.c", "m.c", os.environ["FSMRT_LIB"], "-o", "player")


def play(words: str) -> str:
    return " ".join(run("./player", *words.split()).split()).removesuffix(" |")


def check(name: str, seen: str, expected: str) -> bool:
    if seen != expected:
        print(f"FAIL: {name}\n  expected: {expected}\n  got:      {seen}")
    return seen == expected


def forged(content: bytes) -> str:
    """Frames a save as docs/saving.md says, with zlib's checksum."""
    head = b"FSMS" + (len(content) + 12).to_bytes(4, "little") + content
    Path("save").write_bytes(head + zlib.crc32(head).to_bytes(4, "little"))
    return play("load show")


def check_format() -> list[bool]:
    build("state A;", "var n: i16; state A; state B { state C; }")
    clock = b"\xe8\x07\x00"
    cases = {
        b"\x01\x01m" + clock + b"S\x03B.C" + b"F\x01n-\xac\x02": "C n=-300",
        b"\x03 anything": "the save needs a newer release: | A n=0",
        b"\x02\x01m" + clock + b"S\x01A" + b"C\x01t\x05" + b"E\x01A\x05": "A n=0",
        b"\x02\x01m" + clock + b"S\x01A" + b"C\x01t\x00": "the save is damaged: | A n=0",
        b"\x01\x01m" + clock + b"S\x01A" + b"E\x01A\x05": "the save is damaged: | A n=0",
        b"\x01\x02\x1bx" + clock: "the save is of another machine: ?x | A n=0",
        b"\x01\x01m" + clock + b"S\x01AS\x01B": "the state does not fit with the other saved ones: B | A n=0",
        b"\x01\x01m" + clock + b"S\x7fA": "the save is damaged: | A n=0",
        b"\x01\x01m" + clock + b"F\x01n+\xff\xff\xff\xff\x7f": "the save is damaged: | A n=0",
        b"\x01\x01m" + clock + b"?": "the save is damaged: | A n=0",
    }
    return [check(repr(content), forged(content), expected) for content, expected in cases.items()]


def check_change(text: str) -> bool:
    case = dict(line.split(None, 1) for line in text.splitlines())
    name, before, after = case["case"], case.get("before", ""), case.get("after", "")
    build(case["old"], case["new"])
    play(f"old {before} save")
    gentle = case.get("gently", case["expect"])
    seen = "" if "show" in after or "gently" not in case else "show"
    return all(
        [
            check(name, play(f"load {after}"), case["expect"]),
            check(f"{name}, leniently", play(f"lenient {after} {seen}"), gentle),
            check(f"{name}, migrated", play(f"old {before} migrate {after} {seen}"), case.get("moved", gentle)),
        ]
    )


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        run(*CC, "-c", HERE / "player.c")
        cases = (HERE / "changes.txt").read_text().split("\n\n")[1:]
        results = [*map(check_change, cases), *check_format()]
    print(f"{sum(results)} of {len(results)} cases pass")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
