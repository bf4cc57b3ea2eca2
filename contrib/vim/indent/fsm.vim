" Indents a line one level beyond the line with the brace that is open there.
if exists('b:did_indent')
  finish
endif
let b:did_indent = 1

setlocal indentexpr=FsmIndent() indentkeys=0},!^F,o,O
let b:undo_indent = 'setlocal inde< indk<'

function! FsmIndent() abort
  let is_text = 'synIDattr(synID(line("."), col("."), 0), "name") =~? "comment\\|doc\\|string\\|char"'
  call cursor(v:lnum, 1)
  let opener = searchpair('{', '', '}', 'bnW', is_text)
  if opener == 0
    return 0
  endif
  return indent(opener) + (getline(v:lnum) =~# '^\s*%\?}' ? 0 : shiftwidth())
endfunction
