/* A crowd's public functions. Whatever the vector path does not cover is done by
 * copying a member into an instance, calling the ordinary function, and copying it back.
 *
 * While a member is out, `in_call` points to that instance. A call that an action makes on the
 * member goes there, so it is queued or refused exactly as on a single instance. */
#include "backend/crowd/crowd.h"

#include "backend/crowd/columns.h"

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
        line(writer, "$crowd->fsm.row[$member] = %zuU;", crowd->ticks.rows);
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
        line(writer, "$crowd->fsm.row[$member] = %zuU;", crowd->ticks.rows);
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

/* See fsmrt_steps. */
static void write_passes_with_steps(CWriter *writer)
{
    line(writer, "if (!fsmrt_skip_quiet_pass(&$steps, &$woken, $size)) {");
    line(writer, "for (size_t $i = 0U; $i < $size; $i += FSMRT_LANES) {");
    line(writer, "const unsigned $lanes = @_fsm_pass(&$columns, $at + $i, $elapsed, $dt, "
                 "FSMRT_LANES == 1U, FSMRT_ALL_LANES);");
    line(writer, "$found = fsmrt_note_woken(&$woken, $found, $i, $lanes & FSMRT_ALL_LANES);");
    line(writer, "fsmrt_note_fired(&$steps, &$woken, $i, $lanes);");
    line(writer, "}");
    line(writer, "}");
    line(writer, "#if FSMRT_LANES > 1");
    line(writer, "while ($steps.pending != 0U) {");
    line(writer, "const size_t $i = fsmrt_next_pending(&$steps);");
    line(writer, "const unsigned $wanted = $woken.fired[$i / FSMRT_LANES];");
    line(writer,
         "const unsigned $lanes = @_fsm_pass(&$columns, $at + $i, $elapsed, $dt, true, $wanted);");
    line(writer, "fsmrt_note_stepped(&$steps, &$woken, $i, $lanes);");
    line(writer, "}");
    line(writer, "#endif");
}

static void write_batches(CWriter *writer, PassUses uses)
{
    line(writer,
         "const @_crowd $columns = *$crowd; /* no store to a column can change this copy */");
    line(writer, "const uint32_t $dt = %s;",
         uses.dt ? format(writer, "fsmrt_f32_to_bits(fsmrt_seconds($elapsed, ^_CLOCK_US))") : "0U");
    if (uses.steps) {
        line(writer, "fsmrt_steps $steps = {0U, 0U, 0U};");
    }
    line(writer, "while (($end - $at) >= FSMRT_LANES) {");
    line(writer, "const size_t $whole = (($end - $at) / FSMRT_LANES) * FSMRT_LANES;");
    line(writer, "const size_t $size = ($whole < FSMRT_BATCH) ? $whole : FSMRT_BATCH;");
    line(writer, "fsmrt_woken $woken;");
    line(writer, "size_t $found = 0U;");
    if (uses.steps) {
        write_passes_with_steps(writer);
    } else {
        line(writer, "for (size_t $i = 0U; $i < $size; $i += FSMRT_LANES) {");
        line(writer, "const unsigned $lanes = @_fsm_pass(&$columns, $at + $i, $elapsed, $dt);");
        line(writer, "$found = fsmrt_note_woken(&$woken, $found, $i, $lanes);");
        line(writer, "}");
    }
    line(writer, "$found = fsmrt_list_woken(&$woken, $found, $size);");
    write_prefetches(writer, uses);
    line(writer, "for (size_t $i = 0U; $i < $found; $i++) {");
    line(writer, "const size_t $member = $at + $woken.members[$i];");
    line(writer, "$result = fsmrt_gravest($result, @_fsm_tick_member($crowd, $member, $elapsed));");
    line(writer, "}");
    line(writer, "$at += $size;");
    line(writer, "}");
    if (uses.steps) {
        line(writer, "if ($steps.taken != 0U) {");
        line(writer, "$result = fsmrt_gravest($result, FSMRT_HANDLED);");
        line(writer, "}");
    }
}

static void write_tick(CWriter *writer, const Crowd *crowd)
{
    /* The user's C could bring any amount of code with it, and needs the copy in memory anyway. */
    open_function(writer, format(writer,
                                 "%sstatic fsmrt_result @_fsm_tick_member(const @_crowd *$crowd, "
                                 "size_t $member, fsmrt_time $elapsed)",
                                 calls_c(writer) ? "" : "FSMRT_IN_ONE_PIECE "));
    write_member_call(writer, crowd, "tick", format(writer, ", $elapsed"));
    const PassUses uses = crowd->ticks.rows > 0 ? write_crowd_pass(writer, crowd) : (PassUses){0};
    open_function(writer, signature(writer, TICK));
    line(writer, "const size_t $end = $first + $count;");
    line(writer, "size_t $at = $first;");
    line(writer, "fsmrt_result $result = FSMRT_IGNORED;");
    write_range_check(writer, "first", "count");
    if (crowd->ticks.rows > 0) {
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
    write_column_functions(writer, crowd);
    write_setting_up(writer, crowd);
    write_single_members(writer, crowd);
    write_tick(writer, crowd);
}
