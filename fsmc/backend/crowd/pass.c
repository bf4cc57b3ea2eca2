/* A crowd's vector path as C, in the operations of fsmrt_lanes.h. */
#include "backend/crowd/crowd.h"

#include "fsmrt_math.h"

#include <inttypes.h>
#include <string.h>

/* Tables are padded so that the widest vector can be loaded from any part of one. */
enum { WIDEST_VECTOR = 16, FLAGS_IN_A_WORD = 32, WORDS_IN_A_ROW = 4 };

/* A constant in which rows differ. */
typedef struct Varying {
    LaneType type;
    const uint32_t *by_row;
    const char *purpose;
} Varying;

typedef struct VectorPass {
    CWriter *writer;
    const Crowd *crowd;
    VECTOR(Varying) varying;
    GroupList masked; /* the groups that have a flag in each row, in order */
    bool *used;       /* by column */
    bool *written;
    bool uses_elapsed;
    bool uses_dt;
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

static const char *shown(CWriter *writer, LaneType type, uint32_t bits)
{
    return type == LANE_FLOATS ? format(writer, "%g", (double)fsmrt_f32_from_bits(bits))
                               : format(writer, "%" PRIu32, bits);
}

/* Adds a word to each row of the tables, and returns the C that looks the members' up. */
static const char *add_varying(VectorPass *pass, LaneType type, const uint32_t *words,
                               const char *purpose)
{
    CWriter *writer = pass->writer;
    const size_t rows = pass->crowd->rows;
    const size_t number = pass->varying.count;
    uint32_t *by_row =
        memcpy(NEW_ARRAY(writer->arena, uint32_t, rows), words, rows * sizeof *words);
    PUSH(writer->arena, pass->varying, ((Varying){type, by_row, purpose}));
    return format(writer, "fsmrt_v_lookup(@_fsm_by_row[%zu], %zuU, %zuU, $row)",
                  number / WORDS_IN_A_ROW, number % WORDS_IN_A_ROW, rows);
}

static const char *c_constant(VectorPass *pass, const Group *group, size_t place)
{
    CWriter *writer = pass->writer;
    const Instruction *constant = &group->routine.code.items[place];
    const uint32_t unused = place == group->neutral_place ? group->neutral_bits : constant->bits;
    uint32_t words[CROWD_ROW_LIMIT];
    bool varies = false;
    for (size_t row = 0; row < pass->crowd->rows; row++) {
        words[row] =
            group->by_row[row] != NULL ? group->by_row[row]->code.items[place].bits : unused;
        varies = varies || words[row] != constant->bits;
    }
    if (varies) {
        const char *lookup =
            add_varying(pass, constant->type, words, quote(writer, group->routine.span));
        return constant->type == LANE_FLOATS ? format(writer, "fsmrt_v_as_floats(%s)", lookup)
                                             : lookup;
    }
    if (constant->type == LANE_FLOATS) {
        return format(writer, "fsmrt_v_splat_f(0x%08" PRIX32 "U /* %s */)", constant->bits,
                      shown(writer, LANE_FLOATS, constant->bits));
    }
    return format(writer, "fsmrt_v_splat(%" PRIu32 "U)", constant->bits);
}

static const char *c_enabled(VectorPass *pass, const Group *group)
{
    for (size_t flag = 0; flag < pass->masked.count; flag++) {
        if (pass->masked.items[flag] == group) {
            return format(pass->writer, "fsmrt_v_has_bit(fsmrt_flags%zu, %zuU)",
                          flag / FLAGS_IN_A_WORD, flag % FLAGS_IN_A_WORD);
        }
    }
    return "fsmrt_v_all()";
}

static void write_flags(VectorPass *pass)
{
    for (size_t first = 0; first < pass->masked.count; first += FLAGS_IN_A_WORD) {
        uint32_t words[CROWD_ROW_LIMIT] = {0};
        for (size_t bit = 0; bit < FLAGS_IN_A_WORD && first + bit < pass->masked.count; bit++) {
            for (size_t row = 0; row < pass->crowd->rows; row++) {
                words[row] |= (uint32_t)(pass->masked.items[first + bit]->by_row[row] != NULL)
                              << bit;
            }
        }
        line(pass->writer, "const fsmrt_ints fsmrt_flags%zu = %s;", first / FLAGS_IN_A_WORD,
             add_varying(pass, LANE_INTS, words,
                         "a bit for each part of the pass that the row runs"));
    }
}

static void write_outcome(VectorPass *pass, const Instruction *at, const char **values,
                          bool in_all_lanes)
{
    CWriter *writer = pass->writer;
    const char *mask = values[at->operands[0]];
    const char *value = values[at->operands[1]];
    if (at->kind == LANE_WAKE) {
        line(writer, "$wake = fsmrt_v_or($wake, %s);",
             in_all_lanes ? value : format(writer, "fsmrt_v_and(%s, %s)", mask, value));
        line(writer, "if (fsmrt_v_ends($wake)) { return 1U; }");
        return;
    }
    const VectorColumn column = column_at(writer, at->column);
    pass->used[at->column] = true;
    pass->written[at->column] = true;
    if (!in_all_lanes) {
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
    line(writer, "/* %s */",
         routine->span.source != NULL ? quote(writer, routine->span) : "a timer");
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
        case LANE_WAKE:
            write_outcome(pass, at, values, at->operands[0] == 0 && !group->needs_mask);
            break;
        }
    }
    line(writer, "}");
}

static void write_groups(VectorPass *pass)
{
    const GroupList *phases = pass->crowd->phases;
    for (size_t phase = 0; phase < PHASES; phase++) {
        for (size_t i = 0; i < phases[phase].count; i++) {
            if (phases[phase].items[i]->needs_mask) {
                PUSH(pass->writer->arena, pass->masked, phases[phase].items[i]);
            }
        }
    }
    write_flags(pass);
    for (size_t phase = 0; phase < PHASES; phase++) {
        for (size_t i = 0; i < phases[phase].count; i++) {
            write_group(pass, phases[phase].items[i]);
        }
    }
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

static void write_table(VectorPass *pass, const Varying *varying, size_t count)
{
    CWriter *writer = pass->writer;
    line(writer, "{");
    for (size_t i = 0; i < count; i++) {
        line(writer, "/* %zu: %s */", i, varying[i].purpose);
    }
    for (size_t row = 0; row < pass->crowd->rows; row++) {
        Buffer words = {0};
        Buffer values = {0};
        for (size_t i = 0; i < WORDS_IN_A_ROW; i++) {
            buffer_printf(&words, "0x%08" PRIX32 "U, ", i < count ? varying[i].by_row[row] : 0);
        }
        for (size_t i = 0; i < count; i++) {
            buffer_printf(&values, " %s", shown(writer, varying[i].type, varying[i].by_row[row]));
        }
        line(writer, "%s/* row %zu:%s */", buffer_text(&words), row, buffer_text(&values));
        buffer_free(&words);
        buffer_free(&values);
    }
    line(writer, "},");
}

static void write_constants(VectorPass *pass)
{
    CWriter *writer = pass->writer;
    const size_t count = pass->varying.count;
    if (count == 0) {
        return;
    }
    line(writer, "/* The constants in which rows differ, as bits. */");
    line(writer, "static const FSMRT_ROM uint32_t @_fsm_by_row[][%zu * FSMRT_ROW_WORDS] = {",
         (pass->crowd->rows / WIDEST_VECTOR + 1) * WIDEST_VECTOR);
    for (size_t first = 0; first < count; first += WORDS_IN_A_ROW) {
        write_table(pass, &pass->varying.items[first],
                    count - first < WORDS_IN_A_ROW ? count - first : WORDS_IN_A_ROW);
    }
    line(writer, "};");
    blank_line(writer);
}

PassUses write_crowd_pass(CWriter *writer, const Crowd *crowd)
{
    const size_t columns = running_column(writer->tables, writer->tables->runtime.timers);
    VectorPass pass = {.writer = writer,
                       .crowd = crowd,
                       .used = NEW_ARRAY(writer->arena, bool, columns),
                       .written = NEW_ARRAY(writer->arena, bool, columns)};
    Body body;
    begin_body(writer, &body);
    write_groups(&pass);
    write_stores(&pass, columns);
    line(writer, "return fsmrt_v_bits($wake);");
    end_body(writer, &body);

    write_constants(&pass);
    line(writer,
         "/* The quiet tick of FSMRT_LANES members. Returns a bit for each that it has woken,");
    line(writer, " * and left as it was. `dt` is the bits of a float. */");
    open_function(writer,
                  format(writer, "FSMRT_LANE_INLINE unsigned @_fsm_pass(const @_crowd *$crowd, "
                                 "size_t $at, fsmrt_time $elapsed, uint32_t $dt)"));
    line(writer, "const uint8_t *$row = &$crowd->fsm.row[$at];");
    line(writer, "fsmrt_mask $wake = fsmrt_v_equal(fsmrt_v_load_u8($row), fsmrt_v_splat(%zuU));",
         crowd->rows);
    line(writer, "if (fsmrt_v_ends($wake)) { return 1U; }");
    write_loads(&pass, columns);
    if (!pass.uses_elapsed) {
        line(writer, "(void)$elapsed;");
    }
    if (!pass.uses_dt) {
        line(writer, "(void)$dt;");
    }
    write_body(writer, &body);
    return (PassUses){pass.used, pass.uses_dt};
}
