/* Configuration numbers as C. */
#include "backend/c/configuration.h"

const char *describe_leaves(CWriter *writer, StateList leaves)
{
    Buffer text = {0};
    for (size_t i = 0; i < leaves.count; i++) {
        buffer_printf(&text, "%s%s", i > 0 ? " + " : "", leaves.items[i]->short_name);
    }
    return leaves.count == 0 ? "none" : comment_text(writer, buffer_finish(&text, writer->arena));
}

void write_numbering(CWriter *writer, const Configurations *configurations)
{
    const StateList states = writer->machine->states;
    if (configurations->weights == NULL) {
        return;
    }
    line(writer, "/* What each active leaf adds to the number of a configuration. */");
    line(writer, "static const FSMRT_ROM uint16_t @_fsm_weights[] = {");
    for (size_t i = 0; i < states.count; i++) {
        line(writer, "%u, /* %s */", configurations->weights[i],
             i == 0 ? "none" : comment_text(writer, states.items[i]->short_name));
    }
    line(writer, "};");
    blank_line(writer);
    open_function(
        writer,
        format(writer,
               "FSMRT_MAYBE_UNUSED size_t @_fsm_configuration(const @ *self, size_t $rows)"));
    line(writer, "uint32_t $number = 0U;");
    line(writer, "for (size_t $i = 0U; $i < %zuU; $i++) {", configurations->regions);
    line(writer, "$number += @_fsm_weights[self->fsm.active[$i]];");
    line(writer, "}");
    line(writer, "return ($number < $rows) ? (size_t)$number : 0U;");
    close_function(writer);
}

const char *c_configuration(CWriter *writer, const Configurations *configurations, size_t rows)
{
    if (configurations->weights != NULL) {
        return format(writer, "@_fsm_configuration(self, %zuU)", rows);
    }
    return rows == configurations->count
               ? "self->fsm.active[0]"
               : format(writer, "((self->fsm.active[0] < %zuU) ? self->fsm.active[0] : 0U)", rows);
}
