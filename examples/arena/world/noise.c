/* Sound. */
#include "world/noise.h"

#include "world/world.h"

static GridSearch spread(const Agent *source, EffectKind kind, float reach, uint32_t listeners)
{
    world_show(source->world, kind, source->position, vec_add(source->position, (Vec){reach, 0}));
    return grid_search(&source->world->grid, source->position, reach, listeners);
}

static Agent *listener_at(const Agent *source, const GridPoint *point)
{
    return point->id == source->handle.index ? NULL : world_agent_at(source->world, point->id);
}

void noise_make(const Agent *source, float loudness, float reach, uint32_t listeners)
{
    const Vec from = source->position;
    GridSearch search = spread(source, EFFECT_NOISE, reach, listeners);
    for (const GridPoint *point; (point = grid_next(&search));) {
        const float faded = loudness * (1 - vec_distance(from, point->position) / reach);
        const float heard = agent_perceives(source, point->position, IN_LINE) ? faded : faded / 2;
        agent_tell(listener_at(source, point), "noise", (float[]){heard, from.x, from.y}, 3);
    }
}

void noise_call(const Agent *source, Vec place, float reach, uint32_t listeners)
{
    GridSearch search = spread(source, EFFECT_CALL, reach, listeners);
    for (const GridPoint *point; (point = grid_next(&search));) {
        agent_tell(listener_at(source, point), "called", (float[]){place.x, place.y}, 2);
    }
}
