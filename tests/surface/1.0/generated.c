/* Every generated function, type and constant, and the calls that treat all machines alike. */
#include "expect.h"
#include "lift.h"

struct rider {
    int weight;
};

static void check_constants(void)
{
    lift_state state = LIFT_STATE_ON_THE_MOVE;
    lift_event_id id = LIFT_EVENT_BOARD;
    lift_way way = LIFT_WAY_GOING_DOWN;
    EXPECT(LIFT_STATE_IDLE == 0 && state == 1 && LIFT_STATE_CABIN == 2 && LIFT_STATES == 5);
    EXPECT(LIFT_EVENT_CALL == 0 && id == 1 && LIFT_EVENTS == 7);
    EXPECT(LIFT_WAY_UP == 0 && way == 1);
    EXPECT(LIFT_CLOCK_US == 10000 && LIFT_CONST_TOP_FLOOR == 9 && LIFT_CONST_SPEED == 1.5F);
    EXPECT(SAME(lift_state_name(state), "OnTheMove") && SAME(lift_event_name(id), "board"));
    EXPECT(sizeof(fsmrt_time) == 4 && FSMRT_NEVER == 4294967295U);

    static const FSMRT_ROM fsmrt_result results[] = {FSMRT_INVALID, FSMRT_STOPPED,  FSMRT_FULL,
                                                     FSMRT_RUNAWAY, FSMRT_OVERFLOW, FSMRT_IGNORED,
                                                     FSMRT_HANDLED, FSMRT_DEFERRED, FSMRT_QUEUED};
    static const char *const names[] = {"invalid", "stopped", "full",     "runaway", "overflow",
                                        "ignored", "handled", "deferred", "queued"};
    for (int i = 0; i < 9; i++) {
        EXPECT((int)results[i] == i - 5 && SAME(fsmrt_result_name(results[i]), names[i]));
    }
}

static void check_a_journey(void)
{
    lift car;
    lift_init(&car);
    EXPECT(car.floor == 1 && car.way == LIFT_WAY_UP && car.wait == 100 && !car.lit && !car.inside);
    EXPECT(lift_current(&car) == LIFT_STATES && lift_send_roll(&car) == FSMRT_STOPPED);
    EXPECT(lift_start(&car) == FSMRT_HANDLED);
    EXPECT(lift_start(&car) == FSMRT_INVALID);
    EXPECT(lift_next_tick(&car) == FSMRT_NEVER && !lift_polling(&car));

    struct rider someone = {70};
    EXPECT(lift_send_board(&car, &someone) == FSMRT_HANDLED && car.inside->weight == 70);
    jammed = true;
    EXPECT(lift_send_call(&car, 3) == FSMRT_IGNORED);
    jammed = false;
    lift_event call = lift_make_call(200);
    EXPECT(call.id == LIFT_EVENT_CALL && lift_dispatch(&car, &call) == FSMRT_HANDLED);
    EXPECT(car.floor == 9 && car.cabin_trips == 1 && lift_polling(&car));
    EXPECT(lift_in(&car, LIFT_STATE_ON_THE_MOVE) && lift_current(&car) == LIFT_STATE_SHUT);
    EXPECT(lift_send_call(&car, 2) == FSMRT_DEFERRED);
    EXPECT(lift_send_call(&car, 4) == FSMRT_FULL);
    EXPECT(lift_tick(&car, 30) == FSMRT_IGNORED && lift_next_tick(&car) == 70);

    lift snapshot = car;
    EXPECT(lift_tick(&car, 70) == FSMRT_HANDLED && chimed == 9);
    EXPECT(car.floor == 2 && car.way == LIFT_WAY_GOING_DOWN && lift_next_tick(&snapshot) == 70);
    car.load = 501.0F;
    EXPECT(lift_tick(&car, 0) == FSMRT_HANDLED && lift_current(&car) == LIFT_STATE_IDLE);

    lift_event scrap = {.id = LIFT_EVENT_SCRAP};
    EXPECT(lift_dispatch(&car, &scrap) == FSMRT_HANDLED && lift_finished(&car));
    EXPECT(lift_tick(&car, 1) == FSMRT_STOPPED);
    EXPECT(lift_stop(&car) == FSMRT_HANDLED && !lift_finished(&car));
    EXPECT(lift_start(&car) == FSMRT_HANDLED && car.floor == 2);
}

static void check_trouble(void)
{
    lift car;
    lift_init(&car);
    lift_start(&car);
    lift_event unknown = {.id = LIFT_EVENTS};
    EXPECT(lift_dispatch(&car, &unknown) == FSMRT_INVALID);
    EXPECT(lift_send_flood(&car) == FSMRT_OVERFLOW);
    EXPECT(lift_send_spin(&car) == FSMRT_RUNAWAY);
    EXPECT(lift_send_echo(&car) == FSMRT_OVERFLOW);
    EXPECT(answers[0] == FSMRT_QUEUED && answers[1] == FSMRT_FULL && answers[2] == FSMRT_INVALID);
}

static void check_any_machine(const fsmrt_machine *machine)
{
    EXPECT(SAME(fsmrt_machine_name(machine), "lift") && fsmrt_clock_us(machine) == 10000);
    EXPECT(fsmrt_instance_size(machine) == sizeof(lift));
    EXPECT(fsmrt_state_count(machine) == 5 && SAME(fsmrt_state_name(machine, 4), "Scrapped"));
    EXPECT(fsmrt_event_count(machine) == 7 && SAME(fsmrt_event_name(machine, 6), "scrap"));

    lift car;
    lift twin;
    fsmrt_init(machine, &car);
    fsmrt_seed(machine, &car, 7);
    EXPECT(fsmrt_start(machine, &car) == FSMRT_HANDLED);
    EXPECT(fsmrt_send(machine, &car, LIFT_EVENT_ROLL) == FSMRT_HANDLED);
    lift_init(&twin);
    lift_seed(&twin, 7);
    lift_start(&twin);
    lift_send_roll(&twin);
    EXPECT(car.luck == LUCK && twin.luck == LUCK);

    lift_event call = lift_make_call(5);
    EXPECT(fsmrt_dispatch(machine, &car, &call) == FSMRT_HANDLED && fsmrt_polling(machine, &car));
    EXPECT(fsmrt_in(machine, &car, LIFT_STATE_CABIN) && fsmrt_next_tick(machine, &car) == 100);
    EXPECT(fsmrt_tick(machine, &car, 100) == FSMRT_HANDLED && chimed == 5);
    EXPECT(fsmrt_current(machine, &car) == LIFT_STATE_IDLE && !fsmrt_finished(machine, &car));
    EXPECT(fsmrt_stop(machine, &car) == FSMRT_HANDLED);
}

int main(void)
{
    check_constants();
    check_a_journey();
    check_trouble();
    check_any_machine(&lift_machine);
    return 0;
}
