/* The live view's loop and keys. The world always ticks at its own rate, so watching it, fast or
 * slow, does not change what happens. */
#include "view/terminal.h"

#include "view/picture.h"

#include <curses.h>
#include <locale.h>
#include <term.h>
#include <time.h>
#include <unistd.h>

#undef columns /* term.h has a macro for each capability */

enum {
    FRAME_WAIT = 25, /* milliseconds */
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

    /* A terminal does not report that a key is let go, so each key holds until the next. */
    Command command;
    Controller keyboard;
} View;

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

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

static void obey(View *view, int key)
{
    MEVENT click;
    switch (key) {
    case 'q':
        view->has_quit = true;
        break;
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
    case 'o':
        view->has_overlay = !view->has_overlay;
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
        if (playable(view)) {
            steer(view, playable(view), key);
        }
    }
}

static Pane bar(Canvas *canvas, int row)
{
    const Pane pane = {canvas, 0, row, canvas->columns, 1};
    for (int column = 0; pane_cell(pane, column, 0); column++) {
        pane_cell(pane, column, 0)->ground = GROUND_BAR;
    }
    return pane;
}

static void draw_status(View *view)
{
    const World *world = view->world;
    const Pane top = bar(&view->canvas, 0);
    int column = pane_print(top, 1, 0, WHITE, true, "%s", world->scene->name);
    column = pane_print(top, column, 0, WHITE, false, "  %.1f s  tick %u  %u agent%s  x%g",
                        (double)world_time(world) / 1000, (unsigned)world->ticks,
                        (unsigned)world->pool.count, plural(world->pool.count), view->speed);
    column = pane_print(top, column, 0, YELLOW, true, "%s%s", view->is_paused ? "  paused" : "",
                        playable(view) && playable(view)->controller ? "  you steer" : "");
    pane_print(top, column + 2, 0, GREY, false, "%s", world->level.title ? world->level.title : "");
}

/* Each pair is a key and what it does. Returns the next column. */
static int draw_keys(Pane pane, int column, const char *const *pairs)
{
    for (; *pairs; pairs += 2) {
        column = pane_print(pane, column, 0, YELLOW, true, "%s", pairs[0]);
        column = pane_print(pane, column, 0, WHITE, false, " %s  ", pairs[1]);
    }
    return column;
}

/* Returns how many rows it took. */
static int draw_help(View *view)
{
    static const char *const usual[] = {"q",    "quit",  "space",  "pause", "n",
                                        "step", "tab",   "select", "o",     "overlay",
                                        "+-",   "speed", NULL};
    static const char *const poking[] = {"p", "poke", NULL};
    static const char *const steering[] = {"arrows", "steer", "s", "stop",      "r", "run",
                                           "f",      "fire",  "a", "autopilot", NULL};
    const Pane last = bar(&view->canvas, view->canvas.rows - 1);
    const int column = draw_keys(last, 1, usual);
    if (selected(view) && fsmrt_find_event(selected(view)->kind->machine, "poke") != FSMRT_NONE) {
        draw_keys(last, column, poking);
    }
    if (!playable(view)) {
        return 1;
    }
    const bool fits = view->canvas.columns >= column + 52;
    draw_keys(fits ? last : bar(&view->canvas, view->canvas.rows - 2), fits ? column : 1, steering);
    return fits ? 1 : 2;
}

static void draw(View *view)
{
    Canvas *canvas = &view->canvas;
    if (!selected(view)) {
        select_agent(view, world_agent(view->world, view->world->lead));
    }
    const Agent *agent = selected(view);
    view->centre = agent ? agent->position : view->centre;

    canvas_clear(canvas);
    const int rows = canvas->rows - 1 - draw_help(view);
    const int columns = canvas->columns - (canvas->columns >= PANEL_NEEDS ? PANEL_WIDTH : 0);
    draw_status(view);
    view->camera =
        camera_at((Pane){canvas, 0, 1, columns, rows}, &view->world->terrain, view->centre);
    draw_world(&view->camera, view->world, agent, view->has_overlay);
    if (agent) {
        draw_panel((Pane){canvas, columns + 1, 1, PANEL_WIDTH - 1, rows}, agent);
    }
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
        draw(view);
        const int key = getch();
        if (key != ERR) {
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

bool terminal_play(Run *run)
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
    timeout(FRAME_WAIT);
    mousemask(BUTTON1_PRESSED, NULL);
    mouseinterval(0);
    View view = {
        .run = run, .world = run->world, .canvas = canvas_make(), .speed = 1, .has_overlay = true};
    view.keyboard = (Controller){keyboard_command, &view.command};
    watch(&view);
    if (playable(&view)) {
        playable(&view)->controller = NULL;
    }
    canvas_free(&view.canvas);
    endwin();
    delscreen(screen);
    return true;
}
