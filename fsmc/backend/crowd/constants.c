/* Every constant is kept as its bits, so that one table can hold integers and floats. */
#include "backend/crowd/constants.h"

#include "fsmrt_math.h"

#include <inttypes.h>
#include <string.h>

/* Tables are padded so that the widest vector can be loaded from any part of one. */
enum { WIDEST_VECTOR = 16 };

static const char *shown(CWriter *writer, LaneType type, uint32_t bits)
{
    return type == LANE_FLOATS ? format(writer, "%g", (double)fsmrt_f32_from_bits(bits))
                               : format(writer, "%" PRIu32, bits);
}

const char *c_splat(CWriter *writer, LaneType type, uint32_t bits)
{
    if (type == LANE_FLOATS) {
        return format(writer, "fsmrt_v_splat_f(0x%08" PRIX32 "U /* %s */)", bits,
                      shown(writer, LANE_FLOATS, bits));
    }
    return format(writer, "fsmrt_v_splat(%" PRIu32 "U)", bits);
}

const char *c_look_up(CWriter *writer, RowTableList *tables, RowIndex *index, LaneType type,
                      const uint32_t *by_row, const char *purpose)
{
    if (index->table == 0 || tables->items[index->table - 1].count == WORDS_IN_A_ROW) {
        PUSH(writer->arena, *tables, ((RowTable){.rows = index->rows}));
        index->table = tables->count;
    }
    RowTable *table = &tables->items[index->table - 1];
    const size_t word = table->count++;
    table->words[word].type = type;
    table->words[word].purpose = purpose;
    table->words[word].by_row = memcpy(NEW_ARRAY(writer->arena, uint32_t, index->rows), by_row,
                                       index->rows * sizeof *by_row);
    return format(writer, "fsmrt_v_lookup(@_fsm_by_row%zu, %zuU, %zuU, %s)", index->table - 1, word,
                  index->rows, index->name);
}

static void write_row(CWriter *writer, const RowTable *table, size_t row)
{
    Buffer words = {0};
    Buffer values = {0};
    for (size_t i = 0; i < WORDS_IN_A_ROW; i++) {
        buffer_printf(&words, "0x%08" PRIX32 "U, ",
                      i < table->count ? table->words[i].by_row[row] : 0);
    }
    for (size_t i = 0; i < table->count; i++) {
        buffer_printf(&values, " %s",
                      shown(writer, table->words[i].type, table->words[i].by_row[row]));
    }
    line(writer, "%s/* row %zu:%s */", buffer_text(&words), row, buffer_text(&values));
    buffer_free(&words);
    buffer_free(&values);
}

void write_row_tables(CWriter *writer, RowTableList tables)
{
    for (size_t number = 0; number < tables.count; number++) {
        const RowTable *table = &tables.items[number];
        line(writer, "/* Constants in which rows differ, as bits. */");
        line(writer, "static const FSMRT_ROM uint32_t @_fsm_by_row%zu[%zu * FSMRT_ROW_WORDS] = {",
             number, (table->rows / WIDEST_VECTOR + 1) * WIDEST_VECTOR);
        for (size_t i = 0; i < table->count; i++) {
            line(writer, "/* %zu: %s */", i, table->words[i].purpose);
        }
        for (size_t row = 0; row < table->rows; row++) {
            write_row(writer, table, row);
        }
        line(writer, "};");
        blank_line(writer);
    }
}
