#!/bin/sh
# The -W options; the manuals against the table of checks; and silence on every example.
. "$srcdir/tests/lib.sh"

echo 'machine m { event go; var spare: u8; state A; }' >m.fsm
run 0 "$FSMC" build m.fsm
contains "$stderr" '[-Wunused]'
rm m.c m.h m.dot
run 1 "$FSMC" build -Werror m.fsm
[ ! -e m.c ] || fail 'a warning that is an error left output behind'
run 0 "$FSMC" check -Werror -Wno-error m.fsm
run 0 "$FSMC" check -Wunused -Wno-unused m.fsm
is_empty "$stderr"
run 0 "$FSMC" check -Wunused-data m.fsm
contains "$stderr" '[-Wunused-data]'
run 0 "$FSMC" info m.fsm
is_empty "$stderr"
run 1 "$FSMC" info -Werror m.fsm
run 2 "$FSMC" check -Wno-deadend m.fsm
contains "$stderr" "did you mean '-Wno-dead-end'?"

# A plain -Werror spares the checks that a file from release 1.0 may fail.
echo 'machine m { event go; history H; state A { on go -> H; } }' >lenient.fsm
echo 'machine m { var far: u8; state A { entry { far = 1; } } }' >optional.fsm
run 0 "$FSMC" check -Wall -Werror lenient.fsm optional.fsm
contains "$stderr" 'warning: history'
contains "$stderr" '[-Wplatform-macro]'
run 1 "$FSMC" check -Werror=empty-history lenient.fsm
run 1 "$FSMC" check -Werror=platform-macro optional.fsm
run 0 "$FSMC" check -Werror=platform-macro lenient.fsm m.fsm
run 1 "$FSMC" check -Werror=all optional.fsm
run 1 "$FSMC" check -Werror=all -Werror lenient.fsm
run 0 "$FSMC" check -Werror=all -Wno-error lenient.fsm m.fsm
run 0 "$FSMC" check -Wno-error=empty-history -Werror=all lenient.fsm
contains "$stderr" 'warning: history'
run 0 "$FSMC" check -Werror -Wno-error=unused m.fsm
run 0 "$FSMC" check -Wno-error=platform-macro optional.fsm
is_empty "$stderr"
run 2 "$FSMC" check -Werror=unusd m.fsm
contains "$stderr" "did you mean '-Werror=unused'?"
run 2 "$FSMC" check -Werror=error m.fsm

# Both lose their layout and capitals, and become one line for each check.
as_entries() {
    tr -s ' \n' ' ' | tr '[:upper:]' '[:lower:]' | sed 's/ -w/\n-w/g' | sed 's/[. ]*$//; /^$/d'
    echo
}
"$FSMC" check --help | sed '1,/^Warnings:/d' >help
sed '1,/^\.Ss Warnings/d; /^\.El/,$d; /^\.Bl/d; s/^\.It Fl / -/; s/\\//g' "$srcdir/man/fsmc.1" >manual
as_entries <help >help.entries
as_entries <manual | same help.entries -

sed -n 's/^  -W\([^ ]*\).*/\1/p' help >names
contains names dither
# shellcheck disable=SC2016 # the backquotes are Markdown's
sed -n 's/^| `-W\([a-z-]*\)` |.*/\1/p' "$srcdir/docs/warnings.md" | grep -vx error | same names -
while read -r name; do
    contains "$srcdir/tests/errors/warnings/$name.fsm" "[-W$name]"
done <names

find "$srcdir/examples" -name '*.fsm' >examples
contains examples vending.fsm
while read -r example; do
    run 0 "$FSMC" check -Werror=all -Wno-unused-data "$example"
done <examples

# Messages come in the order of their lines, whichever pass finds them, and each keeps its notes.
cat >order.fsm <<'END'
machine m {
    var n: uint8_t;
    state A { after 1s -> A }
    const c = 010;
}
END
run 1 "$FSMC" check order.fsm
sed -n 's/^order.fsm:\([0-9]*\):.*/\1/p; s/^ *= note: \([a-z]*\).*/\1/p' "$stderr" >places
printf '%s\n' 2 did 3 4 there | same - places
