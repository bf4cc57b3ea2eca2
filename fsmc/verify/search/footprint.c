/* Code counts as touching all that it names, whichever way its conditions go. */
#include "verify/search/footprint.h"

#include "analysis/walk.h"

#include <string.h>

enum { FOOTPRINT_BITS = 64 };

typedef struct FootprintTracker {
    Walker walker;
    const Tables *tables;
    Footprint *of_field; /* by Field.index */
    Footprint found;
} FootprintTracker;

/* A timer's number is its cell's. */
static Footprint of_cell(size_t cell)
{
    return (Footprint)1 << cell % FOOTPRINT_BITS;
}

static Footprint of_expr(const FootprintTracker *tracker, const Expr *expr)
{
    if (!expr) {
        return 0;
    }
    Footprint found = expr->kind == EXPR_FIELD ? tracker->of_field[expr->field->index] : 0;
    if (expr->kind == EXPR_TIMER) {
        found = of_cell(tracker->tables->event_timers[expr->event->index]);
    }
    for (size_t i = 0; i < expr->operands.count; i++) {
        found |= of_expr(tracker, expr->operands.items[i]);
    }
    return found;
}

static void track_statement(Walker *walker, const Statement *statement)
{
    FootprintTracker *tracker = (FootprintTracker *)walker;
    tracker->found |= of_expr(tracker, statement->value);
    for (size_t i = 0; i < statement->arguments.count; i++) {
        tracker->found |= of_expr(tracker, statement->arguments.items[i]);
    }
    if (statement->kind == STATEMENT_ASSIGN) {
        tracker->found |= tracker->of_field[statement->field->index];
    } else if (statement->kind == STATEMENT_SEND_AFTER ||
               (statement->kind == STATEMENT_CANCEL && statement->event->delayed)) {
        tracker->found |= of_cell(tracker->tables->event_timers[statement->event->index]);
    }
}

static Footprint of_op(FootprintTracker *tracker, const Op *op)
{
    switch (op->kind) {
    case OP_BLOCK:
        tracker->found = 0;
        walk_block(&tracker->walker, op->block);
        return tracker->found;
    case OP_START_TIMER:
        return of_cell(op->timer) | of_expr(tracker, op->reaction->duration);
    case OP_STOP_TIMER:
        return of_cell(op->timer);
    case OP_HOLD:
        return of_cell(op->timer) | of_expr(tracker, op->reaction->duration) |
               of_expr(tracker, op->reaction->branches.items[0]->guard);
    case OP_RESET_STOPWATCH:
    case OP_TRACE:
        break;
    }
    return 0;
}

static Word *list_masks(Arena *arena, const VectorLayout *layout)
{
    Word *masks = NEW_ARRAY(arena, Word, FOOTPRINT_BITS * layout->words);
    for (size_t cell = 0; cell + 1 < layout->cell_starts.count; cell++) {
        const size_t *start = &layout->cell_starts.items[cell];
        for (size_t bit = start[0]; bit < start[1]; bit++) {
            set_label(&masks[cell % FOOTPRINT_BITS * layout->words], bit);
        }
    }
    return masks;
}

const Footprints *footprints_new(Arena *arena, const Tables *tables, const VectorLayout *layout)
{
    const Machine *machine = tables->machine;
    Footprints *footprints = NEW(arena, Footprints);
    *footprints = (Footprints){.guards = NEW_ARRAY(arena, Footprint, tables->guards.count),
                               .effects = NEW_ARRAY(arena, Footprint, tables->effects.count),
                               .words = layout->words,
                               .masks = list_masks(arena, layout)};
    FootprintTracker tracker = {.walker = {.statement = track_statement},
                                .tables = tables,
                                .of_field = NEW_ARRAY(arena, Footprint, machine->fields.count)};
    for (size_t timer = 0; timer < tables->runtime.timers; timer++) {
        footprints->timers |= of_cell(timer);
    }
    for (size_t i = 0; i < layout->vars.count; i++) {
        tracker.of_field[layout->vars.items[i].index] = of_cell(tables->runtime.timers + i);
    }
    for (size_t id = 1; id < tables->guards.count; id++) {
        const Guard *guard = &tables->guards.items[id];
        footprints->guards[id] =
            guard->condition ? of_expr(&tracker, guard->condition) : of_cell(guard->timer);
    }
    for (size_t id = 1; id < tables->effects.count; id++) {
        for (size_t i = 0; i < tables->effects.items[id].count; i++) {
            footprints->effects[id] |= of_op(&tracker, &tables->effects.items[id].items[i]);
        }
    }
    for (size_t i = 0; i < machine->assertions.count; i++) {
        const Assertion *claim = machine->assertions.items[i];
        *(claim->kind == ASSERT_WITHIN ? &footprints->each_call : &footprints->claims) |=
            of_expr(&tracker, claim->claim);
    }
    for (size_t i = 0; i < machine->assumptions.count; i++) {
        footprints->each_call |= of_expr(&tracker, machine->assumptions.items[i]->claim);
    }
    return footprints;
}

void footprint_mask(const Footprints *footprints, Footprint footprint, Word *mask)
{
    const size_t words = footprints->words;
    memset(mask, 0, words * sizeof(Word));
    for (const Word *cells = footprints->masks; footprint != 0; footprint >>= 1U, cells += words) {
        for (size_t i = 0; (footprint & 1U) != 0 && i < words; i++) {
            mask[i] |= cells[i];
        }
    }
}
