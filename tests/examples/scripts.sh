#!/bin/sh
# Every example is free of warnings, and passes its scripts. A script that is named after a part
# tests that part alone.
. "$srcdir/tests/lib.sh"

for name in vending soldier button modem stack boss harvester school; do
    folder=$srcdir/examples/$name
    run 0 "$FSMC" check -Wall "$folder"/*.fsm
    is_empty "$stderr"
    for script in "$folder"/*.script; do
        machine=${script%.script}.fsm
        [ -f "$machine" ] || machine=$folder/$name.fsm
        run 0 "$FSMC" run "$machine" "$script"
    done
done
