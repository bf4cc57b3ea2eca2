#!/usr/bin/env python3
"""The source keeps to the table of folders in docs/architecture.md, and no includes form a cycle."""

import graphlib
import re
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
ROW = re.compile(r"^\| `((?:fsmc/)?\w+)` \|.*\| `(.*)` \|(.*)\|$", re.M)
ROWS = ROW.findall((TOP / "docs/architecture.md").read_text())
FOLDERS = {Path(path).name: TOP / path for path, _, _ in ROWS}
USES = {Path(path).name: re.findall(r"`(\w+)`", uses) for path, _, uses in ROWS}


def reach(name):
    return {name}.union(*map(reach, USES[name]))


def includes(source):
    names = re.findall(r'^#include "(fsmrt\w*\.h|[\w/]+/\w+\.h)"', source.read_text(), re.M)
    return [TOP / ("fsmc" if "/" in name else "runtime") / name for name in names]


def folder_of(path):
    return next(name for name, folder in FOLDERS.items() if folder in path.parents)


INCLUDES = {
    source: includes(source) for folder in FOLDERS.values() for source in folder.rglob("*.[chly]")
}


class Layers(unittest.TestCase):
    def test_the_table_has_every_folder(self):
        folders = {path.parent for path in TOP.glob("fsmc/*/local.mk")} | {TOP / "runtime"}
        self.assertEqual(set(FOLDERS.values()), folders)
        for path, start, _ in ROWS:
            self.assertTrue((TOP / path / start).exists(), start)

    def test_a_folder_includes_only_what_it_may(self):
        for source, headers in INCLUDES.items():
            for header in headers:
                self.assertIn(folder_of(header), reach(folder_of(source)), source)

    def test_the_front_end_takes_only_arithmetic_from_the_runtime(self):
        taken = {
            header.name
            for source, headers in INCLUDES.items()
            for header in headers
            if header.parent.name == "runtime" and folder_of(source) in ("model", "checks", "draw")
        }
        self.assertEqual(taken, {"fsmrt_math.h"})

    def test_no_cycle(self):
        graphlib.TopologicalSorter(INCLUDES).prepare()


if __name__ == "__main__":
    unittest.main()
