/* Each field and each private part of an instance is a column. */
#include "backend/crowd/columns.h"

#include "backend/c/configuration.h"
#include "backend/c/instance.h"
#include "backend/crowd/steps.h"

#include <string.h>

static bool is_part(const InstancePart *part, const char *name)
{
    return strcmp(part->name, name) == 0;
}

/* The vector path reads timers and stopwatches, so each has columns of its own. */
static bool is_timer_part(const InstancePart *part)
{
    return is_part(part, "left") || is_part(part, "running") || is_part(part, "elapsed");
}

/* Between calls, only deferred events wait. */
static bool is_queue_part(const InstancePart *part)
{
    return is_part(part, "queues") || is_part(part, "waiting");
}

static bool defers(const CWriter *writer)
{
    return writer->tables->extras.deferred_queue != FSMRT_NO_QUEUE;
}

bool calls_c(const CWriter *writer)
{
    return writer->machine->functions.count > 0 || writer->tables->traced;
}

MemberColumnList list_columns(CWriter *writer)
{
    MemberColumnList columns = {0};
    for (size_t i = 0; i < writer->machine->fields.count; i++) {
        const Slot *slot = &writer->machine->fields.items[i]->slot;
        const MemberColumn column = {c_type(writer, slot->type), member_name(writer, slot->name),
                                     0};
        PUSH(writer->arena, columns, column);
    }
    const InstancePartList parts = instance_parts(writer);
    for (size_t i = 0; i < parts.count; i++) {
        const InstancePart *part = &parts.items[i];
        for (size_t timer = 0; timer < part->count && is_timer_part(part); timer++) {
            const MemberColumn column = {part->type,
                                         format(writer, "fsm.%s[%zu]", part->name, timer), 0};
            PUSH(writer->arena, columns, column);
        }
        if (!is_timer_part(part) && !is_queue_part(part)) {
            const MemberColumn column = {part->type, format(writer, "fsm.%s", part->name),
                                         part->count};
            PUSH(writer->arena, columns, column);
        }
    }
    return columns;
}

void write_crowd_type(CWriter *writer)
{
    const Machine *machine = writer->machine;
    line(writer, "/* Many instances: for each field, an array with an item for each member. */");
    line(writer, "typedef struct @_crowd {");
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Slot *slot = &machine->fields.items[i]->slot;
        line(writer, "%s *%s;", c_type(writer, slot->type), member_name(writer, slot->name));
    }
    line(writer, "/* Private. */");
    line(writer, "struct {");
    const InstancePartList parts = instance_parts(writer);
    for (size_t i = 0; i < parts.count; i++) {
        const InstancePart *part = &parts.items[i];
        if (!is_queue_part(part) || defers(writer)) {
            line(writer, "%s *%s%s;", part->type, part->name,
                 is_timer_part(part) ? format(writer, "[%zu]", part->count) : "");
        }
    }
    if (calls_c(writer)) {
        line(writer, "struct @ **in_call; /* the copy that a call is working on, or NULL */");
    }
    line(writer, "uint8_t *row; /* of the vector path's tables */");
    line(writer, "size_t members;");
    line(writer, "} fsm;");
    line(writer, "} @_crowd;");
    blank_line(writer);
}

static void write_place(CWriter *writer, MemberColumn column)
{
    line(writer, "$crowd->%s = (%s *)fsmrt_next_column(&$columns, %ssizeof(%s));", column.member,
         column.type, column.width > 1 ? format(writer, "%zuU * ", column.width) : "", column.type);
}

static void write_layout(CWriter *writer, MemberColumnList columns)
{
    open_function(
        writer,
        format(writer,
               "static size_t @_fsm_lay_out(@_crowd *$crowd, void *$memory, size_t $count)"));
    line(writer, "fsmrt_columns $columns = fsmrt_begin_columns($memory, $count);");
    for (size_t i = 0; i < columns.count; i++) {
        write_place(writer, columns.items[i]);
    }
    if (defers(writer)) {
        write_place(writer, (MemberColumn){format(writer, "@_event"), "fsm.queues",
                                           writer->tables->runtime.queue_size});
        write_place(writer, (MemberColumn){"uint8_t", "fsm.waiting", 0});
    }
    if (calls_c(writer)) {
        write_place(writer, (MemberColumn){format(writer, "@ *"), "fsm.in_call", 0});
    }
    write_place(writer, (MemberColumn){"uint8_t", "fsm.row", 0});
    line(writer, "$crowd->fsm.members = $count;");
    line(writer, "return $columns.used;");
    close_function(writer);
}

static void write_copy(CWriter *writer, const char *own, const char *in_crowd, bool loading)
{
    line(writer, "%s = %s;", loading ? own : in_crowd, loading ? in_crowd : own);
}

static void write_copies(CWriter *writer, MemberColumnList columns, bool loading)
{
    const fsmrt_tables *shape = &writer->tables->runtime;
    const unsigned deferred = writer->tables->extras.deferred_queue;
    for (size_t i = 0; i < columns.count; i++) {
        const MemberColumn column = columns.items[i];
        if (column.width <= 1) {
            write_copy(writer,
                       format(writer, "self->%s%s", column.member, column.width == 1 ? "[0]" : ""),
                       format(writer, "$crowd->%s[$member]", column.member), loading);
            continue;
        }
        line(writer, "for (size_t $i = 0U; $i < %zuU; $i++) {", column.width);
        write_copy(writer, format(writer, "self->%s[$i]", column.member),
                   format(writer, "$crowd->%s[($member * %zuU) + $i]", column.member, column.width),
                   loading);
        line(writer, "}");
    }
    for (unsigned queue = 0; queue < shape->queues && loading; queue++) {
        if (queue != deferred) {
            line(writer, "self->fsm.waiting[%u] = 0U;", queue);
        }
    }
    if (defers(writer)) {
        write_copy(writer, format(writer, "self->fsm.waiting[%u]", deferred),
                   format(writer, "$crowd->fsm.waiting[$member]"), loading);
        line(writer, "for (size_t $i = 0U; $i < self->fsm.waiting[%u]; $i++) {", deferred);
        write_copy(
            writer, format(writer, "self->fsm.queues[%uU + $i]", deferred * shape->queue_size),
            format(writer, "$crowd->fsm.queues[($member * %uU) + $i]", shape->queue_size), loading);
        line(writer, "}");
    }
}

static void write_rows(CWriter *writer, const Crowd *crowd)
{
    const Configurations *configurations = crowd->configurations;
    write_numbering(writer, configurations);
    line(writer, "/* By configuration, the row of the vector path; %zu is off it. */",
         crowd->ticks.rows);
    line(writer, "static const FSMRT_ROM uint8_t @_fsm_row_of[] = {");
    for (size_t i = 0; i < configurations->count; i++) {
        line(writer, "%zu, /* %s */", crowd->row_of[i],
             describe_leaves(writer, configurations->leaves[i]));
    }
    line(writer, "};");
    blank_line(writer);
}

static void write_states_of_rows(CWriter *writer, const Crowd *crowd)
{
    const size_t regions = writer->tables->extras.regions;
    line(writer,
         "/* A step on the vector path changes only the row. By row, the active states that it");
    line(writer, " * stands for, or 0 if no such step leads there. */");
    line(writer, "static const FSMRT_ROM %s @_fsm_active_of[][%zu] = {", id_type(writer), regions);
    for (size_t row = 0; row <= crowd->ticks.rows; row++) {
        const StateList leaves = crowd->configurations->leaves[crowd->configuration_of[row]];
        const uint32_t *active = active_by_region(writer->arena, writer->tables, leaves);
        Buffer text = {0};
        for (size_t region = 0; region < regions; region++) {
            buffer_printf(&text, "%s%u", region > 0 ? ", " : "", active[region]);
        }
        line(writer, "{%s}, /* %s */", buffer_finish(&text, writer->arena),
             describe_leaves(writer, leaves));
    }
    line(writer, "};");
    blank_line(writer);
}

static void write_states_from_row(CWriter *writer)
{
    line(writer, "const size_t $row = $crowd->fsm.row[$member];");
    line(writer, "if (@_fsm_active_of[$row][0] != 0U) {");
    for (size_t region = 0; region < writer->tables->extras.regions; region++) {
        line(writer, "self->fsm.active[%zu] = @_fsm_active_of[$row][%zu];", region, region);
    }
    line(writer, "}");
}

/* A waiting event must be offered at each tick, which only the runtime does. */
static const char *c_row(CWriter *writer, const Crowd *crowd)
{
    const char *number =
        c_configuration(writer, crowd->configurations, crowd->configurations->count);
    if (defers(writer)) {
        number = format(writer, "(self->fsm.waiting[%u] == 0U) ? %s : 0U",
                        writer->tables->extras.deferred_queue, number);
    }
    return format(writer, "@_fsm_row_of[%s]", number);
}

static void write_moves(CWriter *writer, const Crowd *crowd, MemberColumnList columns)
{
    open_function(
        writer,
        format(writer,
               "static inline void @_fsm_load(const @_crowd *$crowd, size_t $member, @ *self)"));
    write_copies(writer, columns, true);
    if (crowd->configuration_of != NULL) {
        write_states_from_row(writer);
    }
    close_function(writer);

    open_function(writer, format(writer, "static inline void @_fsm_store(const @_crowd *$crowd, "
                                         "size_t $member, const @ *self)"));
    write_copies(writer, columns, false);
    line(writer, "$crowd->fsm.row[$member] = %s;", c_row(writer, crowd));
    if (calls_c(writer)) {
        line(writer, "$crowd->fsm.in_call[$member] = NULL;");
    }
    close_function(writer);
}

void write_column_functions(CWriter *writer, const Crowd *crowd)
{
    const MemberColumnList columns = list_columns(writer);
    write_rows(writer, crowd);
    if (crowd->configuration_of != NULL) {
        write_states_of_rows(writer, crowd);
    }
    write_layout(writer, columns);
    write_moves(writer, crowd, columns);
}
