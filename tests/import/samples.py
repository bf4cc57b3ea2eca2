#!/usr/bin/env python3
"""Imports a folder of other people's diagrams, and holds each to the counts in its index.tsv.

Usage: tests/import/samples.py FSMC FOLDER

Each machine must also be formatted, compile without a warning, and settle under a random script.
"""

import csv
import json
import random
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
FSMC = Path(sys.argv[1]).resolve()
C_FLAGS = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror", "-fsyntax-only"]
# The states that an import makes up: for `[*]` at the end of an arrow, and for regions.
MADE_UP = re.compile(r"(\w+_)?End|\w+_Region\d+")

# Where a picture is not one state for each box and one transition for each arrow: what the machine
# has more than the index counts.
EXTRA = {
    # A fork becomes a parallel, with a final for each branch and an initial arrow in each region.
    "mermaid__stateDiagram-L183.mmd": (3, 0),
    # A region of one state is that state, and needs no initial arrow.
    "hsm__orthogonal_region.puml": (0, -2),
    # The index counts each $parent_alias and $HC, which are not states.
    "StateSmith-examples__Alias3.puml": (-3, 0),
    "StateSmith__history-vertex-L308.puml": (-1, 0),
    # Seven arrows have two heads.
    "ankaios__state_workload_execution_major_states.drawio.svg": (0, 7),
    # The index leaves out a legend that is drawn as states.
    "azure-sdk-for-c__iot_hub_flow.puml": (4, 0),
}


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    if done.returncode != 0:
        words = " ".join(map(str, command))
        raise RuntimeError(f"{words}\n{done.stdout[-500:]}{done.stderr[:2000]}")
    return done.stdout


def counts(text: str) -> tuple[int, int]:
    """A leaf that became final stands for its arrow too; a choice of starts adds one."""
    code = re.sub(r"//.*", "", re.sub(r"(?s)%\{.*?%\}", "", text))
    states = re.findall(r"\b(state|parallel|final) (\w+)", code)
    drawn = [(kind, name) for kind, name in states if not MADE_UP.fullmatch(name)]
    finals = sum(kind == "final" and not name.endswith("_done") for kind, name in drawn)
    starts = len(re.findall(r"\bchoice (\w+_)?Start\b", code))
    return len(drawn), code.count("->") + finals - starts


def random_script(machine: Path, seed: str) -> str:
    facts = json.loads(run(FSMC, "info", "--json", machine))
    events = [event for event in facts["events"] if event not in facts["private_events"]]
    queries = re.findall(r"query (\w+)\(\): bool", machine.read_text())
    choices = [f"send {event}" for event in events] * 2 + ["tick 1ms", "tick 10min"]
    choices += [f"set {query}() = {answer}" for query in queries for answer in ("true", "false")]
    return "".join(f"{line}\n" for line in random.Random(seed).choices(choices, k=1000))


def check(row: dict[str, str]) -> str:
    diagram = Path(sys.argv[2], row["file"])
    with tempfile.TemporaryDirectory() as folder:
        machine = Path(folder, "m.fsm")
        try:
            # C that includes its project's headers cannot be compiled here, so it is left out.
            options = ["--stand-ins"] if '#include "' in run(FSMC, "import", diagram) else []
            run(FSMC, "import", diagram, *options, "-o", machine)
            run(FSMC, "check", diagram)
            run(FSMC, "fmt", "--check", machine)
            run(FSMC, "build", machine, "-o", folder)
            run("cc", *C_FLAGS, f"-I{TOP}/runtime", Path(folder, "m.c"))
            Path(folder, "script").write_text(random_script(machine, row["file"]))
            trace = run(FSMC, "run", machine, Path(folder, "script"), "--json")
        except RuntimeError as failure:
            return f"{row['file']}: {failure}"
        found = counts(machine.read_text())
    results = {json.loads(line)["result"] for line in trace.splitlines()}
    more_states, more_arrows = EXTRA.get(diagram.name, (0, 0))
    expected = (int(row["states"]) + more_states, int(row["transitions"]) + more_arrows)
    if results & {"runaway", "overflow"}:
        return f"{row['file']}: the random script gave {sorted(results)}"
    return "" if found == expected else f"{row['file']}: {found} states and arrows, not {expected}"


def main() -> int:
    with Path(sys.argv[2], "index.tsv").open(encoding="utf-8") as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    with ThreadPoolExecutor(2) as pool:
        failures = [failure for failure in pool.map(check, rows) if failure]
    print(*failures, f"{len(rows) - len(failures)} of {len(rows)} diagrams passed", sep="\n")
    return int(bool(failures) or not rows)


if __name__ == "__main__":
    sys.exit(main())
