/* Facts about guards, effects and leaves that decide what can be done at compile time. */
#ifndef FSMC_BACKEND_FUSED_SURVEY_H
#define FSMC_BACKEND_FUSED_SURVEY_H

#include "tables/tables.h"

/* What something costs to copy, and what it can see and stir. */
typedef struct Survey {
    size_t weight;
    bool reads_active;
    bool calls_action;
} Survey;

Survey survey_guard(const Guard *guard);
Survey survey_effect(const Effect *effect);

/* Whether a `when` with this guard already has its way while these leaves are active. */
bool is_held(const Guard *guard, StateList leaves);
/* The states and rows that a search from these leaves may pass. */
size_t rows_around(const Tables *tables, StateList leaves);

#endif
