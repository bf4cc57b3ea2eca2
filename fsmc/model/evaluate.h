/* The one evaluator: it folds constants, and runs a machine in the simulator and the verifier. Its
 * arithmetic is the runtime's own, which generated C calls too. */
#ifndef FSMC_MODEL_EVALUATE_H
#define FSMC_MODEL_EVALUATE_H

#include "model/machine.h"

typedef struct World World;

/* What expressions and statements can see and do. A caller embeds it in its own state. */
struct World {
    Value *fields;          /* by Field.index */
    Value *locals;          /* by Local.index */
    const Value *arguments; /* of the event in hand */
    bool *reached;          /* by Assertion.index: set by each `assert` statement; may be NULL */
    float dt;
    bool (*active)(World *world, const State *state);
    /* The value of an EXPR_TIMER or an EXPR_ELAPSED. */
    Value (*time)(World *world, const Expr *read);
    /* Also gives the result of an action that has just been performed. */
    Value (*query)(World *world, const Function *query, const Value *arguments);
    /* `call` is the EXPR_RANDOM, and the bounds are as written: low may be above high. */
    Value (*random)(World *world, const Expr *call, Value low, Value high);
    /* Carries out an action, raise, send or cancel. `values` holds its arguments, or its delay.
     * It is also told of an assertion that is false. */
    void (*perform)(World *world, const Statement *statement, const Value *values);
};

Value evaluate(World *world, const Expr *expr);
void execute(World *world, const Block *block);

/* Any binary operator on values that are not f32; a comparison gives 0 or 1. */
int64_t integer_operation(Operator op, int64_t a, int64_t b);

/* What storing `value`, which has the slot's kind of type, would leave there. */
Value clamp_to_slot(const Slot *slot, Value value);

#endif
