/* Guards and effects as C, in a function where `self` and the event in hand are in scope. */
#ifndef FSMC_BACKEND_C_EFFECT_H
#define FSMC_BACKEND_C_EFFECT_H

#include "backend/c/writer.h"

/* Whether the guard does not fail. It must go in the next line that is written, labels aside. */
const char *c_guard(CWriter *writer, const Guard *guard);
/* Whether all the states that hold a `when` are active. */
const char *c_held(CWriter *writer, const Guard *guard);
void write_effect(CWriter *writer, const Effect *effect);

#endif
