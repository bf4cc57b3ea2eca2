/* A pool's messages, and the lengths of frames. */
#include "../unit/unit.h"

#include "courier.h"
#include "worker.h"

#include <math.h>

enum { CAPACITY = 4, GROUPS = 2, MESSAGES = 4 };

static const fsmrt_handle nobody;

static fsmrt_pool pool;
static fsmrt_slot slots[CAPACITY];
static union {
    courier courier;
    worker worker;
} members[CAPACITY];
static bool frozen[GROUPS];
static fsmrt_mailbox mailbox;
static fsmrt_message messages[MESSAGES];
static courier_event events[MESSAGES];

static char story[256]; /* "b7" means that the member in slot 1 read note 7 */
static void (*on_read)(uint32_t index, uint8_t number);
static void (*on_wake)(uint32_t index);

static uint32_t index_of(const courier *self)
{
    return (uint32_t)((size_t)((const char *)self - (const char *)members) / sizeof members[0]);
}

void courier_action_read(courier *self, uint8_t number)
{
    const size_t length = strlen(story);
    snprintf(story + length, sizeof story - length, "%c%u ", 'a' + index_of(self), number);
    if (on_read) {
        on_read(index_of(self), number);
    }
}

void courier_action_wake(courier *self)
{
    if (on_wake) {
        on_wake(index_of(self));
    }
}

void worker_action_work(worker *self)
{
    (void)self;
}

void worker_action_leave(worker *self)
{
    (void)self;
}

static fsmrt_handle hire(const fsmrt_machine *machine, uint32_t group)
{
    const fsmrt_handle member = fsmrt_pool_spawn(&pool, machine, group);
    fsmrt_start(machine, fsmrt_pool_instance(&pool, member));
    return member;
}

/* Three couriers, of which the last is in group 1. */
static void set_up(void)
{
    story[0] = '\0';
    on_read = NULL;
    on_wake = NULL;
    fsmrt_pool_init(&pool, slots, members, sizeof members[0], CAPACITY);
    fsmrt_pool_init_groups(&pool, frozen, GROUPS);
    fsmrt_pool_init_mailbox(&pool, &mailbox, messages, events, sizeof events[0], MESSAGES);
    for (uint32_t i = 0; i < 3; i++) {
        hire(&courier_machine, i / 2);
    }
}

static fsmrt_result tick(fsmrt_time elapsed, uint32_t budget)
{
    return fsmrt_pool_tick(&pool, elapsed, budget, NULL, NULL);
}

static fsmrt_result post(uint32_t index, courier_event event)
{
    return fsmrt_pool_post(&pool, fsmrt_pool_at(&pool, index), &courier_machine, &event);
}

static fsmrt_result broadcast(uint32_t group, fsmrt_handle sender, uint8_t number)
{
    const courier_event note = courier_make_note(number);
    return fsmrt_pool_broadcast(&pool, group, sender, &courier_machine, &note);
}

static void arm_the_neighbours(uint32_t index)
{
    if (index == 1) {
        ck_assert_int_eq(post(0, courier_make_arm()), FSMRT_QUEUED);
        ck_assert_int_eq(post(2, courier_make_arm()), FSMRT_QUEUED);
    }
}

START_TEST(timers_start_alike_whoever_is_ticked_first)
{
    on_wake = arm_the_neighbours;
    tick(100, FSMRT_NO_BUDGET);
    for (uint32_t i = 0; i < 3; i += 2) {
        ck_assert_int_eq(courier_current(&members[i].courier), COURIER_STATE_ARMED);
        ck_assert_uint_eq(courier_next_tick(&members[i].courier), 30);
    }
}
END_TEST

START_TEST(a_message_from_between_ticks_arrives_before_time_passes)
{
    post(0, courier_make_arm());
    ck_assert_int_eq(courier_current(&members[0].courier), COURIER_STATE_IDLE);
    ck_assert_int_eq(tick(10, FSMRT_NO_BUDGET), FSMRT_HANDLED);
    ck_assert_uint_eq(courier_next_tick(&members[0].courier), 20);
}
END_TEST

START_TEST(a_full_mailbox_takes_nothing_and_loses_nothing)
{
    for (int round = 0; round < 3; round++) {
        story[0] = '\0';
        ck_assert_int_eq(post(2, courier_make_note(1)), FSMRT_QUEUED);
        ck_assert_int_eq(post(0, courier_make_note(2)), FSMRT_QUEUED);
        ck_assert_int_eq(broadcast(FSMRT_ALL_GROUPS, nobody, 9), FSMRT_FULL);
        ck_assert_int_eq(broadcast(0, nobody, 3), FSMRT_QUEUED);
        ck_assert_int_eq(post(0, courier_make_note(9)), FSMRT_FULL);
        tick(1, FSMRT_NO_BUDGET);
        ck_assert_str_eq(story, "c1 a2 a3 b3 ");
    }
}
END_TEST

START_TEST(a_broadcast_skips_its_sender_other_machines_and_latecomers)
{
    const fsmrt_handle other = hire(&worker_machine, 0);
    ck_assert_int_eq(broadcast(FSMRT_ALL_GROUPS, fsmrt_pool_at(&pool, 1), 1), FSMRT_QUEUED);
    ck_assert_int_eq(broadcast(1, fsmrt_pool_at(&pool, 2), 2), FSMRT_IGNORED);
    ck_assert_int_eq(post(other.index, courier_make_note(3)), FSMRT_INVALID);
    fsmrt_pool_despawn(&pool, other);
    hire(&courier_machine, 0);
    tick(1, FSMRT_NO_BUDGET);
    ck_assert_str_eq(story, "a1 c1 ");
}
END_TEST

START_TEST(a_message_never_reaches_the_next_user_of_a_slot)
{
    const fsmrt_handle leaver = fsmrt_pool_at(&pool, 0);
    const courier_event note = courier_make_note(1);
    post(0, note);
    fsmrt_pool_despawn(&pool, leaver);
    hire(&courier_machine, 0);
    ck_assert_int_eq(fsmrt_pool_post(&pool, leaver, &courier_machine, &note), FSMRT_STOPPED);
    ck_assert_int_eq(tick(1, FSMRT_NO_BUDGET), FSMRT_IGNORED);
    ck_assert_str_eq(story, "");
    ck_assert_uint_eq(mailbox.undelivered, 1);
    ck_assert_uint_eq(mailbox.count, 0);
}
END_TEST

START_TEST(refused_messages_are_counted)
{
    post(0, courier_make_quit());
    post(0, courier_make_note(1));
    post(1, (courier_event){.id = COURIER_EVENT_SECRET});
    ck_assert_int_eq(tick(1, FSMRT_NO_BUDGET), FSMRT_HANDLED);
    ck_assert_uint_eq(mailbox.undelivered, 2);

    post(2, courier_make_hoard());
    post(2, courier_make_note(1));
    post(2, courier_make_note(2));
    ck_assert_int_eq(tick(1, FSMRT_NO_BUDGET), FSMRT_OVERFLOW);
    ck_assert_uint_eq(mailbox.undelivered, 3);
}
END_TEST

START_TEST(an_event_needs_a_mailbox_that_can_hold_it)
{
    fsmrt_pool_init_mailbox(&pool, &mailbox, messages, events, sizeof events[0] - 1, MESSAGES);
    ck_assert_int_eq(post(0, courier_make_arm()), FSMRT_INVALID);
    fsmrt_pool_init(&pool, slots, members, sizeof members[0], CAPACITY);
    hire(&courier_machine, 0);
    ck_assert_int_eq(post(0, courier_make_arm()), FSMRT_INVALID);
    ck_assert_int_eq(broadcast(0, nobody, 1), FSMRT_INVALID);
}
END_TEST

START_TEST(with_a_budget_a_message_waits_for_its_receivers_turn)
{
    tick(10, 1);
    post(2, courier_make_note(1));
    post(0, courier_make_note(2));
    post(2, courier_make_arm());
    tick(10, 1);
    ck_assert_str_eq(story, "a2 ");
    tick(10, 1);
    ck_assert_str_eq(story, "a2 c1 ");
    ck_assert_uint_eq(courier_next_tick(&members[2].courier), 30);
}
END_TEST

START_TEST(a_frozen_member_gets_its_messages)
{
    tick(10, _i == 0 ? FSMRT_NO_BUDGET : 1); /* the second leaves it owed that time */
    fsmrt_pool_freeze(&pool, 1, true);
    post(2, courier_make_note(1));
    for (int i = 0; i < 3; i++) {
        tick(10, 1);
    }
    ck_assert_str_eq(story, "c1 ");
    ck_assert_uint_eq(courier_next_tick(&members[2].courier), 90);
    ck_assert_uint_eq(fsmrt_pool_owed(&pool, fsmrt_pool_at(&pool, 2)), 0);
}
END_TEST

static void reply(uint32_t index, uint8_t number)
{
    ck_assert_int_eq(post(1 - index, courier_make_note(number + 1)), FSMRT_QUEUED);
}

START_TEST(endless_replies_do_not_hold_up_a_tick)
{
    on_read = reply;
    post(0, courier_make_note(1));
    tick(1, FSMRT_NO_BUDGET);
    ck_assert_str_eq(story, "a1 b2 ");
    tick(1, FSMRT_NO_BUDGET);
    ck_assert_str_eq(story, "a1 b2 a3 b4 ");
}
END_TEST

static void write_to_the_last(uint32_t index, uint8_t number)
{
    if (index == 0) {
        post(2, courier_make_note(number + 2));
    }
}

START_TEST(a_reply_does_not_overtake_an_older_message)
{
    on_read = write_to_the_last;
    tick(10, 1);
    post(2, courier_make_note(1));
    post(0, courier_make_note(2));
    post(2, courier_make_note(3));
    tick(10, FSMRT_NO_BUDGET);
    ck_assert_str_eq(story, "a2 c1 c3 c4 ");
}
END_TEST

static void resign(uint32_t index, uint8_t number)
{
    (void)number;
    fsmrt_pool_despawn(&pool, fsmrt_pool_at(&pool, index));
}

START_TEST(a_receiver_may_despawn_itself)
{
    on_read = resign;
    post(0, courier_make_note(1));
    post(0, courier_make_note(2));
    tick(1, FSMRT_NO_BUDGET);
    ck_assert_str_eq(story, "a1 ");
    ck_assert_uint_eq(hire(&courier_machine, 0).index, 0);
}
END_TEST

START_TEST(frames_add_up_to_the_true_time)
{
    static const int rates[] = {24, 60, 144, 240, 3000};
    for (uint64_t clock_us = 1; clock_us <= 1000000; clock_us *= 1000) {
        const float frame = 1.0F / (float)rates[_i];
        double carry = 0;
        uint64_t total = 0;
        for (int i = 0; i < rates[_i] * 5; i++) {
            total += fsmrt_from_seconds((double)frame, clock_us, &carry);
        }
        ck_assert_uint_eq(total, 5000000 / clock_us);
    }
}
END_TEST

START_TEST(a_senseless_frame_does_not_spoil_the_next)
{
    double carry = 0;
    ck_assert_uint_eq(fsmrt_from_seconds(0.0004, 1000, &carry), 0);
    ck_assert_uint_eq(fsmrt_from_seconds(-1, 1000, &carry), 0);
    ck_assert_uint_eq(fsmrt_from_seconds((double)NAN, 1000, &carry), 0);
    ck_assert_uint_eq(fsmrt_from_seconds(0.0004, 1000, &carry), 1);
    ck_assert_uint_eq(fsmrt_from_seconds((double)INFINITY, 1000, &carry), UINT32_MAX);
    ck_assert_uint_eq(fsmrt_from_seconds(1e7, 1000, &carry), UINT32_MAX);
    ck_assert_uint_eq(fsmrt_from_seconds(0.016, 1000, &carry), 16);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, timers_start_alike_whoever_is_ticked_first);
    tcase_add_test(tests, a_message_from_between_ticks_arrives_before_time_passes);
    tcase_add_test(tests, a_full_mailbox_takes_nothing_and_loses_nothing);
    tcase_add_test(tests, a_broadcast_skips_its_sender_other_machines_and_latecomers);
    tcase_add_test(tests, a_message_never_reaches_the_next_user_of_a_slot);
    tcase_add_test(tests, refused_messages_are_counted);
    tcase_add_test(tests, an_event_needs_a_mailbox_that_can_hold_it);
    tcase_add_test(tests, with_a_budget_a_message_waits_for_its_receivers_turn);
    tcase_add_loop_test(tests, a_frozen_member_gets_its_messages, 0, 2);
    tcase_add_test(tests, endless_replies_do_not_hold_up_a_tick);
    tcase_add_test(tests, a_reply_does_not_overtake_an_older_message);
    tcase_add_test(tests, a_receiver_may_despawn_itself);
    tcase_add_loop_test(tests, frames_add_up_to_the_true_time, 0, 5);
    tcase_add_test(tests, a_senseless_frame_does_not_spoil_the_next);
}
