/* The receiver of sentences only notes them. */
#include "../play.h"
#include "nmea_names.h"

void bench_action_accept(struct bench *self, uint8_t length)
{
    (void)self;
    note_action(1U + length);
}

void bench_action_reject(struct bench *self)
{
    (void)self;
    note_action(0);
}
