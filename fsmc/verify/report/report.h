/* The verifier's findings, for a person to read. */
#ifndef FSMC_VERIFY_REPORT_REPORT_H
#define FSMC_VERIFY_REPORT_REPORT_H

#include "verify/verify.h"

/* "assert always tries <= 3 (retry.fsm:5)". */
void text_claim(Buffer *out, Arena *arena, const Claim *claim);
void report_findings(Buffer *out, Arena *arena, const Findings *findings);

#endif
