#!/bin/sh
# --depfile-for
. "$srcdir/tests/lib.sh"

echo 'const wait = 2s;' >lib.fsm
echo 'import "lib.fsm"; machine m { state A; }' >m.fsm
for tool in make ninja cmake-make; do
    run 0 "$FSMC" build m.fsm --depfile-for "$tool"
    contains m.d lib.fsm
    rm m.d
done
