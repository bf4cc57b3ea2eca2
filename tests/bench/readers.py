"""How time and memory grow when a diagram, an editor's file or a log is ten times as large."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from common import HERE, print_table, write
from scaling import SHAPES, Group, Leaf, as_fsm, best_run, growth_row
from viewer import BOSS, record

sys.path.append(str(HERE.parent / "lsp"))
from client import frame, position_of  # noqa: E402

States = list[Group | Leaf]

STATES = (2000, 20000)
CALLS = (100_000, 1_000_000)

MACHINE_COMMANDS = {
    "import, PlantUML": "import big.puml -o imported.fsm",
    "import, Mermaid": "import big.mmd -o imported.fsm",
    "import, Markdown": "import big.md -o imported.fsm",
    "import, draw.io (a tenth as many)": "import big.drawio -o imported.fsm",
    "build, PlantUML": "build big.puml",
    "build --record -g": "build --record -g big.fsm",
    "lsp": "lsp",
}
LOG_COMMANDS = {
    "replay": "",
    "replay --why": "--why",
    "replay --json": "--json",
    "replay to a script": "-o boss.script",
    "replay to a page": "-o boss.html",
    "replay to Perfetto": "-T perfetto",
}


def label(leaf: Leaf) -> str:
    return f"e{leaf.event} [ready] / count()"


def statements(states: States) -> Iterator[str]:
    """The lines that PlantUML and Mermaid have in common."""
    yield f"[*] --> {states[0].name}"
    for state in states:
        if isinstance(state, Leaf):
            yield f"{state.name} : entry / begin()"
            continue
        yield f"state {state.name} {{"
        if state.parallel:
            yield "\n--\n".join("\n".join(statements([region])) for region in state.children)
        else:
            yield from statements(state.children)
        yield "}"


def arrows(states: States) -> Iterator[str]:
    for state in states:
        if isinstance(state, Leaf):
            yield f"{state.name} --> {state.target} : {label(state)}"
        else:
            yield from arrows(state.children)


def cells(states: States, parent: str) -> Iterator[str]:
    def arrow(source: str, target: str, text: str) -> str:
        ends = f'source="{source}" target="{target}"'
        return f'<mxCell id="from-{source}" value="{text}" edge="1" parent="1" {ends}/>'

    yield f'<mxCell id="start-{parent}" style="shape=startState" vertex="1" parent="{parent}"/>'
    yield arrow(f"start-{parent}", states[0].name, "")
    for state in states:
        yield f'<mxCell id="{state.name}" value="{state.name}" vertex="1" parent="{parent}"/>'
        if isinstance(state, Leaf):
            yield arrow(state.name, state.target, label(state))
        else:
            yield from cells(state.children, state.name)


def as_drawio(states: States) -> str:
    layers = '<mxCell id="0"/><mxCell id="1" parent="0"/>'
    shapes = "\n".join(cells(states, "1"))
    return f"<mxGraphModel><root>\n{layers}\n{shapes}\n</root></mxGraphModel>\n"


def editor_messages(path: Path, text: str) -> bytes:
    """Opens the file, and makes each request once."""
    document = {"uri": path.as_uri(), "version": 1, "text": text}
    params = {"textDocument": {"uri": path.as_uri()}, "newName": "total", "context": {}}
    params["position"] = position_of(text, text.rindex("n += 1"))
    methods = ("completion", "hover", "references", "rename", "formatting", "documentSymbol")
    calls = [
        {"id": 0, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
        *({"id": name, "method": f"textDocument/{name}", "params": params} for name in methods),
        {"id": 1, "method": "shutdown"},
        {"method": "exit"},
    ]
    return b"".join(frame({"jsonrpc": "2.0"} | call) for call in calls)


def write_machine(place: Path, make: Callable[[int], States], count: int) -> Path:
    states = make(count)
    body = "\n".join([*statements(states), *arrows(states)])
    write(place / "big.puml", f"@startuml\n{body}\n@enduml\n")
    write(place / "big.mmd", f"stateDiagram-v2\n{body}\n")
    write(place / "big.md", f"# Big\n\n```mermaid\nstateDiagram-v2\n{body}\n```\n")
    write(place / "big.drawio", as_drawio(make(count // 10)))  # a page has at most 5,000 shapes
    source = write(place / "big.fsm", as_fsm(states))
    (place / "messages").write_bytes(editor_messages(source, source.read_text()))
    return place


def main(folder: Path, rounds: int) -> None:
    heading = ["seconds", "growth", "MiB", "growth"]
    rows: list[list[object]] = [["shape, command", *heading]]
    for shape, make in SHAPES.items():
        places = [write_machine(folder / "readers" / f"{shape}-{n}", make, n) for n in STATES]
        for name, command in MACHINE_COMMANDS.items():
            small, large = (best_run(command, place, rounds, "messages") for place in places)
            rows.append(growth_row(f"{shape}, {name}", small, large))
    print_table(f"At {STATES[1]:,} states, and as a multiple of the same at {STATES[0]:,}", rows)

    rows = [["command", *heading]]
    logs = [record(folder / "readers" / f"log-{calls}", calls) for calls in CALLS]
    for log in logs:
        write(log.with_suffix(".fsm"), BOSS.read_text())
    for name, options in LOG_COMMANDS.items():
        command = f"replay boss.fsm boss.log {options}"
        small, large = (best_run(command, log.parent, rounds, log.name) for log in logs)
        rows.append(growth_row(name, small, large))
    print_table(f"At {CALLS[1]:,} calls, and as a multiple of the same at {CALLS[0]:,}", rows)
