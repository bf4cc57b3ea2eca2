/* The arena, vectors, buffers, maps, paths and spelling suggestions. */
#include "unit.h"

#include "base/buffer.h"
#include "base/spelling.h"
#include "platform/path.h"

START_TEST(arena_pieces_are_zeroed_aligned_and_apart)
{
    for (size_t size = 1; size < (size_t)1 << 24; size = size * 3 / 2 + 1) {
        ck_assert_str_eq(arena_copy_text(test_arena(), "odd length", 4), "odd ");
        unsigned char *piece = NEW_ARRAY(test_arena(), unsigned char, size);
        ck_assert_uint_eq((uintptr_t)piece % ARENA_ALIGNMENT, 0);
        ck_assert_ptr_null(memchr(piece, 0xFF, size));
        memset(piece, 0xFF, size);
    }
}
END_TEST

/* Each round goes further: the last ones fill chunks of every size. */
START_TEST(a_cleared_arena_hands_out_zeros_again)
{
    enum { PIECE = 300 };
    Arena arena = {0};
    for (size_t pieces = 1; pieces * PIECE < (size_t)1 << 24; pieces *= 2) {
        bool zeroed = true;
        for (size_t i = 0; i < pieces; i++) {
            unsigned char *piece = NEW_ARRAY(&arena, unsigned char, PIECE);
            zeroed = zeroed && memchr(piece, 0xFF, PIECE) == NULL;
            memset(piece, 0xFF, PIECE);
        }
        ck_assert(zeroed);
        arena_clear(&arena);
        ck_assert_uint_eq(arena.size, 0);
    }
    arena_free(&arena);
}
END_TEST

START_TEST(an_impossible_size_exits)
{
    arena_allocate(test_arena(), SIZE_MAX / 4, 8);
}
END_TEST

START_TEST(a_vector_keeps_its_items_as_it_grows)
{
    VECTOR(size_t) squares = {0};
    for (size_t i = 0; i < 1000; i++) {
        PUSH(test_arena(), squares, i * i);
    }
    ck_assert_uint_eq(squares.count, 1000);
    for (size_t i = 0; i < squares.count; i++) {
        ck_assert_uint_eq(squares.items[i], i * i);
    }
}
END_TEST

START_TEST(a_buffer_formats_text_of_any_length)
{
    Buffer buffer = {0};
    ck_assert_str_eq(buffer_text(&buffer), "");
    buffer_printf(&buffer, "%*d", _i, 7);
    buffer_add(&buffer, "!");
    ck_assert_uint_eq(strlen(buffer_text(&buffer)), (size_t)_i + 1);
    ck_assert_str_eq(buffer_text(&buffer) + _i - 1, "7!");
    buffer_truncate(&buffer, 1);
    ck_assert_str_eq(buffer_finish(&buffer, test_arena()), " ");
}
END_TEST

/* The width takes the text across the end of the room for a first try. */
START_TEST(an_arena_formats_text_of_any_length)
{
    for (int width = 1; width <= 300; width++) {
        const char *text = arena_printf(test_arena(), "%*d", width, 7);
        ck_assert_uint_eq(strlen(text), (size_t)width);
        ck_assert_int_eq(text[width - 1], '7');
    }
}
END_TEST

START_TEST(long_text_outlives_its_buffer)
{
    Buffer buffer = {0};
    buffer_printf(&buffer, "%*d", 100000, 7);
    const char *text = buffer_finish(&buffer, test_arena());
    ck_assert_uint_eq(buffer.length, 0);
    ck_assert_str_eq(text, arena_printf(test_arena(), "%*d", 100000, 7));
}
END_TEST

START_TEST(a_map_finds_and_replaces)
{
    Map map = {0};
    ck_assert_ptr_null(map_get(&map, "0"));
    for (int i = 0; i < 1000; i++) {
        map_put(&map, test_arena(), arena_printf(test_arena(), "%d", i % 700),
                arena_printf(test_arena(), "%d", i));
    }
    ck_assert_uint_eq(map.count, 700);
    ck_assert_str_eq(map_get(&map, "299"), "999");
    ck_assert_str_eq(map_get(&map, "300"), "300");
    ck_assert_ptr_null(map_get(&map, "700"));
}
END_TEST

START_TEST(paths_split_and_join)
{
    Arena *arena = test_arena();
    ck_assert_str_eq(path_stem(arena, "a.b/c.d.fsm"), "c.d");
    ck_assert_str_eq(path_stem(arena, "a.b/.fsm"), ".fsm");
    ck_assert_str_eq(path_join(arena, path_folder(arena, "a/b"), "c"), "a/c");
    ck_assert_str_eq(path_join(arena, path_folder(arena, "b"), "c"), "c");
    ck_assert_str_eq(path_join(arena, "a", "c"), "a/c");
    ck_assert_str_eq(path_join(arena, "a", "/c"), "/c");
}
END_TEST

static const char *const misspellings[][2] = {
    {"Idel", "Idle"}, {"idle", "Idle"},      {"Payng", "Paying"}, {"SOLD_OUT", "SoldOut"},
    {"a", "A"},       {"coins", "coin"},     {"B", NULL},         {"Broken", NULL},
    {"", NULL},       {"Paying", "Playing"},
};

START_TEST(spelling_picks_the_closest_or_nothing)
{
    static const char *const names[] = {"A", "Idle", "Playing", "Paying", "SoldOut", "coin"};
    Spelling spelling = {.typed = misspellings[_i][0]};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        spelling_offer(&spelling, names[i]);
    }
    ck_assert_pstr_eq(spelling.best, misspellings[_i][1]);
}
END_TEST

START_TEST(spelling_ceases_after_much_work)
{
    size_t work = 0;
    const char *best = "";
    size_t tries = 0;
    for (; best && tries < 100000000; tries++) {
        Spelling spelling = {.typed = "Idel", .work = &work};
        spelling_offer(&spelling, "a candidate that costs work, but is far too long to be close");
        spelling_offer(&spelling, "Idle");
        best = spelling.best;
    }
    ck_assert_ptr_null(best);
    ck_assert_uint_gt(tries, 1000);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, arena_pieces_are_zeroed_aligned_and_apart);
    tcase_add_test(tests, a_cleared_arena_hands_out_zeros_again);
    tcase_add_exit_test(tests, an_impossible_size_exits, 2);
    tcase_add_test(tests, a_vector_keeps_its_items_as_it_grows);
    tcase_add_loop_test(tests, a_buffer_formats_text_of_any_length, 125, 131);
    tcase_add_test(tests, an_arena_formats_text_of_any_length);
    tcase_add_test(tests, long_text_outlives_its_buffer);
    tcase_add_test(tests, a_map_finds_and_replaces);
    tcase_add_test(tests, paths_split_and_join);
    tcase_add_test(tests, spelling_ceases_after_much_work);
    tcase_add_loop_test(tests, spelling_picks_the_closest_or_nothing, 0, COUNT_OF(misspellings));
}
