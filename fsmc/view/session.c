#include "view/session.h"

#include "platform/files.h"
#include "tables/log_layout.h"

#include <errno.h>
#include <inttypes.h>

/* What the user does is played at once, unless it would hold up the page for longer than this. */
static const double act_seconds = 0.5;

/* In steps. A script takes far more time and memory to read than a log does. */
enum { LONGEST_TAKEN_OVER = 100000 };

static void replace_errors(json_t **errors, const Diagnostics *diagnostics)
{
    json_decref(*errors);
    *errors = describe_errors(diagnostics);
}

/* Without a loader, the text may name no file. */
static const Script *read_script(Diagnostics *diagnostics, const ViewSession *session,
                                 const Loader *loader, const char *name, const char *text,
                                 size_t length)
{
    Arena *arena = diagnostics->arena;
    const Source *source = source_from_bytes(arena, diagnostics, name, text, length);
    return source ? script_read_with_files(arena, diagnostics, session->machine, source, loader)
                  : NULL;
}

/* An edit to the machine may spoil a line. Those before it still play, and none is thrown away. */
static void play_script(ViewSession *session, Diagnostics *diagnostics)
{
    const Loader *loader = session->has_script_file ? &session->input_file.loader : NULL;
    const char *name = loader ? session->input_name : "simulation";
    const Script *script = read_script(diagnostics, session, loader, name,
                                       buffer_text(&session->input), session->input.length);
    const Span fault = script ? (Span){0} : diagnostics->records.items[0]->span;
    if (fault.source && strcmp(fault.source->path, name) == 0) {
        Diagnostics unheard = {.arena = diagnostics->arena};
        script = read_script(&unheard, session, loader, name, fault.source->text,
                             fault.source->line_starts.items[span_line(fault) - 1]);
    }
    if (script) {
        history_add_script(session->history, script);
    }
}

/* `diagnostics` takes a script's errors; with NULL they are only kept for the page. */
static void begin_run(ViewSession *session, Diagnostics *diagnostics)
{
    history_free(session->history);
    session->options.replay.name = session->input_name;
    History *history =
        history_new(session->machine, session->is_log ? &session->options.replay : NULL);
    session->history = history;
    session->run++;
    session->is_behind = true;
    buffer_truncate(&session->last_tick, 0);
    Diagnostics own = {.arena = &history->arena};
    if (session->is_log) {
        replay_feed(history->replay, buffer_text(&session->input), session->input.length);
        if (!session->is_following) {
            replay_complete(history->replay);
        }
    } else {
        play_script(session, diagnostics ? diagnostics : &own);
    }
    replace_errors(&session->input_errors, &own);
}

static const Machine *compile(ViewSession *session, Diagnostics *diagnostics)
{
    watch_reset(&session->machine_files);
    session->options.compile.model.loader = &session->machine_files.loader;
    const Machine *machine = compile_file(diagnostics->arena, diagnostics,
                                          session->options.machine_path, &session->options.compile)
                                 .machine;
    replace_errors(&session->machine_errors, diagnostics);
    return machine;
}

/* Call it before the script changes. */
static void keep_for_undo(ViewSession *session, bool is_replaced)
{
    if (session->undo_count == UNDO_DEPTH) {
        buffer_free(&session->undo[0].text);
        memmove(session->undo, &session->undo[1], --session->undo_count * sizeof(UndoStep));
    }
    UndoStep *step = &session->undo[session->undo_count++];
    *step = (UndoStep){.length = session->input.length, .is_log = session->is_log};
    if (is_replaced) {
        step->text = session->input;
        session->input = (Buffer){0};
    }
}

/* Makes the input a script that ends with the move in which a step lies. */
static void cut_short(ViewSession *session, size_t after)
{
    Buffer script = {0};
    history_write_script(session->history, &session->input, after, &script);
    keep_for_undo(session, true);
    session->input = script;
    session->is_log = false;
}

/* A log is tied to the version that recorded it, but the script of it outlives an edit. */
static bool outdates_log(const ViewSession *session, Arena *arena, const Machine *edited)
{
    const History *history = session->history;
    if (!session->is_log || session->is_following || history->steps > LONGEST_TAKEN_OVER ||
        !replay_is_of_this_version(history->replay)) {
        return false;
    }
    const LogLayout old = log_layout(arena, history->player.instance.tables);
    const LogLayout new = log_layout(arena, tables_build_for_scripts(arena, edited));
    return old.text != new.text || old.shape != new.shape;
}

static void reload_machine(ViewSession *session)
{
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    const Machine *machine = compile(session, &diagnostics);
    if (machine && outdates_log(session, &arena, machine)) {
        cut_short(session, SIZE_MAX);
    }
    if (machine) {
        session->machine = machine;
        session->edition++;
        begin_run(session, NULL);
        arena_free(&session->machine_arena);
        arena_adopt(&session->machine_arena, &arena);
    }
    arena_free(&arena);
}

void session_undo(ViewSession *session)
{
    if (session->undo_count == 0 || session->is_log) {
        return;
    }
    const UndoStep step = session->undo[--session->undo_count];
    if (step.text.bytes) {
        buffer_free(&session->input);
        session->input = step.text;
    }
    buffer_truncate(&session->input, step.length);
    session->is_log = step.is_log;
    begin_run(session, NULL);
    session->is_behind = history_advance(session->history, act_seconds);
}

/* A script is kept as plain UTF-8 that ends its last line, so that lines can be added to it. */
static bool read_input(ViewSession *session, Diagnostics *diagnostics)
{
    const char *path = session->options.input_path;
    Buffer bytes = {0};
    const size_t limit = (size_t)LOG_MIB_LIMIT * 1024 * 1024;
    int error = watch_read_one(&session->input_file, path, limit, &bytes);
    error = bytes.length > limit ? EFBIG : error;
    const bool is_log = looks_like_log(&bytes);
    const Source *source = NULL;
    if (error != 0) {
        report_io_error(diagnostics, "cannot read '%s': %s", path, strerror(error));
    } else if (!is_log) {
        source = source_from_bytes(diagnostics->arena, diagnostics, session->input_name,
                                   buffer_text(&bytes), bytes.length);
    }
    if (source) {
        buffer_truncate(&bytes, 0);
        buffer_add(&bytes, source->text);
        buffer_add(&bytes,
                   source->length > 0 && source->text[source->length - 1] != '\n' ? "\n" : "");
    } else if (error != 0 || !is_log) {
        buffer_free(&bytes);
        return false;
    }
    if (session->history && !is_log && !session->is_log) {
        keep_for_undo(session, true);
    }
    buffer_free(&session->input);
    session->input = bytes;
    session->is_log = is_log;
    session->has_script_file = !is_log;
    return true;
}

static void reload_input(ViewSession *session)
{
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    if (read_input(session, &diagnostics)) {
        begin_run(session, NULL);
    } else {
        replace_errors(&session->input_errors, &diagnostics);
    }
    arena_free(&arena);
}

static void follow(ViewSession *session)
{
    Buffer *log = &session->input;
    const size_t known = log->length;
    const FollowResult result = follower_read(&session->follower, log);
    if (result == FOLLOW_RESTARTED) {
        buffer_truncate(log, 0);
        begin_run(session, NULL);
        return;
    }
    replay_feed(session->history->replay, buffer_text(log) + known, log->length - known);
    if (result == FOLLOW_ENDED) {
        session->is_following = false;
        replay_complete(session->history->replay);
    }
    session->is_behind = session->is_behind || log->length > known || result == FOLLOW_ENDED;
}

void session_refresh(ViewSession *session, double seconds)
{
    if (watch_has_changed(&session->machine_files)) {
        reload_machine(session);
    }
    if (watch_has_changed(&session->input_file)) {
        reload_input(session);
    }
    if (session->is_following && session->history->steps < STEP_LIMIT) {
        follow(session);
    }
    session->is_behind = session->is_behind && history_advance(session->history, seconds);
}

static bool open_input(ViewSession *session, Diagnostics *diagnostics)
{
    const char *path = session->options.input_path;
    session->input_name = !path                    ? "simulation"
                          : strcmp(path, "-") == 0 ? STANDARD_INPUT_NAME
                                                   : path;
    if (!session->options.follows) {
        return !path || read_input(session, diagnostics);
    }
    session->is_log = session->is_following = true;
    const int error = follower_open(&session->follower, path);
    if (error != 0) {
        report_io_error(diagnostics, "cannot read '%s': %s", path, strerror(error));
    }
    return error == 0;
}

ViewSession *session_open(Arena *arena, Diagnostics *diagnostics, const SessionOptions *options)
{
    ViewSession *session = NEW(arena, ViewSession);
    *session = (ViewSession){.options = *options, .arena = arena, .follower = {.descriptor = -1}};
    session->machine = compile(session, diagnostics);
    if (session->machine && open_input(session, diagnostics)) {
        begin_run(session, diagnostics);
    }
    if (diagnostics->errors > 0 || !session->history) {
        session_close(session);
        return NULL;
    }
    return session;
}

void session_close(ViewSession *session)
{
    history_free(session->history);
    arena_free(&session->machine_arena);
    watch_free(&session->machine_files);
    watch_free(&session->input_file);
    follower_close(&session->follower);
    json_decref(session->machine_errors);
    json_decref(session->input_errors);
    buffer_free(&session->input);
    buffer_free(&session->last_tick);
    for (size_t i = 0; i < session->undo_count; i++) {
        buffer_free(&session->undo[i].text);
    }
}

/* The page may drive the machine, but not have a file read or written. */
static const Script *read_line(Diagnostics *diagnostics, const ViewSession *session,
                               const Buffer *line)
{
    const Script *script =
        read_script(diagnostics, session, NULL, "command", buffer_text(line), line->length);
    if (script && (script->commands.count == 0 || strpbrk(buffer_text(line), "\r\n"))) {
        report_error(diagnostics, (Span){0}, "expected one line of script, such as 'tick 1s'");
        return NULL;
    }
    return script;
}

/* A running clock would otherwise fill the script with a line for each frame. */
static void write_line(ViewSession *session, const Buffer *line, const ScriptCommand *command,
                       bool is_undoable)
{
    Buffer *script = &session->input;
    Buffer *last = &session->last_tick;
    const size_t length = command->kind == SCRIPT_TICK ? tick_text_length(command) : 0;
    const uint64_t ticks = session->last_ticks + command->repeat;
    if (length > 0 && length == last->length && memcmp(last->bytes, command->text, length) == 0 &&
        ticks <= UINT32_MAX) {
        size_t start = script->length - 1;
        while (start > 0 && script->bytes[start - 1] != '\n') {
            start--;
        }
        buffer_truncate(script, start);
        buffer_printf(script, "%s repeat %" PRIu64 "\n", buffer_text(last), ticks);
        session->last_ticks = ticks;
        return;
    }
    if (!is_undoable) {
        keep_for_undo(session, false);
    }
    buffer_printf(script, "%s\n", buffer_text(line));
    buffer_truncate(last, 0);
    /* "repeat 1" cannot be told from the length by its count. */
    if (command->repeat > 1 || !strstr(command->text, "repeat")) {
        buffer_add_bytes(last, command->text, length);
    }
    session->last_ticks = command->repeat;
}

void session_branch(ViewSession *session, size_t after)
{
    cut_short(session, after);
    begin_run(session, NULL);
    session->is_behind = history_advance(session->history, act_seconds);
}

void session_pick_instance(ViewSession *session, uint32_t id)
{
    session->options.replay.picks_instance = true;
    session->options.replay.instance = id;
    begin_run(session, NULL);
    session->is_behind = history_advance(session->history, act_seconds);
}

json_t *session_act(ViewSession *session, size_t after, const Buffer *line)
{
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    const Script *script = read_line(&diagnostics, session, line);
    json_t *errors = describe_errors(&diagnostics);
    if (script) {
        const bool branches = after + 1 < session->history->steps || session->is_behind ||
                              json_array_size(session->input_errors) > 0;
        if (branches) {
            cut_short(session, after);
            begin_run(session, NULL);
        }
        write_line(session, line, &script->commands.items[0], branches);
        history_add_script(session->history, script);
        arena_adopt(&session->history->arena, &arena);
        session->is_behind = history_advance(session->history, act_seconds);
    }
    arena_free(&arena);
    return errors;
}
