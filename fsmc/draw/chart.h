/* What a diagram shows, whatever its format: a tree of boxes, and arrows between them. Folding,
 * focus and highlighting are settled here. No arrow joins a box to one inside it, nor a box that
 * has children to itself, because no layout program draws those: they pass through a waypoint. */
#ifndef FSMC_DRAW_CHART_H
#define FSMC_DRAW_CHART_H

#include "draw/caption.h"
#include "draw/draw.h"

typedef enum BoxKind {
    BOX_PAGE,      /* the root, which has no border */
    BOX_STATE,     /* of any kind, or the machine's frame */
    BOX_NEIGHBOUR, /* a state outside the focus */
    BOX_INITIAL,
    BOX_ANY,      /* the start of its parent's transitions that do not leave the parent */
    BOX_FORK,     /* where an arrow with several targets splits */
    BOX_WAYPOINT, /* carries the caption of the arrow that passes through it, as its one line */
    BOX_POINT,    /* invisible; only a layout adds these */
    BOX_TITLE,    /* its parent's title and lines, where arrows must go round them; likewise */
} BoxKind;

typedef struct Arrow Arrow;
typedef struct Box Box;
typedef VECTOR(Box *) BoxList;

struct Box {
    BoxKind kind;
    bool is_bend; /* of a waypoint: the arrow turns round there */
    bool is_region;
    bool is_tile;       /* a region or a frame, which is packed into rows with its like */
    bool is_folded_use; /* its submachine is drawn elsewhere in the chart */
    bool in_definition; /* part of a submachine that is drawn once for all its uses */
    bool visited;
    bool active;
    size_t index; /* in Chart.boxes */
    /* Reading order. Of two boxes that are not nested, the lower place belongs nearer the top. */
    size_t place;
    const State *state; /* for a state or a neighbour; otherwise the one that it belongs to */
    Box *parent;
    BoxList children;
    const char *title;
    const char *use; /* "door(left, 2s)", or NULL */
    CaptionList lines;
    const char *tooltip;
    TextList notes;               /* for the tooltip, besides those of its lines */
    const Arrow *arrow;           /* of an initial: the one that leaves it */
    const Transition *transition; /* of a fork or a waypoint */
    const Box *level_with; /* of a point or a title: a sibling whose rank it shares, or NULL */

    /* What is folded into it; for the page, what lies outside the focus. */
    size_t hidden_states;
    size_t hidden_transitions;
    StepNumbers *hidden_steps;
};

struct Arrow {
    Box *from;
    Box *to;
    const Transition *transition;
    Caption caption;
    const char *tooltip;
    bool leads_back; /* against the reading order */
    bool taken;
};

typedef VECTOR(Arrow *) ArrowList;

typedef struct Chart {
    Arena *arena;
    Box *page;
    BoxList boxes;
    ArrowList arrows;
    TextList legend;
} Chart;

Chart chart_build(Arena *arena, const Machine *machine, const DrawOptions *options);

Box *chart_add_box(Chart *chart, BoxKind kind, Box *parent, const State *state);
/* The arrow lies in the chart's arena. */
void chart_add_arrow(Chart *chart, Arrow *arrow);
/* Adds an arrow as two halves, joined by a new waypoint in `container` that takes its caption. */
void chart_add_detour(Chart *chart, Arrow *arrow, Box *container, bool first_leads_back,
                      bool second_leads_back);

/* The title as one line of text: "Left = door(left, 2s)", or "H" for a history. */
const char *box_heading(Arena *arena, const Box *box);

/* Captions are wrapped to these many characters. */
enum { ARROW_WIDTH = 32, BOX_LINE_WIDTH = 44, CLUSTER_LINE_WIDTH = 88 };

static inline Box *arrow_upper(const Arrow *arrow)
{
    return arrow->leads_back ? arrow->to : arrow->from;
}

static inline Box *arrow_lower(const Arrow *arrow)
{
    return arrow->leads_back ? arrow->from : arrow->to;
}

/* True for the box itself, too. */
static inline bool box_contains(const Box *outer, const Box *inner)
{
    while (inner && inner != outer) {
        inner = inner->parent;
    }
    return inner != NULL;
}

static inline bool box_is(const Box *box, StateKind kind)
{
    return box->kind == BOX_STATE && box->state->kind == kind;
}

#endif
