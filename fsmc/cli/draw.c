/* fsmc draw: a machine as a diagram. */
#include "draw/draw.h"
#include "cli/commands.h"
#include "cli/load.h"
#include "model/model.h"
#include "platform/files.h"
#include "platform/path.h"
#include "platform/terminal.h"
#include "sim/player.h"
#include "view/describe.h"

#include <string.h>
#include <strings.h>

static const Option output_option = {"-o", "OUT", "write to OUT, whose ending picks the format",
                                     NULL};
static const Option format_option = {"-T", "FORMAT", "the format, whatever the ending",
                                     "dot|svg|png|pdf|mermaid|plantuml|json"};
static const Option depth_option = {"--depth", "N", "show N levels of states, and fold the rest",
                                    NULL};
static const Option focus_option = {"--focus", "STATE", "draw only the inside of one state", NULL};
static const Option direction_option = {"--direction", "WAY", "top to bottom, or left to right",
                                        "TB|LR"};
static const Option no_actions_option = {"--no-actions", NULL,
                                         "leave out effects, entry, during and exit", NULL};
static const Option fold_option = {"--fold-submachines", NULL,
                                   "draw each use as one box, and each submachine once", NULL};
static const Option legend_option = {"--legend", NULL, "list the values of the consts", NULL};
static const Option script_option = {"--script", "FILE", "highlight the path that a script takes",
                                     NULL};

typedef struct Format {
    const char *name;
    const char *ending; /* besides its name; or NULL */
    void (*write)(Buffer *out, const Machine *machine, const DrawOptions *options);
    bool is_image;
    bool is_binary;
} Format;

static void draw_json(Buffer *out, const Machine *machine, const DrawOptions *options)
{
    (void)options;
    export_machine(out, machine);
}

static const Format formats[] = {
    {"dot", "gv", draw_dot, false, false},
    {"svg", NULL, draw_dot, true, false},
    {"png", NULL, draw_dot, true, true},
    {"pdf", NULL, draw_dot, true, true},
    {"mermaid", "mmd", draw_mermaid, false, false},
    {"plantuml", "puml", draw_plantuml, false, false},
    {"json", NULL, draw_json, false, false},
};

/* Returns NULL after a usage error. */
static const Format *choose_format(const Invocation *invocation, const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    const char *name = option_value(invocation, &format_option, dot ? dot + 1 : "dot");
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const Format *format = &formats[i];
        if (strcasecmp(name, format->name) != 0 &&
            (!format->ending || strcasecmp(name, format->ending) != 0)) {
            continue;
        }
        if (!format->is_binary || strcmp(path, "-") != 0 || !is_terminal(stdout)) {
            return format;
        }
        usage_error(invocation, "%s is not text: name a file with -o", format->name);
        return NULL;
    }
    usage_error(invocation,
                "cannot tell the format of '%s': end it in .dot, .svg, .png, .pdf, .mmd, .puml "
                "or .json, or give -T",
                path);
    return NULL;
}

static const State *find_focus(const Invocation *invocation, const Machine *machine,
                               const char *text)
{
    Path path = {0};
    do {
        size_t length = strcspn(text, ".");
        Name name = {.text = arena_copy_text(invocation->arena, text, length)};
        PUSH(invocation->arena, path.names, name);
        text += length;
    } while (*text++ == '.');
    return model_find_state(invocation->arena, invocation->diagnostics, machine, &path);
}

typedef struct PathRecorder {
    Observer observer;
    Arena *arena;
    DrawPath path;
} PathRecorder;

static void record_step(Observer *observer, const Instance *instance, const Notice *notice)
{
    PathRecorder *recorder = (PathRecorder *)observer;
    DrawPath *path = &recorder->path;
    (void)instance;
    if (notice->kind == NOTICE_ENTER) {
        PUSH(recorder->arena, path->visited, notice->state);
    } else if (notice->kind == NOTICE_TRANSITION) {
        const DrawStep step = {notice->transition, (unsigned)path->steps.count + 1};
        PUSH(recorder->arena, path->steps, step);
    }
}

/* Returns NULL after an error. A script that fails is no error here: it is the kind worth drawing.
 */
static const DrawPath *play_script(Invocation *invocation, const Machine *machine, const char *path)
{
    Arena *arena = invocation->arena;
    const Source *source = source_read(arena, invocation->diagnostics, &disk_loader, path);
    const Script *script = source ? script_read_with_files(arena, invocation->diagnostics, machine,
                                                           source, &disk_loader)
                                  : NULL;
    if (!script) {
        return NULL;
    }
    output_protect(invocation->output, path);
    PathRecorder *recorder = NEW(arena, PathRecorder);
    *recorder = (PathRecorder){.observer = {.notice = record_step}, .arena = arena};
    Observer *observer = &recorder->observer;
    Diagnostics unheard = {.arena = arena};
    Player player;
    player_init(&player, arena, &unheard, tables_build_for_scripts(arena, machine),
                (ObserverList){&observer, 1});
    player_play(&player, script);
    for (size_t i = 1; i < machine->states.count; i++) {
        if (instance_in(&player.instance, machine->states.items[i])) {
            PUSH(arena, recorder->path.active, machine->states.items[i]);
        }
    }
    player_free(&player);
    return &recorder->path;
}

/* In seconds. Most machines are drawn long before the first notice. */
enum { FIRST_NOTICE = 5, NOTICE_INTERVAL = 30 };

static bool tell_of_delay(void *listener, double seconds)
{
    unsigned *notices = listener;
    if (seconds < FIRST_NOTICE + (double)*notices * NOTICE_INTERVAL) {
        return true;
    }
    if ((*notices)++ == 0) {
        (void)fputs("fsmc: Graphviz is still laying out the picture; a large one can take minutes\n"
                    "fsmc: to draw less, give --depth N, --focus STATE or --fold-submachines\n",
                    stderr);
    } else {
        (void)fprintf(stderr, "fsmc: Graphviz has been working for %.0f s\n", seconds);
    }
    return true;
}

static void add_diagram(Invocation *invocation, const Machine *machine, const DrawOptions *options,
                        const Format *format, const char *path)
{
    Buffer text = {0};
    Buffer image = {0};
    format->write(&text, machine, options);
    unsigned notices = 0;
    const RenderRequest request = {buffer_text(&text), format->name, tell_of_delay, &notices};
    if (!format->is_image) {
        output_add_buffer(invocation->output, path, &text);
    } else if (draw_render(&image, invocation->diagnostics, &request)) {
        output_add_buffer(invocation->output, path, &image);
    }
    buffer_free(&text);
    buffer_free(&image);
}

static Status run_draw(Invocation *invocation)
{
    const char *path = option_value(invocation, &output_option, "-");
    const Format *format = choose_format(invocation, path);
    uint64_t depth = 0;
    if (!format || !option_number(invocation, &depth_option, 1, UINT16_MAX, &depth)) {
        return STATUS_TROUBLE;
    }
    DrawOptions options = {
        .depth = (unsigned)depth,
        .sideways = strcmp(option_value(invocation, &direction_option, "TB"), "LR") == 0,
        .no_actions = option_given(invocation, &no_actions_option),
        .fold_submachines = option_given(invocation, &fold_option),
        .legend = option_given(invocation, &legend_option),
    };

    const Machine *machine = load_machine(invocation, invocation->operands.items[0], LOAD_TO_STUDY);
    if (!machine) {
        return status_so_far(invocation);
    }
    if (option_given(invocation, &focus_option)) {
        options.focus =
            find_focus(invocation, machine, option_value(invocation, &focus_option, ""));
        if (!options.focus) {
            return STATUS_TROUBLE;
        }
    }
    if (option_given(invocation, &script_option)) {
        options.path =
            play_script(invocation, machine, option_value(invocation, &script_option, ""));
        if (!options.path) {
            return status_so_far(invocation);
        }
    }
    add_diagram(invocation, machine, &options, format, path);
    return commit_output(invocation);
}

static const Option *const draw_options[] = {
    &output_option,    &format_option,     &depth_option, &focus_option,
    &direction_option, &no_actions_option, &fold_option,  &legend_option,
    &script_option,    LOAD_OPTIONS,       NULL,
};

const Command draw_command = {
    .name = "draw",
    .operands = "FILE",
    .summary = "draw a machine's diagram",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = draw_options,
    .run = run_draw,
};
