/* Every edge and strut runs from an earlier place to a later one, so Graphviz has no cycle to
 * break, and states appear in source order. */
#include "draw/anchors.h"

enum { REGIONS_IN_ONE_ROW = 3 };

typedef struct Planner {
    Anchors anchors;
    Arena *arena;
    bool *covered; /* by box: a sibling is known to lie below it */
} Planner;

static BoxList regions_of(Arena *arena, const Box *box)
{
    BoxList regions = {0};
    for (size_t i = 0; i < box->children.count; i++)
        if (box->children.items[i]->is_region)
            PUSH(arena, regions, box->children.items[i]);
    return regions;
}

const Box *anchor_top(const Box *box)
{
    while (box->children.count > 0) {
        const Box *top = box->children.items[0];
        for (size_t i = box->children.count; i-- > 0;) {
            const Box *child = box->children.items[i];
            if (child->kind == BOX_INITIAL)
                return child;
            if (child->is_region)
                top = child;
        }
        box = top;
    }
    return box;
}

/* A lone lowest child serves as its parent's bottom, which saves the room that a foot takes. */
static const Box *find_bottom(Planner *planner, const Box *box)
{
    const Box **bottom = &planner->anchors.bottom[box->index];
    if (*bottom)
        return *bottom;
    BoxList lowest = {0};
    for (size_t i = 0; i < box->children.count; i++)
        if (!planner->covered[box->children.items[i]->index])
            PUSH(planner->arena, lowest, box->children.items[i]);
    if (lowest.count == 1)
        return *bottom = find_bottom(planner, lowest.items[0]);
    for (size_t i = 0; i < lowest.count; i++) {
        Strut strut = {.upper = find_bottom(planner, lowest.items[i]), .lower = box};
        PUSH(planner->arena, planner->anchors.struts, strut);
    }
    return *bottom = box;
}

/* Many regions side by side would make a ribbon, so they wrap into a roughly square grid. */
static void wrap_regions(Planner *planner, const Box *box)
{
    BoxList regions = regions_of(planner->arena, box);
    if (regions.count <= REGIONS_IN_ONE_ROW)
        return;
    size_t columns = 2;
    while (columns * (columns + 1) < regions.count)
        columns++;
    for (size_t i = 0; i + columns < regions.count; i++) {
        Strut strut = {.upper = find_bottom(planner, regions.items[i]),
                       .lower = anchor_top(regions.items[i + columns]),
                       .between_rows = true};
        PUSH(planner->arena, planner->anchors.struts, strut);
        planner->covered[regions.items[i]->index] = true;
    }
}

static const Box *upper_end(const Arrow *arrow)
{
    return arrow_leads_back(arrow) ? arrow->to : arrow->from;
}

Anchors anchors_build(const Chart *chart)
{
    Planner planner = {
        .anchors = {.bottom = NEW_ARRAY(chart->arena, const Box *, chart->boxes.count)},
        .arena = chart->arena,
        .covered = NEW_ARRAY(chart->arena, bool, chart->boxes.count),
    };
    for (size_t i = 0; i < chart->arrows.count; i++) {
        const Arrow *arrow = &chart->arrows.items[i];
        const Box *upper = upper_end(arrow);
        const Box *lower = upper == arrow->from ? arrow->to : arrow->from;
        if (upper != lower && box_contains(upper->parent, lower))
            planner.covered[upper->index] = true;
    }
    /* Inner boxes first, since a bottom depends on the grids inside it. */
    for (size_t i = chart->boxes.count; i-- > 0;)
        wrap_regions(&planner, chart->boxes.items[i]);
    for (size_t i = 0; i < chart->arrows.count; i++)
        find_bottom(&planner, upper_end(&chart->arrows.items[i]));
    return planner.anchors;
}
