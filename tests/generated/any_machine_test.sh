#!/bin/sh
# Two machines work in one program, as separate C files and as one.
. "$srcdir/tests/lib.sh"
here=$srcdir/tests/generated

printf '#include "%s"\n' lamp.c oven.c "$here/any_machine.c" >unit.c
for option in -Os -O2; do
    run 0 "$FSMC" build "$here/lamp.fsm" "$option"
    run 0 "$FSMC" build "$here/oven.fsm" "$option"
    compile apart "$here/any_machine.c" lamp.c oven.c
    run 0 ./apart
    compile together unit.c
    run 0 ./together
done
