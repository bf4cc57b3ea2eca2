/* The build for machines with one active leaf, with 16-bit ids. */
#define FSMRT_BUILD(name) fsmrt_basic16_##name
#define FSMRT_WIDTH 16
#define FSMRT_LEVEL FSMRT_BASIC

#include "fsmrt_calls.h"
