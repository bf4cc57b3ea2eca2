/* What a guard or an effect costs to copy, and whether it looks at the active states. */
#ifndef FSMC_FUSE_SURVEY_H
#define FSMC_FUSE_SURVEY_H

#include "tables/tables.h"

typedef struct Survey {
    size_t weight;
    bool reads_active;
} Survey;

Survey survey_guard(const Guard *guard);
Survey survey_effect(const Effect *effect);

#endif
