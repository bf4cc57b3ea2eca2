/* The reef scene: what its fish sense, and how they look. */
#include "reef/reef.h"

#include "hero.h"
#include "predator.h"
#include "prey.h"
#include "spawner.h"

enum { SCATTER = 6 }; /* tiles from a spawn point */

FORWARD_TRACE(hero)
FORWARD_TRACE(predator)
FORWARD_TRACE(prey)
FORWARD_TRACE(spawner)

static bool is_blocked(const Agent *me)
{
    const float ray = me->kind->ray;
    return terrain_cast(&me->world->terrain, me->position, me->facing, ray, FOR_FEET) < ray;
}

/* The circular search. Its find becomes the target. */
static const Agent *look_for(Agent *me, uint32_t tags)
{
    const Agent *found = agent_nearest(me, tags, me->kind->sight, IN_LINE);
    agent_set_target(me, found);
    return found;
}

static void prey_sense(Agent *me)
{
    prey *self = me->mind;
    self->blocked = is_blocked(me);
    self->predator_near = look_for(me, TAG_PREDATOR) != NULL;
}

static const Mood prey_moods[] = {
    {PREY_STATE_FLEE, PINK, NULL, POSE_USUAL},
    {PREY_STATE_TURNING, YELLOW, NULL, POSE_USUAL},
    {PREY_STATE_SCHOOL, ORANGE, NULL, POSE_USUAL},
};

static const Kind prey_kind = {
    .machine = &prey_machine,
    .sense = prey_sense,
    .tags = TAG_PREY,
    .radius = 0.3F,
    .sight = 3.5F,
    .ray = 2,
    .is_extra = true,
    .shape = SHAPE_FISH,
    .sprite = "><>",
    MOODS(prey_moods),
};

static void predator_sense(Agent *me)
{
    predator *self = me->mind;
    const Agent *meal = look_for(me, TAG_PREY);
    self->blocked = is_blocked(me);
    self->prey_near = meal != NULL;
    self->prey_in_reach = agent_touches(me, meal);

    const Agent *rival = agent_nearest(me, TAG_HERO, me->kind->sight, IN_LINE);
    me->partner = rival ? rival->handle : (fsmrt_handle){0};
    self->hero_near = rival != NULL;
    self->hero_in_reach = agent_touches(me, rival);
}

static const Mood predator_moods[] = {
    {PREDATOR_STATE_ATTACK, RED, "grr!", POSE_USUAL},
    {PREDATOR_STATE_FLEE, WHITE, "ouch!", POSE_USUAL},
    {PREDATOR_STATE_CHASE, RED, "!", POSE_USUAL},
    {PREDATOR_STATE_DIGEST, BLUE, "yum", POSE_USUAL},
    {PREDATOR_STATE_BORED, BLUE, "meh", POSE_USUAL},
    {PREDATOR_STATE_PROWL, CYAN, NULL, POSE_USUAL},
};

static const Kind predator_kind = {
    .machine = &predator_machine,
    .sense = predator_sense,
    .tags = TAG_PREDATOR,
    .radius = 0.7F,
    .sight = 6,
    .ray = 2.5F,
    .is_extra = true,
    .shape = SHAPE_SHARK,
    .sprite = ">=^=:>",
    MOODS(predator_moods),
};

static void hero_sense(Agent *me)
{
    hero *self = me->mind;
    const Agent *foe = look_for(me, TAG_PREDATOR);
    self->blocked = is_blocked(me);
    self->predator_near = foe != NULL;
    self->predator_in_reach = agent_touches(me, foe);
    self->at_the_end = me->position.x > (float)me->world->terrain.width - me->kind->ray - 1;
}

static const Mood hero_moods[] = {
    {HERO_STATE_SHELL, YELLOW, "ow", POSE_LOW},
    {HERO_STATE_HURRY, WHITE, "eek", POSE_USUAL},
    {HERO_STATE_GLIDE, GREEN, NULL, POSE_USUAL},
};

static const Kind hero_kind = {
    .machine = &hero_machine,
    .sense = hero_sense,
    .tags = TAG_HERO,
    .radius = 0.9F,
    .sight = 4,
    .ray = 4,
    .is_lead = true,
    .shape = SHAPE_TURTLE,
    .sprite = "~(##)o",
    .low_sprite = " (##) ",
    MOODS(hero_moods),
};

static void spawner_sense(Agent *me)
{
    spawner *self = me->mind;
    const uint32_t wanted = me->world->setup.agents;
    const uint32_t present = me->world->pool.count;
    self->missing = wanted > present ? wanted - present : 0;
}

static const Kind spawner_kind = {.machine = &spawner_machine, .sense = spawner_sense};

/* Fish `number` of a batch draws from its own share of the spawn points. Neighbours in the pool are
 * then neighbours in the water, which keeps a large reef in the processor's cache. */
static Vec near_a_spawn_point(World *world, uint64_t number, uint32_t batch)
{
    const Terrain *terrain = &world->terrain;
    const size_t count = terrain->spawn_point_count;
    const Vec point = terrain->spawn_points[(number * count + world_random(world, count)) / batch];
    const Vec way = vec_from_bearing((float)world_random(world, 360));
    const float room = terrain_cast(terrain, point, way, SCATTER, FOR_FEET);
    return vec_advance(point, way, room * (float)world_random(world, 90) / 100);
}

void hatch(World *world, bool predators, uint32_t count)
{
    for (uint32_t i = 0; i < count && world->terrain.spawn_point_count > 0; i++) {
        Agent *fish = world_spawn(world, predators ? &predator_kind : &prey_kind,
                                  near_a_spawn_point(world, i, count));
        if (!fish) {
            return;
        }
        world_start(fish);
    }
}

const Scene reef_scene = {
    .name = "reef",
    .summary = "a side-scroller of prey and predators, awake only near the hero",
    .kinds = (const Kind *const[]){&hero_kind, &prey_kind, &predator_kind, &spawner_kind, NULL},
    .is_side_view = true,
    .usual_agents = 130,
    .tiles_per_agent = 30,
    .wakeful_reach = 10,
};
