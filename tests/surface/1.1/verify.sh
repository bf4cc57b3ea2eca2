#!/bin/sh
# The verifier's ticks, grid-only and vacuous verdicts, and options for choosing and reporting.
. "$srcdir/tests/lib.sh"

cat >fruit.fsm <<'END'
machine fruit {
    assert always !active(Rotten);
    state Young { after 20ms -> Ripe; }
    state Ripe { when true -> Young; after 20ms -> Rotten; }
    state Rotten;
}
END
run 1 "$FSMC" verify fruit.fsm
run 0 "$FSMC" verify fruit.fsm --tick 0ms..4ms --strict --timeout 0
run 0 "$FSMC" verify fruit.fsm --claim 'runs away' --timeout 3600
run 1 "$FSMC" verify fruit.fsm --claim 2 --json
contains "$stdout" '"claims": ['
contains "$stdout" '"claim": "always !active(Rotten)"'
contains "$stdout" '"line": 2'
contains "$stdout" '"verdict": "broken"'
contains "$stdout" '"engine": "'
contains "$stdout" '"script": "'

cat >passing.fsm <<'END'
machine passing {
    var ready: bool;
    state Through { assert always ready; always -> Rest; }
    state Rest;
}
END
run 3 "$FSMC" verify passing.fsm
contains "$stdout" vacuous
