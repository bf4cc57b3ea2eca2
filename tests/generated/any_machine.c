/* Drives two machines through fsmrt_machine alone, and tries what the typed interface refuses. */
#include "lamp.h"
#include "oven.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition)

static void expect(bool holds, const char *text)
{
    if (!holds) {
        printf("false: %s\n", text);
        exit(EXIT_FAILURE);
    }
}

static void *start_any(const fsmrt_machine *machine, uint32_t seed)
{
    void *instance = malloc(fsmrt_instance_size(machine));
    EXPECT(instance != NULL);
    fsmrt_init(machine, instance);
    fsmrt_seed(machine, instance, seed);
    EXPECT(fsmrt_current(machine, instance) == fsmrt_state_count(machine));
    EXPECT(fsmrt_tick(machine, instance, 1) == FSMRT_STOPPED);
    EXPECT(fsmrt_start(machine, instance) == FSMRT_HANDLED);
    EXPECT(fsmrt_send(machine, instance, fsmrt_event_count(machine)) == FSMRT_INVALID);
    return instance;
}

static void try_lamp(const fsmrt_machine *machine)
{
    lamp *instance = start_any(machine, 0);
    EXPECT(strcmp(fsmrt_machine_name(machine), "lamp") == 0);
    EXPECT(strcmp(fsmrt_event_name(machine, LAMP_EVENT_DIM), "dim") == 0);
    EXPECT(fsmrt_instance_size(machine) == sizeof(lamp));
    EXPECT(fsmrt_next_tick(machine, instance) == FSMRT_NEVER && !fsmrt_polling(machine, instance));
    EXPECT(fsmrt_tick(machine, instance, FSMRT_NEVER) == FSMRT_IGNORED);
    EXPECT(fsmrt_dispatch(machine, instance, &(lamp_event){.id = LAMP_EVENT_TOGGLE}) ==
           FSMRT_HANDLED);
    EXPECT(strcmp(fsmrt_state_name(machine, fsmrt_current(machine, instance)), "On") == 0);

    /* An argument that was left at zero is clamped like any other. */
    EXPECT(fsmrt_send(machine, instance, LAMP_EVENT_DIM) == FSMRT_HANDLED && instance->level == 1);

    for (unsigned id = LAMP_EVENTS; id <= UINT8_MAX; id++) {
        EXPECT(lamp_dispatch(instance, &(lamp_event){.id = (uint8_t)id}) == FSMRT_INVALID);
    }
    EXPECT(lamp_in(instance, LAMP_STATE_ON) && !lamp_in(instance, LAMP_STATES));
    EXPECT(fsmrt_stop(machine, instance) == FSMRT_HANDLED);
    free(instance);
}

/* Returns what it rolled. */
static uint32_t try_oven(const fsmrt_machine *machine, uint32_t seed)
{
    oven *instance = start_any(machine, seed);
    EXPECT(fsmrt_clock_us(machine) == 1000000 && OVEN_CLOCK_US == 1000000);
    EXPECT(fsmrt_next_tick(machine, instance) == 3 && fsmrt_polling(machine, instance));
    EXPECT(fsmrt_tick(machine, instance, 3) == FSMRT_HANDLED);
    EXPECT(fsmrt_in(machine, instance, OVEN_STATE_HOT) &&
           fsmrt_in(machine, instance, OVEN_STATE_FAN));
    EXPECT(fsmrt_next_tick(machine, instance) == 2 && !fsmrt_finished(machine, instance));
    EXPECT(fsmrt_tick(machine, instance, 2) == FSMRT_HANDLED && fsmrt_finished(machine, instance));
    const uint32_t roll = instance->roll;
    free(instance);
    return roll;
}

int main(void)
{
    try_lamp(&lamp_machine);
    const uint32_t roll = try_oven(&oven_machine, 1);
    EXPECT(try_oven(&oven_machine, 1) == roll && try_oven(&oven_machine, 2) != roll);
    return EXIT_SUCCESS;
}
