/* A machine as data: what the numbers in a trace and in a diagram stand for. page/trace.js gives
 * the types. */
#ifndef FSMC_VIEW_DESCRIBE_H
#define FSMC_VIEW_DESCRIBE_H

#include "view/json.h"

/* Returns a new reference to a MachineInfo. */
json_t *describe_machine(const Machine *machine);
/* The same as a file, for a page of the user's own. */
void export_machine(Buffer *out, const Machine *machine);

#endif
