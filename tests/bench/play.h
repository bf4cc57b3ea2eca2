/* One contender, as the host's timer and the emulated Cortex-M0 both drive it. */
#ifndef TESTS_BENCH_PLAY_H
#define TESTS_BENCH_PLAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts the machine afresh, and converts the stream to what play() will pass it. */
void prepare(const uint8_t *stream, size_t count);
void play(const uint8_t *stream, size_t count);

/* The actions do nothing while they are timed, or the hash's latency would hide the dispatch. */
extern bool hashing;
extern uint32_t action_hash;

__attribute__((always_inline)) static inline void note_action(uint32_t value)
{
    if (__builtin_expect(hashing, 0)) {
        action_hash = (action_hash * 33U) + value + 1U;
    }
}

#endif
