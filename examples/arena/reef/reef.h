/* The reef scene: the senses and muscles that its machines call, beyond those of every agent. */
#ifndef ARENA_REEF_REEF_H
#define ARENA_REEF_REEF_H

#include "world/world.h"

extern const Scene reef_scene;

/* Moves straight ahead. A fish that belongs to a zone joins the one that it swims into. */
void swim(Agent *fish, float distance);
/* Makes a fish belong to the zone that it is in, and freeze with it; or to none. */
void keep_to_zone(Agent *fish, bool keeps);
/* 1 if there is more room clockwise of straight ahead, and otherwise -1. */
float roomier_side(const Agent *fish);
/* Turns by up to so many degrees: to swim level, and alongside its nearest fellow. */
void fall_in(Agent *fish, float degrees);
/* Turns by up to so many degrees: toward where its target was, or away with a negative `sign`. */
void turn_for_target(Agent *fish, float sign, float degrees);
/* The same for a predator and the hero, whom it keeps as its partner while he is in sight. */
void turn_for_hero(Agent *fish, float sign, float degrees);
/* Sends `bitten` to another, if it is there. */
void bite(Agent *fish, fsmrt_handle other);

/* Adds fish near random spawn points, until the pool is full. */
void hatch(World *world, bool predators, uint32_t count);

#endif
