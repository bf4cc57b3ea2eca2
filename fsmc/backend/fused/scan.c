/* Finds the quiet steps of an event, and the runs of bytes among them. */
#include "backend/fused/scan.h"

#include "analysis/access.h"
#include "analysis/walk.h"
#include "backend/fused/cost.h"
#include "model/evaluate.h"

/* Steps are copied into each leaf, so later leaves are left out past the first limit. A run is
 * unrolled, and is worth that only if it is light and likely to be long. */
enum { SCAN_WEIGHT_BUDGET = 4000, HEAVIEST_RUN = 40, FEWEST_RUN_BYTES = 8 };

typedef struct ScanPlanner {
    Arena *arena;
    const Tables *tables;
    const Event *event;
    Scanner *scanner;
    bool *is_restless; /* by State.index: it or a state around it has an `always` */
    unsigned runs;
} ScanPlanner;

static bool is_loud(const Expr *node, const void *context)
{
    (void)context;
    return node->draws || (is_read(node) && node->kind != EXPR_FIELD &&
                           node->kind != EXPR_PARAMETER && node->kind != EXPR_ACTIVE);
}

typedef struct QuietWalker {
    Walker walker;
    bool is_quiet;
} QuietWalker;

static void hear_node(Walker *walker, const Expr *node)
{
    ((QuietWalker *)walker)->is_quiet &= !is_loud(node, NULL);
}

static void hear_statement(Walker *walker, const Statement *statement)
{
    const StatementKind kind = statement->kind;
    ((QuietWalker *)walker)->is_quiet &= kind == STATEMENT_ASSIGN || kind == STATEMENT_IF ||
                                         kind == STATEMENT_LET || kind == STATEMENT_SEND_AFTER ||
                                         kind == STATEMENT_CANCEL;
}

static bool is_quiet_effect(const Effect *effect)
{
    QuietWalker listener = {{.node = hear_node, .statement = hear_statement}, true};
    for (size_t i = 0; i < effect->count; i++) {
        const Op *op = &effect->items[i];
        if (op->kind == OP_BLOCK) {
            walk_block(&listener.walker, op->block);
        } else if (op->kind == OP_START_TIMER) {
            walk_expr(&listener.walker, op->reaction->duration);
        } else if (op->kind != OP_STOP_TIMER) {
            return false;
        }
    }
    return listener.is_quiet;
}

static bool is_quiet(const ScanPlanner *planner, const StepNode *node)
{
    const Tables *tables = planner->tables;
    const bool goes_on = node->next != NULL && node->next->otherwise == NULL &&
                         planner->scanner->is_quiet[node->next->id];
    switch (node->kind) {
    case STEP_RETURN:
        return node->value != (uint32_t)FSMRT_DEFERRED;
    case STEP_GUARD:
        return expr_find(tables->guards.items[node->value].condition, is_loud, NULL) == NULL;
    case STEP_EFFECT:
        return goes_on && is_quiet_effect(&tables->effects.items[node->value]);
    case STEP_STORE:
        return goes_on && node->array == ARRAY_ACTIVE && !planner->is_restless[node->value];
    case STEP_UNKNOWN:
    case STEP_IN:
    case STEP_SWITCH:
    case STEP_COPY:
    case STEP_DONE:
    case STEP_FINISH:
        return false;
    }
    UNREACHABLE();
}

static void add_effect_access(Arena *arena, Access *access, const Effect *effect)
{
    for (size_t i = 0; i < effect->count; i++) {
        const Op *op = &effect->items[i];
        if (op->kind == OP_BLOCK) {
            access_add_block(arena, access, op->block);
        } else if (op->kind == OP_START_TIMER) {
            access_add_expr(arena, access, op->reaction->duration);
        }
    }
}

/* Notes what the quiet part of a step touches, and returns its weight, or more than `limit`. */
static size_t take_stock(ScanPlanner *planner, const StepNode *node, size_t limit)
{
    const Tables *tables = planner->tables;
    Scanner *scanner = planner->scanner;
    Access access = {0};
    size_t weight = 1;
    for (; node != NULL && scanner->is_quiet[node->id] && weight <= limit; weight++) {
        if (node->kind == STEP_GUARD) {
            const Guard *guard = &tables->guards.items[node->value];
            access_add_expr(planner->arena, &access, guard->condition);
            weight += guard_cost(guard).weight + take_stock(planner, node->next, limit - weight);
        } else if (node->kind == STEP_EFFECT) {
            const Effect *effect = &tables->effects.items[node->value];
            add_effect_access(planner->arena, &access, effect);
            weight += effect_cost(effect).weight;
            for (size_t i = 0; i < effect->count; i++) {
                scanner->uses_timers = scanner->uses_timers || effect->items[i].kind != OP_BLOCK;
            }
        }
        node = node->kind == STEP_GUARD ? node->otherwise : node->next;
    }
    scanner->uses_timers = scanner->uses_timers || access.timers.count > 0;
    for (size_t i = 0; i < access.reads.count; i++) {
        if (access.reads.items[i]->kind == EXPR_FIELD) {
            scanner->reads[access.reads.items[i]->field->index] = true;
        }
    }
    for (size_t i = 0; i < access.assigned.count; i++) {
        scanner->reads[access.assigned.items[i]->index] = true;
        scanner->assigns[access.assigned.items[i]->index] = true;
    }
    return weight;
}

static bool is_not_argument(const Expr *node, const void *context)
{
    (void)context;
    return is_read(node) && node->kind != EXPR_PARAMETER;
}

/* The quiet moves back to the leaf that a byte makes whatever the vars hold, or NULL. */
static const StepNode *loop_for_byte(const ScanPlanner *planner, ScannedLeaf from, size_t byte)
{
    const bool is_signed = planner->event->parameters.items[0].type->is_signed;
    const Value argument = {.integer =
                                (int64_t)byte - (is_signed && byte > INT8_MAX ? BYTE_VALUES : 0)};
    World world = {.arguments = &argument};
    const StepNode *node = from.step;
    while (node->kind == STEP_GUARD && planner->scanner->is_quiet[node->id]) {
        const Expr *condition = planner->tables->guards.items[node->value].condition;
        if (expr_find(condition, is_not_argument, NULL) != NULL) {
            return NULL;
        }
        node = evaluate(&world, condition).integer != 0 ? node->next : node->otherwise;
    }
    if (!planner->scanner->is_quiet[node->id] || node->observes) {
        return NULL;
    }
    for (const StepNode *move = node; move != NULL; move = move->next) {
        if (move->kind == STEP_STORE && move->value != from.leaf->index) {
            return NULL;
        }
    }
    return node;
}

/* A saturating count is a chain of dependent instructions, which would set the pace of the run. It
 * can wait if nothing else in the run touches its var. */
static bool is_tally(const Access *all, const Statement *statement, Tally *tally)
{
    if (statement->kind != STATEMENT_ASSIGN || statement->value->kind != EXPR_CLAMP ||
        statement->field->slot.type->kind != TYPE_INTEGER) {
        return false;
    }
    const Expr *sum = statement->value->operands.items[0];
    if (sum->kind != EXPR_BINARY || sum->op != OPERATOR_ADD ||
        sum->operands.items[0]->kind != EXPR_FIELD ||
        sum->operands.items[0]->field != statement->field ||
        sum->operands.items[1]->kind != EXPR_CONSTANT) {
        return false;
    }
    size_t uses = 0;
    for (size_t i = 0; i < all->reads.count; i++) {
        uses += all->reads.items[i]->kind == EXPR_FIELD &&
                all->reads.items[i]->field == statement->field;
    }
    for (size_t i = 0; i < all->assigned.count; i++) {
        uses += all->assigned.items[i] == statement->field;
    }
    *tally = (Tally){statement, sum->operands.items[1]->value.integer,
                     statement->value->slot->high.integer};
    return uses == 2 && tally->step > 0 && tally->step <= INT16_MAX;
}

static void fill_run(ScanPlanner *planner, ByteRun *run, const StepNode *loop)
{
    Effect whole = {0};
    for (; loop->kind != STEP_RETURN; loop = loop->next) {
        const Effect *effect =
            &planner->tables->effects.items[loop->kind == STEP_EFFECT ? loop->value : 0];
        for (size_t i = 0; i < effect->count; i++) {
            PUSH(planner->arena, whole, effect->items[i]);
        }
    }
    run->is_handled = loop->value == (uint32_t)FSMRT_HANDLED;
    Access all = {0};
    add_effect_access(planner->arena, &all, &whole);
    for (size_t i = 0; i < whole.count; i++) {
        Op op = whole.items[i];
        Block *kept = NEW(planner->arena, Block);
        for (size_t s = 0; op.kind == OP_BLOCK && s < op.block->count; s++) {
            Tally tally;
            if (is_tally(&all, op.block->items[s], &tally)) {
                PUSH(planner->arena, run->tallies, tally);
            } else {
                PUSH(planner->arena, *kept, op.block->items[s]);
            }
        }
        op.block = kept;
        PUSH(planner->arena, run->each, op);
    }
}

/* Of a leaf's ways back to itself, the one that most bytes take. */
static void find_run(ScanPlanner *planner, ScannedLeaf *from)
{
    const StepNode *loops[BYTE_VALUES];
    const StepNode *best = NULL;
    size_t most = FEWEST_RUN_BYTES - 1;
    for (size_t byte = 0; byte < BYTE_VALUES; byte++) {
        size_t alike = 0;
        loops[byte] = loop_for_byte(planner, *from, byte);
        for (size_t i = 0; loops[byte] != NULL && i <= byte; i++) {
            alike += loops[i] == loops[byte];
        }
        best = alike > most ? loops[byte] : best;
        most = alike > most ? alike : most;
    }
    if (best == NULL || take_stock(planner, best, HEAVIEST_RUN) > HEAVIEST_RUN) {
        return;
    }
    from->run.bit = 1U << planner->runs++;
    planner->scanner->has_runs = true;
    for (size_t byte = 0; byte < BYTE_VALUES; byte++) {
        planner->scanner->runs[byte] |= loops[byte] == best ? from->run.bit : 0;
    }
    fill_run(planner, &from->run, best);
}

static bool *find_restless(Arena *arena, const Tables *tables)
{
    const StateList states = tables->machine->states;
    bool *restless = NEW_ARRAY(arena, bool, states.count);
    for (size_t row = 0; row < tables->origins.count; row++) {
        restless[tables->origins.items[row].state->index] |=
            tables->rows.items[row].trigger == FSMRT_ON_ALWAYS;
    }
    for (size_t i = 1; i < states.count; i++) {
        restless[i] |= restless[states.items[i]->parent->index];
    }
    return restless;
}

const Scanner *plan_scanner(Arena *arena, const Tables *tables, const StepGraph *graph,
                            const Event *event, const StepNode *step)
{
    const Machine *machine = tables->machine;
    Scanner *scanner = NEW(arena, Scanner);
    if (tables->extras.regions > 1 || tables->traced) {
        return scanner;
    }
    ScanPlanner planner = {arena, tables, event, scanner, find_restless(arena, tables), 0};
    scanner->is_scanned = NEW_ARRAY(arena, bool, machine->states.count);
    scanner->is_quiet = NEW_ARRAY(arena, bool, graph->nodes.count);
    scanner->reads = NEW_ARRAY(arena, bool, machine->fields.count);
    scanner->assigns = NEW_ARRAY(arena, bool, machine->fields.count);
    const StepNodeList nodes = steps_reached(arena, graph, (StepNodeList){&step, 1});
    for (size_t i = nodes.count; i-- > 0;) {
        scanner->is_quiet[nodes.items[i]->id] = is_quiet(&planner, nodes.items[i]);
    }
    size_t budget = SCAN_WEIGHT_BUDGET;
    for (size_t i = 1; i < machine->states.count; i++) {
        ScannedLeaf scanned = {machine->states.items[i], .step = step_in_leaf(step, i)};
        if (!is_leaf(scanned.leaf) || planner.is_restless[i] ||
            !scanner->is_quiet[scanned.step->id]) {
            continue;
        }
        const size_t weight = take_stock(&planner, scanned.step, budget);
        if (weight > budget) {
            break;
        }
        budget -= weight;
        if (event->parameters.items[0].type->bits == 8 && planner.runs < RUNS_IN_A_TABLE) {
            find_run(&planner, &scanned);
        }
        scanner->is_scanned[i] = true;
        PUSH(arena, scanner->leaves, scanned);
    }
    return scanner;
}
