/* How a run stands, and what has gone wrong. page/source.js gives the types. Each function returns
 * a new reference. */
#ifndef FSMC_VIEW_STATUS_H
#define FSMC_VIEW_STATUS_H

#include "view/history.h"
#include "view/json.h"

/* A list of Faults. */
json_t *describe_errors(const Diagnostics *diagnostics);
/* Status, for a run that will not change. */
json_t *describe_status(const History *history, const char *title);

#endif
