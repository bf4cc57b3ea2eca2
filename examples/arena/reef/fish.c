/* How fish move. */
#include "reef/reef.h"

static const float FELLOW_RADIUS = 3;
static const float ELBOW_ROOM = 1.1F;

void keep_to_zone(Agent *fish, bool keeps)
{
    World *world = fish->world;
    fsmrt_pool_move(&world->pool, fish->handle,
                    keeps ? world_zone(world, fish->position) : FSMRT_NO_GROUP);
}

void swim(Agent *fish, float distance)
{
    agent_push(fish, vec_scale(fish->facing, distance));
    if (fsmrt_pool_group(&fish->world->pool, fish->handle) != FSMRT_NO_GROUP) {
        keep_to_zone(fish, true);
    }
}

float roomier_side(const Agent *fish)
{
    const float reach = fish->kind->ray * 3;
    return agent_feel(fish, 50, reach) > agent_feel(fish, -50, reach) ? 1 : -1;
}

void fall_in(Agent *fish, float degrees)
{
    Vec way = {fish->facing.x < 0 ? -0.4F : 0.4F, 0};
    const Agent *fellow = agent_nearest(fish, fish->kind->tags, FELLOW_RADIUS, THROUGH_WALLS);
    if (fellow) {
        const Vec gap = vec_from_to(fish->position, fellow->position);
        const float pull = vec_length(gap) < ELBOW_ROOM ? -0.8F : 0.4F;
        way = vec_advance(vec_add(way, fellow->facing), vec_unit(gap), pull);
    }
    agent_turn_to(fish, way, degrees);
}

void turn_for_target(Agent *fish, float sign, float degrees)
{
    agent_turn_to(fish, vec_scale(vec_from_to(fish->position, fish->last_seen), sign), degrees);
}

void turn_for_hero(Agent *fish, float sign, float degrees)
{
    const Agent *hero = agent_find(fish, fish->partner);
    if (hero) {
        agent_turn_to(fish, vec_scale(vec_from_to(fish->position, hero->position), sign), degrees);
    }
}

void bite(Agent *fish, fsmrt_handle other)
{
    Agent *victim = agent_find(fish, other);
    if (agent_tell(victim, "bitten", NULL, 0)) {
        world_show(fish->world, EFFECT_SPARK, victim->position, victim->position);
    }
}
