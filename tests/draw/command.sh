#!/bin/sh
# fsmc draw: its formats, its options, and how it fails.
. "$srcdir/tests/lib.sh"
require dot
sample=$srcdir/tests/draw/notation.fsm

# The format follows the ending, unless -T overrides it.
for case in 'dot digraph' 'gv digraph' 'svg <svg' 'SVG <svg' 'png PNG' 'pdf %PDF' \
    'mmd stateDiagram-v2' 'puml @startuml'; do
    run 0 "$FSMC" draw "$sample" -o "out.${case% *}"
    is_empty "$stderr"
    contains "out.${case% *}" "${case#* }"
done
run 0 "$FSMC" draw "$sample"
same out.dot "$stdout"
run 0 "$FSMC" draw "$sample" -T mermaid -o other.svg
same out.mmd other.svg

# What each part of the language looks like.
same "$srcdir/tests/draw/notation.mmd" out.mmd
same "$srcdir/tests/draw/notation.puml" out.puml

run 0 "$FSMC" draw "$sample" --no-actions --direction LR
lacks "$stdout" 'beep'
contains "$stdout" 'poke'
contains "$stdout" 'rankdir=LR'
run 0 "$FSMC" draw "$sample" --focus Left.Open
contains "$stdout" 'elsewhere'
run 0 "$FSMC" draw "$sample" --focus Left.Open -T plantuml --direction LR
for part in 'left to right direction' '##[dotted]' 'elsewhere'; do
    contains "$stdout" "$part"
done
run 0 "$FSMC" draw "$sample" --focus Left.Open -T mermaid
contains "$stdout" 'classDef outside'

printf 'machine long { action f(); state A { entry { %s } } }' "$(yes 'f();' | head -n 20)" >long.fsm
run 0 "$FSMC" draw long.fsm
contains "$stdout" '… 4 more'

run 2 "$FSMC" draw "$sample" --focus Rnning
contains "$stderr" "did you mean 'Running'"
for mistake in '--focus=' '--focus=Left.' '--depth=0' '--depth=x' '--direction=up' '-Tgif' '-oa.gif'; do
    run 2 "$FSMC" draw "$sample" "$mistake"
    is_empty "$stdout"
done

# A dot that is missing, fails, dies or writes nothing leaves the old picture alone.
mkdir bin
advice="install the package 'graphviz'"
for behaviour in '' 'echo half; exit 1' 'echo half; kill -KILL $$' 'exit 0'; do
    if [ -n "$behaviour" ]; then
        printf '#!/bin/sh\n%s\n' "$behaviour" >bin/dot
        chmod +x bin/dot
        advice='draw a part with --depth'
    fi
    echo old >kept.svg
    run 2 env PATH="$PWD/bin" "$FSMC" draw "$sample" -o kept.svg
    contains "$stderr" "$advice"
    echo old | same - kept.svg
done

# No shell sees a file's name.
run 0 "$FSMC" draw "$sample" -o 'a; touch b.svg'
contains 'a; touch b.svg' '<svg'
