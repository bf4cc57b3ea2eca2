/* Checks what a transition waits for. `on *` is lowered to a list of events; patterns, and the
 * `done` of a final, to a condition that every branch has in front of its own guard. */
#include "model/builder.h"

#include <math.h>
#include <string.h>

/* A repeat is no error, since two of a submachine's parameters may stand for one event. */
void drop_repeats(Builder *builder, EventList *list)
{
    const size_t mark = ++builder->latest_mark;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const Event *event = list->items[i];
        if (builder->event_marks[event->index] != mark) {
            builder->event_marks[event->index] = mark;
            list->items[kept++] = event;
        }
    }
    list->count = kept;
}

void find_events(const Site *site, const Item *item, EventList *list)
{
    const size_t copies = item->branches.count > 0 ? item->branches.count : 1;
    for (size_t i = 0; i < item->paths.count; i++) {
        if (!spend_weight(site, item->head, copies)) {
            return;
        }
        const Event *event = find_event(site, &item->paths.items[i]);
        if (event != NULL) {
            PUSH(site->builder->arena, *list, event);
        }
    }
}

static void find_all_events(const Site *site, const Item *item, EventList *list)
{
    Builder *builder = site->builder;
    const State *machine = &machine_scope(site->scope)->state->state;
    const size_t deferred = ++builder->latest_mark;
    for (size_t i = 0; i < site->owner->deferred.count; i++) {
        builder->event_marks[site->owner->deferred.items[i]->index] = deferred;
    }
    /* Looking through the events is work even where few of them are taken. */
    spend_text(site, item->head, builder->event_symbols.count);
    for (size_t i = 0; i < builder->event_symbols.count && !builder->budget->exhausted; i++) {
        Symbol *symbol = builder->event_symbols.items[i];
        if (symbol->item->kind == ITEM_EVENT && !symbol->item->is_private &&
            builder->event_marks[i] != deferred && state_contains(machine, symbol->event->owner) &&
            spend_weight(site, item->head, item->branches.count)) {
            symbol->used = true;
            PUSH(builder->arena, *list, symbol->event);
        }
    }
}

static const Expr *read_argument(const Site *site, size_t index, Span span)
{
    const Slot *slot = &site->event->parameters.items[index];
    Expr draft = {.kind = EXPR_PARAMETER, .type = slot->type, .span = span};
    draft.event = site->event;
    draft.parameter = index;
    return make_clamp(site->builder->arena, make_node(site->builder->arena, draft, NULL, 0), slot);
}

/* "argument op node", where the node must be a constant. */
static const Expr *compare_with(const Site *site, const Expr *argument, const Slot *slot,
                                Operator op, const ExprNode *node)
{
    const Expr *value = require_constant(site, check_expression(site, node), "a pattern",
                                         "name the argument, and compare it in a guard");
    if (!slot->type->has_values || value->type->kind != TYPE_INTEGER) {
        value = convert(site, value, slot);
    }
    if (value->type->kind == TYPE_FLOAT && isnan(value->value.real)) {
        refuse(site, node->span, "NaN matches nothing");
    }
    return make_binary(site->builder->arena, op, argument, value);
}

static const Expr *match_pattern(const Site *site, const PatternNode *pattern, const Expr *argument,
                                 const Slot *slot)
{
    if (pattern->high == NULL) {
        return compare_with(site, argument, slot, OPERATOR_EQUAL, pattern->low);
    }
    const Span span = span_join(pattern->low->span, pattern->high->span);
    const TypeKind kind = as_number(argument->type)->kind;
    if (kind == TYPE_BOOL || kind == TYPE_ENUM || kind == TYPE_OPAQUE) {
        refuse(site, span, "'%s' cannot have a range; only numbers and times can",
               argument->type->name);
        return failed_expr();
    }
    const Expr *from = compare_with(site, argument, slot, OPERATOR_GREATER_EQUAL, pattern->low);
    const Expr *to = compare_with(site, argument, slot, OPERATOR_LESS_EQUAL, pattern->high);
    if (has_failed(from) || has_failed(to)) {
        return failed_expr();
    }
    const Value low = from->operands.items[1]->value;
    const Value high = to->operands.items[1]->value;
    if (kind == TYPE_FLOAT ? low.real > high.real : low.integer > high.integer) {
        refuse(site, span, "this range is empty: its low end must come first");
        return failed_expr();
    }
    /* An end that every argument passes needs no test. */
    return make_both(site->builder->arena, from->low == 1 ? NULL : from, to->low == 1 ? NULL : to);
}

static const Expr *check_patterns(Site *site, const Item *item, size_t errors_before)
{
    const PatternNodeList *patterns = &item->patterns;
    if (patterns->count > PARAMETER_LIMIT) {
        refuse(site, item->head, "an event has at most %d arguments", PARAMETER_LIMIT);
        site->builder->budget->exhausted = true;
        return NULL;
    }
    site->names_arguments = true;
    const Event *event = site->event;
    const bool fits = event != NULL && check_arity(site, item->head, event->name,
                                                   event->parameters.count, patterns->count);
    if (event != NULL && !fits) {
        report_note(site->builder->diagnostics, event->span, "'%s' is declared here", event->name);
    }
    const ExprNode *first = patterns->items[0].low;
    if (event == NULL && site->builder->diagnostics->errors > errors_before && first != NULL &&
        first->kind == NODE_DURATION) {
        advise(site, "a timer is a trigger of its own: write 'after %s'", first->spelling);
    }
    const Slot unknown = {.type = calculation_type(TYPE_ERROR)};
    const Expr *matches = NULL;
    for (size_t i = 0; i < patterns->count; i++) {
        const PatternNode *pattern = &patterns->items[i];
        const Span span = pattern->name.text != NULL ? pattern->name.span : pattern->low->span;
        const Expr *argument = fits ? read_argument(site, i, span) : failed_expr();
        if (pattern->low != NULL) {
            const Slot *slot = fits ? &event->parameters.items[i] : &unknown;
            matches = make_both(site->builder->arena, matches,
                                match_pattern(site, pattern, argument, slot));
        }
        if (pattern->name.text != NULL) {
            offer_patterns(site, i, pattern->name);
            check_unbound(site, NULL, pattern->name, "arguments");
            bind_name(site, pattern->name, "an argument of the event", argument, NULL);
        }
    }
    return matches;
}

/* The constant that a bare name would be, anywhere but in a pattern. */
static HidingPattern find_hidden(const Site *site, Name name, const Type *type)
{
    Arena *arena = site->builder->arena;
    for (size_t i = 0; i < type->members.count; i++) {
        if (strcmp(type->members.items[i].text, name.text) == 0) {
            const char *dot = strrchr(type->name, '.');
            return (HidingPattern){
                name, type->members.items[i].span,
                arena_printf(arena, "%s.%s", dot != NULL ? dot + 1 : type->name, name.text)};
        }
    }
    const Symbol *symbol = lookup_name(site->scope, NAMES_VALUE, name.text);
    if (symbol == NULL || has_failed(symbol->meaning) || symbol->meaning->kind != EXPR_CONSTANT) {
        return (HidingPattern){0};
    }
    return (HidingPattern){name, symbol->name.span, arena_printf(arena, "(%s)", name.text)};
}

void note_hiding_patterns(const Site *site, const Item *item)
{
    if (site->event == NULL || site->event->parameters.count != item->patterns.count) {
        return;
    }
    for (size_t i = 0; i < item->patterns.count; i++) {
        const PatternNode *pattern = &item->patterns.items[i];
        const Slot *slot = &site->event->parameters.items[i];
        if (pattern->low != NULL || strcmp(pattern->name.text, slot->name) == 0 ||
            !spend_text(site, pattern->name.span, slot->type->members.count)) {
            continue;
        }
        const HidingPattern hiding = find_hidden(site, pattern->name, slot->type);
        if (hiding.match != NULL) {
            PUSH(site->builder->arena, site->builder->machine->hiding_patterns, hiding);
        }
    }
}

static void explain_never_done(const Site *site, const StateDraft *draft)
{
    const State *state = &draft->state;
    for (size_t i = 0; state->kind == STATE_PARALLEL && i < state->children.count; i++) {
        const State *region = state->children.items[i];
        const StateDraft *inner = site->builder->scopes->states.items[region->index];
        if (!state_is_history(region) && !inner->can_be_done) {
            explain_never_done(site, inner);
            return;
        }
    }
    report_note(site->builder->diagnostics, state->span, "'%s' has no 'final' directly inside",
                state->name);
}

/* The final may have been left by the time that the `done` is handled, so a var says which one it
 * was. */
static const Expr *was_done_by(const Site *site, const StateDraft *final, Span span)
{
    Builder *builder = site->builder;
    StateDraft *parent = final->parent;
    const StateList *finals = &parent->finals;
    if (finals->count < 2) {
        return NULL;
    }
    if (parent->latest_final == NULL) {
        parent->latest_final = add_internal_var(site, "final", &parent->state, finals->count - 1);
        for (size_t i = 0; i < finals->count; i++) {
            const Statement record = {.kind = STATEMENT_ASSIGN,
                                      .field = parent->latest_final,
                                      .value = make_integer(builder->arena, (int64_t)i, span)};
            add_statement(
                site, &builder->scopes->states.items[finals->items[i]->index]->state.entry, record);
        }
    }
    return make_binary(builder->arena, OPERATOR_EQUAL,
                       make_field_read(builder->arena, parent->latest_final, span),
                       make_integer(builder->arena, (int64_t) final->final_number, span));
}

static const Expr *check_done(const Site *site, StateDraft *owner, const Item *item,
                              Reaction *reaction)
{
    require_queue(site, item->head, "done");
    const Path *path = item->paths.count > 0 ? &item->paths.items[0] : NULL;
    StateDraft *named = path != NULL ? find_state(site, path, path->names.count) : owner;
    if (named == NULL) {
        return NULL;
    }
    StateDraft *done = named->state.kind == STATE_FINAL ? named->parent : named;
    if (done == machine_scope(site->scope)->state) {
        refuse(site, item->head, "the machine itself is never 'done': a final in it finishes it");
        advise(site, "use the final's 'entry', or name a state, as in 'done Working'");
    } else if (!done->can_be_done) {
        refuse(site, item->head, "'%s' can never be done", done->state.short_name);
        explain_never_done(site, done);
    }
    done->state.done_awaited = true;
    reaction->done = &done->state;
    return named != done ? was_done_by(site, named, item->head) : NULL;
}

const Expr *check_trigger(Site *site, StateDraft *owner, const Item *item, Reaction *reaction)
{
    const size_t errors_before = site->builder->diagnostics->errors;
    Site timing = *site;
    switch (reaction->kind) {
    case TRIGGER_EVENT:
        reaction->is_wildcard = item->paths.count == 0;
        if (reaction->is_wildcard) {
            find_all_events(site, item, &reaction->events);
            return NULL;
        }
        find_events(site, item, &reaction->events);
        drop_repeats(site->builder, &reaction->events);
        site->event = reaction->events.count == 1 ? reaction->events.items[0] : NULL;
        return item->patterns.count > 0 ? check_patterns(site, item, errors_before) : NULL;
    case TRIGGER_DONE:
        return check_done(site, owner, item, reaction);
    case TRIGGER_AFTER:
    case TRIGGER_EVERY:
    case TRIGGER_WHEN:
        if (item->value != NULL) {
            timing.no_random = reaction->kind == TRIGGER_WHEN ? "a 'when'" : NULL;
            reaction->duration = check_duration(&timing, item->value);
            note_needs(site, reaction->duration, STOPWATCH_FOR_CODE);
        }
        return NULL;
    case TRIGGER_ALWAYS:
        return NULL;
    }
    UNREACHABLE();
}
