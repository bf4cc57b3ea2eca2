/* What an instance holds, and how large that makes it. */
#include "backend/c/instance.h"

typedef struct Extent {
    size_t size;
    size_t alignment;
} Extent;

static size_t round_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static Extent padded(Extent whole)
{
    return (Extent){round_up(whole.size, whole.alignment), whole.alignment};
}

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static void add_member(Extent *whole, Extent member)
{
    whole->size = round_up(whole->size, member.alignment) + member.size;
    whole->alignment = larger(whole->alignment, member.alignment);
}

static Extent extent_of(const Type *type)
{
    const size_t size = type->kind == TYPE_OPAQUE ? sizeof(void *) : larger(type->bits / 8, 1);
    return (Extent){size, size};
}

static Extent event_extent(const Tables *tables)
{
    Extent arguments = {0, 1};
    for (size_t i = 0; i < tables->machine->events.count; i++) {
        const SlotList parameters = tables->machine->events.items[i]->parameters;
        Extent own = {0, 1};
        for (size_t p = 0; p < parameters.count; p++) {
            add_member(&own, extent_of(parameters.items[p].type));
        }
        arguments =
            (Extent){larger(arguments.size, own.size), larger(arguments.alignment, own.alignment)};
    }
    Extent event = {tables->width / 8, tables->width / 8};
    add_member(&event, padded(arguments));
    return padded(event);
}

/* A save may hold any time, and a crowd's lanes have 32 bits. */
static size_t timer_bytes(const CWriter *writer)
{
    const uint32_t longest = writer->tables->longest_duration;
    if (writer->options->reflect || writer->options->crowd || longest > UINT16_MAX) {
        return 4;
    }
    return longest > UINT8_MAX ? 2 : 1;
}

const char *timer_type(CWriter *writer)
{
    const size_t bytes = timer_bytes(writer);
    return bytes == 4 ? "fsmrt_time" : format(writer, "uint%zu_t", 8 * bytes);
}

InstancePartList instance_parts(CWriter *writer)
{
    const Tables *tables = writer->tables;
    const fsmrt_tables *shape = &tables->runtime;
    const Extent event = event_extent(tables);
    const size_t id = tables->width / 8;
    const size_t time = timer_bytes(writer);
    const struct {
        InstancePart part;
        bool single;
    } candidates[] = {
        {{"random", "uint32_t", "the generator", writer->machine->uses_random, 4, 4}, true},
        {{"left", timer_type(writer), "what each timer has to go", shape->timers, time, time},
         false},
        {{"elapsed", "fsmrt_time", "each stopwatch of elapsed()", tables->stopwatches.count, 4, 4},
         false},
        {{"active", id_type(writer), "the deepest active state of each region",
          tables->extras.regions, id, id},
         false},
        {{"memory", id_type(writer), "what each history remembers", tables->extras.memory_count, id,
          id},
         false},
        {{"running", "bool", "which timers count", shape->timers, 1, 1}, false},
        {{"waiting", "uint8_t", "the length of each queue", shape->queues, 1, 1}, false},
        {{"offered", "uint8_t", "the deferred events that need no new offer",
          tables_use(tables, FSMRT_HAS_DEFER), 1, 1},
         true},
        {{"status", "uint8_t", "started, and inside a call or not", 1, 1, 1}, true},
    };
    InstancePartList parts = {0};
    for (size_t alignment = 2 * sizeof(void *); alignment > 0; alignment /= 2) {
        for (size_t i = 0; i < COUNT_OF(candidates); i++) {
            InstancePart part = candidates[i].part;
            if (part.count > 0 && part.alignment == alignment) {
                part.count = candidates[i].single ? 0 : part.count;
                PUSH(writer->arena, parts, part);
            }
        }
    }
    /* The queues go last, which costs no padding, so that short offsets reach the rest. */
    const InstancePart queues = {"queues",
                                 format(writer, "@_event"),
                                 "the events that wait",
                                 (size_t)shape->queues * shape->queue_size,
                                 event.size,
                                 event.alignment};
    if (queues.count > 0) {
        PUSH(writer->arena, parts, queues);
    }
    return parts;
}

static bool has_opaque(SlotList slots)
{
    for (size_t i = 0; i < slots.count; i++) {
        if (slots.items[i].type->kind == TYPE_OPAQUE) {
            return true;
        }
    }
    return false;
}

size_t emit_instance_bytes(Arena *arena, const Tables *tables, bool *exact)
{
    const Machine *machine = tables->machine;
    CWriter writer = new_writer(arena, machine);
    writer.tables = tables;
    writer.options = &(EmitOptions){0};
    *exact = true;
    for (size_t i = 0; i < machine->events.count && tables->runtime.queues > 0; i++) {
        *exact = *exact && !has_opaque(machine->events.items[i]->parameters);
    }

    Extent instance = {0, 1};
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Type *type = machine->fields.items[i]->slot.type;
        add_member(&instance, extent_of(type));
        *exact = *exact && type->kind != TYPE_OPAQUE;
    }
    const InstancePartList parts = instance_parts(&writer);
    Extent fsm = {0, 1};
    for (size_t i = 0; i < parts.count; i++) {
        const InstancePart *part = &parts.items[i];
        add_member(&fsm, (Extent){part->size * larger(part->count, 1), part->alignment});
    }
    add_member(&instance, padded(fsm));
    return padded(instance).size;
}
