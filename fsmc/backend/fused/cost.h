/* Facts about guards, effects and leaves that decide what can be done at compile time. */
#ifndef FSMC_BACKEND_FUSED_COST_H
#define FSMC_BACKEND_FUSED_COST_H

#include "tables/tables.h"

/* What something costs to copy, and what it can see and stir. */
typedef struct CodeCost {
    size_t weight;
    bool reads_active;
    bool calls_action;
} CodeCost;

CodeCost guard_cost(const Guard *guard);
CodeCost effect_cost(const Effect *effect);

/* Whether a `when` with this guard already has its way while these leaves are active. */
bool is_held(const Guard *guard, StateList leaves);
/* The states and rows that a search from these leaves may pass. */
size_t rows_around(const Tables *tables, StateList leaves);

#endif
