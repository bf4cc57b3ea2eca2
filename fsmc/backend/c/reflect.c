/* The tables of --reflect, in the layout of fsmrt_reflection.h. */
#include "backend/c/effect.h"
#include "backend/c/expression.h"
#include "backend/c/sections.h"
#include "fsmrt_reflection.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

/* C has no empty arrays, so a table with no rows is left out. */
static const char *table_or_null(CWriter *writer, const char *name, size_t count)
{
    return count > 0 ? format(writer, "@_fsm_reflected_%s", name) : "NULL";
}

static void close_table(CWriter *writer)
{
    line(writer, "};");
    blank_line(writer);
}

static void add_starts(CWriter *writer, StateList *starts, const Transition *arrow)
{
    for (size_t i = 0; i < arrow->targets.count; i++) {
        const State *target = arrow->targets.items[i];
        if (!state_is_history(target)) {
            PUSH(writer->arena, *starts, target);
        } else if (target->initial != NULL) {
            add_starts(writer, starts, target->initial);
        } else {
            PUSH(writer->arena, *starts, target->parent);
        }
    }
}

static void write_states(CWriter *writer)
{
    const Tables *tables = writer->tables;
    StateList starts = {0};
    line(writer, "static const fsmrt_reflected_state @_fsm_reflected_states[] = {");
    line(writer, "/* name, kind, parent, last, region, first, count */");
    for (size_t i = 0; i < writer->machine->states.count; i++) {
        const State *state = writer->machine->states.items[i];
        const fsmrt_place32 place = tables->places.items[i];
        size_t first = starts.count;
        if (!state_is_history(state) && state->initial != NULL) {
            add_starts(writer, &starts, state->initial);
        }
        size_t count = starts.count - first;
        if (state_is_history(state)) {
            first = tables->histories.items[place.link].first;
            count = tables->histories.items[place.link].count;
        }
        line(writer, "{\"%s\", %" PRIu32 "U, %zuU, %zuU, %" PRIu32 "U, %zuU, %zuU},",
             i > 0 ? state->name : "", place.kind, i > 0 ? state->parent->index : 0, state->last,
             place.region, first, count);
    }
    close_table(writer);

    line(writer, "static const unsigned @_fsm_reflected_starts[] = {");
    for (size_t i = 0; i < starts.count; i++) {
        line(writer, "%zuU, /* %s */", starts.items[i]->index, starts.items[i]->short_name);
    }
    close_table(writer);
}

static const char *type_code(const Type *type)
{
    static const char *const codes[] = {
        [TYPE_BOOL] = "BOOL", [TYPE_INTEGER] = "UNSIGNED", [TYPE_FLOAT] = "FLOAT",
        [TYPE_TIME] = "TIME", [TYPE_ENUM] = "ENUM",        [TYPE_OPAQUE] = "OPAQUE"};
    return type->kind == TYPE_INTEGER && type->is_signed ? "SIGNED" : codes[type->kind];
}

static const char *integer_bounds(CWriter *writer, int64_t low, int64_t high)
{
    return format(writer, "{%" PRId64 ", 0.0F}, {%" PRId64 ", 0.0F}", low, high);
}

/* An infinity has no literal that a table could hold. */
static const char *real_bound(CWriter *writer, const Type *type, Value bound)
{
    return c_literal(writer, type, (Value){.real = fmaxf(-FLT_MAX, fminf(bound.real, FLT_MAX))});
}

static const char *bounds(CWriter *writer, const Slot *slot)
{
    const Type *type = slot->type;
    if (type->kind == TYPE_FLOAT && slot->ranged) {
        return format(writer, "{0, %s}, {0, %s}", real_bound(writer, type, slot->low),
                      real_bound(writer, type, slot->high));
    }
    if (type->kind == TYPE_FLOAT || type->kind == TYPE_OPAQUE) {
        return integer_bounds(writer, 0, 0);
    }
    if (type->kind == TYPE_ENUM) {
        return integer_bounds(writer, 0, (int64_t)type->members.count - 1);
    }
    return integer_bounds(writer, slot->low.integer, slot->high.integer);
}

static const char *members_table(CWriter *writer, const Type *type)
{
    return format(writer, "@_fsm_members_of_%s", c_type(writer, type));
}

static const char *values_table(CWriter *writer, const Type *type)
{
    return format(writer, "@_fsm_values_of_%s", c_type(writer, type));
}

/* Writes the names and values of an enum's members, the first time that a slot needs them. */
static void write_members(CWriter *writer, Map *written, const Type *type)
{
    if (type->kind != TYPE_ENUM || map_get(written, type->name) != NULL) {
        return;
    }
    map_put(written, writer->arena, type->name, written);
    line(writer, "static const char *const %s[] = {", members_table(writer, type));
    for (size_t i = 0; i < type->members.count; i++) {
        line(writer, "\"%s\",", type->members.items[i].text);
    }
    close_table(writer);
    if (type->has_values) {
        line(writer, "static const int32_t %s[] = {", values_table(writer, type));
        for (size_t i = 0; i < type->members.count; i++) {
            line(writer, "%s,", member_symbol(writer, type, i));
        }
        close_table(writer);
    }
}

typedef VECTOR(const Field *) FieldList;

static FieldList declared_fields(CWriter *writer)
{
    FieldList fields = {0};
    for (size_t i = 0; i < writer->machine->fields.count; i++) {
        if (!writer->machine->fields.items[i]->is_internal) {
            PUSH(writer->arena, fields, writer->machine->fields.items[i]);
        }
    }
    return fields;
}

typedef struct Fields {
    VECTOR(const char *) rows;
    Map enums;
} Fields;

static void add_field(CWriter *writer, Fields *fields, const Slot *slot, bool is_input,
                      const char *place)
{
    const Type *type = slot->type;
    const bool is_bounded = type->kind != TYPE_OPAQUE && (type->kind != TYPE_FLOAT || slot->ranged);
    write_members(writer, &fields->enums, type);
    PUSH(writer->arena, fields->rows,
         format(writer, "{\"%s\", FSMRT_TYPE_%s, %s, %s, offsetof(%s), sizeof(%s), %s, %s, %s},",
                slot->name, type_code(type), is_input ? "true" : "false",
                is_bounded ? "true" : "false", place, c_type(writer, type), bounds(writer, slot),
                type->kind == TYPE_ENUM ? members_table(writer, type) : "NULL",
                type->has_values ? values_table(writer, type) : "NULL"));
}

/* The machine's fields, and then each event's parameters. Returns how many. */
static size_t write_fields(CWriter *writer, FieldList declared)
{
    const Machine *machine = writer->machine;
    Fields fields = {0};
    for (size_t i = 0; i < declared.count; i++) {
        const Field *field = declared.items[i];
        add_field(writer, &fields, &field->slot, field->is_input,
                  format(writer, "@, %s", member_name(writer, field->slot.name)));
    }
    for (size_t i = 0; i < machine->events.count; i++) {
        const Event *event = machine->events.items[i];
        for (size_t p = 0; p < event->parameters.count; p++) {
            const Slot *slot = &event->parameters.items[p];
            add_field(writer, &fields, slot, false,
                      format(writer, "@_event, args.on_%s.%s", member_name(writer, event->name),
                             slot->name));
        }
    }
    if (fields.rows.count > 0) {
        line(writer, "static const fsmrt_field @_fsm_reflected_fields[] = {");
        line(writer, "/* name, type, input, bounded, offset, size, low, high, members, values */");
        for (size_t i = 0; i < fields.rows.count; i++) {
            line(writer, "%s", fields.rows.items[i]);
        }
        close_table(writer);
    }
    return fields.rows.count;
}

static void write_owners(CWriter *writer, FieldList declared)
{
    if (declared.count == 0) {
        return;
    }
    line(writer, "static const unsigned @_fsm_reflected_owners[] = {");
    for (size_t i = 0; i < declared.count; i++) {
        const Field *field = declared.items[i];
        line(writer, "%zuU, /* %s */", field->owner->index, field->slot.name);
    }
    close_table(writer);
}

static void write_events(CWriter *writer, size_t first)
{
    const Machine *machine = writer->machine;
    if (machine->events.count == 0) {
        return;
    }
    line(writer, "static const fsmrt_reflected_event @_fsm_reflected_events[] = {");
    line(writer, "/* owner, first parameter, parameters, timer, is a `timer` */");
    for (size_t i = 0; i < machine->events.count; i++) {
        const Event *event = machine->events.items[i];
        line(writer, "{%zuU, %zuU, %zuU, %s, %s}, /* %s */", event->owner->index, first,
             event->parameters.count,
             event->delayed ? format(writer, "%zuU", writer->tables->event_timers[i])
                            : "FSMRT_NONE",
             event->is_timer ? "true" : "false", event->name);
        first += event->parameters.count;
    }
    close_table(writer);
}

/* FNV-1a of the trigger without its blanks, plus one for each like it earlier in the state. Saves
 * hold this, so it must not change. */
static uint32_t fingerprint(CWriter *writer, Map *taken, Span trigger)
{
    uint32_t hash = 2166136261U;
    for (size_t i = trigger.start; i < trigger.end; i++) {
        const unsigned char byte = (unsigned char)trigger.source->text[i];
        hash = byte > ' ' ? (hash ^ byte) * 16777619U : hash;
    }
    const char *key = format(writer, "%" PRIu32, hash);
    uint32_t *earlier = map_get(taken, key);
    if (earlier == NULL) {
        earlier = NEW(writer->arena, uint32_t);
        map_put(taken, writer->arena, key, earlier);
    }
    return hash + (*earlier)++;
}

static unsigned timer_kind(const Reaction *reaction)
{
    if (reaction->kind == TRIGGER_WHEN) {
        return FSMRT_TIMER_FOR;
    }
    return reaction->kind == TRIGGER_AFTER ? FSMRT_TIMER_AFTER : FSMRT_TIMER_EVERY;
}

static void write_timers_of(CWriter *writer, size_t state, StateTimerList *all)
{
    static const char *const kinds[] = {"AFTER", "EVERY", "FOR"};
    const StateTimerList timers = writer->tables->state_timers[state];
    unsigned places[COUNT_OF(kinds)] = {0};
    Map taken = {0};
    for (size_t i = 0; i < timers.count; i++) {
        const Reaction *reaction = timers.items[i].reaction;
        const unsigned kind = timer_kind(reaction);
        if (all->count == 0) {
            line(writer, "static const fsmrt_reflected_timer @_fsm_reflected_timers[] = {");
            line(writer, "/* state, kind, place, fingerprint, timer */");
        }
        line(writer, "{%zuU, FSMRT_TIMER_%s, %uU, 0x%08" PRIX32 "U, %zuU}, /* %s */", state,
             kinds[kind], places[kind]++, fingerprint(writer, &taken, reaction->span),
             timers.items[i].timer, quote(writer, reaction->span));
        PUSH(writer->arena, *all, timers.items[i]);
    }
}

static StateTimerList write_timers(CWriter *writer)
{
    StateTimerList all = {0};
    for (size_t state = 0; state < writer->machine->states.count; state++) {
        write_timers_of(writer, state, &all);
    }
    if (all.count > 0) {
        close_table(writer);
    }
    return all;
}

static void write_timer_starter(CWriter *writer, StateTimerList timers)
{
    Body body;
    begin_body(writer, &body);
    line(writer, "switch ($id) {");
    for (size_t i = 0; i < timers.count; i++) {
        const StateTimer timer = timers.items[i];
        if (timer_kind(timer.reaction) != FSMRT_TIMER_FOR) {
            line(writer, "case %zuU:", i);
            Op start = {.kind = OP_START_TIMER, .reaction = timer.reaction, .timer = timer.timer};
            write_effect(writer, &(Effect){.items = &start, .count = 1});
            line(writer, "break;");
        }
    }
    line(writer, "default:");
    line(writer, "(void)self;");
    line(writer, "break;");
    line(writer, "}");
    end_body(writer, &body);

    line(writer, "/* For a timer that the machine has gained since a save. */");
    open_function(
        writer, format(writer, "static void @_fsm_start_new_timer(void *$instance, unsigned $id)"));
    line(writer, "@ *self = (@ *)$instance;");
    write_body(writer, &body);
}

static void write_timed_states(CWriter *writer)
{
    const StateList timed = writer->tables->stopwatches;
    if (timed.count == 0) {
        return;
    }
    line(writer, "static const unsigned @_fsm_reflected_stopwatches[] = {");
    for (size_t i = 0; i < timed.count; i++) {
        line(writer, "%zuU, /* %s */", timed.items[i]->index, timed.items[i]->short_name);
    }
    close_table(writer);
}

/* A machine writes the oldest version that can hold it, so that older releases read its saves. */
static unsigned save_version(const Tables *tables)
{
    const Machine *machine = tables->machine;
    bool is_newer = tables->stopwatches.count > 0;
    for (size_t i = 0; i < machine->events.count; i++) {
        is_newer = is_newer || machine->events.items[i]->is_timer;
    }
    for (size_t i = 0; i < machine->states.count; i++) {
        is_newer = is_newer || machine->states.items[i]->unfinished != NULL;
    }
    return is_newer ? 2 : 1;
}

static void write_scratch(CWriter *writer)
{
    open_function(writer, format(writer, "static void @_fsm_with_scratch(fsmrt_scratch_job $job, "
                                         "void *$context)"));
    line(writer, "union {");
    line(writer, "@ fsmrt_instance;");
    line(writer, "@_event fsmrt_event;");
    line(writer, "} $scratch;");
    line(writer, "$job(&$scratch, $context);");
    close_function(writer);
}

static void write_offset(CWriter *writer, bool is_present, const char *part, const char *further)
{
    if (is_present) {
        line(writer, "offsetof(@, fsm.%s)%s,", part, further);
    } else {
        line(writer, "0U,");
    }
}

void write_reflection(CWriter *writer)
{
    const Machine *machine = writer->machine;
    const Tables *tables = writer->tables;
    const unsigned deferred = tables->extras.deferred_queue;
    const unsigned queue_size = deferred != FSMRT_NO_QUEUE ? tables->runtime.queue_size : 0U;

    write_states(writer);
    const FieldList declared = declared_fields(writer);
    const size_t fields = write_fields(writer, declared);
    write_owners(writer, declared);
    write_events(writer, declared.count);
    write_timed_states(writer);
    const StateTimerList timers = write_timers(writer);
    write_timer_starter(writer, timers);
    write_scratch(writer);

    line(writer, "static const fsmrt_reflection @_fsm_reflection = {");
    line(writer, "@_fsm_reflected_states,");
    line(writer, "@_fsm_reflected_starts,");
    line(writer, "%s,", table_or_null(writer, "events", machine->events.count));
    line(writer, "%s,", table_or_null(writer, "fields", fields));
    line(writer, "%s,", table_or_null(writer, "owners", declared.count));
    line(writer, "%s,", table_or_null(writer, "timers", timers.count));
    line(writer, "%s,", table_or_null(writer, "stopwatches", tables->stopwatches.count));
    line(writer, "%zuU, %zuU, %zuU, /* fields, timers, stopwatches */", declared.count,
         timers.count, tables->stopwatches.count);
    line(writer, "%uU, /* the version of a save */", save_version(tables));
    line(writer, "%uU, %uU, /* regions, room to defer */", tables->extras.regions, queue_size);
    line(writer, "sizeof(%s), sizeof(@_event),", id_type(writer));
    write_offset(writer, true, "status", "");
    write_offset(writer, true, "active", "");
    write_offset(writer, tables->runtime.timers > 0, "left", "");
    write_offset(writer, tables->runtime.timers > 0, "running", "");
    write_offset(writer, tables->stopwatches.count > 0, "elapsed", "");
    write_offset(writer, tables->extras.memory_count > 0, "memory", "");
    write_offset(writer, queue_size > 0, "waiting", format(writer, " + %uU", deferred));
    write_offset(writer, queue_size > 0, "queues",
                 format(writer, " + (%uU * sizeof(@_event))", deferred * queue_size));
    write_offset(writer, machine->uses_random, "random", "");
    line(writer, "@_fsm_start_new_timer,");
    line(writer, "@_fsm_with_scratch,");
    close_table(writer);
}
