/* For test_feed.py: gives one instance a stream in arrays and another the same stream one value at
 * a time, with ticks in between, and compares them after each array. */
#ifndef TESTS_DIFFERENTIAL_FRAMER_H
#define TESTS_DIFFERENTIAL_FRAMER_H

#include <fsmrt.h>
#include <stdio.h>
#include <string.h>

enum { ARRAYS = 300, LONGEST_ARRAY = 300 };

static uint32_t dice = 1;
static uint32_t heard; /* a hash of the actions' calls, and of what they could see */

static int32_t roll(int32_t low, int32_t high)
{
    dice = (dice * 1664525U) + 1013904223U;
    return low + (int32_t)((dice >> 8U) % (uint32_t)(high - low + 1));
}

static fsmrt_result graver(fsmrt_result a, fsmrt_result b)
{
    return (a < 0 || b < 0) == (a < b) ? a : b;
}

/* An array's values come from a narrow range or a wide one, so that runs are long or short. Some
 * actions feed their own machine, and the host sometimes leaves a var outside its range. */
#define DEFINE_FRAMER(m, type, lowest, highest)                                                  \
    void m##_action_act(m *self, uint8_t n)                                                      \
    {                                                                                            \
        heard = (heard * 31U) + n + self->sum + self->wide;                                      \
        if (heard % 16U == 0U) {                                                                 \
            heard += (uint32_t)m##_feed_rx(self, (const type[]){7, 90}, 2U);                     \
        }                                                                                        \
    }                                                                                            \
    bool m##_query_ask(const m *self)                                                            \
    {                                                                                            \
        return (self->sum + self->count) % 3 == 0;                                               \
    }                                                                                            \
    static bool m##_are_alike(const m *a, const m *b)                                            \
    {                                                                                            \
        return a->sum == b->sum && a->count == b->count && a->wide == b->wide &&                 \
               a->level == b->level && a->turn == b->turn && m##_current(a) == m##_current(b) && \
               m##_next_tick(a) == m##_next_tick(b);                                             \
    }                                                                                            \
    static bool m##_agrees(void)                                                                 \
    {                                                                                            \
        m both[2];                                                                               \
        dice = 1;                                                                                \
        for (int array = 0; array < ARRAYS; array++) {                                           \
            type values[LONGEST_ARRAY];                                                          \
            const int count = roll(0, roll(0, 1) == 0 ? 12 : LONGEST_ARRAY);                     \
            const int32_t low = roll(0, 3) == 0 ? (lowest) : roll(lowest, highest);              \
            const int32_t high = roll(0, 3) == 0 ? (highest) : roll(low, highest);               \
            const int32_t level = roll(0, 7) == 0 ? roll(-128, 127) : 0;                         \
            const fsmrt_time elapsed = (fsmrt_time)roll(0, 4);                                   \
            fsmrt_result results[2] = {FSMRT_IGNORED, FSMRT_IGNORED};                            \
            uint32_t hashes[2];                                                                  \
            for (int i = 0; i < count; i++) {                                                    \
                values[i] = (type)roll(low, high);                                               \
            }                                                                                    \
            for (int side = 0; side < 2; side++) {                                               \
                m *self = &both[side];                                                           \
                heard = 0U;                                                                      \
                if (array % 20 == 0) {                                                           \
                    m##_init(self);                                                              \
                    m##_start(self);                                                             \
                }                                                                                \
                m##_tick(self, elapsed);                                                         \
                self->level = (int8_t)(level != 0 ? level : self->level);                        \
                for (int i = 0; side == 0 && i < count; i++) {                                   \
                    results[0] = graver(results[0], m##_send_rx(self, values[i]));               \
                }                                                                                \
                if (side == 1) {                                                                 \
                    results[1] = m##_feed_rx(self, values, (size_t)count);                       \
                }                                                                                \
                hashes[side] = heard;                                                            \
            }                                                                                    \
            if (results[0] != results[1] || hashes[0] != hashes[1] ||                            \
                !m##_are_alike(&both[0], &both[1])) {                                            \
                fprintf(stderr, "error: " #m " differs after array %d\n", array);                \
                return false;                                                                    \
            }                                                                                    \
        }                                                                                        \
        return true;                                                                             \
    }

#endif
