/* The generated header, which should read as the machine's manual. */
#include "backend/c/expression.h"
#include "backend/c/instance.h"
#include "backend/c/record.h"
#include "backend/c/sections.h"
#include "model/model.h"

#include <inttypes.h>

static const char *parameter_list(CWriter *writer, const char *first, SlotList parameters)
{
    Buffer text = {0};
    buffer_add(&text, first);
    for (size_t i = 0; i < parameters.count; i++) {
        buffer_printf(&text, "%s%s %s", text.length > 0 ? ", " : "",
                      c_type(writer, parameters.items[i].type),
                      local_name(writer, parameters.items[i].name));
    }
    if (text.length == 0) {
        buffer_add(&text, "void");
    }
    return buffer_finish(&text, writer->arena);
}

const char *function_signature(CWriter *writer, const Function *function)
{
    const bool is_query = function->result != NULL;
    const Type *result = function->returns != NULL ? function->returns->type : function->result;
    const char *self = format(writer, "%s@ *self", is_query ? "const " : "");
    return format(writer, "%s %s(%s)", result != NULL ? c_type(writer, result) : "void",
                  function_symbol(writer, function),
                  parameter_list(writer, self, function->parameters));
}

const char *send_signature(CWriter *writer, const Event *event)
{
    return format(writer, "fsmrt_result @_send_%s(%s)", member_name(writer, event->name),
                  parameter_list(writer, format(writer, "@ *self"), event->parameters));
}

const char *make_signature(CWriter *writer, const Event *event)
{
    return format(writer, "%s@_event %s(%s)", event->is_private ? "FSMRT_MAYBE_UNUSED " : "",
                  make_symbol(writer, event), parameter_list(writer, "", event->parameters));
}

static void write_members(CWriter *writer, const Type *type)
{
    const Type *number = builtin_type(type->is_signed ? "i32" : "u32");
    if (has_wide_members(type)) {
        for (size_t i = 0; i < type->members.count; i++) {
            line(writer, "#define %s %s", member_symbol(writer, type, i),
                 c_literal(writer, number, (Value){.integer = type->values[i]}));
        }
        return;
    }
    line(writer, "enum {");
    for (size_t i = 0; i < type->members.count; i++) {
        line(writer, "%s%s%s", member_symbol(writer, type, i),
             type->has_values ? format(writer, " = %" PRId64, type->values[i]) : "",
             i + 1 < type->members.count ? "," : "");
    }
    line(writer, "};");
}

static void write_type(CWriter *writer, const Type *type)
{
    write_doc(writer, type->doc);
    if (type->kind == TYPE_OPAQUE) {
        const char *declaration =
            format(writer, "typedef %s\n%s;", type->code.text, c_type(writer, type));
        write_code(writer, (Code){declaration, type->code.span});
    } else {
        line(writer, "typedef %sint%u_t %s;", type->is_signed ? "" : "u", type->bits,
             c_type(writer, type));
        write_members(writer, type);
    }
    blank_line(writer);
}

static void write_constants(CWriter *writer)
{
    const Machine *machine = writer->machine;
    line(writer, "/* The unit of fsmrt_time for this machine, in microseconds. */");
    line(writer, "#define ^_CLOCK_US %" PRId64, machine->clock_us);
    blank_line(writer);
    for (size_t i = 0; i < machine->constants.count; i++) {
        const Constant *constant = machine->constants.items[i];
        write_doc(writer, constant->doc);
        line(writer, "#define %s %s", constant_symbol(writer, constant),
             c_literal(writer, constant->type, constant->value));
    }
    blank_line(writer);
}

static void write_ids(CWriter *writer)
{
    const Machine *machine = writer->machine;
    line(writer, "typedef enum {");
    for (size_t i = 1; i < machine->states.count; i++) {
        write_doc(writer, machine->states.items[i]->doc);
        line(writer, "%s,", state_symbol(writer, machine->states.items[i]));
    }
    line(writer, "^_STATES");
    line(writer, "} @_state;");
    blank_line(writer);
    line(writer, "typedef enum {");
    for (size_t i = 0; i < machine->events.count; i++) {
        const Event *event = machine->events.items[i];
        write_doc(writer, event->is_private && !event->is_timer ? event->doc : NULL);
        line(writer, "%s,%s", event_symbol(writer, event),
             event->is_private ? " /* private */" : "");
    }
    line(writer, "^_EVENTS");
    line(writer, "} @_event_id;");
    blank_line(writer);
}

static void write_event_type(CWriter *writer)
{
    const Machine *machine = writer->machine;
    line(writer, "/* An event and its arguments, as a value that can be copied and queued. */");
    line(writer, "typedef struct @_event {");
    line(writer, "%s id; /* a @_event_id */", id_type(writer));
    if (machine->uses_arguments) {
        line(writer, "union {");
        for (size_t i = 0; i < machine->events.count; i++) {
            const Event *event = machine->events.items[i];
            if (event->parameters.count == 0) {
                continue;
            }
            line(writer, "struct {");
            for (size_t p = 0; p < event->parameters.count; p++) {
                const Slot *parameter = &event->parameters.items[p];
                line(writer, "%s %s;", c_type(writer, parameter->type), parameter->name);
            }
            line(writer, "} on_%s;", member_name(writer, event->name));
        }
        line(writer, "} args;");
    }
    line(writer, "} @_event;");
    blank_line(writer);
}

static const char *slot_note(CWriter *writer, const char *role, const Slot *slot)
{
    const char *wraps = slot->wraps ? " wraps" : "";
    if (!slot->ranged) {
        return format(writer, "%s%s", role, wraps);
    }
    if (slot->type->kind == TYPE_FLOAT) {
        return format(writer, "%s in %g..%g", role, (double)slot->low.real,
                      (double)slot->high.real);
    }
    return format(writer, "%s in %" PRId64 "..%" PRId64 "%s", role, slot->low.integer,
                  slot->high.integer, wraps);
}

static void write_instance_type(CWriter *writer)
{
    const Machine *machine = writer->machine;
    write_doc(writer, machine->doc);
    line(writer, "typedef struct @ {");
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Field *field = machine->fields.items[i];
        write_doc(writer, field->doc);
        line(writer, "%s %s; /* %s */", c_type(writer, field->slot.type),
             member_name(writer, field->slot.name),
             field->is_internal
                 ? "private"
                 : slot_note(writer, field->is_input ? "input" : "var", &field->slot));
    }
    line(writer, "/* Private. */");
    line(writer, "struct {");
    const InstancePartList parts = instance_parts(writer);
    for (size_t i = 0; i < parts.count; i++) {
        const InstancePart *part = &parts.items[i];
        line(writer, "%s %s%s; /* %s */", part->type, part->name,
             part->count > 0 ? format(writer, "[%zu]", part->count) : "", part->purpose);
    }
    if (writer->options->record) {
        write_recording_members(writer);
    }
    line(writer, "} fsm;");
    line(writer, "} @;");
    blank_line(writer);
}

static void write_running(CWriter *writer)
{
    const Machine *machine = writer->machine;
    line(writer, "/* Gives each field its initial value. Set the inputs next, then start. */");
    line(writer, "void @_init(@ *self);");
    if (machine->uses_random) {
        line(writer, "void @_seed(@ *self, uint32_t $seed);");
    }
    line(writer, "fsmrt_result @_start(@ *self);");
    line(writer, "/* Exits every active state. A later start keeps the vars. */");
    line(writer, "fsmrt_result @_stop(@ *self);");
    blank_line(writer);
    for (size_t i = 0; i < machine->events.count; i++) {
        const Event *event = machine->events.items[i];
        if (!event->is_private) {
            write_doc(writer, event->doc);
            line(writer, "%s;", send_signature(writer, event));
        }
    }
    blank_line(writer);
    for (size_t i = 0; i < machine->events.count; i++) {
        if (!machine->events.items[i]->is_private) {
            line(writer, "%s;", make_signature(writer, machine->events.items[i]));
        }
    }
    line(writer, "fsmrt_result @_dispatch(@ *self, const @_event *$event);");
    blank_line(writer);
    for (size_t i = 0; i < writer->options->feeds.count; i++) {
        line(writer, "/* Sends each value in turn. Returns the lowest negative result, or else the "
                     "highest. */");
        line(writer, "%s;", feed_signature(writer, writer->options->feeds.items[i]));
        blank_line(writer);
    }
    line(writer, "/* Lets time pass: fires timers, polls each `when`, and runs each `during`. */");
    line(writer, "fsmrt_result @_tick(@ *self, fsmrt_time $elapsed);");
    line(writer, "/* The time until a timer falls due, or FSMRT_NEVER. */");
    line(writer, "fsmrt_time @_next_tick(const @ *self);");
    line(writer, "/* Whether an active state has a `when` or a `during`, and so wants ticks. */");
    line(writer, "bool @_polling(const @ *self);");
    blank_line(writer);
}

static void write_timers(CWriter *writer)
{
    const char *heading = "What is left on each timer: 0 if it is stopped or has run out.";
    for (size_t i = 0; i < writer->machine->events.count; i++) {
        const Event *event = writer->machine->events.items[i];
        if (event->is_timer) {
            if (heading != NULL) {
                line(writer, "/* %s */", heading);
                heading = NULL;
            }
            write_doc(writer, event->doc);
            line(writer, "fsmrt_time %s(const @ *self);", timer_symbol(writer, event));
        }
    }
    blank_line(writer);
}

static void write_inspecting(CWriter *writer)
{
    line(writer, "bool @_in(const @ *self, @_state $state);");
    line(writer, "/* The first active leaf, or ^_STATES if there is none. */");
    line(writer, "@_state @_current(const @ *self);");
    line(writer, "bool @_finished(const @ *self);");
    line(writer, "const char *@_state_name(@_state $state);");
    line(writer, "const char *@_event_name(@_event_id $id);");
    blank_line(writer);
    line(writer, "/* For fsmrt_tick() and its kin, which treat all machines alike. */");
    line(writer, "extern const fsmrt_machine @_machine;");
    blank_line(writer);
}

static void write_functions(CWriter *writer, bool with_body, const char *heading)
{
    for (size_t i = 0; i < writer->machine->functions.count; i++) {
        const Function *function = writer->machine->functions.items[i];
        if ((function->code.text != NULL) == with_body) {
            if (heading != NULL) {
                line(writer, "/* %s */", heading);
                heading = NULL;
            }
            const Slot *returns = function->returns;
            write_doc(writer, function->doc);
            line(writer, "%s;%s", function_signature(writer, function),
                 returns != NULL && returns->ranged
                     ? format(writer, " /* %s */", slot_note(writer, "result", returns))
                     : "");
        }
    }
    blank_line(writer);
}

static void write_for_cplusplus(CWriter *writer, const char *text)
{
    buffer_printf(writer->out, "#ifdef __cplusplus\n%s\n#endif\n\n", text);
}

void begin_header(CWriter *writer)
{
    const Machine *machine = writer->machine;
    write_banner(writer);
    line(writer, "#ifndef ^_FSM_H");
    line(writer, "#define ^_FSM_H");
    blank_line(writer);
    line(writer, "#include \"fsmrt.h\"");
    if (writer->options->record) {
        line(writer, "#include \"fsmrt_log.h\"");
    }
    blank_line(writer);
    line(writer, "#if FSMRT_TABLE_FORMAT != %d", FSMRT_TABLE_FORMAT);
    line(writer, "#error \"This file and fsmrt.h are from different releases of fsmc: generate it "
                 "again.\"");
    line(writer, "#endif");
    blank_line(writer);
    for (size_t i = 0; i < machine->header_code.count; i++) {
        write_code(writer, machine->header_code.items[i]);
        blank_line(writer);
    }
    write_for_cplusplus(writer, "extern \"C\" {");

    for (size_t i = 0; i < machine->types.count; i++) {
        write_type(writer, machine->types.items[i]);
    }
    write_constants(writer);
    write_ids(writer);
    write_event_type(writer);
    write_instance_type(writer);
    write_running(writer);
    if (writer->options->record) {
        write_record_prototype(writer);
    }
    write_timers(writer);
    write_inspecting(writer);
}

void end_header(CWriter *writer)
{
    write_functions(writer, true, "These have their bodies in the machine's source.");
    write_functions(writer, false, "The host defines these.");
    if (writer->tables->traced) {
        line(writer,
             "/* The host defines this, to hear of each event, transition, entry and exit. */");
        line(writer, "void @_trace(const @ *self, fsmrt_trace $what, unsigned $id);");
        blank_line(writer);
    }

    write_for_cplusplus(writer, "}");
    line(writer, "#endif");
}
