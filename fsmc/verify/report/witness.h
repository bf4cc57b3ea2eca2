/* Turns a counterexample in a scripted slice into the commands that make the whole machine follow
 * it. */
#ifndef FSMC_VERIFY_REPORT_WITNESS_H
#define FSMC_VERIFY_REPORT_WITNESS_H

#include "verify/search/counterexample.h"
#include "verify/verify.h"

/* One call, or the same tick several times. */
typedef struct ScriptStep {
    const char *setup; /* whole lines of `set` and `choose` */
    const char *call;  /* without a line end */
    uint32_t times;
} ScriptStep;

typedef VECTOR(ScriptStep) ScriptStepList;

typedef struct Witness {
    ScriptStepList path;
    ScriptStepList loop;
} Witness;

Witness witness_find(Arena *arena, const Search *search, const Counterexample *counterexample);

/* The script that breaks the claim, with comments that say how; NULL if playing it shows no break.
 * The search must be of a scripted slice. */
const char *replay_counterexample(Arena *arena, const Search *search,
                                  const Counterexample *counterexample, const Claim *claim);

#endif
