/* The search stores no moves, so each is found again by expanding the global state before it.
 * The whole machine is run alongside, because it may call random() outside the slice too, and a
 * script has to supply every draw, in order. */
#include "verify/report/witness.h"

#include <string.h>

typedef struct WitnessTracer {
    Instance whole; /* its inputs, and `answers`, are as the script has left them */
    Value *answers;
    Arena *arena;
    const Search *search;
    const Machine *machine;
    GraphEdge wanted;
    bool any_kind;
    bool restates; /* set what is read even if it is so already, so that a loop can be repeated */
    size_t draws_used;
    Buffer setup;
    Buffer call;
} WitnessTracer;

static Value note_draw(WitnessTracer *tracer, const Type *type, Value value)
{
    text_choice(&tracer->setup, tracer->machine, type, value);
    return value;
}

static Value draw_unsliced(World *world, const Expr *call, Value low, Value high)
{
    (void)high;
    return note_draw((WitnessTracer *)world, call->type, low);
}

static Value answer(World *world, const Function *function, const Value *arguments)
{
    WitnessTracer *tracer = (WitnessTracer *)world;
    if (function->index < tracer->machine->functions.count) {
        return tracer->answers[function->index];
    }
    const Chooser *chooser = tracer->search->explorer->chooser;
    return note_draw(tracer, function->result,
                     tracer->draws_used < chooser->draw_count ? chooser->draws[tracer->draws_used++]
                                                              : arguments[0]);
}

static void set_if_needed(WitnessTracer *tracer, const Unknown *unknown, Interval interval)
{
    const bool is_input = unknown->kind == UNKNOWN_INPUT;
    Value *value = is_input ? &tracer->whole.world.fields[unknown->field->index]
                            : &tracer->answers[unknown->query->index];
    const int64_t now = ordinal_of(unknown->is_float, *value);
    const bool fits = now >= interval.low && now <= interval.high;
    if (!fits) {
        *value = plainest_value(unknown->type, interval);
    }
    if (!fits || (tracer->restates && interval_span(interval) < interval_span(unknown->range))) {
        text_setting(&tracer->setup, tracer->machine, unknown->field, unknown->query, *value);
    }
}

static void follow_move(WitnessTracer *tracer, const HostMove *move)
{
    const Explorer *explorer = tracer->search->explorer;
    Value arguments[PARAMETER_LIMIT];
    for (size_t i = 0; move->event && i < move->event->parameters.count; i++) {
        const Slot *slot = &move->event->parameters.items[i];
        arguments[i] = plainest_value(slot->type, interval_of_slot(slot));
    }
    for (size_t i = 0; i < explorer->slice->unknowns.count; i++) {
        const Unknown *unknown = explorer->slice->unknowns.items[i];
        const Interval interval = *chooser_interval(explorer->chooser, unknown);
        if (unknown->kind == UNKNOWN_INPUT || unknown->kind == UNKNOWN_ANSWER) {
            set_if_needed(tracer, unknown, interval);
        } else if (unknown->kind == UNKNOWN_PARAMETER && unknown->event == move->event) {
            arguments[unknown->parameter] = plainest_value(unknown->type, interval);
        }
    }
    tracer->draws_used = 0;
    text_host_call(&tracer->call, tracer->machine, move->event, arguments,
                   move->kind == MOVE_TICK ? (int64_t)move->length : -1);
    if (move->event) {
        (void)instance_send(&tracer->whole, move->event, arguments);
    } else if (move->kind == MOVE_TICK) {
        (void)instance_tick(&tracer->whole, move->length);
    } else {
        (void)instance_start(&tracer->whole);
    }
}

static bool follow_if_wanted(void *context, const HostMove *move, const Word *reached)
{
    WitnessTracer *tracer = context;
    if ((!tracer->any_kind && edge_kind_of(move) != edge_kind(tracer->wanted)) ||
        !store_matches(&tracer->search->store, edge_target(tracer->wanted), reached)) {
        return true;
    }
    follow_move(tracer, move);
    return false;
}

/* A tick joins the same one before it, unless it needs something new to be set or chosen. */
static void add_step(WitnessTracer *tracer, ScriptStepList *steps)
{
    const char *setup = buffer_text(&tracer->setup);
    const char *call = buffer_text(&tracer->call);
    ScriptStep *last = steps->count > 0 ? &steps->items[steps->count - 1] : NULL;
    if (last && strncmp(call, "tick", strlen("tick")) == 0 && strcmp(call, last->call) == 0 &&
        (*setup == '\0' || (strcmp(setup, last->setup) == 0 && !strstr(setup, "choose ")))) {
        last->times++;
        buffer_truncate(&tracer->setup, 0);
        buffer_truncate(&tracer->call, 0);
        return;
    }
    const ScriptStep step = {buffer_finish(&tracer->setup, tracer->arena),
                             buffer_finish(&tracer->call, tracer->arena), 1};
    PUSH(tracer->arena, *steps, step);
}

static ScriptStepList trace(WitnessTracer *tracer, uint32_t from, GraphEdgeList edges,
                            size_t free_moves)
{
    ScriptStepList steps = {0};
    for (size_t i = 0; i < edges.count; i++) {
        tracer->wanted = edges.items[i];
        tracer->any_kind = i < free_moves;
        (void)explorer_expand(
            tracer->search->explorer, store_state(&tracer->search->store, from),
            (SuccessorVisitor){follow_if_wanted, tracer, .needs_decisions = true});
        add_step(tracer, &steps);
        from = edge_target(edges.items[i]);
    }
    return steps;
}

typedef struct PathEnd {
    const Search *search;
    uint32_t state;
} PathEnd;

/* Whether the whole machine has the states and vars of the global state. */
static bool has_arrived(const void *context, const Instance *whole)
{
    const PathEnd *path_end = context;
    Explorer *explorer = path_end->search->explorer;
    Instance *sliced = &explorer->instance;
    state_vector_unpack(explorer->layout, sliced,
                        store_state(&path_end->search->store, path_end->state));
    bool same = true;
    for (size_t region = 0; same && region < instance_regions(sliced); region++) {
        const State *leaf = instance_leaf(sliced, region);
        const State *original = leaf ? explorer->slice->original_states.items[leaf->index] : NULL;
        same = !original || instance_in(whole, original);
    }
    for (size_t i = 0; same && i < explorer->layout->vars.count; i++) {
        const size_t var = explorer->layout->vars.items[i].index;
        same = same_value(whole->tables->machine->fields.items[var]->slot.type,
                          whole->world.fields[var], sliced->world.fields[var]);
    }
    return same;
}

Witness witness_find(Arena *arena, const Search *search, const Counterexample *counterexample)
{
    assert(search->explorer->slice->precision == PRECISION_SCRIPTED);
    const Cone *cone = search->explorer->slice->cone;
    const Machine *machine = cone->machine;
    WitnessTracer tracer = {.answers = initial_answers(arena, machine),
                            .arena = arena,
                            .search = search,
                            .machine = machine};
    instance_init(&tracer.whole, arena,
                  slice_build(arena, cone, (AssertionList){0}, PRECISION_WITNESS)->tables);
    tracer.whole.world.query = answer;
    tracer.whole.world.random = draw_unsliced;

    PathEnd *path_end = NEW(arena, PathEnd);
    *path_end = (PathEnd){search, counterexample_end(counterexample)};
    Witness witness = {.path = trace(&tracer, 0, counterexample->path, counterexample->free_moves),
                       .calls_to_break = counterexample->free_moves,
                       .has_arrived = has_arrived,
                       .context = path_end};
    tracer.restates = true;
    witness.loop = trace(&tracer, counterexample_end(counterexample), counterexample->loop, 0);
    buffer_free(&tracer.setup);
    buffer_free(&tracer.call);
    return witness;
}
