/* usage: compare FILE...
 *
 * Verifies each machine, both as it is and as if it were large, with the default ticks and with
 * longer ones, and holds the findings against a plain exhaustive search. It prints "FILE: mismatch:
 * ..." for each difference, and for each claim "FILE: proved", "broken" or "undecided"; or "FILE:
 * too large". */
#include "cli/messages.h"
#include "compiler/compile.h"
#include "exhaust.h"
#include "platform/files.h"
#include "verify/report/report.h"
#include "verify/ticks.h"

#include <stdlib.h>
#include <string.h>

enum { STATES = 100000, MEMORY = 64 << 20 };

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
    if (claim->verdict == VERDICT_PROVED) {
        return calls == HOLDS ? NULL : "proved, but it can be broken";
    }
    if (claim->verdict == VERDICT_UNDECIDED) {
        const bool at_limit =
            strstr(claim->reason, "--max-states") || strstr(claim->reason, "reads more");
        return at_limit || may_be_undecided(claim, calls, runs_away) ? NULL : claim->reason;
    }
    if (calls == HOLDS) {
        return "broken, but it holds";
    }
    const bool goes_on = claim->assertion && claim->assertion->kind == ASSERT_EVENTUALLY;
    const size_t used = calls_in(claim->script);
    return used == calls || (goes_on && used > calls) ? NULL : "the script is not a shortest one";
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
        found = found || machine->functions.items[i]->result;
    }
    return found;
}

/* No script can show what changing answers do, but a proof has to allow for it. */
static void compare_proofs(const char *path, const Findings *findings, const Truth *truth)
{
    const Machine *machine = findings->machine;
    for (size_t i = 0; i < findings->claims.count; i++) {
        if (findings->claims.items[i].verdict == VERDICT_PROVED &&
            truth->calls_to_break[i] != HOLDS) {
            printf("%s: mismatch: claim %zu is proved, but changing answers break it\n", path, i);
        }
    }
    compare_flags(path, findings->possible->entered, findings->seen->entered,
                  truth->coverage->entered, machine->states.count, true);
    compare_flags(path, findings->possible->taken, findings->seen->taken, truth->coverage->taken,
                  machine->transitions.count, true);
}

static void compare(Arena *arena, const char *path, const Findings *findings, const Truth *truth)
{
    static const char *const verdicts[] = {"undecided", "proved", "broken"};
    const Machine *machine = findings->machine;
    const bool runs_away = truth->calls_to_break[findings->claims.count - 1] != HOLDS;
    for (size_t i = 0; i < findings->claims.count; i++) {
        const Claim *claim = &findings->claims.items[i];
        const char *fault = difference(claim, truth->calls_to_break[i], runs_away);
        if (fault) {
            Buffer name = {0};
            text_claim(&name, arena, claim);
            printf("%s: mismatch: %s: %s\n", path, buffer_finish(&name, arena), fault);
        } else if (claim->assertion) {
            printf("%s: %s\n", path, verdicts[claim->verdict]);
        }
    }
    const bool asks = has_query(machine);
    compare_flags(path, findings->possible->entered, findings->seen->entered,
                  truth->coverage->entered, machine->states.count, asks);
    compare_flags(path, findings->possible->taken, findings->seen->taken, truth->coverage->taken,
                  machine->transitions.count, asks);
}

static void try_ticks(Arena *arena, const char *path, const Machine *machine, TickList ticks)
{
    Truth truth;
    if (!exhaust(arena, machine, ticks, ANSWERS_FOR_CALL, &truth)) {
        printf("%s: too large\n", path);
        return;
    }
    Truth changing;
    const bool asks =
        has_query(machine) && exhaust(arena, machine, ticks, ANSWERS_UNTIL_ACTION, &changing);
    for (int in_parts = 0; in_parts < 2; in_parts++) {
        const VerifyOptions options = {
            .ticks = ticks, .states = STATES, .memory = MEMORY, .in_parts = in_parts == 1};
        const Findings *findings = verify(arena, machine, &options);
        compare(arena, path, findings, &truth);
        if (asks) {
            compare_proofs(path, findings, &changing);
        }
    }
}

static bool try_file(Arena *arena, const char *path)
{
    MessagePrinter printer = message_printer(stderr);
    Diagnostics diagnostics = {.arena = arena, .handler = &printer.handler};
    const CompileOptions options = {.model = {.loader = &disk_loader}, .warnings = {.none = true}};
    const Machine *machine = compile_file(arena, &diagnostics, path, &options).machine;
    diagnostics_flush(&diagnostics);
    if (!machine) {
        return false;
    }
    const TickList usual = default_ticks(arena, machine);
    try_ticks(arena, path, machine, usual);
    fsmrt_time longer = 2 * usual.items[0];
    try_ticks(arena, path, machine, (TickList){&longer, 1});
    return true;
}

int main(int argc, char **argv)
{
    bool sound = true;
    for (int i = 1; i < argc; i++) {
        Arena arena = {0};
        sound = try_file(&arena, argv[i]) && sound;
        arena_free(&arena);
    }
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
