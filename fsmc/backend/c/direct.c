/* The functions of direct code: how each finds the step for its trigger, and the handlers and
 * relays that take an event's step sooner. */
#include "backend/c/paths.h"

/* A longer switch on the leaf is split in two, so that it stays comparisons. */
enum { MOST_COMPARISONS = 5 };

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
    /* Where the host may send every event that has a case, only the rest need their ids tested. */
    const unsigned events = writer->tables->runtime.events;
    const bool tests_last =
        lookup->compared.count > 0 && events == writer->design->sets[STEPS_EVENT].roots.count;
    if (!tests_last) {
        line(writer, "if (FSMRT_UNLIKELY($event->id >= %uU)) {", events);
        line(writer, "return FSMRT_INVALID;");
        line(writer, "}");
    }
    if (lookup->compared.count > 0) {
        write_leaf_search(&(DirectWriter){writer, STEPS_EVENT, .calls_handlers = true},
                          lookup->compared.items, lookup->compared.count);
        line(writer, "return %s;",
             tests_last
                 ? format(writer, "($event->id < %uU) ? FSMRT_IGNORED : FSMRT_INVALID", events)
                 : "FSMRT_IGNORED");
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
