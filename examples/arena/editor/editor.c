/* The edited map, its history and its file. */
#include "editor/editor.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char *duplicate(const char *text)
{
    return copy_text(text, strlen(text));
}

Editor editor_make(Game *game, const char *path)
{
    const World *world = &game->world;
    return (Editor){.game = game,
                    .now = {duplicate(world->level.source), {.entity = NO_ENTITY}},
                    .path = path ? duplicate(path) : format_text("%s.map", world->scene->name),
                    .stored = duplicate(world->level.source)};
}

static void free_world(World *world)
{
    if (world) {
        world_free(world);
        free(world);
    }
}

void editor_free(Editor *editor)
{
    for (size_t i = 0; i < editor->past_count; i++) {
        free(editor->past[i].text);
    }
    free(editor->past);
    free(editor->now.text);
    free(editor->path);
    free(editor->stored);
    free_world(editor->preview);
    *editor = (Editor){0};
}

/* A place in a text that was refused would be of no help. */
static bool fail_without_place(Problem *problem)
{
    static const char lead[] = ": error: ";
    const char *reason = problem->is_located ? strstr(problem->text, lead) : NULL;
    return reason && fail(problem, "%s", reason + strlen(lead));
}

/* Asking for one agent keeps out the extras and the fish, and the map from repeating. */
static bool show(Editor *editor, const char *text, Problem *problem)
{
    const World *played = &editor->game->world;
    World *world = allocate(1, sizeof *world);
    world->scene = played->scene;
    world->setup = (Setup){
        .seed = played->setup.seed, .agents = 1, .rate = played->setup.rate, .all_awake = true};
    if (!level_read(&world->level, "", text, strlen(text), problem) ||
        !game_furnish(editor->game, world, problem) || !world_populate(world, problem)) {
        free_world(world);
        return fail_without_place(problem);
    }
    free_world(editor->preview);
    editor->preview = world;
    return true;
}

bool editor_enter(Editor *editor, Problem *problem)
{
    return show(editor, editor->now.text, problem);
}

bool editor_is_ahead(const Editor *editor)
{
    return strcmp(editor->now.text, editor->game->world.level.source) != 0;
}

bool editor_leave(Editor *editor, Problem *problem)
{
    /* Under --watch, a machine may since have lost a field that the map sets. */
    if (editor_is_ahead(editor) && !show(editor, editor->now.text, problem)) {
        return false;
    }
    free_world(editor->preview);
    editor->preview = NULL;
    if (!editor_is_ahead(editor)) {
        return true;
    }
    World *world = &editor->game->world;
    const Scene *scene = world->scene;
    const char *text = editor->now.text;
    Setup setup = world->setup;
    setup.capacity = 0; /* the old pool may be too small for the new map */
    world_free(world);
    return game_prepare(editor->game, scene, setup, editor->path, text, strlen(text), problem) &&
           world_populate(world, problem);
}

bool editor_change(Editor *editor, Change change, Problem *problem)
{
    const Revision old = editor->now;
    Placement selected = old.selected;
    Level level;
    bool ok = level_read(&level, "", old.text, strlen(old.text), problem) &&
              change_level(&level, &selected, change, problem);
    if (!ok) {
        fail_without_place(problem);
    } else if (strcmp(level.source, old.text) != 0) {
        ok = show(editor, level.source, problem);
        if (ok) {
            editor->past = grow(editor->past, editor->past_count, sizeof old);
            editor->past[editor->past_count++] = old;
            editor->now = (Revision){duplicate(level.source), selected};
        }
    }
    level_free(&level);
    return ok;
}

bool editor_undo(Editor *editor, Problem *problem)
{
    if (editor->past_count == 0) {
        return fail(problem, "there is nothing to undo");
    }
    if (!show(editor, editor->past[editor->past_count - 1].text, problem)) {
        return false;
    }
    free(editor->now.text);
    editor->now = editor->past[--editor->past_count];
    return true;
}

Agent *editor_agent(const Editor *editor)
{
    const Placement selected = editor->now.selected;
    for (uint32_t i = 0; selected.entity != NO_ENTITY && i < editor->preview->pool.capacity; i++) {
        Agent *agent = world_agent_at(editor->preview, i);
        if (agent && agent->entity == selected.entity &&
            spot_equals(spot_of(agent->home), selected.spot)) {
            return agent;
        }
    }
    return NULL;
}

bool editor_is_saved(const Editor *editor)
{
    return strcmp(editor->now.text, editor->stored) == 0;
}

bool editor_would_overwrite(const Editor *editor, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return false;
    }
    Bytes old = {0};
    Problem unread;
    const bool is_ours = strcmp(path, editor->path) == 0 && file_read(path, &old, &unread) &&
                         old.length == strlen(editor->stored) &&
                         strcmp(old.data, editor->stored) == 0;
    free(old.data);
    return !is_ours;
}

bool editor_save(Editor *editor, const char *path, Problem *problem)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return fail(problem, "cannot write '%s': it is not an ordinary file", path);
    }
    Draft draft;
    if (!draft_open(&draft, path, problem)) {
        return false;
    }
    fputs(editor->now.text, draft.stream);
    if (!draft_commit(&draft, problem)) {
        return false;
    }
    char *kept = duplicate(path); /* it may be the editor's own */
    free(editor->path);
    free(editor->stored);
    editor->path = kept;
    editor->stored = duplicate(editor->now.text);
    return true;
}
