/* Decides a machine's claims: its assertions, that no queue overflows, and that nothing runs away.
 * A claim is proved only by a search that ran to its end and left nothing out, and broken only by a
 * script that the simulator has played. All else is undecided. */
#ifndef FSMC_VERIFY_VERIFY_H
#define FSMC_VERIFY_VERIFY_H

#include "sim/coverage.h"
#include "verify/ticks.h"

typedef enum ClaimKind { CLAIM_ASSERTION, CLAIM_NO_OVERFLOW, CLAIM_NO_RUNAWAY } ClaimKind;
typedef enum Verdict { VERDICT_UNDECIDED, VERDICT_PROVED, VERDICT_BROKEN } Verdict;

typedef struct Claim {
    ClaimKind kind;
    const Assertion *assertion;
    Verdict verdict;
    const char *script; /* that breaks it */
    const char *reason; /* why it is undecided */
} Claim;

typedef struct VerifyOptions {
    TickList ticks;  /* the lengths to try, not all zero; empty for the default ones */
    uint32_t states; /* the most that one search keeps */
    size_t memory;   /* the most bytes that one search takes */
    /* Told now and then how far the current search has come; or NULL. */
    void (*progress)(void *listener, uint32_t states);
    void *listener;
    bool in_parts; /* treat it as a large machine, so that tests reach the reductions */
} VerifyOptions;

typedef struct Findings {
    const Machine *machine;
    TickList ticks;
    VECTOR(Claim) claims; /* the assertions in order, then overflow, then runaway */
    Coverage *possible;   /* what is not in this can never happen */
    Coverage *seen;       /* what is in this can; the rest is not known either way */
    uint64_t states;      /* in all searches */
} Findings;

const Findings *verify(Arena *arena, const Machine *machine, const VerifyOptions *options);

#endif
