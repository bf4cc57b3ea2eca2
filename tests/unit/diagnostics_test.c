/* How messages look, and which are left out. */
#include "unit.h"

/* The first place where `part` stands in a new source. */
static Span find(const char *text, const char *part)
{
    const Source *source = test_source(text);
    uint32_t start = (uint32_t)(strstr(source->text, part) - source->text);
    return (Span){source, start, start + (uint32_t)strlen(part)};
}

static size_t count_in_messages(const char *part)
{
    size_t count = 0;
    for (const char *rest = test_messages(); (rest = strstr(rest, part)); rest++) {
        count++;
    }
    return count;
}

START_TEST(the_underline_follows_tabs_and_wide_characters)
{
    report_error(test_diagnostics(), find("\n\t状態 -> Idel;\n", "Idel"), "no state '%s'", "Idel");
    report_suggestion(test_diagnostics(), "Idle");
    report_suggestion(test_diagnostics(), NULL);
    ck_assert_str_eq(test_messages(), "test.fsm:2:17: error: no state 'Idel'\n"
                                      "    2 |         状態 -> Idel;\n"
                                      "      |                 ^~~~\n"
                                      "      = note: did you mean 'Idle'?\n");
}
END_TEST

START_TEST(only_the_first_line_of_a_span_is_shown)
{
    report_warning(test_diagnostics(), "unused", find("a {\nb }", "{\nb }"), "idle");
    ck_assert_str_eq(test_messages(), "test.fsm:1:3: warning: idle [-Wunused]\n"
                                      "    1 | a {\n"
                                      "      |   ^\n");
    ck_assert_uint_eq(test_diagnostics()->errors, 0);
}
END_TEST

START_TEST(the_end_of_a_file_is_a_place)
{
    report_error(test_diagnostics(), (Span){test_source("ab"), 2, 2}, "cut short");
    ck_assert_str_eq(test_messages(), "test.fsm:1:3: error: cut short\n"
                                      "    1 | ab\n"
                                      "      |   ^\n");
}
END_TEST

START_TEST(a_long_line_is_shown_through_a_window)
{
    const char *text = arena_printf(test_arena(), "%100000s@%100000s", "", "");
    report_error(test_diagnostics(), find(text, "@"), "here");
    ck_assert_str_eq(test_messages(), arena_printf(test_arena(),
                                                   "test.fsm:1:100001: error: here\n"
                                                   "    1 | ...%60s@%99s...\n"
                                                   "      |    %60s^\n",
                                                   "", "", ""));
}
END_TEST

START_TEST(a_long_message_loses_its_middle)
{
    report_error(test_diagnostics(), (Span){0}, "no '%0100000d' here", 0);
    ck_assert_uint_lt(strlen(test_messages()), 1000);
    ck_assert_contains(test_messages(), "fsmc: error: no '00");
    ck_assert_contains(test_messages(), "00' here\n");
}
END_TEST

START_TEST(control_characters_never_reach_the_terminal)
{
    report_error(test_diagnostics(), find("\033[2J x", "x"), "bad '\033[2J'");
    ck_assert_uint_eq(count_in_messages("\033"), 0);
    ck_assert_uint_eq(count_in_messages("?[2J"), 2);
}
END_TEST

START_TEST(a_repeat_is_muted_with_its_notes)
{
    Span span = find("x", "x");
    for (int use = 0; use < 3; use++) {
        report_error(test_diagnostics(), span, "wrong");
        report_note(test_diagnostics(), span, "in use %d", use);
    }
    report_error(test_diagnostics(), span, "different");
    ck_assert_uint_eq(count_in_messages("error: "), 2);
    ck_assert_uint_eq(count_in_messages("note: "), 1);
    ck_assert_uint_eq(test_diagnostics()->errors, 4);
}
END_TEST

START_TEST(errors_are_capped_apart_from_warnings)
{
    Span span = find("x", "x");
    for (int i = 0; i < 3 * MESSAGE_LIMIT; i++) {
        report_warning(test_diagnostics(), NULL, span, "doubt %d", i);
    }
    ck_assert(!diagnostics_full(test_diagnostics()));
    for (int i = 0; i < 3 * MESSAGE_LIMIT; i++) {
        report_error(test_diagnostics(), span, "fault %d", i);
    }
    ck_assert(diagnostics_full(test_diagnostics()));
    ck_assert_uint_eq(count_in_messages("warning: "), MESSAGE_LIMIT);
    ck_assert_uint_eq(count_in_messages("error: "), MESSAGE_LIMIT);
    ck_assert_uint_eq(count_in_messages("only the first 100 errors are shown"), 1);
}
END_TEST

START_TEST(warnings_past_the_cap_are_counted_once_by_kind)
{
    Span span = find("x", "x");
    for (int i = 0; i < 2 * (MESSAGE_LIMIT + 3); i++) {
        report_warning(test_diagnostics(), "unused", span, "idle %d", i / 2);
    }
    report_loss(test_diagnostics(), "stand-in", span, "lost");
    ck_assert_uint_eq(count_in_messages("shown; the rest are 3 unused, 1 stand-in\n"), 1);
}
END_TEST

START_TEST(a_warning_can_be_an_error)
{
    test_diagnostics()->warnings_are_errors = true;
    report_warning(test_diagnostics(), "unused", (Span){0}, "idle");
    ck_assert_str_eq(test_messages(), "fsmc: error: idle [-Wunused]\n");
    ck_assert_uint_eq(test_diagnostics()->errors, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_underline_follows_tabs_and_wide_characters);
    tcase_add_test(tests, only_the_first_line_of_a_span_is_shown);
    tcase_add_test(tests, the_end_of_a_file_is_a_place);
    tcase_add_test(tests, a_long_line_is_shown_through_a_window);
    tcase_add_test(tests, a_long_message_loses_its_middle);
    tcase_add_test(tests, control_characters_never_reach_the_terminal);
    tcase_add_test(tests, a_repeat_is_muted_with_its_notes);
    tcase_add_test(tests, errors_are_capped_apart_from_warnings);
    tcase_add_test(tests, warnings_past_the_cap_are_counted_once_by_kind);
    tcase_add_test(tests, a_warning_can_be_an_error);
}
