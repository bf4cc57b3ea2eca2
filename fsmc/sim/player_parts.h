/* What the files of the player share. */
#ifndef FSMC_SIM_PLAYER_PARTS_H
#define FSMC_SIM_PLAYER_PARTS_H

#include "sim/player.h"

/* Calls a member of each observer that has it, with the observer as the first argument. */
#define TELL_OBSERVERS(player, member, ...)                           \
    for (size_t each = 0; each < (player)->observers.count; each++) { \
        Observer *observer = (player)->observers.items[each];         \
        if (observer->member) {                                       \
            observer->member(observer, __VA_ARGS__);                  \
        }                                                             \
    }

static inline const Machine *player_machine(const Player *player)
{
    return player->instance.tables->machine;
}

/* host.c: what C would do. */
void host_init(Player *player);
/* Carries out a set, force, seed or choose, or a send from an action. */
void host_apply(Player *player, const ScriptCommand *command);
void host_begin_call(Player *player);
void host_end_call(Player *player);
/* Around the notice of an action, since that shows its result. */
void host_begin_action(Player *player, const Function *action);
void host_finish_action(Player *player);

/* why.c: Observer.selecting and Observer.considered. */
void why_init(Player *player);
void why_notice(Player *player, const Notice *notice);
void why_end_step(Player *player);
void why_ignored(Player *player, const Event *event);

/* expect.c */
void expect_note_call(Player *player, const Notice *call);
void expect_condition(Player *player, const ScriptCommand *command);
void expect_calls(Player *player, const ScriptCommand *command);
void expect_result(Player *player, const ScriptCommand *command);

/* marks.c */
void play_save(Player *player, const ScriptCommand *command);
void play_load(Player *player, const ScriptCommand *command);

/* `values` has room for PARAMETER_LIMIT. */
static inline const Value *player_values(Player *player, ExprList list, Value *values)
{
    for (size_t i = 0; i < list.count; i++) {
        values[i] = evaluate(&player->instance.world, list.items[i]);
    }
    return values;
}

#endif
