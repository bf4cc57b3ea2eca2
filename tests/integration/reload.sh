#!/bin/sh
# The example of docs/reloading.md builds outside the checkout, and takes up edits as it runs.
. "$srcdir/tests/integration/lib.sh"
require pkg-config make

install_fsmc
copy_example reload Makefile guard.fsm main.c
run 0 make
./game >log 2>&1 &
game=$!
trap 'kill "$game"; cd / && rm -rf "$scratch"' EXIT

# await PATTERN: waits for a line that has not been seen yet.
seen=0
await() {
    for _ in $(seq 1200); do
        found=$(tail -n "+$((seen + 1))" log | matching -nE -e "$1" | sed -n '1s/:.*//p')
        [ -z "$found" ] || { seen=$((seen + found)) && return; }
        sleep 0.1
    done
    fail "'$1' does not come: $(cat log)"
}

edit() {
    sed "$1" guard.fsm >edited
    mv edited guard.fsm
}

await '^Patrol +[1-9]'
edit 's/after shift -> Rest/after shift -> Rets/'
await "unknown state 'Rets'"
await '^keeping the old guard'
await '^(Patrol|Rest) '

# At this pace nobody gets anywhere, so any distance has been kept.
edit 's/Rets/Rest/; s/pace = 2.0/pace = 0.0/; s/Patrol/March/g; s/Rest/Nap/g
    s/input shift/var first: u32; input shift/'
await '^guard 2 dropped OnDuty.(Patrol|Rest): the machine has no such state'
await '^reloaded'
await '^March +[1-9]'

edit 's/pace = 0.0/pace = 100000.0/'
await ' [0-9]{5,}\.[0-9] m'
