/* A kind of agent: a machine, the senses that feed its inputs, and how it looks. */
#ifndef ARENA_WORLD_KIND_H
#define ARENA_WORLD_KIND_H

#include <fsmrt.h>

typedef struct Agent Agent;

typedef enum Colour { GREY, WHITE, RED, ORANGE, YELLOW, GREEN, CYAN, BLUE, PINK, COLOURS } Colour;

/* What agents find one another by. They differ across the scenes, since a plugin may be in any. */
enum {
    TAG_INTRUDER = 1 << 0,
    TAG_GUARD = 1 << 1,
    TAG_SOLDIER = 1 << 2,
    TAG_ITEM = 1 << 3,
    TAG_HERO = 1 << 4,
    TAG_PREY = 1 << 5,
    TAG_PREDATOR = 1 << 6,
    TAG_BALL = 1 << 7,
    TAG_PET = 1 << 8,
    TAG_OWN = 1 << 16, /* this bit and those above are for plugins' own use */
};

enum { MAX_RADIUS = 2 };

/* What the recorded page draws. */
typedef enum Shape {
    SHAPE_NONE, /* it has no body */
    SHAPE_GUARD,
    SHAPE_SOLDIER,
    SHAPE_THIEF,
    SHAPE_ROBOT,
    SHAPE_GEM,
    SHAPE_FISH,
    SHAPE_SHARK,
    SHAPE_TURTLE,
    SHAPE_BALL,
    SHAPE_PUPPY,
    SHAPE_BEE,
} Shape;

typedef enum Pose { POSE_USUAL, POSE_LOW, POSE_FALLEN, POSE_GONE } Pose;

/* How an agent looks while a state is active. */
typedef struct Mood {
    unsigned state;
    Colour colour;
    const char *says; /* or NULL */
    Pose pose;
} Mood;

typedef struct Kind {
    /* Compiled with --reflect and --trace, with a 1ms clock and `input me: agent`. */
    const fsmrt_machine *machine;
    /* Sets the machine's other inputs, before its start and before each tick. May be NULL. */
    void (*sense)(Agent *agent);

    uint32_t tags; /* what others can find it by */
    float radius;  /* of its collider, in tiles; up to MAX_RADIUS */
    float sight;   /* tiles */
    float cone;    /* degrees to either side; 0 if it has none */
    float ray;     /* how far ahead it feels for walls; 0 if it does not */
    bool is_lead;  /* the views start on it */
    bool is_extra; /* --agents may add more */
    bool is_playable;
    bool plans_ways; /* with agent_go_to, so the overlay draws them */

    Shape shape;
    const char *sprite;     /* for the terminal: ASCII lines, facing right */
    const char *low_sprite; /* for POSE_LOW, or NULL */
    const Mood *moods;      /* the first whose state is active applies */
    size_t mood_count;
    const char *gauge; /* a field with a range, shown as a bar; or NULL */
} Kind;

#define MOODS(array) .moods = (array), .mood_count = sizeof(array) / sizeof((array)[0])

void agent_trace(const Agent *agent, fsmrt_trace what, unsigned id);

/* Defines the function that a machine compiled with --trace calls. */
#define FORWARD_TRACE(name)                                            \
    void name##_trace(const name *self, fsmrt_trace what, unsigned id) \
    {                                                                  \
        agent_trace(self->me, what, id);                               \
    }

#endif
