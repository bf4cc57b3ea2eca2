/* Transitions and claims on one line, as they were written and not as they were lowered. */
#ifndef FSMC_ANALYSIS_SOURCE_TEXT_H
#define FSMC_ANALYSIS_SOURCE_TEXT_H

#include "base/buffer.h"
#include "model/machine.h"

/* "Idle: on coin(cents) if cents == 5 -> Paying". */
void text_transition(Buffer *out, Arena *arena, const Machine *machine,
                     const Transition *transition);
/* The same without its targets. */
void text_branch(Buffer *out, Arena *arena, const Machine *machine, const Transition *transition);
/* "Idle: assert always credit == 0". */
void text_assertion(Buffer *out, Arena *arena, const Machine *machine, const Assertion *assertion);
/* " /// REQ-7", on one line; nothing for NULL. */
void text_doc(Buffer *out, const char *doc);
/* "vending.fsm:12". */
void text_place(Buffer *out, Span span);

#endif
