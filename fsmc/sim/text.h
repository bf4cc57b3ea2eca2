/* A running machine's values, calls and states as text. */
#ifndef FSMC_SIM_TEXT_H
#define FSMC_SIM_TEXT_H

#include "base/buffer.h"
#include "sim/instance.h"

typedef enum Notation {
    NOTATION_TRACE,  /* Scout, 1500, 0.100000001, nan */
    NOTATION_SCRIPT, /* Role.Scout, 1500ms, 0.1, 0.0 / 0.0: it reads back as the same value */
} Notation;

void text_value(Buffer *out, const Machine *machine, const Type *type, Value value,
                Notation notation);
void text_duration(Buffer *out, const Machine *machine, int64_t units);
/* "name(1, true)", or "name()". */
void text_call(Buffer *out, const Machine *machine, const Function *function,
               const Value *arguments, Notation notation);
/* As a script would send it: "coin(25)", or "select". */
void text_event(Buffer *out, const Machine *machine, const Event *event, const Value *arguments);
/* The active leaves, with commas between; "nothing" if the machine is not started. */
void text_active(Buffer *out, const Instance *instance);
/* "Idle: on coin(cents) if cents == 5 -> Paying". */
void text_transition(Buffer *out, Arena *arena, const Machine *machine,
                     const Transition *transition);
/* "vending.fsm:12". */
void text_place(Buffer *out, Span span);

#endif
