/* What the checks share; private to this folder. A check speaks only when it is sure enough, and
 * gives up in silence where being thorough would take more than linear time. */
#ifndef FSMC_CHECKS_CHECKER_H
#define FSMC_CHECKS_CHECKER_H

#include "base/diagnostics.h"
#include "checks/logic.h"

/* The most other transitions that a check compares one with. */
enum { MOST_RIVALS = 32 };

typedef VECTOR(const Transition *) TransitionList;

typedef struct Checker {
    Arena *arena;
    Diagnostics *diagnostics;
    const Machine *machine;
    const char *check; /* the name of the one that is running */
    Logic logic;
    const Formula **guards; /* by Transition.index, made when first needed */
    TransitionList *whens;  /* by State.index */
    bool *names_self;       /* by Function.index: its C body may write a field */
    Map copies;
    bool copies_counted;
} Checker;

void checker_init(Checker *checker, Arena *arena, Diagnostics *diagnostics, const Machine *machine);
void checker_begin(Checker *checker, const char *check);

void warn(const Checker *checker, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
void note(const Checker *checker, Span span, const char *text);
/* Says what to do about the last warning. */
void suggest(const Checker *checker, const char *text);

/* What a submachine holds is at fault only if it is so in every use: arguments may well switch off
 * a part of one. Call this once for each faulty copy of a state, a transition or a declaration,
 * with its own span; it returns true for the last copy. */
bool is_faulty_in_every_use(Checker *checker, Span span);

const Formula *guard_of(Checker *checker, const Transition *transition);
/* What a message about a transition underlines: its trigger, or else its guard. */
Span transition_place(const Transition *transition);
/* The leaf that entering a state leads to; it stops at a parallel or a history. */
const State *default_leaf(const State *state);
/* The outermost parallel that a transition with targets exits, or else its source. */
const State *widest_exit(const Transition *transition);
/* True if a `when` would hold its choice, rather than be taken, while `state` is active. */
bool is_held_in(const Transition *when, const State *state);

/* Calls `visit` for each block that a transition with at most one target runs, when it is taken
 * from the leaf `from`. */
void visit_step(const Transition *transition, const State *from,
                void (*visit)(void *context, const Block *block), void *context);

/* Whether going from the leaf `home` to the leaf `away` and back may change either guard's value.
 */
bool round_trip_may_change_guards(Checker *checker, const Transition *there, const State *home,
                                  const Transition *back, const State *away);

void check_unreachable(Checker *checker);
void check_dead_ends(Checker *checker);
void check_hidden(Checker *checker);
void check_constant_guards(Checker *checker);
void check_lost_timers(Checker *checker);
void check_dithering(Checker *checker);
void check_loops(Checker *checker);
void check_races(Checker *checker);
void check_clamped_stores(Checker *checker);
void check_divisors(Checker *checker);
void check_dropped_fractions(Checker *checker);
void check_unused(Checker *checker);
void check_unused_data(Checker *checker);
void check_empty_histories(Checker *checker);
void check_remembered_choices(Checker *checker);
void check_partial_overrides(Checker *checker);
void check_region_restarts(Checker *checker);
void check_platform_macros(Checker *checker);
void check_hiding_patterns(Checker *checker);
void check_stuck_counters(Checker *checker);
void check_masked_counters(Checker *checker);
void check_elapsed_waits(Checker *checker);
void check_never_sent(Checker *checker);

#endif
