/* Whether some guards can hold while others fail. A guard becomes a formula over "this term lies
 * in this range", and a bounded search looks for values that meet every premise. */
#ifndef FSMC_CHECKS_LOGIC_H
#define FSMC_CHECKS_LOGIC_H

#include "checks/terms.h"

typedef struct Formula Formula;

/* Start with {.arena = ...}. */
typedef struct Logic {
    Arena *arena;
    Map terms;
    size_t questions;
    size_t work; /* once this is large nothing is sure any more; the caller may reset it */
} Logic;

/* A NULL condition always holds. */
const Formula *formula_of(Logic *logic, const Expr *condition);
const Formula *formula_both(Logic *logic, const Formula *a, const Formula *b);
/* Holds if `a` does and `b` does not. */
const Formula *formula_unless(Logic *logic, const Formula *a, const Formula *b);

/* States that are known to be active; either may be NULL. */
typedef struct KnownActive {
    const State *active[2];
} KnownActive;

typedef struct Premise {
    const Formula *formula;
    bool holds;
    KnownActive known;
} Premise;

enum { MOST_PREMISES = 72 };

/* Start with premises_begin. */
typedef struct Premises {
    KnownActive known; /* for those that are added next */
    size_t count;
    bool overflowed;
    Premise items[MOST_PREMISES];
} Premises;

void premises_begin(Premises *premises, KnownActive known);
void add_premise(Premises *premises, const Formula *formula, bool holds);

/* Both are false where the search cannot tell. */
bool surely_possible(Logic *logic, const Premises *premises);
bool surely_impossible(Logic *logic, const Premises *premises);

/* Counts work that a check does for itself. Returns false once there has been too much. */
bool spend_work(Logic *logic, size_t work);

/* True if the two are never active together. */
bool states_exclude(const State *a, const State *b);

#endif
