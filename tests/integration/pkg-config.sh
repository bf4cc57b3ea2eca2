#!/bin/sh
# The pkg-config recipe, and what an installation holds.
. "$srcdir/tests/integration/lib.sh"
require pkg-config

start_project pkg-config
follow integration.md pkg-config
contains "$stdout" 'open for 5 s'

[ "$(pkg-config --variable=fsmc fsmc)" = "$prefix/bin/fsmc" ] || fail 'fsmc.pc names another fsmc'
[ "fsmc $(pkg-config --modversion fsmrt)" = "$(fsmc --version)" ] || fail 'the versions differ'
run 0 ls "$prefix/include/fsmrt.h" "$prefix/lib/libfsmrt.a" "$prefix/share/man/man1/fsmc.1"

# A plugin can hold a machine.
# shellcheck disable=SC2046 # several flags
run 0 cc -shared -fPIC -o door.so door.c $(pkg-config --cflags --libs fsmrt)
