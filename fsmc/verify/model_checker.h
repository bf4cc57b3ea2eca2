/* The explicit-state model checker. A ModelCheck is one search of one slice; the functions below
 * say what may be concluded from it. */
#ifndef FSMC_VERIFY_MODEL_CHECKER_H
#define FSMC_VERIFY_MODEL_CHECKER_H

#include "verify/search/counterexample.h"
#include "verify/verifier.h"

/* What to search. */
typedef struct SearchPlan {
    const Cone *cone;
    AssertionList claims;
    Precision precision;
    TickList grid;   /* unless it is abstract */
    uint32_t states; /* the user's limit applies too */
    const Instance *from;
    bool (*is_enough)(const Search *search, const void *goal);
    const void *goal;
} SearchPlan;

typedef struct ModelCheck {
    Arena arena;
    const Slice *slice;
    Search search;
} ModelCheck;

/* Also notes which states and transitions were seen, and which cannot be. */
void model_check_run(ModelCheck *check, Verifier *verifier, const SearchPlan *plan);
void model_check_free(ModelCheck *check);

/* Whether each global state that it expanded was given all its moves on the grid. */
bool model_check_tried_all_moves(const ModelCheck *check, const Verifier *verifier);
/* Whether it also ran to its end, so that what it did not find is not there on the grid. */
bool model_check_is_conclusive(const ModelCheck *check, const Verifier *verifier);
/* Whether what holds on its grid holds for all of the host's ticks. */
bool model_check_covers_ticks(const ModelCheck *check, const Verifier *verifier);

/* Abstraction refinement: searches an over-approximation of the cone, and widens the cone until
 * a search is conclusive and finds no fault, no counterexample and not the plan's goal. Returns
 * whether one did, and then its usage. */
bool check_over_approximation(Verifier *verifier, Cone *cone, SearchPlan plan, Usage *usage);

/* reason.c: why a search was not conclusive, and what might help. */
const char *reason_undecided(const ModelCheck *check, const Verifier *verifier);

#endif
