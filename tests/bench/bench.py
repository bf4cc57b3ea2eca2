#!/usr/bin/env python3
"""Runs the benchmarks. The environment names the tools as FSMC, CC and CXX."""

import argparse
from pathlib import Path

import compiler
import crowd
import dispatch
import editing
import firmware
import general
import readers
import recording
import reef
import scaling
import size
import verify
import viewer

PARTS = {
    "dispatch": dispatch,
    "size": size,
    "firmware": firmware,
    "recording": recording,
    "general": general,
    "compiler": compiler,
    "editing": editing,
    "crowd": crowd,
    "verify": verify,
    "reef": reef,
    "viewer": viewer,
    "scaling": scaling,
    "readers": readers,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--rounds", type=int, default=14, help="%(default)s by default")
    parser.add_argument("--folder", type=Path, default=Path("bench.dir"), help="where to build")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    for part in options.parts or PARTS:
        PARTS[part].main(options.folder.resolve(), options.rounds)


if __name__ == "__main__":
    main()
