#!/bin/sh
# What 'fsmc fmt' does to files, and the layout itself.
. "$srcdir/tests/lib.sh"

untidy=$srcdir/tests/fmt/everything.fsm
tidy=$srcdir/tests/fmt/everything.formatted

run 0 "$FSMC" fmt - <"$untidy"
same "$tidy" "$stdout"

cat "$untidy" >a.fsm
cat "$untidy" >'b c.fsm'
run 1 "$FSMC" fmt --check a.fsm 'b c.fsm'
contains "$stderr" 'a.fsm:1:1: error: this file is not formatted'
contains "$stderr" 'b c.fsm:1:1: error: this file is not formatted'
is_empty "$stdout"
same "$untidy" a.fsm

printf 'machine m {\n  state A;\n}\n' >late.fsm
run 1 "$FSMC" fmt --check late.fsm
contains "$stderr" 'late.fsm:2:3: error: '

# An error in any file, even one that the parser can repair, leaves them all alone.
echo 'const c = 1' >bad.fsm
run 1 "$FSMC" fmt a.fsm bad.fsm
contains "$stderr" "bad.fsm:1:12: error: expected ';'"
same "$untidy" a.fsm
run 2 "$FSMC" fmt a.fsm missing.fsm
same "$untidy" a.fsm

ln -s a.fsm link.fsm
run 0 "$FSMC" fmt link.fsm 'b c.fsm'
same "$tidy" a.fsm
same "$tidy" 'b c.fsm'
[ -L link.fsm ] || fail 'the link was replaced'

# A formatted file is not written again, so nothing is rebuilt because of it.
touch -t 200001010000 a.fsm
touch -t 200101010000 later
run 0 "$FSMC" fmt a.fsm
run 0 find a.fsm -newer later
is_empty "$stdout"
run 0 "$FSMC" fmt --check a.fsm
is_empty "$stderr"

# A file from Windows stays one.
to_windows() {
    printf '\357\273\277'
    awk '{ printf "%s\r\n", $0 }' "$1"
}
to_windows "$untidy" >windows.fsm
run 0 "$FSMC" fmt windows.fsm
to_windows "$tidy" | same - windows.fsm
run 0 "$FSMC" fmt --check windows.fsm

: >empty.fsm
run 0 "$FSMC" fmt - <empty.fsm
is_empty "$stdout"

find "$srcdir/examples" -name '*.fsm' -exec "$FSMC" fmt --check {} + ||
    fail "run 'fsmc fmt' on these examples"
