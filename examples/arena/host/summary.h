/* What a run did: each state's share of the time, the transitions, and the speed. */
#ifndef ARENA_HOST_SUMMARY_H
#define ARENA_HOST_SUMMARY_H

#include "host/run.h"

/* Its last line is the checksum. */
void summary_print(const Run *run, FILE *stream);

#endif
