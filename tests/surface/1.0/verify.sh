#!/bin/sh
# The verifier of release 1.0: its options, its verdicts, and a counterexample replayed and drawn.
. "$srcdir/tests/lib.sh"

# counter CLAIM: writes counter.fsm with that assertion.
counter() {
    cat >counter.fsm <<END
machine counter {
    var n: u8 in 0..50;
    event up;
    assert $1;
    state Idle { on up -> Busy { n += 1; } }
    state Busy { after 1s -> Idle; }
}
END
}

for claim in 'always n <= 50' 'possible n == 50' 'eventually active(Idle)'; do
    counter "$claim"
    run 0 "$FSMC" verify counter.fsm --tick 500ms --max-memory 64
done
counter 'possible n == 50'
run 3 "$FSMC" verify counter.fsm --max-states 10

for claim in 'possible n == 0 && active(Busy)' 'eventually n > 0' 'always n < 2'; do
    counter "$claim"
    run 1 "$FSMC" verify counter.fsm
done
run 1 "$FSMC" verify counter.fsm -o broken.script
[ "$(grep -c '^send up' broken.script)" -eq 2 ] || fail 'the script is not a shortest one'
run 1 "$FSMC" run counter.fsm broken.script

run 0 "$FSMC" draw counter.fsm -o plain.dot
run 0 "$FSMC" draw counter.fsm --script broken.script -o path.dot
! cmp -s plain.dot path.dot || fail 'the script changes nothing in the diagram'
