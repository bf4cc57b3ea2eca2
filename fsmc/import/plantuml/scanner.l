/* Cuts a PlantUML diagram into tokens. Its keywords are only special at the start of a line, and
 * even there they may be states, as in "note --> title". Styles and layout give no token. A byte that
 * fits no rule takes the rest of its line with it, so scanning is linear. */

%option reentrant 8bit nodefault never-interactive nounput noinput noyywrap warn caseless
%option prefix="plantuml_scanner_" outfile="lex.yy.c" extra-type="OutlineScan *"

%top {
#include "import/plantuml/plantuml.h"

#include "import/plantuml/grammar.h"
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
#define FOREIGN(kind)                                                          \
    do {                                                                       \
        yyextra->other_kind = yyextra->other_kind ? yyextra->other_kind : kind; \
        return PLANTUML_FOREIGN;                                               \
    } while (0)
%}

%x ARROW DECLARATION NOTE NOTE_ON TEXT BLOCK

B        [ \t]
NAME     [a-z0-9_\x80-\xff]+("."[a-z0-9_\x80-\xff]+)*
/* What follows a keyword, unless that is a state's name before an arrow or a description. */
MORE     {B}+[^-:<. \t\n]
REST     ([^\n\\]|\\(.|\n))*
STYLE    "["[^]\n]*"]"
WAY      left|right|up|down|le?|ri?|u|do?
SHAFT    -+{STYLE}?{WAY}?{STYLE}?-*|"."+{STYLE}?{WAY}?"."+
COLOUR   "#"+([^ \t\n{:]|(line|back|text|header|bold|dashed|dotted)":"[^ \t\n])*
ALIGN    ((left|right|center){B}+)?
COMMENT  "/'"([^']|"'"+[^'/])*

%%

<INITIAL,ARROW,DECLARATION,NOTE,NOTE_ON>{
{B}+|\\\n
{COMMENT}"'"+"/"                   return PLANTUML_BLOCK_COMMENT;
{COMMENT}"'"*                      return PLANTUML_UNCLOSED_COMMENT;
}

"'"{B}*"<StateSmith:ignore>".*     OPEN_BLOCK(PLANTUML_NEWLINE, "'</StateSmith:ignore>");
"'".*                              return PLANTUML_COMMENT;
!(theme|pragma){B}.*
!.*                                return PLANTUML_DIRECTIVE;
(skinparam|sprite){B}[^\n{]*"{"{B}*\n    |
skinparam{B}[^\n{]*\n{B}*"{"{B}*\n       OPEN_BLOCK(PLANTUML_NEWLINE, "}");
"<style>"{B}*\n                    OPEN_BLOCK(PLANTUML_NEWLINE, "</style>");
"<style>".*"</style>"
hide{B}+empty{B}+description.*     return PLANTUML_STATE_STYLE;
(skinparam|skinparamlocked|skin|scale|hide|show|set|sprite|page|url|mainframe){MORE}.*
(left{B}+to{B}+right|top{B}+to{B}+bottom){B}+direction|allow_?mixing|rotate
(remove|restore|newpage){MORE}.*|newpage   return PLANTUML_IGNORED;
json{B}[^\n{]*"{"{B}*\n            OPEN_BLOCK(PLANTUML_IGNORED, "}");

title{B}*\n                        OPEN_BLOCK(PLANTUML_TITLE_BLOCK, "endtitle");
legend({B}+(top|bottom|left|right|center))*{B}*\n   OPEN_BLOCK(PLANTUML_REMARK_BLOCK, "endlegend");
{ALIGN}(header|footer|caption){B}*\n   OPEN_BLOCK(PLANTUML_REMARK_BLOCK, "endheader|endfooter|endcaption");
title({MORE}|{B}+"<"[^-]|{B}*:.)   { KEEP_ONLY(5); BEGIN(TEXT); return PLANTUML_TITLE; }
{ALIGN}(header|footer|caption|legend)({MORE}|{B}+"<"[^-]) {
    KEEP_ONLY(yyleng - (yytext[yyleng - 2] == '<' ? 2 : 1));
    BEGIN(TEXT);
    return PLANTUML_REMARK;
}

(state|frame){MORE}                { KEEP_ONLY(5); BEGIN(DECLARATION); return PLANTUML_STATE; }
end{B}?state                       return PLANTUML_CLOSE;
(floating{B}+)?note{B}+\"          { KEEP_ONLY(yyleng - 1); BEGIN(DECLARATION); return PLANTUML_NOTE; }
(floating{B}+)?note{MORE}          { KEEP_ONLY(yyleng - 1); BEGIN(NOTE); return PLANTUML_NOTE; }
"--"+|"||"+                        return PLANTUML_DIVIDER;

(participant|boundary|control|collections|autonumber|activate|deactivate|alt|loop|box){MORE}.* |
autonumber|"=="{B}.*"=="           FOREIGN("a sequence diagram");
(actor|usecase){MORE}.*|"("[^*].*  FOREIGN("a sequence or use case diagram");
(class|abstract|interface|enum|annotation|namespace){MORE}.*   FOREIGN("a class diagram");
(object|map){MORE}.*               FOREIGN("an object diagram");
entity{MORE}.*                     FOREIGN("an entity relationship diagram");
(start|stop){B}*\n|":".*|"(*)".*|(if|while){B}*"(".*|partition{MORE}.*|"|"[^|\n]+"|".* {
    KEEP_ONLY(yyleng - (yytext[yyleng - 1] == '\n'));
    FOREIGN("an activity diagram");
}
(component|node|package|rectangle|database|cloud|folder|artifact|queue){MORE}.*|"["[^]*\n]{2,40}"]".* {
    FOREIGN("a component or deployment diagram");
}
(robust|concise|clock|binary){MORE}.*   FOREIGN("a timing diagram");

<INITIAL,ARROW>{
"[*]"                              { BEGIN(ARROW); return PLANTUML_STAR; }
"[H]"                              { BEGIN(ARROW); return PLANTUML_HISTORY; }
"[H*]"                             { BEGIN(ARROW); return PLANTUML_DEEP_HISTORY; }
"=="+{NAME}"=="+                   { BEGIN(ARROW); return PLANTUML_BAR; }
{NAME}                             { BEGIN(ARROW); return PLANTUML_NAME; }
\"[^"\n]*\"                        { BEGIN(ARROW); return PLANTUML_STRING; }
}

<ARROW>{
"<"?-+{WAY}?"["[^]\n]*hidden[^]\n]*"]"{WAY}?-*">"?   return PLANTUML_HIDDEN_ARROW;
({B}x)?{SHAFT}">"                  return PLANTUML_ARROW;
({B}x)?{SHAFT}">o"{B}+[^ \t\n:]    { KEEP_ONLY(yyleng - 1); return PLANTUML_ARROW; }
"<"{SHAFT}                         return PLANTUML_BACK_ARROW;
{SHAFT}                            return PLANTUML_LINE;
}

<DECLARATION,NOTE>{
as                                 return PLANTUML_AS;
"[["[^]\n]*"]]"|"$"{NAME}
}
<DECLARATION>begin{B}*$            { BEGIN(INITIAL); return PLANTUML_OPEN; }

<NOTE>{
left|right|top|bottom
(on|of){B}+link                    return PLANTUML_ON_LINK;
of                                 { BEGIN(NOTE_ON); return PLANTUML_OF; }
over{B}.*                          FOREIGN("a sequence diagram");
}
<NOTE,NOTE_ON>{
{COLOUR}|"<<"[^>\n]+">>"
"{"{B}*\n                          OPEN_BLOCK(PLANTUML_TEXT_BLOCK, "}");
\n                                 OPEN_BLOCK(PLANTUML_TEXT_BLOCK, "endnote");
}

<DECLARATION,NOTE,NOTE_ON>{
{NAME}                             return PLANTUML_NAME;
\"[^"\n]*\"                        return PLANTUML_STRING;
}
<ARROW,DECLARATION>"<<"[^>\n]+">>"|{COLOUR}   return PLANTUML_DECORATION;
<ARROW,DECLARATION,NOTE,NOTE_ON>":"   BEGIN(TEXT);
<INITIAL,DECLARATION>"{"           { BEGIN(INITIAL); return PLANTUML_OPEN; }
<INITIAL,ARROW,DECLARATION>"}"     { BEGIN(INITIAL); return PLANTUML_CLOSE; }

<TEXT>{
{B}+
[^ \t\n]{REST}                     { BEGIN(ARROW); return PLANTUML_TEXT; }
\n                                 { KEEP_ONLY(0); BEGIN(ARROW); return PLANTUML_TEXT; }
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
    return PLANTUML_UNCLOSED_BLOCK;
}
}

<INITIAL,ARROW,DECLARATION>\n      { BEGIN(INITIAL); return PLANTUML_NEWLINE; }
<INITIAL,ARROW,DECLARATION,NOTE,NOTE_ON>.   { BEGIN(TEXT); return PLANTUML_STRAY; }

%%

void *plantuml_scan_start(OutlineScan *scan, const char *input)
{
    yyscan_t scanner = NULL;
    if (yylex_init_extra(scan, &scanner) != 0) {
        out_of_memory();
    }
    yy_scan_string(input, scanner);
    return scanner;
}

int plantuml_scan(void *scanner)
{
    return yylex(scanner);
}

void plantuml_scan_finish(void *scanner)
{
    yylex_destroy(scanner);
}
