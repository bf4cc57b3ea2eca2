"""What a diagram says of submachines, consts and comments."""

from __future__ import annotations

import re
import shutil
import sys
import unittest

from awkward import draw, picture, texts, tooltips

FORMATS = ("dot", "mermaid", "plantuml")

NESTED = """
/// Gives up.
submachine attempt(patience: time, event failed) {
    const tries = 3;
    const twice = patience * 2;
    var count: u8;
    event own;
    entry { count = 0; }
    defer failed;
    on own -> Waiting;
    state Waiting {
        after patience -> Failed { if count < (tries) { send /* soon */ failed after twice; } }
        on failed, own { cancel failed; raise own; }
    }
    state Failed { entry { raise failed; } }
}
submachine session(event lost) {
    state Try = attempt(1s, lost) { on lost -> Over; }
    state Over { on lost -> Try.Failed; }
}
machine m {
    const slow = 5s;
    event gave_up, dropped, retry;
    action log();
    /// The first.
    state First = attempt(slow, gave_up) {
        initial -> First.Failed;
        entry { log(); }
        defer dropped;
        on retry -> First.Waiting;
        on gave_up -> Second;
    }
    state Second = session(dropped);
    state Third = session(retry);
}"""


def words(source: str, *options: str) -> str:
    return " ".join(texts(picture(source, *options)))


class Events(unittest.TestCase):
    def test_a_use_shows_the_event_that_it_passed(self) -> None:
        shown = words(NESTED)
        self.assertNotIn("failed", shown)
        self.assertNotIn("lost", shown)
        for event, use in (("gave_up", "First"), ("dropped", "Second.Try"), ("retry", "Third.Try")):
            for phrase in (f"entry / raise {event}", f"send {event} after twice;",
                           f"{event}, {use}.own / cancel {event}; raise {use}.own",
                           f"{event} / defer"):
                self.assertIn(phrase, shown)


class Folded(unittest.TestCase):
    def test_each_submachine_is_drawn_once_in_its_own_words(self) -> None:
        shown = texts(picture(NESTED, "--fold-submachines"))
        for row in ("attempt", "submachine(patience: time, event failed)", "Waiting", "Failed",
                    "entry / raise failed", "entry / count = 0", "failed / defer", "own",
                    "session", "Try", "attempt(1s, lost)", "Over", "lost (to Try.Failed)"):
            self.assertEqual(shown.count(row), 1, row)

    def test_a_use_keeps_what_its_braces_add(self) -> None:
        (first,) = [group for group in picture(NESTED, "--fold-submachines").iter()
                    if group.get("id") == "state-0"]
        self.assertEqual(texts(first), [
            "First", "attempt(slow, gave_up)", "entry / log", "dropped / defer",
            "initial (to First.Failed)", "retry (to First.Waiting)"])

    def test_nothing_of_one_use_shows_in_the_definition(self) -> None:
        svg = picture(NESTED, "--fold-submachines")
        self.assertIn("initial → Waiting", tooltips(svg))
        self.assertIn("attempt\nGives up.", tooltips(svg))
        self.assertIn("Waiting → Failed\ntries = 3", tooltips(svg))
        ids = [group.get("id", "") for group in svg.iter()]
        self.assertEqual(sorted(i for i in ids if i.startswith("state-")),
                         ["state-0", "state-3", "state-8"])

    def test_a_focus_is_open_and_brings_only_its_own_submachines(self) -> None:
        shown = texts(picture(NESTED, "--fold-submachines", "--focus", "Second"))
        self.assertLessEqual({"Over", "attempt(1s, dropped)", "attempt"}, set(shown))
        self.assertNotIn("session", shown)

    def test_every_format(self) -> None:
        for form in FORMATS:
            text = draw(NESTED, "--fold-submachines", "-T", form)
            self.assertEqual(text.count("raise failed"), 1)


class Consts(unittest.TestCase):
    def test_tooltips_give_the_values_in_each_use(self) -> None:
        shown = tooltips(picture(NESTED))
        self.assertIn("First\nThe first.\nslow = 5s", shown)
        self.assertIn("First.Waiting → First.Failed\npatience = 5s\ntries = 3\ntwice = 10s", shown)
        self.assertIn("patience = 1s\ntries = 3\ntwice = 2s", "".join(shown))

    def test_a_const_that_was_folded_into_a_sum(self) -> None:
        source = """machine m { const a = 2; const b = 0.5; input x: f32;
                    state A { when x > a * b + a -> A; } }"""
        self.assertIn("A → A\na = 2\nb = 0.5", tooltips(picture(source)))

    def test_the_legend(self) -> None:
        rows = ["slow = 5s", "attempt.tries = 3", "First.twice = 10s", "Third.Try.twice = 2s"]
        for form in FORMATS:
            text = draw(NESTED, "--legend", "-T", form)
            text = re.sub(r'tooltip="[^"]*"', "", text)
            self.assertEqual([text.count(row) for row in rows], [1] * len(rows), form)
        self.assertLessEqual(set(rows), set(texts(picture(NESTED, "--legend"))))
        self.assertNotIn("slow = 5s", words(NESTED))

    def test_no_consts_give_no_legend(self) -> None:
        for form in FORMATS:
            source = "machine m { state A; }"
            self.assertEqual(draw(source, "--legend", "-T", form), draw(source, "-T", form))


class Comments(unittest.TestCase):
    def test_each_branch_has_its_own(self) -> None:
        shown = tooltips(picture("""machine m { input a: u8; event go, poke;
            /// start
            initial -> A;
            state A {
                /// whole
                on go if a == 0 -> B;
                /// second
                else if a == 1 -> C;
                else if a == 2 -> D;
                else /// last
                    -> Pick;
                /// quiet
                on poke;
            }
            choice Pick {
                /// yes
                if a > 9 -> B;
                /// no
                else -> C;
            }
            state B; state C; state D; }"""))
        self.assertLessEqual({"initial → A\nstart", "A → B\nwhole", "A → C\nsecond", "A → D\nwhole",
                              "A → Pick\nlast", "A\npoke: quiet", "Pick → B\nyes", "Pick → C\nno"},
                             set(shown))


class Lowered(unittest.TestCase):
    SOURCE = r"""submachine link { action sent(n: u8); input up: bool; event go;
        state Idle { on go if up { sent(1); } } }
    machine m {
        var n: u8 wraps; timer cool; event rx(c: u8), other; action erase(): i8;
        state A {
            /// REQ-1
            assume n < 9;
            on rx('"') -> Pick { let r = erase(); n += r; cool = n * 1s; erase(); }
            on rx('\\') -> Best { /// REQ-2
                assert always n > 0; }
            on * -> L;
        }
        choice Pick { weight 5 if n > 1 -> A; weight n -> L; weight 1 if n > 2 -> A; else -> A; }
        choice Best { score n * 2 -> A; score 3 -> L; }
        state L = link { connect sent(k) { n = k; } connect up = cool == 0s; }
    }"""

    def test_captions_are_as_written(self) -> None:
        shown = words(self.SOURCE)
        for phrase in ("""rx('"') / let r = erase(); n += r; cool = n * 1s; erase""", r"rx('\\')",
                       "* (any event)", "weight 5 [n > 1]", "weight 1 [n > 2]", "score n * 2",
                       "connect sent(k) { n = k; }", "connect up = cool == 0s", "[up] / sent(1)"):
            self.assertIn(phrase, shown)
        self.assertEqual(shown.count("[else]"), 1)

    def test_nothing_that_a_lowering_added_shows(self) -> None:
        for form in FORMATS:
            self.assertNotRegex(draw(self.SOURCE, "-T", form), "entry|exit|fsm_")

    def test_tooltips_give_the_comments_of_claims(self) -> None:
        self.assertLessEqual({"A\nassume n < 9: REQ-1", "A → Best\nassert always n > 0: REQ-2"},
                             set(tooltips(picture(self.SOURCE))))


class Mermaid(unittest.TestCase):
    def test_no_underscore_can_start_emphasis(self) -> None:
        source = "machine m { event a_b, c__d__e, _f_; state A { on a_b, c__d__e, _f_; } }"
        self.assertIn("a_b, c#95;#95;d#95;#95;e, #95;f#95;", draw(source, "-T", "mermaid"))


if __name__ == "__main__":
    if not shutil.which("dot"):
        sys.exit(77)
    unittest.main()
