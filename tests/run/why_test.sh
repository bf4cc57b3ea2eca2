#!/bin/sh
# --why gives each reason once, and changes nothing that the machine does.
. "$srcdir/tests/lib.sh"

cat >lamp.fsm <<'END'
machine lamp {
    input n: u8 = 2;
    input dark: bool;
    var picked: u8;
    event go, rx(byte: u8), roll, best, split, leave;
    query warm(): bool;
    state Off {
        on go if n > 3 && warm() -> On; else if n < 5 && (warm() || dark) -> On;
        on rx(0x55) -> On;
        when dark for 1s -> On;
        always if n > 200 -> On;
        on roll -> Luck;
        on best -> Need;
        on split -> Both;
    }
    state On;
    choice Luck {
        weight n * 2 -> Off { picked = 1; }
        weight random(1, 90) -> Off { picked = 2; }
        weight 5 if dark -> On;
    }
    choice Need { score n -> On; score 7 -> Off; }
    parallel Both {
        on go if n == 9 -> On;
        state Left { on leave -> Off; }
        state Right { on leave -> On; }
    }
}
END
cat >lamp.script <<'END'
send go
send rx(1)
choose 30
choose 0
send roll
send best
set dark = true
tick 400ms repeat 2
send split
send go
send leave
END
run 0 "$FSMC" run lamp.fsm lamp.script --why
matching -e '^    skip' -e '^    rank' -e '^send' -e '^tick' "$stdout" | matching -v 'n > 200' >told
same - told <<'END'
send go
    skip Off: on go if n > 3 && warm(): n is 2 (line 8)
    skip Off: on go else if n < 5 && (warm() || dark): warm() is false, dark is false (line 8)
send rx(1)
    skip Off: on rx(0x55): byte is 1 (line 9)
send roll
    rank Luck: weight n * 2 -> Off: 4 (n is 2) (line 18)
    rank Luck: weight random(1, 90) -> Off: 30 (line 19)
    skip Luck: weight 5 if dark: dark is false (line 20)
send best
    rank Need: score n -> On: 2 (n is 2) (line 22)
    rank Need: score 7 -> Off: 7 (line 22)
tick 400ms repeat 2
    skip Off: when dark for 1s: dark is true, and 1s is still to go (line 10)
    skip Off: when dark for 1s: dark is true, and 600ms is still to go (line 10)
send split
send go
    skip Both: on go if n == 9: n is 2 (line 24)
send leave
    skip Right: on leave: a transition in another region leaves the same states, and has priority (line 26)
END
sed -n '/^tick/,/^send/p' "$stdout" | grep -c 'always if n > 200: n is 2' | grep -x 1

for _ in $(seq 40); do echo 'send roll'; done >>lamp.script
sed -i '/dark/d' lamp.script
run 0 "$FSMC" run lamp.fsm lamp.script --json --why
contains "$stdout" '"why": ["skip Off: '
sed 's/, "why": .*/}/' "$stdout" >asked
run 0 "$FSMC" run lamp.fsm lamp.script --json
same asked "$stdout"
