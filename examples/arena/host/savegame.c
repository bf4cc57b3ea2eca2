/* Saved games. Each part has one function that both writes and reads it, so the two cannot
 * disagree. Users keep these files: a change to the order below needs a new version. */
#include "host/savegame.h"

#include <stdlib.h>
#include <string.h>

#define MAGIC "FSMARENA"

/* Version 2 adds the messages that wait. A game with none is written as version 1. */
enum { VERSION = 2, MAGIC_SIZE = 8, MAX_ARGUMENTS = 255 };

static const float FAR_AWAY = 1e6F; /* beyond any terrain, and well within an int */

typedef struct Archive {
    Bytes bytes;
    size_t capacity; /* when writing */
    size_t next;     /* when reading */
    uint32_t version;
    bool is_reading;
    bool is_damaged; /* reads give zero from then on */
} Archive;

static char *extend(Archive *archive, size_t length)
{
    Bytes *bytes = &archive->bytes;
    if (bytes->length + length > archive->capacity) {
        archive->capacity = (bytes->length + length) * 2;
        bytes->data = reallocate(bytes->data, archive->capacity, 1);
    }
    bytes->length += length;
    return bytes->data + bytes->length - length;
}

static void check(Archive *archive, bool condition)
{
    archive->is_damaged |= archive->is_reading && !condition;
}

/* NULL if there is not that much left. */
static char *consume(Archive *archive, size_t length)
{
    check(archive, length <= archive->bytes.length - archive->next);
    if (archive->is_damaged) {
        return NULL;
    }
    archive->next += length;
    return archive->bytes.data + archive->next - length;
}

static void pass_number(Archive *archive, uint32_t *number)
{
    if (archive->is_reading) {
        const char *bytes = consume(archive, 4);
        *number = 0;
        for (int i = 0; bytes && i < 4; i++) {
            *number |= (uint32_t)(unsigned char)bytes[i] << (8 * i);
        }
    } else {
        unsigned char *bytes = (unsigned char *)extend(archive, 4);
        for (int i = 0; i < 4; i++) {
            bytes[i] = (unsigned char)(*number >> (8 * i));
        }
    }
}

static uint32_t pass_value(Archive *archive, size_t value)
{
    uint32_t number = (uint32_t)value;
    pass_number(archive, &number);
    return number;
}

static void pass_bits(Archive *archive, float *value)
{
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    pass_number(archive, &bits);
    memcpy(value, &bits, sizeof bits);
}

static void pass_float(Archive *archive, float *value)
{
    pass_bits(archive, value);
    check(archive, fabsf(*value) < FAR_AWAY);
}

static void write_text(Archive *archive, const char *text, size_t length)
{
    pass_value(archive, length);
    memcpy(extend(archive, length), text, length);
}

/* A part of the archive, not a copy. */
static Bytes read_text(Archive *archive)
{
    const uint32_t length = pass_value(archive, 0);
    char *text = consume(archive, length);
    return text ? (Bytes){text, length} : (Bytes){archive->bytes.data, 0};
}

static char *read_name(Archive *archive)
{
    const Bytes text = read_text(archive);
    return copy_text(text.data, text.length);
}

/* The slot plus one, or 0 for nobody. Until mend_handle, a handle that was read holds just that. */
static void pass_handle(Archive *archive, const World *world, fsmrt_handle *handle)
{
    const uint32_t number =
        pass_value(archive, world_agent(world, *handle) ? handle->index + 1 : 0);
    if (archive->is_reading) {
        *handle = (fsmrt_handle){number, 0};
    }
}

static void mend_handle(const World *world, fsmrt_handle *handle)
{
    *handle = fsmrt_pool_at(&world->pool, handle->index - 1);
}

static void pass_setup(Archive *archive, Setup *setup)
{
    pass_number(archive, &setup->seed);
    pass_number(archive, &setup->agents);
    pass_number(archive, &setup->capacity);
    pass_number(archive, &setup->budget);
    pass_number(archive, &setup->rate);
    setup->all_awake = pass_value(archive, setup->all_awake) != 0;
    check(archive, setup->agents <= MAX_AGENTS && setup->capacity <= MAX_AGENTS &&
                       setup->rate >= 1 && setup->rate <= MAX_RATE);
}

/* Returns the number of agents that follow. */
static uint32_t pass_world(Archive *archive, World *world)
{
    pass_number(archive, &world->ticks);
    if (archive->is_reading) {
        world_set_clock(world, world->ticks);
    }
    pass_number(archive, &world->random);
    pass_number(archive, &world->pool.turn);
    pass_handle(archive, world, &world->lead);
    return pass_value(archive, world->pool.count);
}

static void pass_body(Archive *archive, Agent *agent)
{
    Vec *const vectors[] = {&agent->position, &agent->velocity, &agent->facing,   &agent->home,
                            &agent->goal,     &agent->corner,   &agent->last_seen};
    for (size_t i = 0; i < COUNT(vectors); i++) {
        pass_float(archive, &vectors[i]->x);
        pass_float(archive, &vectors[i]->y);
    }
    pass_handle(archive, agent->world, &agent->target);
    pass_handle(archive, agent->world, &agent->partner);
    pass_number(archive, &agent->entity);
    agent->hidden = pass_value(archive, agent->hidden) != 0;
    check(archive, agent->entity == NO_ENTITY || agent->entity < agent->world->level.entity_count);
}

static void write_agent(Archive *archive, Agent *agent)
{
    const fsmrt_pool *pool = &agent->world->pool;
    const fsmrt_machine *machine = agent->kind->machine;
    write_text(archive, fsmrt_machine_name(machine), strlen(fsmrt_machine_name(machine)));
    pass_value(archive, agent->handle.index);
    pass_value(archive, fsmrt_pool_group(pool, agent->handle));
    pass_value(archive, fsmrt_pool_owed(pool, agent->handle));
    pass_body(archive, agent);

    const size_t size = fsmrt_save(machine, agent->mind, NULL, 0);
    pass_value(archive, size);
    fsmrt_save(machine, agent->mind, extend(archive, size), size);
}

static void note_drop(void *context, const fsmrt_drop *drop)
{
    World *world = context;
    if (world->dropped++ == 0) {
        world->first_drop = *drop;
    }
}

static bool read_agent(Archive *archive, World *world, const char *name, Problem *problem)
{
    Species *species = world_species(world, name);
    if (!species) {
        return fail(problem, "%s has no machine '%s'", world->scene->name, name);
    }
    const fsmrt_machine *machine = species->kind->machine;
    const uint32_t index = pass_value(archive, 0);
    const uint32_t group = pass_value(archive, 0);
    const uint32_t owed = pass_value(archive, 0);
    Agent *agent =
        world_embody(world, species, fsmrt_pool_restore(&world->pool, machine, group, index, owed));
    if (!agent) {
        return fail(problem, "slot %u of the pool is not free", (unsigned)index);
    }
    pass_body(archive, agent);

    const Bytes mind = read_text(archive);
    fsmrt_load_error error;
    return fsmrt_load_lenient(machine, agent->mind, mind.data, mind.length, note_drop, world,
                              &error) ||
           fail(problem, "%s %u: %s%s%s", name, (unsigned)index, error.text,
                error.name[0] ? ": " : "", error.name);
}

static void pass_argument(Archive *archive, fsmrt_value *value)
{
    const uint64_t low = pass_value(archive, (uint32_t)value->integer);
    const uint64_t high = pass_value(archive, (uint32_t)((uint64_t)value->integer >> 32));
    value->integer = (int64_t)(high << 32 | low);
    pass_bits(archive, &value->real);
}

static void write_message(Archive *archive, const Agent *receiver, const void *event)
{
    const fsmrt_machine *machine = receiver->kind->machine;
    const unsigned id = fsmrt_event_id(machine, event);
    unsigned count = 0;
    while (count < MAX_ARGUMENTS && fsmrt_parameter_at(machine, id, count)) {
        count++;
    }
    pass_value(archive, receiver->handle.index);
    write_text(archive, fsmrt_event_name(machine, id), strlen(fsmrt_event_name(machine, id)));
    pass_value(archive, count);
    for (unsigned i = 0; i < count; i++) {
        fsmrt_value value = fsmrt_get(fsmrt_parameter_at(machine, id, i), event);
        pass_argument(archive, &value);
    }
}

/* A message that the machine can no longer take is dropped, as agent_tell would drop it. */
static void read_message(Archive *archive, World *world)
{
    const Agent *receiver = world_agent_at(world, pass_value(archive, 0));
    char *name = read_name(archive);
    const uint32_t count = pass_value(archive, 0);
    fsmrt_value values[MAX_ARGUMENTS] = {0};
    check(archive, receiver && count <= MAX_ARGUMENTS);
    for (uint32_t i = 0; !archive->is_damaged && i < count; i++) {
        pass_argument(archive, &values[i]);
    }
    const fsmrt_machine *machine = receiver ? receiver->kind->machine : NULL;
    if (machine && !archive->is_damaged &&
        fsmrt_make_with(machine, world->next_event, fsmrt_find_event(machine, name), values,
                        count)) {
        fsmrt_pool_post(&world->pool, receiver->handle, machine, world->next_event);
    }
    free(name);
}

static void write_state(Archive *archive, World *world)
{
    pass_world(archive, world);
    for (uint32_t i = 0; i < world->pool.capacity; i++) {
        Agent *agent = world_agent_at(world, i);
        if (agent) {
            write_agent(archive, agent);
        }
    }
    archive->version = 1;
    for (const fsmrt_message *message = world->mailbox.first; message; message = message->next) {
        const Agent *receiver = world_agent(world, message->receiver);
        if (receiver) {
            archive->version = 2;
            write_message(archive, receiver, message->event);
        }
    }
}

static bool read_state(Archive *archive, World *world, Problem *problem)
{
    bool ok = true;
    for (uint32_t left = pass_world(archive, world); ok && left > 0; left--) {
        char *name = read_name(archive);
        ok = read_agent(archive, world, name, problem);
        free(name);
    }
    while (ok && archive->version > 1 && !archive->is_damaged &&
           archive->next < archive->bytes.length) {
        read_message(archive, world);
    }
    check(archive, !ok || archive->next == archive->bytes.length);
    if (!ok || archive->is_damaged) {
        return false;
    }
    mend_handle(world, &world->lead);
    for (uint32_t i = 0; i < world->pool.capacity; i++) {
        Agent *agent = world_agent_at(world, i);
        if (agent) {
            mend_handle(world, &agent->target);
            mend_handle(world, &agent->partner);
        }
    }
    world_survey(world);
    return true;
}

uint64_t savegame_checksum(World *world)
{
    Archive archive = {0};
    write_state(&archive, world);
    const uint64_t hash = hash_bytes(archive.bytes.data, archive.bytes.length);
    free(archive.bytes.data);
    return hash;
}

Bytes savegame_write(World *world)
{
    Archive body = {0};
    write_text(&body, world->scene->name, strlen(world->scene->name));
    write_text(&body, world->level.source, world->level.source_length);
    pass_setup(&body, &world->setup);
    write_state(&body, world);

    Archive file = {0};
    memcpy(extend(&file, MAGIC_SIZE), MAGIC, MAGIC_SIZE);
    pass_value(&file, body.version);
    write_text(&file, body.bytes.data, body.bytes.length);
    const uint64_t hash = hash_bytes(file.bytes.data, file.bytes.length);
    pass_value(&file, (uint32_t)hash);
    pass_value(&file, (uint32_t)(hash >> 32));
    free(body.bytes.data);
    return file.bytes;
}

/* Checks the frame, which every version has, and gives what it holds. */
static bool open_frame(Bytes bytes, Archive *body, Problem *problem)
{
    if (memcmp(bytes.data, MAGIC, bytes.length < MAGIC_SIZE ? bytes.length : MAGIC_SIZE) != 0) {
        return fail(problem, "it is not a saved game");
    }
    Archive file = {.bytes = bytes, .is_reading = true};
    consume(&file, MAGIC_SIZE);
    const uint32_t version = pass_value(&file, 0);
    *body = (Archive){.bytes = read_text(&file), .version = version, .is_reading = true};
    const uint64_t hash = hash_bytes(bytes.data, file.next);
    const uint64_t low = pass_value(&file, 0);
    const uint64_t high = pass_value(&file, 0);
    if (file.is_damaged) {
        return fail(problem, "the saved game is cut short");
    }
    if (hash != (high << 32 | low) || file.next != bytes.length) {
        return fail(problem, "the saved game is damaged");
    }
    return (version >= 1 && version <= VERSION) ||
           fail(problem, "it is of version %u, which needs a newer release", (unsigned)version);
}

static bool read_game(Archive *archive, Game *game, Problem *problem)
{
    char *name = read_name(archive);
    const Bytes map = read_text(archive);
    Setup setup = {0};
    pass_setup(archive, &setup);
    const Scene *scene = scene_named(name);
    const bool ok = !archive->is_damaged &&
                    (scene || fail(problem, "there is no scene '%s'", name)) &&
                    game_prepare(game, scene, setup, "its map", map.data, map.length, problem) &&
                    read_state(archive, &game->world, problem);
    free(name);
    return archive->is_damaged ? fail(problem, "the saved game is damaged") : ok;
}

bool savegame_read(Game *game, const char *name, Bytes bytes, Problem *problem)
{
    Archive archive = {0};
    return (open_frame(bytes, &archive, problem) && read_game(&archive, game, problem)) ||
           fail(problem, "cannot load '%s': %s", name, problem->text);
}
