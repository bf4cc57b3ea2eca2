/* Writes counterexamples as scripts, and confirms each by playing it as `fsmc run` would. */
#ifndef FSMC_VERIFY_REPORT_REPLAY_H
#define FSMC_VERIFY_REPORT_REPLAY_H

#include "verify/verify.h"

/* One call, or the same tick several times. */
typedef struct ScriptStep {
    const char *setup; /* whole lines of `set`, `at` and `choose` */
    const char *call;  /* without a line end */
    uint32_t times;
} ScriptStep;

typedef VECTOR(ScriptStep) ScriptStepList;

/* A whole line of `set`, for an input or else for a function's answer. */
void text_setting(Buffer *out, const Machine *machine, const Field *input, const Function *function,
                  Value value);
/* A whole line of `choose`. */
void text_choice(Buffer *out, const Machine *machine, const Type *type, Value value);
/* A send if there is an event; or else a tick, or with a negative length the start. */
void text_host_call(Buffer *out, const Machine *machine, const Event *event, const Value *arguments,
                    int64_t length);

typedef struct Witness {
    ScriptStepList path;
    uint64_t calls_to_break; /* the claim is false after so many calls, and after each later one */
    ScriptStepList loop;     /* for an `eventually`: what can then repeat for ever */
    /* Whether the machine is where the path, and the loop, should end. NULL for a safety claim. */
    bool (*has_arrived)(const void *context, const Instance *instance);
    const void *context;
    TickList trap_ticks; /* for a `possible` that is known to be stuck only with these ticks */
    /* Set by the replay of an `eventually`: inside a tick of the loop, its condition was true. */
    bool steps_over;
} Witness;

/* The script, with comments that say how it breaks the claim; NULL if playing it shows no break. */
const char *replay_witness(Arena *arena, const Machine *machine, const Claim *claim,
                           Witness *witness);

#endif
