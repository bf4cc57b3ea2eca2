/* A run in the Trace Event Format. Each region is a thread, on which a stay in a state is a slice
 * and a transition an instant. Events and failures are instants on a thread of their own, and
 * each field is a counter. */
#include "sim/text.h"
#include "view/export.h"

#include <math.h>

enum { EVENTS_THREAD = 1, FIRST_REGION_THREAD = 2 };

typedef struct PerfettoWriter {
    Observer observer;
    struct PerfettoListener {
        StepListener listener;
        struct PerfettoWriter *writer;
    } ear;
    Buffer *out;
    const History *history;
    const Machine *machine;
    uint64_t now;    /* microseconds */
    uint64_t *times; /* likewise, by step */
    size_t count;
} PerfettoWriter;

static const State *track_owner(const State *state)
{
    while (state->parent && state->parent->kind != STATE_PARALLEL) {
        state = state->parent;
    }
    return state;
}

static size_t thread_of(const State *state)
{
    return FIRST_REGION_THREAD + track_owner(state)->index;
}

/* Takes over `name`, and `arguments`, which may be NULL. */
static void add_entry(PerfettoWriter *writer, const char *phase, size_t thread, json_t *name,
                      json_t *arguments)
{
    buffer_add(writer->out, writer->count++ > 0 ? ",\n" : "\n");
    write_json(writer->out, json_pack("{s:o, s:s, s:I, s:i, s:I, s:o*}", "name", name, "ph", phase,
                                      "ts", (json_int_t)writer->now, "pid", 1, "tid",
                                      (json_int_t)thread, "args", arguments));
}

static void name_thread(PerfettoWriter *writer, size_t thread, const char *name)
{
    add_entry(writer, "M", thread, json_string("thread_name"), json_pack("{s:s}", "name", name));
    add_entry(writer, "M", thread, json_string("thread_sort_index"),
              json_pack("{s:I}", "sort_index", (json_int_t)thread));
}

static void name_tracks(PerfettoWriter *writer)
{
    const Machine *machine = writer->machine;
    add_entry(writer, "M", EVENTS_THREAD, json_string("process_name"),
              json_pack("{s:s}", "name", machine->name));
    name_thread(writer, EVENTS_THREAD, "events");
    for (size_t i = 0; i < machine->states.count; i++) {
        const State *state = machine->states.items[i];
        if (track_owner(state) == state && !state_is_history(state)) {
            name_thread(writer, thread_of(state), i == 0 ? machine->name : state->short_name);
        }
    }
}

static void add_stay(PerfettoWriter *writer, const char *phase, size_t index)
{
    const State *state = writer->machine->states.items[index];
    add_entry(writer, phase, thread_of(state), json_string(state->short_name), NULL);
}

static void add_transition(PerfettoWriter *writer, const Transition *transition)
{
    Arena arena = {0};
    Buffer text = {0};
    text_transition(&text, &arena, writer->machine, transition);
    add_entry(writer, "i", thread_of(transition->source), take_json_text(&text), NULL);
    arena_free(&arena);
}

static void add_word(PerfettoWriter *writer, uint32_t word, bool *is_active)
{
    const Machine *machine = writer->machine;
    const uint64_t value = word_value(word);
    switch (word_tag(word)) {
    case WORD_TIME:
        writer->now += value * (uint64_t)machine->clock_us;
        break;
    case WORD_LONG_TIME:
        writer->now += (value << WORD_VALUE_BITS) * (uint64_t)machine->clock_us;
        break;
    case WORD_TAKE:
        add_transition(writer, machine->transitions.items[value]);
        break;
    case WORD_ENTER:
    case WORD_EXIT:
        is_active[value] = word_tag(word) == WORD_ENTER;
        add_stay(writer, is_active[value] ? "B" : "E", value);
        break;
    case WORD_STEP:
    case WORD_EVENT:
    case WORD_SENDER:
    case WORD_ORIGIN:
    case WORD_OUTCOME:
    case WORD_CHANGE:
    case WORD_TIMER:
        break;
    }
}

static void add_stays(PerfettoWriter *writer, Arena *arena)
{
    const Buffer *words = &writer->history->tracer.words;
    const size_t states = writer->machine->states.count;
    bool *is_active = NEW_ARRAY(arena, bool, states);
    for (size_t at = 0, steps = 0; at < word_count(words); at++) {
        steps += word_tag(word_at(words, at)) == WORD_STEP;
        add_word(writer, word_at(words, at), is_active);
        writer->times[steps - 1] = writer->now;
    }
    for (size_t state = states; state-- > 0;) {
        if (is_active[state]) {
            add_stay(writer, "E", state);
        }
    }
}

/* Returns false for a step beyond the limit. */
static bool go_to_step(PerfettoWriter *writer, size_t step)
{
    writer->now = step < writer->history->steps ? writer->times[step] : 0;
    return step < writer->history->steps;
}

static void add_event(Observer *observer, const Instance *instance, const Notice *notice)
{
    PerfettoWriter *writer = (PerfettoWriter *)observer;
    (void)instance;
    if (notice->kind == NOTICE_EVENT && go_to_step(writer, writer->history->tracer.steps)) {
        Buffer text = {0};
        text_event(&text, writer->machine, notice->event, notice->arguments);
        add_entry(writer, "i", EVENTS_THREAD, take_json_text(&text), NULL);
    }
}

/* JSON has no infinity or NaN, so a counter keeps its last value through those. */
static void add_counters(StepListener *listener, size_t step, const Value *before)
{
    PerfettoWriter *writer = ((struct PerfettoListener *)listener)->writer;
    const Tracer *tracer = &writer->history->tracer;
    (void)before;
    for (size_t i = 0; i < writer->machine->fields.count && go_to_step(writer, step); i++) {
        const Field *field = writer->machine->fields.items[i];
        const Value value = tracer->instance->world.fields[i];
        const bool is_float = field->slot.type->kind == TYPE_FLOAT;
        const bool is_news = step == 1 ? !field->is_internal : tracer_has_changed(tracer, i);
        if (is_news && (!is_float || isfinite(value.real))) {
            add_entry(writer, "C", EVENTS_THREAD, json_string(field->slot.name),
                      json_pack("{s:o}", "value",
                                is_float ? json_real(value.real) : json_integer(value.integer)));
        }
    }
}

void export_perfetto(Buffer *out, History *history)
{
    PerfettoWriter writer = {.observer = {.notice = add_event},
                             .ear = {{add_counters}, &writer},
                             .out = out,
                             .history = history,
                             .machine = history->machine,
                             .times = NEW_ARRAY(&history->arena, uint64_t, history->steps)};
    buffer_add(out, "{\"otherData\":{\"comment\":\"Generated by fsmc.\"},\"traceEvents\":[");
    name_tracks(&writer);
    add_stays(&writer, &history->arena);
    /* The words have no values, so the run is played again for those. */
    history_visit(history, 0, &writer.ear.listener, &writer.observer);
    history_play_on(history, SIZE_MAX);
    history_end_visits(history);
    for (size_t i = 0; i < history->faults.count; i++) {
        const StepFault fault = history->faults.items[i];
        writer.now = writer.times[fault.step];
        add_entry(&writer, "i", EVENTS_THREAD, json_text(fault.diagnostic->message), NULL);
    }
    buffer_add(out, "\n]}\n");
}
