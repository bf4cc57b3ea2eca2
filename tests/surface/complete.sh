#!/bin/sh
# Nothing is public without being pinned: every command, option and warning of --help, and every
# name of the runtime that fsmrt(3) or a public header gives, is used in a release's folder.
# frozen.sh says how to add to one.
. "$srcdir/tests/lib.sh"
cat "$srcdir"/tests/surface/*/*.sh >scripts
cat "$srcdir"/tests/surface/*/*.c >programs

help_commands >commands
contains commands build
while read -r command; do
    grep -qw -e "$command" scripts || fail "the command $command is not pinned"
    help_options "$command" >options
    while read -r option; do
        grep -q -e " $option" scripts || fail "$command $option is not pinned"
    done <options
done <commands

"$FSMC" check --help | sed -n '/^Warnings:/,$s/^  -W\([^ ]*\).*/\1/p' >warnings
contains warnings unreachable
while read -r warning; do
    grep -q -e "^$warning " -e "-W$warning" scripts || fail "-W$warning is not pinned"
done <warnings

(cd "$FSMRT_INCLUDE" &&
    cat fsmrt_machine.h fsmrt_mail.h fsmrt_migrate.h fsmrt_pool.h fsmrt_record.h fsmrt_reflect.h fsmrt_save.h "$srcdir/man/fsmrt.3") |
    tr -cs 'A-Za-z0-9_' '\n' | grep -i '^fsmrt_.' | grep -v -e '_H$' -e '^FSMRT_TABLE' |
    sort -u >names
contains names fsmrt_tick
while read -r name; do
    [ -f "$FSMRT_INCLUDE/$name.h" ] || grep -qw -e "$name" programs || fail "$name is not pinned"
done <names
