#!/usr/bin/env python3
"""Whatever 'fsmc check' accepts gives C without a warning, and DOT that Graphviz takes silently.

Usage: mutation_test.py [COUNT [SEED]]

Makes that many acceptable mutants of the project's machines, one accepted edit after another.
"""

import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

FSMC = os.environ["FSMC"]
SOURCE = Path(os.environ["srcdir"])
STRICT = "-std=c99 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -O1 -c m.c".split()
TOKEN = re.compile(r"'(?:\\.|[^'\\])+'|" r'%\{.*?%\}|"[^"]*"|\d+\.\d\w*|\w+|->|\.\.|<<|>>|&&|\|\||[-+*/%&|^=!<>]=|\S', re.S)
OPTIONS = ["-O2", "--trace", "--reflect", "--checked"]
EDITS_TRIED = 12

NAMES = """self event state id fsm machine result value index size count int class new NULL EOF errno
    assert main node Edge graph strict A_b a_B _ _x x_ x__y uint8_t size_t memcpy init start tick
    fsmrt_time STATES EVENTS dt min active time linux I bool context elapsed seed log seen recorder
    number is_tick i""".split()
COMMENTS = ["*/", "/*", "a\\", "??/", '"<b>&\\N\\l', "é 日本", "", "%s {|}"]
INTERCHANGEABLE = [
    "0 1 2 63 64 127 128 255 256 32767 65535 65536 2147483647 2147483648 4294967295 4294967296 "
    "9223372036854775807 0.0 0.5 1e-45 3.4e38".split(),
    "0ms 1ms 255ms 66s 1193h".split(),
    "+ - * / % << >> & | ^".split(),
    "< <= > >= == !=".split(),
    "= += -= *= /= %= &= |= ^=".split(),
    "bool i8 i16 i32 u8 u16 u32 f32 time".split(),
    "&& ||".split(),
    "true false".split(),
    "min max random".split(),
    "state parallel final".split(),
    "entry during exit".split(),
    "after every".split(),
    "raise send".split(),
    "var input".split(),
    "const def".split(),
]


def tokens_of(path: Path) -> list[str]:
    """The C of a machine is its author's affair, and would not follow a renaming, so it goes."""
    text = path.read_text("utf-8-sig")
    text = re.sub(r"(%\{.*?%\})|//[^\n]*|/\*.*?\*/", lambda m: "%{%}" if m[1] else " ", text, flags=re.S)
    text = re.sub(r"(\btype\s+\w+\s*)%\{%\}", r"\1%{ void * %}", text)
    return TOKEN.findall(re.sub(r"(\b(?:action|query)\b[^;{%]*)%\{%\}", r"\1;", text))


def mutate(words: list[str], generator: random.Random) -> list[str]:
    at = generator.randrange(len(words))
    word = words[at]
    starts = [i + 1 for i, w in enumerate(words) if w in (";", "{", "}")]
    first = generator.randrange(len(starts) - 1)
    start, end = starts[first], starts[min(first + generator.randint(1, 3), len(starts) - 1)]
    roll = generator.random()
    if roll < 0.2:
        return words[:start] + words[end:]
    if roll < 0.3:
        place = generator.choice(starts)
        return words[:place] + words[start:end] + words[place:]
    if roll < 0.35:
        return words[:start] + [f"/// {generator.choice(COMMENTS)}\n"] + words[start:]
    if roll < 0.55 and word.isidentifier():
        name = generator.choice(NAMES)
        return [name if w == word else w for w in words]

    others = [w for w in words if w.isidentifier()]
    if roll < 0.9:
        at = generator.choice([i for i, w in enumerate(words) if kin_of(w)])
        others = kin_of(words[at])
    return words[:at] + [generator.choice(others)] + words[at + 1 :]


def kin_of(word: str) -> list[str]:
    if word[0].isdigit():
        return INTERCHANGEABLE[bool(re.fullmatch(r"[\d.]+(us|ms|s|min|h)", word))]
    return next((group for group in INTERCHANGEABLE if word in group), [])


def run(folder: Path, *command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, capture_output=True, errors="replace", check=False)


def fault_in_mutant(folder: Path, original: Path, generator: random.Random) -> str:
    def accepts(words: list[str]) -> bool:
        (folder / "m.fsm").write_text(" ".join(words), "utf-8")
        status = run(folder, FSMC, "check", f"-I{original.parent}", "m.fsm").returncode
        if status not in (0, 1):
            sys.exit(f"fsmc check exited with {status} on:\n{' '.join(words)}")
        return status == 0 and "machine" in words

    unchanged = words = tokens_of(original)
    if not accepts(words):
        return f"{original} is refused without its C"
    tried = 0
    while tried < EDITS_TRIED or words == unchanged:
        mutant = mutate(words, generator)
        words = mutant if accepts(mutant) else words
        tried += 1
    accepts(words)

    options = [option for option in OPTIONS if generator.random() < 0.4]
    options += generator.choice([[], ["--crowd"], ["--record"]])
    build = run(folder, FSMC, "build", f"-I{original.parent}", *options, "m.fsm")
    if build.returncode != 0:
        return f"{options}: {build.stderr}"
    compiler = [*shlex.split(os.environ["CC"]), f"-I{os.environ['FSMRT_INCLUDE']}", *STRICT]
    for command in (compiler, ["dot", "-Tsvg", "-om.svg", "m.dot"]):
        done = run(folder, *command)
        if done.returncode != 0 or done.stderr:
            return f"{options}: {command[0]}: {done.stderr[:2000]}"
    return ""


def copy_without_c(folder: Path) -> list[Path]:
    """Copies libraries too, for their importers' sake, but returns only the machines."""
    machines = []
    for path in sorted([*SOURCE.glob("examples/**/*.fsm"), *SOURCE.glob("tests/cases/**/*.fsm")]):
        copy = folder / path.relative_to(SOURCE)
        copy.parent.mkdir(parents=True, exist_ok=True)
        words = tokens_of(path)
        copy.write_text(" ".join(words), "utf-8")
        machines += [copy] if "machine" in words else []
    return machines


def main() -> int:
    if not shutil.which("dot"):
        print("SKIP: dot is not installed")
        return 77
    count, seed = (list(map(int, sys.argv[1:])) + [40, 1][len(sys.argv) - 1 :])[:2]
    failures = 0
    with tempfile.TemporaryDirectory() as name:
        originals = copy_without_c(Path(name))
        for number in range(count):
            original = originals[number % len(originals)]
            if fault := fault_in_mutant(Path(name), original, random.Random(f"{seed} {number}")):
                failures += 1
                print(f"mutant {number} of {original.name}: {fault}")
                print(Path(name, "m.fsm").read_text("utf-8"), flush=True)
    print(f"{count - failures} of {count} mutants pass")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
