/* Every function of a pool. */
#include "expect.h"
#include "lift.h"

static void add_up(void *context, fsmrt_handle member, fsmrt_time elapsed)
{
    ((fsmrt_time *)context)[member.index] += elapsed;
}

int main(void)
{
    fsmrt_pool pool;
    fsmrt_slot slots[3];
    lift cars[3];
    bool frozen[2];
    fsmrt_pool_init(&pool, slots, cars, sizeof cars[0], 3);
    fsmrt_pool_init_groups(&pool, frozen, 2);

    fsmrt_handle first = fsmrt_pool_spawn(&pool, &lift_machine, FSMRT_NO_GROUP);
    fsmrt_handle third = fsmrt_pool_restore(&pool, &lift_machine, 1, 2, 5);
    fsmrt_handle second = fsmrt_pool_spawn(&pool, &lift_machine, 0);
    EXPECT(!fsmrt_pool_instance(&pool, fsmrt_pool_spawn(&pool, &lift_machine, 0)));
    EXPECT(first.index == 0 && second.index == 1 && pool.count == 3 && pool.capacity == 3);
    EXPECT(fsmrt_pool_at(&pool, 2).generation == third.generation);
    EXPECT(fsmrt_pool_instance(&pool, second) == &cars[1]);
    EXPECT(fsmrt_pool_machine(&pool, second) == &lift_machine);
    EXPECT(fsmrt_pool_group(&pool, third) == 1 && fsmrt_pool_owed(&pool, third) == 5);
    for (int i = 0; i < 3; i++) {
        lift_start(&cars[i]);
    }

    fsmrt_time given[3] = {0};
    fsmrt_prepare prepare = add_up;
    EXPECT(fsmrt_pool_tick(&pool, 10, 1, prepare, given) == FSMRT_IGNORED && pool.turn == 1);
    EXPECT(given[0] == 10 && given[1] == 0 && fsmrt_pool_owed(&pool, second) == 10);
    fsmrt_pool_tick(&pool, 10, FSMRT_NO_BUDGET, prepare, given);
    EXPECT(given[0] == 20 && given[1] == 20 && given[2] == 25);

    lift_send_call(&cars[1], 4);
    fsmrt_pool_freeze(&pool, 0, true);
    EXPECT(fsmrt_pool_frozen(&pool, 0) && !fsmrt_pool_frozen(&pool, 1));
    EXPECT(fsmrt_pool_tick(&pool, 100, FSMRT_NO_BUDGET, NULL, NULL) == FSMRT_IGNORED);
    fsmrt_pool_move(&pool, second, 1);
    EXPECT(fsmrt_pool_tick(&pool, 100, FSMRT_NO_BUDGET, NULL, NULL) == FSMRT_HANDLED);
    EXPECT(chimed == 4);

    EXPECT(fsmrt_pool_despawn(&pool, second) && pool.count == 2);
    EXPECT(fsmrt_pool_spawn(&pool, &lift_machine, 0).index == second.index);
    EXPECT(!fsmrt_pool_instance(&pool, second) && !fsmrt_pool_despawn(&pool, second));
    return 0;
}
