#!/bin/sh
# Claims add nothing to the C but the comments that they carry.
. "$srcdir/tests/lib.sh"
mkdir with without

cat >with/m.fsm <<'END'
machine m {
    input level: u8;
    var count: u8;
    event go;
    action beep();
    query ready(): bool;
    /// REQ-1
    assume level < 9; // claim
    state A {
        assert always elapsed(A) < 1min; // claim
        assert eventually active(B) within 1s; // claim
        entry {
            let twice = level * 2; // claim
            if ready() { assert always twice < 18; } // claim
            beep();
        }
        during { assert always elapsed(B) < 1s; } // claim
        /// REQ-2 ends in */
        on go if level > 0 -> B { count += 1; }
        /// REQ-3
        else -> A;
    }
    state B { after 1s -> A; }
}
END
sed 's|.*// claim$||; s|.*REQ-1||' with/m.fsm >without/m.fsm

for options in -Os '-O2 --trace' '--crowd --reflect'; do
    for folder in with without; do
        # shellcheck disable=SC2086 # several words
        (cd $folder && run 0 "$FSMC" build m.fsm $options &&
            $CC -E -P -I"$FSMRT_INCLUDE" m.c >code)
    done
    same with/code without/code
    for note in 'REQ-1' 'm: assume level < 9' 'REQ-2' 'REQ-3' 'A: on go else -> A'; do
        contains with/m.c "$note"
    done
done
