/* Reads the commands of a script. */
#include "sim/script_reader.h"

#include "base/spelling.h"
#include "model/model.h"
#include "syntax/parse.h"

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
    if (!script_accept(reader, '(')) {
        return true;
    }
    uint32_t end = reader->rest.start;
    for (size_t depth = 0; end < reader->rest.end && (depth > 0 || reader->text[end] != ')');
         end = script_step_over(reader->text, end)) {
        depth += reader->text[end] == '(' ? 1 : 0;
        depth -= reader->text[end] == ')' ? 1 : 0;
    }
    const Span inside = script_advance(reader, end - reader->rest.start);
    if (!script_accept(reader, ')')) {
        return script_expected(reader, "')'");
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
    return script_read_end(reader);
}

static bool read_send(ScriptReader *reader, ScriptCommand *command)
{
    Span name = {0};
    const Event *event = command->event = script_read_event(reader, &name);
    return event &&
           read_arguments(reader, name, event->span, event->parameters, &command->arguments) &&
           script_read_end(reader);
}

/* Where the word "repeat" follows a whole operand, so that it cannot be a name; else the end. */
static uint32_t find_repeat(const ScriptReader *reader)
{
    static const char word[] = "repeat";
    const uint32_t length = sizeof word - 1;
    const Span rest = reader->rest;
    for (uint32_t at = rest.start + 1; at + length <= rest.end; at++) {
        if (memcmp(&reader->text[at], word, length) == 0 &&
            !script_continues_name(reader->text[at - 1]) &&
            !script_continues_name(reader->text[at + length])) {
            const char before = reader->text[script_trimmed(rest.source, rest.start, at).end - 1];
            if (script_continues_name(before) || before == ')' || before == '\'') {
                return at;
            }
        }
    }
    return rest.end;
}

/* Reads a constant integer that is refused, not clamped, if it is below `least` or no u32. */
static const Expr *read_count(ScriptReader *reader, const char *what, int64_t least)
{
    const Expr *count = script_read_value(reader, what, NULL);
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
    const Expr *length = script_read_value(reader, "a length of time, such as 16ms", slot);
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
    reader->rest = script_trimmed(line.source, line.start, repeat);
    command->value = read_length(reader);
    command->repeat = 1;
    if (command->value && repeat < line.end) {
        reader->rest = script_trimmed(line.source, repeat + (uint32_t)strlen("repeat"), line.end);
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

/* Reads what a `set` sets, and returns its slot. */
static const Slot *read_destination(ScriptReader *reader, ScriptCommand *command)
{
    Path path = {0};
    if (!script_read_path(reader, "a var, an input or a query", &path)) {
        return NULL;
    }
    if (!script_accept(reader, '(')) {
        command->field =
            model_find_field(reader->arena, reader->diagnostics, reader->machine, &path);
        return command->field ? &command->field->slot : NULL;
    }
    if (!script_accept(reader, ')')) {
        (void)script_expected(reader, "')': a query gives one answer, whatever its arguments");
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

static bool read_stored(ScriptReader *reader, ScriptCommand *command, const Slot *slot)
{
    if (!slot || !(script_accept(reader, '=') || script_expected(reader, "'='"))) {
        return false;
    }
    command->value = script_read_value(reader, "a value", slot);
    return command->value != NULL;
}

static bool read_set(ScriptReader *reader, ScriptCommand *command)
{
    return read_stored(reader, command, read_destination(reader, command));
}

/* C can store any value of the type, whatever the range. */
static bool read_force(ScriptReader *reader, ScriptCommand *command)
{
    const Slot *slot = read_destination(reader, command);
    return read_stored(reader, command, slot ? new_slot(reader, slot->name, slot->type) : NULL);
}

static bool read_print(ScriptReader *reader, ScriptCommand *command)
{
    command->value = script_read_value(reader, "an expression", NULL);
    return command->value != NULL;
}

static bool read_seed(ScriptReader *reader, ScriptCommand *command)
{
    command->value = read_count(reader, "a seed", 0);
    return command->value != NULL;
}

static bool read_choose(ScriptReader *reader, ScriptCommand *command)
{
    const Expr *value = script_read_value(reader, "what the next random() gives", NULL);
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
    if (script_peek(reader) == '\0' ||
        strcmp(span_text(reader->arena, reader->rest), "none") == 0) {
        return true;
    }
    do {
        Path name = {0};
        if (!script_read_path(reader, "an action", &name)) {
            return false;
        }
        ExpectedCall call = {.action = find_action(reader, &name)};
        if (!call.action ||
            !read_arguments(reader, name.span, call.action->span,
                            without_ranges(reader, call.action->parameters), &call.arguments)) {
            return false;
        }
        PUSH(reader->arena, command->calls, call);
    } while (script_accept(reader, ','));
    return script_peek(reader) == '\0' || script_expected(reader, "',' or the end of the line");
}

static bool read_result(ScriptReader *reader, ScriptCommand *command)
{
    command->kind = SCRIPT_EXPECT_RESULT;
    const char *wanted = span_text(reader->arena, reader->rest);
    Buffer names = {0};
    for (int result = FSMRT_INVALID; result <= FSMRT_QUEUED; result++) {
        const char *name = fsmrt_result_name((fsmrt_result)result);
        if (strcmp(name, wanted) == 0) {
            command->result = (fsmrt_result)result;
            buffer_free(&names);
            return true;
        }
        buffer_printf(&names, "%s%s", names.length > 0 ? ", " : "", name);
    }
    report_error(reader->diagnostics, reader->rest, "there is no such result");
    report_note(reader->diagnostics, (Span){0}, "the results are: %s",
                buffer_finish(&names, reader->arena));
    return false;
}

/* Moves past the word, if it comes next. */
static bool accept_word(ScriptReader *reader, const char *word)
{
    const size_t length = strlen(word);
    const char *next = &reader->text[reader->rest.start];
    const bool found = length <= reader->rest.end - reader->rest.start &&
                       memcmp(next, word, length) == 0 && !script_continues_name(next[length]);
    (void)script_advance(reader, found ? (uint32_t)length : 0);
    return found;
}

static bool read_expect(ScriptReader *reader, ScriptCommand *command)
{
    /* In "expect calls == 3", calls is a var, and result may be one too. */
    const Span claim = reader->rest;
    if (accept_word(reader, "calls") &&
        (script_peek(reader) == '\0' || script_starts_name(script_peek(reader)))) {
        return read_calls(reader, command);
    }
    reader->rest = claim;
    if (accept_word(reader, "result") && script_starts_name(script_peek(reader))) {
        return read_result(reader, command);
    }
    reader->rest = claim;
    command->value = script_read_value(reader, "a condition, or 'calls'",
                                       new_slot(reader, "expect", builtin_type("bool")));
    return command->value != NULL;
}

/* Reads the number after "call" or "ask", which ends at a comma or a colon. */
static bool read_ordinal(ScriptReader *reader, const char *what, uint32_t *ordinal)
{
    const Span line = reader->rest;
    uint32_t end = line.start;
    while (end < line.end && reader->text[end] != ',' && reader->text[end] != ':') {
        end++;
    }
    reader->rest = script_trimmed(line.source, line.start, end);
    const Expr *count = read_count(reader, what, 1);
    reader->rest = script_trimmed(line.source, end, line.end);
    *ordinal = count ? (uint32_t)count->value.integer : 0;
    return count != NULL;
}

static bool read_keyword(ScriptReader *reader, ScriptCommand *command);

static bool read_cued(ScriptReader *reader, ScriptCommand *command)
{
    uint32_t ask = 0;
    const bool has_call = accept_word(reader, "call");
    if (has_call && !read_ordinal(reader, "the number of a call", &command->cue.actions)) {
        return false;
    }
    if (!has_call || script_accept(reader, ',')) {
        if (!accept_word(reader, "ask")) {
            return script_expected(reader, has_call ? "'ask'" : "'call' or 'ask'");
        }
        if (!read_ordinal(reader, "the number of an ask", &ask)) {
            return false;
        }
        command->cue.asks = ask - 1;
    }
    command->is_cued = true;
    if (!(script_accept(reader, ':') || script_expected(reader, "':'"))) {
        return false;
    }
    const Span rest = reader->rest;
    const bool is_of_host = accept_word(reader, "set") || accept_word(reader, "force") ||
                            accept_word(reader, "send") || accept_word(reader, "seed");
    reader->rest = rest;
    if (!is_of_host) {
        return script_expected(reader, "what C may do in an action: set, force, send or seed");
    }
    if (!read_keyword(reader, command)) {
        return false;
    }
    if (ask > 0 && command->kind != SCRIPT_SET_ANSWER) {
        report_error(reader->diagnostics, rest, "only an answer can change at an ask");
        return false;
    }
    return true;
}

static const struct {
    const char *word;
    bool (*read)(ScriptReader *reader, ScriptCommand *command);
    ScriptCommandKind kind;
    bool expands; /* into other commands, which `read` adds */
} keywords[] = {
    {"send", read_send, SCRIPT_SEND, false},
    {"tick", read_tick, SCRIPT_TICK, false},
    {"set", read_set, SCRIPT_SET_FIELD, false},
    {"expect", read_expect, SCRIPT_EXPECT, false},
    {"start", read_bare, SCRIPT_START, false},
    {"stop", read_bare, SCRIPT_STOP, false},
    {"choose", read_choose, SCRIPT_CHOOSE, false},
    {"seed", read_seed, SCRIPT_SEED, false},
    {"print", read_print, SCRIPT_PRINT, false},
    {"feed", script_read_feed, SCRIPT_SEND, true},
    {"include", script_read_include, SCRIPT_SEND, true},
    {"save", script_read_save, SCRIPT_SAVE, false},
    {"load", script_read_load, SCRIPT_LOAD, false},
    {"force", read_force, SCRIPT_SET_FIELD, false},
    {"at", read_cued, SCRIPT_SEND, true},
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
                    "a line begins with send, tick, set, expect, start, stop, choose, seed, print, "
                    "feed, include, save, load, force or at");
    }
}

static bool read_keyword(ScriptReader *reader, ScriptCommand *command)
{
    Name word = {0};
    if (!script_read_name(reader, "a command, or '#' to begin a comment", &word)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (strcmp(word.text, keywords[i].word) == 0) {
            command->kind = keywords[i].kind;
            const bool sound = keywords[i].read(reader, command);
            if (!keywords[i].expands) {
                PUSH(reader->arena, reader->script->commands, *command);
            }
            return sound;
        }
    }
    report_unknown(reader, &word);
    return false;
}

static bool read_lines(ScriptReader *reader, const Source *source)
{
    bool sound = true;
    reader->text = source->text;
    for (uint32_t start = 0;
         start < source->length && (sound || !diagnostics_full(reader->diagnostics));) {
        const uint32_t end = start + (uint32_t)strcspn(&source->text[start], "\n");
        uint32_t comment = start;
        while (comment < end && source->text[comment] != '#') {
            comment = script_step_over(source->text, comment);
        }
        reader->rest = script_trimmed(source, start, comment);
        start = end + 1;
        if (script_peek(reader) != '\0') {
            ScriptCommand command = {.span = reader->rest,
                                     .text = span_text(reader->arena, reader->rest)};
            sound = read_keyword(reader, &command) && sound;
        }
    }
    return sound;
}

const Script *script_read_with_files(Arena *arena, Diagnostics *diagnostics, const Machine *machine,
                                     const Source *source, const Loader *loader)
{
    Script *script = NEW(arena, Script);
    script->source = source;
    size_t bytes_included = 0;
    ScriptReader reader = {.arena = arena,
                           .diagnostics = diagnostics,
                           .machine = machine,
                           .loader = loader,
                           .script = script,
                           .read_lines = read_lines,
                           .identity =
                               loader ? loader->identify(loader, arena, source->path) : NULL,
                           .bytes_included = &bytes_included};
    const size_t errors = diagnostics->errors;
    return read_lines(&reader, source) && diagnostics->errors == errors ? script : NULL;
}

const Script *script_read(Arena *arena, Diagnostics *diagnostics, const Machine *machine,
                          const Source *source)
{
    return script_read_with_files(arena, diagnostics, machine, source, NULL);
}

bool script_command_is_call(const ScriptCommand *command)
{
    const ScriptCommandKind kind = command->kind;
    return !command->is_cued && (kind == SCRIPT_START || kind == SCRIPT_STOP ||
                                 kind == SCRIPT_SEND || kind == SCRIPT_TICK);
}
