#!/bin/sh
# A pool's messages and the frame helper. A build that names the runtime's files of release 1.0,
# whether all or only those that its pool needs, goes without the mailbox.
. "$srcdir/tests/lib.sh"
cp -R "$srcdir"/tests/surface/1.0/. .

run 0 "$FSMC" build lift.fsm --reflect
compile mail "$srcdir/tests/surface/1.1/mail.c" lift.c
run 0 ./mail

run 0 "$FSMC" runtime -o fsmrt
# vendored PROGRAM PART...
vendored() {
    program=$1 sources=
    shift
    for part in machine queue tiny8 basic8 basic16 full8 full16 full32 "$@"; do
        sources="$sources fsmrt/fsmrt_$part.c"
    done
    # shellcheck disable=SC2086 # each variable may hold several words
    run 0 $CC -Ifsmrt -o vendored "$program.c" lift.c $sources
    run 0 ./vendored lift.save
}
vendored reflect pool reflect save load
run 0 "$FSMC" build lift.fsm
vendored pool pool
