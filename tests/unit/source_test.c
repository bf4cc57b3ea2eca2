/* Reading files as people save them, and places in them. */
#include "unit.h"

#include "platform/files.h"

typedef struct Sample {
    const char *bytes;
    size_t length;
    const char *expected;
} Sample;

#define SAMPLE(bytes, expected)            \
    {                                      \
        bytes, sizeof(bytes) - 1, expected \
    }

static const Sample accepted[] = {
    SAMPLE("", ""),
    SAMPLE("\xEF\xBB\xBF", ""),
    SAMPLE("\xEF\xBB\xBFx\n", "x\n"),
    SAMPLE("x\r\ny\rz\n\r\r\n", "x\ny\nz\n\n\n"),
    SAMPLE("\xFF\xFEx\0\r\0\n\0\xE9\0", "x\n\xC3\xA9"),
    SAMPLE("\xFE\xFF\0x\x21\x92", "x\xE2\x86\x92"),
    SAMPLE("\xFF\xFE\x3D\xD8\x00\xDE", "\xF0\x9F\x98\x80"),
    SAMPLE("x\0y\0", "xy"),
    SAMPLE("\0x\0y", "xy"),
    SAMPLE("\xF4\x8F\xBF\xBF", "\xF4\x8F\xBF\xBF"),
};

static const Sample refused[] = {
    SAMPLE("x\r\nyz\0", "in:2:3: error: NUL byte: this is a binary file"),
    SAMPLE("\x89PNG\r\n\0", "in:1:1: error: byte 0x89: this is a binary file"),
    SAMPLE("// caf\xE9 x", "in:1:7: error: byte 0xE9 is not valid UTF-8"),
    SAMPLE("\xC0\x80", "byte 0xC0 is not"),
    SAMPLE("\xE0\x9F\xBF", "byte 0xE0 is not"),
    SAMPLE("\xED\xA0\x80", "byte 0xED is not"),
    SAMPLE("\xF4\x90\x80\x80", "byte 0xF4 is not"),
    SAMPLE("\xE2\x86", "byte 0xE2 is not"),
    SAMPLE("\xFF\xFEx\0y", "in:1:2: error: this file starts as UTF-16"),
    SAMPLE("\xFF\xFE\x3D\xD8x\0", "in:1:1: error: this file starts as UTF-16"),
    SAMPLE("\xFF\xFE\x00\xDE\x00\xDE", "in:1:1: error: this file starts as UTF-16"),
    SAMPLE("\xFF\xFE\0\0x\0\0\0", "in:1:1: error: this file is in UTF-32"),
};

static const Source *read_bytes(const char *bytes, size_t length)
{
    return source_from_bytes(test_arena(), test_diagnostics(), "in", bytes, length);
}

START_TEST(text_is_normalised)
{
    const Source *source = read_bytes(accepted[_i].bytes, accepted[_i].length);
    ck_assert_str_eq(test_messages(), "");
    ck_assert_str_eq(source->text, accepted[_i].expected);
    ck_assert_uint_eq(source->length, strlen(accepted[_i].expected));
    ck_assert_int_eq(source->text[source->length + 1], 0);
}
END_TEST

START_TEST(what_is_not_text_is_refused_at_its_place)
{
    ck_assert_ptr_null(read_bytes(refused[_i].bytes, refused[_i].length));
    ck_assert_contains(test_messages(), refused[_i].expected);
    ck_assert(!test_diagnostics()->io_failed);
}
END_TEST

START_TEST(the_size_limit_is_exact)
{
    char *bytes = NEW_ARRAY(test_arena(), char, SOURCE_SIZE_LIMIT + 1);
    memset(bytes, ' ', SOURCE_SIZE_LIMIT + 1);
    ck_assert_ptr_nonnull(read_bytes(bytes, SOURCE_SIZE_LIMIT));
    ck_assert_ptr_null(read_bytes(bytes, SOURCE_SIZE_LIMIT + 1));
    ck_assert_str_eq(test_messages(),
                     "in:1:1: error: this file is larger than the limit of 16 MiB\n");
}
END_TEST

START_TEST(an_endless_file_is_refused)
{
    ck_assert_ptr_null(source_read(test_arena(), test_diagnostics(), &disk_loader, "/dev/zero"));
    ck_assert_contains(test_messages(), "16 MiB");
}
END_TEST

START_TEST(a_folder_cannot_be_read)
{
    ck_assert_ptr_null(source_read(test_arena(), test_diagnostics(), &disk_loader, "."));
    ck_assert_contains(test_messages(), "fsmc: error: cannot read '.'");
    ck_assert(test_diagnostics()->io_failed);
}
END_TEST

static const struct {
    const char *text;
    Position of_mark;
} places[] = {
    {"@", {1, 1}},
    {"\n\n@", {3, 1}},
    {"x\ny@\nz", {2, 2}},
    {"\t@", {1, 9}},
    {"1234567\t1\t@", {1, 17}},
    {"\xC3\xA9@", {1, 2}},
    {"e\xCC\x81@", {1, 2}},
    {"\xE7\x8A\xB6\xE6\x85\x8B@", {1, 5}},
    {"\xF0\x9F\x98\x80\t@", {1, 9}},
};

START_TEST(columns_count_display_cells)
{
    const Source *source = test_source(places[_i].text);
    uint32_t mark = (uint32_t)strcspn(source->text, "@");
    Position position = span_position((Span){source, mark, mark + 1});
    ck_assert_uint_eq(position.line, places[_i].of_mark.line);
    ck_assert_uint_eq(position.column, places[_i].of_mark.column);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, text_is_normalised, 0, COUNT_OF(accepted));
    tcase_add_loop_test(tests, what_is_not_text_is_refused_at_its_place, 0, COUNT_OF(refused));
    tcase_add_test(tests, the_size_limit_is_exact);
    tcase_add_test(tests, an_endless_file_is_refused);
    tcase_add_test(tests, a_folder_cannot_be_read);
    tcase_add_loop_test(tests, columns_count_display_cells, 0, COUNT_OF(places));
}
