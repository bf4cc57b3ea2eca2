/* Fused steps as C: a dense table from leaf and trigger to a case, and one switch of cases with
 * their guards, effects and next state written out. */
#include "emit/effect.h"
#include "emit/fused.h"

typedef enum Argument { TAKES_NOTHING, TAKES_EVENT, TAKES_ELAPSED } Argument;

static const struct {
    const char *name;
    const char *purpose;
    Argument argument;
} kinds[STEP_KINDS] = {
    [STEPS_EVENT] = {"event", "each event", TAKES_EVENT},
    [STEPS_TIMER] = {"timer", "each done and timer", TAKES_NOTHING},
    [STEPS_ALWAYS] = {"always", "`always`", TAKES_NOTHING},
    [STEPS_HOLD] = {"hold", "the counts of `for`", TAKES_NOTHING},
    [STEPS_WHEN] = {"when", "`when`", TAKES_NOTHING},
    [STEPS_DURING] = {"during", "`during`", TAKES_ELAPSED},
};

bool has_steps(const Writer *writer, StepKind kind)
{
    return writer->fused != NULL && !writer->fused->steps[kind].is_empty;
}

static bool has_columns(StepKind kind)
{
    return kind == STEPS_EVENT || kind == STEPS_TIMER;
}

const char *c_cell(Writer *writer, StepKind kind, const char *column)
{
    const size_t states = writer->fused->states;
    const char *row =
        states == writer->machine->states.count
            ? "self->fsm.active[0]"
            : format(writer, "(self->fsm.active[0] < %zuU) ? self->fsm.active[0] : 0U", states);
    return format(writer, "@_fsm_%s_cells[%s]%s", kinds[kind].name, row,
                  has_columns(kind) ? format(writer, "[%s]", column) : "");
}

const char *c_step(Writer *writer, StepKind kind, const char *cell, const char *argument)
{
    return format(writer, "@_fsm_%s_step(self, %s%s)", kinds[kind].name, cell,
                  kinds[kind].argument != TAKES_NOTHING ? format(writer, ", %s", argument) : "");
}

static const char *state_name(Writer *writer, size_t index)
{
    return index == 0 ? "none"
                      : comment_text(writer, writer->machine->states.items[index]->short_name);
}

static void write_cells(Writer *writer, StepKind kind)
{
    const StepTable *table = &writer->fused->steps[kind];
    const size_t states = writer->fused->states;
    line(writer,
         "/* By active leaf, the case for %s: 0 does nothing, and 1 is left to the runtime. */",
         kinds[kind].purpose);
    line(writer, "static const FSMRT_ROM uint%d_t @_fsm_%s_cells[%zu]%s = {",
         table->cases.count + CELL_FIRST_CASE > UINT8_MAX ? 16 : 8, kinds[kind].name, states,
         has_columns(kind) ? format(writer, "[%zu]", table->columns) : "");
    Buffer row = {0};
    for (size_t state = 0; state < states; state++) {
        buffer_truncate(&row, 0);
        for (size_t column = 0; column < table->columns; column++) {
            buffer_printf(&row, "%s%3u", column > 0 ? "," : "",
                          table->cells[(state * table->columns) + column]);
        }
        line(writer, "%s%s%s, /* %s */", has_columns(kind) ? "{" : "", buffer_text(&row),
             has_columns(kind) ? "}" : "", state_name(writer, state));
    }
    buffer_free(&row);
    line(writer, "};");
    blank_line(writer);
}

static void write_move(Writer *writer, const Move *move)
{
    if (move->kind == MOVE_EFFECT) {
        write_effect(writer, &writer->tables->effects.items[move->value]);
        return;
    }
    writer->needs.self = true;
    line(writer, "self->fsm.%s[%u] = %uU; /* %s */",
         move->kind == MOVE_ACTIVE ? "active" : "memory", move->place, move->value,
         state_name(writer, move->value));
}

/* With `only_looking`, the code answers whether the plan would do anything, and does none of it. */
static void write_plan(Writer *writer, const Plan *plan, bool only_looking)
{
    for (size_t i = 0; i < plan->forks.count; i++) {
        const Fork *fork = &plan->forks.items[i];
        line(writer, "if (%s) {", c_guard(writer, &writer->tables->guards.items[fork->guard]));
        write_plan(writer, fork->then, only_looking);
        line(writer, "}");
    }
    if (only_looking) {
        line(writer, "return %s;", plan->result == FSMRT_IGNORED ? "false" : "true");
        return;
    }
    for (size_t i = 0; i < plan->moves.count; i++) {
        write_move(writer, &plan->moves.items[i]);
    }
    line(writer, "return FSMRT_%s;",
         plan->result == FSMRT_HANDLED   ? "HANDLED"
         : plan->result == FSMRT_IGNORED ? "IGNORED"
                                         : "UNFUSED");
}

static const char *describe_case(Writer *writer, StepKind kind, const Case *step)
{
    const char *leaf = state_name(writer, step->leaf->index);
    if (kind != STEPS_EVENT) {
        return leaf;
    }
    const Event *event = writer->machine->events.items[step->trigger - FSMRT_ON(0)];
    return format(writer, "%s in %s", comment_text(writer, event->name), leaf);
}

static void write_switch(Writer *writer, StepKind kind, bool only_looking, const char *head)
{
    const StepTable *table = &writer->fused->steps[kind];
    Body body;
    begin_body(writer, &body);
    line(writer, "switch ($cell) {");
    line(writer, "case %dU:", CELL_NOTHING);
    line(writer, "return %s;", only_looking ? "false" : "FSMRT_IGNORED");
    for (size_t i = 0; i < table->cases.count; i++) {
        line(writer, "case %zuU: /* %s */", CELL_FIRST_CASE + i,
             describe_case(writer, kind, &table->cases.items[i]));
        write_plan(writer, table->cases.items[i].plan, only_looking);
    }
    line(writer, "default:");
    line(writer, "return %s;", only_looking ? "true" : "FSMRT_UNFUSED");
    line(writer, "}");
    end_body(writer, &body);

    open_function(writer, head);
    if (!writer->needs.self) {
        line(writer, "(void)self;");
    }
    if (kinds[kind].argument == TAKES_EVENT && !writer->needs.event) {
        line(writer, "(void)$event;");
    }
    if (kinds[kind].argument == TAKES_ELAPSED && !writer->needs.dt) {
        line(writer, "(void)$elapsed;");
    }
    write_body(writer, &body);
}

void write_fused_steps(Writer *writer)
{
    const char *const parameters[] = {
        [TAKES_NOTHING] = "",
        [TAKES_EVENT] = format(writer, ", const @_event *$event"),
        [TAKES_ELAPSED] = format(writer, ", fsmrt_time $elapsed"),
    };
    writer->elapsed = local_name(writer, "elapsed");
    for (StepKind kind = 0; kind < STEP_KINDS; kind++) {
        if (has_steps(writer, kind)) {
            write_cells(writer, kind);
            write_switch(
                writer, kind, false,
                format(writer,
                       "static inline fsmrt_result @_fsm_%s_step(@ *self, unsigned $cell%s)",
                       kinds[kind].name, parameters[kinds[kind].argument]));
        }
    }
    if (has_steps(writer, STEPS_ALWAYS)) {
        line(writer, "/* Whether an `always` may be enabled. */");
        write_switch(
            writer, STEPS_ALWAYS, true,
            format(writer, "static inline bool @_fsm_restless(const @ *self, unsigned $cell)"));
    }
}
