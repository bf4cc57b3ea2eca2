#!/bin/sh
# No verdict rests on Z3's word, and all else works without it.
. "$srcdir/tests/lib.sh"
cp "$srcdir/tests/verify/cases/wide-counters.fsm" "$srcdir/tests/verify/cases/long-tick.fsm" .
mkdir bin

verify_with_own_path() {
    run "$1" env PATH="$PWD/bin" "$FSMC" verify "$2" --max-states 1000
}

verify_with_own_path 3 wide-counters.fsm
contains "$stdout" "z3 is not installed, and might decide it: install the package 'z3'"
verify_with_own_path 1 long-tick.fsm

require z3
z3=$(command -v z3)
cat=$(command -v cat)

# answer_with TEXT: a z3 that gives this answer to Horn clauses, and is honest about the rest.
answer_with() {
    printf '%s\n' "$1" >answer
    cat >bin/z3 <<END
#!/bin/sh
question=\$("$cat")
case \$question in
*HORN*) "$cat" "$PWD/answer" ;;
*) printf '%s\n' "\$question" | "$z3" "\$@" ;;
esac
END
    chmod +x bin/z3
}

invariant() {
    echo "sat ((define-fun L0 ((head Int) (tail Int)) Bool $1) $2) (error)"
}

answer_with "$(invariant '(<= tail head (+ tail 100))' '')"
verify_with_own_path 0 wide-counters.fsm

# Too weak, not initial, not inductive, missing, with a contradiction beside it, and no proof.
for answer in "$(invariant true '')" "$(invariant false '')" "$(invariant '(= head tail 0)' '')" \
    'sat () (error)' "$(invariant true '(assert false)')" 'unsat (error) ((proof false))'; do
    answer_with "$answer"
    verify_with_own_path 3 wide-counters.fsm
    contains "$stdout" 'Z3 gave an answer that could not be confirmed'
done
for answer in '' 'sat' 'unknown (error) (error)' 'sat ((( "' ')'; do
    answer_with "$answer"
    verify_with_own_path 3 wide-counters.fsm
    contains "$stdout" 'Z3 gave up'
done
