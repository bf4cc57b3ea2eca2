#!/bin/sh
# An instance is only as large as its machine's features need.
. "$srcdir/tests/lib.sh"

# size MEMBERS: of a machine with an event of 16 bytes and these members.
size() {
    echo "machine m { event big(a: u32, b: u32, c: u32), go; state A { on go -> B; } state B; $1 }" >m.fsm
    run 0 "$FSMC" build m.fsm "$option"
    printf '#include "m.h"\n#include <stdio.h>\nint main(void) { printf("%%zu", sizeof(m)); }\n' >size.c
    compile size size.c
    ./size
}

# queues COUNT MEMBERS: ten more places in each queue take the room of COUNT times ten events.
queues() {
    growth=$(($(size "queue 20; $2") - $(size "queue 10; $2")))
    [ "$growth" -eq $(($1 * 10 * 16)) ] || fail "'$2' grows by $growth bytes, not by $1 queues"
}

for option in -Os -O2; do
    [ "$(size 'queue 0; action act(); entry { act(); }')" -le 2 ] || fail 'queue 0 takes memory'
    [ "$(size 'queue 255;')" -le 2 ] || fail 'a queue that nothing can fill takes memory'
done

queues 0 'entry { send go after 1s; }'
queues 0 'query ask(): bool; when ask() -> B;'
queues 0 'state P { final F; }'
queues 1 'state P { done -> A; final F; }'
queues 1 'entry { raise go; }'
queues 1 'entry { send go; }'
queues 1 'action act(); entry { act(); }'
queues 1 'defer big;'
queues 3 'defer big; entry { raise go; send go; }'
