#!/bin/sh
# The Make recipe.
. "$srcdir/tests/integration/lib.sh"
require pkg-config make

start_project Make make Makefile
follow integration.md Make
contains "$stdout" 'open for 5 s'

run 0 make clean
[ "$(echo door*)" = door.fsm ] || fail "'make clean' left $(echo door*)"
run 0 make -j8
[ "$(grep -c 'fsmc build' "$stdout")" = 1 ] || fail 'fsmc did not run exactly once'
check_rebuilds ./door make -j8

# The machine, and only it, is compiled without contraction, whatever CFLAGS is.
run 0 make -B CFLAGS=-O1
grep -e -ffp-contract=off "$stdout" >exact
contains exact '-O1 -ffp-contract=off'
contains exact door.c
lacks exact main.c

# The shell takes a machine's folder as text.
mkdir "it's(a)&b"
cp door.fsm "it's(a)&b"
run 0 make "it's(a)&b/door.h"
contains "it's(a)&b/door.h" door_init

echo 'door.%: FSMFLAGS = --trace' >>Makefile
touch door.fsm
run 0 make door.h
contains "$stdout" 'build --trace'
