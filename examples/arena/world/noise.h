/* Sound. It fades with distance, and a wall in the way halves it. */
#ifndef ARENA_WORLD_NOISE_H
#define ARENA_WORLD_NOISE_H

#include "world/agent.h"

/* Sends `noise(loudness, x, y)` to each other agent within `reach` that has one of the tags. */
void noise_make(const Agent *source, float loudness, float reach, uint32_t listeners);
/* Sends them `called(x, y)`, about a place; a voice is heard whatever is in the way. */
void noise_call(const Agent *source, Vec place, float reach, uint32_t listeners);

#endif
