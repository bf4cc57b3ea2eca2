/* Tells a player's observers why each transition that was tried was taken or passed over. */
#include "sim/player_parts.h"

#include "sim/explain.h"
#include "sim/text.h"

static bool is_asked_why(const Player *player)
{
    for (size_t i = 0; i < player->observers.count; i++) {
        if (player->observers.items[i]->considered) {
            return true;
        }
    }
    return false;
}

/* A long tick has millions of these, so their text is not kept. */
static void tell(Player *player, Consideration thought)
{
    TELL_OBSERVERS(player, considered, &player->instance, &thought)
    arena_clear(&player->words);
}

/* For a `when` whose condition is true, but has not been so for long enough. */
static const char *explain_wait(Player *player, const Guard *guard, const char *values)
{
    Buffer text = {0};
    buffer_printf(&text, "%s%s", values ? values : "", values ? ", and " : "");
    text_duration(&text, player_machine(player), player->instance.call.left[guard->timer]);
    buffer_add(&text, " is still to go");
    return buffer_finish(&text, &player->words);
}

static bool is_ranked(const Transition *transition)
{
    return transition->reaction->branches.items[0]->rank_value != NULL;
}

/* Each region of a parallel tries the transitions of the states around it. */
static void tried(Instance *instance, const Guard *guard, unsigned answer)
{
    Player *player = (Player *)instance;
    const Transition *transition = guard->transition;
    if (!transition || !is_asked_why(player) || is_ranked(transition) ||
        player->tried_in[transition->index] == player->selection) {
        return;
    }
    player->tried_in[transition->index] = player->selection;
    Consideration thought = {
        transition, OUTCOME_FALSE,
        transition->guard ? explain_outcome(&player->words, instance, transition->guard) : NULL};
    if (answer == FSMRT_GUARD_PASSES) {
        thought.outcome = OUTCOME_SELECTED;
        player->is_selected[transition->index] = !player->has_taken;
        buffer_add_bytes(&player->selected, &transition->index, sizeof transition->index);
    } else if (answer == FSMRT_GUARD_HOLDS) {
        thought.outcome = OUTCOME_HELD;
    } else if (!guard->condition && instance->call.running[guard->timer]) {
        thought.values = explain_wait(player, guard, thought.values);
    }
    tell(player, thought);
}

void why_end_step(Player *player)
{
    const size_t *selected = (void *)player->selected.bytes;
    for (size_t i = 0; i < player->selected.length / sizeof *selected; i++) {
        if (player->is_selected[selected[i]] && player->has_taken) {
            tell(player, (Consideration){player_machine(player)->transitions.items[selected[i]],
                                         OUTCOME_LOST, NULL});
        }
        player->is_selected[selected[i]] = false;
    }
    buffer_truncate(&player->selected, 0);
    player->has_taken = false;
    player->selection++;
}

static void selecting(Instance *instance, const Event *event)
{
    Player *player = (Player *)instance;
    why_end_step(player);
    TELL_OBSERVERS(player, selecting, instance, event)
}

static Consideration consider_rank(Player *player, const Transition *branch)
{
    Instance *instance = &player->instance;
    const Expr *condition = branch->condition;
    if (condition && !evaluate(&instance->world, condition).integer) {
        return (Consideration){branch, OUTCOME_FALSE,
                               explain_outcome(&player->words, instance, condition)};
    }
    const Expr *rank = branch->rank_value;
    Buffer text = {0};
    text_value(&text, player_machine(player), rank->type, evaluate(&instance->world, rank),
               NOTATION_SCRIPT);
    const char *values = explain(&player->words, instance, rank);
    if (values) {
        buffer_printf(&text, " (%s)", values);
    }
    return (Consideration){branch, OUTCOME_RANKED, buffer_finish(&text, &player->words)};
}

/* The choice is about to work its ranks out. This gets the same, and leaves it the same draws. */
static void peek_at_ranks(Player *player, const State *choice)
{
    const uint32_t generator = player->generator;
    const size_t choices_used = player->choices_used;
    const Reaction *reaction = choice->reactions.items[0];
    player->instance.is_peeking = true;
    for (size_t i = 0; i < reaction->branches.count; i++) {
        if (reaction->branches.items[i]->rank_value) {
            tell(player, consider_rank(player, reaction->branches.items[i]));
        }
    }
    player->instance.is_peeking = false;
    player->generator = generator;
    player->choices_used = choices_used;
}

void why_notice(Player *player, const Notice *notice)
{
    if (notice->kind == NOTICE_TRANSITION) {
        player->is_selected[notice->transition->index] = false;
        player->has_taken = true;
    } else if (notice->kind == NOTICE_ENTER && notice->state->kind == STATE_CHOICE &&
               is_asked_why(player)) {
        peek_at_ranks(player, notice->state);
    }
}

/* An ignored event changes nothing, so all is still as the guards saw it. */
static void explain_ignored(Player *player, Observer *observer, const Event *event)
{
    Instance *instance = &player->instance;
    instance->world.arguments = instance->incoming->arguments;
    for (size_t row = 0; row < instance->tables->origins.count; row++) {
        const RowOrigin *origin = &instance->tables->origins.items[row];
        if (origin->event == event && origin->transition && origin->transition->guard &&
            instance_in(instance, origin->state) && !instance_finished(instance)) {
            const Transition *transition = origin->transition;
            const Expr *pattern = transition->reaction->pattern;
            const bool matched = !pattern || evaluate(&instance->world, pattern).integer;
            const Expr *failed = matched ? transition->condition : pattern;
            /* If neither is at fault, the transition belongs to a part that has finished. */
            if (failed && !evaluate(&instance->world, failed).integer) {
                observer->turned_down(observer, instance, transition, matched,
                                      explain(&player->scratch, instance, failed));
            }
        }
    }
}

void why_ignored(Player *player, const Event *event)
{
    for (size_t i = 0; i < player->observers.count; i++) {
        if (player->observers.items[i]->turned_down) {
            explain_ignored(player, player->observers.items[i], event);
        }
    }
}

void why_init(Player *player)
{
    const size_t transitions = player_machine(player)->transitions.count;
    player->selection = 1;
    player->tried_in = NEW_ARRAY(player->arena, uint64_t, transitions);
    player->is_selected = NEW_ARRAY(player->arena, bool, transitions);
    player->instance.tried = tried;
    player->instance.selecting = selecting;
    instance_report_steps(&player->instance);
}
