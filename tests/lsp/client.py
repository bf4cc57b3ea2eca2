"""A small client of `fsmc lsp`, for the tests and the benchmark."""

import json
import re
import subprocess
from pathlib import Path
from typing import Any

CAPABILITIES = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "rename": {"prepareSupport": True},
    }
}


class Refused(Exception):
    def __init__(self, error: dict[str, Any]) -> None:
        super().__init__(error["message"])
        self.code = error["code"]


def frame(message: Any) -> bytes:
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def position_of(text: str, offset: int) -> dict[str, int]:
    lines = re.split("\r\n|\r|\n", text[:offset])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def offset_of(text: str, position: dict[str, int]) -> int:
    starts = [0, *(end.end() for end in re.finditer("\r\n|\r|\n", text))]
    start = starts[position["line"]]
    units = text[start:].encode("utf-16-le")[: 2 * position["character"]]
    return start + len(units.decode("utf-16-le"))


def text_in(text: str, extent: dict[str, Any]) -> str:
    start, end = offset_of(text, extent["start"]), offset_of(text, extent["end"])
    return text[start:end]


def apply_edits(text: str, edits: list[dict[str, Any]]) -> str:
    for edit in sorted(edits, key=lambda edit: -offset_of(text, edit["range"]["start"])):
        start, end = (offset_of(text, edit["range"][side]) for side in ("start", "end"))
        text = text[:start] + edit["newText"] + text[end:]
    return text


class Client:
    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.diagnostics: dict[str, list[dict[str, Any]]] = {}
        self.notices: list[dict[str, Any]] = []
        self.serial = 0

    def write(self, data: bytes) -> None:
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def read(self) -> dict[str, Any]:
        header = self.process.stdout.readline() + self.process.stdout.readline()
        if not (length := re.fullmatch(rb"Content-Length: (\d+)\r\n\r\n", header)):
            raise EOFError(f"the server wrote {header!r}")
        message = json.loads(self.process.stdout.read(int(length[1])).decode())
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        elif "method" in message:
            self.notices.append(message)
        return message

    def read_answer(self) -> dict[str, Any]:
        while "method" in (message := self.read()):
            pass
        return message

    def notify(self, method: str, params: Any = None) -> None:
        self.write(frame({"jsonrpc": "2.0", "method": method, "params": params}))

    def request(self, method: str, params: Any = None) -> Any:
        self.serial += 1
        self.write(frame({"jsonrpc": "2.0", "id": self.serial, "method": method, "params": params}))
        answer = self.read_answer()
        assert answer["id"] == self.serial, answer
        if "error" in answer:
            raise Refused(answer["error"])
        return answer["result"]

    def start(self, root: Path | None, capabilities: Any = CAPABILITIES) -> Any:
        params = {"rootUri": root and root.as_uri(), "capabilities": capabilities}
        result = self.request("initialize", params)
        self.notify("initialized", {})
        return result

    def open(self, uri: str, text: str) -> None:
        document = {"uri": uri, "languageId": "fsm", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def change(self, uri: str, *changes: dict[str, Any]) -> None:
        self.serial += 1
        document = {"uri": uri, "version": self.serial}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def finish(self) -> int:
        """Closes the server's input, and returns its exit status."""
        self.process.communicate()
        return self.process.returncode

    def stop(self) -> int:
        self.request("shutdown")
        self.notify("exit")
        return self.finish()
