/* A map of the arena, in each scene. A world that it gives must run, save and load again. No folder
 * is searched for plugins: a fuzzer must not choose what is loaded. */
#include "fuzz.h"
#include "host/savegame.h"
#include "world/create.h"

enum { TICKS = 3 };

static void play(World *world)
{
    for (int i = 0; i < TICKS; i++) {
        world_tick(world);
    }
    Bytes save = savegame_write(world);
    Game copy = {0};
    Problem problem;
    REQUIRE(savegame_read(&copy, "save", save, &problem));
    REQUIRE(savegame_checksum(&copy.world) == savegame_checksum(world));
    game_free(&copy);
    free(save.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (const Scene *const *scene = scenes; *scene; scene++) {
        Game game = {0};
        Problem problem;
        Setup setup = {.seed = 1, .agents = 20, .rate = 10};
        if (game_prepare(&game, *scene, setup, "m.map", (const char *)data, size, &problem) &&
            world_populate(&game.world, &problem)) {
            play(&game.world);
        }
        game_free(&game);
    }
    return 0;
}
