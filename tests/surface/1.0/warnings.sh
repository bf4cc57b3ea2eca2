#!/bin/sh
# The warnings of release 1.0: each name finds its fault, and can be turned on, off and into an error.
. "$srcdir/tests/lib.sh"

while read -r name members; do
    echo "machine m { $members }" >m.fsm
    run 0 "$FSMC" check m.fsm -Wno-all "-W$name"
    contains "$stderr" "[-W$name]"
    run 0 "$FSMC" check m.fsm -Wall "-Wno-$name"
    lacks "$stderr" "[-W$name]"
    run 1 "$FSMC" check m.fsm -Werror "-W$name"
done <<'END'
unreachable state A; state B;
dead-end state A { after 1s -> B; } state B;
hidden event e; state A { on e; on e -> A; }
constant-guard var n: u8; state A { every 1s if n < 300 { n += 1; } }
lost-timer input b: bool; state A { after 1s if b -> A; }
dither input n: u8; state A { when n < 21 -> B; } state B { when n > 10 -> A; }
loop state A { always -> B; } state B { always -> A; }
race event e; parallel P { state L { state A { on e if active(C) -> B; } state B; } state R { state C { on e if active(A) -> D; } state D; } }
clamped var n: u8; state A { entry { n = 300; } }
zero-divisor var n: u8; state A { entry { n = n / 0; } }
unused event e; state A;
unused-data var n: u8; state A;
END
