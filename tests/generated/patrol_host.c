/* A crowd must keep up with single instances, whether few of its members take a step or most do. */
#include "patrol.h"

#include <stdio.h>
#include <stdlib.h>

enum { MEMBERS = 1003, TICKS = 600, TICKS_OF_A_SPELL = 50 };

static patrol_crowd crowd;
static patrol singles[MEMBERS];
static uint32_t dice = 1;

static unsigned roll(unsigned sides)
{
    dice = (dice * 1664525U) + 1013904223U;
    return (dice >> 16U) % sides;
}

static bool agrees(size_t member)
{
    const patrol *alone = &singles[member];
    patrol one;
    patrol_crowd_get(&crowd, member, &one);
    bool same = one.stamina == alone->stamina && one.turns == alone->turns &&
                one.alarms == alone->alarms && patrol_next_tick(&one) == patrol_next_tick(alone);
    for (unsigned state = 0; state < PATROL_STATES; state++) {
        same =
            same && patrol_in(&one, (patrol_state)state) == patrol_in(alone, (patrol_state)state);
    }
    return same;
}

/* One member in `odds` gets new inputs. */
static void stir(unsigned odds)
{
    for (size_t i = 0; i < MEMBERS; i++) {
        if (roll(odds) == 0) {
            crowd.threat[i] = singles[i].threat = (uint8_t)(roll(2) * roll(11));
            crowd.noise[i] = singles[i].noise = (uint8_t)roll(10);
            crowd.turns[i] = singles[i].turns = (uint16_t)roll(100);
        }
    }
}

static bool tick_agrees(size_t first, size_t count, fsmrt_time elapsed)
{
    fsmrt_result alone = FSMRT_IGNORED;
    for (size_t i = first; i < first + count; i++) {
        alone = patrol_tick(&singles[i], elapsed) == FSMRT_HANDLED ? FSMRT_HANDLED : alone;
    }
    bool same = patrol_crowd_tick(&crowd, first, count, elapsed) == alone;
    for (size_t i = 0; i < MEMBERS; i++) {
        same = same && agrees(i);
    }
    return same;
}

int main(void)
{
    void *memory = malloc(patrol_crowd_bytes(MEMBERS));
    if (memory == NULL) {
        return EXIT_FAILURE;
    }
    patrol_crowd_init(&crowd, memory, MEMBERS);
    patrol_crowd_start(&crowd, 0, MEMBERS);
    for (size_t i = 0; i < MEMBERS; i++) {
        patrol_init(&singles[i]);
        patrol_start(&singles[i]);
    }
    bool same = true;
    for (unsigned tick = 0; tick < TICKS && same; tick++) {
        stir(tick / TICKS_OF_A_SPELL % 2 == 0 ? 2 : 100);
        same = tick_agrees(0, MEMBERS, roll(3)) && tick_agrees(roll(MEMBERS - 16), 16, 1);
        if (!same) {
            printf("they differ after tick %u\n", tick);
        }
    }
    free(memory);
    return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
