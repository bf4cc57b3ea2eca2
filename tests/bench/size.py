"""Flash, RAM, stack and instructions on a Cortex-M0, for the machines that take plain events."""

import cortex
import streams
from common import print_table
from subjects import GENERATED, NAMES, SWITCHES, Subject

CONTENDERS = [*SWITCHES, *GENERATED]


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
