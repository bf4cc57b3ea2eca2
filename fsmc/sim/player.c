/* Carries out a script's commands, and checks the machine's claims around each call. */
#include "sim/player_parts.h"

#include "fsmrt_math.h"
#include "sim/text.h"

static Value value_of(Player *player, const Expr *expr)
{
    return evaluate(&player->instance.world, expr);
}

static void note_failure(Player *player, const Assertion *assertion)
{
    failures_add(&player->scratch, &player->failures, &player->instance, assertion,
                 player->ticks_made);
}

static void pass_on(Instance *instance, const Notice *notice)
{
    Player *player = (Player *)instance;
    if (notice->kind == NOTICE_BROKEN) {
        note_failure(player, notice->assertion);
    } else if (notice->kind == NOTICE_CALL) {
        Notice answered = *notice;
        answered.result = notice->action->returns ? &player->answers[notice->action->index] : NULL;
        host_begin_action(player, notice->action);
        expect_note_call(player, notice);
        TELL_OBSERVERS(player, notice, instance, &answered)
        host_finish_action(player);
    } else {
        if (notice->kind == NOTICE_EVENT) {
            why_end_step(player);
        }
        TELL_OBSERVERS(player, notice, instance, notice)
        why_notice(player, notice);
    }
}

static void performed(Instance *instance, const Statement *statement, const Value *values)
{
    TELL_OBSERVERS((Player *)instance, performed, instance, statement, values)
}

static void pulse(Instance *instance)
{
    enum { PULSES_TO_ADVANCE = 1024 };
    Player *player = (Player *)instance;
    if (!player->ticking || ++player->pulses % PULSES_TO_ADVANCE != 0) {
        return;
    }
    const double ticks = player->ticks_made + instance_tick_share(instance);
    if (ticks > 0) {
        TELL_OBSERVERS(player, advance, player->ticking, ticks / player->ticking->repeat)
    }
}

void player_init(Player *player, Arena *arena, Diagnostics *diagnostics, const Tables *tables,
                 ObserverList observers)
{
    *player = (Player){
        .arena = arena, .diagnostics = diagnostics, .observers = observers, .starts_itself = true};
    instance_init(&player->instance, arena, tables);
    player->instance.world.reached = NEW_ARRAY(arena, bool, tables->machine->assertions.count);
    player->instance.notify = pass_on;
    player->instance.performed = performed;
    player->instance.pulse = pulse;
    host_init(player);
    why_init(player);
}

void player_free(Player *player)
{
    buffer_free(&player->calls);
    buffer_free(&player->cued);
    buffer_free(&player->selected);
    arena_free(&player->scratch);
    arena_free(&player->words);
}

static void check_invariants(Player *player)
{
    const Machine *machine = player_machine(player);
    for (size_t i = 0; i < machine->assertions.count; i++) {
        const Assertion *assertion = machine->assertions.items[i];
        if (assertion->kind == ASSERT_ALWAYS && instance_in(&player->instance, assertion->state) &&
            !value_of(player, assertion->claim).integer) {
            note_failure(player, assertion);
        }
    }
}

static void check_assumptions(Player *player, const ScriptCommand *command)
{
    const Machine *machine = player_machine(player);
    const bool started = instance_leaf(&player->instance, 0) != NULL;
    const bool accepted = command->kind == SCRIPT_START  ? !started
                          : command->kind == SCRIPT_STOP ? started
                                                         : instance_running(&player->instance);
    for (size_t i = 0; accepted && i < machine->assumptions.count; i++) {
        if (instance_breaks(&player->instance, machine->assumptions.items[i])) {
            note_failure(player, machine->assumptions.items[i]);
        }
    }
}

static fsmrt_result call_once(Player *player, const ScriptCommand *command)
{
    Instance *instance = &player->instance;
    Value arguments[PARAMETER_LIMIT];
    check_assumptions(player, command);
    (void)player_values(player, command->arguments, arguments);
    const int64_t length =
        command->kind == SCRIPT_TICK ? value_of(player, command->value).integer : 0;
    host_begin_call(player);
    if (command->kind == SCRIPT_SEND) {
        return instance_send(instance, command->event, arguments);
    }
    if (command->kind == SCRIPT_TICK) {
        return instance_tick(instance, (fsmrt_time)fsmrt_clamp_i64(length, 0, UINT32_MAX));
    }
    return command->kind == SCRIPT_START ? instance_start(instance) : instance_stop(instance);
}

static bool must_stop(const Player *player)
{
    return player->interrupted && player->interrupted();
}

/* A start, send, tick or stop. */
static void call_machine(Player *player, const ScriptCommand *command)
{
    TELL_OBSERVERS(player, begin, &player->instance, command)
    player->commands_run++;
    if (!command->continues) {
        player->result = FSMRT_IGNORED;
        buffer_truncate(&player->calls, 0);
    }
    player->failures = (FailureList){0};
    arena_clear(&player->scratch);
    const uint32_t times = command->kind == SCRIPT_TICK ? command->repeat : 1;
    uint32_t made = 0;
    fsmrt_result result = FSMRT_IGNORED;
    player->ticking = command->kind == SCRIPT_TICK ? command : NULL;
    do {
        player->ticks_made = made++;
        const fsmrt_result own = call_once(player, command);
        result = fsmrt_gravest(result, own);
        why_end_step(player);
        host_end_call(player);
        pulse(&player->instance);
        /* A call that was refused has not let the machine settle. */
        if (own != FSMRT_INVALID && own != FSMRT_STOPPED) {
            check_invariants(player);
        }
    } while (made < times && result != FSMRT_STOPPED && !must_stop(player));
    player->result = fsmrt_gravest(player->result, result);
    if (command->kind == SCRIPT_SEND && result == FSMRT_IGNORED) {
        why_ignored(player, command->event);
    }
    TELL_OBSERVERS(player, end, &player->instance, command, result)
    failures_report(player->diagnostics, player_machine(player), player->failures, command);
    if (made < times && result != FSMRT_STOPPED) {
        report_error(player->diagnostics, command->span, "interrupted after %lu of these ticks",
                     (unsigned long)made);
    }
}

/* Cues are for the command that the script wrote, so they must not be spent on this. */
static void imply_start(Player *player, const ScriptCommand *command)
{
    if (player->commands_run == 0 && player->starts_itself) {
        const Buffer cued = player->cued;
        player->cued = (Buffer){0};
        call_machine(player, &(ScriptCommand){SCRIPT_START, command->span, .text = "start",
                                              .implied = true});
        player->cued = cued;
        diagnostics_flush(player->diagnostics);
    }
}

static void print(Player *player, const ScriptCommand *command)
{
    Buffer text = {0};
    text_value(&text, player_machine(player), command->value->type,
               value_of(player, command->value), NOTATION_SCRIPT);
    TELL_OBSERVERS(player, printed, command, buffer_text(&text))
    buffer_free(&text);
}

void player_command(Player *player, const ScriptCommand *command)
{
    if (command->is_cued) {
        buffer_add_bytes(&player->cued, command, sizeof *command);
        return;
    }
    switch (command->kind) {
    case SCRIPT_START:
        call_machine(player, command);
        break;
    case SCRIPT_STOP:
    case SCRIPT_SEND:
    case SCRIPT_TICK:
        imply_start(player, command);
        call_machine(player, command);
        break;
    case SCRIPT_EXPECT:
        imply_start(player, command);
        expect_condition(player, command);
        break;
    case SCRIPT_EXPECT_CALLS:
        imply_start(player, command);
        expect_calls(player, command);
        break;
    case SCRIPT_EXPECT_RESULT:
        imply_start(player, command);
        expect_result(player, command);
        break;
    case SCRIPT_SET_FIELD:
    case SCRIPT_SET_ANSWER:
    case SCRIPT_SEED:
    case SCRIPT_CHOOSE:
        host_apply(player, command);
        break;
    case SCRIPT_PRINT:
        print(player, command);
        break;
    case SCRIPT_SAVE:
        imply_start(player, command);
        play_save(player, command);
        break;
    case SCRIPT_LOAD:
        play_load(player, command);
        break;
    }
}

void player_play(Player *player, const Script *script)
{
    for (size_t i = 0; i < script->commands.count; i++) {
        player_command(player, &script->commands.items[i]);
        diagnostics_flush(player->diagnostics);
    }
}
