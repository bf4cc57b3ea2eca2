/* An agent's body, with the senses and muscles that machines have in common. Nothing here decides
 * anything: a sense answers a question, and a muscle does as it is told. */
#ifndef ARENA_WORLD_AGENT_H
#define ARENA_WORLD_AGENT_H

#include "world/kind.h"
#include "world/vec.h"

typedef struct World World;

/* What a player wants of the agent that they steer. */
typedef struct Command {
    Vec toward; /* from the agent to where it should be; zero to stand still */
    bool run;
    bool fire;
} Command;

/* A player: a person at the keyboard, or a machine. The agent cannot tell which. */
typedef struct Controller {
    Command (*command)(void *context, const Agent *agent);
    void *context;
} Controller;

#define NO_ENTITY UINT32_MAX

struct Agent {
    World *world;
    const Kind *kind;
    struct Species *species;
    void *mind; /* its machine's instance */
    fsmrt_handle handle;
    const Controller *controller; /* NULL for its kind's own */

    /* A saved game holds the rest. */
    Vec position;
    Vec velocity;
    Vec facing; /* a unit vector */
    Vec home;   /* where it started */
    Vec goal;
    Vec corner;    /* the next on the way to the goal */
    Vec last_seen; /* where its target was */
    fsmrt_handle target;
    fsmrt_handle partner;
    uint32_t entity; /* its line of the map, or NO_ENTITY */
    bool hidden;     /* no sense finds it */
};

/* Senses. */

typedef enum Reach {
    THROUGH_WALLS,
    IN_LINE, /* of sight, in any direction */
    IN_VIEW, /* in line, and within the cone */
} Reach;

bool agent_perceives(const Agent *agent, Vec point, Reach reach);
/* The nearest other agent with one of the tags, or NULL. */
Agent *agent_nearest(const Agent *agent, uint32_t tags, float radius, Reach reach);
/* Whom a handle names, or NULL if they are gone or hidden. */
Agent *agent_find(const Agent *agent, fsmrt_handle other);
/* Infinite if `other` is NULL. */
float agent_distance(const Agent *agent, const Agent *other);
/* Whether their colliders overlap. `other` may be NULL. */
bool agent_touches(const Agent *agent, const Agent *other);
/* The nearest in line with one of the tags, if it touches; or NULL. */
Agent *agent_touching(const Agent *agent, uint32_t tags);
/* How far the way is clear, `degrees` clockwise of straight ahead, up to `reach`. */
float agent_feel(const Agent *agent, float degrees, float reach);
bool agent_has_arrived(const Agent *agent);

/* Muscles. Those that take seconds move in proportion, so the frame rate does not matter. */

/* Remembers whom the agent is after, and where they are. With NULL, it keeps the place. */
void agent_set_target(Agent *agent, const Agent *target);
/* Plans a way there, or to the nearest place that can be reached. */
void agent_go_to(Agent *agent, Vec goal);
/* Moves along the planned way without turning; agent_travel also faces where it goes. */
void agent_step(Agent *agent, float speed, float seconds);
void agent_travel(Agent *agent, float speed, float seconds);
/* Moves in a straight line, sliding along any wall. */
void agent_push(Agent *agent, Vec offset);
/* Turns toward a direction by at most so many degrees. */
void agent_turn_to(Agent *agent, Vec direction, float degrees);
/* Turns briskly toward a place, or idly toward a bearing. */
void agent_face(Agent *agent, Vec point, float seconds);
void agent_face_bearing(Agent *agent, float degrees, float seconds);

/* Sends an event by name, so the sender need not know the other's machine. One that lacks the event
 * ignores it, and one whose event has fewer parameters gets only those. It arrives as the frame
 * ends. Returns whether it was sent; `agent` may be NULL. */
bool agent_tell(Agent *agent, const char *event, const float *arguments, unsigned count);

/* Writes the corners of the way that it has yet to walk, and returns how many. It needs room
 * for two at least. */
size_t agent_way(const Agent *agent, Vec *corners, size_t room);
/* The mood of the states that it is in. */
Mood agent_mood(const Agent *agent);
/* Its kind's gauge from 0 to 1, or a negative number if it has none. */
float agent_gauge(const Agent *agent);

#endif
