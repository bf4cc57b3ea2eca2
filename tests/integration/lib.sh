# shellcheck shell=sh
# For tests that follow a recipe in docs/, word for word, against an installed fsmc.
. "$srcdir/tests/lib.sh"
unset MAKEFLAGS MFLAGS MAKELEVEL

# recipe PAGE HEADING LANGUAGE [N]: the Nth code block in that language under the heading.
recipe() {
    awk -v heading="## $2" -v fence="\`\`\`$3" -v wanted="${4:-1}" '
        /^## / { inside = $0 == heading }
        $0 == "```" { printing = 0 }
        printing { print; found = 1 }
        inside && $0 == fence { printing = ++seen == wanted }
        END { exit !found }
    ' "$srcdir/docs/$1" || fail "docs/$1 has no $3 block under '$2'"
}

# follow PAGE HEADING [N]: runs that block of commands; $stdout then holds what they printed.
follow() {
    recipe "$1" "$2" sh "${3:-1}" >"$scratch/recipe"
    run 0 sh -e "$scratch/recipe"
}

# Installs into ~/.local of a new home. Every folder is named, in case configure was given one.
install_fsmc() {
    prefix=$scratch/home/.local
    run 0 "$MAKE" -C "$builddir" install DESTDIR= prefix="$prefix" exec_prefix="$prefix" \
        bindir="$prefix/bin" libdir="$prefix/lib" libexecdir="$prefix/libexec" \
        includedir="$prefix/include" datarootdir="$prefix/share" datadir="$prefix/share" \
        mandir="$prefix/share/man" docdir="$prefix/share/doc/fsmc"
    recipe integration.md Installing sh 2 | sed "s|\$HOME|$scratch/home|" >"$scratch/environment"
    # shellcheck source=/dev/null
    . "$scratch/environment"

    # The installed runtime may need this build's flags, which the recipes know nothing of.
    printf '#!/bin/sh\nPATH="%s" exec %s "$@"\n' "${PATH#*:}" "$CC $CFLAGS $LDFLAGS" >"$prefix/bin/cc"
    chmod +x "$prefix/bin/cc"
    export CC=cc
    unset CFLAGS LDFLAGS FSMC
}

# with_each_cmake FUNCTION: calls it in an empty folder for each program that $CMAKES names, which
# is then the 'cmake' on the PATH.
with_each_cmake() {
    for cmake in ${CMAKES:-cmake}; do
        require "$cmake"
        trial=$(mktemp -d "$scratch/trial.XXXXXX")
        mkdir "$trial/bin" "$trial/work"
        ln -s "$(command -v "$cmake")" "$trial/bin/cmake"
        (
            PATH=$trial/bin:$PATH
            cd "$trial/work"
            cmake --version
            "$1"
        )
    done
}

# copy_example FOLDER FILE...
copy_example() {
    example=$srcdir/examples/$1
    shift
    for file; do
        cat "$example/$file" >"$file"
    done
}

# start_project HEADING [LANGUAGE FILE]...: the door's sources, and build files as the page shows
# them, which must be the example's own.
start_project() {
    [ -d "$scratch/home" ] || install_fsmc
    copy_example integration door.fsm timing.fsm main.c
    heading=$1
    shift
    while [ $# -gt 0 ]; do
        recipe integration.md "$heading" "$1" >"$2"
        same "$example/$2" "$2"
        shift 2
    done
}

# Waits until a file that is written now is newer than all before it, even where times are coarse.
let_time_pass() {
    touch "$scratch/before"
    until touch "$scratch/after" && [ -n "$(find "$scratch/after" -newer "$scratch/before")" ]; do
        :
    done
}

# rebuilt COMMAND...: builds, and lists in $scratch/rebuilt the sources and objects that it wrote.
rebuilt() {
    let_time_pass
    run 0 "$@"
    find . -name '*.[co]' -newer "$scratch/before" >"$scratch/rebuilt"
    let_time_pass
}

# check_rebuilds PROGRAM COMMAND...: each edit to the door rebuilds what it should, and no more.
check_rebuilds() {
    program=$1
    shift
    rebuilt "$@"
    is_empty "$scratch/rebuilt"

    echo 'const open_time = 7s;' >timing.fsm
    rebuilt "$@"
    lacks "$scratch/rebuilt" fsmrt
    run 0 "$program"
    contains "$stdout" 'open for 7 s'

    touch main.c
    rebuilt "$@"
    contains "$scratch/rebuilt" main
    lacks "$scratch/rebuilt" /door.c
    lacks "$scratch/rebuilt" door.o

    # The import goes away, and the states get other numbers.
    rm timing.fsm
    echo 'machine door { event push; initial -> Shut;
        state Open { after 2s -> Shut; } state Shut { on push -> Open; } }' >door.fsm
    rebuilt "$@"
    run 0 "$program"
    contains "$stdout" 'open for 2 s'
}
