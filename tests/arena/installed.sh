#!/bin/sh
# The manual's plugin builds against the installed files alone, and plays in every scene.
. "$srcdir/tests/integration/lib.sh"
install_fsmc
export CPATH="$prefix/include" LIBRARY_PATH="$prefix/lib"

run 0 fsm-arena --source-dir
contains "$stdout" "$prefix/share/"
source=$(cat "$stdout")
for file in "$source"/*/*.h; do
    echo "#include \"${file#"$source"/}\""
done >all.c
run 0 cc -fsyntax-only -I "$source" all.c
run 0 fsmc check "$source"/*/*.fsm

recipe arena.md Plugins fsm >tortoise.fsm
recipe arena.md Plugins 'c tortoise_plugin.c' >tortoise_plugin.c
recipe arena.md Plugins 'map garden.map' >garden.map
{ recipe arena.md Plugins console 1 && recipe arena.md Plugins console 2; } |
    sed -n 's/^\$ //p' >commands
run 0 sh -e commands
for scene in stealth reef yard; do
    run 0 env FSM_ARENA_PATH=. fsm-arena $scene --map garden.map --record page.html
    contains "$stdout" 'tortoise: 1 agent, 9 transitions'
    contains page.html '"name":"tortoise"'
done

# --watch builds the scene's machines and the plugin's from source, with the installed fsmc.
sed 's/Plod/Amble/g' tortoise.fsm >edited && mv edited tortoise.fsm
run 0 env FSM_ARENA_PATH=. fsm-arena reef --map garden.map --watch --ticks 2
contains "$stderr" /arena-source/reef/prey.fsm
lacks "$stderr" 'not '
contains "$stdout" Amble
