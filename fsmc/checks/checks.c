/* The table of checks, and which of them run. Names are public: a row may be added, never renamed.
 */
#include "checks/checks.h"

#include "base/spelling.h"
#include "checks/checker.h"

#include <string.h>

const Check all_checks[] = {
    {"unreachable", "a state that nothing leads to", check_unreachable, true, false},
    {"dead-end", "a state with no way out that is not final", check_dead_ends, true, false},
    {"hidden", "a transition that an earlier or outer one always beats", check_hidden, true, false},
    {"constant-guard", "a guard that is always true or always false", check_constant_guards, true,
     false},
    {"lost-timer", "an 'after' with a guard and no 'else'", check_lost_timers, true, false},
    {"dither", "two 'when's that can undo each other at every tick", check_dithering, true, false},
    {"loop", "a circle of 'always', 'raise' or 'send' that nothing ends", check_loops, true, false},
    {"race", "regions that guard on each other and can move at once", check_races, true, false},
    {"clamped", "a value that never fits where it is stored", check_clamped_stores, true, false},
    {"zero-divisor", "a division by zero", check_divisors, true, false},
    {"unused", "an event, action, query, def or parameter that is never used", check_unused, true,
     false},
    {"unused-data", "a var, input, const, type or submachine that the machine never uses",
     check_unused_data, false, false},
    {"empty-history", "a history whose parent is never left", check_empty_histories, true, true},
    {"remembered-choice", "a history that can resume a choice", check_remembered_choices, false,
     true},
    {"partial-override", "an event that one region handles while another passes it outward",
     check_partial_overrides, false, true},
    {"region-restart", "an arrow out of a region that restarts the other regions",
     check_region_restarts, false, true},
    {"platform-macro", "a name that a common platform header defines as a macro",
     check_platform_macros, false, true},
    {"lost-fraction", "a quotient of integers or times that becomes an f32",
     check_dropped_fractions, false, true},
    {"const-pattern", "a const's name as a pattern, where it binds and does not match",
     check_hiding_patterns, true, true},
    {"stuck-counter", "a counter that clamps before its mask can bring it round",
     check_stuck_counters, true, true},
    {"masked-counter", "a var that is only incremented and masked, and could say 'wraps'",
     check_masked_counters, false, true},
    {"elapsed-wait", "an 'always' that waits for 'elapsed', which wakes nothing",
     check_elapsed_waits, true, false},
    {"never-sent", "a private event that nothing sends, or a timer that nothing starts",
     check_never_sent, true, false},
    {NULL, NULL, NULL, false, false},
};

_Static_assert(COUNT_OF(all_checks) <= 32, "WarningChoice has a bit for each check");

/* What follows "-W", taken apart: "no-error=unused". */
typedef struct WarningWord {
    bool on;
    bool promotes;
    const char *name;
} WarningWord;

static bool skip_prefix(const char **text, const char *prefix)
{
    const bool found = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

static WarningWord split_word(const char *text)
{
    WarningWord word = {.on = !skip_prefix(&text, "no-")};
    word.promotes = skip_prefix(&text, "error=");
    word.name = text;
    return word;
}

static void name_check(NamedChecks *checks, unsigned row, bool on)
{
    const uint32_t bit = UINT32_C(1) << row;
    checks->named |= bit;
    checks->on = on ? checks->on | bit : checks->on & ~bit;
}

static bool is_on(NamedChecks checks, unsigned row, bool unless_named)
{
    return (checks.named >> row & 1) != 0 ? (checks.on >> row & 1) != 0 : unless_named;
}

/* As with C compilers, -Werror=NAME also turns the warning on, and -Wno-error=NAME leaves it on. */
bool choose_warning(WarningChoice *choice, const char *text)
{
    const WarningWord word = split_word(text);
    const bool switches = word.on || !word.promotes;
    const bool is_all = strcmp(word.name, "all") == 0;
    if (is_all && switches) {
        choice->all = word.on;
        choice->none = !word.on;
    }
    if (word.promotes ? is_all : strcmp(word.name, "error") == 0) {
        choice->are_errors = word.on;
        choice->all_are_errors = word.on && (is_all || choice->all_are_errors);
        return true;
    }
    for (unsigned row = 0; all_checks[row].name; row++) {
        if (strcmp(word.name, all_checks[row].name) == 0) {
            if (switches) {
                name_check(&choice->enabled, row, word.on);
            }
            if (word.promotes) {
                name_check(&choice->promoted, row, word.on);
            }
            return true;
        }
    }
    return is_all;
}

const char *suggest_warning(Arena *arena, const char *text)
{
    const WarningWord word = split_word(text);
    Spelling spelling = {.typed = word.name};
    spelling_offer(&spelling, "all");
    if (!word.promotes) {
        spelling_offer(&spelling, "error");
    }
    for (const Check *check = all_checks; check->name; check++) {
        spelling_offer(&spelling, check->name);
    }
    return spelling.best
               ? arena_printf(arena, "%.*s%s", (int)(word.name - text), text, spelling.best)
               : NULL;
}

void run_checks(Diagnostics *diagnostics, const Machine *machine, const WarningChoice *choice)
{
    Arena arena = {0};
    Checker checker;
    checker_init(&checker, &arena, diagnostics, machine);
    for (unsigned row = 0; all_checks[row].name; row++) {
        const Check *check = &all_checks[row];
        if (is_on(choice->enabled, row, choice->all || (check->by_default && !choice->none))) {
            diagnostics->warnings_are_errors =
                is_on(choice->promoted, row,
                      check->lenient ? choice->all_are_errors : choice->are_errors);
            checker_begin(&checker, check->name);
            check->run(&checker);
        }
    }
    diagnostics->warnings_are_errors = false;
    arena_free(&arena);
}
