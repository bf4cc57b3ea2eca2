/* Cuts what follows a Mermaid diagram's first word into tokens. Keywords are only special at the
 * start of a statement. Styles and layout give no token, except for the classes that states are put
 * in. A byte that fits no rule takes the rest of its line with it, so scanning is linear. */

%option reentrant 8bit nodefault never-interactive nounput noinput noyywrap warn caseless
%option prefix="mermaid_scanner_" outfile="lex.yy.c" extra-type="OutlineScan *"

%top {
#include "import/mermaid/mermaid.h"

#include "import/mermaid/grammar.h"
}

%{
/* With its input in memory, the scanner can fail only for want of more. */
#define YY_FATAL_ERROR(message) ((void)yy_fatal_error, out_of_memory())
#define YY_USER_ACTION outline_scan_match(yyextra, (size_t)yyleng);
#define KEEP_ONLY(count)                               \
    do {                                               \
        yyless(count);                                 \
        outline_scan_shorten(yyextra, (size_t)yyleng); \
    } while (0)
#define OPEN_BLOCK(token, closers) (outline_scan_open_block(yyextra, token, closers), BEGIN(BLOCK))
%}

%x SOURCE TARGET AFTER_TARGET DECLARATION NOTE TEXT BLOCK

B        [ \t]
LETTER   [^-:;{}"%<> \t\n]
NAME     {LETTER}(-?({LETTER}|"%"{LETTER}))*
/* What follows a keyword, unless that is a state's name before an arrow or a description. */
MORE     {B}+[^-: \t\n]

%%

<INITIAL,SOURCE,TARGET,AFTER_TARGET,DECLARATION,NOTE>{
{B}+
":::"[a-z0-9_]+(-[a-z0-9_]+)*
}

"%%{"([^}]|"}"+[^}%]|"}"+"%"[^%}])*("}"+"%%")?
"%%".*                             return MERMAID_COMMENT;
<SOURCE,AFTER_TARGET,DECLARATION>"%%".*
"#".*
(classDef|style|linkStyle|click|scale){MORE}.*|hide{B}+empty{B}+description
direction{B}+(TB|TD|BT|LR|RL)
class{MORE}                        { KEEP_ONLY(5); BEGIN(TEXT); return MERMAID_CLASS; }
acc(Title|Descr){B}*":"            { BEGIN(TEXT); return MERMAID_TITLE; }
title{MORE}                        { KEEP_ONLY(5); BEGIN(TEXT); return MERMAID_TITLE; }
accDescr{B}*"{"[^}]*"}"?           return MERMAID_DESCRIPTION;
state{MORE}                        { KEEP_ONLY(5); BEGIN(DECLARATION); return MERMAID_STATE; }
note{B}+\"                         { KEEP_ONLY(4); BEGIN(DECLARATION); return MERMAID_NOTE; }
note{B}+(left|right){B}+of{B}      { BEGIN(NOTE); return MERMAID_NOTE; }
"--"+                              return MERMAID_DIVIDER;

<SOURCE>{LETTER}                   { KEEP_ONLY(0); BEGIN(INITIAL); return MERMAID_ANOTHER; }
<INITIAL,TARGET>{
"[*]"                              { BEGIN(YY_START == TARGET ? AFTER_TARGET : SOURCE); return MERMAID_STAR; }
"[H]"                              { BEGIN(YY_START == TARGET ? AFTER_TARGET : SOURCE); return MERMAID_HISTORY; }
"[H*]"                             { BEGIN(YY_START == TARGET ? AFTER_TARGET : SOURCE); return MERMAID_DEEP_HISTORY; }
{NAME}|\"[^"\n]*\"                 { BEGIN(YY_START == TARGET ? AFTER_TARGET : SOURCE); return MERMAID_NAME; }
}
<SOURCE,AFTER_TARGET>"-->"         { BEGIN(TARGET); return MERMAID_ARROW; }
<AFTER_TARGET>[^-:;}% \t\n].*      return MERMAID_LOOSE_TEXT;

<DECLARATION>{
as                                 return MERMAID_AS;
"<<"[^>\n]+">>"|"[["(fork|join|choice)"]]"   return MERMAID_STEREOTYPE;
\"[^"]*\"                          return MERMAID_STRING;
}
<DECLARATION,NOTE>{NAME}           return MERMAID_NAME;
<NOTE>\n                           OPEN_BLOCK(MERMAID_TEXT_BLOCK, "endnote");
<SOURCE,AFTER_TARGET,DECLARATION,NOTE>":"   BEGIN(TEXT);
<INITIAL,DECLARATION>"{"           { BEGIN(INITIAL); return MERMAID_OPEN; }

<TEXT>{
{B}+
[^ \t\n].*                         { BEGIN(INITIAL); return MERMAID_TEXT; }
\n                                 { KEEP_ONLY(0); BEGIN(INITIAL); return MERMAID_TEXT; }
}

<BLOCK>{
.+ {
    if (outline_scan_block_line(yyextra)) {
        BEGIN(INITIAL);
        return yyextra->block_token;
    }
}
\n
<<EOF>> {
    BEGIN(INITIAL);
    yyextra->token = (Span){yyextra->block.source, yyextra->block.start - 1, yyextra->block.start};
    return MERMAID_UNCLOSED_NOTE;
}
}

<INITIAL,SOURCE,TARGET,AFTER_TARGET,DECLARATION>{
"}"                                { BEGIN(INITIAL); return MERMAID_CLOSE; }
\n|";"                             { BEGIN(INITIAL); return MERMAID_NEWLINE; }
}
<INITIAL,SOURCE,TARGET,AFTER_TARGET,DECLARATION,NOTE>.   { BEGIN(TEXT); return MERMAID_STRAY; }

%%

void *mermaid_scan_start(OutlineScan *scan, const char *input)
{
    yyscan_t scanner = NULL;
    if (yylex_init_extra(scan, &scanner) != 0) {
        out_of_memory();
    }
    yy_scan_string(input, scanner);
    return scanner;
}

int mermaid_scan(void *scanner)
{
    return yylex(scanner);
}

void mermaid_scan_finish(void *scanner)
{
    yylex_destroy(scanner);
}
