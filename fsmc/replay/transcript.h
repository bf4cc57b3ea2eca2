/* Writes a replay down as a script that does the same under `fsmc run`. */
#ifndef FSMC_REPLAY_TRANSCRIPT_H
#define FSMC_REPLAY_TRANSCRIPT_H

#include "replay/replay.h"

typedef struct Transcript {
    ReplayListener listener; /* for the replay */
    Arena *arena;
    Buffer *text;
    const Player *player;
    uint32_t *leaves; /* by region, as the script last expected them */
    bool has_started; /* the script has a command after which none implies a start */
} Transcript;

Transcript transcript_begin(Arena *arena, Buffer *text, const Player *player);
/* After each step of the replay. */
void transcript_add_step(Transcript *transcript, ReplayStep step);

#endif
