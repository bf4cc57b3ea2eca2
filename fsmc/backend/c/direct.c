/* Fused steps as direct code: switches and ifs, with the guards and effects written out. A tail
 * that several paths share is written once, after them all, and reached by a goto. */
#include "backend/c/steps.h"

/* C99 promises 127 levels of blocks, and an effect needs some of them. */
enum { DEEPEST_BLOCK = 24 };

/* Up to this many pairs of a leaf and an event, comparisons beat a table and a jump through a
 * pointer. No array may have more bytes than the second where an int has 16 bits. */
enum { MOST_COMPARED_CELLS = 24, MOST_CELLS = INT16_MAX / 2 };

typedef struct DirectWriter {
    CWriter *writer;
    StepKind kind;
    size_t *uses;   /* by StepNode.id: the places that go on to it */
    bool *labelled; /* likewise: some goto names it */
} DirectWriter;

/* One table finds the case for a leaf and an event. */
typedef struct Cells {
    size_t *numbers;    /* [leaf * events + event]; NULL if there is no such table */
    StepCaseList cases; /* from 1; 0 does nothing */
    const char **comments;
} Cells;

static Cells find_cells(CWriter *writer, StepKind kind)
{
    const StepNodeList roots = writer->design->sets[kind].roots;
    const StateList states = writer->machine->states;
    size_t compared = 0;
    for (size_t i = 0; i < roots.count; i++) {
        compared += roots.items[i]->cases.count + 1;
    }
    const size_t count = states.count * roots.count;
    /* A table that is nearly empty is not worth its bytes. */
    if (kind != STEPS_EVENT || writer->tables->extras.regions > 1 || roots.count < 2 ||
        compared <= MOST_COMPARED_CELLS || count > MOST_CELLS || count > 32 * compared) {
        return (Cells){0};
    }
    Cells cells = {NEW_ARRAY(writer->arena, size_t, count),
                   .comments = NEW_ARRAY(writer->arena, const char *, count)};
    size_t *by_node = NEW_ARRAY(writer->arena, size_t, writer->design->graph->nodes.count);
    for (size_t i = 0; i < count; i++) {
        const size_t leaf = i / roots.count;
        const StepNode *step = step_in_leaf(roots.items[i % roots.count], leaf);
        if (!is_leaf(states.items[leaf]) || step_does_nothing(step)) {
            continue;
        }
        if (by_node[step->id] == 0) {
            by_node[step->id] = cells.cases.count + 1;
            cells.comments[cells.cases.count] =
                format(writer, "%s in %s", column_comment(writer, kind, i % roots.count),
                       state_comment(writer, leaf));
            PUSH(writer->arena, cells.cases, ((StepCase){(uint32_t)by_node[step->id], step}));
        }
        cells.numbers[i] = by_node[step->id];
    }
    return cells;
}

void write_direct_tables(CWriter *writer, StepKind kind)
{
    const Cells cells = find_cells(writer, kind);
    const size_t columns = writer->design->sets[kind].roots.count;
    if (cells.numbers == NULL) {
        return;
    }
    line(writer, "/* By leaf and event, the case below that handles it; 0 if it is ignored. */");
    line(writer, "static const FSMRT_ROM uint%d_t @_fsm_cases[%zu][%zu] = {",
         cells.cases.count > UINT8_MAX ? 16 : 8, writer->machine->states.count, columns);
    for (size_t row = 0; row < writer->machine->states.count; row++) {
        line(writer, "{%s}, /* %s */", number_list(writer, &cells.numbers[row * columns], columns),
             state_comment(writer, row));
    }
    line(writer, "};");
    blank_line(writer);
}

static bool is_end(const StepNode *node)
{
    return node->kind == STEP_RETURN || node->kind == STEP_UNKNOWN;
}

static bool is_cheap_to_copy(const StepNode *node)
{
    return is_end(node) || (node->kind == STEP_STORE && is_end(node->next));
}

static void write_path(DirectWriter *direct, const StepNode *node, bool is_at_label);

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

/* `node` is NULL for the switch on the event or the timer. Its default is left open. */
static void write_cases(DirectWriter *direct, const char *subject, const StepNode *node,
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
        line(writer, "if (%s) {", c_test(writer, node));
        write_path(direct, node->next, false);
        line(writer, "}");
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

/* Always ends in a return or a goto. */
static void write_path(DirectWriter *direct, const StepNode *node, bool is_at_label)
{
    CWriter *writer = direct->writer;
    for (; !is_end(node); is_at_label = false) {
        if (!is_at_label && !is_cheap_to_copy(node) &&
            (direct->uses[node->id] > 1 || writer->indent > DEEPEST_BLOCK)) {
            direct->labelled[node->id] = true;
            line(writer, "goto fsm_%zu;", node->id);
            return;
        }
        if (node->otherwise != NULL) {
            write_branches(direct, node);
            node = node->otherwise;
        } else {
            write_move(writer, node);
            node = node->next;
        }
    }
    line(writer, "return %s;",
         node->kind == STEP_RETURN ? c_result(node) : c_walk(writer, direct->kind));
}

static void count_uses(DirectWriter *direct, StepCaseList cases)
{
    cases = grouped(direct->writer->arena, cases);
    for (size_t i = 0; i < cases.count; i++) {
        direct->uses[cases.items[i].then->id] += ends_group(cases, i);
    }
}

static StepCaseList column_cases(CWriter *writer, StepKind kind)
{
    const StepNodeList roots = writer->design->sets[kind].roots;
    StepCaseList cases = {0};
    for (uint32_t i = 0; i < roots.count; i++) {
        if (!step_does_nothing(roots.items[i])) {
            PUSH(writer->arena, cases, ((StepCase){i, roots.items[i]}));
        }
    }
    return cases;
}

static void write_cell_cases(DirectWriter *direct, Cells cells)
{
    CWriter *writer = direct->writer;
    line(writer, "switch (@_fsm_cases[%s[0]][%s]) {", c_array(writer, ARRAY_ACTIVE),
         c_column(writer, direct->kind));
    for (size_t i = 0; i < cells.cases.count; i++) {
        line(writer, "case %uU: /* %s */", cells.cases.items[i].value, cells.comments[i]);
        write_path(direct, cells.cases.items[i].then, false);
    }
    line(writer, "default:");
    line(writer, "break;");
    line(writer, "}");
}

void write_direct_body(CWriter *writer, StepKind kind)
{
    const StepGraph *graph = writer->design->graph;
    const Cells cells = find_cells(writer, kind);
    const StepCaseList cases = cells.numbers != NULL ? cells.cases : column_cases(writer, kind);
    DirectWriter direct = {writer, kind, NEW_ARRAY(writer->arena, size_t, graph->nodes.count),
                           NEW_ARRAY(writer->arena, bool, graph->nodes.count)};
    StepNodeList roots = {0};
    for (size_t i = 0; i < cases.count; i++) {
        PUSH(writer->arena, roots, cases.items[i].then);
    }
    const StepNodeList nodes = steps_reached(writer->arena, graph, roots);
    count_uses(&direct, cases);
    for (size_t i = 0; i < nodes.count; i++) {
        const StepNode *node = nodes.items[i];
        count_uses(&direct, node->cases);
        for (size_t s = node->cases.count; s < successor_count(node); s++) {
            direct.uses[successor(node, s)->id]++;
        }
    }

    if (cases.count == 1 && writer->design->sets[kind].roots.count == 1) {
        write_path(&direct, roots.items[0], false);
    } else {
        if (cells.numbers != NULL) {
            write_cell_cases(&direct, cells);
        } else if (cases.count > 0) {
            write_cases(&direct, c_column(writer, kind), NULL, cases);
        }
        line(writer, "return FSMRT_IGNORED;");
    }
    for (size_t i = 0; i < nodes.count; i++) {
        if (direct.labelled[nodes.items[i]->id]) {
            buffer_printf(writer->out, "fsm_%zu:\n", nodes.items[i]->id);
            write_path(&direct, nodes.items[i], true);
        }
    }
}
