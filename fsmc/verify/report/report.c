/* Verdicts, then what can never happen, then the assumptions on which both rest. */
#include "verify/report/report.h"

#include "sim/text.h"
#include "syntax/print.h"

#include <string.h>

#define MARGIN "           "

void text_claim(Buffer *out, Arena *arena, const Claim *claim)
{
    static const char *const kinds[] = {"always", "eventually", "possible"};
    const Assertion *assertion = claim->assertion;
    if (!assertion) {
        buffer_add(out,
                   claim->kind == CLAIM_NO_OVERFLOW ? "no queue overflows" : "nothing runs away");
        return;
    }
    buffer_printf(out, "%s %s", kinds[assertion->kind],
                  print_excerpt(arena, assertion->claim->span));
    if (assertion->state->parent) {
        buffer_printf(out, ", in %s", assertion->state->short_name);
    }
    buffer_add(out, " (");
    text_place(out, assertion->span);
    buffer_add_char(out, ')');
}

static void add_claim(Buffer *out, Arena *arena, const Claim *claim)
{
    static const char *const verdicts[] = {"undecided", "proved", "broken"};
    buffer_printf(out, "%-*s", (int)strlen(MARGIN), verdicts[claim->verdict]);
    text_claim(out, arena, claim);
    buffer_add_char(out, '\n');
    if (claim->verdict == VERDICT_UNDECIDED) {
        buffer_printf(out, MARGIN "%s\n", claim->reason);
    } else if (claim->verdict == VERDICT_BROKEN) {
        /* The script's first line names the claim. */
        for (const char *line = strchr(claim->script, '\n') + 1; *line;
             line = strchr(line, '\n') + 1) {
            buffer_printf(out, MARGIN "%.*s\n", (int)strcspn(line, "\n"), line);
        }
    }
}

static void add_impossible(Buffer *out, Arena *arena, const Findings *findings)
{
    const Machine *machine = findings->machine;
    size_t unknown = 0;
    for (size_t i = 0; i < machine->states.count; i++) {
        const bool open = findings->possible->entered[i] && !findings->seen->entered[i];
        unknown += open && coverage_counts(machine->states.items[i]) ? 1 : 0;
    }
    for (size_t i = 0; i < machine->transitions.count; i++) {
        unknown += findings->possible->taken[i] && !findings->seen->taken[i] ? 1 : 0;
    }
    if (coverage_gaps(out, arena, findings->possible, "can never be") == 0 && unknown == 0) {
        buffer_add(out, "Every state and transition can happen.\n");
    }
    if (unknown > 0) {
        buffer_printf(out, "Of the states and transitions, %zu %s neither reached nor ruled out.\n",
                      unknown, unknown == 1 ? "was" : "were");
    }
}

/* Nothing clamps an enum, so C can pass a number that no search tries. */
static bool takes_enums(const Machine *machine)
{
    bool takes = false;
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Field *field = machine->fields.items[i];
        takes = takes || (field->is_input && field->slot.type->kind == TYPE_ENUM);
    }
    for (size_t i = 0; i < machine->events.count; i++) {
        const SlotList parameters = machine->events.items[i]->parameters;
        for (size_t p = 0; p < parameters.count; p++) {
            takes = takes || parameters.items[p].type->kind == TYPE_ENUM;
        }
    }
    for (size_t i = 0; i < machine->functions.count; i++) {
        const Type *result = machine->functions.items[i]->result;
        takes = takes || (result && result->kind == TYPE_ENUM);
    }
    return takes;
}

static void add_assumptions(Buffer *out, const Findings *findings)
{
    const Machine *machine = findings->machine;
    buffer_printf(out, "Searched %llu situations, assuming that:\n- each tick is ",
                  (unsigned long long)findings->states);
    for (size_t i = 0; i < findings->ticks.count; i++) {
        buffer_add(out, i > 0 ? " or " : "");
        text_duration(out, machine, findings->ticks.items[i]);
    }
    buffer_add(out, " long (--tick)\n"
                    "- C actions neither write vars nor send events\n"
                    "- the host starts the machine once, writes no vars, and changes inputs only "
                    "between calls\n");
    if (takes_enums(machine)) {
        buffer_add(out, "- each enum value that comes from C is a member of its enum\n");
    }
    for (size_t i = 0; i < machine->functions.count; i++) {
        if (machine->functions.items[i]->result) {
            buffer_add(out, "- within a call, a query's answer changes only after an action or an "
                            "assignment\n");
            break;
        }
    }
}

void report_findings(Buffer *out, Arena *arena, const Findings *findings)
{
    for (size_t i = 0; i < findings->claims.count; i++) {
        add_claim(out, arena, &findings->claims.items[i]);
    }
    buffer_add_char(out, '\n');
    add_impossible(out, arena, findings);
    add_assumptions(out, findings);
}
