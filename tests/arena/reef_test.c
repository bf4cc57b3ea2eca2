/* How fish behave, and what zones cost. */
#include "stage.h"

#include "reef/reef.h"

#define WATER "................................................................\n"

/* Four zones wide. The hero, if the map has one, is walled in at the left. */
static World *tank(const char *entities, const char *row)
{
    static char map[2048];
    snprintf(map, sizeof map, "%s\nmap\nH#\n##\n" WATER WATER WATER "%s\n" WATER WATER WATER WATER,
             entities, row);
    return stage("reef", map, (Setup){.seed = 1, .rate = 60, .agents = 1});
}

START_TEST(frozen_fish_cost_no_ticks)
{
    World *world = tank("hero H\nprey a\nprey z",
                        "....a.............................z.z.z.z.z.z.z.z.z.z...........");
    const Agent *far = nth(world, "prey", 1);
    const Vec start = far->position;
    run_for(world, 2);
    ck_assert_uint_eq(world->pool.count, 12);
    ck_assert_uint_eq(world->agent_ticks, 2 * (uint64_t)world->ticks);
    ck_assert(world_is_frozen(far));
    ck_assert_float_eq(vec_distance(far->position, start), 0);

    /* It wakes owing no time, so it does not leap. */
    the(world, "hero")->position = tile_centre(30, 3);
    world_tick(world);
    ck_assert_float_eq_tol(vec_distance(far->position, start), 0.035F, 0.01F);
}
END_TEST

START_TEST(a_fish_freezes_at_a_border_unless_it_is_chasing)
{
    World *world = tank("hero H\npredator P\nprey f", "..............P....f............");
    Agent *hunter = the(world, "predator");
    Agent *meal = the(world, "prey");
    hunter->facing = (Vec){1, 0};
    ck_assert(world_is_frozen(meal));
    wait_for(hunter, "Chase", 0.5F);
    wait_for(hunter, "Digest", 2);
    ck_assert_float_gt(hunter->position.x, ZONE_WIDTH + 1);
    ck_assert_ptr_null(nth(world, "prey", 0));
    ck_assert(world_is_frozen(hunter));
}
END_TEST

START_TEST(prey_flee_and_a_predator_loses_interest)
{
    World *world = tank("predator P\nprey f", "......P..f......................");
    Agent *hunter = the(world, "predator");
    Agent *meal = the(world, "prey");
    hunter->facing = (Vec){1, 0};
    meal->facing = (Vec){0, 1};
    set_field(meal, "pace", 2.4F);
    wait_for(meal, "Flee", 0.1F);
    wait_for(hunter, "Chase", 0.5F);
    ck_assert_float_gt(meal->facing.x, 0.5F);
    ck_assert_float_eq_tol(wait_for(hunter, "Bored", 4), 3, 0.03F);
    wait_for(meal, "School", 3);
}
END_TEST

START_TEST(a_predator_attacks_the_hero_for_a_limited_time)
{
    World *world = tank("hero h\npredator P", "..P....h........................");
    Agent *hunter = the(world, "predator");
    hunter->facing = (Vec){1, 0};
    wait_for(hunter, "Attack", 0.5F);
    ck_assert_float_eq_tol(wait_for(hunter, "Bored", 4), 3, 0.03F);

    /* It then leaves him alone for a while, however near he is. */
    Agent *lead = the(world, "hero");
    const float gave_up = now(world);
    while (!is_in(hunter, "Attack") && now(world) < 20) {
        hunter->position = tile_centre(10, 5);
        lead->position = tile_centre(14, 5);
        world_tick(world);
    }
    ck_assert_float_eq_tol(now(world) - gave_up, 8.4F, 0.05F);
}
END_TEST

START_TEST(a_wounded_predator_flees_until_it_has_healed)
{
    World *world = tank("hero h\npredator P", "......h.....P...................");
    Agent *hunter = the(world, "predator");
    Agent *lead = the(world, "hero");
    hunter->facing = (Vec){-1, 0};
    wait_for(lead, "Shell", 2);
    ck_assert(is_in(hunter, "Attack") && agent_touches(hunter, lead));
    ck_assert_float_eq_tol(wait_for(hunter, "Flee", 2), 1, 0.03F);
    wait_for(hunter, "Drift", 8);
    ck_assert_float_gt(agent_distance(hunter, lead), hunter->kind->sight);

    hunter->position = tile_centre(10, 5);
    lead->position = tile_centre(13, 5);
    wait_for(hunter, "Flee", 0.1F);
    while (!is_in(hunter, "Attack") && now(world) < 30) {
        hunter->position = tile_centre(10, 5);
        lead->position = tile_centre(14, 5);
        world_tick(world);
    }
    ck_assert(now(world) > 13 && now(world) < 17);
}
END_TEST

START_TEST(a_fish_turns_until_its_way_is_clear)
{
    World *world = tank("prey f", "..........f.....#...............");
    Agent *fish = the(world, "prey");
    fish->facing = (Vec){1, 0};
    wait_for(fish, "Turning", 3);
    ck_assert_float_eq_tol(fish->position.x, 16 - fish->kind->ray, 0.1F);
    wait_for(fish, "Clear", 1);
    ck_assert_float_eq(agent_feel(fish, 0, fish->kind->ray), fish->kind->ray);
    ck_assert_float_gt(fabsf(fish->facing.y), 0.2F);
}
END_TEST

START_TEST(fish_hatch_at_random_places_and_headings)
{
    World *world = stage_usual("reef", NULL);
    unsigned quarters[4] = {0};
    bool zones[16] = {0};
    ck_assert_uint_eq(world->pool.count, 130);
    for (unsigned i = 0; nth(world, "prey", i); i++) {
        const Agent *fish = nth(world, "prey", i);
        quarters[(fish->facing.x > 0) * 2 + (fish->facing.y > 0)]++;
        zones[world_zone(world, fish->position)] = true;
    }
    ck_assert(quarters[0] > 15 && quarters[1] > 15 && quarters[2] > 15 && quarters[3] > 15);
    ck_assert(zones[0] && zones[4] && zones[9]);
}
END_TEST

START_TEST(the_hero_crosses_and_the_eaten_are_replaced)
{
    World *world = stage("reef", NULL, (Setup){.seed = (uint32_t)_i, .rate = 60});
    run_for(world, 80);
    float meals = 0;
    for (unsigned i = 0; nth(world, "predator", i); i++) {
        meals += field_of(nth(world, "predator", i), "meals");
    }
    for (unsigned i = 0; nth(world, "prey", i); i++) {
        ck_assert(terrain_is_open(&world->terrain, nth(world, "prey", i)->position));
    }
    ck_assert_float_eq(field_of(the(world, "hero"), "laps"), 1);
    ck_assert_float_gt(meals, 130 - (float)world->pool.count);
    wait_for(the(world, "spawner"), "Restock", 60);
    wait_for(the(world, "spawner"), "Full", 5);
    ck_assert_uint_eq(world->troubles + world->refused_spawns, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    use_stage(tests);
    tcase_add_test(tests, frozen_fish_cost_no_ticks);
    tcase_add_test(tests, a_fish_freezes_at_a_border_unless_it_is_chasing);
    tcase_add_test(tests, prey_flee_and_a_predator_loses_interest);
    tcase_add_test(tests, a_predator_attacks_the_hero_for_a_limited_time);
    tcase_add_test(tests, a_wounded_predator_flees_until_it_has_healed);
    tcase_add_test(tests, a_fish_turns_until_its_way_is_clear);
    tcase_add_test(tests, fish_hatch_at_random_places_and_headings);
    tcase_add_loop_test(tests, the_hero_crosses_and_the_eaten_are_replaced, 0, 3);
}
