/* The lines of --why. A tick settles several times and tries the same guards each time, so a reason
 * is given again only once it has changed, or something has happened. */
#ifndef FSMC_SIM_REASONS_H
#define FSMC_SIM_REASONS_H

#include "base/map.h"
#include "sim/player.h"

typedef struct Reasons {
    const Machine *machine;
    Arena arena;
    Map given;
} Reasons;

/* "skip Off: on go if n > 3: n is 2 (line 7)", or NULL if there is nothing new to say. It lasts
 * until the reasons are cleared. */
const char *reasons_add(Reasons *reasons, const Consideration *thought);
void reasons_clear(Reasons *reasons);

#endif
