/* What an explorer does when the runtime calls back: it answers probes, and watches the call. */
#ifndef FSMC_VERIFY_HOOKS_H
#define FSMC_VERIFY_HOOKS_H

#include "verify/explorer.h"

void hooks_install(Explorer *explorer);

#endif
