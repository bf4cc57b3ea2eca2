/* The statements of a Mermaid state diagram. Braces do not nest here: the outline keeps the scopes,
 * so the parser's stack stays small. After an error, parsing goes on at the next line. */

%require "3.7"
%expect 0
%define api.pure full
%define api.prefix {mermaid_grammar_}
%define api.token.prefix {MERMAID_}
%define api.value.type union
%define api.location.type {Span}
%define parse.error detailed
%locations
%param {DiagramOutline *outline}

%code requires {
#include "import/mermaid/mermaid.h"
}

%code {
#define YYLLOC_DEFAULT(whole, parts, count) \
    ((whole) = (count) ? span_join(YYRHSLOC(parts, 1), YYRHSLOC(parts, count)) : (Span){0})

#define NOWHERE ((Span){0})

static int mermaid_grammar_lex(MERMAID_GRAMMAR_STYPE *value, Span *span, DiagramOutline *outline);
static void mermaid_grammar_error(const Span *span, DiagramOutline *outline, const char *message);
static void add_title(DiagramOutline *outline, Span text);
}

%token END 0 "end of the diagram"
%token NEWLINE "end of the line" NAME "name" STRING "quoted text" TEXT "':' and text"
%token ANOTHER "second name" LOOSE_TEXT "text" TEXT_BLOCK "lines of text"
%token STATE "'state'" AS "'as'" OPEN "'{'" CLOSE "'}'" DIVIDER "'--'" STEREOTYPE "stereotype"
%token STAR "'[*]'" HISTORY "'[H]'" DEEP_HISTORY "'[H*]'" ARROW "'-->'"
%token NOTE "'note'" CLASS "'class'" TITLE "title" DESCRIPTION "description"
%token STRAY "character" UNCLOSED_NOTE "unclosed note"
/* The grammar never sees this. */
%token COMMENT

%type <Vertex *> declared
%type <OutlineEnd> end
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
  | STATE NAME OPEN             { outline_declare(outline, @2, NOWHERE, MENTION_DECLARATION); outline_open(outline, @3); }
  | declared OPEN               { outline_open(outline, @2); }
  | OPEN                        { outline_open(outline, @1); }
  | NAME ANOTHER {
        outline_declare(outline, @1, NOWHERE, MENTION_DECLARATION);
        report_loss(outline->diagram->diagnostics, "words", @1,
                    "a name ends at a blank, so this word is a state of its own, as Mermaid draws it");
    }
  | NOTE NAME UNCLOSED_NOTE     { report_error(outline->diagram->diagnostics, @1, "this note has no 'end note'"); }
  | error NEWLINE               { yyerrok; }
  ;

statement:
    /* Mermaid draws nothing for this alone, so it moves no state. */
    STATE NAME                  { outline_declare(outline, @2, NOWHERE, MENTION_PASSING); }
  | STATE NAME TEXT             { outline_describe(outline, outline_mention(outline, @2, MENTION_DECLARATION), @3); }
  | declared
  | declared TEXT               { outline_describe(outline, $1, @2); }
  | NAME                        { outline_declare(outline, @1, NOWHERE, MENTION_DECLARATION); }
  | NAME TEXT {
        mermaid_check_label(outline, @2);
        outline_describe(outline, outline_mention(outline, @1, MENTION_DECLARATION), @2);
    }
  | end ARROW end label         { outline_arrow(outline, $1, $3, $4, @$); }
  | STAR
  | DIVIDER                     { outline_divide(outline, @1); }
  | NOTE NAME TEXT              { outline_note(outline, @2, @3); }
  | NOTE NAME TEXT_BLOCK        { outline_note(outline, @2, @3); }
  | NOTE STRING AS NAME         { outline_floating_note(outline, @4, @2); }
  | CLASS TEXT                  { mermaid_set_class(outline, @2); }
  | TITLE TEXT                  { add_title(outline, @2); }
  | DESCRIPTION {
        const char *text = outline->scan.text + (@1.start - outline->scan.whole.start);
        const uint32_t start = @1.start + (uint32_t)strcspn(text, "{") + 1;
        add_title(outline, (Span){@1.source, start, @1.end - (@1.end > start)});
    }
  ;

declared:
    STATE STRING AS NAME        { $$ = outline_declare(outline, @4, @2, MENTION_DECLARATION); }
  | STATE NAME AS STRING        { $$ = outline_declare(outline, @2, @4, MENTION_DECLARATION); }
  | STATE STRING                { $$ = outline_declare(outline, @2, NOWHERE, MENTION_DECLARATION); }
  | STATE NAME STEREOTYPE {
        $$ = outline_declare(outline, @2, NOWHERE, MENTION_DECLARATION);
        outline_decorate(outline, $$, @3);
    }
  | declared STEREOTYPE         { $$ = $1; outline_decorate(outline, $1, @2); }
  ;

end:
    NAME                        { $$ = (OutlineEnd){@1, @1, VERTEX_STATE}; }
  | STAR                        { $$ = (OutlineEnd){NOWHERE, @1, VERTEX_INITIAL}; }
  | HISTORY                     { $$ = (OutlineEnd){NOWHERE, @1, VERTEX_HISTORY}; }
  | DEEP_HISTORY                { $$ = (OutlineEnd){NOWHERE, @1, VERTEX_DEEP_HISTORY}; }
  ;

label:
    %empty                      { $$ = NOWHERE; }
  | TEXT                        { $$ = @1; mermaid_check_label(outline, @1); }
  | LOOSE_TEXT {
        $$ = @1;
        report_loss(outline->diagram->diagnostics, "label", @1,
                    "this is taken as the arrow's label, but without a ':' Mermaid draws each word "
                    "as a state");
    }
  ;

%%

static int mermaid_grammar_lex(MERMAID_GRAMMAR_STYPE *value, Span *span, DiagramOutline *outline)
{
    (void)value;
    int token = MERMAID_END;
    while ((token = mermaid_scan(outline->scanner)) == MERMAID_COMMENT) {
        const Span line = outline->scan.token;
        outline_comment(outline, (Span){line.source, line.start + 2, line.end});
    }
    *span = outline->scan.token;
    return token;
}

static void mermaid_grammar_error(const Span *span, DiagramOutline *outline, const char *message)
{
    outline_syntax_error(outline, *span, message);
}

static void add_title(DiagramOutline *outline, Span text)
{
    Diagram *diagram = outline->diagram;
    diagram_note(diagram, &diagram->root->notes, outline_text(outline, text), text);
}
