/* Pools: handles, spawning and despawning in mid-tick, groups and budgets. */
#include "../unit/unit.h"

#include "sample.h"
#include "worker.h"

enum { CAPACITY = 5, GROUPS = 2 };

static fsmrt_pool pool;
static fsmrt_slot slots[CAPACITY];
static worker workers[CAPACITY];
static bool frozen[GROUPS];
static void (*on_work)(worker *self);
static unsigned departures;
static fsmrt_handle newcomer;

void worker_action_work(worker *self)
{
    if (on_work) {
        on_work(self);
    }
}

void worker_action_leave(worker *self)
{
    (void)self;
    departures++;
}

void sample_action_announce(sample *self)
{
    (void)self;
}

static fsmrt_handle hire(uint32_t group)
{
    const fsmrt_handle member = fsmrt_pool_spawn(&pool, &worker_machine, group);
    if (fsmrt_pool_instance(&pool, member)) {
        worker_start(fsmrt_pool_instance(&pool, member));
    }
    return member;
}

static void set_up(void)
{
    on_work = NULL;
    departures = 0;
    fsmrt_pool_init(&pool, slots, workers, sizeof(worker), CAPACITY);
    fsmrt_pool_init_groups(&pool, frozen, GROUPS);
}

static fsmrt_result tick(fsmrt_time elapsed, uint32_t budget)
{
    return fsmrt_pool_tick(&pool, elapsed, budget, NULL, NULL);
}

START_TEST(a_full_pool_and_a_large_instance_are_refused)
{
    ck_assert_uint_gt(sizeof(sample), sizeof(worker));
    ck_assert_ptr_null(fsmrt_pool_instance(&pool, fsmrt_pool_spawn(&pool, &sample_machine, 0)));
    for (uint32_t i = 0; i < CAPACITY; i++) {
        ck_assert_ptr_eq(fsmrt_pool_instance(&pool, hire(0)), &workers[i]);
    }
    ck_assert_ptr_null(fsmrt_pool_instance(&pool, hire(0)));
    ck_assert_uint_eq(pool.count, CAPACITY);
}
END_TEST

START_TEST(a_handle_never_names_the_next_user_of_its_slot)
{
    const fsmrt_handle first = hire(0);
    ck_assert_ptr_null(fsmrt_pool_instance(&pool, (fsmrt_handle){0}));
    ck_assert_ptr_null(fsmrt_pool_instance(&pool, (fsmrt_handle){CAPACITY, 1}));
    ck_assert(fsmrt_pool_despawn(&pool, first));
    ck_assert_uint_eq(departures, 1);

    const fsmrt_handle second = hire(1);
    ck_assert_uint_eq(second.index, first.index);
    ck_assert_ptr_null(fsmrt_pool_instance(&pool, first));
    ck_assert_ptr_null(fsmrt_pool_machine(&pool, first));
    ck_assert(!fsmrt_pool_despawn(&pool, first));
    fsmrt_pool_move(&pool, first, 0);
    ck_assert_uint_eq(fsmrt_pool_group(&pool, second), 1);
    ck_assert_ptr_eq(fsmrt_pool_machine(&pool, second), &worker_machine);
}
END_TEST

static void replace_self(worker *self)
{
    on_work = NULL;
    ck_assert(fsmrt_pool_despawn(&pool, fsmrt_pool_at(&pool, (uint32_t)(self - workers))));
    newcomer = hire(0);
    ck_assert_uint_eq(departures, 0);
}

START_TEST(a_member_may_despawn_itself_and_spawn_another)
{
    const fsmrt_handle old = hire(0);
    on_work = replace_self;
    if (_i == 0) {
        tick(10, FSMRT_NO_BUDGET);
        ck_assert_uint_eq(departures, 1);
    } else {
        worker_send_order(&workers[0]);
    }
    ck_assert_ptr_null(fsmrt_pool_instance(&pool, old));
    ck_assert_uint_eq(newcomer.index, 1);
    ck_assert_uint_eq(workers[1].ticks, 0);

    tick(10, FSMRT_NO_BUDGET);
    ck_assert_uint_eq(departures, 1);
    ck_assert_uint_eq(workers[1].ticks, 1);
    ck_assert_uint_eq(pool.count, 1);
    ck_assert_uint_eq(hire(0).index, 0);
}
END_TEST

static void dismiss_second(worker *self)
{
    (void)self;
    fsmrt_pool_despawn(&pool, fsmrt_pool_at(&pool, 1));
    ck_assert_int_eq(tick(1, FSMRT_NO_BUDGET), FSMRT_INVALID);
}

START_TEST(a_member_that_is_despawned_before_its_turn_is_not_ticked)
{
    hire(0);
    hire(0);
    hire(0);
    on_work = dismiss_second;
    tick(10, FSMRT_NO_BUDGET);
    ck_assert_uint_eq(workers[1].ticks, 0);
    ck_assert_uint_eq(workers[2].ticks, 1);
}
END_TEST

START_TEST(no_time_passes_in_a_frozen_group)
{
    const fsmrt_handle sleeper = hire(0);
    hire(1);
    hire(FSMRT_NO_GROUP);
    fsmrt_pool_freeze(&pool, 0, true);
    fsmrt_pool_freeze(&pool, FSMRT_NO_GROUP, true);
    tick(1000, FSMRT_NO_BUDGET);
    ck_assert_uint_eq(workers[0].ticks, 0);
    ck_assert_uint_eq(workers[1].ticks + workers[2].ticks, 2);

    fsmrt_pool_move(&pool, sleeper, 1);
    tick(250, FSMRT_NO_BUDGET);
    ck_assert_float_eq(workers[0].seconds, 0.25F);

    fsmrt_pool_freeze(&pool, 1, true);
    tick(1000, FSMRT_NO_BUDGET);
    fsmrt_pool_freeze(&pool, 1, false);
    tick(250, FSMRT_NO_BUDGET);
    ck_assert_float_eq(workers[0].seconds, 0.5F);
    ck_assert_float_eq(workers[2].seconds, 2.5F);
}
END_TEST

static void count_time(void *context, fsmrt_handle member, fsmrt_time elapsed)
{
    ((fsmrt_time *)context)[member.index] += elapsed;
}

START_TEST(a_budget_goes_round_and_loses_no_time)
{
    fsmrt_time prepared[CAPACITY] = {0};
    for (int i = 0; i < CAPACITY; i++) {
        hire(0);
    }
    for (int frame = 0; frame < 10; frame++) {
        fsmrt_pool_tick(&pool, 125, 2, count_time, prepared);
    }
    for (uint32_t i = 0; i < CAPACITY; i++) {
        ck_assert_uint_eq(workers[i].ticks, 4);
        ck_assert_float_eq(workers[i].seconds * 1000, (float)prepared[i]);
        ck_assert_uint_eq(prepared[i] + fsmrt_pool_owed(&pool, fsmrt_pool_at(&pool, i)), 1250);
    }
}
END_TEST

START_TEST(time_owed_does_not_wrap)
{
    const fsmrt_handle member = hire(0);
    tick(3000000000U, 0);
    tick(3000000000U, 0);
    ck_assert_uint_eq(fsmrt_pool_owed(&pool, member), UINT32_MAX);
}
END_TEST

START_TEST(restoring_takes_the_given_slot_and_time)
{
    const fsmrt_handle member = fsmrt_pool_restore(&pool, &worker_machine, 0, 1, 750);
    ck_assert_ptr_eq(fsmrt_pool_instance(&pool, member), &workers[1]);
    ck_assert_uint_eq(fsmrt_pool_restore(&pool, &worker_machine, 0, 1, 0).generation, 0);
    ck_assert_uint_eq(fsmrt_pool_restore(&pool, &worker_machine, 0, CAPACITY, 0).generation, 0);
    ck_assert_uint_eq(hire(0).index, 0);
    ck_assert_uint_eq(hire(0).index, 2);
    worker_start(&workers[1]);
    tick(250, FSMRT_NO_BUDGET);
    ck_assert_float_eq(workers[1].seconds, 1);
}
END_TEST

START_TEST(the_gravest_result_is_returned)
{
    fsmrt_pool_spawn(&pool, &worker_machine, 0); /* never started, which is no trouble */
    hire(0);
    hire(0);
    ck_assert_int_eq(tick(1, FSMRT_NO_BUDGET), FSMRT_IGNORED);
    ck_assert_int_eq(tick(3600000, FSMRT_NO_BUDGET), FSMRT_HANDLED);
    worker_send_spin(&workers[1]);
    ck_assert_int_eq(tick(3600000, FSMRT_NO_BUDGET), FSMRT_RUNAWAY);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, a_full_pool_and_a_large_instance_are_refused);
    tcase_add_test(tests, a_handle_never_names_the_next_user_of_its_slot);
    tcase_add_loop_test(tests, a_member_may_despawn_itself_and_spawn_another, 0, 2);
    tcase_add_test(tests, a_member_that_is_despawned_before_its_turn_is_not_ticked);
    tcase_add_test(tests, no_time_passes_in_a_frozen_group);
    tcase_add_test(tests, a_budget_goes_round_and_loses_no_time);
    tcase_add_test(tests, time_owed_does_not_wrap);
    tcase_add_test(tests, restoring_takes_the_given_slot_and_time);
    tcase_add_test(tests, the_gravest_result_is_returned);
}
