#!/bin/sh
# --record and fsmc replay, on whole logs and on each way that one can be less than whole.
. "$srcdir/tests/lib.sh"
cp "$srcdir"/tests/replay/valve.fsm "$srcdir"/tests/replay/version-1.* .

# A log of version 1 keeps replaying, and both levels still write just that log.
run 0 "$FSMC" replay valve.fsm version-1.bin
is_empty "$stderr"
matching -v -e ' tick 16ms$' -e '^    active: Paused$' -e '^    guard = ' "$stdout" >told
same version-1.out told
for level in -Os -O2; do
    run 0 "$FSMC" valve.fsm --record $level
    compile host "$srcdir/tests/replay/host.c" valve.c
    ./host work >whole.log
    cmp whole.log version-1.bin || fail "$level writes another log"
done
run 0 "$FSMC" valve.fsm -o plain
lacks plain/valve.c fsmrt_log
lacks plain/valve.h valve_record
run 2 "$FSMC" valve.fsm --record --crowd

# same_as_script LOG: the script that it gives does the same, and passes.
same_as_script() {
    "$FSMC" replay valve.fsm "$1" --json 2>/dev/null | sed 's/, "time": [0-9]*//' >replayed
    run 0 "$FSMC" replay valve.fsm "$1" -o log.script
    run 0 "$FSMC" run valve.fsm log.script --json
    same replayed "$stdout"
}
same_as_script whole.log
contains log.script 'at call 1: send jam'
contains log.script 'force trim = 100'
contains log.script 'expect active(Surge)'
last=$(tail -n 1 replayed)

# A ring that overflowed, and a stream that is joined late or has a banner before it.
./host work 300 >ring.log
tail -c +150 whole.log >late.log
{ echo 'booting...' && cat whole.log; } >banner.log
for log in ring.log late.log banner.log; do
    run 0 "$FSMC" replay valve.fsm $log
    is_empty "$stderr"
    same_as_script $log
    [ "$(tail -n 1 replayed)" = "$last" ] || fail "$log ends elsewhere"
done
./host gap 300 >gap.log
run 0 "$FSMC" replay valve.fsm gap.log
contains "$stderr" 'calls are missing'
same_as_script gap.log
cat whole.log whole.log >restarted.log
run 0 "$FSMC" replay valve.fsm - <restarted.log
[ "$(grep -c ' start$' "$stdout")" -eq 2 ] || fail 'the second run is missing'

./host quiet >quiet.log
[ $(($(wc -c <quiet.log) - $(wc -c <whole.log))) -le 40000 ] || fail 'a quiet tick takes over 4 bytes'
for size in 0 1; do
    ./host work $size >tiny.log
    run 1 "$FSMC" replay valve.fsm tiny.log
done

./host two >two.log
run 0 "$FSMC" replay valve.fsm two.log --json
contains "$stderr" 'instances 1, 4000000000'
[ "$(tail -n 1 "$stdout" | sed 's/, "time": [0-9]*//')" = "$last" ] || fail 'the instances are mixed'
run 0 "$FSMC" replay valve.fsm two.log --instance 4000000000 --json
[ "$(wc -l <"$stdout")" -eq 1 ] || fail 'the recording did not stop'
contains "$stdout" '"command": "send resume"'
run 1 "$FSMC" replay valve.fsm two.log --instance 5
contains "$stderr" 'no whole snapshot of instance 5'

./host crash >crash.log
run 1 "$FSMC" replay valve.fsm crash.log -o crash.script
contains "$stderr" 'cut short inside that last call'
contains crash.script 'send open(999)'
./host copy >copy.log
run 1 "$FSMC" replay valve.fsm copy.log
contains "$stderr" "the simulator and the target part in 'send open(-300)'"

# Other versions, and other machines.
sed 's|^machine|// A new comment.\n\nmachine|; s/  */ /g' valve.fsm >same.fsm
run 0 "$FSMC" replay same.fsm whole.log
sed 's/flow > 2.5/flow > 9.5/' valve.fsm >retuned.fsm
run 1 "$FSMC" replay retuned.fsm whole.log
contains "$stderr" 'another version of this machine'
contains "$stderr" "at 0.304 s: the simulator and the target part in 'tick 16ms'"
contains "$stderr" "the target went to 'Surge', and the simulator is in: Motor, Calm"
sed 's/state Surge;/state Surge { assert always false; }/' valve.fsm >claiming.fsm
run 1 "$FSMC" replay claiming.fsm whole.log
contains "$stderr" 'this is first seen at 0.320 s'
sed 's/state Surge;/state Surge; state Spare;/' valve.fsm >grown.fsm
run 1 "$FSMC" replay grown.fsm whole.log
contains "$stderr" 'can only be listed'
contains "$stdout" 'tick 1s'
sed 's/machine valve/machine tap/' valve.fsm >tap.fsm
run 1 "$FSMC" replay tap.fsm whole.log
contains "$stderr" "another machine than 'tap'"
run 1 "$FSMC" replay valve.fsm valve.fsm
contains "$stderr" 'is not a log'
printf '\376\000\114\001\002\000\000\000\000\000\000\000\200\000' >newer.log
run 1 "$FSMC" replay valve.fsm newer.log
contains "$stderr" 'later release'

harmless 2 'it is also an input' "$FSMC" replay valve.fsm whole.log -T script -o whole.log
harmless 2 'cannot tell the format' "$FSMC" replay valve.fsm whole.log -o out.txt
harmless 2 'cannot read' "$FSMC" replay valve.fsm missing.log
