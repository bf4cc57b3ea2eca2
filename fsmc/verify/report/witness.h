/* Turns a counterexample in a scripted slice into the commands that make the whole machine follow
 * it. */
#ifndef FSMC_VERIFY_REPORT_WITNESS_H
#define FSMC_VERIFY_REPORT_WITNESS_H

#include "verify/report/replay.h"
#include "verify/search/counterexample.h"

/* The search and the counterexample must outlast it. */
Witness witness_find(Arena *arena, const Search *search, const Counterexample *counterexample);

#endif
