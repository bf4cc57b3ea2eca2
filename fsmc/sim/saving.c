/* The runtime's own code does the saving and loading. It is given an image of the instance: one
 * block of memory, laid out and described as generated C might have done. */
#include "sim/saving.h"

#include "model/model.h"
#include "sim/state.h"
#include "tables/reflection.h"

/* Every value and id takes one word, whatever its type. */
enum { WORD = sizeof(uint32_t) };

typedef struct Imager {
    Arena arena;
    const Instance *instance;
    Reflection rows;
    fsmrt_reflection reflection;
    fsmrt_machine machine;
    void *image;
    VECTOR(unsigned) new_timers; /* that a load wants started */
} Imager;

/* A machine's functions take no context. */
static _Thread_local Imager *current;

static const Machine *machine_of(const Imager *imager)
{
    return imager->instance->tables->machine;
}

static void put_value(const fsmrt_field *field, const Type *type, void *whole, Value value)
{
    fsmrt_value given = {value.integer, type->kind == TYPE_FLOAT ? value.real : 0};
    for (size_t i = 0; i < type->members.count; i++) {
        given.integer = type->values[i] == value.integer ? (int64_t)i : given.integer;
    }
    fsmrt_set(field, whole, given);
}

static Value get_value(const fsmrt_field *field, const Type *type, const void *whole)
{
    const fsmrt_value value = fsmrt_get(field, whole);
    if (type->kind == TYPE_FLOAT) {
        return (Value){.real = value.real};
    }
    return (Value){.integer =
                       type->kind == TYPE_ENUM ? type->values[value.integer] : value.integer};
}

static void init_image(void *image)
{
    memset(image, 0, current->machine.instance_size);
    for (size_t i = 0; i < current->rows.fields.count; i++) {
        const Field *field = current->rows.fields.items[i];
        put_value(&current->reflection.fields[i], field->slot.type, image, field->initial);
    }
}

static void seed_image(void *image, uint32_t seed)
{
    memcpy(fsmrt_part(image, current->reflection.generator), &seed, sizeof seed);
}

static bool image_is_in(const void *image, unsigned state)
{
    const fsmrt_reflected_state *row = &current->reflection.states[state + 1];
    const uint32_t *active = fsmrt_const_part(image, current->reflection.active);
    return fsmrt_within(active[row->region], state + 1, row->last);
}

static const char *name_state(unsigned state)
{
    return machine_of(current)->states.items[state + 1]->short_name;
}

static const char *name_event(unsigned event)
{
    return machine_of(current)->events.items[event]->name;
}

/* Its duration can be worked out only once the instance has the image's state. */
static void note_new_timer(void *image, unsigned index)
{
    (void)image;
    PUSH(&current->arena, current->new_timers, index);
}

static void with_scratch(fsmrt_scratch_job job, void *context)
{
    job(arena_allocate(&current->arena, 1,
                       current->machine.instance_size + current->reflection.event_size),
        context);
}

/* Returns the offset of a new part of the image. */
static size_t reserve(Imager *imager, size_t words)
{
    const size_t offset = imager->machine.instance_size;
    imager->machine.instance_size += words * WORD;
    return offset;
}

static fsmrt_field describe_slot(Imager *imager, const Slot *slot, size_t offset)
{
    const NameList members = slot->type->members;
    const char **names = NEW_ARRAY(&imager->arena, const char *, members.count);
    for (size_t i = 0; i < members.count; i++) {
        names[i] = members.items[i].text;
    }
    fsmrt_field field = reflect_slot(slot);
    field.offset = offset;
    field.size = WORD;
    field.members = slot->type->kind == TYPE_ENUM ? names : NULL;
    return field;
}

static void describe_fields(Imager *imager)
{
    Arena *arena = &imager->arena;
    VECTOR(fsmrt_field) fields = {0};
    unsigned *owners = NEW_ARRAY(arena, unsigned, imager->rows.fields.count);
    for (size_t i = 0; i < imager->rows.fields.count; i++) {
        const Field *field = imager->rows.fields.items[i];
        const fsmrt_field row = describe_slot(imager, &field->slot, reserve(imager, 1));
        PUSH(arena, fields, row);
        owners[i] = (unsigned)field->owner->index;
    }
    for (size_t i = 0; i < machine_of(imager)->events.count; i++) {
        const SlotList parameters = machine_of(imager)->events.items[i]->parameters;
        for (size_t j = 0; j < parameters.count; j++) {
            const fsmrt_field row = describe_slot(imager, &parameters.items[j], (j + 1) * WORD);
            PUSH(arena, fields, row);
        }
    }
    imager->reflection.fields = fields.items;
    imager->reflection.owners = owners;
}

static const unsigned *numbers_of(Arena *arena, StateList states)
{
    unsigned *numbers = NEW_ARRAY(arena, unsigned, states.count);
    for (size_t i = 0; i < states.count; i++) {
        numbers[i] = (unsigned)states.items[i]->index;
    }
    return numbers;
}

static void lay_out_image(Imager *imager)
{
    const Tables *tables = imager->instance->tables;
    fsmrt_reflection *places = &imager->reflection;
    places->status = reserve(imager, 1);
    places->deferred_count = reserve(imager, 1);
    places->generator = reserve(imager, 1);
    places->active = reserve(imager, tables->extras.regions);
    places->memory = reserve(imager, tables->extras.memory_count);
    places->left = reserve(imager, tables->runtime.timers);
    places->running = reserve(imager, tables->runtime.timers);
    places->elapsed = reserve(imager, imager->rows.stopwatches.count);
    places->deferred = reserve(imager, (size_t)places->queue_size * (PARAMETER_LIMIT + 1));
    describe_fields(imager);
    imager->image = arena_allocate(&imager->arena, 1, imager->machine.instance_size);
}

static void begin_imaging(Imager *imager, const Instance *instance)
{
    const Machine *machine = instance->tables->machine;
    *imager = (Imager){.instance = instance};
    Arena *arena = &imager->arena;
    const Reflection rows = imager->rows = reflect_machine(arena, instance->tables);
    imager->reflection = (fsmrt_reflection){
        .states = rows.states.items,
        .starts = numbers_of(arena, rows.starts),
        .events = rows.events.items,
        .timers = rows.timers.items,
        .stopwatches = numbers_of(arena, rows.stopwatches),
        .field_count = (unsigned)rows.fields.count,
        .timer_count = (unsigned)rows.timers.count,
        .stopwatch_count = (unsigned)rows.stopwatches.count,
        .save_version = rows.save_version,
        .regions = instance->tables->extras.regions,
        .queue_size = rows.queue_size,
        .id_size = WORD,
        .event_size = (size_t)(PARAMETER_LIMIT + 1) * WORD,
        .start_timer = note_new_timer,
        .with_scratch = with_scratch,
    };
    imager->machine = (fsmrt_machine){
        .name = machine->name,
        .clock_us = (uint64_t)machine->clock_us,
        .states = (unsigned)machine->states.count - 1,
        .events = (unsigned)machine->events.count,
        .init = init_image,
        .seed = machine->uses_random ? seed_image : NULL,
        .in = image_is_in,
        .state_name = name_state,
        .event_name = name_event,
        .reflection = &imager->reflection,
    };
    lay_out_image(imager);
    current = imager;
}

static void end_imaging(Imager *imager)
{
    current = NULL;
    arena_free(&imager->arena);
}

static void transfer(const Imager *imager, bool is_loading, size_t offset, void *part, size_t size)
{
    void *imaged = fsmrt_part(imager->image, offset);
    memcpy(is_loading ? part : imaged, is_loading ? imaged : part, size);
}

/* The arrays that are laid out alike in both. */
static void transfer_arrays(const Imager *imager, bool is_loading)
{
    const Instance *instance = imager->instance;
    const Tables *tables = instance->tables;
    const fsmrt_reflection *places = &imager->reflection;
    const size_t timers = tables->runtime.timers;
    transfer(imager, is_loading, places->active, instance->active, (size_t)places->regions * WORD);
    transfer(imager, is_loading, places->memory, instance->memory,
             (size_t)tables->extras.memory_count * WORD);
    transfer(imager, is_loading, places->left, instance->call.left, timers * WORD);
    transfer(imager, is_loading, places->running, instance->call.running, timers * sizeof(bool));
    for (size_t i = 0; i < places->stopwatch_count; i++) {
        transfer(imager, is_loading, places->elapsed + (i * WORD),
                 &instance->stopwatches[tables->state_stopwatches[places->stopwatches[i]]], WORD);
    }
}

static uint8_t *byte_at(const Imager *imager, size_t offset)
{
    return fsmrt_part(imager->image, offset);
}

static uint32_t *deferred_at(const Imager *imager, size_t place)
{
    return fsmrt_part(imager->image,
                      imager->reflection.deferred + (place * imager->reflection.event_size));
}

static void fill_image(const Imager *imager, uint32_t generator)
{
    const Instance *instance = imager->instance;
    *byte_at(imager, imager->reflection.status) = instance->status;
    seed_image(imager->image, generator);
    transfer_arrays(imager, false);
    for (size_t i = 0; i < imager->rows.fields.count; i++) {
        const Field *field = imager->rows.fields.items[i];
        put_value(&imager->reflection.fields[i], field->slot.type, imager->image,
                  instance->world.fields[field->index]);
    }
    *byte_at(imager, imager->reflection.deferred_count) =
        (uint8_t)instance_deferred_count(instance);
    for (size_t i = 0; i < instance_deferred_count(instance); i++) {
        const Message *message = instance_deferred(instance, i);
        const SlotList parameters = machine_of(imager)->events.items[message->id]->parameters;
        *deferred_at(imager, i) = message->id;
        for (unsigned j = 0; j < parameters.count; j++) {
            put_value(fsmrt_parameter_at(&imager->machine, message->id, j),
                      parameters.items[j].type, deferred_at(imager, i), message->arguments[j]);
        }
    }
}

static void take_image(const Imager *imager, Instance *instance, uint32_t *generator)
{
    instance->status = *byte_at(imager, imager->reflection.status);
    if (imager->machine.seed) {
        transfer(imager, true, imager->reflection.generator, generator, sizeof *generator);
    }
    transfer_arrays(imager, true);
    for (size_t i = 0; i < imager->rows.fields.count; i++) {
        const Field *field = imager->rows.fields.items[i];
        if (field->slot.type->kind != TYPE_OPAQUE) {
            instance->world.fields[field->index] =
                get_value(&imager->reflection.fields[i], field->slot.type, imager->image);
        }
    }
    memset(instance->waiting, 0, sizeof instance->waiting);
    for (size_t i = 0; i < *byte_at(imager, imager->reflection.deferred_count); i++) {
        const uint32_t *imaged = deferred_at(imager, i);
        const Event *event = machine_of(imager)->events.items[*imaged];
        Value arguments[PARAMETER_LIMIT];
        for (unsigned j = 0; j < event->parameters.count; j++) {
            arguments[j] = get_value(fsmrt_parameter_at(&imager->machine, *imaged, j),
                                     event->parameters.items[j].type, imaged);
        }
        (void)instance_defer(instance, event, arguments);
    }
    instance_forget_claims(instance);
    for (size_t i = 0; i < imager->new_timers.count; i++) {
        const StateTimer timer = imager->rows.timer_sources.items[imager->new_timers.items[i]];
        const Value duration = evaluate(&instance->world, timer.reaction->duration);
        interpret_start_timer(&instance->call, timer.timer, (fsmrt_time)duration.integer);
    }
}

void instance_save(Buffer *out, const Instance *instance, uint32_t generator)
{
    Imager imager;
    begin_imaging(&imager, instance);
    fill_image(&imager, generator);
    const size_t size = fsmrt_save(&imager.machine, imager.image, NULL, 0);
    void *bytes = arena_allocate(&imager.arena, 1, size);
    buffer_add_bytes(out, bytes, fsmrt_save(&imager.machine, imager.image, bytes, size));
    end_imaging(&imager);
}

bool instance_load(Instance *instance, uint32_t *generator, const void *bytes, size_t size,
                   fsmrt_load_error *error)
{
    Imager imager;
    begin_imaging(&imager, instance);
    seed_image(imager.image, *generator);
    const bool has_loaded = fsmrt_load(&imager.machine, imager.image, bytes, size, error);
    if (has_loaded) {
        take_image(&imager, instance, generator);
    }
    end_imaging(&imager);
    return has_loaded;
}
