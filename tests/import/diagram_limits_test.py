#!/usr/bin/env python3
"""Diagrams that are too deep or too large, or that unpack to too much, are refused at a place."""

import unittest

from importing import DiagramCase, arrow, deflated, drawio, mermaid, page, plantuml, shape


class Limits(DiagramCase):
    def test_depth(self):
        for write in (plantuml, mermaid):

            def tower(depth):
                return write(
                    "[*] --> S1", *(f"state S{i} {{" for i in range(1, depth + 1)), *"}" * depth
                )

            self.imported(tower(64))
            self.refuses(tower(65), "nested over 64 deep")
            self.refuses(tower(20000), "nested over 64 deep")
        self.refuses(
            mermaid(*(f"state S{i} {{\nS{i + 1}\n}}" for i in range(9999, 0, -1))), "nested over 64"
        )
        nested = [shape(f"S{i}", parent=f"S{i - 1}" if i else "1") for i in range(70)]
        self.refuses(drawio(page(*nested, arrow("S1", "S2"))), "nested over 64 deep")
        self.refuses(
            drawio(page(shape("A", parent="B"), shape("B", parent="A"))), "nested over 256 deep"
        )

    def test_size(self):
        self.refuses(mermaid(*(f"S{i}" for i in range(60001))), "over 60000 states")
        self.refuses(plantuml(*["[*] -> A"] * 60001), "over 60000 transitions")
        self.refuses(
            plantuml("[*] -> A", *["A : a\\nb\\nc\\nd\\ne"] * 50001), "over 250000 lines of text"
        )
        self.refuses(mermaid("A : " + "a" * (16 << 20)), "larger than the limit of 16 MiB")
        self.refuses(plantuml() * 1001, "over 1000 diagrams")

    def test_a_compression_bomb(self):
        self.refuses(drawio(f"<diagram>{deflated(bytes(17 << 20))}</diagram>"), "over 16 MiB once")

    def test_a_long_chain_of_choices_rests(self):
        lines = (f"state c{i} <<choice>>\nc{i} -> c{i + 1}" for i in range(300))
        self.gives(plantuml("[*] -> c0", *lines), "when true", warns="might never come to rest")

    def test_no_entity_reads_a_file(self):
        self.refuses(
            '<!DOCTYPE mxfile [<!ENTITY e SYSTEM "secret">]><mxfile>&e;</mxfile>', "never read"
        )


if __name__ == "__main__":
    unittest.main()
