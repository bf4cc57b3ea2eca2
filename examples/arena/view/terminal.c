/* The live view's loop and keys. The world always ticks at its own rate, so watching it, fast or
 * slow, does not change what happens. */
#include "view/terminal.h"

#include "view/editing.h"
#include "view/notice.h"

#include <curses.h>
#include <locale.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

#undef columns /* term.h has a macro for each capability */

enum {
    FRAME_WAIT = 25, /* milliseconds */
    ESCAPE_WAIT = 50,
    PANEL_WIDTH = 29,
    PANEL_NEEDS = 60, /* columns */
};

static const double MOST_SPEED = 16;
static const double MOST_LAG = 0.1; /* seconds: a slow machine slows the game, not the keys */

typedef struct View {
    Run *run;
    World *world;
    Canvas canvas;
    Camera camera;
    Vec centre;
    fsmrt_handle selected;
    double speed;
    double owed; /* ticks */
    bool is_paused, has_overlay, has_quit;
    bool is_warned; /* by the last key, that quitting would lose an edit */
    Prompt prompt;
    Properties properties;
    Editing editing;

    /* A terminal does not report that a key is let go, so each key holds until the next. */
    Command command;
    Controller keyboard;
} View;

static Command keyboard_command(void *context, const Agent *agent)
{
    (void)agent;
    Command *held = context;
    const Command command = *held;
    held->fire = false;
    return command;
}

static Agent *selected(const View *view)
{
    return world_agent(view->world, view->selected);
}

static Agent *playable(const View *view)
{
    Agent *lead = world_agent(view->world, view->world->lead);
    return lead && lead->kind->is_playable ? lead : NULL;
}

static void select_agent(View *view, const Agent *agent)
{
    if (agent) {
        view->selected = agent->handle;
    }
}

/* `stride` is 1, or the pool's capacity less 1 to go back. Frozen agents are passed over. */
static void select_next(View *view, uint32_t stride)
{
    const uint32_t capacity = view->world->pool.capacity;
    uint32_t index = view->selected.index;
    for (uint32_t i = 0; i < capacity; i++) {
        index = (index + stride) % capacity;
        const Agent *agent = world_agent_at(view->world, index);
        if (agent && !world_is_frozen(agent)) {
            select_agent(view, agent);
            return;
        }
    }
}

static void select_at(View *view, int column, int row)
{
    const Pane *pane = &view->camera.pane;
    const Vec place = camera_place(&view->camera, column - pane->left, row - pane->top);
    float distance = 4;
    for (uint32_t i = 0; i < view->world->pool.capacity; i++) {
        const Agent *agent = world_agent_at(view->world, i);
        if (agent && agent->kind->sprite && vec_distance(agent->position, place) < distance) {
            distance = vec_distance(agent->position, place);
            select_agent(view, agent);
        }
    }
}

static void steer(View *view, Agent *agent, int key)
{
    const Vec way = {(float)((key == KEY_RIGHT) - (key == KEY_LEFT)),
                     (float)((key == KEY_DOWN) - (key == KEY_UP))};
    if (key == 'a') {
        agent->controller = NULL;
        view->command = (Command){0};
    } else if (!vec_is_zero(way) || key == 's' || key == 'r' || key == 'f') {
        agent->controller = &view->keyboard;
        view->command.toward = key == 'r' || key == 'f' ? view->command.toward : vec_scale(way, 9);
        view->command.run ^= key == 'r';
        view->command.fire = key == 'f';
    }
}

static void poke(Agent *agent)
{
    if (agent) {
        agent_tell(agent, "poke", (float[]){agent->position.x + agent->facing.x}, 1);
    }
}

static bool is_editing(const View *view)
{
    return view->editing.editor.preview != NULL;
}

static void begin_editing(View *view)
{
    const Agent *agent = selected(view);
    Problem problem;
    const bool ok =
        view->run->recorder
            ? fail(&problem, "a recording has only one map; leave out --record to edit")
            : editing_begin(&view->editing, agent ? agent->home : view->centre, &problem);
    view->is_paused |= prompt_check(&view->prompt, ok, &problem);
}

static void end_editing(View *view)
{
    Problem problem;
    const bool is_ahead = editor_is_ahead(&view->editing.editor);
    if (prompt_check(&view->prompt, editor_leave(&view->editing.editor, &problem), &problem) &&
        is_ahead) {
        view->run->ticks = 0;
        view->run->seconds = 0;
        view->selected = (fsmrt_handle){0};
        view->command = (Command){0};
        prompt_say(&view->prompt, "the game starts afresh on this map; space plays");
    }
}

static bool write_live_field(void *context, const fsmrt_field *field, fsmrt_value value,
                             const char *text, Problem *problem)
{
    if (!text) {
        return fail(problem, "only the map has defaults; e edits it");
    }
    fsmrt_set(field, selected(context)->mind, value);
    return true;
}

/* Returns false for a key that is the same in the editor. */
static bool obey_in_game(View *view, int key)
{
    MEVENT click;
    if (view->properties.is_open) {
        properties_obey(&view->properties, &view->prompt, selected(view), key, write_live_field,
                        view);
        return true;
    }
    switch (key) {
    case 'q':
    case 'e':
    case 'o':
        return false;
    case ' ':
        view->is_paused = !view->is_paused;
        break;
    case 'n':
        view->is_paused = true;
        run_tick(view->run);
        break;
    case '+':
    case '=':
        view->speed = fmin(view->speed * 2, MOST_SPEED);
        break;
    case '-':
        view->speed = fmax(view->speed / 2, 1 / MOST_SPEED);
        break;
    case 'p':
        poke(selected(view));
        break;
    case '\t':
    case KEY_BTAB:
        select_next(view, key == '\t' ? 1 : view->world->pool.capacity - 1);
        break;
    case KEY_MOUSE:
        if (getmouse(&click) == OK) {
            select_at(view, click.x, click.y);
        }
        break;
    default:
        if (key_is_enter(key)) {
            properties_open(&view->properties, &view->prompt, selected(view));
        } else if (playable(view)) {
            steer(view, playable(view), key);
        }
    }
    return true;
}

static void obey(View *view, int key)
{
    const bool was_warned = view->is_warned;
    view->is_warned = false;
    view->prompt.notice.text[0] = '\0';
    if (is_editing(view) ? editing_obey(&view->editing, &view->prompt, key)
                         : obey_in_game(view, key)) {
        return;
    }
    if (key == 'o') {
        view->has_overlay = !view->has_overlay;
    } else if (key == 'e') {
        (is_editing(view) ? end_editing : begin_editing)(view);
    } else if (key == 'q') {
        Problem problem;
        fail(&problem, "the map's changes are not saved; q again quits without them");
        view->has_quit = was_warned || editor_is_saved(&view->editing.editor);
        view->is_warned = !prompt_check(&view->prompt, view->has_quit, &problem);
    }
}

static void draw_status(View *view, Pane top)
{
    const World *world = view->world;
    int column = pane_print(top, 1, 0, WHITE, true, "%s", world->scene->name);
    column = pane_print(top, column, 0, WHITE, false, "  %.1f s  tick %u  %u agent%s  x%g",
                        (double)world_time(world) / 1000, (unsigned)world->ticks,
                        (unsigned)world->pool.count, plural(world->pool.count), view->speed);
    column = pane_print(top, column, 0, YELLOW, true, "%s%s", view->is_paused ? "  paused" : "",
                        playable(view) && playable(view)->controller ? "  you steer" : "");
    pane_print(top, column + 2, 0, GREY, false, "%s", world->level.title ? world->level.title : "");
}

/* Returns the top row that it took. */
static int draw_help(View *view)
{
    static const char *const typing[] = {"enter", "accept", "tab", "complete",
                                         "esc",   "cancel", NULL};
    static const char *const fields[] = {"arrows", "choose", "enter", "change",
                                         "esc",    "back",   NULL};
    static const char *const usual[] = {"q",   "quit",    "space", "pause",  "n", "step",
                                        "tab", "select",  "enter", "fields", "e", "edit",
                                        "o",   "overlay", "+-",    "speed"};
    static const char *const poking[] = {"p", "poke"};
    static const char *const steering[] = {"arrows", "steer", "s",    "stop", "r",
                                           "run",    "f",     "fire", "a",    "autopilot"};
    const char *playing[COUNT(usual) + COUNT(poking) + COUNT(steering) + 1] = {0};
    const char *const *pairs = playing;
    if (view->prompt.is_open) {
        pairs = typing;
    } else if (is_editing(view)) {
        pairs = editing_keys(&view->editing);
    } else if (view->properties.is_open) {
        pairs = fields;
    } else {
        const Agent *agent = selected(view);
        size_t count = COUNT(usual);
        memcpy(playing, usual, sizeof usual);
        if (agent && fsmrt_find_event(agent->kind->machine, "poke") != FSMRT_NONE) {
            memcpy(playing + count, poking, sizeof poking);
            count += COUNT(poking);
        }
        memcpy(playing + count, steering, playable(view) ? sizeof steering : 0);
    }
    return draw_keys(&view->canvas, view->canvas.rows, pairs);
}

static void draw_game(View *view, Pane top, Pane picture, Pane panel)
{
    const Agent *agent = selected(view);
    view->centre = agent ? agent->position : view->centre;
    draw_status(view, top);
    view->camera = camera_at(picture, &view->world->terrain, view->centre);
    draw_world(&view->camera, view->world, agent, view->has_overlay);
    if (agent) {
        draw_panel(panel, agent, view->properties, NULL);
    }
}

static void draw(View *view)
{
    Canvas *canvas = &view->canvas;
    if (!selected(view)) {
        select_agent(view, world_agent(view->world, view->world->lead));
        if (view->properties.is_open) { /* what was typed was for an agent that is gone */
            view->properties.is_open = view->prompt.is_open = false;
        }
    }
    canvas_clear(canvas);
    /* The prompt lies over the picture, which would otherwise jump at each notice. */
    const int below = draw_help(view);
    const int columns = canvas->columns - (canvas->columns >= PANEL_NEEDS ? PANEL_WIDTH : 0);
    const Pane picture = {canvas, 0, 1, columns, below - 1};
    const int covered = view->properties.is_open || view->editing.properties.is_open ? 2 : 0;
    const Pane panel = {canvas, columns + 1, 1, PANEL_WIDTH - 1, below - 1 - covered};
    if (is_editing(view)) {
        editing_draw(&view->editing, bar_at(canvas, 0), picture, panel, view->has_overlay);
    } else {
        draw_game(view, bar_at(canvas, 0), picture, panel);
    }
    if (view->run->watcher) {
        bool is_error;
        const char *notice = watcher_notice(view->run->watcher, &is_error);
        draw_notice(picture, notice, is_error ? RED : GREEN);
    }
    draw_prompt(canvas, below, &view->prompt);
    canvas_show(canvas);
}

static void catch_up(View *view, double elapsed)
{
    const double deadline = seconds_now() + MOST_LAG;
    view->owed =
        fmod(view->owed, 1) + fmin(elapsed, MOST_LAG) * view->speed * view->world->setup.rate;
    while (view->owed >= 1 && !run_is_over(view->run) && seconds_now() < deadline) {
        run_tick(view->run);
        view->owed--;
    }
}

static void watch(View *view)
{
    double then = seconds_now();
    while (!view->has_quit && !run_is_over(view->run)) {
        run_reload(view->run);
        draw(view);
        const int key = getch();
        if (key != ERR && key != KEY_RESIZE) {
            obey(view, key);
        }
        const double now = seconds_now();
        catch_up(view, view->is_paused ? 0 : now - then);
        then = now;
    }
}

static bool can_move_cursor(void)
{
    int reason;
    if (setupterm(NULL, STDOUT_FILENO, &reason) != OK) {
        return false;
    }
    const bool can = tigetstr("cup") != NULL;
    del_curterm(cur_term);
    return can;
}

bool terminal_play(Run *run, Game *game, const char *map_path)
{
    setlocale(LC_CTYPE, "");
    SCREEN *screen = can_move_cursor() ? newterm(NULL, stdout, stdin) : NULL;
    if (!screen) {
        return false;
    }
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    curs_set(0);
    set_escdelay(ESCAPE_WAIT);
    timeout(FRAME_WAIT);
    mousemask(BUTTON1_PRESSED, NULL);
    mouseinterval(0);
    View view = {
        .run = run, .world = run->world, .canvas = canvas_make(), .speed = 1, .has_overlay = true};
    view.keyboard = (Controller){keyboard_command, &view.command};
    view.editing.editor = editor_make(game, map_path);
    watch(&view);
    editor_free(&view.editing.editor);
    if (playable(&view)) {
        playable(&view)->controller = NULL;
    }
    canvas_free(&view.canvas);
    endwin();
    delscreen(screen);
    return true;
}
