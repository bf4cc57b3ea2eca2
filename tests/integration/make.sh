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

echo 'door.%: FSMFLAGS = --trace' >>Makefile
touch door.fsm
run 0 make door.h
contains "$stdout" 'build --trace'
