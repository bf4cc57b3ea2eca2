/* Running another program. */
#include "unit.h"

#include "platform/interrupts.h"
#include "platform/process.h"

#include <errno.h>
#include <signal.h>

static ProcessEnd run(ProcessRequest request, const char *script, const char **text)
{
    const char *const arguments[] = {"sh", "-c", script, NULL};
    request.arguments = arguments;
    request.input = "in";
    Buffer output = {0};
    const ProcessEnd end = process_run(&request, &output);
    *text = buffer_finish(&output, test_arena());
    return end;
}

START_TEST(input_goes_in_and_output_and_status_come_out)
{
    const char *text = NULL;
    const ProcessEnd end =
        run((ProcessRequest){.captures_errors = true}, "cat; echo err >&2; exit 3", &text);
    ck_assert_int_eq(end.kind, PROCESS_EXITED);
    ck_assert_int_eq(end.code, 3);
    ck_assert_str_eq(text, "inerr\n");
}
END_TEST

START_TEST(a_missing_program_is_told_from_one_that_fails)
{
    const char *const arguments[] = {"no-such-program", NULL};
    Buffer output = {0};
    const ProcessEnd end =
        process_run(&(ProcessRequest){.arguments = arguments, .input = ""}, &output);
    ck_assert_int_eq(end.kind, PROCESS_NOT_STARTED);
    ck_assert_int_eq(end.code, ENOENT);
    buffer_free(&output);
}
END_TEST

static bool give_up(void *listener, double seconds)
{
    (void)listener;
    (void)seconds;
    return false;
}

START_TEST(the_caller_can_stop_waiting)
{
    const char *text = NULL;
    ck_assert_int_eq(run((ProcessRequest){.keep_waiting = give_up}, "exec sleep 1000", &text).kind,
                     PROCESS_STOPPED);
}
END_TEST

START_TEST(an_interrupt_ends_the_child)
{
    const char *text = NULL;
    (void)signal(SIGTERM, SIG_DFL);
    interrupts_catch(CATCH_EVERY_INTERRUPT);
    const ProcessEnd end = run((ProcessRequest){0}, "echo $$; kill $PPID; exec sleep 1000", &text);
    ck_assert(is_interrupted());
    interrupts_stop_catching();
    ck_assert_int_eq(end.kind, PROCESS_STOPPED);
    ck_assert_int_eq(kill((pid_t)strtol(text, NULL, 10), 0), -1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, input_goes_in_and_output_and_status_come_out);
    tcase_add_test(tests, a_missing_program_is_told_from_one_that_fails);
    tcase_add_test(tests, the_caller_can_stop_waiting);
    tcase_add_test(tests, an_interrupt_ends_the_child);
}
