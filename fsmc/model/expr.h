/* Typed expressions and statements. The checker spells out every conversion and clamp as a node,
 * so the evaluator and the C emitter apply no rule of typing themselves. Nodes are immutable and
 * may be shared: each use of a def points at the same one. */
#ifndef FSMC_MODEL_EXPR_H
#define FSMC_MODEL_EXPR_H

#include "syntax/tree.h"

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
    const char *name; /* "u8", "Role" */
    unsigned bits;    /* as stored: 8, 16 or 32; 64 for the integer type of a calculation */
    bool is_signed;
    NameList members; /* of an enum */
    Code code;        /* of an opaque type */
    const char *doc;
    Span span;
} Type;

/* `real` for f32 and `integer` for the rest: a bool is 0 or 1, an enum its member's index, a time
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
    Value low;   /* the range, or else the type's own; infinite for a plain f32 */
    Value high;
    Span span;
} Slot;

typedef VECTOR(Slot) SlotList;

/* C promises 127 parameters to a function, and the instance takes one. */
enum { PARAMETER_LIMIT = 126 };

typedef enum ExprKind {
    EXPR_CONSTANT,    /* value: a literal, a const, an enum member, or a folded calculation */
    EXPR_FIELD,       /* field, as it lies in memory; a ranged input is wrapped in EXPR_CLAMP */
    EXPR_PARAMETER,   /* event->parameters[parameter]; a ranged one is wrapped in EXPR_CLAMP */
    EXPR_QUERY,       /* function(operands) */
    EXPR_ACTIVE,      /* state */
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
    EXPR_CLAMP,    /* operands[0] held to slot->low..slot->high */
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
    bool named;      /* it, or a part of it, was written as the name of a value */
    unsigned depth;  /* with defs expanded; conversions and clamps do not count */
    uint32_t weight; /* nodes, with defs expanded; limited, so that walking it is safe */
};

typedef enum StatementKind {
    STATEMENT_ASSIGN,     /* field = value; "x += y" is spelt out */
    STATEMENT_ACTION,     /* function(arguments) */
    STATEMENT_RAISE,      /* event(arguments) */
    STATEMENT_SEND,       /* event(arguments) */
    STATEMENT_SEND_AFTER, /* event, after value */
    STATEMENT_CANCEL,     /* event */
    STATEMENT_IF,         /* if value then else otherwise */
} StatementKind;

typedef struct Statement Statement;
typedef VECTOR(const Statement *) Block;

/* Each value, argument and delay already has its destination's kind of type and lies in its range:
 * it is an EXPR_CLAMP unless that could change nothing. Enums are never clamped. */
struct Statement {
    StatementKind kind;
    Span span;
    const Field *field;
    const Function *function;
    const Event *event;
    const Expr *value;
    ExprList arguments;
    Block then;
    Block otherwise;
};

#endif
