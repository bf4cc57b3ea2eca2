/* The public functions that ask about an instance's states, and the test of --checked. Each table
 * here stands alone, so that a linker can drop those whose functions a program never calls. */
#include "backend/c/sections.h"

static size_t *new_column(CWriter *writer)
{
    return NEW_ARRAY(writer->arena, size_t, writer->machine->states.count);
}

static bool has_regions(const CWriter *writer)
{
    return writer->tables->extras.regions > 1;
}

static bool is_nested(const CWriter *writer)
{
    const StateList states = writer->machine->states;
    return states.items[0]->children.count + 1 < states.count;
}

static void write_outline(CWriter *writer)
{
    const StateList states = writer->machine->states;
    size_t *lasts = new_column(writer);
    size_t *regions = new_column(writer);
    for (size_t i = 0; i < states.count; i++) {
        lasts[i] = states.items[i]->last;
        regions[i] = region_of(writer->tables, states.items[i]);
    }
    if (is_nested(writer)) {
        write_state_column(writer, id_type(writer), "lasts", "The last state inside each.", lasts);
    }
    if (has_regions(writer)) {
        write_state_column(writer, id_type(writer), "regions", "The region of each state.",
                           regions);
    }
}

static void write_in(CWriter *writer)
{
    open_function(writer, format(writer, "bool @_in(const @ *self, @_state $state)"));
    line(writer, "const unsigned $number = (unsigned)$state + 1U;");
    line(writer, "return ((unsigned)$state < (unsigned)^_STATES) &&");
    if (is_nested(writer)) {
        line(writer, "       fsmrt_within(self->fsm.active[%s], $number, @_fsm_lasts[$number]);",
             has_regions(writer) ? format(writer, "@_fsm_regions[$number]") : "0");
    } else {
        line(writer, "       (self->fsm.active[0] == $number);");
    }
    close_function(writer);
}

static void write_polling(CWriter *writer)
{
    const Tables *tables = writer->tables;
    const StateList states = writer->machine->states;
    const char *signature = format(writer, "bool @_polling(const @ *self)");
    if (!tables_use(tables, FSMRT_HAS_WHEN | FSMRT_HAS_DURING)) {
        open_function(writer, signature);
        line(writer, "(void)self;");
        line(writer, "return false;");
        close_function(writer);
        return;
    }
    size_t *polls = new_column(writer);
    for (size_t row = 0; row < tables->origins.count; row++) {
        const uint32_t trigger = tables->rows.items[row].trigger;
        polls[tables->origins.items[row].state->index] |=
            trigger == FSMRT_ON_WHEN || trigger == FSMRT_ON_DURING;
    }
    for (size_t i = 1; i < states.count; i++) {
        const State *around = states.items[i]->parent;
        if (states.items[i]->kind == STATE_FINAL && around->is_part &&
            !around->polls_outside_part) {
            around = around->parent; /* a part that has finished wants no more ticks */
        }
        polls[i] |= polls[around->index];
    }
    write_state_column(writer, "uint8_t", "polls",
                       "Whether each state, or one around it, has a `when` or a `during`.", polls);
    open_function(writer, signature);
    line(writer, "bool $polls = false;");
    line(writer, "for (unsigned $i = 0U; $i < %uU; $i++) {", tables->extras.regions);
    line(writer, "$polls = $polls || (@_fsm_polls[%s] != 0U);",
         writer->options->checked ? format(writer, "fsmrt_at_most(self->fsm.active[$i], ^_STATES)")
                                  : format(writer, "self->fsm.active[$i]"));
    line(writer, "}");
    line(writer, "return $polls && ((self->fsm.status & FSMRT_STATUS_RUNNING) != 0U);");
    close_function(writer);
}

void write_inspection(CWriter *writer)
{
    write_outline(writer);
    write_in(writer);
    write_polling(writer);

    open_function(writer, format(writer, "@_state @_current(const @ *self)"));
    line(writer, "const unsigned $number = fsmrt_at_most(self->fsm.active[0] - 1U, ^_STATES);");
    line(writer, "return (@_state)$number;");
    close_function(writer);

    open_function(writer, format(writer, "bool @_finished(const @ *self)"));
    line(writer, "return fsmrt_has_finished(self->fsm.status, self->fsm.active[0]);");
    close_function(writer);
}
