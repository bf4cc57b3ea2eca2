/* A queue is at its longest after the effect that adds to it. A done is added outside any effect,
 * so it is seen after the next one, or else as the head of its queue is announced: that is the done
 * itself, or has the done still waiting behind it. */
#include "verify/load.h"

static void raise_to(size_t *most, size_t value)
{
    *most = value > *most ? value : *most;
}

static void measure_queues(Gauge *gauge, const Instance *instance, size_t just_taken)
{
    const uint8_t sent = instance->runtime.sent_queue;
    if (sent != 0 && instance->tables->extras.deferred_queue != 0) {
        raise_to(&gauge->most.raised, instance->waiting[0] + just_taken);
    }
    if (sent != FSMRT_NO_QUEUE) {
        raise_to(&gauge->most.sent, instance->waiting[sent]);
    }
}

void gauge_transition(Gauge *gauge, const Transition *transition)
{
    gauge->call.transitions++;
    gauge->call.repetitions += transition->reaction->kind == TRIGGER_ALWAYS ? 1 : 0;
}

void gauge_effect_ended(Gauge *gauge, const Instance *instance)
{
    measure_queues(gauge, instance, 0);
}

void gauge_event_announced(Gauge *gauge, const Instance *instance)
{
    const bool is_done = ((const Message *)instance->call.event)->id >= instance->runtime.events;
    gauge->call.repetitions++;
    measure_queues(gauge, instance, is_done || instance->waiting[0] > 0 ? 1 : 0);
}

void gauge_call_ended(Gauge *gauge)
{
    raise_to(&gauge->most.repetitions, gauge->call.repetitions);
    raise_to(&gauge->most.transitions, gauge->call.transitions);
    gauge->call = (Load){0};
}
