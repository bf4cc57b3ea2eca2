#!/bin/sh
# Every case in this folder gets the diagnostics that its comments expect, and the runner notices
# when one does not.
. "$srcdir/tests/lib.sh"
require python3

run 0 python3 "$srcdir/tests/errors/run"

for expectation in '' '//~ 11 error: an expression //~ 1 error: more' '//~ 10 error: an expression' \
    '//~ 11 error: a statement' '//~ 11 error: an expression //~ note: advice'; do
    echo "const c = ; $expectation" >case.fsm
    run 1 python3 "$srcdir/tests/errors/run" case.fsm
    contains "$stdout" '0 of 1 cases pass'
done
