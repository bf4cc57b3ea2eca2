#!/bin/sh
# Each machine in influence/ has one way for a region, a timer, a var or a part of a claim to matter
# where a reduction might miss it. Whole or in parts, it must agree with a plain exhaustive search.
. "$srcdir/tests/lib.sh"

for program in compare compare_recalling; do
    run 0 "$builddir/tests/verify/$program" "$srcdir"/tests/verify/influence/*.fsm
    contains "$stdout" ': broken'
    lacks "$stdout" mismatch
    lacks "$stdout" undecided
    lacks "$stdout" 'too large'
done
