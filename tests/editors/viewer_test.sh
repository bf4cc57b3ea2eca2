#!/bin/sh
# The VS Code extension can start the viewer, frame its page and stop it.
. "$srcdir/tests/lib.sh"
require node

run 0 node "$srcdir/tests/editors/viewer_test.js"
contains "$stdout" 'done'
