/* Watches steps as they are played again, just behind the tracer. Lines gather until the tracer
 * says that a step is finished, since until then they may belong to a step that has not begun. */
#include "view/detail.h"

#include "sim/text.h"
#include "syntax/print.h"
#include "view/series.h"

/* More than anyone reads. */
enum { LINES_KEPT = 300 };

typedef struct ShownDef {
    const char *name;
    const Expr *value;
} ShownDef;

typedef struct Detailer {
    Observer observer;
    struct DetailListener {
        StepListener listener;
        struct Detailer *detailer;
    } ear;
    Arena arena;
    History *history;
    VECTOR(ShownDef) defs;
    StepNumberList wanted;
    json_t *details; /* of the first so many of those */

    json_t *lines;
    size_t omitted;
    json_t *reasons; /* of the transitions that are selected but not yet taken, by their index */
    json_t *ranks;   /* the lines of the choices that have been entered, but not yet left */
    json_t *given;   /* by Field.index: what the host changed before the call */
    Buffer label;
    Buffer call;
    json_t *settling; /* the lines of the step that has just finished, if it was wanted */
    unsigned selections_since;
} Detailer;

static const Machine *machine_of(const Detailer *detailer)
{
    return detailer->history->machine;
}

static bool is_wanted(const Detailer *detailer, size_t step)
{
    const size_t next = json_array_size(detailer->details);
    return next < detailer->wanted.count && detailer->wanted.items[next] == step;
}

static bool is_listening(const Detailer *detailer)
{
    return detailer->settling || is_wanted(detailer, detailer->history->tracer.steps);
}

/* A tick settles several times, and tries the same guards each time. */
static bool has_line(const json_t *lines, const json_t *line)
{
    for (size_t i = 0; i < json_array_size(lines); i++) {
        if (json_equal(json_array_get(lines, i), line)) {
            return true;
        }
    }
    return false;
}

static void add_line(Detailer *detailer, json_t *line, bool may_repeat)
{
    if (json_array_size(detailer->lines) >= LINES_KEPT) {
        detailer->omitted++;
    } else if (may_repeat || !has_line(detailer->lines, line)) {
        (void)json_array_append(detailer->lines, line);
    }
    json_decref(line);
}

static void add_text_line(Detailer *detailer, const char *verb, Buffer *text)
{
    add_line(detailer, json_pack("{s:s, s:o}", "verb", verb, "text", take_json_text(text)), true);
}

static json_t *transition_line(const char *verb, const Transition *transition, const char *why)
{
    return json_pack("{s:s, s:I, s:s*}", "verb", verb, "transition", (json_int_t)transition->index,
                     "why", why);
}

/* After a step the machine looks for an `always`. If it finds none, that is the step's story. */
static void end_settling(Detailer *detailer, bool found_none)
{
    if (detailer->settling && found_none) {
        (void)json_array_extend(detailer->settling, detailer->lines);
    }
    if (detailer->selections_since == 1 && found_none) {
        (void)json_array_clear(detailer->lines);
    }
    detailer->settling = NULL;
    detailer->selections_since = 2;
}

/* Adds the value in `values` of each field that has changed since the last step. */
static void add_changes(const Detailer *detailer, json_t *changes, const Value *values)
{
    const Machine *machine = machine_of(detailer);
    for (size_t i = 0; i < machine->fields.count; i++) {
        if (tracer_has_changed(&detailer->history->tracer, i)) {
            char key[24];
            (void)snprintf(key, sizeof key, "%zu", i);
            (void)json_object_set_new(
                changes, key,
                json_value_text(machine, machine->fields.items[i]->slot.type, values[i]));
        }
    }
}

static void begin(Observer *observer, const Instance *instance, const ScriptCommand *command)
{
    Detailer *detailer = (Detailer *)observer;
    end_settling(detailer, true);
    if (is_listening(detailer)) {
        add_changes(detailer, detailer->given, instance->world.fields);
    }
    buffer_truncate(&detailer->call, 0);
    buffer_add(&detailer->call, command->text);
}

static void selecting(Observer *observer, const Instance *instance, const Event *event)
{
    Detailer *detailer = (Detailer *)observer;
    if (detailer->selections_since == 0) {
        detailer->selections_since = 1;
    } else {
        end_settling(detailer, true);
    }
    buffer_truncate(&detailer->label, 0);
    if (event && is_listening(detailer)) {
        const Message *message = instance->call.event;
        text_event(&detailer->label, machine_of(detailer), event, message->arguments);
    }
}

static void considered(Observer *observer, const Instance *instance, const Consideration *thought)
{
    Detailer *detailer = (Detailer *)observer;
    (void)instance;
    const char *why = thought->values;
    switch (thought->outcome) {
    case OUTCOME_SELECTED: {
        char key[24];
        (void)snprintf(key, sizeof key, "%zu", thought->transition->index);
        (void)json_object_set_new(detailer->reasons, key, json_string(why ? why : ""));
        return;
    }
    case OUTCOME_HELD:
        why = "it is true, but its targets are active already";
        break;
    case OUTCOME_LOST:
        why = "a transition in another region leaves the same states, and has priority";
        break;
    case OUTCOME_FALSE:
    case OUTCOME_RANKED:
        break;
    }
    const char *verb = thought->outcome == OUTCOME_RANKED ? "rank" : "skip";
    if (thought->transition->rank_value) {
        (void)json_array_append_new(detailer->ranks,
                                    transition_line(verb, thought->transition, why));
    } else if (is_listening(detailer)) {
        add_line(detailer, transition_line(verb, thought->transition, why), false);
    }
}

static void add_taken(Detailer *detailer, const Transition *transition)
{
    char key[24];
    (void)snprintf(key, sizeof key, "%zu", transition->index);
    const char *why = json_string_value(json_object_get(detailer->reasons, key));
    add_line(detailer, transition_line("take", transition, why && *why ? why : NULL), true);
}

/* They are worked out as a choice is entered, but explain the step that leaves it. */
static void add_ranks(Detailer *detailer)
{
    if (is_listening(detailer)) {
        (void)json_array_extend(detailer->lines, detailer->ranks);
    }
    (void)json_array_clear(detailer->ranks);
}

static void notice(Observer *observer, const Instance *instance, const Notice *notice)
{
    Detailer *detailer = (Detailer *)observer;
    const Machine *machine = machine_of(detailer);
    Buffer text = {0};
    (void)instance;
    end_settling(detailer, notice->kind == NOTICE_EVENT || !detailer->history->tracer.is_open);
    if (notice->kind == NOTICE_EXIT && notice->state->kind == STATE_CHOICE) {
        add_ranks(detailer);
    }
    if (!is_listening(detailer)) {
        return;
    }
    switch (notice->kind) {
    case NOTICE_EVENT:
        /* A send settles first, and finds what the call before it found. */
        if (detailer->history->tracer.call->event) {
            (void)json_array_clear(detailer->lines);
        }
        break;
    case NOTICE_TRANSITION:
        add_taken(detailer, notice->transition);
        break;
    case NOTICE_ENTER:
    case NOTICE_EXIT:
        add_line(detailer,
                 json_pack("{s:s, s:I}", "verb", notice->kind == NOTICE_ENTER ? "enter" : "exit",
                           "state", (json_int_t)notice->state->index),
                 true);
        break;
    case NOTICE_CALL:
        text_call(&text, machine, notice->action, notice->arguments, NOTATION_SCRIPT);
        if (notice->result) {
            buffer_add(&text, " gives ");
            text_value(&text, machine, notice->action->returns->type, *notice->result,
                       NOTATION_SCRIPT);
        }
        add_text_line(detailer, "call", &text);
        break;
    case NOTICE_BROKEN:
        buffer_add(&text, print_excerpt(&detailer->arena, notice->assertion->claim->span));
        add_text_line(detailer, "fail", &text);
        break;
    }
}

static void performed(Observer *observer, const Instance *instance, const Statement *statement,
                      const Value *values)
{
    Detailer *detailer = (Detailer *)observer;
    Buffer text = {0};
    (void)instance;
    if (!is_listening(detailer)) {
        return;
    }
    if (statement->kind == STATEMENT_RAISE || statement->kind == STATEMENT_SEND) {
        text_event(&text, machine_of(detailer), statement->event, values);
        add_text_line(detailer, statement->kind == STATEMENT_RAISE ? "raise" : "send", &text);
    } else if (statement->kind == STATEMENT_SEND_AFTER) {
        buffer_printf(&text, "%s %s ", statement->event->name,
                      statement->event->is_timer ? "=" : "after");
        text_duration(&text, machine_of(detailer), values[0].integer);
        add_text_line(detailer, statement->event->is_timer ? "timer" : "send", &text);
    } else if (statement->kind == STATEMENT_CANCEL) {
        buffer_add(&text, statement->event->name);
        add_text_line(detailer, "cancel", &text);
    }
}

static void printed(Observer *observer, const ScriptCommand *command, const char *value)
{
    Buffer text = {0};
    (void)command;
    buffer_add(&text, value);
    add_text_line((Detailer *)observer, "print", &text);
}

static void end(Observer *observer, const Instance *instance, const ScriptCommand *command,
                fsmrt_result result)
{
    Detailer *detailer = (Detailer *)observer;
    (void)instance;
    (void)command;
    if (detailer->settling && result < 0) {
        Buffer text = {0};
        buffer_printf(&text, "the call's result is '%s'", fsmrt_result_name(result));
        add_text_line(detailer, "fail", &text);
    }
    end_settling(detailer, true);
    (void)json_array_clear(detailer->lines);
    buffer_truncate(&detailer->call, 0);
}

static void add_timer(json_t *timers, const Instance *instance, size_t timer, const char *owner,
                      size_t index)
{
    if (instance->call.left[timer] > 0) {
        (void)json_array_append_new(timers,
                                    json_pack("{s:I, s:I}", owner, (json_int_t)index, "left",
                                              (json_int_t)instance->call.left[timer]));
    }
}

static json_t *describe_timers(const Instance *instance)
{
    const Tables *tables = instance->tables;
    const Machine *machine = tables->machine;
    json_t *timers = json_array();
    for (size_t i = 0; i < machine->states.count; i++) {
        const StateTimerList own = tables->state_timers[i];
        for (size_t j = 0; j < own.count && instance_in(instance, machine->states.items[i]); j++) {
            add_timer(timers, instance, own.items[j].timer, "transition",
                      own.items[j].reaction->branches.items[0]->index);
        }
    }
    for (size_t i = 0; i < machine->events.count; i++) {
        if (machine->events.items[i]->delayed) {
            add_timer(timers, instance, tables->event_timers[i], "event", i);
        }
    }
    return timers;
}

static json_t *describe_answers(const Player *player, const Machine *machine)
{
    json_t *answers = json_array();
    for (size_t i = 0; i < machine->functions.count; i++) {
        const Function *function = machine->functions.items[i];
        if (has_answer(function)) {
            (void)json_array_append_new(
                answers, json_value_text(machine, answer_slot(function).type, player->answers[i]));
        }
    }
    return answers;
}

/* Those of the machine's own level, but for any that need a tick or a draw. */
static void find_defs(Detailer *detailer)
{
    const Machine *machine = machine_of(detailer);
    for (size_t i = 0; i < machine->declarations.count; i++) {
        const Declaration *declaration = &machine->declarations.items[i];
        if (strcmp(declaration->noun, "def") == 0) {
            Diagnostics unheard = {.arena = &detailer->arena};
            const ShownDef def = {declaration->name.text,
                                  read_watched(&unheard, machine, declaration->name.text)};
            if (def.value) {
                PUSH(&detailer->arena, detailer->defs, def);
            }
        }
    }
}

static json_t *describe_defs(const Detailer *detailer)
{
    json_t *defs = json_object();
    for (size_t i = 0; i < detailer->defs.count; i++) {
        const ShownDef def = detailer->defs.items[i];
        const Value value = peek_at(&detailer->history->player.instance, def.value);
        (void)json_object_set_new(defs, def.name,
                                  json_value_text(machine_of(detailer), def.value->type, value));
    }
    return defs;
}

static json_t *describe_step(Detailer *detailer, const Value *before)
{
    const History *history = detailer->history;
    const Machine *machine = history->machine;
    const Instance *instance = &history->player.instance;
    json_t *values = json_array();
    json_t *was = json_object();
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Type *type = machine->fields.items[i]->slot.type;
        (void)json_array_append_new(values,
                                    json_value_text(machine, type, instance->world.fields[i]));
    }
    add_changes(detailer, was, before);
    const char *label = history->tracer.kind == RUN_STEP_COMMAND ? history->command->text
                        : history->tracer.kind == RUN_STEP_EVENT ? detailer->label.bytes
                                                                 : NULL;
    return json_pack("{s:s*, s:s, s:O, s:I, s:o, s:o, s:o, s:o, s:o, s:b, s:o}", "label",
                     label && *label ? label : NULL, "call", buffer_text(&detailer->call), "lines",
                     detailer->lines, "omitted", (json_int_t)detailer->omitted, "values", values,
                     "was", was, "given", json_copy(detailer->given), "defs",
                     describe_defs(detailer), "answers",
                     describe_answers(&history->player, machine), "running",
                     instance_running(instance), "timers", describe_timers(instance));
}

static void finished(StepListener *listener, size_t step, const Value *before)
{
    Detailer *detailer = ((struct DetailListener *)listener)->detailer;
    detailer->settling = NULL;
    detailer->selections_since = 0;
    if (is_wanted(detailer, step)) {
        (void)json_array_append_new(detailer->details, describe_step(detailer, before));
        detailer->settling = detailer->lines; /* the detail keeps it alive */
        json_decref(detailer->lines);
        detailer->lines = json_array();
    }
    (void)json_array_clear(detailer->lines);
    (void)json_object_clear(detailer->reasons);
    (void)json_object_clear(detailer->given);
    detailer->omitted = 0;
    /* Reasons are costly to put into words, so none is asked for on the way to a step. */
    const bool is_near =
        detailer->settling || is_wanted(detailer, step + 1) || is_wanted(detailer, step + 2);
    detailer->observer.considered = is_near ? considered : NULL;
}

json_t *describe_steps(History *history, StepNumberList steps)
{
    Detailer detailer = {
        .observer = {.begin = begin,
                     .selecting = selecting,
                     .notice = notice,
                     .performed = performed,
                     .printed = printed,
                     .end = end},
        .ear = {{finished}, &detailer},
        .history = history,
        .wanted = steps,
        .details = json_array(),
        .lines = json_array(),
        .reasons = json_object(),
        .ranks = json_array(),
        .given = json_object(),
    };
    find_defs(&detailer);
    for (size_t i = 0; i < steps.count; i++) {
        detailer.observer.considered = considered;
        history_visit(history, steps.items[i], &detailer.ear.listener, &detailer.observer);
    }
    history_end_visits(history);
    json_decref(detailer.lines);
    json_decref(detailer.reasons);
    json_decref(detailer.ranks);
    json_decref(detailer.given);
    arena_free(&detailer.arena);
    buffer_free(&detailer.label);
    buffer_free(&detailer.call);
    return detailer.details;
}
