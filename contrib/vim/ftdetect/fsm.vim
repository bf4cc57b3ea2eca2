autocmd BufNewFile,BufRead *.fsm setlocal filetype=fsm
