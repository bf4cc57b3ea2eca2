/* Builds a chart: first a box for each state in view, then each transition as an arrow, a line in
 * its state, or one more in a count of what is hidden. */
#include "draw/chart.h"

enum { TITLE_LIMIT = 120, TARGETS_NAMED = 4 };

/* Each state's index spans this many places, which orders the boxes that cluster round it. */
typedef enum ReadingPlace {
    PLACE_BEFORE,
    PLACE_STATE,
    PLACE_INITIAL,
    PLACE_ANY,
    PLACE_AFTER,
    PLACES,
} ReadingPlace;

typedef struct ChartBuilder {
    Chart chart;
    Arena *arena;
    const DrawOptions *options;
    const State *focus;
    Box **shown;         /* by state: its box, the one that it is folded into, or NULL */
    Box **any;           /* by state */
    StepNumbers **steps; /* by transition */
    size_t *handlers;    /* by event: how many reactions of the state in hand name it */
    size_t *waiters;     /* by state: the same for its `done` */
} ChartBuilder;

static Box *add_box(ChartBuilder *builder, BoxKind kind, Box *parent, const State *state,
                    size_t place)
{
    Box *box = chart_add_box(&builder->chart, kind, parent, state);
    box->place = place;
    return box;
}

static size_t place_of(const State *state, ReadingPlace place)
{
    return (place < PLACE_AFTER ? state->index : state->last) * PLACES + place;
}

static const char *name_of(const ChartBuilder *builder, const State *state)
{
    const char *name = state->parent ? state->short_name : builder->chart.page->title;
    return shorten(builder->arena, name, TITLE_LIMIT);
}

static void add_block(ChartBuilder *builder, Box *box, const char *keyword, const Block *block)
{
    if (block->count == 0 || builder->options->no_actions) {
        return;
    }
    Caption line = {0};
    caption_add(builder->arena, &line, keyword);
    caption_add_effect(builder->arena, &line, block);
    PUSH(builder->arena, box->lines, line);
}

static Box *add_state_box(ChartBuilder *builder, Box *parent, const State *state)
{
    Box *box = add_box(builder, BOX_STATE, parent, state, place_of(state, PLACE_STATE));
    box->title = state->parent ? shorten(builder->arena, state->name, TITLE_LIMIT) : parent->title;
    if (state->submachine) {
        box->use = short_excerpt(builder->arena, state->use);
    }
    box->is_region =
        state->parent && state->parent->kind == STATE_PARALLEL && !state_is_history(state);
    add_block(builder, box, "entry", &state->entry);
    add_block(builder, box, "during", &state->during);
    add_block(builder, box, "exit", &state->exit);
    for (size_t i = 0; i < state->deferred.count; i++) {
        Caption line = {0};
        caption_add(builder->arena, &line, state->deferred.items[i]->name);
        caption_add(builder->arena, &line, "/ defer");
        PUSH(builder->arena, box->lines, line);
    }
    return box;
}

static void fill(ChartBuilder *builder, Box *box, const State *state, unsigned level)
{
    builder->shown[state->index] = box;
    if (level > 0 && level == builder->options->depth) {
        box->hidden_states = state->last - state->index;
        for (size_t i = state->index + 1; i <= state->last; i++) {
            builder->shown[i] = box;
        }
        return;
    }
    for (size_t i = 0; i < state->children.count; i++) {
        const State *child = state->children.items[i];
        fill(builder, add_state_box(builder, box, child), child, level + 1);
    }
}

/* The machine is drawn as a state only if it has something of its own to show. */
static bool needs_frame(const ChartBuilder *builder)
{
    const State *focus = builder->focus;
    size_t statements = focus->entry.count + focus->during.count + focus->exit.count;
    return focus->parent || focus->reactions.count > 0 || focus->deferred.count > 0 ||
           (statements > 0 && !builder->options->no_actions);
}

static bool in_focus(const ChartBuilder *builder, const State *state)
{
    return state_contains(builder->focus, state);
}

/* A state outside the focus gets its box when an arrow first needs one. */
static Box *box_for(ChartBuilder *builder, const State *state)
{
    Box **box = &builder->shown[state->index];
    if (!*box) {
        *box = add_box(builder, BOX_NEIGHBOUR, builder->chart.page, state,
                       place_of(state, PLACE_STATE));
        (*box)->title = name_of(builder, state);
    }
    return *box;
}

static void add_arrow(ChartBuilder *builder, Arrow draft)
{
    Arrow *arrow = NEW(builder->arena, Arrow);
    *arrow = draft;
    bool outwards = box_contains(arrow->to, arrow->from);
    const Box *outer = outwards ? arrow->to : arrow->from;
    arrow->leads_back = arrow->to->place < arrow->from->place;
    if ((outwards || box_contains(arrow->from, arrow->to)) && outer->children.count > 0) {
        chart_add_detour(&builder->chart, arrow, outer->parent, false, true);
    } else {
        chart_add_arrow(&builder->chart, arrow);
    }
}

/* A fork stands just outside the parallel that holds the targets, on the side of the source. */
static Box *add_fork(ChartBuilder *builder, const Box *from, BoxList targets)
{
    Box *common = targets.items[0];
    for (size_t i = 1; i < targets.count; i++) {
        while (!box_contains(common, targets.items[i])) {
            common = common->parent;
        }
    }
    const State *beside = common->parent ? common->state : builder->focus;
    ReadingPlace side = from->place <= place_of(beside, PLACE_STATE) ? PLACE_BEFORE : PLACE_AFTER;
    return add_box(builder, BOX_FORK, common->parent ? common->parent : common, beside,
                   place_of(beside, side));
}

static void note_folded_targets(ChartBuilder *builder, Arrow *arrow)
{
    Buffer names = {0};
    size_t count = 0;
    for (size_t i = 0; i < arrow->transition->targets.count; i++) {
        const State *target = arrow->transition->targets.items[i];
        if (box_for(builder, target)->state == target || ++count > TARGETS_NAMED + 1) {
            continue;
        }
        buffer_printf(&names, "%s%s", count == 1 ? "(to " : ", ",
                      count > TARGETS_NAMED ? "…" : name_of(builder, target));
    }
    if (count > 0) {
        buffer_add_char(&names, ')');
        caption_add(builder->arena, &arrow->caption, buffer_finish(&names, builder->arena));
    }
}

static void add_effect(const ChartBuilder *builder, Caption *caption, const Transition *transition)
{
    if (!builder->options->no_actions) {
        caption_add_effect(builder->arena, caption, &transition->effect);
    }
}

/* Completes an arrow that has its start, and leads it to the transition's targets. */
static void lead_to_targets(ChartBuilder *builder, Arrow arrow)
{
    const Transition *transition = arrow.transition;
    add_effect(builder, &arrow.caption, transition);
    if (transition->reenter) {
        caption_add(builder->arena, &arrow.caption, "(reenter)");
    }
    if (arrow.from->state != transition->source) {
        caption_add(
            builder->arena, &arrow.caption,
            arena_printf(builder->arena, "(from %s)", name_of(builder, transition->source)));
    }
    note_folded_targets(builder, &arrow);

    BoxList targets = {0};
    for (size_t i = 0; i < transition->targets.count; i++) {
        Box *target = box_for(builder, transition->targets.items[i]);
        bool repeated = false;
        for (size_t j = 0; target->hidden_states > 0 && j < targets.count; j++) {
            repeated = repeated || targets.items[j] == target;
        }
        if (!repeated) {
            PUSH(builder->arena, targets, target);
        }
    }
    if (targets.count > 1) {
        arrow.to = add_fork(builder, arrow.from, targets);
        add_arrow(builder, arrow);
        arrow = (Arrow){.from = arrow.to, .transition = transition, .taken = arrow.taken};
    }
    for (size_t i = 0; i < targets.count; i++) {
        arrow.to = targets.items[i];
        add_arrow(builder, arrow);
    }
}

static bool enters_focus(const ChartBuilder *builder, const Transition *transition)
{
    for (size_t i = 0; i < transition->targets.count; i++) {
        if (in_focus(builder, transition->targets.items[i])) {
            return true;
        }
    }
    return false;
}

/* The box that counts a transition in place of showing it, or NULL. */
static Box *hider_of(const ChartBuilder *builder, const Transition *transition)
{
    const State *source = transition->source;
    if (!in_focus(builder, source)) {
        bool leaves_focus = transition->domain && state_contains(source, builder->focus);
        return leaves_focus || enters_focus(builder, transition) ? NULL : builder->chart.page;
    }
    Box *box = builder->shown[source->index];
    if (box->hidden_states == 0) {
        return NULL;
    }
    bool stays_inside =
        transition->domain ? state_contains(box->state, transition->domain) : source != box->state;
    return stays_inside ? box : NULL;
}

static Box *start_of(ChartBuilder *builder, const Transition *transition)
{
    const State *source = transition->source;
    if (!in_focus(builder, source)) {
        return box_for(builder, enters_focus(builder, transition) ? source : builder->focus);
    }
    Box *box = builder->shown[source->index];
    if (transition->domain != source) {
        return box;
    }
    Box **any = &builder->any[source->index];
    if (!*any) {
        *any = add_box(builder, BOX_ANY, box, source, place_of(source, PLACE_ANY));
        (*any)->title = "any state";
    }
    return *any;
}

static void add_branch(ChartBuilder *builder, const Reaction *reaction, size_t branch,
                       unsigned priority)
{
    const Transition *transition = reaction->branches.items[branch];
    Caption caption = {.steps = builder->steps[transition->index]};
    Box *hider = hider_of(builder, transition);
    if (hider) {
        hider->hidden_transitions++;
        return;
    }
    caption_add_condition(builder->arena, &caption, reaction, branch, priority);
    if (transition->targets.count > 0) {
        lead_to_targets(builder, (Arrow){.from = start_of(builder, transition),
                                         .transition = transition,
                                         .caption = caption,
                                         .taken = caption.steps != NULL});
        return;
    }
    add_effect(builder, &caption, transition);
    if (transition->effect.count == 0) {
        caption_add(builder->arena, &caption, "/ (nothing)");
    }
    Box *box = builder->shown[transition->source->index];
    PUSH(builder->arena, box->lines, caption);
}

/* Adds `change` to the tally of each event that a reaction waits for, and returns the highest. */
static size_t tally(ChartBuilder *builder, const Reaction *reaction, size_t change)
{
    if (reaction->kind == TRIGGER_DONE) {
        return builder->waiters[reaction->done->index] += change;
    }
    size_t highest = 0;
    for (size_t i = 0; i < reaction->events.count; i++) {
        size_t count = builder->handlers[reaction->events.items[i]->index] += change;
        highest = count > highest ? count : highest;
    }
    return highest;
}

/* A picture has no source order, so reactions that compete are numbered. */
static void add_reactions(ChartBuilder *builder, const State *state)
{
    unsigned of_kind[TRIGGER_WHEN + 1] = {0};
    unsigned numbered[TRIGGER_WHEN + 1] = {0};
    for (size_t i = 0; i < state->reactions.count; i++) {
        of_kind[state->reactions.items[i]->kind]++;
        tally(builder, state->reactions.items[i], 1);
    }
    for (size_t i = 0; i < state->reactions.count; i++) {
        const Reaction *reaction = state->reactions.items[i];
        bool polled = reaction->kind == TRIGGER_WHEN || reaction->kind == TRIGGER_ALWAYS;
        size_t rivals = polled ? of_kind[reaction->kind] : tally(builder, reaction, 0);
        unsigned priority = rivals > 1 ? ++numbered[reaction->kind] : 0;
        for (size_t branch = 0; branch < reaction->branches.count; branch++) {
            add_branch(builder, reaction, branch, priority);
        }
    }
    for (size_t i = 0; i < state->reactions.count; i++) {
        tally(builder, state->reactions.items[i], (size_t)-1);
    }
}

/* A state's initial arrow, or a history's own. */
static void add_start(ChartBuilder *builder, const State *state)
{
    Arrow arrow = {.transition = state->initial};
    if (!in_focus(builder, state)) {
        if (!enters_focus(builder, state->initial)) {
            return;
        }
        arrow.from = box_for(builder, state);
        caption_add(builder->arena, &arrow.caption, "initial");
    } else {
        Box *box = builder->shown[state->index];
        if (box->hidden_states > 0) {
            return;
        }
        arrow.from = state_is_history(state) ? box
                                             : add_box(builder, BOX_INITIAL, box, state,
                                                       place_of(state, PLACE_INITIAL));
    }
    lead_to_targets(builder, arrow);
}

static void add_steps(ChartBuilder *builder, const DrawPath *path)
{
    for (size_t i = 0; i < path->steps.count; i++) {
        const DrawStep *step = &path->steps.items[i];
        Box *hider = hider_of(builder, step->transition);
        steps_add(builder->arena,
                  hider ? &hider->hidden_steps : &builder->steps[step->transition->index],
                  step->number);
    }
}

static void mark_states(ChartBuilder *builder, StateList states, bool active)
{
    for (size_t i = 0; i < states.count; i++) {
        for (Box *box = builder->shown[states.items[i]->index]; box; box = box->parent) {
            box->visited = true;
            box->active = active;
        }
    }
}

static const char *count_of(Arena *arena, size_t count, const char *noun)
{
    return arena_printf(arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static void add_hidden_count(Arena *arena, Box *box)
{
    if (box->hidden_states + box->hidden_transitions == 0) {
        return;
    }
    Caption line = {.steps = box->hidden_steps};
    caption_add(arena, &line,
                arena_printf(arena, "%s, %s %s", count_of(arena, box->hidden_states, "state"),
                             count_of(arena, box->hidden_transitions, "transition"),
                             box->kind == BOX_PAGE ? "elsewhere" : "inside"));
    PUSH(arena, box->lines, line);
}

static size_t count_undrawn_states(const ChartBuilder *builder, const Machine *machine)
{
    size_t count = 0;
    for (size_t i = 1; i < machine->states.count; i++) {
        count += builder->shown[i] == NULL;
    }
    return count;
}

Chart chart_build(Arena *arena, const Machine *machine, const DrawOptions *options)
{
    const State *root = machine->states.items[0];
    ChartBuilder builder = {
        .chart = {.arena = arena},
        .arena = arena,
        .options = options,
        .focus = options->focus ? options->focus : root,
        .shown = NEW_ARRAY(arena, Box *, machine->states.count),
        .any = NEW_ARRAY(arena, Box *, machine->states.count),
        .steps = NEW_ARRAY(arena, StepNumbers *, machine->transitions.count),
        .handlers = NEW_ARRAY(arena, size_t, machine->events.count),
        .waiters = NEW_ARRAY(arena, size_t, machine->states.count),
    };
    Box *page = builder.chart.page = add_box(&builder, BOX_PAGE, NULL, root, 0);
    page->title = shorten(arena, machine->name, TITLE_LIMIT);
    fill(&builder, needs_frame(&builder) ? add_state_box(&builder, page, builder.focus) : page,
         builder.focus, 0);

    if (options->path) {
        add_steps(&builder, options->path);
    }
    for (size_t i = 0; i < machine->states.count; i++) {
        if (machine->states.items[i]->initial) {
            add_start(&builder, machine->states.items[i]);
        }
        add_reactions(&builder, machine->states.items[i]);
    }
    if (options->path) {
        mark_states(&builder, options->path->visited, false);
        mark_states(&builder, options->path->active, true);
    }
    page->hidden_states = count_undrawn_states(&builder, machine);
    for (size_t i = 0; i < builder.chart.boxes.count; i++) {
        add_hidden_count(arena, builder.chart.boxes.items[i]);
    }
    if (builder.focus == root && needs_frame(&builder)) {
        page->title = NULL; /* the frame has it */
    }
    return builder.chart;
}
