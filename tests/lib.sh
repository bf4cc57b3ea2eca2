# shellcheck shell=sh
# What every shell test starts with:  . "$srcdir/tests/lib.sh"
# The test then runs in an empty folder that is removed afterwards, and ends at its first failure.
#
# 'make check' gives shell, Python and C tests these variables, with absolute paths:
#   srcdir, builddir           the tops of the source and build trees
#   FSMC                       the compiler under test
#   FSMRT_INCLUDE, FSMRT_LIB   the runtime's header folder and library
#   CC, CXX, CFLAGS, LDFLAGS   as configured; whatever links FSMRT_LIB needs both sets of flags
#   MAKE                       GNU make

# shellcheck disable=SC3040 # tests/local.mk chooses a shell that has pipefail
set -euo pipefail
srcdir=${srcdir:?} builddir=${builddir:?} FSMC=${FSMC:?}

scratch=$(mktemp -d)
trap 'cd / && chmod -R u+rwx "$scratch" && rm -rf "$scratch"' EXIT
trap 'exit 99' HUP INT TERM
mkdir "$scratch/work"
cd "$scratch/work"

# What the last 'run' printed.
stdout=$scratch/stdout
stderr=$scratch/stderr

fail() {
    printf 'FAIL: %s\n' "$*" >&2
    exit 1
}

skip() {
    printf 'SKIP: %s\n' "$*" >&2
    exit 77
}

# require PROGRAM...: skips the test unless all are installed.
require() {
    for required; do
        command -v "$required" >/dev/null || skip "$required is not installed"
    done
}

# run STATUS COMMAND...: runs the command, which must exit with that status.
run() {
    wanted_status=$1
    shift
    printf '+ %s\n' "$*" >&2
    actual_status=0
    "$@" >"$stdout" 2>"$stderr" || actual_status=$?
    if [ "$actual_status" -ne "$wanted_status" ]; then
        cat "$stdout" "$stderr" >&2
        fail "'$*' exited with $actual_status, not $wanted_status"
    fi
}

# ask COMMAND...: for a command such as grep or cmp, whose status is 0 for yes and 1 for no. Any
# other status fails the test, where a plain 'if' or '!' would take a crash for a no.
ask() {
    answer=0
    "$@" || answer=$?
    [ "$answer" -le 1 ] || fail "'$*' exited with $answer"
    return "$answer"
}

# matching GREP-ARGUMENT...: prints the lines that grep finds, of which there may be none.
matching() {
    ask grep "$@" || true
}

# contains FILE TEXT, lacks FILE TEXT: the text is literal.
contains() {
    grep -qF -e "$2" "$1" || fail "'$2' is not in $1, which holds: $(head -n 40 "$1")"
}

lacks() {
    [ -f "$1" ] || fail "there is no $1"
    ! ask grep -F -e "$2" "$1" >&2 || fail "'$2' is in $1"
}

is_empty() {
    if [ ! -f "$1" ] || [ -s "$1" ]; then
        fail "$1 should be empty, but holds: $(head -n 40 "$1")"
    fi
}

# same EXPECTED ACTUAL: two files; - is standard input.
same() {
    diff -u "$1" "$2" >&2 || fail "$2 differs from $1"
}

# differ FILE FILE
differ() {
    ! ask cmp -s "$1" "$2" || fail "$1 and $2 are the same"
}

# compile PROGRAM ARGUMENT...: builds C99 sources against the runtime, allowing no warning.
compile() {
    # shellcheck disable=SC2086 # each variable holds several words
    $CC -std=c99 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror $CFLAGS $LDFLAGS \
        -I. -I"$FSMRT_INCLUDE" -o "$@" "$FSMRT_LIB" || fail "cannot compile $1"
}

# help_commands, help_options COMMAND: the names that --help lists, one a line.
help_commands() {
    "$FSMC" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z]*\).*/\1/p'
}

help_options() {
    "$FSMC" "$1" --help | sed -n '/^Options:/,/^$/s/^  \(-[^ ]*\).*/\1/p'
}

list_files() {
    find . | sort
    find . -type f -exec cksum {} + | sort
}

# harmless STATUS TEXT COMMAND...: it fails with that message, and changes nothing.
harmless() {
    status=$1 text=$2
    shift 2
    list_files >"$scratch/before"
    run "$status" "$@"
    contains "$stderr" "$text"
    list_files | same "$scratch/before" -
}
