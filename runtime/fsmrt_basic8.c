/* The build for machines with one active leaf, with 8-bit ids. */
#define FSMRT_BUILD(name) fsmrt_basic8_##name
#define FSMRT_WIDTH 8
#define FSMRT_LEVEL FSMRT_BASIC

#include "fsmrt_calls.h"
