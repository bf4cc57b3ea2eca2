#!/bin/sh
# The command line, plugins, a full pool, and an installed copy.
. "$srcdir/tests/lib.sh"
arena=$builddir/examples/arena/fsm-arena
data=$builddir/examples/arena/arena-data

run 0 "$arena" --help
grep -o -e '--[a-z-]*' "$stdout" >options
while read -r option; do
    [ "$option" = --help ] || [ "$option" = --version ] || contains "$srcdir/docs/arena.md" "\`$option"
done <options
run 0 "$arena" --version
for usage in '' forest 'reef yard' 'reef --ticks' 'reef --ticks -1' 'reef --ticks 1e3' 'reef --rate 0' \
    'reef --agents 99999999999999999999' 'reef --fast' 'reef -x' 'reef --save a --record a'; do
    # shellcheck disable=SC2086 # several words
    run 2 "$arena" $usage
    contains "$stderr" "Try 'fsm-arena --help'"
done
run 2 "$arena" reef --map .
contains "$stderr" "cannot read '.'"
run 2 "$arena" reef --record no/such/page.html
contains "$stderr" "cannot write 'no/such/page.html'"

# Without a terminal it is headless by itself, and --agents adds to any scene.
for scene in stealth reef yard; do
    run 0 "$arena" $scene --ticks 30 --agents 40
    contains "$stdout" "$scene: seed 1, tick 30, 0.5 s, 40 agents"
    is_empty "$stderr"
done
run 0 "$arena" reef --ticks 10 --agents 500 --awake
contains "$stdout" '10 ticks of 500 agents each'

run 1 "$arena" reef --pool 50
contains "$stderr" 'the pool is full: it has room for only 50 agents'
run 1 "$arena" stealth --pool 3
contains "$stderr" 'the pool is full'

sed 's/patrols/patrol/' "$srcdir/tests/arena/kept.map" >bad.map
run 1 "$arena" stealth --map bad.map
grep -q "^bad.map:5:11: error: guard has no field 'patrol'" "$stderr" || fail "no located error"

# plugin_fails NAME MESSAGE
plugin_fails() {
    printf '%s K\nmap\nK\n' "$1" >plugin.map
    run 1 env FSM_ARENA_PATH=nowhere:plugins "$arena" yard --map plugin.map
    contains "$stderr" 'plugin.map:1:1: error: '
    contains "$stderr" "$2"
}

# build_plugin NAME ARGUMENT...
build_plugin() {
    name=$1
    shift
    # shellcheck disable=SC2086 # each variable holds several words
    $CC $CFLAGS $LDFLAGS -shared -fPIC -I. -I"$srcdir/examples/arena" -I"$FSMRT_INCLUDE" \
        -o "plugins/$name.so" "$@" "$FSMRT_LIB"
}

mkdir plugins
plugin_fails cat "no plugin has the machine 'cat': there is no cat.so in nowhere or plugins or"
plugin_fails plugins/../cat 'is not the name of a machine'
echo 'not a library' >plugins/text.so
plugin_fails text 'cannot load the plugin'
cp "$data/ball.so" plugins/cat.so
plugin_fails cat "holds the machine 'ball', not 'cat'"
echo 'int nothing;' >empty.c
build_plugin empty empty.c
plugin_fails empty 'is not a plugin'
printf '#include "yard/yard.h"\nconst Plugin arena_plugin = {PLUGIN_VERSION + 1, 0, 0};\n' >newer.c
build_plugin newer newer.c
plugin_fails newer 'was built for another release'

# A plugin of one's own, which has no diagram; first without the option that it needs.
cat >cat.fsm <<'END'
import "world/body.fsm";
machine cat { input me: agent; state Asleep { after 1s -> Awake; } state Awake; }
END
cat >plugin.c <<'END'
#include "yard/yard.h"
#include "cat.h"
static const Kind kind = {.machine = &cat_machine};
DEFINE_PLUGIN(kind);
END
run 0 "$FSMC" cat.fsm -I "$srcdir/examples/arena"
build_plugin cat plugin.c cat.c
plugin_fails cat "machine 'cat' needs --reflect"
run 0 "$FSMC" cat.fsm -I "$srcdir/examples/arena" --reflect
build_plugin cat plugin.c cat.c
run 0 env FSM_ARENA_PATH=plugins "$arena" yard --map plugin.map --ticks 120 --save cat.save
grep -q '^  Awake  *50.0% of the time, 1 now' "$stdout" || fail "the cat did not wake"
run 1 "$arena" --load cat.save
contains "$stderr" "no plugin has the machine 'cat'"

# Installed, and not even where it was configured to be.
run 0 "$MAKE" -C "$builddir" DESTDIR="$PWD/root" install-binPROGRAMS install-arenapluginPROGRAMS \
    install-arenadataDATA install-dist_arenadataDATA
installed=$(find root -name fsm-arena)
run 0 "$installed" yard --ticks 10 --record page.html
contains page.html '"name":"puppy"'
find root -name puppy.so -exec rm {} +
run 1 "$installed" yard --ticks 10
contains "$stderr" "no plugin has the machine 'puppy'"
