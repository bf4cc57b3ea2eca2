/* Interval arithmetic: the values that a node can have, given those of its operands. */
#ifndef FSMC_MODEL_BOUNDS_H
#define FSMC_MODEL_BOUNDS_H

#include "model/expr.h"

/* Both ends are included. */
typedef struct Bounds {
    int64_t low;
    int64_t high;
} Bounds;

/* All that the type's storage can hold. */
Bounds type_bounds(const Type *type);

/* The most operands of a node whose bounds depend on them. */
enum { BOUNDED_OPERANDS = 3 };

/* Never too narrow. `operands` has the bounds of the node's first operands; those of an f32 mean
 * nothing, here and in the result. */
Bounds node_bounds(const Expr *expr, const Bounds operands[BOUNDED_OPERANDS]);
/* The bounds of a whole expression, if the host keeps each var within its declared range. */
Bounds trusted_bounds(const Expr *expr);

#endif
