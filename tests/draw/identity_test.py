"""How a web page finds a transition in an SVG picture."""

import shutil
import sys
import unittest

from awkward import picture

SOURCE = """machine m { event a, b, c;
    state A { on a; on b -> P.L, P.R; } parallel P { on c; state L; state R; } }"""


class Identities(unittest.TestCase):
    def test_every_part_of_an_arrow_has_its_class(self) -> None:
        classes = [group.get("class", "") for group in picture(SOURCE).iter()]
        self.assertEqual(sorted(name for name in classes if "transition" in name),
                         4 * ["edge transition-1"] + 2 * ["node transition-1"])

    def test_a_line_in_a_state_has_its_id(self) -> None:
        lines = {g.get("id"): "".join(g.itertext()).strip() for g in picture(SOURCE).iter()}
        self.assertEqual(lines["a_transition-0"], "a / (nothing)")
        self.assertEqual(lines["a_transition-2"], "c / (nothing)")


if __name__ == "__main__":
    if not shutil.which("dot"):
        sys.exit(77)
    unittest.main()
