/* Every function of a crowd. */
#include "expect.h"
#include "lift.h"

enum { COUNT = 100 };

int main(void)
{
    lift_crowd crowd;
    char *memory = malloc(lift_crowd_bytes(COUNT) + 1);
    EXPECT(memory != NULL);
    lift_crowd_init(&crowd, memory + 1, COUNT);
    EXPECT(crowd.floor[COUNT - 1] == 1 && crowd.wait[0] == 100);
    EXPECT(lift_crowd_start(&crowd, 0, COUNT) == FSMRT_HANDLED);

    lift_event roll = lift_make_roll();
    EXPECT(lift_crowd_dispatch(&crowd, 7, &roll) == FSMRT_HANDLED && crowd.luck[7] == LUCK);

    lift car;
    lift_crowd_get(&crowd, 3, &car);
    lift_send_call(&car, 8);
    lift_crowd_set(&crowd, 40, &car);
    lift_crowd_set(&crowd, 90, &car);
    EXPECT(crowd.floor[3] == 1 && crowd.floor[40] == 8);
    EXPECT(lift_crowd_tick(&crowd, 0, COUNT, 99) == FSMRT_IGNORED);
    EXPECT(lift_crowd_tick(&crowd, 0, 50, 1) == FSMRT_HANDLED && chimed == 8);
    lift_crowd_get(&crowd, 90, &car);
    EXPECT(lift_next_tick(&car) == 1);

    crowd.load[90] = 600.0F;
    EXPECT(lift_crowd_tick(&crowd, 50, 50, 0) == FSMRT_HANDLED);
    lift_crowd_get(&crowd, 90, &car);
    EXPECT(lift_current(&car) == LIFT_STATE_IDLE);
    free(memory);
    return 0;
}
