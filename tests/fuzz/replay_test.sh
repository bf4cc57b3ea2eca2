#!/bin/sh
# Each fuzz target takes its seeds, among them every input that once broke it.
. "$srcdir/tests/lib.sh"
require python3

run 0 python3 "$srcdir/tests/fuzz/run" "$builddir" 0
