/* Reads scripts. It only finds the words and brackets of a line: every expression goes through the
 * parser and the checker of .fsm files, so it means what it would mean there. */
#include "sim/script.h"

#include "base/spelling.h"
#include "model/model.h"
#include "syntax/parse.h"

#include <string.h>

typedef struct ScriptReader {
    Arena *arena;
    Diagnostics *diagnostics;
    const Machine *machine;
    const char *text; /* of the source */
    Span rest;        /* what is left of the line; it never starts or ends with a blank */
} ScriptReader;

static bool is_blank(char character)
{
    return character == ' ' || character == '\t' || character == '\f' || character == '\v';
}

static bool starts_name(char character)
{
    return character == '_' || (character >= 'a' && character <= 'z') ||
           (character >= 'A' && character <= 'Z');
}

static bool continues_name(char character)
{
    return starts_name(character) || (character >= '0' && character <= '9');
}

/* The place after the character at `at`, or after the whole literal if it opens one, such as '#'.
 */
static uint32_t step_over(const char *text, uint32_t at)
{
    uint32_t end = at + 1;
    while (text[at] == '\'' && text[end] != '\n' && text[end] != '\0') {
        if (text[end] == '\'') {
            return end + 1;
        }
        end += text[end] == '\\' && (text[end + 1] == '\'' || text[end + 1] == '\\') ? 2 : 1;
    }
    return at + 1;
}

static Span trimmed(const Source *source, uint32_t start, uint32_t end)
{
    while (start < end && is_blank(source->text[start])) {
        start++;
    }
    while (start < end && is_blank(source->text[end - 1])) {
        end--;
    }
    return (Span){source, start, end};
}

static char peek(const ScriptReader *reader)
{
    if (reader->rest.start == reader->rest.end) {
        return '\0';
    }
    return reader->text[reader->rest.start];
}

/* Moves past `length` bytes and the blanks after them, and returns those bytes. */
static Span advance(ScriptReader *reader, uint32_t length)
{
    const Span rest = reader->rest;
    reader->rest = trimmed(rest.source, rest.start + length, rest.end);
    return (Span){rest.source, rest.start, rest.start + length};
}

static bool accept(ScriptReader *reader, char character)
{
    const bool found = peek(reader) == character;
    (void)advance(reader, found ? 1 : 0);
    return found;
}

/* Always false, so that a caller can return it. */
static bool expected(const ScriptReader *reader, const char *what)
{
    if ((unsigned char)peek(reader) > 0x7F) {
        /* The scanner knows such characters by name. */
        if (!parse_expression(reader->arena, reader->diagnostics, reader->rest)) {
            return false;
        }
    }
    report_error(reader->diagnostics, reader->rest, "expected %s", what);
    return false;
}

static bool read_name(ScriptReader *reader, const char *what, Name *name)
{
    if (!starts_name(peek(reader))) {
        return expected(reader, what);
    }
    uint32_t end = reader->rest.start;
    while (end < reader->rest.end && continues_name(reader->text[end])) {
        end++;
    }
    name->span = advance(reader, end - reader->rest.start);
    name->text = span_text(reader->arena, name->span);
    return true;
}

static bool read_path(ScriptReader *reader, const char *what, Path *path)
{
    do {
        Name name = {0};
        if (!read_name(reader, what, &name)) {
            return false;
        }
        PUSH(reader->arena, path->names, name);
        path->span = span_join(path->names.items[0].span, name.span);
    } while (accept(reader, '.'));
    return true;
}

static bool read_end(const ScriptReader *reader)
{
    return peek(reader) == '\0' || expected(reader, "the end of the line");
}

/* Reads the rest of the line as an expression; with no destination it may have any type. */
static const Expr *read_value(ScriptReader *reader, const char *what, const Slot *destination)
{
    if (peek(reader) == '\0') {
        (void)expected(reader, what);
        return NULL;
    }
    const Span span = advance(reader, reader->rest.end - reader->rest.start);
    const ExprNode *node = parse_expression(reader->arena, reader->diagnostics, span);
    return node ? model_check_expression(reader->arena, reader->diagnostics, reader->machine, node,
                                         destination)
                : NULL;
}

/* Expressions keep pointers to their slots, so this one lives in the arena. */
static Slot *new_slot(const ScriptReader *reader, const char *name, const Type *type)
{
    Slot *slot = NEW(reader->arena, Slot);
    *slot = slot_of_type(type);
    slot->name = name;
    return slot;
}

/* Reads "(a, b)", if it comes next. */
static bool read_argument_nodes(ScriptReader *reader, ExprNodeList *nodes)
{
    if (!accept(reader, '(')) {
        return true;
    }
    uint32_t end = reader->rest.start;
    for (size_t depth = 0; end < reader->rest.end && (depth > 0 || reader->text[end] != ')');
         end = step_over(reader->text, end)) {
        depth += reader->text[end] == '(' ? 1 : 0;
        depth -= reader->text[end] == ')' ? 1 : 0;
    }
    const Span inside = advance(reader, end - reader->rest.start);
    if (!accept(reader, ')')) {
        return expected(reader, "')'");
    }
    return inside.start == inside.end ||
           parse_expression_list(reader->arena, reader->diagnostics, inside, nodes);
}

static bool read_arguments(ScriptReader *reader, Span callee, Span declared, SlotList parameters,
                           ExprList *arguments)
{
    ExprNodeList nodes = {0};
    if (!read_argument_nodes(reader, &nodes)) {
        return false;
    }
    if (nodes.count != parameters.count) {
        report_error(reader->diagnostics, callee, "'%s' takes %zu argument%s, not %zu",
                     span_text(reader->arena, callee), parameters.count,
                     parameters.count == 1 ? "" : "s", nodes.count);
        report_note(reader->diagnostics, declared, "it is declared here");
        return false;
    }
    bool sound = true;
    for (size_t i = 0; i < nodes.count; i++) {
        const Expr *argument =
            model_check_expression(reader->arena, reader->diagnostics, reader->machine,
                                   nodes.items[i], &parameters.items[i]);
        PUSH(reader->arena, *arguments, argument);
        sound = sound && argument;
    }
    return sound;
}

static bool read_bare(ScriptReader *reader, ScriptCommand *command)
{
    (void)command;
    return read_end(reader);
}

static bool read_send(ScriptReader *reader, ScriptCommand *command)
{
    Path path = {0};
    if (!read_path(reader, "an event", &path)) {
        return false;
    }
    const Event *event =
        model_find_event(reader->arena, reader->diagnostics, reader->machine, &path);
    command->event = event;
    if (event && event->is_private) {
        report_error(reader->diagnostics, path.span, "'%s' is %s, so only the machine can send it",
                     event->name, event->is_timer ? "the event of a timer" : "a private event");
        report_note(reader->diagnostics, event->span, "it is declared here");
        return false;
    }
    return event &&
           read_arguments(reader, path.span, event->span, event->parameters, &command->arguments) &&
           read_end(reader);
}

/* Where the word "repeat" follows a whole operand, so that it cannot be a name; else the end. */
static uint32_t find_repeat(const ScriptReader *reader)
{
    static const char word[] = "repeat";
    const uint32_t length = sizeof word - 1;
    const Span rest = reader->rest;
    for (uint32_t at = rest.start + 1; at + length <= rest.end; at++) {
        if (memcmp(&reader->text[at], word, length) == 0 && !continues_name(reader->text[at - 1]) &&
            !continues_name(reader->text[at + length])) {
            const char before = reader->text[trimmed(rest.source, rest.start, at).end - 1];
            if (continues_name(before) || before == ')' || before == '\'') {
                return at;
            }
        }
    }
    return rest.end;
}

/* Reads a constant integer that is refused, not clamped, if it is below `least` or no u32. */
static const Expr *read_count(ScriptReader *reader, const char *what, int64_t least)
{
    const Expr *count = read_value(reader, what, NULL);
    if (count && (count->kind != EXPR_CONSTANT || count->type->kind != TYPE_INTEGER ||
                  count->value.integer < least || count->value.integer > UINT32_MAX)) {
        report_error(reader->diagnostics, count->span, "%s is a constant integer from %d to %lu",
                     what, (int)least, (unsigned long)UINT32_MAX);
        return NULL;
    }
    return count;
}

/* One that is seen to be out of range is refused, since clamping it would hide a mistake. */
static const Expr *read_length(ScriptReader *reader)
{
    Slot *slot = new_slot(reader, "tick", builtin_type("time"));
    slot->low.integer = INT64_MIN;
    slot->high.integer = INT64_MAX;
    const Expr *length = read_value(reader, "a length of time, such as 16ms", slot);
    if (length && (length->high < 0 || length->low > UINT32_MAX)) {
        report_error(reader->diagnostics, length->span, "a tick lasts from 0 to %lu clock units",
                     (unsigned long)UINT32_MAX);
        return NULL;
    }
    return length;
}

static bool read_tick(ScriptReader *reader, ScriptCommand *command)
{
    const Span line = reader->rest;
    const uint32_t repeat = find_repeat(reader);
    reader->rest = trimmed(line.source, line.start, repeat);
    command->value = read_length(reader);
    command->repeat = 1;
    if (command->value && repeat < line.end) {
        reader->rest = trimmed(line.source, repeat + (uint32_t)strlen("repeat"), line.end);
        const Expr *count = read_count(reader, "a number of ticks", 1);
        command->repeat = count ? (uint32_t)count->value.integer : 0;
    }
    return command->value && command->repeat > 0;
}

static const Function *find_action(const ScriptReader *reader, const Path *path)
{
    const Function *function =
        model_find_function(reader->arena, reader->diagnostics, reader->machine, path);
    if (function && function->result) {
        report_error(reader->diagnostics, path->span,
                     "'%s' is a query, and only the calls of actions are recorded", function->name);
        return NULL;
    }
    return function;
}

bool has_answer(const Function *function)
{
    return function->result || function->returns;
}

Slot answer_slot(const Function *function)
{
    Slot slot = function->returns ? *function->returns : slot_of_type(function->result);
    slot.name = function->name;
    return slot;
}

/* Reads what a `set` sets, and returns its slot. */
static const Slot *read_destination(ScriptReader *reader, ScriptCommand *command)
{
    Path path = {0};
    if (!read_path(reader, "a var, an input or a query", &path)) {
        return NULL;
    }
    if (!accept(reader, '(')) {
        command->field =
            model_find_field(reader->arena, reader->diagnostics, reader->machine, &path);
        return command->field ? &command->field->slot : NULL;
    }
    if (!accept(reader, ')')) {
        (void)expected(reader, "')': a query gives one answer, whatever its arguments");
        return NULL;
    }
    command->kind = SCRIPT_SET_ANSWER;
    command->query =
        model_find_function(reader->arena, reader->diagnostics, reader->machine, &path);
    if (!command->query) {
        return NULL;
    }
    if (!has_answer(command->query)) {
        report_error(reader->diagnostics, path.span,
                     "'%s' is an action with no result, so it has no answer to set",
                     command->query->name);
        return NULL;
    }
    Slot *slot = NEW(reader->arena, Slot);
    *slot = answer_slot(command->query);
    return slot;
}

static bool read_set(ScriptReader *reader, ScriptCommand *command)
{
    const Slot *slot = read_destination(reader, command);
    if (!slot || !(accept(reader, '=') || expected(reader, "'='"))) {
        return false;
    }
    command->value = read_value(reader, "a value", slot);
    return command->value != NULL;
}

static bool read_seed(ScriptReader *reader, ScriptCommand *command)
{
    command->value = read_count(reader, "a seed", 0);
    return command->value != NULL;
}

static bool read_choose(ScriptReader *reader, ScriptCommand *command)
{
    const Expr *value = read_value(reader, "what the next random() gives", NULL);
    if (value && value->type->kind != TYPE_INTEGER && value->type->kind != TYPE_TIME &&
        value->type->kind != TYPE_FLOAT) {
        report_error(reader->diagnostics, value->span, "random() gives a number or a time, not %s",
                     value->type->name);
        return false;
    }
    command->value = value;
    return value != NULL;
}

/* An expected argument is not clamped, or pay(300) would match a call of pay(255). */
static SlotList without_ranges(const ScriptReader *reader, SlotList parameters)
{
    SlotList wide = {0};
    for (size_t i = 0; i < parameters.count; i++) {
        Slot slot = *new_slot(reader, parameters.items[i].name, parameters.items[i].type);
        if (slot.type->kind == TYPE_INTEGER) {
            slot.low.integer = INT64_MIN;
            slot.high.integer = INT64_MAX;
        }
        PUSH(reader->arena, wide, slot);
    }
    return wide;
}

static bool read_calls(ScriptReader *reader, ScriptCommand *command)
{
    command->kind = SCRIPT_EXPECT_CALLS;
    if (peek(reader) == '\0' || strcmp(span_text(reader->arena, reader->rest), "none") == 0) {
        return true;
    }
    do {
        Path name = {0};
        if (!read_path(reader, "an action", &name)) {
            return false;
        }
        ExpectedCall call = {.action = find_action(reader, &name)};
        if (!call.action ||
            !read_arguments(reader, name.span, call.action->span,
                            without_ranges(reader, call.action->parameters), &call.arguments)) {
            return false;
        }
        PUSH(reader->arena, command->calls, call);
    } while (accept(reader, ','));
    return peek(reader) == '\0' || expected(reader, "',' or the end of the line");
}

static bool read_expect(ScriptReader *reader, ScriptCommand *command)
{
    /* In "expect calls == 3", calls is a var. */
    const Span claim = reader->rest;
    Name word = {0};
    if (starts_name(peek(reader)) && read_name(reader, "a name", &word) &&
        strcmp(word.text, "calls") == 0 && (peek(reader) == '\0' || starts_name(peek(reader)))) {
        return read_calls(reader, command);
    }
    reader->rest = claim;
    command->value = read_value(reader, "a condition, or 'calls'",
                                new_slot(reader, "expect", builtin_type("bool")));
    return command->value != NULL;
}

static const struct {
    const char *word;
    ScriptCommandKind kind;
    bool (*read)(ScriptReader *reader, ScriptCommand *command);
} keywords[] = {
    {"send", SCRIPT_SEND, read_send},       {"tick", SCRIPT_TICK, read_tick},
    {"set", SCRIPT_SET_FIELD, read_set},    {"expect", SCRIPT_EXPECT, read_expect},
    {"start", SCRIPT_START, read_bare},     {"stop", SCRIPT_STOP, read_bare},
    {"choose", SCRIPT_CHOOSE, read_choose}, {"seed", SCRIPT_SEED, read_seed},
};

const char *script_keyword(size_t index)
{
    return index < COUNT_OF(keywords) ? keywords[index].word : NULL;
}

static void report_unknown(const ScriptReader *reader, const Name *word)
{
    report_error(reader->diagnostics, word->span, "unknown command '%s'", word->text);
    for (size_t i = 0; i < reader->machine->events.count; i++) {
        if (strcmp(reader->machine->events.items[i]->name, word->text) == 0) {
            report_suggestion(reader->diagnostics,
                              arena_printf(reader->arena, "send %s", word->text));
            return;
        }
    }
    Spelling spelling = {.typed = word->text};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        spelling_offer(&spelling, keywords[i].word);
    }
    if (spelling.best) {
        report_suggestion(reader->diagnostics, spelling.best);
    } else {
        report_note(reader->diagnostics, (Span){0},
                    "a line begins with send, tick, set, expect, start, stop, choose or seed");
    }
}

static bool read_command(ScriptReader *reader, ScriptCommand *command)
{
    *command =
        (ScriptCommand){.span = reader->rest, .text = span_text(reader->arena, reader->rest)};
    Name word = {0};
    if (!read_name(reader, "a command, or '#' to begin a comment", &word)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (strcmp(word.text, keywords[i].word) == 0) {
            command->kind = keywords[i].kind;
            return keywords[i].read(reader, command);
        }
    }
    report_unknown(reader, &word);
    return false;
}

const Script *script_read(Arena *arena, Diagnostics *diagnostics, const Machine *machine,
                          const Source *source)
{
    Script *script = NEW(arena, Script);
    script->source = source;
    ScriptReader reader = {arena, diagnostics, machine, source->text, {0}};
    const size_t errors = diagnostics->errors;
    bool sound = true;
    for (uint32_t start = 0; start < source->length && (sound || !diagnostics_full(diagnostics));) {
        const uint32_t end = start + (uint32_t)strcspn(&source->text[start], "\n");
        uint32_t comment = start;
        while (comment < end && source->text[comment] != '#') {
            comment = step_over(source->text, comment);
        }
        reader.rest = trimmed(source, start, comment);
        start = end + 1;
        if (peek(&reader) != '\0') {
            ScriptCommand command;
            sound = read_command(&reader, &command) && sound;
            PUSH(arena, script->commands, command);
        }
    }
    return sound && diagnostics->errors == errors ? script : NULL;
}
