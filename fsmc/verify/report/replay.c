/* Plays a witness through the script reader and the player, which know nothing of slices, so a
 * fault in a reduction cannot turn into a false alarm. */
#include "verify/report/witness.h"

#include "sim/explain.h"
#include "sim/text.h"
#include "verify/report/report.h"

#include <string.h>

enum { LOOP_STEPS_SHOWN = 12 };

typedef struct Replay {
    Observer observer;
    Player player;
    Arena *arena;
    const Claim *claim;
    const Counterexample *counterexample;
    size_t calls;
    bool overflowed; /* in the last call */
    bool diverged;
} Replay;

static void watch_status(Observer *observer, const Instance *instance, const Notice *notice)
{
    (void)notice;
    ((Replay *)observer)->overflowed = (instance->status & FSMRT_STATUS_OVERFLOW) != 0;
}

static bool shows_break(Replay *replay, bool first)
{
    const fsmrt_result result = replay->player.result;
    if (replay->claim->kind == CLAIM_NO_OVERFLOW) {
        return result == FSMRT_OVERFLOW || (result == FSMRT_RUNAWAY && replay->overflowed);
    }
    if (replay->claim->kind == CLAIM_NO_RUNAWAY) {
        return result == FSMRT_RUNAWAY;
    }
    const Assertion *assertion = replay->claim->assertion;
    Instance *instance = &replay->player.instance;
    return (!first || instance_in(instance, assertion->state)) &&
           !evaluate(&instance->world, assertion->claim).integer;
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
    const size_t free_moves = replay->counterexample->free_moves;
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
            if (++replay->calls >= free_moves &&
                !shows_break(replay, replay->calls == free_moves)) {
                replay->diverged = true;
            }
        }
    }
}

/* Whether the whole machine has the states and vars of the global state in which the counterexample
 * ends. */
static bool has_arrived(const Replay *replay, const Search *search)
{
    const Instance *whole = &replay->player.instance;
    const Explorer *explorer = search->explorer;
    Instance *sliced = &search->explorer->instance;
    state_vector_unpack(explorer->layout, sliced,
                        store_state(&search->store, counterexample_end(replay->counterexample)));
    bool same = !replay->diverged;
    for (size_t region = 0; same && region < instance_regions(sliced); region++) {
        const State *leaf = instance_leaf(sliced, region);
        const State *original = leaf ? explorer->slice->original_states.items[leaf->index] : NULL;
        same = !original || instance_in(whole, original);
    }
    for (size_t i = 0; same && i < explorer->layout->vars.count; i++) {
        const size_t var = explorer->layout->vars.items[i].index;
        same = same_value(whole->tables->machine->fields.items[var]->slot.type,
                          whole->world.fields[var], sliced->world.fields[var]);
    }
    return same;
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
    buffer_add(out, assertion->kind == ASSERT_ALWAYS ? "# Now in " : "# Stuck in ");
    text_active(out, instance);
    buffer_printf(out, "%s%s%s.\n", instance_finished(instance) ? ", and finished" : "",
                  values ? ": " : "", values ? values : "");
}

static void add_explanation(Buffer *out, Replay *replay, ScriptStepList loop)
{
    const Claim *claim = replay->claim;
    if (claim->kind != CLAIM_ASSERTION) {
        buffer_add(out, claim->kind == CLAIM_NO_OVERFLOW
                            ? "# That call drops an event, because its queue is full.\n"
                            : "# That call never settles.\n");
        return;
    }
    add_final_state(out, replay);
    if (claim->assertion->kind == ASSERT_POSSIBLE) {
        buffer_add(out, "# From here, no events, inputs or time make the claim true.\n");
    } else if (claim->assertion->kind == ASSERT_EVENTUALLY) {
        buffer_add(out,
                   "# If no event comes, this can repeat for ever with the claim still false:\n");
        const bool cut = loop.count > LOOP_STEPS_SHOWN;
        add_steps(out, loop.items, cut ? LOOP_STEPS_SHOWN : loop.count, "#     ");
        buffer_add(out, cut ? "#     ...\n" : "");
    }
}

const char *replay_counterexample(Arena *arena, const Search *search,
                                  const Counterexample *counterexample, const Claim *claim)
{
    const Machine *machine = search->explorer->slice->cone->machine;
    assert(search->explorer->slice->precision == PRECISION_SCRIPTED);
    Arena scratch = {0};
    const Witness witness = witness_find(&scratch, search, counterexample);
    Replay replay = {{.notice = watch_status},
                     .arena = &scratch,
                     .claim = claim,
                     .counterexample = counterexample};
    Diagnostics unheard = {.arena = &scratch};
    Observer *observer = &replay.observer;
    player_init(&replay.player, &scratch, &unheard, tables_build(&scratch, machine, true),
                (ObserverList){&observer, 1});

    Buffer script = {0};
    buffer_add(&script, "# Breaks ");
    text_claim(&script, &scratch, claim);
    buffer_add_char(&script, '\n');
    add_steps(&script, witness.path.items, witness.path.count, "");
    play(&replay, witness.path);
    bool confirmed = has_arrived(&replay, search);
    add_explanation(&script, &replay, witness.loop);
    play(&replay, witness.loop);
    confirmed = confirmed && has_arrived(&replay, search);

    player_free(&replay.player);
    arena_free(&scratch);
    const char *text = buffer_finish(&script, arena);
    return confirmed ? text : NULL;
}
