/* The search stores no moves, so each is found again by expanding the global state before it.
 * The whole machine is run alongside, because it may call random() outside the slice too, and a
 * script has to supply every draw, in order. */
#include "verify/report/witness.h"

#include "sim/text.h"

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
    buffer_add(&tracer->setup, "choose ");
    text_value(&tracer->setup, tracer->machine, type, value, NOTATION_SCRIPT);
    buffer_add_char(&tracer->setup, '\n');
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

static Value plainest(const Type *type, Interval interval)
{
    const bool is_float = type->kind == TYPE_FLOAT;
    return ordinal_value(is_float, interval_plainest(is_float, interval));
}

static void set_if_needed(WitnessTracer *tracer, const Unknown *unknown, Interval interval)
{
    const bool is_input = unknown->kind == UNKNOWN_INPUT;
    Value *value = is_input ? &tracer->whole.world.fields[unknown->field->index]
                            : &tracer->answers[unknown->query->index];
    const int64_t now = ordinal_of(unknown->is_float, *value);
    const bool fits = now >= interval.low && now <= interval.high;
    if (!fits) {
        *value = plainest(unknown->type, interval);
    }
    if (!fits || (tracer->restates && interval_span(interval) < interval_span(unknown->range))) {
        buffer_printf(&tracer->setup, "set %s%s = ", unknown->name, is_input ? "" : "()");
        text_value(&tracer->setup, tracer->machine, unknown->type, *value, NOTATION_SCRIPT);
        buffer_add_char(&tracer->setup, '\n');
    }
}

static void follow_move(WitnessTracer *tracer, const HostMove *move)
{
    const Explorer *explorer = tracer->search->explorer;
    Value arguments[PARAMETER_LIMIT];
    for (size_t i = 0; move->event && i < move->event->parameters.count; i++) {
        const Slot *slot = &move->event->parameters.items[i];
        arguments[i] = plainest(slot->type, interval_of_slot(slot));
    }
    for (size_t i = 0; i < explorer->slice->unknowns.count; i++) {
        const Unknown *unknown = explorer->slice->unknowns.items[i];
        const Interval interval = *chooser_interval(explorer->chooser, unknown);
        if (unknown->kind == UNKNOWN_INPUT || unknown->kind == UNKNOWN_ANSWER) {
            set_if_needed(tracer, unknown, interval);
        } else if (unknown->kind == UNKNOWN_PARAMETER && unknown->event == move->event) {
            arguments[unknown->parameter] = plainest(unknown->type, interval);
        }
    }
    tracer->draws_used = 0;
    if (move->event) {
        buffer_add(&tracer->call, "send ");
        text_event(&tracer->call, tracer->machine, move->event, arguments);
        (void)instance_send(&tracer->whole, move->event, arguments);
    } else if (move->kind == MOVE_TICK) {
        buffer_add(&tracer->call, "tick ");
        text_duration(&tracer->call, tracer->machine, move->length);
        (void)instance_tick(&tracer->whole, move->length);
    } else {
        buffer_add(&tracer->call, "start");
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

Witness witness_find(Arena *arena, const Search *search, const Counterexample *counterexample)
{
    const Cone *cone = search->explorer->slice->cone;
    const Machine *machine = cone->machine;
    WitnessTracer tracer = {.answers = NEW_ARRAY(arena, Value, machine->functions.count),
                            .arena = arena,
                            .search = search,
                            .machine = machine};
    instance_init(&tracer.whole, arena,
                  slice_build(arena, cone, (AssertionList){0}, PRECISION_WITNESS)->tables);
    tracer.whole.world.query = answer;
    tracer.whole.world.random = draw_unsliced;

    Witness witness = {.path = trace(&tracer, 0, counterexample->path, counterexample->free_moves)};
    tracer.restates = true;
    witness.loop = trace(&tracer, counterexample_end(counterexample), counterexample->loop, 0);
    buffer_free(&tracer.setup);
    buffer_free(&tracer.call);
    return witness;
}
