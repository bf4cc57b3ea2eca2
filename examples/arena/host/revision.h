/* A kind of agent whose machine has been rebuilt while its C has not.
 *
 * That C knows the original struct and the original numbers of the states. So its `sense` is given
 * a stand-in of the original layout, with the fields copied in and out by name, and its moods are
 * matched to the new states by name. */
#ifndef ARENA_HOST_REVISION_H
#define ARENA_HOST_REVISION_H

#include "world/kind.h"

/* `original` and `machine` must outlive it. */
Kind *revision_make(const Kind *original, const fsmrt_machine *machine);
void revision_free(Kind *revision);

#endif
