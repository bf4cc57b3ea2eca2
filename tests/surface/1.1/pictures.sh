#!/bin/sh
# draw's --fold-submachines and --legend
. "$srcdir/tests/lib.sh"

cat >m.fsm <<'END'
submachine wait(delay: time) { state Waiting { after delay -> Over; } final Over; }
machine m {
    const pause = 2s;
    state A = wait(pause) { done -> B; }
    state B = wait(1s);
}
END
run 0 "$FSMC" draw m.fsm -T mermaid --fold-submachines
[ "$(grep -c Waiting "$stdout")" -eq 1 ] || fail 'the submachine is not drawn once'
lacks "$stdout" 'pause = 2s'
run 0 "$FSMC" draw m.fsm -T mermaid --legend
contains "$stdout" 'pause = 2s'
