/* Plays scripts on a machine: it stands in for the host, and checks expectations and assertions.
 * What happens goes to observers, and what fails goes to the diagnostics. */
#ifndef FSMC_SIM_PLAYER_H
#define FSMC_SIM_PLAYER_H

#include "base/buffer.h"
#include "sim/failures.h"

typedef enum Outcome {
    OUTCOME_FALSE,    /* its guard was, or its `for` has not run out */
    OUTCOME_HELD,     /* a true `when` whose targets are active already */
    OUTCOME_SELECTED, /* it is taken, unless OUTCOME_LOST follows */
    OUTCOME_LOST,     /* to another region's transition that exits the same states */
    OUTCOME_RANKED,   /* its weight or score was worked out, as its choice was entered */
} Outcome;

typedef struct Consideration {
    const Transition *transition;
    Outcome outcome;
    const char *values; /* that decided it, as in "n is 2"; or NULL. It lasts only for the call. */
} Consideration;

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
    /* A step begins to look for transitions. `event` is NULL if it has none. */
    void (*selecting)(Observer *observer, const Instance *instance, const Event *event);
    /* This is costly, and needs tables_build_for_scripts. */
    void (*considered)(Observer *observer, const Instance *instance, const Consideration *thought);
    /* Before an action, raise, send or cancel. `values` holds its arguments, or its delay. */
    void (*performed)(Observer *observer, const Instance *instance, const Statement *statement,
                      const Value *values);
    /* `value` is what a `print` found. */
    void (*printed)(Observer *observer, const ScriptCommand *command, const char *value);
};

typedef VECTOR(Observer *) ObserverList;

/* A result that random() is told to give. */
typedef struct Choice {
    const Type *type;
    Value value;
} Choice;

/* What a script's `save` made. */
typedef struct PlayerSave {
    const char *path; /* NULL for the checkpoint, whose bytes are those of instance_pack */
    const void *bytes;
    size_t size;
    uint32_t generator;
    const struct PlayerSave *earlier;
} PlayerSave;

typedef struct Player Player;
typedef struct PlayerHost PlayerHost;

/* May change Player.answers just before each ask. Its owner embeds it first. */
struct PlayerHost {
    void (*answer)(PlayerHost *host, Player *player, const Function *function,
                   const Value *arguments, Cue now);
};

/* How often a function was asked in one stretch between actions. */
typedef struct AskCount {
    uint64_t stretch;
    uint32_t asks;
} AskCount;

struct Player {
    Instance instance;
    Arena *arena;
    Diagnostics *diagnostics;
    ObserverList observers;
    bool (*interrupted)(void); /* once true, ends a repeated tick; may be NULL */
    PlayerHost *host;          /* or NULL */
    bool starts_itself;        /* a start is implied where a script leaves it out */
    Arena scratch;             /* for one call */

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
    const PlayerSave *saves; /* the latest first */

    /* For commands that wait for a moment inside a call. */
    Buffer cued; /* an array of ScriptCommand */
    size_t cues_played;
    uint32_t actions;     /* that this call has begun */
    uint64_t stretch;     /* changes with each call and each action */
    AskCount *ask_counts; /* by Function.index */
    uint32_t trail;       /* a hash of the actions called, as a log has it */

    /* For Observer.considered. */
    Arena words;
    uint64_t selection; /* counts the steps */
    uint64_t *tried_in; /* by Transition.index: the latest of those that tried it */
    bool *is_selected;  /* likewise: it has passed its guard, but has not been taken */
    Buffer selected;    /* an array of those */
    bool has_taken;     /* in this step */
};

/* The tables must be traced for observers to see more than calls. For a script to ask elapsed() of
 * any state, they must come from tables_build_for_scripts. */
void player_init(Player *player, Arena *arena, Diagnostics *diagnostics, const Tables *tables,
                 ObserverList observers);
/* Goes on from where the machine is. A failure is reported and flushed, and the script continues.
 */
void player_play(Player *player, const Script *script);
/* The same for one command, without the flush. What a cued one points to must last until its call.
 */
void player_command(Player *player, const ScriptCommand *command);
void player_free(Player *player);

/* All that commands change, as it is between two of them. Players must share their tables. */
typedef struct PlayerMark PlayerMark;

const PlayerMark *player_save(Player *player, Arena *arena);
void player_restore(Player *player, const PlayerMark *mark);
void player_copy(Player *to, Player *from);

#endif
