/* Builds a chart: first a box for each state in view, then the transitions, and then the same for
 * each submachine that was folded. */
#include "draw/view.h"

static const char *quote_in(ChartBuilder *builder, const State *state, Span span, TextList *notes)
{
    return quote_source(&builder->quoter, builder->arena, state, span, notes);
}

static void add_block(ChartBuilder *builder, Box *box, const char *keyword, const Block *block)
{
    Block shown = {0};
    for (size_t i = 0; i < block->count && !builder->options->no_actions; i++) {
        const Span written = block->items[i]->span;
        if (written.source && view_shows(builder, box->state, written)) {
            PUSH(builder->arena, shown, block->items[i]);
        }
    }
    if (shown.count > 0) {
        Caption line = {0};
        caption_add(builder->arena, &line, keyword);
        caption_add_effect(&builder->quoter, &line, box->state, &shown);
        PUSH(builder->arena, box->lines, line);
    }
}

static void add_deferrals(ChartBuilder *builder, Box *box)
{
    const State *state = box->state;
    for (size_t i = 0; i < state->deferrals.count; i++) {
        if (view_shows(builder, state, state->deferrals.items[i])) {
            Caption line = {0};
            caption_add(builder->arena, &line,
                        quote_in(builder, state, state->deferrals.items[i], &line.notes));
            caption_add(builder->arena, &line, "/ defer");
            PUSH(builder->arena, box->lines, line);
        }
    }
}

/* They say how the parts are joined, so they are shown even where actions are not. */
static void add_connections(ChartBuilder *builder, Box *box)
{
    const State *use = box->state;
    for (size_t i = 0; i < use->connections.count; i++) {
        if (view_shows(builder, use, use->connections.items[i])) {
            Caption line = {0};
            caption_add_connection(&builder->quoter, &line, use, use->connections.items[i]);
            PUSH(builder->arena, box->lines, line);
        }
    }
}

/* The uses of the same submachine. */
static StateList *uses_like(ChartBuilder *builder, const State *use)
{
    const char *key = arena_printf(builder->arena, "%p:%lu", (const void *)use->definition.source,
                                   (unsigned long)use->definition.start);
    StateList *uses = map_get(&builder->uses, key);
    if (!uses) {
        uses = NEW(builder->arena, StateList);
        map_put(&builder->uses, builder->arena, key, uses);
    }
    return uses;
}

static Box *add_state_box(ChartBuilder *builder, Box *parent, const State *state)
{
    Arena *arena = builder->arena;
    Box *box = view_add_box(builder, BOX_STATE, parent, state, READING_STATE);
    builder->shown[state->index] = box;
    if (builder->in_definition && state == builder->focus) {
        box->title = shorten(arena, state->submachine, TITLE_LIMIT);
        box->use = quote_signature(arena, state);
        box->is_tile = true;
    } else {
        box->title = state->parent ? shorten(arena, state->name, TITLE_LIMIT) : parent->title;
        box->use = state->submachine ? quote_in(builder, state, state->use, &box->notes) : NULL;
        box->is_region =
            state->parent && state->parent->kind == STATE_PARALLEL && !state_is_history(state);
        box->is_tile = box->is_region || state == builder->focus;
    }
    box->is_folded_use =
        builder->options->fold_submachines && state->submachine && state != builder->focus;
    if (box->is_folded_use) {
        PUSH(arena, builder->folded, state);
    }
    add_connections(builder, box);
    add_block(builder, box, "entry", &state->entry);
    add_block(builder, box, "during", &state->during);
    add_block(builder, box, "exit", &state->exit);
    add_deferrals(builder, box);
    return box;
}

static void fill(ChartBuilder *builder, Box *box, const State *state, unsigned level)
{
    builder->shown[state->index] = box;
    const DrawOptions *options = builder->options;
    if (box->is_folded_use || (level > 0 && level == options->depth) ||
        (options->folded && options->folded[state->index])) {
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

/* The machine is drawn as a state only if it has something of its own to show, or has to be told
 * apart from its submachines. */
static bool needs_frame(const ChartBuilder *builder)
{
    const State *focus = builder->focus;
    size_t statements = focus->entry.count + focus->during.count + focus->exit.count;
    return focus->parent || focus->reactions.count > 0 || focus->deferred.count > 0 ||
           (statements > 0 && !builder->options->no_actions) || builder->uses.count > 0;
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
    Caption line = {.steps = box->hidden_steps};
    if (box->is_folded_use ? !line.steps : box->hidden_states + box->hidden_transitions == 0) {
        return;
    }
    caption_add(arena, &line,
                box->is_folded_use
                    ? "inside"
                    : arena_printf(arena, "%s, %s %s", count_of(arena, box->hidden_states, "state"),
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

static TextList claim_notes(ChartBuilder *builder, const State *state)
{
    const DocumentedClaims claims = builder->claims[state->index];
    TextList notes = {0};
    for (size_t i = 0; i < claims.count; i++) {
        if (view_shows(builder, state, claims.items[i]->span)) {
            PUSH(builder->arena, notes, claim_note(&builder->quoter, claims.items[i]));
        }
    }
    return notes;
}

static void add_tooltip(ChartBuilder *builder, Box *box, TextList constants)
{
    const State *state = box->state;
    const char *doc = state->parent ? state->doc : builder->quoter.machine->doc;
    if (builder->in_definition && state == builder->focus) {
        doc = state->definition_doc;
    }
    CaptionList captions = {0};
    PUSH(builder->arena, captions, (Caption){.notes = box->notes});
    PUSH(builder->arena, captions, (Caption){.notes = claim_notes(builder, state)});
    for (size_t i = 0; i < box->lines.count; i++) {
        PUSH(builder->arena, captions, box->lines.items[i]);
    }
    if (!state->parent) {
        PUSH(builder->arena, captions, (Caption){.notes = constants});
    }
    box->tooltip = tooltip_text(builder->arena, view_name(builder, state), doc, captions.items,
                                captions.count);
}

/* Completes the boxes from the `first` on, now that all is known of them. */
static void finish_boxes(ChartBuilder *builder, size_t first, TextList constants)
{
    for (size_t i = first; i < builder->chart.boxes.count; i++) {
        Box *box = builder->chart.boxes.items[i];
        add_hidden_count(builder->arena, box);
        if (box->kind == BOX_STATE || box->kind == BOX_NEIGHBOUR || box->kind == BOX_PAGE) {
            add_tooltip(builder, box, constants);
        }
    }
}

static void add_machine(ChartBuilder *builder, const Machine *machine)
{
    const DrawPath *path = builder->options->path;
    Box *page = builder->chart.page;
    fill(builder, needs_frame(builder) ? add_state_box(builder, page, builder->focus) : page,
         builder->focus, 0);
    if (path) {
        view_add_steps(builder, path);
    }
    for (size_t i = 0; i < machine->states.count; i++) {
        view_add_transitions(builder, machine->states.items[i]);
    }
    if (path) {
        mark_states(builder, path->visited, false);
        mark_states(builder, path->active, true);
    }
    page->hidden_states = count_undrawn_states(builder, machine);
    const TextList constants = quote_constants(builder->arena, machine);
    finish_boxes(builder, 0, constants);
    if (builder->options->legend) {
        builder->chart.legend = constants;
    }
    if (!builder->focus->parent && needs_frame(builder)) {
        page->title = NULL; /* the frame has it */
    }
}

/* Draws a submachine from one of its uses. That use was folded, so nothing in it is drawn yet. */
static void add_definition(ChartBuilder *builder, const Machine *machine, const State *use)
{
    StateList *uses = uses_like(builder, use);
    if (uses->count == 0) {
        return;
    }
    const size_t first = builder->chart.boxes.count;
    builder->in_definition = true;
    builder->focus = builder->quoter.definition = use;
    builder->quoter.uses = *uses;
    *uses = (StateList){0}; /* so that it is drawn once */
    fill(builder, add_state_box(builder, builder->chart.page, use), use, 0);
    for (size_t i = use->index; i <= use->last; i++) {
        view_add_transitions(builder, machine->states.items[i]);
    }
    finish_boxes(builder, first, (TextList){0});
}

/* An `assert` statement is left to the caption of its block. */
static void file_claim(ChartBuilder *builder, const Assertion *claim)
{
    if (claim->doc && claim->kind != ASSERT_STATEMENT) {
        PUSH(builder->arena, builder->claims[claim->state->index], claim);
    }
}

Chart chart_build(Arena *arena, const Machine *machine, const DrawOptions *options)
{
    const State *root = machine->states.items[0];
    ChartBuilder builder = {
        .chart = {.arena = arena},
        .arena = arena,
        .options = options,
        .quoter = quoter_new(arena, machine),
        .focus = options->focus ? options->focus : root,
        .shown = NEW_ARRAY(arena, Box *, machine->states.count),
        .claims = NEW_ARRAY(arena, DocumentedClaims, machine->states.count),
        .any = NEW_ARRAY(arena, Box *, machine->states.count),
        .steps = NEW_ARRAY(arena, StepNumbers *, machine->transitions.count),
        .handlers = NEW_ARRAY(arena, size_t, machine->events.count),
        .waiters = NEW_ARRAY(arena, size_t, machine->states.count),
    };
    for (size_t i = 0; options->fold_submachines && i < machine->states.count; i++) {
        const State *state = machine->states.items[i];
        if (state->submachine) {
            StateList *uses = uses_like(&builder, state);
            PUSH(arena, *uses, state);
        }
    }
    for (size_t i = 0; i < machine->assertions.count; i++) {
        file_claim(&builder, machine->assertions.items[i]);
    }
    for (size_t i = 0; i < machine->assumptions.count; i++) {
        file_claim(&builder, machine->assumptions.items[i]);
    }
    builder.chart.page = chart_add_box(&builder.chart, BOX_PAGE, NULL, root);
    builder.chart.page->title = shorten(arena, machine->name, TITLE_LIMIT);
    add_machine(&builder, machine);
    /* The list grows as definitions are drawn, since those may hold uses too. */
    for (size_t i = 0; i < builder.folded.count; i++) {
        add_definition(&builder, machine, builder.folded.items[i]);
    }
    return builder.chart;
}
