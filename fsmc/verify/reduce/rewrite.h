/* Rewrites expressions and statements for a slice. */
#ifndef FSMC_VERIFY_REDUCE_REWRITE_H
#define FSMC_VERIFY_REDUCE_REWRITE_H

#include "base/map.h"
#include "verify/reduce/slice.h"

typedef struct Rewriter {
    Arena *arena;
    Slice *slice;
    const Machine *machine; /* the slice's, which already has its assertions */
    AssertionList claims;   /* their originals */
    State **copies;         /* by the original's index */
    bool all_regions;
    bool verbatim; /* the state in hand is outside the cone, in a witness */
    Map unknowns;  /* by a name for what they stand for */
} Rewriter;

/* NULL gives NULL. */
const Expr *rewrite_expr(Rewriter *rewriter, const Expr *expr);
/* For after, every and a delayed send. */
const Expr *rewrite_delay(Rewriter *rewriter, const Expr *duration);
/* For a `for`. */
const Expr *rewrite_hold(Rewriter *rewriter, const Expr *duration);
Block rewrite_block(Rewriter *rewriter, const Block *block);

/* Whether the slice keeps every state and statement. */
static inline bool is_whole(const Slice *slice)
{
    return slice->precision == PRECISION_WITNESS || slice->precision == PRECISION_WHOLE;
}

#endif
