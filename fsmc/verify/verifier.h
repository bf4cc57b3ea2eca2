/* What the engines share while they work on one machine, and the engines themselves. */
#ifndef FSMC_VERIFY_VERIFIER_H
#define FSMC_VERIFY_VERIFIER_H

#include "verify/reduce/slice.h"
#include "verify/verify.h"

/* For which ticks it is proved that no queue overflows and nothing runs away. */
typedef enum Settling { SETTLES_UNPROVED, SETTLES_ON_GRID, SETTLES_ALWAYS } Settling;

typedef struct Verifier {
    Arena *arena;
    const VerifyOptions *options;
    Findings *findings;
    TickList grid;
    TickList second_grid;

    ClaimList assertions;  /* those wanted, then the vacuity checks */
    ClaimList assumptions; /* the vacuity check of each */
    Claim *overflow;
    Claim *runaway;
    Settling settling;
    /* As Findings.possible, by slices that leave regions out: true if the machine settles. */
    Coverage *possible_if_settling;

    const Claim *in_hand; /* for showing progress; or NULL */
    bool lacks_z3;
    size_t z3_regions; /* about which Z3 was asked what can happen */
} Verifier;

static inline bool verifier_uses(const Verifier *verifier, Engine engine)
{
    return !verifier->findings->was_stopped &&
           (verifier->options->skipped_engines >> engine & 1U) == 0;
}

/* Reports the verdicts that have become final, and tells of the progress. */
bool verifier_keeps_going(Verifier *verifier, Engine engine, uint64_t count);
void verifier_report(Verifier *verifier);

/* Records that nothing in the cone can happen, under any of the host's ticks, unless it is in
 * `found`. */
void rule_out_unseen(const Verifier *verifier, const Cone *cone, const Coverage *found);

/* The least cone that may be used: only a machine that settles can have regions left out. */
Cone *least_cone(const Verifier *verifier, Arena *arena);
/* The complete cone of influence of a claim. */
Cone *cone_of_claim(const Verifier *verifier, Arena *arena, const Claim *claim);
/* Records that the claim holds in the cone: for all the host's ticks, or only on a `grid`. */
void conclude_proved(const Verifier *verifier, Claim *claim, const Cone *cone, Engine engine,
                     TickList grid);

/* verdicts.c: decides claims by an exact search, of at most so many global states, of a complete
 * cone that holds them. A claim that stays undecided gets a reason, and one that was broken may get
 * a shorter script. Returns whether a higher limit could tell no more. */
bool decide_by_search(Verifier *verifier, const Cone *cone, ClaimList claims, TickList grid,
                      uint32_t states);
/* abstraction.c: tries to prove an assertion for every length of tick. */
void prove_by_abstraction(Verifier *verifier, Claim *claim);
/* walks.c: tries to break the safety claims with about so many calls and transitions. Each `round`
 * walks differently. */
void break_by_walks(Verifier *verifier, ClaimList claims, uint64_t work, uint32_t round);
/* invariants.c: has Z3 try any claim but a `possible`, briefly; or for longer, if it gave up. */
void decide_by_z3(Verifier *verifier, Claim *claim);
void decide_by_z3_at_length(Verifier *verifier, Claim *claim);
/* Has Z3 try to prove for every tick an `eventually` that no grid breaks. */
void extend_by_z3(Verifier *verifier, Claim *claim);
/* Has Z3 try to reach or rule out what is in the cone and neither seen nor ruled out yet. */
void cover_by_z3(Verifier *verifier, const Cone *cone);

/* livelock.c. The first two are false if the source alone shows that it cannot happen. */
bool might_overflow(const Machine *machine);
bool might_run_away(const Machine *machine);
/* Whether abstract searches, a region at a time, show that neither can happen. */
bool settles_by_regions(Verifier *verifier);

/* unreachable.c: completes Findings.possible and Findings.seen, as far as a short search can. */
void find_unreachable(Verifier *verifier);

#endif
