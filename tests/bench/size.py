"""Flash, RAM, stack and instructions on a Cortex-M0, for the machines that take plain events."""

import cortex
import streams
from common import print_table
from contenders import compile_for, generate, runtime_of
from subjects import GENERATED, NAMES, SWITCHES, Subject

CONTENDERS = [*SWITCHES, *GENERATED]

# A machine of two states, and what each feature adds to its first state or beside them.
PLAIN = """machine bench {{ queue {queue}; event go, other; input ready: bool; action act();
    state A {{ on go -> B {{ act(); }} {inside} }} state B {{ on go -> A; }} {beside} }}"""
FEATURES = {
    "nothing": {},
    "a queue": {"queue": 8},
    "a queue and defer": {"queue": 8, "inside": "defer other;"},
    "always": {"inside": "always if ready -> B;"},
    "when": {"inside": "when ready -> B;"},
    "when ... for": {"inside": "when ready for 1s -> B;"},
    "after": {"inside": "after 1s -> B;"},
    "every": {"inside": "every 1s { act(); }"},
    "history": {"inside": "state C { on other -> D; } state D; history H;", "beside": "on go -> H;"},
    "regions": {
        "inside": "parallel P { state L { state C { on other -> D; } state D; } "
        "state R { state E { on other -> F; } state F; } }"
    },
}
FORMS = ["-Os", "--form=hierarchy", "-O2"]


def feature_bytes(folder, number, feature, option):
    target, home = cortex.target_in(folder), folder / "features" / f"{number}{option}"
    text = PLAIN.format(**{"queue": 0, "inside": "", "beside": "", **feature})
    inputs = [compile_for(target, generate(text, [option], home), home), runtime_of(target)]
    roots = [f"bench_{call}" for call in ("init", "start", "dispatch", "tick")]
    return cortex.linked_bytes(inputs, roots, home / "flash.elf")


def print_features(folder):
    rows = [
        [name, *(feature_bytes(folder, number, feature, option) for option in FORMS)]
        for number, (name, feature) in enumerate(FEATURES.items())
    ]
    title = "Cortex-M0: bytes for start, dispatch and tick, for two states and one feature"
    print_table(title, [["with", *FORMS], *rows])


def main(folder, _rounds):
    if not cortex.is_installed():
        return
    ratios = ["-Os / smaller", "-O2 / smaller", "the queue at -Os", "instance"]
    sizes = [["machine", *CONTENDERS, *ratios]]
    stacks, counts = [["machine", *CONTENDERS]], [["machine", *CONTENDERS]]
    for name in NAMES:
        subject = Subject(name, folder)
        contenders = subject.contenders(CONTENDERS)
        flash = {each: cortex.flash(folder, contenders[each]) for each in contenders}
        smaller = min(flash[each] for each in SWITCHES)
        sizes.append(
            [
                name,
                *flash.values(),
                flash["-Os"] / smaller,
                flash["-O2"] / smaller,
                flash["-Os queued"] - flash["-Os"],
                cortex.instance_bytes(folder, contenders["-Os"]),
            ]
        )
        stream = streams.make(subject.fsm, cortex.STREAM_LENGTH)["handled"]
        runs = cortex.race(folder, contenders, stream).values()
        stacks.append([name, *(each.stack for each in runs)])
        counts.append([name, *(round(each.instructions) for each in runs)])
    print_table("Cortex-M0: bytes for start and dispatch, with the runtime, without actions", sizes)
    print_table("Cortex-M0: bytes of stack in dispatch", stacks)
    print_table("Cortex-M0: instructions for a handled event, with the calling loop", counts)
    print_features(folder)
