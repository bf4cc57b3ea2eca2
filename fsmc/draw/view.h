/* What view.c, which makes a chart's boxes, shares with transitions.c, which joins them. */
#ifndef FSMC_DRAW_VIEW_H
#define FSMC_DRAW_VIEW_H

#include "base/map.h"
#include "draw/chart.h"

enum { TITLE_LIMIT = 120 };

/* Each state's index spans this many places, which orders the boxes that cluster round it. */
typedef enum ReadingPlace {
    READING_BEFORE,
    READING_STATE,
    READING_INITIAL,
    READING_ANY,
    READING_AFTER,
    READING_PLACES,
} ReadingPlace;

typedef VECTOR(const Assertion *) DocumentedClaims;

typedef struct ChartBuilder {
    Chart chart;
    Arena *arena;
    const DrawOptions *options;
    Quoter quoter;
    const State *focus; /* while a submachine's definition is drawn, the use that stands for it */
    bool in_definition;
    Box **shown; /* by state: its box, the one that it is folded into, or NULL */

    /* For view.c */
    Map uses;                 /* StateList, by submachine; only if they are folded */
    StateList folded;         /* the uses that were drawn as one box */
    DocumentedClaims *claims; /* by state */

    /* For transitions.c */
    Box **any;           /* by state */
    StepNumbers **steps; /* by transition */
    size_t *handlers;    /* by event: how many reactions of the state in hand name it */
    size_t *waiters;     /* by state: the same for its `done` */
} ChartBuilder;

static inline size_t place_of(const State *state, ReadingPlace place)
{
    return (place < READING_AFTER ? state->index : state->last) * READING_PLACES + place;
}

static inline Box *view_add_box(ChartBuilder *builder, BoxKind kind, Box *parent,
                                const State *state, ReadingPlace place)
{
    Box *box = chart_add_box(&builder->chart, kind, parent, state);
    box->place = place_of(state, place);
    box->in_definition = builder->in_definition;
    return box;
}

/* A folded use shows the members in its own braces, and its submachine's frame shows the rest. */
static inline bool view_shows(const ChartBuilder *builder, const State *state, Span member)
{
    const Box *box = builder->shown[state->index];
    if (box && box->is_folded_use && box->state == state) {
        return !is_in_definition(state, member);
    }
    return !builder->in_definition || state != builder->focus || is_in_definition(state, member);
}

/* transitions.c */

/* "Left.Shut", or only "Shut" in the definition of the submachine that Left uses. */
const char *view_name(const ChartBuilder *builder, const State *state);
/* Numbers the transitions that a run took. It comes before they are added. */
void view_add_steps(ChartBuilder *builder, const DrawPath *path);
/* Adds the state's initial arrow and its reactions. */
void view_add_transitions(ChartBuilder *builder, const State *state);

#endif
