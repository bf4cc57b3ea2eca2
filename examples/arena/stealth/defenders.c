/* The guard and the soldier: what they sense, and how they look. */
#include "stealth/kinds.h"

#include "barracks.h"
#include "guard.h"
#include "soldier.h"
#include "world/create.h"

FORWARD_TRACE(guard)
FORWARD_TRACE(soldier)
FORWARD_TRACE(barracks)

static void guard_sense(Agent *me)
{
    guard *self = me->mind;
    const Agent *touched = agent_touching(me, TAG_INTRUDER);
    const Agent *seen =
        touched ? touched : agent_nearest(me, TAG_INTRUDER, me->kind->sight, IN_VIEW);
    agent_set_target(me, seen);
    self->sees_intruder = seen != NULL;
    self->in_reach = touched != NULL;
}

static const Mood guard_moods[] = {
    {GUARD_STATE_STUNNED, GREY, "zzz", POSE_FALLEN},
    {GUARD_STATE_COMBAT, RED, "got you!", POSE_USUAL},
    {GUARD_STATE_FOLLOW, ORANGE, "halt!", POSE_USUAL},
    {GUARD_STATE_GOTO, YELLOW, "that way!", POSE_USUAL},
    {GUARD_STATE_SEARCH, YELLOW, "where...?", POSE_USUAL},
    {GUARD_STATE_ON_DUTY, BLUE, NULL, POSE_USUAL},
};

const Kind guard_kind = {
    .machine = &guard_machine,
    .sense = guard_sense,
    .tags = TAG_GUARD,
    .radius = 0.8F, /* an arm's length */
    .sight = 7,
    .cone = 38,
    .is_extra = true,
    .plans_ways = true,
    .shape = SHAPE_GUARD,
    .sprite = "G",
    MOODS(guard_moods),
};

static void soldier_sense(Agent *me)
{
    soldier *self = me->mind;
    const Agent *enemy = agent_nearest(me, TAG_INTRUDER, me->kind->sight, IN_LINE);
    self->enemy_distance = agent_distance(me, enemy);
    self->sees_enemy = enemy && agent_perceives(me, enemy->position, IN_VIEW);
    /* An enemy behind it is its target, but only the machine can note where that one is. */
    me->target = enemy ? enemy->handle : (fsmrt_handle){0};
    if (self->sees_enemy) {
        me->last_seen = enemy->position;
    }
}

static const Mood soldier_moods[] = {
    {SOLDIER_STATE_DEAD, GREY, NULL, POSE_FALLEN},
    {SOLDIER_STATE_HEAL, CYAN, "healing", POSE_LOW},
    {SOLDIER_STATE_RETREAT, CYAN, "medic!", POSE_USUAL},
    {SOLDIER_STATE_RELOAD, PINK, "reloading", POSE_LOW},
    {SOLDIER_STATE_TAKE_COVER, RED, "cover!", POSE_USUAL},
    {SOLDIER_STATE_FLANK, RED, "flanking", POSE_USUAL},
    {SOLDIER_STATE_COMBAT, RED, NULL, POSE_USUAL},
    {SOLDIER_STATE_STARTLED, ORANGE, "!", POSE_USUAL},
    {SOLDIER_STATE_ALERT, ORANGE, NULL, POSE_USUAL},
    {SOLDIER_STATE_CURIOUS, YELLOW, "huh?", POSE_USUAL},
    {SOLDIER_STATE_CALM, GREEN, NULL, POSE_USUAL},
};

const Kind soldier_kind = {
    .machine = &soldier_machine,
    .sense = soldier_sense,
    .tags = TAG_SOLDIER,
    .radius = 0.4F,
    .sight = 9,
    .cone = 30,
    .is_extra = true,
    .plans_ways = true,
    .shape = SHAPE_SOLDIER,
    .sprite = "S",
    MOODS(soldier_moods),
    .gauge = "health",
};

const Kind barracks_kind = {.machine = &barracks_machine};

void relieve_the_fallen(World *world)
{
    for (uint32_t i = 0; i < world->pool.capacity; i++) {
        Agent *fallen = world_agent_at(world, i);
        if (fallen && agent_is(fallen, &soldier_kind) && fallen->entity != NO_ENTITY &&
            fsmrt_finished(fallen->kind->machine, fallen->mind)) {
            const uint32_t entity = fallen->entity;
            const Vec home = fallen->home;
            world_despawn(fallen);
            Agent *recruit = world_spawn_entity(world, entity, home);
            if (recruit) {
                world_start(recruit);
            }
        }
    }
}
