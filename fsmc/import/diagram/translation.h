/* What the passes from a diagram to a tree share. translate.c runs them, in the order that they are
 * declared here. A pass that changes parents or edges indexes the diagram again before it returns.
 */
#ifndef FSMC_IMPORT_DIAGRAM_TRANSLATION_H
#define FSMC_IMPORT_DIAGRAM_TRANSLATION_H

#include "import/common/stand_ins.h"
#include "import/diagram/diagram.h"

typedef struct DiagramEvent {
    const char *name;
    const char *text; /* as the diagram has it, or NULL if that is the name */
    Span span;
    bool is_private;
} DiagramEvent;

typedef VECTOR(DiagramEvent *) DiagramEventList;

/* The type that C computes a value in. */
typedef enum CKind { C_OTHER, C_BOOL, C_INT, C_UNSIGNED } CKind;

typedef struct DiagramVariable {
    Item *item; /* an input, until something is seen that may write it */
    CKind kind;
    bool is_lost; /* the machine does not have it, for want of a type */
    bool is_bare; /* the diagram's code may name it without "sm->vars." */
} DiagramVariable;

typedef struct DiagramTranslation {
    Arena *arena;
    Diagnostics *diagnostics;
    Diagram *diagram;
    TreeBuilder *builder;
    StandIns stand_ins;
    DiagramEventList events;
    Map events_by_text;
    NameScope event_names;
    bool needs_microseconds;

    /* Only StateSmith's diagrams have these. */
    ItemList types;
    ItemList data; /* the declarations of variables */
    Map variables; /* by their names in the diagram */
    NameScope value_names;
    bool keeps_c; /* code that is not translated becomes a function's body */
    struct StateSmith *statesmith;
} DiagramTranslation;

/* own.c: turns what `fsmc draw` adds to a picture back into what it stands for. */
void undo_own_drawing(DiagramTranslation *translation);

/* behaviours.c: reads every label, and makes edges of the behaviours that are written in states. */
void read_labels(DiagramTranslation *translation);

/* forks.c and structure.c: leave only what the language has, with a way into each composite. */
void form_regions(DiagramTranslation *translation);
void lower_bars(DiagramTranslation *translation);
void splice_points(DiagramTranslation *translation);
void settle_finals(DiagramTranslation *translation);
void settle_initials(DiagramTranslation *translation);
void settle_pseudostates(DiagramTranslation *translation);
/* Whether the state has a final state, or one in each of its regions. */
bool vertex_can_finish(const Vertex *vertex);
/* Where a composite starts if nothing says, or NULL if it is a leaf. */
Vertex *vertex_first_state(const Vertex *vertex);
/* Makes an initial state a choice, which a new initial arrow leads to. */
void turn_initial_into_choice(Diagram *diagram, Vertex *initial);
/* Whatever was read as a trigger on its arrows becomes a guard. */
void turn_point_into_choice(Arena *arena, Vertex *point);
/* Puts edges in the order of their numbers, with each `else` last. */
void sort_edges(EdgeList edges);

/* naming.c */
void name_vertices(DiagramTranslation *translation);
Path vertex_path(DiagramTranslation *translation, const Vertex *vertex, Span span);

/* runaways.c: makes the machine wait somewhere in each circle that needs no event. */
void break_runaways(DiagramTranslation *translation);

/* naming.c */
void name_events(DiagramTranslation *translation);
/* The event that the text stands for, which is declared the first time. */
DiagramEvent *event_for(DiagramTranslation *translation, const char *text, Span span);
DiagramEvent *add_private_event(DiagramTranslation *translation, const char *hint, Span span);

/* transitions.c */
void translate_behaviours(DiagramTranslation *translation, Vertex *vertex, Item *state);
BranchNode translate_branch(DiagramTranslation *translation, const Edge *edge);
/* An item with no branch yet, which has the edge's notes and comments. */
Item *build_edge_item(DiagramTranslation *translation, ItemKind kind, const Edge *edge);
/* Adds the edge's action to a block, inside an `if` if it has a guard. */
void add_guarded_action(DiagramTranslation *translation, const Edge *edge, BlockNode *block);
void add_triggers(DiagramTranslation *translation, Item *item, DiagramEventList events);
/* Lines as one comment, or NULL. */
const char *join_comment(DiagramTranslation *translation, PhraseList lines);

/* code.c: what cannot be translated becomes a query or an action. */
ExprNode *translate_guard(DiagramTranslation *translation, const char *text, Span span);
ExprNode *translate_time(DiagramTranslation *translation, const char *text, Span span);
void translate_action(DiagramTranslation *translation, const char *text, Span span,
                      BlockNode *block);
/* A call of a query that is called after `hint` and explained by `doc`. */
ExprNode *call_query(DiagramTranslation *translation, const char *hint, const char *doc, Span span);

/* expression.c: C over the diagram's variables. Each returns NULL if the language cannot say the
 * same. */
ExprNode *translate_c_condition(DiagramTranslation *translation, const char *text, Span span);
ExprNode *translate_c_integer(DiagramTranslation *translation, const char *text, Span span);
StatementNode *translate_c_assignment(DiagramTranslation *translation, const char *text, Span span);
/* The code with each variable as `prefix` and its name in the machine. If `may_write`, those stop
 * being inputs. Returns NULL if the code uses any other part of StateSmith's generated C. */
const char *respell_variables(DiagramTranslation *translation, const char *code, const char *prefix,
                              bool may_write);

#endif
