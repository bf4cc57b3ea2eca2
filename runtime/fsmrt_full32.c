/* The build for the whole language, with 32-bit ids. */
#define FSMRT_BUILD(name) fsmrt_full32_##name
#define FSMRT_WIDTH 32
#define FSMRT_LEVEL FSMRT_FULLY_FEATURED

#include "fsmrt_calls.h"

fsmrt_result fsmrt_full32_step(fsmrt_call *call, unsigned trigger)
{
    if ((trigger == (unsigned)FSMRT_ON_HOLD) || (trigger == (unsigned)FSMRT_ON_DURING)) {
        run_active(call, trigger);
        return FSMRT_IGNORED;
    }
    return step(call, trigger, false);
}
