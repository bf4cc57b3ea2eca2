/* A running machine's calls and states as text. */
#ifndef FSMC_SIM_TEXT_H
#define FSMC_SIM_TEXT_H

#include "analysis/source_text.h"
#include "analysis/value_text.h"
#include "sim/instance.h"

/* "name(1, true)", or "name()". */
void text_call(Buffer *out, const Machine *machine, const Function *function,
               const Value *arguments, Notation notation);
/* As a script would send it: "coin(25)", or "select". */
void text_event(Buffer *out, const Machine *machine, const Event *event, const Value *arguments);
/* The active leaves, with commas between; "nothing" if the machine is not started. */
void text_active(Buffer *out, const Instance *instance);

#endif
