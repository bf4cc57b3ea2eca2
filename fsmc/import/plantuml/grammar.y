/* The statements of a PlantUML state diagram. Braces do not nest here: the outline keeps the scopes,
 * so the parser's stack stays small. After an error, parsing goes on at the next line. */

%require "3.7"
%expect 0
%define api.pure full
%define api.prefix {plantuml_grammar_}
%define api.token.prefix {PLANTUML_}
%define api.value.type union
%define api.location.type {Span}
%define parse.error detailed
%locations
%param {DiagramOutline *outline}

%code requires {
#include "import/plantuml/plantuml.h"
}

%code {
#define YYLLOC_DEFAULT(whole, parts, count) \
    ((whole) = (count) ? span_join(YYRHSLOC(parts, 1), YYRHSLOC(parts, count)) : (Span){0})

#define NOWHERE ((Span){0})
#define FAULT(span, message) report_error(outline->diagram->diagnostics, span, message)
#define ROOT outline->diagram->root
#define REMARK(list, span) diagram_note(outline->diagram, &(list), outline_text(outline, span), span)

static int plantuml_grammar_lex(PLANTUML_GRAMMAR_STYPE *value, Span *span, DiagramOutline *outline);
static void plantuml_grammar_error(const Span *span, DiagramOutline *outline, const char *message);
}

%token END 0 "end of the diagram"
%token NEWLINE "end of the line" NAME "name" STRING "quoted text" TEXT "':' and text"
%token STATE "'state'" AS "'as'" OPEN "'{'" CLOSE "'}'" DIVIDER "divider"
%token STAR "'[*]'" HISTORY "'[H]'" DEEP_HISTORY "'[H*]'" BAR "bar"
%token ARROW "arrow" BACK_ARROW "backward arrow" HIDDEN_ARROW "hidden arrow" LINE "line"
%token DECORATION "stereotype or colour"
%token NOTE "'note'" OF "'of'" ON_LINK "'on link'" TEXT_BLOCK "lines of text"
%token TITLE "'title'" TITLE_BLOCK "title" REMARK "caption" REMARK_BLOCK "legend"
%token DIRECTIVE "directive" IGNORED "command" STATE_STYLE "'hide'"
%token FOREIGN "statement of another kind of diagram" STRAY "character"
%token UNCLOSED_BLOCK "unclosed block" UNCLOSED_COMMENT "unclosed comment"
/* The grammar never sees these. */
%token COMMENT BLOCK_COMMENT

%type <Vertex *> declared
%type <OutlineEnd> end decorated_end
%type <Span> label

%%

diagram:
    %empty
  | diagram line                { if (outline_is_hopeless(outline)) YYABORT; }
  ;

line:
    NEWLINE
  | statement NEWLINE
  | statement CLOSE             { outline_close(outline, @2); }
  | CLOSE                       { outline_close(outline, @1); }
  | declared OPEN               { outline_open(outline, @2); }
  | OPEN                        { outline_open(outline, @1); }
  | UNCLOSED_BLOCK              { FAULT(@1, "the block that begins here never ends"); }
  | UNCLOSED_COMMENT            { FAULT(@1, "this comment never ends"); }
  | error NEWLINE               { yyerrok; }
  ;

statement:
    declared
  | declared TEXT               { outline_describe(outline, $1, @2); }
  | name TEXT                   { outline_describe(outline, outline_mention(outline, @1, MENTION_DESCRIPTION), @2); }
  | decorated_end ARROW decorated_end label       { outline_arrow(outline, $1, $3, $4, @$); }
  | decorated_end BACK_ARROW decorated_end label  { outline_arrow(outline, $3, $1, $4, @$); }
  | decorated_end LINE decorated_end label        { outline_link(outline, $1, $3, @$); }
  | decorated_end HIDDEN_ARROW decorated_end label { outline_hidden_arrow(outline, $1, $3); }
  | DIVIDER                     { outline_divide(outline, @1); }
  | note
  | TITLE TEXT                  { REMARK(ROOT->notes, @2); }
  | TITLE_BLOCK                 { REMARK(ROOT->notes, @1); }
  | REMARK TEXT                 { REMARK(ROOT->comments, @2); }
  | REMARK_BLOCK                { REMARK(ROOT->comments, @1); }
  | DIRECTIVE                   { plantuml_directive(outline, @1); }
  | IGNORED                     { report_loss(outline->diagram->diagnostics, "command", @1, "this is left out"); }
  | STATE_STYLE
  ;

declared:
    STATE name                  { $$ = outline_declare(outline, @2, NOWHERE, MENTION_DECLARATION); }
  | STATE name AS NAME          { $$ = outline_declare(outline, @4, @2, MENTION_DECLARATION); }
  | STATE name AS STRING        { $$ = outline_declare(outline, @2, @4, MENTION_DECLARATION); }
  | declared DECORATION         { $$ = $1; outline_decorate(outline, $1, @2); }
  ;

name: NAME | STRING ;

end:
    name                        { $$ = (OutlineEnd){@1, @$, VERTEX_STATE}; }
  | name HISTORY                { $$ = (OutlineEnd){@1, @$, VERTEX_HISTORY}; }
  | name DEEP_HISTORY           { $$ = (OutlineEnd){@1, @$, VERTEX_DEEP_HISTORY}; }
  | HISTORY                     { $$ = (OutlineEnd){NOWHERE, @$, VERTEX_HISTORY}; }
  | DEEP_HISTORY                { $$ = (OutlineEnd){NOWHERE, @$, VERTEX_DEEP_HISTORY}; }
  | STAR                        { $$ = (OutlineEnd){NOWHERE, @$, VERTEX_INITIAL}; }
  | BAR                         { $$ = (OutlineEnd){@1, @$, VERTEX_BAR}; }
  ;

decorated_end:
    end
  | decorated_end DECORATION {
        $$ = $1;
        if ($1.kind == VERTEX_STATE) {
            outline_decorate(outline, outline_mention(outline, $1.name, MENTION_IN_ARROW), @2);
        }
    }
  ;

label:
    %empty                      { $$ = NOWHERE; }
  | TEXT                        { $$ = @1; }
  ;

note:
    NOTE text                   { outline_note(outline, NOWHERE, @2); }
  | NOTE OF name text           { outline_note(outline, @3, @4); }
  | NOTE ON_LINK text           { outline_note_on_arrow(outline, @3); }
  | NOTE AS NAME text           { outline_floating_note(outline, @3, @4); }
  | NOTE STRING                 { outline_floating_note(outline, NOWHERE, @2); }
  | NOTE STRING AS NAME colours { outline_floating_note(outline, @4, @2); }
  ;

text:
    TEXT
  | TEXT_BLOCK
  | UNCLOSED_BLOCK              { FAULT(@1, "this note has no 'end note', so it never ends"); YYABORT; }
  ;

colours: %empty | colours DECORATION ;

%%

static int plantuml_grammar_lex(PLANTUML_GRAMMAR_STYPE *value, Span *span, DiagramOutline *outline)
{
    (void)value;
    for (;;) {
        const int token = plantuml_scan(outline->scanner);
        *span = outline->scan.token;
        if (token == PLANTUML_COMMENT) {
            outline_comment(outline, (Span){span->source, span->start + 1, span->end});
        } else if (token == PLANTUML_BLOCK_COMMENT) {
            plantuml_block_comment(outline, *span);
        } else {
            return token;
        }
    }
}

static void plantuml_grammar_error(const Span *span, DiagramOutline *outline, const char *message)
{
    outline_syntax_error(outline, *span, message);
}
