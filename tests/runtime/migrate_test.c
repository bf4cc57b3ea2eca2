/* Migrating a pool. changes.txt has what becomes of one instance. */
#include "../unit/unit.h"

#include "courier.h"
#include "dispatcher.h"
#include "fsmrt_reflection.h"

enum { CAPACITY = 4, MESSAGES = 4 };

/* Two builds can be linked together only under different names, so this one borrows the other's. */
static fsmrt_machine edited;

static fsmrt_pool pool;
static fsmrt_slot slots[CAPACITY];
static union {
    courier before;
    dispatcher after;
} members[CAPACITY];
static fsmrt_mailbox mailbox;
static fsmrt_message messages[MESSAGES];
static union {
    courier_event before;
    dispatcher_event after;
} events[MESSAGES];

static char story[256];
static fsmrt_load_error error;
static unsigned departures;
static void (*on_read)(void);

static void tell(void *context, const fsmrt_drop *drop)
{
    const size_t length = strlen(story);
    ck_assert_ptr_eq(context, story);
    snprintf(story + length, sizeof story - length, "%u:%s ", drop->member.index, drop->name);
}

static bool migrate(void)
{
    return fsmrt_pool_migrate(&pool, &courier_machine, &edited, tell, story, &error);
}

void courier_action_read(courier *self, uint8_t number)
{
    (void)self;
    (void)number;
    on_read();
}

void courier_action_wake(courier *self)
{
    (void)self;
    ck_assert(!migrate());
}

void dispatcher_action_leave(dispatcher *self)
{
    (void)self;
    departures++;
}

static void fill(size_t instance_size, size_t event_size)
{
    fsmrt_pool_init(&pool, slots, members, instance_size, CAPACITY);
    fsmrt_pool_init_mailbox(&pool, &mailbox, messages, events, event_size, MESSAGES);
    for (uint32_t i = 0; i < 2; i++) {
        const fsmrt_handle member = fsmrt_pool_spawn(&pool, &courier_machine, i);
        courier_start(fsmrt_pool_instance(&pool, member));
    }
}

static void set_up(void)
{
    edited = dispatcher_machine;
    edited.name = courier_machine.name;
    story[0] = '\0';
    departures = 0;
    fill(sizeof members[0], sizeof events[0]);
}

static void post(uint32_t index, courier_event event)
{
    fsmrt_pool_post(&pool, fsmrt_pool_at(&pool, index), &courier_machine, &event);
}

START_TEST(members_keep_their_handles_groups_and_time)
{
    const fsmrt_handle second = fsmrt_pool_at(&pool, 1);
    const fsmrt_handle other = fsmrt_pool_spawn(&pool, &dispatcher_machine, 0);
    courier_send_arm(&members[1].before);
    fsmrt_pool_tick(&pool, 10, 1, NULL, NULL);
    ck_assert(migrate());
    ck_assert_str_eq(story, "0:Idle 1:Armed 1:Armed ");
    ck_assert_ptr_eq(fsmrt_pool_machine(&pool, second), &edited);
    ck_assert_ptr_eq(fsmrt_pool_machine(&pool, other), &dispatcher_machine);
    ck_assert_uint_eq(fsmrt_pool_group(&pool, second), 1);
    ck_assert_uint_eq(fsmrt_pool_owed(&pool, second), 10);
    ck_assert_int_eq(dispatcher_current(&members[0].after), DISPATCHER_STATE_IDLE);
    ck_assert_int_eq(dispatcher_current(&members[1].after), DISPATCHER_STATE_HOARDING);

    dispatcher_send_roll(&members[0].after);
    dispatcher_send_roll(&members[1].after);
    ck_assert_uint_ne(members[0].after.luck, members[1].after.luck);
}
END_TEST

START_TEST(waiting_messages_are_translated)
{
    post(0, courier_make_note(200));
    post(1, courier_make_arm());
    post(0, courier_make_hoard());
    post(1, (courier_event){.id = COURIER_EVENTS});
    ck_assert(migrate());
    ck_assert_str_eq(story, "1:arm 0:Idle 1:Idle ");
    fsmrt_pool_tick(&pool, 0, FSMRT_NO_BUDGET, NULL, NULL);
    ck_assert_uint_eq(members[0].after.total, 207);
    ck_assert_int_eq(dispatcher_current(&members[0].after), DISPATCHER_STATE_HOARDING);
    ck_assert_int_eq(dispatcher_current(&members[1].after), DISPATCHER_STATE_IDLE);
    ck_assert_uint_eq(mailbox.undelivered, 2);
}
END_TEST

START_TEST(an_opaque_argument_is_carried)
{
    dispatcher before;
    dispatcher after;
    dispatcher_init(&before);
    dispatcher_start(&before);
    dispatcher_send_wrap(&before, story);
    ck_assert(fsmrt_migrate(&edited, &before, &edited, &after, NULL, NULL, NULL));
    const dispatcher_event *kept = fsmrt_part(&after, edited.reflection->deferred);
    ck_assert_ptr_eq(kept->args.on_wrap.box, story);
}
END_TEST

static void refuse(fsmrt_load_reason reason)
{
    static unsigned char before[sizeof members];
    memcpy(before, members, sizeof members);
    ck_assert(!migrate());
    ck_assert_int_eq(error.reason, reason);
    ck_assert_mem_eq(before, members, sizeof members);
    ck_assert_ptr_eq(fsmrt_pool_machine(&pool, fsmrt_pool_at(&pool, 0)), &courier_machine);
    ck_assert_str_eq(story, "");
}

static void refuse_as_busy(void)
{
    refuse(FSMRT_LOAD_INVALID);
}

START_TEST(a_refusal_changes_nothing)
{
    on_read = refuse_as_busy;
    courier_send_note(&members[1].before, 1);
    fsmrt_pool_tick(&pool, 100, FSMRT_NO_BUDGET, NULL, NULL);
    ck_assert_str_eq(error.text, "the pool is in the middle of a tick");

    fill(sizeof(courier), sizeof events[0]);
    refuse(FSMRT_LOAD_NO_ROOM);
    fill(sizeof members[0], sizeof(courier_event));
    refuse(FSMRT_LOAD_NO_ROOM);
    edited.clock_us = 1;
    refuse(FSMRT_LOAD_OTHER_CLOCK);
    edited.name = "stranger";
    refuse(FSMRT_LOAD_OTHER_MACHINE);
    edited.reflection = NULL;
    refuse(FSMRT_LOAD_INVALID);
}
END_TEST

static void resign(void)
{
    fsmrt_pool_despawn(&pool, fsmrt_pool_at(&pool, 0));
}

START_TEST(one_that_is_leaving_is_stopped_by_the_new_build)
{
    on_read = resign;
    courier_send_note(&members[0].before, 1);
    ck_assert(migrate());
    fsmrt_pool_tick(&pool, 0, FSMRT_NO_BUDGET, NULL, NULL);
    ck_assert_uint_eq(departures, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, members_keep_their_handles_groups_and_time);
    tcase_add_test(tests, waiting_messages_are_translated);
    tcase_add_test(tests, an_opaque_argument_is_carried);
    tcase_add_test(tests, a_refusal_changes_nothing);
    tcase_add_test(tests, one_that_is_leaving_is_stopped_by_the_new_build);
}
