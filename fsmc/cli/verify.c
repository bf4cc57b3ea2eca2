/* fsmc verify: proves a machine's claims, or writes a script that breaks one. */
#include "verify/verify.h"
#include "cli/commands.h"
#include "cli/load.h"
#include "model/model.h"
#include "platform/terminal.h"
#include "syntax/parse.h"
#include "verify/report/report.h"
#include "verify/search/store.h"

#include <string.h>

enum { DEFAULT_STATES = 10000000, DEFAULT_MEBIBYTES = 1024, MEBIBYTE = 1024 * 1024 };

static const Option output_option = {"-o", "SCRIPT", "write the script of the first broken claim",
                                     NULL};
static const Option tick_option = {"--tick", "TIME", "try ticks of this length; may be repeated",
                                   NULL};
static const Option states_option = {"--max-states", "N",
                                     "give up a search beyond N situations (10000000)", NULL};
static const Option memory_option = {"--max-memory", "MIB",
                                     "give up a search beyond so many mebibytes (1024)", NULL};

/* The length in the machine's units, or -1 if the text is no such constant. */
static int64_t read_tick(Arena *arena, const Machine *machine, const char *text)
{
    Diagnostics unheard = {.arena = arena};
    const Source *source = source_from_bytes(arena, &unheard, "--tick", text, strlen(text));
    const ExprNode *node =
        source ? parse_expression(arena, &unheard, (Span){source, 0, (uint32_t)source->length})
               : NULL;
    const Expr *length = node ? model_check_expression(arena, &unheard, machine, node, NULL) : NULL;
    const bool sound = length && unheard.errors == 0 && length->kind == EXPR_CONSTANT &&
                       length->type->kind == TYPE_TIME && length->value.integer <= UINT32_MAX;
    return sound ? length->value.integer : -1;
}

/* Returns false after a usage error. */
static bool read_ticks(const Invocation *invocation, const Machine *machine, TickList *ticks)
{
    const WordList words = option_values(invocation, &tick_option);
    bool time_passes = words.count == 0;
    for (size_t i = 0; i < words.count; i++) {
        const int64_t length = read_tick(invocation->arena, machine, words.items[i]);
        if (length < 0) {
            usage_error(invocation,
                        "--tick needs a time such as 16ms, in whole units of the machine's clock, "
                        "not '%s'",
                        words.items[i]);
            return false;
        }
        PUSH(invocation->arena, *ticks, (fsmrt_time)length);
        time_passes = time_passes || length > 0;
    }
    if (!time_passes) {
        usage_error(invocation, "some --tick must be longer than zero, or time would never pass");
    }
    return time_passes;
}

static void show_progress(void *listener, uint32_t states)
{
    *(bool *)listener = true;
    fprintf(stderr, "\rsearching: %10lu situations", (unsigned long)states);
}

static const Findings *find(Arena *arena, const Machine *machine, VerifyOptions options)
{
    bool shown = false;
    options.progress = is_terminal(stderr) ? show_progress : NULL;
    options.listener = &shown;
    const Findings *findings = verify(arena, machine, &options);
    if (shown) {
        fprintf(stderr, "\r%40s\r", "");
    }
    return findings;
}

static Status conclude(Invocation *invocation, const Findings *findings)
{
    const char *path = option_value(invocation, &output_option, NULL);
    Buffer report = {0};
    report_findings(&report, invocation->arena, findings);
    fputs(buffer_finish(&report, invocation->arena),
          path && strcmp(path, "-") == 0 ? stderr : stdout);

    Status status = STATUS_OK;
    for (size_t i = 0; i < findings->claims.count && status != STATUS_FAILED; i++) {
        const Claim *claim = &findings->claims.items[i];
        if (claim->verdict != VERDICT_PROVED) {
            status = claim->verdict == VERDICT_BROKEN ? STATUS_FAILED : STATUS_UNDECIDED;
        }
        if (claim->verdict == VERDICT_BROKEN && path) {
            output_add(invocation->output, path, claim->script, strlen(claim->script));
        }
    }
    const Status written = commit_output(invocation);
    return written != STATUS_OK ? written : status;
}

static Status run_verify(Invocation *invocation)
{
    uint64_t states = DEFAULT_STATES;
    uint64_t mebibytes = DEFAULT_MEBIBYTES;
    if (!option_number(invocation, &states_option, 1, STORE_LIMIT - 2, &states) ||
        !option_number(invocation, &memory_option, 1, SIZE_MAX / MEBIBYTE, &mebibytes)) {
        return STATUS_TROUBLE;
    }
    const Machine *machine = load_machine(invocation, invocation->operands.items[0], LOAD_TO_STUDY);
    if (!machine) {
        return status_so_far(invocation);
    }
    VerifyOptions options = {.states = (uint32_t)states, .memory = (size_t)mebibytes * MEBIBYTE};
    if (!read_ticks(invocation, machine, &options.ticks)) {
        return STATUS_TROUBLE;
    }
    return conclude(invocation, find(invocation->arena, machine, options));
}

static const Option *const verify_options[] = {
    &output_option, &tick_option, &states_option, &memory_option, LOAD_OPTIONS, NULL,
};

const Command verify_command = {
    .name = "verify",
    .operands = "FILE",
    .summary = "prove a machine's assertions, or find a script that breaks one",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = verify_options,
    .run = run_verify,
};
