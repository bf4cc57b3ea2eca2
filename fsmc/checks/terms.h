/* The quantities that guards compare. Expressions that are spelt alike are one term, and a term's
 * values are a range of integers: an f32 stands for its rank among all floats. Unlike the model,
 * this trusts a var's declared range, and knows no NaN: it serves warnings, not proofs. */
#ifndef FSMC_CHECKS_TERMS_H
#define FSMC_CHECKS_TERMS_H

#include "analysis/interval.h"
#include "base/map.h"
#include "model/bounds.h"
#include "model/machine.h"

typedef struct GuardTerm {
    const Expr *expr;
    const Expr *other; /* if set, the term is the sign of expr - other */
    size_t number;
    Bounds bounds; /* the solver narrows these as it goes, and restores them */
    /* Scratch for the solver: the last question in which it was met, and the term that held it. */
    size_t question;
    const struct GuardTerm *holder;
} GuardTerm;

Bounds slot_ranks(const Slot *slot);
Bounds declared_bounds(const Expr *expr);

GuardTerm *term_of(Arena *arena, Map *terms, const Expr *expr);
/* The sign of a - b. */
GuardTerm *difference_of(Arena *arena, Map *terms, const GuardTerm *a, const GuardTerm *b);
/* A constant condition that has a name in it is a setting, which might have been either. */
bool is_setting(const Expr *expr);

#endif
