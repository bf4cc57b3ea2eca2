/* A running scene: the terrain, a pool of agents, and the clock.
 *
 * All that happens follows from the level and the setup. Each agent has a random generator of its
 * own, seeded from the world's, and nothing reads the real time. */
#ifndef ARENA_WORLD_WORLD_H
#define ARENA_WORLD_WORLD_H

#include "world/agent.h"
#include "world/astar.h"
#include "world/grid.h"
#include "world/level.h"
#include "world/terrain.h"

enum {
    MAX_AGENTS = 2000000, /* about 1 GB */
    CLOCK_US = 1000,      /* the machines' clock counts milliseconds */
    MAX_RATE = 1000,      /* so no frame is shorter */
    MAX_SPECIES = 64,
    ZONE_WIDTH = 16, /* tiles; a zone is as high as the map */
    RECENT = 64,     /* effects */
    JOURNAL_LENGTH = 24,
};

typedef struct Scene {
    const char *name;
    const char *summary;
    const Kind *const *kinds; /* ends with NULL */
    bool is_side_view;
    uint32_t usual_agents;    /* 0 for those that the map places */
    uint32_t tiles_per_agent; /* the map repeats to give each this much room; 0 never to repeat */
    float wakeful_reach;      /* zones further than this from the lead freeze; 0 for no zones */
} Scene;

typedef struct Setup {
    uint32_t seed;
    uint32_t agents;   /* 0 for the scene's usual number */
    uint32_t capacity; /* of the pool; 0 for enough */
    uint32_t budget;   /* agents ticked in a frame; 0 for all */
    uint32_t rate;     /* frames a second */
    bool all_awake;
} Setup;

/* A kind, and what its agents have done in this run. */
typedef struct Species {
    const Kind *kind;
    size_t me; /* the offset of that input */
    uint32_t alive;
    uint64_t transitions;
    uint64_t time;     /* milliseconds, over all its agents */
    uint64_t *time_in; /* each state */
} Species;

typedef enum EffectKind { EFFECT_NOISE, EFFECT_CALL, EFFECT_SHOT, EFFECT_SPARK } EffectKind;

/* Something for the views to show for a moment. It has no bearing on the game. */
typedef struct Effect {
    EffectKind kind;
    Vec from, to; /* a ring's centre and a point on it, or a line's ends */
    uint64_t time;
} Effect;

typedef struct JournalEntry {
    uint32_t tick;
    uint16_t id; /* of the state or the event */
    bool is_event;
} JournalEntry;

/* An agent's latest events and entries. Every agent keeps one, so that there is something to read
 * when it is first selected. */
typedef struct Journal {
    JournalEntry entries[JOURNAL_LENGTH];
    uint32_t count;
} Journal;

struct World {
    const Scene *scene;
    Setup setup;
    Level level;
    Terrain terrain;
    Species species[MAX_SPECIES];
    size_t species_count;
    bool may_be_revised; /* so its machines need room to grow */

    uint32_t ticks;
    uint64_t time; /* milliseconds */
    double carry;  /* the fraction of a millisecond that goes into the next frame */
    bool in_frame;
    uint32_t random;
    fsmrt_handle lead;
    fsmrt_pool pool;
    fsmrt_mailbox mailbox;
    Agent *agents; /* by the pool's slot */
    uint32_t zone_count;

    /* The pool's memory. */
    fsmrt_slot *slots;
    void *minds;
    bool *frozen;
    fsmrt_message *messages;
    void *events;
    void *next_event; /* room to build one in */

    Grid grid; /* where the agents were when the frame began */
    Search search;

    /* For the views and the summary. Item n of a recent list is at n modulo its length. */
    uint64_t agent_ticks;
    uint64_t refused_spawns;
    uint64_t troubles; /* calls that lost an event or did not settle */
    uint64_t dropped;  /* things in a saved game that the machines have lost since */
    fsmrt_drop first_drop;
    Effect effects[RECENT];
    uint64_t effect_count;
    Journal *journals; /* by the pool's slot */
    /* Hears all that every machine traces; or NULL. */
    void (*on_trace)(void *listener, const Agent *agent, fsmrt_trace what, unsigned id);
    void *listener;
};

/* Milliseconds since the start. */
uint64_t world_time(const World *world);
/* Puts the clock where it stands after so many frames. */
void world_set_clock(World *world, uint32_t ticks);
void world_tick(World *world);
/* Sends an event with its first arguments, so that it arrives once the agent's clock has caught up.
 * Returns whether the agent has it or will get it. */
bool world_post(Agent *agent, unsigned event, const fsmrt_value *arguments, unsigned count);

/* NULL if there is no such agent. */
Agent *world_agent(const World *world, fsmrt_handle handle);
Agent *world_agent_at(const World *world, uint32_t index);
Species *world_species(World *world, const char *name);

/* Whether the agent is of this kind, or of a revision of it. */
bool agent_is(const Agent *agent, const Kind *kind);

/* Adds an agent that is not yet started, or returns NULL if the pool is full. */
Agent *world_spawn(World *world, const Kind *kind, Vec position);
/* Gives a member of the pool its body, or returns NULL if the handle names none. */
Agent *world_embody(World *world, Species *species, fsmrt_handle handle);
void world_start(Agent *agent);
void world_despawn(Agent *agent);

/* From 0 to count - 1. */
uint32_t world_random(World *world, size_t count);
/* The group of the agents at a place: FSMRT_NO_GROUP in a scene without zones. */
uint32_t world_zone(const World *world, Vec position);
bool world_is_frozen(const Agent *agent);
/* Sorts the grid and freezes the far zones, as each tick does first. */
void world_survey(World *world);

void world_show(World *world, EffectKind kind, Vec from, Vec to);
/* Counts the result of a call into a machine, if it tells of trouble. */
void world_note(World *world, fsmrt_result result);

#endif
