/* How guards, soldiers, the bot and items behave. The tests play the intruder through the same
 * interface as the keyboard and the autopilot. */
#include "stage.h"

#include "stealth/kinds.h"

/* The most changes of state that a soldier may make in any one second: enough to go from its
 * routine to a fight by way of a glance, a start and a rush. */
enum { MOST_CHANGES = 5 };

#define FRAME (1.0F / 60)

static Command command;

static Command scripted_command(void *context, const Agent *agent)
{
    (void)context, (void)agent;
    return command;
}

static Agent *take_over(World *world)
{
    static const Controller script = {scripted_command, NULL};
    command = (Command){0};
    the(world, "intruder")->controller = &script;
    return the(world, "intruder");
}

/* The intruder starts in a cell of its own, where it is neither seen nor heard. */
#define HALL(top, middle)             \
    "intruder I\nmap\n"               \
    "I#.........................#.\n" \
    "##" top "#.\n"                   \
    ".........................##..\n" \
    ".." middle "..\n"                \
    ".............................\n" \
    "..........##.................\n" \
    "..........##................+\n" \
    ".............................\n"
#define EMPTY "........................."

START_TEST(the_guard_sees_follows_loses_searches_and_resumes)
{
    const bool patrols = _i == 0;
    World *world = stage_usual(
        "stealth", patrols ? "guard a b c patrols=true\n" HALL(EMPTY, "..a...b.................c")
                           : "guard b\n" HALL(EMPTY, "......b.................."));
    Agent *thief = take_over(world);
    const Agent *watcher = the(world, "guard");
    ck_assert(is_in(watcher, "Idle"));
    wait_for(watcher, patrols ? "Patrol" : "Guard", 1.1F);
    while (patrols && (field_of(watcher, "waypoint") < 2 || !is_in(watcher, "Walk"))) {
        world_tick(world);
    }

    thief->position = vec_add(watcher->position, (Vec){-3, 0});
    run_for(world, 0.4F);
    ck_assert_msg(is_in(watcher, "OnDuty"), "it saw behind itself");
    thief->position = vec_add(watcher->position, (Vec){6, 0});
    wait_for(watcher, "Follow", 0.3F);
    wait_for(watcher, "Combat", 2);
    ck_assert_float_lt(agent_distance(watcher, thief), 1.3F);
    run_for(world, 0.6F);
    ck_assert_float_lt(field_of(thief, "health"), 100);

    const Vec last_seen = thief->position = vec_add(thief->position, (Vec){4, 0});
    wait_for(watcher, "Follow", 0.4F);
    thief->position = thief->home;
    wait_for(watcher, "Goto", 0.4F);
    wait_for(watcher, "Search", 2);
    ck_assert_float_lt(vec_distance(watcher->position, last_seen), 0.1F);
    ck_assert_float_eq_tol(wait_for(watcher, patrols ? "Patrol" : "Guard", 7), 6, 2 * FRAME);
    ck_assert_float_lt(vec_distance(watcher->goal, tile_centre(patrols ? 26 : 8, 3)), 0.01F);
}
END_TEST

START_TEST(a_guard_that_is_shot_gets_up_and_hunts)
{
    World *world = stage_usual("stealth", "guard G\n" HALL(EMPTY, "......G.................."));
    const Agent *watcher = the(world, "guard");
    Agent *thief = take_over(world);
    run_for(world, 1.5F);
    const Vec ambush = thief->position = vec_add(watcher->position, (Vec){-5, 0});
    command.fire = true;
    wait_for(watcher, "Stunned", 2);
    command.fire = false;
    thief->position = thief->home;
    ck_assert_float_eq_tol(wait_for(watcher, "Goto", 5), 4, 2 * FRAME);
    wait_for(watcher, "Search", 2);
    ck_assert_float_lt(vec_distance(watcher->position, ambush), 0.1F);
    wait_for(watcher, "Guard", 7);
}
END_TEST

#define LONE(role) "soldier S role=" role "\n" HALL(EMPTY, "........S................")

/* Puts the intruder behind the soldier, where it is heard but not seen. */
static Agent *creep_up(World *world, float distance)
{
    Agent *thief = take_over(world);
    run_for(world, 0.5F);
    thief->position = vec_add(the(world, "soldier")->position, (Vec){-distance, 0});
    thief->facing = (Vec){-1, 0};
    thief->hidden = true;
    return thief;
}

START_TEST(one_footstep_earns_only_a_glance)
{
    World *world = stage_usual("stealth", LONE("Sentry"));
    const Agent *sentry = the(world, "soldier");
    creep_up(world, 1);
    command = (Command){.toward = {0, 9}, .run = true};
    wait_for(sentry, "Curious", 0.4F);
    command = (Command){0};
    ck_assert_float_gt(field_of(sentry, "awareness"), 10);
    for (int i = 0; i < 300; i++) {
        world_tick(world);
        ck_assert(is_in(sentry, "Calm"));
    }
    ck_assert(is_in(sentry, "Routine"));
    ck_assert_float_eq(field_of(sentry, "awareness"), 0);
}
END_TEST

START_TEST(the_same_noises_alert_only_if_they_come_quickly)
{
    const float gap = _i == 0 ? 0.3F : 3;
    World *world = stage_usual("stealth", LONE("Sentry"));
    const Agent *thief = creep_up(world, 2);
    for (int i = 0; i < 5; i++) {
        noise_make(thief, 28, 7, TAG_SOLDIER);
        run_for(world, gap);
    }
    ck_assert(is_in(the(world, "soldier"), "Alert") == (_i == 0));
}
END_TEST

START_TEST(a_shot_alerts_and_each_role_responds_in_its_way)
{
    World *world =
        stage("stealth",
              "soldier S role=Sentry\nsoldier U role=Support\nsoldier C role=Scout\n" HALL(
                  ".....................U..C", "...........S............."),
              (Setup){.seed = (uint32_t)_i, .rate = 60});
    const Agent *sentry = nth(world, "soldier", 0);
    const Agent *support = nth(world, "soldier", 1);
    const Agent *scout = nth(world, "soldier", 2);
    const Agent *thief = creep_up(world, 11);
    command.fire = true;
    world_tick(world);
    command.fire = false;
    ck_assert_msg(agent_distance(scout, thief) > 20, "the scout must be out of earshot");
    ck_assert(is_in(sentry, "Startled"));
    ck_assert_msg(is_in(scout, "Calm") && world->mailbox.count > 0,
                  "the sentry's call is on its way");
    world_tick(world);
    ck_assert(is_in(support, "Startled") && is_in(scout, "Startled"));

    ck_assert_float_eq_tol(wait_for(scout, "Rush", 1), 0.4F, 2 * FRAME);
    ck_assert(is_in(support, "Advance") && is_in(sentry, "Hold"));
    const float miss = vec_distance(scout->goal, thief->position);
    ck_assert(miss > 1 && miss <= 3.01F);
    ck_assert_float_gt(vec_distance(support->goal, thief->position), 2);
    wait_for(scout, "Scan", 10);
    ck_assert_float_eq(vec_distance(sentry->position, sentry->home), 0);
    wait_for(scout, "Calm", 10);
}
END_TEST

/* Stands in front of the soldier until its reaction time has passed. */
static Agent *confront(World *world, float distance)
{
    Agent *thief = take_over(world);
    thief->position = vec_add(the(world, "soldier")->position, (Vec){distance, 0});
    ck_assert_float_eq_tol(wait_for(the(world, "soldier"), "Combat", 1), 0.4F, 2 * FRAME);
    return thief;
}

START_TEST(each_role_fights_in_its_way)
{
    static const char *const maps[] = {LONE("Scout"), LONE("Support"), LONE("Sentry")};
    static const char *const moves[] = {"Flank", "TakeCover", "Reload"};
    World *world = stage_usual("stealth", maps[_i]);
    const Agent *fighter = the(world, "soldier");
    const Agent *thief = confront(world, 7);
    wait_for(fighter, moves[_i], 5);
    if (_i == 0) {
        wait_for(fighter, "Engage", 5);
        ck_assert_float_gt(fabsf(fighter->position.y - fighter->home.y), 1.5F);
        ck_assert(agent_perceives(fighter, thief->position, IN_VIEW));
    } else if (_i == 1) {
        wait_for(fighter, "Reload", 5);
        ck_assert(!agent_perceives(thief, fighter->position, IN_LINE));
    } else {
        ck_assert_float_eq(field_of(fighter, "Combat.ammo"), 0);
        ck_assert_float_lt(field_of(thief, "health"), 100);
        wait_for(fighter, "Engage", 2);
        ck_assert_float_eq(field_of(fighter, "Combat.ammo"), 6);
    }
}
END_TEST

START_TEST(a_wounded_soldier_backs_away_and_heals)
{
    World *world =
        stage_usual("stealth", "intruder I\nsoldier S role=Sentry post_bearing=180\nmap\n"
                               "I#......S..............+\n");
    Agent *fighter = the(world, "soldier");
    fighter->facing = (Vec){-1, 0};
    Agent *thief = confront(world, -2);
    agent_tell(fighter, "hit", (float[]){70, thief->position.x, thief->position.y}, 3);
    wait_for(fighter, "Retreat", 1);

    /* The station is behind it, and the enemy keeps up. */
    for (int i = 0; i < 180; i++) {
        thief->position = vec_add(fighter->position, (Vec){-2, 0});
        world_tick(world);
        ck_assert_float_lt(fighter->facing.x, -0.9F);
    }
    ck_assert_float_gt(fighter->position.x, fighter->home.x + 4);
    thief->position = thief->home;
    wait_for(fighter, "Heal", 8);
    ck_assert_float_lt(vec_distance(fighter->position, world->terrain.stations[0]), 0.1F);
    wait_for(fighter, "Alert", 6);
    ck_assert_float_eq(field_of(fighter, "health"), 100);
}
END_TEST

/* Every action changes the soldier's body or makes an effect; dead.script checks the calls
 * themselves. */
START_TEST(a_dead_soldier_does_nothing)
{
    World *world = stage_usual("stealth", LONE("Scout"));
    Agent *fallen = the(world, "soldier");
    const Agent *thief = confront(world, 3);
    command.fire = true;
    wait_for(fallen, "Dead", 10);
    command.fire = false;

    unsigned char body[sizeof *fallen];
    memcpy(body, fallen, sizeof body);
    const uint64_t transitions = fallen->species->transitions;
    noise_make(thief, 200, 20, TAG_SOLDIER);
    noise_call(thief, thief->position, 20, TAG_SOLDIER);
    agent_tell(fallen, "hit", (float[]){1, 0, 0}, 3);
    const uint64_t effects = world->effect_count;
    run_for(world, 20);
    ck_assert_mem_eq(body, fallen, sizeof body);
    ck_assert_uint_eq(world->effect_count, effects);
    ck_assert_uint_eq(fallen->species->transitions, transitions);
}
END_TEST

typedef struct Changes {
    uint64_t times[MOST_CHANGES]; /* of the last few, as a ring */
    unsigned state;
    unsigned count;
} Changes;

static void note_change(Changes *changes, const Agent *agent)
{
    const unsigned state = fsmrt_current(agent->kind->machine, agent->mind);
    const uint64_t time = world_time(agent->world);
    if (state != changes->state) {
        uint64_t *oldest = &changes->times[changes->count % MOST_CHANGES];
        ck_assert_msg(changes->count < MOST_CHANGES || time - *oldest >= 1000,
                      "soldier %u dithers at %g s", agent->handle.index, (double)now(agent->world));
        *oldest = time;
        changes->count++;
        changes->state = state;
    }
}

START_TEST(a_flickering_enemy_does_not_make_a_soldier_dither)
{
    World *world = stage_usual("stealth", _i % 2 ? LONE("Scout") : LONE("Support"));
    const Agent *fighter = the(world, "soldier");
    Agent *thief = confront(world, 5);
    const uint32_t period = 2 + 9 * (uint32_t)_i; /* frames */
    Changes changes = {0};
    while (now(world) < 20) {
        const bool is_near = world->ticks / period % 2;
        const Vec place = vec_add(fighter->position, (Vec){is_near ? 2 : 5, 0});
        thief->position = terrain_is_open(&world->terrain, place) ? place : thief->position;
        thief->hidden = world->ticks / period % 3 == 0;
        set_field(thief, "health", 100);
        world_tick(world);
        note_change(&changes, fighter);
    }
    ck_assert_uint_gt(changes.count, 2);
}
END_TEST

START_TEST(faint_noises_prolong_a_glance)
{
    World *world = stage_usual("stealth", LONE("Sentry"));
    const Agent *thief = creep_up(world, 2);
    for (int i = 0; i < 300; i++) {
        if (i % 42 == 0) {
            noise_make(thief, 14, 3.5F, TAG_SOLDIER);
        }
        world_tick(world);
        ck_assert(is_in(the(world, "soldier"), "Curious"));
    }
}
END_TEST

START_TEST(no_soldier_dithers_and_nobody_enters_a_wall)
{
    World *world = stage("stealth", NULL, (Setup){.seed = (uint32_t)_i, .rate = 60});
    Changes changes[5] = {0};
    while (now(world) < 180) {
        world_tick(world);
        for (unsigned i = 0; i < COUNT(changes); i++) {
            note_change(&changes[i], nth(world, "soldier", i));
        }
        for (uint32_t i = 0; i < world->pool.count; i++) {
            if (!terrain_is_open(&world->terrain, world_agent_at(world, i)->position)) {
                ck_abort_msg("agent %u is in a wall at %g s", i, (double)now(world));
            }
        }
    }
    ck_assert_uint_gt(changes[0].count, 20);
    ck_assert_uint_eq(world->troubles, 0);
}
END_TEST

START_TEST(the_barracks_replaces_a_dead_soldier)
{
    World *world = stage_usual("stealth", "barracks S shift=5s\n" LONE("Sentry"));
    const fsmrt_handle fallen = the(world, "soldier")->handle;
    agent_tell(the(world, "soldier"), "hit", (float[]){100, 0, 0}, 3);
    run_for(world, 4.9F);
    ck_assert(is_in(the(world, "soldier"), "Dead"));
    run_for(world, 0.2F);
    ck_assert_ptr_null(world_agent(world, fallen));
    ck_assert(is_in(the(world, "soldier"), "Calm"));
    ck_assert_float_eq(field_of(the(world, "soldier"), "role"), 2);
}
END_TEST

START_TEST(the_bot_gives_up_after_30_seconds)
{
    World *world = stage_usual("stealth", "bot B\nitem i\nmap\nB..===\n...=i=\n...===\n");
    const Agent *collector = the(world, "bot");
    wait_for(collector, "Fetch", FRAME);
    ck_assert_float_eq_tol(wait_for(collector, "GiveUp", 31), 30, 1.5F * FRAME);
    wait_for(collector, "Roam", 2);
    for (int i = 0; i < 300; i++) {
        world_tick(world);
        ck_assert(is_in(collector, "Roam"));
    }
    ck_assert(is_in(the(world, "item"), "Available"));
}
END_TEST

START_TEST(an_item_is_taken_and_returns_after_20_seconds)
{
    World *world = stage_usual("stealth", "bot B\nitem i\nmap\ni#B....i.......i\n");
    const Agent *collector = the(world, "bot");
    const Agent *nearest_in_sight = nth(world, "item", 1);
    wait_for(nearest_in_sight, "Taken", 3);
    ck_assert_float_lt(agent_distance(collector, nearest_in_sight), 0.7F);
    ck_assert_float_eq(field_of(collector, "collected"), 1);
    world_despawn(the(world, "bot"));
    ck_assert_float_eq_tol(wait_for(nearest_in_sight, "Available", 21), 20, 1.5F * FRAME);
}
END_TEST

START_TEST(the_autopilot_steals_and_hands_over)
{
    World *world = stage_usual("stealth", "intruder I\nitem i\nmap\nI.#..\n..#.i\n.....\n");
    wait_for(the(world, "item"), "Taken", 6);
    ck_assert_float_eq(field_of(the(world, "intruder"), "loot"), 1);

    Agent *thief = take_over(world);
    thief->position = tile_centre(0, 2);
    command = (Command){.toward = {9, 0}};
    run_for(world, 1);
    ck_assert_float_eq_tol(thief->position.x, 0.5F + 2.2F, 0.01F);
}
END_TEST

void add_tests(TCase *tests)
{
    use_stage(tests);
    tcase_add_loop_test(tests, the_guard_sees_follows_loses_searches_and_resumes, 0, 2);
    tcase_add_test(tests, a_guard_that_is_shot_gets_up_and_hunts);
    tcase_add_test(tests, one_footstep_earns_only_a_glance);
    tcase_add_loop_test(tests, the_same_noises_alert_only_if_they_come_quickly, 0, 2);
    tcase_add_loop_test(tests, a_shot_alerts_and_each_role_responds_in_its_way, 0, 8);
    tcase_add_loop_test(tests, each_role_fights_in_its_way, 0, 3);
    tcase_add_test(tests, a_wounded_soldier_backs_away_and_heals);
    tcase_add_test(tests, a_dead_soldier_does_nothing);
    tcase_add_loop_test(tests, a_flickering_enemy_does_not_make_a_soldier_dither, 0, 6);
    tcase_add_test(tests, faint_noises_prolong_a_glance);
    tcase_add_loop_test(tests, no_soldier_dithers_and_nobody_enters_a_wall, 0, 6);
    tcase_add_test(tests, the_barracks_replaces_a_dead_soldier);
    tcase_add_test(tests, the_bot_gives_up_after_30_seconds);
    tcase_add_test(tests, an_item_is_taken_and_returns_after_20_seconds);
    tcase_add_test(tests, the_autopilot_steals_and_hands_over);
}
