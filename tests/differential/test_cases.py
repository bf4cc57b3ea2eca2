#!/usr/bin/env python3
"""Each X.fsm and X.script in tests/cases must give X.jsonl in the model, in `fsmc run` and in
generated C. Arguments name other cases to try."""

import sys
import tempfile
from pathlib import Path

import script
from toolchain import Toolchain
from trial import Build, Trial, failures

CASES = Path(__file__).resolve().parent.parent / "cases"
OPTIONS = ["-Os", "-Os --trace", "-O2", "-O2 --trace", "--crowd"]
BUILDS = [None, *(Build(tuple(options.split())) for options in OPTIONS)]


def main():
    paths = [Path(word).resolve() for word in sys.argv[1:]] or sorted(CASES.glob("*.jsonl"))
    trials, problems = [Trial(path.with_suffix(".fsm")) for path in paths], []
    for trial in trials:
        # Once the model agrees with the file, its fuller reports are what the others must give.
        trial.add_script(trial.path.with_suffix(".script"))
        expected = script.read_reports(trial.path.with_suffix(".jsonl").read_text())
        if difference := script.first_difference(expected, trial.plays[0].expected):
            problems.append(f"{trial.path.name} (model): {difference}")
    with tempfile.TemporaryDirectory() as scratch:
        tools = Toolchain(Path(scratch))
        for build in BUILDS:
            for trial, failure in failures(tools, build, trials, Path(scratch)):
                problems.append(f"{trial.path.name} ({build or 'fsmc run'}): {failure}")
    print(*(f"FAIL {problem}" for problem in problems), f"{len(trials)} cases", sep="\n")
    return 1 if problems or not trials else 0


if __name__ == "__main__":
    sys.exit(main())
