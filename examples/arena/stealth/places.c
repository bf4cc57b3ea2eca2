/* Finding places to go in the stealth scene. */
#include "stealth/stealth.h"

enum { BEARINGS = 12, COVER_REACH = 9 };

static const Entity *line_of(const Agent *agent)
{
    return agent->entity == NO_ENTITY ? NULL : &agent->world->level.entities[agent->entity];
}

uint8_t route_length(const Agent *agent)
{
    return line_of(agent) ? (uint8_t)line_of(agent)->mark_count : 1;
}

void go_to_waypoint(Agent *agent, uint8_t waypoint)
{
    const uint8_t length = route_length(agent);
    agent_go_to(agent, length > 1 ? line_of(agent)->route[waypoint % length] : agent->home);
}

void go_near(Agent *agent, Vec centre, float bearing, float distance)
{
    const float margin = 0.4F; /* from the wall behind the place */
    for (int i = 0; i < BEARINGS; i++) {
        const int steps = i % 2 ? (i + 1) / 2 : -i / 2; /* 0, 1, -1, 2, -2... */
        const Vec direction = vec_from_bearing(bearing + (float)steps * 360 / BEARINGS);
        const float room =
            terrain_cast(&agent->world->terrain, centre, direction, distance + margin, FOR_FEET);
        if (room - margin >= distance * 0.7F) {
            agent_go_to(agent, vec_advance(centre, direction, room - margin));
            return;
        }
    }
    agent_go_to(agent, agent->position);
}

void go_around_target(Agent *agent, float degrees, float distance)
{
    const float bearing = vec_bearing(vec_from_to(agent->last_seen, agent->position));
    go_near(agent, agent->last_seen, bearing + degrees, distance);
}

void go_to_cover(Agent *agent, float distance)
{
    const Terrain *terrain = &agent->world->terrain;
    const Vec threat = agent->last_seen;
    Vec best = agent->position;
    float best_cost = INFINITY;
    for (int dy = -COVER_REACH; dy <= COVER_REACH; dy++) {
        for (int dx = -COVER_REACH; dx <= COVER_REACH; dx++) {
            const Vec place = tile_centre((int)agent->position.x + dx, (int)agent->position.y + dy);
            /* Of two places equally near, the one further from the threat is the better. */
            const float away = vec_distance(place, threat);
            const float cost = vec_distance(agent->position, place) - away / 2;
            if (cost < best_cost && away >= distance && terrain_is_open(terrain, place) &&
                !terrain_is_clear(terrain, threat, place, FOR_EYES)) {
                best = place;
                best_cost = cost;
            }
        }
    }
    agent_go_to(agent, best);
}

void go_to_station(Agent *agent)
{
    const Terrain *terrain = &agent->world->terrain;
    Vec nearest = agent->position;
    float distance = INFINITY;
    for (size_t i = 0; i < terrain->station_count; i++) {
        if (vec_distance(agent->position, terrain->stations[i]) < distance) {
            nearest = terrain->stations[i];
            distance = vec_distance(agent->position, nearest);
        }
    }
    agent_go_to(agent, nearest);
}
