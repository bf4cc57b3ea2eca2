#!/usr/bin/env python3
"""fsmc import on small diagrams: the rules for labels and structure, and each format's syntax."""

import unittest

from importing import DiagramCase, arrow, drawio, fsmc, mermaid, page, plantuml, shape, svg

START = shape("i", "", "ellipse;shape=startState")


class Labels(DiagramCase):
    def test_an_arrow(self):
        for label, expected in {
            "go": "on go -> B;",
            "go()": "on go -> B;",
            "ready(Attached)": "on ready_Attached -> B;",
            "a, b": "on a, b -> B;",
            "after(5s)": "after 5s -> B;",
            "[After 1.5 minutes]": "after 90s -> B;",
            "every 250us": "clock 1us;",
            "after login": "on after_login -> B;",
            "n < max": "when n_lt_max() -> B;",
            "if n < 0": "when n_lt_0() -> B;",
            "[ready()]": "when ready() -> B;",
            "when hot for 2s": "when hot() for 2s -> B;",
            "[Track lost]": "on track_lost -> B;",
            "ev [g] / a(); b()": "on ev if g() -> B { a(); b(); }",
            "ev [!a && (b || c > 1)]": "on ev if !a() && (b() || c_gt_1()) -> B;",
            "ev [door is shut] / Ring the bell": "if door_is_shut() -> B { ring_the_bell(); }",
            "ev/beep(440)": "on ev -> B { beep(440); }",
            "sent w/o reply": "on sent_w_o_reply -> B;",
            "The user's key is turned all the way": "on the_users_key_is_turned_all -> B;",
            "Timed out, or refused": "/// Timed out, or refused event timed_out;",
            "Tür öffnen": "on tur_offnen -> B;",
            "<b>**big**</b>\\nnews &amp; more": "/// big news & more event big_news_more;",
            "int": "on int -> B;",
            "else if": "on else_if -> B;",
        }.items():
            self.gives(plantuml("[*] --> A", f"A --> B : {label}"), expected)

    def test_a_slash_between_known_triggers(self):
        self.gives(
            plantuml("[*] -> A", "A -> B : ACK/NACK", "B -> A : ACK", "B -> B : NACK"),
            "on ACK, NACK -> B;",
        )

    def test_texts_that_begin_alike_are_different_events(self):
        self.gives(
            plantuml("[*] -> A", "A -> B : paid and sent", "A -> C : paid and kept"),
            "on paid -> B; on paid_and_kept -> C;",
        )

    def test_no_label(self):
        self.gives(plantuml("[*] -> A", "A -> B : go", "B -> [*]"), "final B;")
        self.gives(
            plantuml("[*] -> A", "A -> B", "A -> [*]"),
            "on to_B -> B; on finish -> End;",
            warns="3:1: warning: this arrow has no trigger",
        )
        self.gives(
            plantuml("[*] -> P", "state P {", "[*] -> A", "A -> [*] : go", "}", "P -> Q"),
            "done -> Q;",
        )

    def test_a_description(self):
        for line, expected in {
            "entry / a()": "entry { a(); }",
            "Entry: a()": "entry { a(); }",
            "on exit [g] / a": "exit { if g() { a(); } }",
            "do / spin": "during { spin(); }",
            "tick / count": "on tick { count(); }",
            "[n > 1] / trim": "during { if n_gt_1() { trim(); } }",
            "ping / defer": "defer ping;",
            "entry / a()\\nexit / b()": "entry { a(); } exit { b(); }",
            "waits for the user": "/// waits for the user state A;",
        }.items():
            self.gives(plantuml("[*] --> A", f"A : {line}"), expected)

    def test_no_arrow_hides_another(self):
        self.gives(
            plantuml("[*] -> A", "A -> B : else", "A -> C : [n > 1]"),
            "when n_gt_1() -> C; when true -> B;",
        )
        self.gives(
            plantuml("[*] -> A", "A -> B : go", "A -> C : go [g]"), "on go if g() -> C; else -> B;"
        )
        self.gives(
            plantuml("[*] -> A", "A -> B : go", "A -> C : go"),
            "on go if A_to_B() -> B; else -> C;",
            warns="3:1: warning: a later transition",
        )


class Structure(DiagramCase):
    def test_initial_arrows(self):
        self.gives(
            plantuml("[*] -> A : power on / boot()"),
            "/// power on / boot() initial -> A { boot(); }",
        )
        self.gives(
            plantuml("[*] -> A : [cold]", "[*] -> B"),
            "choice Start { if cold() -> A; else -> B; }",
            warns="several initial arrows",
        )
        self.gives(mermaid("A --> B : go"), "state A", warns="starts in its first state, 'A'")

    def test_choices(self):
        choice = ["state ok <<choice>>", "[*] -> A", "A -> ok : go"]
        self.gives(
            plantuml(*choice, "ok -> B : [else]", "ok -> A : [n > 1] / f"),
            "choice ok { if n_gt_1() -> A { f(); } else -> B; }",
        )
        self.gives(plantuml(*choice, "ok -> B : no", "ok -> A : yes"), "if !ok() -> B;")
        self.gives(
            plantuml(*choice, "ok -> B : big", "ok -> A : small"),
            "/// small else -> A;",
            warns="6:1: warning: a choice must always lead on",
        )

    def test_histories(self):
        self.gives(
            plantuml(
                "[*] -> P",
                "state P {",
                "[*] -> A",
                "[H] -> B",
                "}",
                "Q -> P[H] : a",
                "Q -> P[H*] : b",
            ),
            "history P_History -> B;",
            "deep history P_History_2;",
            "on a -> P_History;",
        )

    def test_regions_keep_their_order(self):
        self.gives(
            mermaid("[*] --> P", "state P {", "[*] --> A", "A --> B : go", "--", "[*] --> C", "}"),
            "parallel P { state P_Region1 { initial -> A;",
            "} state C; }",
        )

    def test_fork_and_join(self):
        bars = ["state f <<fork>>", "state j <<join>>", "[*] -> f", "f -> A", "f -> B"]
        joined = ["A -> j : a", "B -> j : b", "j -> C"]
        self.gives(plantuml(*bars, *joined), "parallel f { done -> C;", "on b -> B_done;")
        self.refuses(
            plantuml(*bars, *joined, "A -> B : cross"), "2:7: error: the branches of a fork"
        )
        self.refuses(plantuml(*bars, *joined, "C -> j : late"), "error: a join needs an arrow")
        self.gives(
            plantuml(
                "state P {",
                "[*] -> A",
                "A -> B : a",
                "--",
                "[*] -> C",
                "C -> D : c",
                "}",
                "state f <<fork>>",
                "[*] -> Z",
                "Z -> f : go",
                "f -> B",
                "f -> D",
            ),
            "on go -> B, D;",
        )

    def test_entry_and_exit_points_are_spliced(self):
        self.gives(
            plantuml(
                "state P {",
                "state in <<entryPoint>>",
                "state out <<EXITPOINT>>",
                "in -> A : / b()",
                "A -> out : stop",
                "}",
                "[*] -> Z",
                "Z -> in : go / a()",
                "out -> Z",
            ),
            "on go -> A { a(); b(); }",
            "on stop -> Z;",
        )

    def test_nothing_runs_away(self):
        for lines in (
            [
                "state c <<choice>>",
                "state d <<choice>>",
                "[*] -> c",
                "c -> d",
                "d -> c : [!x]",
                "d -> A : [x]",
            ],
            ["[*] -> P", "state P {", "[*] -> [*]", "}", "P -> P"],
            [
                "[*] -> P",
                "state P {",
                "[*] -> A",
                "A -> [*]",
                "--",
                "[*] -> B",
                "B -> [*]",
                "}",
                "P -> P",
            ],
        ):
            machine, messages = self.imported(plantuml(*lines))
            self.assertIn("might never come to rest", messages)
            self.assertIn("proved", fsmc("verify", "-", text=machine)[1])
            self.assertEqual(fsmc("verify", "-", text=machine)[0], 0)

    def test_whose_child_a_state_is(self):
        inside, outside = "state X; }", "state X; state P"
        moved = "away from its first mention"
        for lines, in_plantuml, in_mermaid in (
            (["[*] --> X", "state P {", "[*] --> Y", "state X", "}"], None, outside),
            (["[*] --> X", "state P {", "Y --> X : go", "}"], outside, None),
        ):
            for write, expected in ((plantuml, in_plantuml), (mermaid, in_mermaid)):
                self.gives(
                    write(*lines), expected or "state P {", warns=None if expected else moved
                )
        twice = ["state P {", "A --> X : a", "}", "state Q {", "B --> X : b", "}", "[*] --> A"]
        self.gives(plantuml(*twice), f"{inside} state Q")
        self.gives(mermaid(*twice), "state Q { state X;", warns=moved)
        self.gives(
            mermaid("[*] --> P", "state P {", "[*] --> A", "A --> P : reset", "}"), "on reset -> P;"
        )
        self.gives(
            mermaid("[*] --> P", "state P {", "[*] --> X", "}", "state Q {", "B --> X : b", "}"),
            "state P { initial -> X; state X; }",
        )


class PlantUml(DiagramCase):
    def test_arrows(self):
        for line in (
            "A->B:go",
            "A -up-> B : go",
            "A --right[#0a0a0a,bold]--> B : go",
            "B <-- A : go",
            "A -[#red]d-> B #blue : go",
            "A x--> B : go",
            "A --> B : go /' aside '/",
            "A --> \\\n B : go",
            '"A" --> B : go',
        ):
            self.gives(plantuml("[*] --> A", line), "on go -> B;")

    def test_styles_are_dropped_in_silence(self):
        self.gives(
            plantuml(
                "!theme plain",
                "skinparam state {",
                "Color<<x>> red",
                "}",
                "skinparam dpi 90",
                "<style>",
                "a { b c }",
                "</style>",
                "scale 350 width",
                "left to right direction",
                "/' A --> C",
                "'/",
                "state A <<x>> #pink;line:red;line.bold ##[dashed]blue",
                "A -[hidden]-> C",
                "[*] --> A",
            ),
            "{ initial -> A; state A; state C; }",
        )

    def test_notes_and_comments(self):
        self.gives(
            plantuml(
                "title A door",
                "[*] --> A",
                "note left of A : one",
                "note right of A",
                "two",
                "end note",
                'note "three" as N',
                "N .. A",
                "' REQ-7",
                "A --> A : go",
                "note on link",
                "four",
                "endnote",
            ),
            "/// A door machine",
            "/// one /// two /// three state A { // REQ-7 /// four on go",
        )

    def test_names(self):
        self.gives(
            plantuml("state\u00a0Right", "[*] -> Right", "note left of Right : a"),
            "/// a state Right;",
        )
        self.gives(
            plantuml(
                'state "Very long" as L',
                'state "Idle" as s1',
                "[*] -> L",
                "L -> s1 : a",
                "note --> title : b",
                "state L.Inner",
            ),
            "/// Very long state L {",
            "on a -> Idle;",
            "state note { on b -> title; }",
            "state Inner; }",
            warns="has no initial arrow",
        )

    def test_the_preprocessor(self):
        self.gives(
            plantuml("!include /dev/zero", "[*] -> A"), "state A;", warns="no other file is read"
        )
        self.refuses(plantuml("!define X Y", "[*] -> X"), "2:1: error: PlantUML's preprocessor")

    def test_errors(self):
        self.refuses(
            plantuml("[*] -> A", "A => B", "A -> "), "4:6: error: unexpected end of the line"
        )
        self.refuses(plantuml("[*] -> A", "state A {"), "3:9: error: 'A' is never closed")
        self.refuses(plantuml("[*] -> A", "}"), "no state is open here")
        self.refuses(plantuml("[*] -> A", "note left of A", "text"), "never ends")
        self.refuses(plantuml(), "the diagram has no states")

    def test_other_kinds(self):
        self.refuses(plantuml("Alice -> Bob : hello"), "this is a sequence diagram")
        self.refuses(plantuml("participant A", "A ->> B"), "this is a sequence diagram")
        self.refuses(plantuml("class A {", "}"), "this is a class diagram")
        self.refuses(plantuml("start", ":work;", "stop"), "this is an activity diagram")
        self.refuses("@startmindmap\n* a\n@endmindmap\n", "this is a mind map")


class Mermaid(DiagramCase):
    def test_what_surrounds_the_states(self):
        self.gives(
            '---\ntitle: "A door"\n---\n%%{init: {\n"theme": "dark"}}%%\n%% about\n'
            + mermaid(
                "direction LR",
                "accDescr {",
                "one",
                "}",
                "classDef c fill:#888",
                "[*] --> A:::c;",
                "class A c",
                "A:::c --> B:::c:go #59;#ast;<br/>on %% aside",
                "note left of A",
                "two",
                "end note",
                'state "Last one" as B',
                "style B fill:red",
            ),
            "/// A door /// one machine",
            "/// two state A { on go -> B; }",
            "/// Last one state B;",
        )

    def test_a_label_that_mermaid_would_cut(self):
        self.gives(
            mermaid("[*] --> A", "A --> B : go / f(); g();"),
            "{ f(); g(); }",
            warns="ends it at the ';'",
        )
        self.gives(
            mermaid("[*] --> A", "A --> B all done"), "on all_done -> B;", warns="without a ':'"
        )

    def test_an_edited_drawing_loses_nothing(self):
        def drawing(*lines):
            head = "---\nconfig:\n  state:\n    wrappingWidth: 400\n---\n"
            return head + mermaid('state "Idle" as s1', 'state "Busy" as s2', "[*] --> s1", *lines)

        boxes = ['state "go" as s3', 'state "/ beep" as s4']
        arrows = ["s1 --> s3", "s3 --> s4", "s4 --> s2", "class s3,s4 text"]
        for order in (boxes, boxes[::-1]):
            self.refuses(drawing(*order, *arrows), "13:1: error: this arrow joins two label boxes")
        self.gives(
            drawing("state s2 {", "[*] --> s3", "}", "s1 --> s3 : go", "class s2 values"),
            "state Busy {",
            warns="holds no data",
        )

    def test_other_kinds(self):
        self.refuses("sequenceDiagram\nA->>B: hi\n", "1:1: error: this is a sequence diagram")
        self.refuses("graph TD\nA-->B\n", "this is a flowchart", "--from", "mermaid")


class Markdown(DiagramCase):
    def test_several_diagrams(self):
        quoted = "".join(
            f"> {line}\n"
            for line in f"~~~ {{mermaid}}\n{mermaid('[*] --> B', 'B --> C')}~~~".split("\n")
        )
        text = (
            f"# Flow\n```mermaid\ngraph TD\n```\n# First\n- ```plantuml\n  [*] --> A\n  ```\n"
            f"````text\n```mermaid\n{mermaid('X')}```\n````\n# Second\n{quoted}"
        )
        self.refuses(text, "--diagram 2 is 'Second', at line 17")
        self.gives(text, "state A;", options=("--diagram", "1"))
        self.gives(text, "on to_C -> C;", options=("--diagram", "2"), warns="<stdin>:19:3: warning")
        self.refuses(text, "there is no state diagram 3", "--diagram", "3")
        self.refuses("```c\nint x;\n```\n", "this file holds no diagram")


class DrawIo(DiagramCase):
    def test_every_packing(self):
        cells = [
            START,
            shape("A"),
            shape("B"),
            arrow("i", "A"),
            arrow("A", "B", "a &lt; <b>b</b>", "html=1"),
            arrow("B", None, "lost"),
        ]
        for compressed in (False, True):
            for wrap in (str, svg):
                self.gives(
                    wrap(drawio(page(*cells, compressed=compressed))),
                    "when a_lt_b() -> B;",
                    warns="this is the arrow 'lost' from 'B' to nowhere",
                )
        self.gives(
            drawio(page(*cells)), warns="<stdin>:7:1: warning: this arrow's head is not attached"
        )

    def test_what_the_picture_shows(self):
        self.gives(
            drawio(
                page(
                    START,
                    shape("P", box=(100, 0, 500, 500)),
                    shape(
                        "A",
                        "A<hr>entry / f()<div>exit / g()</div>",
                        "html=1",
                        box=(120, 50, 80, 40),
                    ),
                    shape("c", "Is it\nhot?", "rhombus"),
                    shape("e", "", "ellipse;shape=endState"),
                    shape("n", "mind this", "shape=note"),
                    arrow("n", "A", style="endArrow=none"),
                    arrow("i", "A"),
                    arrow("A", "c"),
                    shape("l", "check", "edgeLabel", parent="A-c"),
                    arrow("c", "e", "yes"),
                    arrow("A", "c", "no", "startArrow=classic;endArrow=none").replace("A-c", "b"),
                )
            ),
            "state P { /// mind this state A { entry { f(); } exit { g(); } "
            "on check -> Is_it_hot; } }",
            "if is_it_hot() -> End;",
        )

    def test_two_heads(self):
        self.gives(
            drawio(page(shape("A"), shape("B"), arrow("A", "B", "flip", "startArrow=classic"))),
            "on flip -> B;",
            "on flip -> A;",
            warns="two heads",
        )

    def test_pages(self):
        text = drawio(*(page(START, shape(name), arrow("i", name), name=name) for name in "AB"))
        self.refuses(text, "--diagram 2 is 'B'")
        self.gives(text, "state B;", options=("--diagram", "2"))

    def test_refusals(self):
        self.refuses(
            drawio(page(shape("A", style="shape=umlLifeline"))), "this is a sequence diagram"
        )
        self.refuses(drawio("<diagram>AAAA</diagram>"), "this page is damaged")
        self.refuses(
            '<svg xmlns="http://www.w3.org/2000/svg"/>', "holds no copy", "--from", "drawio"
        )


if __name__ == "__main__":
    unittest.main()
