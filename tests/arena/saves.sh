#!/bin/sh
# A saved game goes on exactly as the unbroken run does, and a bad one is refused.
. "$srcdir/tests/lib.sh"
arena=$builddir/examples/arena/fsm-arena

checksum() {
    run 0 "$arena" "$@"
    tail -n 1 "$stdout" | grep '^checksum [0-9a-f]\{16\}$' || fail "no checksum"
}

for game in stealth reef yard 'stealth --agents 30 --budget 7 --seed 5' \
    'reef --agents 300 --budget 40 --rate 24' 'yard --agents 9 --rate 144'; do
    # shellcheck disable=SC2086 # several words
    set -- $game
    checksum "$@" --ticks 3000 >unbroken
    checksum "$@" --ticks 1237 --save game >part
    checksum --load game --ticks 0 | same part -
    checksum "$@" --load game --ticks 1763 | same unbroken -
    differ part unbroken
done
checksum yard --ticks 600 --seed 1 >one
checksum yard --ticks 600 --seed 2 >two
differ one two

# With a small budget, messages wait from frame to frame, and a save of version 2 holds them.
busy='stealth --agents 40 --budget 2 --seed 5'
tick=0 version=1
while [ "$version" -eq 1 ]; do
    tick=$((tick + 97))
    [ "$tick" -lt 5000 ] || fail 'no message ever waits'
    # shellcheck disable=SC2086 # several words
    checksum $busy --ticks "$tick" --save game >part
    version=$(od -An -j8 -N1 -tu1 game)
done
checksum --load game --ticks 0 | same part -
# shellcheck disable=SC2086 # several words
checksum $busy --ticks $((tick + 300)) >unbroken
checksum --load game --ticks 300 | same unbroken -

# The kept file of version 2, in which the sound of a footstep is on its way to a soldier.
run 0 "$arena" --load "$srcdir/tests/arena/version-2.save" --ticks 0
lacks "$stdout" Curious
run 0 "$arena" --load "$srcdir/tests/arena/version-2.save" --ticks 6
grep -q '^      Curious .* 1 now' "$stdout" || fail 'the message was lost'

# The kept file of version 1. It was saved from kept.map at tick 200.
run 0 "$arena" --load "$srcdir/tests/arena/version-1.save" --ticks 0
contains "$stdout" 'stealth: seed 4, tick 200, 3.3 s, 5 agents'
grep -q '^  Taken .* 1 now' "$stdout" || fail "the item is not taken"
grep -q '^    Patrol .* 1 now' "$stdout" || fail "the guard is not on patrol"
run 0 "$arena" --load "$srcdir/tests/arena/version-1.save" --ticks 1200
grep -q '^  Available ' "$stdout" || fail "the item's timer was lost"

# Release 1.0 saved these, and most of their machines have changed since.
run 0 "$arena" --load "$srcdir/tests/arena/version-1-reef.save" --ticks 0
grep -q '^      Chase .* 1 now' "$stdout" || fail "the predator is not chasing"
run 0 "$arena" --load "$srcdir/tests/arena/version-1-yard.save" --ticks 0
grep -q '^  Flying .* 1 now' "$stdout" || fail "the ball is not in flight"
run 0 "$arena" --load "$srcdir/tests/arena/version-1-yard.save" --ticks 3000
contains "$stdout" '  Squashed '
contains "$stdout" '  Nap '

run 0 "$arena" stealth --ticks 100 --save good
size=$(wc -c <good)
for length in 0 5 12 100 $((size - 9)) $((size - 1)); do
    head -c "$length" good >short
    run 1 "$arena" --load short
    contains "$stderr" "cannot load 'short': the saved game is cut short"
done
{ head -c 2000 good && printf '\377' && tail -c +2002 good; } >damaged
run 1 "$arena" --load damaged --save good
contains "$stderr" 'the saved game is damaged'
run 1 "$arena" --load "$srcdir/tests/arena/kept.map"
contains "$stderr" 'it is not a saved game'
run 2 "$arena" --load missing
contains "$stderr" "cannot read 'missing'"
run 2 "$arena" reef --load good
contains "$stderr" "'good' is a game of stealth, not of reef"
run 2 "$arena" --load good --seed 2
contains "$stderr" 'played with another --seed'
run 2 "$arena" --load good --map "$srcdir/tests/arena/kept.map"
contains "$stderr" 'played with another --map'

# A save that cannot be finished leaves the old one, and nothing else.
mkdir slot
cp good slot/game
# shellcheck disable=SC2016 # the inner shell expands it
run 2 sh -c 'ulimit -f 2 && exec "$0" reef --ticks 1 --save slot/game' "$arena"
contains "$stderr" "cannot write 'slot/game'"
cmp good slot/game
[ "$(ls slot)" = game ] || fail "a temporary file is left"

# A game may be saved over itself, and through a link.
ln -s slot/game link
run 0 "$arena" --load link --ticks 5 --save link
[ -L link ] || fail "the link was replaced"
run 0 "$arena" --load slot/game --ticks 0
contains "$stdout" 'tick 105,'
