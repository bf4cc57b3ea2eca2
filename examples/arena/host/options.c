/* The command line. */
#include "host/options.h"

#include <ctype.h>
#include <getopt.h>
#include <inttypes.h>
#include <string.h>

static const char help[] =
    "\n"
    "On a terminal it shows the scene live. Otherwise it runs headless, and prints\n"
    "only the summary.\n"
    "\n"
    "Options:\n"
    "  --headless     do not use the terminal\n"
    "  --ticks N      stop after N frames (headless: 3600)\n"
    "  --seed N       seed the random generators (1)\n"
    "  --agents N     add agents until there are N\n"
    "  --map FILE     play another level\n"
    "  --record FILE  write a web page that replays the run\n"
    "  --save FILE    save the game at the end\n"
    "  --load FILE    go on from a saved game; SCENE may then be left out\n"
    "  --rate N       frames in a second of game time (60)\n"
    "  --awake        freeze no zone\n"
    "  --budget N     tick only N agents a frame, in turn\n"
    "  --pool N       give the pool room for N agents\n"
    "  --watch        reload each machine when its .fsm file is saved\n"
    "  --source-dir   print the folder of the headers and machines that plugins use\n"
    "  -h, --help     print this\n"
    "  --version      print the version\n";

void options_print_help(FILE *stream)
{
    fputs("Usage: fsm-arena SCENE [OPTION]...\n"
          "Watch agents whose every decision is made by a state machine.\n\nScenes:\n",
          stream);
    for (const Scene *const *scene = scenes; *scene; scene++) {
        fprintf(stream, "  %-13s  %s\n", (*scene)->name, (*scene)->summary);
    }
    fputs(help, stream);
}

static bool parse_count(const char *name, uint32_t low, uint32_t high, uint32_t *count,
                        Problem *problem)
{
    char *end;
    const uintmax_t value = strtoumax(optarg, &end, 10);
    if (!isdigit((unsigned char)optarg[0]) || *end != '\0' || value < low || value > high) {
        return fail(problem, "--%s takes a whole number from %" PRIu32 " to %" PRIu32 ", not '%s'",
                    name, low, high, optarg);
    }
    *count = (uint32_t)value;
    return true;
}

static bool take_scene(Options *options, const char *name, Problem *problem)
{
    if (options->scene) {
        return fail(problem, "one scene at a time: '%s' is one word too many", name);
    }
    options->scene = scene_named(name);
    return options->scene ||
           fail(problem, "there is no scene '%s'; choose stealth, reef or yard", name);
}

static bool take_option(Options *options, int letter, Problem *problem)
{
    Setup *setup = &options->setup;
    switch (letter) {
    case 't':
        options->has_ticks = true;
        return parse_count("ticks", 0, UINT32_MAX, &options->ticks, problem);
    case 's':
        options->has_seed = true;
        return parse_count("seed", 0, UINT32_MAX, &setup->seed, problem);
    case 'r':
        options->has_rate = true;
        return parse_count("rate", 1, MAX_RATE, &setup->rate, problem);
    case 'a':
        return parse_count("agents", 1, MAX_AGENTS, &setup->agents, problem);
    case 'b':
        return parse_count("budget", 1, MAX_AGENTS, &setup->budget, problem);
    case 'p':
        return parse_count("pool", 1, MAX_AGENTS, &setup->capacity, problem);
    case 'M':
        options->map = optarg;
        return true;
    case 'L':
        options->load = optarg;
        return true;
    case 'S':
        options->save = optarg;
        return true;
    case 'R':
        options->record = optarg;
        return true;
    case 'A':
        setup->all_awake = true;
        return true;
    case 'H':
        options->headless = true;
        return true;
    case 'W':
        options->watch = true;
        return true;
    case 'h':
        options->help = true;
        return true;
    case 'D':
        options->source_dir = true;
        return true;
    case 'V':
        options->version = true;
        return true;
    default:
        return take_scene(options, optarg, problem);
    }
}

bool options_parse(Options *options, int argc, char **argv, Problem *problem)
{
    static const struct option known[] = {
        {"ticks", required_argument, NULL, 't'},
        {"seed", required_argument, NULL, 's'},
        {"rate", required_argument, NULL, 'r'},
        {"agents", required_argument, NULL, 'a'},
        {"budget", required_argument, NULL, 'b'},
        {"pool", required_argument, NULL, 'p'},
        {"map", required_argument, NULL, 'M'},
        {"load", required_argument, NULL, 'L'},
        {"save", required_argument, NULL, 'S'},
        {"record", required_argument, NULL, 'R'},
        {"awake", no_argument, NULL, 'A'},
        {"headless", no_argument, NULL, 'H'},
        {"help", no_argument, NULL, 'h'},
        {"source-dir", no_argument, NULL, 'D'},
        {"version", no_argument, NULL, 'V'},
        {"watch", no_argument, NULL, 'W'},
        {0},
    };
    *options = (Options){.setup = {.seed = 1, .rate = 60}, .ticks = 3600};
    /* The leading '-' gives each operand in its place, as if it were an option. */
    for (int letter, at = 1; (letter = getopt_long(argc, argv, "-:h", known, NULL)) != -1;
         at = optind) {
        if (letter == '?' || letter == ':') {
            return fail(problem, letter == '?' ? "unknown option '%s'" : "%s needs a value",
                        argv[at]);
        }
        if (!take_option(options, letter, problem)) {
            return false;
        }
    }
    for (int i = optind; i < argc; i++) {
        if (!take_scene(options, argv[i], problem)) {
            return false;
        }
    }
    if (options->save && options->record && strcmp(options->save, options->record) == 0) {
        return fail(problem, "--save and --record name the same file");
    }
    if (options->watch && options->record) {
        return fail(problem, "a recorded page has one diagram for each machine, so --record cannot "
                             "go with --watch");
    }
    return options->scene || options->load || options->help || options->version ||
           options->source_dir || fail(problem, "name a scene: stealth, reef or yard");
}

bool options_agree_with(const Options *options, const World *loaded, Problem *problem)
{
    const Setup *given = &options->setup;
    const Setup *saved = &loaded->setup;
    const struct {
        const char *name;
        bool differs;
    } settings[] = {
        {"--seed", options->has_seed && given->seed != saved->seed},
        {"--rate", options->has_rate && given->rate != saved->rate},
        {"--agents", given->agents && given->agents != saved->agents},
        {"--budget", given->budget && given->budget != saved->budget},
        {"--pool", given->capacity && given->capacity != saved->capacity},
        {"--awake", given->all_awake && !saved->all_awake},
    };
    if (options->scene && options->scene != loaded->scene) {
        return fail(problem, "'%s' is a game of %s, not of %s", options->load, loaded->scene->name,
                    options->scene->name);
    }
    for (size_t i = 0; i < COUNT(settings); i++) {
        if (settings[i].differs) {
            return fail(problem, "'%s' was played with another %s; leave that option out",
                        options->load, settings[i].name);
        }
    }
    return true;
}
