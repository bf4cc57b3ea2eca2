/* Forks and joins. The language has neither, but the usual shapes are a `parallel`: a fork enters
 * its regions, and a join is its `done`. Any other shape is an error, as no guess would be safe. */
#include "import/diagram/translation.h"

/* Each fork walks the states between itself and its join, so their number bounds the work. */
enum { BAR_LIMIT = 256 };

typedef struct ForkWalk {
    DiagramTranslation *translation;
    Vertex *fork;
    Vertex *join;
    Vertex *region;     /* that the walk is filling */
    VertexList members; /* of all its regions */
    Map regions;        /* of each member, by its index */
    Vertex *culprit;    /* the first vertex that does not fit */
} ForkWalk;

static void lower_fork(DiagramTranslation *translation, Vertex *fork, unsigned depth);

static bool is_fork(const Vertex *vertex)
{
    return vertex->kind == VERTEX_BAR && vertex->outgoing.count > 1;
}

static bool is_join(const Vertex *vertex)
{
    return vertex->kind == VERTEX_BAR && !vertex->is_removed && vertex->outgoing.count <= 1 &&
           vertex->incoming.count > 1;
}

static Vertex *end_of(const Edge *edge, bool at_source)
{
    return at_source ? edge->source : edge->target;
}

/* The parallel that has one end of each edge in a region, and not all in the same; or NULL. */
static Vertex *common_parallel(EdgeList edges, bool at_source)
{
    Vertex *common = end_of(edges.items[0], at_source);
    for (size_t i = 1; i < edges.count; i++) {
        while (!vertex_contains(common, end_of(edges.items[i], at_source))) {
            common = common->parent;
        }
    }
    for (size_t i = 0; i < edges.count; i++) {
        const Vertex *region = vertex_child_toward(common, end_of(edges.items[i], at_source));
        if (!region || !vertex_is_state(region)) {
            return NULL;
        }
    }
    return common->kind == VERTEX_PARALLEL ? common : NULL;
}

static void keep_as_note(DiagramTranslation *translation, Edge *edge, Edge *keeper)
{
    if (edge->label.kind != LABEL_NONE) {
        report_loss(translation->diagnostics, "label", edge->span,
                    "a fork takes all its arrows at once, so this label is only a comment");
        PUSH(translation->arena, keeper->notes, edge->text);
        edge->label = (Label){.action = edge->label.action};
    }
}

/* A fork into regions that are drawn is one arrow with several targets. */
static bool gather_targets(DiagramTranslation *translation, Vertex *fork)
{
    Arena *arena = translation->arena;
    const Vertex *parallel = common_parallel(fork->outgoing, false);
    Map entered = {0};
    for (size_t i = 0; parallel && i < fork->outgoing.count; i++) {
        Vertex *region = vertex_child_toward(parallel, fork->outgoing.items[i]->target);
        const char *key = arena_printf(arena, "%zu", region->index);
        if (map_get(&entered, key) || fork->outgoing.items[i]->target->kind >= VERTEX_INITIAL) {
            return false;
        }
        map_put(&entered, arena, key, region);
    }
    Edge *first = fork->outgoing.items[0];
    PhraseList actions = {0};
    for (size_t i = 0; parallel && i < fork->outgoing.count; i++) {
        Edge *edge = fork->outgoing.items[i];
        keep_as_note(translation, edge, first);
        if (edge->label.action) {
            PUSH(arena, actions, edge->label.action);
        }
        if (i > 0) {
            PUSH(arena, first->more_targets, edge->target);
            edge->is_removed = true;
        }
    }
    if (parallel) {
        first->label.action = phrase_join(arena, actions, ";\n");
        fork->kind = VERTEX_WAYPOINT;
    }
    return parallel != NULL;
}

static void lower_join(DiagramTranslation *translation, Vertex *join)
{
    Diagram *diagram = translation->diagram;
    Vertex *parallel = common_parallel(join->incoming, true);
    for (size_t i = 0; parallel && i < join->incoming.count; i++) {
        Edge *edge = join->incoming.items[i];
        Vertex *region = vertex_child_toward(parallel, edge->source);
        if (region == edge->source || region->kind != VERTEX_STATE) {
            parallel = NULL;
            break;
        }
        edge->target = vertex_child(region, VERTEX_FINAL);
        if (!edge->target) {
            edge->target = diagram_add_vertex(diagram, VERTEX_FINAL, region, join->span);
            const char *name = edge->source->id ? edge->source->id : edge->source->title;
            edge->target->title = name ? arena_printf(diagram->arena, "%s done", name) : NULL;
        }
    }
    if (!parallel || !vertex_can_finish(parallel)) {
        report_error(translation->diagnostics, join->span,
                     "a join needs an arrow from each branch of one fork, or from each region of "
                     "one state, and no others");
        return;
    }
    /* The join stays as a state if the machine must wait there for something more. */
    Edge *onward = join->outgoing.count == 1 ? join->outgoing.items[0] : NULL;
    if (onward && onward->label.kind == LABEL_NONE) {
        onward->source = parallel;
        join->is_removed = true;
    } else {
        join->kind = VERTEX_STATE;
        onward = diagram_add_edge(diagram, parallel, join, "", join->span);
    }
    onward->label.kind = LABEL_DONE;
    PUSH(diagram->arena, parallel->outgoing, onward);
}

static Vertex *region_of(ForkWalk *walk, Vertex *vertex)
{
    const Vertex *member = vertex_child_toward(walk->fork->parent, vertex);
    char key[32];
    snprintf(key, sizeof key, "%zu", member ? member->index : 0);
    return map_get(&walk->regions, key);
}

/* Follows an arrow from the branch that is being walked. */
static void reach(ForkWalk *walk, Vertex *target)
{
    Arena *arena = walk->translation->arena;
    Vertex *member = vertex_child_toward(walk->fork->parent, target);
    if (!member || member == walk->fork || member->kind == VERTEX_FINAL) {
        return;
    }
    const Vertex *region = region_of(walk, member);
    if (is_join(member) && (!walk->join || walk->join == member)) {
        walk->join = member;
    } else if (is_join(member) || (region && region != walk->region)) {
        walk->culprit = walk->culprit ? walk->culprit : member;
    } else if (!region) {
        map_put(&walk->regions, arena, arena_printf(arena, "%zu", member->index), walk->region);
        PUSH(arena, walk->members, member);
    }
}

static void follow_arrows(ForkWalk *walk, const Vertex *vertex)
{
    for (size_t i = 0; i < vertex->outgoing.count; i++) {
        reach(walk, vertex->outgoing.items[i]->target);
    }
    for (size_t i = 0; i < vertex->children.count; i++) {
        if (vertex->children.items[i]->parent == vertex) {
            follow_arrows(walk, vertex->children.items[i]);
        }
    }
}

static void check_entrances(ForkWalk *walk, Vertex *member)
{
    for (size_t i = 0; i < member->incoming.count && !walk->culprit; i++) {
        Vertex *source = member->incoming.items[i]->source;
        if (source != walk->fork && region_of(walk, source) != region_of(walk, member)) {
            walk->culprit = member;
        }
    }
}

static void walk_branches(ForkWalk *walk, VertexList regions, unsigned depth)
{
    DiagramTranslation *translation = walk->translation;
    size_t next = 0;
    for (size_t i = 0; i < regions.count; i++) {
        walk->region = regions.items[i];
        reach(walk, walk->fork->outgoing.items[i]->target);
        if (next == walk->members.count && !walk->culprit) {
            walk->culprit = walk->fork->outgoing.items[i]->target;
        }
        for (; next < walk->members.count && !translation->diagnostics->errors; next++) {
            Vertex *member = walk->members.items[next];
            if (is_fork(member)) {
                lower_fork(translation, member, depth + 1);
            }
            follow_arrows(walk, member);
        }
    }
    for (size_t i = 0; i < walk->members.count; i++) {
        check_entrances(walk, walk->members.items[i]);
    }
}

/* The fork itself becomes the parallel, so the arrows that lead to it stay as they are. */
static void lower_fork(DiagramTranslation *translation, Vertex *fork, unsigned depth)
{
    Diagram *diagram = translation->diagram;
    if (depth > STATE_DEPTH_LIMIT / 2) {
        diagram_refuse_depth(diagram, fork->span);
        return;
    }
    if (gather_targets(translation, fork)) {
        return;
    }
    fork->kind = VERTEX_PARALLEL;
    VertexList regions = {0};
    for (size_t i = 0; i < fork->outgoing.count; i++) {
        PUSH(diagram->arena, regions, diagram_add_vertex(diagram, VERTEX_STATE, fork, fork->span));
        regions.items[i]->is_region = true;
    }
    ForkWalk walk = {.translation = translation, .fork = fork};
    walk_branches(&walk, regions, depth);
    if (translation->diagnostics->errors) {
        return;
    }
    if (walk.culprit || !walk.join) {
        report_error(translation->diagnostics, fork->span,
                     "the branches of a fork must stay apart until they all meet in one join");
        if (walk.culprit) {
            report_note(translation->diagnostics, walk.culprit->span,
                        "%s does not belong to one branch alone",
                        vertex_describe(diagram->arena, walk.culprit));
        }
        return;
    }
    for (size_t i = 0; i < walk.members.count; i++) {
        Vertex *region = region_of(&walk, walk.members.items[i]);
        walk.members.items[i]->parent = region;
        PUSH(diagram->arena, region->children, walk.members.items[i]);
    }
    for (size_t i = 0; i < regions.count; i++) {
        Edge *edge = fork->outgoing.items[i];
        keep_as_note(translation, edge, edge);
        edge->source = diagram_add_vertex(diagram, VERTEX_INITIAL, regions.items[i], fork->span);
    }
    fork->outgoing = (EdgeList){0};
    lower_join(translation, walk.join);
}

void lower_bars(DiagramTranslation *translation)
{
    Diagram *diagram = translation->diagram;
    VertexList bars = {0};
    for (size_t i = 0; i < diagram->vertices.count; i++) {
        Vertex *vertex = diagram->vertices.items[i];
        if (vertex->kind == VERTEX_BAR && !vertex->is_removed) {
            PUSH(diagram->arena, bars, vertex);
        }
    }
    if (bars.count > BAR_LIMIT) {
        report_error(translation->diagnostics, bars.items[BAR_LIMIT]->span,
                     "the diagram has over %d forks and joins", BAR_LIMIT);
    }
    for (size_t i = 0; i < bars.count && !translation->diagnostics->errors; i++) {
        if (is_fork(bars.items[i])) {
            lower_fork(translation, bars.items[i], 0);
        }
    }
    for (size_t i = 0; i < bars.count && !translation->diagnostics->errors; i++) {
        if (is_join(bars.items[i])) {
            lower_join(translation, bars.items[i]);
        } else if (bars.items[i]->kind == VERTEX_BAR) {
            bars.items[i]->kind = VERTEX_WAYPOINT;
        }
    }
    diagram_index(diagram);
}
