/* A pool's mailbox, events that are built by number, and the frame helper. */
#include "../1.0/expect.h"
#include "lift.h"

int main(void)
{
    fsmrt_pool pool;
    fsmrt_slot slots[3];
    lift cars[3];
    fsmrt_mailbox mailbox;
    fsmrt_message messages[3];
    lift_event events[3];
    fsmrt_pool_init(&pool, slots, cars, sizeof cars[0], 3);
    fsmrt_pool_init_mailbox(&pool, &mailbox, messages, events, fsmrt_event_size(&lift_machine), 3);
    for (uint32_t i = 0; i < 3; i++) {
        fsmrt_pool_spawn(&pool, &lift_machine, i);
        lift_start(&cars[i]);
    }

    const fsmrt_handle first = fsmrt_pool_at(&pool, 0);
    const fsmrt_value storey = {4, 0.0F};
    lift_event call;
    EXPECT(!fsmrt_make_with(&lift_machine, &call, LIFT_EVENT_ROLL, &storey, 1));
    EXPECT(fsmrt_make_with(&lift_machine, &call, LIFT_EVENT_CALL, &storey, 1));
    EXPECT(fsmrt_pool_post(&pool, first, &lift_machine, &call) == FSMRT_QUEUED);
    EXPECT(fsmrt_pool_broadcast(&pool, 0, first, &lift_machine, &call) == FSMRT_IGNORED);
    EXPECT(fsmrt_pool_broadcast(&pool, FSMRT_ALL_GROUPS, first, &lift_machine, &call) ==
           FSMRT_QUEUED);
    EXPECT(fsmrt_pool_post(&pool, first, &lift_machine, &call) == FSMRT_FULL);
    EXPECT(mailbox.count == 3 && mailbox.capacity == 3);
    EXPECT(mailbox.first->next->receiver.index == 1);
    EXPECT(fsmrt_event_id(&lift_machine, mailbox.first->event) == LIFT_EVENT_CALL);

    double carry = 0;
    fsmrt_pool_despawn(&pool, first);
    EXPECT(fsmrt_pool_post(&pool, first, &lift_machine, &call) == FSMRT_STOPPED);
    for (int frame = 0; frame < 30; frame++) {
        fsmrt_pool_tick(&pool, fsmrt_from_seconds(1.0 / 60, LIFT_CLOCK_US, &carry), FSMRT_NO_BUDGET,
                        NULL, NULL);
    }
    EXPECT(mailbox.count == 0 && mailbox.undelivered == 1);
    EXPECT(cars[2].floor == 4 && lift_next_tick(&cars[2]) == 50);
    return 0;
}
