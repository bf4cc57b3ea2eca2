#include "sim/failures.h"

#include "sim/explain.h"
#include "sim/text.h"
#include "syntax/print.h"

void failures_add(Arena *arena, FailureList *failures, Instance *instance,
                  const Assertion *assertion, uint32_t tick)
{
    for (size_t i = 0; i < failures->count; i++) {
        if (failures->items[i].assertion == assertion) {
            return;
        }
    }
    Buffer active = {0};
    text_active(&active, instance);
    const Failure failure = {assertion, tick, instance->now,
                             explain(arena, instance, assertion->claim),
                             buffer_finish(&active, arena)};
    PUSH(arena, *failures, failure);
}

/* The words between the claim and the command. */
static const char *what_went_wrong(Arena *arena, const Machine *machine, const Assertion *assertion)
{
    Buffer text = {0};
    switch (assertion->kind) {
    case ASSERT_ALWAYS:
        return "does not hold after";
    case ASSERT_STATEMENT:
        return "does not hold during";
    case ASSERT_ASSUME:
        return "is assumed, but does not hold before";
    case ASSERT_WITHIN:
        buffer_add(&text, "misses its deadline of ");
        text_duration(&text, machine, assertion->deadline);
        buffer_add(&text, " during");
        return buffer_finish(&text, arena);
    case ASSERT_EVENTUALLY:
    case ASSERT_POSSIBLE:
        break; /* no one run can break these */
    }
    UNREACHABLE();
}

/* Two claims may read alike, and a message that repeats would be dropped, so `said` holds those
 * given so far for this command. */
static void report(Diagnostics *diagnostics, const Machine *machine, Failure failure,
                   const ScriptCommand *command, Map *said)
{
    Arena *arena = diagnostics->arena;
    const Assertion *assertion = failure.assertion;
    const State *state = assertion->state;
    char *message =
        arena_printf(arena, "'%s'%s %s %s", print_excerpt(arena, assertion->claim->span),
                     state->parent ? arena_printf(arena, " in %s", state->short_name) : "",
                     what_went_wrong(arena, machine, assertion),
                     command->repeat > 1
                         ? arena_printf(arena, "tick %lu of these", (unsigned long)failure.tick + 1)
                         : arena_printf(arena, "'%s'", command->text));
    size_t *times = map_get(said, message);
    if (times == NULL) {
        times = NEW(arena, size_t);
        map_put(said, arena, message, times);
    }
    report_error(diagnostics, command->span, "%s%s", message,
                 ++*times > 1 ? arena_printf(arena, " (claim %zu of that wording)", *times) : "");
    /* A command from a log has no line, so only its time can locate it. */
    if (!command->span.source) {
        Buffer time = {0};
        text_time(&time, machine, failure.time);
        report_note(diagnostics, (Span){0}, "this is first seen at %s",
                    buffer_finish(&time, arena));
    }
    if (failure.values) {
        report_note(diagnostics, (Span){0}, "%s", failure.values);
    }
    report_note(diagnostics, (Span){0}, "active: %s", failure.active);
    Buffer place = {0};
    buffer_printf(&place, "it is %s here",
                  assertion->kind == ASSERT_ASSUME ? "assumed" : "asserted");
    text_doc(&place, assertion->doc);
    report_note(diagnostics, assertion->span, "%s", buffer_finish(&place, arena));
}

void failures_report(Diagnostics *diagnostics, const Machine *machine, FailureList failures,
                     const ScriptCommand *command)
{
    Map said = {0};
    for (size_t i = 0; i < failures.count; i++) {
        report(diagnostics, machine, failures.items[i], command, &said);
    }
}
