/* A crowd's timers and stopwatches must keep up with those of single instances. */
#include "duel.h"

#include <stdio.h>
#include <stdlib.h>

enum { MEMBERS = 203, TICKS = 2000 };

static duel_crowd crowd;
static duel singles[MEMBERS];
static uint32_t dice = 1;

static unsigned roll(unsigned sides)
{
    dice = (dice * 1664525U) + 1013904223U;
    return (dice >> 16U) % sides;
}

static bool agrees(size_t member)
{
    const duel *alone = &singles[member];
    duel one;
    duel_crowd_get(&crowd, member, &one);
    bool same = one.blows == alone->blows && one.held == alone->held &&
                (one.left < one.right) == (alone->left < alone->right) &&
                duel_timer_slam(&one) == duel_timer_slam(alone) &&
                duel_next_tick(&one) == duel_next_tick(alone);
    for (unsigned state = 0; state < DUEL_STATES; state++) {
        same = same && duel_in(&one, (duel_state)state) == duel_in(alone, (duel_state)state);
    }
    return same;
}

static bool tick_agrees(fsmrt_time elapsed)
{
    for (size_t i = 0; i < MEMBERS; i++) {
        if (roll(3) == 0) {
            crowd.threat[i] = singles[i].threat = (uint8_t)roll(8);
            crowd.noise[i] = singles[i].noise = (uint8_t)roll(10);
        }
        duel_tick(&singles[i], elapsed);
    }
    duel_crowd_tick(&crowd, 0, MEMBERS, elapsed);
    bool same = true;
    for (size_t i = 0; i < MEMBERS; i++) {
        same = same && agrees(i);
    }
    return same;
}

int main(void)
{
    void *memory = malloc(duel_crowd_bytes(MEMBERS));
    if (memory == NULL) {
        return EXIT_FAILURE;
    }
    duel_crowd_init(&crowd, memory, MEMBERS);
    duel_crowd_start(&crowd, 0, MEMBERS);
    for (size_t i = 0; i < MEMBERS; i++) {
        duel_init(&singles[i]);
        duel_start(&singles[i]);
    }
    bool same = true;
    for (unsigned tick = 0; tick < TICKS && same; tick++) {
        same = tick_agrees(roll(50) == 0 ? UINT32_MAX - 1U : roll(7));
        if (!same) {
            printf("they differ after tick %u\n", tick);
        }
    }
    free(memory);
    return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
