/* What a log holds of a machine, and in which order. The C that records and the replay both follow
 * this. It goes by the source's own order and not by the tables, so logs outlive a change to those.
 */
#ifndef FSMC_TABLES_LOG_LAYOUT_H
#define FSMC_TABLES_LOG_LAYOUT_H

#include "tables/tables.h"

/* It is in a snapshot if its state is active. That of a delayed event belongs to the machine. */
typedef struct LoggedTimer {
    const State *state;
    size_t timer;
} LoggedTimer;

typedef struct LogLayout {
    /* Those that are neither opaque nor internal. The generator, if any, counts as one after them.
     */
    VECTOR(const Field *) fields;
    VECTOR(const Function *) answering; /* queries and actions whose answers are not opaque */
    VECTOR(LoggedTimer) timers;
    StateList stopwatches; /* those that the C has */

    /* Hashes, by which a replay knows the machine. Logs of one shape can be decoded alike. */
    uint32_t name;
    uint32_t shape;
    uint32_t text;
} LogLayout;

LogLayout log_layout(Arena *arena, const Tables *tables);

static inline bool is_logged(const Type *type)
{
    return type->kind != TYPE_OPAQUE;
}

#endif
