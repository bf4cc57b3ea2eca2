/* The definitions of a machine's public functions. */
#include "backend/c/expression.h"
#include "backend/c/record.h"
#include "backend/c/sections.h"

#include <math.h>
#include <string.h>

static void write_returning(CWriter *writer, const char *signature, const char *value)
{
    open_function(writer, signature);
    line(writer, "return %s;", value);
    close_function(writer);
}

/* One test for each run of private ids. */
static void refuse_private_events(CWriter *writer)
{
    const EventList events = writer->machine->events;
    for (size_t first = 0; first < events.count; first++) {
        if (!events.items[first]->is_private) {
            continue;
        }
        size_t last = first;
        while (last + 1 < events.count && events.items[last + 1]->is_private) {
            last++;
        }
        line(writer, "if (fsmrt_within($event->id, %s, %s)) {",
             event_symbol(writer, events.items[first]), event_symbol(writer, events.items[last]));
        line(writer, "return FSMRT_INVALID; /* private */");
        line(writer, "}");
        first = last;
    }
}

/* A public function that hands its call to the runtime's own. */
static void write_call(CWriter *writer, const char *name, const char *type, const char *argument)
{
    const char *further = type != NULL ? local_name(writer, argument) : "";
    const char *comma = type != NULL ? ", " : "";
    open_function(writer, format(writer, "fsmrt_result @_%s(@ *self%s%s%s)", name, comma,
                                 type != NULL ? type : "", further));
    if (strcmp(name, "dispatch") == 0) {
        refuse_private_events(writer);
    }
    if (writer->options->checked) {
        line(writer, "if (!@_fsm_is_sound(self)) {");
        line(writer, "return FSMRT_INVALID;");
        line(writer, "}");
    }
    const char *call = format(writer, "@_fsm_%s(self%s%s)", name, comma, further);
    if (writer->options->record) {
        write_logged_call(writer, name, call);
    } else {
        line(writer, "return %s;", call);
    }
    close_function(writer);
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
    line(writer, "fsmrt_clear_instance(self, sizeof *self);");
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

/* Declares `fsmrt_event`, and fills it from the function's parameters. */
static void write_filled_event(CWriter *writer, const Event *event)
{
    write_new_event(writer, event_symbol(writer, event));
    for (size_t i = 0; i < event->parameters.count; i++) {
        const char *parameter = event->parameters.items[i].name;
        line(writer, "fsmrt_event.args.on_%s.%s = %s;", member_name(writer, event->name), parameter,
             local_name(writer, parameter));
    }
}

static void write_make(CWriter *writer, const Event *event)
{
    open_function(writer, make_signature(writer, event));
    write_filled_event(writer, event);
    line(writer, "return fsmrt_event;");
    close_function(writer);
}

void write_private_makers(CWriter *writer)
{
    for (size_t i = 0; i < writer->machine->events.count; i++) {
        const Event *event = writer->machine->events.items[i];
        if (event->is_private) {
            write_make(writer, event);
        }
    }
}

static void write_send(CWriter *writer, const Event *event)
{
    open_function(writer, send_signature(writer, event));
    write_filled_event(writer, event);
    line(writer, "return @_dispatch(self, &fsmrt_event);");
    close_function(writer);
}

static void write_next_tick(CWriter *writer)
{
    open_function(writer, format(writer, "fsmrt_time @_next_tick(const @ *self)"));
    if (writer->tables->runtime.timers > 0) {
        line(writer, "return @_fsm_next_tick(self);");
    } else {
        line(writer, "(void)self;");
        line(writer, "return FSMRT_NEVER;");
    }
    close_function(writer);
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
    write_init(writer);
    write_call(writer, "start", NULL, NULL);
    write_call(writer, "stop", NULL, NULL);
    write_call(writer, "dispatch", format(writer, "const @_event *"), "event");
    for (size_t i = 0; i < writer->machine->events.count; i++) {
        const Event *event = writer->machine->events.items[i];
        if (!event->is_private) {
            write_make(writer, event);
            write_send(writer, event);
        }
    }
    for (size_t i = 0; i < writer->options->feeds.count; i++) {
        write_feed(writer, writer->options->feeds.items[i]);
    }
    write_call(writer, "tick", "fsmrt_time ", "elapsed");
    write_next_tick(writer);
    write_names(writer);
}
