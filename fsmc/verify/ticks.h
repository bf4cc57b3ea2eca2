/* The lengths of tick that a host may use, and the finite sets of them that a search tries. */
#ifndef FSMC_VERIFY_TICKS_H
#define FSMC_VERIFY_TICKS_H

#include "analysis/interval.h"
#include "fsmrt.h"
#include "model/machine.h"

/* The lengths that the host may use. An empty list stands for every length. */
typedef VECTOR(Interval) HostTicks;

/* A grid: the lengths that one search tries. */
typedef VECTOR(fsmrt_time) TickList;

/* The host's shortest length that is at least `length`; or else its longest. */
fsmrt_time host_tick_from(HostTicks host, int64_t length);

static inline bool host_has_tick(HostTicks host, int64_t length)
{
    return host_tick_from(host, length) == length;
}

/* All of the host's lengths, if they are few. Otherwise the greatest common divisor of the
 * machine's durations, or a part of it that the host has, and the host's shortest, which stands for
 * a poll between two of the instants at which timers fall due. */
TickList first_grid(Arena *arena, const Machine *machine, HostTicks host);
/* The first grid, then a shorter tick that lets timers start out of step, then longer ones that
 * skip polls. */
TickList second_grid(Arena *arena, const Machine *machine, HostTicks host);
/* The grid, and the first few of the other lengths that it lacks. */
TickList grid_with(Arena *arena, TickList grid, TickList others);
/* Whether the grid has every length of the host's. */
bool grid_is_complete(TickList grid, HostTicks host);

#endif
