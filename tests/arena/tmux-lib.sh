# shellcheck shell=sh
# For tests that drive fsm-arena in a real terminal.
. "$srcdir/tests/lib.sh"
require tmux
grep -q 'define HAVE_NCURSES' "$builddir/config.h" || skip "built without ncursesw"
arena=$builddir/examples/arena/fsm-arena

terminal() {
    tmux -f /dev/null -S "$scratch/socket" "$@"
}
trap 'terminal kill-server 2>/dev/null || true; cd / && rm -rf "$scratch"' EXIT

# await PATTERN: until the screen matches it.
await() {
    for _ in $(seq 600); do
        terminal capture-pane -p >screen
        ! grep -qE -e "$1" screen || return 0
        sleep 0.05
    done
    fail "'$1' never appeared in: $(cat screen)"
}

# start SETTINGS ARGUMENTS
start() {
    terminal new-session -d -x 130 -y 32 "$1 '$arena' $2; echo status \$?; read -r _"
    terminal kill-session -a
}
