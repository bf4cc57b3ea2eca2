/* Facts about guards, effects and leaves that decide what can be done at compile time. */
#ifndef FSMC_BACKEND_FUSED_COST_H
#define FSMC_BACKEND_FUSED_COST_H

#include "backend/fused/graph.h"

/* Estimates of Thumb code at -Os, by which the smaller of two designs is chosen. */
enum { POINTER_BYTES = 4, CASE_BYTES = 4 };

typedef struct CodeCost {
    size_t weight; /* in statements and expression nodes */
    size_t bytes;
    bool reads_active;
    bool calls_action;
} CodeCost;

CodeCost guard_cost(const Guard *guard);
CodeCost effect_cost(const Effect *effect);
/* Of one node as direct code. */
size_t node_weight(const Tables *tables, const StepNode *node);
size_t node_bytes(const Tables *tables, const StepNode *node);
/* Whether its statements can be compiled apart from each other. */
bool block_can_be_split(const Block *block);

/* Whether a `when` with this guard already has its way while these leaves are active. */
bool is_held(const Guard *guard, StateList leaves);
/* The states and rows that a search from these leaves may pass. */
size_t rows_around(const Tables *tables, StateList leaves);

#endif
