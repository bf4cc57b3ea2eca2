" Settings for fsmc's state machines, which match what 'fsmc fmt' writes.
if exists('b:did_ftplugin')
  finish
endif
let b:did_ftplugin = 1

setlocal expandtab shiftwidth=4 softtabstop=4 suffixesadd=.fsm
setlocal comments=s1:/*,mb:*,ex:*/,:///,:// commentstring=//\ %s
let b:undo_ftplugin = 'setlocal et< sw< sts< sua< com< cms<'
