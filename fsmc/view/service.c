#include "view/service.h"

#include "platform/clock.h"
#include "view/describe.h"
#include "view/detail.h"
#include "view/export.h"
#include "view/series.h"

#include <stdlib.h>

/* How often the files are looked at, and how long new steps are played between two requests. */
static const double refresh_gap = 0.025;
static const double playing_seconds = 0.2;

/* The page asks for the rows that it shows. */
enum { MOST_DETAILS = 1000 };

static WebReply json_reply(json_t *value)
{
    WebReply reply = {WEB_OK, "application/json", {0}};
    write_json(&reply.body, value);
    return reply;
}

static WebReply refusal(WebStatus status, const char *reason)
{
    WebReply reply = {.status = status};
    buffer_printf(&reply.body, "%s\n", reason);
    return reply;
}

/* Reads "2,5,9". False unless the numbers rise and are below the limit. */
static bool read_numbers(Arena *arena, const char *text, size_t limit, StepNumberList *numbers)
{
    while (*text != '\0') {
        char *end = NULL;
        const unsigned long long number = strtoull(text, &end, 10);
        if (end == text || number >= limit ||
            (numbers->count > 0 && number <= numbers->items[numbers->count - 1])) {
            return false;
        }
        PUSH(arena, *numbers, (size_t)number);
        text = *end == ',' ? end + 1 : end;
    }
    return true;
}

static WebReply get_page(ViewSession *session, const WebRequest *request, Arena *arena)
{
    WebReply reply = {WEB_OK, "text/html; charset=utf-8", {0}};
    (void)session;
    (void)request;
    (void)arena;
    write_page(&reply.body, NULL);
    return reply;
}

static WebReply get_status(ViewSession *session, const WebRequest *request, Arena *arena)
{
    (void)request;
    const bool is_taken_over =
        !session->is_log && !session->has_script_file && session->options.input_path;
    json_t *status =
        describe_status(session->history, arena_printf(arena, "%s%s", session->input_name,
                                                       is_taken_over ? ", as a script" : ""));
    json_t *errors = json_object_get(status, "errors");
    (void)json_array_extend(errors, session->machine_errors);
    (void)json_array_extend(errors, session->input_errors);
    json_t *changing =
        json_pack("{s:i, s:i, s:b, s:b, s:b, s:b, s:I}", "edition", (int)session->edition, "run",
                  (int)session->run, "simulates", !session->is_log, "following",
                  session->is_following, "canUndo", session->undo_count > 0, "isBehind",
                  session->is_behind, "bytes", (json_int_t)session->input.length);
    (void)json_object_update(status, changing);
    json_decref(changing);
    return json_reply(status);
}

static WebReply get_machine(ViewSession *session, const WebRequest *request, Arena *arena)
{
    (void)request;
    (void)arena;
    return json_reply(describe_machine(session->machine));
}

/* Saved, it does the same under `fsmc run`. */
static WebReply get_script(ViewSession *session, const WebRequest *request, Arena *arena)
{
    WebReply reply = {.status = WEB_OK};
    (void)request;
    (void)arena;
    if (session->is_log) {
        history_write_script(session->history, &session->input, SIZE_MAX, &reply.body);
    } else {
        buffer_add(&reply.body, buffer_text(&session->input));
    }
    return reply;
}

static WebReply get_words(ViewSession *session, const WebRequest *request, Arena *arena)
{
    const Buffer *words = &session->history->tracer.words;
    WebReply reply = {WEB_OK, "application/octet-stream", {0}};
    size_t from = 0;
    (void)arena;
    if (!request_number(request, "from", &from) || from > word_count(words)) {
        return refusal(WEB_BAD_REQUEST, "There is no such word.");
    }
    from *= sizeof(uint32_t);
    buffer_add_bytes(&reply.body, words->bytes + from, words->length - from);
    return reply;
}

static WebReply post_diagram(ViewSession *session, const WebRequest *request, Arena *arena)
{
    const Machine *machine = session->machine;
    StepNumberList states = {0};
    if (!read_numbers(arena, buffer_text(&request->body), machine->states.count, &states)) {
        return refusal(WEB_BAD_REQUEST, "There is no such state.");
    }
    bool *folded = NEW_ARRAY(arena, bool, machine->states.count);
    for (size_t i = 0; i < states.count; i++) {
        folded[states.items[i]] = states.items[i] > 0;
    }
    Diagnostics diagnostics = {.arena = arena};
    size_t bare = 0;
    const DrawOptions options = {.folded = folded,
                                 .no_actions = request_number(request, "bare", &bare)};
    json_t *svg = render_diagram(&diagnostics, machine, &options);
    return json_reply(json_pack("{s:o, s:o}", "svg", svg, "errors", describe_errors(&diagnostics)));
}

static WebReply post_details(ViewSession *session, const WebRequest *request, Arena *arena)
{
    StepNumberList steps = {0};
    if (!read_numbers(arena, buffer_text(&request->body), session->history->steps, &steps) ||
        steps.count > MOST_DETAILS) {
        return refusal(WEB_BAD_REQUEST, "There are no such steps.");
    }
    return json_reply(describe_steps(session->history, steps));
}

static bool read_step(const ViewSession *session, const WebRequest *request, const char *name,
                      size_t *step)
{
    return request_number(request, name, step) && *step < session->history->steps;
}

static WebReply post_series(ViewSession *session, const WebRequest *request, Arena *arena)
{
    size_t from = 0;
    if (!read_step(session, request, "from", &from)) {
        return refusal(WEB_BAD_REQUEST, "There is no such step.");
    }
    return json_reply(describe_series(arena, session->history, buffer_text(&request->body), from,
                                      playing_seconds));
}

static WebReply post_instance(ViewSession *session, const WebRequest *request, Arena *arena)
{
    size_t id = 0;
    (void)arena;
    if (!session->is_log || !request_number(request, "id", &id) || id > UINT32_MAX) {
        return refusal(WEB_BAD_REQUEST, "There is no such instance.");
    }
    session_pick_instance(session, (uint32_t)id);
    return json_reply(json_array());
}

static WebReply post_branch(ViewSession *session, const WebRequest *request, Arena *arena)
{
    size_t after = 0;
    (void)arena;
    if (!session->is_log || session->is_following ||
        !read_step(session, request, "after", &after)) {
        return refusal(WEB_BAD_REQUEST, "There is no such step of a finished log.");
    }
    session_branch(session, after);
    return json_reply(json_array());
}

static WebReply post_act(ViewSession *session, const WebRequest *request, Arena *arena)
{
    size_t after = 0;
    (void)arena;
    if (session->is_log || !read_step(session, request, "after", &after)) {
        return refusal(WEB_BAD_REQUEST, "There is no such step of a simulation.");
    }
    return json_reply(session_act(session, after, &request->body));
}

static WebReply post_undo(ViewSession *session, const WebRequest *request, Arena *arena)
{
    (void)request;
    (void)arena;
    session_undo(session);
    return json_reply(json_array());
}

static WebReply answer(ViewSession *session, const WebRequest *request, Arena *arena)
{
    static const struct {
        const char *name;
        bool is_post;
        bool needs_run; /* its numbers mean something only in the run that the page has */
        WebReply (*answer)(ViewSession *session, const WebRequest *request, Arena *arena);
    } routes[] = {
        {"", false, false, get_page},
        {"status", false, false, get_status},
        {"script", false, false, get_script},
        {"machine", false, true, get_machine},
        {"words", false, true, get_words},
        {"diagram", true, true, post_diagram},
        {"details", true, true, post_details},
        {"act", true, true, post_act},
        {"undo", true, true, post_undo},
        {"series", true, true, post_series},
        {"instance", true, true, post_instance},
        {"branch", true, true, post_branch},
    };
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        if (strcmp(request->name, routes[i].name) != 0 || request->is_post != routes[i].is_post) {
            continue;
        }
        size_t run = 0;
        if (routes[i].needs_run && (!request_number(request, "run", &run) || run != session->run)) {
            return refusal(WEB_CONFLICT, "The run has changed.");
        }
        return routes[i].answer(session, request, arena);
    }
    return refusal(WEB_NOT_FOUND, "There is no such page.");
}

_Noreturn void serve_session(ViewSession *session, WebServer *server)
{
    Arena arena = {0};
    double refreshed = 0;
    for (;;) {
        if (clock_seconds() - refreshed >= refresh_gap) {
            session_refresh(session, playing_seconds);
            refreshed = clock_seconds();
        }
        const WebRequest *request = server_next(server, refresh_gap);
        if (request) {
            server_answer(server, answer(session, request, &arena));
            arena_clear(&arena);
        }
    }
}
