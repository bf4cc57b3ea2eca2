/* Ticks a world until its limit or an interrupt. */
#include "host/run.h"

#include <signal.h>
#include <time.h>

/* A signal handler has nowhere else to leave word. */
static volatile sig_atomic_t caught;

static void catch_signal(int number)
{
    caught = number;
}

void run_catch_signals(void)
{
    const struct sigaction action = {.sa_handler = catch_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
    signal(SIGXFSZ, SIG_IGN); /* a write fails instead, and is reported */
}

int run_signal(void)
{
    return caught;
}

bool run_is_over(const Run *run)
{
    return caught || run->ticks == run->limit || run->world->ticks == UINT32_MAX;
}

static double processor_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void run_tick(Run *run)
{
    const double before = processor_seconds();
    world_tick(run->world);
    run->seconds += processor_seconds() - before;
    run->ticks++;
    if (run->recorder) {
        recorder_observe(run->recorder);
    }
}

void run_reload(Run *run)
{
    if (run->watcher) {
        watcher_poll(run->watcher, run->world);
    }
}

/* Waits until a frame is due. It reloads meanwhile, since at a low rate that is a long time. */
static void watch_until(Run *run, double due)
{
    const struct timespec pause = {.tv_nsec = 5000000};
    do {
        run_reload(run);
        watcher_print(run->watcher, stderr);
    } while (seconds_now() < due && nanosleep(&pause, NULL) == 0);
}

void run_headless(Run *run)
{
    const double start = seconds_now();
    while (!run_is_over(run)) {
        if (run->watcher) {
            watch_until(run, start + (double)run->ticks / run->world->setup.rate);
        }
        run_tick(run);
    }
}
