/* fsmc view: shows a machine running, in a browser. */
#include "cli/commands.h"
#include "cli/load.h"
#include "cli/simulation.h"
#include "view/export.h"
#include "view/service.h"

static const Option follow_option = {
    "--follow", NULL, "read the log as it grows: a file, a pipe, or standard input", NULL};
static const Option port_option = {"--port", "N",
                                   "listen on this port of 127.0.0.1, not on any free one", NULL};
static const Option output_option = {"-o", "OUT",
                                     "write the run as one page, in place of serving it", NULL};

/* Most runs are played whole before the page can ask for them. */
static const double opening_seconds = 2;

static Status write_file(Invocation *invocation, ViewSession *session, const char *path)
{
    Buffer text = {0};
    history_play_all(session->history);
    export_page(&text, invocation->diagnostics, session->history, session->input_name);
    for (size_t i = 0; i < invocation->operands.count; i++) {
        output_protect(invocation->output, invocation->operands.items[i]);
    }
    output_add_buffer(invocation->output, path, &text);
    return commit_output(invocation);
}

static Status serve(Invocation *invocation, ViewSession *session, unsigned port)
{
    WebServer *server = server_start(invocation->arena, invocation->diagnostics, port);
    if (!server) {
        return status_so_far(invocation);
    }
    printf("%s\n", server_address(server));
    (void)fflush(stdout);
    session_refresh(session, opening_seconds);
    serve_session(session, server);
}

static Status run_view(Invocation *invocation)
{
    const WordList operands = invocation->operands;
    const char *out = option_value(invocation, &output_option, NULL);
    SessionOptions options = {.machine_path = operands.items[0],
                              .follows = option_given(invocation, &follow_option)};
    options.input_path = operands.count > 1 ? operands.items[1] : options.follows ? "-" : NULL;
    uint64_t port = 0;
    if (!option_number(invocation, &port_option, 1, UINT16_MAX, &port) ||
        !read_instance_option(invocation, &options.replay) ||
        !read_compile_options(invocation, &options.compile)) {
        return STATUS_TROUBLE;
    }
    if (strcmp(options.machine_path, "-") == 0 && options.input_path &&
        strcmp(options.input_path, "-") == 0) {
        return usage_error(invocation, "standard input can hold the machine or its run, not both");
    }
    if (out && (options.follows || port > 0)) {
        return usage_error(invocation, "--follow and --port are for serving, which -o replaces");
    }
    ViewSession *session = session_open(invocation->arena, invocation->diagnostics, &options);
    diagnostics_flush(invocation->diagnostics);
    if (!session) {
        return status_so_far(invocation);
    }
    const Status status =
        out ? write_file(invocation, session, out) : serve(invocation, session, (unsigned)port);
    session_close(session);
    return status;
}

static const Option *const view_options[] = {
    &follow_option, &instance_option, &port_option, &output_option, LOAD_OPTIONS, NULL,
};

const Command view_command = {
    .name = "view",
    .operands = "FILE [SCRIPT | LOG]",
    .summary = "simulate a machine or step through a log, in a browser",
    .fewest_operands = 1,
    .most_operands = 2,
    .options = view_options,
    .run = run_view,
};
