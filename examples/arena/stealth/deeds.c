/* What the agents of the stealth scene can do to each other. */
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

void take_item(Agent *agent, Agent *loot)
{
    if (loot) {
        world_show(agent->world, EFFECT_SPARK, loot->position, loot->position);
        agent_tell(loot, "take", NULL, 0);
    }
}

/* A bot's partner is the item that it has shunned. */
static const Agent *nearest_item(const Agent *agent)
{
    const Agent *shunned = world_agent(agent->world, agent->partner);
    const Agent *nearest = NULL;
    GridSearch search =
        grid_search(&agent->world->grid, agent->position, agent->kind->sight, TAG_ITEM);
    for (const GridPoint *point; (point = grid_next(&search));) {
        const Agent *loot = world_agent_at(agent->world, point->id);
        if (loot && loot != shunned && !loot->hidden &&
            agent_distance(agent, loot) < agent_distance(agent, nearest) &&
            agent_perceives(agent, loot->position, IN_LINE)) {
            nearest = loot;
        }
    }
    return nearest;
}

void pick_item(Agent *agent)
{
    agent_set_target(agent, nearest_item(agent));
}

bool sees_an_item(const Agent *agent)
{
    return nearest_item(agent) != NULL;
}
