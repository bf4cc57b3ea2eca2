/* The frame loop, and the comings and goings of agents. */
#include "world/world.h"

#include <fsmrt_math.h>
#include <string.h>

uint64_t world_time(const World *world)
{
    return world->time;
}

/* A saved game holds only the count of frames, so it must fix the carry. The offset keeps each sum
 * midway between two roundings, where no error in the last bit can make two runs differ. */
void world_set_clock(World *world, uint32_t ticks)
{
    const uint32_t rate = world->setup.rate;
    world->ticks = ticks;
    world->time = (uint64_t)ticks * 1000 / rate;
    world->carry = ((double)((uint64_t)ticks * 1000 % rate) + 0.5) / rate - 0.5;
}

Agent *world_agent(const World *world, fsmrt_handle handle)
{
    return fsmrt_pool_instance(&world->pool, handle) ? &world->agents[handle.index] : NULL;
}

Agent *world_agent_at(const World *world, uint32_t index)
{
    return world_agent(world, fsmrt_pool_at(&world->pool, index));
}

Species *world_species(World *world, const char *name)
{
    for (size_t i = 0; i < world->species_count; i++) {
        if (strcmp(fsmrt_machine_name(world->species[i].kind->machine), name) == 0) {
            return &world->species[i];
        }
    }
    return NULL;
}

bool agent_is(const Agent *agent, const Kind *kind)
{
    return strcmp(fsmrt_machine_name(agent->kind->machine), fsmrt_machine_name(kind->machine)) == 0;
}

Agent *world_embody(World *world, Species *species, fsmrt_handle handle)
{
    Agent *agent = world_agent(world, handle);
    if (agent) {
        *agent = (Agent){.world = world,
                         .kind = species->kind,
                         .species = species,
                         .mind = fsmrt_pool_instance(&world->pool, handle),
                         .handle = handle,
                         .facing = {1, 0},
                         .entity = NO_ENTITY};
        memcpy((char *)agent->mind + species->me, &agent, sizeof(Agent *));
        world->journals[handle.index].count = 0;
        species->alive++;
    }
    return agent;
}

Agent *world_spawn(World *world, const Kind *kind, Vec position)
{
    Species *species = world_species(world, fsmrt_machine_name(kind->machine));
    const fsmrt_machine *machine = species->kind->machine; /* which may be a later build */
    Agent *agent =
        world_embody(world, species, fsmrt_pool_spawn(&world->pool, machine, FSMRT_NO_GROUP));
    if (!agent) {
        world->refused_spawns++;
        return NULL;
    }
    agent->position = agent->home = agent->goal = agent->corner = agent->last_seen = position;
    fsmrt_seed(machine, agent->mind, fsmrt_random_bits(&world->random));
    /* The scene's own species come first, so a visiting plugin does not take the lead. */
    const Agent *lead = world_agent(world, world->lead);
    if (kind->is_lead && (!lead || species < lead->species)) {
        world->lead = agent->handle;
    }
    return agent;
}

void world_start(Agent *agent)
{
    if (agent->kind->sense) {
        agent->kind->sense(agent);
    }
    world_note(agent->world, fsmrt_start(agent->kind->machine, agent->mind));
}

void world_despawn(Agent *agent)
{
    Species *species = agent->species;
    if (fsmrt_pool_despawn(&agent->world->pool, agent->handle)) {
        species->alive--;
    }
}

uint32_t world_random(World *world, size_t count)
{
    return (uint32_t)fsmrt_random_i64(&world->random, 0, (int64_t)count - 1);
}

static uint32_t zones_across(const World *world)
{
    return (uint32_t)(world->terrain.width + ZONE_WIDTH - 1) / ZONE_WIDTH;
}

uint32_t world_zone(const World *world, Vec position)
{
    if (world->zone_count == 0 || !terrain_contains(&world->terrain, position)) {
        return FSMRT_NO_GROUP;
    }
    const uint32_t row = (uint32_t)position.y / (uint32_t)world->level.height;
    return row * zones_across(world) + (uint32_t)position.x / ZONE_WIDTH;
}

bool world_is_frozen(const Agent *agent)
{
    const fsmrt_pool *pool = &agent->world->pool;
    return fsmrt_pool_frozen(pool, fsmrt_pool_group(pool, agent->handle));
}

static void freeze_far_zones(World *world)
{
    const Agent *lead = world->setup.all_awake ? NULL : world_agent(world, world->lead);
    const uint32_t across = zones_across(world);
    const uint32_t row = lead ? world_zone(world, lead->position) / across : 0;
    for (uint32_t zone = 0; zone < world->zone_count; zone++) {
        const float middle = ((float)(zone % across) + 0.5F) * ZONE_WIDTH;
        const bool far =
            lead && (zone / across != row || fabsf(middle - lead->position.x) - ZONE_WIDTH / 2.0F >
                                                 world->scene->wakeful_reach);
        fsmrt_pool_freeze(&world->pool, zone, far);
    }
}

void world_survey(World *world)
{
    for (uint32_t i = 0; i < world->pool.capacity; i++) {
        const Agent *agent = world_agent_at(world, i);
        if (agent && agent->kind->tags) {
            grid_add(&world->grid, (GridPoint){agent->position, i, agent->kind->tags});
        }
    }
    grid_sort(&world->grid);
    freeze_far_zones(world);
}

/* For the summary. */
static void tally(const Agent *agent, fsmrt_time elapsed)
{
    const fsmrt_machine *machine = agent->kind->machine;
    const unsigned count = fsmrt_state_count(machine);
    agent->species->time += elapsed;
    for (unsigned state = 0; state < count; state++) {
        agent->species->time_in[state] += fsmrt_in(machine, agent->mind, state) ? elapsed : 0;
    }
}

static void prepare(void *context, fsmrt_handle member, fsmrt_time elapsed)
{
    World *world = context;
    Agent *agent = &world->agents[member.index];
    world->agent_ticks++;
    tally(agent, elapsed);
    if (agent->kind->sense) {
        agent->kind->sense(agent);
    }
}

void world_tick(World *world)
{
    const uint32_t budget = world->setup.budget ? world->setup.budget : FSMRT_NO_BUDGET;
    const fsmrt_time frame = fsmrt_from_seconds(1.0 / world->setup.rate, CLOCK_US, &world->carry);
    world->ticks++;
    world->time += frame;
    world_survey(world);
    world->in_frame = true;
    world_note(world, fsmrt_pool_tick(&world->pool, frame, budget, prepare, world));
    world->in_frame = false;
}

/* Between frames, an agent that is up to date takes the event at once, even in a paused game. */
bool world_post(Agent *agent, unsigned event, const fsmrt_value *arguments, unsigned count)
{
    World *world = agent->world;
    const fsmrt_machine *machine = agent->kind->machine;
    fsmrt_result result = FSMRT_INVALID;
    if (!world->in_frame && world->mailbox.count == 0 &&
        fsmrt_pool_owed(&world->pool, agent->handle) == 0) {
        result = fsmrt_send_with(machine, agent->mind, event, arguments, count);
    } else if (fsmrt_make_with(machine, world->next_event, event, arguments, count)) {
        result = fsmrt_pool_post(&world->pool, agent->handle, machine, world->next_event);
    }
    world_note(world, result);
    return result > FSMRT_FULL;
}

void world_show(World *world, EffectKind kind, Vec from, Vec to)
{
    world->effects[world->effect_count++ % RECENT] = (Effect){kind, from, to, world_time(world)};
}

void world_note(World *world, fsmrt_result result)
{
    world->troubles += result == FSMRT_OVERFLOW || result == FSMRT_RUNAWAY || result == FSMRT_FULL;
}

void agent_trace(const Agent *agent, fsmrt_trace what, unsigned id)
{
    World *world = agent->world;
    if (world->on_trace) {
        world->on_trace(world->listener, agent, what, id);
    }
    if (what == FSMRT_TRACE_TRANSITION) {
        agent->species->transitions++;
    } else if (what != FSMRT_TRACE_EXIT) {
        Journal *journal = &world->journals[agent->handle.index];
        journal->entries[journal->count++ % JOURNAL_LENGTH] =
            (JournalEntry){world->ticks, (uint16_t)id, what == FSMRT_TRACE_EVENT};
    }
}
