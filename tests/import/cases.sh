#!/bin/sh
# Each cases/NAME.scxml imports as NAME.fsm, with the messages in NAME.messages or with none.
# The result compiles, and behaves as NAME.script expects.
. "$srcdir/tests/lib.sh"

for document in "$srcdir"/tests/import/cases/*.scxml; do
    case=${document%.scxml}
    name=${case##*/}
    cp "$document" .
    run 0 "$FSMC" import "$name.scxml" -o "$name.fsm"
    same "$case.fsm" "$name.fsm"
    if [ -f "$case.messages" ]; then
        grep "^$name.scxml:" "$stderr" | same "$case.messages" -
    else
        is_empty "$stderr"
    fi
    run 0 "$FSMC" run "$name.fsm" "$case.script"
    run 0 "$FSMC" build "$name.fsm"
    # shellcheck disable=SC2086 # CC may hold several words
    run 0 $CC -std=c99 -Wall -Wextra -Wpedantic -Wconversion -Werror -I"$FSMRT_INCLUDE" -c "$name.c"
done
