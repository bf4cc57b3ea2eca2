/* The two functions through which the runtime reaches a machine's guards and effects. */
#include "backend/c/effect.h"
#include "backend/c/sections.h"

static void write_locals(CWriter *writer, const char *self_qualifier)
{
    const Needs *needs = &writer->needs;
    if (needs->self) {
        line(writer, "%s@ *self = (%s@ *)$call->self;", self_qualifier, self_qualifier);
    }
    if (needs->event) {
        line(writer, "const @_event *$event = (const @_event *)$call->event;");
    }
    if (!needs->self) {
        line(writer, "(void)$call;");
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
        if (guard->held_by.count == 0) {
            line(writer, "return fsmrt_guard(%s);", passes);
        } else {
            line(writer, "return fsmrt_unless_held(%s, %s);", passes, c_held(writer, guard));
        }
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
        line(writer, "%s, /* %zu */", function_symbol(writer, call->function), id);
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

static void write_enqueue(CWriter *writer)
{
    line(writer, "static inline void @_fsm_enqueue(@ *self, unsigned $queue, @_event $event)");
    line(writer, "{");
    line(writer, "fsmrt_call $call;");
    line(writer, "$call.tables = &@_fsm_tables;");
    line(writer, "$call.status = &self->fsm.status;");
    line(writer, "$call.waiting = self->fsm.waiting;");
    line(writer, "$call.queues = self->fsm.queues;");
    line(writer, "(void)fsmrt_enqueue(&$call, $queue, &$event);");
    line(writer, "}");
    blank_line(writer);
}

void write_callbacks(CWriter *writer)
{
    if (enqueues(writer->machine)) {
        write_enqueue(writer);
    }
    writer->elapsed = format(writer, "$call->elapsed");
    if (writer->tables->guards.count > 1) {
        write_guards(writer);
    }
    if (writer->tables->effects.count > 1) {
        write_effects(writer);
    }
}
