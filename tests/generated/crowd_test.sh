#!/bin/sh
# A crowd's interface, with each instruction set that can run here; and what info says of its states.
. "$srcdir/tests/lib.sh"

for name in duel herd patrol relay; do
    cp "$srcdir/tests/generated/$name.fsm" .
    run 0 "$FSMC" build --crowd "$name.fsm"
done

processor_has() {
    echo "int main(void) { return !__builtin_cpu_supports(\"$1\"); }" >probe.c
    # shellcheck disable=SC2086 # several words
    ask $CC "-m$1" -o probe probe.c 2>/dev/null && ask ./probe
}

for vectors in '' avx2 avx512f; do
    if [ -z "$vectors" ] || processor_has "$vectors"; then
        for name in duel herd patrol relay; do
            compile host ${vectors:+"-m$vectors"} -O2 "$name.c" "$srcdir/tests/generated/${name}_host.c"
            run 0 ./host
        done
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

run 0 "$FSMC" info --crowd duel.fsm
sed -n '/^crowd/,$p' "$stdout" >said
echo 'crowd        4 of 4 leaves on the vector path' | same - said
