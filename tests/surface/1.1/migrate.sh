#!/bin/sh
# Migration and the lenient load, from the lift of release 1.0 to an edit of it.
. "$srcdir/tests/lib.sh"
cp -R "$srcdir"/tests/surface/1.0/. .

cat >edit.fsm <<'END'
machine lift {
    clock 10ms;
    var floor: u8;
    event call(floor: u8);
    state Idle { on call(to) -> OnTheMove { floor = to; } }
    state OnTheMove { state Gliding { after 1s -> Idle; } }
}
END
run 0 "$FSMC" build lift.fsm --reflect
run 0 "$FSMC" build edit.fsm --reflect
# The two builds define the same symbols, so those of the edit are renamed.
for symbol in machine init start stop dispatch tick next_tick polling in current finished \
    state_name event_name send_call make_call; do
    echo "#define lift_$symbol edited_$symbol"
done >renamed.c
echo '#include "edit.c"' >>renamed.c
compile migrate "$srcdir/tests/surface/1.1/migrate.c" lift.c renamed.c
run 0 ./migrate
