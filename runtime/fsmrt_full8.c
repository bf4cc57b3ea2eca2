/* The build for the whole language, with 8-bit ids. */
#define FSMRT_BUILD(name) fsmrt_full8_##name
#define FSMRT_WIDTH 8
#define FSMRT_LEVEL FSMRT_FULLY_FEATURED

#include "fsmrt_calls.h"
