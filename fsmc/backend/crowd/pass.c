/* A crowd's vector path as C, in the operations of fsmrt_lanes.h. */
#include "backend/crowd/crowd.h"

#include "backend/crowd/constants.h"

#include <string.h>

enum { FLAGS_IN_A_WORD = 32 };

typedef struct VectorPass {
    CWriter *writer;
    const Crowd *crowd;
    RowTableList tables;
    GroupList firing; /* the `when`s that may take steps, each with a mask `fsmrt_fired` */
    size_t flag_words;
    bool *used; /* by column */
    bool *written;
    bool uses_elapsed;
    bool uses_dt;

    /* For the section being written, in which no member's row changes. */
    RowIndex index;
    GroupList masked; /* the groups that have a flag in each row, in order */
    size_t first_flag_word;
} VectorPass;

/* Where a column lies, and the suffixes of the functions that move it. */
typedef struct VectorColumn {
    const char *address;
    const char *load;
    const char *store;
    const char *name;
    bool is_float;
} VectorColumn;

static VectorColumn column_at(CWriter *writer, size_t column)
{
    const Machine *machine = writer->machine;
    if (column >= stopwatch_column(writer->tables, 0)) {
        const size_t stopwatch = column - stopwatch_column(writer->tables, 0);
        return (VectorColumn){format(writer, "&$crowd->fsm.elapsed[%zu][$at]", stopwatch), "u32",
                              "u32", format(writer, "fsmrt_stopwatch%zu", stopwatch), false};
    }
    if (column >= machine->fields.count) {
        const bool is_flag = column >= running_column(writer->tables, 0);
        const size_t timer = (column - machine->fields.count) % writer->tables->runtime.timers;
        const char *part = is_flag ? "running" : "left";
        return (VectorColumn){format(writer, "&$crowd->fsm.%s[%zu][$at]", part, timer),
                              is_flag ? "u8" : "u32", is_flag ? "u8" : "u32",
                              format(writer, "fsmrt_%s%zu", part, timer), false};
    }
    const Slot *slot = &machine->fields.items[column]->slot;
    const char *member = member_name(writer, slot->name);
    VectorColumn place = {format(writer, "&$crowd->%s[$at]", member), "f", "f",
                          format(writer, "fsmrt_field_%s", member), slot->type->kind == TYPE_FLOAT};
    if (!place.is_float) {
        const unsigned bits = slot->type->kind == TYPE_BOOL ? 8 : slot->type->bits;
        place.store = format(writer, "u%u", bits);
        place.load = slot->type->is_signed && bits < 32 ? format(writer, "i%u", bits) : place.store;
    }
    return place;
}

static const char *lanes_type(LaneType type)
{
    static const char *const names[] = {
        [LANE_INTS] = "fsmrt_ints", [LANE_FLOATS] = "fsmrt_floats", [LANE_MASK] = "fsmrt_mask"};
    return names[type];
}

static const char *look_up(VectorPass *pass, LaneType type, const uint32_t *by_row,
                           const char *purpose)
{
    const char *bits = c_look_up(pass->writer, &pass->tables, &pass->index, type, by_row, purpose);
    return type == LANE_FLOATS ? format(pass->writer, "fsmrt_v_as_floats(%s)", bits) : bits;
}

static const char *purpose_of(CWriter *writer, const Group *group)
{
    return group->routine.span.source != NULL ? quote(writer, group->routine.span) : "a timer";
}

static const char *c_constant(VectorPass *pass, const Group *group, size_t place)
{
    CWriter *writer = pass->writer;
    const Instruction *constant = &group->routine.code.items[place];
    const uint32_t unused = place == group->neutral_place ? group->neutral_bits : constant->bits;
    uint32_t words[CROWD_ROW_LIMIT];
    bool varies = false;
    for (size_t row = 0; row < pass->index.rows; row++) {
        words[row] =
            group->by_row[row] != NULL ? group->by_row[row]->code.items[place].bits : unused;
        varies = varies || words[row] != constant->bits;
    }
    return varies ? look_up(pass, constant->type, words, purpose_of(writer, group))
                  : c_splat(writer, constant->type, constant->bits);
}

static const char *c_enabled(VectorPass *pass, const Group *group)
{
    for (size_t flag = 0; flag < pass->masked.count; flag++) {
        if (pass->masked.items[flag] == group) {
            return format(pass->writer, "fsmrt_v_has_bit(fsmrt_flags%zu, %zuU)",
                          pass->first_flag_word + (flag / FLAGS_IN_A_WORD), flag % FLAGS_IN_A_WORD);
        }
    }
    return "fsmrt_v_all()";
}

static void write_flags(VectorPass *pass)
{
    pass->first_flag_word = pass->flag_words;
    for (size_t first = 0; first < pass->masked.count; first += FLAGS_IN_A_WORD) {
        uint32_t words[CROWD_ROW_LIMIT] = {0};
        for (size_t bit = 0; bit < FLAGS_IN_A_WORD && first + bit < pass->masked.count; bit++) {
            for (size_t row = 0; row < pass->index.rows; row++) {
                words[row] |= (uint32_t)(pass->masked.items[first + bit]->by_row[row] != NULL)
                              << bit;
            }
        }
        line(pass->writer, "const fsmrt_ints fsmrt_flags%zu = %s;", pass->flag_words++,
             look_up(pass, LANE_INTS, words, "a bit for each part of the pass that the row runs"));
    }
}

static bool is_in_all_lanes(const Group *group, const Instruction *at)
{
    return at->operands[0] == 0 && !group->needs_mask;
}

static void write_wake(VectorPass *pass, const char *mask)
{
    line(pass->writer, "$wake = fsmrt_v_or($wake, %s);", mask);
    line(pass->writer, "if (fsmrt_v_ends($wake)) { return 1U; }");
}

static void write_test(VectorPass *pass, const Group *group, const Instruction *at,
                       const char **values)
{
    CWriter *writer = pass->writer;
    const char *mask = values[at->operands[1]];
    if (!is_in_all_lanes(group, at)) {
        mask = format(writer, "fsmrt_v_and(%s, %s)", values[at->operands[0]], mask);
    }
    for (size_t i = 0; i < pass->firing.count && at->kind == LANE_FIRE; i++) {
        if (pass->firing.items[i] == group) {
            line(writer, "fsmrt_fired%zu = %s;", i, mask);
            return;
        }
    }
    write_wake(pass, mask);
}

static void write_assignment(VectorPass *pass, const Group *group, const Instruction *at,
                             const char **values)
{
    CWriter *writer = pass->writer;
    const char *mask = values[at->operands[0]];
    const char *value = values[at->operands[1]];
    const VectorColumn column = column_at(writer, at->column);
    pass->used[at->column] = true;
    pass->written[at->column] = true;
    if (!is_in_all_lanes(group, at)) {
        value = format(writer, "fsmrt_v_select%s(%s, %s, %s)", column.is_float ? "_f" : "", mask,
                       value, column.name);
    }
    /* clang warns of "x = x". */
    if (strcmp(column.name, value) != 0) {
        line(writer, "%s = %s;", column.name, value);
    }
}

static const char *write_call(CWriter *writer, const Instruction *at, const char **values,
                              size_t place)
{
    Buffer arguments = {0};
    for (size_t i = 0; i < at->operand_count; i++) {
        buffer_printf(&arguments, "%s%s", i > 0 ? ", " : "", values[at->operands[i]]);
    }
    const char *name = local_name(writer, format(writer, "v%zu", place));
    line(writer, "const %s %s = fsmrt_v_%s(%s);", lanes_type(at->type), name, at->name,
         buffer_text(&arguments));
    buffer_free(&arguments);
    return name;
}

static void write_group(VectorPass *pass, const Group *group)
{
    CWriter *writer = pass->writer;
    const Routine *routine = &group->routine;
    const char **values = NEW_ARRAY(writer->arena, const char *, routine->code.count);
    line(writer, "/* %s */", purpose_of(writer, group));
    line(writer, "{");
    for (size_t i = 0; i < routine->code.count; i++) {
        const Instruction *at = &routine->code.items[i];
        switch (at->kind) {
        case LANE_ENABLED:
            values[i] = c_enabled(pass, group);
            break;
        case LANE_CONSTANT:
            values[i] = c_constant(pass, group, i);
            break;
        case LANE_ELAPSED:
            values[i] = format(writer, "fsmrt_v_splat($elapsed)");
            pass->uses_elapsed = true;
            break;
        case LANE_DT:
            values[i] = format(writer, "fsmrt_v_splat_f($dt)");
            pass->uses_dt = true;
            break;
        case LANE_READ:
            values[i] = column_at(writer, at->column).name;
            pass->used[at->column] = true;
            break;
        case LANE_CALL:
            values[i] = write_call(writer, at, values, i);
            break;
        case LANE_WRITE:
            write_assignment(pass, group, at, values);
            break;
        case LANE_WAKE:
        case LANE_FIRE:
            write_test(pass, group, at, values);
            break;
        }
    }
    line(writer, "}");
}

static void begin_section(VectorPass *pass, const LaneProgram *program, const char *index)
{
    pass->index = (RowIndex){.name = local_name(pass->writer, index), .rows = program->rows};
}

static void write_phases(VectorPass *pass, const LaneProgram *program, Phase first, Phase last)
{
    pass->masked = (GroupList){0};
    for (size_t phase = first; phase <= last; phase++) {
        for (size_t i = 0; i < program->phases[phase].count; i++) {
            if (program->phases[phase].items[i]->needs_mask) {
                PUSH(pass->writer->arena, pass->masked, program->phases[phase].items[i]);
            }
        }
    }
    write_flags(pass);
    for (size_t phase = first; phase <= last; phase++) {
        for (size_t i = 0; i < program->phases[phase].count; i++) {
            write_group(pass, program->phases[phase].items[i]);
        }
    }
}

/* The bits that any outcome has. */
static uint32_t outcome_bits(const VectorPass *pass)
{
    uint32_t bits = 0;
    for (size_t i = 0; i < pass->firing.count; i++) {
        for (size_t row = 0; row < pass->crowd->ticks.rows; row++) {
            bits |= pass->firing.items[i]->outcomes[row];
        }
    }
    return bits;
}

/* Leaves the winner in `outcome`, which is only the member's row if no `when` holds. */
static void write_selection(VectorPass *pass)
{
    CWriter *writer = pass->writer;
    const bool counts = ((outcome_bits(pass) >> OUTCOME_ALONE_BIT) & 1U) != 0;
    line(writer, "fsmrt_ints $outcome = $row.lanes;");
    if (counts) {
        line(writer, "fsmrt_ints $runner_up = $row.lanes;");
    }
    for (size_t i = 0; i < pass->firing.count; i++) {
        const Group *group = pass->firing.items[i];
        const char *purpose = format(writer, "the outcome of %s", purpose_of(writer, group));
        line(writer, "const fsmrt_ints fsmrt_offer%zu = fsmrt_v_only(fsmrt_fired%zu, %s);", i, i,
             look_up(pass, LANE_INTS, group->outcomes, purpose));
        if (counts) {
            line(writer,
                 "$runner_up = fsmrt_v_max_u($runner_up, fsmrt_v_min_u($outcome, fsmrt_offer%zu));",
                 i);
        }
        line(writer, "$outcome = fsmrt_v_max_u($outcome, fsmrt_offer%zu);", i);
    }
    if (counts) {
        write_wake(pass, format(writer,
                                "fsmrt_v_and(fsmrt_v_has_bit($outcome, %dU), "
                                "fsmrt_v_less_u($row.lanes, $runner_up))",
                                OUTCOME_ALONE_BIT));
    }
    if (pass->crowd->steps_leave_path) {
        write_wake(pass,
                   format(writer, "fsmrt_v_equal(fsmrt_v_byte($outcome, 0U), fsmrt_v_splat(%zuU))",
                          pass->crowd->ticks.rows));
    }
}

static void write_steps(VectorPass *pass)
{
    CWriter *writer = pass->writer;
    const Crowd *crowd = pass->crowd;
    line(writer, "fsmrt_mask $fired = fsmrt_fired0;");
    for (size_t i = 1; i < pass->firing.count; i++) {
        line(writer, "$fired = fsmrt_v_or($fired, fsmrt_fired%zu);", i);
    }
    line(writer, "const bool $is_stepping = $takes_steps && fsmrt_v_may_step($fired);");
    line(writer, "if ($is_stepping) {");
    begin_section(pass, &crowd->ticks, "row");
    write_selection(pass);
    if (crowd->effects.instructions > 0) {
        line(writer, "uint8_t $bytes[FSMRT_LANES];");
        line(writer,
             "const fsmrt_rows $effects = fsmrt_v_put_rows($bytes, fsmrt_v_byte($outcome, %dU));",
             OUTCOME_EFFECTS_SHIFT);
        begin_section(pass, &crowd->effects, "effects");
        write_phases(pass, &crowd->effects, PHASE_EFFECTS, PHASE_EFFECTS);
    }
    line(writer, "$row = fsmrt_v_put_rows($new_rows, fsmrt_v_byte($outcome, 0U));");
    begin_section(pass, &crowd->ticks, "row");
    write_phases(pass, &crowd->ticks, PHASE_ALWAYS, PHASE_ALWAYS);
    line(writer, "}");
}

static void write_program(VectorPass *pass)
{
    CWriter *writer = pass->writer;
    const LaneProgram *ticks = &pass->crowd->ticks;
    begin_section(pass, ticks, "row");
    if (pass->firing.count == 0) {
        write_phases(pass, ticks, PHASE_PRETESTS, PHASE_RETESTS);
        return;
    }
    for (size_t i = 0; i < pass->firing.count; i++) {
        line(writer, "fsmrt_mask fsmrt_fired%zu;", i);
    }
    line(writer, "const fsmrt_ints $old_row = $row.lanes;");
    line(writer, "uint8_t $new_rows[FSMRT_LANES];");
    write_phases(pass, ticks, PHASE_PRETESTS, PHASE_WHEN);
    write_steps(pass);
    begin_section(pass, ticks, "row");
    write_phases(pass, ticks, PHASE_DURING, PHASE_RETESTS);
    line(writer, "if ($is_stepping) {");
    line(writer,
         "fsmrt_v_store_u8(&$crowd->fsm.row[$at], fsmrt_v_select($wake, $old_row, $row.lanes));");
    line(writer, "}");
    line(writer, "const unsigned $lanes = fsmrt_v_report($wake, $fired);");
    line(writer, "if (!$takes_steps) {");
    line(writer, "$wake = fsmrt_v_or($wake, $fired);");
    line(writer, "}");
}

static void write_loads(VectorPass *pass, size_t columns)
{
    CWriter *writer = pass->writer;
    for (size_t i = 0; i < columns; i++) {
        if (!pass->used[i]) {
            continue;
        }
        const VectorColumn column = column_at(writer, i);
        const char *type = lanes_type(column.is_float ? LANE_FLOATS : LANE_INTS);
        const char *load = format(writer, "fsmrt_v_load_%s(%s)", column.load, column.address);
        if (pass->written[i]) {
            line(writer, "const %s fsmrt_old%zu = %s;", type, i, load);
            line(writer, "%s %s = fsmrt_old%zu;", type, column.name, i);
        } else {
            line(writer, "const %s %s = %s;", type, column.name, load);
        }
    }
}

static void write_stores(VectorPass *pass, size_t columns)
{
    CWriter *writer = pass->writer;
    for (size_t i = 0; i < columns; i++) {
        if (pass->written[i]) {
            const VectorColumn column = column_at(writer, i);
            line(writer, "fsmrt_v_store_%s(%s, fsmrt_v_select%s($wake, fsmrt_old%zu, %s));",
                 column.store, column.address, column.is_float ? "_f" : "", i, column.name);
        }
    }
}

PassUses write_crowd_pass(CWriter *writer, const Crowd *crowd)
{
    const size_t columns = stopwatch_column(writer->tables, writer->tables->stopwatches.count);
    VectorPass pass = {.writer = writer,
                       .crowd = crowd,
                       .used = NEW_ARRAY(writer->arena, bool, columns),
                       .written = NEW_ARRAY(writer->arena, bool, columns)};
    const GroupList whens = crowd->ticks.phases[PHASE_WHEN];
    for (size_t i = 0; i < whens.count; i++) {
        if (whens.items[i]->outcomes != NULL) {
            PUSH(writer->arena, pass.firing, whens.items[i]);
        }
    }
    const bool steps = pass.firing.count > 0;
    Body body;
    begin_body(writer, &body);
    write_program(&pass);
    write_stores(&pass, columns);
    line(writer, "return %s;",
         steps ? local_name(writer, "lanes") : format(writer, "fsmrt_v_bits($wake)"));
    end_body(writer, &body);

    write_row_tables(writer, pass.tables);
    line(writer, "/* The tick of FSMRT_LANES members. Returns a bit for each that it has woken,");
    line(writer, " * and left as it was. `dt` is the bits of a float.%s", steps ? "" : " */");
    if (steps) {
        line(
            writer,
            " * It ticks only the `wanted` lanes, and returns what fsmrt_v_report does. Unless it");
        line(writer, " * `takes_steps`, it also leaves those in which a `when` holds. */");
    }
    open_function(writer,
                  format(writer,
                         "FSMRT_LANE_INLINE unsigned @_fsm_pass(const @_crowd *$crowd, "
                         "size_t $at, fsmrt_time $elapsed, uint32_t $dt%s)",
                         steps ? format(writer, ", bool $takes_steps, unsigned $wanted") : ""));
    line(writer, "%sfsmrt_rows $row = fsmrt_v_get_rows(&$crowd->fsm.row[$at]);",
         steps ? "" : "const ");
    line(writer, "fsmrt_mask $wake = fsmrt_v_equal($row.lanes, fsmrt_v_splat(%zuU));",
         crowd->ticks.rows);
    line(writer, "if (fsmrt_v_ends($wake)) { return 1U; }");
    if (steps) {
        line(writer, "$wake = fsmrt_v_or($wake, fsmrt_v_not(fsmrt_v_from_bits($wanted)));");
    }
    write_loads(&pass, columns);
    if (!pass.uses_elapsed) {
        line(writer, "(void)$elapsed;");
    }
    if (!pass.uses_dt) {
        line(writer, "(void)$dt;");
    }
    write_body(writer, &body);
    return (PassUses){pass.used, pass.uses_dt, steps};
}
