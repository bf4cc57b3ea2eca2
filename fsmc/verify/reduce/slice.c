/* Copies a cone's states and transitions into a machine of their own. */
#include "verify/reduce/slice.h"

#include "verify/reduce/rewrite.h"

typedef struct Slicer {
    Rewriter rewriter;
    Machine *machine;
} Slicer;

static bool is_copied(const Slicer *slicer, const State *state)
{
    const Slice *slice = slicer->rewriter.slice;
    return slice->precision == PRECISION_WITNESS || cone_has_state(slice->cone, state);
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
                       .span = original->span};
    if (original->duration) {
        /* Even without lengths, it matters whether a `for` is zero. */
        copy->duration = original->kind == TRIGGER_WHEN
                             ? rewrite_expr(rewriter, original->duration)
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
    for (size_t i = 0; i < original->reactions.count; i++) {
        const Reaction *reaction = copy_reaction(slicer, original->reactions.items[i]);
        PUSH(rewriter->arena, state->reactions, reaction);
    }
}

static void copy_claim(Slicer *slicer, const Assertion *original)
{
    Assertion *copy = NEW(slicer->rewriter.arena, Assertion);
    *copy = *original;
    copy->state = copy_of(slicer, original->state);
    copy->claim = rewrite_expr(&slicer->rewriter, original->claim);
    PUSH(slicer->rewriter.arena, slicer->machine->assertions, copy);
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
                         .uses_raise = original->uses_raise,
                         .uses_send = original->uses_send};
    Slicer slicer = {{.arena = arena,
                      .slice = slice,
                      .copies = NEW_ARRAY(arena, State *, original->states.count),
                      .all_regions = cone_has_all_regions(cone)},
                     machine};
    (void)copy_outline(&slicer, original->states.items[0], NULL);
    for (size_t i = 0; i < claims.count; i++) {
        copy_claim(&slicer, claims.items[i]);
    }
    for (size_t i = 0; i < original->states.count; i++) {
        if (is_copied(&slicer, original->states.items[i])) {
            copy_code(&slicer, original->states.items[i]);
        }
    }
    slice->tables = tables_build(arena, machine, true);
    if (precision != PRECISION_WITNESS) {
        partition_unknowns(arena, slice);
    }
    return slice;
}
