/* The paths of a fused step as direct code: switches and ifs, with the guards and effects written
 * out. A tail that several paths share is written once, after them all, and reached by a goto. */
#ifndef FSMC_BACKEND_C_PATHS_H
#define FSMC_BACKEND_C_PATHS_H

#include "backend/c/steps.h"

typedef struct DirectWriter {
    CWriter *writer;
    StepKind kind;
    bool is_handler;     /* the function ends the call, and copies every tail */
    bool calls_handlers; /* it only finds the handler */
    bool is_relayed;     /* it is the step of a relayed event, and relays no further */
    bool has_begun;      /* a handler has marked the instance as busy */
    bool has_stored;     /* it has stored the new leaf, ahead of the effects */
    size_t *uses;        /* by StepNode.id: the places that go on to it */
    bool *labelled;      /* likewise: some goto names it */
} DirectWriter;

DirectWriter new_direct_writer(CWriter *writer, StepKind kind);

/* Before any path is written, these count the uses of what a switch leads to, and of all that the
 * roots lead to. The second returns those nodes. */
void count_uses(DirectWriter *direct, StepCaseList cases);
StepNodeList find_shared_tails(DirectWriter *direct, StepNodeList roots);

/* Always ends in a return or a goto. */
void write_path(DirectWriter *direct, const StepNode *node, bool is_at_label);
/* `node` is NULL for the switch on the event or the timer. Its default is left open. */
void write_cases(DirectWriter *direct, const char *subject, const StepNode *node,
                 StepCaseList cases);
void write_shared_tails(DirectWriter *direct, StepNodeList nodes);

#endif
