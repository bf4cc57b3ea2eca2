/* Fused steps as C: a dense table from configuration and trigger to a case, and one switch of cases
 * with their guards, effects and next state written out. */
#include "backend/c/configuration.h"
#include "backend/c/effect.h"
#include "backend/c/fused.h"

typedef VECTOR(size_t) NumberList;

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

bool has_steps(const CWriter *writer, StepKind kind)
{
    return writer->fused != NULL && !writer->fused->steps[kind].is_empty;
}

static bool has_columns(StepKind kind)
{
    return kind == STEPS_EVENT || kind == STEPS_TIMER;
}

/* Without a table in between, the C compiler can take a `when` straight to its target's `during`.
 */
static bool has_table(StepKind kind)
{
    return kind != STEPS_WHEN && kind != STEPS_DURING;
}

const char *c_cell(CWriter *writer, StepKind kind, const char *column)
{
    const char *row = c_configuration(writer, writer->fused->configurations, writer->fused->rows);
    if (!has_table(kind)) {
        return format(writer, "(unsigned)%s", row);
    }
    return format(writer, "@_fsm_%s_cells[%s]%s", kinds[kind].name, row,
                  has_columns(kind) ? format(writer, "[%s]", column) : "");
}

const char *c_step(CWriter *writer, StepKind kind, const char *cell, const char *argument)
{
    return format(writer, "@_fsm_%s_step(self, %s%s)", kinds[kind].name, cell,
                  kinds[kind].argument != TAKES_NOTHING ? format(writer, ", %s", argument) : "");
}

static const char *state_name(CWriter *writer, size_t index)
{
    return index == 0 ? "none"
                      : comment_text(writer, writer->machine->states.items[index]->short_name);
}

static void write_cells(CWriter *writer, StepKind kind)
{
    const StepTable *table = &writer->fused->steps[kind];
    const size_t rows = writer->fused->rows;
    line(writer,
         "/* By configuration, the case for %s: 0 does nothing, and 1 is left to the runtime. */",
         kinds[kind].purpose);
    line(writer, "static const FSMRT_ROM uint%d_t @_fsm_%s_cells[%zu]%s = {",
         table->cases.count + CELL_FIRST_CASE > UINT8_MAX ? 16 : 8, kinds[kind].name, rows,
         has_columns(kind) ? format(writer, "[%zu]", table->columns) : "");
    Buffer row = {0};
    for (size_t number = 0; number < rows; number++) {
        buffer_truncate(&row, 0);
        for (size_t column = 0; column < table->columns; column++) {
            buffer_printf(&row, "%s%3u", column > 0 ? "," : "",
                          table->cells[(number * table->columns) + column]);
        }
        line(writer, "%s%s%s, /* %s */", has_columns(kind) ? "{" : "", buffer_text(&row),
             has_columns(kind) ? "}" : "",
             describe_leaves(writer, writer->fused->configurations->leaves[number]));
    }
    buffer_free(&row);
    line(writer, "};");
    blank_line(writer);
}

static void write_move(CWriter *writer, const PlanMove *move)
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

static bool needs_finishing(const CWriter *writer, const StepPlan *plan)
{
    return plan->result == FSMRT_HANDLED && (plan->calls_action || has_steps(writer, STEPS_ALWAYS));
}

typedef enum Form {
    FORM_STEP,       /* takes the step, inside a call that someone else began */
    FORM_LOOK,       /* answers whether the step would do anything, and does none of it */
    FORM_WHOLE_CALL, /* takes the step and finishes the call */
} Form;

static const char *c_outcome(CWriter *writer, const StepPlan *plan, Form form)
{
    if (form == FORM_LOOK) {
        return plan->result == FSMRT_IGNORED ? "false" : "true";
    }
    if (plan->result == FSMRT_IGNORED) {
        return "FSMRT_IGNORED";
    }
    if (plan->result == FSMRT_UNFUSED) {
        writer->needs.self = writer->needs.self || form == FORM_WHOLE_CALL;
        return form == FORM_STEP ? "FSMRT_UNFUSED" : format(writer, "@_fsm_unfused(self, $event)");
    }
    if (form == FORM_WHOLE_CALL && needs_finishing(writer, plan)) {
        writer->needs.self = true;
        return format(writer, "@_fsm_finish(self)");
    }
    return "FSMRT_HANDLED";
}

static void write_plan(CWriter *writer, const StepPlan *plan, Form form)
{
    for (size_t i = 0; i < plan->forks.count; i++) {
        const Fork *fork = &plan->forks.items[i];
        line(writer, "if (%s) {", c_guard(writer, &writer->tables->guards.items[fork->guard]));
        write_plan(writer, fork->then, form);
        line(writer, "}");
    }
    if (form == FORM_WHOLE_CALL && needs_finishing(writer, plan)) {
        line(writer, "self->fsm.status = FSMRT_STATUS_CALM;");
    }
    for (size_t i = 0; i < plan->moves.count && form != FORM_LOOK; i++) {
        write_move(writer, &plan->moves.items[i]);
    }
    line(writer, "return %s;", c_outcome(writer, plan, form));
}

static const char *describe_case(CWriter *writer, StepKind kind, const FusedCase *step)
{
    const char *leaf = describe_leaves(writer, step->leaves);
    if (kind != STEPS_EVENT) {
        return leaf;
    }
    const Event *event = writer->machine->events.items[step->trigger - FSMRT_ON(0)];
    return format(writer, "%s in %s", comment_text(writer, event->name), leaf);
}

static void write_function(CWriter *writer, const char *head, Argument argument, Body *body)
{
    open_function(writer, head);
    if (!writer->needs.self) {
        line(writer, "(void)self;");
    }
    if (argument == TAKES_EVENT && !writer->needs.event) {
        line(writer, "(void)$event;");
    }
    if (argument == TAKES_ELAPSED && !writer->needs.dt) {
        line(writer, "(void)$elapsed;");
    }
    write_body(writer, body);
}

/* Returns whether any value leads to the cell. */
static bool write_labels(CWriter *writer, StepKind kind, const NumberList *rows_by_cell,
                         size_t cell)
{
    const StepTable *table = &writer->fused->steps[kind];
    if (!has_table(kind)) {
        for (size_t i = 0; i < rows_by_cell[cell].count; i++) {
            const size_t row = rows_by_cell[cell].items[i];
            line(writer, "case %zuU: /* %s */", row,
                 describe_leaves(writer, writer->fused->configurations->leaves[row]));
        }
        return rows_by_cell[cell].count > 0;
    }
    if (cell == CELL_NOTHING) {
        line(writer, "case %zuU:", cell);
    } else {
        line(writer, "case %zuU: /* %s */", cell,
             describe_case(writer, kind, &table->cases.items[cell - CELL_FIRST_CASE]));
    }
    return true;
}

static void write_switch(CWriter *writer, StepKind kind, bool only_looking, const char *head)
{
    const StepTable *table = &writer->fused->steps[kind];
    NumberList *rows_by_cell =
        NEW_ARRAY(writer->arena, NumberList, CELL_FIRST_CASE + table->cases.count);
    for (size_t row = 0; row < writer->fused->rows && !has_table(kind); row++) {
        PUSH(writer->arena, rows_by_cell[table->cells[row]], row);
    }
    Body body;
    begin_body(writer, &body);
    line(writer, "switch ($cell) {");
    if (write_labels(writer, kind, rows_by_cell, CELL_NOTHING)) {
        line(writer, "return %s;", only_looking ? "false" : "FSMRT_IGNORED");
    }
    for (size_t i = 0; i < table->cases.count; i++) {
        (void)write_labels(writer, kind, rows_by_cell, CELL_FIRST_CASE + i);
        write_plan(writer, table->cases.items[i].plan, only_looking ? FORM_LOOK : FORM_STEP);
    }
    line(writer, "default:");
    line(writer, "return %s;", only_looking ? "true" : "FSMRT_UNFUSED");
    line(writer, "}");
    end_body(writer, &body);

    write_function(writer, head, kinds[kind].argument, &body);
}

/* Otherwise the only events that the runtime sees are those that C sends from an action. */
bool hook_takes_events(const CWriter *writer)
{
    return has_steps(writer, STEPS_EVENT) &&
           (enqueues(writer->machine) || writer->tables->delayed.count > 0 ||
            writer->tables->extras.deferred_queue != FSMRT_NO_QUEUE || writer->tables->traced);
}

bool jumps_to_events(const CWriter *writer)
{
    return has_steps(writer, STEPS_EVENT) && !hook_takes_events(writer);
}

void write_event_functions(CWriter *writer)
{
    const StepTable *table = &writer->fused->steps[STEPS_EVENT];
    for (size_t i = 0; i < table->cases.count; i++) {
        Body body;
        begin_body(writer, &body);
        write_plan(writer, table->cases.items[i].plan, FORM_WHOLE_CALL);
        end_body(writer, &body);
        line(writer, "/* %s */", describe_case(writer, STEPS_EVENT, &table->cases.items[i]));
        write_function(
            writer,
            format(writer,
                   "static inline fsmrt_result @_fsm_case%zu(@ *self, const @_event *$event)",
                   CELL_FIRST_CASE + i),
            TAKES_EVENT, &body);
    }
}

void write_fused_steps(CWriter *writer)
{
    const char *const parameters[] = {
        [TAKES_NOTHING] = "",
        [TAKES_EVENT] = format(writer, ", const @_event *$event"),
        [TAKES_ELAPSED] = format(writer, ", fsmrt_time $elapsed"),
    };
    if (writer->fused != NULL) {
        write_numbering(writer, writer->fused->configurations);
    }
    writer->elapsed = local_name(writer, "elapsed");
    for (StepKind kind = 0; kind < STEP_KINDS; kind++) {
        if (has_steps(writer, kind) && !(kind == STEPS_EVENT && jumps_to_events(writer))) {
            if (has_table(kind)) {
                write_cells(writer, kind);
            }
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
