/* The functions that treat all machines alike. */
#include "fsmrt_tables.h"

const char *fsmrt_result_name(fsmrt_result result)
{
    static const char *const names[] = {"invalid", "stopped", "full",     "runaway", "overflow",
                                        "ignored", "handled", "deferred", "queued"};
    const int place = (int)result - (int)FSMRT_INVALID;
    const size_t count = sizeof(names) / sizeof(names[0]);
    return ((place >= 0) && ((size_t)place < count)) ? names[place] : "?";
}

const char *fsmrt_machine_name(const fsmrt_machine *machine)
{
    return machine->name;
}

size_t fsmrt_instance_size(const fsmrt_machine *machine)
{
    return machine->instance_size;
}

size_t fsmrt_event_size(const fsmrt_machine *machine)
{
    return machine->event_size;
}

uint64_t fsmrt_clock_us(const fsmrt_machine *machine)
{
    return machine->clock_us;
}

unsigned fsmrt_state_count(const fsmrt_machine *machine)
{
    return machine->states;
}

unsigned fsmrt_event_count(const fsmrt_machine *machine)
{
    return machine->events;
}

const char *fsmrt_state_name(const fsmrt_machine *machine, unsigned state)
{
    return (state < machine->states) ? machine->state_name(state) : "?";
}

const char *fsmrt_event_name(const fsmrt_machine *machine, unsigned event)
{
    return (event < machine->events) ? machine->event_name(event) : "?";
}

void fsmrt_init(const fsmrt_machine *machine, void *instance)
{
    machine->init(instance);
}

void fsmrt_seed(const fsmrt_machine *machine, void *instance, uint32_t seed)
{
    if (machine->seed != NULL) {
        machine->seed(instance, seed);
    }
}

fsmrt_result fsmrt_start(const fsmrt_machine *machine, void *instance)
{
    return machine->start(instance);
}

fsmrt_result fsmrt_stop(const fsmrt_machine *machine, void *instance)
{
    return machine->stop(instance);
}

fsmrt_result fsmrt_dispatch(const fsmrt_machine *machine, void *instance, const void *event)
{
    return machine->dispatch(instance, event);
}

fsmrt_result fsmrt_send(const fsmrt_machine *machine, void *instance, unsigned event)
{
    return (event < machine->events) ? machine->send(instance, event) : FSMRT_INVALID;
}

fsmrt_result fsmrt_tick(const fsmrt_machine *machine, void *instance, fsmrt_time elapsed)
{
    return machine->tick(instance, elapsed);
}

fsmrt_time fsmrt_next_tick(const fsmrt_machine *machine, const void *instance)
{
    return machine->next_tick(instance);
}

bool fsmrt_polling(const fsmrt_machine *machine, const void *instance)
{
    return machine->polling(instance);
}

bool fsmrt_in(const fsmrt_machine *machine, const void *instance, unsigned state)
{
    return (state < machine->states) && machine->in(instance, state);
}

unsigned fsmrt_current(const fsmrt_machine *machine, const void *instance)
{
    return machine->current(instance);
}

bool fsmrt_finished(const fsmrt_machine *machine, const void *instance)
{
    return machine->finished(instance);
}
