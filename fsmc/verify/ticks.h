/* The lengths of tick that a search tries unless it is told others. */
#ifndef FSMC_VERIFY_TICKS_H
#define FSMC_VERIFY_TICKS_H

#include "fsmrt.h"
#include "model/machine.h"

typedef VECTOR(fsmrt_time) TickList;

/* The greatest common divisor of the machine's durations, and zero, which stands for a poll between
 * two of the instants at which timers can fall due. */
TickList default_ticks(Arena *arena, const Machine *machine);

#endif
