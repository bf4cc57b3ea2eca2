/* A host that acts at random, from a fixed seed. Its inputs stick until it changes them, its ticks
 * have lengths of every order of magnitude, and its values lie near the machine's own constants. */
#ifndef FSMC_VERIFY_WALK_RANDOM_HOST_H
#define FSMC_VERIFY_WALK_RANDOM_HOST_H

#include "verify/walk/trace.h"

typedef VECTOR(int64_t) OrdinalList;

typedef struct RandomHost {
    TraceRunner runner;
    const Machine *machine;
    HostTicks ticks;
    uint32_t generator;

    OrdinalList integers; /* the machine's constants */
    OrdinalList floats;
    OrdinalList times;
    int64_t longest_time;

    Trace actions;     /* one step of each kind that it can make, without values */
    uint32_t *weights; /* by action, for this walk: the sum up to and including it */
    int64_t period;    /* this walk's usual tick */
} RandomHost;

void random_host_init(RandomHost *host, Arena *arena, const Machine *machine, ClaimList claims,
                      HostTicks ticks, uint32_t seed);
/* Starts the machine anew and drives it, until a watched claim breaks or for about so much work at
 * most. The trace lasts until the next walk. */
Trace random_host_walk(RandomHost *host, uint64_t work);

#endif
