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

run 0 pkg-config --define-variable=prefix=/moved --cflags --libs fsmrt
contains "$stdout" '-I/moved/include -ffp-contract=off -L/moved/lib -lfsmrt'
run 0 pkg-config --define-variable=prefix=/moved --variable=fsmc fsmc
echo /moved/bin/fsmc | same - "$stdout"
run 0 pkg-config --define-variable=prefix=/moved --variable=rules fsmc
echo /moved/share/fsmc/fsmc.mk | same - "$stdout"

# A folder outside the prefix stays where it is, and any name is taken as text.
run 0 "$MAKE" -C "$builddir" install-data-local DESTDIR="$PWD/staged" prefix='/a b&c|d' \
    includedir='/a b&c|d/include' libdir=/lib
contains staged/lib/pkgconfig/fsmrt.pc 'prefix=/a b&c|d'
# shellcheck disable=SC2016 # pkg-config expands it
contains staged/lib/pkgconfig/fsmrt.pc 'includedir=${prefix}/include'
contains staged/lib/pkgconfig/fsmrt.pc libdir=/lib

# Whatever an installed page links to is installed too.
find "$prefix/share/doc/fsmc" -name '*.md' >pages
contains pages docs/integration.md
while read -r page; do
    matching -o '](\([^) :#]*\)[)#]' "$page" | sed 's/^](//; s/.$//' >links
    while read -r link; do
        [ -e "${page%/*}/$link" ] || fail "$page links to $link, which is not installed"
    done <links
done <pages

# A plugin can hold a machine.
# shellcheck disable=SC2046 # several flags
run 0 cc -shared -fPIC -o door.so door.c $(pkg-config --cflags --libs fsmrt)
