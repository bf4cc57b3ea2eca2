/* One run of a world, live or headless: how long it lasts, what it costs, and its recording. */
#ifndef ARENA_HOST_RUN_H
#define ARENA_HOST_RUN_H

#include "host/watch.h"
#include "view/record.h"

typedef struct Run {
    World *world;
    Recorder *recorder; /* or NULL */
    Watcher *watcher;   /* or NULL */
    uint32_t limit;     /* of ticks */
    uint32_t ticks;
    double seconds; /* of processor time, in the world's ticks alone */
} Run;

/* Makes an interrupt end the run in good order, with its files written. */
void run_catch_signals(void);
/* The signal that has asked for that, or 0. */
int run_signal(void);

bool run_is_over(const Run *run);
void run_tick(Run *run);
/* Takes up any machine that has been rebuilt. Call it often, even in a pause. */
void run_reload(Run *run);
/* Runs to the end: at full speed, or in real time if it is watching for edits. */
void run_headless(Run *run);

#endif
