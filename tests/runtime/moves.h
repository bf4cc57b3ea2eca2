/* Random moves for any machine, and the checks that walk.c and migrations.c share. */
#ifndef TESTS_RUNTIME_MOVES_H
#define TESTS_RUNTIME_MOVES_H

#include "fsmrt_format.h"
#include "fsmrt_math.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 1 << 16, MOST_ARGUMENTS = 8 };

extern const fsmrt_machine *const machines[];

typedef struct Save {
    size_t size;
    uint8_t bytes[MOST_BYTES];
} Save;

static void require(bool condition, const fsmrt_machine *machine, const char *what)
{
    if (!condition) {
        fprintf(stderr, "%s: %s\n", fsmrt_machine_name(machine), what);
        exit(1);
    }
}

static unsigned below(uint32_t *dice, size_t count)
{
    return (unsigned)fsmrt_random_i64(dice, 0, (int64_t)count - 1);
}

static fsmrt_value any_value(uint32_t *dice)
{
    const int64_t number = fsmrt_random_i64(dice, -3, 12);
    return (fsmrt_value){number, (float)number / 4};
}

static bool is_started(const fsmrt_machine *machine, const void *instance)
{
    return fsmrt_current(machine, instance) != fsmrt_state_count(machine);
}

/* The same dice give the same step. */
static fsmrt_result step(const fsmrt_machine *machine, void *instance, uint32_t dice)
{
    const unsigned roll = below(&dice, 20);
    const fsmrt_field *field = fsmrt_field_at(machine, below(&dice, 6));
    if (!is_started(machine, instance)) {
        return fsmrt_start(machine, instance);
    }
    if (roll == 0 || (roll < 8 && fsmrt_finished(machine, instance))) {
        return fsmrt_stop(machine, instance);
    }
    if (roll < 4 && field) {
        fsmrt_set(field, instance, any_value(&dice));
    }
    if (roll < 9 || fsmrt_event_count(machine) == 0) {
        return fsmrt_tick(machine, instance, below(&dice, 12));
    }
    const unsigned event = below(&dice, fsmrt_event_count(machine));
    fsmrt_value arguments[MOST_ARGUMENTS];
    unsigned count = 0;
    while (count < MOST_ARGUMENTS && fsmrt_parameter_at(machine, event, count)) {
        arguments[count++] = any_value(&dice);
    }
    return fsmrt_send_with(machine, instance, event, arguments, count);
}

static void save(const fsmrt_machine *machine, const void *instance, Save *out)
{
    out->size = fsmrt_save(machine, instance, out->bytes, sizeof out->bytes);
    require(out->size > 0 && out->size <= sizeof out->bytes, machine, "cannot save");
}

/* An active state has all its regions active, or else just one child; any other has none. */
static bool is_legal(const fsmrt_machine *machine, const void *instance)
{
    const fsmrt_reflected_state *states = machine->reflection->states;
    for (unsigned state = 0; state <= machine->states; state++) {
        unsigned children = 0;
        unsigned active = 0;
        for (unsigned child = state + 1; child <= states[state].last;
             child = states[child].last + 1) {
            children += !fsmrt_is_history(&states[child]);
            active += fsmrt_in(machine, instance, child - 1);
        }
        const unsigned wanted = states[state].kind == FSMRT_KIND_PARALLEL ? children : children > 0;
        const bool is_active =
            state == 0 ? is_started(machine, instance) : fsmrt_in(machine, instance, state - 1);
        if (active != (is_active ? wanted : 0) || (is_active && fsmrt_is_history(&states[state]))) {
            return false;
        }
    }
    return true;
}

static bool are_same(const Save *a, const Save *b)
{
    return a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

#endif
