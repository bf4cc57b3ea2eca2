/* fsmc replay: plays a recorded log in the simulator, or turns it into a script or a page. */
#include "replay/replay.h"
#include "cli/commands.h"
#include "cli/load.h"
#include "cli/progress.h"
#include "cli/simulation.h"
#include "platform/files.h"
#include "platform/path.h"
#include "replay/transcript.h"
#include "sim/json.h"
#include "sim/narrator.h"
#include "sim/text.h"
#include "view/export.h"

#include <inttypes.h>

static const Option output_option = {"-o", "OUT", "write to OUT, whose ending picks the format",
                                     NULL};
static const Option format_option = {"-T", "FORMAT", "the format, whatever the ending",
                                     "script|html|perfetto"};

/* Returns NULL after a usage error, and "" for the narration or its JSON. */
static const char *choose_format(const Invocation *invocation)
{
    const char *path = option_value(invocation, &output_option, NULL);
    const char *ending = path ? strrchr(path_name(path), '.') : NULL;
    const char *format = option_value(invocation, &format_option, path ? NULL : "");
    if (!format && ending && (strcmp(ending, ".script") == 0 || strcmp(ending, ".html") == 0)) {
        format = ending + 1;
    }
    if (!format) {
        usage_error(invocation,
                    "cannot tell the format of '%s': end it in .script or .html, or give -T", path);
    } else if (*format &&
               (option_given(invocation, &json_option) || option_given(invocation, &why_option))) {
        usage_error(invocation, "--json and --why are for the narration, which -o and -T replace");
        return NULL;
    }
    return format;
}

/* Shows what the host did between the calls, which the narrator does not see. */
typedef struct HostNarrator {
    ReplayListener listener;
    bool is_json;
    const Instance *instance;
} HostNarrator;

static void tell_timed(const Instance *instance, const char *text)
{
    Buffer time = {0};
    text_time(&time, instance->tables->machine, instance->now);
    printf("[%s] %s\n", buffer_text(&time), text);
    buffer_free(&time);
}

static void tell_setting(ReplayListener *listener, const ScriptCommand *command)
{
    if (!((HostNarrator *)listener)->is_json && !script_command_is_call(command)) {
        tell_timed(((HostNarrator *)listener)->instance, command->text);
    }
}

static void tell_undecoded(ReplayListener *listener, const char *text)
{
    (void)fprintf(((HostNarrator *)listener)->is_json ? stderr : stdout, "%s\n", text);
}

static void tell_jump(const Player *player)
{
    const Instance *instance = &player->instance;
    Buffer text = {0};
    buffer_add(&text, "snapshot\n");
    text_fields(&text, instance);
    buffer_add(&text, "    active: ");
    text_active(&text, instance);
    tell_timed(instance, buffer_text(&text));
    buffer_free(&text);
}

static void mention_other_instances(Invocation *invocation, const Replay *replay)
{
    enum { MOST_LISTED = 20 };
    const InstanceIdList ids = replay_instances(replay);
    const char *picked = option_value(invocation, &instance_option, NULL);
    bool has_picked = false;
    for (size_t i = 0; i < ids.count; i++) {
        has_picked = has_picked || ids.items[i] == replay_instance(replay);
    }
    if (picked ? ids.count == 0 || has_picked : ids.count < 2) {
        return;
    }
    Buffer list = {0};
    for (size_t i = 0; i < ids.count && i < MOST_LISTED; i++) {
        buffer_printf(&list, "%s%" PRIu32, i > 0 ? ", " : "", ids.items[i]);
    }
    report_warning(invocation->diagnostics, NULL, (Span){0}, "the log has the instance%s %s%s%s",
                   ids.count > 1 ? "s" : "", buffer_text(&list),
                   ids.count > MOST_LISTED ? "..." : "",
                   picked ? "" : "; this was the first, and --instance picks another");
    buffer_free(&list);
}

static void play_log(Invocation *invocation, const Machine *machine, const Buffer *log,
                     ReplayOptions options, Buffer *script)
{
    Arena *arena = invocation->arena;
    const bool is_json = option_given(invocation, &json_option);
    const bool why = option_given(invocation, &why_option);
    ObserverList observers = {0};
    PUSH(arena, observers, progress_observer(arena));
    if (!script) {
        PUSH(arena, observers,
             is_json
                 ? json_observer(arena, stdout, (JsonOptions){.timed = true, .why = why})
                 : narrator_observer(arena, stdout, machine,
                                     (NarratorOptions){.echo = true, .timed = true, .why = why}));
    }
    Player player;
    player_init(&player, arena, invocation->diagnostics, tables_build_for_scripts(arena, machine),
                observers);
    HostNarrator narrator = {{tell_setting, tell_undecoded}, is_json, &player.instance};
    Transcript transcript = transcript_begin(arena, script, &player);
    options.listener = script ? &transcript.listener : &narrator.listener;
    Replay *replay = replay_new(arena, &player, options);
    replay_feed(replay, log->bytes, log->length);
    replay_complete(replay);
    for (ReplayStep step; !ferror(stdout) && (step = replay_step(replay)) != REPLAY_ENDED;) {
        if (script) {
            transcript_add_step(&transcript, step);
        } else if (step == REPLAY_JUMP && !is_json) {
            tell_jump(&player);
        }
    }
    mention_other_instances(invocation, replay);
    replay_free(replay);
    player_free(&player);
}

/* As a page, or for Perfetto. */
static void export_log(Invocation *invocation, const Machine *machine, const Buffer *log,
                       ReplayOptions options, const char *format, Buffer *out)
{
    History *history = history_new(machine, &options);
    history->diagnostics.handler = invocation->diagnostics->handler;
    replay_feed(history->replay, log->bytes, log->length);
    replay_complete(history->replay);
    history_play_all(history);
    const bool is_empty = history->steps == 1;
    if (!is_empty && strcmp(format, "html") == 0) {
        export_page(out, invocation->diagnostics, history, options.name);
    } else if (!is_empty) {
        export_perfetto(out, history);
    }
    invocation->diagnostics->errors += history->diagnostics.errors;
    mention_other_instances(invocation, history->replay);
    history_free(history);
}

static Status run_replay(Invocation *invocation)
{
    const char *format = choose_format(invocation);
    ReplayOptions options = {0};
    if (!format || !read_instance_option(invocation, &options)) {
        return STATUS_TROUBLE;
    }
    const Machine *machine = load_machine(invocation, invocation->operands.items[0], LOAD_TO_STUDY);
    Buffer log = {0};
    options.name = machine ? read_log(invocation, invocation->operands.items[1], &log) : NULL;
    Buffer result = {0};
    if (options.name && *format && strcmp(format, "script") != 0) {
        export_log(invocation, machine, &log, options, format, &result);
    } else if (options.name) {
        play_log(invocation, machine, &log, options, *format ? &result : NULL);
    }
    /* A log of a failure draws errors, and is the very one to keep. */
    diagnostics_flush(invocation->diagnostics);
    if (result.length > 0) {
        output_add_buffer(invocation->output, option_value(invocation, &output_option, "-"),
                          &result);
        (void)output_commit(invocation->output);
    }
    buffer_free(&log);
    return status_so_far(invocation);
}

static const Option *const replay_options[] = {
    &instance_option, &json_option, &why_option, &output_option, &format_option, LOAD_OPTIONS, NULL,
};

const Command replay_command = {
    .name = "replay",
    .operands = "FILE LOG",
    .summary = "play a recorded log in the simulator, and check that it keeps step",
    .fewest_operands = 2,
    .most_operands = 2,
    .options = replay_options,
    .run = run_replay,
};
