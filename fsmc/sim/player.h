/* Plays scripts on a machine: it stands in for the host, and checks expectations and assertions.
 * What happens goes to observers, and what fails goes to the diagnostics. */
#ifndef FSMC_SIM_PLAYER_H
#define FSMC_SIM_PLAYER_H

#include "base/buffer.h"
#include "sim/failures.h"

typedef struct Observer Observer;

/* Sees each start, send, tick and stop; a repeated tick is one. Its owner embeds it first, and
 * leaves NULL what it does not need. */
struct Observer {
    void (*begin)(Observer *observer, const Instance *instance, const ScriptCommand *command);
    void (*notice)(Observer *observer, const Instance *instance, const Notice *notice);
    void (*end)(Observer *observer, const Instance *instance, const ScriptCommand *command,
                fsmrt_result result);
    /* Comes before the end of a send that was ignored, for each transition that was passed over.
     * It `matched` if its own guard was what failed. `values` is what was read, or NULL. */
    void (*turned_down)(Observer *observer, const Instance *instance, const Transition *transition,
                        bool matched, const char *values);
    /* Comes every so often in a tick that takes much work. `share` is above 0, and 1 at its end. */
    void (*advance)(Observer *observer, const ScriptCommand *command, double share);
};

typedef VECTOR(Observer *) ObserverList;

/* A result that random() is told to give. */
typedef struct Choice {
    const Type *type;
    Value value;
} Choice;

typedef struct Player {
    Instance instance;
    Arena *arena;
    Diagnostics *diagnostics;
    ObserverList observers;
    bool (*interrupted)(void); /* once true, ends a repeated tick; may be NULL */

    uint64_t
        commands_run;    /* starts, sends, ticks and stops; after the first, none implies a start */
    fsmrt_result result; /* of the last start, send, tick or stop */
    Buffer calls;        /* that it made, as `expect calls` lists them */
    FailureList failures; /* that it caused */

    /* For Observer.advance. */
    const ScriptCommand *ticking; /* or NULL */
    uint32_t ticks_made;
    uint32_t pulses;

    Value *answers; /* by Function.index: of queries, and of actions that have results */
    uint32_t generator;
    VECTOR(Choice) choices;
    size_t choices_used;
} Player;

/* The tables must be traced for observers to see more than calls. For a script to ask elapsed() of
 * any state, they must come from tables_build_for_scripts. */
void player_init(Player *player, Arena *arena, Diagnostics *diagnostics, const Tables *tables,
                 ObserverList observers);
/* Goes on from where the machine is. A failure is reported and flushed, and the script continues.
 */
void player_play(Player *player, const Script *script);
void player_free(Player *player);

#endif
