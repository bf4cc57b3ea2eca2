#!/bin/sh
# The text of generated files is reproducible, and #line places errors in the user's C.
. "$srcdir/tests/lib.sh"

for folder in one other/deeper; do
    mkdir -p "$folder"
    cp -R "$srcdir/tests/cases/lib" "$srcdir/tests/cases/nested-submachines.fsm" \
        "$srcdir/tests/generated/awkward.fsm" "$folder"
    chmod -R u+w "$folder"
done
touch -t 200001010000 one/*.fsm

for options in -Os '--crowd --trace --reflect'; do
    for machine in awkward nested-submachines; do
        # shellcheck disable=SC2086 # several options
        {
            run 0 "$FSMC" build "$PWD/one/$machine.fsm" -o "$PWD/first" $options
            (cd other/deeper && run 0 env TZ=Asia/Tokyo LC_ALL=C.UTF-8 MALLOC_PERTURB_=85 \
                "$FSMC" build "$machine.fsm" -o ../../second $options)
        }
        for file in "$machine.h" "$machine.c" "$machine.dot"; do
            same "first/$file" "second/$file"
            lacks "first/$file" "$PWD"
        done
    done
done

# Each piece of the user's C is reported at its own line, in its own file.
cat >part.fsm <<'END'
submachine part {
    action imported() %{
        in_import;
    %}
    state A { entry { imported(); } }
}
END
cat >lines.fsm <<'END'
import "part.fsm";
header %{
int first = in_header;
%}
%{ int second = in_prologue; %}
machine lines {
    action act() %{ in_action; %}
    query ask(): bool %{

        return in_query;
    %}
    state Use = part { when ask() -> Use { act(); } }
}
END
for option in -Os -O2; do
    run 0 "$FSMC" build lines.fsm "$option"
    # shellcheck disable=SC2086 # several words
    run 1 $CC -I"$FSMRT_INCLUDE" -fsyntax-only lines.c
    for place in part.fsm:3:.*in_import lines.fsm:3:.*in_header lines.fsm:5:.*in_prologue \
        lines.fsm:7:.*in_action lines.fsm:10:.*in_query; do
        grep -q "^$place" "$stderr" || fail "no error like '$place' in: $(cat "$stderr")"
    done

    # After each, the lines are the generated file's own again.
    for file in lines.h lines.c; do
        awk -v own="\"$file\"" '
            $1 == "#line" { away = $3 != own; if (!away && $2 != NR + 1) exit 1; seen++ }
            END { if (away || !seen) exit 1 }' "$file" || fail "a #line in $file is wrong"
    done
done
