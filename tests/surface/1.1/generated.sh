#!/bin/sh
# --feed, --checked and --form, and the form that info names.
. "$srcdir/tests/lib.sh"

cat >m.fsm <<'END'
machine m {
    var sum: i32;
    event rx(byte: u8), level(value: i16), pair(a: u8, b: u8), reset;
    state A {
        on rx(byte) if byte == 0 -> B; else { sum += byte; }
        on level(value) { sum += value; }
        on pair, reset { sum = 0; }
    }
    final B;
}
END
cat >host.c <<'END'
#include "m.h"
#include <string.h>
int main(void)
{
    fsmrt_result (*feed)(m *, const uint8_t *, size_t) = m_feed_rx;
    m one, other;
    m_init(&one);
    m_start(&one);
    other = one;
    memset(&other.fsm, 0x40, sizeof other.fsm);
    return !(feed(&one, NULL, 0) == FSMRT_IGNORED &&
             feed(&one, (const uint8_t[]){1, 2, 3}, 3) == FSMRT_HANDLED &&
             m_feed_level(&one, (const int16_t[]){-300, 4}, 2) == FSMRT_HANDLED &&
             feed(&one, (const uint8_t[]){10, 0, 7}, 3) == FSMRT_STOPPED && one.sum == -280 &&
             m_tick(&other, 1) == FSMRT_INVALID &&
             feed(&other, (const uint8_t[]){1}, 1) == FSMRT_INVALID);
}
END
for options in -Os -O2 '--form smaller' '--form table' '--form hierarchy'; do
    # shellcheck disable=SC2086 # an option and its value
    run 0 "$FSMC" build m.fsm --feed rx --feed level --feed rx --checked $options
    compile host host.c m.c
    run 0 ./host
done

harmless 2 "did you mean 'level'?" "$FSMC" build m.fsm --feed levl
harmless 2 'one parameter' "$FSMC" build m.fsm --feed pair
harmless 2 'one parameter' "$FSMC" build m.fsm --feed reset
harmless 2 '--form is for -Os' "$FSMC" build m.fsm -O2 --form table

run 0 "$FSMC" info m.fsm
contains "$stdout" 'step table'
run 0 "$FSMC" info m.fsm --json
contains "$stdout" '"form": "step table"'
