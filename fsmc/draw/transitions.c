/* Adds each transition to a chart as an arrow, a line in its state, or one more in a count of what
 * is hidden. */
#include "draw/view.h"

enum { TARGETS_NAMED = 4 };

typedef VECTOR(const Reaction *) ReactionList;

const char *view_name(const ChartBuilder *builder, const State *state)
{
    const char *name = state->parent ? state->short_name : builder->quoter.machine->name;
    if (builder->in_definition) {
        const Box *box = builder->shown[state->index];
        name = state == builder->focus ? state->submachine : state->name;
        if (box->is_folded_use && box->state != state) {
            name = arena_printf(builder->arena, "%s.%s", box->title,
                                shorten(builder->arena, name, TITLE_LIMIT));
        }
    }
    return shorten(builder->arena, name, TITLE_LIMIT);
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
        *box = view_add_box(builder, BOX_NEIGHBOUR, builder->chart.page, state, READING_STATE);
        (*box)->title = view_name(builder, state);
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
    ReadingPlace side =
        from->place <= place_of(beside, READING_STATE) ? READING_BEFORE : READING_AFTER;
    return view_add_box(builder, BOX_FORK, common->parent ? common->parent : common, beside, side);
}

static void note_folded_targets(ChartBuilder *builder, Caption *caption,
                                const Transition *transition)
{
    Buffer names = {0};
    size_t count = 0;
    for (size_t i = 0; i < transition->targets.count; i++) {
        const State *target = transition->targets.items[i];
        if (box_for(builder, target)->state == target || ++count > TARGETS_NAMED + 1) {
            continue;
        }
        buffer_printf(&names, "%s%s", count == 1 ? "(to " : ", ",
                      count > TARGETS_NAMED ? "…" : view_name(builder, target));
    }
    if (count > 0) {
        buffer_add_char(&names, ')');
        caption_add(builder->arena, caption, buffer_finish(&names, builder->arena));
    }
}

static void add_effect(ChartBuilder *builder, Caption *caption, const Transition *transition)
{
    if (!builder->options->no_actions) {
        caption_add_effect(&builder->quoter, caption, transition->source, &transition->effect);
    }
}

/* Names the ends of the transition itself, since those of an arrow may only stand in for them. */
static const char *arrow_tooltip(const ChartBuilder *builder, const Arrow *arrow)
{
    const Transition *transition = arrow->transition;
    const bool is_initial = !transition->reaction && !state_is_history(transition->source);
    const char *heading =
        arena_printf(builder->arena, "%s → %s%s",
                     is_initial ? "initial" : view_name(builder, transition->source),
                     view_name(builder, transition->targets.items[0]),
                     transition->targets.count > 1 ? ", …" : "");
    return tooltip_text(builder->arena, heading, transition->doc, &arrow->caption, 1);
}

/* Adds a transition that stays inside its box as a line of text. */
static void add_line(ChartBuilder *builder, Caption line, const Transition *transition)
{
    Arena *arena = builder->arena;
    if (transition->doc) {
        const char *doc = shorten(arena, transition->doc, QUOTE_LIMIT);
        PUSH(arena, line.notes, arena_printf(arena, "%s: %s", line.phrases.items[0], doc));
    }
    add_effect(builder, &line, transition);
    if (transition->effect.count == 0 && transition->targets.count == 0) {
        caption_add(arena, &line, "/ (nothing)");
    }
    note_folded_targets(builder, &line, transition);
    Box *box = builder->shown[transition->source->index];
    line.transition = transition->reaction && !box->in_definition ? transition : NULL;
    PUSH(arena, box->lines, line);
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
            arena_printf(builder->arena, "(from %s)", view_name(builder, transition->source)));
    }
    note_folded_targets(builder, &arrow.caption, transition);
    arrow.tooltip = arrow_tooltip(builder, &arrow);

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
        arrow.to->transition = transition;
        add_arrow(builder, arrow);
        arrow = (Arrow){.from = arrow.to,
                        .transition = transition,
                        .tooltip = arrow.tooltip,
                        .taken = arrow.taken};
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
    if (box->is_folded_use) {
        return source == box->state && view_shows(builder, source, transition->span) ? NULL : box;
    }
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
        *any = view_add_box(builder, BOX_ANY, box, source, READING_ANY);
        (*any)->title = "any state";
        (*any)->tooltip =
            arena_printf(builder->arena, "anywhere in %s", view_name(builder, source));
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
    caption_add_condition(&builder->quoter, &caption, reaction, branch, priority);
    const State *source = transition->source;
    if (transition->targets.count == 0 ||
        (in_focus(builder, source) && builder->shown[source->index]->is_folded_use &&
         transition->domain && state_contains(source, transition->domain))) {
        add_line(builder, caption, transition);
        return;
    }
    lead_to_targets(builder, (Arrow){.from = start_of(builder, transition),
                                     .transition = transition,
                                     .caption = caption,
                                     .taken = caption.steps != NULL});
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
static void add_reactions(ChartBuilder *builder, ReactionList reactions)
{
    unsigned of_kind[TRIGGER_WHEN + 1] = {0};
    unsigned numbered[TRIGGER_WHEN + 1] = {0};
    for (size_t i = 0; i < reactions.count; i++) {
        of_kind[reactions.items[i]->kind]++;
        tally(builder, reactions.items[i], 1);
    }
    for (size_t i = 0; i < reactions.count; i++) {
        const Reaction *reaction = reactions.items[i];
        bool polled = reaction->kind == TRIGGER_WHEN || reaction->kind == TRIGGER_ALWAYS;
        size_t rivals = polled ? of_kind[reaction->kind] : tally(builder, reaction, 0);
        unsigned priority = rivals > 1 ? ++numbered[reaction->kind] : 0;
        for (size_t branch = 0; branch < reaction->branches.count; branch++) {
            add_branch(builder, reaction, branch, priority);
        }
    }
    for (size_t i = 0; i < reactions.count; i++) {
        tally(builder, reactions.items[i], (size_t)-1);
    }
}

/* What a submachine does if its use gives no `initial`. */
static const Transition *default_initial(Arena *arena, const State *use)
{
    const State *const *child = use->children.items;
    while (state_is_history(*child)) {
        child++;
    }
    Transition *initial = NEW(arena, Transition);
    initial->source = use;
    PUSH(arena, initial->targets, *child);
    return initial;
}

/* A state's initial arrow, or a history's own. */
static void add_start(ChartBuilder *builder, const State *state)
{
    Arrow arrow = {.transition = state->initial};
    Box *box = builder->shown[state->index];
    const Span written = state->initial->span;
    const bool is_shown = written.source && view_shows(builder, state, written);
    if (!in_focus(builder, state)) {
        if (!enters_focus(builder, state->initial)) {
            return;
        }
        arrow.from = box_for(builder, state);
        caption_add(builder->arena, &arrow.caption, "initial");
    } else if (box->hidden_states > 0) {
        if (box->is_folded_use && box->state == state && is_shown) {
            caption_add(builder->arena, &arrow.caption, "initial");
            add_line(builder, arrow.caption, state->initial);
        }
        return;
    } else if (state_is_history(state)) {
        arrow.from = box;
    } else {
        arrow.from = view_add_box(builder, BOX_INITIAL, box, state, READING_INITIAL);
        arrow.transition =
            is_shown || !written.source ? state->initial : default_initial(builder->arena, state);
    }
    lead_to_targets(builder, arrow);
}

void view_add_steps(ChartBuilder *builder, const DrawPath *path)
{
    for (size_t i = 0; i < path->steps.count; i++) {
        const DrawStep *step = &path->steps.items[i];
        Box *hider = hider_of(builder, step->transition);
        steps_add(builder->arena,
                  hider ? &hider->hidden_steps : &builder->steps[step->transition->index],
                  step->number);
    }
}

void view_add_transitions(ChartBuilder *builder, const State *state)
{
    if (state->initial) {
        add_start(builder, state);
    }
    ReactionList shown = {0};
    for (size_t i = 0; i < state->reactions.count; i++) {
        if (view_shows(builder, state, state->reactions.items[i]->span)) {
            PUSH(builder->arena, shown, state->reactions.items[i]);
        }
    }
    add_reactions(builder, shown);
}
