/* The build for the whole language, with 32-bit ids. */
#define FSMRT_BUILD(name) fsmrt_full32_##name
#define FSMRT_WIDTH 32
#define FSMRT_LEVEL FSMRT_FULLY_FEATURED

#include "fsmrt_calls.h"
