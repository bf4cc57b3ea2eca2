/* The grammar of a .fsm file. It has no error rules: a run stops at the first token that does not
 * fit and records what would have, and recover.c takes it from there. Actions only build nodes.
 * Lists recurse on the left, and whatever nests is counted, so the stack stays small. */

%require "3.7"
%expect 0
%define api.pure full
%define api.prefix {grammar_}
%define api.token.prefix {TOKEN_}
%define api.token.raw
%define api.value.type union
%define api.location.type {TokenRange}
%define parse.error custom
%define parse.lac full
%locations
%param {Parser *parser}

%code requires {
#include "syntax/parser.h"
}

%code {
#include "syntax/nodes.h"

/* Above what the language's limits allow, so that it is they that refuse a deep file. */
#define YYMAXDEPTH 20000

#define YYLLOC_DEFAULT(whole, parts, count)                                        \
    ((whole) = (TokenRange){(count) ? YYRHSLOC(parts, 1).first : YYRHSLOC(parts, 0).end, \
                            YYRHSLOC(parts, count).end})

#define SPAN(range) parser_span(parser, range)
#define SPAN_OF(first, last) span_join(SPAN(first), SPAN(last))
#define ADD(list, item) PUSH(parser->arena, list, item)
#define ENTER(nest, range) parser_enter(parser, nest, range)
#define LEAVE(nest) parser->depth[nest]--
#define ITEM(kind, first, last) new_item(parser, kind, first, last)
#define BINARY(op, left, at, right) new_binary(parser, OPERATOR_##op, left, SPAN(at), right)

static int grammar_lex(GRAMMAR_STYPE *value, TokenRange *range, Parser *parser);
static void grammar_error(const TokenRange *range, Parser *parser, const char *message);
}

%token END 0

/* The first token says what to parse. */
%token START_FILE START_EXPRESSION START_LIST

%token NAME INTEGER FLOAT DURATION STRING CODE

/* Keywords, from ACTION to TRUE. Those before ELSE may also be names. */
%token ACTION "action" AFTER "after" ALWAYS "always" ASSERT "assert" ASSUME "assume"
%token CANCEL "cancel" CHOICE "choice" CLOCK "clock" CONNECT "connect" CONST "const" DEEP "deep"
%token DEF "def" DEFER "defer" DONE "done" DURING "during" ENTRY "entry" ENUM "enum"
%token EVENT "event" EVENTUALLY "eventually" EVERY "every" EXIT "exit" FINAL "final"
%token HEADER "header" HISTORY "history" IMPORT "import" IN "in" INITIAL "initial" INPUT "input"
%token LET "let" MACHINE "machine" ON "on" PARALLEL "parallel" POSSIBLE "possible"
%token PRIVATE "private" QUERY "query" QUEUE "queue" RAISE "raise" REENTER "reenter"
%token SCORE "score" SEND "send" STATE "state" SUBMACHINE "submachine" TIMER "timer" TYPE "type"
%token VAR "var" WEIGHT "weight" WHEN "when" WITHIN "within" WRAPS "wraps"
%token ELSE "else" FALSE "false" FOR "for" IF "if" TRUE "true"

%token ARROW "->" OPEN_BRACE "{" CLOSE_BRACE "}" OPEN_PAREN "(" CLOSE_PAREN ")"
%token COMMA "," SEMICOLON ";" COLON ":" DOT "." RANGE ".." NOT "!" COMPLEMENT "~"

/* Assignments, from ASSIGN to XOR_ASSIGN. */
%token ASSIGN "=" ADD_ASSIGN "+=" SUBTRACT_ASSIGN "-=" MULTIPLY_ASSIGN "*=" DIVIDE_ASSIGN "/="
%token REMAINDER_ASSIGN "%=" AND_ASSIGN "&=" OR_ASSIGN "|=" XOR_ASSIGN "^="

/* What may follow an operand, from QUESTION to PERCENT. */
%token QUESTION "?" OR "||" AND "&&" BIT_OR "|" BIT_XOR "^" BIT_AND "&" EQUAL "=="
%token NOT_EQUAL "!=" LESS "<" LESS_EQUAL "<=" GREATER ">" GREATER_EQUAL ">=" SHIFT_LEFT "<<"
%token SHIFT_RIGHT ">>" PLUS "+" MINUS "-" STAR "*" SLASH "/" PERCENT "%"

/* No rule takes these; they exist for the sake of messages. */
%token OPEN_BRACKET "[" CLOSE_BRACKET "]"

%right "?"
%left "||"
%left "&&"
%left "|"
%left "^"
%left "&"
%left "==" "!="
%left "<" "<=" ">" ">="
%left "<<" ">>"
%left "+" "-"
%left "*" "/" "%"
%precedence "!"

%type <ItemList> file_items contents inside members body events timers
%type <Item *> file_item constant declaration member signature trigger branches guarded_branches
%type <Item *> enumerators timer decision options connection
%type <ItemKind> storage state_kind history_kind block_kind claim
%type <RankKind> rank_kind
%type <PatternNodeList> patterns
%type <PatternNode> pattern
%type <SlotNodeList> parameters slots submachine_parameters bindings
%type <SlotNode> slot slot_type binding local
%type <BranchNode> guarded_branch plain_branch move arrow option
%type <BlockNode> effect block statements
%type <StatementNode *> statement conditional
%type <Operator> assignment prefix
%type <ExprNodeList> optional_arguments arguments optional_expressions expressions
%type <ExprNode *> expr initial_value delay hold deadline guard
%type <PathList> paths
%type <Path> path
%type <NameList> names
%type <Name> name
%type <Code> code c_body

%%

start
    : START_FILE file_items            { parser->items = $2; }
    | START_EXPRESSION expr            { ADD(parser->expressions, $2); }
    | START_LIST optional_expressions  { parser->expressions = $2; }
    ;

/* Files and declarations */

file_items
    : %empty                { $$ = (ItemList){0}; }
    | file_items file_item  { $$ = add_item(parser, $1, $2, @2); parser_passed(parser, @1); }
    ;

file_item
    : "import" STRING ";"
        { $$ = ITEM(ITEM_IMPORT, @1, @2); $$->name = new_string(parser, @2); }
    | code           { $$ = ITEM(ITEM_CODE, @1, @1); $$->code = $1; }
    | "header" code  { $$ = ITEM(ITEM_HEADER_CODE, @1, @1); $$->code = $2; }
    | constant
    | "machine" name inside
        { $$ = ITEM(ITEM_MACHINE, @1, @2); $$->name = $2; $$->items = $3; }
    | "submachine" name submachine_parameters inside
        { $$ = ITEM(ITEM_SUBMACHINE, @1, @2); $$->name = $2; $$->slots = $3; $$->items = $4; }
    ;

inside: "{" contents "}" { $$ = $2; };

contents
    : %empty                { $$ = (ItemList){0}; }
    | contents declaration  { $$ = add_item(parser, $1, $2, @2); parser_passed(parser, @1); }
    | contents member       { $$ = add_item(parser, $1, $2, @2); parser_passed(parser, @1); }
    | contents "event" events ";"
        { $$ = add_group(parser, $1, $3, @2, @4); parser_passed(parser, @1); }
    | contents "private" "event" events ";"
        { $$ = add_group(parser, $1, make_private($4), @2, @5); parser_passed(parser, @1); }
    | contents "timer" timers ";"
        { $$ = add_group(parser, $1, $3, @2, @4); parser_passed(parser, @1); }
    ;

submachine_parameters
    : %empty            { $$ = (SlotNodeList){0}; }
    | "(" ")"           { $$ = (SlotNodeList){0}; }
    | "(" bindings ")"  { $$ = $2; }
    ;

bindings
    : binding               { $$ = (SlotNodeList){0}; ADD($$, $1); }
    | bindings "," binding  { $$ = $1; ADD($$, $3); }
    ;

binding
    : slot
    | "event" name  { $$ = (SlotNode){.name = $2, .is_event = true, .span = SPAN(@$)}; }
    ;

constant
    : "const" name "=" expr ";"
        { $$ = ITEM(ITEM_CONST, @1, @2); $$->name = $2; $$->value = $4; }
    | "def" name "=" expr ";"
        { $$ = ITEM(ITEM_DEF, @1, @2); $$->name = $2; $$->value = $4; }
    | "def" name "(" slots ")" "=" expr ";"
        { $$ = ITEM(ITEM_DEF, @1, @2); $$->name = $2; $$->slots = $4; $$->value = $7; }
    | "enum" name "{" enumerators optional_comma "}"
        { $$ = set_trigger($4, ITEM_ENUM, SPAN_OF(@1, @2)); $$->name = $2; }
    | "type" name code
        { $$ = ITEM(ITEM_TYPE, @1, @2); $$->name = $2; $$->code = $3; }
    ;

enumerators
    : name initial_value                  { $$ = add_enumerator(parser, NULL, $1, $2); }
    | enumerators "," name initial_value  { $$ = add_enumerator(parser, $1, $3, $4); }
    ;

optional_comma: %empty | ",";

declaration
    : constant
    | storage slot initial_value ";"
        { $$ = name_item(ITEM($1, @1, @1), $2.name); ADD($$->slots, $2); $$->value = $3; }
    | "action" name parameters c_body
        { $$ = ITEM(ITEM_ACTION, @1, @2); $$->name = $2; $$->slots = $3; $$->code = $4; }
    | "action" name parameters ":" slot_type c_body
        {
            $$ = ITEM(ITEM_ACTION, @1, @2);
            $$->name = $2;
            $$->slots = $3;
            $$->returns = new_slot(parser, $5);
            $$->code = $6;
        }
    | "query" name parameters ":" name c_body
        {
            $$ = ITEM(ITEM_QUERY, @1, @2);
            $$->name = $2;
            $$->slots = $3;
            $$->result = $5;
            $$->code = $6;
        }
    | "clock" DURATION ";"  { $$ = ITEM(ITEM_CLOCK, @1, @2); $$->value = new_number(parser, @2); }
    | "queue" INTEGER ";"   { $$ = ITEM(ITEM_QUEUE, @1, @2); $$->value = new_number(parser, @2); }
    ;

storage
    : "var"    { $$ = ITEM_VAR; }
    | "input"  { $$ = ITEM_INPUT; }
    ;

initial_value
    : %empty    { $$ = NULL; }
    | "=" expr  { $$ = $2; }
    ;

c_body
    : ";"  { $$ = (Code){0}; }
    | code
    ;

code: CODE { $$ = new_code(parser, @1); };

events
    : signature             { $$ = add_item(parser, (ItemList){0}, $1, @1); }
    | events "," signature  { $$ = add_item(parser, $1, $3, @3); $3->continues = true; }
    ;

signature: name parameters { $$ = ITEM(ITEM_EVENT, @1, @1); $$->name = $1; $$->slots = $2; };

timers
    : timer             { $$ = add_item(parser, (ItemList){0}, $1, @1); }
    | timers "," timer  { $$ = add_item(parser, $1, $3, @3); $3->continues = true; }
    ;

timer: name { $$ = ITEM(ITEM_TIMER, @1, @1); $$->name = $1; };

parameters
    : %empty         { $$ = (SlotNodeList){0}; }
    | "(" ")"        { $$ = (SlotNodeList){0}; }
    | "(" slots ")"  { $$ = $2; }
    ;

slots
    : slot            { $$ = (SlotNodeList){0}; ADD($$, $1); }
    | slots "," slot  { $$ = $1; ADD($$, $3); }
    ;

slot
    : name ":" slot_type          { $$ = $3; $$.name = $1; $$.span = SPAN(@$); }
    | name ":" slot_type "wraps"  { $$ = $3; $$.name = $1; $$.span = SPAN(@$); $$.wraps = true; }
    ;

slot_type
    : name  { $$ = (SlotNode){.type = $1, .span = SPAN(@$)}; }
    | name "in" expr ".." expr
        { $$ = (SlotNode){.type = $1, .low = $3, .high = $5, .span = SPAN(@$)}; }
    ;

/* States and transitions */

members
    : %empty          { $$ = (ItemList){0}; }
    | members member  { $$ = add_item(parser, $1, $2, @2); parser_passed(parser, @1); }
    ;

member
    : state_kind name body
        { $$ = ITEM($1, @1, @2); $$->name = $2; $$->items = $3; }
    | "state" name body
        { $$ = ITEM(ITEM_STATE, @1, @2); $$->name = $2; $$->items = $3; }
    | "state" name "=" name optional_arguments body
        {
            $$ = ITEM(ITEM_STATE, @1, @2);
            $$->name = $2;
            $$->submachine = $4;
            $$->arguments = $5;
            $$->items = $6;
        }
    | "choice" name "{" decision "}"
        { $$ = $4; $$->kind = ITEM_CHOICE; $$->name = $2; $$->head = SPAN_OF(@1, @2); }
    | history_kind name ";"
        { $$ = ITEM($1, @1, @2); $$->name = $2; }
    | history_kind name arrow
        { $$ = ITEM($1, @1, @2); $$->name = $2; ADD($$->branches, $3); }
    | "initial" arrow   { $$ = ITEM(ITEM_INITIAL, @1, @1); ADD($$->branches, $2); }
    | block_kind block  { $$ = ITEM($1, @1, @1); $$->block = $2; }
    | trigger           { $$ = $1; }
    | "when" expr hold move effect
        {
            $$ = ITEM(ITEM_WHEN, @1, @3);
            $$->value = $3;
            $4.guard = $2;
            $4.effect = $5;
            $4.span = SPAN_OF(@2, @5);
            ADD($$->branches, $4);
        }
    | "defer" paths ";"        { $$ = ITEM(ITEM_DEFER, @1, @2); $$->paths = $2; }
    | "assert" claim expr ";"  { $$ = ITEM($2, @1, @2); $$->value = $3; }
    | "assert" "eventually" expr deadline ";"
        { $$ = ITEM(ITEM_ASSERT_EVENTUALLY, @1, @2); $$->value = $3; $$->deadline = $4; }
    | "assume" expr ";"        { $$ = ITEM(ITEM_ASSUME, @1, @1); $$->value = $2; }
    | connection block         { $$->block = $2; }
    | connection "=" expr ";"  { $$->value = $3; }
    ;

connection
    : "connect" name  { $$ = ITEM(ITEM_CONNECT, @1, @2); $$->name = $2; }
    | "connect" name "(" ")"
        { $$ = ITEM(ITEM_CONNECT, @1, @4); $$->name = $2; $$->has_parentheses = true; }
    | "connect" name "(" names ")"
        { $$ = ITEM(ITEM_CONNECT, @1, @5); $$->name = $2; $$->has_parentheses = true; $$->names = $4; }
    ;

state_kind
    : "parallel"  { $$ = ITEM_PARALLEL; }
    | "final"     { $$ = ITEM_FINAL; }
    ;

history_kind
    : "history"         { $$ = ITEM_HISTORY; }
    | "deep" "history"  { $$ = ITEM_DEEP_HISTORY; }
    ;

block_kind
    : "entry"   { $$ = ITEM_ENTRY; }
    | "during"  { $$ = ITEM_DURING; }
    | "exit"    { $$ = ITEM_EXIT; }
    ;

claim
    : "always"    { $$ = ITEM_ASSERT_ALWAYS; }
    | "possible"  { $$ = ITEM_ASSERT_POSSIBLE; }
    ;

deadline
    : %empty         { $$ = NULL; }
    | "within" expr  { $$ = $2; }
    ;

hold
    : %empty      { $$ = NULL; }
    | "for" expr  { $$ = $2; }
    ;

body
    : ";"                    { $$ = (ItemList){0}; }
    | open_body members "}"  { $$ = $2; LEAVE(NEST_STATES); }
    ;

open_body: "{" { ENTER(NEST_STATES, @1); };

trigger
    : "on" path "(" patterns ")" branches
        { $$ = set_trigger($6, ITEM_ON, SPAN_OF(@1, @5)); ADD($$->paths, $2); $$->patterns = $4; }
    | "on" "*" branches      { $$ = set_trigger($3, ITEM_ON, SPAN_OF(@1, @2)); }
    | "on" paths branches    { $$ = set_trigger($3, ITEM_ON, SPAN_OF(@1, @2)); $$->paths = $2; }
    | "after" expr branches  { $$ = set_trigger($3, ITEM_AFTER, SPAN_OF(@1, @2)); $$->value = $2; }
    | "every" expr branches  { $$ = set_trigger($3, ITEM_EVERY, SPAN_OF(@1, @2)); $$->value = $2; }
    | "done" path branches
        { $$ = set_trigger($3, ITEM_DONE, SPAN_OF(@1, @2)); ADD($$->paths, $2); }
    | "done" branches        { $$ = set_trigger($2, ITEM_DONE, SPAN(@1)); }
    | "always" branches      { $$ = set_trigger($2, ITEM_ALWAYS, SPAN(@1)); }
    ;

patterns
    : pattern               { $$ = (PatternNodeList){0}; ADD($$, $1); }
    | patterns "," pattern  { $$ = $1; ADD($$, $3); }
    ;

pattern
    : expr                      { $$ = new_pattern($1); }
    | expr ".." expr            { $$ = (PatternNode){.low = $1, .high = $3}; }
    | name "in" expr ".." expr  { $$ = (PatternNode){$1, $3, $5}; }
    ;

decision
    : branches
    | options
    | options "else" arrow  { $$ = add_branch(parser, $1, $3, @2); }
    ;

options
    : option          { $$ = add_branch(parser, NULL, $1, @1); }
    | options option  { $$ = add_branch(parser, $1, $2, @2); }
    ;

option
    : rank_kind expr guard arrow
        { $$ = $4; $$.rank_kind = $1; $$.rank = $2; $$.guard = $3; $$.span = SPAN(@$); }
    ;

rank_kind
    : "weight"  { $$ = RANK_WEIGHT; }
    | "score"   { $$ = RANK_SCORE; }
    ;

guard
    : %empty     { $$ = NULL; }
    | "if" expr  { $$ = $2; }
    ;

/* An item that has only its branches so far. */
branches
    : plain_branch                          { $$ = add_branch(parser, NULL, $1, @1); }
    | guarded_branches
    | guarded_branches "else" plain_branch  { $$ = add_branch(parser, $1, $3, @2); }
    ;

guarded_branches
    : guarded_branch  { $$ = add_branch(parser, NULL, $1, @1); }
    | guarded_branches "else" guarded_branch  { $$ = add_branch(parser, $1, $3, @2); }
    ;

guarded_branch: "if" expr plain_branch { $$ = $3; $$.guard = $2; $$.span = SPAN(@$); };

plain_branch
    : effect       { $$ = (BranchNode){.effect = $1, .span = SPAN(@$)}; }
    | move effect  { $$ = $1; $$.effect = $2; $$.span = SPAN(@$); }
    ;

move
    : "->" paths            { $$ = (BranchNode){.targets = $2}; }
    | "->" paths "reenter"  { $$ = (BranchNode){.targets = $2, .reenter = true}; }
    ;

arrow: "->" paths effect { $$ = (BranchNode){.targets = $2, .effect = $3, .span = SPAN(@$)}; };

/* Statements */

effect
    : ";"  { $$ = (BlockNode){0}; }
    | block
    ;

block: open_block statements "}" { $$ = $2; $$.span = SPAN(@$); LEAVE(NEST_BLOCKS); };

open_block: "{" { ENTER(NEST_BLOCKS, @1); };

statements
    : %empty  { $$ = (BlockNode){0}; }
    | statements statement
        { $$ = $1; $2->span = SPAN(@2); ADD($$.statements, $2); parser_passed(parser, @1); }
    ;

statement
    : name assignment expr ";"
        { $$ = new_statement(parser, NODE_ASSIGN, new_path(parser, $1)); $$->op = $2; $$->value = $3; }
    | name arguments ";"
        { $$ = new_statement(parser, NODE_ACTION, new_path(parser, $1)); $$->arguments = $2; }
    | "raise" path optional_arguments ";"
        { $$ = new_statement(parser, NODE_RAISE, $2); $$->arguments = $3; }
    | "send" path optional_arguments delay ";"
        { $$ = new_statement(parser, NODE_SEND, $2); $$->arguments = $3; $$->value = $4; }
    | "cancel" path ";"  { $$ = new_statement(parser, NODE_CANCEL, $2); }
    | "let" local "=" expr ";"
        { $$ = new_statement(parser, NODE_LET, (Path){0}); $$->slot = new_slot(parser, $2); $$->value = $4; }
    | "assert" "always" expr ";"  { $$ = new_assertion(parser, @1, $3); }
    | conditional
    ;

local
    : name  { $$ = (SlotNode){.name = $1, .span = SPAN(@$)}; }
    | slot
    ;

assignment
    : "="   { $$ = OPERATOR_NONE; }
    | "+="  { $$ = OPERATOR_ADD; }
    | "-="  { $$ = OPERATOR_SUBTRACT; }
    | "*="  { $$ = OPERATOR_MULTIPLY; }
    | "/="  { $$ = OPERATOR_DIVIDE; }
    | "%="  { $$ = OPERATOR_REMAINDER; }
    | "&="  { $$ = OPERATOR_BIT_AND; }
    | "|="  { $$ = OPERATOR_BIT_OR; }
    | "^="  { $$ = OPERATOR_BIT_XOR; }
    ;

delay
    : %empty        { $$ = NULL; }
    | "after" expr  { $$ = $2; }
    ;

conditional
    : "if" expr block               { $$ = new_if(parser, $2, $3, SPAN(@$)); }
    | "if" expr block "else" block  { $$ = new_if(parser, $2, $3, SPAN(@$)); $$->otherwise = $5; }
    | "if" expr block "else" { ENTER(NEST_BLOCKS, @4); } conditional
        {
            $$ = new_if(parser, $2, $3, SPAN(@$));
            ADD($$->otherwise.statements, $6);
            $$->otherwise.span = SPAN(@6);
            LEAVE(NEST_BLOCKS);
        }
    ;

/* Expressions */

optional_arguments
    : %empty  { $$ = (ExprNodeList){0}; }
    | arguments
    ;

arguments: open_paren optional_expressions ")" { $$ = $2; LEAVE(NEST_PARENTHESES); };

open_paren: "(" { ENTER(NEST_PARENTHESES, @1); };

optional_expressions
    : %empty  { $$ = (ExprNodeList){0}; }
    | expressions
    ;

expressions
    : expr                  { $$ = (ExprNodeList){0}; ADD($$, $1); }
    | expressions "," expr  { $$ = $1; ADD($$, $3); }
    ;

expr
    : "true"          { $$ = new_bool(parser, true, SPAN(@1)); }
    | "false"         { $$ = new_bool(parser, false, SPAN(@1)); }
    | INTEGER         { $$ = new_number(parser, @1); }
    | FLOAT           { $$ = new_number(parser, @1); }
    | DURATION        { $$ = new_number(parser, @1); }
    | path            { $$ = new_reference(parser, $1); }
    | name arguments  { $$ = new_call(parser, $1, $2, SPAN(@$)); }
    | open_paren expr ")"
        { $$ = $2; $$->span = SPAN(@$); $$->parenthesized = true; LEAVE(NEST_PARENTHESES); }
    | prefix expr %prec "!"
        { $$ = new_unary(parser, $1, SPAN(@1), $2); LEAVE(NEST_OPERATORS); }
    | expr "?" { ENTER(NEST_OPERATORS, @2); } expr ":" expr %prec "?"
        { $$ = new_conditional(parser, $1, SPAN(@2), $4, $6); LEAVE(NEST_OPERATORS); }
    | expr "||" expr  { $$ = BINARY(OR, $1, @2, $3); }
    | expr "&&" expr  { $$ = BINARY(AND, $1, @2, $3); }
    | expr "|" expr   { $$ = BINARY(BIT_OR, $1, @2, $3); }
    | expr "^" expr   { $$ = BINARY(BIT_XOR, $1, @2, $3); }
    | expr "&" expr   { $$ = BINARY(BIT_AND, $1, @2, $3); }
    | expr "==" expr  { $$ = BINARY(EQUAL, $1, @2, $3); }
    | expr "!=" expr  { $$ = BINARY(NOT_EQUAL, $1, @2, $3); }
    | expr "<" expr   { $$ = BINARY(LESS, $1, @2, $3); }
    | expr "<=" expr  { $$ = BINARY(LESS_EQUAL, $1, @2, $3); }
    | expr ">" expr   { $$ = BINARY(GREATER, $1, @2, $3); }
    | expr ">=" expr  { $$ = BINARY(GREATER_EQUAL, $1, @2, $3); }
    | expr "<<" expr  { $$ = BINARY(SHIFT_LEFT, $1, @2, $3); }
    | expr ">>" expr  { $$ = BINARY(SHIFT_RIGHT, $1, @2, $3); }
    | expr "+" expr   { $$ = BINARY(ADD, $1, @2, $3); }
    | expr "-" expr   { $$ = BINARY(SUBTRACT, $1, @2, $3); }
    | expr "*" expr   { $$ = BINARY(MULTIPLY, $1, @2, $3); }
    | expr "/" expr   { $$ = BINARY(DIVIDE, $1, @2, $3); }
    | expr "%" expr   { $$ = BINARY(REMAINDER, $1, @2, $3); }
    ;

prefix
    : "-"  { $$ = OPERATOR_NEGATE; ENTER(NEST_OPERATORS, @1); }
    | "!"  { $$ = OPERATOR_NOT; ENTER(NEST_OPERATORS, @1); }
    | "~"  { $$ = OPERATOR_COMPLEMENT; ENTER(NEST_OPERATORS, @1); }
    ;

/* Names */

paths
    : path            { $$ = (PathList){0}; ADD($$, $1); }
    | paths "," path  { $$ = $1; ADD($$, $3); }
    ;

path
    : name           { $$ = new_path(parser, $1); }
    | path "." name  { $$ = $1; ADD($$.names, $3); $$.span = SPAN(@$); }
    ;

names
    : name            { $$ = (NameList){0}; ADD($$, $1); }
    | names "," name  { $$ = $1; ADD($$, $3); }
    ;

name: word { $$ = new_name(parser, @1); };

word
    : NAME | "action" | "after" | "always" | "assert" | "assume" | "cancel" | "choice" | "clock"
    | "connect" | "const" | "deep" | "def" | "defer" | "done" | "during" | "entry" | "enum"
    | "event" | "eventually" | "every" | "exit" | "final" | "header" | "history" | "import" | "in"
    | "initial" | "input" | "let" | "machine" | "on" | "parallel" | "possible" | "private"
    | "query" | "queue" | "raise" | "reenter" | "score" | "send" | "state" | "submachine"
    | "timer" | "type" | "var" | "weight" | "when" | "within" | "wraps"
    ;

%%

_Static_assert((int)YYNTOKENS <= (int)TOKEN_KIND_LIMIT, "Parser.expected holds every token");

static int grammar_lex(GRAMMAR_STYPE *value, TokenRange *range, Parser *parser)
{
    (void)value;
    return parser_next_token(parser, range);
}

/* Bison calls this only when it cannot grow its stack. */
static void grammar_error(const TokenRange *range, Parser *parser, const char *message)
{
    parser_refuse(parser, SPAN(*range), message);
}

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser)
{
    yysymbol_kind_t kinds[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, kinds, YYNTOKENS);
    for (int i = 0; i < count; i++)
        parser->expected[kinds[i]] = true;
    parser->stop = yypcontext_location(context)->first;
    return 0;
}

const char *token_spelling(TokenKind kind)
{
    return yysymbol_name((yysymbol_kind_t)kind);
}
