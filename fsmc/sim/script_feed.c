/* Reads `feed`, which stands for a `send` of each of its values. */
#include "sim/script_reader.h"

#include "model/evaluate.h"
#include "model/model.h"
#include "sim/text.h"
#include "syntax/number.h"

#include <ctype.h>

/* Each value is a whole command, and takes a few hundred bytes. */
enum { FED_LIMIT = 1000000 };

typedef struct Feeder {
    ScriptReader *reader;
    ScriptCommand send;
} Feeder;

/* A value is refused rather than clamped, since a stream of data must arrive as it is written. */
static bool add_value(Feeder *feeder, Span span, int64_t integer)
{
    const ScriptReader *reader = feeder->reader;
    const Event *event = feeder->send.event;
    const Type *type = event->parameters.items[0].type;
    const Slot whole = slot_of_type(type);
    Value value = {.integer = integer};
    if (clamp_to_slot(&whole, value).integer != integer) {
        report_error(reader->diagnostics, span, "%jd does not fit in '%s'", (intmax_t)integer,
                     type->name);
        return false;
    }
    if (reader->script->commands.count >= FED_LIMIT) {
        report_error(reader->diagnostics, span, "a script cannot feed beyond its %dth command",
                     FED_LIMIT);
        return false;
    }
    value = clamp_to_slot(&event->parameters.items[0], value);
    Expr *argument = NEW(reader->arena, Expr);
    *argument = (Expr){.kind = EXPR_CONSTANT, .type = type, .value = value, .span = span};
    Buffer text = {0};
    buffer_add(&text, "send ");
    text_event(&text, reader->machine, event, &value);
    ScriptCommand send = feeder->send;
    send.text = buffer_finish(&text, reader->arena);
    PUSH(reader->arena, send.arguments, argument);
    PUSH(reader->arena, reader->script->commands, send);
    feeder->send.continues = true;
    return true;
}

/* Unlike C's, a hexadecimal escape has at most two digits, so that text may follow it. */
static uint32_t escape_length(const char *escape)
{
    const bool is_hex = escape[1] == 'x';
    uint32_t length = 2;
    while (length < 4 && (is_hex ? isxdigit((unsigned char)escape[length])
                                 : isdigit((unsigned char)escape[1]) && escape[length] >= '0' &&
                                       escape[length] <= '7')) {
        length++;
    }
    return length;
}

static bool add_text(Feeder *feeder, Span quoted)
{
    const ScriptReader *reader = feeder->reader;
    bool sound = true;
    for (uint32_t at = quoted.start + 1, length = 0; sound && at + 1 < quoted.end; at += length) {
        const char *next = &reader->text[at];
        length = *next == '\\' ? escape_length(next) : 1;
        const Span span = {quoted.source, at, at + length};
        Number number = {.integer = (unsigned char)*next};
        if (*next == '\\') {
            number =
                number_read(arena_printf(reader->arena, "'%.*s'", (int)length, next), length + 2);
        }
        if (number.problem) {
            report_error(reader->diagnostics, quoted, "%s", number.problem);
            report_note(reader->diagnostics, (Span){0}, "%s", number.advice);
        }
        sound = !number.problem && add_value(feeder, span, number.integer);
    }
    return sound;
}

/* A value ends at a blank or a comma that is outside all brackets. */
static bool add_expression(Feeder *feeder)
{
    ScriptReader *reader = feeder->reader;
    const Span line = reader->rest;
    uint32_t end = line.start;
    for (int depth = 0; end < line.end; end = script_step_over(reader->text, end)) {
        const char character = reader->text[end];
        if (depth <= 0 && (script_is_blank(character) || character == ',')) {
            break;
        }
        depth += (character == '(') - (character == ')');
    }
    reader->rest.end = end;
    const Expr *value = script_read_value(reader, "a value, or text in double quotes", NULL);
    reader->rest = script_trimmed(line.source, end, line.end);
    if (value && (value->kind != EXPR_CONSTANT ||
                  (value->type->kind != TYPE_INTEGER && !value->type->has_values))) {
        report_error(reader->diagnostics, value->span, "what is fed must be a constant integer");
        return false;
    }
    return value && add_value(feeder, value->span, value->value.integer);
}

bool script_read_feed(ScriptReader *reader, ScriptCommand *command)
{
    Span name = {0};
    const Event *event = command->event = script_read_event(reader, &name);
    if (event &&
        (event->parameters.count != 1 || event->parameters.items[0].type->kind != TYPE_INTEGER)) {
        report_error(reader->diagnostics, name,
                     "'%s' cannot be fed, since that needs one integer parameter", event->name);
        report_note(reader->diagnostics, event->span, "it is declared here");
        return false;
    }
    Feeder feeder = {reader, *command};
    bool sound = event != NULL;
    while (sound) {
        if (script_peek(reader) == '"') {
            const uint32_t length =
                script_step_over(reader->text, reader->rest.start) - reader->rest.start;
            sound = length > 1 ? add_text(&feeder, script_advance(reader, length))
                               : script_expected(reader, "a '\"' at the end of this text");
        } else {
            sound = add_expression(&feeder);
        }
        if (!script_accept(reader, ',') && script_peek(reader) == '\0') {
            break;
        }
    }
    return sound;
}
