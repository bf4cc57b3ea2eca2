/* The C repeats a name wherever its thing is mentioned, and most symbols begin with the machine's.
 * The limit on weight bounds the mentions, so only what a name has beyond a usual length counts. */
#include "compiler/name_budget.h"

#include "analysis/walk.h"

enum { USUAL_NAME_LENGTH = 64, REPEATED_MIB_LIMIT = 32 };

typedef struct NameBudget {
    Walker walker;
    const Machine *machine;
    uint64_t spent;
    Span longest;
    size_t longest_length;
} NameBudget;

static bool is_exceeded(const NameBudget *budget)
{
    return budget->spent > (uint64_t)REPEATED_MIB_LIMIT * 1024 * 1024;
}

static void mention(NameBudget *budget, const char *name, Span span)
{
    const size_t length = is_exceeded(budget) ? 0 : strlen(name);
    budget->spent += length > USUAL_NAME_LENGTH ? length - USUAL_NAME_LENGTH : 0;
    if (length > budget->longest_length) {
        budget->longest = span;
        budget->longest_length = length;
    }
}

static void mention_symbol(NameBudget *budget, const char *name, Span span)
{
    mention(budget, budget->machine->name, budget->machine->span);
    mention(budget, name, span);
}

static void mention_state(NameBudget *budget, const State *state)
{
    mention_symbol(budget, state->short_name, state->span);
}

static void mention_slots(NameBudget *budget, const Slot *slots, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        mention(budget, slots[i].name, slots[i].span);
        mention_symbol(budget, slots[i].type->name, slots[i].type->span);
    }
}

static void visit_node(Walker *walker, const Expr *node)
{
    NameBudget *budget = (NameBudget *)walker;
    if (node->kind == EXPR_FIELD) {
        mention(budget, node->field->slot.name, node->field->slot.span);
    } else if (node->kind == EXPR_PARAMETER) {
        mention(budget, node->event->name, node->event->span);
        mention_slots(budget, &node->event->parameters.items[node->parameter], 1);
    } else if (node->kind == EXPR_QUERY) {
        mention_symbol(budget, node->function->name, node->function->span);
    } else if (node->kind == EXPR_ACTIVE) {
        mention_state(budget, node->state);
    } else if (node->type->kind == TYPE_ENUM) {
        mention_symbol(budget, node->type->name, node->type->span);
    }
}

static void visit_statement(Walker *walker, const Statement *statement)
{
    NameBudget *budget = (NameBudget *)walker;
    if (statement->field) {
        mention(budget, statement->field->slot.name, statement->field->slot.span);
    }
    if (statement->function) {
        mention_symbol(budget, statement->function->name, statement->function->span);
    }
    if (statement->event) {
        mention_symbol(budget, statement->event->name, statement->event->span);
    }
}

static void mention_transition(NameBudget *budget, const Transition *transition)
{
    const EventList *events = &transition->reaction->events;
    for (size_t row = 0; row == 0 || row < events->count; row++) {
        mention_state(budget, transition->source);
        if (row < events->count) {
            mention(budget, events->items[row]->name, events->items[row]->span);
        }
        for (size_t i = 0; i < transition->targets.count && !is_exceeded(budget); i++) {
            mention(budget, transition->targets.items[i]->short_name,
                    transition->targets.items[i]->span);
        }
    }
}

static void mention_declarations(NameBudget *budget)
{
    const Machine *machine = budget->machine;
    for (size_t i = 0; i < machine->events.count; i++) {
        const Event *event = machine->events.items[i];
        /* Its id, its two functions and their bodies. */
        for (int copy = 0; copy < 4; copy++) {
            mention_symbol(budget, event->name, event->span);
            mention_slots(budget, event->parameters.items, event->parameters.count);
        }
    }
    for (size_t i = 0; i < machine->functions.count; i++) {
        const Function *function = machine->functions.items[i];
        mention_symbol(budget, function->name, function->span);
        mention_slots(budget, function->parameters.items, function->parameters.count);
    }
    for (size_t i = 0; i < machine->fields.count; i++) {
        mention_slots(budget, &machine->fields.items[i]->slot, 1);
    }
    for (size_t i = 0; i < machine->constants.count; i++) {
        mention_symbol(budget, machine->constants.items[i]->name,
                       machine->constants.items[i]->span);
    }
    for (size_t i = 0; i < machine->types.count; i++) {
        const Type *type = machine->types.items[i];
        for (size_t member = 0; member <= type->members.count; member++) {
            mention_symbol(budget, type->name, type->span);
        }
    }
}

bool check_name_budget(Diagnostics *diagnostics, const Machine *machine)
{
    NameBudget budget = {{.statement = visit_statement, .node = visit_node}, .machine = machine};
    mention_declarations(&budget);
    for (size_t i = 0; i < machine->states.count; i++) {
        mention_state(&budget, machine->states.items[i]);
        walk_state(&budget.walker, machine->states.items[i]);
    }
    for (size_t i = 0; i < machine->transitions.count; i++) {
        mention_transition(&budget, machine->transitions.items[i]);
    }
    if (is_exceeded(&budget)) {
        report_error(diagnostics, budget.longest,
                     "long names are repeated in the C for more than %d MiB: this one has %zu "
                     "characters",
                     REPEATED_MIB_LIMIT, budget.longest_length);
        report_note(diagnostics, (Span){0},
                    "shorten it; the first %d characters of a name are free", USUAL_NAME_LENGTH);
    }
    return !is_exceeded(&budget);
}
