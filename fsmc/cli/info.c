/* fsmc info: a machine's counts and sizes. Its names are identifiers, perhaps joined by dots, so
 * none needs escaping in JSON. */
#include "cli/commands.h"
#include "cli/load.h"
#include "emit/emit.h"
#include "fuse/crowd.h"

#include <inttypes.h>

static const Option json_option = {"--json", NULL, "print one JSON object, with every state", NULL};

static const Option crowd_option = {"--crowd", NULL,
                                    "say which states leave a crowd's vector path, and why", NULL};

typedef struct Facts {
    const Crowd *crowd; /* NULL unless it was asked for */
    size_t inputs;
    size_t queries;
    const char *runtime;
    size_t table_bytes;
    size_t instance_bytes;
    bool exact;
} Facts;

static Facts gather_facts(Arena *arena, const Machine *machine, bool as_crowd)
{
    const Tables *tables = tables_build(arena, machine, false);
    Facts facts = {
        .runtime = tables->build.name, .table_bytes = tables_bytes(tables), .exact = true};
    facts.crowd = as_crowd ? plan_crowd(arena, tables) : NULL;
    facts.instance_bytes = emit_instance_bytes(arena, tables, &facts.exact);
    for (size_t i = 0; i < machine->fields.count; i++) {
        facts.inputs += machine->fields.items[i]->is_input;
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
    printf("events       %zu\n", machine->events.count);
    printf("vars         %zu\n", machine->fields.count - facts->inputs);
    printf("inputs       %zu\n", facts->inputs);
    printf("actions      %zu\n", machine->functions.count - facts->queries);
    printf("queries      %zu\n", facts->queries);
    printf("assertions   %zu\n", machine->assertions.count);
    printf("runtime      %s\n", facts->runtime);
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

static const char *separator(size_t index)
{
    return index > 0 ? ", " : "";
}

/* The machine itself is null. */
static void print_json_name(const State *state)
{
    if (state->parent) {
        printf("\"%s\"", state->short_name);
    } else {
        printf("null");
    }
}

static void print_json_states(const Machine *machine)
{
    printf(", \"states\": [");
    for (size_t i = 1; i < machine->states.count; i++) {
        const State *state = machine->states.items[i];
        printf("%s{\"name\": \"%s\", \"kind\": \"%s\", \"parent\": ", separator(i - 1),
               state->short_name, kind_name(state->kind));
        print_json_name(state->parent);
        putchar('}');
    }
    putchar(']');
}

static void print_json_transitions(const Machine *machine)
{
    printf(", \"transitions\": [");
    for (size_t i = 0; i < machine->transitions.count; i++) {
        const Transition *transition = machine->transitions.items[i];
        printf("%s{\"source\": ", separator(i));
        print_json_name(transition->source);
        printf(", \"targets\": [");
        for (size_t j = 0; j < transition->targets.count; j++) {
            printf("%s\"%s\"", separator(j), transition->targets.items[j]->short_name);
        }
        printf("]}");
    }
    putchar(']');
}

static void print_json_obstacles(const Machine *machine, const Crowd *crowd)
{
    size_t printed = 0;
    printf(", \"off_vector_path\": [");
    for (size_t i = 1; i < machine->states.count; i++) {
        const Obstacle *obstacle = &crowd->obstacles[i];
        if (obstacle->reason) {
            printf("%s{\"state\": \"%s\", \"always\": %s, \"reason\": \"it %s\"}",
                   separator(printed++), machine->states.items[i]->short_name,
                   obstacle->always ? "true" : "false", obstacle->reason);
        }
    }
    putchar(']');
}

static void print_json(const Machine *machine, const Facts *facts)
{
    printf("{\"machine\": \"%s\", \"clock_us\": %" PRId64, machine->name, machine->clock_us);
    printf(", \"table_bytes\": %zu, \"instance_bytes\": %zu, \"instance_bytes_exact\": %s",
           facts->table_bytes, facts->instance_bytes, facts->exact ? "true" : "false");
    printf(", \"events\": [");
    for (size_t i = 0; i < machine->events.count; i++) {
        printf("%s\"%s\"", separator(i), machine->events.items[i]->name);
    }
    putchar(']');
    print_json_states(machine);
    print_json_transitions(machine);
    if (facts->crowd) {
        print_json_obstacles(machine, facts->crowd);
    }
    puts("}");
}

static Status run_info(Invocation *invocation)
{
    const Machine *machine = load_machine(invocation, invocation->operands.items[0]);
    if (!machine) {
        return status_so_far(invocation);
    }
    Facts facts = gather_facts(invocation->arena, machine, option_given(invocation, &crowd_option));
    if (option_given(invocation, &json_option)) {
        print_json(machine, &facts);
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
