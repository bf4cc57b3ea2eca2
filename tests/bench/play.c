/* Hands a stream to generated code or to a baseline. A byte of it is an event, unless TICKS makes
 * it the level of a pin, or BYTES or BUFFERS make it a received byte, passed singly or in bulk. */
#include "play.h"

#ifndef MAX_INPUTS
#define MAX_INPUTS (1 << 20)
#endif

enum { BUFFER = 256 }; /* about what a UART's DMA hands over at once */

#ifdef GENERATED
#include "bench.h"
static bench instance;
#define SELF (&instance)
typedef bench_event Event;
#define MAKE(number) ((Event){.id = (number)})
#define START(self) (bench_init(self), bench_start(self))
#define SEND(self, event) bench_dispatch(self, &(event))
#define TICK(self, level) ((self)->pressed = (level), bench_tick(self, 1))
#define RECEIVE(self, byte) bench_send_rx(self, byte)
#define FEED(self, bytes, count) bench_feed_rx(self, bytes, count)
#else
#include "machines/baseline.h"
static _Alignas(max_align_t) unsigned char room[BASELINE_ROOM];
#define SELF ((struct bench *)room)
typedef uint8_t Event;
#define MAKE(number) (number)
#define START(self) baseline_start(self)
#define SEND(self, event) baseline_dispatch(self, event)
#define TICK(self, level) baseline_tick(self, level, 1)
#define RECEIVE(self, byte) baseline_dispatch(self, byte)
#define FEED(self, bytes, count) baseline_feed(self, bytes, count)
#endif

#if defined(TICKS) || defined(BYTES) || defined(BUFFERS)

void prepare(const uint8_t *stream, size_t count)
{
    (void)stream;
    (void)count;
    START(SELF);
}

void play(const uint8_t *stream, size_t count)
{
#if defined(BUFFERS)
    for (size_t i = 0; i < count; i += BUFFER) {
        FEED(SELF, &stream[i], count - i < BUFFER ? count - i : BUFFER);
    }
#else
    for (size_t i = 0; i < count; i++) {
#if defined(TICKS)
        TICK(SELF, stream[i] != 0);
#else
        RECEIVE(SELF, stream[i]);
#endif
    }
#endif
}

#else

static Event events[MAX_INPUTS];

void prepare(const uint8_t *stream, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        events[i] = MAKE(stream[i]);
    }
    START(SELF);
}

void play(const uint8_t *stream, size_t count)
{
    (void)stream;
    for (size_t i = 0; i < count; i++) {
        SEND(SELF, events[i]);
    }
}

#endif
