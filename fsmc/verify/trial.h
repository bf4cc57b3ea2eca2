/* One search of one slice, and what may be concluded from it. */
#ifndef FSMC_VERIFY_TRIAL_H
#define FSMC_VERIFY_TRIAL_H

#include "verify/search.h"
#include "verify/verify.h"

/* What all the trials of one machine share. */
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
typedef struct Plan {
    const Cone *cone;
    AssertionList claims;
    Fidelity fidelity;
    uint32_t situations; /* the user's limit applies too */
    const Word *from;
    bool (*is_enough)(const Search *search, const void *goal);
    const void *goal;
} Plan;

typedef struct Trial {
    Arena arena;
    const Slice *slice;
    Search search;
} Trial;

/* Also notes which states and transitions were seen, and which cannot be. */
void trial_run(Trial *trial, Verifier *verifier, const Plan *plan);
void trial_free(Trial *trial);

/* Whether each situation that it expanded was given all its moves. */
bool trial_is_faithful(const Trial *trial, const Verifier *verifier);
/* Whether it also ran to its end, so that what it did not find is not there. */
bool trial_is_conclusive(const Trial *trial, const Verifier *verifier);
bool search_found_fault(const Search *search);

/* Searches the cone roughly, widening it until a search is conclusive and finds no fault, no unmet
 * claim and not the plan's goal. Returns whether one was, and then its load. */
bool trial_roughly(Verifier *verifier, Cone *cone, Plan plan, Load *load);

#endif
