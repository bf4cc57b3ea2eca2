/* button.fsm with two counters, each 0 while it is not counting. */
#include "button_names.h"

enum { DEBOUNCE = 20, HOLD = 1000 };

struct bench {
    uint16_t until_held;
    uint8_t until_steady;
    bool is_down;
};

void baseline_start(struct bench *self)
{
    self->until_held = 0;
    self->until_steady = 0;
    self->is_down = false;
}

void baseline_tick(struct bench *self, bool pressed, uint32_t elapsed)
{
    if (self->until_held > elapsed) {
        self->until_held -= (uint16_t)elapsed;
    } else if (self->until_held != 0) {
        self->until_held = 0;
        DO(hold);
    }
    if (pressed == self->is_down) {
        self->until_steady = 0;
    } else if (self->until_steady == 0) {
        self->until_steady = DEBOUNCE;
    } else if (self->until_steady > elapsed) {
        self->until_steady -= (uint8_t)elapsed;
    } else {
        self->until_steady = 0;
        self->is_down = pressed;
        if (pressed) {
            self->until_held = HOLD;
            DO(press);
        } else {
            self->until_held = 0;
            DO(release);
        }
    }
}
