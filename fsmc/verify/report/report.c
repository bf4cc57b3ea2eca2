/* The report as text. */
#include "verify/report/report.h"

#include "sim/text.h"
#include "syntax/print.h"

#include <string.h>

#define MARGIN "           "

enum { SCRIPT_LINES_SHOWN = 400, SCRIPT_HEAD = 30, SCRIPT_TAIL = 10 };

const char *verdict_name(Verdict verdict)
{
    static const char *const names[] = {[VERDICT_UNDECIDED] = "undecided",
                                        [VERDICT_PROVED] = "proved",
                                        [VERDICT_BROKEN] = "broken",
                                        [VERDICT_VACUOUS] = "vacuous"};
    return names[verdict];
}

const char *engine_name(Engine engine)
{
    static const char *const names[] = {[ENGINE_SOURCE] = "inspection",
                                        [ENGINE_WALK] = "random walk",
                                        [ENGINE_SEARCH] = "search",
                                        [ENGINE_ABSTRACTION] = "abstract search",
                                        [ENGINE_Z3] = "z3"};
    return names[engine];
}

void text_claim_alone(Buffer *out, Arena *arena, const Machine *machine, const Claim *claim)
{
    static const char *const kinds[] = {
        [ASSERT_ALWAYS] = "always",     [ASSERT_EVENTUALLY] = "eventually",
        [ASSERT_POSSIBLE] = "possible", [ASSERT_WITHIN] = "eventually",
        [ASSERT_STATEMENT] = "always",  [ASSERT_ASSUME] = "assume"};
    const Assertion *assertion = claim->assertion;
    if (!assertion) {
        buffer_add(out,
                   claim->kind == CLAIM_NO_OVERFLOW ? "no queue overflows" : "nothing runs away");
        return;
    }
    buffer_printf(out, "%s %s", kinds[assertion->kind],
                  print_excerpt(arena, assertion->claim->span));
    if (assertion->kind == ASSERT_WITHIN) {
        buffer_add(out, " within ");
        text_duration(out, machine, assertion->deadline);
    }
    if (assertion->state->parent) {
        buffer_printf(out, ", in %s", assertion->state->short_name);
    }
}

void text_claim(Buffer *out, Arena *arena, const Machine *machine, const Claim *claim)
{
    text_claim_alone(out, arena, machine, claim);
    if (claim->assertion) {
        buffer_add(out, " (");
        text_place(out, claim->assertion->span);
        buffer_add_char(out, ')');
    }
}

void text_grid(Buffer *out, const Machine *machine, TickList grid, bool with_zero)
{
    const char *separator = "";
    for (size_t i = 0; i < grid.count; i++) {
        if (with_zero || grid.items[i] != 0) {
            buffer_add(out, separator);
            text_duration(out, machine, grid.items[i]);
            separator = " or ";
        }
    }
}

/* `text` may be NULL. */
static void add_lines(Buffer *out, const char *prefix, const char *text)
{
    while (text && *text) {
        const size_t length = strcspn(text, "\n");
        buffer_printf(out, MARGIN "%s%.*s\n", prefix, (int)length, text);
        text += length + (text[length] == '\n' ? 1 : 0);
    }
}

static const char *skip_lines(const char *text, size_t count)
{
    for (; count > 0; count--) {
        text = strchr(text, '\n') + 1;
    }
    return text;
}

/* Without its first line, which names the claim, or the middle of a very long one. */
static void add_script(Buffer *out, Arena *arena, const char *script)
{
    const char *body = skip_lines(script, 1);
    size_t lines = 0;
    for (const char *rest = body; *rest; rest = skip_lines(rest, 1)) {
        lines++;
    }
    if (lines > SCRIPT_LINES_SHOWN) {
        const size_t left_out = lines - SCRIPT_HEAD - SCRIPT_TAIL;
        const char *middle = skip_lines(body, SCRIPT_HEAD);
        add_lines(out, "", arena_copy_text(arena, body, (size_t)(middle - body)));
        buffer_printf(out, MARGIN "# ... %zu more lines, which -o saves ...\n", left_out);
        body = skip_lines(middle, left_out);
    }
    add_lines(out, "", body);
}

void report_claim(Buffer *out, Arena *arena, const Machine *machine, const Claim *claim)
{
    if (claim->verdict == VERDICT_PROVED && claim->only_for.count > 0) {
        buffer_add(out, "proved for ");
        text_grid(out, machine, claim->only_for, false);
        buffer_add(out, " ticks only: ");
    } else {
        buffer_printf(out, "%-*s", (int)strlen(MARGIN), verdict_name(claim->verdict));
    }
    text_claim(out, arena, machine, claim);
    if (claim->verdict != VERDICT_UNDECIDED) {
        buffer_printf(out, " [%s]", engine_name(claim->engine));
    }
    buffer_add_char(out, '\n');
    add_lines(out, "/// ", claim->assertion ? claim->assertion->doc : NULL);
    if (claim->verdict == VERDICT_BROKEN) {
        add_script(out, arena, claim->script);
        add_lines(out, "# ", claim->is_shortest ? NULL : "This script may not be the shortest.");
    } else {
        add_lines(out, "", claim->reason);
        add_lines(out, "", claim->solver_note);
    }
}

size_t count_unsure(const Findings *findings)
{
    const Machine *machine = findings->machine;
    size_t unsure = 0;
    for (size_t i = 0; i < machine->states.count; i++) {
        const bool open = findings->possible->entered[i] && !findings->seen->entered[i];
        unsure += open && coverage_counts(machine->states.items[i]) ? 1 : 0;
    }
    for (size_t i = 0; i < machine->transitions.count; i++) {
        unsure += findings->possible->taken[i] && !findings->seen->taken[i] ? 1 : 0;
    }
    return unsure;
}

static void add_unreachable(Buffer *out, Arena *arena, const Findings *findings)
{
    const size_t unsure = count_unsure(findings);
    if (coverage_gaps(out, arena, findings->possible, "can never be") == 0 && unsure == 0) {
        buffer_add(out, "Every state and transition can happen.\n");
    }
    if (unsure > 0) {
        buffer_printf(out, "Of the states and transitions, %zu %s neither reached nor ruled out.\n",
                      unsure, unsure == 1 ? "was" : "were");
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
        const Function *function = machine->functions.items[i];
        const Type *result = function->returns ? function->returns->type : function->result;
        takes = takes || (result && result->kind == TYPE_ENUM);
    }
    return takes;
}

static const char *describe_ticks(Arena *arena, const Findings *findings)
{
    if (findings->ticks.count == 0) {
        return "a tick may have any length, unless a verdict says otherwise (--tick)";
    }
    Buffer text = {0};
    for (size_t i = 0; i < findings->ticks.count; i++) {
        const Interval lengths = findings->ticks.items[i];
        buffer_add(&text, i > 0 ? " or " : "each tick is ");
        text_duration(&text, findings->machine, lengths.low);
        if (lengths.high != lengths.low) {
            buffer_add(&text, "..");
            text_duration(&text, findings->machine, lengths.high);
        }
    }
    buffer_add(&text, " long (--tick)");
    return buffer_finish(&text, arena);
}

PremiseList list_premises(Arena *arena, const Findings *findings)
{
    const Machine *machine = findings->machine;
    PremiseList premises = {0};
    PUSH(arena, premises, describe_ticks(arena, findings));
    PUSH(arena, premises, "C actions neither write vars nor send events");
    PUSH(arena, premises,
         "the host starts the machine once, writes no vars, and changes inputs only between calls");
    if (takes_enums(machine)) {
        PUSH(arena, premises, "each enum value that comes from C is a member of its enum");
    }
    for (size_t i = 0; i < machine->functions.count; i++) {
        if (machine->functions.items[i]->result) {
            PUSH(arena, premises,
                 "within a call, a query's answer changes only after an action or an assignment");
            break;
        }
    }
    for (size_t i = 0; i < machine->assumptions.count; i++) {
        Buffer text = {0};
        buffer_add(&text, "each call meets: ");
        text_claim(&text, arena, machine, &(Claim){.assertion = machine->assumptions.items[i]});
        PUSH(arena, premises, buffer_finish(&text, arena));
    }
    return premises;
}

void report_summary(Buffer *out, Arena *arena, const Findings *findings)
{
    buffer_add_char(out, '\n');
    if (findings->possible) {
        add_unreachable(out, arena, findings);
    }
    buffer_printf(out, "Searched %llu states, assuming that:\n",
                  (unsigned long long)findings->states);
    const PremiseList premises = list_premises(arena, findings);
    for (size_t i = 0; i < premises.count; i++) {
        buffer_printf(out, "- %s\n", premises.items[i]);
    }
}
