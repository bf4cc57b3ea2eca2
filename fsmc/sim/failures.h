/* The claims that one command of a script has broken. They are reported once it has ended, but with
 * the values that they read when they broke. */
#ifndef FSMC_SIM_FAILURES_H
#define FSMC_SIM_FAILURES_H

#include "sim/instance.h"
#include "sim/script.h"

typedef struct Failure {
    const Assertion *assertion;
    uint32_t tick;      /* of a repeated one, from 0 */
    uint64_t time;      /* of the instance */
    const char *values; /* or NULL */
    const char *active;
} Failure;

typedef VECTOR(Failure) FailureList;

/* Does nothing if the claim is in the list already. */
void failures_add(Arena *arena, FailureList *failures, Instance *instance,
                  const Assertion *assertion, uint32_t tick);
void failures_report(Diagnostics *diagnostics, const Machine *machine, FailureList failures,
                     const ScriptCommand *command);

#endif
