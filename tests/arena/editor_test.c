/* What the editor does to a map's text, and that any text which it keeps can be played. */
#include "stage.h"

#include "editor/editor.h"

#include <fsmrt_math.h>
#include <stdlib.h>
#include <string.h>

#define LAY(x, y, what)                                    \
    {                                                      \
        .kind = CHANGE_LAY, .spot = {x, y}, .tile = (what) \
    }
#define PLACE(x, y, machine)                                    \
    {                                                           \
        .kind = CHANGE_PLACE, .spot = {x, y}, .name = (machine) \
    }
#define WAYPOINT(x, y)                            \
    {                                             \
        .kind = CHANGE_WAYPOINT, .spot = { x, y } \
    }
#define MOVE(x, y, to_x, to_y)                                      \
    {                                                               \
        .kind = CHANGE_MOVE, .from = {x, y}, .spot = { to_x, to_y } \
    }
#define REMOVE(x, y)                            \
    {                                           \
        .kind = CHANGE_REMOVE, .spot = { x, y } \
    }
#define SET(field, text)                                     \
    {                                                        \
        .kind = CHANGE_SET, .name = (field), .value = (text) \
    }

static Editor edit(const char *map)
{
    Game *game = empty_game();
    Problem problem;
    ck_assert(game_prepare(game, scene_named("stealth"), (Setup){.seed = 1, .rate = 60}, "test.map",
                           map, strlen(map), &problem) &&
              world_populate(&game->world, &problem));
    Editor editor = editor_make(game, NULL);
    ck_assert(editor_enter(&editor, &problem));
    return editor;
}

/* The agent at 1,0 is selected, if there is one. `after` is the text, or the refusal. */
static const struct {
    const char *before;
    Change change;
    const char *after;
} cases[] = {
    {"map\n#..#\n", LAY(1, 0, TILE_GLASS), "map\n#=.#\n"},
    {"map\n#  #\n", LAY(3, 0, TILE_FLOOR), "map\n#  .\n"},
    {"map\n####\n#\t\n", LAY(3, 1, TILE_SPAWN), "map\n####\n#  *\t\n"},
    {"map\r\n\r\n##", LAY(1, 1, TILE_WALL), "map\r\n\r\n##\r\n #"},
    {"item i\nmap\n.i\n", LAY(1, 0, TILE_WALL),
     "an agent or a waypoint is here; move or remove it first"},

    {"\xEF\xBB\xBFmap\r\n...\r\n", PLACE(1, 0, "bot"),
     "\xEF\xBB\xBF"
     "bot B\r\nmap\r\n.B.\r\n"},
    {"item i // loot\n\nmap\n.i.\n", PLACE(2, 0, "item"), "item i // loot\n\nmap\n.ii\n"},
    {"item i\n\nmap\n.ii\n", PLACE(2, 0, "bot"), "item i\nitem B\nbot B\n\nmap\n.iB\n"},
    {"map\n.#\n", PLACE(1, 0, "bot"), "that needs bare floor; remove what is here first"},
    {"map\n..\n", PLACE(1, 0, "title"), "'title' is not the name of a machine"},
    {"map\n..\n", PLACE(1, 0, "bot B"), "'bot B' is not the name of a machine"},

    {"guard g  patrols=true\nmap\n.g..\n", WAYPOINT(3, 0), "guard g 1  patrols=true\nmap\n.g.1\n"},
    {"guard g\nmap\ngg.\n", WAYPOINT(2, 0), "guard g\nguard G 1\nmap\ngG1\n"},
    {"map\n..\n", WAYPOINT(1, 0), "no agent is selected"},

    {"guard g a\nmap\n.g a\n", MOVE(3, 0, 0, 0), "guard g a\nmap\nag .\n"},
    {"map\n.*\n", MOVE(1, 0, 2, 0), "map\n..*\n"},
    {"map\n..\n", MOVE(1, 0, 0, 0), "there is nothing to move"},

    {"item i\nmap\n.ii\n", REMOVE(1, 0), "item i\nmap\n..i\n"},
    {" guard g a b\nguard h b\nmap\n.gabh\n", REMOVE(1, 0), "guard h b\nmap\n.. bh\n"},
    {"guard g\nbarracks g\nmap\n.g\n", REMOVE(1, 0), "barracks g\nmap\n.g\n"},
    {"guard g a b a // round\nmap\n.gab\n", REMOVE(2, 0), "guard g b // round\nmap\n.g b\n"},

    {"guard g // post\nmap\n.g\n", SET("patrols", "true"),
     "guard g patrols=true // post\nmap\n.g\n"},
    {"guard g bearing = 1 a\nmap\n.ga\n", SET("bearing", "2.5"),
     "guard g bearing = 2.5 a\nmap\n.ga\n"},
    {"guard g bearing = 1 a\nmap\n.ga\n", SET("bearing", NULL), "guard g a\nmap\n.ga\n"},
    {"guard g\nmap\ngg\n", SET("bearing", "9"), "guard g\nguard G bearing=9\nmap\ngG\n"},
    {"soldier s\nmap\n.s\n", SET("health", "101"), "health must be from 0 to 100"},
    {"soldier s\nmap\n.s\n", SET("role", "x y.Scout"), "a value is one word, such as 2.5 or 250ms"},
};

START_TEST(a_change_rewrites_only_what_it_must)
{
    Editor editor = edit(cases[_i].before);
    editor.now.selected = (Placement){entity_at(&editor.preview->level, (Spot){1, 0}, 0), {1, 0}};
    Problem problem;
    if (editor_change(&editor, cases[_i].change, &problem)) {
        ck_assert_str_eq(editor.now.text, cases[_i].after);
        ck_assert(editor_undo(&editor, &problem));
    } else {
        ck_assert_str_eq(problem.text, cases[_i].after);
    }
    ck_assert_str_eq(editor.now.text, cases[_i].before);
    editor_free(&editor);
}
END_TEST

START_TEST(marks_can_run_out)
{
    Editor editor = edit("guard g\nmap\ng\n");
    editor.now.selected = (Placement){0, {0, 0}};
    Problem problem;
    int x = 1;
    while (editor_change(&editor, (Change)WAYPOINT(x, 0), &problem)) {
        x++;
    }
    ck_assert_int_eq(x, 62);
    ck_assert_str_eq(problem.text, "every letter and digit marks a tile already");
    editor_free(&editor);
}
END_TEST

static int roll(uint32_t *dice, int count)
{
    return (int)fsmrt_random_i64(dice, 0, count - 1);
}

static int count_placed(const World *world)
{
    int count = 0;
    for (uint32_t i = 0; i < world->pool.capacity; i++) {
        count += world_agent_at(world, i) && world_agent_at(world, i)->entity != NO_ENTITY;
    }
    return count;
}

START_TEST(any_change_adds_or_removes_at_most_its_own_agent)
{
    static const char *const machines[] = {"guard", "item", "intruder", "nobody"};
    static const char map[] = "guard g a // round\nitem i\nbot i\nmap\n#g a\n\n i  i \ng\n";
    Editor editor = edit(map);
    uint32_t dice = (uint32_t)_i;
    Problem problem;
    for (int round = 0; round < 300; round++) {
        const Level *level = &editor.preview->level;
        const Change change = {
            .kind = (ChangeKind)roll(&dice, CHANGE_SET + 1),
            .spot = {roll(&dice, 6), roll(&dice, level->height < 6 ? level->height + 1 : 6)},
            .from = {roll(&dice, 5), roll(&dice, 4)},
            .tile = roll(&dice, 3) ? TILE_FLOOR : TILE_WALL,
            .name = round % 4 ? machines[roll(&dice, COUNT(machines))] : "bearing",
            .value = roll(&dice, 3) ? "7" : NULL};
        const bool has_agent = entity_at(level, change.spot, 0) != NO_ENTITY;
        int expected = count_placed(editor.preview);
        if (editor_change(&editor, change, &problem)) {
            expected += (change.kind == CHANGE_PLACE) - (change.kind == CHANGE_REMOVE && has_agent);
        }
        ck_assert_int_eq(count_placed(editor.preview), expected);
        ck_assert(editor.now.selected.entity == NO_ENTITY || editor_agent(&editor));
    }
    const int placed = count_placed(editor.preview);
    ck_assert(editor_leave(&editor, &problem));
    ck_assert_int_eq(count_placed(&editor.game->world), placed);

    ck_assert(editor_enter(&editor, &problem));
    ck_assert_uint_gt(editor.past_count, 50);
    while (editor.past_count > 0) {
        ck_assert(editor_undo(&editor, &problem));
    }
    ck_assert_str_eq(editor.now.text, map);
    editor_free(&editor);
}
END_TEST

void add_tests(TCase *tests)
{
    use_stage(tests);
    tcase_add_loop_test(tests, a_change_rewrites_only_what_it_must, 0, COUNT(cases));
    tcase_add_test(tests, marks_can_run_out);
    tcase_add_loop_test(tests, any_change_adds_or_removes_at_most_its_own_agent, 0, 8);
}
