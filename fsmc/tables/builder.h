/* What the parts of tables_build share. */
#ifndef FSMC_TABLES_BUILDER_H
#define FSMC_TABLES_BUILDER_H

#include "base/buffer.h"
#include "base/map.h"
#include "tables/tables.h"

typedef struct TableBuilder {
    Arena *arena;
    const Machine *machine;
    Tables *tables;
    Stopwatch least_stopwatch; /* states that need less than this get none */
    bool drops_claims;
    bool names_guards; /* each transition gets a guard of its own */
    Map guard_ids;     /* by key */
    Map effect_ids;
    Buffer key;
} TableBuilder;

/* Gives regions, timers, stopwatches, histories, queues and done events their places. */
void lay_out(TableBuilder *builder);

/* The id of this guard or effect, or of an equal one; 0 for one that does nothing. */
uint32_t guard_id(TableBuilder *builder, Guard guard);
uint32_t effect_id(TableBuilder *builder, Effect effect);
/* Renumbers the effects so that the plain ones come first. */
void sort_effects(TableBuilder *builder);

#endif
