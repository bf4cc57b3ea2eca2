/* All that there is to say of single steps, which is too much to keep for a whole run: what was
 * tried and why it was passed over, what was done, and the values and timers afterwards. */
#ifndef FSMC_VIEW_DETAIL_H
#define FSMC_VIEW_DETAIL_H

#include "view/history.h"
#include "view/json.h"

typedef VECTOR(size_t) StepNumberList;

/* A list of Details, as page/source.js has them. The steps must exist, and be in rising order. */
json_t *describe_steps(History *history, StepNumberList steps);

#endif
