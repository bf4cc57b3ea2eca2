/* Refuses a machine whose long names would make its C too large to hold. */
#ifndef FSMC_COMPILER_NAME_BUDGET_H
#define FSMC_COMPILER_NAME_BUDGET_H

#include "base/diagnostics.h"
#include "model/machine.h"

/* Returns false after reporting an error. */
bool check_name_budget(Diagnostics *diagnostics, const Machine *machine);

#endif
