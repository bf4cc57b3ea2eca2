/* fsmc lsp: the language server, on standard input and output. */
#include "config.h"

#include "cli/commands.h"
#include "cli/load.h"
#include "lsp/server.h"
#include "platform/streams.h"

static const Option stdio_option = {"--stdio", NULL, "change nothing; some editors always pass it",
                                    NULL};

static bool send_output(Buffer *output)
{
    const bool is_sent = fwrite(buffer_text(output), 1, output->length, stdout) == output->length &&
                         fflush(stdout) == 0;
    buffer_free(output);
    return is_sent;
}

static Status run_lsp(Invocation *invocation)
{
    LspServer server = {.version = PACKAGE_VERSION};
    if (!read_compile_options(invocation, &server.options)) {
        return STATUS_TROUBLE;
    }
    for (bool goes_on = true; goes_on;) {
        goes_on = standard_input_read(&server.input.bytes);
        lsp_handle_input(&server);
        if (!goes_on || !standard_input_is_ready()) {
            lsp_publish(&server);
        }
        goes_on = send_output(&server.output) && goes_on && !server.has_exited;
    }
    /* The protocol asks for status 1 from a server that was not shut down first. */
    const Status status = server.phase == LSP_SHUT_DOWN ? STATUS_OK : STATUS_FAILED;
    lsp_free(&server);
    return status;
}

static const Option *const options[] = {LOAD_OPTIONS, &stdio_option, NULL};

const Command lsp_command = {
    .name = "lsp",
    .operands = "",
    .summary = "serve an editor through the Language Server Protocol",
    .options = options,
    .warns = true,
    .run = run_lsp,
};
