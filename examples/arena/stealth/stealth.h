/* The stealth scene: the senses and muscles that its machines call, beyond those of every agent. */
#ifndef ARENA_STEALTH_STEALTH_H
#define ARENA_STEALTH_STEALTH_H

#include "world/noise.h"
#include "world/world.h"

enum { TAG_DEFENDER = TAG_GUARD | TAG_SOLDIER };

extern const Scene stealth_scene;

/* Places to go. Each plans a way, which agent_step or agent_travel then follows. */

/* Waypoints come from the agent's line of the map; without any, its home is the only one. */
uint8_t route_length(const Agent *agent);
void go_to_waypoint(Agent *agent, uint8_t waypoint);
/* A place about `distance` from `centre` and in a clear line to it, as near the bearing as the
 * walls allow. It is never the centre itself: failing all else, the agent stays where it is. */
void go_near(Agent *agent, Vec centre, float bearing, float distance);
/* Around where the target was last seen, by so many degrees. */
void go_around_target(Agent *agent, float degrees, float distance);
/* The nearest place that the target could not see, at least `distance` from it. */
void go_to_cover(Agent *agent, float distance);
void go_to_station(Agent *agent);
/* `share`, from 0 to 1, picks among all the items that are there to be had. */
void go_to_any_item(Agent *agent, float share);

/* Fighting. Both send `hit(damage, x, y)`, with where the blow came from. */
void strike(Agent *agent, float damage);
/* With no damage it is a miss. Soldiers hear it either way. */
void shoot(Agent *agent, float damage);

/* Sends the item `take`. */
void take_item(Agent *agent, Agent *loot);
/* Makes the nearest item in sight the agent's target, leaving out the one that it has shunned. */
void pick_item(Agent *agent);
bool sees_an_item(const Agent *agent);

/* Replaces each dead soldier with a new one at its home. */
void relieve_the_fallen(World *world);
/* Gives the intruder the machine that plays it when nobody else does. */
void hire_autopilot(Agent *agent);
/* Plans the autopilot's next leg, once the intruder has walked this one. */
void steer_intruder(Agent *pilot);

#endif
