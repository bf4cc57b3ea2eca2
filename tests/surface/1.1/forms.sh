#!/bin/sh
# Parts, timers, private events, enum values and results: in scripts, in `info`, in the C under each
# option, and in a save of version 2.
. "$srcdir/tests/lib.sh"
cp "$srcdir"/tests/surface/1.1/forms/* .

run 0 "$FSMC" run turret.fsm turret.script
echo 'send spent(1)' >private.script
run 1 "$FSMC" run turret.fsm private.script

run 0 "$FSMC" info turret.fsm --json
for part in '"trigger": "on press", "guard": "cooling == 0s", "file": "turret.fsm", "line": 32' \
    '"doc": "REQ-2 A hot barrel does not fire."' '"trigger": "weight 5", "guard": "distance < 3.0"' \
    '"private_events": ["cooling", "spent"]' '"timers": ["cooling"]' \
    '"claims": [{"state": "Charging", "kind": "within", "condition": "active(Idle)"'; do
    contains "$stdout" "$part"
done

run 0 "$FSMC" build turret.fsm -Os --reflect
lacks turret.h turret_send_spent
lacks turret.h turret_make_spent
compile host host.c turret.c
run 0 ./host turret.save

run 0 "$FSMC" build turret.fsm -O2 --trace
compile host -DTRACED host.c turret.c
run 0 ./host

run 0 "$FSMC" build turret.fsm --crowd --reflect
compile host -DCROWD host.c turret.c
run 0 ./host turret.save
