/* A queue is at its longest after the effect that adds to it. A done is added outside any effect,
 * so it is seen after the next one, or else as the head of its queue is announced: that is the done
 * itself, or has the done still waiting behind it. */
#include "verify/search/usage.h"

static void raise_to(size_t *most, size_t value)
{
    *most = value > *most ? value : *most;
}

static void measure_queues(UsageMeter *meter, const Instance *instance, size_t just_taken)
{
    const uint8_t sent = instance->runtime.sent_queue;
    if (sent != 0 && instance->tables->extras.deferred_queue != 0) {
        raise_to(&meter->most.raised, instance->waiting[0] + just_taken);
    }
    if (sent != FSMRT_NO_QUEUE) {
        raise_to(&meter->most.sent, instance->waiting[sent]);
    }
}

void meter_transition(UsageMeter *meter, const Transition *transition)
{
    meter->call.transitions++;
    meter->call.repetitions += transition->reaction->kind == TRIGGER_ALWAYS ? 1 : 0;
}

void meter_effect_ended(UsageMeter *meter, const Instance *instance)
{
    measure_queues(meter, instance, 0);
}

void meter_event_announced(UsageMeter *meter, const Instance *instance)
{
    const bool is_done = ((const Message *)instance->call.event)->id >= instance->runtime.events;
    meter->call.repetitions++;
    measure_queues(meter, instance, is_done || instance->waiting[0] > 0 ? 1 : 0);
}

void meter_call_ended(UsageMeter *meter)
{
    raise_to(&meter->most.repetitions, meter->call.repetitions);
    raise_to(&meter->most.transitions, meter->call.transitions);
    meter->call = (Usage){0};
}
