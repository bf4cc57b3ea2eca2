#!/bin/sh
# The pictures in the manual say what the examples say today. Only the words are compared, since
# positions depend on the version of Graphviz and on the fonts.
. "$srcdir/tests/lib.sh"
require dot

words() {
    sed -n 's/^<text[^>]*> *\(.*\)<\/text>$/\1/p' "$1" | sed 's/&#160;/ /g; s/^ *//' | sort
}

for picture in "$builddir"/examples/*/*.svg; do
    words "$picture" >fresh
    [ -s fresh ] || fail "$picture has no words"
    words "$srcdir/docs/images/${picture##*/}" | diff - fresh ||
        fail "docs/images/${picture##*/} is out of date: run 'make images'"
done

for machine in "$builddir"/examples/*/*.dot; do
    run 0 dot -Tsvg "$machine"
    is_empty "$stderr"
done
