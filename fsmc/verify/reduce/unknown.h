/* An unknown is a value that a machine reads but does not decide, so the search tries each
 * possibility. In a slice, every read of an unknown is a query of a Probe. */
#ifndef FSMC_VERIFY_REDUCE_UNKNOWN_H
#define FSMC_VERIFY_REDUCE_UNKNOWN_H

#include "analysis/interval.h"
#include "sim/script.h"

typedef enum UnknownKind {
    UNKNOWN_INPUT,     /* field */
    UNKNOWN_PARAMETER, /* event, parameter */
    UNKNOWN_ANSWER,    /* query, which may also be an action that has a result */
    UNKNOWN_DRAW,      /* one random(); its probe has the bounds as operands */
    UNKNOWN_HIDDEN,    /* something that an abstract slice leaves out */
} UnknownKind;

typedef enum Lifetime {
    LASTS_FOR_CALL,
    LASTS_UNTIL_EFFECT, /* by an action, an assignment, or the end of the call */
    LASTS_FOR_READ,
} Lifetime;

/* The classes of values that the machine can tell apart. Values that are copied to one another
 * share a partition. */
typedef struct Partition {
    struct Partition *joined; /* the one that it has become part of, or NULL */
    bool exact; /* each value counts, and the boundaries are only hints for sampling */
    /* The ordinals at which a comparison with a constant changes its answer, in order. */
    VECTOR(int64_t) boundaries;
} Partition;

typedef struct Unknown {
    UnknownKind kind;
    Lifetime lifetime;
    size_t index; /* in Slice.unknowns */
    const char *name;
    Span span;
    const Type *type;
    bool is_float;
    Interval range;
    bool has_gaps; /* so it is never narrowed but to a single member */
    Partition *partition;
    const Field *field;
    const Event *event;
    size_t parameter;
    const Function *query;
} Unknown;

/* With OPERATOR_NONE it gives the unknown's value. With a comparison it gives "unknown op operand",
 * which needs no value to be picked. */
typedef struct Probe {
    Function function;
    Unknown *unknown;
    Operator op;
} Probe;

/* Whether it is an enum with numbers between its members, which no unknown takes. */
bool has_gaps(const Type *type);
/* The value among these that a person would pick. */
Value plainest_value(const Type *type, Interval ordinals);

/* What each function gives in a script that does not set it, by Function.index. */
Value *initial_answers(Arena *arena, const Machine *machine);
/* The ordinals from which random(a, b) may give a value, and what it gives for one of them. */
Interval interval_of_draw(bool is_float, Value a, Value b);
Value clamp_draw(bool is_float, Value value, Value a, Value b);

#endif
