/* The explicit-state model checker. A ModelCheck is one search of one slice; the functions below
 * say what may be concluded from it. */
#ifndef FSMC_VERIFY_MODEL_CHECKER_H
#define FSMC_VERIFY_MODEL_CHECKER_H

#include "verify/search/search.h"
#include "verify/verify.h"

/* What all the model checks of one machine share. */
typedef struct Verifier {
    Arena *arena;
    const VerifyOptions *options;
    Findings *findings;
    /* As Findings.possible, by slices that leave regions out: true if the machine settles. */
    Coverage *possible_if_settling;
    bool settles; /* it is proved that no queue overflows and nothing runs away */
} Verifier;

/* The least cone that may be used: only a machine that settles can have regions left out. */
Cone *least_cone(const Verifier *verifier, Arena *arena);

/* What to search. */
typedef struct SearchPlan {
    const Cone *cone;
    AssertionList claims;
    Precision precision;
    uint32_t states; /* the user's limit applies too */
    const Word *from;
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

/* Whether each global state that it expanded was given all its moves. */
bool model_check_tried_all_moves(const ModelCheck *check, const Verifier *verifier);
/* Whether it also ran to its end, so that what it did not find is not there. */
bool model_check_is_conclusive(const ModelCheck *check, const Verifier *verifier);
bool search_found_fault(const Search *search);

/* Abstraction refinement: searches an over-approximation of the cone, and widens the cone until
 * a search is conclusive and finds no fault, no unmet claim and not the plan's goal. Returns
 * whether one did, and then its usage. */
bool check_over_approximation(Verifier *verifier, Cone *cone, SearchPlan plan, Usage *usage);

/* reason.c: why a search was not conclusive, and what might help. */
const char *reason_undecided(const ModelCheck *check, const Verifier *verifier);

typedef VECTOR(Claim *) ClaimList;

/* verdicts.c: decides claims by an exact search of a complete cone that holds them. If the cone
 * leaves regions out, the caller must know that they cannot overflow a queue or run away. A claim
 * that stays undecided gets a reason. */
void judge_claims(Verifier *verifier, const Cone *cone, ClaimList claims, uint32_t states);

/* livelock.c. The first two are false if the source alone shows that it cannot happen. */
bool might_overflow(const Machine *machine);
bool might_run_away(const Machine *machine);
/* Whether abstract searches, a region at a time, show that neither can happen. */
bool settles_by_regions(Verifier *verifier);
/* Adds each region that takes part in settling. No other can cause or prevent the first fault. */
void cone_add_settling(Cone *cone);

/* unreachable.c: completes Findings.possible and Findings.seen, as far as a short search can. */
void find_unreachable(Verifier *verifier);

#endif
