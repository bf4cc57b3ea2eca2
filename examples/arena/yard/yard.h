/* The yard scene. It has no machines of its own: each actor is a plugin, a shared object that is
 * named after its machine and defines `arena_plugin`. Plugins call the host's functions directly.
 *
 * An actor's position is where its feet are. */
#ifndef ARENA_YARD_YARD_H
#define ARENA_YARD_YARD_H

#include "world/world.h"

enum { TAG_BALL = 1, TAG_PET = 2 };

/* The first two members never change, so that a host can turn down any other release's plugin. */
typedef struct Plugin {
    uint32_t version;
    uint32_t layout;
    const Kind *kind;
} Plugin;

#define PLUGIN_VERSION 1
#define PLUGIN_LAYOUT \
    ((uint32_t)(sizeof(World) * 65599 + sizeof(Agent) * 257 + sizeof(Kind)) * FSMRT_TABLE_FORMAT)

extern const Plugin arena_plugin;

#define DEFINE_PLUGIN(kind) const Plugin arena_plugin = {PLUGIN_VERSION, PLUGIN_LAYOUT, &(kind)}

extern const Scene yard_scene;

/* Heights are above the ground that lies under the actor's home. */
float yard_height(const Agent *actor);
void yard_set_height(Agent *actor, float height);
/* Moves sideways. Where that ground ends or a wall stands it returns false, and stays. */
bool yard_shift(Agent *actor, float distance);
/* Follows the parabola of its upward speed, down to the ground. */
void yard_fall(Agent *actor, float gravity, float seconds);

#endif
