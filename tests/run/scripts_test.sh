#!/bin/sh
# Plays each script in scripts/ on kettle.fsm. Its .out holds all that is printed, and the status.
. "$srcdir/tests/lib.sh"
cp "$srcdir"/tests/run/kettle.fsm "$srcdir"/tests/run/scripts/* .

for script in *.script; do
    status=0
    # shellcheck disable=SC2046 # the options are several words
    "$FSMC" run kettle.fsm "$script" $(sed -n 's/^# options: //p' "$script") >actual 2>&1 || status=$?
    echo "status $status" >>actual
    same "${script%.script}.out" actual
done

# Standard input is the script when none is named.
run 0 "$FSMC" run kettle.fsm story.script
cp "$stdout" named
run 0 "$FSMC" run kettle.fsm <story.script
same named "$stdout"
run 2 "$FSMC" run - <kettle.fsm
run 2 "$FSMC" run kettle.fsm missing.script

# An error in any script stops them all before one runs.
run 1 "$FSMC" run kettle.fsm story.script mistakes.script
is_empty "$stdout"

# Each script has a new instance, and coverage adds them up.
printf 'expect boils == 0\nset water = 9\nsend press\nsend press\n' >second.script
run 0 "$FSMC" run kettle.fsm story.script --coverage
contains "$stdout" 'never taken: Heating: on press -> Idle'
run 0 "$FSMC" run kettle.fsm story.script second.script --coverage
same - "$stdout" <<'END'
kettle.fsm:38: never entered: Broken
kettle.fsm:31: never taken: Heating: after 5min -> Broken
covered 3 of 4 states and 7 of 8 transitions
END
run 0 "$FSMC" run kettle.fsm second.script --coverage --json
contains "$stderr" 'covered 2 of 4 states'
lacks "$stdout" covered

# An ignored event names the guards that turned it down, from the inside and the outside.
cat >guards.fsm <<'END'
machine m {
    var buddy: u8 = 2;
    query armed(): bool;
    event reloaded(from: u8), other;
    on reloaded if armed() -> Shoot;
    state Cover { on reloaded(who) if who == buddy -> Shoot; else if who > 9 -> Cover; }
    state Shoot { on other if false; }
}
END
printf 'send reloaded(3)\nsend other\n' | run 0 "$FSMC" run guards.fsm
grep ignored "$stdout" >refusals
same - refusals <<'END'
    ignored: the guard is false in 'm: on reloaded if armed() -> Shoot': armed() is false
    ignored: the guard is false in 'Cover: on reloaded(who) if who == buddy -> Shoot': who is 3, buddy is 2
    ignored: the guard is false in 'Cover: on reloaded(who) else if who > 9 -> Cover': who is 3
    ignored: no active state takes the event
END
