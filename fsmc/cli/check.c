/* fsmc check: every message that a build would give, and no files. */
#include "cli/commands.h"
#include "cli/load.h"

/* A file that several operands import is read for each, but its faults are told once. */
typedef struct RepeatFilter {
    DiagnosticHandler handler;
    DiagnosticHandler *next;
    Arena *arena;
    Map told;
} RepeatFilter;

static void tell_once(DiagnosticHandler *handler, const Diagnostic *diagnostic)
{
    RepeatFilter *filter = (RepeatFilter *)handler;
    const Span span = diagnostic->span;
    char *key = arena_printf(filter->arena, "%s:%lu:%s:%s", span.source ? span.source->path : "",
                             (unsigned long)span.start, diagnostic->code, diagnostic->message);
    if (!map_get(&filter->told, key)) {
        map_put(&filter->told, filter->arena, key, key);
        filter->next->handle(filter->next, diagnostic);
    }
}

static Status run_check(Invocation *invocation)
{
    Diagnostics *diagnostics = invocation->diagnostics;
    RepeatFilter filter = {{tell_once}, diagnostics->handler, invocation->arena, {0}};
    diagnostics->handler = &filter.handler;
    for (size_t i = 0; i < invocation->operands.count; i++) {
        (void)load_machine(invocation, invocation->operands.items[i], LOAD_TO_CHECK);
    }
    diagnostics->handler = filter.next;
    return status_so_far(invocation);
}

static const Option *const options[] = {LOAD_OPTIONS, NULL};

const Command check_command = {
    .name = "check",
    .operands = "FILE...",
    .summary = "report errors and warnings, and write nothing",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .options = options,
    .warns = true,
    .run = run_check,
};
