/* stuffing.fsm with two flags and no queue. */
#include "stuffing_names.h"

enum { FLAG = 0x7E, ESCAPE = 0x7D, FLIP = 0x20, LONGEST = 64 };

struct bench {
    bool is_escaped;
    bool is_hunting;
    uint8_t length;
};

void baseline_start(struct bench *self)
{
    self->is_escaped = false;
    self->is_hunting = true;
    self->length = 0;
}

void baseline_dispatch(struct bench *self, unsigned event)
{
    uint8_t byte = (uint8_t)event;
    if (self->is_escaped) {
        self->is_escaped = false;
        byte ^= FLIP;
    } else if (byte == ESCAPE) {
        self->is_escaped = true;
        return;
    } else if (byte == FLAG) {
        if (!self->is_hunting && self->length > 0) {
            bench_action_deliver(self, self->length);
        }
        self->is_hunting = false;
        self->length = 0;
        return;
    }
    if (self->is_hunting) {
        return;
    }
    if (self->length < LONGEST) {
        self->length++;
        bench_action_store(self, byte);
    } else {
        self->is_hunting = true;
        DO(discard);
    }
}
