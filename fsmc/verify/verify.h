/* Decides a machine's claims: its assertions, that no queue overflows, and that nothing runs away.
 *
 * A claim is proved only by a search that ran to its end and left nothing out, or by an invariant
 * that has been checked. It is broken only by a script that the simulator has played. */
#ifndef FSMC_VERIFY_VERIFY_H
#define FSMC_VERIFY_VERIFY_H

#include "sim/coverage.h"
#include "verify/ticks.h"

typedef enum ClaimKind { CLAIM_ASSERTION, CLAIM_NO_OVERFLOW, CLAIM_NO_RUNAWAY } ClaimKind;

typedef enum Verdict {
    VERDICT_UNDECIDED,
    VERDICT_PROVED,
    VERDICT_BROKEN,
    VERDICT_VACUOUS, /* it holds because it is never checked */
} Verdict;

typedef enum Engine {
    ENGINE_SOURCE, /* the machine has nothing that could break the claim */
    ENGINE_WALK,
    ENGINE_SEARCH,
    ENGINE_ABSTRACTION, /* a search of an over-approximation */
    ENGINE_Z3,
} Engine;

typedef struct Claim {
    ClaimKind kind;
    const Assertion *assertion;
    Verdict verdict;
    Engine engine;
    TickList only_for; /* the grid, if it is not proved for all of the host's ticks */

    const char *script;  /* that breaks it */
    uint64_t calls;      /* that the script makes */
    TickList ticks_used; /* by the script, if it is not known to be a shortest one */
    bool is_shortest;

    const char *reason;      /* why it is undecided or vacuous, or a caveat; or NULL */
    const char *solver_note; /* why Z3 did not decide it; or NULL */

    /* A *vacuity check* claims that an assertion is never checked, or an `assume` never met. It is
     * decided like any other, in the hope that it breaks, and is not reported. */
    bool is_vacuity_check;
    struct Claim *vacuity_check;
    bool is_wanted;         /* it is to be reported */
    bool is_searched;       /* a longer search on the first grid could tell no more */
    bool needs_second_grid; /* it looked broken on the first grid, but other ticks lead on */
    bool needs_more_effort; /* Z3 gave up */
    bool is_final;
    bool is_reported;
} Claim;

typedef VECTOR(Claim *) ClaimList;

typedef struct VerifyProgress {
    Engine engine;
    const Claim *claim; /* NULL if the engine is at work on several, or none */
    uint64_t count;     /* of a search's global states or a walk's steps */
} VerifyProgress;

/* Each of the callbacks may be NULL. */
typedef struct VerifyOptions {
    HostTicks ticks; /* not all zero */
    uint32_t states; /* the most that one search keeps */
    size_t memory;   /* the most bytes that one search takes */
    bool (*is_wanted)(void *listener, const Claim *claim);
    /* Called many times a second. Once it returns false, the work winds up. */
    bool (*keep_going)(void *listener, const VerifyProgress *progress);
    /* Called once for each claim that is wanted, soon after its verdict is final. */
    void (*report)(void *listener, const Claim *claim);
    void *listener;

    /* For tests, which try each engine by itself. */
    unsigned skipped_engines; /* a bit for each Engine */
    bool walks_briefly;
    bool in_parts; /* treat it as a large machine */
} VerifyOptions;

typedef struct Findings {
    const Machine *machine;
    HostTicks ticks;
    ClaimList claims;   /* those wanted: the assertions in order, then overflow, then runaway */
    Coverage *possible; /* what is not in this can never happen; NULL if only some were wanted */
    Coverage *seen;     /* what is in this can; the rest is not known either way */
    uint64_t states;    /* in all searches */
    bool was_stopped;
} Findings;

const Findings *verify(Arena *arena, const Machine *machine, const VerifyOptions *options);

static inline bool claim_is(const Claim *claim, AssertionKind kind)
{
    return claim->assertion && claim->assertion->kind == kind;
}

/* Whether a finite run can break it, which is all that the random walks and Z3 can show. */
static inline bool claim_is_safety(const Claim *claim)
{
    return !claim_is(claim, ASSERT_EVENTUALLY) && !claim_is(claim, ASSERT_POSSIBLE);
}

/* Whether a call that ended with this result broke a claim of this kind. A runaway's result hides
 * an overflow in the same call. A send that is refused as FULL is none: the host keeps its event.
 */
static inline bool result_breaks(ClaimKind kind, fsmrt_result result, bool has_overflowed)
{
    if (kind == CLAIM_NO_OVERFLOW) {
        return result == FSMRT_OVERFLOW || (result == FSMRT_RUNAWAY && has_overflowed);
    }
    return kind == CLAIM_NO_RUNAWAY && result == FSMRT_RUNAWAY;
}

/* Whether it is the vacuity check of an `assume` that applies to the next call, which breaks it. */
static inline bool is_assumption_in_force(const Instance *instance, const Assertion *assertion)
{
    return assertion->kind == ASSERT_ASSUME &&
           (!assertion->state->parent || instance_in(instance, assertion->state));
}

#endif
