/* A fused step: what partial evaluation leaves of the runtime for one trigger. It is a directed
 * acyclic graph of tests and moves. Nodes are hash-consed, so two that do the same from there on
 * are one, and steps share their tails.
 *
 * Every guard is asked before any effect runs. */
#ifndef FSMC_BACKEND_FUSED_GRAPH_H
#define FSMC_BACKEND_FUSED_GRAPH_H

#include "base/buffer.h"
#include "base/map.h"
#include "tables/tables.h"

typedef enum StepArray {
    ARRAY_ACTIVE, /* the instance's deepest active state of each region */
    ARRAY_MEMORY, /* the instance's histories */
    ARRAY_CHOICE, /* local to a step and 0 at its start: the transition that each region selected */
} StepArray;

typedef enum StepNodeKind {
    STEP_RETURN,  /* `value` is FSMRT_IGNORED, FSMRT_HANDLED or FSMRT_DEFERRED */
    STEP_UNKNOWN, /* over the budget, so left to the runtime; nothing has been changed so far */
    STEP_GUARD,   /* `next` if guard `value` does not fail, or else `otherwise` */
    STEP_IN,      /* `next` if state `value` is active, or else `otherwise` */
    STEP_SWITCH,  /* the case for array[place], or else `otherwise`, which is never NULL */
    STEP_EFFECT,  /* run effect `value` */
    STEP_STORE,   /* array[place] = value */
    STEP_COPY,    /* memory[place] = active[value] */
    STEP_DONE,    /* raise the `done` whose event id is `value` */
    STEP_FINISH,  /* the machine stops running */
} StepNodeKind;

typedef struct StepNode StepNode;

typedef struct StepCase {
    uint32_t value;
    const StepNode *then;
} StepCase;

typedef VECTOR(StepCase) StepCaseList;

struct StepNode {
    StepNodeKind kind;
    StepArray array;
    uint32_t place;
    uint32_t value;
    const StepNode *next;
    const StepNode *otherwise;
    StepCaseList cases; /* by rising value; none leads to `otherwise` */
    /* Something from here on can tell which states are active in the middle of the step. */
    bool observes;
    size_t id; /* greater than that of every node that it leads to */
};

typedef VECTOR(const StepNode *) StepNodeList;

typedef struct StepGraph {
    Arena *arena;
    StepNodeList nodes; /* by id */
    Map interned;
} StepGraph;

/* The graph's node that equals this one; a test whose outcomes are all alike is left out. A switch
 * may be given with its cases in any order, and with no `otherwise` if no other value can occur. */
const StepNode *graph_add(StepGraph *graph, StepNode node);
const StepNode *graph_return(StepGraph *graph, fsmrt_result result);

/* What `node` does if the first region's deepest active state is `leaf`. */
const StepNode *step_in_leaf(const StepNode *node, size_t leaf);
bool step_does_nothing(const StepNode *node);

/* For loops over all that a node leads to. */
size_t successor_count(const StepNode *node);
const StepNode *successor(const StepNode *node, size_t index);
/* Every node that the roots lead to, and the roots, each before all that it leads to. */
StepNodeList steps_reached(Arena *arena, const StepGraph *graph, StepNodeList roots);

#endif
