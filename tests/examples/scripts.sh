#!/bin/sh
# Every example is free of warnings, and passes its scripts.
. "$srcdir/tests/lib.sh"

for name in vending soldier button modem harvester school; do
    folder=$srcdir/examples/$name
    run 0 "$FSMC" check -Wall "$folder"/*.fsm
    is_empty "$stderr"
    for script in "$folder"/*.script; do
        run 0 "$FSMC" run "$folder/$name.fsm" "$script"
    done
done
