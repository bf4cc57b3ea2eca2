/* Localization: a smaller Horn system that can do all that a given one can.
 *
 * Spacer's time grows steeply with the number of locations, and most claims are about one region
 * and its timers. A projection forgets some parameters, merges the locations that then look alike,
 * and leaves out the conditions on what it has forgotten. Each of those only adds runs, whatever is
 * chosen to be forgotten, so a proof of the projection is one of the whole. */
#include "verify/smt/horn.h"

#include "analysis/walk.h"
#include "base/buffer.h"

typedef struct Projector {
    Walker walker;
    Arena *arena;
    const Slice *slice;
    HornSystem *whole;
    HornSystem *result;
    bool *keeps_state;       /* by the slice's State.index */
    bool *is_parameter;      /* by Term.id, for the terms that the whole had at first */
    bool *is_kept;           /* likewise */
    const Location **images; /* by the index of a location of the whole */
    Map seen;                /* locations and clauses of the result */
} Projector;

static const State *region_around(const State *state)
{
    while (state->parent && state->parent->kind != STATE_PARALLEL) {
        state = state->parent;
    }
    return state;
}

static void keep_regions_around(const Projector *projector, const State *anchor)
{
    const StateList states = projector->slice->tables->machine->states;
    for (size_t i = 0; i < states.count; i++) {
        projector->keeps_state[i] |= state_contains(region_around(states.items[i]), anchor);
    }
}

static void note_state_read(Walker *walker, const Expr *node)
{
    if (node->kind == EXPR_ACTIVE) {
        keep_regions_around((Projector *)walker, node->state);
    }
}

static void keep_claimed_regions(Projector *projector)
{
    const Tables *tables = projector->slice->tables;
    const Assertion *claim = tables->machine->assertions.items[0];
    keep_regions_around(projector, claim->state);
    if (claim->kind != ASSERT_STATEMENT) {
        walk_expr(&projector->walker, claim->claim);
    }
    for (size_t i = 0; i < tables->stopwatches.count; i++) {
        keep_regions_around(projector, tables->stopwatches.items[i]);
    }
}

/* Appends the variables that the term mentions and that this traversal has not met. */
static void add_variables(Arena *arena, const Terms *terms, Term *term, TermList *variables)
{
    if (term->visit == terms->visits) {
        return;
    }
    term->visit = terms->visits;
    if (term->kind == TERM_VARIABLE) {
        PUSH(arena, *variables, term);
    }
    for (size_t i = 0; i < term->operands.count; i++) {
        add_variables(arena, terms, term->operands.items[i], variables);
    }
    for (size_t i = 0; i < term->facts.count; i++) {
        add_variables(arena, terms, term->facts.items[i], variables);
    }
}

/* Keeps the parameters that the claim reads, and all from which those are calculated. */
static void keep_claimed_data(const Projector *projector)
{
    HornSystem *whole = projector->whole;
    TermList found = {0};
    whole->terms->visits++;
    for (size_t before = SIZE_MAX; before != found.count;) {
        before = found.count;
        for (size_t c = 0; c < whole->clauses.count; c++) {
            const HornClause *clause = &whole->clauses.items[c];
            add_variables(projector->arena, whole->terms, clause->own_condition, &found);
            for (size_t i = 0; i < clause->arguments.count; i++) {
                if (clause->to->parameters.items[i]->visit == whole->terms->visits) {
                    add_variables(projector->arena, whole->terms, clause->arguments.items[i],
                                  &found);
                }
            }
        }
    }
    for (size_t i = 0; i < found.count; i++) {
        projector->is_kept[found.items[i]->id] = true;
    }
}

static void set_kept(const Projector *projector, const Term *variable, bool is_kept)
{
    if (variable) {
        projector->is_kept[variable->id] = is_kept;
    }
}

static void choose_what_to_keep(Projector *projector, Projection projection)
{
    const HornSystem *whole = projector->whole;
    const Tables *tables = projector->slice->tables;
    for (size_t i = 0; i < whole->locations.count; i++) {
        const TermList parameters = whole->locations.items[i]->parameters;
        for (size_t p = 0; p < parameters.count; p++) {
            projector->is_parameter[parameters.items[p]->id] = true;
            set_kept(projector, parameters.items[p], projection.all_data);
        }
    }
    for (size_t i = 0; i < tables->runtime.timers; i++) {
        set_kept(projector, whole->timers[i], projection.all_timers);
    }
    set_kept(projector, whole->tick_so_far, true);
    keep_claimed_data(projector);
    keep_claimed_regions(projector);
    for (size_t i = 0; i < tables->machine->states.count; i++) {
        for (size_t t = 0; projector->keeps_state[i] && t < tables->state_timers[i].count; t++) {
            set_kept(projector, whole->timers[tables->state_timers[i].items[t].timer], true);
        }
        projector->keeps_state[i] |= projection.all_regions;
    }
}

/* Those of `terms` that stand where the location has a parameter that is kept. */
static TermList kept_of(const Projector *projector, const Location *location, TermList terms)
{
    TermList kept = {0};
    for (size_t i = 0; i < terms.count; i++) {
        if (projector->is_kept[location->parameters.items[i]->id]) {
            PUSH(projector->arena, kept, terms.items[i]);
        }
    }
    return kept;
}

static void add_ids(Buffer *key, TermList terms)
{
    for (size_t i = 0; i < terms.count; i++) {
        buffer_printf(key, " %zu", terms.items[i]->id);
    }
}

static const Location *project_location(Projector *projector, const Location *location)
{
    const TermList parameters = kept_of(projector, location, location->parameters);
    Buffer key = {0};
    buffer_printf(&key, "location %d", (int)location->in_tick);
    for (size_t i = 0; i < projector->slice->tables->extras.regions; i++) {
        const uint32_t leaf = location->active[i];
        buffer_printf(&key, " %lu", (unsigned long)(projector->keeps_state[leaf] ? leaf : 0));
    }
    add_ids(&key, parameters);
    const char *text = buffer_finish(&key, projector->arena);
    Location *image = map_get(&projector->seen, text);
    if (!image) {
        image = NEW(projector->arena, Location);
        *image = (Location){.index = projector->result->locations.count, .parameters = parameters};
        PUSH(projector->arena, projector->result->locations, image);
        map_put(&projector->seen, projector->arena, text, image);
    }
    return image;
}

/* The conjuncts that bear on the `relevant` variables and mention no other parameter. */
static Term *project_condition(const Projector *projector, Arena *scratch, Term *condition,
                               TermList relevant)
{
    Terms *terms = projector->whole->terms;
    if (condition->kind == TERM_AND) {
        Term *first = project_condition(projector, scratch, condition->operands.items[0], relevant);
        return term_and(
            terms, first,
            project_condition(projector, scratch, condition->operands.items[1], relevant));
    }
    TermList variables = {0};
    terms->visits++;
    add_variables(scratch, terms, condition, &variables);
    bool bears = false;
    for (size_t i = 0; i < variables.count; i++) {
        bool is_relevant = false;
        for (size_t r = 0; r < relevant.count; r++) {
            is_relevant = is_relevant || relevant.items[r] == variables.items[i];
        }
        if (!is_relevant && projector->is_parameter[variables.items[i]->id]) {
            return term_truth(terms, true);
        }
        bears = bears || is_relevant;
    }
    return bears ? condition : term_truth(terms, true);
}

static void project_clause(Projector *projector, Arena *scratch, const HornClause *clause)
{
    Terms *terms = projector->whole->terms;
    HornClause image = {.from = clause->from ? projector->images[clause->from->index] : NULL,
                        .head = clause->head};
    if (clause->to) {
        image.to = projector->images[clause->to->index];
        image.arguments = kept_of(projector, clause->to, clause->arguments);
    }
    TermList relevant = {0};
    terms->visits++;
    add_variables(scratch, terms, clause->own_condition, &relevant);
    for (size_t i = 0; i < image.arguments.count; i++) {
        add_variables(scratch, terms, image.arguments.items[i], &relevant);
    }
    for (size_t i = 0; image.from && i < image.from->parameters.count; i++) {
        add_variables(scratch, terms, image.from->parameters.items[i], &relevant);
    }
    image.condition = project_condition(projector, scratch, clause->condition, relevant);

    Buffer key = {0};
    buffer_printf(&key, "clause %zu %zu %zu", image.from ? image.from->index + 1 : 0,
                  image.to ? image.to->index + 1 : 0, image.condition->id);
    add_ids(&key, image.arguments);
    if (!horn_changes_nothing(&image) && !map_get(&projector->seen, buffer_text(&key))) {
        PUSH(projector->arena, projector->result->clauses, image);
        map_put(&projector->seen, projector->arena, buffer_finish(&key, projector->arena),
                projector);
    }
    buffer_free(&key);
}

HornSystem *horn_project(Arena *arena, HornSystem *whole, const Slice *slice, Projection projection)
{
    Projector projector = {
        .walker = {.node = note_state_read},
        .arena = arena,
        .slice = slice,
        .whole = whole,
        .result = NEW(arena, HornSystem),
        .keeps_state = NEW_ARRAY(arena, bool, slice->tables->machine->states.count),
        .is_parameter = NEW_ARRAY(arena, bool, whole->terms->all.count),
        .is_kept = NEW_ARRAY(arena, bool, whole->terms->all.count),
        .images = NEW_ARRAY(arena, const Location *, whole->locations.count),
    };
    *projector.result = (HornSystem){.terms = whole->terms, .is_projection = true};
    choose_what_to_keep(&projector, projection);
    for (size_t i = 0; i < whole->locations.count; i++) {
        projector.images[i] = project_location(&projector, whole->locations.items[i]);
    }
    Arena scratch = {0};
    for (size_t i = 0; i < whole->clauses.count; i++) {
        project_clause(&projector, &scratch, &whole->clauses.items[i]);
        arena_clear(&scratch);
    }
    arena_free(&scratch);
    return projector.result;
}
