#!/bin/sh
# Recording, replaying, --why, and the commands that scripts gained.
. "$srcdir/tests/lib.sh"

cp "$srcdir/tests/surface/1.1/gate.fsm" .
run 0 "$FSMC" gate.fsm --record
compile host "$srcdir/tests/surface/1.1/record.c" gate.c
./host >gate.log
run 0 "$FSMC" replay gate.fsm gate.log --why --instance 7
contains "$stdout" 'skip Off: on go if n > 3: n is 2'
run 0 "$FSMC" replay gate.fsm gate.log --json
contains "$stdout" '"time": 250'
run 0 "$FSMC" replay gate.fsm gate.log -o gate.script
run 0 "$FSMC" replay gate.fsm gate.log -T script
same gate.script "$stdout"

cat >more.script <<'END'
include "gate.script"
expect result ignored
save
save gate.save
feed rx "a" 0x55
print n
load
at call 1: force n = 200
send rx(1)
expect n == 200
load gate.save
expect n == 2
END
run 0 "$FSMC" run gate.fsm more.script --why
contains "$stdout" '    4'
run 1 "$FSMC" run gate.fsm more.script --coverage --fail-under 100
