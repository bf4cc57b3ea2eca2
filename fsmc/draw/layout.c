/* Every edge and strut runs from an earlier place to a later one, so Graphviz has no cycle to
 * break, and states appear in source order. */
#include "draw/layout.h"

#include "draw/packing.h"

enum { SLACK = 0, LOOSE = 1 };

/* With more arrows than this, some begin to cross the labels of others. */
enum { LABELLED_EDGE_LIMIT = 6 };

typedef struct LayoutPlanner {
    Layout layout;
    Chart *chart;
    /* The rest are by box. */
    const size_t *rows;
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

/* Plain edges with labels look best, but Graphviz draws them well only in the simplest charts. It
 * also puts a loop's ends where other edges end, and routes labelled edges many times more slowly.
 */
static bool is_simple(const Chart *chart)
{
    for (size_t i = 0; i < chart->page->children.count; i++) {
        if (chart->page->children.items[i]->children.count > 0) {
            return false;
        }
    }
    for (size_t i = 0; i < chart->arrows.count; i++) {
        const Arrow *arrow = chart->arrows.items[i];
        if (arrow->from == arrow->to || arrow->from->kind == BOX_FORK) {
            return false;
        }
    }
    return chart->arrows.count <= LABELLED_EDGE_LIMIT;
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

/* A point lies between each row of tiles and the next. */
static void stack_rows(LayoutPlanner *planner, Box *box)
{
    BoxList row = {0};
    const Box *divider = NULL;
    const size_t count = box->children.count;
    for (size_t i = 0; i < count; i++) {
        Box *tile = box->children.items[i];
        if (!tile->is_tile) {
            continue;
        }
        if (row.count > 0 && planner->rows[row.items[0]->index] != planner->rows[tile->index]) {
            divider = chart_add_box(planner->chart, BOX_POINT, box, box->state);
            for (size_t j = 0; j < row.count; j++) {
                add_strut(planner, find_bottom(planner, row.items[j]), divider, SLACK);
                planner->precedes[row.items[j]->index] = true;
            }
            row = (BoxList){0};
        }
        if (divider) {
            add_strut(planner, divider, planner->top[tile->index], LOOSE);
            planner->follows[tile->index] = true;
        }
        PUSH(planner->chart->arena, row, tile);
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
    stack_rows(planner, box);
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

/* Graphviz routes edges round nodes, but straight through a cluster's label. So a box that an arrow
 * enters on the title's side shows its title as a node, beside its top. */
static void add_titles(LayoutPlanner *planner, const Box *inside, const Box *outside)
{
    for (Box *box = inside->parent; !box_contains(box, outside); box = box->parent) {
        const Box **title = &planner->layout.titles[box->index];
        if (!*title) {
            Box *node = chart_add_box(planner->chart, BOX_TITLE, box, box->state);
            node->level_with = planner->top[box->index];
            *title = node;
        }
    }
}

Layout layout_build(Chart *chart, bool sideways)
{
    if (!is_simple(chart)) {
        lift_captions(chart);
    }
    size_t count = chart->boxes.count;
    LayoutPlanner planner = {
        .layout = {.routes = NEW_ARRAY(chart->arena, Route, chart->arrows.count),
                   .titles = NEW_ARRAY(chart->arena, const Box *, count)},
        .rows = packing_rows(chart, sideways),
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
        Route *route = &planner.layout.routes[i];
        route->upper.node = spread(&planner, upper, find_bottom(&planner, upper),
                                   &planner.arrows_below[upper->index]);
        route->lower.node =
            spread(&planner, lower, planner.top[lower->index], &planner.arrows_above[lower->index]);
        const bool meets_border = upper->children.count > 0 || lower->children.count > 0 ||
                                  upper->parent != lower->parent;
        route->length = meets_border ? 2 : 1;
        raise_fork(&planner, upper, lower);
    }
    for (size_t i = 0; i < chart->arrows.count; i++) {
        const Arrow *arrow = chart->arrows.items[i];
        add_titles(&planner, arrow_lower(arrow), arrow_upper(arrow));
        if (sideways) {
            add_titles(&planner, arrow_upper(arrow), arrow_lower(arrow));
        }
    }
    ports_assign(chart, &planner.layout);
    return planner.layout;
}
