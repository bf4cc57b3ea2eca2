/* The report as JSON. docs/verify.md describes its members. */
#include "verify/report/report.h"

#include "sim/text.h"

#include <jansson.h>

static json_t *text_or_null(const char *text)
{
    return text ? json_string(text) : json_null();
}

/* A path need not be UTF-8, and is then left out. */
static json_t *with_place(json_t *object, Span span)
{
    if (span.source) {
        json_object_set_new(object, "file", json_string(span.source->path));
        json_object_set_new(object, "line", json_integer(span_position(span).line));
    }
    return object;
}

static json_t *grid_json(Arena *arena, const Machine *machine, TickList grid)
{
    json_t *lengths = json_array();
    for (size_t i = 0; i < grid.count; i++) {
        Buffer text = {0};
        text_duration(&text, machine, grid.items[i]);
        json_array_append_new(lengths, json_string(buffer_finish(&text, arena)));
    }
    return lengths;
}

static json_t *claim_json(Arena *arena, const Machine *machine, const Claim *claim)
{
    Buffer text = {0};
    text_claim_alone(&text, arena, machine, claim);
    json_t *object = json_object();
    json_object_set_new(object, "claim", json_string(buffer_finish(&text, arena)));
    if (claim->assertion) {
        json_object_set_new(with_place(object, claim->assertion->span), "doc",
                            text_or_null(claim->assertion->doc));
    }
    json_object_set_new(object, "verdict", json_string(verdict_name(claim->verdict)));
    json_object_set_new(
        object, "engine",
        text_or_null(claim->verdict == VERDICT_UNDECIDED ? NULL : engine_name(claim->engine)));
    if (claim->verdict == VERDICT_BROKEN) {
        json_object_set_new(object, "script", json_string(claim->script));
        json_object_set_new(object, "shortest", json_boolean(claim->is_shortest));
        return object;
    }
    if (claim->verdict == VERDICT_PROVED && claim->only_for.count > 0) {
        json_object_set_new(object, "only_for_ticks", grid_json(arena, machine, claim->only_for));
    }
    json_t *notes = json_array();
    const char *const texts[] = {claim->reason, claim->solver_note};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (texts[i]) {
            json_array_append_new(notes, json_string(texts[i]));
        }
    }
    json_object_set_new(object, "notes", notes);
    return object;
}

static void add_unreachable(json_t *list, const char *kind, const char *name, Span span)
{
    json_t *object = json_object();
    json_object_set_new(object, kind, json_string(name));
    json_array_append_new(list, with_place(object, span));
}

static json_t *unreachable_json(Arena *arena, const Findings *findings)
{
    const Machine *machine = findings->machine;
    json_t *list = json_array();
    for (size_t i = 0; i < machine->states.count; i++) {
        const State *state = machine->states.items[i];
        if (coverage_counts(state) && !findings->possible->entered[i]) {
            add_unreachable(list, "state", state->short_name, state->span);
        }
    }
    for (size_t i = 0; i < machine->transitions.count; i++) {
        const Transition *transition = machine->transitions.items[i];
        if (!findings->possible->taken[i]) {
            Buffer text = {0};
            text_transition(&text, arena, machine, transition);
            add_unreachable(list, "transition", buffer_finish(&text, arena),
                            transition->span.source ? transition->span
                                                    : transition->reaction->span);
        }
    }
    return list;
}

void report_json(Buffer *out, Arena *arena, const Findings *findings)
{
    json_t *claims = json_array();
    for (size_t i = 0; i < findings->claims.count; i++) {
        json_array_append_new(claims,
                              claim_json(arena, findings->machine, findings->claims.items[i]));
    }
    json_t *assumptions = json_array();
    const PremiseList premises = list_premises(arena, findings);
    for (size_t i = 0; i < premises.count; i++) {
        json_array_append_new(assumptions, json_string(premises.items[i]));
    }
    json_t *report = json_object();
    json_object_set_new(report, "machine", json_string(findings->machine->name));
    json_object_set_new(report, "claims", claims);
    if (findings->possible) {
        json_object_set_new(report, "unreachable", unreachable_json(arena, findings));
        json_object_set_new(report, "unsure", json_integer((json_int_t)count_unsure(findings)));
    }
    json_object_set_new(report, "assumptions", assumptions);
    json_object_set_new(report, "states", json_integer((json_int_t)findings->states));
    json_object_set_new(report, "stopped", json_boolean(findings->was_stopped));
    char *text = json_dumps(report, 0);
    json_decref(report);
    if (!text) {
        out_of_memory();
    }
    buffer_printf(out, "%s\n", text);
    free(text);
}
