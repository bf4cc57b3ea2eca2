/* Reflection: states, events and fields by name. */
#include "../unit/unit.h"

#include "sample.h"
#include "worker.h"

#include <math.h>

void sample_action_announce(sample *self)
{
    (void)self;
}

void worker_action_work(worker *self)
{
    (void)self;
}

void worker_action_leave(worker *self)
{
    (void)self;
}

static const fsmrt_field *field(const char *name)
{
    const fsmrt_field *found = fsmrt_find_field(&sample_machine, name);
    ck_assert_ptr_nonnull(found);
    return found;
}

START_TEST(states_and_events_are_found_by_name)
{
    const fsmrt_machine *machine = &sample_machine;
    ck_assert_uint_eq(fsmrt_find_state(machine, "Second"), SAMPLE_STATE_SECOND);
    ck_assert_uint_eq(fsmrt_find_state(machine, "Secon"), FSMRT_NONE);
    ck_assert_uint_eq(fsmrt_find_state(machine, "Seconds"), FSMRT_NONE);
    ck_assert_uint_eq(fsmrt_find_event(machine, "job"), SAMPLE_EVENT_JOB);
    ck_assert_uint_eq(fsmrt_find_event(machine, ""), FSMRT_NONE);
    ck_assert_uint_eq(fsmrt_state_parent(machine, SAMPLE_STATE_SECOND), SAMPLE_STATE_TASK);
    ck_assert_uint_eq(fsmrt_state_parent(machine, SAMPLE_STATE_AWAKE), FSMRT_NONE);
    ck_assert_uint_eq(fsmrt_state_parent(machine, SAMPLE_STATES), FSMRT_NONE);
}
END_TEST

START_TEST(fields_are_described_in_source_order)
{
    static const struct {
        const char *name;
        fsmrt_type type;
    } expected[] = {
        {"owner", FSMRT_TYPE_OPAQUE},   {"warm", FSMRT_TYPE_BOOL},
        {"mood", FSMRT_TYPE_ENUM},      {"offset", FSMRT_TYPE_SIGNED},
        {"total", FSMRT_TYPE_UNSIGNED}, {"speed", FSMRT_TYPE_FLOAT},
        {"share", FSMRT_TYPE_FLOAT},    {"pause", FSMRT_TYPE_TIME},
        {"roll", FSMRT_TYPE_UNSIGNED},  {"Clock.count", FSMRT_TYPE_UNSIGNED},
    };
    unsigned i = 0;
    for (; i < sizeof expected / sizeof expected[0]; i++) {
        ck_assert_ptr_eq(fsmrt_field_at(&sample_machine, i), field(expected[i].name));
        ck_assert_int_eq(field(expected[i].name)->type, expected[i].type);
        ck_assert(field(expected[i].name)->is_input == (i < 2));
    }
    ck_assert_ptr_null(fsmrt_field_at(&sample_machine, i));
    ck_assert_ptr_null(fsmrt_find_field(&sample_machine, "size"));
    ck_assert_uint_eq(field("owner")->offset, offsetof(sample, owner));
    ck_assert_str_eq(field("mood")->members[field("mood")->high.integer], "Furious");
    ck_assert(field("share")->is_bounded && !field("speed")->is_bounded);
}
END_TEST

START_TEST(values_are_clamped_and_keep_their_sign)
{
    sample it;
    sample_init(&it);
    ck_assert_int_eq(fsmrt_get(field("offset"), &it).integer, -3);
    fsmrt_set(field("offset"), &it, (fsmrt_value){.integer = -70000});
    fsmrt_set(field("total"), &it, (fsmrt_value){.integer = INT64_MAX});
    fsmrt_set(field("mood"), &it, (fsmrt_value){.integer = 9});
    fsmrt_set(field("warm"), &it, (fsmrt_value){.integer = 2});
    fsmrt_set(field("share"), &it, (fsmrt_value){.real = 1.5F});
    fsmrt_set(field("speed"), &it, (fsmrt_value){.real = -INFINITY});
    fsmrt_set(field("owner"), &it, (fsmrt_value){.integer = 1});
    ck_assert_int_eq(it.offset, -500);
    ck_assert_int_eq(fsmrt_get(field("total"), &it).integer, UINT32_MAX);
    ck_assert(it.mood == SAMPLE_MOOD_FURIOUS && it.warm && isinf(it.speed) && !it.owner);
    ck_assert_float_eq(it.share, 1);

    it.mood = 200;
    ck_assert_int_eq(fsmrt_get(field("mood"), &it).integer, SAMPLE_MOOD_FURIOUS);
}
END_TEST

START_TEST(an_event_is_sent_with_arguments)
{
    const fsmrt_machine *machine = &sample_machine;
    const fsmrt_value arguments[5] = {{.integer = -1000}, {.integer = 1}, {.real = 2.5F}};
    sample it;
    sample_init(&it);
    sample_start(&it);
    ck_assert_int_eq(fsmrt_send_with(machine, &it, SAMPLE_EVENT_NEXT, NULL, 0), FSMRT_HANDLED);
    ck_assert_int_eq(fsmrt_send_with(machine, &it, SAMPLE_EVENT_JOB, arguments, 3), FSMRT_HANDLED);
    ck_assert_int_eq(it.offset, -3 - 128);
    ck_assert_int_eq(it.mood, SAMPLE_MOOD_CROSS);
    ck_assert_float_eq(it.speed, 2.5F);

    ck_assert_int_eq(fsmrt_send_with(machine, &it, SAMPLE_EVENT_JOB, arguments, 5), FSMRT_INVALID);
    ck_assert_int_eq(fsmrt_send_with(machine, &it, FSMRT_NONE, arguments, 1), FSMRT_INVALID);
    ck_assert_str_eq(fsmrt_parameter_at(machine, SAMPLE_EVENT_JOB, 2)->name, "weight");
}
END_TEST

START_TEST(a_machine_without_reflection_has_only_names)
{
    const fsmrt_machine *machine = &worker_machine;
    worker it;
    fsmrt_load_error error;
    worker_init(&it);
    ck_assert_uint_eq(fsmrt_find_state(machine, "Spinning"), WORKER_STATE_SPINNING);
    ck_assert_ptr_null(fsmrt_find_field(machine, "ticks"));
    ck_assert_ptr_null(fsmrt_parameter_at(machine, 0, 0));
    ck_assert_uint_eq(fsmrt_save(machine, &it, NULL, 0), 0);
    ck_assert(!fsmrt_load(machine, &it, "FSMS", 4, &error));
    ck_assert_int_eq(error.reason, FSMRT_LOAD_INVALID);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, states_and_events_are_found_by_name);
    tcase_add_test(tests, fields_are_described_in_source_order);
    tcase_add_test(tests, values_are_clamped_and_keep_their_sign);
    tcase_add_test(tests, an_event_is_sent_with_arguments);
    tcase_add_test(tests, a_machine_without_reflection_has_only_names);
}
