#!/bin/sh
# Headless Neovim, set up with the manual's lines, edits the harvester. NEOVIM may name the program.
. "$srcdir/tests/lib.sh"
nvim=${NEOVIM:-nvim}
require "$nvim"

cp "$srcdir"/examples/harvester/*.fsm .
chmod u+w ./*.fsm
mkdir .git
printf 'machine w {\r\n/* \360\237\230\200 */ state Idle{after 1s->Idel;}\r\n}\r\n' >windows.fsm

export HOME="$scratch" XDG_CONFIG_HOME="$scratch" XDG_DATA_HOME="$scratch" \
    XDG_CACHE_HOME="$scratch" XDG_STATE_HOME="$scratch"
PATH=${FSMC%/*}:$PATH
run 0 "$nvim" --clean --headless -c 'echo has("nvim-0.11")' -c quit
lines=old.lua
[ "$(cat "$stderr")" = 0 ] || lines=init.lua
sed -n "/^\`\`\`lua $lines\$/,/^\`\`\`\$/p" "$srcdir/docs/editors.md" | sed '1d;$d' >init.lua
contains init.lua lsp

run 0 "$nvim" --headless -n -i NONE -u init.lua --cmd "set runtimepath^=$srcdir/contrib/vim" \
    -S "$srcdir/tests/lsp/neovim.lua" </dev/null

printf 'machine w {\r\n    /* \360\237\230\200 */\r\n    state Idle { after 1s -> Idle; }\r\n}\r\n' |
    same - windows.fsm
run 0 "$FSMC" check harvester.fsm
for file in harvester.fsm cylinder.fsm; do
    sed 's/\<cylinder(/ram(/' "$srcdir/examples/harvester/$file" | same - "$file"
done
