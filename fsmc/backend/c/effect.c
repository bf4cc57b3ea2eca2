/* Statements and timer operations as C. */
#include "backend/c/effect.h"

#include "backend/c/expression.h"
#include "model/model.h"

static const char *timer_arguments(CWriter *writer, size_t timer)
{
    writer->needs.self = true;
    return format(writer, "self, %zuU", timer);
}

/* The source as a comment to end a line with; nothing for code that a lowering added. */
static const char *remark(CWriter *writer, Span source)
{
    return source.source != NULL ? format(writer, " /* %s */", quote(writer, source)) : "";
}

static const char *c_duration(CWriter *writer, const Expr *duration)
{
    return c_value(writer, duration, builtin_type("time"));
}

static void write_start_timer(CWriter *writer, size_t timer, const Expr *duration, Span source)
{
    line(writer, "@_fsm_start_timer(%s, %s);%s", timer_arguments(writer, timer),
         c_duration(writer, duration), remark(writer, source));
}

static void write_stop_timer(CWriter *writer, size_t timer)
{
    line(writer, "@_fsm_stop_timer(%s);", timer_arguments(writer, timer));
}

static void write_enqueue(CWriter *writer, const Statement *statement, unsigned queue)
{
    const char *make = format(writer, "%s(", make_symbol(writer, statement->event));
    line(writer, "@_fsm_post(self, %uU, %s); /* %s */", queue,
         c_call(writer, make, statement->arguments, statement->event->parameters),
         quote(writer, statement->span));
}

/* `place` is that of the statement around the block, for what a lowering has added to it. */
static void write_block(CWriter *writer, const Block *block, Span place);

static void write_conditional(CWriter *writer, const Statement *statement, Span place)
{
    line(writer, "if (%s) {", c_condition(writer, statement->value));
    write_block(writer, &statement->then, place);
    while (statement->otherwise.count == 1 && statement->otherwise.items[0]->kind == STATEMENT_IF &&
           !statement_is_scope(statement->otherwise.items[0])) {
        statement = statement->otherwise.items[0];
        place = statement->span.source != NULL ? statement->span : place;
        set_origin(writer, place);
        line(writer, "} else if (%s) {", c_condition(writer, statement->value));
        write_block(writer, &statement->then, place);
    }
    if (statement->otherwise.count > 0) {
        line(writer, "} else {");
        write_block(writer, &statement->otherwise, place);
    }
    line(writer, "}");
}

static void write_assignment(CWriter *writer, const Statement *statement)
{
    const Slot *slot = &statement->field->slot;
    const char *name = member_name(writer, slot->name);
    const char *value = c_value(writer, statement->value, slot->type);
    if (statement->value->kind == EXPR_CONSTANT || statement->value->kind == EXPR_FIELD) {
        line(writer, "self->%s = %s;", name, value);
    } else {
        line(writer, "self->%s = %s;%s", name, value, remark(writer, statement->span));
    }
}

static void write_action(CWriter *writer, const Statement *statement)
{
    const Function *action = statement->function;
    const char *call = c_call(writer, format(writer, "%s(self", callee_symbol(writer, action)),
                              statement->arguments, action->parameters);
    if (statement->local != NULL) {
        line(writer, "%s = %s;",
             c_variable(writer, statement->local, c_type(writer, action->returns->type)), call);
    } else {
        line(writer, "%s%s;", action->returns != NULL ? "(void)" : "", call);
    }
}

/* It needs no braces, since locals are declared at the top of the function. */
static void write_scope(CWriter *writer, const Statement *scope, Span place)
{
    if (scope->then.count == 0 && writer->tables->keeps_lines) {
        writer->needs.self = true;
        line(writer, "(void)*(const volatile uint8_t *)&self->fsm.status; /* a place to stop */");
        return;
    }
    set_origin(writer, (Span){0});
    if (scope->span.source != NULL) {
        line(writer, "/* %s */", quote(writer, scope->span));
    }
    write_block(writer, &scope->then, place);
}

static void write_statement(CWriter *writer, const Statement *statement, Span place)
{
    const Tables *tables = writer->tables;
    set_origin(writer, place);
    writer->needs.self =
        writer->needs.self || (statement->kind != STATEMENT_IF && statement->kind != STATEMENT_LET);
    switch (statement->kind) {
    case STATEMENT_ASSIGN:
        write_assignment(writer, statement);
        break;
    case STATEMENT_ACTION:
        write_action(writer, statement);
        break;
    case STATEMENT_RAISE:
        write_enqueue(writer, statement, 0);
        break;
    case STATEMENT_SEND:
        write_enqueue(writer, statement, tables->runtime.sent_queue);
        break;
    case STATEMENT_SEND_AFTER:
        write_start_timer(writer, tables->event_timers[statement->event->index], statement->value,
                          statement->span);
        break;
    case STATEMENT_CANCEL:
        if (statement->event->delayed) {
            write_stop_timer(writer, tables->event_timers[statement->event->index]);
        } else {
            line(writer, "(void)self; /* %s, which is never sent with a delay */",
                 quote(writer, statement->span));
        }
        break;
    case STATEMENT_LET:
        line(writer, "%s;%s", c_let(writer, statement->local, statement->value),
             remark(writer, statement->span));
        break;
    case STATEMENT_ASSERT:
        UNREACHABLE(); /* tables for C have none */
    case STATEMENT_IF:
        if (statement_is_scope(statement)) {
            write_scope(writer, statement, place);
        } else {
            write_conditional(writer, statement, place);
        }
        break;
    }
}

static void write_block(CWriter *writer, const Block *block, Span place)
{
    for (size_t i = 0; i < block->count; i++) {
        end_statement(writer);
        const Statement *statement = block->items[i];
        if (statement->span.source == NULL) {
            write_statement(writer, statement, place);
        } else {
            open_debug_block(writer);
            write_statement(writer, statement, statement->span);
            close_debug_block(writer);
        }
    }
}

static void write_trace(CWriter *writer, const Op *op)
{
    writer->needs.self = true;
    if (op->trace == FSMRT_TRACE_EVENT) {
        writer->needs.event = true;
        line(writer, "if ($event->id < (unsigned)^_EVENTS) {");
        line(writer, "@_trace(self, FSMRT_TRACE_EVENT, $event->id);");
        line(writer, "}");
    } else if (op->trace == FSMRT_TRACE_TRANSITION) {
        line(writer, "@_trace(self, FSMRT_TRACE_TRANSITION, %zuU);", op->subject);
    } else {
        line(writer, "@_trace(self, FSMRT_TRACE_%s, %s);",
             op->trace == FSMRT_TRACE_ENTER ? "ENTER" : "EXIT",
             state_symbol(writer, writer->machine->states.items[op->subject + 1]));
    }
}

static void write_op(CWriter *writer, const Op *op)
{
    end_statement(writer);
    switch (op->kind) {
    case OP_BLOCK:
        write_block(writer, op->block, (Span){0});
        break;
    case OP_START_TIMER:
        write_start_timer(writer, op->timer, op->reaction->duration, op->reaction->span);
        break;
    case OP_STOP_TIMER:
        write_stop_timer(writer, op->timer);
        break;
    case OP_HOLD: {
        const char *condition = c_condition(writer, op->reaction->branches.items[0]->guard);
        open_debug_block(writer);
        set_origin(writer, op->reaction->span);
        line(writer, "@_fsm_hold(%s, %s, %s); /* %s */", timer_arguments(writer, op->timer),
             condition, c_duration(writer, op->reaction->duration),
             quote(writer, op->reaction->span));
        close_debug_block(writer);
        break;
    }
    case OP_RESET_STOPWATCH:
        line(writer, "%s = 0U; /* elapsed(%s) */", c_stopwatch(writer, op->timer),
             comment_text(writer, writer->tables->stopwatches.items[op->timer]->short_name));
        break;
    case OP_TRACE:
        write_trace(writer, op);
        break;
    }
}

void write_effect(CWriter *writer, const Effect *effect)
{
    for (size_t i = 0; i < effect->count; i++) {
        write_op(writer, &effect->items[i]);
    }
}

const char *c_guard(CWriter *writer, const Guard *guard)
{
    end_statement(writer);
    if (guard->condition != NULL) {
        set_origin(writer, guard->span);
        return c_condition(writer, guard->condition);
    }
    writer->needs.self = true;
    return format(writer, "@_fsm_is_due(self, %zuU)", guard->timer);
}

const char *c_held(CWriter *writer, const Guard *guard)
{
    Buffer text = {0};
    for (size_t i = 0; i < guard->held_by.count; i++) {
        buffer_printf(&text, "%s%s", i > 0 ? " && " : "",
                      c_active(writer, guard->held_by.items[i]));
    }
    return buffer_finish(&text, writer->arena);
}
