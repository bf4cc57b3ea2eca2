/* Every edge and strut runs from an earlier place to a later one, so Graphviz has no cycle to
 * break, and states appear in source order. */
#include "draw/layout.h"

enum { REGIONS_IN_ONE_ROW = 3, SLACK = 0, LOOSE = 1, FIRM = 8 };

typedef struct LayoutPlanner {
    Layout layout;
    Chart *chart;
    /* The rest are by box. */
    const Box **top;
    const Box **bottom;
    bool *follows;  /* a sibling is known to lie above it */
    bool *precedes; /* or below it */
    size_t *arrows_above;
    size_t *arrows_below;
} LayoutPlanner;

static void add_strut(LayoutPlanner *planner, const Box *upper, const Box *lower, unsigned weight)
{
    Strut strut = {upper, lower, weight};
    PUSH(planner->chart->arena, planner->layout.struts, strut);
}

static bool has_clusters(const Chart *chart)
{
    for (size_t i = 0; i < chart->page->children.count; i++) {
        if (chart->page->children.items[i]->children.count > 0) {
            return true;
        }
    }
    return false;
}

/* Graphviz lets an edge's label spill over a cluster's border, and even sets it beside the part
 * that was clipped away. As a node, a caption stays on its arrow and inside the right cluster. */
static void lift_captions(Chart *chart)
{
    ArrowList arrows = chart->arrows;
    chart->arrows = (ArrowList){0};
    for (size_t i = 0; i < arrows.count; i++) {
        Arrow *arrow = arrows.items[i];
        if (caption_is_empty(&arrow->caption)) {
            chart_add_arrow(chart, arrow);
            continue;
        }
        Box *container = arrow->from->parent;
        while (!box_contains(container, arrow->to)) {
            container = container->parent;
        }
        chart_add_detour(chart, arrow, container, arrow->leads_back,
                         arrow->leads_back || arrow->from == arrow->to);
    }
}

static const Box *find_bottom(LayoutPlanner *planner, Box *box)
{
    const Box **bottom = &planner->bottom[box->index];
    if (*bottom) {
        return *bottom;
    }
    BoxList lowest = {0};
    for (size_t i = 0; i < box->children.count; i++) {
        Box *child = box->children.items[i];
        if (child->kind != BOX_POINT && !planner->precedes[child->index]) {
            PUSH(planner->chart->arena, lowest, child);
        }
    }
    if (lowest.count == 0) {
        return *bottom = box;
    }
    /* Borrowing a child's bottom saves a rank, but leaves nothing to spread arrows along. */
    if (lowest.count == 1 && planner->arrows_below[box->index] <= 1) {
        return *bottom = find_bottom(planner, lowest.items[0]);
    }
    *bottom = chart_add_box(planner->chart, BOX_POINT, box, box->state);
    for (size_t i = 0; i < lowest.count; i++) {
        add_strut(planner, find_bottom(planner, lowest.items[i]), *bottom, LOOSE);
    }
    return *bottom;
}

/* Many regions side by side would make a ribbon, so they wrap into a roughly square grid. */
static void wrap_regions(LayoutPlanner *planner, const Box *box)
{
    BoxList regions = {0};
    for (size_t i = 0; i < box->children.count; i++) {
        if (box->children.items[i]->is_region) {
            PUSH(planner->chart->arena, regions, box->children.items[i]);
        }
    }
    size_t columns = regions.count <= REGIONS_IN_ONE_ROW ? REGIONS_IN_ONE_ROW : 2;
    while (columns * (columns + 1) < regions.count) {
        columns++;
    }
    for (size_t i = columns; i < regions.count; i++) {
        Box *upper = regions.items[i - columns];
        const Box *lower = regions.items[i];
        add_strut(planner, find_bottom(planner, upper), planner->top[lower->index], FIRM);
        planner->precedes[upper->index] = planner->follows[lower->index] = true;
    }
}

/* The top is the initial dot, or else a point. All else in the box hangs from it. */
static void hang_children(LayoutPlanner *planner, Box *box)
{
    const Box *top = box->children.count == 0 ? box : NULL;
    size_t count = box->children.count;
    for (size_t i = 0; i < count; i++) {
        if (box->children.items[i]->kind == BOX_INITIAL) {
            top = box->children.items[i];
        }
    }
    if (!top) {
        top = chart_add_box(planner->chart, BOX_POINT, box, box->state);
    }
    planner->top[box->index] = top;

    for (size_t i = 0; i < count; i++) {
        const Box *child = box->children.items[i];
        if (child != top && child->kind != BOX_POINT && !planner->follows[child->index]) {
            add_strut(planner, top, planner->top[child->index], child->is_region ? LOOSE : SLACK);
        }
    }
}

/* Inner boxes first, since a box's top and bottom depend on its children's. */
static void arrange(LayoutPlanner *planner, Box *box)
{
    for (size_t i = 0; i < box->children.count; i++) {
        arrange(planner, box->children.items[i]);
    }
    wrap_regions(planner, box);
    if (box->kind != BOX_PAGE) {
        hang_children(planner, box);
    }
}

static void note_order(LayoutPlanner *planner, const Box *upper, const Box *lower)
{
    planner->arrows_below[upper->index]++;
    planner->arrows_above[lower->index]++;
    if (upper == lower) {
        return;
    }
    if (box_contains(upper->parent, lower)) {
        planner->precedes[upper->index] = true;
    }
    if (upper->parent == lower->parent) {
        planner->follows[lower->index] = true;
    }
}

/* A fork left beside its parallel would send its arrows in sideways, across the regions. */
static void raise_fork(LayoutPlanner *planner, const Box *upper, const Box *lower)
{
    const Box *entered = lower;
    while (entered->parent != upper->parent && entered->parent) {
        entered = entered->parent;
    }
    if (upper->kind == BOX_FORK && entered->parent && entered != lower) {
        add_strut(planner, upper, planner->top[entered->index], LOOSE);
    }
}

/* Arrows that shared an anchor would meet at the border, where one's head would seem to be the
 * other's. So all but the last get a point of their own. */
static const Box *spread(LayoutPlanner *planner, Box *box, const Box *anchor, size_t *arrows_left)
{
    if (anchor == box || --*arrows_left == 0) {
        return anchor;
    }
    Box *point = chart_add_box(planner->chart, BOX_POINT, box, box->state);
    point->level_with = anchor;
    return point;
}

Layout layout_build(Chart *chart)
{
    if (has_clusters(chart)) {
        lift_captions(chart);
    }
    size_t count = chart->boxes.count;
    LayoutPlanner planner = {
        .layout = {.ends = NEW_ARRAY(chart->arena, EdgeEnds, chart->arrows.count)},
        .chart = chart,
        .top = NEW_ARRAY(chart->arena, const Box *, count),
        .bottom = NEW_ARRAY(chart->arena, const Box *, count),
        .arrows_above = NEW_ARRAY(chart->arena, size_t, count),
        .arrows_below = NEW_ARRAY(chart->arena, size_t, count),
        .follows = NEW_ARRAY(chart->arena, bool, count),
        .precedes = NEW_ARRAY(chart->arena, bool, count),
    };
    for (size_t i = 0; i < chart->arrows.count; i++) {
        note_order(&planner, arrow_upper(chart->arrows.items[i]),
                   arrow_lower(chart->arrows.items[i]));
    }
    arrange(&planner, chart->page);
    for (size_t i = 0; i < chart->arrows.count; i++) {
        Box *upper = arrow_upper(chart->arrows.items[i]);
        Box *lower = arrow_lower(chart->arrows.items[i]);
        EdgeEnds *ends = &planner.layout.ends[i];
        ends->upper = spread(&planner, upper, find_bottom(&planner, upper),
                             &planner.arrows_below[upper->index]);
        ends->lower =
            spread(&planner, lower, planner.top[lower->index], &planner.arrows_above[lower->index]);
        raise_fork(&planner, upper, lower);
    }
    return planner.layout;
}
