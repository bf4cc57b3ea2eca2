/* What the arena's tests share: one world at a time, made from a map in the test's own text. */
#ifndef TESTS_ARENA_STAGE_H
#define TESTS_ARENA_STAGE_H

#include "../unit/unit.h"

#undef fail /* an old name in check.h, which the arena uses too */

#include "host/game.h"

/* With a NULL map, the scene's own. The world lasts until the next is made, or the test ends. */
World *stage(const char *scene, const char *map, Setup setup);
World *stage_usual(const char *scene, const char *map);
/* The message with which a map is refused. */
const char *refusal(const char *scene, const char *map);
/* A game that is ready to be prepared or loaded. */
Game *empty_game(void);
/* Registers the clearing up. */
void use_stage(TCase *tests);

/* The machine's agent with this number among its kind, from 0. */
Agent *nth(World *world, const char *machine, unsigned number);
Agent *the(World *world, const char *machine);
bool is_in(const Agent *agent, const char *state);
float field_of(const Agent *agent, const char *name);
void set_field(Agent *agent, const char *name, float value);

float now(const World *world);
void run_for(World *world, float seconds);
/* Ticks until the state is active, and returns how many seconds that took. Fails after `most`. */
float wait_for(const Agent *agent, const char *state, float most);

#endif
