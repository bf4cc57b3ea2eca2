/* Graphviz aims every edge at the middle of its node, so two that come from much the same direction
 * meet at the border, and one's arrowhead seems to be the other's. Where a side of a state has both
 * heads and tails, each therefore gets a port of its own.
 *
 * Ports stand in a fixed order, which must suit the places of the other ends or the edges cross. So
 * the graph is first put in order here, and Graphviz then follows the ports. */
#include "draw/layout.h"

#include "draw/ranks.h"

/* Past this many nodes the ports stay in source order, which keeps the work linear. */
enum { SORTED_NODE_LIMIT = 50000 };

/* One end of an edge, on the side of a box. */
typedef struct PortDraft {
    const RankedNode *towards; /* the next node along the edge; NULL if ranks are not sorted */
    size_t arrow;
    bool is_head;
} PortDraft;

typedef VECTOR(PortDraft) PortDraftList;

typedef struct PortPlanner {
    Arena *arena;
    const Chart *chart;
    Layout *layout;
    RankedNode *boxes;
    PortDraftList *drafts[SIDES]; /* by box */
} PortPlanner;

static void rank_boxes(PortPlanner *planner)
{
    const Chart *chart = planner->chart;
    const Layout *layout = planner->layout;
    RankEdgeList edges = {0};
    for (size_t i = 0; i < chart->arrows.count; i++) {
        const Route *route = &layout->routes[i];
        PUSH(planner->arena, edges,
             ((RankEdge){route->upper.node->index, route->lower.node->index, route->length}));
    }
    for (size_t i = 0; i < layout->struts.count; i++) {
        const Strut *strut = &layout->struts.items[i];
        PUSH(planner->arena, edges, ((RankEdge){strut->upper->index, strut->lower->index, 1}));
    }
    for (size_t i = 0; i < chart->boxes.count; i++) {
        const Box *anchor = chart->boxes.items[i]->level_with;
        if (anchor) {
            PUSH(planner->arena, edges, ((RankEdge){anchor->index, i, 0}));
        }
    }
    const size_t *ranks = ranks_assign(planner->arena, chart->boxes.count, edges);
    for (size_t i = 0; i < chart->boxes.count; i++) {
        planner->boxes[i].rank = ranks[i];
    }
    for (size_t i = 0; i < edges.count; i++) {
        const size_t upper = ranks[edges.items[i].upper];
        const size_t lower = ranks[edges.items[i].lower];
        planner->layout->size += lower > upper ? lower - upper : 0;
    }
}

static void add_edge(PortPlanner *planner, size_t index)
{
    const Arrow *arrow = planner->chart->arrows.items[index];
    const Route *route = &planner->layout->routes[index];
    RankedNode *upper = &planner->boxes[route->upper.node->index];
    RankedNode *lower = &planner->boxes[route->lower.node->index];
    if (upper == lower) {
        return;
    }
    PortDraft below = {.arrow = index, .is_head = arrow->leads_back};
    PortDraft above = {.arrow = index, .is_head = !arrow->leads_back};
    if (planner->layout->size <= SORTED_NODE_LIMIT && upper->rank < lower->rank) {
        above.towards = ordering_join(planner->arena, upper, lower);
        const RankedNodeList children = upper->neighbours[SIDE_BELOW];
        below.towards = children.items[children.count - 1];
    }
    /* An arrow at a box with children ends at that box's border, and never reaches its node. */
    if (route->upper.node == arrow_upper(arrow)) {
        PUSH(planner->arena, planner->drafts[SIDE_BELOW][route->upper.node->index], below);
    }
    if (route->lower.node == arrow_lower(arrow)) {
        PUSH(planner->arena, planner->drafts[SIDE_ABOVE][route->lower.node->index], above);
    }
}

static int compare_drafts(const void *left, const void *right)
{
    const PortDraft *a = left;
    const PortDraft *b = right;
    const size_t first = a->towards ? a->towards->position : 0;
    const size_t second = b->towards ? b->towards->position : 0;
    return first != second ? (first > second) - (first < second)
                           : (a->arrow > b->arrow) - (a->arrow < b->arrow);
}

static void number_ports(const PortPlanner *planner, const Box *box, BoxSide side)
{
    const PortDraftList drafts = planner->drafts[side][box->index];
    size_t heads = 0;
    for (size_t i = 0; i < drafts.count; i++) {
        heads += drafts.items[i].is_head;
    }
    if (heads == 0 || heads == drafts.count) {
        return;
    }
    qsort(drafts.items, drafts.count, sizeof(PortDraft), compare_drafts);
    planner->layout->ports[side][box->index] = drafts.count;
    for (size_t i = 0; i < drafts.count; i++) {
        Route *route = &planner->layout->routes[drafts.items[i].arrow];
        (side == SIDE_BELOW ? &route->upper : &route->lower)->port = i + 1;
    }
}

void ports_assign(const Chart *chart, Layout *layout)
{
    Arena scratch = {0};
    const size_t count = chart->boxes.count;
    PortPlanner planner = {.arena = &scratch,
                           .chart = chart,
                           .layout = layout,
                           .boxes = NEW_ARRAY(&scratch, RankedNode, count)};
    for (BoxSide side = SIDE_ABOVE; side < SIDES; side++) {
        planner.drafts[side] = NEW_ARRAY(&scratch, PortDraftList, count);
        layout->ports[side] = NEW_ARRAY(chart->arena, size_t, count);
    }
    rank_boxes(&planner);
    for (size_t i = 0; i < chart->arrows.count; i++) {
        add_edge(&planner, i);
    }
    ordering_sort(&scratch, planner.boxes, count);
    for (size_t i = 0; i < count; i++) {
        const Box *box = chart->boxes.items[i];
        if (box->kind == BOX_STATE || box->kind == BOX_NEIGHBOUR) {
            number_ports(&planner, box, SIDE_ABOVE);
            number_ports(&planner, box, SIDE_BELOW);
        }
    }
    arena_free(&scratch);
}
