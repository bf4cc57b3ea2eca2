/* The -O2 code: fused steps, and the public functions that reach them without the runtime. */
#ifndef FSMC_BACKEND_C_FUSED_H
#define FSMC_BACKEND_C_FUSED_H

#include "backend/c/writer.h"
#include "backend/fused/fuse.h"

/* fused_steps.c: for each kind of step that has_steps, a function that takes the step in a cell. */
void write_fused_steps(CWriter *writer);
bool has_steps(const CWriter *writer, StepKind kind);
/* The cell of the active leaves; `column` is ignored where the table has only one. */
const char *c_cell(CWriter *writer, StepKind kind, const char *column);
/* A call that takes the step in a cell. `argument` is its event or its tick's length. */
const char *c_step(CWriter *writer, StepKind kind, const char *cell, const char *argument);

/* Where only the host sends events, each event case is instead a function that finishes the whole
 * call. */
bool hook_takes_events(const CWriter *writer);
bool jumps_to_events(const CWriter *writer);
void write_event_functions(CWriter *writer);

/* fused_jump.c: the table of those functions, if one is needed, and statements that call
 * one. They return unless the event is unknown. */
void write_event_pointers(CWriter *writer);
void write_event_jump(CWriter *writer);

/* fused_calls.c. The runtime calls NAME_fsm_fused, if there is one, before it reads any row. */
bool has_hook(const CWriter *writer);
void write_hook(CWriter *writer);
/* What the functions below call, once NAME_fsm_call has been written. */
void write_fast_helpers(CWriter *writer);
/* Each writes the start of a public function, which returns if it could do the call's work. */
void write_fast_dispatch(CWriter *writer);
void write_fast_tick(CWriter *writer);

#endif
