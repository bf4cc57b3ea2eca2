/* The functions through which the hierarchy walker and a machine reach each other. */
#include "backend/c/effect.h"
#include "backend/c/steps.h"

static void write_locals(CWriter *writer, const char *self_qualifier)
{
    const Needs *needs = &writer->needs;
    const bool is_debugged = writer->tables->keeps_lines;
    if (needs->self || is_debugged) {
        line(writer, "%s@ *self = (%s@ *)$call->self;", self_qualifier, self_qualifier);
    }
    if (needs->event) {
        line(writer, "const @_event *$event = (const @_event *)$call->event;");
    }
    if (!needs->self) {
        line(writer, "(void)%s;", is_debugged ? "self" : local_name(writer, "call"));
    }
}

static void write_guards(CWriter *writer)
{
    const Tables *tables = writer->tables;
    Body body;
    begin_body(writer, &body);
    line(writer, "switch ($id) {");
    for (size_t id = 1; id < tables->guards.count; id++) {
        const Guard *guard = &tables->guards.items[id];
        const char *passes = c_guard(writer, guard);
        line(writer, "case %zuU: /* %s */", id, quote(writer, guard->span));
        open_debug_block(writer);
        if (guard->held_by.count == 0) {
            line(writer, "return fsmrt_guard(%s);", passes);
        } else {
            line(writer, "return fsmrt_unless_held(%s, %s);", passes, c_held(writer, guard));
        }
        close_debug_block(writer);
    }
    line(writer, "default:");
    line(writer, "return FSMRT_GUARD_FAILS;");
    line(writer, "}");
    end_body(writer, &body);

    line(writer, "static unsigned @_fsm_guard(const fsmrt_call *$call, unsigned $id)");
    line(writer, "{");
    write_locals(writer, "const ");
    write_body(writer, &body);
}

static void write_plain_effects(CWriter *writer)
{
    line(writer, "/* The effects that only call an action: a pointer is smaller than a case. */");
    line(writer, "static void (*const FSMRT_ROM @_fsm_actions[])(@ *self) = {");
    for (size_t id = 1; id <= writer->tables->plain_effects; id++) {
        const Statement *call = writer->tables->effects.items[id].items[0].block->items[0];
        line(writer, "%s, /* %zu */", callee_symbol(writer, call->function), id);
    }
    line(writer, "};");
    blank_line(writer);
}

static void write_effect_cases(CWriter *writer)
{
    const Tables *tables = writer->tables;
    for (size_t id = tables->plain_effects + 1; id < tables->effects.count; id++) {
        line(writer, "case %zuU:", id);
        write_effect(writer, &tables->effects.items[id]);
        line(writer, "break;");
    }
}

static void write_effects(CWriter *writer)
{
    const Tables *tables = writer->tables;
    const bool has_cases = tables->effects.count > tables->plain_effects + 1;
    if (tables->plain_effects > 0) {
        write_plain_effects(writer);
    }
    Body body;
    begin_body(writer, &body);
    if (has_cases) {
        line(writer, "switch ($id) {");
        write_effect_cases(writer);
        line(writer, "default:");
    }
    if (tables->plain_effects > 0) {
        writer->needs.self = true;
        line(writer, "@_fsm_actions[$id - 1U](self);");
    }
    if (has_cases) {
        line(writer, "break;");
        line(writer, "}");
    }
    end_body(writer, &body);

    line(writer, "static void @_fsm_effect(fsmrt_call *$call, unsigned $id)");
    line(writer, "{");
    write_locals(writer, "");
    write_body(writer, &body);
}

static bool walk_takes_event(const CWriter *writer)
{
    return writer->machine->uses_arguments || tables_use(writer->tables, FSMRT_HAS_TRACE);
}

/* All that the walker needs for one step is on the stack, at exactly its size. */
static void write_walk(CWriter *writer)
{
    const Tables *tables = writer->tables;
    const bool takes_time = tables_use(tables, FSMRT_HAS_DURING);
    open_function(
        writer, format(writer,
                       "static inline fsmrt_result @_fsm_by_rows(@ *self, fsmrt_job $job, unsigned "
                       "$trigger%s%s)",
                       walk_takes_event(writer) ? format(writer, ", const @_event *$event") : "",
                       takes_time ? format(writer, ", fsmrt_time $elapsed") : ""));
    line(writer, "fsmrt_call $call;");
    if (tables_use(tables, FSMRT_HAS_REGIONS)) {
        line(writer, "fsmrt_plan $plan[%u];", tables->extras.regions);
        line(writer, "$call.plan = $plan;");
    }
    if (writer->design->shares_walker) {
        line(writer, "$call.tables = &@_fsm_tables;");
    }
    line(writer, "$call.self = self;");
    line(writer, "$call.active = self->fsm.active;");
    if (tables_use(tables, FSMRT_HAS_HISTORY)) {
        line(writer, "$call.memory = self->fsm.memory;");
    }
    if (tables_use(tables, FSMRT_HAS_FINISH)) {
        line(writer, "$call.status = &self->fsm.status;");
    }
    if (walk_takes_event(writer)) {
        line(writer, "$call.event = $event;");
    }
    if (takes_time) {
        line(writer, "$call.elapsed = $elapsed;");
    }
    line(writer, "return %s(&$call, $job, $trigger);",
         writer->design->shares_walker ? "fsmrt_walk" : format(writer, "@_fsm_walk"));
    close_function(writer);
}

void write_walker_callbacks(CWriter *writer)
{
    writer->elapsed = format(writer, "$call->elapsed");
    if (tables_use(writer->tables, FSMRT_HAS_GUARDS)) {
        write_guards(writer);
    }
    if (tables_use(writer->tables, FSMRT_HAS_EFFECTS)) {
        write_effects(writer);
    }
    if (tables_use(writer->tables, FSMRT_HAS_DONE)) {
        open_function(writer,
                      format(writer, "static void @_fsm_done(fsmrt_call *$call, unsigned $id)"));
        line(writer, "@_fsm_raise_done((@ *)$call->self, $id);");
        close_function(writer);
    }
    write_walk(writer);
}

static const char *c_job(CWriter *writer, StepKind kind)
{
    const char *column = c_column(writer, kind);
    const unsigned first_timer = writer->tables->runtime.timer_trigger;
    switch (kind) {
    case STEPS_EVENT:
        return format(writer, "FSMRT_JOB_TAKE, FSMRT_ON(%s)", column);
    case STEPS_WHEN:
        return "FSMRT_JOB_TAKE, FSMRT_ON_WHEN";
    case STEPS_HOLD:
        return "FSMRT_JOB_RUN, FSMRT_ON_HOLD";
    case STEPS_DURING:
        return "FSMRT_JOB_RUN, FSMRT_ON_DURING";
    case STEPS_ALWAYS:
        return "FSMRT_JOB_TAKE, FSMRT_ON_ALWAYS";
    case STEPS_LOOK:
        return "FSMRT_JOB_LOOK, FSMRT_ON_ALWAYS";
    case STEPS_TIMER:
        return format(writer, "FSMRT_JOB_TAKE, %uU + (2U * %s)", first_timer, column);
    case STEPS_REPEAT:
        return format(writer, "FSMRT_JOB_RUN, %uU + (2U * %s)", first_timer + 1, column);
    case STEPS_START:
        return "FSMRT_JOB_START, 0U";
    case STEPS_STOP:
        return "FSMRT_JOB_STOP, 0U";
    }
    UNREACHABLE();
}

const char *c_walk(CWriter *writer, StepKind kind)
{
    const char *event = kind == STEPS_EVENT ? format(writer, ", $event") : ", NULL";
    const char *elapsed = kind == STEPS_DURING ? format(writer, ", $elapsed") : ", 0U";
    writer->needs.self = true;
    writer->needs.dt = true;
    return format(writer, "@_fsm_by_rows(self, %s%s%s)", c_job(writer, kind),
                  walk_takes_event(writer) ? event : "",
                  tables_use(writer->tables, FSMRT_HAS_DURING) ? elapsed : "");
}
