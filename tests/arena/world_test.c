/* The world: paths, the grid, sight, walking and maps. */
#include "stage.h"

#include "host/savegame.h"
#include "world/paths.h"

#include <fsmrt_math.h>

enum { SIDE = 14, TILES = SIDE * SIDE };

static Terrain random_terrain(uint32_t *dice)
{
    char tiles[TILES];
    for (int i = 0; i < TILES; i++) {
        tiles[i] = i > 0 && fsmrt_random_i64(dice, 1, 100) <= 27 ? TILE_WALL : TILE_FLOOR;
    }
    return terrain_make(tiles, SIDE, SIDE, 1, 1);
}

/* The cost of one step, worked out apart from the product's graph; infinite if it is not allowed.
 */
static float step_cost(const Terrain *terrain, int from, int to)
{
    const int x = from % SIDE;
    const int y = from / SIDE;
    const int dx = to % SIDE - x;
    const int dy = to / SIDE - y;
    const bool allowed = dx * dx <= 1 && dy * dy <= 1 && terrain->tiles[to] == ' ' &&
                         terrain->tiles[from + dx] == ' ' && terrain->tiles[to - dx] == ' ';
    return allowed ? sqrtf((float)(dx * dx + dy * dy)) : INFINITY;
}

/* Bellman and Ford's algorithm, from tile 0. */
static void true_costs(const Terrain *terrain, float costs[TILES])
{
    for (int i = 0; i < TILES; i++) {
        costs[i] = i == 0 ? 0 : INFINITY;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int pair = 0; pair < TILES * TILES; pair++) {
            const float cost = costs[pair / TILES] + step_cost(terrain, pair / TILES, pair % TILES);
            changed |= cost < costs[pair % TILES];
            costs[pair % TILES] = fminf(cost, costs[pair % TILES]);
        }
    }
}

START_TEST(paths_are_shortest)
{
    uint32_t dice = (uint32_t)_i;
    Terrain terrain = random_terrain(&dice);
    const Graph graph = paths_graph(&terrain);
    Search search = {0};
    float costs[TILES];
    true_costs(&terrain, costs);
    for (uint32_t goal = 0; goal < TILES; goal++) {
        ck_assert(astar_find(&search, &graph, 0, goal) == (bool)isfinite(costs[goal]));
        const uint32_t end = search.path[search.length - 1];
        float walked = 0;
        for (size_t i = 1; i < search.length; i++) {
            walked += step_cost(&terrain, (int)search.path[i - 1], (int)search.path[i]);
        }
        ck_assert(search.path[0] == 0 && (end == goal || isinf(costs[goal])));
        ck_assert_float_eq_tol(walked, costs[end], 1e-3F);
    }
    astar_free(&search);
    terrain_free(&terrain);
}
END_TEST

/* A ring of ten stops, with a dear short cut from 0 to 5 and a cheap one from 1 to 4. */
static size_t ring_edges(const void *context, uint32_t from, Edge edges[ASTAR_MAX_EDGES])
{
    (void)context;
    edges[0] = (Edge){(from + 1) % 10, 1};
    edges[1] = from == 0 ? (Edge){5, 4.5F} : (Edge){4, 0.5F};
    return from <= 1 ? 2 : 1;
}

static float no_estimate(const void *context, uint32_t from, uint32_t to)
{
    (void)context, (void)from, (void)to;
    return 0;
}

START_TEST(the_search_needs_no_map)
{
    Search search = {0};
    ck_assert(astar_find(&search, &(Graph){NULL, 10, ring_edges, no_estimate}, 0, 5));
    ck_assert_uint_eq(search.length, 4);
    ck_assert_mem_eq(search.path, ((uint32_t[]){0, 1, 4, 5}), 4 * sizeof(uint32_t));
    ck_assert_float_eq(search.cost, 2.5F);
    astar_free(&search);
}
END_TEST

START_TEST(the_grid_finds_just_the_points_in_the_circle)
{
    enum { POINTS = 400 };
    uint32_t dice = 1;
    GridPoint points[POINTS];
    Grid grid = grid_make(50, 30, POINTS);
    for (uint32_t i = 0; i < POINTS; i++) {
        const float x = fsmrt_random_f32(&dice, -5, 55);
        points[i] = (GridPoint){{x, fsmrt_random_f32(&dice, -5, 35)}, i, 1 + i % 3};
        grid_add(&grid, points[i]);
    }
    grid_sort(&grid);
    for (uint32_t i = 0; i < POINTS; i++) {
        const float radius = (float)(i % 20);
        int balance[POINTS] = {0};
        GridSearch search = grid_search(&grid, points[i].position, radius, 2);
        for (const GridPoint *point; (point = grid_next(&search));) {
            balance[point->id]++;
        }
        for (uint32_t j = 0; j < POINTS; j++) {
            balance[j] -=
                j % 3 > 0 && vec_distance(points[i].position, points[j].position) <= radius;
        }
        ck_assert_mem_eq(balance, ((int[POINTS]){0}), sizeof balance);
    }
    grid_free(&grid);
}
END_TEST

START_TEST(walls_and_the_cone_limit_sight_but_glass_does_not)
{
    World *world = stage_usual("stealth", "guard G\nmap\n"
                                          ".......\n"
                                          "....#..\n"
                                          "..G.=..\n"
                                          ".......\n");
    const Agent *eye = the(world, "guard");
    ck_assert(agent_perceives(eye, tile_centre(6, 2), IN_VIEW));
    ck_assert(!terrain_is_clear(&world->terrain, eye->position, tile_centre(6, 2), FOR_FEET));
    ck_assert(!agent_perceives(eye, tile_centre(6, 0), IN_LINE));
    ck_assert(agent_perceives(eye, tile_centre(6, 0), THROUGH_WALLS));
    ck_assert(agent_perceives(eye, tile_centre(0, 2), IN_LINE));
    ck_assert(!agent_perceives(eye, tile_centre(0, 2), IN_VIEW));
    ck_assert(!agent_perceives(eye, tile_centre(3, 3), IN_VIEW));
    ck_assert_float_eq_tol(agent_feel(eye, 0, 9), 1.5F, 1e-4F);
}
END_TEST

static Vec after_walking(uint32_t rate)
{
    World *world =
        stage("stealth", "bot B\nmap\nB..#....\n...#.##.\n.....#..\n", (Setup){.rate = 1});
    Agent *walker = the(world, "bot");
    agent_go_to(walker, tile_centre(6, 2));
    for (uint32_t i = 0; i < 4 * rate; i++) {
        agent_travel(walker, 2.5F, 1 / (float)rate);
        ck_assert(terrain_is_open(&world->terrain, walker->position));
    }
    ck_assert_float_gt(walker->position.x, 6);
    return walker->position;
}

START_TEST(a_walk_ends_in_one_place_at_any_frame_rate)
{
    ck_assert_float_lt(vec_distance(after_walking(2), after_walking(240)), 0.02F);
}
END_TEST

static const char *const same_maps[] = {
    "\xEF\xBB\xBFtitle T\r\nguard a b patrols=true\r\nmap\r\n#####\r\n#a.b#\r\n#....\r\n",
    "title T\rguard a b patrols=true\rmap\r#####\r#a.b#\r#....",
    "title T \t\n\n  guard\ta  b patrols = true  // \u00E0\nmap \n\n#####  \n#a b#\t\n#\n\n  \n",
};

START_TEST(untidy_maps_load_like_a_clean_one)
{
    World *world =
        stage_usual("stealth", "title T\nguard a b patrols=true\nmap\n#####\n#a.b#\n#....\n");
    run_for(world, 3);
    const uint64_t clean = savegame_checksum(world);
    world = stage_usual("stealth", same_maps[_i]);
    run_for(world, 3);
    ck_assert_uint_eq(savegame_checksum(world), clean);
    ck_assert_str_eq(world->level.title, "T");
    ck_assert_int_eq(world->level.height, 3);
    ck_assert_mem_eq(world->level.tiles, "######   ##    ", 15);
}
END_TEST

START_TEST(a_map_sets_fields_of_every_type)
{
    World *world = stage_usual("stealth", "soldier S role=Role.Sentry reaction=1.5s health=70 "
                                          "post_bearing=-22.5 Combat.ammo=2\nmap\nS.S");
    const Agent *second = nth(world, "soldier", 1);
    ck_assert_float_eq(field_of(second, "role"), 2);
    ck_assert_float_eq(field_of(second, "reaction"), 1500);
    ck_assert_float_eq(field_of(second, "health"), 70);
    ck_assert_float_eq(field_of(second, "post_bearing"), -22.5F);
    ck_assert_float_eq(field_of(second, "Combat.ammo"), 2);
    ck_assert_float_eq(second->position.x, 2.5F);
}
END_TEST

static const char *const bad_maps[][2] = {
    {"", ":1:1: error: the file ends without a line 'map'"},
    {"####\n", ":1:1: error: expected a machine's name"},
    {"map\n\n", ":2:1: error: the map has no tiles"},
    {"map ##", ":1:5: error: the tiles start on the next line"},
    {"map\n#?#", ":2:2: error: unknown tile"},
    {"map\n#\t#", ":2:2: error: a tab"},
    {"\r\n gaurd G\r\nmap\r\nG", ":2:2: error: stealth has no machine 'gaurd'; it has intruder,"},
    {"guard G patrol=true\nmap\nG", ":1:9: error: guard has no field 'patrol'; it has me, patrols"},
    {"guard G patrols=1\nmap\nG",
     ":1:17: error: '1' is no value for patrols; expected false or true"},
    {"guard G me=0\nmap\nG", ":1:12: error: a map cannot set me"},
    {"guard G patrols=\nmap\nG", ":1:17: error: expected a value"},
    {"guard =1\nmap\nG", ":1:7: error: expected a field"},
    {"guard\xC2\xA0G\nmap\nG", ":1:6: error: this character is not ASCII"},
    {"guard GG\nmap\nG", ":1:7: error: expected a mark"},
    {"guard\nmap\nG", ":1:6: error: expected a mark"},
    {"guard G H\nmap\nG", ":1:9: error: no tile is marked 'H'"},
    {"guard G post_bearing=1,5\nmap\nG", ":1:22: error: '1,5' is no value"},
    {"guard G post_bearing=nan\nmap\nG", ":1:22: error: 'nan' is no value"},
    {"soldier S health=101\nmap\nS", ":1:18: error: health must be from 0 to 100"},
    {"soldier S health=1.5\nmap\nS", "expected a whole number"},
    {"soldier S reaction=400\nmap\nS", "expected a time"},
    {"soldier S role=Cook\nmap\nS", "expected Scout or Support or Sentry"},
    {"a\x1b[2J G\nmap\nG", "no machine 'a?[2J'"},
};

START_TEST(a_bad_map_gets_a_located_error)
{
    const char *message = refusal("stealth", bad_maps[_i][0]);
    ck_assert_contains(message, "test.map:");
    ck_assert_contains(message, bad_maps[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    use_stage(tests);
    tcase_add_loop_test(tests, paths_are_shortest, 0, 12);
    tcase_add_test(tests, the_search_needs_no_map);
    tcase_add_test(tests, the_grid_finds_just_the_points_in_the_circle);
    tcase_add_test(tests, walls_and_the_cone_limit_sight_but_glass_does_not);
    tcase_add_test(tests, a_walk_ends_in_one_place_at_any_frame_rate);
    tcase_add_loop_test(tests, untidy_maps_load_like_a_clean_one, 0, COUNT(same_maps));
    tcase_add_test(tests, a_map_sets_fields_of_every_type);
    tcase_add_loop_test(tests, a_bad_map_gets_a_located_error, 0, COUNT(bad_maps));
}
