/* usage: compare [--z3] FILE...
 *
 * Verifies each machine in several ways, and holds the findings against a plain exhaustive
 * search: as it is and as if it were large; for two fixed sets of ticks and for every length;
 * and with --z3, also by Z3 alone. It prints "FILE: mismatch: ..." for each difference, and for
 * each claim "FILE: VERDICT"; or "FILE: too large". */
#include "exhaust.h"
#include "read_machine.h"
#include "verify/report/report.h"
#include "verify/ticks.h"

#include <stdlib.h>
#include <string.h>

enum { STATES = 100000, MEMORY = 512 << 20 };

enum {
    WITHOUT_Z3 = 1U << ENGINE_Z3,
    ONLY_SEARCHES = WITHOUT_Z3 | 1U << ENGINE_WALK,
    ONLY_Z3 = 1U << ENGINE_WALK | 1U << ENGINE_SEARCH | 1U << ENGINE_ABSTRACTION
};

typedef struct Comparison {
    Arena *arena;
    const char *path;
    const Machine *machine;
    bool tries_z3;
} Comparison;

static size_t calls_in(const char *script)
{
    size_t calls = 0;
    for (const char *line = script; *line; line = strchr(line, '\n') + 1) {
        if (strncmp(line, "set ", 4) != 0 && strncmp(line, "choose ", 7) != 0 && *line != '#') {
            const char *repeat = strstr(line, " repeat ");
            const bool repeats = repeat && repeat < strchr(line, '\n');
            calls += repeats ? strtoul(repeat + strlen(" repeat "), NULL, 10) : 1;
        }
    }
    return calls;
}

/* A plain search gives a query one answer for a call, and cannot see an overflow that a runaway
 * hides; the verifier may reason both. */
static bool may_be_undecided(const Claim *claim, size_t calls, bool runs_away)
{
    const bool is_possible = claim->assertion && claim->assertion->kind == ASSERT_POSSIBLE;
    if (strstr(claim->reason, "two answers")) {
        return calls == HOLDS || is_possible;
    }
    return runs_away && !claim->assertion && calls == HOLDS;
}

/* NULL if they agree. */
static const char *difference(const Claim *claim, size_t calls, bool runs_away)
{
    if (claim->verdict == VERDICT_PROVED || claim->verdict == VERDICT_VACUOUS) {
        return calls == HOLDS ? NULL : "proved, but it can be broken";
    }
    if (claim->verdict == VERDICT_UNDECIDED) {
        if (!claim->reason) { /* only Z3 was asked */
            return NULL;
        }
        const bool at_limit =
            strstr(claim->reason, "--max-states") || strstr(claim->reason, "reads more");
        return at_limit || may_be_undecided(claim, calls, runs_away) ? NULL : claim->reason;
    }
    if (strstr(claim->script, "\nat call ")) { /* it has more answers than the plain search */
        return NULL;
    }
    if (calls == HOLDS) {
        return "broken, but it holds";
    }
    const bool goes_on = claim->assertion && claim->assertion->kind == ASSERT_EVENTUALLY;
    const size_t used = calls_in(claim->script);
    return used == calls || ((goes_on || claim->engine == ENGINE_Z3) && used > calls)
               ? NULL
               : "the script is not a shortest one";
}

static void compare_flags(const char *path, const bool *possible, const bool *seen,
                          const bool *real, size_t count, bool asks)
{
    for (size_t i = 0; i < count; i++) {
        if (real[i] && !possible[i]) {
            printf("%s: mismatch: number %zu is said never to happen, but does\n", path, i);
        } else if (!real[i] && seen[i] && !asks) {
            printf("%s: mismatch: number %zu is said to happen, but never does\n", path, i);
        }
    }
}

static bool has_query(const Machine *machine)
{
    bool found = false;
    for (size_t i = 0; i < machine->functions.count; i++) {
        found =
            found || machine->functions.items[i]->result || machine->functions.items[i]->returns;
    }
    return found;
}

/* For a truth with more runs than a script can show, which a proof has to allow for. */
static void compare_proofs(const char *path, const Findings *findings, const Truth *truth)
{
    const Machine *machine = findings->machine;
    for (size_t i = 0; i < findings->claims.count; i++) {
        const Claim *claim = findings->claims.items[i];
        const bool holds = claim->verdict == VERDICT_PROVED || claim->verdict == VERDICT_VACUOUS;
        if (holds && claim->only_for.count == 0 && truth->calls_to_break[i] != HOLDS) {
            printf("%s: mismatch: claim %zu is proved by %s, but other answers or ticks break it\n",
                   path, i, engine_name(claim->engine));
        }
    }
    compare_flags(path, findings->possible->entered, findings->seen->entered,
                  truth->coverage->entered, machine->states.count, true);
    compare_flags(path, findings->possible->taken, findings->seen->taken, truth->coverage->taken,
                  machine->transitions.count, true);
}

/* An `assume` that is never met makes every claim vacuous, so such machines are left out. */
static const char *difference_in_vacuity(const Machine *machine, const Claim *claim,
                                         bool is_checked)
{
    if (machine->assumptions.count > 0 || claim_is(claim, ASSERT_STATEMENT) ||
        claim_is(claim, ASSERT_WITHIN)) {
        return NULL;
    }
    if (claim->verdict == VERDICT_PROVED && !claim->reason && !is_checked && !has_query(machine)) {
        return "proved, but it is vacuous";
    }
    return claim->verdict == VERDICT_VACUOUS && is_checked ? "vacuous, but it is checked" : NULL;
}

static void compare(Arena *arena, const char *path, const Findings *findings, const Truth *truth)
{

    const Machine *machine = findings->machine;
    const bool runs_away = truth->calls_to_break[findings->claims.count - 1] != HOLDS;
    for (size_t i = 0; i < findings->claims.count; i++) {
        const Claim *claim = findings->claims.items[i];
        const char *fault = difference(claim, truth->calls_to_break[i], runs_away);
        if (!fault && claim->assertion) {
            fault = difference_in_vacuity(machine, claim, truth->is_checked[i]);
        }
        if (fault) {
            Buffer name = {0};
            text_claim(&name, arena, machine, claim);
            printf("%s: mismatch: %s: %s\n", path, buffer_finish(&name, arena), fault);
        } else if (claim->assertion && (claim->reason || claim->verdict != VERDICT_UNDECIDED ||
                                        claim_is_safety(claim))) {
            printf("%s: %s%s\n", path, verdict_name(claim->verdict),
                   claim->engine == ENGINE_Z3 || claim->solver_note ? " with z3" : "");
        }
    }
    const bool asks = has_query(machine);
    compare_flags(path, findings->possible->entered, findings->seen->entered,
                  truth->coverage->entered, machine->states.count, asks);
    compare_flags(path, findings->possible->taken, findings->seen->taken, truth->coverage->taken,
                  machine->transitions.count, asks);
}

/* `grid` has all of the host's ticks, unless the host has every length. */
static void try_ticks(const Comparison *self, TickList grid, HostTicks host)
{
    static const unsigned ways[] = {WITHOUT_Z3, ONLY_SEARCHES, ONLY_Z3};
    Truth truth;
    if (!exhaust(self->arena, self->machine, grid, ANSWERS_FOR_CALL, &truth)) {
        printf("%s: too large\n", self->path);
        return;
    }
    Truth changing;
    const bool asks = has_query(self->machine) &&
                      exhaust(self->arena, self->machine, grid, ANSWERS_UNTIL_ACTION, &changing);
    for (size_t i = 0; i < COUNT_OF(ways) && (ways[i] != ONLY_Z3 || self->tries_z3); i++) {
        const VerifyOptions options = {.ticks = host,
                                       .states = STATES,
                                       .memory = MEMORY,
                                       .skipped_engines = ways[i],
                                       .walks_briefly = true,
                                       .in_parts = i > 0};
        const Findings *findings = verify(self->arena, self->machine, &options);
        if (host.count > 0) {
            compare(self->arena, self->path, findings, &truth);
        } else {
            compare_proofs(self->path, findings, &truth);
        }
        if (asks) {
            compare_proofs(self->path, findings, &changing);
        }
    }
}

/* The machines' durations are at most three times their common divisor. */
static void try_machine(const Comparison *self)
{
    const fsmrt_time unit = first_grid(self->arena, self->machine, (HostTicks){0}).items[0];
    fsmrt_time lengths[] = {2 * unit, unit, 0, 3 * unit, unit / 2, 3 * unit / 2, 5 * unit / 2};
    Interval given[] = {{lengths[0], lengths[0]}, {unit, unit}, {0, 0}};
    try_ticks(self, (TickList){&lengths[1], 2}, (HostTicks){&given[1], 2});
    try_ticks(self, (TickList){lengths, 1}, (HostTicks){given, 1});
    try_ticks(self, (TickList){lengths, COUNT_OF(lengths)}, (HostTicks){0});
}

int main(int argc, char **argv)
{
    const bool tries_z3 = argc > 1 && strcmp(argv[1], "--z3") == 0;
    for (int i = tries_z3 ? 2 : 1; i < argc; i++) {
        Arena arena = {0};
        try_machine(&(Comparison){&arena, argv[i], read_machine(&arena, argv[i]), tries_z3});
        arena_free(&arena);
    }
    return EXIT_SUCCESS;
}
