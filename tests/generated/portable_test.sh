#!/bin/sh
# Generated C draws no warning as C99 or C++, whatever its names and comments are.
. "$srcdir/tests/lib.sh"
require "${CXX%% *}"

strict='-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror'
for options in -Os --crowd '-O2 --trace'; do
    : >all.c
    for machine in "$srcdir/tests/generated/awkward.fsm" "$srcdir"/tests/cases/*.fsm; do
        # shellcheck disable=SC2086 # several options
        run 0 "$FSMC" build "$machine" $options
        echo "#include \"$(basename "$machine" .fsm).c\"" >>all.c
    done
    for compiler in "$CC -std=c99" "$CXX -x c++ -std=c++11" \
        'clang -std=c99' 'clang++ -x c++ -std=c++20'; do
        command -v "${compiler%% *}" >/dev/null || continue
        # shellcheck disable=SC2086 # several words
        run 0 $compiler $strict -I"$FSMRT_INCLUDE" -fsyntax-only all.c
    done
done

# The comments are still there to read.
contains awkward.h 'and a final backslash'

# C++ can call a machine that was compiled as C.
cat >user.cpp <<'END'
#include "awkward.h"
void awkward_trace(const awkward *, fsmrt_trace, unsigned) {}
int main()
{
    awkward machine;
    awkward_init(&machine);
    awkward_start(&machine);
    awkward_send_id(&machine, 7, 1);
    return machine.part1 == 7 && awkward_in(&machine, AWKWARD_STATE_INT) ? 0 : 1;
}
END
# shellcheck disable=SC2086 # several words
{
    run 0 $CC $CFLAGS -I"$FSMRT_INCLUDE" -c awkward.c
    run 0 $CXX $CFLAGS $LDFLAGS -I"$FSMRT_INCLUDE" user.cpp awkward.o "$FSMRT_LIB" -o user
}
run 0 ./user
