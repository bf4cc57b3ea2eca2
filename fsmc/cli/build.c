/* fsmc build: a machine's header, source and diagram. */
#include "backend/emit.h"
#include "base/spelling.h"
#include "cli/commands.h"
#include "cli/depfile.h"
#include "cli/folder.h"
#include "cli/load.h"
#include "cli/replace.h"
#include "draw/draw.h"
#include "import/import.h"
#include "platform/path.h"

#include <string.h>

static const Option depend_option = {"-MD", NULL, "also write STEM.d, a rule for make", NULL};
static const Option depfile_option = {"-MF", "FILE", "write that rule to FILE", NULL};
static const Option small_option = {"-Os", NULL, "make the code small (the default)", NULL};
static const Option fast_option = {"-O2", NULL, "make the code fast", NULL};
static const Option reflect_option = {"--reflect", NULL,
                                      "let the host reach fields by name, and save and load", NULL};
static const Option record_option = {
    "--record", NULL, "let the host log an instance's calls, for 'fsmc replay'", NULL};
static const Option crowd_option = {
    "--crowd", NULL, "add functions that tick many instances as columns; implies -O2", NULL};
static const Option trace_option = {
    "--trace", NULL, "call the host for each event, transition, entry and exit", NULL};
static const Option debug_option = {"-g", NULL, "let a debugger stop at lines of the .fsm file",
                                    NULL};
static const Option form_option = {"--form", "FORM", "at -Os, the kind of tables to make",
                                   "smaller|table|hierarchy"};
static const Option feed_option = {
    "--feed", "EVENT", "add a function that sends EVENT for each value of an array", NULL};
static const Option checked_option = {"--checked", NULL,
                                      "make each call refuse an instance that is corrupt", NULL};

/* `base` is the path without its ending. */
static void add_file(Invocation *invocation, const char *base, const char *ending, Buffer *text)
{
    const char *path = arena_printf(invocation->arena, "%s%s", base, ending);
    check_replaceable(invocation, path, OWN_GENERATED);
    output_add_buffer(invocation->output, path, text);
}

/* As with a C compiler, the last -O decides. */
static bool asks_for_speed(const Invocation *invocation)
{
    bool fast = false;
    for (size_t i = 0; i < invocation->options.count; i++) {
        const Option *option = invocation->options.items[i].option;
        fast = option == &fast_option || (fast && option != &small_option);
    }
    return fast;
}

static Preference form_asked_for(const Invocation *invocation)
{
    const char *form = option_value(invocation, &form_option, "smaller");
    if (strcmp(form, "smaller") == 0) {
        return PREFER_SMALLER;
    }
    return strcmp(form, "table") == 0 ? PREFER_TABLE : PREFER_HIERARCHY;
}

/* Returns NULL after a usage error. */
static const Event *event_to_feed(Invocation *invocation, const Machine *machine, const char *name)
{
    Spelling spelling = {.typed = name};
    for (size_t i = 0; i < machine->events.count; i++) {
        const Event *event = machine->events.items[i];
        const char *obstacle = emit_feed_obstacle(invocation->arena, machine, event);
        if (strcmp(event->name, name) == 0) {
            if (obstacle) {
                (void)usage_error(invocation, "--feed cannot take '%s': %s", name, obstacle);
            }
            return obstacle ? NULL : event;
        }
        if (!obstacle) {
            spelling_offer(&spelling, event->name);
        }
    }
    (void)usage_error(
        invocation, "--feed names '%s', which is no event of '%s'%s", name, machine->name,
        spelling.best ? arena_printf(invocation->arena, "; did you mean '%s'?", spelling.best)
                      : "");
    return NULL;
}

/* In the machine's order, and each once. Returns false after a usage error. */
static bool find_feeds(Invocation *invocation, const Machine *machine, EventList *feeds)
{
    const WordList names = option_values(invocation, &feed_option);
    bool *is_fed = NEW_ARRAY(invocation->arena, bool, machine->events.count);
    for (size_t i = 0; i < names.count; i++) {
        const Event *event = event_to_feed(invocation, machine, names.items[i]);
        if (!event) {
            return false;
        }
        is_fed[event->index] = true;
    }
    for (size_t i = 0; i < machine->events.count; i++) {
        if (is_fed[i]) {
            PUSH(invocation->arena, *feeds, machine->events.items[i]);
        }
    }
    return true;
}

static void generate(Invocation *invocation, const Machine *machine,
                     const EmitOptions *emit_options, const char *base)
{
    /* The diagram takes the most memory to make, so it goes before the C is held too. */
    Buffer diagram = {0};
    draw_dot(&diagram, machine, &(DrawOptions){0});

    Arena arena = {0};
    const bool traced = option_given(invocation, &trace_option);
    const Tables *tables = option_given(invocation, &debug_option)
                               ? tables_build_for_debugger(&arena, machine, traced)
                               : tables_build_for_c(&arena, machine, traced);
    Buffer header = {0};
    Buffer source = {0};
    emit_c(&arena, tables, emit_options, &header, &source);
    arena_free(&arena);

    add_file(invocation, base, ".h", &header);
    add_file(invocation, base, ".c", &source);
    add_file(invocation, base, ".dot", &diagram);
}

static Status run_build(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const char *path = invocation->operands.items[0];
    const char *folder = output_folder(invocation);
    const Machine *machine = folder ? load_machine(invocation, path, LOAD_TO_BUILD) : NULL;
    if (!machine) {
        return status_so_far(invocation);
    }

    const char *stem = strcmp(path, "-") == 0 ? machine->name : import_stem(arena, path);
    if (!emit_stem_is_includable(stem)) {
        return usage_error(invocation, "C cannot include a header named '%s.h': rename '%s'", stem,
                           path);
    }
    EmitOptions emit_options = {.stem = stem,
                                .fast = asks_for_speed(invocation),
                                .reflect = option_given(invocation, &reflect_option),
                                .record = option_given(invocation, &record_option),
                                .crowd = option_given(invocation, &crowd_option),
                                .checked = option_given(invocation, &checked_option),
                                .form = form_asked_for(invocation)};
    if (wants_speed(&emit_options) && option_given(invocation, &form_option)) {
        return usage_error(invocation, "--form is for -Os: -O2 and --crowd make direct code");
    }
    const char *obstacle =
        emit_options.crowd ? "a crowd cannot be recorded" : emit_record_obstacle(arena, machine);
    if (emit_options.record && obstacle) {
        return usage_error(invocation, "--record cannot be used: %s", obstacle);
    }
    if (!find_feeds(invocation, machine, &emit_options.feeds)) {
        return STATUS_TROUBLE;
    }
    const char *base = path_join(arena, folder, stem);
    generate(invocation, machine, &emit_options, base);
    if (option_given(invocation, &depend_option) || option_given(invocation, &depfile_option) ||
        option_given(invocation, &depfile_tool_option)) {
        const char *rule =
            option_value(invocation, &depfile_option, arena_printf(arena, "%s.d", base));
        if (!option_given(invocation, &depfile_option)) {
            check_replaceable(invocation, rule, OWN_DEPFILE);
        }
        add_depfile(invocation, machine, rule);
    }
    return commit_output(invocation);
}

/* clang-format off */
static const Option *const options[] = {
    &folder_option,
    &force_option,
    &depend_option,
    &depfile_option,
    &depfile_tool_option,
    &small_option,
    &fast_option,
    &form_option,
    &crowd_option,
    &feed_option,
    &checked_option,
    &debug_option,
    &trace_option,
    &reflect_option,
    &record_option,
    LOAD_OPTIONS,
    NULL,
};
/* clang-format on */

const Command build_command = {
    .name = "build",
    .operands = "FILE",
    .summary = "write a machine's STEM.h, STEM.c and STEM.dot",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = options,
    .warns = true,
    .run = run_build,
};
