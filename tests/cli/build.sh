#!/bin/sh
# What build and check read and write, and the rule that -MD gives make.
# shellcheck disable=SC2016 # the dollar sign is part of a file name
. "$srcdir/tests/lib.sh"

mkdir 'my lib' src
echo 'const wait = 2s;' >'my lib/a#$1.fsm'
echo 'import "a#$1.fsm";' >src/near.fsm
echo 'import "near.fsm"; machine door { state A { after wait -> B; } final B; }' >src/gate.v2.fsm

# Files take the stem and go to the current folder; symbols take the machine's name.
run 1 "$FSMC" src/gate.v2.fsm
run 0 "$FSMC" src/gate.v2.fsm -I 'my lib'
is_empty "$stdout"
is_empty "$stderr"
[ "$(echo gate*)" = 'gate.v2.c gate.v2.dot gate.v2.h' ] || fail "wrote $(echo gate*)"
contains gate.v2.h door_init
contains gate.v2.dot digraph

# Neither the form of the paths nor the folder written to shows in the output.
run 0 "$FSMC" build "-I$PWD/my lib" -oout/deep/ -MD "$PWD/src/gate.v2.fsm"
for ending in h c dot; do
    same "gate.v2.$ending" "out/deep/gate.v2.$ending"
done
contains out/deep/gate.v2.d 'out/deep/gate.v2.c'

run 0 "$FSMC" src/gate.v2.fsm -I 'my lib' -MF -
same - "$stdout" <<'END'
gate.v2.h gate.v2.c gate.v2.dot: \
  src/gate.v2.fsm \
  src/near.fsm \
  my\ lib/a\#$$1.fsm

src/near.fsm:

my\ lib/a\#$$1.fsm:
END
cp "$stdout" rules.mk
printf 'gate.v2.c:\n\tfalse\n' >>rules.mk
run 0 env MAKEFLAGS= "$MAKE" -q -f rules.mk gate.v2.c
run 1 env MAKEFLAGS= "$MAKE" -q -f rules.mk -W 'my lib/a#$1.fsm' gate.v2.c

# Standard input has no stem, and is nothing that make could check.
run 0 "$FSMC" - -I src -I 'my lib' -MD <src/gate.v2.fsm
contains door.c '"door.h"'
contains door.d src/near.fsm
lacks door.d stdin

run 0 "$FSMC" check 'my lib/a#$1.fsm'
run 1 "$FSMC" 'my lib/a#$1.fsm'
contains "$stderr" 'holds no machine'

echo 'machine m { var int: u8; state A { entry { int = 1; } } }' >keyword.fsm
run 1 "$FSMC" check keyword.fsm
contains "$stderr" 'keyword.fsm:1:17: error: '

echo 'machine m { state A; }' >'a"b.fsm'
run 2 "$FSMC" 'a"b.fsm'
contains "$stderr" 'C cannot include'
