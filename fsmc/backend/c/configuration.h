/* How generated code finds an instance's row in a table that is indexed by configuration. */
#ifndef FSMC_BACKEND_C_CONFIGURATION_H
#define FSMC_BACKEND_C_CONFIGURATION_H

#include "backend/c/writer.h"
#include "backend/fused/configurations.h"

/* What c_configuration needs, if anything. */
void write_numbering(CWriter *writer, const Configurations *configurations);
/* The row of `self` in a table that has only the first `rows`; 0 for any other. */
const char *c_configuration(CWriter *writer, const Configurations *configurations, size_t rows);
/* For a comment. */
const char *describe_leaves(CWriter *writer, StateList leaves);

#endif
