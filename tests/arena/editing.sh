#!/bin/sh
# The editor and the property grid, in a real terminal.
. "$srcdir/tests/arena/tmux-lib.sh"

keys() {
    terminal send-keys "$@"
}

# escape PATTERN: a key that came hard on its heels would be taken for part of a sequence.
escape() {
    keys Escape
    await "$1"
}

mkdir maps
cat >maps/my.map <<'END'
title Mine
// This comment stays.
intruder I
soldier S  role=Sentry

map
##########
#I......S#
#........#
#........#
##########
END
cp maps/my.map original
echo precious >other.map

start 'TERM=screen-256color' 'stealth --map maps/my.map'
await 'Mine'

# A live value is checked, changes the agent, and leaves the map alone.
keys Space Enter Down Down Down Down Enter 101 Enter
await 'health must be from 0 to 100'
keys BSpace BSpace 7 Enter
await 'health +17'
escape 'e edit'

# Looking at the map does not disturb the game.
keys e
await 'editing  at 1,1 intruder'
keys e
await 'health +17'

keys e '#'
await 'an agent or a waypoint is here'
keys Right Down a gaurd Enter
await "stealth has no machine 'gaurd'; it has intruder"
keys C-u gu Tab Enter
await 'not saved  at 2,2 guard'
keys Right Right Right Right w Down w m Left m
await 'at 5,3 waypoint'
keys Enter Enter maybe Enter
await "'maybe' is no value for patrols; expected false or true"
keys C-u t Tab Enter
await 'patrols +true'
escape 'a agent'
keys Right Right '*' Right '#' Up '=' x Up Enter Enter Scout Enter Down Enter 2s Enter
await 'reaction +2s'
escape 'a agent'
keys Left a item Enter Left a puppy Enter x Right x u
await 'at 7,1 item'

keys q
await 'changes are not saved'

# No save goes astray, and none replaces another file unasked.
keys s no/such.map Enter
await "cannot write 'no/such.map'"
keys C-u other.map Enter
await "'other.map' holds something else"
escape 'a agent'
echo precious | same - other.map
same original maps/my.map
keys s Enter
await "saved 'maps/my.map'"
same - maps/my.map <<'END'
title Mine
// This comment stays.
intruder I
soldier S  role=Scout reaction=2s
guard G 1 2 patrols=true
item i

map
##########
#I.....iS#
#.G...1..#
#....2.*##
##########
END
[ "$(ls maps)" = my.map ] || fail 'a temporary file is left'

# The file plays as the edited scene does.
keys e
await 'tick 0 '
keys -N 90 n
await 'tick 90 '
keys q
await 'status 0'
run 0 "$arena" stealth --map maps/my.map --ticks 90
contains screen "$(tail -n 1 "$stdout")"

# A write that fails leaves the good map, and a change on disk is noticed.
cp maps/my.map original
start 'ulimit -f 0; TERM=vt100 LC_ALL=C' 'stealth --map maps/my.map'
await 'Mine'
keys e x s Enter
await "cannot write 'maps/my.map'"
same original maps/my.map
echo >>maps/my.map
keys Enter
await 'holds something else'
for size in 61:8 20:3 1:1 80:24; do
    terminal resize-window -x "${size%:*}" -y "${size#*:}"
done
escape 'a agent'
keys q q
await 'status 0'

# A scene's own map is saved as a new file, and a recording cannot be edited.
start 'TERM=screen-256color' 'reef'
await 'hero 0'
keys e Up '*' s Enter
await "saved 'reef.map'"
keys q
await 'status 0'
run 0 "$arena" reef --map reef.map --ticks 1
start 'TERM=screen-256color' 'yard --record page.html'
await 'puppy 0'
keys e
await 'leave out --record'
