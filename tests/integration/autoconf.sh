#!/bin/sh
# The Autotools recipe.
. "$srcdir/tests/integration/lib.sh"
require pkg-config make autoreconf automake

start_project Autotools m4 configure.ac make Makefile.am
follow integration.md Autotools
contains "$stdout" 'open for 5 s'
check_rebuilds build/door make -C build -j8
