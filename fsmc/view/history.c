#include "view/history.h"

#include "platform/clock.h"
#include "replay/transcript.h"

#include <math.h>
#include <stdlib.h>

/* A visit plays up to this many steps that nobody asked for. */
enum { BOOKMARK_GAP = 256 };

static void add_bookmark(History *history)
{
    Arena *arena = &history->arena;
    const Bookmark bookmark = {history->place, history->tracer.steps,
                               history->replay ? NULL : player_save(&history->player, arena),
                               history->replay ? replay_mark(history->replay, arena) : NULL};
    PUSH(arena, history->bookmarks, bookmark);
}

static void go_to(History *history, const Bookmark *bookmark)
{
    if (history->replay) {
        replay_seek(history->replay, bookmark->replay);
    } else {
        player_restore(&history->player, bookmark->player);
    }
    history->place = bookmark->place;
    tracer_seek(&history->tracer, bookmark->steps);
}

static bool play_command(History *history)
{
    HistoryPlace *place = &history->place;
    if (place->command == history->commands.count) {
        return false;
    }
    const ScriptCommand *whole = &history->commands.items[place->command];
    ScriptCommand share = *whole;
    share.repeat = 1;
    share.continues = whole->continues || place->ticks > 0;
    history->command = whole;
    player_command(&history->player, &share);
    if (!script_command_is_call(whole)) {
        tracer_add_step(&history->tracer, RUN_STEP_COMMAND);
    }
    if (whole->kind != SCRIPT_TICK || ++place->ticks >= whole->repeat ||
        history->player.result == FSMRT_STOPPED) {
        place->command++;
        place->ticks = 0;
    }
    return true;
}

static bool play_from_log(History *history)
{
    const ReplayStep played = replay_step(history->replay);
    if (played == REPLAY_JUMP) {
        tracer_add_step(&history->tracer, RUN_STEP_JUMP);
    }
    return played == REPLAY_JUMP || played == REPLAY_CALL;
}

/* Returns false if there is none to play. */
static bool play_move(History *history)
{
    bool has_played = true;
    if (history->place.moves == 0) {
        history->command = NULL;
        tracer_add_step(&history->tracer, RUN_STEP_INITIAL);
    } else {
        has_played = history->replay ? play_from_log(history) : play_command(history);
    }
    history->place.moves += has_played ? 1 : 0;
    return has_played;
}

History *history_new(const Machine *machine, const ReplayOptions *log)
{
    History *history = calloc(1, sizeof *history);
    if (!history) {
        out_of_memory();
    }
    Arena *arena = &history->arena;
    history->diagnostics.arena = arena;
    history->machine = machine;
    history->observers[0] = &history->tracer.observer;
    player_init(&history->player, arena, &history->diagnostics,
                tables_build_for_scripts(arena, machine), (ObserverList){history->observers, 1});
    tracer_init(&history->tracer, arena, &history->player.instance);
    history->replay = log ? replay_new(arena, &history->player, *log) : NULL;
    history->options = log ? *log : (ReplayOptions){0};
    add_bookmark(history);
    (void)history_advance(history, 0);
    return history;
}

void history_free(History *history)
{
    if (!history) {
        return;
    }
    if (history->replay) {
        replay_free(history->replay);
    }
    tracer_free(&history->tracer);
    player_free(&history->player);
    arena_free(&history->arena);
    free(history);
}

void history_add_script(History *history, const Script *script)
{
    for (size_t i = 0; i < script->commands.count; i++) {
        PUSH(&history->arena, history->commands, script->commands.items[i]);
    }
}

static void ignore_step(StepListener *listener, size_t step, const Value *before)
{
    (void)listener;
    (void)step;
    (void)before;
}

static const Bookmark *bookmark_before(const History *history, size_t step)
{
    size_t low = 0;
    for (size_t high = history->bookmarks.count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(history->bookmarks.items[middle].steps <= step ? &low : &high) = middle;
    }
    return &history->bookmarks.items[low];
}

void history_play_on(History *history, size_t step)
{
    /* What fails has been reported once. */
    Arena arena = {0};
    Diagnostics unheard = {.arena = &arena, .distinct_errors = MESSAGE_LIMIT + 1};
    history->player.diagnostics = &unheard;
    history->player.observers.count = history->observers[1] ? 2 : 1;
    while (history->tracer.steps <= step && history->place.moves < history->moves &&
           play_move(history)) {
    }
    history->player.observers.count = 1;
    history->player.diagnostics = &history->diagnostics;
    arena_free(&arena);
}

void history_visit(History *history, size_t step, StepListener *listener, Observer *observer)
{
    static StepListener nobody = {ignore_step};
    Tracer *tracer = &history->tracer;
    const Bookmark *bookmark = bookmark_before(history, step);
    if (!tracer->listener || tracer->steps < bookmark->steps) {
        go_to(history, bookmark);
    }
    history->observers[1] = observer;
    tracer->listener = listener ? listener : &nobody;
    history_play_on(history, step);
}

void history_end_visits(History *history)
{
    history->tracer.listener = NULL;
}

/* What a move has reported goes with the step in which a claim broke, or else with its last. */
static void note_faults(History *history)
{
    const size_t broken = history->tracer.broken;
    history->tracer.broken = SIZE_MAX;
    Diagnostics *diagnostics = &history->diagnostics;
    while (history->faults.count < diagnostics->records.count) {
        const StepFault fault = {diagnostics->records.items[history->faults.count],
                                 broken < history->steps ? broken : history->steps - 1};
        PUSH(&history->arena, history->faults, fault);
    }
}

bool history_advance(History *history, double seconds)
{
    const double deadline = clock_seconds() + seconds;
    if (history->place.moves < history->moves) {
        history_visit(history, SIZE_MAX, NULL, NULL);
        history_end_visits(history);
    }
    bool has_played = true;
    while (has_played && history->steps < STEP_LIMIT) {
        has_played = play_move(history);
        history->moves = history->place.moves;
        history->steps = history->tracer.steps < STEP_LIMIT ? history->tracer.steps : STEP_LIMIT;
        if (history->steps == STEP_LIMIT) {
            report_error(&history->diagnostics, (Span){0},
                         "the viewer shows only the first %d steps of a run", STEP_LIMIT);
        }
        note_faults(history);
        if (history->steps - history->bookmarks.items[history->bookmarks.count - 1].steps >=
            BOOKMARK_GAP) {
            add_bookmark(history);
            if (clock_seconds() > deadline) {
                return true;
            }
        }
    }
    return false;
}

void history_play_all(History *history)
{
    (void)history_advance(history, INFINITY);
    diagnostics_flush(&history->diagnostics);
}

/* Of the moves so far. It must hear the log from its start, so it has a player of its own. */
static void write_transcript(const History *history, const Buffer *log, Buffer *out)
{
    Arena arena = {0};
    Diagnostics unheard = {.arena = &arena};
    Player player;
    player_init(&player, &arena, &unheard, history->player.instance.tables, (ObserverList){0});
    Transcript transcript = transcript_begin(&arena, out, &player);
    ReplayOptions options = history->options;
    options.listener = &transcript.listener;
    Replay *replay = replay_new(&arena, &player, options);
    replay_feed(replay, buffer_text(log), log->length);
    replay_complete(replay);
    for (size_t move = 1; move < history->place.moves; move++) {
        transcript_add_step(&transcript, replay_step(replay));
    }
    replay_free(replay);
    player_free(&player);
    arena_free(&arena);
}

void history_write_script(History *history, const Buffer *log, size_t step, Buffer *out)
{
    history_visit(history, step, NULL, NULL);
    history_end_visits(history);
    if (history->replay) {
        write_transcript(history, log, out);
        return;
    }
    const HistoryPlace place = history->place;
    for (size_t i = 0; i < place.command; i++) {
        buffer_printf(out, "%s\n", history->commands.items[i].text);
    }
    if (place.ticks > 0) {
        const ScriptCommand *tick = &history->commands.items[place.command];
        buffer_printf(out, "%.*s repeat %lu\n", (int)tick_text_length(tick), tick->text,
                      (unsigned long)place.ticks);
    }
}

size_t tick_text_length(const ScriptCommand *tick)
{
    const char *end = tick->text + strlen(tick->text);
    for (const char *at = tick->text; tick->repeat > 1 && (at = strstr(at, "repeat")); at++) {
        end = at;
    }
    while (end[-1] == ' ' || end[-1] == '\t') {
        end--;
    }
    return (size_t)(end - tick->text);
}
