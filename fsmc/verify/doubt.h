/* Says why a search was not conclusive, and what might help. */
#ifndef FSMC_VERIFY_DOUBT_H
#define FSMC_VERIFY_DOUBT_H

#include "verify/trial.h"

const char *doubt_about(const Trial *trial, const Verifier *verifier);

#endif
