/* Making a world from a level. */
#include "world/create.h"

#include "world/values.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum {
    SPARE_SLOTS = 64, /* for those that arrive while others are still leaving */
    MAX_TERRAIN_SIDE = 32768,
    PLACING_TRIES = 100,
    /* In a crowd, each shot is heard by many. Memory that no message reaches is never touched. */
    MESSAGES_PER_AGENT = 256,
    MAX_MESSAGES = 1 << 20,
    INSTANCE_GROWTH = 1024, /* bytes that an edit under --watch may add */
    EVENT_GROWTH = 64,
};

bool kind_is_fit(const Kind *kind, Problem *problem)
{
    const fsmrt_field *me = fsmrt_find_field(kind->machine, "me");
    if (!me || me->type != FSMRT_TYPE_OPAQUE || me->size != sizeof(Agent *) ||
        fsmrt_clock_us(kind->machine) != CLOCK_US) {
        return fail(problem, "machine '%s' needs --reflect, 'input me: agent' and a clock of 1ms",
                    fsmrt_machine_name(kind->machine));
    }
    return true;
}

static bool add_species(World *world, const Kind *kind, Problem *problem)
{
    if (!kind_is_fit(kind, problem)) {
        return false;
    }
    if (world->species_count == MAX_SPECIES) {
        return fail(problem, "a scene has at most %d machines", MAX_SPECIES);
    }
    world->species[world->species_count++] =
        (Species){.kind = kind,
                  .me = fsmrt_find_field(kind->machine, "me")->offset,
                  .time_in = allocate(fsmrt_state_count(kind->machine), sizeof(uint64_t))};
    return true;
}

/* The problem says already why no plugin would do. */
static bool fail_for_machine(const Scene *scene, const char *name, Problem *problem)
{
    Problem own;
    fail(&own, "%s has no machine '%s'; it has", scene->name, name);
    for (size_t i = 0; scene->kinds[i]; i++) {
        fail(&own, "%s%s %s", own.text, i ? "," : "", fsmrt_machine_name(scene->kinds[i]->machine));
    }
    return scene->kinds[0] && fail(problem, "%s; and %s", own.text, problem->text);
}

static bool fail_for_field(const fsmrt_machine *machine, const char *name, Problem *problem)
{
    fail(problem, "%s has no field '%s'; it has", fsmrt_machine_name(machine), name);
    const fsmrt_field *field;
    for (unsigned i = 0; (field = fsmrt_field_at(machine, i)); i++) {
        fail(problem, "%s%s %s", problem->text, i ? "," : "", field->name);
    }
    return false;
}

static bool find_species(World *world, const char *name, KindFinder find_kind, void *context,
                         Problem *problem)
{
    if (world_species(world, name)) {
        return true;
    }
    const Kind *kind = find_kind(context, name, problem);
    return kind ? add_species(world, kind, problem) : fail_for_machine(world->scene, name, problem);
}

static bool check_settings(World *world, const Entity *entity, Problem *problem)
{
    const fsmrt_machine *machine = world_species(world, entity->machine.text)->kind->machine;
    for (size_t i = 0; i < entity->setting_count; i++) {
        const Setting *setting = &entity->settings[i];
        const fsmrt_field *field = fsmrt_find_field(machine, setting->field.text);
        fsmrt_value value;
        if (!field) {
            fail_for_field(machine, setting->field.text, problem);
            return level_fail(&world->level, &setting->field, problem, "%s", problem->text);
        }
        if (!value_parse(field, setting->value.text, &value, problem)) {
            return level_fail(&world->level, &setting->value, problem, "%s", problem->text);
        }
    }
    return true;
}

static void lay_terrain(World *world)
{
    const Level *level = &world->level;
    const double room = (double)world->setup.agents * world->scene->tiles_per_agent;
    const double copies = fmax(1, round(room / (level->width * level->height)));
    /* About as wide as it is high, since a float is least exact far from the origin. */
    const double down = fmin(copies, ceil(sqrt(copies * level->width / level->height) / 2));
    const double across = round(copies / down);
    world->terrain = terrain_make(level->tiles, level->width, level->height,
                                  (int)fmin(across, floor((double)MAX_TERRAIN_SIDE / level->width)),
                                  (int)fmin(down, floor((double)MAX_TERRAIN_SIDE / level->height)));
    if (world->scene->wakeful_reach > 0) {
        const Vec last = tile_centre(world->terrain.width - 1, world->terrain.height - 1);
        world->zone_count = 1;
        world->zone_count += world_zone(world, last);
    }
}

static uint64_t count_placed(const Level *level)
{
    uint64_t marked['z' + 1] = {0};
    uint64_t count = 0;
    for (size_t i = 0; i < level->mark_count; i++) {
        marked[(unsigned char)level->marks[i].name]++;
    }
    for (size_t i = 0; i < level->entity_count; i++) {
        count += marked[(unsigned char)level->entities[i].marks[0].text[0]];
    }
    return count;
}

/* Room for an instance or an event of any species, with the alignment that each may need. */
static size_t room_for(const World *world, size_t (*size_of)(const fsmrt_machine *machine),
                       size_t growth)
{
    size_t size = alignof(max_align_t);
    for (size_t i = 0; i < world->species_count; i++) {
        while (size < size_of(world->species[i].kind->machine)) {
            size += alignof(max_align_t);
        }
    }
    return size + (world->may_be_revised ? growth : 0);
}

static void make_mailbox(World *world)
{
    const uint32_t capacity =
        (uint32_t)fmin((double)world->pool.capacity * MESSAGES_PER_AGENT, MAX_MESSAGES);
    const size_t size = room_for(world, fsmrt_event_size, EVENT_GROWTH);
    world->messages = allocate(capacity, sizeof *world->messages);
    world->events = allocate(capacity, size);
    world->next_event = allocate(1, size);
    fsmrt_pool_init_mailbox(&world->pool, &world->mailbox, world->messages, world->events, size,
                            capacity);
}

static void make_pool(World *world)
{
    Setup *setup = &world->setup;
    if (setup->capacity == 0) {
        const uint64_t placed = count_placed(&world->level) * 2; /* each may bring a partner */
        const uint64_t wanted = (placed > setup->agents ? placed : setup->agents) + SPARE_SLOTS;
        setup->capacity = wanted < MAX_AGENTS ? (uint32_t)wanted : MAX_AGENTS;
    }
    const size_t size = room_for(world, fsmrt_instance_size, INSTANCE_GROWTH);
    world->agents = allocate(setup->capacity, sizeof *world->agents);
    world->journals = allocate(setup->capacity, sizeof *world->journals);
    world->slots = allocate(setup->capacity, sizeof *world->slots);
    world->minds = allocate(setup->capacity, size);
    world->frozen = allocate(world->zone_count, sizeof *world->frozen);
    fsmrt_pool_init(&world->pool, world->slots, world->minds, size, setup->capacity);
    fsmrt_pool_init_groups(&world->pool, world->frozen, world->zone_count);
    world->grid = grid_make(world->terrain.width, world->terrain.height, setup->capacity);
}

bool world_prepare(World *world, KindFinder find_kind, void *context, Problem *problem)
{
    for (const Kind *const *kind = world->scene->kinds; *kind; kind++) {
        if (!find_species(world, fsmrt_machine_name((*kind)->machine), find_kind, context,
                          problem)) {
            return false;
        }
    }
    for (size_t i = 0; i < world->level.entity_count; i++) {
        const Entity *entity = &world->level.entities[i];
        if (!find_species(world, entity->machine.text, find_kind, context, problem)) {
            return level_fail(&world->level, &entity->machine, problem, "%s", problem->text);
        }
        if (!check_settings(world, entity, problem)) {
            return false;
        }
    }
    world->setup.agents = world->setup.agents ? world->setup.agents : world->scene->usual_agents;
    world->random = world->setup.seed;
    lay_terrain(world);
    make_pool(world);
    make_mailbox(world);
    world_set_clock(world, 0);
    return true;
}

Agent *world_spawn_entity(World *world, uint32_t entity, Vec position)
{
    const Entity *line = &world->level.entities[entity];
    Agent *agent = world_spawn(world, world_species(world, line->machine.text)->kind, position);
    if (!agent) {
        return NULL;
    }
    agent->entity = entity;
    for (size_t i = 0; i < line->setting_count; i++) {
        const Setting *setting = &line->settings[i];
        const fsmrt_field *field = fsmrt_find_field(agent->kind->machine, setting->field.text);
        fsmrt_value value;
        Problem none; /* world_prepare has checked it, but the machine may have been edited since */
        if (field && value_parse(field, setting->value.text, &value, &none)) {
            fsmrt_set(field, agent->mind, value);
        }
    }
    return agent;
}

static Vec random_open_place(World *world, Vec otherwise)
{
    for (int i = 0; i < PLACING_TRIES; i++) {
        const int x = (int)world_random(world, (size_t)world->terrain.width);
        const int y = (int)world_random(world, (size_t)world->terrain.height);
        if (!terrain_blocks(&world->terrain, x, y, FOR_FEET)) {
            return tile_centre(x, y);
        }
    }
    return otherwise;
}

/* Copies the map's agents in turn, until there are enough or none may be copied. */
static void add_extras(World *world, uint32_t placed)
{
    uint32_t passed_over = 0;
    for (uint32_t i = 0; world->pool.count < world->setup.agents && passed_over < placed &&
                         world->refused_spawns == 0;
         i = (i + 1) % placed) {
        const Agent *model = world_agent_at(world, i);
        if (!model || !model->kind->is_extra || model->entity == NO_ENTITY) {
            passed_over++;
            continue;
        }
        Agent *extra =
            world_spawn_entity(world, model->entity, random_open_place(world, model->home));
        if (extra) {
            world_start(extra);
        }
        passed_over = 0;
    }
}

bool world_populate(World *world, Problem *problem)
{
    const Level *level = &world->level;
    for (uint32_t entity = 0; entity < level->entity_count; entity++) {
        for (size_t i = 0; i < level->mark_count && world->refused_spawns == 0; i++) {
            if (level->marks[i].name == level->entities[entity].marks[0].text[0]) {
                world_spawn_entity(world, entity, level->marks[i].position);
            }
        }
    }
    /* All are in place before any starts, so that the order of the map's lines does not matter. */
    const uint32_t placed = world->pool.count;
    world_survey(world);
    for (uint32_t i = 0; i < placed; i++) {
        Agent *agent = world_agent_at(world, i);
        if (agent) {
            world_start(agent);
        }
    }
    add_extras(world, placed);
    world_survey(world);
    return world->refused_spawns == 0 ||
           fail(problem, "the pool is full: it has room for only %u agents (see --pool)",
                (unsigned)world->pool.capacity);
}

/* The summary's times follow the states by name. */
static void renumber_times(Species *species, const fsmrt_machine *to)
{
    const fsmrt_machine *from = species->kind->machine;
    uint64_t *time_in = allocate(fsmrt_state_count(to), sizeof *time_in);
    for (unsigned state = 0; state < fsmrt_state_count(to); state++) {
        const unsigned old = fsmrt_find_state(from, fsmrt_state_name(to, state));
        time_in[state] = old == FSMRT_NONE ? 0 : species->time_in[old];
    }
    free(species->time_in);
    species->time_in = time_in;
}

/* So do a journal's entries. Those that the machine has lost are left out. */
static void renumber_journal(Journal *journal, const fsmrt_machine *from, const fsmrt_machine *to)
{
    const Journal old = *journal;
    journal->count = 0;
    for (uint32_t n = old.count > JOURNAL_LENGTH ? old.count - JOURNAL_LENGTH : 0; n < old.count;
         n++) {
        JournalEntry entry = old.entries[n % JOURNAL_LENGTH];
        const unsigned id = entry.is_event ? fsmrt_find_event(to, fsmrt_event_name(from, entry.id))
                                           : fsmrt_find_state(to, fsmrt_state_name(from, entry.id));
        entry.id = (uint16_t)id;
        if (id != FSMRT_NONE) {
            journal->entries[journal->count++] = entry;
        }
    }
}

bool world_revise(World *world, Species *species, const Kind *kind, fsmrt_report report,
                  void *context, Problem *problem)
{
    const fsmrt_machine *from = species->kind->machine;
    fsmrt_load_error error;
    if (!fsmrt_pool_migrate(&world->pool, from, kind->machine, report, context, &error)) {
        return fail(problem, "%s; start the game again", error.text);
    }
    for (uint32_t i = 0; i < world->pool.capacity; i++) {
        Agent *agent = world_agent_at(world, i);
        if (agent && agent->species == species) {
            agent->kind = kind;
            renumber_journal(&world->journals[i], from, kind->machine);
        }
    }
    renumber_times(species, kind->machine);
    species->kind = kind;
    species->me = fsmrt_find_field(kind->machine, "me")->offset;
    return true;
}

void world_free(World *world)
{
    for (size_t i = 0; i < world->species_count; i++) {
        free(world->species[i].time_in);
    }
    free(world->agents);
    free(world->journals);
    free(world->slots);
    free(world->minds);
    free(world->frozen);
    free(world->messages);
    free(world->events);
    free(world->next_event);
    astar_free(&world->search);
    grid_free(&world->grid);
    terrain_free(&world->terrain);
    level_free(&world->level);
    *world = (World){0};
}
