#!/bin/sh
# Each machine in cases/ gets the verdict in its first line, and a broken one's script plays.
# Further comment lines give "options:" for the command, and what the report "says:". A proof
# must hold for every tick unless its first line says "proved on a grid".
. "$srcdir/tests/lib.sh"

for machine in "$srcdir"/tests/verify/cases/*.fsm; do
    case $(sed -n '1s|^// verify: \([a-z]*\).*|\1|p' "$machine") in
    proved) status=0 ;;
    broken) status=1 ;;
    undecided | vacuous) status=3 ;;
    *) fail "$machine has no verdict" ;;
    esac
    if ask grep -q '^// needs: z3' "$machine" && ! command -v z3 >/dev/null; then
        continue
    fi
    rm -f break.script
    # shellcheck disable=SC2046 # the options are several words
    run "$status" "$FSMC" verify "$machine" -o break.script $(sed -n 's|^// options: ||p' "$machine")
    sed -n 's|^// says: ||p' "$machine" >phrases
    while read -r phrase; do
        contains "$stdout" "$phrase"
    done <phrases

    if ask grep -q '^// verify: proved on a grid' "$machine"; then
        contains "$stdout" 'ticks only: '
    else
        lacks "$stdout" 'ticks only: '
    fi

    if [ "$status" -ne 1 ]; then
        [ ! -e break.script ] || fail "$machine has a script, but nothing is broken"
    elif ask grep -Eq '^# Breaks (always|eventually .* within)' break.script; then
        run 1 "$FSMC" run "$machine" break.script
        lacks "$stderr" 'is assumed'
    else
        run 0 "$FSMC" run "$machine" break.script
    fi
done
