#!/bin/sh
# The Autotools recipe.
. "$srcdir/tests/integration/lib.sh"
require pkg-config make autoreconf automake

start_project Autotools m4 configure.ac make Makefile.am
follow integration.md Autotools
contains "$stdout" 'open for 5 s'
check_rebuilds build/door make -C build -j8

# The machine gets the flag even where the user has replaced the runtime's.
rm build/door-door.o
run 0 make -C build FSMRT_CFLAGS="-I$prefix/include"
contains "$stdout" -ffp-contract=off
