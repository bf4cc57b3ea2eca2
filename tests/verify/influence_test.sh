#!/bin/sh
# Each machine in influence/ has one way for a region to matter to a claim that does not name it, or
# for a timer to matter. Verified a part at a time, it must agree with a plain exhaustive search.
. "$srcdir/tests/lib.sh"

run 0 "$builddir/tests/verify/compare" "$srcdir"/tests/verify/influence/*.fsm
contains "$stdout" ': broken'
lacks "$stdout" mismatch
lacks "$stdout" undecided
lacks "$stdout" 'too large'
