/* fsmc run: simulates a machine from scripts, or at a prompt. */
#include "cli/commands.h"
#include "cli/load.h"
#include "cli/progress.h"
#include "cli/prompt.h"
#include "cli/simulation.h"
#include "platform/files.h"
#include "platform/terminal.h"
#include "sim/coverage.h"
#include "sim/json.h"
#include "sim/narrator.h"

static const Option coverage_option = {
    .name = "--coverage", .help = "list the states and transitions that no script reached"};
static const Option fail_under_option = {
    "--fail-under", "PERCENT", "with --coverage, fail if less than this was reached", NULL};

typedef VECTOR(const Script *) ScriptList;

/* Reads them all first, so that an error in any is found before one runs. */
static ScriptList read_scripts(const Invocation *invocation, const Machine *machine)
{
    const WordList operands = invocation->operands;
    const size_t count = operands.count > 1 ? operands.count - 1 : 1;
    ScriptList scripts = {0};
    for (size_t i = 1; i <= count; i++) {
        const Source *source = source_read(invocation->arena, invocation->diagnostics, &disk_loader,
                                           i < operands.count ? operands.items[i] : "-");
        if (source) {
            PUSH(invocation->arena, scripts,
                 script_read_with_files(invocation->arena, invocation->diagnostics, machine, source,
                                        &disk_loader));
        }
    }
    return scripts;
}

static void play_scripts(const Invocation *invocation, const Tables *tables, ScriptList scripts,
                         ObserverList observers, bool narrated)
{
    for (size_t i = 0; i < scripts.count && !ferror(stdout); i++) {
        if (narrated && scripts.count > 1) {
            printf("%s# %s\n", i > 0 ? "\n" : "", scripts.items[i]->source->path);
        }
        Player player;
        player_init(&player, invocation->arena, invocation->diagnostics, tables, observers);
        player_play(&player, scripts.items[i]);
        write_saves(&player, NULL);
        player_free(&player);
    }
}

static void play_prompt(const Invocation *invocation, const Tables *tables, ObserverList observers)
{
    Player player;
    player_init(&player, invocation->arena, invocation->diagnostics, tables, observers);
    prompt_run(&player, is_terminal(stdout));
    player_free(&player);
}

static void print_coverage(Arena *arena, const Coverage *coverage, FILE *stream)
{
    Buffer text = {0};
    (void)coverage_gaps(&text, arena, coverage, "never");
    coverage_claim_gaps(&text, arena, coverage);
    buffer_add(&text, "covered ");
    coverage_summary(&text, coverage);
    (void)fprintf(stream, "%s\n", buffer_finish(&text, arena));
}

static size_t readers_of_stdin(WordList operands)
{
    size_t count = operands.count == 1 ? 1 : 0;
    for (size_t i = 0; i < operands.count; i++) {
        count += operands.items[i][0] == '-' && operands.items[i][1] == '\0' ? 1 : 0;
    }
    return count;
}

static Status run(Invocation *invocation)
{
    if (readers_of_stdin(invocation->operands) > 1) {
        return usage_error(invocation,
                           "standard input can hold the machine or one script, not more");
    }
    uint64_t least_covered = 0;
    if (!option_number(invocation, &fail_under_option, 0, 100, &least_covered)) {
        return STATUS_TROUBLE;
    }
    const Machine *machine = load_machine(invocation, invocation->operands.items[0], LOAD_TO_STUDY);
    if (!machine) {
        return status_so_far(invocation);
    }
    Arena *arena = invocation->arena;
    const Tables *tables = tables_build_for_scripts(arena, machine);
    const bool interactive = invocation->operands.count == 1 && is_terminal(stdin);
    const bool json = option_given(invocation, &json_option);
    const bool covering =
        option_given(invocation, &coverage_option) || option_given(invocation, &fail_under_option);
    const bool why = option_given(invocation, &why_option);
    const bool narrated = !json && (interactive || why || !covering);

    Coverage *coverage = coverage_new(arena, machine);
    ObserverList observers = {0};
    PUSH(arena, observers, progress_observer(arena));
    PUSH(arena, observers, &coverage->observer);
    if (json) {
        PUSH(arena, observers, json_observer(arena, stdout, (JsonOptions){.why = why}));
    } else if (narrated) {
        PUSH(arena, observers,
             narrator_observer(arena, stdout, machine,
                               (NarratorOptions){.echo = !interactive, .why = why}));
    }
    if (interactive) {
        play_prompt(invocation, tables, observers);
    } else {
        const ScriptList scripts = read_scripts(invocation, machine);
        if (status_so_far(invocation) != STATUS_OK) {
            return status_so_far(invocation);
        }
        play_scripts(invocation, tables, scripts, observers, narrated);
    }
    if (covering) {
        print_coverage(arena, coverage, json ? stderr : stdout);
    }
    if (coverage_percent(coverage) < least_covered) {
        report_error(invocation->diagnostics, (Span){0},
                     "%u%% of the states and transitions were reached, which is under %u%%",
                     coverage_percent(coverage), (unsigned)least_covered);
    }
    return status_so_far(invocation);
}

static const Option *const options[] = {&json_option,       &why_option,  &coverage_option,
                                        &fail_under_option, LOAD_OPTIONS, NULL};

const Command run_command = {
    .name = "run",
    .operands = "FILE [SCRIPT...]",
    .summary = "simulate a machine, from scripts or at a prompt",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .options = options,
    .run = run,
};
