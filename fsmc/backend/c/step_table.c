/* A step table as C: its cells, its string with a comment for each opcode, and the loop that runs
 * it. The loop has a case for each opcode that the machine uses, and no other. */
#include "backend/c/effect.h"
#include "backend/c/steps.h"

typedef VECTOR(size_t) ByteList;

static bool is_tabled(const CWriter *writer, StepKind kind)
{
    return writer->design->sets[kind].form == FORM_TABLE;
}

static const Function *action_of(const Opcode *opcode)
{
    return opcode->effect.items[0].block->items[0]->function;
}

static void add_position(CWriter *writer, ByteList *bytes, size_t position)
{
    for (size_t i = 0; i < writer->design->table->position_size; i++) {
        PUSH(writer->arena, *bytes, (position >> (8 * i)) & UINT8_MAX);
    }
}

static const char *array_comment(CWriter *writer, const StepNode *node)
{
    static const char *const names[] = {
        [ARRAY_ACTIVE] = "region", [ARRAY_MEMORY] = "history", [ARRAY_CHOICE] = "choice"};
    return format(writer, "%s %u", names[node->array], node->place);
}

static const char *value_comment(CWriter *writer, const StepNode *node, uint32_t value)
{
    return node->array == ARRAY_CHOICE ? format(writer, "%u", value) : state_comment(writer, value);
}

static const char *plain_comment(CWriter *writer, const StepNode *node)
{
    if (node->kind == STEP_RETURN) {
        return fsmrt_result_name((fsmrt_result)node->value);
    }
    if (node->kind == STEP_DONE) {
        return column_comment(writer, STEPS_EVENT, node->value);
    }
    return node->kind == STEP_FINISH ? "finish" : "remember a region";
}

static const char *effect_comment(CWriter *writer, const Effect *effect)
{
    const Op *op = &effect->items[0];
    const bool goes_on = effect->count > 1 || (op->kind == OP_BLOCK && op->block->count > 1);
    const char *more = goes_on ? " ..." : "";
    switch (op->kind) {
    case OP_BLOCK:
        return format(writer, "%s%s", quote(writer, op->block->items[0]->span), more);
    case OP_START_TIMER:
    case OP_HOLD:
        return format(writer, "count %s%s", quote(writer, op->reaction->span), more);
    case OP_STOP_TIMER:
        return format(writer, "stop timer %zu%s", op->timer, more);
    case OP_RESET_STOPWATCH:
        return format(writer, "reset stopwatch %zu%s", op->timer, more);
    case OP_TRACE:
        return format(writer, "trace%s", more);
    }
    UNREACHABLE();
}

static const char *add_switch(CWriter *writer, ByteList *bytes, const StepNode *node)
{
    const StepTable *table = writer->design->table;
    Buffer text = {0};
    PUSH(writer->arena, *bytes, node->place);
    PUSH(writer->arena, *bytes, node->cases.count);
    buffer_printf(&text, "by %s:", array_comment(writer, node));
    for (size_t i = 0; i < node->cases.count; i++) {
        const StepCase one = node->cases.items[i];
        PUSH(writer->arena, *bytes, one.value);
        add_position(writer, bytes, step_position(table, one.then));
        buffer_printf(&text, " %s to %zu,", value_comment(writer, node, one.value),
                      step_position(table, one.then));
    }
    add_position(writer, bytes, step_position(table, node->otherwise));
    buffer_printf(&text, " else to %zu", step_position(table, node->otherwise));
    return buffer_finish(&text, writer->arena);
}

/* Adds the operands, and returns a comment on the whole. */
static const char *add_operands(CWriter *writer, ByteList *bytes, const TableStep *step)
{
    const StepTable *table = writer->design->table;
    const StepNode *node = step->node;
    switch (step->opcode->kind) {
    case OPCODE_LEAF:
        return format(writer, "-> %s", state_comment(writer, node->value));
    case OPCODE_ACTION:
    case OPCODE_EFFECT:
        return effect_comment(writer, &step->opcode->effect);
    case OPCODE_PLAIN:
        return plain_comment(writer, node);
    case OPCODE_TEST:
        add_position(writer, bytes, step_position(table, node->otherwise));
        return format(writer, "unless %s, to %zu",
                      node->kind == STEP_GUARD
                          ? quote(writer, writer->tables->guards.items[node->value].span)
                          : format(writer, "in %s", state_comment(writer, node->value)),
                      step_position(table, node->otherwise));
    case OPCODE_STORE:
        PUSH(writer->arena, *bytes, node->place);
        PUSH(writer->arena, *bytes, node->value);
        return format(writer, "%s = %s", array_comment(writer, node),
                      value_comment(writer, node, node->value));
    case OPCODE_SWITCH:
        return add_switch(writer, bytes, node);
    case OPCODE_JUMP:
        add_position(writer, bytes, step->next->position);
        return format(writer, "to %zu", step->next->position);
    }
    UNREACHABLE();
}

static void write_string(CWriter *writer)
{
    const StepTable *table = writer->design->table;
    line(writer, "/* Each step is a string of opcodes, which @_fsm_run carries out. */");
    line(writer, "static const FSMRT_ROM uint8_t @_fsm_steps[%zu] = {", table->length);
    line(writer, "%-9s /* 0: ignored */", "  0,");
    for (size_t i = 0; i < table->string.count; i++) {
        const PlacedStep placed = table->string.items[i];
        ByteList bytes = {0};
        PUSH(writer->arena, bytes, placed.step->opcode->number);
        const char *comment = add_operands(writer, &bytes, placed.step);
        line(writer, "%-9s /* %zu: %s */",
             format(writer, "%s,", number_list(writer, bytes.items, bytes.count)), placed.position,
             comment);
        if (placed.step->next == NULL || placed.step->opcode->kind == OPCODE_JUMP) {
            blank_line(writer);
        }
    }
    line(writer, "};");
    blank_line(writer);
}

static void write_column_names(CWriter *writer)
{
    enum { LINE_LIMIT = 80 };
    Buffer text = {0};
    for (StepKind kind = STEPS_EVENT; kind <= STEPS_STOP; kind++) {
        const size_t count = writer->design->sets[kind].roots.count;
        for (size_t i = 0; is_tabled(writer, kind) && kind != STEPS_START && i < count; i++) {
            if (text.length > LINE_LIMIT) {
                line(writer, "/* %s, */", buffer_text(&text));
                buffer_truncate(&text, 0);
            }
            buffer_printf(&text, "%s%s", text.length > 0 ? ", " : "",
                          column_comment(writer, kind, i));
        }
    }
    line(writer, "/* %s */", buffer_finish(&text, writer->arena));
}

static void write_cells(CWriter *writer)
{
    const StepTable *table = writer->design->table;
    const size_t columns = table->columns.count;
    size_t *cells = NEW_ARRAY(writer->arena, size_t, columns);
    line(writer, "/* Where each step begins, by %strigger. */",
         table->rows.count > 1 ? "leaf and " : "");
    line(writer, "static const FSMRT_ROM uint%zu_t @_fsm_cells[%zu][%zu] = {",
         8 * table->position_size, table->rows.count, columns);
    write_column_names(writer);
    for (size_t row = 0; row < table->rows.count; row++) {
        const size_t state = table->rows.items[row]->index;
        for (size_t column = 0; column < columns; column++) {
            cells[column] = step_position(table, step_in_cell(table, row, column));
        }
        line(writer, "{%s}, /* %s */", number_list(writer, cells, columns),
             state == 0 ? "any state" : state_comment(writer, state));
    }
    line(writer, "};");
    blank_line(writer);
    if (table->row_of != NULL) {
        write_state_column(writer, "uint8_t", "cell_rows", "Each leaf's row of cells.",
                           table->row_of);
    }
}

static void write_actions(CWriter *writer)
{
    const StepTable *table = writer->design->table;
    line(writer, "static void (*const FSMRT_ROM @_fsm_actions[])(@ *self) = {");
    for (size_t i = 0; i < table->actions; i++) {
        const Opcode *opcode = table->opcodes.items[i];
        line(writer, "%s, /* %zu */", callee_symbol(writer, action_of(opcode)), opcode->number);
    }
    line(writer, "};");
    blank_line(writer);
}

/* The position that is stored at `$at`. */
static const char *c_position(CWriter *writer)
{
    return writer->design->table->position_size == 1
               ? format(writer, "@_fsm_steps[$at]")
               : format(writer, "(@_fsm_steps[$at] + ((unsigned)@_fsm_steps[$at + 1U] * 256U))");
}

static void write_search(CWriter *writer)
{
    const StepTable *table = writer->design->table;
    bool is_needed = false;
    for (size_t i = 0; i < table->opcodes.count; i++) {
        is_needed = is_needed || table->opcodes.items[i]->kind == OPCODE_SWITCH;
    }
    if (!is_needed) {
        return;
    }
    line(writer, "/* Where a switch goes, given the position of its count of values. */");
    open_function(writer,
                  format(writer, "static unsigned @_fsm_switch(unsigned $first, unsigned $value)"));
    line(writer, "unsigned $at = $first + 1U;");
    line(writer, "for (unsigned $count = @_fsm_steps[$first]; $count != 0U; $count--) {");
    line(writer, "if (@_fsm_steps[$at] == $value) {");
    line(writer, "$at++;");
    line(writer, "break;");
    line(writer, "}");
    line(writer, "$at += %zuU;", 1 + table->position_size);
    line(writer, "}");
    line(writer, "return %s;", c_position(writer));
    close_function(writer);
}

static void write_case(CWriter *writer, const Opcode *opcode)
{
    switch (opcode->kind) {
    case OPCODE_EFFECT:
        write_effect(writer, &opcode->effect);
        break;
    case OPCODE_PLAIN:
        if (opcode->node->kind == STEP_RETURN) {
            line(writer, "return %s;", c_result(opcode->node));
            return;
        }
        write_move(writer, opcode->node);
        break;
    case OPCODE_TEST:
        open_debug_block(writer);
        line(writer, "$passes = %s;", c_test(writer, opcode->node));
        close_debug_block(writer);
        break;
    case OPCODE_STORE:
        line(writer, "%s[@_fsm_steps[$at]] = @_fsm_steps[$at + 1U];",
             c_array(writer, opcode->node->array));
        line(writer, "$at += 2U;");
        break;
    case OPCODE_SWITCH:
        line(writer, "$at = @_fsm_switch($at + 1U, %s[@_fsm_steps[$at]]);",
             c_array(writer, opcode->node->array));
        break;
    case OPCODE_JUMP:
        line(writer, "$at = %s;", c_position(writer));
        break;
    case OPCODE_LEAF:
    case OPCODE_ACTION:
        UNREACHABLE();
    }
    line(writer, "break;");
}

/* The last case is the default, since no other opcode can occur. */
static void write_opcode_switch(CWriter *writer, size_t first, size_t end)
{
    line(writer, "switch ($opcode) {");
    for (size_t i = first; i < end; i++) {
        const size_t number = writer->design->table->opcodes.items[i]->number;
        if (i + 1 < end) {
            line(writer, "case %zuU:", number);
        } else {
            line(writer, "default: /* %zu */", number);
        }
        write_case(writer, writer->design->table->opcodes.items[i]);
    }
    line(writer, "}");
}

static void write_loop(CWriter *writer)
{
    const StepTable *table = writer->design->table;
    const size_t first_test = table->opcodes.count - table->tests;
    line(writer, "unsigned $at = $first;");
    line(writer, "while ($at != 0U) {");
    line(writer, "const unsigned $opcode = @_fsm_steps[$at];");
    line(writer, "$at++;");
    if (table->first_action > 0) {
        line(writer, "if ($opcode < %zuU) {", table->first_action);
        line(writer, "%s[0] = (%s)$opcode;", c_array(writer, ARRAY_ACTIVE), id_type(writer));
        line(writer, "return FSMRT_HANDLED;");
        line(writer, "}");
    }
    if (table->actions > 0) {
        writer->needs.self = true;
        if (table->opcodes.count > table->actions) {
            line(writer, "if ($opcode < %zuU) {", table->first_action + table->actions);
        }
        line(writer, "@_fsm_actions[$opcode - %zuU](self);", table->first_action);
        if (table->opcodes.count > table->actions) {
            line(writer, "continue;");
            line(writer, "}");
        }
    }
    if (table->tests > 0 && first_test > table->actions) {
        line(writer, "if ($opcode < %zuU) {", table->first_action + first_test);
        write_opcode_switch(writer, table->actions, first_test);
        line(writer, "continue;");
        line(writer, "}");
    } else if (first_test > table->actions) {
        write_opcode_switch(writer, table->actions, first_test);
    }
    if (table->tests > 0) {
        line(writer, "bool $passes;");
        write_opcode_switch(writer, first_test, table->opcodes.count);
        line(writer, "$at = $passes ? ($at + %zuU) : %s;", table->position_size,
             c_position(writer));
    }
    line(writer, "}");
    line(writer, "return FSMRT_IGNORED;");
}

static const char *c_cell_column(CWriter *writer, StepKind kind)
{
    const size_t first = writer->design->sets[kind].first_column;
    const char *column = c_column(writer, kind);
    if (column == NULL) {
        return format(writer, "%zuU", first);
    }
    return first > 0 ? format(writer, "%zuU + %s", first, column) : column;
}

static const char *c_cell(CWriter *writer, const char *column)
{
    const StepTable *table = writer->design->table;
    const char *row = "0";
    if (table->row_of != NULL) {
        row = format(writer, "@_fsm_cell_rows[self->fsm.active[0]]");
    } else if (table->rows.count > 1) {
        row = format(writer, "self->fsm.active[0] - %zuU", table->first_state);
    }
    return format(writer, "@_fsm_cells[%s][%s]", row, column);
}

/* Finding a leaf's row takes more code than a call, which pays once enough kinds of step do it. */
static bool shares_look_up(const CWriter *writer)
{
    enum { FEWEST_USERS = 3 };
    size_t users = 0;
    for (StepKind kind = STEPS_EVENT; kind < STEPS_START; kind++) {
        users += is_tabled(writer, kind);
    }
    return users >= FEWEST_USERS && writer->design->table->rows.count > 1;
}

static void write_look_up(CWriter *writer, const char *parameters)
{
    const Needs *needs = &writer->table_needs;
    open_function(
        writer,
        format(writer, "FSMRT_OUT_OF_LINE fsmrt_result @_fsm_run_cell(@ *self, unsigned $column%s)",
               parameters));
    line(writer, "return @_fsm_run(self, %s%s%s);", c_cell(writer, local_name(writer, "column")),
         needs->event ? format(writer, ", $event") : "",
         needs->dt ? format(writer, ", $elapsed") : "");
    close_function(writer);
}

void write_step_table(CWriter *writer)
{
    const StepTable *table = writer->design->table;
    if (table->columns.count > 0) {
        write_cells(writer);
    }
    write_string(writer);
    if (table->actions > 0) {
        write_actions(writer);
    }
    write_search(writer);

    Body body;
    begin_body(writer, &body);
    write_loop(writer);
    end_body(writer, &body);
    writer->table_needs = writer->needs;
    const char *parameters =
        format(writer, "%s%s", writer->needs.event ? format(writer, ", const @_event *$event") : "",
               writer->needs.dt ? format(writer, ", fsmrt_time $elapsed") : "");
    open_function(
        writer,
        format(writer, "static fsmrt_result @_fsm_run(@ *self, unsigned $first%s)", parameters));
    if (!writer->needs.self) {
        line(writer, "(void)self;");
    }
    declare_choices(writer);
    write_body(writer, &body);
    if (shares_look_up(writer)) {
        write_look_up(writer, parameters);
    }
}

const char *c_table_step(CWriter *writer, StepKind kind)
{
    const Design *design = writer->design;
    const char *event = kind == STEPS_EVENT ? format(writer, ", $event") : ", NULL";
    const char *elapsed = kind == STEPS_DURING ? format(writer, ", $elapsed") : ", 0U";
    const char *rest = format(writer, "%s%s", writer->table_needs.event ? event : "",
                              writer->table_needs.dt ? elapsed : "");
    writer->needs.self = true;
    writer->needs.dt = writer->table_needs.dt;
    if (kind == STEPS_START) {
        return format(writer, "@_fsm_run(self, %zuU%s)",
                      step_position(design->table, design->sets[kind].roots.items[0]), rest);
    }
    const char *column = c_cell_column(writer, kind);
    return shares_look_up(writer)
               ? format(writer, "@_fsm_run_cell(self, %s%s)", column, rest)
               : format(writer, "@_fsm_run(self, %s%s)", c_cell(writer, column), rest);
}
