/* Lowers graphs to opcodes, and lays those out in a string. */
#include "backend/fused/step_table.h"

#include "backend/fused/cost.h"

/* Estimates of the code that runs a table. */
enum { LOOP_BYTES = 36, LOOK_UP_BYTES = 8, STORE_BYTES = 14, SWITCH_BYTES = 26, JUMP_BYTES = 8 };

typedef VECTOR(TableStep *) TableStepList;

typedef struct Assembler {
    Arena *arena;
    const Tables *tables;
    StepTable *table;
    Map opcodes; /* by kind and subject */
    Map interned;
    VECTOR(Opcode *) found;
    TableStepList all;
    TableStepList entries; /* those that a cell or an operand points to */
    bool overflows;        /* an operand does not fit in a byte */
} Assembler;

static Opcode *find_opcode(Assembler *assembler, Opcode opcode)
{
    Buffer key = {0};
    buffer_printf(&key, "%d ", (int)opcode.kind);
    if (opcode.kind == OPCODE_ACTION || opcode.kind == OPCODE_EFFECT) {
        key_add_effect(&key, &opcode.effect);
    } else if (opcode.kind == OPCODE_STORE || opcode.kind == OPCODE_SWITCH) {
        buffer_printf(&key, "%d", (int)opcode.node->array);
    } else if (opcode.kind != OPCODE_JUMP) {
        buffer_printf(&key, "%d %u %u", (int)opcode.node->kind, opcode.node->place,
                      opcode.node->value);
    }
    const char *text = buffer_finish(&key, assembler->arena);
    Opcode *known = map_get(&assembler->opcodes, text);
    if (known == NULL) {
        known = NEW(assembler->arena, Opcode);
        *known = opcode;
        PUSH(assembler->arena, assembler->found, known);
        map_put(&assembler->opcodes, assembler->arena, text, known);
    }
    return known;
}

static TableStep *add_step(Assembler *assembler, Opcode opcode, TableStep *next)
{
    Opcode *shared = find_opcode(assembler, opcode);
    const bool has_operands =
        opcode.kind == OPCODE_TEST || opcode.kind == OPCODE_STORE || opcode.kind == OPCODE_SWITCH;
    const char *key = arena_printf(assembler->arena, "%p %zu %zu", (void *)shared,
                                   has_operands ? opcode.node->id : 0, next != NULL ? next->id : 0);
    TableStep *step = map_get(&assembler->interned, key);
    if (step == NULL) {
        step = NEW(assembler->arena, TableStep);
        *step = (TableStep){shared, opcode.node, next, next != NULL ? next->length + 1 : 1,
                            .id = assembler->all.count + 1};
        PUSH(assembler->arena, assembler->all, step);
        map_put(&assembler->interned, assembler->arena, key, step);
    }
    return step;
}

typedef VECTOR(Effect) EffectList;

static void add_to_piece(Arena *arena, EffectList *pieces, Op op)
{
    const Effect alone = {&op, 1};
    if (pieces->count == 0 || effect_is_plain(&alone) ||
        effect_is_plain(&pieces->items[pieces->count - 1])) {
        PUSH(arena, *pieces, (Effect){0});
    }
    PUSH(arena, pieces->items[pieces->count - 1], op);
}

/* An action with no arguments is a pointer in a table, which is smaller than a call. So an effect
 * is cut into those and the runs of code between them. */
static EffectList split_effect(Arena *arena, const Effect *effect)
{
    EffectList pieces = {0};
    for (size_t i = 0; i < effect->count; i++) {
        const Op op = effect->items[i];
        if (op.kind != OP_BLOCK || op.keeps_lines || !block_can_be_split(op.block)) {
            add_to_piece(arena, &pieces, op);
            continue;
        }
        for (size_t s = 0; s < op.block->count; s++) {
            Block *alone = NEW(arena, Block);
            *alone = (Block){&op.block->items[s], 1};
            add_to_piece(arena, &pieces, (Op){.kind = OP_BLOCK, .block = alone});
        }
    }
    return pieces;
}

static TableStep *lower_effect(Assembler *assembler, const StepNode *node, TableStep *next)
{
    const EffectList pieces =
        split_effect(assembler->arena, &assembler->tables->effects.items[node->value]);
    for (size_t i = pieces.count; i-- > 0;) {
        const Effect *piece = &pieces.items[i];
        const OpcodeKind kind = effect_is_plain(piece) ? OPCODE_ACTION : OPCODE_EFFECT;
        next = add_step(assembler, (Opcode){kind, node, *piece, 0}, next);
    }
    return next;
}

static void add_entry(Assembler *assembler, const StepNode *node)
{
    if (!step_does_nothing(node)) {
        PUSH(assembler->arena, assembler->entries, assembler->table->steps[node->id]);
    }
}

static bool ends_step(const StepNode *node)
{
    assert(node->next != NULL);
    return node->kind == STEP_STORE && node->array == ARRAY_ACTIVE && node->place == 0 &&
           node->next->kind == STEP_RETURN && node->next->value == (uint32_t)FSMRT_HANDLED;
}

static TableStep *lower_node(Assembler *assembler, const StepNode *node)
{
    TableStep *next = node->next != NULL ? assembler->table->steps[node->next->id] : NULL;
    switch (node->kind) {
    case STEP_RETURN:
    case STEP_COPY:
    case STEP_DONE:
    case STEP_FINISH:
        return add_step(assembler, (Opcode){OPCODE_PLAIN, .node = node}, next);
    case STEP_GUARD:
    case STEP_IN:
        return add_step(assembler, (Opcode){OPCODE_TEST, .node = node}, next);
    case STEP_SWITCH:
        return add_step(assembler, (Opcode){OPCODE_SWITCH, .node = node}, NULL);
    case STEP_EFFECT:
        return lower_effect(assembler, node, next);
    case STEP_STORE:
        return ends_step(node) ? add_step(assembler, (Opcode){OPCODE_LEAF, .node = node}, NULL)
                               : add_step(assembler, (Opcode){OPCODE_STORE, .node = node}, next);
    case STEP_UNKNOWN:
        break;
    }
    UNREACHABLE();
}

static void lower_steps(Assembler *assembler, const StepGraph *graph, StepNodeList roots)
{
    const StepNodeList nodes = steps_reached(assembler->arena, graph, roots);
    for (size_t i = nodes.count; i-- > 0;) {
        const StepNode *node = nodes.items[i];
        const bool has_bytes = node->kind == STEP_STORE || node->kind == STEP_SWITCH;
        const size_t most =
            node->cases.count > 0 ? node->cases.items[node->cases.count - 1].value : node->value;
        assembler->overflows =
            assembler->overflows || (has_bytes && (node->place > UINT8_MAX || most >= UINT8_MAX));
        assembler->table->steps[node->id] = lower_node(assembler, node);
        for (size_t s = 0; s < successor_count(node); s++) {
            if (successor(node, s) != node->next) {
                add_entry(assembler, successor(node, s));
            }
        }
    }
    for (size_t i = 0; i < roots.count; i++) {
        add_entry(assembler, roots.items[i]);
    }
}

static size_t step_size(const StepTable *table, const TableStep *step)
{
    switch (step->opcode->kind) {
    case OPCODE_LEAF:
    case OPCODE_ACTION:
    case OPCODE_EFFECT:
    case OPCODE_PLAIN:
        return 1;
    case OPCODE_TEST:
    case OPCODE_JUMP:
        return 1 + table->position_size;
    case OPCODE_STORE:
        return 3;
    case OPCODE_SWITCH:
        assert(step->node != NULL);
        return 3 + table->position_size + (step->node->cases.count * (1 + table->position_size));
    }
    UNREACHABLE();
}

static bool is_worth_copying(const StepTable *table, const TableStep *step, size_t longest_copy)
{
    size_t size = 0;
    for (; step != NULL && size <= longest_copy; step = step->next) {
        size += step_size(table, step);
    }
    return size <= longest_copy;
}

static void place_step(Assembler *assembler, TableStep *step)
{
    StepTable *table = assembler->table;
    PUSH(assembler->arena, table->string, ((PlacedStep){step, table->length}));
    step->position = step->position == 0 ? table->length : step->position;
    table->length += step_size(table, step);
}

/* A tail that is already in the string is copied if it has at most `longest_copy` bytes, and else
 * jumped to. Returns whether there was any jump. */
static bool lay_out_string(Assembler *assembler, size_t longest_copy)
{
    StepTable *table = assembler->table;
    bool jumps = false;
    table->string.items = NULL;
    table->string.count = 0;
    table->length = 1;
    for (size_t i = 0; i < assembler->all.count; i++) {
        assembler->all.items[i]->position = 0;
    }
    for (size_t i = 0; i < assembler->entries.count; i++) {
        TableStep *step = assembler->entries.items[i];
        for (step = step->position == 0 ? step : NULL; step != NULL; step = step->next) {
            if (step->position != 0 && !is_worth_copying(table, step, longest_copy)) {
                TableStep *jump = NEW(assembler->arena, TableStep);
                *jump = (TableStep){find_opcode(assembler, (Opcode){.kind = OPCODE_JUMP}),
                                    .next = step};
                place_step(assembler, jump);
                jumps = true;
                break;
            }
            place_step(assembler, step);
        }
    }
    return jumps;
}

/* The longest come first, so that those which are their tails need no room of their own. */
static int by_length(const void *a, const void *b)
{
    const TableStep *left = *(TableStep *const *)a;
    const TableStep *right = *(TableStep *const *)b;
    if (left->length != right->length) {
        return left->length > right->length ? -1 : 1;
    }
    return (left->id > right->id) - (left->id < right->id);
}

static void lay_out_best(Assembler *assembler)
{
    StepTable *table = assembler->table;
    if (assembler->entries.count > 0) {
        qsort(assembler->entries.items, assembler->entries.count, sizeof(TableStep *), by_length);
    }
    for (table->position_size = 1;; table->position_size++) {
        const size_t limit = (size_t)1 << (8 * table->position_size);
        const bool jumps = lay_out_string(assembler, 1 + table->position_size);
        const size_t with_jumps = table->length;
        /* A few jumps do not pay for the code that follows them. */
        if (jumps && (lay_out_string(assembler, (size_t)2 * JUMP_BYTES) || table->length > limit ||
                      table->length > with_jumps + JUMP_BYTES + CASE_BYTES)) {
            (void)lay_out_string(assembler, 1 + table->position_size);
        }
        if (table->length <= limit || table->position_size == 2) {
            return;
        }
    }
}

static size_t opcode_bytes(const Tables *tables, const Opcode *opcode)
{
    switch (opcode->kind) {
    case OPCODE_LEAF:
        return 0;
    case OPCODE_ACTION:
        return POINTER_BYTES;
    case OPCODE_EFFECT:
        return CASE_BYTES + effect_cost(&opcode->effect).bytes;
    case OPCODE_PLAIN:
    case OPCODE_TEST:
        return CASE_BYTES + node_bytes(tables, opcode->node);
    case OPCODE_STORE:
        return CASE_BYTES + STORE_BYTES;
    case OPCODE_SWITCH:
        return CASE_BYTES + SWITCH_BYTES;
    case OPCODE_JUMP:
        return CASE_BYTES + JUMP_BYTES;
    }
    UNREACHABLE();
}

/* Only the opcodes that are in the string get numbers. */
static void number_opcodes(Assembler *assembler)
{
    StepTable *table = assembler->table;
    for (size_t i = 0; i < table->string.count; i++) {
        Opcode *opcode = table->string.items[i].step->opcode;
        opcode->number = opcode->kind == OPCODE_LEAF ? opcode->node->value : SIZE_MAX;
        if (opcode->kind == OPCODE_LEAF && opcode->number >= table->first_action) {
            table->first_action = opcode->number + 1;
        }
    }
    for (int rank = 0; rank <= 2; rank++) {
        for (size_t i = 0; i < assembler->found.count; i++) {
            Opcode *opcode = assembler->found.items[i];
            const int own = opcode->kind == OPCODE_ACTION ? 0 : opcode->kind == OPCODE_TEST ? 2 : 1;
            if (opcode->number == SIZE_MAX && own == rank) {
                opcode->number = table->first_action + table->opcodes.count;
                table->actions += opcode->kind == OPCODE_ACTION;
                table->tests += opcode->kind == OPCODE_TEST;
                table->estimate += opcode_bytes(assembler->tables, opcode);
                PUSH(assembler->arena, table->opcodes, opcode);
            }
        }
    }
}

/* States that are not leaves need no rows, but leaving them out takes a look-up. */
static void choose_rows(Arena *arena, const Tables *tables, StepTable *table)
{
    const StateList states = tables->machine->states;
    StateList leaves = {0};
    for (size_t i = 0; tables->extras.regions == 1 && i < states.count; i++) {
        if (is_leaf(states.items[i])) {
            PUSH(arena, leaves, states.items[i]);
        }
    }
    if (leaves.count == 0) {
        table->rows = (StateList){states.items, 1};
        return;
    }
    table->first_state = leaves.items[0]->index;
    table->rows = (StateList){&states.items[table->first_state],
                              leaves.items[leaves.count - 1]->index + 1 - table->first_state};
    if ((table->rows.count - leaves.count) * table->columns.count > states.count + LOOK_UP_BYTES) {
        table->rows = leaves;
        table->row_of = NEW_ARRAY(arena, size_t, states.count);
        for (size_t row = 0; row < leaves.count; row++) {
            table->row_of[leaves.items[row]->index] = row;
        }
    }
}

const StepNode *step_in_cell(const StepTable *table, size_t row, size_t column)
{
    const State *state = table->rows.items[row];
    const StepNode *root = table->columns.items[column];
    if (state->parent == NULL) {
        return root;
    }
    return is_leaf(state) ? step_in_leaf(root, state->index) : NULL;
}

size_t step_position(const StepTable *table, const StepNode *node)
{
    return node == NULL || step_does_nothing(node) ? 0 : table->steps[node->id]->position;
}

const StepTable *build_step_table(Arena *arena, const Tables *tables, const StepGraph *graph,
                                  StepNodeList columns, const StepNode *start)
{
    StepTable *table = NEW(arena, StepTable);
    Assembler assembler = {arena, tables, .table = table};
    table->columns = columns;
    table->steps = NEW_ARRAY(arena, TableStep *, graph->nodes.count);
    choose_rows(arena, tables, table);
    const size_t cells = table->rows.count * columns.count;
    if (cells > INT16_MAX / 2) { /* no array may be larger where an int has 16 bits */
        return NULL;
    }
    StepNodeList roots = {0};
    for (size_t i = 0; i <= cells; i++) {
        const StepNode *root =
            i < cells ? step_in_cell(table, i / columns.count, i % columns.count) : start;
        if (root != NULL) {
            PUSH(arena, roots, root);
        }
    }
    lower_steps(&assembler, graph, roots);
    lay_out_best(&assembler);
    number_opcodes(&assembler);
    table->bytes = table->length + (cells * table->position_size) +
                   (table->row_of != NULL ? tables->machine->states.count : 0);
    table->estimate += table->bytes + LOOP_BYTES + (table->row_of != NULL ? LOOK_UP_BYTES : 0);
    const bool fits = !assembler.overflows && table->length <= INT16_MAX &&
                      table->first_action + table->opcodes.count <= OPCODE_LIMIT;
    return fits ? table : NULL;
}
