#!/bin/sh
# The live view, in a real terminal: its keys, and sizes down to one character.
. "$srcdir/tests/arena/tmux-lib.sh"

start 'TERM=screen-256color' "stealth --map '$srcdir/tests/arena/kept.map' --save game"
await 'A small level for tests'
terminal send-keys Space
await 'paused'
tick=$(sed -n 's/.* tick \([0-9]*\) .*/\1/p' screen)
terminal send-keys n n
await "tick $((tick + 2)) "
terminal send-keys Tab Tab
await 'guard 2'
await '> OnDuty'
await 'patrols +true'
await ' 0.0 -> OnDuty' # from before it was selected
terminal send-keys BTab BTab r Down n n
await 'you steer'
await 'wants_to_run +true'
terminal send-keys a
for size in 61:8 20:3 1:1 200:60 80:24; do
    terminal resize-window -x "${size%:*}" -y "${size#*:}"
    terminal send-keys o n
done
await "tick $((tick + 9)) "
await 'q quit'
terminal send-keys q
await 'status 0'
contains screen 'checksum '
run 0 "$arena" --load game --ticks 0
contains "$stdout" "tick $((tick + 9)),"

start 'TERM=vt100 LC_ALL=C' yard
await 'puppy 0'
await '##########'
await ':::::' # its collider
terminal send-keys Space p
await 'on poke'
await '> Startled'
terminal send-keys q
await 'status 0'

# Watching does not change what happens, and a terminal that cannot draw gets a headless run.
run 0 "$arena" reef --ticks 40
for type in screen dumb unknown; do
    start "TERM=$type" 'reef --ticks 40'
    await 'status 0'
    contains screen "$(tail -n 1 "$stdout")"
done
