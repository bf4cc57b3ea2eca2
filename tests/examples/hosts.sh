#!/bin/sh
# Each example's program tells the story that it is meant to.
. "$srcdir/tests/lib.sh"

# in_order TEXT...: the last run printed each, on a later line than the one before.
in_order() {
    line=0
    for text; do
        found=$(tail -n "+$((line + 1))" "$stdout" | matching -nF -e "$text" | sed -n '1s/:.*//p')
        [ -n "$found" ] || fail "'$text' does not follow line $line of: $(cat "$stdout")"
        line=$((line + found))
    done
}

vending=$builddir/examples/vending/vending
run 0 "$vending" --echo <"$srcdir/examples/vending/visit.txt"
in_order 'coin 3' 'falls through' 'A can drops' '10 cents rattle' 'wait 30' '10 cents rattle' \
    'cancel' '5 cents rattle' 'The can sticks' '75 cents rattle' 'company: jammed' \
    'company: sold out' 'falls through' '[Idle, credit 0, stock 20]'
# 281 and -231 would both be 25 in a byte.
printf 'coin\ncoin 281\ncoin -231\ncoin 25x\n\nhello\ncoin 5\r\n' >typos
run 0 "$vending" <typos
[ "$(grep -c 'Try:' "$stdout")" -eq 6 ] || fail 'a mistyped line was obeyed'
contains "$stdout" '[Paying, credit 5, stock 3]'

run 0 "$builddir/examples/soldier/soldier"
in_order 'treads on glass' 'scout     "Huh?"' 'scout     Idle' 'shoots out a lamp' \
    'scout     "Over here!"' 'sentry    Alert' 'scout     TakeCover' 'scout     Flank' \
    'support   Retreat' 'scout     Dead' 'support   Heal' 'support   "All clear."'
sed '1,/Dead/d' "$stdout" >afterwards
lacks afterwards 'scout'

run 0 "$builddir/examples/button/button"
sed -n 's/^ *key //p' "$stdout" >gestures
same - gestures <<'END'
0 -> click
0 -> double click
1 -> long press
0 -> click
1 -> repeat
1 -> repeat
END

run 0 "$builddir/examples/modem/modem"
in_order 'report 1 delivered' 'report 3 waits' 'power off' 'power on' '< ERROR' \
    'report 6 finds no room' 'report 2 delivered' 'report 3 delivered' 'report 4 delivered' \
    'report 5 delivered' 'report 7 delivered'
lacks "$stdout" 'abandoned'
[ "$(sed -n 's/.*woke \([0-9]*\) times.*/\1/p' "$stdout")" -lt 60 ] || fail 'the modem polls'

run 0 "$builddir/examples/stack/stack"
in_order 'Hello #0' 'session up' '1400 ms  > Data #2' 'a bit flips' '1500 ms  > Data #2' \
    '2300 ms  > Data #3 23, which is lost' '2400 ms  session down' 'session up' 'Data #5 24' 'Bye #7'
[ "$(sed -n 's/.*woke \([0-9]*\) times.*/\1/p' "$stdout")" -lt 30 ] || fail 'the stack polls'

run 0 "$builddir/examples/boss/boss"
in_order 'lands a fireball' 'lands a swipe' 'staggers' 'is angry' 'is desperate' 'lands a slam' \
    'can slam again in 3.0 s' 'it falls'

run 0 "$builddir/examples/harvester/harvester"
tr -s ' ' <"$stdout" >squeezed
mv squeezed "$stdout"
in_order 'spreader starts' 'chopper starts' 'rotor starts' 'drum starts' 'feeder starts' \
    'knife starts' 'tube is out' 'auger starts' 'road switch' '18.0 s drum stops' \
    '18.0 s knife stops' 'switches off' 'rotor stops' 'tube is in' 'road gear engages' \
    '28.0 s road gear drops out' 'is Halted'

# The columns are Cruising, Rising, Feeding, Sinking and Diving.
run 0 "$builddir/examples/school/school" 1001
contains "$stdout" '1001 fish in'
awk '$2 == "s" && $3 + $4 + $5 + $6 + $7 == 1001 && ($7 > 0) == ($1 >= 5 && $1 <= 8) { good++ }
    $1 == 12 && $6 > 0 { fed = 1 } END { exit !(good == 12 && fed) }' "$stdout" ||
    fail "fish should dive from the shark, and only then: $(cat "$stdout")"
run 2 "$builddir/examples/school/school" many
