/* What --checked adds: a test that an instance's private bytes are what some call could have left,
 * as far as any later step relies on that. */
#include "backend/c/sections.h"

enum { TRAIT_LEAF = 1, TRAIT_HISTORY = 2, TRAIT_FINISHES = 4 };

static void write_traits(CWriter *writer)
{
    const StateList states = writer->machine->states;
    size_t *traits = NEW_ARRAY(writer->arena, size_t, states.count);
    size_t *follows = NEW_ARRAY(writer->arena, size_t, states.count);
    for (size_t i = 1; i < states.count; i++) {
        const State *state = states.items[i];
        const State *next = next_region(writer->tables, state);
        traits[i] = (is_leaf(state) ? TRAIT_LEAF : 0) |
                    (state_is_history(state) ? TRAIT_HISTORY : 0) |
                    (state->kind == STATE_FINAL && state->parent->index == 0 ? TRAIT_FINISHES : 0);
        follows[i] = next != NULL ? next->index : 0;
    }
    write_state_column(writer, "uint8_t", "traits",
                       "1 for a leaf, 2 for a history, and 5 for a final that ends the machine.",
                       traits);
    if (writer->tables->extras.regions > 1) {
        write_state_column(writer, id_type(writer), "follows",
                           "The region that is active after each leaf's own, or 0.", follows);
    }
}

static void refuse_if(CWriter *writer, const char *condition)
{
    line(writer, "if (%s) {", condition);
    line(writer, "return false;");
    line(writer, "}");
}

/* The regions after the first. */
static void check_regions(CWriter *writer)
{
    line(writer, "unsigned $region = @_fsm_follows[$first];");
    line(writer, "for (unsigned $i = 1U; $i < %uU; $i++) {", writer->tables->extras.regions);
    line(writer, "const unsigned $leaf = self->fsm.active[$i];");
    line(writer, "const bool $is_due = ($region != 0U) && (@_fsm_regions[$region] == $i);");
    refuse_if(writer, format(writer, "!$is_due && ($leaf != 0U)"));
    line(writer, "if ($is_due) {");
    refuse_if(writer, format(writer,
                             "!fsmrt_within($leaf, $region, @_fsm_lasts[$region]) || "
                             "(@_fsm_traits[$leaf] != %dU) || (@_fsm_regions[$leaf] != $i)",
                             TRAIT_LEAF));
    line(writer, "$region = @_fsm_follows[$leaf];");
    line(writer, "}");
    line(writer, "}");
}

static void check_histories(CWriter *writer)
{
    const Tables *tables = writer->tables;
    for (size_t i = 0; i < tables->histories.count; i++) {
        const fsmrt_history32 *history = &tables->histories.items[i];
        const State *parent = writer->machine->states.items[history->state]->parent;
        line(writer, "for (unsigned $i = 0U; $i < %uU; $i++) {", history->count);
        line(writer, "const unsigned $state = self->fsm.memory[%uU + $i];", history->first);
        refuse_if(writer, format(writer,
                                 "($state != 0U) && (!fsmrt_within($state, %zuU, %zuU) || "
                                 "(@_fsm_traits[$state] == %dU)%s)",
                                 parent->index + (parent->kind != STATE_PARALLEL), parent->last,
                                 TRAIT_HISTORY,
                                 tables->extras.regions > 1
                                     ? format(writer, " || (@_fsm_regions[$state] != (%zuU + $i))",
                                              region_of(tables, parent))
                                     : ""));
        line(writer, "}");
    }
}

/* Between calls only deferred events wait. */
static void check_queues(CWriter *writer)
{
    const fsmrt_tables *shape = &writer->tables->runtime;
    const unsigned deferred = writer->tables->extras.deferred_queue;
    for (unsigned queue = 0; queue < shape->queues; queue++) {
        refuse_if(writer, format(writer, "self->fsm.waiting[%u] > %uU", queue,
                                 queue == deferred ? shape->queue_size : 0U));
    }
    if (deferred != FSMRT_NO_QUEUE) {
        refuse_if(writer, "self->fsm.offered != 0U");
        line(writer, "for (unsigned $i = 0U; $i < self->fsm.waiting[%u]; $i++) {", deferred);
        refuse_if(writer, format(writer, "self->fsm.queues[%uU + $i].id >= (unsigned)^_EVENTS",
                                 deferred * shape->queue_size));
        line(writer, "}");
    }
}

/* Only the count of a `for` runs with nothing left. */
static void check_timers(CWriter *writer)
{
    const fsmrt_tables *shape = &writer->tables->runtime;
    line(writer, "for (unsigned $i = 0U; $i < %uU; $i++) {", shape->timers);
    line(writer, "const unsigned $running = ((const unsigned char *)self->fsm.running)[$i];");
    line(writer, "const bool $counts = self->fsm.left[$i] != 0U;");
    refuse_if(writer, format(writer, "($running > 1U) || ($counts && ($running == 0U))"));
    refuse_if(writer,
              format(writer, "!$counts && ($running == 1U) && ($i < %uU)", shape->firing_timers));
    line(writer, "}");
}

void write_soundness(CWriter *writer)
{
    const Tables *tables = writer->tables;
    write_traits(writer);
    line(writer,
         "/* Inside a call nothing is tested: a further call only queues or is refused. */");
    open_function(writer, format(writer, "static bool @_fsm_is_sound(const @ *self)"));
    line(writer, "const unsigned $first = self->fsm.active[0];");
    line(writer, "if ((self->fsm.status & FSMRT_STATUS_BUSY) != 0U) {");
    line(writer, "return true;");
    line(writer, "}");
    refuse_if(writer, format(writer, "$first > (unsigned)^_STATES"));
    line(writer, "const unsigned $traits = @_fsm_traits[$first];");
    refuse_if(writer, format(writer, "($first != 0U) && (($traits & %dU) == 0U)", TRAIT_LEAF));
    refuse_if(writer,
              format(writer, "self->fsm.status != (($traits == %dU) ? FSMRT_STATUS_RUNNING : 0U)",
                     TRAIT_LEAF));
    if (tables->extras.regions > 1) {
        refuse_if(writer, format(writer, "@_fsm_regions[$first] != 0U"));
        check_regions(writer);
    }
    check_histories(writer);
    check_queues(writer);
    if (tables->runtime.timers > 0) {
        check_timers(writer);
    }
    line(writer, "return true;");
    close_function(writer);
}
