/* A machine as a diagram. Every transition appears once whatever is folded or left out: as an
 * arrow, as a line of text in its state, or in the count on a folded state. */
#ifndef FSMC_DRAW_DRAW_H
#define FSMC_DRAW_DRAW_H

#include "base/buffer.h"
#include "base/diagnostics.h"
#include "model/machine.h"

/* A transition that a run took, and the number to print beside it. */
typedef struct DrawStep {
    const Transition *transition; /* one of Machine.transitions */
    unsigned number;              /* from 1 */
} DrawStep;

/* A run to highlight. The lists may hold repeats. */
typedef struct DrawPath {
    StateList visited;
    StateList active; /* at the end of the run */
    VECTOR(DrawStep) steps;
} DrawPath;

/* Zeroed options draw the whole machine from the top down. */
typedef struct DrawOptions {
    unsigned depth;     /* levels of states to show below the focus; 0 for all */
    const State *focus; /* draw only its inside and its neighbours; NULL for the machine */
    bool sideways;      /* left to right */
    bool no_actions;
    const DrawPath *path; /* or NULL */
} DrawOptions;

/* In SVG made from this, the state with public number N has the id "state-N". */
void draw_dot(Buffer *out, const Machine *machine, const DrawOptions *options);
void draw_mermaid(Buffer *out, const Machine *machine, const DrawOptions *options);
void draw_plantuml(Buffer *out, const Machine *machine, const DrawOptions *options);

/* Runs Graphviz on DOT text; `format` is "svg", "png" or "pdf". Returns false after reporting an
 * I/O error if it is missing or fails. */
bool draw_render(Buffer *image, Diagnostics *diagnostics, const Buffer *dot, const char *format);

#endif
