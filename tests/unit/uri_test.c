/* File URIs, in the forms that editors on each system send. */
#include "unit.h"

#include "platform/uri.h"

static const struct {
    PathStyle style;
    const char *uri;
    const char *path;
    const char *usual; /* the URI that is made from the path, if that is another */
} cases[] = {
    {PATHS_POSIX, "file:///a/b%20c%23%C3%A9.fsm", "/a/b c#\xC3\xA9.fsm", NULL},
    {PATHS_POSIX, "FILE://localhost/a", "/a", "file:///a"},
    {PATHS_POSIX, "file:/a/100%", "/a/100%", "file:///a/100%25"},
    {PATHS_POSIX, "file:///c%3A/a%5Cb", "/c:/a\\b", NULL},
    {PATHS_POSIX, "file://server/share", NULL, NULL},
    {PATHS_POSIX, "file:///a%00b", NULL, NULL},
    {PATHS_POSIX, "file:", NULL, NULL},
    {PATHS_POSIX, "untitled:Untitled-1", NULL, NULL},
    {PATHS_WINDOWS, "file:///C:/a%20b/m.fsm", "C:/a b/m.fsm", NULL},
    {PATHS_WINDOWS, "file:///c%3a/m.fsm", "c:/m.fsm", "file:///c:/m.fsm"},
    {PATHS_WINDOWS, "file:///C:%5Ca%5Cm.fsm", "C:\\a\\m.fsm", "file:///C:/a/m.fsm"},
    {PATHS_WINDOWS, "file://server/share/m.fsm", "//server/share/m.fsm", NULL},
};

START_TEST(a_uri_and_its_path_lead_to_each_other)
{
    const char *path = uri_to_path(test_arena(), cases[_i].uri, cases[_i].style);
    ck_assert_pstr_eq(path, cases[_i].path);
    if (path != NULL) {
        ck_assert_str_eq(uri_from_path(test_arena(), path, cases[_i].style),
                         cases[_i].usual != NULL ? cases[_i].usual : cases[_i].uri);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_uri_and_its_path_lead_to_each_other, 0, COUNT_OF(cases));
}
