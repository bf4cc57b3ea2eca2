/* Typed expressions and statements. The checker spells out every conversion and clamp as a node,
 * so the evaluator and the C emitter apply no rule of typing themselves. Nodes are immutable and
 * may be shared: each use of a def points at the same one. */
#ifndef FSMC_MODEL_EXPR_H
#define FSMC_MODEL_EXPR_H

#include "syntax/tree.h"

typedef struct Assertion Assertion;
typedef struct Event Event;
typedef struct Field Field;
typedef struct Function Function;
typedef struct State State;

typedef enum TypeKind {
    TYPE_ERROR, /* mutes further errors; only in a machine that has errors */
    TYPE_BOOL,
    TYPE_INTEGER,
    TYPE_FLOAT,
    TYPE_TIME,
    TYPE_ENUM,
    TYPE_OPAQUE,
} TypeKind;

typedef struct Type {
    TypeKind kind;
    unsigned bits;    /* as stored: 8, 16 or 32; 64 for the integer type of a calculation */
    const char *name; /* "u8", "Role" */
    NameList members; /* of an enum */
    /* Of an enum: each member's value, which is its place in the list unless `has_values`. Such an
     * enum may stand, with no conversion, wherever an integer may. */
    const int64_t *values;
    bool has_values;
    bool is_signed;
    int64_t least; /* of those values; not all between the two need be a member's */
    int64_t greatest;
    Code code; /* of an opaque type */
    const char *doc;
    Span span;
} Type;

/* `real` for f32 and `integer` for the rest: a bool is 0 or 1, an enum its member's value, a time
 * its count of units, and an opaque value whatever number stands in for it. */
typedef union Value {
    int64_t integer;
    float real;
} Value;

/* Somewhere that a value is stored or passed. */
typedef struct Slot {
    const char *name;
    const Type *type;
    bool ranged; /* it has an "in" range */
    bool wraps;  /* a value is reduced modulo the range, rather than clamped to it */
    Value low;   /* the range, or else the type's own; infinite for a plain f32 */
    Value high;
    Span span;
} Slot;

typedef VECTOR(Slot) SlotList;

/* A value that a statement names for the rest of its block. It is never assigned again, and takes
 * no room in the instance. No guard or duration reads one. */
typedef struct Local {
    const char *name; /* as written, or made up by a lowering; not unique */
    size_t index;     /* in Machine.locals */
    const Type *type;
    int64_t low; /* as in Expr: these, not the type, say what an integer or a time must hold */
    int64_t high;
    bool used;
} Local;

/* C promises 127 parameters to a function, and the instance takes one. */
enum { PARAMETER_LIMIT = 126 };

typedef enum ExprKind {
    EXPR_CONSTANT,    /* value: a literal, a const, an enum member, or a folded calculation */
    EXPR_FIELD,       /* field, as it lies in memory; a ranged input is wrapped in EXPR_CLAMP */
    EXPR_PARAMETER,   /* event->parameters[parameter]; a ranged one is wrapped in EXPR_CLAMP */
    EXPR_QUERY,       /* function(operands) */
    EXPR_ACTIVE,      /* state */
    EXPR_LOCAL,       /* local */
    EXPR_TIMER,       /* what is left on the timer of `event`; zero if it is stopped */
    EXPR_ELAPSED,     /* how long the present visit to `state` has lasted, or else the last one */
    EXPR_DT,          /* the tick's length in seconds */
    EXPR_UNARY,       /* op operands[0] */
    EXPR_BINARY,      /* operands[0] op operands[1]: both f32, or neither */
    EXPR_CONDITIONAL, /* operands[0] ? operands[1] : operands[2] */
    EXPR_MIN,         /* two operands: both f32, or neither */
    EXPR_MAX,
    EXPR_RANDOM,
    EXPR_ABS,      /* one operand */
    EXPR_ROUND,    /* an f32 as an integer or a time */
    EXPR_TO_FLOAT, /* an integer or a time as an f32 */
    EXPR_CLAMP,    /* operands[0] held to slot->low..slot->high; never a slot that wraps */
} ExprKind;

typedef struct Expr Expr;
typedef VECTOR(const Expr *) ExprList;

struct Expr {
    ExprKind kind;
    Operator op;
    const Type *type;
    Span span; /* where it was written; for a def or a const, the use */
    ExprList operands;
    union {
        Value value;
        const Field *field;
        const Function *function;
        const State *state;
        const Slot *slot;
        const Local *local;
        struct {
            const Event *event;
            size_t parameter;
        };
    };
    /* For all but f32 and opaque types: bounds that hold whatever the host stores in a field, so a
     * var counts with its type's range, not its declared one. A bound of INT64_MIN or INT64_MAX
     * means that the node may saturate. An enum counts with all that its storage can hold. */
    int64_t low;
    int64_t high;
    bool draws; /* it holds a random(), so the order of evaluation shows */
    bool uses_dt;
    bool truncates;      /* for warnings: an integer that a division may have cut a fraction from */
    bool drops_fraction; /* such an integer became an f32 in it, and Machine does not list that yet
                          */
    bool named;          /* it, or a part of it, was written as the name of a value */
    unsigned depth;      /* with defs expanded; conversions and clamps do not count */
    uint32_t weight;     /* nodes, with defs expanded; limited, so that walking it is safe */
};

typedef enum StatementKind {
    STATEMENT_ASSIGN,     /* field = value; "x += y" is spelt out */
    STATEMENT_ACTION,     /* function(arguments); a `local` gets its result, not yet clamped */
    STATEMENT_RAISE,      /* event(arguments) */
    STATEMENT_SEND,       /* event(arguments) */
    STATEMENT_SEND_AFTER, /* event, after value */
    STATEMENT_CANCEL,     /* event */
    STATEMENT_IF,         /* if value then else otherwise */
    STATEMENT_LET,        /* local = value */
    STATEMENT_ASSERT,     /* value is true, as `assertion` claims; it adds nothing to the C */
} StatementKind;

typedef struct Statement Statement;
typedef VECTOR(const Statement *) Block;

/* Each value, argument and delay already has its destination's kind of type and lies in its range:
 * it is an EXPR_CLAMP, or the arithmetic that wraps it, unless that could change nothing. Enums are
 * never clamped. A connect's statements are shared by all the calls that stand for them. */
struct Statement {
    StatementKind kind;
    Span span; /* zeroed if a lowering added it, and it is not to be shown */
    const Field *field;
    const Function *function;
    const Event *event;
    const Local *local;
    const Assertion *assertion;
    const Expr *value;
    ExprList arguments;
    Block then;
    Block otherwise;
};

/* A scope is an `if true` with no else. It holds all that one written statement was lowered to. */
static inline bool statement_is_scope(const Statement *statement)
{
    return statement->kind == STATEMENT_IF && statement->value->kind == EXPR_CONSTANT &&
           statement->value->span.source == NULL && statement->value->value.integer != 0 &&
           statement->otherwise.count == 0;
}

#endif
