/* A checked machine: imports read, submachines expanded, every name resolved and every expression
 * typed. All later passes start from this, and none changes it. */
#ifndef FSMC_MODEL_MACHINE_H
#define FSMC_MODEL_MACHINE_H

#include "model/expr.h"

typedef struct Constant {
    const char *name;   /* "price", or "Left.limit" in a submachine's use */
    const State *owner; /* that use, or else the machine; NULL outside the machine */
    const Type *type;
    Value value;
    const char *doc;
    Span span;
} Constant;

/* A var or an input. */
struct Field {
    Slot slot; /* its name is "credit", or "Left.count" in a submachine's use */
    size_t index;
    const State *owner; /* that use, or else the machine */
    bool is_input;
    /* A lowering made it, to carry a decision from one step of a call to the next. Its value
     * between calls means nothing, so it is neither shown nor saved. */
    bool is_internal;
    Value initial; /* already clamped */
    const char *doc;
};

struct Event {
    const char *name; /* "coin", or "Left.opened" in a submachine's use */
    size_t index;
    const State *owner; /* that use, or else the machine */
    SlotList parameters;
    bool delayed;    /* some statement sends it with a delay, so it has a timer */
    bool is_private; /* the host cannot send it */
    bool is_timer; /* it is a `timer`'s, so it is private and delayed, and its timer can be read */
    const char *doc;
    Span span;
};

typedef VECTOR(const Event *) EventList;

/* An action or a query that is not connected. */
struct Function {
    const char *name; /* "beep", or "Link.transmit" in the use of a machine */
    size_t index;
    SlotList parameters;
    const Type *result;  /* NULL for an action */
    const Slot *returns; /* of an action that has a result; else NULL */
    Code code;
    const char *doc;
    Span span;
};

typedef VECTOR(const State *) StateList;
typedef struct Reaction Reaction;

/* One branch or `when`, or the arrow of an initial or a history. */
typedef struct Transition {
    size_t index; /* in Machine.transitions; unused for an initial's or a history's arrow */
    const State *source;
    const Reaction *reaction; /* NULL for an initial's or a history's arrow */
    /* All that must hold for it to be taken, or NULL; a later branch does not repeat the earlier
     * ones'. Patterns and other lowerings add to it, so it is not fit to be shown. */
    const Expr *guard;
    const Expr *condition;  /* the guard as it was written, or NULL */
    Span rank;              /* "weight 5" or "score hunger" in a choice; else zeroed */
    const Expr *rank_value; /* that weight or score, for showing; else NULL */
    StateList targets;
    bool reenter;
    /* The innermost state that stays active, which is never a parallel: all that is active inside
     * it exits. NULL with no targets, and for an initial's or a history's arrow. */
    const State *domain;
    /* For a `when`: it holds its choice, and is not taken, while all of these are active. Empty if
     * it is taken whenever it is true. */
    StateList held_by;
    Block effect;
    const char *doc; /* its own, as before an `else`; or else its reaction's */
    Span span;
} Transition;

typedef enum TriggerKind {
    TRIGGER_EVENT,
    TRIGGER_AFTER,
    TRIGGER_EVERY,
    TRIGGER_DONE,
    TRIGGER_ALWAYS, /* also a choice's branches */
    TRIGGER_WHEN,   /* one branch, whose guard is the condition */
} TriggerKind;

/* A trigger and its branches, of which the first whose guard holds is taken. */
struct Reaction {
    TriggerKind kind;
    EventList events;     /* TRIGGER_EVENT, without repeats */
    const Expr *pattern;  /* what the arguments must satisfy to match its patterns, or NULL */
    const Expr *duration; /* of after, every or for, clamped to a time; or NULL */
    const State *done;    /* TRIGGER_DONE: the state that is done */
    VECTOR(const Transition *) branches;
    bool is_wildcard; /* "on *", whose list of events may be empty */
    bool overrides; /* it stands in the body of a submachine's use, ahead of the submachine's own */
    const char *doc;
    Span span; /* the trigger as written: "on coin(cents)", "after 30s", "when a for 1s" */
};

/* A name in the source, and the event or the constant that it stands for there. */
typedef struct Mention {
    Span span;
    const Event *event;
    const Expr *constant;
} Mention;

typedef enum StateKind {
    STATE_PLAIN, /* also the machine itself */
    STATE_PARALLEL,
    STATE_FINAL,
    STATE_CHOICE,
    STATE_HISTORY,
    STATE_DEEP_HISTORY,
} StateKind;

/* Whether elapsed() is asked of a state. What only claims ask must add nothing to the C. */
typedef enum Stopwatch { STOPWATCH_NONE, STOPWATCH_FOR_CLAIMS, STOPWATCH_FOR_CODE } Stopwatch;

struct State {
    StateKind kind;
    const char *name;       /* as declared */
    const char *short_name; /* "Shut", or "Left.Shut" */
    const char *submachine; /* the one that it is a use of, or NULL */
    Span use;               /* of such a use: "door(left, 2s)" */
    Span definition;        /* of such a use: all of its submachine */
    const char *definition_doc;
    VECTOR(Span) connections; /* of such a use: each `connect` in its braces */
    /* It is the use of a machine. Entering a final directly inside it stops the timers of those of
     * its reactions that do not override. */
    bool is_part;
    bool polls_outside_part; /* it has a `when` or a `during` that no part's finishing ends */
    /* Of such a use, or of the machine: those in its definition, in no order. One name may stand
     * for something else in each use. */
    VECTOR(Mention) mentions;
    /* States are numbered in source order from the machine itself, which is 0; the public number
     * is one less. The states inside this one are index + 1 to last. */
    size_t index;
    size_t last;
    const State *parent; /* NULL for the machine */
    StateList children;  /* with its choices and histories */
    /* Where a plain state with children starts; without an `initial` it leads to the first child
     * that is no history and has a zeroed span. For a history, its own arrow or NULL; one that has
     * none and is its parent's initial gets such a made-up arrow too, or the two would loop. */
    const Transition *initial;
    Block entry; /* several blocks are joined in order */
    Block during;
    Block exit;
    VECTOR(const Reaction *) reactions;
    EventList deferred;
    /* In a part that can finish: those from this place in `deferred` on are deferred only while
     * `unfinished` holds. It is NULL where there are none such. */
    size_t first_own_deferred;
    const Expr *unfinished;
    Stopwatch stopwatch;
    VECTOR(Span) deferrals; /* those events, as they were written */
    bool done_awaited;      /* some `done` names it */
    const char *doc;
    Span span; /* its name */
};

typedef enum AssertionKind {
    ASSERT_ALWAYS,
    ASSERT_EVENTUALLY,
    ASSERT_POSSIBLE,
    ASSERT_WITHIN,    /* "assert eventually claim within deadline" */
    ASSERT_STATEMENT, /* the claim can be evaluated only by its STATEMENT_ASSERT */
    ASSERT_ASSUME,    /* only in Machine.assumptions */
} AssertionKind;

struct Assertion {
    AssertionKind kind;
    size_t index;
    const State *state;
    const Expr *claim;
    int64_t deadline; /* in clock units */
    const char *doc;
    Span span;
};

/* A name other than a state's, as one scope declares it: each use of a submachine has its own. */
typedef struct Declaration {
    Name name;
    const char *noun;  /* "var", "event", "parameter", "member" and so on */
    bool host_may_use; /* it may be there for the host's C alone, or for a file that imports it */
    bool used;
} Declaration;

/* A value that is assigned or passed, before it is clamped. */
typedef struct ClampedStore {
    const Slot *slot;
    const Expr *value;
} ClampedStore;

/* A name in "on e(name)" that binds the argument, but reads as if it matched a constant. */
typedef struct HidingPattern {
    Name name;
    Span hidden;       /* the constant's declaration */
    const char *match; /* the pattern that would match it */
} HidingPattern;

/* Lists are in source order, with a use of a submachine expanded where it stands; each `index` is
 * a place in its list. */
typedef struct Machine {
    const char *name;
    const char *doc;
    Span span;                      /* its name */
    VECTOR(const Source *) sources; /* the main file first, then each import */
    VECTOR(Code) code;
    VECTOR(Code) header_code;

    int64_t clock_us;
    unsigned queue_size;

    VECTOR(const Type *) types; /* enums and opaque types */
    VECTOR(const Constant *) constants;
    VECTOR(const Field *) fields;
    EventList events;
    VECTOR(const Function *) functions;
    StateList states; /* states.items[0] is the machine itself */
    VECTOR(const Transition *) transitions;
    VECTOR(const Assertion *) assertions;
    VECTOR(const Assertion *) assumptions;
    VECTOR(const Local *) locals;

    bool uses_arguments; /* some event has parameters */
    bool uses_random;
    bool uses_raise;
    bool uses_send; /* without a delay */

    /* For warnings: what is not to be seen above, or not once constants are folded. */
    VECTOR(Declaration) declarations;
    VECTOR(ClampedStore) clamped_stores;
    ExprList divisors;
    ExprList dropped_fractions; /* in each, the quotient of two integers or times becomes an f32 */
    VECTOR(HidingPattern) hiding_patterns;

    struct Scopes *scopes; /* private to the model: for checking a script's expressions */
} Machine;

static inline bool state_is_history(const State *state)
{
    return state->kind == STATE_HISTORY || state->kind == STATE_DEEP_HISTORY;
}

/* True for the state itself, too. */
static inline bool state_contains(const State *outer, const State *inner)
{
    return outer->index <= inner->index && inner->index <= outer->last;
}

#endif
