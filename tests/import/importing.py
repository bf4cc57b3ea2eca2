"""What the tests of diagrams share: running fsmc, and writing small files in each format."""

import base64
import os
import subprocess
import unittest
import zlib
from urllib.parse import quote
from xml.sax.saxutils import quoteattr

FSMC = os.environ["FSMC"]


def fsmc(*words, text=b""):
    data = text.encode() if isinstance(text, str) else text
    done = subprocess.run([FSMC, *words], input=data, capture_output=True, timeout=120, check=False)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def one_line(text):
    return " ".join(text.split())


def plantuml(*lines):
    return "\n".join(["@startuml", *lines, "@enduml", ""])


def mermaid(*lines):
    return "\n".join(["stateDiagram-v2", *lines, ""])


def shape(name, label=None, style="", parent="1", box=(0, 0, 80, 40)):
    x, y, width, height = box
    return (
        f'<mxCell id="{name}" value={quoteattr(name if label is None else label)} style="{style}" '
        f'vertex="1" parent="{parent}"><mxGeometry x="{x}" y="{y}" width="{width}" '
        f'height="{height}" as="geometry"/></mxCell>\n'
    )


def arrow(source, target, label="", style=""):
    ends = "".join(f' {k}="{v}"' for k, v in (("source", source), ("target", target)) if v)
    return (
        f'<mxCell id="{source}-{target}" value={quoteattr(label)} style="{style}" edge="1" '
        f'parent="1"{ends}/>\n'
    )


def deflated(data):
    packer = zlib.compressobj(wbits=-15)
    return base64.b64encode(packer.compress(data) + packer.flush()).decode()


def page(*cells, name="Page-1", compressed=False):
    model = (
        '<mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>\n'
        f"{''.join(cells)}</root></mxGraphModel>"
    )
    content = deflated(quote(model).encode()) if compressed else model
    return f'<diagram name="{name}">{content}</diagram>'


def drawio(*pages):
    return f"<mxfile>{''.join(pages)}</mxfile>"


def svg(mxfile):
    return (
        '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">\n'
        f'<svg xmlns="http://www.w3.org/2000/svg" content={quoteattr(mxfile)}><g/></svg>'
    )


class DiagramCase(unittest.TestCase):
    def imported(self, text, *options):
        status, machine, messages = fsmc("import", "-", *options, text=text)
        self.assertEqual(status, 0, messages)
        return machine, messages

    def gives(self, text, *parts, warns=None, options=()):
        """The machine holds each part; and there is that warning, or else none."""
        with self.subTest(text=text):
            machine, messages = self.imported(text, *options)
            for part in parts:
                self.assertIn(part, one_line(machine))
            if warns is None:
                self.assertEqual(messages, "")
            else:
                self.assertIn(warns, messages)

    def refuses(self, text, message, *options):
        with self.subTest(message=message):
            status, machine, messages = fsmc("import", "-", *options, text=text)
            self.assertEqual((status, machine), (1, ""), messages)
            self.assertRegex(messages, r"(?m)^<stdin>:\d+:\d+: error: ")
            self.assertIn(message, messages)
