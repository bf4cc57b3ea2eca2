/* An instance's whole state between calls: to copy, to compare, and to take from outside. */
#ifndef FSMC_SIM_STATE_H
#define FSMC_SIM_STATE_H

#include "sim/instance.h"

/* These work only among instances with the same tables. */
void instance_copy(Instance *to, Instance *from);
const void *instance_pack(Instance *instance, Arena *arena);
void instance_unpack(Instance *instance, const void *packed);
/* In all that generated C keeps. */
bool instance_equals(const Instance *a, const Instance *b);

/* Sets the status from `active`. False unless that and `memory` are configurations that the machine
 * allows; the instance must not be run then. */
bool instance_adopt_configuration(Instance *instance);
/* Restarts the clocks that generated C lacks, after the rest has been taken from it. */
void instance_forget_claims(Instance *instance);

#endif
