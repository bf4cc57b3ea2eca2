/* usage: follow WALKS FILE...
 *
 * Holds the Horn encoding to the simulator. It takes short random walks, and has Z3 alone judge the
 * claim that the machine never gets to where each has ended. For each walk it prints "FILE:
 * mismatch: ..." if that is proved; "FILE: followed" if Z3 finds a run there that the simulator
 * confirms; and otherwise "FILE: undecided". */
#include "model/model.h"
#include "read_machine.h"
#include "sim/text.h"
#include "syntax/parse.h"
#include "verify/walk/random_host.h"

#include <math.h>

/* Spacer is slow to find long runs. */
enum { WALK_WORK = 120, MOST_CALLS = 5 };

static void add_var(Buffer *out, const Machine *machine, const Field *var, Value value)
{
    const char *name = var->slot.name;
    if (var->slot.type->kind == TYPE_FLOAT && isnan(value.real)) {
        buffer_printf(out, " && %s != %s", name, name);
        return;
    }
    buffer_printf(out, " && %s == (", name);
    text_value(out, machine, var->slot.type, value, NOTATION_SCRIPT);
    buffer_add_char(out, ')');
}

/* An expression that is false just where the instance is. */
static const char *describe_elsewhere(Arena *arena, const Machine *machine,
                                      const Instance *instance)
{
    Buffer text = {0};
    buffer_add(&text, "!(true");
    for (size_t region = 0; region < instance_regions(instance); region++) {
        const State *leaf = instance_leaf(instance, region);
        if (leaf) {
            buffer_printf(&text, " && active(%s)", leaf->short_name);
        }
    }
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Field *field = machine->fields.items[i];
        if (!field->is_input && !field->is_internal && field->slot.type->kind != TYPE_OPAQUE) {
            add_var(&text, machine, field, instance->world.fields[i]);
        }
    }
    for (size_t i = 0; i < machine->events.count; i++) {
        const Event *event = machine->events.items[i];
        if (event->is_timer) {
            buffer_printf(&text, " && %s == ", event->name);
            text_duration(&text, machine, instance_time_left(instance, event));
        }
    }
    buffer_add_char(&text, ')');
    return buffer_finish(&text, arena);
}

static const Expr *check_expression(Arena *arena, const Machine *machine, const char *text)
{
    MessagePrinter printer = message_printer(stderr);
    Diagnostics diagnostics = {.arena = arena, .handler = &printer.handler};
    const Source *source = source_from_bytes(arena, &diagnostics, "<claim>", text, strlen(text));
    const ExprNode *node =
        parse_expression(arena, &diagnostics, (Span){source, 0, (uint32_t)source->length});
    const Expr *expr =
        node ? model_check_expression(arena, &diagnostics, machine, node, NULL) : NULL;
    diagnostics_flush(&diagnostics);
    if (!expr || diagnostics.errors > 0) {
        exit(EXIT_FAILURE);
    }
    return expr;
}

static bool is_the_added_claim(void *listener, const Claim *claim)
{
    return claim->assertion == listener;
}

static void judge(Arena *arena, const char *path, const Machine *machine, const char *text)
{
    const Expr *claim = check_expression(arena, machine, text);
    Assertion added = {.kind = ASSERT_ALWAYS,
                       .index = machine->assertions.count,
                       .state = machine->states.items[0],
                       .claim = claim,
                       .span = claim->span};
    Machine claiming = *machine;
    claiming.assertions.items = NULL;
    claiming.assertions.count = 0;
    for (size_t i = 0; i <= added.index; i++) {
        PUSH(arena, claiming.assertions, i < added.index ? machine->assertions.items[i] : &added);
    }
    const VerifyOptions options = {.states = 1000,
                                   .memory = 512 << 20,
                                   .is_wanted = is_the_added_claim,
                                   .listener = &added,
                                   .skipped_engines = 1U << ENGINE_WALK | 1U << ENGINE_SEARCH,
                                   .in_parts = true};
    const Claim *result = verify(arena, &claiming, &options)->claims.items[0];
    if (result->verdict == VERDICT_PROVED || result->verdict == VERDICT_VACUOUS) {
        printf("%s: mismatch: proved %s\n", path, text);
    } else if (result->verdict == VERDICT_BROKEN) {
        printf("%s: followed\n", path);
    } else {
        printf("%s: undecided: %s\n", path, result->solver_note);
    }
}

static void follow_walk(Arena *arena, const char *path, RandomHost *host)
{
    const Trace trace = random_host_walk(host, WALK_WORK);
    TraceRunner runner;
    runner_init(&runner, arena, host->machine, (ClaimList){0});
    size_t calls = 0;
    for (size_t i = 0; i < trace.count && calls < MOST_CALLS; i++) {
        TraceStep step = trace.items[i];
        step.times = 1;
        runner_step(&runner, &step);
        calls += step.field || step.function ? 0 : 1;
    }
    if (runner.has_started) {
        judge(arena, path, host->machine,
              describe_elsewhere(arena, host->machine, &runner.instance));
    }
    runner_free(&runner);
}

int main(int argc, char **argv)
{
    for (int i = 2; i < argc; i++) {
        Arena arena = {0};
        RandomHost host;
        random_host_init(&host, &arena, read_machine(&arena, argv[i]), (ClaimList){0},
                         (HostTicks){0}, 1);
        for (long walks = strtol(argv[1], NULL, 10); walks > 0; walks--) {
            follow_walk(&arena, argv[i], &host);
        }
        runner_free(&host.runner);
        arena_free(&arena);
    }
    return EXIT_SUCCESS;
}
