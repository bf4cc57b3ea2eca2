#!/bin/sh
# The command's options and output, and a large machine.
. "$srcdir/tests/lib.sh"
cp "$srcdir/tests/verify/cases/swindler.fsm" .

run 1 "$FSMC" verify swindler.fsm -o -
same - "$stdout" <<'END'
# Breaks eventually active(Idle) (swindler.fsm:5)
start
send coin
# Stuck in Paying: Idle is not active.
# If no event comes, this can repeat for ever with the claim still false:
#     tick 2s
END
contains "$stderr" 'broken     eventually active(Idle) (swindler.fsm:5)'
contains "$stderr" 'a tick may have any length'
contains "$stderr" 'C actions neither write vars nor send'
cp "$stdout" stuck.script

run 0 "$FSMC" draw swindler.fsm
cp "$stdout" plain.dot
run 0 "$FSMC" draw swindler.fsm --script stuck.script
differ plain.dot "$stdout"
run 2 "$FSMC" draw swindler.fsm --script stuck.script -T dot -o stuck.script
echo 'send nothing' >wrong.script
run 1 "$FSMC" draw swindler.fsm --script wrong.script
is_empty "$stdout"

run 2 "$FSMC" verify swindler.fsm -o swindler.fsm
same "$srcdir/tests/verify/cases/swindler.fsm" swindler.fsm
for tick in 5 1us credit -1s 0s '' 2s..1s 0s..0s 1s.. ..1s 1s..2s..3s; do
    run 2 "$FSMC" verify swindler.fsm --tick "$tick"
    contains "$stderr" --tick
done
run 2 "$FSMC" verify swindler.fsm --max-states 0
for timeout in soon -1 '' 5h nan; do
    run 2 "$FSMC" verify swindler.fsm --timeout "$timeout"
    contains "$stderr" --timeout
done

cat >three.fsm <<'END'
machine three {
    var n: u8 in 0..3;
    event up;
    assert always n < 3;
    /// REQ-7
    assert always n <= 3;
    assert possible n == 3;
    state A { on up { n += 1; } }
}
END
for claim in 6 three.fsm:6 'n <= 3' REQ-7 'assert always n <= 3'; do
    run 0 "$FSMC" verify three.fsm --claim "$claim"
    matching -E '^(proved|broken)' "$stdout" >verdicts
    echo 'proved     always n <= 3 (three.fsm:6) [search]' | same - verdicts
    contains "$stdout" '/// REQ-7'
done
run 1 "$FSMC" verify three.fsm --claim 4 --claim overflows
contains "$stdout" 'proved     no queue overflows [inspection]'
lacks "$stdout" possible
for claim in 5 16 ree.fsm:6 'n > 3'; do
    run 2 "$FSMC" verify three.fsm --claim "$claim"
    contains "$stderr" "--claim '$claim'"
done

# With all of its regions, the harvester's interlocks are still within easy reach.
run 3 "$FSMC" verify "$srcdir/examples/harvester/harvester.fsm" --max-states 100
contains "$stdout" 'proved     always !road_gear || active(Tube.In), in Unloader'
contains "$stdout" 'proved     always !Auger.clutch || active(Tube.Out), in Unloader'
contains "$stdout" 'proved     always !(Knife.clutch || Drum.clutch || Auger.clutch'
contains "$stdout" 'proved     nothing runs away'
