/* fsmc verify: proves a machine's claims, or writes a script that breaks one. */
#include "verify/verify.h"
#include "cli/commands.h"
#include "cli/load.h"
#include "model/model.h"
#include "platform/clock.h"
#include "platform/interrupts.h"
#include "platform/terminal.h"
#include "sim/text.h"
#include "syntax/parse.h"
#include "verify/report/report.h"
#include "verify/search/store.h"

#include <string.h>

enum { DEFAULT_STATES = 10000000, DEFAULT_MEBIBYTES = 1024, MEBIBYTE = 1024 * 1024 };
enum { TERMINAL_TIMEOUT = 60, PROGRESS_WIDTH = 78, PROGRESS_PER_SECOND = 5 };

static const Option output_option = {"-o", "SCRIPT", "write the script of the first broken claim",
                                     NULL};
static const Option tick_option = {
    "--tick", "TIME", "the host's ticks have this length, or one in MIN..MAX; may be repeated",
    NULL};
static const Option strict_option = {"--strict", NULL,
                                     "exit 3 if a claim is proved for some ticks only", NULL};
static const Option claim_option = {
    "--claim", "TEXT", "decide only the claims at this line, or with this text; may be repeated",
    NULL};
static const Option timeout_option = {"--timeout", "SECONDS",
                                      "stop after so long; 0 for never (60 on a terminal)", NULL};
static const Option json_option = {"--json", NULL, "print the findings as JSON", NULL};
static const Option states_option = {"--max-states", "N",
                                     "give up a search beyond N states (10000000)", NULL};
static const Option memory_option = {"--max-memory", "MIB",
                                     "give up a search beyond so many mebibytes (1024)", NULL};

/* The length in the machine's units, or -1 if the text is no such constant. */
static int64_t read_length(Arena *arena, const Machine *machine, const char *text, size_t size)
{
    Diagnostics unheard = {.arena = arena};
    const Source *source = source_from_bytes(arena, &unheard, "--tick", text, size);
    const ExprNode *node =
        source ? parse_expression(arena, &unheard, (Span){source, 0, (uint32_t)source->length})
               : NULL;
    const Expr *length = node ? model_check_expression(arena, &unheard, machine, node, NULL) : NULL;
    const bool sound = length && unheard.errors == 0 && length->kind == EXPR_CONSTANT &&
                       length->type->kind == TYPE_TIME && length->value.integer <= UINT32_MAX;
    return sound ? length->value.integer : -1;
}

/* Returns false after a usage error. */
static bool read_ticks(const Invocation *invocation, const Machine *machine, HostTicks *ticks)
{
    Arena *arena = invocation->arena;
    const WordList words = option_values(invocation, &tick_option);
    bool time_passes = words.count == 0;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        const char *dots = strstr(word, "..");
        const char *last = dots ? dots + 2 : word;
        const Interval lengths = {
            read_length(arena, machine, word, dots ? (size_t)(dots - word) : strlen(word)),
            read_length(arena, machine, last, strlen(last))};
        if (lengths.low < 0 || lengths.high < lengths.low) {
            usage_error(invocation,
                        "--tick needs a time such as 16ms, or a range such as 0ms..4ms, in whole "
                        "units of the machine's clock, not '%s'",
                        word);
            return false;
        }
        PUSH(arena, *ticks, lengths);
        time_passes = time_passes || lengths.high > 0;
    }
    if (!time_passes) {
        usage_error(invocation, "some --tick must be longer than zero, or time would never pass");
    }
    return time_passes;
}

/* Leaves *seconds alone if the option was not given. Returns false after a usage error. */
static bool read_timeout(const Invocation *invocation, double *seconds)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"", 1}, {"s", 1}, {"ms", 0.001}, {"min", 60}};
    const char *text = option_value(invocation, &timeout_option, NULL);
    if (!text) {
        return true;
    }
    char *unit = NULL;
    const double number = strtod(text, &unit);
    for (size_t i = 0; i < COUNT_OF(units) && unit != text && number >= 0; i++) {
        if (strcmp(unit, units[i].name) == 0) {
            *seconds = number * units[i].seconds;
            return true;
        }
    }
    usage_error(invocation, "--timeout needs a number of seconds, not '%s'", text);
    return false;
}

/* The terminal's side of one verification. */
typedef struct Console {
    Invocation *invocation;
    const Machine *machine;
    FILE *stream; /* for the report */
    double started;
    double timeout; /* 0 for none */
    double next_progress;
    bool progress_is_shown;
} Console;

/* `pattern` is a line, "FILE:LINE", or a part of the claim's text or of its doc comment. */
static bool names_claim(const Console *console, const char *pattern, const Claim *claim)
{
    const Assertion *assertion = claim->assertion;
    Buffer text = {0};
    bool matches = false;
    const char *colon = strrchr(pattern, ':');
    const char *line = colon ? colon + 1 : pattern;
    if (*line && line[strspn(line, "0123456789")] == '\0' &&
        (!colon || (colon > pattern && colon[-1] != ' '))) {
        if (assertion) {
            text_place(&text, assertion->span);
        }
        const char *place = buffer_text(&text);
        const size_t size = strlen(pattern);
        matches = text.length >= size && strcmp(&place[text.length - size], pattern) == 0 &&
                  (text.length == size || strchr(":/", place[text.length - size - 1]));
    } else {
        buffer_add(&text, assertion ? "assert " : "");
        text_claim_alone(&text, console->invocation->arena, console->machine, claim);
        matches = strstr(buffer_text(&text), pattern) ||
                  (assertion && assertion->doc && strstr(assertion->doc, pattern));
    }
    buffer_free(&text);
    return matches;
}

static bool is_wanted(void *listener, const Claim *claim)
{
    const Console *console = listener;
    const WordList patterns = option_values(console->invocation, &claim_option);
    bool found = false;
    for (size_t i = 0; i < patterns.count; i++) {
        found = found || names_claim(console, patterns.items[i], claim);
    }
    return found;
}

/* Returns false after a usage error. */
static bool check_patterns(const Console *console)
{
    const WordList patterns = option_values(console->invocation, &claim_option);
    for (size_t i = 0; i < patterns.count; i++) {
        const char *pattern = patterns.items[i];
        bool found = names_claim(console, pattern, &(Claim){.kind = CLAIM_NO_OVERFLOW}) ||
                     names_claim(console, pattern, &(Claim){.kind = CLAIM_NO_RUNAWAY});
        for (size_t a = 0; a < console->machine->assertions.count; a++) {
            found =
                found || names_claim(console, pattern,
                                     &(Claim){.assertion = console->machine->assertions.items[a]});
        }
        if (!found) {
            usage_error(console->invocation,
                        "--claim '%s' is neither the line of a claim nor a part of one's text",
                        pattern);
            return false;
        }
    }
    return true;
}

static void clear_progress(Console *console)
{
    if (console->progress_is_shown) {
        fprintf(stderr, "\r%*s\r", (int)PROGRESS_WIDTH, "");
    }
    console->progress_is_shown = false;
}

static void show_progress(Console *console, const VerifyProgress *progress, double seconds)
{
    Buffer line = {0};
    buffer_printf(&line, "%.0fs: %s", seconds, engine_name(progress->engine));
    if (progress->claim && progress->claim->assertion) {
        buffer_printf(&line, " on line %u", span_position(progress->claim->assertion->span).line);
    }
    if (progress->count > 0) {
        buffer_printf(&line, ", %llu %s", (unsigned long long)progress->count,
                      progress->engine == ENGINE_WALK ? "steps" : "states");
    }
    fprintf(stderr, "\r%-*s", (int)PROGRESS_WIDTH, buffer_text(&line));
    buffer_free(&line);
    console->progress_is_shown = true;
}

static bool keep_going(void *listener, const VerifyProgress *progress)
{
    Console *console = listener;
    const double seconds = clock_seconds() - console->started;
    if (seconds >= console->next_progress && is_terminal(stderr)) {
        console->next_progress = seconds + 1.0 / PROGRESS_PER_SECOND;
        show_progress(console, progress, seconds);
    }
    return !is_interrupted() && (console->timeout <= 0 || seconds < console->timeout);
}

/* Prints the text at once, and frees it. */
static void print(Console *console, Buffer *text)
{
    clear_progress(console);
    fputs(buffer_text(text), console->stream);
    (void)fflush(console->stream);
    buffer_free(text);
}

static void print_claim(void *listener, const Claim *claim)
{
    Console *console = listener;
    Buffer text = {0};
    report_claim(&text, console->invocation->arena, console->machine, claim);
    print(console, &text);
}

static void print_findings(Console *console, const Findings *findings, bool as_json)
{
    Buffer text = {0};
    (as_json ? report_json : report_summary)(&text, console->invocation->arena, findings);
    if (findings->was_stopped && !as_json) {
        if (is_interrupted()) {
            buffer_add(&text, "Interrupted.\n");
        } else {
            buffer_printf(&text, "Stopped after %g seconds (--timeout).\n", console->timeout);
        }
    }
    print(console, &text);
}

static Status conclude(Invocation *invocation, const Findings *findings)
{
    const char *path = option_value(invocation, &output_option, NULL);
    const bool strict = option_given(invocation, &strict_option);
    Status status = STATUS_OK;
    for (size_t i = 0; i < findings->claims.count && status != STATUS_FAILED; i++) {
        const Claim *claim = findings->claims.items[i];
        if (claim->verdict != VERDICT_PROVED || (strict && claim->only_for.count > 0)) {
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
    const char *path = option_value(invocation, &output_option, "");
    Console console = {invocation, .stream = strcmp(path, "-") == 0 ? stderr : stdout,
                       .next_progress = 1.0 / PROGRESS_PER_SECOND};
    console.timeout = is_terminal(console.stream) ? TERMINAL_TIMEOUT : 0;
    if (!option_number(invocation, &states_option, 1, STORE_LIMIT - 2, &states) ||
        !option_number(invocation, &memory_option, 1, SIZE_MAX / MEBIBYTE, &mebibytes) ||
        !read_timeout(invocation, &console.timeout)) {
        return STATUS_TROUBLE;
    }
    console.machine = load_machine(invocation, invocation->operands.items[0], LOAD_TO_STUDY);
    if (!console.machine) {
        return status_so_far(invocation);
    }
    const bool as_json = option_given(invocation, &json_option);
    VerifyOptions options = {.states = (uint32_t)states,
                             .memory = (size_t)mebibytes * MEBIBYTE,
                             .is_wanted =
                                 option_given(invocation, &claim_option) ? is_wanted : NULL,
                             .keep_going = keep_going,
                             .report = as_json ? NULL : print_claim,
                             .listener = &console};
    if (!read_ticks(invocation, console.machine, &options.ticks) || !check_patterns(&console)) {
        return STATUS_TROUBLE;
    }
    console.started = clock_seconds();
    interrupts_catch(CATCH_EVERY_INTERRUPT);
    const Findings *findings = verify(invocation->arena, console.machine, &options);
    print_findings(&console, findings, as_json);
    interrupts_stop_catching();
    const Status status = conclude(invocation, findings);
    interrupts_deliver_caught();
    return status;
}

static const Option *const verify_options[] = {
    &output_option, &tick_option,   &strict_option, &claim_option, &timeout_option,
    &json_option,   &states_option, &memory_option, LOAD_OPTIONS,  NULL,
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
