#!/bin/sh
# A tool that crashes fails a test, however the test calls it.
. "$srcdir/tests/lib.sh"

mkdir bin
printf '#!/bin/sh\nkill -KILL $$\n' >bin/crash
chmod +x bin/crash
PATH=$PWD/bin:$PATH

# verdict STATUS LINE: of a test that has only this line, and then an end that succeeds.
verdict() {
    printf '. "%s/tests/lib.sh"\necho a >a\necho b >b\n%s\ntrue\n' "$srcdir" "$2" >test.sh
    run "$1" bash --posix test.sh
}

verdict 0 '! ask false; differ a b; lacks a b; matching b a | matching c >c; is_empty c'
verdict 137 'crash | cat'
# shellcheck disable=SC2016 # the inner test expands it
verdict 137 'text=$(crash; echo more)'
verdict 1 '! ask crash'
verdict 1 'differ a a'
verdict 1 'differ a missing'
verdict 1 'matching "[" a | cat'

ln -s crash bin/mandoc
run 1 bash --posix "$srcdir/tests/cli/manual.sh"
contains "$stderr" 'exited with 137'
