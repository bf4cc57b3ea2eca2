/* Facts about guards, effects and leaves that decide what can be done at compile time. */
#ifndef FSMC_FUSE_SURVEY_H
#define FSMC_FUSE_SURVEY_H

#include "tables/tables.h"

/* What something costs to copy, and what it can see and stir. */
typedef struct Survey {
    size_t weight;
    bool reads_active;
    bool calls_action;
} Survey;

Survey survey_guard(const Guard *guard);
Survey survey_effect(const Effect *effect);

bool is_leaf(const State *state);
/* Whether it is a leaf, and the only active one whenever it is active. */
bool is_sole_leaf(const State *state);
/* Whether a `when` with this guard already has its way in a sole leaf. */
bool is_held(const Guard *guard, const State *leaf);
/* The states and rows that a search from a leaf may pass. */
size_t rows_around(const Tables *tables, const State *leaf);

#endif
