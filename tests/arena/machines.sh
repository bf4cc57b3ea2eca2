#!/bin/sh
# The arena's machines draw no warning, a dead soldier calls nothing, and a few minutes of each
# scene show every state that there is to see.
. "$srcdir/tests/lib.sh"

run 0 "$FSMC" check "$srcdir"/examples/arena/*/*.fsm
is_empty "$stderr"
run 0 "$FSMC" run "$srcdir/examples/arena/stealth/soldier.fsm" "$srcdir/tests/arena/dead.script"

# The states of a machine in which an agent can rest. It leaves a submachine's final at once, and an
# eaten fish is despawned.
lasting_states() {
    "$FSMC" info --json "$1" | tr '{' '\n' |
        sed -nE 's/^"name": "([^"]*)", "kind": "(state|parallel|final)".*/\1/p' | grep -vxE 'Over|Eaten'
}

for scene in stealth reef yard; do
    run 0 "$builddir/examples/arena/fsm-arena" $scene --ticks 18000
    grep -l '^machine ' "$srcdir/examples/arena/$scene"/*.fsm >files
    while read -r file; do
        machine=$(basename "$file" .fsm)
        lasting_states "$file" >states || fail "$machine has no states"
        sed -n "/^$machine: /,/^[a-z]/s/^  *\([A-Za-z]*\) .*/\1/p" "$stdout" | same states -
    done <files
done
