#!/bin/sh
# With --checked, no flipped bit makes a call read outside a table.
. "$srcdir/tests/lib.sh"

echo 'int main(void) { return 0; }' >probe.c
sanitize='-fsanitize=address,bounds -fno-sanitize-recover=all'
# shellcheck disable=SC2086 # several words
{ $CC $sanitize probe.c && ./a.out; } || sanitize=
CFLAGS="$CFLAGS -O0 $sanitize"

try() {
    run 0 "$FSMC" build "$srcdir/tests/generated/fragile.fsm" --reflect "$@"
    compile host "$srcdir/tests/generated/corrupt_host.c" fragile.c
}

for form in --form=table --form=hierarchy -O2; do
    try "$form" --checked
    run 0 ./host
done

# The host can tell.
try -O2
! ./host 2>/dev/null || fail 'the host passes without --checked'
