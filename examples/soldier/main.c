/* Three soldiers and a scripted intruder in a corridor. This file is their senses and their legs;
 * every decision is in soldier.fsm and combat.fsm. They are a pool, and call one another through
 * its mailbox. */
#include "soldier.h"

#include <stdio.h>

enum { SQUAD = 3, MESSAGES = SQUAD * SQUAD, FRAME_MS = 100, RUN_MS = 40000 };

static const float stride = 0.3F; /* metres in a frame */
static const float sight = 22.0F;
static const float intruder_place = 40.0F;
static const char *const names[SQUAD] = {"scout", "support", "sentry"};

typedef struct World World;

/* The machine comes first, so that an action can get from `self` to the rest. */
typedef struct Agent {
    soldier mind;
    soldier_state shown;
    fsmrt_handle handle;
    World *world;
} Agent;

struct World {
    fsmrt_pool pool;
    fsmrt_slot slots[SQUAD];
    Agent squad[SQUAD];
    fsmrt_mailbox mailbox;
    fsmrt_message messages[MESSAGES];
    soldier_event events[MESSAGES];
    unsigned now_ms;
    bool intruder_visible;
    unsigned shots;
};

typedef enum Deed { STEP, SHOOT, APPEAR, MISS, WOUND, VANISH } Deed;

static const struct Cue {
    unsigned at_ms;
    Deed deed;
    soldier_role victim;
    const char *story;
} cues[] = {
    {1000, STEP, 0, "treads on glass"},
    {6000, SHOOT, 0, "shoots out a lamp"},
    {8000, APPEAR, 0, "steps into the light"},
    {9000, MISS, SOLDIER_ROLE_SCOUT, "fires at the scout, and misses"},
    {13000, WOUND, SOLDIER_ROLE_SUPPORT, "hits the support"},
    {15000, WOUND, SOLDIER_ROLE_SCOUT, "hits the scout"},
    {16000, WOUND, SOLDIER_ROLE_SCOUT, "hits the scout again"},
    {18000, VANISH, 0, "slips away"},
};

static World *world_of(soldier *self)
{
    return ((Agent *)self)->world;
}

static void narrate(const World *world, const char *who, const char *what)
{
    printf("%2u.%u s  %-8s  %s\n", world->now_ms / 1000, world->now_ms % 1000 / 100, who, what);
}

void soldier_action_say(soldier *self, soldier_line line)
{
    static const char *const lines[] = {"\"Huh?\"", "\"Over here!\"", "\"Contact!\"",
                                        "\"All clear.\""};
    narrate(world_of(self), names[self->role], lines[line]);
}

/* Sent directly, the call would reach those not yet ticked a frame before it was made. */
void soldier_action_call_others(soldier *self, float place)
{
    const soldier_event call = soldier_make_called(place);
    fsmrt_pool_broadcast(&world_of(self)->pool, FSMRT_ALL_GROUPS, ((Agent *)self)->handle,
                         &soldier_machine, &call);
}

void soldier_action_fire(soldier *self)
{
    world_of(self)->shots++;
}

/* Loudness falls by 2 with each metre. */
static void make_noise(World *world, float loudness)
{
    for (size_t i = 0; i < SQUAD; i++) {
        soldier *mind = &world->squad[i].mind;
        float heard = loudness - 2 * (intruder_place - mind->position);
        if (heard > 0) {
            soldier_send_noise(mind, (uint8_t)heard, intruder_place);
        }
    }
}

static void play(World *world, const struct Cue *cue)
{
    soldier *victim = &world->squad[cue->victim].mind;
    narrate(world, "INTRUDER", cue->story);
    if (cue->deed == STEP || cue->deed == SHOOT) {
        make_noise(world, cue->deed == STEP ? 65.0F : 130.0F);
    } else if (cue->deed == MISS) {
        soldier_send_under_fire(victim);
    } else if (cue->deed == WOUND) {
        soldier_send_hit(victim, 70);
    } else {
        world->intruder_visible = cue->deed == APPEAR;
    }
}

static void sense(void *context, fsmrt_handle member, fsmrt_time elapsed)
{
    (void)elapsed;
    World *world = context;
    soldier *mind = &world->squad[member.index].mind;
    mind->sees_enemy = world->intruder_visible && intruder_place - mind->position < sight;
    if (mind->sees_enemy) {
        mind->enemy = intruder_place;
    }
}

static void move(Agent *agent)
{
    soldier *mind = &agent->mind;
    if (mind->goal > mind->position + stride) {
        mind->position += stride;
    } else if (mind->goal < mind->position - stride) {
        mind->position -= stride;
    }
    if (soldier_current(mind) != agent->shown) {
        agent->shown = soldier_current(mind);
        narrate(agent->world, names[mind->role], soldier_state_name(agent->shown));
    }
}

int main(void)
{
    static const float posts[SQUAD] = {20.0F, 10.0F, 5.0F};
    World world = {0};
    fsmrt_pool_init(&world.pool, world.slots, world.squad, sizeof(Agent), SQUAD);
    fsmrt_pool_init_mailbox(&world.pool, &world.mailbox, world.messages, world.events,
                            sizeof(soldier_event), MESSAGES);
    for (size_t i = 0; i < SQUAD; i++) {
        Agent *agent = &world.squad[i];
        agent->world = &world;
        agent->handle = fsmrt_pool_spawn(&world.pool, &soldier_machine, FSMRT_NO_GROUP);
        soldier_seed(&agent->mind, (uint32_t)i + 1);
        agent->mind.role = (soldier_role)i;
        agent->mind.position = agent->mind.post = posts[i];
        soldier_start(&agent->mind);
        agent->shown = soldier_current(&agent->mind);
    }
    for (; world.now_ms < RUN_MS; world.now_ms += FRAME_MS) {
        for (size_t i = 0; i < sizeof cues / sizeof cues[0]; i++) {
            if (cues[i].at_ms == world.now_ms) {
                play(&world, &cues[i]);
            }
        }
        fsmrt_pool_tick(&world.pool, FRAME_MS, FSMRT_NO_BUDGET, sense, &world);
        for (size_t i = 0; i < SQUAD; i++) {
            move(&world.squad[i]);
        }
    }
    printf("The squad fired %u shots.\n", world.shots);
    return 0;
}
