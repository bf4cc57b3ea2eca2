/* A block is read backwards, so that each `let` is met after all that reads it. */
#include "analysis/strip.h"

#include "analysis/walk.h"
#include "base/map.h"

typedef struct Stripper {
    Walker walker;
    Arena *arena;
    Map needed; /* the locals that the statements kept so far read */
    bool found;
} Stripper;

static void find_assertion(Walker *walker, const Statement *statement)
{
    ((Stripper *)walker)->found |= statement->kind == STATEMENT_ASSERT;
}

static const char *key_of(const Stripper *stripper, const Local *local)
{
    return arena_printf(stripper->arena, "%zu", local->index);
}

static void need_local(Walker *walker, const Expr *node)
{
    Stripper *stripper = (Stripper *)walker;
    if (node->kind == EXPR_LOCAL) {
        map_put(&stripper->needed, stripper->arena, key_of(stripper, node->local), stripper);
    }
}

static Block strip_block(Stripper *stripper, const Block *block);

/* NULL if nothing is left of it. What draws a random number stays, so that later draws are the
 * same. */
static const Statement *strip_statement(Stripper *stripper, const Statement *statement)
{
    if (statement->kind == STATEMENT_ASSERT) {
        return NULL;
    }
    Statement *copy = NEW(stripper->arena, Statement);
    *copy = *statement;
    copy->then = strip_block(stripper, &statement->then);
    copy->otherwise = strip_block(stripper, &statement->otherwise);
    if (statement->local && !map_get(&stripper->needed, key_of(stripper, statement->local))) {
        Local *unused = NEW(stripper->arena, Local);
        *unused = *statement->local;
        unused->used = false;
        copy->local = unused;
    }
    const bool is_idle =
        copy->kind == STATEMENT_LET
            ? copy->local != statement->local
            : copy->kind == STATEMENT_IF && copy->then.count + copy->otherwise.count == 0;
    if (is_idle && !copy->value->draws) {
        return NULL;
    }
    if (copy->local) {
        /* A connect's parameter is named afresh at each call. */
        map_put(&stripper->needed, stripper->arena, key_of(stripper, copy->local), NULL);
    }
    walk_expr(&stripper->walker, copy->value);
    for (size_t i = 0; i < copy->arguments.count; i++) {
        walk_expr(&stripper->walker, copy->arguments.items[i]);
    }
    return copy;
}

static Block strip_block(Stripper *stripper, const Block *block)
{
    const Statement **kept = NEW_ARRAY(stripper->arena, const Statement *, block->count);
    size_t first = block->count;
    for (size_t i = block->count; i-- > 0;) {
        const Statement *statement = strip_statement(stripper, block->items[i]);
        if (statement) {
            kept[--first] = statement;
        }
    }
    return (Block){kept + first, block->count - first};
}

const Block *block_without_assertions(Arena *arena, const Block *block)
{
    Stripper stripper = {.walker = {.statement = find_assertion}, .arena = arena};
    walk_block(&stripper.walker, block);
    if (!stripper.found) {
        return block;
    }
    stripper.walker = (Walker){.node = need_local};
    Block *stripped = NEW(arena, Block);
    *stripped = strip_block(&stripper, block);
    return stripped;
}
