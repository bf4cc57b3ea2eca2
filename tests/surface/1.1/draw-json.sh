#!/bin/sh
# draw's -T json
. "$srcdir/tests/lib.sh"

echo 'machine m { input n: u8; event go; state A { on go if n > 3 -> B; } state B; }' >m.fsm
run 0 "$FSMC" draw m.fsm -o m.json
run 0 "$FSMC" draw m.fsm -T json
same m.json "$stdout"
for part in '"clock":1000' '"name":"B","parent":0' '"source":1' '"events":[0]' '"reads":[0]' \
    '"text":"A: on go if n > 3 -> B"' '"place":"m.fsm:1"' '"name":"go","parameters":[]' \
    '"name":"n","type":"u8","initial":"0","input":true'; do
    contains m.json "$part"
done
