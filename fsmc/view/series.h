/* The values that expressions take through a run. */
#ifndef FSMC_VIEW_SERIES_H
#define FSMC_VIEW_SERIES_H

#include "view/history.h"
#include "view/json.h"

/* Reads what a script's `print` would take. Returns NULL after reporting an error. */
const Expr *read_watched(Diagnostics *diagnostics, const Machine *machine, const char *text);
/* Also in the middle of a call, without changing its course. */
Value peek_at(Instance *instance, const Expr *expr);

/* A list of Series, as page/source.js has them: one for each line of `expressions`. They begin at
 * step `from`, and go as far as can be played in so many seconds. */
json_t *describe_series(Arena *arena, History *history, const char *expressions, size_t from,
                        double seconds);

#endif
