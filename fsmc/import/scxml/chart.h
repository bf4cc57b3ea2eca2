/* What the importer knows of a document, shared by its passes. survey.c first lists and names
 * everything that can be referred to; the other files then build the tree from the elements. */
#ifndef FSMC_IMPORT_SCXML_CHART_H
#define FSMC_IMPORT_SCXML_CHART_H

#include "import/common/stand_ins.h"
#include "import/common/xml.h"
#include "import/scxml/scxml.h"

/* The root, a state or a history. `order` counts them in document order, and `last` is the order
 * of the last one inside. */
typedef struct ScxmlState ScxmlState;
struct ScxmlState {
    const XmlElement *element;
    const char *id; /* NULL if it has none */
    const char *name;
    ScxmlState *parent;
    VECTOR(ScxmlState *) children;
    size_t order;
    size_t last;
    bool can_be_done;
    bool done_is_named;
    bool may_be_left_at_once; /* before the machine has settled */
};

/* A <send> to the machine itself with a delay. */
typedef struct DelayedSend {
    const XmlElement *element;
    const ScxmlState *state;
    struct ScxmlEvent *event;
} DelayedSend;

typedef VECTOR(DelayedSend) DelayedSendList;

/* Something that a descriptor can match: a declared event, or the end of the state `done`. */
typedef struct ScxmlEvent {
    const char *id;
    const char *name;
    Span span;
    ScxmlState *done;
    DelayedSendList delayed;
    bool is_handled; /* some descriptor matches it */
    bool is_raised;
    bool is_from_host;            /* named by an option */
    const XmlElement *first_send; /* to the machine's own external queue */
    const char *action; /* that tells the host of it in place of a send, once it is declared */
    bool several_ids;   /* those sends do not all have one id */
    const XmlElement *listed_in; /* the last element to list it, so that none does so twice */
} ScxmlEvent;

typedef VECTOR(ScxmlEvent *) ScxmlEventList;

typedef enum EcmaType {
    ECMA_NONE, /* the language cannot express it */
    ECMA_BOOL,
    ECMA_INTEGER,
    ECMA_FLOAT,
    ECMA_TRUTH, /* `a || b` of numbers: right as a condition, but ECMAScript's value is a or b */
} EcmaType;

typedef struct EcmaValue {
    EcmaType type;
    ExprNode *node;
} EcmaValue;

typedef struct ScxmlData {
    const XmlElement *element;
    const char *id;
    const char *name;
    EcmaType type;
    bool untyped; /* declared without a value */
    bool is_read;
} ScxmlData;

/* An element, and the state that it stands in. */
typedef struct ScxmlSite {
    const XmlElement *element;
    const ScxmlState *state;
} ScxmlSite;

typedef struct ScxmlChart {
    Arena *arena;
    Diagnostics *diagnostics;
    TreeBuilder *builder;
    StandIns stand_ins;

    VECTOR(ScxmlState *) states;
    VECTOR(ScxmlData *) data;
    VECTOR(ScxmlSite) transitions;
    VECTOR(ScxmlSite) cancels;
    VECTOR(ScxmlSite) invokes;
    ScxmlEventList events;    /* the declared ones, in order of first mention */
    ScxmlEventList matchable; /* those and the ends of states, sorted by id */
    Map states_by_id;
    Map data_by_id;
    Map events_by_id;
    Map sends_by_id; /* DelayedSendList */

    size_t raises; /* places that add to each queue */
    size_t sends;
    bool needs_microseconds;
    bool is_xpath;
    bool sends_as_actions;
    size_t spelling_work;
} ScxmlChart;

/* A state does not contain itself. */
static inline bool chart_contains(const ScxmlState *outer, const ScxmlState *inner)
{
    return outer->order < inner->order && inner->order <= outer->last;
}

static inline bool chart_is_history(const ScxmlState *state)
{
    return xml_is(state->element, "history");
}

/* A <send> that nothing handles is how many charts tell their host something. */
static inline bool event_is_output(const ScxmlEvent *event)
{
    return event->first_send && !event->is_handled;
}

/* schema.c */
/* Reports an error for each element that is unknown, misplaced or incomplete, and a warning for
 * each attribute or text that means nothing. Later passes rely on a document without errors. */
void schema_check(Arena *arena, Diagnostics *diagnostics, const XmlElement *root);

/* survey.c */
void survey_document(ScxmlChart *chart, const XmlElement *root, const ImportOptions *options);

/* events.c */
ScxmlEvent *event_declare(ScxmlChart *chart, const char *id, Span span);
/* Declares the events that only transitions mention, then names and indexes them all. */
void events_complete(ScxmlChart *chart);
/* What the transition's descriptors cover. `widened` is set if that is more than they spell. */
ScxmlEventList events_matching(ScxmlChart *chart, const XmlElement *transition, bool *widened);

/* expression.c */
/* The type is ECMA_NONE if the text cannot be translated. Reports nothing. */
EcmaValue translate_value(ScxmlChart *chart, const char *text, Span span);
/* The element's `cond`, or a query that stands in for it. */
ExprNode *translate_condition(ScxmlChart *chart, ScxmlSite site);
/* The value as a number, by ECMAScript's rules. */
EcmaValue value_as_number(ScxmlChart *chart, EcmaValue value);

/* ecmascript.c */
/* Respells ECMAScript as an expression of the language and parses it; NULL if either fails. Names
 * in the result are still the document's. `strict` is set if it used === or !==. */
ExprNode *ecmascript_parse(Arena *arena, const char *text, bool *strict);
/* The contents of a plain string literal, or NULL for any other text. */
const char *ecmascript_string(ScxmlChart *chart, const char *text);

/* data.c */
/* Adds the vars to the machine, and to `start` the assignments of values that are not constant. */
void declare_data(ScxmlChart *chart, Item *machine, BlockNode *start);
StatementNode *translate_assign(ScxmlChart *chart, ScxmlSite site);
/* Warns of each var that an expression may read while ECMAScript has no value for it. */
void check_undefined_data(ScxmlChart *chart);

/* content.c */
BlockNode translate_content(ScxmlChart *chart, ScxmlSite site);
StatementNode *translate_script(ScxmlChart *chart, ScxmlSite site);

/* sends.c */
/* Declares the event of a <send> to the machine itself, and records its delay. */
void survey_send(ScxmlChart *chart, ScxmlSite site);
StatementNode *translate_send(ScxmlChart *chart, ScxmlSite site);
/* Warns of each output; or, if those are actions, adds the transitions that the delayed ones need.
 */
void translate_outputs(ScxmlChart *chart, Item *machine);
/* The id that a <cancel> names, or NULL if it is computed. */
const char *cancelled_id(ScxmlChart *chart, const XmlElement *cancel);
/* Adds nothing to the block if there is nothing to cancel. */
void translate_cancel(ScxmlChart *chart, ScxmlSite site, BlockNode *block);

/* pending.c */
/* Warns of each event that SCXML may have pending twice, where the language has one timer. */
void check_pending_sends(ScxmlChart *chart);

/* stand_ins.c */
/* Each declares a function in place of what cannot be carried over, warns with `reason`, and
 * returns a call. The same text gets the same function. `hint` is what to name it after. */
StatementNode *stand_in_action(ScxmlChart *chart, const XmlElement *element, const char *hint,
                               const char *reason);
ExprNode *stand_in_query(ScxmlChart *chart, ScxmlSite site, const char *attribute,
                         const char *type);
/* The actions that begin and end an <invoke>. */
void stand_in_invoke(ScxmlChart *chart, ScxmlSite site, StatementNode **begin, StatementNode **end);

/* states.c */
/* Adds the state's initial, blocks, transitions and children to its item. */
void translate_members(ScxmlChart *chart, const ScxmlState *state, Item *item);
/* Once all members are translated: warns of each <invoke> that SCXML might never begin. */
void check_hasty_invokes(ScxmlChart *chart);

#endif
