#!/bin/sh
# The language, scripts, commands, options and exit statuses of release 1.0.
. "$srcdir/tests/lib.sh"
cp -R "$srcdir"/tests/surface/1.0/. .
chmod -R u+w .

run 0 "$FSMC" --version
contains "$stdout" 'fsmc '
for asking in --help help 'help draw' 'draw --help'; do
    # shellcheck disable=SC2086 # two words
    run 0 "$FSMC" $asking
    contains "$stdout" draw
done
run 2 "$FSMC" check absent.fsm
run 2 "$FSMC" check --no-such-option lift.fsm

# check
run 0 "$FSMC" check -I lib data.fsm states.fsm lift.fsm lib/parts.fsm
echo 'machine m { state A { always -> B; } }' >wrong.fsm
run 1 "$FSMC" check --color never wrong.fsm
contains "$stderr" 'wrong.fsm:1:33: error: '
escape=$(printf '\033')
lacks "$stderr" "$escape"
run 1 "$FSMC" check --color=always - <wrong.fsm
contains "$stderr" "$escape"
run 1 env NO_COLOR=1 "$FSMC" check --color auto wrong.fsm
lacks "$stderr" "$escape"

# build
run 0 "$FSMC" build states.fsm -I lib -o out -MD
ls out >files
printf 'states.%s\n' c d dot h | same - files
contains out/states.d lib/units.fsm
run 0 "$FSMC" states.fsm -Ilib -MF rule.mk
contains rule.mk lib/parts.fsm

# run
run 0 "$FSMC" run -I lib data.fsm data.script
run 0 "$FSMC" run -I lib states.fsm states.script
echo 'expect floor == 2' >wrong.script
run 1 "$FSMC" run lift.fsm wrong.script
contains "$stderr" 'wrong.script:1:'
run 0 "$FSMC" run lift.fsm - --json <lift.script
same lift.jsonl "$stdout"
echo start >start.script
run 0 "$FSMC" run lift.fsm start.script lift.script --coverage
contains "$stdout" Scrapped

# info
run 0 "$FSMC" info lift.fsm
contains "$stdout" bytes
run 0 "$FSMC" info lift.fsm --json
for part in '"machine": "lift"' '"clock_us": 10000' '"table_bytes": ' '"instance_bytes": ' \
    '"instance_bytes_exact": false' '"events": ["call", "board", ' '"states": [{"name": "Idle"' \
    '"name": "Shut", "kind": "state", "parent": "Cabin"' '"kind": "final", "parent": null' \
    '"transitions": [{"source": null, "targets": []' '"source": "Idle", "targets": ["OnTheMove"]'; do
    contains "$stdout" "$part"
done
run 0 "$FSMC" info lift.fsm --crowd
contains "$stdout" Scrapped

# fmt
echo 'machine m{state A;}' >untidy.fsm
run 1 "$FSMC" fmt --check untidy.fsm
run 0 "$FSMC" fmt untidy.fsm
contains untidy.fsm 'machine m {'
run 0 "$FSMC" fmt --check untidy.fsm

# import
echo '<scxml><state id="a"><transition event="*" target="b-1"/></state><final id="b-1"/></scxml>' >m.scxml
run 0 "$FSMC" import m.scxml --event go.now -o m.fsm
printf 'send go_now\nexpect active(b_1)\n' >m.script
run 0 "$FSMC" run m.fsm m.script

# draw
run 0 "$FSMC" draw lift.fsm -T dot --direction LR
contains "$stdout" 'rankdir=LR'
contains "$stdout" 'chime(floor)'
contains "$stdout" Shut
run 0 "$FSMC" draw lift.fsm --direction TB --depth 1 --no-actions
contains "$stdout" digraph
lacks "$stdout" 'chime(floor)'
lacks "$stdout" '>Shut<'
run 0 "$FSMC" draw lift.fsm --focus OnTheMove
contains "$stdout" Shut
lacks "$stdout" Scrapped
run 0 "$FSMC" draw lift.fsm -T mermaid
contains "$stdout" stateDiagram
run 0 "$FSMC" draw lift.fsm -T plantuml
contains "$stdout" @startuml
require dot
for format in svg:'<svg' png:PNG pdf:%PDF; do
    run 0 "$FSMC" draw lift.fsm -o "lift.${format%:*}"
    contains "lift.${format%:*}" "${format#*:}"
done
