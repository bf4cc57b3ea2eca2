/* How an event reaches the function of its case: by a few comparisons, or by a table of pointers.
 * Where jumps through a pointer are not predicted, one costs more than several comparisons. */
#include "backend/c/configuration.h"
#include "backend/c/fused.h"

/* C compilers turn a switch of up to four cases and a default into comparisons. */
enum { MOST_CASES = 4, MOST_COMPARED_LEAVES = 2 * (MOST_CASES + 1) };

typedef struct Leaves {
    size_t rows[MOST_COMPARED_LEAVES];
    size_t count;
} Leaves;

static uint32_t cell_at(const CWriter *writer, size_t row, size_t column)
{
    const StepTable *table = &writer->fused->steps[STEPS_EVENT];
    return table->cells[(row * table->columns) + column];
}

static const char *handler_name(CWriter *writer, uint32_t cell)
{
    return cell == CELL_UNFUSED ? format(writer, "@_fsm_unfused")
                                : format(writer, "@_fsm_case%u", cell);
}

/* None if there is too much to compare. */
static Leaves leaves_to_compare(const CWriter *writer)
{
    const Configurations *configurations = writer->fused->configurations;
    Leaves leaves = {0};
    if (configurations->weights != NULL || writer->fused->rows < configurations->count) {
        return leaves;
    }
    for (size_t row = 0; row < configurations->count; row++) {
        if (configurations->leaves[row].count == 0) {
            continue;
        }
        size_t handled = 0;
        for (size_t column = 0; column < writer->machine->events.count; column++) {
            handled += cell_at(writer, row, column) != CELL_NOTHING;
        }
        if (leaves.count == MOST_COMPARED_LEAVES || handled > MOST_CASES) {
            return (Leaves){0};
        }
        leaves.rows[leaves.count++] = row;
    }
    return leaves;
}

static void write_events_of(CWriter *writer, size_t row)
{
    const Machine *machine = writer->machine;
    line(writer, "switch ($event->id) { /* in %s */",
         describe_leaves(writer, writer->fused->configurations->leaves[row]));
    writer->indent++;
    for (size_t column = 0; column < machine->events.count; column++) {
        const uint32_t cell = cell_at(writer, row, column);
        if (cell != CELL_NOTHING) {
            line(writer, "case %s:", event_symbol(writer, machine->events.items[column]));
            line(writer, "return %s(self, $event);", handler_name(writer, cell));
        }
    }
    line(writer, "default:");
    line(writer, "break;");
    line(writer, "}");
    line(writer, "break;");
}

static void write_search(CWriter *writer, const size_t *rows, size_t count)
{
    if (count > MOST_CASES + 1) {
        const size_t half = count / 2;
        line(writer, "if (self->fsm.active[0] < %zuU) {", rows[half]);
        write_search(writer, rows, half);
        line(writer, "} else {");
        write_search(writer, &rows[half], count - half);
        line(writer, "}");
        return;
    }
    line(writer, "switch (self->fsm.active[0]) {");
    for (size_t i = 0; i + 1 < count; i++) {
        line(writer, "case %zuU:", rows[i]);
        write_events_of(writer, rows[i]);
    }
    line(writer, "default:");
    write_events_of(writer, rows[count - 1]);
    line(writer, "}");
}

void write_event_pointers(CWriter *writer)
{
    const size_t columns = writer->machine->events.count;
    if (leaves_to_compare(writer).count > 0) {
        return;
    }
    line(writer, "typedef fsmrt_result (*@_fsm_handler)(@ *self, const @_event *$event);");
    blank_line(writer);
    line(writer,
         "/* By configuration and event, the function that handles it; NULL if it is ignored. */");
    line(writer, "static const FSMRT_ROM @_fsm_handler @_fsm_event_cells[%zu][%zu] = {",
         writer->fused->rows, columns);
    Buffer names = {0};
    for (size_t row = 0; row < writer->fused->rows; row++) {
        buffer_truncate(&names, 0);
        for (size_t column = 0; column < columns; column++) {
            const uint32_t cell = cell_at(writer, row, column);
            buffer_add(&names, column > 0 ? ", " : "");
            buffer_add(&names, cell == CELL_NOTHING ? "NULL" : handler_name(writer, cell));
        }
        line(writer, "{%s}, /* %s */", buffer_text(&names),
             describe_leaves(writer, writer->fused->configurations->leaves[row]));
    }
    buffer_free(&names);
    line(writer, "};");
    blank_line(writer);
}

void write_event_jump(CWriter *writer)
{
    const Leaves leaves = leaves_to_compare(writer);
    if (leaves.count > 0) {
        write_search(writer, leaves.rows, leaves.count);
    }
    line(writer, "if (FSMRT_LIKELY($event->id < (unsigned)^_EVENTS)) {");
    if (leaves.count > 0) {
        line(writer, "return FSMRT_IGNORED;");
    } else {
        line(writer, "const @_fsm_handler $handler = %s;",
             c_cell(writer, STEPS_EVENT, format(writer, "$event->id")));
        line(writer,
             "return FSMRT_LIKELY($handler != NULL) ? $handler(self, $event) : FSMRT_IGNORED;");
    }
    line(writer, "}");
}
