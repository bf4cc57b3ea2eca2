#!/bin/sh
# When writing goes wrong: a clear message, the right status, and no file damaged or left over.
. "$srcdir/tests/lib.sh"

echo 'const n = 1;' >lib.fsm
echo 'import "lib.fsm"; machine m { var v: u8 = n; state A; }' >m.fsm
echo 'machine m { state A { on e; } }' >bad.fsm
mkdir out
echo old >out/m.h
echo old >out/m.dot

harmless 1 'error: ' "$FSMC" - -o out <bad.fsm
harmless 2 "'m.fsm/m.h': Not a directory" "$FSMC" m.fsm -o m.fsm
harmless 2 "'out': it is a folder" "$FSMC" m.fsm -o new/deep -MF out
harmless 2 'also another output' "$FSMC" m.fsm -o out -MF ./out/m.h
harmless 2 'also another output' "$FSMC" m.fsm -o new/deep -MF new/deep/m.c

harmless 2 'a line break in its name' "$FSMC" - -o 'two
lines' -MD <m.fsm

# An input is known under any name.
ln -s lib.fsm soft
ln lib.fsm hard
for input in m.fsm ./out/../lib.fsm soft hard; do
    harmless 2 "'$input': it is also an input" "$FSMC" m.fsm -o out -MF "$input"
done
harmless 2 'it is also an input' "$FSMC" - -MF ./m.fsm <m.fsm
harmless 2 'it is also an input' "$FSMC" draw m.fsm -T dot -o soft
echo '<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0"><state id="a"/></scxml>' >c.scxml
harmless 2 'it is also an input' "$FSMC" import c.scxml -o c.scxml
cp m.fsm saved.c
harmless 2 "'saved.c': it is also an input" "$FSMC" saved.c

# A limit on size cuts a file short, as a full disk does.
limited() { (ulimit -f 1 && exec "$@"); }
harmless 2 'File too large' limited "$FSMC" m.fsm -o out
harmless 2 'File too large' limited "$FSMC" runtime -o new/deep

to_closed_pipe() {
    mkfifo "$scratch/pipe"
    : <"$scratch/pipe" &
# shellcheck disable=SC2094 # that is the mistake
    { wait $! && rm "$scratch/pipe" && "$@"; } >"$scratch/pipe"
}
harmless 2 'standard output: Broken pipe' to_closed_pipe "$FSMC" m.fsm -o out -MF -
harmless 2 'standard output: Broken pipe' to_closed_pipe "$FSMC" info m.fsm
harmless 2 'standard output: Broken pipe' to_closed_pipe "$FSMC" draw m.fsm
harmless 2 'standard output: Broken pipe' to_closed_pipe "$FSMC" import c.scxml
echo start | harmless 2 'standard output' to_closed_pipe "$FSMC" run m.fsm
if [ -c /dev/full ]; then
    to_full_disk() { "$@" >/dev/full; }
    harmless 2 'standard output: No space left' to_full_disk "$FSMC" --help
    harmless 2 "'/dev/full': No space left" "$FSMC" m.fsm -o out -MF /dev/full
fi

# Links stay links, devices stay devices, and permissions are kept.
mkdir links
ln -s ../out/m.h links/m.h
ln -s ../unborn.c links/m.c
ln -s /dev/null links/m.dot
chmod 640 out/m.h
run 0 "$FSMC" m.fsm -o links -MF /dev/null
contains out/m.h m_init
contains unborn.c m_init
[ "$(find links -type l | wc -l)" -eq 3 ] || fail 'a link was replaced'
[ -c /dev/null ] || fail '/dev/null was replaced'
[ -n "$(find out/m.h -perm 640)" ] || fail 'the permissions changed'
run 0 find . -name '.fsmc*'
is_empty "$stdout"
{ echo first && "$FSMC" m.fsm -o links -MF /dev/stdout && echo last; } >joined
[ "$(sed -n '1p;$p' joined | tr '\n' ' ')" = 'first last ' ] || fail '/dev/stdout was replaced'
ln -s loop loop
harmless 2 'symbolic links' "$FSMC" m.fsm -o out -MF loop

# Permissions bind root only once it gives up the right to ignore them.
bound=
if [ "$(id -u)" -eq 0 ]; then
    bound='setpriv --inh-caps=-dac_override --bounding-set=-dac_override'
    $bound true || skip 'root cannot give up its rights here'
fi
as_user() { $bound "$@"; }
chmod a-w out/m.dot
harmless 2 "'out/m.dot': Permission denied" as_user "$FSMC" m.fsm -o out
chmod u+w out/m.dot
chmod a-w out
harmless 2 "'out/m.h': Permission denied" as_user "$FSMC" m.fsm -o out
harmless 2 'Permission denied' as_user "$FSMC" m.fsm -o new -MF out/rules/m.d
