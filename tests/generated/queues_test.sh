#!/bin/sh
# Whichever queues a machine has, an optimising C compiler sees no access beyond them.
. "$srcdir/tests/lib.sh"

number=0
for deferring in '' 'defer b;'; do
    for raising in '' 'raise c;'; do
        for sending in '' 'send c;'; do
            number=$((number + 1))
            cat >"m$number.fsm" <<END
machine m$number {
    queue 3;
    input ready: bool;
    event a, b(n: u32), c;
    state A { $deferring on a -> B { $raising $sending } after 1s -> B; }
    state B { on b, c -> A; always if ready -> F; }
    final F;
}
END
            for level in -Os -O2; do
                run 0 "$FSMC" "m$number.fsm" $level --reflect
                # shellcheck disable=SC2086 # it may hold several words
                run 0 $CC -O2 -Wall -Wextra -Werror -I"$FSMRT_INCLUDE" -c "m$number.c"
            done
        done
    done
done
