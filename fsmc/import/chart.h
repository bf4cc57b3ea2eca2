/* What the importer knows of a document, shared by its passes. survey.c first lists and names
 * everything that can be referred to; the other files then build the tree from the elements. */
#ifndef FSMC_IMPORT_CHART_H
#define FSMC_IMPORT_CHART_H

#include "import/names.h"
#include "import/scxml.h"
#include "import/xml.h"

enum { ITEM_PARTS = 4 };

/* The root, a state or a history. `order` counts them in document order, and `last` is the order
 * of the last one inside. */
typedef struct ChartState ChartState;
struct ChartState {
    const Element *element;
    const char *id; /* NULL if it has none */
    const char *name;
    ChartState *parent;
    VECTOR(ChartState *) children;
    size_t order;
    size_t last;
    bool can_be_done;
    bool done_is_named;
};

/* A <send> to the machine itself with a delay. */
typedef struct DelayedSend {
    const Element *element;
    const ChartState *state;
    struct ChartEvent *event;
} DelayedSend;

typedef VECTOR(DelayedSend) DelayedSendList;

/* Something that a descriptor can match: a declared event, or the end of the state `done`. */
typedef struct ChartEvent {
    const char *id;
    const char *name;
    Span span;
    ChartState *done;
    DelayedSendList delayed;
    bool several_ids;         /* those sends do not all have one id */
    const Element *listed_in; /* the last element to list it, so that none does so twice */
} ChartEvent;

typedef VECTOR(ChartEvent *) ChartEventList;

typedef enum ValueType {
    VALUE_NONE, /* the language cannot express it */
    VALUE_BOOL,
    VALUE_INTEGER,
    VALUE_FLOAT,
    VALUE_TRUTH, /* `a || b` of numbers: right as a condition, but ECMAScript's value is a or b */
} ValueType;

typedef struct Value {
    ValueType type;
    ExprNode *node;
} Value;

typedef struct ChartData {
    const Element *element;
    const char *id;
    const char *name;
    ValueType type;
    bool untyped; /* declared without a value */
} ChartData;

/* An element, and the state that it stands in. */
typedef struct Site {
    const Element *element;
    const ChartState *state;
} Site;

typedef struct Chart {
    Arena *arena;
    Diagnostics *diagnostics;

    VECTOR(ChartState *) states;
    VECTOR(ChartData *) data;
    VECTOR(Site) transitions;
    VECTOR(Site) cancels;
    ChartEventList events;    /* the declared ones, in order of first mention */
    ChartEventList matchable; /* those and the ends of states, sorted by id */
    Map states_by_id;
    Map data_by_id;
    Map events_by_id;
    Map sends_by_id; /* DelayedSendList */

    ItemList stand_ins;
    Map stand_ins_by_text;
    Namespace functions;

    size_t raises; /* places that add to each queue */
    size_t sends;
    bool needs_microseconds;
    size_t spelling_work;
    size_t depth; /* of indentation, at the item being built */
    size_t bytes; /* a low estimate of the output so far */
    size_t parts; /* names, operators and statements so far; an item counts as ITEM_PARTS */
} Chart;

/* survey.c */
void survey_document(Chart *chart, const Element *root, const ImportOptions *options);
bool chart_contains(const ChartState *outer, const ChartState *inner); /* properly */
bool chart_is_history(const ChartState *state);

/* events.c */
ChartEvent *event_declare(Chart *chart, const char *id, Span span);
/* Declares the events that only transitions mention, then names and indexes them all. */
void events_complete(Chart *chart);
/* What the transition's descriptors cover. `widened` is set if that is more than they spell. */
ChartEventList events_matching(Chart *chart, const Element *transition, bool *widened);

/* nodes.c */
Item *chart_item(Chart *chart, ItemKind kind, const char *name, Span span);
/* An item whose `///` comment keeps its original name, if that had to change. */
Item *chart_named_item(Chart *chart, ItemKind kind, const char *name, const char *id, Span span);
StatementNode *chart_statement(Chart *chart, StatementNodeKind kind, const char *name, Span span);
Path chart_path(Chart *chart, const char *name, Span span);
ExprNode *chart_node(Chart *chart, ExprNodeKind kind, Span span);
ExprNode *chart_integer(Chart *chart, int64_t value, Span span);
ExprNode *chart_call(Chart *chart, const char *name, Span span);
void chart_add_operand(Chart *chart, ExprNode *node, ExprNode *operand);
/* Text as the lines of a comment, without their common indentation; NULL for NULL or blanks. */
const char *chart_comment(Chart *chart, const char *text);
/* Counts a line of output, and then answers as chart_has_room. */
bool chart_spend(Chart *chart, size_t bytes, Span span);
/* False, with an error the first time, once there is more than a machine may hold. Every loop that
 * builds asks: descriptors and cancels multiply, so the input's size is no bound. */
bool chart_has_room(Chart *chart, Span span);

/* expression.c */
/* The type is VALUE_NONE if the text cannot be translated. Reports nothing. */
Value translate_value(Chart *chart, const char *text, Span span);
/* The element's `cond`, or a query that stands in for it. */
ExprNode *translate_condition(Chart *chart, Site site);
/* The value as a number, by ECMAScript's rules. */
Value value_as_number(Chart *chart, Value value);

/* ecmascript.c */
/* Respells ECMAScript as an expression of the language and parses it; NULL if either fails. Names
 * in the result are still the document's. `strict` is set if it used === or !==. */
ExprNode *ecmascript_parse(Arena *arena, const char *text, bool *strict);
/* The contents of a plain string literal, or NULL for any other text. */
const char *ecmascript_string(Chart *chart, const char *text);

/* data.c */
/* Adds the vars to the machine, and to `start` the assignments of values that are not constant. */
void declare_data(Chart *chart, Item *machine, BlockNode *start);
StatementNode *translate_assign(Chart *chart, Site site);

/* content.c */
BlockNode translate_content(Chart *chart, Site site);
StatementNode *translate_script(Chart *chart, Site site);

/* sends.c */
/* Declares the event of a <send> to the machine itself, and records its delay. */
void survey_send(Chart *chart, Site site);
StatementNode *translate_send(Chart *chart, Site site);
/* The id that a <cancel> names, or NULL if it is computed. */
const char *cancelled_id(Chart *chart, const Element *cancel);
/* Adds nothing to the block if there is nothing to cancel. */
void translate_cancel(Chart *chart, Site site, BlockNode *block);

/* pending.c */
/* Warns of each event that SCXML may have pending twice, where the language has one timer. */
void check_pending_sends(Chart *chart);

/* stand_ins.c */
/* Each declares a function in place of what cannot be carried over, warns with `reason`, and
 * returns a call. The same text gets the same function. `hint` is what to name it after. */
StatementNode *stand_in_action(Chart *chart, const Element *element, const char *hint,
                               const char *reason);
ExprNode *stand_in_query(Chart *chart, Site site, const char *attribute, const char *type);
/* A name such as "Idle_script", or "beep" where `code` is only the call `beep()`. */
const char *stand_in_hint(Chart *chart, const char *code, const char *owner, const char *noun);
/* The actions that begin and end an <invoke>. */
void stand_in_invoke(Chart *chart, Site site, StatementNode **begin, StatementNode **end);

/* states.c */
/* Adds the state's initial, blocks, transitions and children to its item. */
void translate_members(Chart *chart, const ChartState *state, Item *item);

#endif
