#!/bin/sh
# The runtime's own sources and a generated machine build with nothing else, anywhere.
. "$srcdir/tests/integration/lib.sh"

start_project Vendoring
follow integration.md Vendoring
contains "$stdout" 'open for 5 s'
rm -r "$prefix"

strict='-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror'
for compiler in "gcc -std=c99 $strict" "clang -std=c99 $strict" 'tcc -Wall -Werror' \
    "g++ -x c++ -std=c++11 $strict"; do
    require "${compiler%% *}"
    # shellcheck disable=SC2086 # a compiler and its flags
    run 0 $compiler -Ifsmrt -o door main.c door.c fsmrt/*.c
    run 0 ./door
    contains "$stdout" 'open for 5 s'
done

# A build for release 1.0 may name all of that release's sources, or only those that it needed.
for sources in 'basic16 basic8 full16 full32 full8 load machine pool queue reflect save tiny8' \
    'basic8 queue' 'full8 queue machine'; do
    # shellcheck disable=SC2046,SC2086 # flags, and a file for each name
    run 0 gcc -std=c99 $strict -Ifsmrt -o door main.c door.c $(printf 'fsmrt/fsmrt_%s.c ' $sources)
    run 0 ./door
    contains "$stdout" 'open for 5 s'
done
