/* Where an arrow may lead, and what taking it exits. */
#include "model/builder.h"

#include <stdlib.h>

static bool lies_inside(const State *outer, const State *inner)
{
    return outer != inner && state_contains(outer, inner);
}

typedef struct PlacedTarget {
    const State *state;
    const State *extent; /* all that it may enter: for a history, its parent */
    Span span;
} PlacedTarget;

static int compare_targets(const void *left, const void *right)
{
    const PlacedTarget *a = left;
    const PlacedTarget *b = right;
    if (a->extent != b->extent) {
        return a->extent->index < b->extent->index ? -1 : 1;
    }
    return (a->span.start > b->span.start) - (a->span.start < b->span.start);
}

/* In source order, any two targets part where some two neighbours do. */
static bool check_regions(const Site *site, PlacedTarget *targets, size_t count)
{
    qsort(targets, count, sizeof *targets, compare_targets);
    for (size_t i = 1; i < count; i++) {
        const PlacedTarget *a = &targets[i - 1];
        const PlacedTarget *b = &targets[i];
        const State *common = a->extent;
        while (!state_contains(common, b->extent)) {
            common = common->parent;
        }
        if (common == a->extent || common->kind != STATE_PARALLEL) {
            refuse(site, a->span.start > b->span.start ? a->span : b->span,
                   "'%s' and '%s' do not lie in different regions", a->state->short_name,
                   b->state->short_name);
            advise(site, "an arrow has at most one target in each region of a 'parallel'");
            return false;
        }
    }
    return true;
}

static const State *find_target(const Site *site, const Path *path)
{
    Site seeking = *site;
    seeking.is_target = true;
    const StateDraft *target = find_state(&seeking, path, path->names.count);
    if (target == NULL) {
        return NULL;
    }
    const Scope *scope = site->scope;
    if (scope->submachine != NULL && !lies_inside(&scope->state->state, &target->state)) {
        refuse(site, path->span, "'%s' lies outside submachine '%s', whose targets stay inside it",
               target->state.short_name, scope->submachine->name.text);
        advise(site, "enter a 'final' here, and give the use a 'done -> %s;'", target->state.name);
        return NULL;
    }
    return &target->state;
}

StateList check_targets(const Site *site, const PathList *paths)
{
    Arena *arena = site->builder->arena;
    StateList states = {0};
    if (paths->count == 0 || !spend_weight(site, paths->items[0].span, paths->count)) {
        return states;
    }
    PlacedTarget *targets = NEW_ARRAY(&site->builder->scratch, PlacedTarget, paths->count);
    for (size_t i = 0; i < paths->count && !site->builder->budget->exhausted; i++) {
        const State *state = find_target(site, &paths->items[i]);
        if (state != NULL) {
            const State *extent = state_is_history(state) ? state->parent : state;
            targets[states.count] = (PlacedTarget){state, extent, paths->items[i].span};
            PUSH(arena, states, state);
        }
    }
    const bool is_sound =
        check_regions(site, targets, states.count) && states.count == paths->count;
    return is_sound ? states : (StateList){0};
}

static bool all_lie_inside(const State *outer, const StateList *states)
{
    for (size_t i = 0; i < states->count; i++) {
        if (!lies_inside(outer, states->items[i])) {
            return false;
        }
    }
    return true;
}

static StateList find_holders(Arena *arena, const Transition *when)
{
    StateList holders = {0};
    for (size_t i = 0; i < when->targets.count; i++) {
        const State *target = when->targets.items[i];
        const bool is_passed = target->kind == STATE_CHOICE || state_is_history(target);
        PUSH(arena, holders, is_passed ? target->parent : target);
    }
    return all_lie_inside(when->source, &holders) ? holders : (StateList){0};
}

void route_transition(const Site *site, Transition *transition)
{
    if (transition->targets.count == 0) {
        return;
    }
    const State *source = transition->source;
    const bool stays = !transition->reenter && all_lie_inside(source, &transition->targets);
    if (stays && source->kind == STATE_PARALLEL) {
        refuse(site, transition->span, "this restarts every region of parallel '%s'", source->name);
        advise(site, "write 'reenter' after the target if that is meant, or move the transition "
                     "into the target's region");
    }
    /* A machine is never re-entered, even as a part. */
    const bool is_machine = source->parent == NULL || is_top_of_part(site);
    const State *domain = stays || is_machine ? source : source->parent;
    while (domain->parent != NULL &&
           (domain->kind == STATE_PARALLEL || !all_lie_inside(domain, &transition->targets))) {
        domain = domain->parent;
    }
    transition->domain = domain;
    if (stays && transition->reaction->kind == TRIGGER_WHEN) {
        transition->held_by = find_holders(site->builder->arena, transition);
    }
}
