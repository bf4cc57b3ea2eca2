/* What the two text formats share: a scanner's place in the text, and the statements that a grammar
 * makes of it. A state is known by its id, and where it is mentioned decides which state holds it.
 */
#ifndef FSMC_IMPORT_DIAGRAM_OUTLINE_H
#define FSMC_IMPORT_DIAGRAM_OUTLINE_H

#include "import/common/markup.h"
#include "import/diagram/figure.h"

/* Start with outline_scan. Tokens have no values, only places. */
typedef struct OutlineScan {
    Span whole;
    const char *text; /* of the whole */
    size_t offset;    /* of the end of the last match */
    Span token;
    const char *closers;    /* the lines that may end the block that is open, without blanks */
    Span block;             /* its lines so far */
    int block_token;        /* what to return for it */
    unsigned braces;        /* that are open inside the block */
    const char *other_kind; /* that the first foreign statement belongs to */
} OutlineScan;

OutlineScan outline_scan(const Figure *figure);
/* The figure's text and a line end, for a scanner. */
const char *outline_scanner_input(Arena *arena, const Figure *figure);
/* Moves on by a match; or, with a length below the last, gives the rest of that match back. */
void outline_scan_match(OutlineScan *scan, size_t length);
void outline_scan_shorten(OutlineScan *scan, size_t length);
void outline_scan_open_block(OutlineScan *scan, int token, const char *closers);
/* Takes the last match, a line, into the block. If it ends the block, makes that the token. */
bool outline_scan_block_line(OutlineScan *scan);

typedef enum MentionKind {
    MENTION_IN_ARROW,
    MENTION_DECLARATION,
    MENTION_DESCRIPTION,
    MENTION_PASSING, /* never moves a state that is known */
} MentionKind;

typedef struct OutlineScope {
    Vertex *state;
    Vertex *container; /* the state, or its latest region */
    Span brace;
} OutlineScope;

typedef struct DiagramOutline {
    Diagram *diagram;
    OutlineScan scan;
    void *scanner;
    Markup markup;
    bool last_mention_decides; /* Mermaid's rule; PlantUML's is the first declaration */
    OutlineScope scopes[STATE_DEPTH_LIMIT + 1];
    size_t depth;
    Map states;       /* by id */
    Map pseudostates; /* by their container's index and their kind */
    Map notes;        /* floating ones, by id */
    VECTOR(struct OutlineState *) mentioned;
    VECTOR(struct OutlineNote *) floating_notes;
    Vertex *declared; /* the last to be, which a brace would open */
    Edge *last_edge;
    PhraseList comments; /* on the lines just above */
    unsigned comment_line;
} DiagramOutline;

/* One end of an arrow: a state, `[*]`, or the history of a state or else of the present scope. */
typedef struct OutlineEnd {
    Span name; /* zeroed if it has none */
    Span span;
    VertexKind kind; /* VERTEX_INITIAL for `[*]` */
} OutlineEnd;

DiagramOutline *outline_new(const Figure *figure, Diagram *diagram, Markup markup);
/* Once the text is parsed. */
void outline_finish(DiagramOutline *outline);
void outline_syntax_error(DiagramOutline *outline, Span span, const char *message);
/* Whether parsing should stop. */
bool outline_is_hopeless(const DiagramOutline *outline);

/* The text as it was typed, without quotes round it; and as the picture shows it. */
const char *outline_source(const DiagramOutline *outline, Span span);
const char *outline_text(const DiagramOutline *outline, Span span);

/* NULL if it has not been mentioned. */
Vertex *outline_find(const DiagramOutline *outline, const char *id);
Vertex *outline_mention(DiagramOutline *outline, Span id, MentionKind kind);
/* `title` may be zeroed. */
Vertex *outline_declare(DiagramOutline *outline, Span id, Span title, MentionKind kind);
/* Gives it a stereotype, with its brackets, or a colour. */
void outline_decorate(DiagramOutline *outline, Vertex *vertex, Span decoration);
void outline_describe(DiagramOutline *outline, Vertex *vertex, Span text);
void outline_open(DiagramOutline *outline, Span brace);
void outline_close(DiagramOutline *outline, Span brace);
void outline_divide(DiagramOutline *outline, Span divider);
/* `label` may be zeroed. */
void outline_arrow(DiagramOutline *outline, OutlineEnd from, OutlineEnd to, Span label, Span span);
/* It only steers the layout, but its states are drawn. */
void outline_hidden_arrow(DiagramOutline *outline, OutlineEnd from, OutlineEnd to);
/* A line with no head, which ties a note to a state. */
void outline_link(DiagramOutline *outline, OutlineEnd from, OutlineEnd to, Span span);
/* A note on a state; with a zeroed id, on the last one that was declared. */
void outline_note(DiagramOutline *outline, Span id, Span text);
void outline_note_on_arrow(DiagramOutline *outline, Span text);
void outline_floating_note(DiagramOutline *outline, Span id, Span text);
/* A comment is kept if a state or an arrow follows directly. */
void outline_comment(DiagramOutline *outline, Span text);

#endif
