/* The code that --crowd adds. */
#ifndef FSMC_BACKEND_CROWD_CROWD_H
#define FSMC_BACKEND_CROWD_CROWD_H

#include "backend/c/writer.h"
#include "backend/crowd/plan.h"

/* functions.c */
void write_crowd_header(CWriter *writer);
void write_crowd_source(CWriter *writer);

typedef struct PassUses {
    const bool *columns; /* numbered as in lanes.h */
    bool dt;
    bool steps;
} PassUses;

/* pass.c: NAME_fsm_pass, which ticks one vector of members and returns the woken lanes. */
PassUses write_crowd_pass(CWriter *writer, const Crowd *crowd);

#endif
