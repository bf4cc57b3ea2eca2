/* Carries out a script's commands. */
#include "sim/player.h"

#include "fsmrt_math.h"
#include "model/model.h"
#include "sim/explain.h"
#include "sim/text.h"
#include "syntax/print.h"

#include <string.h>

/* A list of calls is kept up to the size of the largest script, which could not expect more, and
 * shown up to what a person would read. */
enum { CALLS_KEPT = SOURCE_SIZE_LIMIT, CALLS_SHOWN = 1000 };

static const Machine *machine_of(const Player *player)
{
    return player->instance.tables->machine;
}

static Value value_of(Player *player, const Expr *expr)
{
    return evaluate(&player->instance.world, expr);
}

static const Value *values_of(Player *player, ExprList list)
{
    Value *values = NEW_ARRAY(player->arena, Value, list.count);
    for (size_t i = 0; i < list.count; i++) {
        values[i] = value_of(player, list.items[i]);
    }
    return values;
}

static Value answer(World *world, const Function *query, const Value *arguments)
{
    (void)arguments;
    return ((const Player *)world)->answers[query->index];
}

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

static void add_call(Buffer *list, const Machine *machine, const Function *action,
                     const Value *arguments)
{
    buffer_add(list, list->length > 0 ? ", " : "");
    text_call(list, machine, action, arguments, NOTATION_SCRIPT);
}

static void note_failure(Player *player, const Assertion *assertion)
{
    failures_add(player->arena, &player->failures, &player->instance, assertion,
                 player->ticks_made);
}

static void pass_on(Instance *instance, const Notice *notice)
{
    Player *player = (Player *)instance;
    Notice answered;
    if (notice->kind == NOTICE_BROKEN) {
        note_failure(player, notice->assertion);
        return;
    }
    if (notice->kind == NOTICE_CALL && notice->action->returns) {
        answered = *notice;
        answered.result = &player->answers[notice->action->index];
        notice = &answered;
    }
    if (notice->kind == NOTICE_CALL && player->calls.length <= CALLS_KEPT) {
        add_call(&player->calls, machine_of(player), notice->action, notice->arguments);
    }
    for (size_t i = 0; i < player->observers.count; i++) {
        Observer *observer = player->observers.items[i];
        if (observer->notice) {
            observer->notice(observer, instance, notice);
        }
    }
}

static void pulse(Instance *instance)
{
    enum { PULSES_TO_ADVANCE = 1024 };
    Player *player = (Player *)instance;
    if (!player->ticking || ++player->pulses % PULSES_TO_ADVANCE != 0) {
        return;
    }
    const double ticks = player->ticks_made + instance_tick_share(instance);
    for (size_t i = 0; ticks > 0 && i < player->observers.count; i++) {
        Observer *observer = player->observers.items[i];
        if (observer->advance) {
            observer->advance(observer, player->ticking, ticks / player->ticking->repeat);
        }
    }
}

void player_init(Player *player, Arena *arena, Diagnostics *diagnostics, const Tables *tables,
                 ObserverList observers)
{
    const Machine *machine = tables->machine;
    *player = (Player){
        .arena = arena,
        .diagnostics = diagnostics,
        .observers = observers,
        .answers = NEW_ARRAY(arena, Value, machine->functions.count),
    };
    for (size_t i = 0; i < machine->functions.count; i++) {
        const Function *function = machine->functions.items[i];
        if (has_answer(function)) {
            const Slot slot = answer_slot(function);
            player->answers[i] = default_value(&slot);
        }
    }
    instance_init(&player->instance, arena, tables);
    player->instance.world.reached = NEW_ARRAY(arena, bool, machine->assertions.count);
    player->instance.world.query = answer;
    player->instance.world.random = draw;
    player->instance.notify = pass_on;
    player->instance.pulse = pulse;
}

void player_free(Player *player)
{
    buffer_free(&player->calls);
}

static const char *active_text(Player *player)
{
    Buffer text = {0};
    text_active(&text, &player->instance);
    return buffer_finish(&text, player->arena);
}

static void check_invariants(Player *player)
{
    const Machine *machine = machine_of(player);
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
    const Machine *machine = machine_of(player);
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

static void note_values(const Player *player, const char *values, const char *active)
{
    if (values) {
        report_note(player->diagnostics, (Span){0}, "%s", values);
    }
    report_note(player->diagnostics, (Span){0}, "active: %s", active);
}

static fsmrt_result call_once(Player *player, const ScriptCommand *command)
{
    Instance *instance = &player->instance;
    if (command->kind == SCRIPT_SEND) {
        return instance_send(instance, command->event, values_of(player, command->arguments));
    }
    if (command->kind == SCRIPT_TICK) {
        const int64_t length = value_of(player, command->value).integer;
        return instance_tick(instance, (fsmrt_time)fsmrt_clamp_i64(length, 0, UINT32_MAX));
    }
    return command->kind == SCRIPT_START ? instance_start(instance) : instance_stop(instance);
}

static fsmrt_result gravest(fsmrt_result a, fsmrt_result b)
{
    if (a < 0 || b < 0) {
        return a < b ? a : b;
    }
    return a > b ? a : b;
}

static bool must_stop(const Player *player)
{
    return player->interrupted && player->interrupted();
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
            const bool matched = !pattern || value_of(player, pattern).integer;
            const Expr *failed = matched ? transition->condition : pattern;
            /* If neither is at fault, the transition belongs to a part that has finished. */
            if (failed && !value_of(player, failed).integer) {
                observer->turned_down(observer, instance, transition, matched,
                                      explain(player->arena, instance, failed));
            }
        }
    }
}

/* A start, send, tick or stop. */
static void call_machine(Player *player, const ScriptCommand *command)
{
    const ObserverList observers = player->observers;
    for (size_t i = 0; i < observers.count; i++) {
        if (observers.items[i]->begin) {
            observers.items[i]->begin(observers.items[i], &player->instance, command);
        }
    }
    player->commands_run++;
    player->result = FSMRT_IGNORED;
    buffer_truncate(&player->calls, 0);
    player->failures = (FailureList){0};
    const uint32_t times = command->kind == SCRIPT_TICK ? command->repeat : 1;
    uint32_t made = 0;
    player->ticking = command->kind == SCRIPT_TICK ? command : NULL;
    do {
        player->ticks_made = made++;
        check_assumptions(player, command);
        player->result = gravest(player->result, call_once(player, command));
        pulse(&player->instance);
        check_invariants(player);
    } while (made < times && player->result != FSMRT_STOPPED && !must_stop(player));
    for (size_t i = 0; i < observers.count; i++) {
        if (observers.items[i]->turned_down && command->kind == SCRIPT_SEND &&
            player->result == FSMRT_IGNORED) {
            explain_ignored(player, observers.items[i], command->event);
        }
        if (observers.items[i]->end) {
            observers.items[i]->end(observers.items[i], &player->instance, command, player->result);
        }
    }
    failures_report(player->diagnostics, machine_of(player), player->failures, command);
    if (made < times && player->result != FSMRT_STOPPED) {
        report_error(player->diagnostics, command->span, "interrupted after %lu of these ticks",
                     (unsigned long)made);
    }
}

static void expect(Player *player, const ScriptCommand *command)
{
    if (!value_of(player, command->value).integer) {
        report_error(player->diagnostics, command->span, "expected %s",
                     print_excerpt(player->arena, command->value->span));
        note_values(player, explain(player->arena, &player->instance, command->value),
                    active_text(player));
    }
}

static const char *describe_calls(const Player *player, const Buffer *list)
{
    return list->length == 0
               ? "no calls"
               : arena_printf(player->arena, "the calls %.*s%s", (int)CALLS_SHOWN,
                              buffer_text(list), list->length > CALLS_SHOWN ? "..." : "");
}

static void expect_calls(Player *player, const ScriptCommand *command)
{
    Buffer wanted = {0};
    for (size_t i = 0; i < command->calls.count; i++) {
        const ExpectedCall *call = &command->calls.items[i];
        add_call(&wanted, machine_of(player), call->action, values_of(player, call->arguments));
    }
    if (strcmp(buffer_text(&wanted), buffer_text(&player->calls)) != 0) {
        report_error(player->diagnostics, command->span, "expected %s",
                     describe_calls(player, &wanted));
        note_values(player,
                    arena_printf(player->arena, "the machine made %s",
                                 describe_calls(player, &player->calls)),
                    active_text(player));
    }
    buffer_free(&wanted);
}

static void imply_start(Player *player, const ScriptCommand *command)
{
    if (player->commands_run == 0) {
        call_machine(player, &(ScriptCommand){SCRIPT_START, command->span, .text = "start",
                                              .implied = true});
        diagnostics_flush(player->diagnostics);
    }
}

static void play_command(Player *player, const ScriptCommand *command)
{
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
        expect(player, command);
        break;
    case SCRIPT_EXPECT_CALLS:
        imply_start(player, command);
        expect_calls(player, command);
        break;
    case SCRIPT_SET_FIELD:
        player->instance.world.fields[command->field->index] = value_of(player, command->value);
        break;
    case SCRIPT_SET_ANSWER:
        player->answers[command->query->index] = value_of(player, command->value);
        break;
    case SCRIPT_SEED:
        player->generator = (uint32_t)value_of(player, command->value).integer;
        break;
    case SCRIPT_CHOOSE:
        PUSH(player->arena, player->choices,
             ((Choice){command->value->type, value_of(player, command->value)}));
        break;
    }
}

void player_play(Player *player, const Script *script)
{
    for (size_t i = 0; i < script->commands.count; i++) {
        play_command(player, &script->commands.items[i]);
        diagnostics_flush(player->diagnostics);
    }
}
