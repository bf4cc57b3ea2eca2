/* The fast path of --feed: a scanner, as a lexer generator would write it.
 *
 * It takes only quiet steps, which touch nothing but the instance's vars, timers and state, and
 * leave nothing to settle. No C can see the instance meanwhile, so it may live in registers. Any
 * other value is sent in the ordinary way. */
#ifndef FSMC_BACKEND_FUSED_SCAN_H
#define FSMC_BACKEND_FUSED_SCAN_H

#include "backend/fused/graph.h"

enum { BYTE_VALUES = 256, RUNS_IN_A_TABLE = 8 };

/* `field += step`, clamped to `high`. */
typedef struct Tally {
    const Statement *statement;
    int64_t step;
    int64_t high;
} Tally;

/* The bytes on which a leaf takes one same step back to itself, whatever its vars hold. */
typedef struct ByteRun {
    unsigned bit; /* in Scanner.runs; 0 if the leaf has no run */
    bool is_handled;
    Effect each;           /* what is done for each byte */
    VECTOR(Tally) tallies; /* what is left until the run is over */
} ByteRun;

typedef struct ScannedLeaf {
    const State *leaf;
    const StepNode *step;
    ByteRun run;
} ScannedLeaf;

typedef struct Scanner {
    VECTOR(ScannedLeaf) leaves; /* empty if the machine has no fast path */
    bool *is_scanned;           /* by State.index */
    bool *is_quiet; /* by StepNode.id, for a guard, or for all the moves from there on */
    bool *reads;    /* by Field.index; true for those that it assigns, too */
    bool *assigns;
    bool uses_timers;
    size_t runs[BYTE_VALUES]; /* the bits of the runs that each byte continues */
    bool has_runs;
} Scanner;

/* `step` is the event's fused step. */
const Scanner *plan_scanner(Arena *arena, const Tables *tables, const StepGraph *graph,
                            const Event *event, const StepNode *step);

#endif
