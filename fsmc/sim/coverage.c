/* Keeps and lists coverage. */
#include "sim/coverage.h"

#include "sim/text.h"

#include <string.h>

static void record(Observer *observer, const Instance *instance, const Notice *notice)
{
    Coverage *coverage = (Coverage *)observer;
    (void)instance;
    if (notice->kind == NOTICE_ENTER) {
        coverage->entered[notice->state->index] = true;
    } else if (notice->kind == NOTICE_TRANSITION) {
        coverage->taken[notice->transition->index] = true;
    }
}

static void record_claims(Observer *observer, const Instance *instance,
                          const ScriptCommand *command, fsmrt_result result)
{
    Coverage *coverage = (Coverage *)observer;
    (void)command;
    (void)result;
    for (size_t i = 0; i < coverage->machine->assertions.count; i++) {
        coverage->reached[i] |= instance->world.reached[i];
    }
}

Coverage *coverage_new(Arena *arena, const Machine *machine)
{
    Coverage *coverage = NEW(arena, Coverage);
    *coverage = (Coverage){
        .observer = {.notice = record, .end = record_claims},
        .machine = machine,
        .entered = NEW_ARRAY(arena, bool, machine->states.count),
        .reached = NEW_ARRAY(arena, bool, machine->assertions.count),
        .taken = NEW_ARRAY(arena, bool, machine->transitions.count),
    };
    return coverage;
}

Coverage *coverage_full(Arena *arena, const Machine *machine)
{
    Coverage *coverage = coverage_new(arena, machine);
    memset(coverage->entered, true, machine->states.count * sizeof(bool));
    memset(coverage->taken, true, machine->transitions.count * sizeof(bool));
    return coverage;
}

bool coverage_counts(const State *state)
{
    return state->parent && !state_is_history(state);
}

typedef struct CoverageTally {
    size_t states;
    size_t entered;
    size_t transitions;
    size_t taken;
} CoverageTally;

static CoverageTally tally(const Coverage *coverage)
{
    const Machine *machine = coverage->machine;
    CoverageTally sum = {.transitions = machine->transitions.count};
    for (size_t i = 0; i < machine->states.count; i++) {
        if (coverage_counts(machine->states.items[i])) {
            sum.states++;
            sum.entered += coverage->entered[i] ? 1 : 0;
        }
    }
    for (size_t i = 0; i < sum.transitions; i++) {
        sum.taken += coverage->taken[i] ? 1 : 0;
    }
    return sum;
}

unsigned coverage_percent(const Coverage *coverage)
{
    const CoverageTally sum = tally(coverage);
    const size_t all = sum.states + sum.transitions;
    return all > 0 ? (unsigned)(100 * (sum.entered + sum.taken) / all) : 100;
}

void coverage_summary(Buffer *out, const Coverage *coverage)
{
    const CoverageTally sum = tally(coverage);
    buffer_printf(out, "%zu of %zu states and %zu of %zu transitions", sum.entered, sum.states,
                  sum.taken, sum.transitions);
}

size_t coverage_gaps(Buffer *out, Arena *arena, const Coverage *coverage, const char *never)
{
    const Machine *machine = coverage->machine;
    size_t gaps = 0;
    for (size_t i = 0; i < machine->states.count; i++) {
        const State *state = machine->states.items[i];
        if (coverage_counts(state) && !coverage->entered[i]) {
            text_place(out, state->span);
            buffer_printf(out, ": %s entered: %s\n", never, state->short_name);
            gaps++;
        }
    }
    for (size_t i = 0; i < machine->transitions.count; i++) {
        const Transition *transition = machine->transitions.items[i];
        if (!coverage->taken[i]) {
            text_place(out,
                       transition->span.source ? transition->span : transition->reaction->span);
            buffer_printf(out, ": %s taken: ", never);
            text_transition(out, arena, machine, transition);
            text_doc(out, transition->doc);
            buffer_add_char(out, '\n');
            gaps++;
        }
    }
    return gaps;
}

static void add_claim_gap(Buffer *out, Arena *arena, const Coverage *coverage,
                          const Assertion *claim)
{
    const bool missed =
        claim->kind == ASSERT_STATEMENT
            ? !coverage->reached[claim->index]
            : claim->doc && claim->state->parent && !coverage->entered[claim->state->index];
    if (missed) {
        text_place(out, claim->span);
        buffer_add(out, ": never reached: ");
        text_assertion(out, arena, coverage->machine, claim);
        text_doc(out, claim->doc);
        buffer_add_char(out, '\n');
    }
}

void coverage_claim_gaps(Buffer *out, Arena *arena, const Coverage *coverage)
{
    const Machine *machine = coverage->machine;
    for (size_t i = 0; i < machine->assertions.count; i++) {
        add_claim_gap(out, arena, coverage, machine->assertions.items[i]);
    }
    for (size_t i = 0; i < machine->assumptions.count; i++) {
        add_claim_gap(out, arena, coverage, machine->assumptions.items[i]);
    }
}
