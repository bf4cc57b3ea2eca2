/* The C for --record. It wraps the public calls and the host's functions, and knows nothing of how
 * steps are taken, so it is the same at every level. */
#include "backend/c/record.h"

#include "backend/c/expression.h"
#include "backend/c/sections.h"
#include "model/model.h"

#include <inttypes.h>

/* In NAME.fsm.seen, the fields are followed by the generator and then by the leaves. */
static size_t watched_count(const CWriter *writer)
{
    return writer->log.fields.count + (writer->machine->uses_random ? 1 : 0);
}

/* A value as a log holds it: the bits that its type has. */
static const char *c_logged(CWriter *writer, const Type *type, const char *value)
{
    if (type->kind == TYPE_FLOAT) {
        return format(writer, "fsmrt_log_f32(%s)", value);
    }
    if (type->kind == TYPE_BOOL) {
        return format(writer, "%s ? 1U : 0U", value);
    }
    return type->is_signed ? format(writer, "(uint%u_t)%s", type->bits, value) : value;
}

void write_recording_members(CWriter *writer)
{
    line(writer, "fsmrt_recording log;");
    line(writer, "uint32_t seen[%zu]; /* the fields and leaves, as the log has them */",
         watched_count(writer) + writer->tables->extras.regions);
    if (writer->log.answering.count > 0) {
        line(writer, "fsmrt_logged_answer answers[%zu];", writer->log.answering.count);
    }
}

static const char *record_signature(CWriter *writer)
{
    return format(writer, "void @_record(@ *self, fsmrt_recorder *$recorder, uint32_t $id)");
}

const char *emit_record_obstacle(Arena *arena, const Machine *machine)
{
    CWriter writer = new_writer(arena, machine);
    return clash_with_type(&writer, format(&writer, "@_record"));
}

void write_record_prototype(CWriter *writer)
{
    line(writer, "/* Logs each later call under this id, for `fsmc replay`. NULL stops that. */");
    line(writer, "%s;", record_signature(writer));
    blank_line(writer);
}

static void write_scan(CWriter *writer)
{
    const LogLayout *log = &writer->log;
    line(writer,
         "/* Takes note of the fields that have changed, and logs those that C changed. */");
    open_function(writer, format(writer, "static void @_fsm_scan(@ *self, bool $by_machine)"));
    line(writer, "self->fsm.log.is_silent = $by_machine;");
    for (size_t i = 0; i < log->fields.count; i++) {
        const Slot *slot = &log->fields.items[i]->slot;
        line(writer, "fsmrt_log_field(&self->fsm.log, self->fsm.seen, %zuU, %s);", i,
             c_logged(writer, slot->type,
                      format(writer, "self->%s", member_name(writer, slot->name))));
    }
    if (writer->machine->uses_random) {
        line(writer, "fsmrt_log_field(&self->fsm.log, self->fsm.seen, %zuU, self->fsm.random);",
             log->fields.count);
    }
    close_function(writer);
}

static void write_answer(CWriter *writer, const Function *function, size_t place)
{
    const char *key = "0U";
    for (size_t i = 0; function->result != NULL && i < function->parameters.count; i++) {
        const Slot *parameter = &function->parameters.items[i];
        if (is_logged(parameter->type)) {
            line(writer, "%sfsmrt_key = fsmrt_log_mix(%s, %s);", key[0] == '0' ? "uint32_t " : "",
                 key, c_logged(writer, parameter->type, local_name(writer, parameter->name)));
            key = "fsmrt_key";
        }
    }
    line(writer,
         "fsmrt_log_answer(&fsmrt_own->fsm.log, &fsmrt_own->fsm.answers[%zu], %zuU, "
         "fsmrt_log_key(%s), %s);",
         place, place, key, c_logged(writer, answer_slot(function).type, "fsmrt_answer"));
}

/* `place` is the function's among those whose answers are logged, or SIZE_MAX. */
static void write_logged_function(CWriter *writer, const Function *function, size_t place)
{
    const bool is_action = function->result == NULL;
    const char *type = has_answer(function) ? c_type(writer, answer_slot(function).type) : "void";
    Buffer parameters = {0};
    Buffer arguments = {0};
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Slot *parameter = &function->parameters.items[i];
        const char *name = local_name(writer, parameter->name);
        buffer_printf(&parameters, ", %s %s", c_type(writer, parameter->type), name);
        buffer_printf(&arguments, ", %s", name);
    }
    open_function(writer,
                  format(writer, "static %s %s(%s@ *self%s)", type, callee_symbol(writer, function),
                         is_action ? "" : "const ", buffer_text(&parameters)));
    if (is_action) {
        line(writer, "@_fsm_log_action(self, %zuU);", function->index + 1);
    }
    line(writer, "%s%s(self%s);",
         has_answer(function) ? format(writer, "%s fsmrt_answer = ", type) : "",
         function_symbol(writer, function), buffer_text(&arguments));
    if (is_action) {
        line(writer, "@_fsm_log_action(self, 0U);");
    }
    if (place != SIZE_MAX) {
        line(writer, "@ *fsmrt_own = (@ *)self->fsm.log.owner;");
        line(writer, "if (fsmrt_own != NULL) {");
        write_answer(writer, function, place);
        line(writer, "}");
    }
    if (has_answer(function)) {
        line(writer, "return fsmrt_answer;");
    }
    close_function(writer);
    buffer_free(&parameters);
    buffer_free(&arguments);
}

void write_logged_functions(CWriter *writer)
{
    const Machine *machine = writer->machine;
    write_scan(writer);
    bool has_actions = false;
    for (size_t i = 0; i < machine->functions.count; i++) {
        has_actions = has_actions || machine->functions.items[i]->result == NULL;
    }
    if (has_actions) {
        line(writer, "/* Comes before an action with its number, and after it with 0. */");
        open_function(writer,
                      format(writer, "static void @_fsm_log_action(@ *self, unsigned $number)"));
        line(writer, "if (self->fsm.log.owner != NULL) {");
        line(writer, "@_fsm_scan(self, $number != 0U);");
        line(writer, "if ($number != 0U) {");
        line(writer, "fsmrt_log_action(&self->fsm.log, $number - 1U);");
        line(writer, "}");
        line(writer, "}");
        close_function(writer);
    }
    size_t place = 0;
    for (size_t i = 0; i < machine->functions.count; i++) {
        const Function *function = machine->functions.items[i];
        const bool answers =
            place < writer->log.answering.count && writer->log.answering.items[place] == function;
        write_logged_function(writer, function, answers ? place++ : SIZE_MAX);
    }
}

static void write_number(CWriter *writer, const char *number)
{
    line(writer, "fsmrt_log_number(&self->fsm.log, %s);", number);
}

static void write_event_logger(CWriter *writer)
{
    const Machine *machine = writer->machine;
    open_function(
        writer,
        format(writer, "static void @_fsm_log_event(const @ *self, const @_event *$event)"));
    write_number(writer, format(writer, "$event->id"));
    for (size_t i = 0; i < machine->events.count; i++) {
        const Event *event = machine->events.items[i];
        if (event->parameters.count == 0) {
            continue;
        }
        line(writer, "if ($event->id == (unsigned)%s) {", event_symbol(writer, event));
        for (size_t j = 0; j < event->parameters.count; j++) {
            const Slot *parameter = &event->parameters.items[j];
            if (is_logged(parameter->type)) {
                write_number(writer,
                             c_logged(writer, parameter->type,
                                      format(writer, "$event->args.on_%s.%s",
                                             member_name(writer, event->name), parameter->name)));
            }
        }
        line(writer, "}");
    }
    close_function(writer);
}

/* The states in part of an array, without its zeros, and then a zero. */
static void write_state_list(CWriter *writer, const char *array, size_t first, size_t count)
{
    line(writer, "for (unsigned $i = %zuU; $i < %zuU; $i++) {", first, first + count);
    line(writer, "if (self->fsm.%s[$i] != 0U) {", array);
    write_number(writer, format(writer, "self->fsm.%s[$i]", array));
    line(writer, "}");
    line(writer, "}");
    write_number(writer, "0U");
}

static void write_timer_table(CWriter *writer)
{
    line(writer, "/* The state of each timer, and its place in an instance. */");
    line(writer, "static const FSMRT_ROM %s @_fsm_logged_timers[][2] = {",
         writer->tables->runtime.timers > UINT8_MAX ? "uint32_t" : id_type(writer));
    for (size_t i = 0; i < writer->log.timers.count; i++) {
        const LoggedTimer *timer = &writer->log.timers.items[i];
        line(writer, "{%zuU, %zuU},", timer->state->index, timer->timer);
    }
    line(writer, "};");
    blank_line(writer);
}

static void write_clocks(CWriter *writer)
{
    if (writer->log.timers.count > 0) {
        line(writer, "for (unsigned $i = 0U; $i < %zuU; $i++) {", writer->log.timers.count);
        line(writer, "const unsigned $state = @_fsm_logged_timers[$i][0];");
        line(writer, "const unsigned $id = $state - 1U;");
        line(writer, "if (($state == 0U) || @_in(self, (@_state)$id)) {");
        write_number(writer,
                     format(writer, "self->fsm.running[@_fsm_logged_timers[$i][1]] ? 1U : 0U"));
        write_number(writer, format(writer, "self->fsm.left[@_fsm_logged_timers[$i][1]]"));
        line(writer, "}");
        line(writer, "}");
    }
    for (size_t i = 0; i < writer->log.stopwatches.count; i++) {
        const State *state = writer->log.stopwatches.items[i];
        write_number(writer, c_stopwatch(writer, writer->tables->state_stopwatches[state->index]));
    }
}

static void write_snapshot(CWriter *writer)
{
    const Tables *tables = writer->tables;
    line(writer, "fsmrt_log_numbers(&self->fsm.log, self->fsm.seen, %zuU);", watched_count(writer));
    if (writer->log.answering.count > 0) {
        line(writer, "for (unsigned $i = 0U; $i < %zuU; $i++) {", writer->log.answering.count);
        write_number(writer, format(writer, "self->fsm.answers[$i].key"));
        write_number(writer, format(writer, "self->fsm.answers[$i].value"));
        line(writer, "}");
    }
    write_state_list(writer, "active", 0, tables->extras.regions);
    for (size_t i = 0; i < tables->histories.count; i++) {
        const fsmrt_history32 *history = &tables->histories.items[i];
        write_state_list(writer, "memory", history->first, history->count);
    }
    write_clocks(writer);
    const unsigned deferred = tables->extras.deferred_queue;
    if (deferred != FSMRT_NO_QUEUE) {
        line(writer, "for (unsigned $i = 0U; $i < self->fsm.waiting[%u]; $i++) {", deferred);
        line(writer, "@_fsm_log_event(self, &self->fsm.queues[%uU + $i]);",
             deferred * tables->runtime.queue_size);
        line(writer, "}");
    }
    line(writer, "fsmrt_log_end_snapshot(&self->fsm.log);");
}

static void write_opening(CWriter *writer)
{
    const LogLayout *log = &writer->log;
    line(writer, "/* Whether this call is to be logged: it is not, from inside another. */");
    open_function(writer, format(writer, "static bool @_fsm_log_open(@ *self)"));
    line(writer, "if ((self->fsm.log.recorder == NULL) ||");
    line(writer,
         "    ((self->fsm.status & FSMRT_STATUS_BUSY) != 0U) || (self->fsm.log.owner != NULL)) {");
    line(writer, "return false;");
    line(writer, "}");
    line(writer, "self->fsm.log.owner = self;");
    line(writer, "@_fsm_scan(self, self->fsm.log.is_new);");
    line(writer,
         "if (fsmrt_log_begin_snapshot(&self->fsm.log, 0x%" PRIX32 "U, 0x%" PRIX32 "U, 0x%" PRIX32
         "U)) {",
         log->name, log->shape, log->text);
    write_snapshot(writer);
    line(writer, "}");
    line(writer, "return true;");
    close_function(writer);
}

static void write_closing(CWriter *writer)
{
    open_function(
        writer,
        format(writer,
               "static void @_fsm_log_close(@ *self, fsmrt_result $result, bool $is_tick)"));
    line(writer, "if (self->fsm.log.owner != NULL) {");
    line(writer, "@_fsm_scan(self, true);");
    line(writer, "for (unsigned $i = 0U; $i < %uU; $i++) {", writer->tables->extras.regions);
    line(writer, "uint32_t *$seen = &self->fsm.seen[%zuU + $i];", watched_count(writer));
    line(writer, "if (*$seen != self->fsm.active[$i]) {");
    line(writer, "fsmrt_log_new_leaf(&self->fsm.log, $seen, self->fsm.active[$i]);");
    line(writer, "}");
    line(writer, "}");
    line(writer, "fsmrt_log_end_call(&self->fsm.log, $result, fsmrt_log_usual_result($is_tick));");
    line(writer, "}");
    close_function(writer);
}

void write_recording(CWriter *writer)
{
    write_event_logger(writer);
    if (writer->log.timers.count > 0) {
        write_timer_table(writer);
    }
    write_opening(writer);
    write_closing(writer);
    open_function(writer, record_signature(writer));
    for (size_t i = 0; i < writer->machine->functions.count; i++) {
        line(writer, "(void)&%s; /* it may be that no step calls it */",
             callee_symbol(writer, writer->machine->functions.items[i]));
    }
    line(writer, "fsmrt_log_attach(&self->fsm.log, $recorder, $id);");
    close_function(writer);
}

void write_logged_call(CWriter *writer, const char *name, const char *call)
{
    const bool is_tick = strcmp(name, "tick") == 0;
    line(writer, "const bool $is_logged = @_fsm_log_open(self);");
    if (strcmp(name, "dispatch") == 0) {
        line(writer, "if (self->fsm.log.owner != NULL) { /* from an action too */");
        writer->indent++;
        line(writer, "fsmrt_log_begin(&self->fsm.log, FSMRT_LOG_EVENT);");
        line(writer, "@_fsm_log_event(self, $event);");
    } else {
        line(writer, "if ($is_logged) {");
        if (is_tick) {
            line(writer, "fsmrt_log_tick(&self->fsm.log, $elapsed);");
        } else {
            line(writer, "fsmrt_log_begin(&self->fsm.log, FSMRT_LOG_%s);",
                 strcmp(name, "start") == 0 ? "START" : "STOP");
        }
    }
    line(writer, "}");
    line(writer, "const fsmrt_result $result = %s;", call);
    line(writer, "if ($is_logged) {");
    line(writer, "@_fsm_log_close(self, $result, %s);", is_tick ? "true" : "false");
    line(writer, "}");
    line(writer, "return $result;");
}
