/* fsm-arena. It exits with 1 for a bad map, plugin or saved game, and 2 for bad usage or a file
 * that cannot be read or written. */
#include "config.h"

#include "host/options.h"
#include "host/savegame.h"
#include "host/summary.h"
#include "view/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef enum Status { SUCCESS, BAD_INPUT, BAD_USAGE_OR_FILE, SIGNALLED = 128 } Status;

static Status start_game(Game *game, const Options *options, Problem *problem)
{
    const Scene *scene = options->scene;
    char *usual = options->map ? NULL : folders_find(&game->folders, scene->name, ".map", problem);
    const char *path = options->map ? options->map : usual;
    Status status = BAD_USAGE_OR_FILE;
    Bytes map;
    if (path && file_read(path, &map, problem)) {
        const bool ok =
            game_prepare(game, scene, options->setup, path, map.data, map.length, problem) &&
            world_populate(&game->world, problem);
        status = ok ? SUCCESS : BAD_INPUT;
        free(map.data);
    }
    free(usual);
    return status;
}

static bool has_map(const World *world, const Options *options, Problem *problem)
{
    Bytes map;
    if (!file_read(options->map, &map, problem)) {
        return false;
    }
    const bool same = map.length == world->level.source_length &&
                      memcmp(map.data, world->level.source, map.length) == 0;
    free(map.data);
    return same || fail(problem, "'%s' was played with another --map; leave that option out",
                        options->load);
}

static Status resume_game(Game *game, const Options *options, Problem *problem)
{
    Bytes save;
    if (!file_read(options->load, &save, problem)) {
        return BAD_USAGE_OR_FILE;
    }
    const bool loaded = savegame_read(game, options->load, save, problem);
    free(save.data);
    if (!loaded) {
        return BAD_INPUT;
    }
    const bool agrees = options_agree_with(options, &game->world, problem) &&
                        (!options->map || has_map(&game->world, options, problem));
    return agrees ? SUCCESS : BAD_USAGE_OR_FILE;
}

static Status begin_game(Game *game, const Options *options, Problem *problem)
{
    if (options->watch) {
        run_catch_signals(); /* from now on there is a temporary folder to remove */
        game->watcher = watcher_make(&game->folders, problem);
        if (!game->watcher) {
            return BAD_USAGE_OR_FILE;
        }
    }
    const Status status =
        options->load ? resume_game(game, options, problem) : start_game(game, options, problem);
    if (game->watcher) {
        watcher_print(game->watcher, stderr);
    }
    return status;
}

static void play(Run *run, Game *game, const Options *options)
{
#ifdef HAVE_NCURSES
    run->limit = options->has_ticks ? options->ticks : UINT32_MAX;
    if (!options->headless && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) &&
        terminal_play(run, game, options->map)) {
        return;
    }
#else
    (void)game;
#endif
    run->limit = options->has_ticks || !options->watch ? options->ticks : UINT32_MAX;
    run_headless(run);
}

static bool save_game(World *world, Draft *file, Problem *problem)
{
    const Bytes save = savegame_write(world);
    fwrite(save.data, 1, save.length, file->stream);
    free(save.data);
    return draft_commit(file, problem);
}

/* The files are opened first, so that a long run is not lost to a misspelt folder. */
static Status run_game(Game *game, const Options *options, Problem *problem)
{
    Run run = {.world = &game->world, .watcher = game->watcher};
    Draft save = {0};
    Draft page = {0};
    run_catch_signals();
    bool ok = (!options->save || draft_open(&save, options->save, problem)) &&
              (!options->record || draft_open(&page, options->record, problem));
    if (ok && options->record) {
        run.recorder = recorder_begin(run.world, &game->folders, page.stream, problem);
        ok = run.recorder != NULL;
    }
    if (ok) {
        play(&run, game, options);
        ok = !options->save || save_game(run.world, &save, problem);
    }
    if (run.recorder) {
        recorder_end(run.recorder);
        ok = draft_commit(&page, problem) && ok;
    }
    draft_discard(&save);
    draft_discard(&page);
    if (ok) {
        summary_print(&run, stdout);
    }
    return ok ? SUCCESS : BAD_USAGE_OR_FILE;
}

static Status print_source_dir(const char *program, Problem *problem)
{
    Folders folders = folders_make(program);
    char *path = folders_find(&folders, "arena-source", "", problem);
    const Status status = path && puts(path) >= 0 ? SUCCESS : BAD_USAGE_OR_FILE;
    free(path);
    folders_free(&folders);
    return status;
}

static Status obey(const Options *options, const char *program, Problem *problem)
{
    if (options->help) {
        options_print_help(stdout);
        return SUCCESS;
    }
    if (options->version) {
        puts("fsm-arena " PACKAGE_VERSION);
        return SUCCESS;
    }
    if (options->source_dir) {
        return print_source_dir(program, problem);
    }
    Game game = {.folders = folders_make(program)};
    Status status = begin_game(&game, options, problem);
    if (status == SUCCESS) {
        status = run_game(&game, options, problem);
    }
    game_free(&game);
    return status;
}

int main(int argc, char **argv)
{
    Options options;
    Problem problem;
    if (!options_parse(&options, argc, argv, &problem)) {
        fprintf(stderr, "fsm-arena: %s\nTry 'fsm-arena --help'.\n", problem.text);
        return BAD_USAGE_OR_FILE;
    }
    Status status = obey(&options, argv[0], &problem);
    if (status == SUCCESS && (fflush(stdout) != 0 || ferror(stdout))) {
        fail(&problem, "cannot write to standard output");
        status = BAD_USAGE_OR_FILE;
    }
    if (status != SUCCESS) {
        fprintf(stderr, "%s%s\n", problem.is_located ? "" : "fsm-arena: ", problem.text);
        return (int)status;
    }
    return run_signal() ? SIGNALLED + run_signal() : SUCCESS;
}
