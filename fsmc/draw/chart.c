/* Adding to a chart, and naming its boxes. view.c decides what goes into one. */
#include "draw/chart.h"

Box *chart_add_box(Chart *chart, BoxKind kind, Box *parent, const State *state)
{
    Box *box = NEW(chart->arena, Box);
    *box = (Box){.kind = kind, .index = chart->boxes.count, .state = state, .parent = parent};
    PUSH(chart->arena, chart->boxes, box);
    if (parent) {
        PUSH(chart->arena, parent->children, box);
    }
    return box;
}

void chart_add_arrow(Chart *chart, Arrow *arrow)
{
    bool nested = box_contains(arrow->from, arrow->to) || box_contains(arrow->to, arrow->from);
    assert(!nested || (arrow->from == arrow->to && arrow->from->children.count == 0));
    if (arrow->from->kind == BOX_INITIAL) {
        arrow->from->arrow = arrow;
    }
    PUSH(chart->arena, chart->arrows, arrow);
}

void chart_add_detour(Chart *chart, Arrow *arrow, Box *container, bool first_leads_back,
                      bool second_leads_back)
{
    Box *waypoint = chart_add_box(chart, BOX_WAYPOINT, container, arrow->transition->source);
    PUSH(chart->arena, waypoint->lines, arrow->caption);
    waypoint->is_bend = first_leads_back != second_leads_back;
    waypoint->transition = arrow->transition;
    waypoint->in_definition = arrow->from->in_definition;
    waypoint->tooltip = arrow->tooltip;
    arrow->caption = (Caption){0};
    Arrow *second = NEW(chart->arena, Arrow);
    *second = *arrow;
    arrow->to = second->from = waypoint;
    arrow->leads_back = first_leads_back;
    second->leads_back = second_leads_back;
    chart_add_arrow(chart, arrow);
    chart_add_arrow(chart, second);
}

const char *box_heading(Arena *arena, const Box *box)
{
    if (box->kind == BOX_STATE && state_is_history(box->state)) {
        return box_is(box, STATE_HISTORY) ? "H" : "H*";
    }
    if (box_is(box, STATE_FINAL)) {
        return arena_printf(arena, "%s (final)", box->title);
    }
    return box->use ? arena_printf(arena, "%s = %s", box->title, box->use) : box->title;
}
