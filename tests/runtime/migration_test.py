#!/usr/bin/env python3
"""Edits random machines at random, and migrates running instances between the builds.

migrations.c has the checks. Usage: migration_test.py [COUNT [FIRST-SEED]]
"""

import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from random_test import SCHEDULE, Author, glue_for, run_with

VERSIONS = 3  # as in migrations.c
EDITS = 3
STATE = re.compile(r"^ *(?:state|parallel|final|choice|(?:deep )?history) (\w+)")
PROFILES = ["parts", "whole", "regions", "queues", "finishing", "parts", "agent", "whole"]
SWAPS = [
    (r"\bparallel ", "state "),
    (r"\bstate (?=\w+ \{)", "parallel "),
    (r"\bfinal ", "state "),
    (r"\bstate ", "final "),
    (r"\bdeep history ", "history "),
    (r"(?<!deep )\bhistory ", "deep history "),
    (r"\bafter (?=\d)", "every "),
    (r"\b\d+(?=[mu]?s\b)", "1"),
    (r"(?<=: )[iu](16|32)\b", "u8"),
    (r"(?<=: )[iu]\d+\b", "f32"),
    (r"(?<=^    queue )\d+", "1"),
]


def end_of(lines, start):
    """The line after a member, which indents what it holds."""
    depth = len(lines[start]) - len(lines[start].lstrip())
    end = start + 1
    while end < len(lines) and re.match(rf" {{{depth}}}( |}}|else)", lines[end]):
        end += 1
    return end


def without(lines, name):
    """Deletes a state, and each member that mentions it."""
    kept, at = [], 0
    while at < len(lines):
        is_gone = re.search(rf"\b{name}\b", lines[at])
        kept += [] if is_gone else [lines[at]]
        at = end_of(lines, at) if is_gone else at + 1
    return kept


def restructure(dice, lines, fresh):
    start = dice.choice([at for at, line in enumerate(lines) if STATE.match(line)] or [0])
    end = end_of(lines, start)
    head, block, tail = lines[:start], lines[start:end], lines[end:]
    margin = block[0][: len(block[0]) - len(block[0].lstrip())]
    inner = ["    " + line for line in block]
    region = f"{margin}    state {fresh}R;"
    other = dice.randrange(len(head + tail) + 1)
    return dice.choice(
        [
            without(lines, STATE.sub(r"\1 ", block[0]).split()[0]),
            [*head, f"{margin}state {fresh} {{", *inner, f"{margin}}}", *tail],
            [*head, f"{margin}parallel {fresh} {{", region, *inner, f"{margin}}}", *tail],
            [*head, f"{margin}state {fresh};", *block, *tail],
            [*head, *(line[4:] for line in block[1:-1] if line.startswith(margin + "    ")), *tail],
            [*(head + tail)[:other], *block, *(head + tail)[other:]],
        ]
    )


def edited(dice, files):
    """Any of a designer's edits, which may well not compile."""
    file = dice.choice([next(iter(files)), *files])
    text, fresh, roll = files[file], f"N{dice.randrange(10**6)}", dice.random()
    if roll < 0.3:
        prefixes = dice.choice(["[SFHUC]", "[SFHUC]", "[vetM]"])
        name = dice.choice(re.findall(rf"\b{prefixes}\d+\b", text) or [fresh])
        return {key: re.sub(rf"\b{name}\b", name + fresh, value) for key, value in files.items()}
    if roll < 0.55:
        pattern, replacement = dice.choice(SWAPS)
        spans = [found.span() for found in re.finditer(pattern, text, re.M)]
        start, end = dice.choice(spans or [(0, 0)])
        return {**files, file: text[:start] + replacement + text[end:]} if end else files
    return {**files, file: "\n".join(restructure(dice, text.splitlines(), fresh)) + "\n"}


def with_histories(dice, text):
    """Few random states have a history, and an edit seldom meets what it remembers."""
    lines = text.splitlines()
    for at in reversed(range(len(lines))):
        parent = re.fullmatch(r"( +)(?:state|parallel) \w+ \{", lines[at])
        if parent and any(map(STATE.match, lines[at + 1:end_of(lines, at)])):
            lines.insert(at + 1, f"{parent[1]}    {dice.choice(['', 'deep '])}history Seen{at};")
    return "\n".join(lines) + "\n"


def write(files, folder, old_name, name):
    """Writes a version under its own name, and returns the path of its machine."""
    (folder / name).mkdir(exist_ok=True)
    for file, text in files.items():
        (folder / name / file.replace(old_name, name)).write_text(text.replace(old_name, name))
    return folder / name / f"{name}.fsm"


def compiles(path):
    return subprocess.run([os.environ["FSMC"], "check", path], capture_output=True).returncode == 0


def versions(seed, folder):
    dice, stem = random.Random(seed), f"m{seed}x"
    profile = PROFILES[seed % len(PROFILES)] if seed % 24 < 16 else dice.choice(SCHEDULE)
    files = Author(dice, stem, profile, without=["define"]).files()
    files = {file: with_histories(dice, text) for file, text in files.items()}
    for version in range(VERSIONS):
        name = f"{stem}{version}"
        left = EDITS if version else 0
        while left:
            candidate = edited(dice, files)
            if candidate != files and compiles(write(candidate, folder, stem, name)):
                files, left = candidate, left - 1
        yield write(files, folder, stem, name)


def main():
    count, first = [*map(int, sys.argv[1:]), *(len(PROFILES), 0)[len(sys.argv) - 1:]]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        paths = [path for seed in range(first, first + count) for path in versions(seed, folder)]
        options = [["-Os"], ["-O2"], ["-Os", "--checked"], ["-Os"]]
        glues = [glue_for(path, folder, *options[i % len(options)]) for i, path in enumerate(paths)]
        run_with("migrations.c", paths, glues, folder)


if __name__ == "__main__":
    main()
