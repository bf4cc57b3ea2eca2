/* One run of one version of a machine, from a script or a log. It is played once for its words,
 * with a checkpoint every so often, and any stretch of it can then be played again. */
#ifndef FSMC_VIEW_HISTORY_H
#define FSMC_VIEW_HISTORY_H

#include "replay/replay.h"
#include "view/trace.h"

/* A run is played in moves: a command of a script, one tick of a repeated one, or a log's call. */
typedef struct HistoryPlace {
    size_t moves;
    size_t command;
    uint32_t ticks; /* of that command, already made */
} HistoryPlace;

typedef struct Bookmark {
    HistoryPlace place;
    size_t steps;
    const PlayerMark *player; /* for a script */
    const ReplayMark *replay; /* for a log */
} Bookmark;

/* A failed expectation or claim, or a fault in the log. */
typedef struct StepFault {
    const Diagnostic *diagnostic;
    size_t step;
} StepFault;

typedef struct History {
    Arena arena;
    Diagnostics diagnostics;
    const Machine *machine;
    Player player;
    Tracer tracer;
    Observer *observers[2]; /* the tracer, and whoever sees steps again */

    VECTOR(ScriptCommand) commands;
    Replay *replay;               /* or NULL */
    const ScriptCommand *command; /* that is being played; NULL for a log */
    ReplayOptions options;
    HistoryPlace place;

    size_t moves; /* these two: as far as it has ever been played */
    size_t steps;
    VECTOR(Bookmark) bookmarks;
    VECTOR(StepFault) faults;
} History;

/* `log` is NULL for a run of commands. The machine must outlast the history. */
History *history_new(const Machine *machine, const ReplayOptions *log);
void history_free(History *history);
void history_add_script(History *history, const Script *script);

/* Plays what is new, for so many seconds at most. Returns true if it left some unplayed. */
bool history_advance(History *history, double seconds);
void history_play_all(History *history);

/* Plays the run again from before `step` until that step is over. It goes on from the last visit
 * where that is quicker, so steps are best visited in order. `observer` may be NULL. */
void history_visit(History *history, size_t step, StepListener *listener, Observer *observer);
/* Makes a visit go on until a later step is over, and passes by none. */
void history_play_on(History *history, size_t step);
/* The next visit must not go on from the last, since it has other listeners. */
void history_end_visits(History *history);

/* Adds the commands that lead to the end of the move in which a step lies. `log` is what the
 * replay was fed, if there is one. */
void history_write_script(History *history, const Buffer *log, size_t step, Buffer *out);
/* Of a tick's text, without the "repeat N" of one that is made several times. */
size_t tick_text_length(const ScriptCommand *tick);

#endif
