/* The verifier's findings, for a person or a program to read. */
#ifndef FSMC_VERIFY_REPORT_REPORT_H
#define FSMC_VERIFY_REPORT_REPORT_H

#include "verify/verify.h"

/* "always tries <= 3 (retry.fsm:5)". */
void text_claim(Buffer *out, Arena *arena, const Machine *machine, const Claim *claim);
/* The same without its place. */
void text_claim_alone(Buffer *out, Arena *arena, const Machine *machine, const Claim *claim);
/* "10s or 16ms", without zero unless it is asked for. */
void text_grid(Buffer *out, const Machine *machine, TickList grid, bool with_zero);
const char *verdict_name(Verdict verdict);
const char *engine_name(Engine engine);

/* A verdict, with its script or its reasons. */
void report_claim(Buffer *out, Arena *arena, const Machine *machine, const Claim *claim);
/* What follows the verdicts: what can never happen, and the assumptions on which both rest. */
void report_summary(Buffer *out, Arena *arena, const Findings *findings);
/* Those assumptions, each a sentence without its full stop. */
typedef VECTOR(const char *) PremiseList;
PremiseList list_premises(Arena *arena, const Findings *findings);
/* How many states and transitions were neither reached nor ruled out. */
size_t count_unsure(const Findings *findings);

/* json.c: all of it as one object on one line. */
void report_json(Buffer *out, Arena *arena, const Findings *findings);

#endif
