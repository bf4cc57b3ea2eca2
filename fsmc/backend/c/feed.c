/* What --feed adds: a function that sends each value of an array, and at -O2 its scanner. */
#include "backend/c/effect.h"
#include "backend/c/expression.h"
#include "backend/c/sections.h"
#include "backend/c/steps.h"
#include "backend/fused/scan.h"

#include <inttypes.h>

enum { UNROLLING = 8, BYTES_TO_A_LINE = 16 };

typedef struct Feed {
    CWriter *writer;
    const Event *event;
    const char *name;
    const Scanner *scanner;
} Feed;

const char *feed_signature(CWriter *writer, const Event *event)
{
    return format(writer, "fsmrt_result @_feed_%s(@ *self, const %s *$values, size_t $count)",
                  member_name(writer, event->name),
                  c_type(writer, event->parameters.items[0].type));
}

const char *emit_feed_obstacle(Arena *arena, const Machine *machine, const Event *event)
{
    if (event->is_private) {
        return "it is private";
    }
    if (event->parameters.count != 1 || event->parameters.items[0].type->kind != TYPE_INTEGER) {
        return "it must have one parameter, which is an integer";
    }
    CWriter writer = new_writer(arena, machine);
    return clash_with_type(&writer,
                           format(&writer, "@_feed_%s", member_name(&writer, event->name)));
}

static void write_argument(const Feed *feed)
{
    line(feed->writer, "$event->args.on_%s.%s = $values[$at];", feed->name,
         feed->event->parameters.items[0].name);
}

/* The first addition is made as written, which also brings the var into its range. */
static void write_tally(CWriter *writer, Tally tally)
{
    const Slot *slot = &tally.statement->field->slot;
    const char *var = format(writer, "self->%s", member_name(writer, slot->name));
    const char *high = c_literal(writer, slot->type, (Value){.integer = tally.high});
    Op once = {.kind = OP_BLOCK, .block = &(Block){&tally.statement, 1}};
    write_effect(writer, &(Effect){&once, 1});
    line(writer, "%s = (%s)fsmrt_add_times(%s, %" PRId64 "U, $at - $first - 1U, %s);", var,
         c_type(writer, slot->type), var, tally.step, high);
}

static void write_run(const Feed *feed, const ByteRun *run)
{
    CWriter *writer = feed->writer;
    line(writer, "{");
    if (run->is_handled) {
        line(writer, "const size_t $first = $at;");
    }
    line(writer, "while (($count - $at) >= %dU) {", UNROLLING);
    for (size_t i = 0; i < UNROLLING; i++) {
        line(writer, "if (FSMRT_UNLIKELY((@_fsm_runs_%s[(uint8_t)$values[$at]] & %uU) == 0U)) {",
             feed->name, run->bit);
        line(writer, "break;");
        line(writer, "}");
        if (run->each.count > 0) {
            write_argument(feed);
            write_effect(writer, &run->each);
        }
        line(writer, "$at++;");
    }
    line(writer, "}");
    if (run->is_handled) {
        line(writer, "if ($at != $first) {");
        line(writer, "$handled = true;");
        for (size_t i = 0; i < run->tallies.count; i++) {
            write_tally(writer, run->tallies.items[i]);
        }
        line(writer, "}");
    }
    line(writer, "}");
}

static void write_scanned_path(const Feed *feed, const StepNode *node, size_t leaf)
{
    CWriter *writer = feed->writer;
    for (; node->kind == STEP_GUARD && feed->scanner->is_quiet[node->id]; node = node->otherwise) {
        open_debug_block(writer);
        line(writer, "if (%s) {", c_test(writer, node));
        write_scanned_path(feed, node->next, leaf);
        line(writer, "}");
        close_debug_block(writer);
    }
    if (!feed->scanner->is_quiet[node->id]) {
        line(writer, "goto fsm_out;");
        return;
    }
    for (; node->kind != STEP_RETURN; node = node->next) {
        leaf = node->kind == STEP_STORE ? node->value : leaf;
        write_move(writer, node);
    }
    if (node->value == (uint32_t)FSMRT_HANDLED) {
        line(writer, "$handled = true;");
    }
    line(writer, "$at++;");
    if (feed->scanner->is_scanned[leaf]) {
        line(writer, "goto fsm_in_%zu;", leaf);
    } else {
        line(writer, "goto fsm_out;");
    }
}

static void write_copies(const Feed *feed, const char *to, const char *from, const bool *fields)
{
    CWriter *writer = feed->writer;
    line(writer, "%s->fsm.active[0] = %s->fsm.active[0];", to, from);
    for (size_t i = 0; i < writer->machine->fields.count; i++) {
        const char *name = member_name(writer, writer->machine->fields.items[i]->slot.name);
        if (fields[i]) {
            line(writer, "%s->%s = %s->%s;", to, name, from, name);
        }
    }
    for (unsigned i = 0; feed->scanner->uses_timers && i < writer->tables->runtime.timers; i++) {
        line(writer, "%s->fsm.left[%u] = %s->fsm.left[%u];", to, i, from, i);
        line(writer, "%s->fsm.running[%u] = %s->fsm.running[%u];", to, i, from, i);
    }
}

static void write_leaves(const Feed *feed)
{
    CWriter *writer = feed->writer;
    const Scanner *scanner = feed->scanner;
    line(writer, "switch (self->fsm.active[0]) {");
    for (size_t i = 0; i < scanner->leaves.count; i++) {
        line(writer, "case %zuU:", scanner->leaves.items[i].leaf->index);
        line(writer, "goto fsm_in_%zu;", scanner->leaves.items[i].leaf->index);
    }
    line(writer, "default:");
    line(writer, "goto fsm_out;");
    line(writer, "}");
    for (size_t i = 0; i < scanner->leaves.count; i++) {
        const ScannedLeaf *from = &scanner->leaves.items[i];
        buffer_printf(writer->out, "fsm_in_%zu: /* %s */\n", from->leaf->index,
                      state_comment(writer, from->leaf->index));
        if (from->run.bit != 0) {
            write_run(feed, &from->run);
        }
        line(writer, "if ($at == $count) {");
        line(writer, "goto fsm_out;");
        line(writer, "}");
        write_argument(feed);
        write_scanned_path(feed, from->step, from->leaf->index);
    }
    buffer_add(writer->out, "fsm_out:\n");
}

static void write_scanner(const Feed *feed)
{
    CWriter *writer = feed->writer;
    const Scanner *scanner = feed->scanner;
    if (scanner->has_runs) {
        line(writer, "/* By byte, a bit for each leaf whose commonest loop it takes. */");
        line(writer, "static const FSMRT_ROM uint8_t @_fsm_runs_%s[%d] = {", feed->name,
             BYTE_VALUES);
        for (size_t i = 0; i < BYTE_VALUES; i += BYTES_TO_A_LINE) {
            line(writer, "%s,", number_list(writer, &scanner->runs[i], BYTES_TO_A_LINE));
        }
        line(writer, "};");
        blank_line(writer);
    }
    Body body;
    begin_body(writer, &body);
    write_copies(feed, "self", local_name(writer, "instance"), scanner->reads);
    write_leaves(feed);
    write_copies(feed, local_name(writer, "instance"), "self", scanner->assigns);
    line(writer, "(void)$event;");
    line(writer, "*$result = fsmrt_gravest(*$result, $handled ? FSMRT_HANDLED : FSMRT_IGNORED);");
    line(writer, "return $at;");
    end_body(writer, &body);

    line(writer,
         "/* Takes the values from `next` on for as long as their steps call no C and leave");
    line(writer,
         " * nothing to settle, on a copy that can live in registers. Returns where it stops. */");
    open_function(
        writer, format(writer,
                       "static inline size_t @_fsm_scan_%s(@ *$instance, const %s *$values, size_t "
                       "$next, size_t $count, fsmrt_result *$result)",
                       feed->name, c_type(writer, feed->event->parameters.items[0].type)));
    line(writer, "@ self[1];");
    line(writer, "@_event $event[1];");
    line(writer, "size_t $at = $next;");
    line(writer, "bool $handled = false;");
    write_body(writer, &body);
}

static const char *c_at_rest(CWriter *writer)
{
    const unsigned deferred = writer->tables->extras.deferred_queue;
    return format(writer, "(self->fsm.status == FSMRT_STATUS_RUNNING)%s%s",
                  deferred != FSMRT_NO_QUEUE
                      ? format(writer, " && (self->fsm.waiting[%u] == 0U)", deferred)
                      : "",
                  writer->options->checked ? format(writer, " && @_fsm_is_sound(self)") : "");
}

void write_feed(CWriter *writer, const Event *event)
{
    Feed feed = {writer, event, .name = member_name(writer, event->name)};
    if (wants_speed(writer->options) && !writer->options->record) {
        const Design *design = writer->design;
        feed.scanner = plan_scanner(writer->arena, writer->tables, design->graph, event,
                                    design->sets[STEPS_EVENT].roots.items[event->index]);
    }
    const bool scans = feed.scanner != NULL && feed.scanner->leaves.count > 0;
    if (scans) {
        write_scanner(&feed);
    }
    open_function(writer, feed_signature(writer, event));
    line(writer, "fsmrt_result $result = FSMRT_IGNORED;");
    line(writer, "size_t $at = 0U;");
    line(writer, "while ($at < $count) {");
    if (scans) {
        line(writer, "if (%s) {", c_at_rest(writer));
        line(writer, "$at = @_fsm_scan_%s(self, $values, $at, $count, &$result);", feed.name);
        line(writer, "if ($at == $count) {");
        line(writer, "break;");
        line(writer, "}");
        line(writer, "}");
    }
    line(writer, "$result = fsmrt_gravest($result, @_send_%s(self, $values[$at]));", feed.name);
    line(writer, "$at++;");
    line(writer, "}");
    line(writer, "return $result;");
    close_function(writer);
}
