/* Blows and shots. */
#include "stealth/stealth.h"

static const float SHOT_LOUDNESS = 220;
static const float SHOT_REACH = 20;

void strike(Agent *agent, float damage)
{
    Agent *target = agent_find(agent, agent->target);
    if (target) {
        world_show(agent->world, EFFECT_SPARK, target->position, target->position);
        agent_tell(target, "hit", (float[]){damage, agent->position.x, agent->position.y}, 3);
    }
}

void shoot(Agent *agent, float damage)
{
    const Agent *target = agent_find(agent, agent->target);
    const bool hits = target && damage > 0;
    const float stray = target && !hits ? 9 : 0; /* degrees */
    const Vec aim =
        target ? vec_unit(vec_from_to(agent->position, target->position)) : agent->facing;
    const Vec direction = vec_rotate(aim, stray);
    const float range = terrain_cast(&agent->world->terrain, agent->position, direction,
                                     hits ? agent_distance(agent, target) : SHOT_REACH, FOR_EYES);
    world_show(agent->world, EFFECT_SHOT, agent->position,
               vec_advance(agent->position, direction, range));
    if (hits) {
        strike(agent, damage);
    }
    noise_make(agent, SHOT_LOUDNESS, SHOT_REACH, TAG_SOLDIER);
}
