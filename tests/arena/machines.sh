#!/bin/sh
# The arena's machines draw no warning, and the simulator sees a dead soldier call nothing.
. "$srcdir/tests/lib.sh"

run 0 "$FSMC" check "$srcdir"/examples/arena/*/*.fsm
is_empty "$stderr"
run 0 "$FSMC" run "$srcdir/examples/arena/stealth/soldier.fsm" "$srcdir/tests/arena/dead.script"
