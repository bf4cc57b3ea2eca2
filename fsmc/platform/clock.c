/* The POSIX monotonic clock. */
#include "platform/clock.h"

#include <time.h>

static const double nanoseconds = 1e9;

double clock_seconds(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / nanoseconds;
}

void clock_sleep(double seconds)
{
    const time_t whole = (time_t)seconds;
    const struct timespec length = {whole, (long)((seconds - (double)whole) * nanoseconds)};
    (void)nanosleep(&length, NULL);
}
