#!/bin/sh
# The runtime's headers suit compilers that are neither GCC nor like it.
. "$srcdir/tests/lib.sh"
require clang sdcc

# Clang for MSVC's target does not call itself GCC, but has the vectors.
run 0 "$FSMC" build --crowd "$srcdir/tests/generated/patrol.fsm"
for pair in sse2:1 avx2:8 avx512f:16; do
    printf '#include "patrol.c"\n_Static_assert(FSMRT_LANES == %s, "");\n' "${pair#*:}" >lanes.c
    run 0 clang --target=x86_64-pc-windows-msvc -ffreestanding "-m${pair%:*}" -Wall -Wextra -Werror \
        -I"$FSMRT_INCLUDE" -c lanes.c
done

cat >core.c <<'END'
#include "fsmrt.h"
fsmrt_result tick(const fsmrt_machine *machine, void *instance)
{
    return fsmrt_tick(machine, instance, 1);
}
END
run 0 sdcc -mstm8 --std-c99 -I"$FSMRT_INCLUDE" -c core.c

# Only a compiler that needs it loses the rest.
echo 'fsmrt_pool pool; fsmrt_value value;' >>core.c
run 0 clang -I"$FSMRT_INCLUDE" -fsyntax-only core.c
run 1 clang -DFSMRT_CORE_ONLY -I"$FSMRT_INCLUDE" -fsyntax-only core.c
run 0 clang -DFSMRT_CORE_ONLY -include fsmrt_pool.h -include fsmrt_reflect.h \
    -I"$FSMRT_INCLUDE" -fsyntax-only core.c

# A machine, and each of the runtime's own sources, names the parts that it needs.
run 0 "$FSMC" build --reflect --record "$srcdir/tests/generated/patrol.fsm"
run 0 clang -DFSMRT_CORE_ONLY -I"$FSMRT_INCLUDE" -Werror -fsyntax-only patrol.c "$FSMRT_INCLUDE"/*.c
