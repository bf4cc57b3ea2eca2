#!/usr/bin/env python3
"""The life cycle, the framing, and what a malformed message gets."""

import unittest

from client import Client, Refused, frame
from session import FSMC, Session

SOUND = "machine m { state A; }"


class LifeCycle(unittest.TestCase):
    def setUp(self):
        self.client = Client([FSMC, "lsp", "--stdio"])

    def refusal(self, method, params=None):
        with self.assertRaises(Refused) as caught:
            self.client.request(method, params)
        return caught.exception.code

    def test_each_phase_takes_only_its_own_requests(self):
        self.client.open("untitled:early", "nonsense")
        self.assertEqual(self.refusal("shutdown"), -32002)
        self.assertEqual(self.client.start(None, {})["capabilities"]["renameProvider"], True)
        self.assertEqual(self.refusal("initialize", {"capabilities": {}}), -32600)
        self.assertIsNone(self.client.request("shutdown"))
        self.assertEqual(self.refusal("textDocument/hover", {}), -32600)
        self.assertEqual(self.client.diagnostics, {})
        self.client.notify("exit")
        self.assertEqual(self.client.process.wait(), 0)
        self.client.finish()

    def test_exit_without_shutdown_fails(self):
        self.client.start(None)
        self.client.notify("exit")
        self.assertEqual(self.client.finish(), 1)

    def test_it_ends_with_its_input(self):
        self.client.start(None)
        self.client.write(b"Content-Length: 100\r\n\r\n{")
        self.assertEqual(self.client.finish(), 1)

    def test_a_plain_client_gets_plain_answers(self):
        self.client.start(None, {})
        self.client.open("untitled:1", "/// A *lamp*.\nmachine m { state A; }")
        where = {"textDocument": {"uri": "untitled:1"}, "position": {"line": 1, "character": 8}}
        hover = self.client.request("textDocument/hover", where)
        plain = {"kind": "plaintext", "value": "machine m\n\nA *lamp*."}
        self.assertEqual(hover["contents"], plain)
        symbols = self.client.request("textDocument/documentSymbol", where)
        found = [(s["name"], s.get("containerName"), s["location"]["uri"]) for s in symbols]
        self.assertEqual(found, [("m", None, "untitled:1"), ("A", "m", "untitled:1")])
        self.assertEqual(self.client.stop(), 0)


class BadMessages(Session):
    def assert_goes_on(self):
        self.assertEqual(self.ask("documentSymbol", SOUND)[0]["name"], "m")

    def test_each_gets_its_error(self):
        call = {"jsonrpc": "2.0", "id": "x"}
        hover = call | {"method": "textDocument/hover"}
        document = {"textDocument": {"uri": self.uri("m.fsm")}}
        cases = [
            (frame(b"{"), None, -32700),
            (frame(b""), None, -32700),
            (frame(b'"\xff"'), None, -32700),
            (frame(b"[" * 100000), None, -32700),
            (b"Content-Length: many\r\n\r\n{}", None, -32700),
            (b"Content-Length: -2\r\n\r\n{}", None, -32700),
            (b"Content-Length: 99999999999999999999999\r\n\r\n{}", None, -32700),
            (b"Content-Type: text\r\n\r\n{}", None, -32700),
            (b"Content-Type: a/b; charset=latin1\r\n" + frame({}), None, -32700),
            (b"hello\n", None, -32700),
            (b"x" * 20000, None, -32700),
            (frame([]), None, -32600),
            (frame(7), None, -32600),
            (frame(call), "x", -32600),
            (frame({"id": 3, "method": "shutdown"}), 3, -32600),
            (frame(call | {"id": {}, "method": "shutdown"}), None, -32600),
            (frame(call | {"method": "textDocument/dance"}), "x", -32601),
            (frame(call | {"method": "$/dance"}), "x", -32601),
            (frame(hover), "x", -32602),
            (frame(hover | {"params": {"textDocument": 1}}), "x", -32602),
            (frame(hover | {"params": document | {"position": {"line": -1}}}), "x", -32602),
            (frame(call | {"method": "textDocument/codeAction", "params": document}), "x", -32602),
        ]
        for data, wanted_id, code in cases:
            with self.subTest(data[:80]):
                self.client.write(data)
                answer = self.client.read_answer()
                self.assertEqual((answer["id"], answer["error"]["code"]), (wanted_id, code))
                self.assert_goes_on()

    def test_the_message_after_a_short_length_is_not_lost(self):
        shutdown = {"jsonrpc": "2.0", "id": 5, "method": "nothing"}
        self.client.write(b'Content-Length: 3\r\n\r\n{"a": 1}' + frame(shutdown))
        codes = [self.client.read_answer()["error"]["code"] for _ in range(3)]
        self.assertEqual(codes, [-32700, -32700, -32601])

    def test_notifications_and_answers_get_no_answer(self):
        self.client.notify("$/cancelRequest", {"id": 1})
        self.client.notify("no/such")
        self.client.write(frame({"jsonrpc": "2.0", "id": "watch", "result": None}))
        self.client.change(self.uri("closed.fsm"), {"text": ""})
        self.assert_goes_on()
        self.assertEqual([sent["method"] for sent in self.client.notices], ["window/logMessage"])

    def test_headers_in_any_case_and_bytes_one_at_a_time(self):
        data = frame({"jsonrpc": "2.0", "id": 0, "method": "x"}).lower()
        for byte in b"content-type: application/vscode-jsonrpc; charset=utf8\r\n" + data:
            self.client.write(bytes([byte]))
        self.assertEqual(self.client.read_answer()["id"], 0)

    def test_texts_that_are_not_source(self):
        self.edit("machine m {\0}")
        self.assertEqual(self.problems(), [("\0", "NUL byte: this is a binary file, not text")])
        for method in ("hover", "completion", "documentSymbol", "formatting"):
            self.assertIsNone(self.ask(method, "machine m {\0}"))

    def test_half_an_emoji_keeps_the_text_in_step(self):
        self.client.open(self.uri("m.fsm"), "/* \ud83d \\ud83d */ machine m { state A { on x; } }")
        self.texts[self.uri("m.fsm")] = "/* ? \\ud83d */ machine m { state A { on x; } }"
        self.assertEqual(self.problems(), [("x", "unknown event 'x'")])

    def test_a_missing_file_and_a_far_position(self):
        where = self.edit(SOUND) | {"position": {"line": 99, "character": 2**31 - 1}}
        self.assertIsNone(self.client.request("textDocument/hover", where))
        where["textDocument"]["uri"] = self.uri("missing.fsm")
        self.assertEqual(self.client.request("textDocument/definition", where), [])


if __name__ == "__main__":
    unittest.main()
