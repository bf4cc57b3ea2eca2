#!/bin/sh
# import's --sends-as-actions
. "$srcdir/tests/lib.sh"

echo '<scxml><state><onentry><send event="lamp.on"/></onentry></state></scxml>' >m.scxml
run 0 "$FSMC" import m.scxml
contains "$stdout" 'send lamp_on;'
run 0 "$FSMC" import m.scxml --sends-as-actions
contains "$stdout" 'action lamp_on();'
is_empty "$stderr"
