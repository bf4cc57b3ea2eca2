#!/usr/bin/env python3
"""The source keeps to the conventions of docs/architecture.md."""

import graphlib
import os
import re
import shlex
import subprocess
import unittest
from collections import defaultdict
from pathlib import Path

TOP = Path(__file__).resolve().parents[2] / "fsmc"
BUILD = Path(os.environ["builddir"]) / "fsmc"
# A build in the source tree leaves these beside the sources. The files for Windows have no objects.
GENERATED = {"grammar", "scanner", "embedded"}
SOURCES = {
    path.relative_to(TOP): path.read_text()
    for path in TOP.rglob("*.[ch]")
    if path.stem not in GENERATED and "windows" not in str(path.relative_to(TOP))
}
SYSTEM_HEADER = re.compile(r"^#include <(sys/\w+|unistd|fcntl|signal|spawn|termios|time)\.h>", re.M)
TYPE_NAME = re.compile(r"^(?:\}|typedef [^;(]*\}|typedef VECTOR\(.*\)) (\w+);", re.M)


def symbols(source, option):
    listing = subprocess.check_output(["nm", "-gP", option, BUILD / source.with_suffix(".o")])
    return {line.split()[0] for line in listing.decode().splitlines()}


USED = {source: symbols(source, "-u") for source in SOURCES if source.suffix == ".c"}


class Conventions(unittest.TestCase):
    def test_only_the_platform_layer_touches_the_system(self):
        folders = {path.parts[0] for path, text in SOURCES.items() if SYSTEM_HEADER.search(text)}
        self.assertEqual(folders, {"platform"})
        opening = {path.parts[0] for path, used in USED.items() if used & {"fopen", "getenv"}}
        self.assertEqual(opening, {"platform"})

    def test_the_library_neither_prints_nor_exits(self):
        noisy = {"stdout", "stderr", "printf", "puts", "putchar", "exit"}
        found = {
            str(path)
            for path, used in USED.items()
            if used & noisy and path.parts[0] not in ("cli", "platform")
        }
        self.assertEqual(found, {"base/arena.c"})

    def test_a_type_name_has_one_meaning(self):
        places = defaultdict(list)
        for path, text in SOURCES.items():
            for name in TYPE_NAME.findall(text):
                places[name].append(str(path))
        self.assertEqual(places["Value"], ["model/expr.h"])
        self.assertEqual({name: paths for name, paths in places.items() if len(paths) > 1}, {})

    def test_all_headers_compile_in_one_file(self):
        text = "".join(f'#include "{path}"\n' for path in sorted(SOURCES) if path.suffix == ".h")
        folders = [TOP, BUILD, TOP.parent / "runtime"]
        command = [*shlex.split(os.environ["CC"]), "-std=c11", "-Werror", "-fsyntax-only", "-xc"]
        command += [f"-I{folder}" for folder in folders]
        subprocess.run([*command, "-"], input=text.encode(), check=True)

    def test_no_files_call_each_other_in_a_circle(self):
        """The folders left out descend recursive grammars, or list commands that list them."""
        recursive = ("syntax", "model", "import", "cli")
        files = [path for path in USED if path.parts[0] not in recursive]
        homes = {name: path for path in files for name in symbols(path, "--defined-only")}
        calls = {path: {homes[name] for name in USED[path] if name in homes} for path in files}
        self.assertTrue(any(calls.values()))
        graphlib.TopologicalSorter(calls).prepare()


if __name__ == "__main__":
    unittest.main()
