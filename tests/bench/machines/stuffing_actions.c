/* What a receiver does with a frame: a CRC-16, bit by bit as on a part with little flash. */
#include "../play.h"
#include "stuffing_names.h"

enum { POLYNOMIAL = 0x8408, FIRST_CRC = 0xFFFF };

static uint16_t crc = FIRST_CRC;

void bench_action_store(struct bench *self, uint8_t byte)
{
    (void)self;
    unsigned sum = crc ^ byte;
    for (int bit = 0; bit < 8; bit++) {
        sum = (sum & 1U) != 0 ? (sum >> 1U) ^ POLYNOMIAL : sum >> 1U;
    }
    crc = (uint16_t)sum;
}

void bench_action_deliver(struct bench *self, uint8_t length)
{
    (void)self;
    note_action((uint32_t)crc + length);
    crc = FIRST_CRC;
}

void bench_action_discard(struct bench *self)
{
    (void)self;
    note_action(0);
    crc = FIRST_CRC;
}
