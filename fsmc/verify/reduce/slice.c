/* Copies a cone's states and transitions into a machine of their own. */
#include "verify/reduce/slice.h"

#include "analysis/access.h"
#include "analysis/walk.h"
#include "verify/reduce/rewrite.h"

typedef struct Slicer {
    Rewriter rewriter;
    Machine *machine;
} Slicer;

static bool is_copied(const Slicer *slicer, const State *state)
{
    const Slice *slice = slicer->rewriter.slice;
    return is_whole(slice) || cone_has_state(slice->cone, state);
}

static State *add_state(Slicer *slicer, const State *original, const State *parent)
{
    Arena *arena = slicer->rewriter.arena;
    const bool copied = is_copied(slicer, original);
    State *state = NEW(arena, State);
    *state = (State){.kind = copied ? original->kind : STATE_PLAIN,
                     .name = original->name,
                     .short_name = original->short_name,
                     .index = slicer->machine->states.count,
                     .last = slicer->machine->states.count,
                     .parent = parent,
                     .done_awaited = copied && original->done_awaited,
                     .is_part = copied && original->is_part,
                     .stopwatch =
                         is_whole(slicer->rewriter.slice) ? original->stopwatch : STOPWATCH_NONE,
                     .span = original->span};
    PUSH(arena, slicer->machine->states, state);
    PUSH(arena, slicer->rewriter.slice->original_states, copied ? original : NULL);
    return state;
}

/* Neighbouring regions that are left out share one stand-in: each would look outward and find the
 * same transition, and finding it twice in a row selects no more than finding it once. */
static State *copy_outline(Slicer *slicer, const State *original, const State *parent)
{
    State **copies = slicer->rewriter.copies;
    State *state = add_state(slicer, original, parent);
    copies[original->index] = state;
    State *stand_in = NULL;
    for (size_t i = 0; i < original->children.count; i++) {
        const State *child = original->children.items[i];
        if (is_copied(slicer, child)) {
            const State *copy = copy_outline(slicer, child, state);
            PUSH(slicer->rewriter.arena, state->children, copy);
            stand_in = NULL;
            continue;
        }
        if (!stand_in) {
            stand_in = add_state(slicer, child, state);
            PUSH(slicer->rewriter.arena, state->children, stand_in);
        }
        for (size_t inside = child->index; inside <= child->last; inside++) {
            copies[inside] = stand_in;
        }
    }
    state->last = slicer->machine->states.count - 1;
    return state;
}

static const State *copy_of(const Slicer *slicer, const State *state)
{
    return state ? slicer->rewriter.copies[state->index] : NULL;
}

static StateList copies_of(const Slicer *slicer, StateList states)
{
    StateList copies = {0};
    for (size_t i = 0; i < states.count; i++) {
        PUSH(slicer->rewriter.arena, copies, copy_of(slicer, states.items[i]));
    }
    return copies;
}

static const Transition *copy_transition(Slicer *slicer, const Transition *original,
                                         const Reaction *reaction)
{
    Rewriter *rewriter = &slicer->rewriter;
    Transition *copy = NEW(rewriter->arena, Transition);
    *copy = *original;
    copy->index = slicer->machine->transitions.count;
    copy->source = copy_of(slicer, original->source);
    copy->reaction = reaction;
    copy->guard = rewrite_expr(rewriter, original->guard);
    copy->targets = copies_of(slicer, original->targets);
    copy->domain = copy_of(slicer, original->domain);
    copy->held_by = copies_of(slicer, original->held_by);
    copy->effect = rewrite_block(rewriter, &original->effect);
    if (reaction) {
        PUSH(rewriter->arena, slicer->machine->transitions, copy);
        PUSH(rewriter->arena, rewriter->slice->original_transitions, original);
    }
    return copy;
}

static const Reaction *copy_reaction(Slicer *slicer, const Reaction *original)
{
    Rewriter *rewriter = &slicer->rewriter;
    Reaction *copy = NEW(rewriter->arena, Reaction);
    *copy = (Reaction){.kind = original->kind,
                       .events = original->events,

                       .done = copy_of(slicer, original->done),
                       .overrides = original->overrides,
                       .span = original->span};
    if (original->duration) {

        copy->duration = original->kind == TRIGGER_WHEN
                             ? rewrite_hold(rewriter, original->duration)
                             : rewrite_delay(rewriter, original->duration);
    }
    for (size_t i = 0; i < original->branches.count; i++) {
        const Transition *branch = copy_transition(slicer, original->branches.items[i], copy);
        PUSH(rewriter->arena, copy->branches, branch);
    }
    return copy;
}

static void copy_code(Slicer *slicer, const State *original)
{
    Rewriter *rewriter = &slicer->rewriter;
    State *state = rewriter->copies[original->index];
    rewriter->verbatim = !cone_has_state(rewriter->slice->cone, original);
    state->initial = original->initial ? copy_transition(slicer, original->initial, NULL) : NULL;
    state->entry = rewrite_block(rewriter, &original->entry);
    state->during = rewrite_block(rewriter, &original->during);
    state->exit = rewrite_block(rewriter, &original->exit);
    state->deferred = original->deferred;
    state->first_own_deferred = original->first_own_deferred;
    state->unfinished = rewrite_expr(rewriter, original->unfinished);
    for (size_t i = 0; i < original->reactions.count; i++) {
        const Reaction *reaction = copy_reaction(slicer, original->reactions.items[i]);
        PUSH(rewriter->arena, state->reactions, reaction);
    }
}

/* A statement has its own copy of the condition, which can read what is in scope there. */
static const Assertion *copy_claim(Slicer *slicer, const Assertion *original, size_t index)
{
    Assertion *copy = NEW(slicer->rewriter.arena, Assertion);
    *copy = *original;
    copy->index = index;
    copy->state = copy_of(slicer, original->state);
    if (original->kind != ASSERT_STATEMENT) {
        copy->claim = rewrite_expr(&slicer->rewriter, original->claim);
    }
    return copy;
}

static bool can_change_in_call(const Expr *node, const void *context)
{
    (void)context;
    return is_read(node) && !(node->kind == EXPR_FIELD && node->field->is_input);
}

static void copy_claims(Slicer *slicer)
{
    Rewriter *rewriter = &slicer->rewriter;
    const Machine *original = rewriter->slice->cone->machine;
    for (size_t i = 0; i < rewriter->claims.count; i++) {
        const Assertion *copy = copy_claim(slicer, rewriter->claims.items[i], i);
        PUSH(rewriter->arena, slicer->machine->assertions, copy);
    }
    rewriter->slice->is_steady = NEW_ARRAY(rewriter->arena, bool, original->assumptions.count);
    for (size_t i = 0; i < original->assumptions.count; i++) {
        const Assertion *assumption = original->assumptions.items[i];
        const Assertion *copy = copy_claim(slicer, assumption, i);
        PUSH(rewriter->arena, slicer->machine->assumptions, copy);
        rewriter->slice->is_steady[i] =
            !assumption->state->parent && !expr_find(assumption->claim, can_change_in_call, NULL);
    }
}

static void lengthen(fsmrt_time *longest, fsmrt_time time)
{
    *longest = time > *longest ? time : *longest;
}

static void measure_timers(Arena *arena, Slice *slice)
{
    const Tables *tables = slice->tables;
    slice->longest = NEW_ARRAY(arena, fsmrt_time, tables->runtime.timers);
    for (size_t i = 0; i < tables->machine->states.count; i++) {
        for (size_t t = 0; t < tables->state_timers[i].count; t++) {
            const StateTimer timer = tables->state_timers[i].items[t];
            lengthen(&slice->longest[timer.timer], longest_time(timer.reaction->duration));
        }
    }
    for (size_t i = 0; i < tables->delayed.count; i++) {
        const size_t event = tables->delayed.items[i];
        lengthen(&slice->longest[tables->event_timers[event]], slice->longest_delay[event]);
    }
}

bool slice_is_timed(const Slice *slice)
{
    const Machine *machine = slice->tables->machine;
    bool is_timed = slice->reads_dt || slice->reads_time;
    for (size_t i = 0; i < slice->tables->runtime.timers; i++) {
        is_timed = is_timed || slice->longest[i] > 0;
    }
    for (size_t i = 0; i < machine->assertions.count; i++) {
        is_timed = is_timed || machine->assertions.items[i]->kind == ASSERT_WITHIN;
    }
    return is_timed;
}

const Slice *slice_build(Arena *arena, const Cone *cone, AssertionList claims, Precision precision)
{
    const Machine *original = cone->machine;
    Slice *slice = NEW(arena, Slice);
    *slice = (Slice){.cone = cone,
                     .precision = precision,
                     .longest_delay = NEW_ARRAY(arena, fsmrt_time, original->events.count)};
    Machine *machine = NEW(arena, Machine);
    *machine = (Machine){.name = original->name,
                         .clock_us = original->clock_us,
                         .queue_size = original->queue_size,
                         .fields = {original->fields.items, original->fields.count},
                         .events = original->events,
                         .locals = {original->locals.items, original->locals.count},
                         .uses_raise = original->uses_raise,
                         .uses_send = original->uses_send};
    Slicer slicer = {{.arena = arena,
                      .slice = slice,
                      .machine = machine,
                      .claims = claims,
                      .copies = NEW_ARRAY(arena, State *, original->states.count),
                      .all_regions = cone_has_all_regions(cone)},
                     machine};
    (void)copy_outline(&slicer, original->states.items[0], NULL);
    copy_claims(&slicer);
    for (size_t i = 0; i < original->states.count; i++) {
        if (is_copied(&slicer, original->states.items[i])) {
            copy_code(&slicer, original->states.items[i]);
        }
    }
    slice->tables = tables_build(arena, machine, true);
    measure_timers(arena, slice);
    if (!is_whole(slice)) {
        partition_unknowns(arena, slice);
    }
    return slice;
}
