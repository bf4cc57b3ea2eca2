/* A saved instance: as it is, and with its size and checksum put right, since no fuzzer would. */
#include "fsmrt_format.h"
#include "fuzz.h"
#include "saver.h"

#include <string.h>

enum { ROOM = 4096 };

static void put_word(uint8_t *bytes, size_t word)
{
    for (unsigned i = 0; i < FSMRT_SAVE_WORD; i++) {
        bytes[i] = (uint8_t)(word >> (8 * i));
    }
}

static void require_round_trip(const saver *machine)
{
    uint8_t first[ROOM];
    uint8_t second[ROOM];
    saver copy;
    saver_init(&copy);
    size_t size = fsmrt_save(&saver_machine, machine, first, ROOM);
    REQUIRE(size > 0 && size <= ROOM && fsmrt_load(&saver_machine, &copy, first, size, NULL));
    REQUIRE(fsmrt_save(&saver_machine, &copy, second, ROOM) == size);
    REQUIRE(memcmp(first, second, size) == 0);
}

static void check_drop(void *context, const fsmrt_drop *drop)
{
    (void)context;
    REQUIRE(drop->text[0] != '\0' && strlen(drop->name) < sizeof drop->name);
}

static void load(const uint8_t *data, size_t size, bool is_lenient)
{
    saver machine;
    saver_init(&machine);
    saver_start(&machine);
    uint8_t before[sizeof machine];
    memcpy(before, &machine, sizeof machine);
    fsmrt_load_error error;
    if (!(is_lenient
              ? fsmrt_load_lenient(&saver_machine, &machine, data, size, check_drop, NULL, &error)
              : fsmrt_load(&saver_machine, &machine, data, size, &error))) {
        REQUIRE(error.reason != FSMRT_LOAD_OK && strlen(error.name) < sizeof error.name);
        REQUIRE(memcmp(before, (const uint8_t *)&machine, sizeof machine) == 0);
        return;
    }
    for (unsigned event = 0; event < SAVER_EVENTS; event++) {
        REQUIRE(machine.count >= 1 && machine.count <= 9 && machine.mood <= SAVER_MOOD_WILD);
        REQUIRE(machine.heat >= 0.0F && machine.heat <= 1.5F);
        require_round_trip(&machine);
        saver_tick(&machine, 25);
        fsmrt_send_with(&saver_machine, &machine, event, NULL, 0);
    }
    saver_stop(&machine);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    load(data, size, false);
    if (size < (size_t)3 * FSMRT_SAVE_WORD) {
        return 0;
    }
    uint8_t *sealed = malloc(size);
    REQUIRE(sealed);
    memcpy(sealed, data, size);
    size_t end = size - FSMRT_SAVE_WORD;
    put_word(sealed + FSMRT_SAVE_WORD, size);
    put_word(sealed + end, fsmrt_checksum(sealed, end));
    load(sealed, size, false);
    load(sealed, size, true);
    free(sealed);
    return 0;
}
