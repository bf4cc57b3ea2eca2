/* The definitions of a machine's public functions. */
#include "backend/c/expression.h"
#include "backend/c/fused.h"
#include "backend/c/instance.h"
#include "backend/c/sections.h"

#include <math.h>

static void write_returning(CWriter *writer, const char *signature, const char *value)
{
    open_function(writer, signature);
    line(writer, "return %s;", value);
    close_function(writer);
}

/* Everything that the runtime needs for one call is on the stack, at exactly its size. */
static void write_call(CWriter *writer)
{
    const Tables *tables = writer->tables;
    const bool is_full = tables->build.level == BUILD_FULL;
    const bool needs_spare = tables->runtime.queues > 0 || tables->delayed.count > 0;
    open_function(writer, format(writer,
                                 "%sstatic fsmrt_result @_fsm_call(@ *self, const @_event "
                                 "*$event, fsmrt_time $elapsed, fsmrt_job $job)",
                                 writer->fused != NULL ? "FSMRT_OUT_OF_LINE " : ""));
    line(writer, "fsmrt_call $call;");
    if (needs_spare) {
        line(writer, "@_event $spare;");
    }
    if (is_full) {
        line(writer, "fsmrt_plan $plan[%u];", tables->extras.regions);
        line(writer, "$call.plan = $plan;");
        line(writer, "$call.offered = 0U;");
    }
    if (needs_spare) {
        line(writer, "$call.spare = &$spare;");
    }
    line(writer, "$call.tables = &@_fsm_tables;");
    line(writer, "$call.self = self;");
    line(writer, "$call.event = $event;");
    line(writer, "$call.elapsed = $elapsed;");
    line(writer, "$call.status = &self->fsm.status;");
    const InstancePartList parts = instance_parts(writer);
    for (size_t i = 0; i < parts.count; i++) {
        if (parts.items[i].count > 0) {
            line(writer, "$call.%s = self->fsm.%s;", parts.items[i].name, parts.items[i].name);
        }
    }
    line(writer, "return $job(&$call);");
    close_function(writer);
}

static const char *run_job(CWriter *writer, const char *job, const char *event, const char *elapsed)
{
    return format(writer, "@_fsm_call(self, %s, %s, fsmrt_%s_%s)", event, elapsed,
                  writer->tables->build.name, job);
}

static bool starts_at_zero(const Field *field)
{
    if (field->slot.type->kind == TYPE_FLOAT) {
        return fpclassify(field->initial.real) == FP_ZERO && !signbit(field->initial.real);
    }
    return field->initial.integer == 0;
}

static void write_init(CWriter *writer)
{
    const Machine *machine = writer->machine;
    open_function(writer, format(writer, "void @_init(@ *self)"));
    line(writer, "fsmrt_clear(self, sizeof *self);");
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Field *field = machine->fields.items[i];
        if (!starts_at_zero(field)) {
            line(writer, "self->%s = %s;", member_name(writer, field->slot.name),
                 c_literal(writer, field->slot.type, field->initial));
        }
    }
    close_function(writer);
    if (machine->uses_random) {
        open_function(writer, format(writer, "void @_seed(@ *self, uint32_t $seed)"));
        line(writer, "self->fsm.random = $seed;");
        close_function(writer);
    }
}

void write_new_event(CWriter *writer, const char *id)
{
    line(writer, "@_event fsmrt_event;");
    if (writer->machine->uses_arguments) {
        line(writer, "fsmrt_clear(&fsmrt_event, sizeof fsmrt_event);");
    }
    line(writer, "fsmrt_event.id = (%s)%s;", id_type(writer), id);
}

static void write_event(CWriter *writer, const Event *event)
{
    const char *name = member_name(writer, event->name);
    Buffer arguments = {0};
    open_function(writer, make_signature(writer, event));
    write_new_event(writer, event_symbol(writer, event));
    for (size_t i = 0; i < event->parameters.count; i++) {
        const char *parameter = event->parameters.items[i].name;
        line(writer, "fsmrt_event.args.on_%s.%s = %s;", name, parameter,
             local_name(writer, parameter));
        buffer_printf(&arguments, "%s%s", i > 0 ? ", " : "", local_name(writer, parameter));
    }
    line(writer, "return fsmrt_event;");
    close_function(writer);

    open_function(writer, send_signature(writer, event));
    line(writer, "const @_event fsmrt_event = @_make_%s(%s);", name, buffer_text(&arguments));
    line(writer, "return @_dispatch(self, &fsmrt_event);");
    close_function(writer);
    buffer_free(&arguments);
}

static void write_dispatch(CWriter *writer)
{
    open_function(writer,
                  format(writer, "fsmrt_result @_dispatch(@ *self, const @_event *$event)"));
    write_fast_dispatch(writer);
    line(writer, "return %s;", run_job(writer, "dispatch", local_name(writer, "event"), "0U"));
    close_function(writer);
}

static void write_time(CWriter *writer)
{
    const Tables *tables = writer->tables;
    open_function(writer, format(writer, "fsmrt_result @_tick(@ *self, fsmrt_time $elapsed)"));
    if (writer->fused != NULL) {
        write_fast_tick(writer);
    }
    line(writer, "return %s;", run_job(writer, "tick", "NULL", local_name(writer, "elapsed")));
    close_function(writer);

    open_function(writer, format(writer, "fsmrt_time @_next_tick(const @ *self)"));
    if (tables->runtime.timers > 0) {
        line(writer, "return fsmrt_next_due(self->fsm.left, %uU);", tables->runtime.timers);
    } else {
        line(writer, "(void)self;");
        line(writer, "return FSMRT_NEVER;");
    }
    close_function(writer);

    write_returning(writer, format(writer, "bool @_polling(const @ *self)"),
                    format(writer,
                           "((self->fsm.status & FSMRT_STATUS_RUNNING) != 0U) &&\n"
                           "           fsmrt_%s_polling(&@_fsm_tables, self->fsm.active)",
                           tables->build.name));
}

static void write_inspecting(CWriter *writer)
{
    const bool has_regions = writer->tables->extras.regions > 1;
    open_function(writer, format(writer, "bool @_in(const @ *self, @_state $state)"));
    line(writer, "const unsigned $number = (unsigned)$state + 1U;");
    line(writer, "return ((unsigned)$state < (unsigned)^_STATES) &&");
    line(writer, "       fsmrt_within(self->fsm.active[%s], $number, @_fsm_states[$number].last);",
         has_regions ? format(writer, "@_fsm_places[$number].region") : "0");
    close_function(writer);

    open_function(writer, format(writer, "@_state @_current(const @ *self)"));
    line(writer, "const unsigned $number = fsmrt_at_most(self->fsm.active[0] - 1U, ^_STATES);");
    line(writer, "return (@_state)$number;");
    close_function(writer);

    write_returning(writer, format(writer, "bool @_finished(const @ *self)"),
                    "fsmrt_has_finished(self->fsm.status, self->fsm.active[0])");
}

static void write_names(CWriter *writer)
{
    const Machine *machine = writer->machine;
    line(writer, "static const char *const FSMRT_ROM @_fsm_state_names[] = {");
    for (size_t i = 1; i < machine->states.count; i++) {
        line(writer, "\"%s\",", machine->states.items[i]->short_name);
    }
    line(writer, "\"?\",");
    line(writer, "};");
    blank_line(writer);
    line(writer, "static const char *const FSMRT_ROM @_fsm_event_names[] = {");
    for (size_t i = 0; i < machine->events.count; i++) {
        line(writer, "\"%s\",", machine->events.items[i]->name);
    }
    line(writer, "\"?\",");
    line(writer, "};");
    blank_line(writer);
    write_returning(writer, format(writer, "const char *@_state_name(@_state $state)"),
                    format(writer, "@_fsm_state_names[fsmrt_at_most((unsigned)$state, ^_STATES)]"));
    write_returning(writer, format(writer, "const char *@_event_name(@_event_id $id)"),
                    format(writer, "@_fsm_event_names[fsmrt_at_most((unsigned)$id, ^_EVENTS)]"));
}

void write_interface(CWriter *writer)
{
    write_call(writer);
    write_fast_helpers(writer);
    write_init(writer);
    write_returning(writer, format(writer, "fsmrt_result @_start(@ *self)"),
                    run_job(writer, "start", "NULL", "0U"));
    write_returning(writer, format(writer, "fsmrt_result @_stop(@ *self)"),
                    run_job(writer, "stop", "NULL", "0U"));
    write_dispatch(writer);
    for (size_t i = 0; i < writer->machine->events.count; i++) {
        write_event(writer, writer->machine->events.items[i]);
    }
    write_time(writer);
    write_inspecting(writer);
    write_names(writer);
}
