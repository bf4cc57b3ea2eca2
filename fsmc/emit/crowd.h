/* The code that --crowd adds. */
#ifndef FSMC_EMIT_CROWD_H
#define FSMC_EMIT_CROWD_H

#include "emit/writer.h"
#include "fuse/crowd.h"

/* crowd.c */
void write_crowd_header(Writer *writer);
void write_crowd_source(Writer *writer);

typedef struct PassUses {
    const bool *columns; /* numbered as in fuse/lanes.h */
    bool dt;
} PassUses;

/* crowd_pass.c: NAME_fsm_pass, which ticks one vector of members and returns the woken lanes. */
PassUses write_crowd_pass(Writer *writer, const Crowd *crowd);

#endif
