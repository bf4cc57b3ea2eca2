/* A simulated instance to and from the bytes of fsmrt_save, so that scripts and C can trade saves.
 */
#ifndef FSMC_SIM_SAVING_H
#define FSMC_SIM_SAVING_H

#include "sim/instance.h"

/* `generator` is the state of random(). */
void instance_save(Buffer *out, const Instance *instance, uint32_t generator);
/* Does as fsmrt_load does. */
bool instance_load(Instance *instance, uint32_t *generator, const void *bytes, size_t size,
                   fsmrt_load_error *error);

#endif
