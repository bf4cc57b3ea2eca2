/* Names that hold within a transition or a block, and the pieces that lowerings build with. */
#include "model/builder.h"

#include <string.h>

/* Each lookup goes through all of them. */
enum { LOCAL_NAME_LIMIT = 256 };

void bind_name(Site *site, Name name, const char *noun, const Expr *meaning, Local *local)
{
    LocalName *bound = NEW(&site->builder->scratch, LocalName);
    *bound = (LocalName){.name = name,
                         .noun = noun,
                         .meaning = meaning,
                         .local = local,
                         .depth = site->locals != NULL ? site->locals->depth + 1 : 1,
                         .outer = site->locals};
    site->locals = bound;
    note_local(site, bound);
    if (bound->depth > LOCAL_NAME_LIMIT && !site->builder->budget->exhausted) {
        refuse(site, name.span, "more than %d arguments and 'let's are in scope here",
               LOCAL_NAME_LIMIT);
        site->builder->budget->exhausted = true;
    }
}

LocalName *lookup_local(const Site *site, const char *name)
{
    LocalName *local = site->locals;
    while (local != NULL && strcmp(local->name.text, name) != 0) {
        local = local->outer;
    }
    return local;
}

void check_unbound(const Site *site, const LocalName *outermost, Name name, const char *things)
{
    const LocalName *earlier = lookup_local(site, name.text);
    /* "_" is the custom for what is not needed. */
    if (earlier != NULL && strcmp(name.text, "_") != 0 &&
        (outermost == NULL || earlier->depth > outermost->depth)) {
        refuse(site, name.span, "two %s are named '%s'", things, name.text);
    }
}

void list_local(Builder *builder, Local *local)
{
    local->index = builder->machine->locals.count;
    PUSH(builder->arena, builder->machine->locals, local);
}

static void note_stopwatches(const Builder *builder, const Expr *expr, Stopwatch purpose)
{
    if (expr->kind == EXPR_ELAPSED) {
        State *state = &builder->scopes->states.items[expr->state->index]->state;
        state->stopwatch = purpose > state->stopwatch ? purpose : state->stopwatch;
    }
    for (size_t i = 0; i < expr->operands.count; i++) {
        note_stopwatches(builder, expr->operands.items[i], purpose);
    }
}

void note_needs(const Site *site, const Expr *expr, Stopwatch purpose)
{
    const Builder *builder = site->builder;
    builder->machine->uses_random |= expr->draws;
    if (builder->uses_elapsed && !builder->budget->exhausted) {
        note_stopwatches(builder, expr, purpose);
    }
}

void add_statement(const Site *site, Block *block, Statement statement)
{
    if (statement.value != NULL && statement.kind != STATEMENT_ASSERT) {
        note_needs(site, statement.value, STOPWATCH_FOR_CODE);
    }
    for (size_t i = 0; i < statement.arguments.count; i++) {
        note_needs(site, statement.arguments.items[i], STOPWATCH_FOR_CODE);
    }
    Statement *copy = NEW(site->builder->arena, Statement);
    *copy = statement;
    PUSH(site->builder->arena, *block, copy);
}

void add_scope(const Site *site, Block *block, Block statements, Span span)
{
    Arena *arena = site->builder->arena;
    /* One that the lowering made, and that names nothing, can stand for itself. */
    const Statement *only = statements.count == 1 ? statements.items[0] : NULL;
    if (only != NULL && only->span.source == NULL && only->local == NULL) {
        Statement shown = *only;
        shown.span = span;
        add_statement(site, block, shown);
        return;
    }
    const Expr *always =
        make_constant(arena, calculation_type(TYPE_BOOL), (Value){.integer = 1}, (Span){0});
    add_statement(
        site, block,
        (Statement){.kind = STATEMENT_IF, .span = span, .value = always, .then = statements});
}

Local *add_let(const Site *site, Block *block, const char *name, const Expr *value, Span span)
{
    Local *local = NEW(site->builder->arena, Local);
    *local = (Local){.name = name, .type = value->type, .low = value->low, .high = value->high};
    list_local(site->builder, local);
    add_statement(site, block,
                  (Statement){.kind = STATEMENT_LET, .span = span, .local = local, .value = value});
    return local;
}

const Expr *evaluate_once(const Site *site, Block *block, const char *name, const Expr *value)
{
    if (value->kind == EXPR_CONSTANT || value->kind == EXPR_LOCAL) {
        return value;
    }
    spend_weight(site, value->span, 2);
    Local *local = add_let(site, block, name, value, (Span){0});
    local->used = true;
    return make_local_read(site->builder->arena, local, value->span);
}

Field *add_internal_var(const Site *site, const char *purpose, const State *state, size_t most)
{
    Builder *builder = site->builder;
    Field *field = NEW(builder->arena, Field);
    *field = (Field){.slot = slot_of_type(builtin_type(most <= UINT8_MAX ? "u8" : "u16")),
                     .index = builder->machine->fields.count,
                     .owner = builder->machine->states.items[0],
                     .is_internal = true};
    field->slot.name = arena_printf(builder->arena, "fsm_%s_%zu", purpose, state->index);
    field->slot.span = state->span;
    field->slot.ranged = true;
    field->slot.high.integer = (int64_t)most;
    PUSH(builder->arena, builder->machine->fields, field);
    check_count(site, state->span, ++builder->values, "values");
    return field;
}
