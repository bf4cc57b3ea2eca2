/* The intruder, and the autopilot that is its controller unless a person takes over. */
#include "stealth/kinds.h"

#include "autopilot.h"
#include "intruder.h"

FORWARD_TRACE(intruder)
FORWARD_TRACE(autopilot)

/* By name, since --watch may have moved the field. */
static bool wants(const Agent *pilot, const char *name)
{
    const fsmrt_field *field = fsmrt_find_field(pilot->kind->machine, name);
    return field && fsmrt_get(field, pilot->mind).integer != 0;
}

static Command autopilot_command(void *context, const Agent *agent)
{
    (void)context;
    const Agent *pilot = world_agent(agent->world, agent->partner);
    if (!pilot || !agent_is(pilot, &autopilot_kind)) {
        return (Command){0};
    }
    return (Command){vec_from_to(agent->position, pilot->corner), wants(pilot, "run"),
                     wants(pilot, "fire")};
}

static const Controller autopilot_controller = {autopilot_command, NULL};

static void intruder_sense(Agent *me)
{
    intruder *self = me->mind;
    const Controller *controller = me->controller ? me->controller : &autopilot_controller;
    const Command command = controller->command(controller->context, me);
    me->goal = vec_add(me->position, command.toward);
    self->wants_to_move = !agent_has_arrived(me);
    self->wants_to_run = command.run;
    self->wants_to_fire = command.fire;
    self->loot_in_reach = agent_touching(me, TAG_ITEM) != NULL;

    const Agent *enemy = agent_nearest(me, TAG_DEFENDER, me->kind->sight, IN_LINE);
    me->last_seen = vec_add(me->position, me->facing);
    agent_set_target(me, enemy);
}

static const Mood intruder_moods[] = {
    {INTRUDER_STATE_CAUGHT, GREY, "caught!", POSE_FALLEN},
    {INTRUDER_STATE_RUN, WHITE, NULL, POSE_USUAL},
    {INTRUDER_STATE_FREE, PINK, NULL, POSE_USUAL},
};

const Kind intruder_kind = {
    .machine = &intruder_machine,
    .sense = intruder_sense,
    .tags = TAG_INTRUDER,
    .radius = 0.4F,
    .sight = 10,
    .is_lead = true,
    .is_playable = true,
    .shape = SHAPE_THIEF,
    .sprite = "@",
    MOODS(intruder_moods),
    .gauge = "health",
};

/* The autopilot has no body: it senses from where its partner, the intruder, stands. */
static void autopilot_sense(Agent *me)
{
    autopilot *self = me->mind;
    const Agent *body = world_agent(me->world, me->partner);
    const Agent *enemy = body ? agent_find(me, body->target) : NULL;
    me->position = body ? body->position : me->position;
    agent_set_target(me, enemy);
    self->caught = !body || body->hidden;
    self->enemy_distance = agent_distance(me, enemy);
    self->spotted = enemy && self->enemy_distance < enemy->kind->sight &&
                    agent_perceives(enemy, me->position, IN_VIEW);
}

const Kind autopilot_kind = {
    .machine = &autopilot_machine, .sense = autopilot_sense, .plans_ways = true};

void hire_autopilot(Agent *agent)
{
    Agent *pilot = world_spawn(agent->world, &autopilot_kind, agent->position);
    if (pilot) {
        pilot->partner = agent->handle;
        agent->partner = pilot->handle;
        world_start(pilot);
    }
}

/* It also plans anew if someone else has been steering, and left a wall in the way. */
void steer_intruder(Agent *pilot)
{
    const bool at_corner = vec_distance(pilot->position, pilot->corner) < 0.05F;
    if (!agent_has_arrived(pilot) &&
        (at_corner ||
         !terrain_is_clear(&pilot->world->terrain, pilot->position, pilot->corner, FOR_FEET))) {
        agent_go_to(pilot, pilot->goal);
    }
}
