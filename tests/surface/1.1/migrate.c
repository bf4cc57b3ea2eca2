/* Migration and the lenient load. migrate.sh makes the edited machine. */
#include "../1.0/expect.h"
#include "lift.h"

extern const fsmrt_machine edited_machine;

static void count_drop(void *context, const fsmrt_drop *drop)
{
    const fsmrt_drop_kind kind = drop->kind;
    ((unsigned *)context)[kind]++;
    EXPECT(drop->text[0] != '\0' && drop->member.index == 0);
    EXPECT(kind != FSMRT_DROP_STATE ||
           (SAME(drop->name, "OnTheMove.Cabin.Shut") &&
            drop->ancestor == fsmrt_find_state(&edited_machine, "OnTheMove")));
}

static void check(const void *instance, unsigned *drops)
{
    EXPECT(fsmrt_in(&edited_machine, instance, fsmrt_find_state(&edited_machine, "Gliding")));
    EXPECT(fsmrt_get(fsmrt_find_field(&edited_machine, "floor"), instance).integer == 4);
    EXPECT(drops[FSMRT_DROP_STATE] == 1 && drops[FSMRT_DROP_HISTORY] == 0);
    EXPECT(drops[FSMRT_DROP_VALUE] >= 6 && drops[FSMRT_DROP_TIMER] == 1);
    EXPECT(drops[FSMRT_DROP_EVENT] == 1);
    memset(drops, 0, 8 * sizeof *drops);
}

int main(void)
{
    const fsmrt_report report = count_drop;
    unsigned drops[8] = {0};
    fsmrt_load_error error;
    fsmrt_pool pool;
    fsmrt_slot slot;
    lift car;
    lift room;
    fsmrt_pool_init(&pool, &slot, &car, sizeof car, 1);
    const fsmrt_handle member = fsmrt_pool_spawn(&pool, &lift_machine, FSMRT_NO_GROUP);
    lift_start(&car);
    lift_send_call(&car, 4);
    lift_send_call(&car, 5);

    EXPECT(fsmrt_migrate(&lift_machine, &car, &edited_machine, &room, report, drops, &error));
    check(&room, drops);

    unsigned char bytes[256];
    const size_t size = fsmrt_save(&lift_machine, &car, bytes, sizeof bytes);
    fsmrt_init(&edited_machine, &room);
    EXPECT(!fsmrt_load(&edited_machine, &room, bytes, size, &error));
    EXPECT(!fsmrt_load_lenient(&edited_machine, &room, bytes, size - 1, NULL, NULL, &error));
    EXPECT(error.reason == FSMRT_LOAD_CUT_SHORT);
    EXPECT(fsmrt_load_lenient(&edited_machine, &room, bytes, size, report, drops, &error));
    check(&room, drops);

    EXPECT(fsmrt_pool_migrate(&pool, &lift_machine, &edited_machine, report, drops, &error));
    EXPECT(fsmrt_pool_machine(&pool, member) == &edited_machine);
    check(&car, drops);
    return 0;
}
