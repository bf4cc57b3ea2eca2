/* What an explorer does when the runtime calls back: it answers probes, and watches the call.
 * The casts rely on the instance being the first member of its explorer, and a probe's function
 * the first of the probe. */
#include "verify/search/explorer.h"

/* Stands in for the effect that announces an event, to learn of dones too. */
#define ANNOUNCEMENT UINT32_MAX

/* An argument is decided lazily only if its event cannot end up in a queue. */
static bool is_open(const Explorer *explorer, const Unknown *unknown)
{
    return unknown->kind != UNKNOWN_PARAMETER ||
           (explorer->instance.call.event == explorer->instance.incoming &&
            !explorer->slice->cone->deferrable[unknown->event->index]);
}

static Value decide(Explorer *explorer, const Probe *probe, const Value *operands)
{
    const World *world = &explorer->instance.world;
    Chooser *chooser = explorer->chooser;
    const Unknown *unknown = probe->unknown;
    if (unknown->kind == UNKNOWN_DRAW) {
        return chooser_draw(chooser, unknown, operands[0], operands[1]);
    }
    const bool open = is_open(explorer, unknown);
    if (probe->op == OPERATOR_NONE) {
        return open ? chooser_read(chooser, unknown) : world->arguments[unknown->parameter];
    }
    Interval given = {0};
    if (!open) {
        given.low = given.high =
            ordinal_of(unknown->is_float, world->arguments[unknown->parameter]);
    }
    Interval *interval = open ? chooser_interval(chooser, unknown) : &given;
    return (Value){.integer = chooser_compare(chooser, unknown, interval, probe->op, operands[0])};
}

static Value answer_probe(World *world, const Function *function, const Value *operands)
{
    Explorer *explorer = (Explorer *)world;
    const Probe *probe = (const Probe *)function;
    const Value value = decide(explorer, probe, operands);
    if (probe->unknown->kind == UNKNOWN_ANSWER) {
        chooser_note_answer(explorer->chooser, probe->unknown);
    }
    explorer->is_unsure = explorer->is_unsure || probe->unknown->kind == UNKNOWN_HIDDEN;
    return value;
}

static void cover(Explorer *explorer, bool *flag)
{
    explorer->covered += *flag ? 0 : 1;
    *flag = true;
}

/* An abstract slice keeps all its tracing, since its usage is measured by it. */
static void note_transition(Explorer *explorer, const Transition *transition)
{
    const Transition *original = explorer->slice->original_transitions.items[transition->index];
    cover(explorer, &explorer->coverage->taken[original->index]);
    if (explorer_is_abstract(explorer)) {
        meter_transition(&explorer->meter, transition);
    } else {
        shortcuts_mute_transition(explorer->shortcuts, transition);
    }
}

static void note_entry(Explorer *explorer, const State *state)
{
    const State *original = explorer->slice->original_states.items[state->index];
    if (original) {
        cover(explorer, &explorer->coverage->entered[original->index]);
    }
    if (!explorer_is_abstract(explorer)) {
        shortcuts_mute_entry(explorer->shortcuts, state);
    }
}

static void take_notice(Instance *instance, const Notice *notice)
{
    Explorer *explorer = (Explorer *)instance;
    if (notice->kind == NOTICE_TRANSITION) {
        note_transition(explorer, notice->transition);
    } else if (notice->kind == NOTICE_ENTER) {
        note_entry(explorer, notice->state);
    } else if (notice->kind == NOTICE_BROKEN) {
        set_label(explorer->call_labels, label_unmet(notice->assertion->index));
    } else if (notice->kind == NOTICE_CALL) {
        chooser_forget_answers(explorer->chooser);
    }
}

/* The runtime offers each step here first, as it would to a machine's fused code. A runaway's
 * result hides an overflow in the same call, so this also watches the status. */
static fsmrt_result screen_step(fsmrt_call *call, unsigned trigger)
{
    Explorer *explorer = call->self;
    explorer->overflowed = (explorer->instance.status & FSMRT_STATUS_OVERFLOW) != 0;
    for (size_t i = 0; explorer->awaits_one_timer && i < call->tables->timers; i++) {
        explorer->is_unsure = explorer->is_unsure || call->left[i] == ABSTRACT_FRESH;
    }
    if ((shortcuts_triggers(explorer->shortcuts, call->active) & trigger_bit(trigger)) == 0) {
        return FSMRT_IGNORED;
    }
    explorer->steps++;
    return FSMRT_UNFUSED;
}

static unsigned watch_guard(const fsmrt_call *call, unsigned id)
{
    Explorer *explorer = call->self;
    explorer->touched |= explorer->footprints->guards[id];
    return explorer->run_guard(call, id);
}

static void watch_effect(fsmrt_call *call, unsigned id)
{
    Explorer *explorer = call->self;
    explorer->touched |= explorer->footprints->effects[id];
    explorer->run_effect(call, id);
}

static void measure_effect(fsmrt_call *call, unsigned id)
{
    Explorer *explorer = call->self;
    if (id == ANNOUNCEMENT) {
        meter_event_announced(&explorer->meter, &explorer->instance);
    } else {
        watch_effect(call, id);
        meter_effect_ended(&explorer->meter, &explorer->instance);
    }
}

void hooks_install(Explorer *explorer)
{
    Instance *instance = &explorer->instance;
    fsmrt_tables *runtime = &instance->runtime;
    instance->world.query = answer_probe;
    instance->notify = take_notice;
    explorer->run_guard = runtime->guard;
    explorer->run_effect = runtime->effect;
    runtime->fused = screen_step;
    runtime->guard = watch_guard;
    runtime->effect = explorer_is_abstract(explorer) ? measure_effect : watch_effect;
    runtime->announce = explorer_is_abstract(explorer) ? ANNOUNCEMENT : 0;
}
