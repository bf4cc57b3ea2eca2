/* The build for machines with no queue and no sense of time, with 8-bit ids. */
#define FSMRT_BUILD(name) fsmrt_tiny8_##name
#define FSMRT_WIDTH 8
#define FSMRT_LEVEL FSMRT_TINY

#include "fsmrt_calls.h"
