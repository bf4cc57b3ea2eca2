/* Turns random walks into verdicts. Most faults lie near the start, so half of the work is kept for
 * brief walks. Otherwise a few walks with very long ticks would use it all. */
#include "verify/verifier.h"

#include "verify/walk/random_host.h"

enum { WORK_BETWEEN_REPORTS = 1 << 18, BRIEF_WALK_WORK = 500 };

/* Returns whether any claim is still open. */
static bool note_breaks(Verifier *verifier, RandomHost *host, Trace trace)
{
    TraceRunner *runner = &host->runner;
    bool any_open = false;
    for (size_t i = 0; i < runner->claims.count; i++) {
        Claim *claim = runner->claims.items[i];
        if (runner->is_watched[i] && runner->is_broken[i]) {
            (void)break_by_trace(verifier->arena, verifier->findings->machine, host->ticks, claim,
                                 ENGINE_WALK, trace);
            runner->is_watched[i] = false;
        }
        any_open = any_open || runner->is_watched[i];
    }
    return any_open;
}

void break_by_walks(Verifier *verifier, ClaimList claims, uint64_t work, uint32_t round)
{
    Arena arena = {0};
    ClaimList safety = {0};
    for (size_t i = 0; i < claims.count; i++) {
        if (claim_is_safety(claims.items[i])) {
            PUSH(&arena, safety, claims.items[i]);
        }
    }
    /* The first round also shows what can happen, so it goes on without claims. */
    bool is_useful = verifier_uses(verifier, ENGINE_WALK) && (round == 0 || safety.count > 0);
    RandomHost host;
    random_host_init(&host, &arena, verifier->findings->machine, safety, verifier->options->ticks,
                     round);
    host.runner.coverage = verifier->findings->seen;
    uint64_t next_report = WORK_BETWEEN_REPORTS;
    uint64_t brief_work = 0;
    while (is_useful && host.runner.work < work) {
        const uint64_t before = host.runner.work;
        const bool is_brief = brief_work < before / 2;
        host.runner.step_work = is_brief ? BRIEF_WALK_WORK : MOST_STEP_WORK;
        const Trace trace = random_host_walk(&host, is_brief ? BRIEF_WALK_WORK : work / 16);
        brief_work += is_brief ? host.runner.work - before : 0;
        is_useful = note_breaks(verifier, &host, trace) || round == 0;
        if (host.runner.work >= next_report) {
            next_report = host.runner.work + WORK_BETWEEN_REPORTS;
            is_useful = is_useful && verifier_keeps_going(verifier, ENGINE_WALK, host.runner.work);
        }
    }
    runner_free(&host.runner);
    arena_free(&arena);
}
