#!/bin/sh
# --watch, without a terminal. watch_terminal.sh has what a person sees.
. "$srcdir/tests/lib.sh"
arena=$builddir/examples/arena/fsm-arena
game=
trap '[ -z "$game" ] || kill "$game"; cd / && rm -rf "$scratch"' EXIT

# The shell, the C compiler and make's rules each have their own trouble with such a name.
folder="$PWD/it's #1 \$HOME"
source=$folder/arena-source
mkdir -p "$source" tmp
for part in world stealth reef yard; do
    mkdir "$source/$part"
    for file in "$srcdir/examples/arena/$part"/*.h "$srcdir/examples/arena/$part"/*.fsm; do
        cat "$file" >"$source/$part/${file##*/}"
    done
done

start() {
    : >log
    FSM_ARENA_PATH=$folder TMPDIR=$PWD/tmp "$arena" --headless --watch "$@" >summary 2>>log &
    game=$!
    await watching
}

# await TEXT: until the game has said it.
await() {
    for _ in $(seq 2400); do
        ! ask grep -qF -e "$1" log || return 0
        sleep 0.05
    done
    fail "'$1' never appeared in: $(cat log)"
}

stop() {
    kill "$game"
    wait "$game" || [ $? -eq 143 ] || fail "the game did not end well: $(cat log)"
    game=
    [ -z "$(ls tmp)" ] || fail 'a temporary folder is left'
}

# edit FILE SED-SCRIPT
edit() {
    sed "$2" "$source/$1" >edited
    differ edited "$source/$1"
    mv edited "$source/$1"
}

# Moves every field, and renumbers the events and the last states, but changes no behaviour.
reshape() {
    awk 'FNR == NR { if (/^    (state|parallel|final) /) { count++; last = FNR }; next }
        FNR == last && count > 1 { print "    state Unused;" }
        { print }
        /^machine / { print "    var moves_the_rest: u32;"; print "    event comes_first;" }
    ' "$1" "$1" >edited
    mv edited "$1"
}

behaviour() {
    grep -v -e '^checksum' -e 'ticks a second' "$1"
}

# Reloading every machine in mid-game leaves the run as it would have been.
for scene in stealth reef yard; do
    start $scene --save game
    sed -n 's|^watching ||p' log >files
    while read -r file; do
        reshape "$file"
    done <files
    while read -r file; do
        await "reloaded $(basename "$file" .fsm) "
    done <files
    stop
    ticks=$(sed -n '1s/.* tick \([0-9]*\),.*/\1/p' summary)
    run 0 "$arena" $scene --ticks "$ticks"
    behaviour "$stdout" >expected
    behaviour summary | same expected -
    sed -n 's/^\([a-z]*\): [0-9]* agent.*/\1/p' summary | while read -r machine; do
        contains files "/$machine.fsm"
    done

    # The save has a var that the built-in machines lack.
    run 0 "$arena" --load game --ticks 0
    contains "$stdout" 'moves_the_rest: the machine has no such field'
done

# A mistake in an import is shown, and the game goes on until it is mended.
printf 'soldier S\nitem i\nmap\nS......i\n' >small.map
start stealth --map small.map
edit stealth/combat.fsm '1s/^/} /'
await 'soldier is not reloaded'
contains log 'combat.fsm:'
edit stealth/combat.fsm '1s/^} //'
await 'reloaded soldier for 1 agent'

edit stealth/item.fsm 's/self->me->hidden/self->me->hiden/'
await 'hiden'
edit stealth/item.fsm 's/hiden/hidden/; s/^machine item {/& clock 1us;/'
await 'a clock of 1ms'
edit stealth/item.fsm "s/clock 1us;/$(seq 400 | sed 's/.*/var v&: u32;/' | tr -d '\n')/"
await 'too large for the pool'

# A new import is followed, even if it comes later than the line that names it.
edit stealth/item.fsm '1s/^/import "extra.fsm";/; s/var v1:.*//; s/Available/Shining/g'
await "extra.fsm"
echo 'const unused = 1;' >"$source/stealth/extra.fsm"
await 'Available: the machine has no such state, for 1 agent; back to the initial state'
stop
grep -q '^  Shining .* 1 now' summary || fail "the item is not in its new state: $(cat summary)"

run 2 "$arena" yard --watch --record page.html
contains "$stderr" '--record cannot go with --watch'
