/* Steps worked out at compile time, by partial evaluation of the runtime. See graph.h for what they
 * look like. They cover history, `done`, finals and `defer`; queues, timers and settling stay with
 * fsmrt_calls.h, which takes one step after another. */
#ifndef FSMC_BACKEND_FUSED_FUSE_H
#define FSMC_BACKEND_FUSED_FUSE_H

#include "backend/fused/graph.h"

/* Keeps the C within what a compiler digests in seconds. Weight is counted in tests, moves,
 * statements and expression nodes. What is asked for after it is spent is STEP_UNKNOWN. */
enum { FUSE_WEIGHT_BUDGET = 60000 };

typedef struct Fuser Fuser;

Fuser *new_fuser(Arena *arena, const Tables *tables);
/* Covers what a history can hold after loading a save that an older version of the machine made. */
void fuser_expect_saves(Fuser *fuser);
const StepGraph *fuser_graph(const Fuser *fuser);

/* The step for a trigger, in any configuration of a running machine. For one that only runs each
 * active state's effect, such as FSMRT_ON_DURING, the result means nothing. */
const StepNode *fuse_step(Fuser *fuser, uint32_t trigger);
/* Only the result of the step for FSMRT_ON_ALWAYS. */
const StepNode *fuse_look(Fuser *fuser);
const StepNode *fuse_start(Fuser *fuser);
const StepNode *fuse_stop(Fuser *fuser);

#endif
