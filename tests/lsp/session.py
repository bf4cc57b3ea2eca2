"""What the server's tests share: a folder, and a server that must end cleanly."""

import os
import tempfile
import unittest
from pathlib import Path

from client import Client, apply_edits, position_of, text_in

FSMC = os.environ["FSMC"]
TOP = Path(os.environ["srcdir"])
CARET = "‸"


class Session(unittest.TestCase):
    options = []
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory(suffix=" é#")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        self.texts = {}
        self.client = Client([FSMC, "lsp", *self.options])
        self.addCleanup(lambda: self.assertEqual(self.client.stop(), 0))
        self.client.start(self.folder)

    def uri(self, name):
        return (self.folder / name).as_uri()

    def save(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode())
        self.texts[self.uri(name)] = text

    def edit(self, marked, name="m.fsm"):
        """Gives the buffer this text, and returns the parameters for its caret."""
        text = self.texts[self.uri(name)] = marked.replace(CARET, "")
        self.client.open(self.uri(name), text)
        position = position_of(text, max(marked.find(CARET), 0))
        return {"textDocument": {"uri": self.uri(name)}, "position": position}

    def ask(self, method, marked, name="m.fsm", **more):
        return self.client.request(f"textDocument/{method}", self.edit(marked, name) | more)

    def problems(self, name="m.fsm"):
        """Each as its text and the first line of its message."""
        uri = self.uri(name)
        # The server publishes what is due before it answers any request.
        self.client.request("textDocument/documentSymbol", {"textDocument": {"uri": uri}})
        return [
            (text_in(self.texts[uri], problem["range"]), problem["message"].split("\n")[0])
            for problem in self.client.diagnostics.get(uri, [])
        ]

    def places(self, locations):
        """Each as "file:line:text"."""
        return [
            f"{place['uri'].removeprefix(self.uri('') + '/')}:{place['range']['start']['line'] + 1}"
            f":{text_in(self.texts[place['uri']], place['range'])}"
            for place in locations
        ]

    def edited(self, workspace_edit):
        """The new text of each file that it changes."""
        return {
            uri.removeprefix(self.uri("") + "/"): apply_edits(self.texts[uri], edits)
            for uri, edits in workspace_edit["changes"].items()
        }
