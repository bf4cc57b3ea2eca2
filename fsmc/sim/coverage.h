/* Which states were entered and which transitions taken, over any number of runs. */
#ifndef FSMC_SIM_COVERAGE_H
#define FSMC_SIM_COVERAGE_H

#include "sim/player.h"

typedef struct Coverage {
    Observer observer;
    const Machine *machine;
    bool *entered; /* by State.index */
    bool *reached; /* by Assertion.index: of `assert` statements */
    bool *taken;   /* by Transition.index */
} Coverage;

Coverage *coverage_new(Arena *arena, const Machine *machine);
/* As if everything had been reached. */
Coverage *coverage_full(Arena *arena, const Machine *machine);

/* Histories are never active, so they do not count. */
bool coverage_counts(const State *state);
/* The share of all states and transitions that were reached, from 0 to 100, rounded down. */
unsigned coverage_percent(const Coverage *coverage);
/* "3 of 4 states and 7 of 10 transitions". */
void coverage_summary(Buffer *out, const Coverage *coverage);
/* A line for each state and each transition that was missed, such as
 * "door.fsm:7: never entered: Jammed", with `never` as its first words. Returns how many. */
size_t coverage_gaps(Buffer *out, Arena *arena, const Coverage *coverage, const char *never);

/* Likewise for each `assert` statement, and each other claim with a doc comment, that was missed.
 */
void coverage_claim_gaps(Buffer *out, Arena *arena, const Coverage *coverage);

#endif
