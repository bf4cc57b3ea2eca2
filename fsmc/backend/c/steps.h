/* The functions through which fsmrt_calls.h takes a machine's steps, in each of their forms. */
#ifndef FSMC_BACKEND_C_STEPS_H
#define FSMC_BACKEND_C_STEPS_H

#include "backend/c/writer.h"

/* nodes.c: what the forms share. */

/* Statements for a node that is no test and no return, without what it leads to. */
void write_move(CWriter *writer, const StepNode *node);
/* For STEP_GUARD and STEP_IN. */
const char *c_test(CWriter *writer, const StepNode *node);
const char *c_array(CWriter *writer, StepArray array);
const char *c_result(const StepNode *node);
const char *state_comment(CWriter *writer, size_t index);
/* The event's id or the timer's number, in the function for this kind of step; else NULL. */
const char *c_column(CWriter *writer, StepKind kind);
const char *column_comment(CWriter *writer, StepKind kind, size_t column);
const char *step_name(StepKind kind);
/* Declares the choices of a step, if it needs them. */
void declare_choices(CWriter *writer);

/* rows.c and callbacks.c: the hierarchy. */

/* Before the runtime, whose walker reads them. */
void write_hierarchy(CWriter *writer);
void write_walker_callbacks(CWriter *writer);
const char *c_walk(CWriter *writer, StepKind kind);

/* step_table.c */

void write_step_table(CWriter *writer);
const char *c_table_step(CWriter *writer, StepKind kind);

/* direct.c */

/* Anything that the function needs before it. */
void write_direct_tables(CWriter *writer, StepKind kind);
void write_direct_body(CWriter *writer, StepKind kind);
/* The function that takes the step of a relayed event. */
void write_relay(CWriter *writer, const Event *event);
void write_handlers(CWriter *writer);

/* steps.c */

/* Includes the runtime, specialised to the machine. */
void write_runtime(CWriter *writer);
void write_steps(CWriter *writer);

#endif
