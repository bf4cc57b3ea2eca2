#!/bin/sh
# The lenient warnings of release 1.1: each finds its fault, and only -Werror= makes it an error.
. "$srcdir/tests/lib.sh"

while read -r name members; do
    echo "machine m { $members }" >m.fsm
    run 0 "$FSMC" check m.fsm -Wno-all "-W$name" -Werror
    contains "$stderr" "[-W$name]"
    run 0 "$FSMC" check m.fsm -Wall "-Wno-$name"
    lacks "$stderr" "[-W$name]"
    run 1 "$FSMC" check m.fsm -Wno-all "-Werror=$name"
    run 1 "$FSMC" check m.fsm -Werror=all
    run 0 "$FSMC" check m.fsm -Wno-all "-Werror=$name" "-Wno-error=$name"
done <<'END'
empty-history history H; state A;
remembered-choice state P { history H; choice C { -> Z; } } state Z;
partial-override event e; parallel P { on e -> Z; state L { on e; } state R; } state Z;
region-restart event e; parallel P { state L { on e -> R; } state R; }
lost-fraction var x: f32 = 1 / 2; state A;
platform-macro var HIGH: u8; state A;
END
