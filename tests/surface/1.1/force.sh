#!/bin/sh
# --force lets build and runtime replace a file that fsmc did not write.
. "$srcdir/tests/lib.sh"

echo 'machine m { state A; }' >m.fsm
echo mine | tee m.c >fsmrt.h
run 2 "$FSMC" build m.fsm
run 0 "$FSMC" build m.fsm --force
contains m.c m_init
run 2 "$FSMC" runtime -o .
run 0 "$FSMC" runtime -o . --force
