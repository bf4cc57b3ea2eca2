#!/bin/sh
# A crowd's interface, with each instruction set that can run here; and what info says of its states.
. "$srcdir/tests/lib.sh"

cp "$srcdir/tests/generated/herd.fsm" .
run 0 "$FSMC" build --crowd herd.fsm
cp "$srcdir/tests/generated/relay.fsm" .
run 0 "$FSMC" build --crowd relay.fsm

processor_has() {
    echo "int main(void) { return !__builtin_cpu_supports(\"$1\"); }" >probe.c
    # shellcheck disable=SC2086 # several words
    ask $CC "-m$1" -o probe probe.c 2>/dev/null && ask ./probe
}

for vectors in '' avx2 avx512f; do
    if [ -z "$vectors" ] || processor_has "$vectors"; then
        compile host ${vectors:+"-m$vectors"} -O2 herd.c "$srcdir/tests/generated/herd_host.c"
        run 0 ./host
        compile host ${vectors:+"-m$vectors"} -O2 relay.c "$srcdir/tests/generated/relay_host.c"
        run 0 ./host
    fi
done

run 0 "$FSMC" info --crowd herd.fsm
sed -n '/^crowd/,$p' "$stdout" >said
same - said <<'END'
crowd        4 of 7 leaves on the vector path
herd.fsm:18: Walking leaves the path for a tick in which it calls the action 'shout'
herd.fsm:22: Thinking is off the path: it asks the query 'tired'
herd.fsm:23: Loud is off the path: it calls the action 'shout'
herd.fsm:24: Gone is off the path: it finishes the machine
END
run 0 "$FSMC" info --crowd --json herd.fsm
contains "$stdout" '{"state": "Thinking", "always": true, "reason": "it asks the query '"'tired'"'"}'
