#!/bin/sh
# A session through npm's vscode-languageserver-protocol.
. "$srcdir/tests/lib.sh"
require node
[ -d "$srcdir/node_modules/vscode-languageserver-protocol" ] ||
    skip 'vscode-languageserver-protocol is not installed'

run 0 node "$srcdir/tests/lsp/protocol_library.js"
contains "$stdout" 'done'
