/* How the puppy and the ball behave, loaded as the plugins that they are. */
#include "stage.h"

#include "yard/yard.h"

#include <stdlib.h>

#define YARD                                                            \
    "\nmap\n"                                                           \
    "......................O...................\n.\n.\n.\n.\n.\n.\n.\n" \
    "#..............P.........................#\n"                      \
    "##########################################\n"

/* In tiles. */
static const float BOUNCE_TOLERANCE = 0.001F;

enum { SAMPLES = 70 }; /* ten a second, when both rates have a frame */

static void drop(uint32_t rate, Vec places[SAMPLES])
{
    World *world = stage("yard", "ball O" YARD, (Setup){.rate = rate});
    Agent *toy = the(world, "ball");
    agent_tell(toy, "kick", (float[]){2, 3}, 2);
    for (int i = 0; i < SAMPLES; i++) {
        run_for(world, 0.1F);
        places[i] = (Vec){toy->position.x, yard_height(toy)};
    }
    ck_assert(is_in(toy, "Resting"));
}

START_TEST(the_bounce_is_the_same_at_30_and_240_frames_a_second)
{
    Vec slow[SAMPLES];
    Vec fast[SAMPLES];
    int bounces = 0;
    drop(30, slow);
    drop(240, fast);
    for (int i = 2; i < SAMPLES; i++) {
        ck_assert_float_eq_tol(slow[i].y, fast[i].y, BOUNCE_TOLERANCE);
        ck_assert_float_eq_tol(slow[i].x, fast[i].x, 30 * BOUNCE_TOLERANCE);
        bounces += slow[i - 1].y > slow[i - 2].y && slow[i - 1].y > slow[i].y;
    }
    ck_assert_int_ge(bounces, 5);
}
END_TEST

START_TEST(the_ball_squashes_and_each_bounce_is_damped)
{
    World *world = stage("yard", "ball O damping=0.5" YARD, (Setup){.rate = 500});
    const Agent *toy = the(world, "ball");
    const float height = yard_height(toy);
    ck_assert_float_eq_tol(wait_for(toy, "Squashed", 1), sqrtf(2 * height / 30), 0.003F);
    ck_assert_int_eq(agent_mood(toy).pose, POSE_LOW);
    wait_for(toy, "Flying", 0.1F);
    float top = 0;
    while (is_in(toy, "Flying")) {
        top = fmaxf(top, yard_height(toy));
        world_tick(world);
    }
    ck_assert_float_eq_tol(top, height * 0.5F * 0.5F, 0.01F);
}
END_TEST

START_TEST(the_puppy_faces_where_it_runs_and_sits_when_bored)
{
    World *world = stage_usual("yard", "puppy P" YARD);
    const Agent *pet = the(world, "puppy");
    bool went[2] = {false, false};
    while (!is_in(pet, "Sit") && now(world) < 20) {
        const float before = pet->position.x;
        world_tick(world);
        ck_assert_float_ge((pet->position.x - before) * pet->facing.x, 0);
        went[pet->facing.x > 0] = true;
    }
    ck_assert(is_in(pet, "Sit") && went[0] && went[1]);
    ck_assert_float_eq_tol(field_of(pet, "boredom"), 90, 0.3F);
    const Vec seat = pet->position;
    run_for(world, 10);
    ck_assert_float_eq(vec_distance(pet->position, seat), 0);
}
END_TEST

START_TEST(a_poke_or_a_bump_interrupts_and_it_jumps_away)
{
    const float side = _i % 2 ? 1 : -1;
    World *world =
        stage_usual("yard", _i < 4 ? "puppy P boredom=95" YARD : "puppy P boredom=0" YARD);
    Agent *pet = the(world, "puppy");
    wait_for(pet, _i < 4 ? "Sit" : "Excited", 1);
    const float before = pet->position.x;
    agent_tell(pet, _i % 4 < 2 ? "poke" : "bump", (float[]){before + side}, 1);
    ck_assert(is_in(pet, "Startled"));
    run_for(world, 0.3F);
    ck_assert_float_gt(yard_height(pet), 1);
    ck_assert_float_lt((pet->position.x - before) * side, -2);
    wait_for(pet, "Playing", 1);
}
END_TEST

START_TEST(headbutts_send_the_ball_off_and_excite_the_puppy)
{
    World *world = stage_usual("yard", "puppy P boredom=10\nball O" YARD);
    const Agent *pet = the(world, "puppy");
    const Agent *toy = the(world, "ball");
    wait_for(pet, "Headbutt", 8);
    ck_assert(is_in(toy, "Flying"));
    ck_assert_float_gt(toy->velocity.x * pet->facing.x, 4);
    wait_for(pet, "Excited", 1);
    run_for(world, 0.3F);
    ck_assert_float_gt(yard_height(pet), 1);
}
END_TEST

START_TEST(the_greater_need_wins)
{
    static const struct {
        const char *level, *choice;
    } cases[] = {
        {"puppy P boredom=60 tiredness=60\nball O" YARD, "Chase"},
        {"puppy P boredom=20 tiredness=90\nball O" YARD, "Nap"},
        {"puppy P boredom=60 tiredness=60" YARD, "Nap"},
    };
    wait_for(the(stage_usual("yard", cases[_i].level), "puppy"), cases[_i].choice, 2.1F);
}
END_TEST

START_TEST(the_bee_rouses_a_sitting_puppy)
{
    const Agent *pet = the(stage_usual("yard", NULL), "puppy");
    wait_for(pet, "Sit", 60);
    wait_for(pet, "Startled", 10);
}
END_TEST

/* The puppy comes first in the map, and the two scenes' tags must not be taken for each other's. */
START_TEST(plugins_play_in_every_scene)
{
    static const char *const casts[][2] = {{"stealth", "intruder"}, {"reef", "hero"}};
    char *map = format_text("puppy P\nball O\n%s L\nmap\n"
                            "L#............................\n"
                            "##............................\n"
                            "#.....P.............O........#\n"
                            "%s\n",
                            casts[_i][1], _i == 0 ? "." : "##############################");
    World *world = stage(casts[_i][0], map, (Setup){.seed = 1, .rate = 60, .agents = 1});
    free(map);
    const Agent *pet = the(world, "puppy");
    ck_assert_ptr_eq(world_agent(world, world->lead), the(world, casts[_i][1]));
    wait_for(pet, "Headbutt", 10);
    ck_assert_ptr_eq(agent_find(pet, pet->target), the(world, "ball"));
    ck_assert(is_in(the(world, "ball"), "Flying"));
    wait_for(pet, "Wander", 5);
    ck_assert_int_eq((int)pet->position.y, 2);
}
END_TEST

void add_tests(TCase *tests)
{
    use_stage(tests);
    tcase_add_test(tests, the_bounce_is_the_same_at_30_and_240_frames_a_second);
    tcase_add_test(tests, the_ball_squashes_and_each_bounce_is_damped);
    tcase_add_test(tests, the_puppy_faces_where_it_runs_and_sits_when_bored);
    tcase_add_loop_test(tests, a_poke_or_a_bump_interrupts_and_it_jumps_away, 0, 6);
    tcase_add_test(tests, headbutts_send_the_ball_off_and_excite_the_puppy);
    tcase_add_loop_test(tests, the_greater_need_wins, 0, 3);
    tcase_add_test(tests, the_bee_rouses_a_sitting_puppy);
    tcase_add_loop_test(tests, plugins_play_in_every_scene, 0, 2);
}
