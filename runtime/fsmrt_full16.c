/* The build for the whole language, with 16-bit ids. */
#define FSMRT_BUILD(name) fsmrt_full16_##name
#define FSMRT_WIDTH 16
#define FSMRT_LEVEL FSMRT_FULLY_FEATURED

#include "fsmrt_calls.h"
