" Syntax of fsmc's state machines.
if exists('b:current_syntax')
  finish
endif

syntax include @fsmC syntax/c.vim
unlet! b:current_syntax

syntax keyword fsmInclude import header
syntax keyword fsmStructure machine submachine state parallel final choice deep history initial connect
syntax keyword fsmDeclaration const enum type def var input timer private event action query clock queue in wraps let
syntax keyword fsmTrigger on after every done always when for entry during exit defer weight score
syntax keyword fsmStatement raise send cancel reenter assert eventually within possible assume
syntax keyword fsmConditional if else
syntax keyword fsmBoolean true false
syntax keyword fsmType bool i8 i16 i32 u8 u16 u32 f32 time
syntax keyword fsmBuiltin min max abs round active elapsed random dt
syntax keyword fsmTodo TODO FIXME XXX contained

syntax match fsmArrow /->/
syntax match fsmNumber /\v<(0[xX]\x+|0[bB][01]+|\d+(\.\d+)?(us|ms|s|min|h|([eE][+-]?\d+)?[fF]?))>/
syntax match fsmString /"[^"]*"/
syntax match fsmCharacter /\v'([^'\\]|\\.\w*)'/
syntax match fsmComment "//.*" contains=fsmTodo,@Spell
syntax match fsmDoc "///[/<]\@!.*" contains=fsmTodo,@Spell
syntax region fsmComment start="/\*" end="\*/" contains=fsmTodo,@Spell
syntax region fsmCode matchgroup=fsmCodeBracket start="%{" end="%}" keepend contains=@fsmC
syntax sync fromstart

highlight default link fsmInclude Include
highlight default link fsmStructure Structure
highlight default link fsmDeclaration StorageClass
highlight default link fsmTrigger Keyword
highlight default link fsmStatement Statement
highlight default link fsmConditional Conditional
highlight default link fsmBoolean Boolean
highlight default link fsmType Type
highlight default link fsmBuiltin Function
highlight default link fsmTodo Todo
highlight default link fsmArrow Operator
highlight default link fsmNumber Number
highlight default link fsmCharacter Character
highlight default link fsmString String
highlight default link fsmComment Comment
highlight default link fsmDoc SpecialComment
highlight default link fsmCodeBracket PreProc

let b:current_syntax = 'fsm'
