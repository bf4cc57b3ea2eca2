#!/bin/sh
# An interrupt or a full disk at each system call that writes the files leaves them all as they were.
. "$srcdir/tests/lib.sh"
require strace
ask strace -o /dev/null true || skip 'programs cannot be traced here'
# LeakSanitizer cannot work in a traced program.
export ASAN_OPTIONS="${ASAN_OPTIONS:-}:detect_leaks=0"

echo 'machine m { state A; }' >m.fsm
mkdir out
echo old >out/m.h
echo old >out/m.dot

# build_with INJECTION...
build_with() {
    for injection; do
        set -- "$@" -e "inject=$injection"
        shift
    done
    strace -o "$scratch/trace" "$@" "$FSMC" m.fsm -o out -MF rules/m.d
}

renames='?rename,?renameat,?renameat2'
for nth in 1 2 3 4; do
    harmless 2 'No space left on device' build_with "write:error=ENOSPC:when=$nth"
    harmless 2 'No space left on device' build_with "$renames:error=ENOSPC:when=$nth"
    harmless 143 'fsmc: interrupted' build_with "write:signal=TERM:when=$nth"
    harmless 143 'no file was written' build_with "$renames:signal=TERM:when=$nth"
done
# Under nohup, no hangup can be let through.
sh -c 'kill -HUP $$' || harmless 129 'no file was written' build_with 'write:signal=HUP:when=2'

# Where there are no hard links, as on FAT, each old file is moved aside instead.
no_links='?link,?linkat:error=EPERM'
for nth in 1 2 3 4 5 6; do
    harmless 2 'Input/output error' build_with "$no_links" "$renames:error=EIO:when=$nth"
done
run 0 build_with "$no_links"
contains out/m.h m_init
[ "$(find out -type f | wc -l)" -eq 3 ] || fail 'a file was left over'

# A signal that the caller ignores, as nohup does, stays ignored.
rm -r rules
trap '' HUP
run 0 build_with 'write:signal=HUP:when=2'
contains rules/m.d m.fsm
