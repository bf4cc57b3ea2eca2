/* Keeps each kind's latest good build, and words what became of each edit. */
#include "host/watch.h"

#include "host/game.h"
#include "host/rebuild.h"
#include "host/revision.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static const double LOOK_EVERY = 0.04; /* seconds */
static const double NEWS_LASTS = 6;

typedef struct Watched {
    const Kind *original;
    const Kind *latest;
    Rebuild rebuild; /* zeroed if it has no source */
    bool is_first;   /* that build has yet to be taken up */
    char *error;     /* of the last build, or NULL */
} Watched;

/* None is closed before the end, since the editor's copy of a world may still use an old one. */
typedef struct Build {
    void *library;
    Kind *kind;
} Build;

struct Watcher {
    const Folders *folders;
    Toolchain toolchain;
    Watched *watched;
    size_t watched_count;
    Build *builds;
    size_t build_count;
    double next_look;
    char *unprinted;
    char *news;
    double news_ends;
};

/* One thing that was dropped, and how often. */
typedef struct Loss {
    fsmrt_drop drop;
    uint32_t count;
} Loss;

typedef struct Losses {
    Loss *items;
    size_t count;
} Losses;

/* Frees `more`. */
static void append(char **text, char *more)
{
    char *joined = format_text("%s%s", *text ? *text : "", more);
    free(*text);
    free(more);
    *text = joined;
}

/* Frees `text`. */
static void announce(Watcher *watcher, char *text)
{
    if (seconds_now() > watcher->news_ends - NEWS_LASTS + 1) { /* or it is of the same edit */
        free(watcher->news);
        watcher->news = NULL;
    }
    watcher->news_ends = seconds_now() + NEWS_LASTS;
    append(&watcher->unprinted, format_text("%s", text));
    append(&watcher->news, text);
}

Watcher *watcher_make(const Folders *folders, Problem *problem)
{
    Watcher *watcher = allocate(1, sizeof *watcher);
    watcher->folders = folders;
    if (!toolchain_open(&watcher->toolchain, folders, problem)) {
        watcher_free(watcher);
        return NULL;
    }
    return watcher;
}

void watcher_free(Watcher *watcher)
{
    if (!watcher) {
        return;
    }
    for (size_t i = 0; i < watcher->watched_count; i++) {
        rebuild_free(&watcher->watched[i].rebuild);
        free(watcher->watched[i].error);
    }
    for (size_t i = 0; i < watcher->build_count; i++) {
        revision_free(watcher->builds[i].kind);
        dlclose(watcher->builds[i].library);
    }
    toolchain_close(&watcher->toolchain);
    free(watcher->watched);
    free(watcher->builds);
    free(watcher->unprinted);
    free(watcher->news);
    free(watcher);
}

/* A file that is where plugins are looked for, or else the arena's own. NULL if there is none. */
static char *find_source(const Watcher *watcher, const char *name)
{
    Problem none;
    char *found = folders_find(watcher->folders, name, ".fsm", &none);
    char *path = found ? realpath(found, NULL) : NULL;
    for (const Scene *const *scene = scenes; !path && *scene; scene++) {
        free(found);
        found = format_text("%s/%s/%s.fsm", watcher->toolchain.headers, (*scene)->name, name);
        path = realpath(found, NULL);
    }
    free(found);
    return path;
}

static Watched *find_watched(Watcher *watcher, const Kind *original)
{
    for (size_t i = 0; i < watcher->watched_count; i++) {
        if (watcher->watched[i].original == original) {
            return &watcher->watched[i];
        }
    }
    const char *name = fsmrt_machine_name(original->machine);
    char *path = find_source(watcher, name);
    watcher->watched = grow(watcher->watched, watcher->watched_count, sizeof(Watched));
    Watched *watched = &watcher->watched[watcher->watched_count++];
    *watched = (Watched){.original = original, .latest = original, .is_first = path != NULL};
    if (path) {
        watched->rebuild = rebuild_begin(&watcher->toolchain, name, path);
        append(&watcher->unprinted, format_text("watching %s\n", path));
    } else {
        announce(watcher, format_text("not watching %s: there is no %s.fsm in FSM_ARENA_PATH\n",
                                      name, name));
    }
    free(path);
    return watched;
}

void watcher_add(Watcher *watcher, const Kind *original)
{
    find_watched(watcher, original);
}

static void count_loss(void *context, const fsmrt_drop *drop)
{
    Losses *losses = context;
    for (size_t i = 0; i < losses->count; i++) {
        const fsmrt_drop *known = &losses->items[i].drop;
        if (known->text == drop->text && strcmp(known->name, drop->name) == 0) {
            losses->items[i].count++;
            return;
        }
    }
    losses->items = grow(losses->items, losses->count, sizeof(Loss));
    losses->items[losses->count++] = (Loss){*drop, 1};
}

static char *describe_loss(const Loss *loss, const fsmrt_machine *machine)
{
    const fsmrt_drop *drop = &loss->drop;
    char *text = format_text("  %s%s: %s, for %u agent%s", drop->name,
                             drop->name[0] ? "" : fsmrt_machine_name(machine), drop->text,
                             (unsigned)loss->count, plural(loss->count));
    if (drop->kind == FSMRT_DROP_STATE) {
        append(&text, format_text("; back to %s", drop->ancestor == FSMRT_NONE
                                                      ? "the initial state"
                                                      : fsmrt_state_name(machine, drop->ancestor)));
    }
    append(&text, format_text("\n"));
    return text;
}

/* Frees `why`. A build is tried again while it fails, so only an error that differs is news. */
static void note_error(Watcher *watcher, Watched *watched, char *why)
{
    char *error =
        format_text("%s is not reloaded, and runs as it was:\n%s", watched->rebuild.name, why);
    if (!watched->error || strcmp(error, watched->error) != 0) {
        append(&watcher->unprinted, format_text("%s", error));
    }
    free(watched->error);
    free(why);
    watched->error = error;
}

/* `world` is NULL for the first build, which has no agents yet. */
static bool adopt(Watcher *watcher, const Kind *kind, World *world, const char *warnings,
                  Problem *problem)
{
    const char *name = fsmrt_machine_name(kind->machine);
    Species *species = world ? world_species(world, name) : NULL;
    Losses losses = {0};
    if (!kind_is_fit(kind, problem) ||
        (species && !world_revise(world, species, kind, count_loss, &losses, problem))) {
        return false;
    }
    if (world) {
        const uint32_t count = species ? species->alive : 0;
        char *text =
            format_text("reloaded %s for %u agent%s\n", name, (unsigned)count, plural(count));
        for (size_t i = 0; i < losses.count; i++) {
            append(&text, describe_loss(&losses.items[i], kind->machine));
        }
        append(&text, format_text("%s", warnings));
        announce(watcher, text);
    }
    free(losses.items);
    return true;
}

static void take_up(Watcher *watcher, Watched *watched, Outcome outcome, World *world)
{
    watched->is_first = false;
    if (!outcome.library) {
        note_error(watcher, watched, outcome.messages);
        return;
    }
    Kind *kind = revision_make(watched->original, outcome.machine);
    Problem problem;
    watcher->builds = grow(watcher->builds, watcher->build_count, sizeof(Build));
    watcher->builds[watcher->build_count++] = (Build){outcome.library, kind};
    if (adopt(watcher, kind, world, outcome.messages, &problem)) {
        watched->latest = kind;
        free(watched->error);
        watched->error = NULL;
    } else {
        note_error(watcher, watched, format_text("%s\n", problem.text));
    }
    free(outcome.messages);
}

const Kind *watcher_kind(Watcher *watcher, const Kind *original)
{
    Watched *watched = find_watched(watcher, original);
    if (watched->is_first) {
        take_up(watcher, watched, rebuild_finish(&watched->rebuild), NULL);
    }
    return watched->latest;
}

void watcher_poll(Watcher *watcher, World *world)
{
    if (seconds_now() < watcher->next_look) {
        return;
    }
    watcher->next_look = seconds_now() + LOOK_EVERY;
    for (size_t i = 0; i < watcher->watched_count; i++) {
        Watched *watched = &watcher->watched[i];
        Outcome outcome;
        if (watched->rebuild.name && rebuild_poll(&watched->rebuild, &outcome)) {
            take_up(watcher, watched, outcome, world);
        }
    }
}

void watcher_print(Watcher *watcher, FILE *stream)
{
    if (watcher->unprinted) {
        fputs(watcher->unprinted, stream);
        free(watcher->unprinted);
        watcher->unprinted = NULL;
    }
}

const char *watcher_notice(const Watcher *watcher, bool *is_error)
{
    for (size_t i = 0; i < watcher->watched_count; i++) {
        if (watcher->watched[i].error) {
            *is_error = true;
            return watcher->watched[i].error;
        }
    }
    *is_error = false;
    return seconds_now() < watcher->news_ends ? watcher->news : NULL;
}
