/* Saving and loading one machine. changes_test.py covers a machine that changes, and
 * random_test.py random machines and forged saves. */
#include "../unit/unit.h"

#include "sample.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Save {
    unsigned char bytes[512];
    size_t size;
} Save;

static unsigned announcements;
static const Save *load_in_action;

void sample_action_announce(sample *self)
{
    announcements++;
    if (load_in_action) {
        fsmrt_load_error error;
        ck_assert_uint_eq(fsmrt_save(&sample_machine, self, NULL, 0), 0);
        fsmrt_load(&sample_machine, self, load_in_action->bytes, load_in_action->size, &error);
        ck_assert_int_eq(error.reason, FSMRT_LOAD_INVALID);
    }
}

static sample fresh(void)
{
    sample it;
    sample_init(&it);
    return it;
}

/* Asleep, with a history, three kinds of timer and two deferred events. */
static sample busy(void)
{
    sample it = fresh();
    sample_seed(&it, 7);
    sample_start(&it);
    sample_send_next(&it);
    sample_send_job(&it, -100, SAMPLE_MOOD_CROSS, -1.25F, NULL);
    sample_tick(&it, 350);
    sample_send_rest(&it);
    sample_send_job(&it, 5, SAMPLE_MOOD_CALM, 0.5F, "first");
    sample_send_job(&it, -7, SAMPLE_MOOD_FURIOUS, 4, "second");
    it.warm = true;
    it.total = 4000000000U;
    sample_tick(&it, 0);
    sample_tick(&it, 500);
    return it;
}

static Save save_of(const sample *it)
{
    Save save;
    save.size = fsmrt_save(&sample_machine, it, save.bytes, sizeof save.bytes);
    ck_assert(save.size > 0 && save.size <= sizeof save.bytes);
    return save;
}

static sample loaded(const Save *save)
{
    sample it = fresh();
    fsmrt_load_error error;
    ck_assert_msg(fsmrt_load(&sample_machine, &it, save->bytes, save->size, &error), "%s: %s",
                  error.text, error.name);
    return it;
}

static void assert_goes_on_as_busy_would(sample it)
{
    sample unbroken = busy();
    ck_assert(sample_in(&it, SAMPLE_STATE_ASLEEP));
    ck_assert_uint_eq(sample_next_tick(&it), 1500);
    sample_tick(&it, 1500);
    sample_tick(&unbroken, 1500);
    ck_assert_uint_eq(it.total, 4000001000U);
    ck_assert_uint_eq(it.roll, unbroken.roll);

    sample_tick(&it, 999);
    ck_assert(sample_in(&it, SAMPLE_STATE_ASLEEP));
    sample_tick(&it, 1);
    ck_assert(sample_in(&it, SAMPLE_STATE_SECOND));
    ck_assert_int_eq(it.offset, -105);
    ck_assert_int_eq(it.mood, SAMPLE_MOOD_FURIOUS);
    ck_assert_float_eq(it.speed, 3.25F);
    ck_assert_uint_eq(it.clock_count, 3);
}

START_TEST(a_loaded_instance_goes_on_and_runs_no_entry)
{
    const sample original = busy();
    const Save save = save_of(&original);
    sample it = fresh();
    it.owner = "mine";
    sample_start(&it);
    announcements = 0;
    ck_assert(fsmrt_load(&sample_machine, &it, save.bytes, sizeof save.bytes, NULL));
    ck_assert_uint_eq(announcements, 0);
    ck_assert_str_eq(it.owner, "mine");
    assert_goes_on_as_busy_would(it);
}
END_TEST

START_TEST(the_kept_file_of_version_1_loads)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/tests/runtime/sample-1.save", getenv("srcdir"));
    FILE *file = fopen(path, "rb");
    ck_assert_ptr_nonnull(file);
    Save kept;
    kept.size = fread(kept.bytes, 1, sizeof kept.bytes, file);
    fclose(file);
    assert_goes_on_as_busy_would(loaded(&kept));

    /* While version 1 is the one that is written, it must be written just so. */
    const sample original = busy();
    const Save save = save_of(&original);
    ck_assert_uint_eq(save.size, kept.size);
    ck_assert_mem_eq(save.bytes, kept.bytes, kept.size);
}
END_TEST

START_TEST(stopped_and_finished_instances_stay_so)
{
    sample it = busy();
    sample_send_quit(&it);
    Save save = save_of(&it);
    it = loaded(&save);
    ck_assert(sample_finished(&it));
    ck_assert_int_eq(sample_tick(&it, 1), FSMRT_STOPPED);

    sample_stop(&it);
    save = save_of(&it);
    it = loaded(&save);
    ck_assert_int_eq(sample_current(&it), SAMPLE_STATES);
    ck_assert_int_eq(sample_start(&it), FSMRT_HANDLED);
    ck_assert_int_eq(it.offset, -103);
}
END_TEST

START_TEST(a_short_buffer_is_not_overrun)
{
    const sample it = busy();
    const size_t size = save_of(&it).size;
    for (size_t capacity = 0; capacity < size; capacity++) {
        Save save;
        memset(save.bytes, 0xAA, sizeof save.bytes);
        ck_assert_uint_eq(fsmrt_save(&sample_machine, &it, save.bytes, capacity), size);
        ck_assert_uint_eq(save.bytes[capacity], 0xAA);
    }
}
END_TEST

static fsmrt_load_reason refusal(const unsigned char *bytes, size_t size)
{
    sample it;
    unsigned char before[sizeof it];
    fsmrt_load_error error;
    sample_init(&it);
    sample_start(&it);
    memcpy(before, &it, sizeof it);
    ck_assert(!fsmrt_load(&sample_machine, &it, bytes, size, &error));
    ck_assert_mem_eq(before, &it, sizeof it);
    return error.reason;
}

START_TEST(every_cut_and_every_flipped_bit_is_refused)
{
    const sample it = busy();
    Save save = save_of(&it);
    for (size_t i = 0; i < save.size; i++) {
        ck_assert_int_eq(refusal(save.bytes, i), FSMRT_LOAD_CUT_SHORT);
        for (unsigned bit = 1; bit < 256; bit *= 2) {
            save.bytes[i] ^= (unsigned char)bit;
            const fsmrt_load_reason reason = refusal(save.bytes, save.size);
            ck_assert(i < 8 || reason == FSMRT_LOAD_DAMAGED);
            ck_assert(i >= 4 || reason == FSMRT_LOAD_NOT_A_SAVE);
            save.bytes[i] ^= (unsigned char)bit;
        }
    }
}
END_TEST

START_TEST(an_action_can_neither_save_nor_load)
{
    const sample original = busy();
    const Save save = save_of(&original);
    sample it = fresh();
    announcements = 0;
    load_in_action = &save;
    sample_start(&it);
    load_in_action = NULL;
    ck_assert_uint_eq(announcements, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_loaded_instance_goes_on_and_runs_no_entry);
    tcase_add_test(tests, the_kept_file_of_version_1_loads);
    tcase_add_test(tests, stopped_and_finished_instances_stay_so);
    tcase_add_test(tests, a_short_buffer_is_not_overrun);
    tcase_add_test(tests, every_cut_and_every_flipped_bit_is_refused);
    tcase_add_test(tests, an_action_can_neither_save_nor_load);
}
