#!/bin/sh
# Each document in cases/, such as NAME.scxml, imports as NAME.fsm, with the messages in
# NAME.messages or with none. The result compiles, and behaves as NAME.script expects.
. "$srcdir/tests/lib.sh"

cases=$srcdir/tests/import/cases
for document in "$cases"/*.scxml "$cases"/*.puml "$cases"/*.mmd "$cases"/*.drawio* "$cases"/*.md; do
    file=${document##*/}
    case=$cases/${file%%.*}
    name=${case##*/}
    cp "$document" .
    run 0 "$FSMC" import "$file" -o "$name.fsm"
    same "$case.fsm" "$name.fsm"
    if [ -f "$case.messages" ]; then
        grep "^$file:" "$stderr" | same "$case.messages" -
    else
        is_empty "$stderr"
    fi
    run 0 "$FSMC" run "$name.fsm" "$case.script"
    run 0 "$FSMC" run "$file" "$case.script"
    run 0 "$FSMC" build "$name.fsm"
    # shellcheck disable=SC2086 # CC may hold several words
    run 0 $CC -std=c99 -Wall -Wextra -Wpedantic -Wconversion -Werror -I"$FSMRT_INCLUDE" -c "$name.c"
done
