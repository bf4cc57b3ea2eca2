/* Runs a program's tests, each with an arena and diagnostics of its own. */
#include "unit.h"

#include "cli/messages.h"
#include "compiler/compile.h"
#include "syntax/parse.h"

#include <stdlib.h>
#include <string.h>

/* Generous, because it is there to end a hang and not to measure speed. */
enum { TIMEOUT_SECONDS = 120 };

/* Check passes nothing to a test, so its fixture has to be static. */
static struct {
    Arena arena;
    Diagnostics diagnostics;
    MessagePrinter printer;
    char *messages;
    size_t length;
} fixture;

static void set_up(void)
{
    fixture.printer = message_printer(open_memstream(&fixture.messages, &fixture.length));
    ck_assert_ptr_nonnull(fixture.printer.stream);
    fixture.diagnostics =
        (Diagnostics){.arena = &fixture.arena, .handler = &fixture.printer.handler};
}

static void tear_down(void)
{
    fclose(fixture.printer.stream);
    free(fixture.messages);
    arena_free(&fixture.arena);
}

Arena *test_arena(void)
{
    return &fixture.arena;
}

Diagnostics *test_diagnostics(void)
{
    return &fixture.diagnostics;
}

const char *test_messages(void)
{
    diagnostics_flush(&fixture.diagnostics);
    fflush(fixture.printer.stream);
    return fixture.messages;
}

const Source *test_source(const char *text)
{
    const Source *source =
        source_from_bytes(test_arena(), test_diagnostics(), "test.fsm", text, strlen(text));
    ck_assert_msg(source != NULL, "%s", test_messages());
    return source;
}

const Machine *test_machine(const char *text)
{
    const CompileOptions options = {.warnings = {.none = true}};
    const Tree *tree = parse_file(test_arena(), test_diagnostics(), test_source(text));
    const Machine *machine =
        tree ? compile_tree(test_arena(), test_diagnostics(), tree, &options).machine : NULL;
    if (!machine) {
        ck_abort_msg("%s", test_messages());
    }
    return machine;
}

int main(int argc, char **argv)
{
    TCase *tests = tcase_create("tests");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    add_tests(tests);

    Suite *suite = suite_create(argc > 0 ? argv[0] : "unit");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
