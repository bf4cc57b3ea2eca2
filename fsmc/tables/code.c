/* Numbers guards and effects. Two that would compile to the same C get one id, which is much of why
 * tables are smaller than a switch. Sameness is decided by a structural key. */
#include "tables/builder.h"

#include "analysis/key.h"

static void key_add_op(Buffer *out, const Op *op)
{
    buffer_printf(out, "[%d %zu %d %zu", (int)op->kind, op->timer, (int)op->trace, op->subject);
    if (op->keeps_lines) {
        buffer_printf(out, "%p %p", (const void *)op->block, (const void *)op->reaction);
    }
    if (op->kind == OP_BLOCK) {
        key_add_block(out, op->block);
    }
    if (op->kind == OP_HOLD) {
        key_add_expr(out, op->reaction->branches.items[0]->guard);
    }
    if (op->kind == OP_HOLD || op->kind == OP_START_TIMER) {
        key_add_expr(out, op->reaction->duration);
    }
}

void key_add_effect(Buffer *key, const Effect *effect)
{
    for (size_t i = 0; i < effect->count; i++) {
        key_add_op(key, &effect->items[i]);
    }
}

/* The id filed under the builder's key, which is `fresh` if there was none. */
static uint32_t file_key(TableBuilder *builder, Map *ids, size_t fresh)
{
    Buffer *key = &builder->key;
    uint32_t *id = map_get(ids, buffer_text(key));
    if (id == NULL) {
        id = NEW(builder->arena, uint32_t);
        *id = (uint32_t)fresh;
        map_put(ids, builder->arena, arena_copy_text(builder->arena, key->bytes, key->length), id);
    }
    buffer_truncate(key, 0);
    return *id;
}

uint32_t guard_id(TableBuilder *builder, Guard guard)
{
    Tables *tables = builder->tables;
    if (guard.transition != NULL) {
        PUSH(builder->arena, tables->guards, guard);
        return (uint32_t)tables->guards.count - 1;
    }
    key_add_expr(&builder->key, guard.condition);
    if (tables->keeps_lines) {
        buffer_printf(&builder->key, "%p %zu ", (const void *)guard.span.source,
                      (size_t)guard.span.start);
    }
    buffer_printf(&builder->key, "%zu", guard.timer);
    for (size_t i = 0; i < guard.held_by.count; i++) {
        buffer_printf(&builder->key, " %zu", guard.held_by.items[i]->index);
    }
    const uint32_t id = file_key(builder, &builder->guard_ids, tables->guards.count);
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
        const OpKind kind = effect.items[i].kind;
        effect.items[i].keeps_lines = tables->keeps_lines && (kind == OP_BLOCK || kind == OP_HOLD);
    }
    key_add_effect(&builder->key, &effect);
    const uint32_t id = file_key(builder, &builder->effect_ids, tables->effects.count);
    if (id == tables->effects.count) {
        PUSH(builder->arena, tables->effects, effect);
    }
    return id;
}

bool effect_is_plain(const Effect *effect)
{
    if (effect->count != 1 || effect->items[0].kind != OP_BLOCK || effect->items[0].keeps_lines) {
        return false;
    }
    const Block *block = effect->items[0].block;
    return block->count == 1 && block->items[0]->kind == STATEMENT_ACTION &&
           block->items[0]->arguments.count == 0 && block->items[0]->function->returns == NULL;
}

void sort_effects(TableBuilder *builder)
{
    Tables *tables = builder->tables;
    const size_t count = tables->effects.count;
    for (size_t id = 1; id < count; id++) {
        tables->plain_effects += effect_is_plain(&tables->effects.items[id]);
    }

    Effect *sorted = NEW_ARRAY(builder->arena, Effect, count);
    uint32_t *new_id = NEW_ARRAY(builder->arena, uint32_t, count);
    uint32_t next_plain = 1;
    uint32_t next_other = (uint32_t)tables->plain_effects + 1;
    for (size_t id = 1; id < count; id++) {
        new_id[id] = effect_is_plain(&tables->effects.items[id]) ? next_plain++ : next_other++;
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
