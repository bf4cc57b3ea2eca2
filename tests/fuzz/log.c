/* A machine, a NUL, and a log, which is replayed and written as a script. The script must be one
 * that the machine takes. */
#include "compile.h"
#include "fuzz.h"
#include "replay/transcript.h"
#include "sim/narrator.h"

#include <string.h>

/* A tick may rightly ask for hours of work, so a log ends before any of three bytes or more. */
static size_t before_long_tick(const uint8_t *log, size_t size)
{
    for (size_t i = 0; i + 2 < size; i++) {
        if (log[i] == FSMRT_LOG_TICK && log[i + 1] >= FSMRT_LOG_MORE &&
            log[i + 2] >= FSMRT_LOG_MORE) {
            return i;
        }
    }
    return size;
}

/* The fuzzer could not guess the stream's checks, and would never get past them. */
static void mend_checks(uint8_t *log, size_t size)
{
    uint32_t check = 0;
    for (size_t i = 0; i < size; i++) {
        const unsigned before = fsmrt_log_stream_check(check);
        check = fsmrt_log_mix(log[i] == FSMRT_LOG_SNAPSHOT ? 0 : check, log[i]);
        if (i + 1 < size && log[i] == FSMRT_LOG_SNAPSHOT) {
            log[i + 1] = (uint8_t)before;
        } else if (i + 1 < size && log[i] >= FSMRT_LOG_END && is_end_tag(log[i])) {
            log[i + 1] = (uint8_t)fsmrt_log_stream_check(check);
        }
    }
}

static void replay_log(Arena *arena, Diagnostics *diagnostics, const Machine *machine,
                       const uint8_t *log, size_t size)
{
    Observer *narrator =
        narrator_observer(arena, discarding_stream(), machine,
                          (NarratorOptions){.echo = true, .timed = true, .why = true});
    Player player;
    player_init(&player, arena, diagnostics, tables_build_for_scripts(arena, machine),
                (ObserverList){&narrator, 1});
    Buffer text = {0};
    Transcript transcript = transcript_begin(arena, &text, &player);
    Replay *replay = replay_new(arena, &player,
                                (ReplayOptions){.name = "log", .listener = &transcript.listener});
    replay_feed(replay, log, size / 2);
    for (ReplayStep step; (step = replay_step(replay)) != REPLAY_ENDED;) {
        if (step == REPLAY_WAITING) {
            replay_feed(replay, log + size / 2, size - size / 2);
            replay_complete(replay);
        } else {
            transcript_add_step(&transcript, step);
        }
    }
    replay_free(replay);
    player_free(&player);

    const Source *source =
        source_from_bytes(arena, diagnostics, "m.script", buffer_text(&text), text.length);
    REQUIRE(source && script_read(arena, diagnostics, machine, source));
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *gap = memchr(data, 0, size);
    if (!gap) {
        return 0;
    }
    const size_t split = (size_t)(gap - data);
    Arena arena = {0};
    Diagnostics diagnostics = discarding_diagnostics(&arena);
    const Source *source = source_from_bytes(&arena, &diagnostics, "m.fsm", data, split);
    const Machine *machine = source ? compile_source(&arena, &diagnostics, source) : NULL;
    if (machine) {
        const size_t length = size - split - 1;
        uint8_t *log = memcpy(NEW_ARRAY(&arena, uint8_t, length), gap + 1, length);
        if (size % 4 != 0) {
            mend_checks(log, length);
        }
        replay_log(&arena, &diagnostics, machine, log, before_long_tick(log, length));
    }
    arena_free(&arena);
    return 0;
}
