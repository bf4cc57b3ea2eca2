#!/bin/sh
# What info says of a machine, with its sizes held to those of the compiled C.
. "$srcdir/tests/lib.sh"

cat >m.fsm <<'END'
machine m {
    var count: u16;
    input ready: bool;
    event go, reset(to: u16);
    on reset(to) { count = to; }
    parallel Both {
        state Left { deep history H; state Idle { on go -> Pick; } final Over;
            choice Pick { if count > 0 -> Over; else -> H; } }
        state Right { state Idle; }
    }
    state Away { when ready for 1s -> Left.Idle, Right.Idle; }
}
END
run 0 "$FSMC" info m.fsm
for line in 'machine      m' 'states       9' 'transitions  5' 'events       2' 'vars         1' \
    'inputs       1'; do
    contains "$stdout" "$line"
done
cp "$stdout" info.txt

cat >main.c <<'END'
#include "m.c"
#include <stdio.h>
int main(void) { return printf("instance     %zu bytes\n", sizeof(m)) < 0; }
END
run 0 "$FSMC" m.fsm
compile size main.c
size=$(./size)
contains info.txt "$size"

require python3
run 0 "$FSMC" info --json m.fsm
python3 - "$stdout" <<'END'
import json, sys
info = json.load(open(sys.argv[1]))
assert (info["machine"], info["events"], info["clock_us"]) == ("m", ["go", "reset"], 1000), info
assert [(s["name"], s["kind"], s["parent"]) for s in info["states"]] == [
    ("Both", "parallel", None), ("Left", "state", "Both"), ("H", "history", "Left"),
    ("Left.Idle", "state", "Left"), ("Over", "final", "Left"), ("Pick", "choice", "Left"),
    ("Right", "state", "Both"), ("Right.Idle", "state", "Right"), ("Away", "state", None)], info
assert [(t["source"], t["targets"]) for t in info["transitions"]] == [
    (None, []), ("Left.Idle", ["Pick"]), ("Pick", ["Over"]), ("Pick", ["H"]),
    ("Away", ["Left.Idle", "Right.Idle"])], info
assert f"tables       {info['table_bytes']} bytes" in open("info.txt").read(), info
END
