/* What the arena's tests share. */
#include "stage.h"

#include <stdlib.h>

static Game game;

static void strike_the_set(void)
{
    game_free(&game);
}

void use_stage(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, strike_the_set);
    tcase_set_timeout(tests, 300);
}

Game *empty_game(void)
{
    game_free(&game);
    game.folders.paths = allocate(1, sizeof(char *));
    game.folders.paths[game.folders.count++] =
        format_text("%s/examples/arena/arena-data", getenv("builddir"));
    return &game;
}

static bool try_map(const char *scene, const char *map, Setup setup, Problem *problem)
{
    Bytes own = {0};
    empty_game();
    ck_assert_msg(map || folders_read(&game.folders, scene, ".map", &own, problem), "%s",
                  problem->text);
    const bool ok = game_prepare(&game, scene_named(scene), setup, "test.map", map ? map : own.data,
                                 map ? strlen(map) : own.length, problem) &&
                    world_populate(&game.world, problem);
    free(own.data);
    return ok;
}

World *stage(const char *scene, const char *map, Setup setup)
{
    Problem problem;
    ck_assert_msg(try_map(scene, map, setup, &problem), "%s", problem.text);
    return &game.world;
}

World *stage_usual(const char *scene, const char *map)
{
    return stage(scene, map, (Setup){.seed = 1, .rate = 60});
}

const char *refusal(const char *scene, const char *map)
{
    static Problem problem;
    ck_assert(!try_map(scene, map, (Setup){.rate = 60}, &problem));
    return problem.text;
}

Agent *nth(World *world, const char *machine, unsigned number)
{
    for (uint32_t i = 0; i < world->pool.capacity; i++) {
        Agent *agent = world_agent_at(world, i);
        if (agent && agent->species == world_species(world, machine) && number-- == 0) {
            return agent;
        }
    }
    return NULL;
}

Agent *the(World *world, const char *machine)
{
    Agent *agent = nth(world, machine, 0);
    ck_assert_msg(agent != NULL, "there is no %s", machine);
    return agent;
}

/* Each assertion that Check passes costs a write, so those in loops speak only to fail. */
bool is_in(const Agent *agent, const char *state)
{
    const unsigned id = fsmrt_find_state(agent->kind->machine, state);
    if (id == FSMRT_NONE) {
        ck_abort_msg("there is no state %s", state);
    }
    return fsmrt_in(agent->kind->machine, agent->mind, id);
}

static const fsmrt_field *find_field(const Agent *agent, const char *name)
{
    const fsmrt_field *field = fsmrt_find_field(agent->kind->machine, name);
    if (!field) {
        ck_abort_msg("there is no field %s", name);
    }
    return field;
}

float field_of(const Agent *agent, const char *name)
{
    const fsmrt_value value = fsmrt_get(find_field(agent, name), agent->mind);
    return value.real + (float)value.integer;
}

void set_field(Agent *agent, const char *name, float value)
{
    fsmrt_set(find_field(agent, name), agent->mind, (fsmrt_value){(int64_t)value, value});
}

float now(const World *world)
{
    return (float)world_time(world) / 1000;
}

void run_for(World *world, float seconds)
{
    for (long left = lroundf(seconds * (float)world->setup.rate); left > 0; left--) {
        world_tick(world);
    }
}

float wait_for(const Agent *agent, const char *state, float most)
{
    const fsmrt_machine *machine = agent->kind->machine;
    const float start = now(agent->world);
    while (!is_in(agent, state) && now(agent->world) - start <= most) {
        world_tick(agent->world);
    }
    ck_assert_msg(is_in(agent, state), "after %g s the %s is in %s, not %s", (double)most,
                  fsmrt_machine_name(machine),
                  fsmrt_state_name(machine, fsmrt_current(machine, agent->mind)), state);
    return now(agent->world) - start;
}
