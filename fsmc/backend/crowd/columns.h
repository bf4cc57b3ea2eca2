/* How a crowd keeps its members, and the C that copies one out to an instance and back. */
#ifndef FSMC_BACKEND_CROWD_COLUMNS_H
#define FSMC_BACKEND_CROWD_COLUMNS_H

#include "backend/c/writer.h"
#include "backend/crowd/plan.h"

/* One column, and the place in an instance that it holds. */
typedef struct MemberColumn {
    const char *type;
    const char *member; /* the same in a crowd and in an instance */
    size_t width;       /* values for each member, if the instance has an array of them */
} MemberColumn;

typedef VECTOR(MemberColumn) MemberColumnList;

/* Whether the user's C runs during a call, and so may call the crowd again. */
bool calls_c(const CWriter *writer);
/* The fields in order, and then the private parts but for the row and the deferred events. */
MemberColumnList list_columns(CWriter *writer);

void write_crowd_type(CWriter *writer);
/* NAME_fsm_lay_out, NAME_fsm_load and NAME_fsm_store. */
void write_column_functions(CWriter *writer, const Crowd *crowd);

#endif
