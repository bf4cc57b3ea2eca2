#!/bin/sh
# What `run` says of deadlines, assumptions and assert statements, and of patterns and timers.
. "$srcdir/tests/lib.sh"

cat >m.fsm <<'END'
machine m {
    input level: u8;
    var ready: bool;
    timer blink;
    event ask, rx(byte: u8), leave;
    private event own;
    action erase(): i8 in -5..0;
    /// REQ-1
    assume level < 9;
    on blink { ready = true; }
    state Idle {
        on ask -> Asking;
        on rx(c in '0'..'9') if level > 0 {
            let status = erase();
            /// REQ-2
            /// has two lines
            assert always status == 0;
            blink = 40ms;
        }
    }
    state Asking {
        assert eventually ready within 100ms;
        always if ready -> Idle;
        after 100ms if level == 1 -> Ready;
        on leave -> Idle;
    }
    state Ready { entry { ready = true; } after 1ms -> Idle { ready = false; } }
}
END

# play STATUS LINE...
play() {
    wanted=$1
    shift
    printf '%s\n' "$@" >s
    run "$wanted" "$FSMC" run m.fsm s
}

# A deadline may be reached but not passed, even outside the state; it is reported once.
play 0 'send ask' 'tick 100ms'
play 1 'send ask' 'send leave' 'tick 50ms repeat 9' 'tick 1s'
contains "$stderr" "s:3:1: error: 'ready' in Asking misses its deadline of 100ms during tick 3 of"
lacks "$stderr" s:4:
play 0 'send ask' 'tick 60ms' stop start 'tick 1s'
# It is met at a timer's instant, though the tick ends with it false again.
play 0 'set level = 1' 'send ask' 'tick 1s' 'expect !ready'

play 1 start 'set level = 9' 'tick 1ms'
contains "$stderr" "s:3:1: error: 'level < 9' is assumed, but does not hold before 'tick 1ms'"
contains "$stderr" 'm.fsm:9:5: note: it is assumed here /// REQ-1'
play 1 'set level = 9' start
play 0 start 'set level = 9' 'set level = 8' 'tick 1ms' stop 'set level = 9' 'tick 1ms'

play 1 'set level = 1' 'set erase() = -9' "send rx('5')" 'tick 15ms'
contains "$stderr" "'status == 0' in Idle does not hold during 'send rx('5')'"
contains "$stderr" 'status is -5'
contains "$stderr" '/// REQ-2 has two lines'
contains "$stdout" 'call  erase() = -5'
contains "$stdout" 'blink = 25ms (was 40ms)'

play 0 "send rx('\\'')" "send rx('5')"
contains "$stdout" "ignored: it does not match 'Idle: on rx(c in '0'..'9') if level > 0': c is 39"
contains "$stdout" "ignored: the guard is false in 'Idle: on rx(c in '0'..'9') if level > 0'"

play 1 'send own' 'send blink' "send rx('"
contains "$stderr" "s:1:6: error: 'own' is a private event, so only the machine can send it"
contains "$stderr" "s:2:6: error: 'blink' is the event of a timer"
contains "$stderr" 's:3:'

echo start >s
run 0 "$FSMC" run m.fsm s --coverage
contains "$stdout" 'm.fsm:17: never reached: Idle: assert always status == 0 /// REQ-2 has two lines'
printf '%s\n' 'set level = 1' "send rx('5')" >digit
run 0 "$FSMC" run m.fsm s digit --coverage
lacks "$stdout" REQ-2

# Each of two claims that read alike is reported.
printf '%s\n' 'machine twins { input x: bool; state A {' 'entry { assert always x; }' \
    'entry { assert always x; } } }' >twins.fsm
run 1 "$FSMC" run twins.fsm s
contains "$stderr" 'twins.fsm:2:9: note: it is asserted here'
contains "$stderr" 'twins.fsm:3:9: note: it is asserted here'

# A second start is refused, so the machine has had no chance to answer the input.
echo 'machine shy { input x: bool; state A { assert always !x; always if x -> B; } final B; }' >shy.fsm
printf '%s\n' start 'set x = true' start 'tick 1ms' 'expect active(B)' >again
run 0 "$FSMC" run shy.fsm again
