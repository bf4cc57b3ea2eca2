#!/bin/sh
# On a Cortex-M0, generated code and the runtime need no C library but memcpy and memset, have no
# writable data, and use floating point only for a machine that does.
. "$srcdir/tests/lib.sh"
require arm-none-eabi-gcc

arm='arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb -std=c99 -ffreestanding'
integer_helpers='__aeabi_u?[il]div(mod)?|__aeabi_l(mul|lsl|lsr|asr)|__aeabi_u?lcmp|__gnu_thumb1_case_.*'
float_helpers='__aeabi_(f[a-z0-9]+|u?[il]2f)'

# check OBJECT ALLOWED: the second is a pattern for the symbols that it may leave undefined.
check() {
    arm-none-eabi-nm -uj "$1" >undefined
    ! ask grep -vxE "memcpy|memset|$integer_helpers|$2" undefined ||
        fail "$1 needs the symbols above"
    arm-none-eabi-size "$1" | awk 'NR == 2 { exit $2 + $3 != 0 }' || fail "$1 has writable data"
}

run 0 "$FSMC" runtime -o runtime
# shellcheck disable=SC2086 # several words
(cd runtime && run 0 $arm -Os -c ./*.c && run 0 arm-none-eabi-ar rcs libfsmrt.a ./*.o)
# shellcheck disable=SC2086 # several words
run 0 $arm -nostdlib -r runtime/*.o -o runtime.o
check runtime.o "$float_helpers" # reflection compares f32 fields

for option in -Os --crowd; do
    : >integer.c
    : >float.c
    for machine in "$srcdir"/tests/cases/*.fsm; do
        run 0 "$FSMC" build "$machine" "$option"
        if grep -q f32 "$machine"; then unit=float.c; else unit=integer.c; fi
        echo "#include \"$(basename "$machine" .fsm).c\"" >>"$unit"
    done
    for unit in integer float; do
        # shellcheck disable=SC2086 # several words
        run 0 $arm -Og -Iruntime -nostdlib -r "$unit.c" runtime/libfsmrt.a -o "$unit.o"
    done
    check integer.o '.*_(action|query)_.*'
    check float.o ".*_(action|query)_.*|$float_helpers"
    contains undefined __aeabi_fadd
done
