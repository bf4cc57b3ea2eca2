#!/bin/sh
# The warnings about the forms that release 1.1 adds. -Werror spares those that a 1.0 file can draw.
. "$srcdir/tests/lib.sh"

while read -r name under_werror members; do
    echo "machine m { $members }" >m.fsm
    run "$under_werror" "$FSMC" check m.fsm -Wno-all "-W$name" -Werror
    contains "$stderr" "$name]"
    run 0 "$FSMC" check m.fsm -Wall "-Wno-$name"
    lacks "$stderr" "$name]"
    run 1 "$FSMC" check m.fsm -Wno-all "-Werror=$name"
done <<'END'
const-pattern 0 const k = 1; event e(n: u8); state A { on e(k); }
stuck-counter 0 var n: u8; state A { entry { n += 1; n &= 255; } }
masked-counter 0 var n: u8; state A { entry { n = (n + 1) & 7; } }
elapsed-wait 1 state A { always if elapsed(A) > 1s -> A; }
never-sent 1 private event e; state A { on e; }
END
