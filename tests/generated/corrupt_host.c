/* Flips each bit of an instance's private bytes in turn, at each point of a run, and makes every
 * kind of call on the result. A sanitizer watches for reads outside the tables. */
#include "fragile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CALLS = FRAGILE_EVENTS + 3, RUN_LENGTH = 40 };

static unsigned actions;

void fragile_action_show(fragile *self, int16_t value)
{
    (void)self;
    (void)value;
    actions++;
}

static void require(bool condition, const char *text, size_t bit)
{
    if (!condition) {
        fprintf(stderr, "with bit %zu flipped, it is not so that %s\n", bit, text);
        exit(1);
    }
}

static fsmrt_result call(fragile *self, unsigned number)
{
    switch (number) {
    case 0:
        return fragile_start(self);
    case 1:
        return fragile_stop(self);
    case 2:
        return fragile_tick(self, 150);
    default:
        return fsmrt_send(&fragile_machine, self, number - 3);
    }
}

static void ask_all(const fragile *self)
{
    (void)fragile_state_name(fragile_current(self));
    (void)fragile_next_tick(self);
    (void)fragile_polling(self);
    (void)fragile_finished(self);
    for (unsigned state = 0; state < FRAGILE_STATES; state++) {
        (void)fragile_in(self, (fragile_state)state);
    }
}

/* A flip may give another state that is sound. These never do. */
static bool is_surely_corrupt(const fragile *self)
{
    return self->fsm.active[0] > FRAGILE_STATES || self->fsm.active[1] > FRAGILE_STATES ||
           self->fsm.memory[0] > FRAGILE_STATES || self->fsm.waiting[0] != 0 ||
           self->fsm.status > 3;
}

static void try_flip(const fragile *sound, size_t bit)
{
    fragile flipped = *sound;
    ((unsigned char *)&flipped.fsm)[bit / 8] ^= (unsigned char)(1U << (bit % 8));
    ask_all(&flipped);
    const size_t saved = fsmrt_save(&fragile_machine, &flipped, NULL, 0);
    require(saved == 0 || !is_surely_corrupt(&flipped), "saving is refused", bit);
    for (unsigned number = 0; number < CALLS; number++) {
        fragile copy;
        memcpy(&copy, &flipped, sizeof copy);
        actions = 0;
        const fsmrt_result result = call(&copy, number);
        if (is_surely_corrupt(&flipped)) {
            require(result == FSMRT_INVALID, "the call is refused", bit);
            require(actions == 0 && memcmp((void *)&copy, (void *)&flipped, sizeof copy) == 0,
                    "nothing happens", bit);
        }
    }
}

int main(void)
{
    fragile machine;
    fragile_init(&machine);
    fragile_start(&machine);
    for (unsigned i = 0; i < RUN_LENGTH; i++) {
        for (size_t bit = 0; bit < 8 * sizeof machine.fsm; bit++) {
            try_flip(&machine, bit);
        }
        machine.level = (float)(i % 2);
        if (call(&machine, 2 + ((i * i + i / 3) % (CALLS - 2))) == FSMRT_INVALID) {
            fprintf(stderr, "call %u refuses a sound instance\n", i);
            return 1;
        }
    }
    return 0;
}
