/* A running machine's calls and states as text. */
#ifndef FSMC_SIM_TEXT_H
#define FSMC_SIM_TEXT_H

#include "analysis/source_text.h"
#include "analysis/value_text.h"
#include "sim/instance.h"
#include "sim/script.h"

/* "name(1, true)", or "name()". */
void text_call(Buffer *out, const Machine *machine, const Function *function,
               const Value *arguments, Notation notation);
/* As a script would send it: "coin(25)", or "select". */
void text_event(Buffer *out, const Machine *machine, const Event *event, const Value *arguments);
/* The active leaves, with commas between; "nothing" if the machine is not started. */
void text_active(Buffer *out, const Instance *instance);
/* A line for each var, input and timer: "    credit = 25". */
void text_fields(Buffer *out, const Instance *instance);
/* A moment, with as many decimals as the clock needs: "1.500 s". */
void text_time(Buffer *out, const Machine *machine, uint64_t now);
/* As a script has it before a command: "at call 2: ". */
void text_cue(Buffer *out, Cue cue);

#endif
