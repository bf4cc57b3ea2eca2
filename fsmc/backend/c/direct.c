/* Fused steps as direct code: switches and ifs, with the guards and effects written out. A tail
 * that several paths share is written once, after them all, and reached by a goto. */
#include "backend/c/effect.h"
#include "backend/c/expression.h"
#include "backend/c/sections.h"
#include "backend/c/steps.h"

/* C99 promises 127 levels of blocks, and an effect needs some of them. */
enum { DEEPEST_BLOCK = 24 };

/* A longer switch on the leaf is split in two, so that it stays comparisons. */
enum { MOST_COMPARISONS = 5 };

typedef struct DirectWriter {
    CWriter *writer;
    StepKind kind;
    bool is_handler;     /* the function ends the call, and copies every tail */
    bool calls_handlers; /* it only finds the handler */
    bool is_relayed;     /* it is the step of a relayed event, and relays no further */
    bool has_begun;      /* a handler has marked the instance as busy */
    size_t *uses;        /* by StepNode.id: the places that go on to it */
    bool *labelled;      /* likewise: some goto names it */
} DirectWriter;

static const char *case_comment(CWriter *writer, EventCase one)
{
    return format(writer, "%s in %s", column_comment(writer, STEPS_EVENT, one.event),
                  state_comment(writer, one.leaf->index));
}

static bool switches_on_cells(const CWriter *writer, StepKind kind)
{
    return kind == STEPS_EVENT && writer->design->lookup.switches_on_cells;
}

void write_direct_tables(CWriter *writer, StepKind kind)
{
    const EventLookup *lookup = &writer->design->lookup;
    const size_t columns = writer->design->sets[kind].roots.count;
    if (!switches_on_cells(writer, kind)) {
        return;
    }
    line(writer, "/* By leaf and event, the case below that handles it; 0 if it is ignored. */");
    line(writer, "static const FSMRT_ROM uint%d_t @_fsm_cases[%zu][%zu] = {",
         lookup->cases.count > UINT8_MAX ? 16 : 8, writer->machine->states.count, columns);
    for (size_t row = 0; row < writer->machine->states.count; row++) {
        line(writer, "{%s}, /* %s */", number_list(writer, &lookup->cells[row * columns], columns),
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

static const Relay *relay_at(const DirectWriter *direct, const StepNode *node)
{
    const Relay *relays = direct->writer->design->relays.by_node;
    const bool may_relay = relays != NULL && direct->kind == STEPS_EVENT && !direct->is_relayed;
    return may_relay && relays[node->id].raise != NULL ? &relays[node->id] : NULL;
}

/* Writes the rest of the step's moves, and returns its end. The arguments are worked out where the
 * raise stands. */
static const StepNode *write_relaying(CWriter *writer, const StepNode *node, const Relay *relay)
{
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
        write_move(writer, node);
    }
    line(writer, "(void)@_fsm_relay%zu(self, &fsmrt_event);", raise->event->index);
    line(writer, "}");
    return node;
}

/* Always ends in a return or a goto. */
static void write_path(DirectWriter *direct, const StepNode *node, bool is_at_label)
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
            direct->has_begun = true;
            writer->needs.self = true;
            line(writer, "@_fsm_begin(self);");
        }
        const Relay *relay = relay_at(direct, node);
        if (relay != NULL) {
            node = write_relaying(writer, node, relay);
        } else {
            write_move(writer, node);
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
}

static void count_uses(DirectWriter *direct, StepCaseList cases)
{
    cases = grouped(direct->writer->arena, cases);
    for (size_t i = 0; i < cases.count; i++) {
        direct->uses[cases.items[i].then->id] += ends_group(cases, i);
    }
}

static void add_roots(DirectWriter *direct, StepNodeList *roots, StepCaseList cases)
{
    count_uses(direct, cases);
    for (size_t i = 0; i < cases.count; i++) {
        PUSH(direct->writer->arena, *roots, cases.items[i].then);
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

static StepCaseList cell_cases(CWriter *writer)
{
    StepCaseList cases = {0};
    for (uint32_t i = 0; i < writer->design->lookup.cases.count; i++) {
        PUSH(writer->arena, cases, ((StepCase){i + 1, writer->design->lookup.cases.items[i].step}));
    }
    return cases;
}

static void write_cell_cases(DirectWriter *direct)
{
    CWriter *writer = direct->writer;
    const EventLookup *lookup = &writer->design->lookup;
    line(writer, "switch (@_fsm_cases[%s[0]][%s]) {", c_array(writer, ARRAY_ACTIVE),
         c_column(writer, direct->kind));
    for (size_t i = 0; i < lookup->cases.count; i++) {
        line(writer, "case %zuU: /* %s */", i + 1, case_comment(writer, lookup->cases.items[i]));
        write_path(direct, lookup->cases.items[i].step, false);
    }
    line(writer, "default:");
    line(writer, "break;");
    line(writer, "}");
}

static void write_leaf_search(DirectWriter *direct, const State *const *leaves, size_t count)
{
    CWriter *writer = direct->writer;
    const char *active = c_array(writer, ARRAY_ACTIVE);
    if (count > MOST_COMPARISONS) {
        const size_t half = count / 2;
        line(writer, "if (%s[0] < %zuU) {", active, leaves[half]->index);
        write_leaf_search(direct, leaves, half);
        line(writer, "} else {");
        write_leaf_search(direct, &leaves[half], count - half);
        line(writer, "}");
        return;
    }
    line(writer, "switch (%s[0]) {", active);
    for (size_t i = 0; i < count; i++) {
        const StepCaseList cases =
            events_in(writer->arena, writer->design->sets[STEPS_EVENT].roots, leaves[i]);
        const char *name = state_comment(writer, leaves[i]->index);
        if (i + 1 < count) {
            line(writer, "case %zuU: /* %s */", leaves[i]->index, name);
        } else {
            line(writer, "default: /* %s */", name);
        }
        if (cases.count > 0) {
            write_cases(direct, c_column(writer, direct->kind), NULL, cases);
        }
        line(writer, "break;");
    }
    line(writer, "}");
}

static DirectWriter new_direct_writer(CWriter *writer, StepKind kind)
{
    const size_t nodes = writer->design->graph->nodes.count;
    return (DirectWriter){writer, kind, .uses = NEW_ARRAY(writer->arena, size_t, nodes),
                          .labelled = NEW_ARRAY(writer->arena, bool, nodes)};
}

/* Counts the uses of all that the roots lead to, and returns those nodes. */
static StepNodeList find_shared_tails(DirectWriter *direct, StepNodeList roots)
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

static void write_shared_tails(DirectWriter *direct, StepNodeList nodes)
{
    for (size_t i = 0; i < nodes.count; i++) {
        if (direct->labelled[nodes.items[i]->id]) {
            buffer_printf(direct->writer->out, "fsm_%zu:\n", nodes.items[i]->id);
            write_path(direct, nodes.items[i], true);
        }
    }
}

void write_direct_body(CWriter *writer, StepKind kind)
{
    const StateList leaves = kind == STEPS_EVENT ? writer->design->lookup.compared : (StateList){0};
    const StepCaseList cases =
        switches_on_cells(writer, kind) ? cell_cases(writer) : column_cases(writer, kind);
    DirectWriter direct = new_direct_writer(writer, kind);
    StepNodeList roots = {0};
    if (leaves.count == 0) {
        add_roots(&direct, &roots, cases);
    }
    for (size_t i = 0; i < leaves.count; i++) {
        add_roots(&direct, &roots,
                  events_in(writer->arena, writer->design->sets[kind].roots, leaves.items[i]));
    }
    const StepNodeList nodes = find_shared_tails(&direct, roots);
    if (cases.count == 1 && writer->design->sets[kind].roots.count == 1) {
        write_path(&direct, roots.items[0], false);
    } else {
        if (leaves.count > 0) {
            write_leaf_search(&direct, leaves.items, leaves.count);
        } else if (switches_on_cells(writer, kind)) {
            write_cell_cases(&direct);
        } else if (cases.count > 0) {
            write_cases(&direct, c_column(writer, kind), NULL, cases);
        }
        line(writer, "return FSMRT_IGNORED;");
    }
    write_shared_tails(&direct, nodes);
}

void write_relay(CWriter *writer, const Event *event)
{
    const StepNode *root = writer->design->sets[STEPS_EVENT].roots.items[event->index];
    DirectWriter direct = new_direct_writer(writer, STEPS_EVENT);
    direct.is_relayed = true;
    const StepNodeList nodes = find_shared_tails(&direct, (StepNodeList){&root, 1});
    Body body;
    begin_body(writer, &body);
    line(writer, "if (!@_fsm_skips_queue(self, $event)) {");
    line(writer, "return FSMRT_QUEUED;");
    line(writer, "}");
    write_path(&direct, root, false);
    write_shared_tails(&direct, nodes);
    end_body(writer, &body);
    line(writer, "/* For `raise %s`: its step at once, if nothing else is to be settled first. */",
         comment_text(writer, event->name));
    open_function(
        writer,
        format(writer, "static inline fsmrt_result @_fsm_relay%zu(@ *self, const @_event *$event)",
               event->index));
    declare_choices(writer);
    write_body(writer, &body);
}

static void write_handler(CWriter *writer, size_t number, EventCase one)
{
    Body body;
    begin_body(writer, &body);
    write_path(&(DirectWriter){writer, STEPS_EVENT, .is_handler = true}, one.step, false);
    end_body(writer, &body);
    line(writer, "/* %s */", case_comment(writer, one));
    open_function(
        writer, format(writer, "static fsmrt_result @_fsm_case%zu(@ *self, const @_event *$event)",
                       number));
    if (!writer->needs.self) {
        line(writer, "(void)self;");
    }
    if (!writer->needs.event) {
        line(writer, "(void)$event;");
    }
    write_body(writer, &body);
}

static void write_handler_table(CWriter *writer)
{
    const EventLookup *lookup = &writer->design->lookup;
    const size_t columns = writer->design->sets[STEPS_EVENT].roots.count;
    line(writer, "typedef fsmrt_result (*@_fsm_handler)(@ *self, const @_event *$event);");
    blank_line(writer);
    line(writer, "static const FSMRT_ROM @_fsm_handler @_fsm_handlers[%zu][%zu] = {",
         writer->machine->states.count, columns);
    for (size_t row = 0; row < writer->machine->states.count; row++) {
        Buffer names = {0};
        for (size_t column = 0; column < columns; column++) {
            const size_t cell = lookup->cells[(row * columns) + column];
            buffer_printf(&names, "%s%s", column > 0 ? ", " : "",
                          cell == 0 ? "NULL" : format(writer, "@_fsm_case%zu", cell));
        }
        line(writer, "{%s}, /* %s */", buffer_finish(&names, writer->arena),
             state_comment(writer, row));
    }
    line(writer, "};");
    blank_line(writer);
}

void write_handlers(CWriter *writer)
{
    const EventLookup *lookup = &writer->design->lookup;
    line(writer, "#if FSMRT_FOR_SPEED");
    line(writer, "/* The same steps, each as a function that ends the host's call: that saves a "
                 "jump and a return. */");
    blank_line(writer);
    for (size_t i = 0; i < lookup->cases.count; i++) {
        write_handler(writer, i + 1, lookup->cases.items[i]);
    }
    if (lookup->compared.count == 0) {
        write_handler_table(writer);
    }
    open_function(
        writer,
        format(writer, "static inline fsmrt_result @_fsm_jump(@ *self, const @_event *$event)"));
    if (lookup->compared.count > 0) {
        write_leaf_search(&(DirectWriter){writer, STEPS_EVENT, .calls_handlers = true},
                          lookup->compared.items, lookup->compared.count);
        line(writer, "return FSMRT_IGNORED;");
    } else {
        line(writer,
             "const @_fsm_handler $handler = @_fsm_handlers[self->fsm.active[0]][$event->id];");
        line(writer,
             "return FSMRT_LIKELY($handler != NULL) ? $handler(self, $event) : FSMRT_IGNORED;");
    }
    line(writer, "}");
    line(writer, "#endif");
    blank_line(writer);
}
