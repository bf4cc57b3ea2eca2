/* A state diagram as it was drawn, whatever its format: UML's vertices, in a tree, and edges
 * between them. A reader fills one in with plain text, and diagram_translate does all the rest. */
#ifndef FSMC_IMPORT_DIAGRAM_DIAGRAM_H
#define FSMC_IMPORT_DIAGRAM_DIAGRAM_H

#include "import/diagram/label.h"
#include "import/options.h"
#include "syntax/tree.h"

#include "base/diagnostics.h"

/* A machine may have no more states or transitions, so a reader can stop there. Lines of text are
 * limited too, because each costs far more memory than its few bytes. */
enum { DIAGRAM_PART_LIMIT = 60000, DIAGRAM_LINE_LIMIT = 250000 };

typedef enum VertexKind {
    VERTEX_STATE,
    VERTEX_PARALLEL,
    VERTEX_FINAL,
    VERTEX_CHOICE,
    VERTEX_HISTORY,
    VERTEX_DEEP_HISTORY,
    VERTEX_INITIAL,
    /* These are gone before the tree is built. */
    VERTEX_BAR, /* a fork or a join: its edges say which */
    VERTEX_ENTRY_POINT,
    VERTEX_EXIT_POINT,
    VERTEX_WAYPOINT, /* a bend in an arrow */
} VertexKind;

typedef struct Vertex Vertex;
typedef struct Edge Edge;
typedef VECTOR(Vertex *) VertexList;
typedef VECTOR(Edge *) EdgeList;

typedef struct DiagramText {
    const char *text;
    Span span;
} DiagramText;

typedef VECTOR(DiagramText) DiagramTextList;

struct Vertex {
    VertexKind kind;
    bool is_region; /* made by a divider */
    bool is_removed;
    size_t index; /* in Diagram.vertices */
    Span span;
    Vertex *parent;
    const char *id;    /* what the diagram's text calls it, or NULL */
    const char *title; /* what the picture calls it, or NULL if that is the id */
    const char *noun;  /* what to call it if it has neither, or NULL to go by its kind */
    const char *style; /* its last stereotype, class or colour, or NULL */
    DiagramTextList descriptions;
    PhraseList notes;    /* for its `///` comment */
    PhraseList comments; /* from the diagram's text, for its `//` comment */

    /* From diagram_index. */
    VertexList children;
    EdgeList outgoing;
    EdgeList incoming;

    /* From the passes of the translation. */
    Edge *initial;
    const char *name;
    bool shares_name; /* with a state that has another parent */

    /* For StateSmith's dialect. */
    bool is_tracked;                 /* an arrow was drawn to it, so a history can remember it */
    bool continues_history;          /* it holds a $HC */
    BlockNode entry_addition;        /* runs after its own entry actions */
    struct DiagramEvent *poll_event; /* by which inner states pass `do` on to it, or NULL */
};

/* An arrow, or with no target a behaviour that is written inside a state. */
struct Edge {
    Vertex *source;
    Vertex *target;
    VertexList more_targets; /* in other regions, after a fork */
    bool is_removed;
    size_t index; /* the order in which they were drawn */
    size_t rank;  /* among the behaviours on one arrow */
    Span span;
    const char *text; /* never NULL */
    PhraseList notes;
    PhraseList comments;

    /* From the passes of the translation. */
    Label label;
    bool needs_query;    /* to tell it from an edge that is otherwise the same */
    ExprNode *condition; /* a guard that a pass made, or NULL */
    VECTOR(struct DiagramEvent *) events;
};

typedef enum Dialect {
    DIALECT_UML,
    DIALECT_STATESMITH,
    DIALECT_OWN, /* what `fsmc draw` writes */
} Dialect;

typedef struct DiagramSetting {
    const char *name; /* of one of StateSmith's settings, or "toml" for several */
    DiagramText value;
} DiagramSetting;

typedef struct Diagram {
    Arena *arena;
    Diagnostics *diagnostics;
    Dialect dialect;
    Vertex *root; /* the machine; its id is NULL if the diagram has no name */
    VertexList vertices;
    EdgeList edges;
    VECTOR(DiagramSetting) settings;
    size_t lines;
    bool is_refused; /* an error has said why, and the reader should stop */
} Diagram;

Diagram *diagram_new(Arena *arena, Diagnostics *diagnostics, Span span);
Vertex *diagram_add_vertex(Diagram *diagram, VertexKind kind, Vertex *parent, Span span);
Edge *diagram_add_edge(Diagram *diagram, Vertex *source, Vertex *target, const char *text,
                       Span span);
void diagram_describe(Diagram *diagram, Vertex *vertex, const char *text, Span span);
/* Adds to a list of notes or comments, unless the text is empty. */
void diagram_note(Diagram *diagram, PhraseList *list, const char *text, Span span);
/* Reports that states are nested too deeply. */
void diagram_refuse_depth(Diagram *diagram, Span span);

/* Rebuilds each vertex's lists from the parents and the edges, without what was removed. */
void diagram_index(Diagram *diagram);
/* Removes `vertex`, and gives all that it has to `heir`, once the diagram is indexed again. */
void diagram_merge(Diagram *diagram, Vertex *vertex, Vertex *heir);

/* True for the vertex itself, too. */
bool vertex_contains(const Vertex *outer, const Vertex *inner);
/* The child of `outer` that contains `inner`, or NULL. */
Vertex *vertex_child_toward(const Vertex *outer, Vertex *inner);
/* The first child of that kind, or NULL. */
Vertex *vertex_child(const Vertex *vertex, VertexKind kind);
/* Its name in a message, with quotes. */
const char *vertex_describe(Arena *arena, const Vertex *vertex);

/* Whether the machine can rest in it. */
static inline bool vertex_is_state(const Vertex *vertex)
{
    return vertex->kind <= VERTEX_FINAL;
}

static inline bool vertex_is_history(const Vertex *vertex)
{
    return vertex->kind == VERTEX_HISTORY || vertex->kind == VERTEX_DEEP_HISTORY;
}

/* Whether its edges are branches, which are chosen at once by their guards. */
static inline bool vertex_branches(const Vertex *vertex)
{
    return vertex->kind >= VERTEX_CHOICE && vertex->kind <= VERTEX_INITIAL;
}

/* Warns of whatever is dropped or guessed, and returns NULL after reporting errors. The diagram is
 * rewritten on the way. */
Tree *diagram_translate(Diagram *diagram, const ImportOptions *options);

#endif
