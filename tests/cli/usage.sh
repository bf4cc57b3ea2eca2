#!/bin/sh
# The command line: its forms, its mistakes, colour and exit statuses.
. "$srcdir/tests/lib.sh"

echo 'machine m { event e; state A { on e -> B; } state B { on e -> A; } }' >m.fsm
echo 'machine m { event e; state Idle { on e -> Idel; } }' >bad.fsm

# mistake TEXT ARGUMENT...: a usage error that says so.
mistake() {
    text=$1
    shift
    run 2 "$FSMC" "$@"
    contains "$stderr" "$text"
    is_empty "$stdout"
}

run 0 "$FSMC" --version
grep -qx 'fsmc [0-9]*\.[0-9]*\.[0-9]*' "$stdout" || fail 'no version'
run 0 "$FSMC" -h
contains "$stdout" 'Usage: fsmc'
commands=$(help_commands)
for command in $commands; do
    run 0 "$FSMC" "$command" --help
    contains "$stdout" "Usage: fsmc $command"
    ! ask grep '.\{81\}' "$stdout" || fail 'the help is too wide'
    "$FSMC" help "$command" | same "$stdout" -
done

mistake 'no input file'
mistake 'usage: fsmc check' check
mistake "did you mean 'build'?" biuld m.fsm
mistake "did you mean 'check'?" help chek
mistake "did you mean 'm.fsm'?" m
mistake "did you mean '--color'?" --colour=never m.fsm
mistake "did you mean '--json'?" info -json m.fsm
mistake "did you mean '-MD'?" m.fsm -md
mistake "'fsmc build' has it" check -MD m.fsm
mistake "'fsmc build --help' lists" m.fsm -z
mistake "did you mean 'never'?" --color=nevr m.fsm
mistake '-o needs a value' m.fsm -o
mistake '-o needs a value' m.fsm -o ''
mistake '--json takes no value' info --json=yes m.fsm
mistake "unexpected argument 'bad.fsm'" m.fsm bad.fsm
mistake "-o takes a folder, not 'm.c'" m.fsm -o m.c
mistake "-o takes a folder, not '-'" m.fsm -o -
mistake 'fsmc runtime -o DIR' runtime
mistake "cannot read 'absent.fsm': No such file" absent.fsm
[ "$(echo *)" = 'bad.fsm m.fsm' ] || fail "a mistake left files: $(echo *)"

# Every file is checked, a bad option is reported once, and trouble outranks an error.
run 1 "$FSMC" check bad.fsm m.fsm
contains "$stderr" 'bad.fsm:1:43: error: '
run 2 "$FSMC" check absent.fsm bad.fsm
contains "$stderr" 'bad.fsm:1:43: error: '
run 2 "$FSMC" check -Wnonsense m.fsm m.fsm
[ "$(grep -c error: "$stderr")" = 1 ] || fail 'the option was reported for each file'
echo 'import "bad.fsm"; machine user { state A; }' >user.fsm
run 1 "$FSMC" check user.fsm bad.fsm
[ "$(grep -c '^bad.fsm:1:43: error: ' "$stderr")" = 1 ] || fail 'a fault was told for each importer'
rm user.fsm
run 1 "$FSMC" check - <bad.fsm
contains "$stderr" '<stdin>:1:43: error: '
cp m.fsm ./-m.fsm
run 0 "$FSMC" check -- -m.fsm

escape=$(printf '\033')
for words in '--color=always check' '--color check' 'check --color always'; do
    # shellcheck disable=SC2086 # several arguments
    run 1 env NO_COLOR=1 "$FSMC" $words bad.fsm
    contains "$stderr" "$escape"
done
run 1 "$FSMC" check bad.fsm
lacks "$stderr" "$escape"

require python3
on_terminal() {
    run 1 env TERM=xterm "$@" python3 -c \
        'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))' \
        "$FSMC" check bad.fsm </dev/null
    contains "$stdout" Idel
}
on_terminal NO_COLOR=
contains "$stdout" "$escape"
on_terminal NO_COLOR=1
lacks "$stdout" "$escape"
