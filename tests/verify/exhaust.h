/* A plain exhaustive search, to hold the verifier against. It shares the simulator's instance with
 * it and nothing else: it keeps every field, region and timer, and tries every value of every
 * input, answer and argument before each call. */
#ifndef TESTS_VERIFY_EXHAUST_H
#define TESTS_VERIFY_EXHAUST_H

#include "verify/verify.h"

/* For a claim that holds. */
#define HOLDS 0U

/* How long a query keeps its answer. */
typedef enum Answers { ANSWERS_FOR_CALL, ANSWERS_UNTIL_ACTION } Answers;

typedef struct Truth {
    /* By claim, in the order of Findings.claims: HOLDS, or the fewest calls that break it. For an
     * `eventually`, those that lead to where it is bound to be breakable. */
    size_t *calls_to_break;
    bool *is_checked; /* by assertion, but for statements and deadlines: some call ends in its state
                       */
    Coverage *coverage;
} Truth;

/* Returns false if the machine is too large. Floats may only be compared with 0, 1 and 2. */
bool exhaust(Arena *arena, const Machine *machine, TickList ticks, Answers answers, Truth *truth);

#endif
