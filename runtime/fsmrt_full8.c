/* The one copy of the hierarchy walker that machines with regions share. For them it is too large
 * to specialise to each. */
#define FSMRT_OWN(name) shared_##name
#define FSMRT_FEATURES FSMRT_HAS_EVERYTHING
#define FSMRT_TABLES (call->tables)
#define FSMRT_ID uint8_t
#define FSMRT_STATE_ROW fsmrt_state8
#define FSMRT_RULE_ROW fsmrt_row8
#define FSMRT_PLACE_ROW fsmrt_place8
#define FSMRT_HISTORY_ROW fsmrt_history8

#include "fsmrt_hierarchy.h"

fsmrt_result fsmrt_walk(fsmrt_call *call, fsmrt_job job, unsigned trigger)
{
    return shared_walk(call, job, trigger);
}
