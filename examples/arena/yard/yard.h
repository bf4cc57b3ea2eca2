/* The yard scene. It has no machines of its own: each actor is a plugin, and can appear in any
 * scene. An actor's position is where its feet are. */
#ifndef ARENA_YARD_YARD_H
#define ARENA_YARD_YARD_H

#include "world/plugin.h"

extern const Scene yard_scene;

/* Heights are above the ground that lies under the actor's home. In a scene that is seen from
 * above, the ground is the row of its home. */
float yard_height(const Agent *actor);
void yard_set_height(Agent *actor, float height);
/* Moves sideways. Where that ground ends or a wall stands it returns false, and stays. */
bool yard_shift(Agent *actor, float distance);
/* Follows the parabola of its upward speed, down to the ground. */
void yard_fall(Agent *actor, float gravity, float seconds);

#endif
