#!/bin/sh
# -D replaces a const's expression, in every command that reads a machine.
. "$srcdir/tests/lib.sh"

cat >m.fsm <<'END'
const limit = 3;
const double = 2 * limit;
submachine waiter { const patience = 1s; state W { after patience -> W; } }
machine m {
    enum Mode { Slow, Fast }
    const mode = Mode.Slow;
    const gain = 0.5;
    var n: u8 = double;
    assert always n == 10;
    parallel P { state L = waiter; state R = waiter; }
}
END
cat >m.script <<'END'
expect n == 10 && mode == Mode.Fast && gain == 2.0
expect L.patience == 2s && R.patience == 3s
END
run 1 "$FSMC" run m.fsm m.script
run 0 "$FSMC" run m.fsm m.script -D limit=4 -D limit=5 -Dmode=Mode.Fast -D gain=2 \
    -D patience=2s -D 'R.patience=1s + 2s'

run 1 "$FSMC" verify m.fsm
run 0 "$FSMC" verify m.fsm -D limit=5
run 0 "$FSMC" build m.fsm -D limit=77
contains m.h 154
for command in check draw info; do
    run 0 "$FSMC" "$command" m.fsm -D limit=5
    run 1 "$FSMC" "$command" m.fsm -D limt=5
    contains "$stderr" "did you mean 'limit'?"
done

for wrong in limit limit= =5 limit=1.5 limit=true limit=double n=1 mode=1 patience=2; do
    run 1 "$FSMC" check m.fsm -D "$wrong"
    contains "$stderr" error:
done
