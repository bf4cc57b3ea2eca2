/* Tells what each command did: its steps in order, the vars that it changed, and where the machine
 * came to rest. */
#include "sim/narrator.h"

#include "analysis/interval.h"
#include "model/model.h"
#include "sim/reasons.h"
#include "sim/text.h"

/* A runaway or a long repeat has thousands of steps, which nobody reads; --json has them all. */
enum { STEPS_SHOWN = 200 };

typedef struct Narrator {
    Observer observer;
    FILE *stream;
    NarratorOptions options;
    Reasons reasons;
    const Event *sent;   /* by the command itself, so that it need not be told again */
    const char **arrows; /* each transition's text, once it has been needed */
    Arena *arena;
    Value *before;           /* the fields, as the command began */
    fsmrt_time *left_before; /* by Event.index: likewise, for each `timer` */
    uint64_t steps;
    bool explained; /* it has said why the event was ignored */
    Buffer text;
} Narrator;

static void begin(Observer *observer, const Instance *instance, const ScriptCommand *command)
{
    Narrator *narrator = (Narrator *)observer;
    if (narrator->options.timed) {
        buffer_add_char(&narrator->text, '[');
        text_time(&narrator->text, instance->tables->machine, instance->now);
        buffer_add(&narrator->text, "] ");
    }
    if (narrator->options.echo || command->implied || command->continues) {
        buffer_printf(&narrator->text, "%s\n", command->text);
    }
    narrator->sent = command->event;
    narrator->steps = 0;
    narrator->explained = false;
    for (size_t i = 0; i < instance->tables->machine->fields.count; i++) {
        narrator->before[i] = instance->world.fields[i];
    }
    const EventList events = instance->tables->machine->events;
    for (size_t i = 0; i < events.count; i++) {
        narrator->left_before[i] =
            events.items[i]->is_timer ? instance_time_left(instance, events.items[i]) : 0;
    }
}

static const char *arrow_text(Narrator *narrator, const Machine *machine,
                              const Transition *transition)
{
    const char **known = &narrator->arrows[transition->index];
    if (!*known) {
        Buffer text = {0};
        text_transition(&text, narrator->arena, machine, transition);
        *known = buffer_finish(&text, narrator->arena);
    }
    return *known;
}

static void tell(Observer *observer, const Instance *instance, const Notice *notice)
{
    Narrator *narrator = (Narrator *)observer;
    const Machine *machine = instance->tables->machine;
    Buffer *text = &narrator->text;
    if (notice->kind == NOTICE_EVENT && notice->event == narrator->sent) {
        narrator->sent = NULL;
        return;
    }
    if (++narrator->steps > STEPS_SHOWN) {
        return;
    }
    reasons_clear(&narrator->reasons);
    switch (notice->kind) {
    case NOTICE_EVENT:
        buffer_add(text, "    event ");
        text_event(text, machine, notice->event, notice->arguments);
        break;
    case NOTICE_TRANSITION:
        buffer_printf(text, "    take  %s", arrow_text(narrator, machine, notice->transition));
        break;
    case NOTICE_ENTER:
        buffer_printf(text, "    enter %s", notice->state->short_name);
        break;
    case NOTICE_EXIT:
        buffer_printf(text, "    exit  %s", notice->state->short_name);
        break;
    case NOTICE_CALL:
        buffer_add(text, "    call  ");
        text_call(text, machine, notice->action, notice->arguments, NOTATION_SCRIPT);
        if (notice->result) {
            buffer_add(text, " = ");
            text_value(text, machine, notice->action->returns->type, *notice->result,
                       NOTATION_SCRIPT);
        }
        break;
    case NOTICE_BROKEN:
        UNREACHABLE(); /* the player keeps these */
    }
    buffer_add_char(text, '\n');
}

static void turned_down(Observer *observer, const Instance *instance, const Transition *transition,
                        bool matched, const char *values)
{
    Narrator *narrator = (Narrator *)observer;
    narrator->explained = true;
    if (++narrator->steps <= STEPS_SHOWN) {
        buffer_printf(&narrator->text, "    ignored: %s '%s'%s%s\n",
                      matched ? "the guard is false in" : "it does not match",
                      arrow_text(narrator, instance->tables->machine, transition),
                      values ? ": " : "", values ? values : "");
    }
}

static void considered(Observer *observer, const Instance *instance, const Consideration *thought)
{
    Narrator *narrator = (Narrator *)observer;
    (void)instance;
    const char *line =
        narrator->steps <= STEPS_SHOWN ? reasons_add(&narrator->reasons, thought) : NULL;
    if (line && ++narrator->steps <= STEPS_SHOWN) {
        buffer_printf(&narrator->text, "    %s\n", line);
    }
}

static void printed(Observer *observer, const ScriptCommand *command, const char *value)
{
    const Narrator *narrator = (Narrator *)observer;
    if (narrator->options.echo) {
        (void)fprintf(narrator->stream, "%s\n", command->text);
    }
    (void)fprintf(narrator->stream, "    %s\n", value);
    (void)fflush(narrator->stream);
}

static void add_change(Buffer *text, const Machine *machine, const char *name, const Type *type,
                       Value before, Value after)
{
    if (!same_value(type, before, after)) {
        buffer_printf(text, "    %s = ", name);
        text_value(text, machine, type, after, NOTATION_SCRIPT);
        buffer_add(text, " (was ");
        text_value(text, machine, type, before, NOTATION_SCRIPT);
        buffer_add(text, ")\n");
    }
}

static void add_changes(Narrator *narrator, const Instance *instance)
{
    const Machine *machine = instance->tables->machine;
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Field *field = machine->fields.items[i];
        if (!field->is_internal) {
            add_change(&narrator->text, machine, field->slot.name, field->slot.type,
                       narrator->before[i], instance->world.fields[i]);
        }
    }
    for (size_t i = 0; i < machine->events.count; i++) {
        const Event *event = machine->events.items[i];
        if (event->is_timer) {
            add_change(&narrator->text, machine, event->name, builtin_type("time"),
                       (Value){.integer = narrator->left_before[i]},
                       (Value){.integer = instance_time_left(instance, event)});
        }
    }
}

/* NULL for a result that is no news. */
static const char *meaning(const ScriptCommand *command, fsmrt_result result)
{
    switch (result) {
    case FSMRT_INVALID:
        return "the machine is already started";
    case FSMRT_STOPPED:
        return "the machine is not running";
    case FSMRT_FULL:
        return "the event had to wait, and its queue is full";
    case FSMRT_RUNAWAY:
        return "the machine did not settle, and its waiting events were dropped";
    case FSMRT_OVERFLOW:
        return "a full queue dropped an event";
    case FSMRT_IGNORED:
        return command->kind == SCRIPT_SEND ? "no active state takes the event" : NULL;
    case FSMRT_DEFERRED:
        return "the event is kept for later";
    case FSMRT_HANDLED:
    case FSMRT_QUEUED:
        break;
    }
    return NULL;
}

static void end(Observer *observer, const Instance *instance, const ScriptCommand *command,
                fsmrt_result result)
{
    Narrator *narrator = (Narrator *)observer;
    Buffer *text = &narrator->text;
    if (narrator->steps > STEPS_SHOWN) {
        buffer_printf(text, "    ... and %llu more\n",
                      (unsigned long long)(narrator->steps - STEPS_SHOWN));
    }
    add_changes(narrator, instance);
    const char *news = meaning(command, result);
    if (news && !narrator->explained) {
        buffer_printf(text, "    %s: %s\n", fsmrt_result_name(result), news);
    }
    buffer_add(text, instance_finished(instance) ? "    finished in " : "    active: ");
    text_active(text, instance);
    (void)fprintf(narrator->stream, "%s\n", buffer_text(text));
    (void)fflush(narrator->stream);
    buffer_free(text);
    reasons_clear(&narrator->reasons);
}

Observer *narrator_observer(Arena *arena, FILE *stream, const Machine *machine,
                            NarratorOptions options)
{
    Narrator *narrator = NEW(arena, Narrator);
    *narrator = (Narrator){
        .observer = {.begin = begin,
                     .notice = tell,
                     .end = end,
                     .printed = printed,
                     .turned_down = options.why ? NULL : turned_down,
                     .considered = options.why ? considered : NULL},
        .stream = stream,
        .options = options,
        .reasons.machine = machine,
        .arrows = NEW_ARRAY(arena, const char *, machine->transitions.count),
        .arena = arena,
        .left_before = NEW_ARRAY(arena, fsmrt_time, machine->events.count),
        .before = NEW_ARRAY(arena, Value, machine->fields.count),
    };
    return &narrator->observer;
}
