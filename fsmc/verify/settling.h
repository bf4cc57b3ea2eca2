/* Proves that no queue overflows and nothing runs away without searching the whole machine. */
#ifndef FSMC_VERIFY_SETTLING_H
#define FSMC_VERIFY_SETTLING_H

#include "verify/trial.h"

/* False if the source alone shows that it cannot. */
bool might_overflow(const Machine *machine);
bool might_run_away(const Machine *machine);

/* Whether rough searches, a region at a time, show that neither can happen. */
bool settles_by_regions(Verifier *verifier);

/* Adds each region that has a part in settling; the others cannot cause or prevent a first fault.
 */
void cone_add_settling(Cone *cone);

#endif
