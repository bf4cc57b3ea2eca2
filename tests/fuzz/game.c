/* A saved game of the arena, with its hash put right, since no fuzzer would. */
#include "fuzz.h"
#include "host/savegame.h"

enum { HASH_SIZE = 8, TICKS = 3 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Bytes save = {copy_text((const char *)data, size), size};
    if (size >= HASH_SIZE) {
        uint64_t hash = hash_bytes(save.data, size - HASH_SIZE);
        for (size_t i = 0; i < HASH_SIZE; i++) {
            save.data[size - HASH_SIZE + i] = (char)(hash >> (8 * i));
        }
    }
    Game game = {0};
    Problem problem;
    if (savegame_read(&game, "save", save, &problem)) {
        for (int i = 0; i < TICKS; i++) {
            world_tick(&game.world);
        }
    }
    game_free(&game);
    free(save.data);
    return 0;
}
