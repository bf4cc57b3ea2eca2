#!/bin/sh
# Each kind of input gives the same result however it was saved, wherever it lies, and in any locale.
. "$srcdir/tests/lib.sh"
require iconv

mkdir originals
cat >originals/m.fsm <<'END'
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
cat >originals/m.script <<'END'
# Wärme → 温度
set heat = 0.75
    tick 2.5s
expect calls show(750.0)
END
cat >originals/m.scxml <<'END'
<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" name="m">
    <datamodel><data id="heat" expr="1.5"/></datamodel>
    <state id="Wärme"><onentry><send event="cool" delay="2.5s"/></onentry>
        <transition event="cool" cond="heat > 0.25" target="Wärme"/>
    </state>
</scxml>
END

# try FOLDER FILTER [VARIABLE=VALUE]...: saves the originals through the filter, and uses them all.
try() {
    folder=$1 filter=$2
    shift 2
    mkdir "$folder"
    for file in m.fsm m.script m.scxml; do
        "$filter" <"originals/$file" >"$folder/$file"
    done
    run 0 env "$@" "$FSMC" "$folder/m.fsm" -o "$folder"
    run 0 env "$@" "$FSMC" import "$folder/m.scxml" -o "$folder/m.imported"
    run 0 env "$@" "$FSMC" run "$folder/m.fsm" "$folder/m.script" --json
    cp "$stdout" "$folder/m.json"
}

gives_the_same() {
    try "$@"
    for ending in h c dot imported json; do
        same "plain/m.$ending" "$1/m.$ending"
    done
}

mark() { printf '\357\273\277' && cat; }
crlf() { awk '{ printf "%s\r\n", $0 }'; }
cr() { tr '\n' '\r'; }
no_final_newline() { printf %s "$(cat)"; }
tabs() { sed "/(void)/!s/    /$(printf '\t')/g"; }
unmarked_utf16() { iconv -f UTF-8 -t UTF-16LE; }
notepad() { mark | crlf | unmarked_utf16; }
big_endian() { mark | iconv -f UTF-8 -t UTF-16BE; }

try plain cat
contains plain/m.json '"heat": 0.75'
for way in mark crlf cr no_final_newline tabs unmarked_utf16 notepad big_endian; do
    gives_the_same "$way" "$way"
done
gives_the_same 'mes états (2)' cat
gives_the_same posix cat LC_ALL=C

printf 'machine m {\r\n\t/* 温度 */ state A { after 1s -> Nowhere; }\r\n}' >wide.fsm
run 1 env LC_ALL=C "$FSMC" check wide.fsm
contains "$stderr" 'wide.fsm:2:42: error: '
printf '\177ELF\002\001\001\000\377\n\377\n\377' >binary.fsm
run 1 "$FSMC" check binary.fsm
contains "$stderr" 'this is a binary file'
[ "$(grep -c error: "$stderr")" = 1 ] || fail 'a binary file gave more than one message'

require localedef
mkdir locales
localedef -i de_DE -f ISO-8859-1 locales/comma || skip 'the locales package is not installed'
[ "$(LOCPATH=$PWD/locales LC_ALL=comma locale decimal_point)" = , ] || fail 'no decimal comma'
gives_the_same comma cat LOCPATH="$PWD/locales" LC_ALL=comma
