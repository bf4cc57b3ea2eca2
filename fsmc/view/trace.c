/* A step ends when the runtime begins to select the next, or the call ends. */
#include "view/trace.h"

#include "analysis/interval.h"
#include "analysis/walk.h"

uint32_t word_at(const Buffer *words, size_t index)
{
    uint32_t word = 0;
    memcpy(&word, &words->bytes[index * sizeof word], sizeof word);
    return word;
}

static const Machine *machine_of(const Tracer *tracer)
{
    return tracer->instance->tables->machine;
}

static bool is_writing(const Tracer *tracer)
{
    return !tracer->listener && tracer->steps < STEP_LIMIT;
}

static void add_word(Buffer *words, WordTag tag, uint64_t value)
{
    const uint32_t word = (uint32_t)(value << WORD_TAG_BITS) | (uint32_t)tag;
    buffer_add_bytes(words, &word, sizeof word);
}

static size_t leaves_size(const Tracer *tracer)
{
    return instance_regions(tracer->instance) * sizeof *tracer->leaves;
}

static size_t count_waiting(const Instance *instance)
{
    size_t count = 0;
    for (size_t queue = 0; queue < QUEUE_KINDS; queue++) {
        count += instance->waiting[queue];
    }
    return count;
}

bool tracer_has_changed(const Tracer *tracer, size_t index)
{
    const Field *field = machine_of(tracer)->fields.items[index];
    const Value before = tracer->fields[index];
    const Value now = tracer->instance->world.fields[index];
    return !field->is_internal && !same_value(field->slot.type, before, now);
}

static bool has_any_changed(const Tracer *tracer)
{
    for (size_t i = 0; i < machine_of(tracer)->fields.count; i++) {
        if (tracer_has_changed(tracer, i)) {
            return true;
        }
    }
    return false;
}

void tracer_seek(Tracer *tracer, size_t steps)
{
    const Instance *instance = tracer->instance;
    tracer->steps = steps;
    tracer->now = instance->now;
    tracer->has_acted = false;
    buffer_truncate(&tracer->timers, 0);
    memcpy(tracer->leaves, instance->active, leaves_size(tracer));
    memcpy(tracer->fields, instance->world.fields,
           machine_of(tracer)->fields.count * sizeof(Value));
}

/* Postings are only for the words, so a second playing leaves them alone. */
static void add_posting(const Tracer *tracer, PostingQueue *queue, Posting posting)
{
    if (is_writing(tracer) && queue->count < POSTINGS_KEPT) {
        queue->items[queue->count++] = posting;
    }
}

/* Takes the oldest posting of the step's event, if there is one. */
static bool take_posting(Tracer *tracer, PostingQueue *queue)
{
    for (size_t i = 0; is_writing(tracer) && i < queue->count; i++) {
        if (queue->items[i].event == tracer->posting.event) {
            tracer->posting = queue->items[i];
            memmove(&queue->items[i], &queue->items[i + 1], (--queue->count - i) * sizeof(Posting));
            return true;
        }
    }
    return false;
}

static void write_step(Tracer *tracer, EventFate fate)
{
    Buffer *words = &tracer->words;
    const uint64_t now = tracer->instance->now;
    const uint64_t passed = now > tracer->now ? now - tracer->now : 0;
    add_word(words, WORD_STEP, tracer->kind);
    if (passed > 0) {
        add_word(words, WORD_TIME, passed);
    }
    if (passed >> WORD_VALUE_BITS > 0) {
        add_word(words, WORD_LONG_TIME, passed >> WORD_VALUE_BITS);
    }
    if (tracer->kind == RUN_STEP_EVENT) {
        const Posting *posting = &tracer->posting;
        add_word(words, WORD_EVENT, posting->event->index);
        if (posting->sender) {
            add_word(words, WORD_SENDER, posting->sender->index);
        }
        if (posting->step < tracer->steps) {
            add_word(words, WORD_ORIGIN, tracer->steps - posting->step);
        }
        if (fate != FATE_HANDLED) {
            add_word(words, WORD_OUTCOME, fate);
        }
    }
    buffer_add_bytes(words, buffer_text(&tracer->body), tracer->body.length);
    buffer_add_bytes(words, buffer_text(&tracer->timers), tracer->timers.length);
    for (size_t i = 0; i < machine_of(tracer)->fields.count; i++) {
        if (tracer_has_changed(tracer, i)) {
            add_word(words, WORD_CHANGE, i);
        }
    }
}

/* An event that is offered again stays in its queue meanwhile, and a new one joins it afterwards.
 */
static EventFate fate_of_event(const Tracer *tracer)
{
    if (tracer->kind != RUN_STEP_EVENT || tracer->has_taken) {
        return FATE_HANDLED;
    }
    const size_t if_deferred = tracer->waiting + (tracer->is_offer ? 0 : 1);
    return count_waiting(tracer->instance) == if_deferred ? FATE_DEFERRED : FATE_IGNORED;
}

static void close_step(Tracer *tracer)
{
    if (!tracer->is_open) {
        return;
    }
    tracer->is_open = false;
    const EventFate fate = fate_of_event(tracer);
    if (tracer->is_offer && fate == FATE_DEFERRED) {
        return; /* that it is still deferred is no news */
    }
    if (tracer->is_offer) {
        (void)take_posting(tracer, &tracer->deferred);
    } else if (fate == FATE_DEFERRED) {
        add_posting(tracer, &tracer->deferred, tracer->posting);
    }
    if (tracer->listener) {
        tracer->listener->finished(tracer->listener, tracer->steps, tracer->fields);
    } else if (is_writing(tracer)) {
        write_step(tracer, fate);
    }
    tracer_seek(tracer, tracer->steps + 1);
}

/* `event` is NULL for all but its own kind. */
static void open_step(Tracer *tracer, RunStepKind kind, const Event *event)
{
    close_step(tracer);
    tracer->is_open = true;
    tracer->kind = kind;
    tracer->awaits_selection = tracer->is_offer = tracer->has_taken = false;
    tracer->waiting = count_waiting(tracer->instance);
    tracer->posting = (Posting){event, NULL, tracer->steps};
    buffer_truncate(&tracer->body, 0);
}

static bool was_active(const Tracer *tracer, const State *state)
{
    const uint32_t leaf =
        tracer->leaves[tracer->instance->tables->places.items[state->index].region];
    return state->index <= leaf && leaf <= state->last;
}

void tracer_add_step(Tracer *tracer, RunStepKind kind)
{
    const StateList states = machine_of(tracer)->states;
    open_step(tracer, kind, NULL);
    if (memcmp(tracer->leaves, tracer->instance->active, leaves_size(tracer)) != 0) {
        for (size_t i = states.count - 1; i > 0; i--) {
            if (was_active(tracer, states.items[i])) {
                add_word(&tracer->body, WORD_EXIT, i);
            }
        }
        for (size_t i = 1; i < states.count; i++) {
            if (instance_in(tracer->instance, states.items[i])) {
                add_word(&tracer->body, WORD_ENTER, i);
            }
        }
    }
    close_step(tracer);
}

static void begin(Observer *observer, const Instance *instance, const ScriptCommand *command)
{
    Tracer *tracer = (Tracer *)observer;
    tracer->call = command;
    tracer->first_of_call = tracer->steps;
    tracer->actor = NULL;
    if (is_writing(tracer)) {
        tracer->posted.count = 0;
        tracer->deferred.count = count_waiting(instance) > 0 ? tracer->deferred.count : 0;
    }
    if (command->kind == SCRIPT_START || command->kind == SCRIPT_STOP) {
        open_step(tracer, command->kind == SCRIPT_START ? RUN_STEP_START : RUN_STEP_STOP, NULL);
    }
}

static void selecting(Observer *observer, const Instance *instance, const Event *event)
{
    Tracer *tracer = (Tracer *)observer;
    (void)instance;
    tracer->actor = NULL;
    if (tracer->is_open && tracer->awaits_selection) {
        tracer->awaits_selection = false;
    } else if (event) {
        open_step(tracer, RUN_STEP_EVENT, event);
        tracer->is_offer = true;
    } else {
        close_step(tracer);
    }
}

static void add_move(Tracer *tracer, WordTag tag, size_t index, const State *actor)
{
    if (!tracer->is_open) {
        open_step(tracer, RUN_STEP_TRANSITION, NULL);
    }
    tracer->actor = actor;
    tracer->has_taken = true;
    add_word(&tracer->body, tag, index);
}

static void announce(Tracer *tracer, const Event *event)
{
    open_step(tracer, RUN_STEP_EVENT, event);
    tracer->awaits_selection = true;
    if (!take_posting(tracer, &tracer->posted) && tracer->call->kind == SCRIPT_TICK &&
        tracer->delayed[event->index].event) {
        tracer->posting = tracer->delayed[event->index];
    }
}

static void notice(Observer *observer, const Instance *instance, const Notice *notice)
{
    Tracer *tracer = (Tracer *)observer;
    (void)instance;
    switch (notice->kind) {
    case NOTICE_EVENT:
        announce(tracer, notice->event);
        break;
    case NOTICE_TRANSITION:
        add_move(tracer, WORD_TAKE, notice->transition->index, notice->transition->source);
        break;
    case NOTICE_ENTER:
        add_move(tracer, WORD_ENTER, notice->state->index, notice->state);
        break;
    case NOTICE_EXIT:
        add_move(tracer, WORD_EXIT, notice->state->index, notice->state);
        break;
    case NOTICE_CALL:
        tracer->has_acted = true;
        break;
    case NOTICE_BROKEN:
        tracer->has_acted = true;
        if (is_writing(tracer) && tracer->broken == SIZE_MAX) {
            tracer->broken = tracer->steps;
        }
        break;
    }
}

typedef struct StatementSearch {
    Walker walker;
    const Statement *sought;
    bool is_found;
} StatementSearch;

static void compare_statement(Walker *walker, const Statement *statement)
{
    StatementSearch *search = (StatementSearch *)walker;
    search->is_found = search->is_found || statement == search->sought;
}

/* No notice comes before a `during` block, nor before the machine's own entry. */
static const State *find_actor(const Tracer *tracer, const Statement *statement)
{
    const StateList states = machine_of(tracer)->states;
    StatementSearch search = {{.statement = compare_statement}, statement, false};
    for (size_t i = 1; i < states.count; i++) {
        if (states.items[i]->during.count > 0 && instance_in(tracer->instance, states.items[i])) {
            walk_block(&search.walker, &states.items[i]->during);
        }
        if (search.is_found) {
            return states.items[i];
        }
    }
    return states.items[0];
}

static void performed(Observer *observer, const Instance *instance, const Statement *statement,
                      const Value *values)
{
    Tracer *tracer = (Tracer *)observer;
    (void)instance;
    (void)values;
    if (statement->kind == STATEMENT_SEND_AFTER || statement->kind == STATEMENT_CANCEL) {
        add_word(&tracer->timers, WORD_TIMER, statement->event->index);
        tracer->has_acted = true;
    }
    if (!is_writing(tracer) || !posts_event(statement)) {
        return;
    }
    const Posting posting = {statement->event,
                             tracer->actor ? tracer->actor : find_actor(tracer, statement),
                             tracer->steps};
    if (statement->kind == STATEMENT_SEND_AFTER) {
        tracer->delayed[statement->event->index] = posting;
    } else {
        add_posting(tracer, &tracer->posted, posting);
    }
}

static void end(Observer *observer, const Instance *instance, const ScriptCommand *command,
                fsmrt_result result)
{
    Tracer *tracer = (Tracer *)observer;
    (void)result;
    close_step(tracer);
    if (tracer->steps == tracer->first_of_call || instance->now != tracer->now ||
        tracer->has_acted || has_any_changed(tracer)) {
        /* A stopped machine does not announce the event that it was sent. */
        const bool is_unheard = command->event && tracer->steps == tracer->first_of_call;
        open_step(tracer, is_unheard ? RUN_STEP_EVENT : RUN_STEP_QUIET, command->event);
        close_step(tracer);
    }
}

void tracer_init(Tracer *tracer, Arena *arena, Instance *instance)
{
    const Machine *machine = instance->tables->machine;
    tracer->observer = (Observer){.begin = begin,
                                  .selecting = selecting,
                                  .notice = notice,
                                  .performed = performed,
                                  .end = end};
    tracer->instance = instance;
    tracer->broken = SIZE_MAX;
    tracer->fields = NEW_ARRAY(arena, Value, machine->fields.count);
    tracer->leaves = NEW_ARRAY(arena, uint32_t, instance_regions(instance));
    tracer->delayed = NEW_ARRAY(arena, Posting, machine->events.count);
    tracer_seek(tracer, 0);
}

void tracer_free(Tracer *tracer)
{
    buffer_free(&tracer->words);
    buffer_free(&tracer->body);
    buffer_free(&tracer->timers);
}
