/* The -O2 ways into fused steps. A send or a tick that finds the machine at rest, with no timer
 * falling due, does its steps directly. As soon as there is anything to settle it hands the rest of
 * the call to the runtime, which takes its own steps through the hook. */
#include "backend/c/effect.h"
#include "backend/c/fused.h"

/* The runtime announces an event before its step, so a traced one goes through it. */
static bool dispatches_directly(const CWriter *writer)
{
    return has_steps(writer, STEPS_EVENT) && !writer->tables->traced;
}

bool has_hook(const CWriter *writer)
{
    return hook_takes_events(writer) || has_steps(writer, STEPS_TIMER) ||
           has_steps(writer, STEPS_ALWAYS);
}

static void write_hook_branch(CWriter *writer, StepKind kind)
{
    const StepTable *table = &writer->fused->steps[kind];
    const char *column = format(writer, "$trigger - %uU", table->first_trigger);
    if (kind == STEPS_ALWAYS) {
        line(writer, "if ($trigger == (unsigned)FSMRT_ON_ALWAYS) {");
    } else {
        line(writer, "if ((%s) < %zuU) {", column, table->columns);
    }
    line(writer, "return %s;",
         c_step(writer, kind, c_cell(writer, kind, column),
                format(writer, "(const @_event *)$call->event")));
    line(writer, "}");
}

void write_hook(CWriter *writer)
{
    open_function(writer, format(writer, "static fsmrt_result @_fsm_fused(fsmrt_call *$call, "
                                         "unsigned $trigger)"));
    line(writer, "@ *self = (@ *)$call->self;");
    if (has_steps(writer, STEPS_ALWAYS)) {
        write_hook_branch(writer, STEPS_ALWAYS);
    } else {
        line(writer, "if ($trigger == (unsigned)FSMRT_ON_ALWAYS) {");
        line(writer, "return FSMRT_IGNORED;");
        line(writer, "}");
    }
    if (hook_takes_events(writer)) {
        write_hook_branch(writer, STEPS_EVENT);
    }
    if (has_steps(writer, STEPS_TIMER)) {
        write_hook_branch(writer, STEPS_TIMER);
    }
    line(writer, "return FSMRT_UNFUSED;");
    close_function(writer);
}

static const char *c_restless(CWriter *writer)
{
    return format(writer, "@_fsm_restless(self, %s)", c_cell(writer, STEPS_ALWAYS, NULL));
}

/* Whether the settling that comes before a call's own work would do nothing. */
static const char *c_at_rest(CWriter *writer)
{
    const unsigned deferred = writer->tables->extras.deferred_queue;
    return format(
        writer, "(self->fsm.status == FSMRT_STATUS_RUNNING)%s%s",
        deferred != FSMRT_NO_QUEUE ? format(writer, " && (self->fsm.waiting[%u] == 0U)", deferred)
                                   : "",
        has_steps(writer, STEPS_ALWAYS) ? format(writer, " && !%s", c_restless(writer)) : "");
}

/* Whether the settling after a step has anything to do or to report. */
static const char *c_unsettled(CWriter *writer)
{
    const char *stirred = "self->fsm.status != FSMRT_STATUS_CALM";
    return has_steps(writer, STEPS_ALWAYS)
               ? format(writer, "(%s) || %s", stirred, c_restless(writer))
               : stirred;
}

static void write_handover(CWriter *writer, const char *condition, const char *flags,
                           const char *elapsed)
{
    line(writer, "if (FSMRT_UNLIKELY(%s)) {", condition);
    line(writer, "return @_fsm_resume(self, %s, %s);", flags, elapsed);
    line(writer, "}");
}

static void write_resume(CWriter *writer)
{
    open_function(writer,
                  format(writer,
                         "FSMRT_MAYBE_UNUSED fsmrt_result @_fsm_resume(@ *self, unsigned $flags, "
                         "fsmrt_time $elapsed)"));
    line(writer, "self->fsm.status |= (uint8_t)$flags;");
    line(writer, "return @_fsm_call(self, NULL, $elapsed, fsmrt_%s_resume);",
         writer->tables->build.name);
    close_function(writer);
}

void write_fast_helpers(CWriter *writer)
{
    if (writer->fused != NULL) {
        write_resume(writer);
    }
    if (!jumps_to_events(writer)) {
        return;
    }
    open_function(writer, format(writer, "FSMRT_MAYBE_UNUSED fsmrt_result @_fsm_finish(@ *self)"));
    write_handover(writer, c_unsettled(writer), "FSMRT_STATUS_TOOK", "0U");
    line(writer, "self->fsm.status = FSMRT_STATUS_RUNNING;");
    line(writer, "return FSMRT_HANDLED;");
    close_function(writer);

    open_function(
        writer,
        format(writer,
               "FSMRT_MAYBE_UNUSED fsmrt_result @_fsm_unfused(@ *self, const @_event *$event)"));
    line(writer, "return @_fsm_call(self, $event, 0U, fsmrt_%s_dispatch);",
         writer->tables->build.name);
    close_function(writer);
    write_event_functions(writer);
    write_event_pointers(writer);
}

void write_fast_dispatch(CWriter *writer)
{
    if (!dispatches_directly(writer)) {
        return;
    }
    if (jumps_to_events(writer)) {
        line(writer, "if (FSMRT_LIKELY(%s)) {", c_at_rest(writer));
        write_event_jump(writer);
        line(writer, "}");
        return;
    }
    line(writer, "if (FSMRT_LIKELY(($event->id < (unsigned)^_EVENTS) && %s)) {", c_at_rest(writer));
    line(writer, "const unsigned $cell = %s;",
         c_cell(writer, STEPS_EVENT, format(writer, "$event->id")));
    line(writer, "if ($cell == %dU) {", CELL_NOTHING);
    line(writer, "return FSMRT_IGNORED;");
    line(writer, "}");
    line(writer, "self->fsm.status = FSMRT_STATUS_CALM;");
    line(writer, "const fsmrt_result $result = %s;",
         c_step(writer, STEPS_EVENT, local_name(writer, "cell"), local_name(writer, "event")));
    write_handover(writer,
                   format(writer, "($result == FSMRT_HANDLED) && (%s)", c_unsettled(writer)),
                   "FSMRT_STATUS_TOOK", "0U");
    line(writer, "self->fsm.status = FSMRT_STATUS_RUNNING;");
    line(writer, "if ($result != FSMRT_UNFUSED) {");
    line(writer, "return $result;");
    line(writer, "}");
    line(writer, "}");
}

static const char *c_own_step(CWriter *writer, StepKind kind)
{
    return c_step(writer, kind, c_cell(writer, kind, NULL), local_name(writer, "elapsed"));
}

static void write_fast_poll(CWriter *writer, const char *elapsed)
{
    line(writer, "const fsmrt_result $result = %s;", c_own_step(writer, STEPS_WHEN));
    write_handover(writer, format(writer, "$result == FSMRT_UNFUSED"),
                   "FSMRT_STATUS_TO_POLL | FSMRT_STATUS_TO_RUN_DURING", elapsed);
    write_handover(writer,
                   format(writer, "($result == FSMRT_HANDLED) && (%s)", c_unsettled(writer)),
                   "FSMRT_STATUS_TOOK | FSMRT_STATUS_TO_RUN_DURING", elapsed);
}

static void write_fast_during(CWriter *writer, const char *elapsed)
{
    const char *took = "0U";
    if (has_steps(writer, STEPS_WHEN)) {
        took = local_name(writer, "took");
        line(writer, "const unsigned $took = ($result == FSMRT_HANDLED) ? FSMRT_STATUS_TOOK : 0U;");
    }
    write_handover(writer, format(writer, "%s == FSMRT_UNFUSED", c_own_step(writer, STEPS_DURING)),
                   format(writer, "%s | FSMRT_STATUS_TO_RUN_DURING", took), elapsed);
    write_handover(writer, c_unsettled(writer), took, elapsed);
}

void write_fast_tick(CWriter *writer)
{
    const fsmrt_tables *shape = &writer->tables->runtime;
    const char *elapsed = local_name(writer, "elapsed");
    Buffer quiet = {0};
    buffer_add(&quiet, c_at_rest(writer));
    if (shape->firing_timers > 0) {
        buffer_printf(&quiet, " && (%s < fsmrt_soonest(self->fsm.left, %uU, FSMRT_NEVER))", elapsed,
                      shape->firing_timers);
    }
    if (has_steps(writer, STEPS_HOLD)) {
        buffer_printf(&quiet, " && (%s != %dU)", c_cell(writer, STEPS_HOLD, NULL), CELL_UNFUSED);
    }
    line(writer, "if (FSMRT_LIKELY(%s)) {", buffer_text(&quiet));
    buffer_free(&quiet);

    line(writer, "self->fsm.status = FSMRT_STATUS_CALM;");
    if (shape->timers > 0) {
        line(writer, "fsmrt_count_down(self->fsm.left, %uU, $elapsed);", shape->timers);
    }
    if (has_steps(writer, STEPS_HOLD)) {
        line(writer, "(void)%s;", c_own_step(writer, STEPS_HOLD));
    }
    if (has_steps(writer, STEPS_WHEN)) {
        write_fast_poll(writer, elapsed);
    }
    if (has_steps(writer, STEPS_DURING)) {
        write_fast_during(writer, elapsed);
    }
    line(writer, "self->fsm.status = FSMRT_STATUS_RUNNING;");
    line(writer, "return %s;",
         has_steps(writer, STEPS_WHEN) ? local_name(writer, "result") : "FSMRT_IGNORED");
    line(writer, "}");
}
