/* Confirms a breach by playing it on the whole machine, just as `fsmc run` would. */
#ifndef FSMC_VERIFY_REPLAY_H
#define FSMC_VERIFY_REPLAY_H

#include "verify/breach.h"
#include "verify/verify.h"

/* The script that breaks the claim, with comments that say how; NULL if playing it shows no break.
 * The search must be of a scripted slice. */
const char *replay_breach(Arena *arena, const Search *search, const Breach *breach,
                          const Claim *claim);

#endif
