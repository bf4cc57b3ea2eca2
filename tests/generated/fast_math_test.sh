#!/bin/sh
# Under -ffast-math a machine with floats says so, without breaking a build that has -Werror.
. "$srcdir/tests/lib.sh"

cat >m.fsm <<'END'
machine m { input x: f32 in 0..10; var y: f32 = 5; event e; state A { on e { y = x; } } }
END
cat >host.c <<'END'
#include "m.h"
#include <math.h>
int main(void)
{
    m one;
    m_init(&one);
    m_start(&one);
    one.x = NAN;
    m_send_e(&one);
    return (int)one.y;
}
END
echo 'machine whole { var n: u8; event e; state A { on e { n += 1; } } }' >whole.fsm
strict='-std=c99 -O2 -Wall -Wextra -Wpedantic -Werror'

# shellcheck disable=SC2086 # several words
for compiler in "$CC" clang; do
    command -v "${compiler%% *}" >/dev/null || continue
    for option in -Os -O2; do
        run 0 "$FSMC" build "$option" m.fsm
        run 0 "$FSMC" build "$option" whole.fsm
        run 0 $compiler $strict -I"$FSMRT_INCLUDE" -c m.c
        is_empty "$stderr"
        run 0 $compiler $strict -ffast-math -I"$FSMRT_INCLUDE" -c whole.c
        is_empty "$stderr"
        run 0 $compiler $strict -ffast-math -I"$FSMRT_INCLUDE" -c m.c
        contains "$stderr" 'with fast math, the f32 results of machine m may differ'
        # A NaN is still clamped to the low end of its range.
        compile host host.c m.o
        run 0 ./host
    done
done
