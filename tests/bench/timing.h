/* Clocks for the benchmarks, in nanoseconds. */
#ifndef TESTS_BENCH_TIMING_H
#define TESTS_BENCH_TIMING_H

#include <time.h>

static inline double read_clock(clockid_t clock)
{
    const double per_second = 1e9;
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * per_second + (double)now.tv_nsec;
}

/* Stands still while another program has the processor. */
static inline double thread_time(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

#endif
