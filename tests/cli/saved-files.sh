#!/bin/sh
# A machine gives the same files however it was saved, wherever it lies, and in any locale.
. "$srcdir/tests/lib.sh"
require iconv

cat >plain.txt <<'END'
/// Wärme → 温度
machine m {
    var heat: f32 = 1.5;
    action show(value: f32) %{
        (void)value;
    %}
    state A {
        after 2.5s if heat > 0.25 -> A { show(heat * 1e3); } // naïve
    }
}
END
mkdir plain
cp plain.txt plain/m.fsm
run 0 "$FSMC" plain/m.fsm -o plain

# check_same FOLDER [VARIABLE=VALUE]...: builds standard input as FOLDER/m.fsm.
check_same() {
    folder=$1
    shift
    mkdir "$folder"
    cat >"$folder/m.fsm"
    run 0 env "$@" "$FSMC" "$folder/m.fsm" -o "$folder"
    for ending in h c dot; do
        same "plain/m.$ending" "$folder/m.$ending"
    done
}

crlf() {
    awk '{ printf "%s\r\n", $0 }' plain.txt
}

{ printf '\357\273\277' && cat plain.txt; } | check_same mark
crlf | check_same crlf
tr '\n' '\r' <plain.txt | check_same cr
printf %s "$(cat plain.txt)" | check_same no-final-newline
sed "/(void)/!s/    /$(printf '\t')/g" plain.txt | check_same tabs
{ printf '\377\376' && crlf | iconv -f UTF-8 -t UTF-16LE; } | check_same notepad
{ printf '\376\377' && iconv -f UTF-8 -t UTF-16BE plain.txt; } | check_same big-endian
iconv -f UTF-8 -t UTF-16LE plain.txt | check_same no-mark
check_same 'mes états (2)' <plain.txt
check_same posix LC_ALL=C <plain.txt

printf 'machine m {\r\n\t/* 温度 */ state A { after 1s -> Nowhere; }\r\n}' >wide.fsm
run 1 env LC_ALL=C "$FSMC" check wide.fsm
contains "$stderr" 'wide.fsm:2:42: error: '
run 1 "$FSMC" check "$FSMC"
contains "$stderr" 'error: '
[ "$(wc -l <"$stderr")" -le 4 ] || fail 'a binary file gave more than one message'

require localedef
mkdir locales
localedef -i de_DE -f ISO-8859-1 locales/comma || skip 'the locales package is not installed'
[ "$(LOCPATH=$PWD/locales LC_ALL=comma locale decimal_point)" = , ] || fail 'no decimal comma'
check_same comma LOCPATH="$PWD/locales" LC_ALL=comma <plain.txt
