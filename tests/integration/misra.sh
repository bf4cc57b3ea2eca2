#!/bin/sh
# What cppcheck finds in the runtime and in generated code is what docs/firmware.md lists.
. "$srcdir/tests/lib.sh"
require cppcheck python3
# Each release of the add-on checks more rules, and some differently.
version=$(cppcheck --version)
case $version in
'Cppcheck 2.10' | 'Cppcheck 2.10.'*) ;;
*) skip 'the list is for cppcheck 2.10' ;;
esac

run 0 "$FSMC" runtime -o fsmrt
run 0 "$FSMC" "$srcdir/examples/firmware/lock.fsm" -O2
run 0 "$FSMC" "$srcdir/tests/integration/everything.fsm" --trace --reflect
run 0 "$FSMC" "$srcdir/tests/bench/machines/nmea.fsm" -O2 --feed rx
sed 's/machine bench/machine stuffing/' "$srcdir/tests/bench/machines/stuffing.fsm" >stuffing.fsm
run 0 "$FSMC" stuffing.fsm -O2
run 0 "$FSMC" "$srcdir/tests/generated/fragile.fsm" --form hierarchy --checked
run 0 "$FSMC" "$srcdir/examples/integration/door.fsm" --form hierarchy
run 0 cppcheck --quiet --std=c99 --platform=unix32 --max-configs=1 -U__cplusplus --addon=misra \
    --template='{id} {file}:{line}' -Ifsmrt ./*.c fsmrt/*.c
cat "$stderr"

# What counts as unused varies with whichever files are checked together.
rule_set() {
    grep -vx '2\.[345]' | sort -u
}

sed -n 's/^misra-c2012-\([0-9.]*\) .*/\1/p' "$stderr" | rule_set >found
sed -n 's/^| \([0-9][0-9., ]*\) |.*/\1/p' "$srcdir/docs/firmware.md" | tr -s ', ' '\n' | rule_set >listed
same listed found
