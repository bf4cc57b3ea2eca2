/* The senses and muscles that machines have in common. */
#include "world/world.h"

#include "world/paths.h"

#include <fsmrt_math.h>

static const float TURN_RATE = 480; /* degrees a second */
static const float NEAR_ENOUGH = 0.01F;

enum { MAX_ARGUMENTS = 4 };

bool agent_perceives(const Agent *agent, Vec point, Reach reach)
{
    const Vec line = vec_from_to(agent->position, point);
    if (reach == IN_VIEW && vec_dot(line, agent->facing) <
                                vec_length(line) * cosf(agent->kind->cone * RADIANS_PER_DEGREE)) {
        return false;
    }
    return reach == THROUGH_WALLS ||
           terrain_is_clear(&agent->world->terrain, agent->position, point, FOR_EYES);
}

Agent *agent_nearest(const Agent *agent, uint32_t tags, float radius, Reach reach)
{
    Agent *nearest = NULL;
    GridSearch search = grid_search(&agent->world->grid, agent->position, radius, tags);
    for (const GridPoint *point; (point = grid_next(&search));) {
        if (point->id == agent->handle.index || !agent_perceives(agent, point->position, reach)) {
            continue;
        }
        Agent *other = world_agent_at(agent->world, point->id);
        if (other && !other->hidden && (other->kind->tags & tags)) {
            nearest = other;
            search.radius = vec_distance(agent->position, point->position);
        }
    }
    return nearest;
}

Agent *agent_find(const Agent *agent, fsmrt_handle other)
{
    Agent *found = world_agent(agent->world, other);
    return found && !found->hidden ? found : NULL;
}

float agent_distance(const Agent *agent, const Agent *other)
{
    return other ? vec_distance(agent->position, other->position) : INFINITY;
}

bool agent_touches(const Agent *agent, const Agent *other)
{
    return other && agent_distance(agent, other) < agent->kind->radius + other->kind->radius;
}

Agent *agent_touching(const Agent *agent, uint32_t tags)
{
    Agent *nearest = agent_nearest(agent, tags, agent->kind->radius + MAX_RADIUS, IN_LINE);
    return agent_touches(agent, nearest) ? nearest : NULL;
}

float agent_feel(const Agent *agent, float degrees, float reach)
{
    return terrain_cast(&agent->world->terrain, agent->position, vec_rotate(agent->facing, degrees),
                        reach, FOR_FEET);
}

bool agent_has_arrived(const Agent *agent)
{
    return vec_distance(agent->position, agent->goal) < NEAR_ENOUGH;
}

void agent_set_target(Agent *agent, const Agent *target)
{
    agent->target = target ? target->handle : (fsmrt_handle){0};
    if (target) {
        agent->last_seen = target->position;
    }
}

/* Only the next corner is kept, so a saved game needs no paths and none goes stale. */
void agent_go_to(Agent *agent, Vec goal)
{
    World *world = agent->world;
    agent->goal = goal;
    paths_plan(&world->search, &world->terrain, agent->position, &agent->goal, &agent->corner, 1);
}

void agent_step(Agent *agent, float speed, float seconds)
{
    float stride = speed * seconds;
    while (stride > 0 && !agent_has_arrived(agent)) {
        const Vec leg = vec_from_to(agent->position, agent->corner);
        if (vec_length(leg) > stride) {
            agent->position = vec_advance(agent->position, vec_unit(leg), stride);
            return;
        }
        stride -= fmaxf(vec_length(leg), NEAR_ENOUGH);
        agent->position = agent->corner;
        agent_go_to(agent, agent->goal);
    }
}

void agent_travel(Agent *agent, float speed, float seconds)
{
    agent_face(agent, agent->corner, seconds);
    agent_step(agent, speed, seconds);
}

static bool try_to_move(Agent *agent, Vec offset)
{
    const Terrain *terrain = &agent->world->terrain;
    const Vec to = vec_add(agent->position, offset);
    if (!terrain_is_open(terrain, to)) {
        return false;
    }
    const bool same_tile =
        (int)to.x == (int)agent->position.x && (int)to.y == (int)agent->position.y;
    if (!same_tile && !terrain_is_clear(terrain, agent->position, to, FOR_FEET)) {
        return false;
    }
    agent->position = to;
    return true;
}

void agent_push(Agent *agent, Vec offset)
{
    if (!try_to_move(agent, offset)) {
        try_to_move(agent, (Vec){offset.x, 0});
        try_to_move(agent, (Vec){0, offset.y});
    }
}

void agent_turn_to(Agent *agent, Vec direction, float degrees)
{
    if (vec_is_zero(vec_unit(direction))) {
        return;
    }
    const Vec relative = {vec_dot(agent->facing, direction), vec_cross(agent->facing, direction)};
    const float turn = fsmrt_clamp_f32(vec_bearing(relative), -degrees, degrees);
    agent->facing = vec_unit(vec_rotate(agent->facing, turn));
}

void agent_face(Agent *agent, Vec point, float seconds)
{
    agent_turn_to(agent, vec_from_to(agent->position, point), TURN_RATE * seconds);
}

void agent_face_bearing(Agent *agent, float degrees, float seconds)
{
    agent_turn_to(agent, vec_from_bearing(degrees), TURN_RATE / 3 * seconds);
}

bool agent_tell(Agent *agent, const char *event, const float *arguments, unsigned count)
{
    if (!agent) {
        return false;
    }
    const fsmrt_machine *machine = agent->kind->machine;
    const unsigned id = fsmrt_find_event(machine, event);
    fsmrt_value values[MAX_ARGUMENTS];
    unsigned taken = 0;
    for (; taken < count && taken < MAX_ARGUMENTS && fsmrt_parameter_at(machine, id, taken);
         taken++) {
        values[taken] = (fsmrt_value){fsmrt_round(arguments[taken]), arguments[taken]};
    }
    return id != FSMRT_NONE && world_post(agent, id, values, taken);
}

size_t agent_way(const Agent *agent, Vec *corners, size_t room)
{
    World *world = agent->world;
    Vec goal = agent->goal;
    if (!agent->kind->plans_ways || agent->hidden || agent_has_arrived(agent)) {
        return 0;
    }
    corners[0] = agent->corner;
    if (vec_distance(agent->corner, goal) < NEAR_ENOUGH) {
        return 1;
    }
    return 1 +
           paths_plan(&world->search, &world->terrain, agent->corner, &goal, corners + 1, room - 1);
}

Mood agent_mood(const Agent *agent)
{
    const Kind *kind = agent->kind;
    for (size_t i = 0; i < kind->mood_count; i++) {
        if (fsmrt_in(kind->machine, agent->mind, kind->moods[i].state)) {
            return kind->moods[i];
        }
    }
    return (Mood){.state = FSMRT_NONE, .colour = WHITE};
}

static float as_float(fsmrt_value value)
{
    return value.real + (float)value.integer;
}

float agent_gauge(const Agent *agent)
{
    const Kind *kind = agent->kind;
    const fsmrt_field *field = kind->gauge ? fsmrt_find_field(kind->machine, kind->gauge) : NULL;
    if (!field || as_float(field->high) <= as_float(field->low)) {
        return -1;
    }
    return (as_float(fsmrt_get(field, agent->mind)) - as_float(field->low)) /
           (as_float(field->high) - as_float(field->low));
}
