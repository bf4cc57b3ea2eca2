/* Plays a witness through the script reader and the player, which know nothing of slices, so a
 * fault in a reduction cannot turn into a false alarm. */
#include "verify/report/replay.h"

#include "sim/explain.h"
#include "sim/text.h"
#include "verify/reduce/unknown.h"
#include "verify/report/report.h"

#include <string.h>

enum { LOOP_STEPS_SHOWN = 12 };

typedef struct Replay {
    Player player;
    Observer observer;
    Arena *arena;
    const Claim *claim;
    Witness *witness;
    uint64_t calls;
    bool overflowed; /* in the last call */

    bool diverged;
} Replay;

void text_setting(Buffer *out, const Machine *machine, const Field *input, const Function *function,
                  Value value)
{
    const Slot slot = input ? input->slot : answer_slot(function);
    buffer_printf(out, input ? "set %s = " : "set %s() = ", input ? slot.name : function->name);
    text_value(out, machine, slot.type, value, NOTATION_SCRIPT);
    buffer_add_char(out, '\n');
}

void text_choice(Buffer *out, const Machine *machine, const Type *type, Value value)
{
    buffer_add(out, "choose ");
    text_value(out, machine, type, value, NOTATION_SCRIPT);
    buffer_add_char(out, '\n');
}

void text_host_call(Buffer *out, const Machine *machine, const Event *event, const Value *arguments,
                    int64_t length)
{
    buffer_add(out, event ? "send " : (length >= 0 ? "tick " : "start"));
    if (event) {
        text_event(out, machine, event, arguments);
    } else if (length >= 0) {
        text_duration(out, machine, length);
    }
}

static void take_notice(Observer *observer, const Instance *instance, const Notice *notice)
{
    Replay *replay = (void *)((char *)observer - offsetof(Replay, observer));
    (void)notice;
    replay->overflowed = (instance->status & FSMRT_STATUS_OVERFLOW) != 0;
}

static void watch_loop(Instance *instance)
{
    const Replay *replay = (Replay *)instance;
    replay->witness->steps_over |=
        evaluate(&instance->world, replay->claim->assertion->claim).integer != 0;
}

/* How the last call broke the claim, if the simulator reported that it did. */
static const Failure *failure_of(const Replay *replay, const Assertion *assertion)
{
    const FailureList failures = replay->player.failures;
    for (size_t i = 0; i < failures.count; i++) {
        if (failures.items[i].assertion == assertion) {
            return &failures.items[i];
        }
    }
    return NULL;
}

static bool shows_break(Replay *replay, bool first)
{
    const Claim *claim = replay->claim;
    if (claim->kind != CLAIM_ASSERTION) {
        return result_breaks(claim->kind, replay->player.result, replay->overflowed);
    }
    if (claim_is_safety(claim)) {
        return failure_of(replay, claim->assertion) != NULL;
    }
    Instance *instance = &replay->player.instance;
    return (!first || instance_in(instance, claim->assertion->state)) &&
           !evaluate(&instance->world, claim->assertion->claim).integer;
}

static bool met_assumptions(const Replay *replay)
{
    const Machine *machine = replay->player.instance.tables->machine;
    bool met = true;
    for (size_t i = 0; i < machine->assumptions.count; i++) {
        met = met && !failure_of(replay, machine->assumptions.items[i]);
    }
    return met;
}

static const Script *read_lines(Replay *replay, const char *text)
{
    Player *player = &replay->player;
    const Source *source =
        source_from_bytes(replay->arena, player->diagnostics, "<witness>", text, strlen(text));
    return source ? script_read(replay->arena, player->diagnostics,
                                player->instance.tables->machine, source)
                  : NULL;
}

/* A repeated tick is played a tick at a time, to look at the claim after each. */
static void play(Replay *replay, ScriptStepList steps)
{
    const uint64_t calls_to_break = replay->witness->calls_to_break;
    for (size_t i = 0; i < steps.count && !replay->diverged; i++) {
        const Script *setup = read_lines(replay, steps.items[i].setup);
        const Script *call = read_lines(replay, steps.items[i].call);
        if (!setup || !call) {
            replay->diverged = true;
            return;
        }
        player_play(&replay->player, setup);
        for (uint32_t time = 0; time < steps.items[i].times; time++) {
            replay->overflowed = false;
            player_play(&replay->player, call);
            if (!met_assumptions(replay) ||
                (++replay->calls >= calls_to_break &&
                 !shows_break(replay, replay->calls == calls_to_break))) {
                replay->diverged = true;
            }
        }
    }
}

static bool has_arrived(const Replay *replay)
{
    const Witness *witness = replay->witness;
    return !replay->diverged && replay->calls >= witness->calls_to_break &&
           (!witness->has_arrived ||
            witness->has_arrived(witness->context, &replay->player.instance));
}

static void add_steps(Buffer *out, const ScriptStep *steps, size_t count, const char *margin)
{
    for (size_t i = 0; i < count; i++) {
        for (const char *line = steps[i].setup; *line; line = strchr(line, '\n') + 1) {
            buffer_printf(out, "%s%.*s\n", margin, (int)strcspn(line, "\n"), line);
        }
        buffer_printf(out, "%s%s", margin, steps[i].call);
        if (steps[i].times > 1) {
            buffer_printf(out, " repeat %lu", (unsigned long)steps[i].times);
        }
        buffer_add_char(out, '\n');
    }
}

static void add_final_state(Buffer *out, Replay *replay)
{
    Instance *instance = &replay->player.instance;
    const Assertion *assertion = replay->claim->assertion;
    const char *values = explain(replay->arena, instance, assertion->claim);
    buffer_add(out, claim_is_safety(replay->claim) ? "# Now in " : "# Stuck in ");
    text_active(out, instance);
    buffer_printf(out, "%s%s%s.\n", instance_finished(instance) ? ", and finished" : "",
                  values ? ": " : "", values ? values : "");
}

static void add_failure(Buffer *out, const Replay *replay, const char *opening)
{
    const Failure *failure = failure_of(replay, replay->claim->assertion);
    if (failure) {
        buffer_printf(out, "# %s%s%s.\n", opening, failure->values ? ": " : "",
                      failure->values ? failure->values : "");
    }
}

static void add_trap(Buffer *out, const Replay *replay)
{
    const TickList ticks = replay->witness->trap_ticks;
    buffer_add(out, ticks.count > 0 ? "# From here, no events, inputs or ticks of "
                                    : "# From here, no events, inputs or time");
    text_grid(out, replay->player.instance.tables->machine, ticks, true);
    buffer_add(out, " make the claim true.\n");
}

static void add_loop(Buffer *out, ScriptStepList loop)
{
    buffer_add(out, "# If no event comes, this can repeat for ever with the claim still false:\n");
    const bool cut = loop.count > LOOP_STEPS_SHOWN;
    add_steps(out, loop.items, cut ? LOOP_STEPS_SHOWN : loop.count, "#     ");
    buffer_add(out, cut ? "#     ...\n" : "");
}

static void add_explanation(Buffer *out, Replay *replay)
{
    const Claim *claim = replay->claim;
    if (claim->kind != CLAIM_ASSERTION) {
        buffer_add(out, claim->kind == CLAIM_NO_OVERFLOW
                            ? "# That call drops an event, because its queue is full.\n"
                            : "# That call never settles.\n");
        return;
    }
    switch (claim->assertion->kind) {
    case ASSERT_ALWAYS:
        add_final_state(out, replay);
        break;
    case ASSERT_POSSIBLE:
        add_final_state(out, replay);
        add_trap(out, replay);
        break;
    case ASSERT_EVENTUALLY:
        add_final_state(out, replay);
        add_loop(out, replay->witness->loop);
        break;
    case ASSERT_WITHIN:
        add_failure(out, replay, "The deadline passes during that tick");
        break;
    case ASSERT_STATEMENT:
        add_failure(out, replay, "That call reaches the assertion while it is false");
        break;
    case ASSERT_ASSUME:
        UNREACHABLE();
    }
}

const char *replay_witness(Arena *arena, const Machine *machine, const Claim *claim,
                           Witness *witness)
{
    Arena scratch = {0};
    Replay replay = {
        .observer = {.notice = take_notice}, .arena = &scratch, .claim = claim, .witness = witness};
    Diagnostics unheard = {.arena = &scratch};
    Observer *observer = &replay.observer;
    player_init(&replay.player, &scratch, &unheard, tables_build(&scratch, machine, true),
                (ObserverList){&observer, 1});

    Buffer script = {0};
    buffer_add(&script, "# Breaks ");
    text_claim(&script, &scratch, machine, claim);
    buffer_add_char(&script, '\n');
    add_steps(&script, witness->path.items, witness->path.count, "");
    play(&replay, witness->path);
    bool confirmed = has_arrived(&replay);
    add_explanation(&script, &replay);
    replay.player.instance.settled = watch_loop;
    play(&replay, witness->loop);
    confirmed = confirmed && has_arrived(&replay);

    player_free(&replay.player);
    arena_free(&scratch);
    const char *text = buffer_finish(&script, arena);
    return confirmed ? text : NULL;
}
