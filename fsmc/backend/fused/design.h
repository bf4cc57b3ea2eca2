/* How each kind of step is to be carried out in the generated code of one machine.
 *
 * For speed, every step that partial evaluation can work out is direct code. For size, a step table
 * is weighed against the hierarchy by an estimate of their bytes. */
#ifndef FSMC_BACKEND_FUSED_DESIGN_H
#define FSMC_BACKEND_FUSED_DESIGN_H

#include "backend/fused/lookup.h"
#include "backend/fused/relay.h"
#include "backend/fused/step_table.h"

/* The steps that fsmrt_calls.h asks for, in the order in which they get the budget. */
typedef enum StepKind {
    STEPS_EVENT, /* a column for each event and each done */
    STEPS_WHEN,
    STEPS_HOLD,
    STEPS_DURING,
    STEPS_ALWAYS,
    STEPS_LOOK,
    STEPS_TIMER,  /* a column for each timer of a state */
    STEPS_REPEAT, /* likewise */
    STEPS_START,
    STEPS_STOP,
} StepKind;

enum { STEP_KINDS = STEPS_STOP + 1 };

typedef enum StepForm {
    FORM_UNUSED,
    FORM_DIRECT, /* whose STEP_UNKNOWN nodes go to the walker */
    FORM_TABLE,
    FORM_WALKER,
} StepForm;

typedef struct StepSet {
    StepForm form;
    StepNodeList roots;  /* by column; empty for FORM_WALKER */
    size_t first_column; /* in the step table */
} StepSet;

typedef enum Preference { PREFER_SMALLER, PREFER_TABLE, PREFER_HIERARCHY, PREFER_SPEED } Preference;

typedef struct Design {
    StepSet sets[STEP_KINDS];
    const StepGraph *graph;
    EventLookup lookup;     /* zeroed unless the design is for speed */
    Relays relays;          /* likewise */
    const StepTable *table; /* or NULL */
    bool walks;             /* some step needs the rows and the walker */
    bool shares_walker;     /* it is the library's, not a copy of the machine's own */
} Design;

/* A table that is preferred but too large gives way to the hierarchy. */
const Design *design_steps(Arena *arena, const Tables *tables, Preference preference,
                           bool expects_saves);

/* "step table" and so on. */
const char *design_name(const Design *design);
/* Without the code of guards and effects. */
size_t design_table_bytes(const Design *design, const Tables *tables);

/* The rows that the walker reads, with the spare one if it is needed. */
size_t walker_row_count(const Tables *tables);
/* The bits of a row's index in a state, in the machine's own copy of the walker. */
unsigned row_index_width(const Tables *tables);

#endif
