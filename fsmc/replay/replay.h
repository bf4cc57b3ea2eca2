/* Plays a recorded log on a Player, one call at a time, so that observers see a log as they see a
 * script. Each call is checked against what the target did. Whatever is wrong with the log goes to
 * the player's diagnostics, and the replay goes on from the next snapshot. */
#ifndef FSMC_REPLAY_REPLAY_H
#define FSMC_REPLAY_REPLAY_H

#include "replay/log.h"
#include "sim/player.h"

typedef struct ReplayListener ReplayListener;

/* Its owner embeds it first, and leaves NULL what it does not need. */
struct ReplayListener {
    /* Before each command is played: those that set things, too. */
    void (*command)(ReplayListener *listener, const ScriptCommand *command);
    /* A call, such as "send event 3", from a version of the machine that is too different to play.
     */
    void (*undecoded)(ReplayListener *listener, const char *text);
};

typedef struct ReplayOptions {
    const char *name;    /* of the log, for messages */
    bool picks_instance; /* otherwise it is the log's first of the player's machine */
    uint32_t instance;
    ReplayListener *listener; /* or NULL */
} ReplayOptions;

typedef struct Replay Replay;

/* The player must be new. The replay must be freed. */
Replay *replay_new(Arena *arena, Player *player, ReplayOptions options);
void replay_free(Replay *replay);

/* Adds to the log. Once it is complete, a call that it cuts short is played and reported. */
void replay_feed(Replay *replay, const void *bytes, size_t length);
void replay_complete(Replay *replay);

typedef enum ReplayStep {
    REPLAY_CALL,    /* one was played; its ScriptCommand lasts until the next step */
    REPLAY_JUMP,    /* the player took a snapshot's state: at first, and after a gap or a fault */
    REPLAY_WAITING, /* for more bytes */
    REPLAY_ENDED,
} ReplayStep;

ReplayStep replay_step(Replay *replay);

/* A place between two steps, with the player's state there. */
typedef struct ReplayMark ReplayMark;

const ReplayMark *replay_mark(const Replay *replay, Arena *arena);
/* What was reported the first time is not reported again. */
void replay_seek(Replay *replay, const ReplayMark *mark);

typedef VECTOR(uint32_t) InstanceIdList;

/* The ids that the log has so far for the player's machine. The one that is played is among them.
 */
InstanceIdList replay_instances(const Replay *replay);
/* That one, once there is any. */
uint32_t replay_instance(const Replay *replay);

/* Whether every snapshot so far is from the version of the machine that the player has. */
bool replay_is_of_this_version(const Replay *replay);

#endif
