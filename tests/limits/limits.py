"""Each limit refuses, with a place and in bounded memory, and what lies just within it is built.

Arguments pick cases by name. The CPU time and memory of each are printed, not judged.
"""

import os
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Callable, Iterable, Optional

MOST = 60000
GIB = 1 << 30
WEIGHT = "more than 2000000 operators"
LONG = "n" * 4000
LONG_NAMES = "long names are repeated"


def each(pattern: str, count: int) -> str:
    """The pattern for each i, with # for i and @ for i + 1."""
    return "".join(
        pattern.replace("#", str(i)).replace("@", str(i + 1)) + "\n" for i in range(count)
    )


def machine(inside: str, before: str = "") -> str:
    return f"{before}machine m {{ {inside} state Z; }}\n"


def nested(depth: int) -> str:
    chain = each("submachine s# { state A = s@; }", depth - 1)
    return machine("state A = s0;", chain + f"submachine s{depth - 1} {{}}\n")


def long_machine(inside: str) -> str:
    return f"machine {LONG} {{ {inside} final Z; }}"


def chain_of_states(count: int) -> str:
    return each("state S# { after 1s -> S@; }", count) + f"state S{count} {{ after 1s -> Z; }}"


def long_field(uses: int) -> str:
    return machine(f"var {LONG}: u16; def d = {LONG}; event e;" + each("on e if d == #;", uses))


def doubling(levels: int, leaf: str, name: str = "") -> str:
    chain = each(f"submachine s# {{ state A{name} = s@; state B{name} = s@; }}", levels)
    return machine("var x: u8; state A = s0;", chain + f"submachine s{levels} {{ {leaf} }}\n")


def def_chain(pattern: str, count: int) -> str:
    return machine(f"var d{count}: i32; {each(pattern, count)} always if d0 > 0;")


def const_chain(last: str) -> str:
    return machine(each("const c# = c@ + 1;", 50000) + f"const c50000 = {last};")


def doubling_argument() -> str:
    chain = each("submachine s#(n: i32) { state A = s@(n + n); }", 60)
    return machine("var x: i32; state A = s0(x);", chain + "submachine s60(n: i32) {}\n")


def listed(pattern: str, count: int) -> str:
    return ", ".join(each(pattern, count).split("\n")[:-1])


def events_by_branches() -> str:
    branches = each("if x == # -> Z; else", 2000)
    return machine(f"var x: u16; event {listed('e#', 2000)}; on {listed('e#', 2000)} {branches};")


def many_targets() -> str:
    regions = f"parallel P {{ {each('state R#;', 1000)} }}"
    return doubling(5, regions + each(f"always -> {listed('R#', 1000)};", 70))


def documented_uses() -> str:
    return machine(each("state S# = s;", 1000), f"/// {'.' * 100000}\nsubmachine s {{}}\n")


def misspellings(ending: str) -> str:
    return machine(each(f"state S#{ending} {{ always -> T#{ending}; }}", 20000))


def heavy_guards(count: int) -> str:
    """Little source, but as much for the warnings to compare as the weight allows."""
    tests = " && ".join(f"(x + {i} > y || b != (y < {i}))" for i in range(20))
    states = each("state S# { when x < # && d -> S@; }", count) + f"state S{count};"
    return machine(f"input x: u16; input y: u16; input b: bool; def d = {tests}; {states}")


def many_chains() -> str:
    """Each link of a chain holds the text of all before it."""
    statement = "x = " + " && ".join(["ready()"] * 250) + ";"
    return machine(f"query ready(): bool; var x: bool; entry {{ {statement * 2000} }}")


def import_chain(last: str) -> str:
    for i in range(3000):
        Path(f"{i}.fsm").write_text(f'import "{i + 1}.fsm"; import "./{i + 1}.fsm";\n')
    Path("3000.fsm").write_text(last)
    return machine("", 'import "0.fsm";\n')


def call_chain(slot: str, body: str, count: int) -> str:
    chain = each(f"def f#(x: {slot}) = {body};", count) + f"def f{count}(x: {slot}) = x;"
    return machine(f"input v: f32; {chain} always if f0(v) > 0;")


def connect_chain(block: str, count: int) -> str:
    """Each submachine connects the action of the next to its own."""
    use = f"state A = s@ {{ connect a@ {{ {block} }} }}"
    chain = each(f"submachine s# {{ action a#(); {use} }}", count)
    last = f"submachine s{count} {{ action a{count}(); entry {{ a{count}(); }} }}"
    return machine("var x: bool; state A = s0;", chain + last)


def many_options(rank: str) -> str:
    return machine(f"input x: u8; choice C {{ {each(rank + ' if x > 1 -> Z;', 20000)} else -> Z; }}")


def many_finals() -> str:
    finals = each("final F#;", 20000)
    Path("part.fsm").write_text(f"machine part {{ event e; on e; state A; {finals} }}")
    return machine("state P = part { done P.F9 -> Z; }", 'import "part.fsm";')


def many_wildcards() -> str:
    return machine(f"event {listed('e#', 2000)};" + each("state S# { on *; }", 2000))


def nested_histories() -> str:
    """What each history may remember has another to ask."""
    inner = each("state A# { initial -> H#; deep history H#; state X#; state Y#; }", 5000)
    return machine(f"event e; on e -> H; state S {{ deep history H; {inner} }}")


def regions_that_all_leave() -> str:
    region = "state R# { state A { exit { a(); } on e if x == # -> Z; else -> B; } state B; }"
    return machine(f"event e; input x: u16; action a(); parallel P {{ {each(region, 3000)} }}")


def starts_in_own_history() -> str:
    return machine("event e; on e -> H; state S { initial -> H; deep history H -> A; state A; }")


# These would exhaust a partial evaluator that had no budget.
FUSED = {"nested-histories", "regions-that-all-leave", "starts-in-own-history"}

# A name, the source, and part of the error; None where the source must be taken.
CASES: list[tuple[str, Callable[[], str], Optional[str]]] = [
    ("most-states", lambda: machine(each("state S#;", MOST - 1)), None),
    ("states", lambda: machine(each("state S#;", MOST)), "more than 60000 states"),
    ("most-events", lambda: machine(each("event e#;", MOST)), None),
    ("events", lambda: machine(each("event e#;", MOST + 1)), "more than 60000 events"),
    ("most-values", lambda: machine(each("var v#: u8;", MOST)), None),
    ("values", lambda: machine(each("const v# = 1;", MOST + 1)), "more than 60000 values"),
    ("most-transitions", lambda: machine("event e;" + "on e;\n" * MOST), None),
    ("transitions", lambda: machine("always;\n" * (MOST + 1)), "more than 60000 transitions"),
    ("else-chain", lambda: machine("always " + "if true; else " * MOST + ";"), "60000 transitions"),
    ("functions", lambda: machine(each("action a#();", MOST + 1)), "more than 60000 actions"),
    ("members", lambda: machine(f"enum E {{ {listed('M#', MOST + 1)} }}"), "60000 members"),
    ("most-parameters", lambda: machine(f"action a({listed('p#: u8', 126)});"), None),
    ("parameters", lambda: machine(f"event e({listed('p#: u8', 127)});"), "126 parameters"),
    ("arguments", lambda: machine(f"event e; on e({listed('p#', MOST)});"), "126 arguments"),
    ("most-queue", lambda: machine("queue 255;"), None),
    ("queue", lambda: machine("queue 256;"), "at most 255 events"),
    ("file-size", lambda: machine(" " * (16 << 20)), "16 MiB"),
    ("tree-size", lambda: machine("entry {" + "x=x+x+x+x+x;" * 600000 + "}"), "512 MiB"),
    ("stray-characters", lambda: machine("@ " * MOST), "first 100"),
    ("state-depth", lambda: machine("state A {" * MOST + "}" * MOST), "64 levels"),
    ("most-use-depth", lambda: nested(64), None),
    ("use-depth", lambda: nested(65), "64 levels"),
    ("long-use-chain", lambda: nested(50000), "64 levels"),
    ("block-depth", lambda: machine("entry {" + "if true {" * MOST + "}" * MOST + "}"), "256 levels"),
    ("operator-chain", lambda: machine("const c = 1" + " + 1" * MOST + ";"), "256 levels"),
    ("many-chains", many_chains, None),
    ("most-def-depth", lambda: def_chain("def d# = d@ + 1;", 255), None),
    ("def-depth", lambda: def_chain("def d# = d@ + 1;", 256), "256 levels"),
    ("def-aliases", lambda: def_chain("def d# = d@;", 50000), None),
    ("const-chain", lambda: const_chain("1"), None),
    ("const-cycle", lambda: const_chain("c0"), "'c0' is defined in terms of itself"),
    ("import-chain", lambda: import_chain(""), None),
    ("import-cycle", lambda: import_chain('import "0.fsm";'), "imports form a cycle"),
    ("doubling-states", lambda: doubling(60, ""), "more than 60000 states"),
    ("doubling-values", lambda: doubling(10, each("var v#: u8;", 99)), "more than 60000 values"),
    ("doubling-statements", lambda: doubling(13, "entry {" + "x = 1;" * 500 + "}"), WEIGHT),
    ("most-weight", lambda: heavy_guards(7000), None),
    ("weight", lambda: heavy_guards(14000), WEIGHT),
    ("doubling-text", lambda: doubling(13, "/*" + "." * 100000 + "*/"), "32 MiB"),
    ("documented-uses", documented_uses, "32 MiB"),
    ("long-machine-name", lambda: long_machine(chain_of_states(50000)), LONG_NAMES),
    ("long-machine-name-fits", lambda: long_machine(chain_of_states(4000)), None),
    ("long-name-of-events", lambda: long_machine(each("event e#; on e#;", 20000)), LONG_NAMES),
    ("long-field", lambda: long_field(50000), LONG_NAMES),
    ("doubling-names", lambda: doubling(13, "", "n" * 500), "32 MiB"),
    ("doubling-defs", lambda: def_chain("def d# = d@ + d@;", 200), WEIGHT),
    ("doubling-argument", doubling_argument, WEIGHT),
    ("doubling-calls", lambda: call_chain("f32", "f@(x) + f@(x)", 60), WEIGHT),
    ("doubling-clamps", lambda: call_chain("f32 in 0..1", "f@(f@(x))", 60), "256 levels"),
    ("doubling-connects", lambda: connect_chain("a#(); a#();", 60), WEIGHT),
    ("connect-depth", lambda: connect_chain("if x {" * 9 + "a#();" + "}" * 9, 60), "256 levels"),
    ("most-lets", lambda: machine(f"entry {{ {each('let a# = 1;', 256)} }}"), None),
    ("lets", lambda: machine(f"entry {{ {each('let a# = 1;', MOST)} }}"), "more than 256"),
    ("many-weights", lambda: many_options("weight x"), None),
    ("many-scores", lambda: many_options("score x * 0.5"), None),
    ("many-finals", many_finals, None),
    ("wildcards", many_wildcards, WEIGHT),
    ("events-by-branches", events_by_branches, WEIGHT),
    ("targets", many_targets, WEIGHT),
    ("misspellings", lambda: misspellings(""), "first 100"),
    ("long-misspellings", lambda: misspellings("n" * 55), "first 100"),
    ("one-error-often", lambda: doubling(14, "always -> Nowhere;"), "unknown state 'Nowhere'"),
    ("nested-histories", nested_histories, None),
    ("regions-that-all-leave", regions_that_all_leave, None),
    ("starts-in-own-history", starts_in_own_history, None),
]


def confine() -> None:
    """Ends a run that has lost its bounds. A sanitizer reserves terabytes of addresses."""
    resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
    if "-fsanitize" not in os.environ.get("CFLAGS", "") and sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (GIB, GIB))


def passes(fsmc: str, name: str, source: str, error: Optional[str]) -> bool:
    Path("case.fsm").write_text(source)
    command = [fsmc, "build", "case.fsm", *["-O2", "--reflect"] * (name in FUSED)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=confine) as run:
        assert run.stderr
        said = run.stderr.read()
        _, status, usage = os.wait4(run.pid, 0)
        run.returncode = os.waitstatus_to_exitcode(status)
    if error is None:
        passed = run.returncode == 0
    else:
        located = re.match(r"\S+\.fsm:\d+:\d+: error: ", said)
        passed = run.returncode == 1 and error in said and located is not None
    seconds = usage.ru_utime + usage.ru_stime
    print(f"{name:22} {seconds:5.2f} s {usage.ru_maxrss >> 10:4} MiB", "" if passed else "FAILED")
    if not passed:
        print(f"status {run.returncode}, expected {error!r}:\n{said[:1000]}")
    return passed


def main(names: Iterable[str]) -> int:
    fsmc = os.path.abspath(os.environ["FSMC"])
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        results = [
            passes(fsmc, name, source(), error)
            for name, source, error in CASES
            if not names or name in names
        ]
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
