/* Making a world from a level. Entities are made by their machines' names, and their fields set by
 * name, through reflection: a new machine or field needs no code here. */
#ifndef ARENA_WORLD_CREATE_H
#define ARENA_WORLD_CREATE_H

#include "world/world.h"

/* Finds a kind by its machine's name, whether the scene's own or not; or says why not. */
typedef const Kind *(*KindFinder)(void *context, const char *name, Problem *problem);

/* Readies a zeroed world that has been given its scene, setup and level, and checks every entity.
 * It has no agents yet. Free it whether or not this succeeds. */
bool world_prepare(World *world, KindFinder find_kind, void *context, Problem *problem);
/* Adds and starts the map's agents, and as many more as the setup asks for. */
bool world_populate(World *world, Problem *problem);
void world_free(World *world);

/* Whether a world could run the kind's machine. */
bool kind_is_fit(const Kind *kind, Problem *problem);
/* Between frames: moves all of a species to another build of its machine, or changes nothing. */
bool world_revise(World *world, Species *species, const Kind *kind, fsmrt_report report,
                  void *context, Problem *problem);

/* Adds an agent as a line of the map describes it, not yet started. NULL if the pool is full. */
Agent *world_spawn_entity(World *world, uint32_t entity, Vec position);

#endif
