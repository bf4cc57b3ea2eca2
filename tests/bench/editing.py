"""How soon the language server answers while the harvester is edited, and in how much memory."""

import re
import shutil
import statistics
import sys
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

from common import FSMC, HERE, print_table

sys.path.append(str(HERE.parent / "lsp"))
from client import Client, position_of  # noqa: E402

EDITS = 10_000
TYPED = "on timeout if height > 3 -> Nowhere { count += 1; } "
# Every so many edits, each other request is timed too.
REQUEST_INTERVAL = 25


def resident_kib(client: Client) -> int:
    status = Path(f"/proc/{client.process.pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0])


def keystrokes(text: str, offset: int) -> list[dict[str, Any]]:
    """Typing a line one character at a time, and deleting it again."""
    at = [position_of(text[:offset] + TYPED, offset + count) for count in range(len(TYPED) + 1)]
    typing = [{"range": {"start": p, "end": p}, "text": key} for p, key in zip(at, TYPED)]
    deleting = [{"range": {"start": a, "end": b}, "text": ""} for a, b in zip(at, at[1:])]
    return typing + deleting[::-1]


def main(folder: Path, _rounds: int) -> None:
    root = folder / "harvester"
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(HERE.parents[1] / "examples/harvester", root)
    client = Client([FSMC, "lsp"])
    client.start(root)
    machine = (root / "harvester.fsm").as_uri()
    keys = {}
    for path in (root / "harvester.fsm", root / "cylinder.fsm"):
        text = path.read_text()
        client.open(path.as_uri(), text)
        keys[path] = keystrokes(text, text.rindex("}"))
    text = (root / "harvester.fsm").read_text()
    params = {"textDocument": {"uri": machine}, "newName": "ram", "context": {}}
    params["position"] = position_of(text, text.index("cylinder("))
    client.request("textDocument/hover", params)

    times: dict[str, list[float]] = defaultdict(list)
    memory: list[list[object]] = [["edits", "KiB"]]
    for edit in range(EDITS):
        path = list(keys)[edit % 2]
        start = time.perf_counter()
        client.change(path.as_uri(), keys[path][edit // 2 % len(keys[path])])
        # Editing the library brings its own diagnostics, and the machine's.
        waiting = {machine, path.as_uri()}
        while waiting:
            waiting.discard(client.read()["params"]["uri"])
        times[f"diagnostics, after an edit to {path.name}"].append(time.perf_counter() - start)
        methods = ("completion", "hover", "references", "rename", "formatting")
        for method in methods if edit % REQUEST_INTERVAL == 0 else ():
            start = time.perf_counter()
            client.request(f"textDocument/{method}", params)
            times[method].append(time.perf_counter() - start)
        if edit + 1 in (1000, EDITS // 2, EDITS):
            memory.append([edit + 1, resident_kib(client)])
    client.stop()

    rows: list[list[object]] = [["answer", "median", "99%", "worst"]]
    for name, seconds in sorted(times.items()):
        percentiles = statistics.quantiles(seconds, n=100, method="inclusive")
        rows.append([name, *(1000 * s for s in (percentiles[49], percentiles[98], max(seconds)))])
    print_table("Milliseconds until the language server's answer, on the harvester", rows)
    print_table("Its resident memory", memory)
