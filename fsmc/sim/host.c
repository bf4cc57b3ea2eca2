/* Stands in for the host's C: it answers queries, draws random numbers, and does at each cue what
 * the script says that an action or a query did. */
#include "sim/player_parts.h"

#include "fsmrt_log.h"
#include "model/model.h"

/* A choice is converted to the call's type and held to its bounds, as a real draw would be. */
static Value chosen(Choice choice, bool is_float, Value a, Value b)
{
    const bool given_float = choice.type->kind == TYPE_FLOAT;
    if (is_float) {
        const float real = given_float ? choice.value.real : (float)choice.value.integer;
        return (Value){.real = fsmrt_clamp_f32(real, fsmrt_min_f32(a.real, b.real),
                                               fsmrt_max_f32(a.real, b.real))};
    }
    const int64_t integer = given_float ? fsmrt_round(choice.value.real) : choice.value.integer;
    return (Value){.integer = fsmrt_clamp_i64(integer, fsmrt_min_i64(a.integer, b.integer),
                                              fsmrt_max_i64(a.integer, b.integer))};
}

static Value draw(World *world, const Expr *call, Value low, Value high)
{
    Player *player = (Player *)world;
    const bool is_float = call->type->kind == TYPE_FLOAT;
    if (player->choices_used < player->choices.count) {
        return chosen(player->choices.items[player->choices_used++], is_float, low, high);
    }
    if (is_float) {
        return (Value){.real = fsmrt_random_f32(&player->generator, low.real, high.real)};
    }
    return (Value){.integer = fsmrt_random_i64(&player->generator, low.integer, high.integer)};
}

void host_apply(Player *player, const ScriptCommand *command)
{
    World *world = &player->instance.world;
    if (command->kind == SCRIPT_SEND) {
        Value arguments[PARAMETER_LIMIT];
        instance_send_inside(&player->instance, command->event,
                             player_values(player, command->arguments, arguments));
        return;
    }
    const bool was_peeking = player->instance.is_peeking;
    player->instance.is_peeking = true;
    const Value value = evaluate(world, command->value);
    player->instance.is_peeking = was_peeking;
    if (command->kind == SCRIPT_SET_FIELD) {
        world->fields[command->field->index] = value;
    } else if (command->kind == SCRIPT_SET_ANSWER) {
        player->answers[command->query->index] = value;
    } else if (command->kind == SCRIPT_SEED) {
        player->generator = (uint32_t)value.integer;
    } else {
        PUSH(player->arena, player->choices, ((Choice){command->value->type, value}));
    }
}

static ScriptCommand *cued_commands(const Player *player, size_t *count)
{
    *count = player->cued.length / sizeof(ScriptCommand);
    return (void *)player->cued.bytes;
}

/* Plays, in the script's order, what waits for this moment. `asked` is NULL at an action, whose
 * cues are played in two goes: answers, and then the rest. */
static void play_cues(Player *player, const Function *asked, uint32_t asks, bool are_answers)
{
    size_t count = 0;
    ScriptCommand *commands = cued_commands(player, &count);
    for (size_t i = player->cues_played; i < count; i++) {
        ScriptCommand *command = &commands[i];
        if (command->is_cued && command->cue.actions == player->actions &&
            command->cue.asks == asks && (command->kind == SCRIPT_SET_ANSWER) == are_answers &&
            (!asked || command->query == asked)) {
            command->is_cued = false;
            host_apply(player, command);
        }
    }
    while (player->cues_played < count && !commands[player->cues_played].is_cued) {
        player->cues_played++;
    }
}

static Value answer(World *world, const Function *function, const Value *arguments)
{
    Player *player = (Player *)world;
    if (!player->instance.is_peeking && (player->host || player->cued.length > 0)) {
        AskCount *count = &player->ask_counts[function->index];
        const uint32_t asks = count->stretch == player->stretch ? count->asks : 0;
        *count = (AskCount){player->stretch, asks + 1};
        if (player->host) {
            player->host->answer(player->host, player, function, arguments,
                                 (Cue){player->actions, asks});
        }
        play_cues(player, function, asks, true);
    }
    return player->answers[function->index];
}

void host_begin_call(Player *player)
{
    player->instance.is_peeking = false;
    player->actions = 0;
    player->stretch++;
}

void host_begin_action(Player *player, const Function *action)
{
    player->trail = fsmrt_log_mix(player->trail, (uint32_t)action->index + 1);
    player->actions++;
    player->stretch++;
    play_cues(player, NULL, 0, true);
}

void host_finish_action(Player *player)
{
    play_cues(player, NULL, 0, false);
}

void host_end_call(Player *player)
{
    size_t count = 0;
    const ScriptCommand *commands = cued_commands(player, &count);
    for (size_t i = player->cues_played; i < count; i++) {
        if (commands[i].is_cued && commands[i].span.source) {
            report_warning(player->diagnostics, NULL, commands[i].span,
                           "this had no effect, because the machine did not get that far");
        }
    }
    buffer_truncate(&player->cued, 0);
    player->cues_played = 0;
    player->instance.is_peeking = true;
}

void host_init(Player *player)
{
    const Machine *machine = player_machine(player);
    player->answers = NEW_ARRAY(player->arena, Value, machine->functions.count);
    player->ask_counts = NEW_ARRAY(player->arena, AskCount, machine->functions.count);
    for (size_t i = 0; i < machine->functions.count; i++) {
        const Function *function = machine->functions.items[i];
        if (has_answer(function)) {
            const Slot slot = answer_slot(function);
            player->answers[i] = default_value(&slot);
        }
    }
    player->instance.is_peeking = true;
    player->instance.world.query = answer;
    player->instance.world.random = draw;
}
