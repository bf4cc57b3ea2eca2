/* Finds the states and transitions that can never happen. */
#ifndef FSMC_VERIFY_IMPOSSIBLE_H
#define FSMC_VERIFY_IMPOSSIBLE_H

#include "verify/trial.h"

/* Completes Findings.possible and Findings.seen, as far as a short search can. */
void find_impossible(Verifier *verifier);

#endif
