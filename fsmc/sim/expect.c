/* Checks a script's expectations. */
#include "sim/player_parts.h"

#include "sim/explain.h"
#include "sim/text.h"
#include "syntax/print.h"

/* A list of calls is kept up to the size of the largest script, which could not expect more, and
 * shown up to what a person would read. */
enum { CALLS_KEPT = SOURCE_SIZE_LIMIT, CALLS_SHOWN = 1000 };

static void add_call(Buffer *list, const Machine *machine, const Function *action,
                     const Value *arguments)
{
    buffer_add(list, list->length > 0 ? ", " : "");
    text_call(list, machine, action, arguments, NOTATION_SCRIPT);
}

void expect_note_call(Player *player, const Notice *call)
{
    if (player->calls.length <= CALLS_KEPT) {
        add_call(&player->calls, player_machine(player), call->action, call->arguments);
    }
}

static const char *active_text(Player *player)
{
    Buffer text = {0};
    text_active(&text, &player->instance);
    return buffer_finish(&text, player->arena);
}

static void note_values(const Player *player, const char *values, const char *active)
{
    if (values) {
        report_note(player->diagnostics, (Span){0}, "%s", values);
    }
    report_note(player->diagnostics, (Span){0}, "active: %s", active);
}

void expect_condition(Player *player, const ScriptCommand *command)
{
    if (!evaluate(&player->instance.world, command->value).integer) {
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

void expect_calls(Player *player, const ScriptCommand *command)
{
    Buffer wanted = {0};
    for (size_t i = 0; i < command->calls.count; i++) {
        Value arguments[PARAMETER_LIMIT];
        const ExpectedCall *call = &command->calls.items[i];
        add_call(&wanted, player_machine(player), call->action,
                 player_values(player, call->arguments, arguments));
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

void expect_result(Player *player, const ScriptCommand *command)
{
    if (player->result != command->result) {
        report_error(player->diagnostics, command->span, "expected the result %s, but it was %s",
                     fsmrt_result_name(command->result), fsmrt_result_name(player->result));
        note_values(player, NULL, active_text(player));
    }
}
