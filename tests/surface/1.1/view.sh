#!/bin/sh
# view, with --follow, --instance, --port and -o
. "$srcdir/tests/lib.sh"

echo 'machine m { event go; state A { on go -> B; } state B; }' >m.fsm
echo 'send go' >go.script
run 0 "$FSMC" view m.fsm go.script -o m.html
contains m.html '<!DOCTYPE html>'
contains m.html 'A: on go -> B'
run 2 "$FSMC" view m.fsm none.log --follow --instance 3 --port 8000
contains "$stderr" "cannot read 'none.log'"

mkfifo address
"$FSMC" view m.fsm go.script >address &
read -r url <address
kill $!
wait $! || true
case $url in http://127.0.0.1:*/*/) ;; *) fail "the first line is no address: $url" ;; esac
