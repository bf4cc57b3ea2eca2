/* The ground of the yard. */
#include "yard/yard.h"

static int ground_row(const Agent *actor)
{
    int y = (int)actor->home.y;
    if (!actor->world->scene->is_side_view) {
        return y + 1;
    }
    while (!terrain_blocks(&actor->world->terrain, (int)actor->home.x, y, FOR_FEET)) {
        y++;
    }
    return y;
}

/* Just above the ground, so that the actor is in an open tile. */
static float ground(const Agent *actor)
{
    return (float)ground_row(actor) - 1.0F / 256;
}

float yard_height(const Agent *actor)
{
    return ground(actor) - actor->position.y;
}

void yard_set_height(Agent *actor, float height)
{
    actor->position.y = ground(actor) - fmaxf(height, 0);
}

bool yard_shift(Agent *actor, float distance)
{
    const Terrain *terrain = &actor->world->terrain;
    const float half_width = 1;
    const Vec edge = {actor->position.x + distance + copysignf(half_width, distance),
                      ground(actor)};
    const bool is_brink =
        actor->world->scene->is_side_view && terrain_is_open(terrain, (Vec){edge.x, edge.y + 1});
    if (is_brink || !terrain_is_clear(terrain, (Vec){actor->position.x, edge.y}, edge, FOR_FEET)) {
        return false;
    }
    actor->position.x += distance;
    return true;
}

void yard_fall(Agent *actor, float gravity, float seconds)
{
    const float drop = (actor->velocity.y + gravity * seconds / 2) * seconds;
    const float height = yard_height(actor) - drop;
    actor->velocity.y = height > 0 ? actor->velocity.y + gravity * seconds : 0;
    yard_set_height(actor, height);
}

const Scene yard_scene = {
    .name = "yard",
    .summary = "a puppy, a ball and a bee, each loaded as a plugin",
    .kinds = (const Kind *const[]){NULL},
    .is_side_view = true,
};
