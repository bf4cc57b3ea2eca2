/* fsmc info: a machine's counts and sizes. */
#include "backend/crowd/plan.h"
#include "backend/emit.h"
#include "cli/commands.h"
#include "cli/load.h"
#include "syntax/print.h"

#include <jansson.h>
#include <stdio.h>

static const Option json_option = {"--json", NULL, "print one JSON object, with every state", NULL};

static const Option crowd_option = {"--crowd", NULL,
                                    "say which states leave a crowd's vector path, and why", NULL};

typedef struct Facts {
    const Crowd *crowd; /* NULL unless it was asked for */
    size_t vars;
    size_t inputs;
    size_t timers;
    size_t queries;
    const char *form; /* at -Os */
    size_t table_bytes;
    size_t instance_bytes;
    bool exact;
} Facts;

static Facts gather_facts(Arena *arena, const Machine *machine, bool as_crowd)
{
    const Tables *tables = tables_build_for_c(arena, machine, false);
    const Design *design = design_steps(arena, tables, PREFER_SMALLER, false);
    Facts facts = {.form = design_name(design),
                   .table_bytes = design_table_bytes(design, tables),
                   .exact = true};
    facts.crowd = as_crowd ? plan_crowd(arena, tables) : NULL;
    facts.instance_bytes = emit_instance_bytes(arena, tables, &facts.exact);
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Field *field = machine->fields.items[i];
        facts.inputs += field->is_input;
        facts.vars += !field->is_input && !field->is_internal;
    }
    for (size_t i = 0; i < machine->events.count; i++) {
        facts.timers += machine->events.items[i]->is_timer;
    }
    for (size_t i = 0; i < machine->functions.count; i++) {
        facts.queries += machine->functions.items[i]->result != NULL;
    }
    return facts;
}

static void print_obstacles(const Machine *machine, const Crowd *crowd)
{
    const size_t on_path = crowd->leaves_on_path;
    size_t off_path = 0;
    for (size_t i = 1; i < machine->states.count; i++) {
        off_path += crowd->obstacles[i].always;
    }
    printf("crowd        %zu of %zu leaves on the vector path\n", on_path, on_path + off_path);
    for (size_t i = 1; i < machine->states.count; i++) {
        const Obstacle *obstacle = &crowd->obstacles[i];
        if (obstacle->reason) {
            printf("%s:%u: %s %s it %s\n", obstacle->span.source->path, span_line(obstacle->span),
                   machine->states.items[i]->short_name,
                   obstacle->always ? "is off the path:" : "leaves the path for a tick in which",
                   obstacle->reason);
        }
    }
}

static void print_text(const Machine *machine, const Facts *facts)
{
    printf("machine      %s\n", machine->name);
    printf("states       %zu\n", machine->states.count - 1);
    printf("transitions  %zu\n", machine->transitions.count);
    printf("events       %zu\n", machine->events.count - facts->timers);
    if (facts->timers > 0) {
        printf("timers       %zu\n", facts->timers);
    }
    printf("vars         %zu\n", facts->vars);
    printf("inputs       %zu\n", facts->inputs);
    printf("actions      %zu\n", machine->functions.count - facts->queries);
    printf("queries      %zu\n", facts->queries);
    printf("assertions   %zu\n", machine->assertions.count);
    if (machine->assumptions.count > 0) {
        printf("assumptions  %zu\n", machine->assumptions.count);
    }
    printf("runtime      %s\n", facts->form);
    printf("tables       %zu bytes\n", facts->table_bytes);
    printf("instance     %zu bytes%s\n", facts->instance_bytes,
           facts->exact ? "" : ", if each opaque value is as large as a pointer");
    if (facts->crowd) {
        print_obstacles(machine, facts->crowd);
    }
}

static const char *kind_name(StateKind kind)
{
    static const char *const names[] = {
        [STATE_PLAIN] = "state",   [STATE_PARALLEL] = "parallel", [STATE_FINAL] = "final",
        [STATE_CHOICE] = "choice", [STATE_HISTORY] = "history",   [STATE_DEEP_HISTORY] = "history",
    };
    return names[kind];
}

static void append(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) != 0) {
        out_of_memory();
    }
}

/* NULL for the machine itself. */
static const char *name_of(const State *state)
{
    return state->parent ? state->short_name : NULL;
}

static json_t *json_events(const Machine *machine)
{
    json_t *events = json_array();
    for (size_t i = 0; i < machine->events.count; i++) {
        append(events, json_string(machine->events.items[i]->name));
    }
    return events;
}

/* The names of the private events, or only of those that are timers. */
static json_t *json_private_events(const Machine *machine, bool only_timers)
{
    json_t *events = json_array();
    for (size_t i = 0; i < machine->events.count; i++) {
        const Event *event = machine->events.items[i];
        if (only_timers ? event->is_timer : event->is_private) {
            append(events, json_string(event->name));
        }
    }
    return events;
}

/* A path is any bytes, but JSON is UTF-8. */
static json_t *json_path(Span span)
{
    json_t *path = json_string(span.source->path);
    return path ? path : json_null();
}

/* NULL for a zeroed span. */
static const char *as_written(Arena *arena, Span span)
{
    return span.source ? print_excerpt(arena, span) : NULL;
}

static json_t *json_states(const Machine *machine)
{
    json_t *states = json_array();
    for (size_t i = 1; i < machine->states.count; i++) {
        const State *state = machine->states.items[i];
        append(states, json_pack("{s:s, s:s, s:s?}", "name", state->short_name, "kind",
                                 kind_name(state->kind), "parent", name_of(state->parent)));
    }
    return states;
}

static json_t *json_transitions(Arena *arena, const Machine *machine)
{
    json_t *transitions = json_array();
    for (size_t i = 0; i < machine->transitions.count; i++) {
        const Transition *transition = machine->transitions.items[i];
        json_t *targets = json_array();
        for (size_t j = 0; j < transition->targets.count; j++) {
            append(targets, json_string(transition->targets.items[j]->short_name));
        }
        const Reaction *reaction = transition->reaction;
        const Span none = {0};
        const Span trigger =
            transition->source->kind == STATE_CHOICE ? transition->rank : reaction->span;
        const Span guard = transition->condition && reaction->kind != TRIGGER_WHEN
                               ? transition->condition->span
                               : none;
        const Span place = transition->span.source ? transition->span : reaction->span;
        append(transitions, json_pack("{s:s?, s:o, s:s?, s:s?, s:o, s:I, s:s?}", "source",
                                      name_of(transition->source), "targets", targets, "trigger",
                                      as_written(arena, trigger), "guard", as_written(arena, guard),
                                      "file", json_path(place), "line",
                                      (json_int_t)span_line(place), "doc", transition->doc));
    }
    return transitions;
}

static json_t *json_claim(Arena *arena, const Assertion *claim)
{
    static const char *const kinds[] = {
        [ASSERT_ALWAYS] = "always",       [ASSERT_EVENTUALLY] = "eventually",
        [ASSERT_POSSIBLE] = "possible",   [ASSERT_WITHIN] = "within",
        [ASSERT_STATEMENT] = "statement", [ASSERT_ASSUME] = "assume"};
    return json_pack("{s:s?, s:s, s:s, s:o, s:I, s:s?}", "state", name_of(claim->state), "kind",
                     kinds[claim->kind], "condition", as_written(arena, claim->claim->span), "file",
                     json_path(claim->span), "line", (json_int_t)span_line(claim->span), "doc",
                     claim->doc);
}

static json_t *json_claims(Arena *arena, const Machine *machine)
{
    json_t *claims = json_array();
    for (size_t i = 0; i < machine->assertions.count; i++) {
        append(claims, json_claim(arena, machine->assertions.items[i]));
    }
    for (size_t i = 0; i < machine->assumptions.count; i++) {
        append(claims, json_claim(arena, machine->assumptions.items[i]));
    }
    return claims;
}

static json_t *json_obstacles(const Machine *machine, const Crowd *crowd)
{
    json_t *obstacles = json_array();
    for (size_t i = 1; i < machine->states.count; i++) {
        const Obstacle *obstacle = &crowd->obstacles[i];
        if (obstacle->reason) {
            append(obstacles,
                   json_pack("{s:s, s:b, s:s+}", "state", machine->states.items[i]->short_name,
                             "always", obstacle->always, "reason", "it ", obstacle->reason));
        }
    }
    return obstacles;
}

static void print_json(Arena *arena, const Machine *machine, const Facts *facts)
{
    json_t *info = json_pack(
        "{s:s, s:s, s:I, s:I, s:I, s:b, s:o, s:o, s:o, s:o, s:o, s:o, s:o*}", "machine",
        machine->name, "form", facts->form, "clock_us", (json_int_t)machine->clock_us,
        "table_bytes", (json_int_t)facts->table_bytes, "instance_bytes",
        (json_int_t)facts->instance_bytes, "instance_bytes_exact", facts->exact, "events",
        json_events(machine), "states", json_states(machine), "transitions",
        json_transitions(arena, machine), "private_events", json_private_events(machine, false),
        "timers", json_private_events(machine, true), "claims", json_claims(arena, machine),
        "off_vector_path", facts->crowd ? json_obstacles(machine, facts->crowd) : NULL);
    if (!info) {
        out_of_memory();
    }
    (void)json_dumpf(info, stdout, 0);
    putchar('\n');
    json_decref(info);
}

static Status run_info(Invocation *invocation)
{
    const Machine *machine = load_machine(invocation, invocation->operands.items[0], LOAD_TO_STUDY);
    if (!machine) {
        return status_so_far(invocation);
    }
    Facts facts = gather_facts(invocation->arena, machine, option_given(invocation, &crowd_option));
    if (option_given(invocation, &json_option)) {
        print_json(invocation->arena, machine, &facts);
    } else {
        print_text(machine, &facts);
    }
    return STATUS_OK;
}

static const Option *const options[] = {&json_option, &crowd_option, LOAD_OPTIONS, NULL};

const Command info_command = {
    .name = "info",
    .operands = "FILE",
    .summary = "show a machine's counts, table bytes and instance bytes",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = options,
    .run = run_info,
};
