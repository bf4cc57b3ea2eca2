#!/bin/sh
# The lock runs on an emulated AVR, where an int has 16 bits, with its tables in flash.
. "$srcdir/tests/integration/firmware-lib.sh"
require make avr-gcc qemu-system-avr

start_firmware_project
operate_lock AVR

# avr-gcc 5 merges equal tables, and then calls all but one of them uninitialized.
avr_gcc() {
    avr-gcc -mmcu=atmega328p -Os -fno-ipa-icf -Wall -Wextra -Wconversion -Werror -Ifsmrt "$@"
}

run 0 avr-nm avr.elf
contains "$stdout" ' t lock_fsm_'
matching -i ' [db] .*fsm' "$stdout" >in-ram
is_empty in-ram

# Under either option, all that a machine keeps in RAM is for hosts that ask for names.
for option in -Os -O2; do
    run 0 fsmc "$option" "$srcdir/tests/integration/everything.fsm"
    run 0 avr_gcc -std=gnu99 -c everything.c
    run 0 avr-objdump -t everything.o
    matching -E ' O \.(rodata|data|bss)' "$stdout" | matching -v ' everything_machine$' >in-ram
    is_empty in-ram
done

# The runtime and the further options are as clean.
run 0 avr_gcc -std=gnu99 -c fsmrt/*.c
run 0 fsmc -O2 --checked --trace --reflect "$srcdir/tests/integration/everything.fsm"
run 0 fsmc -O2 --feed rx "$srcdir/tests/bench/machines/nmea.fsm"
run 0 fsmc -O2 "$srcdir/tests/bench/machines/stuffing.fsm"
run 0 avr_gcc -std=gnu99 -c everything.c nmea.c stuffing.c

# The walker that machines with regions share cannot read tables that are in RAM.
echo 'machine wide { parallel P { state A; state B; } }' >wide.fsm
printf '#include "wide.h"
int main(void) { wide m; wide_init(&m); return wide_start(&m); }
' >host.c
run 0 fsmc --form=hierarchy wide.fsm
run 0 avr_gcc -std=c99 -c wide.c
run 1 avr_gcc -std=gnu99 -o mixed.elf host.c wide.o fsmrt/fsmrt_full8.c
contains "$stderr" "undefined reference to \`fsmrt_walk'"
