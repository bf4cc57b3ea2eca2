/* Runs the passes over a diagram, and puts the machine together: declarations first, then states.
 */
#include "import/diagram/translation.h"

#include "import/statesmith/statesmith.h"

/* Every later walk over the parents recurses or loops as deep as this allows. */
static bool check_depth(Diagram *diagram)
{
    for (size_t i = 0; i < diagram->vertices.count; i++) {
        const Vertex *vertex = diagram->vertices.items[i];
        size_t depth = 0;
        for (const Vertex *outer = vertex; outer->parent && !vertex->is_removed;
             outer = outer->parent) {
            if (++depth > STATE_DEPTH_LIMIT + (vertex->kind >= VERTEX_INITIAL)) {
                diagram_refuse_depth(diagram, vertex->span);
                return false;
            }
        }
    }
    return true;
}

static void append_items(DiagramTranslation *translation, Item *item, ItemList items)
{
    for (size_t i = 0; i < items.count; i++) {
        PUSH(translation->arena, item->items, items.items[i]);
    }
}

static void add_initial(DiagramTranslation *translation, const Vertex *vertex, Item *state)
{
    Vertex *first = vertex->kind == VERTEX_STATE ? vertex_first_state(vertex) : NULL;
    const Edge implied = {.source = first, .target = first, .span = vertex->span};
    if (vertex->initial || (first && first != vertex->children.items[0])) {
        const Edge *edge = vertex->initial ? vertex->initial : &implied;
        Item *initial = build_edge_item(translation, ITEM_INITIAL, edge);
        const BranchNode branch = translate_branch(translation, edge);
        PUSH(translation->arena, initial->branches, branch);
        PUSH(translation->arena, state->items, initial);
    }
}

static void add_branches(DiagramTranslation *translation, const Vertex *vertex, Item *item)
{
    Arena *arena = translation->arena;
    sort_edges(vertex->outgoing);
    for (size_t i = 0; i < vertex->outgoing.count; i++) {
        Edge *edge = vertex->outgoing.items[i];
        BranchNode branch = translate_branch(translation, edge);
        for (size_t j = 0; j < edge->comments.count; j++) {
            PUSH(arena, edge->notes, edge->comments.items[j]);
        }
        const char *doc = join_comment(translation, edge->notes);
        if (vertex->kind == VERTEX_CHOICE) {
            branch.doc = doc;
        } else if (doc) {
            item->doc = item->doc ? arena_printf(arena, "%s\n%s", item->doc, doc) : doc;
        }
        PUSH(arena, item->branches, branch);
    }
}

static void add_members(DiagramTranslation *translation, Vertex *vertex, Item *state)
{
    static const ItemKind kinds[] = {
        [VERTEX_STATE] = ITEM_STATE,     [VERTEX_PARALLEL] = ITEM_PARALLEL,
        [VERTEX_FINAL] = ITEM_FINAL,     [VERTEX_CHOICE] = ITEM_CHOICE,
        [VERTEX_HISTORY] = ITEM_HISTORY, [VERTEX_DEEP_HISTORY] = ITEM_DEEP_HISTORY,
    };
    TreeBuilder *builder = translation->builder;
    builder->depth++;
    /* Inner states go first, because they decide what further events this one must handle. */
    ItemList children = {0};
    for (size_t i = 0; i < vertex->children.count && builder_spend(builder, 0, vertex->span); i++) {
        Vertex *child = vertex->children.items[i];
        if (child->kind == VERTEX_INITIAL) {
            continue;
        }
        Item *item = build_item(builder, kinds[child->kind], child->name, child->span);
        item->doc = join_comment(translation, child->notes);
        item->comment = join_comment(translation, child->comments);
        if (vertex_branches(child)) {
            add_branches(translation, child, item);
        } else {
            add_members(translation, child, item);
        }
        PUSH(translation->arena, children, item);
    }
    add_initial(translation, vertex, state);
    translate_behaviours(translation, vertex, state);
    append_items(translation, state, children);
    builder->depth--;
}

static void declare_events(DiagramTranslation *translation, Item *machine)
{
    /* Those with no comment go first, so that they can share a declaration. */
    for (int group = 0; group < 3; group++) {
        bool continues = false;
        for (size_t i = 0; i < translation->events.count; i++) {
            const DiagramEvent *event = translation->events.items[i];
            if (group != (event->is_private ? 2 : event->text != NULL)) {
                continue;
            }
            Item *item = build_named_item(translation->builder, ITEM_EVENT, event->name,
                                          event->text, event->span);
            item->is_private = event->is_private;
            item->continues = continues && !item->doc;
            if (event->is_private && !continues) {
                item->comment = "Each of these passes an event on to the next behaviour for it.";
            }
            continues = !item->doc;
            PUSH(translation->arena, machine->items, item);
        }
    }
}

static Item *build_machine(DiagramTranslation *translation, const ImportOptions *options)
{
    TreeBuilder *builder = translation->builder;
    Vertex *root = translation->diagram->root;
    const char *wanted = root->id ? root->id : options->name;
    const char *name = name_claim(translation->arena, &(NameScope){.kind = NAME_MACHINE}, wanted);
    Item *machine = build_item(builder, ITEM_MACHINE, name, root->span);
    machine->doc = join_comment(translation, root->notes);
    machine->comment = join_comment(translation, root->comments);

    Item members = {0};
    add_members(translation, root, &members);
    for (size_t i = 0; i < options->events.count; i++) {
        event_for(translation, options->events.items[i], root->span);
    }
    if (translation->needs_microseconds) {
        PUSH(translation->arena, machine->items, build_microsecond_clock(builder, root->span));
    }
    statesmith_add_queue(translation, machine);
    append_items(translation, machine, translation->types);
    append_items(translation, machine, translation->data);
    declare_events(translation, machine);
    append_items(translation, machine, translation->stand_ins.items);
    append_items(translation, machine, members.items);
    return machine;
}

/* A box that stands for its parent has given way to it by now, and that may be the machine. */
static void check_targets(const Diagram *diagram)
{
    const EdgeList edges = diagram->root->incoming;
    for (size_t i = 0; i < edges.count; i++) {
        report_error(diagram->diagnostics, edges.items[i]->span,
                     "this arrow leads to the machine itself; draw it to one of its states");
    }
}

static void check_states(DiagramTranslation *translation)
{
    const Vertex *root = translation->diagram->root;
    if (!vertex_first_state(root)) {
        report_error(translation->diagnostics, root->span, "the diagram has no states");
    }
}

static void check_new_depth(DiagramTranslation *translation)
{
    check_depth(translation->diagram);
}

Tree *diagram_translate(Diagram *diagram, const ImportOptions *options)
{
    static void (*const passes[])(DiagramTranslation *) = {
        read_labels,
        form_regions,
        lower_bars,
        check_new_depth,
        statesmith_keep_points,
        splice_points,
        settle_finals,
        settle_initials,
        statesmith_make_local,
        settle_pseudostates,
        check_states,
        name_vertices,
        statesmith_lower_histories,
        break_runaways,
        name_events,
    };
    Arena *arena = diagram->arena;
    Diagnostics *diagnostics = diagram->diagnostics;
    if (diagnostics->errors || !check_depth(diagram)) {
        return NULL;
    }
    TreeBuilder builder = {.arena = arena, .diagnostics = diagnostics};
    DiagramTranslation translation = {.arena = arena,
                                      .diagnostics = diagnostics,
                                      .diagram = diagram,
                                      .builder = &builder,
                                      .stand_ins = stand_ins_new(&builder),
                                      .event_names.kind = NAME_EVENT,
                                      .value_names.kind = NAME_VAR};
    diagram_index(diagram);
    if (diagram->dialect == DIALECT_OWN) {
        undo_own_drawing(&translation);
    } else if (statesmith_recognise(diagram)) {
        statesmith_prepare(&translation, options);
    }
    check_targets(diagram);
    for (size_t i = 0; i < COUNT_OF(passes) && !diagnostics->errors; i++) {
        passes[i](&translation);
    }
    Item *machine = diagnostics->errors ? NULL : build_machine(&translation, options);
    if (!machine || !builder_has_room(&builder, diagram->root->span) || diagnostics->errors) {
        return NULL;
    }
    Tree *tree = NEW(arena, Tree);
    tree->source = diagram->root->span.source;
    statesmith_add_c(&translation, tree);
    PUSH(arena, tree->items, machine);
    return tree;
}
