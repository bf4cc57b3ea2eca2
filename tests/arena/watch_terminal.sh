#!/bin/sh
# --watch in a real terminal. The game is paused, so all that changes on the screen is the edit's doing.
. "$srcdir/tests/arena/tmux-lib.sh"

sed 's|"\.\./world/|"|' "$srcdir/examples/arena/stealth/guard.fsm" >guard.fsm

edit() {
    sed "$1" guard.fsm >edited
    differ edited guard.fsm
    cat edited >guard.fsm
}

# The guard's active states and the values that tell how far it has come.
progress() {
    grep -oE '> +[A-Z][A-Za-z]*|(waypoint|patrols) +[a-z0-9]+|tick [0-9]+' screen
}

start "TERM=screen-256color FSM_ARENA_PATH='$PWD'" \
    "stealth --map '$srcdir/tests/arena/kept.map' --watch"
await 'A small level for tests'
terminal send-keys Tab Tab
await 'guard 2'
await '> +Patrol'
terminal send-keys Space
await 'paused'
progress >before

edit 's/^machine guard {/& const tuning = 41; var dial: u8 = 7; during { dial = tuning; }/'
await 'reloaded guard for 1 agent'
await 'dial +7'
progress | same before -
terminal send-keys n
await 'dial +41'
progress >before

edit 's/tuning = 41/tuning = 4x2/'
await 'guard is not reloaded'
await 'error'
progress | same before -

# The const is retuned, and the var is kept.
edit 's/4x2/42/; s/dial: u8 = 7/dial: u8 = 9/'
await 'reloaded guard for 1 agent'
await 'dial +41'
progress | same before -
terminal send-keys n
await 'dial +42'

edit 's/Walk/Stroll/g; s/Pause/Wait/g'
await 'no such state, for 1 agent; back to Patrol'
await '> +Stroll'
for size in 20:3 1:1 3:9 130:32; do
    terminal resize-window -x "${size%:*}" -y "${size#*:}"
    terminal send-keys o
done
terminal send-keys q
await 'status 0'
