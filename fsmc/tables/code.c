/* Numbers guards and effects. Two that would compile to the same C get one id, which is much of why
 * tables are smaller than a switch. Sameness is decided by a fingerprint: the structure, as text.
 */
#include "tables/builder.h"

#include <inttypes.h>

static void print_expr(Buffer *out, const Expr *expr);

static void print_value(Buffer *out, const Type *type, Value value)
{
    if (type->kind == TYPE_FLOAT) {
        buffer_printf(out, "%a ", (double)value.real);
    } else {
        buffer_printf(out, "%" PRId64 " ", value.integer);
    }
}

static void print_exprs(Buffer *out, const ExprList *list)
{
    for (size_t i = 0; i < list->count; i++) {
        print_expr(out, list->items[i]);
    }
}

static void print_expr(Buffer *out, const Expr *expr)
{
    if (expr == NULL) {
        buffer_add(out, "()");
        return;
    }
    buffer_printf(out, "(%d %d %d ", (int)expr->kind, (int)expr->op, (int)expr->type->kind);
    switch (expr->kind) {
    case EXPR_CONSTANT:
        print_value(out, expr->type, expr->value);
        break;
    case EXPR_FIELD:
        buffer_printf(out, "%zu", expr->field->index);
        break;
    case EXPR_PARAMETER:
        buffer_printf(out, "%zu %zu", expr->event->index, expr->parameter);
        break;
    case EXPR_QUERY:
        buffer_printf(out, "%zu", expr->function->index);
        break;
    case EXPR_ACTIVE:
        buffer_printf(out, "%zu", expr->state->index);
        break;
    case EXPR_CLAMP:
        print_value(out, expr->slot->type, expr->slot->low);
        print_value(out, expr->slot->type, expr->slot->high);
        break;
    case EXPR_DT:
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_CONDITIONAL:
    case EXPR_MIN:
    case EXPR_MAX:
    case EXPR_RANDOM:
    case EXPR_ABS:
    case EXPR_ROUND:
    case EXPR_TO_FLOAT:
        break; /* the operands say the rest */
    }
    print_exprs(out, &expr->operands);
    buffer_add_char(out, ')');
}

static void print_block(Buffer *out, const Block *block)
{
    buffer_add_char(out, '{');
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = block->items[i];
        buffer_printf(out, "%d %zu %zu %zu", (int)statement->kind,
                      statement->field != NULL ? statement->field->index : 0,
                      statement->function != NULL ? statement->function->index : 0,
                      statement->event != NULL ? statement->event->index : 0);
        print_expr(out, statement->value);
        print_exprs(out, &statement->arguments);
        print_block(out, &statement->then);
        print_block(out, &statement->otherwise);
    }
    buffer_add_char(out, '}');
}

static void print_op(Buffer *out, const Op *op)
{
    buffer_printf(out, "[%d %zu %d %zu", (int)op->kind, op->timer, (int)op->trace, op->subject);
    if (op->kind == OP_BLOCK) {
        print_block(out, op->block);
    }
    if (op->kind == OP_HOLD) {
        print_expr(out, op->reaction->branches.items[0]->guard);
    }
    if (op->kind == OP_HOLD || op->kind == OP_START_TIMER) {
        print_expr(out, op->reaction->duration);
    }
}

/* The id filed under the builder's fingerprint, which is `fresh` if there was none. */
static uint32_t file_fingerprint(TableBuilder *builder, Map *ids, size_t fresh)
{
    Buffer *fingerprint = &builder->fingerprint;
    uint32_t *id = map_get(ids, buffer_text(fingerprint));
    if (id == NULL) {
        id = NEW(builder->arena, uint32_t);
        *id = (uint32_t)fresh;
        map_put(ids, builder->arena,
                arena_copy_text(builder->arena, fingerprint->bytes, fingerprint->length), id);
    }
    buffer_truncate(fingerprint, 0);
    return *id;
}

uint32_t guard_id(TableBuilder *builder, Guard guard)
{
    Tables *tables = builder->tables;
    print_expr(&builder->fingerprint, guard.condition);
    buffer_printf(&builder->fingerprint, "%zu", guard.timer);
    for (size_t i = 0; i < guard.held_by.count; i++) {
        buffer_printf(&builder->fingerprint, " %zu", guard.held_by.items[i]->index);
    }
    const uint32_t id = file_fingerprint(builder, &builder->guard_ids, tables->guards.count);
    if (id == tables->guards.count) {
        PUSH(builder->arena, tables->guards, guard);
    }
    return id;
}

uint32_t effect_id(TableBuilder *builder, Effect effect)
{
    Tables *tables = builder->tables;
    if (effect.count == 0) {
        return 0;
    }
    for (size_t i = 0; i < effect.count; i++) {
        print_op(&builder->fingerprint, &effect.items[i]);
    }
    const uint32_t id = file_fingerprint(builder, &builder->effect_ids, tables->effects.count);
    if (id == tables->effects.count) {
        PUSH(builder->arena, tables->effects, effect);
    }
    return id;
}

static bool is_plain(const Effect *effect)
{
    if (effect->count != 1 || effect->items[0].kind != OP_BLOCK) {
        return false;
    }
    const Block *block = effect->items[0].block;
    return block->count == 1 && block->items[0]->kind == STATEMENT_ACTION &&
           block->items[0]->arguments.count == 0;
}

void sort_effects(TableBuilder *builder)
{
    Tables *tables = builder->tables;
    const size_t count = tables->effects.count;
    for (size_t id = 1; id < count; id++) {
        tables->plain_effects += is_plain(&tables->effects.items[id]);
    }

    Effect *sorted = NEW_ARRAY(builder->arena, Effect, count);
    uint32_t *new_id = NEW_ARRAY(builder->arena, uint32_t, count);
    uint32_t next_plain = 1;
    uint32_t next_other = (uint32_t)tables->plain_effects + 1;
    for (size_t id = 1; id < count; id++) {
        new_id[id] = is_plain(&tables->effects.items[id]) ? next_plain++ : next_other++;
        sorted[new_id[id]] = tables->effects.items[id];
    }
    tables->effects.items = sorted;

    for (size_t i = 0; i < tables->states.count; i++) {
        tables->states.items[i].entry = new_id[tables->states.items[i].entry];
        tables->states.items[i].exit = new_id[tables->states.items[i].exit];
    }
    for (size_t i = 0; i < tables->rows.count; i++) {
        tables->rows.items[i].effect = new_id[tables->rows.items[i].effect];
    }
    tables->runtime.announce = new_id[tables->runtime.announce];
}
