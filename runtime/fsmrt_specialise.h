/* Specialises the runtime to one generated machine. Private.
 *
 * The machine's source defines FSMRT_OWN, FSMRT_FEATURES, and the types and counts that those
 * features need, and includes this. What it gets is static functions in which all that the machine
 * does not use has been dropped. The macros that differ between machines are then undefined,
 * so that one C file can hold several. */
#include "fsmrt_tables.h"

#define FSMRT_PART(name) (self->fsm.name)
#define FSMRT_STATUS FSMRT_PART(status)
#define FSMRT_FIRST_ACTIVE FSMRT_PART(active)[0]
#define FSMRT_MEMORY_BYTES sizeof FSMRT_PART(memory)
#define FSMRT_DELAYED(index) FSMRT_OWN(delayed)[index]
#define FSMRT_QUEUED_AT(queue, place) (&FSMRT_PART(queues)[((queue)*FSMRT_QUEUE_SIZE) + (place)])
#define FSMRT_SPARE_EVENT(name) FSMRT_EVENT name[1]
#define FSMRT_COPY_EVENT(to, from)                \
    if (sizeof *(to) <= FSMRT_SMALL_EVENT) {      \
        fsmrt_copy_small(to, from, sizeof *(to)); \
    } else {                                      \
        *(to) = *(from);                          \
    }
#define FSMRT_MAKE_EVENT(event, number)  \
    fsmrt_clear(event, sizeof *(event)); \
    (event)->id = (FSMRT_ID)(number)

/* Fast code keeps the common path in line, and the rare one and its stack frame out of it. */
#if FSMRT_USES(FSMRT_IS_FAST) && \
    (FSMRT_USES(FSMRT_HAS_ALWAYS | FSMRT_HAS_QUEUES) || FSMRT_FOR_SPEED)
#define FSMRT_HOT FSMRT_ALWAYS_INLINE
#define FSMRT_SLOW_PATH FSMRT_OUT_OF_LINE
#else
#define FSMRT_HOT FSMRT_INLINE
#define FSMRT_SLOW_PATH FSMRT_INLINE
#endif
#if FSMRT_USES(FSMRT_IS_LIGHT) && FSMRT_FOR_SPEED
#define FSMRT_STEP FSMRT_ALWAYS_INLINE
#else
#define FSMRT_STEP FSMRT_INLINE
#endif

FSMRT_BEGIN_TEMPLATE
#include "fsmrt_calls.h"
#if FSMRT_USES(FSMRT_HAS_WALKER)
#define FSMRT_TABLES (&FSMRT_OWN(tables))
#include "fsmrt_hierarchy.h"
#endif
FSMRT_END_TEMPLATE

#undef FSMRT_OWN
#undef FSMRT_FEATURES
#undef FSMRT_SELF
#undef FSMRT_EVENT
#undef FSMRT_TIME
#undef FSMRT_ID
#undef FSMRT_STATE_ROW
#undef FSMRT_RULE_ROW
#undef FSMRT_PLACE_ROW
#undef FSMRT_HISTORY_ROW
#undef FSMRT_EVENTS
#undef FSMRT_QUEUES
#undef FSMRT_QUEUE_SIZE
#undef FSMRT_SENT_QUEUE
#undef FSMRT_DEFERRED_QUEUE
#undef FSMRT_STATE_TIMERS
#undef FSMRT_FIRING_TIMERS
#undef FSMRT_TIMERS
#undef FSMRT_STEP
#undef FSMRT_HOT
#undef FSMRT_SLOW_PATH
#undef FSMRT_LAST
#undef FSMRT_KIND
#undef FSMRT_REGIONS
#undef FSMRT_REGION
