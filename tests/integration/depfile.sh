#!/bin/sh
# Whatever a folder is called, make and ninja rebuild when they should, or fsmc refuses the name.
# shellcheck disable=SC2016 # dollar signs are parts of names
. "$srcdir/tests/lib.sh"
unset MAKEFLAGS MFLAGS MAKELEVEL
tab=$(printf '\t')

# generate FOLDER OPTION...: a machine, its import and its outputs, all in that folder.
generate() {
    folder=$1
    shift
    mkdir -p -- "$folder"
    echo 'const wait = 2s;' >"$folder/lib.fsm"
    echo 'import "lib.fsm"; machine m { state A; }' >"$folder/m.fsm"
    touch -t 200001010000 "$folder"/*.fsm
    run 0 "$FSMC" "$folder/m.fsm" -o "$folder" -MF m.d "$@"
    touch -t 200101010000 "$folder"/m.[ch] "$folder/m.dot"
}

# A name that is read as a wildcard matches these.
generate a1
generate axb

# The goal is the first target in m.d, which make will not choose by itself if it has a '%'.
printf 'include m.d\n%%.h:\n\t@echo regenerated\n' >Makefile
make_says() {
    case $folder in
    *%*) run 0 "$MAKE" -r "$folder/m.h" ;;
    *) run 0 "$MAKE" -r ;;
    esac
    is_empty "$stderr"
    contains "$stdout" "$1"
}

for name in 'a b' "a${tab}b" 'a#b' 'a$b' '$(a)' 'a:b' 'a=b' '=' '+=' 'a:=b' 'a;b' 'a|b' 'a%b' \
    'a*b' 'a?b' 'a[1]' '~' 'a\b' 'a\ b' 'a\;b' 'a\%b' "a'b\"c" 'a&b' 'a(b) c)' \
    'a=b;c|d#e' 'é'; do
    generate "$name"
    make_says 'up to date'
    for input in m.fsm lib.fsm; do
        touch "$name/$input"
        make_says regenerated
        touch -t 200001010000 "$name/$input"
    done
    rm "$name/lib.fsm"
    make_says regenerated
done

harmless 2 "make cannot name 'a\\=b/m.h', because of the '\\'" "$FSMC" a1/m.fsm -o 'a\=b' -MD
echo 'const wait = 2s;' >'lib(1)'
echo 'import "lib(1)"; machine m { state A; }' >member.fsm
harmless 2 "make cannot name 'lib(1)', because of the ')'" "$FSMC" member.fsm -MD
for character in : ';' '|' "$tab"; do
    harmless 2 'a rule for cmake-make cannot name' \
        "$FSMC" a1/m.fsm -o "a${character}b" --depfile-for cmake-make
done

require ninja
cat >build.ninja <<'END'
rule generate
  command = cp m.d copy.d && touch out && echo regenerated
  depfile = copy.d
  deps = gcc
build out: generate
END

# ninja_follows FOLDER OPTION...
ninja_follows() {
    generate "$@"
    rm -f out
    run 0 ninja
    run 0 ninja
    contains "$stdout" 'no work to do'
    touch -t 203701010000 "$folder/lib.fsm"
    run 0 ninja
    contains "$stdout" regenerated
}

# The format for make serves ninja too, but for a '['.
for name in 'a b' 'a#b' 'a$b' 'a:b' 'a=b' 'a%b' 'a(b)'; do
    ninja_follows "$name"
    ninja_follows "$name" --depfile-for ninja
done
ninja_follows 'a[1]' --depfile-for ninja
