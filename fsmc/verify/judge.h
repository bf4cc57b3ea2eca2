/* Gives claims their verdicts by searching a complete cone exactly. */
#ifndef FSMC_VERIFY_JUDGE_H
#define FSMC_VERIFY_JUDGE_H

#include "verify/trial.h"

typedef VECTOR(Claim *) ClaimList;

/* The cone must hold the claims. If it leaves regions out, the caller must know that they cannot
 * overflow a queue or run away. A claim that stays undecided gets a doubt. */
void judge_claims(Verifier *verifier, const Cone *cone, ClaimList claims, uint32_t situations);

#endif
