/* A machine as a diagram. Every transition appears once whatever is folded or left out: as an
 * arrow, as a line of text in its state, or in the count on a folded state. One in a folded
 * submachine appears once for all its uses. */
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
    const bool *folded; /* by State.index: more states to fold; or NULL */
    const State *focus; /* draw only its inside and its neighbours; NULL for the machine */
    bool sideways;      /* left to right */
    bool no_actions;
    bool fold_submachines; /* each use is one box, and each submachine is drawn once */
    bool legend;           /* list the consts' values */
    const DrawPath *path;  /* or NULL */
} DrawOptions;

/* In SVG made from this, the state with public number N has the id "state-N". The parts
 * of the arrow with Transition.index N have the class "transition-N", and a line of text in a
 * state has the id "a_transition-N". */
void draw_dot(Buffer *out, const Machine *machine, const DrawOptions *options);
void draw_mermaid(Buffer *out, const Machine *machine, const DrawOptions *options);
void draw_plantuml(Buffer *out, const Machine *machine, const DrawOptions *options);

typedef struct RenderRequest {
    const char *dot;
    const char *format; /* "svg", "png" or "pdf" */
    /* Called many times a second while Graphviz works; false ends it. May be NULL. */
    bool (*keep_waiting)(void *listener, double seconds_so_far);
    void *listener;
} RenderRequest;

/* Runs Graphviz. Returns false after reporting an I/O error if it is missing or fails. */
bool draw_render(Buffer *image, Diagnostics *diagnostics, const RenderRequest *request);

#endif
