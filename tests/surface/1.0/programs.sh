#!/bin/sh
# The C interface of release 1.0, under each option that changes the generated code.
. "$srcdir/tests/lib.sh"
cp -R "$srcdir"/tests/surface/1.0/. .

# program NAME OPTION...: NAME.c passes against lift.fsm built with those options.
program() {
    name=$1
    shift
    run 0 "$FSMC" build lift.fsm "$@"
    compile "$name" "$name.c" lift.c
    run 0 "./$name" lift.save
}

for speed in -Os -O2; do
    program generated $speed
    program trace $speed --trace
    program reflect $speed --reflect
done
program pool
program generated --crowd --reflect
program crowd --crowd

# The vendored runtime is whole, and the generated code is C++ too.
run 0 "$FSMC" runtime -o fsmrt
run 0 "$FSMC" lift.fsm
# shellcheck disable=SC2086 # each variable may hold several words
{
    run 0 $CC -Ifsmrt -o vendored generated.c lift.c fsmrt/*.c
    run 0 $CXX -x c++ -Ifsmrt -c lift.c
    for machine in data states; do
        run 0 "$FSMC" $machine.fsm -I lib
        run 0 $CC -std=c99 -Wall -Wextra -Werror -Ifsmrt -c $machine.c
    done
}
run 0 ./vendored
