/* The table of checks, and which of them run. Names are public: a row may be added, never renamed.
 */
#include "checks/checks.h"

#include "base/spelling.h"
#include "checks/checker.h"

#include <string.h>

const Check all_checks[] = {
    {"unreachable", true, "a state that nothing leads to", check_unreachable},
    {"dead-end", true, "a state with no way out that is not final", check_dead_ends},
    {"hidden", true, "a transition that an earlier or outer one always beats", check_hidden},
    {"constant-guard", true, "a guard that is always true or always false", check_constant_guards},
    {"lost-timer", true, "an 'after' with a guard and no 'else'", check_lost_timers},
    {"dither", true, "two 'when's that can undo each other at every tick", check_dithering},
    {"loop", true, "a circle of 'always', 'raise' or 'send' that nothing ends", check_loops},
    {"race", true, "regions that guard on each other and can move at once", check_races},
    {"clamped", true, "a value that never fits where it is stored", check_clamped_stores},
    {"zero-divisor", true, "a division by zero", check_divisors},
    {"unused", true, "an event, action, query, def or parameter that is never used", check_unused},
    {"unused-data", false, "a var, input, const, type or submachine that the machine never uses",
     check_unused_data},
    {NULL, false, NULL, NULL},
};

_Static_assert(COUNT_OF(all_checks) <= 32, "WarningChoice has a bit for each check");

static const char negation[] = "no-";

static const char *without_negation(const char *word)
{
    return strncmp(word, negation, strlen(negation)) == 0 ? word + strlen(negation) : word;
}

bool choose_warning(WarningChoice *choice, const char *word)
{
    const char *name = without_negation(word);
    const bool on = name == word;
    if (strcmp(name, "error") == 0) {
        choice->are_errors = on;
        return true;
    }
    if (strcmp(name, "all") == 0) {
        choice->all = on;
        choice->none = !on;
        return true;
    }
    for (unsigned row = 0; all_checks[row].name; row++) {
        if (strcmp(name, all_checks[row].name) == 0) {
            const uint32_t bit = UINT32_C(1) << row;
            choice->named |= bit;
            choice->on = on ? choice->on | bit : choice->on & ~bit;
            return true;
        }
    }
    return false;
}

const char *suggest_warning(Arena *arena, const char *word)
{
    Spelling spelling = {.typed = without_negation(word)};
    spelling_offer(&spelling, "all");
    spelling_offer(&spelling, "error");
    for (const Check *check = all_checks; check->name; check++) {
        spelling_offer(&spelling, check->name);
    }
    if (!spelling.best || spelling.typed == word) {
        return spelling.best;
    }
    return arena_printf(arena, "%s%s", negation, spelling.best);
}

static bool is_chosen(const WarningChoice *choice, unsigned row)
{
    if ((choice->named >> row & 1) != 0) {
        return (choice->on >> row & 1) != 0;
    }
    return choice->all || (all_checks[row].by_default && !choice->none);
}

void run_checks(Diagnostics *diagnostics, const Machine *machine, const WarningChoice *choice)
{
    Arena arena = {0};
    Checker checker;
    checker_init(&checker, &arena, diagnostics, machine);
    for (unsigned row = 0; all_checks[row].name; row++) {
        if (is_chosen(choice, row)) {
            checker_begin(&checker, all_checks[row].name);
            all_checks[row].run(&checker);
        }
    }
    arena_free(&arena);
}
