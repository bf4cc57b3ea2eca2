/* A crowd's columns and its public functions. Whatever the vector path does not cover is done by
 * copying a member into an instance, calling the ordinary function, and copying it back.
 *
 * While a member is out, `in_call` points to that instance. A call that an action makes on the
 * member goes there, so it is queued or refused exactly as on a single instance. */
#include "backend/crowd/crowd.h"

#include "backend/c/configuration.h"
#include "backend/c/instance.h"

#include <string.h>

/* One column, and the place in an instance that it holds. */
typedef struct MemberColumn {
    const char *type;
    const char *member; /* the same in a crowd and in an instance */
    size_t width;       /* values for each member, if the instance has an array of them */
} MemberColumn;

typedef VECTOR(MemberColumn) MemberColumnList;

static bool is_part(const InstancePart *part, const char *name)
{
    return strcmp(part->name, name) == 0;
}

/* The vector path reads timers, so each has columns of its own. */
static bool is_timer_part(const InstancePart *part)
{
    return is_part(part, "left") || is_part(part, "running");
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

static bool calls_c(const CWriter *writer)
{
    return writer->machine->functions.count > 0 || writer->tables->traced;
}

/* All but the row and the deferred events. */
static MemberColumnList list_columns(CWriter *writer)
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

static void write_crowd_type(CWriter *writer)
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

typedef enum CrowdCall { BYTES, INIT, START, DISPATCH, GET, SET, TICK, CALLS } CrowdCall;

static const char *signature(CWriter *writer, CrowdCall call)
{
    switch (call) {
    case BYTES:
        return format(writer, "size_t @_crowd_bytes(size_t $count)");
    case INIT:
        return format(writer, "void @_crowd_init(@_crowd *$crowd, void *$memory, size_t $count)");
    case START:
        return format(writer,
                      "fsmrt_result @_crowd_start(@_crowd *$crowd, size_t $first, size_t $count)");
    case DISPATCH:
        return format(writer, "fsmrt_result @_crowd_dispatch(@_crowd *$crowd, size_t $member, "
                              "const @_event *$event)");
    case GET:
        return format(writer, "void @_crowd_get(const @_crowd *$crowd, size_t $member, @ *$out)");
    case SET:
        return format(writer, "void @_crowd_set(@_crowd *$crowd, size_t $member, const @ *$in)");
    case TICK:
        return format(writer, "fsmrt_result @_crowd_tick(@_crowd *$crowd, size_t $first, size_t "
                              "$count, fsmrt_time $elapsed)");
    case CALLS:
        break;
    }
    UNREACHABLE();
}

void write_crowd_header(CWriter *writer)
{
    static const char *const purposes[CALLS] = {
        [BYTES] = "The memory for a crowd, at any alignment; SIZE_MAX if no size_t can say.",
        [INIT] = "Each member is as after init, seeded with its index.",
        [GET] = "Copies a member out, or in.",
        [TICK] =
            "Returns the gravest member's result. Threads may tick ranges that do not overlap.",
    };
    write_crowd_type(writer);
    for (CrowdCall call = 0; call < CALLS; call++) {
        if (purposes[call] != NULL) {
            line(writer, "/* %s */", purposes[call]);
        }
        line(writer, "%s;", signature(writer, call));
    }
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
    if (writer->fused == NULL) {
        write_numbering(writer, configurations);
    }
    line(writer, "/* By configuration, the row of the vector path; %zu is off it. */", crowd->rows);
    line(writer, "static const FSMRT_ROM uint8_t @_fsm_row_of[] = {");
    for (size_t i = 0; i < configurations->count; i++) {
        line(writer, "%zu, /* %s */", crowd->row_of[i],
             describe_leaves(writer, configurations->leaves[i]));
    }
    line(writer, "};");
    blank_line(writer);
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

static const char *c_is_busy(CWriter *writer, const char *instance)
{
    return format(writer, "(%s->fsm.status & FSMRT_STATUS_BUSY) != 0U", instance);
}

/* The body of a function that makes one call on one member. */
static void write_member_call(CWriter *writer, const Crowd *crowd, const char *call,
                              const char *arguments)
{
    line(writer, "@ $copy;");
    if (calls_c(writer)) {
        line(writer, "if ($crowd->fsm.in_call[$member] != NULL) {");
        line(writer, "return @_%s($crowd->fsm.in_call[$member]%s);", call, arguments);
        line(writer, "}");
    }
    line(writer, "@_fsm_load($crowd, $member, &$copy);");
    if (calls_c(writer)) {
        line(writer, "if (%s) {", c_is_busy(writer, format(writer, "(&$copy)")));
        line(writer,
             "return FSMRT_INVALID; /* set from the middle of a call that will never end */");
        line(writer, "}");
        line(writer, "$crowd->fsm.in_call[$member] = &$copy;");
        line(writer, "$crowd->fsm.row[$member] = %zuU;", crowd->rows);
    }
    line(writer, "const fsmrt_result $result = @_%s(&$copy%s);", call, arguments);
    if (calls_c(writer)) {
        line(writer, "const bool $is_replaced = $crowd->fsm.in_call[$member] == NULL;");
        line(writer, "$crowd->fsm.in_call[$member] = NULL;");
        line(writer, "if ($is_replaced) {");
        line(writer, "return $result;");
        line(writer, "}");
    }
    line(writer, "@_fsm_store($crowd, $member, &$copy);");
    line(writer, "return $result;");
    close_function(writer);
}

static void write_range_check(CWriter *writer, const char *first, const char *count)
{
    line(writer, "if (!fsmrt_is_range(%s, %s, $crowd->fsm.members)) {", local_name(writer, first),
         local_name(writer, count));
    line(writer, "return FSMRT_INVALID;");
    line(writer, "}");
}

static void write_setting_up(CWriter *writer, const Crowd *crowd)
{
    open_function(writer, signature(writer, BYTES));
    line(writer, "@_crowd $crowd;");
    line(writer, "return @_fsm_lay_out(&$crowd, NULL, $count);");
    close_function(writer);

    open_function(writer, signature(writer, INIT));
    line(writer, "@ $fresh;");
    line(writer, "@_init(&$fresh);");
    line(writer, "(void)@_fsm_lay_out($crowd, $memory, $count);");
    line(writer, "for (size_t $member = 0U; $member < $count; $member++) {");
    if (writer->machine->uses_random) {
        line(writer, "@_seed(&$fresh, (uint32_t)$member);");
    }
    line(writer, "@_fsm_store($crowd, $member, &$fresh);");
    line(writer, "}");
    close_function(writer);

    open_function(
        writer,
        format(writer,
               "static fsmrt_result @_fsm_start_member(const @_crowd *$crowd, size_t $member)"));
    write_member_call(writer, crowd, "start", "");

    open_function(writer, signature(writer, START));
    line(writer, "fsmrt_result $result = FSMRT_IGNORED;");
    write_range_check(writer, "first", "count");
    line(writer, "for (size_t $i = 0U; $i < $count; $i++) {");
    line(writer, "$result = fsmrt_gravest($result, @_fsm_start_member($crowd, $first + $i));");
    line(writer, "}");
    line(writer, "return $result;");
    close_function(writer);
}

static void write_single_members(CWriter *writer, const Crowd *crowd)
{
    open_function(writer, signature(writer, DISPATCH));
    write_range_check(writer, "member", "1U");
    write_member_call(writer, crowd, "dispatch", format(writer, ", $event"));

    open_function(writer, signature(writer, GET));
    if (calls_c(writer)) {
        line(writer, "if ($crowd->fsm.in_call[$member] != NULL) {");
        line(writer, "fsmrt_copy_instance($out, $crowd->fsm.in_call[$member], sizeof *$out);");
        line(writer, "return;");
        line(writer, "}");
    }
    line(writer, "fsmrt_clear($out, sizeof *$out);");
    line(writer, "@_fsm_load($crowd, $member, $out);");
    close_function(writer);

    open_function(writer, signature(writer, SET));
    if (calls_c(writer)) {
        line(writer, "/* A copy taken during a call only has a meaning in that call. */");
        line(writer, "if (%s) {", c_is_busy(writer, local_name(writer, "in")));
        line(writer, "if ($crowd->fsm.in_call[$member] != NULL) {");
        line(writer, "fsmrt_copy_instance($crowd->fsm.in_call[$member], $in, sizeof *$in);");
        line(writer, "} else {");
        line(writer, "@_fsm_store($crowd, $member, $in);");
        line(writer, "$crowd->fsm.row[$member] = %zuU;", crowd->rows);
        line(writer, "}");
        line(writer, "return;");
        line(writer, "}");
    }
    line(writer, "@_fsm_store($crowd, $member, $in);");
    close_function(writer);
}

/* A woken member's tick starts by branching on its state. With that in the cache, as the columns of
 * the pass already are, a wrong guess is found out soon. */
static void write_prefetches(CWriter *writer, PassUses uses)
{
    enum { MOST_PREFETCHES = 8 }; /* about as many misses as a core can wait for at once */
    const MemberColumnList columns = list_columns(writer);
    size_t count = 0;
    line(writer, "for (size_t $i = 0U; $i < $found; $i++) {");
    line(writer, "const size_t $member = $at + $woken.members[$i];");
    for (size_t i = columns.count; i-- > 0 && count < MOST_PREFETCHES;) {
        const MemberColumn *column = &columns.items[i];
        if (i >= writer->machine->fields.count || !uses.columns[i]) {
            line(writer, "fsmrt_prefetch(&$columns.%s[$member%s]);", column->member,
                 column->width > 1 ? format(writer, " * %zuU", column->width) : "");
            count++;
        }
    }
    line(writer, "}");
}

static void write_batches(CWriter *writer, PassUses uses)
{
    line(writer,
         "const @_crowd $columns = *$crowd; /* no store to a column can change this copy */");
    line(writer, "const uint32_t $dt = %s;",
         uses.dt ? format(writer, "fsmrt_f32_to_bits(fsmrt_seconds($elapsed, ^_CLOCK_US))") : "0U");
    line(writer, "while (($end - $at) >= FSMRT_LANES) {");
    line(writer, "const size_t $whole = (($end - $at) / FSMRT_LANES) * FSMRT_LANES;");
    line(writer, "const size_t $size = ($whole < FSMRT_BATCH) ? $whole : FSMRT_BATCH;");
    line(writer, "fsmrt_woken $woken;");
    line(writer, "size_t $found = 0U;");
    line(writer, "for (size_t $i = 0U; $i < $size; $i += FSMRT_LANES) {");
    line(writer, "const unsigned $lanes = @_fsm_pass(&$columns, $at + $i, $elapsed, $dt);");
    line(writer, "$found = fsmrt_note_woken(&$woken, $found, $i, $lanes);");
    line(writer, "}");
    line(writer, "$found = fsmrt_list_woken(&$woken, $found, $size);");
    write_prefetches(writer, uses);
    line(writer, "for (size_t $i = 0U; $i < $found; $i++) {");
    line(writer, "const size_t $member = $at + $woken.members[$i];");
    line(writer, "$result = fsmrt_gravest($result, @_fsm_tick_member($crowd, $member, $elapsed));");
    line(writer, "}");
    line(writer, "$at += $size;");
    line(writer, "}");
}

static void write_tick(CWriter *writer, const Crowd *crowd)
{
    /* The user's C could bring any amount of code with it, and needs the copy in memory anyway. */
    open_function(writer, format(writer,
                                 "%sstatic fsmrt_result @_fsm_tick_member(const @_crowd *$crowd, "
                                 "size_t $member, fsmrt_time $elapsed)",
                                 calls_c(writer) ? "" : "FSMRT_IN_ONE_PIECE "));
    write_member_call(writer, crowd, "tick", format(writer, ", $elapsed"));
    const PassUses uses = crowd->rows > 0 ? write_crowd_pass(writer, crowd) : (PassUses){0};
    open_function(writer, signature(writer, TICK));
    line(writer, "const size_t $end = $first + $count;");
    line(writer, "size_t $at = $first;");
    line(writer, "fsmrt_result $result = FSMRT_IGNORED;");
    write_range_check(writer, "first", "count");
    if (crowd->rows > 0) {
        write_batches(writer, uses);
    }
    line(writer, "for (; $at < $end; $at++) {");
    line(writer, "$result = fsmrt_gravest($result, @_fsm_tick_member($crowd, $at, $elapsed));");
    line(writer, "}");
    line(writer, "return $result;");
    close_function(writer);
}

void write_crowd_source(CWriter *writer)
{
    const Crowd *crowd = plan_crowd(writer->arena, writer->tables);
    const MemberColumnList columns = list_columns(writer);
    write_rows(writer, crowd);
    write_layout(writer, columns);
    write_moves(writer, crowd, columns);
    write_setting_up(writer, crowd);
    write_single_members(writer, crowd);
    write_tick(writer, crowd);
}
