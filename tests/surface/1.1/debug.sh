#!/bin/sh
# With -g, gdb stops at a line of the .fsm file, and only when that line runs.
. "$srcdir/tests/lib.sh"

mkdir machines
cat >machines/door.fsm <<'END'
machine door {
    var swings: u8;
    timer chime;
    event open, close, knock(times: u8);
    action creak() %{ %}
    state Closed {
        on open -> Opened;
        on knock(times) if times > 2 -> Opened {
            swings += 1;
        }
    }
    state Opened {
        exit { creak(); }
        on close -> Closed {
            swings += 1;
            chime = swings * 1s;
        }
        on knock(times) if times > 2 { creak(); }
    }
}
END
cat >main.c <<'END'
#include "door.h"
int main(void)
{
    door it;
    door_init(&it);
    door_start(&it);
    door_send_open(&it);
    door_send_close(&it);
    door_send_knock(&it, 3);
    door_send_knock(&it, 1);
    door_send_knock(&it, 4);
    return it.swings == 2 ? 0 : 1;
}
END

run 0 "$FSMC" build machines/door.fsm -o .
[ "$(grep -c '^#line.*door.fsm' door.c)" = 1 ] || fail 'a line is marked without -g'

require gdb
ask gdb -nx -batch -ex run /bin/true 2>&1 | grep -q 'exited normally' || skip 'gdb cannot run here'
for line in 7 8 9 13 15 16 18; do
    printf '%s\n' "break door.fsm:$line" commands silent "echo at $line\\n" continue end
done >stops
echo run >>stops

for options in --form=table --form=hierarchy -O2 --crowd; do
    run 0 "$FSMC" build machines/door.fsm -o . -g "$options"
    awk '/^#line .* "door.c"/ && $2 != NR + 1 { exit 1 }' door.c || fail 'door.c is misnumbered'
    # shellcheck disable=SC2086 # several words
    run 0 $CC -g -O0 -Wall -Wextra -Werror -I"$FSMRT_INCLUDE" main.c door.c \
        "$FSMRT_INCLUDE"/*.c -o door
    run 0 gdb -nx -batch -x stops ./door
    contains "$stdout" 'exited normally'
    sed -n 's/^at //p' "$stdout" | tr '\n' ' ' >lines
    printf '7 13 15 16 8 9 18 18 18 ' | same - lines

    run 0 gdb -nx -batch -ex 'break door.fsm:18' -ex run -ex 'print door_current(self)' \
        -ex 'print (door_state)(self->fsm.active[0] - 1)' ./door
    contains "$stdout" 'on knock(times) if times > 2 { creak(); }'
    contains "$stdout" '1 = DOOR_STATE_OPENED'
    contains "$stdout" '2 = DOOR_STATE_OPENED'
done
