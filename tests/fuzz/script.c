/* A machine, a NUL, and a script, which is read and then played. */
#include "compile.h"
#include "fuzz.h"
#include "sim/json.h"
#include "sim/narrator.h"
#include "sim/player.h"

#include <string.h>

/* A script may rightly ask for hours of work, so ticks beyond this many units are left out. */
enum { TIME_BUDGET = 3000 };

static Script within_budget(Arena *arena, const Script *script)
{
    Script kept = {.source = script->source};
    int64_t left = TIME_BUDGET;
    for (size_t i = 0; i < script->commands.count; i++) {
        ScriptCommand command = script->commands.items[i];
        if (command.kind == SCRIPT_TICK) {
            if (command.value->high > left || command.repeat * (command.value->high + 1) > left) {
                continue;
            }
            left -= command.repeat * (command.value->high + 1);
        }
        PUSH(arena, kept.commands, command);
    }
    return kept;
}

static void play(Arena *arena, Diagnostics *diagnostics, const Machine *machine, Script script)
{
    ObserverList observers = {0};
    PUSH(arena, observers,
         json_observer(arena, discarding_stream(), (JsonOptions){.timed = true, .why = true}));
    PUSH(arena, observers,
         narrator_observer(arena, discarding_stream(), machine, (NarratorOptions){.echo = true}));
    Player player;
    player_init(&player, arena, diagnostics, tables_build_for_scripts(arena, machine), observers);
    player_play(&player, &script);
    player_free(&player);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *gap = memchr(data, 0, size);
    if (!gap) {
        return 0;
    }
    size_t split = (size_t)(gap - data);
    Arena arena = {0};
    Diagnostics diagnostics = discarding_diagnostics(&arena);
    const Source *source = source_from_bytes(&arena, &diagnostics, "m.fsm", data, split);
    const Machine *machine = source ? compile_source(&arena, &diagnostics, source) : NULL;
    if (machine) {
        source = source_from_bytes(&arena, &diagnostics, "m.script", gap + 1, size - split - 1);
        const Script *script = source ? script_read(&arena, &diagnostics, machine, source) : NULL;
        REQUIRE((script == NULL) == (diagnostics.errors > 0));
        if (script) {
            play(&arena, &diagnostics, machine, within_budget(&arena, script));
        }
    }
    diagnostics_flush(&diagnostics);
    arena_free(&arena);
    return 0;
}
