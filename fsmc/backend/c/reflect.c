/* The tables of --reflect, in the layout of fsmrt_reflection.h. */
#include "backend/c/effect.h"
#include "backend/c/expression.h"
#include "backend/c/sections.h"
#include "tables/reflection.h"

#include <inttypes.h>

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

static void write_states(CWriter *writer, const Reflection *reflection)
{
    line(writer, "static const fsmrt_reflected_state @_fsm_reflected_states[] = {");
    line(writer, "/* name, kind, parent, last, region, first, count */");
    for (size_t i = 0; i < reflection->states.count; i++) {
        const fsmrt_reflected_state *row = &reflection->states.items[i];
        line(writer, "{\"%s\", %uU, %uU, %uU, %uU, %uU, %uU},", row->name, row->kind, row->parent,
             row->last, row->region, row->first, row->count);
    }
    close_table(writer);

    const StateList starts = reflection->starts;
    line(writer, "static const unsigned @_fsm_reflected_starts[] = {");
    for (size_t i = 0; i < starts.count; i++) {
        line(writer, "%zuU, /* %s */", starts.items[i]->index, starts.items[i]->short_name);
    }
    close_table(writer);
}

static const char *type_code(fsmrt_type type)
{
    static const char *const codes[] = {
        [FSMRT_TYPE_BOOL] = "BOOL",         [FSMRT_TYPE_SIGNED] = "SIGNED",
        [FSMRT_TYPE_UNSIGNED] = "UNSIGNED", [FSMRT_TYPE_FLOAT] = "FLOAT",
        [FSMRT_TYPE_TIME] = "TIME",         [FSMRT_TYPE_ENUM] = "ENUM",
        [FSMRT_TYPE_OPAQUE] = "OPAQUE"};
    return codes[type];
}

static const char *bound(CWriter *writer, const Slot *slot, fsmrt_value value)
{
    return slot->type->kind == TYPE_FLOAT && slot->ranged
               ? format(writer, "{0, %s}",
                        c_literal(writer, slot->type, (Value){.real = value.real}))
               : format(writer, "{%" PRId64 ", 0.0F}", value.integer);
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

typedef struct Fields {
    VECTOR(const char *) rows;
    Map enums;
} Fields;

static void add_field(CWriter *writer, Fields *fields, const Slot *slot, bool is_input,
                      const char *place)
{
    const Type *type = slot->type;
    const fsmrt_field row = reflect_slot(slot);
    write_members(writer, &fields->enums, type);
    PUSH(writer->arena, fields->rows,
         format(writer,
                "{\"%s\", FSMRT_TYPE_%s, %s, %s, offsetof(%s), sizeof(%s), %s, %s, %s, %s},",
                slot->name, type_code(row.type), is_input ? "true" : "false",
                row.is_bounded ? "true" : "false", place, c_type(writer, type),
                bound(writer, slot, row.low), bound(writer, slot, row.high),
                type->kind == TYPE_ENUM ? members_table(writer, type) : "NULL",
                type->has_values ? values_table(writer, type) : "NULL"));
}

/* The machine's fields, and then each event's parameters. Returns how many. */
static size_t write_fields(CWriter *writer, const Reflection *reflection)
{
    const Machine *machine = writer->machine;
    Fields fields = {0};
    for (size_t i = 0; i < reflection->fields.count; i++) {
        const Field *field = reflection->fields.items[i];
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

static void write_owners(CWriter *writer, const Reflection *reflection)
{
    if (reflection->fields.count == 0) {
        return;
    }
    line(writer, "static const unsigned @_fsm_reflected_owners[] = {");
    for (size_t i = 0; i < reflection->fields.count; i++) {
        const Field *field = reflection->fields.items[i];
        line(writer, "%zuU, /* %s */", field->owner->index, field->slot.name);
    }
    close_table(writer);
}

static void write_events(CWriter *writer, const Reflection *reflection)
{
    if (reflection->events.count == 0) {
        return;
    }
    line(writer, "static const fsmrt_reflected_event @_fsm_reflected_events[] = {");
    line(writer, "/* owner, first parameter, parameters, timer, is a `timer` */");
    for (size_t i = 0; i < reflection->events.count; i++) {
        const fsmrt_reflected_event *row = &reflection->events.items[i];
        line(writer, "{%uU, %uU, %uU, %s, %s}, /* %s */", row->owner, row->first_parameter,
             row->parameter_count,
             row->timer != FSMRT_NONE ? format(writer, "%uU", row->timer) : "FSMRT_NONE",
             row->is_timer ? "true" : "false", writer->machine->events.items[i]->name);
    }
    close_table(writer);
}

static void write_timers(CWriter *writer, const Reflection *reflection)
{
    static const char *const kinds[] = {"AFTER", "EVERY", "FOR"};
    if (reflection->timers.count == 0) {
        return;
    }
    line(writer, "static const fsmrt_reflected_timer @_fsm_reflected_timers[] = {");
    line(writer, "/* state, kind, place, fingerprint, timer, longest */");
    for (size_t i = 0; i < reflection->timers.count; i++) {
        const fsmrt_reflected_timer *row = &reflection->timers.items[i];
        line(writer, "{%uU, FSMRT_TIMER_%s, %uU, 0x%08" PRIX32 "U, %uU, %" PRIu32 "U}, /* %s */",
             row->state, kinds[row->kind], row->place, row->fingerprint, row->timer, row->longest,
             quote(writer, reflection->timer_sources.items[i].reaction->span));
    }
    close_table(writer);
}

static void write_timer_starter(CWriter *writer, const Reflection *reflection)
{
    const StateTimerList timers = reflection->timer_sources;
    Body body;
    begin_body(writer, &body);
    line(writer, "switch ($id) {");
    for (size_t i = 0; i < timers.count; i++) {
        const StateTimer timer = timers.items[i];
        if (reflection->timers.items[i].kind != FSMRT_TIMER_FOR) {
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

static void write_timed_states(CWriter *writer, StateList timed)
{
    if (timed.count == 0) {
        return;
    }
    line(writer, "static const unsigned @_fsm_reflected_stopwatches[] = {");
    for (size_t i = 0; i < timed.count; i++) {
        line(writer, "%zuU, /* %s */", timed.items[i]->index, timed.items[i]->short_name);
    }
    close_table(writer);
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
    const Reflection reflection = reflect_machine(writer->arena, tables);
    const unsigned queue_size = reflection.queue_size;

    write_states(writer, &reflection);
    const size_t fields = write_fields(writer, &reflection);
    write_owners(writer, &reflection);
    write_events(writer, &reflection);
    write_timed_states(writer, reflection.stopwatches);
    write_timers(writer, &reflection);
    write_timer_starter(writer, &reflection);
    write_scratch(writer);
    if (writer->options->checked) {
        open_function(writer,
                      format(writer, "static bool @_fsm_any_is_sound(const void *$instance)"));
        line(writer, "return @_fsm_is_sound((const @ *)$instance);");
        close_function(writer);
    }

    line(writer, "static const fsmrt_reflection @_fsm_reflection = {");
    line(writer, "@_fsm_reflected_states,");
    line(writer, "@_fsm_reflected_starts,");
    line(writer, "%s,", table_or_null(writer, "events", machine->events.count));
    line(writer, "%s,", table_or_null(writer, "fields", fields));
    line(writer, "%s,", table_or_null(writer, "owners", reflection.fields.count));
    line(writer, "%s,", table_or_null(writer, "timers", reflection.timers.count));
    line(writer, "%s,", table_or_null(writer, "stopwatches", tables->stopwatches.count));
    line(writer, "%zuU, %zuU, %zuU, /* fields, timers, stopwatches */", reflection.fields.count,
         reflection.timers.count, tables->stopwatches.count);
    line(writer, "%uU, /* the version of a save */", reflection.save_version);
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
    line(writer, "%s,", writer->options->checked ? format(writer, "@_fsm_any_is_sound") : "NULL");
    close_table(writer);
}
