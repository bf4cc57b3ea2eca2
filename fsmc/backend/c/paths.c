/* Writes a step's tests and moves, from any node to the end. */
#include "backend/c/paths.h"

#include "backend/c/effect.h"
#include "backend/c/expression.h"
#include "backend/c/sections.h"

/* C99 promises 127 levels of blocks, and an effect needs some of them. */
enum { DEEPEST_BLOCK = 24 };

static bool is_end(const StepNode *node)
{
    return node->kind == STEP_RETURN || node->kind == STEP_UNKNOWN;
}

static bool is_cheap_to_copy(const StepNode *node)
{
    return is_end(node) || (node->kind == STEP_STORE && is_end(node->next));
}

static void write_label(DirectWriter *direct, const StepNode *node, StepCase label)
{
    CWriter *writer = direct->writer;
    if (node == NULL && direct->kind == STEPS_EVENT &&
        label.value < writer->machine->events.count) {
        line(writer, "case %s:", event_symbol(writer, writer->machine->events.items[label.value]));
    } else if (node != NULL && node->array == ARRAY_CHOICE) {
        line(writer, "case %uU:", label.value);
    } else {
        line(writer, "case %uU: /* %s */", label.value,
             node != NULL ? state_comment(writer, label.value)
                          : column_comment(writer, direct->kind, label.value));
    }
}

static int by_step(const void *a, const void *b)
{
    const StepCase *left = a;
    const StepCase *right = b;
    if (left->then != right->then) {
        return left->then->id < right->then->id ? -1 : 1;
    }
    return (left->value > right->value) - (left->value < right->value);
}

/* The cases, with those that do the same next to each other. */
static StepCaseList grouped(Arena *arena, StepCaseList cases)
{
    StepCaseList sorted = {0};
    for (size_t i = 0; i < cases.count; i++) {
        PUSH(arena, sorted, cases.items[i]);
    }
    if (sorted.count > 1) {
        qsort(sorted.items, sorted.count, sizeof *sorted.items, by_step);
    }
    return sorted;
}

static bool ends_group(StepCaseList cases, size_t i)
{
    return i + 1 == cases.count || cases.items[i + 1].then != cases.items[i].then;
}

void write_cases(DirectWriter *direct, const char *subject, const StepNode *node,
                 StepCaseList cases)
{
    cases = grouped(direct->writer->arena, cases);
    line(direct->writer, "switch (%s) {", subject);
    for (size_t i = 0; i < cases.count; i++) {
        write_label(direct, node, cases.items[i]);
        if (ends_group(cases, i)) {
            write_path(direct, cases.items[i].then, false);
        }
    }
    line(direct->writer, "default:");
    line(direct->writer, "break;");
    line(direct->writer, "}");
}

static void write_branches(DirectWriter *direct, const StepNode *node)
{
    CWriter *writer = direct->writer;
    if (node->kind != STEP_SWITCH) {
        open_debug_block(writer);
        line(writer, "if (%s) {", c_test(writer, node));
        write_path(direct, node->next, false);
        line(writer, "}");
        close_debug_block(writer);
        return;
    }
    const char *subject = format(writer, "%s[%u]", c_array(writer, node->array), node->place);
    if (node->cases.count > 1) {
        write_cases(direct, subject, node, node->cases);
        return;
    }
    const StepCase only = node->cases.items[0];
    line(writer, "if (%s == %uU%s) {", subject, only.value,
         node->array == ARRAY_CHOICE
             ? ""
             : format(writer, " /* %s */", state_comment(writer, only.value)));
    write_path(direct, only.then, false);
    line(writer, "}");
}

static bool stores_leaf(const StepNode *node)
{
    return node->kind == STEP_STORE && node->array == ARRAY_ACTIVE;
}

/* The host's next event waits on the new leaf to find its handler, so that is stored first if the
 * step has no test left, and cannot tell. */
static void begin_handler(DirectWriter *direct, const StepNode *node)
{
    direct->has_begun = true;
    direct->writer->needs.self = true;
    line(direct->writer, "@_fsm_begin(self);");
    direct->has_stored = !node->observes;
    for (const StepNode *move = node; move != NULL; move = move->next) {
        direct->has_stored &= move->otherwise == NULL && move->kind != STEP_COPY;
    }
    for (; direct->has_stored && node != NULL; node = node->next) {
        if (stores_leaf(node)) {
            write_move(direct->writer, node);
        }
    }
}

static void write_unless_stored(const DirectWriter *direct, const StepNode *node)
{
    if (!direct->has_stored || !stores_leaf(node)) {
        write_move(direct->writer, node);
    }
}

static const Relay *relay_at(const DirectWriter *direct, const StepNode *node)
{
    const Relay *relays = direct->writer->design->relays.by_node;
    const bool may_relay = relays != NULL && direct->kind == STEPS_EVENT && !direct->is_relayed;
    return may_relay && relays[node->id].raise != NULL ? &relays[node->id] : NULL;
}

/* Writes the rest of the step's moves, and returns its end. The arguments are worked out where the
 * raise stands. */
static const StepNode *write_relaying(const DirectWriter *direct, const StepNode *node,
                                      const Relay *relay)
{
    CWriter *writer = direct->writer;
    const Statement *raise = relay->raise;
    const SlotList parameters = raise->event->parameters;
    writer->needs.self = true;
    write_effect(writer, &relay->before);
    line(writer, "{");
    line(writer, "/* %s */", quote(writer, raise->span));
    write_new_event(writer, event_symbol(writer, raise->event));
    for (size_t i = 0; i < parameters.count; i++) {
        end_statement(writer);
        line(writer, "fsmrt_event.args.on_%s.%s = %s;", member_name(writer, raise->event->name),
             parameters.items[i].name,
             c_value(writer, raise->arguments.items[i], parameters.items[i].type));
    }
    write_effect(writer, &relay->after);
    for (node = node->next; !is_end(node); node = node->next) {
        write_unless_stored(direct, node);
    }
    line(writer, "(void)@_fsm_relay%zu(self, &fsmrt_event);", raise->event->index);
    line(writer, "}");
    return node;
}

void write_path(DirectWriter *direct, const StepNode *node, bool is_at_label)
{
    CWriter *writer = direct->writer;
    const bool had_begun = direct->has_begun;
    if (direct->calls_handlers) {
        size_t number = 1;
        while (writer->design->lookup.cases.items[number - 1].step != node) {
            number++;
        }
        line(writer, "return @_fsm_case%zu(self, $event);", number);
        return;
    }
    for (; !is_end(node); is_at_label = false) {
        if (!direct->is_handler && !is_at_label && !is_cheap_to_copy(node) &&
            (direct->uses[node->id] > 1 || writer->indent > DEEPEST_BLOCK)) {
            direct->labelled[node->id] = true;
            line(writer, "goto fsm_%zu;", node->id);
            return;
        }
        if (node->otherwise != NULL) {
            write_branches(direct, node);
            node = node->otherwise;
            continue;
        }
        if (direct->is_handler && !direct->has_begun) {
            begin_handler(direct, node);
        }
        const Relay *relay = relay_at(direct, node);
        if (relay != NULL) {
            node = write_relaying(direct, node, relay);
        } else {
            write_unless_stored(direct, node);
            node = node->next;
        }
    }
    if (direct->has_begun) {
        line(writer, "return @_fsm_conclude(self, %s);", c_result(node));
    } else {
        line(writer, "return %s;",
             node->kind == STEP_RETURN ? c_result(node) : c_walk(writer, direct->kind));
    }
    direct->has_begun = had_begun;
    direct->has_stored = false;
}

void count_uses(DirectWriter *direct, StepCaseList cases)
{
    cases = grouped(direct->writer->arena, cases);
    for (size_t i = 0; i < cases.count; i++) {
        direct->uses[cases.items[i].then->id] += ends_group(cases, i);
    }
}

DirectWriter new_direct_writer(CWriter *writer, StepKind kind)
{
    const size_t nodes = writer->design->graph->nodes.count;
    return (DirectWriter){writer, kind, .uses = NEW_ARRAY(writer->arena, size_t, nodes),
                          .labelled = NEW_ARRAY(writer->arena, bool, nodes)};
}

StepNodeList find_shared_tails(DirectWriter *direct, StepNodeList roots)
{
    CWriter *writer = direct->writer;
    const StepNodeList nodes = steps_reached(writer->arena, writer->design->graph, roots);
    for (size_t i = 0; i < nodes.count; i++) {
        const StepNode *node = nodes.items[i];
        count_uses(direct, node->cases);
        for (size_t s = node->cases.count; s < successor_count(node); s++) {
            direct->uses[successor(node, s)->id]++;
        }
    }
    return nodes;
}

void write_shared_tails(DirectWriter *direct, StepNodeList nodes)
{
    for (size_t i = 0; i < nodes.count; i++) {
        if (direct->labelled[nodes.items[i]->id]) {
            buffer_printf(direct->writer->out, "fsm_%zu:\n", nodes.items[i]->id);
            write_path(direct, nodes.items[i], true);
        }
    }
}
