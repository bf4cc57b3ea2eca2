#!/bin/sh
# The README's picture says what its machine says. Only the words are compared, because the layout
# depends on the fonts and the release of Graphviz.
. "$srcdir/tests/lib.sh"
require dot

words() {
    sed -n 's/.*<text[^>]*>\(.*\)<\/text>.*/\1/p' "$1" | sort
}

sed -n '/^machine turnstile/,/^}/p' "$srcdir/README.md" >turnstile.fsm
run 0 "$FSMC" draw turnstile.fsm --direction LR -o turnstile.svg
words "$srcdir/docs/images/turnstile.svg" >shown
contains shown Locked
words turnstile.svg | same shown -
