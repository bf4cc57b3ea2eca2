/* Makes expression nodes. No rule of typing lives here: callers hand over operands that fit. */
#include "model/nodes.h"

#include "model/bounds.h"
#include "model/evaluate.h"

#include <math.h>
#include <string.h>

static const Type error_type = {.kind = TYPE_ERROR, .name = "error"};
static const Type integer_type = {
    .kind = TYPE_INTEGER, .name = "integer", .bits = 64, .is_signed = true};

static const Type builtin_types[] = {
    {.kind = TYPE_BOOL, .name = "bool", .bits = 8},
    {.kind = TYPE_FLOAT, .name = "f32", .bits = 32, .is_signed = true},
    {.kind = TYPE_TIME, .name = "time", .bits = 32},
    {.kind = TYPE_INTEGER, .name = "u8", .bits = 8},
    {.kind = TYPE_INTEGER, .name = "u16", .bits = 16},
    {.kind = TYPE_INTEGER, .name = "u32", .bits = 32},
    {.kind = TYPE_INTEGER, .name = "i8", .bits = 8, .is_signed = true},
    {.kind = TYPE_INTEGER, .name = "i16", .bits = 16, .is_signed = true},
    {.kind = TYPE_INTEGER, .name = "i32", .bits = 32, .is_signed = true},
};

const Type *builtin_type(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(builtin_types); i++) {
        if (strcmp(builtin_types[i].name, name) == 0) {
            return &builtin_types[i];
        }
    }
    return NULL;
}

const char *builtin_type_name(size_t index)
{
    return index < COUNT_OF(builtin_types) ? builtin_types[index].name : NULL;
}

const Type *calculation_type(TypeKind kind)
{
    if (kind == TYPE_INTEGER) {
        return &integer_type;
    }
    for (size_t i = 0; i < COUNT_OF(builtin_types); i++) {
        if (builtin_types[i].kind == kind) {
            return &builtin_types[i];
        }
    }
    return &error_type;
}

const char *describe_type(Arena *arena, const Type *type)
{
    switch (type->kind) {
    case TYPE_BOOL:
        return "a bool";
    case TYPE_INTEGER:
        return "an integer";
    case TYPE_FLOAT:
        return "an f32";
    case TYPE_TIME:
        return "a time";
    case TYPE_ERROR:
    case TYPE_ENUM:
    case TYPE_OPAQUE:
        break;
    }
    return arena_printf(arena, "a value of type '%s'", type->name);
}

Slot slot_of_type(const Type *type)
{
    Slot slot = {.type = type};
    if (type->kind == TYPE_FLOAT) {
        slot.low.real = -INFINITY;
        slot.high.real = INFINITY;
    } else if (type->kind == TYPE_ENUM) {
        slot.low.integer = type->least;
        slot.high.integer = type->greatest;
    } else {
        const Bounds bounds = type_bounds(type);
        slot.low.integer = bounds.low;
        slot.high.integer = bounds.high;
    }
    return slot;
}

Value default_value(const Slot *slot)
{
    return slot->type->kind == TYPE_ENUM ? (Value){.integer = slot->type->values[0]}
                                         : clamp_to_slot(slot, (Value){0});
}

const Type *as_number(const Type *type)
{
    return type->has_values ? &integer_type : type;
}

const Expr *failed_expr(void)
{
    static const Expr failed = {.kind = EXPR_CONSTANT, .type = &error_type};
    return &failed;
}

/* Whether a node's value follows from its operands alone. */
static bool is_calculation(ExprKind kind)
{
    switch (kind) {
    case EXPR_CONSTANT:
    case EXPR_FIELD:
    case EXPR_PARAMETER:
    case EXPR_QUERY:
    case EXPR_ACTIVE:
    case EXPR_LOCAL:
    case EXPR_TIMER:
    case EXPR_ELAPSED:
    case EXPR_DT:
    case EXPR_RANDOM:
        return false;
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_CONDITIONAL:
    case EXPR_MIN:
    case EXPR_MAX:
    case EXPR_ABS:
    case EXPR_ROUND:
    case EXPR_TO_FLOAT:
    case EXPR_CLAMP:
        return true;
    }
    UNREACHABLE();
}

static bool can_fold(const Expr *expr)
{
    if (!is_calculation(expr->kind)) {
        return false;
    }
    for (size_t i = 0; i < expr->operands.count; i++) {
        if (expr->operands.items[i]->kind != EXPR_CONSTANT) {
            return false;
        }
    }
    return true;
}

static void summarise(Expr *expr)
{
    Bounds inner[BOUNDED_OPERANDS] = {{0}};
    unsigned depth = 0;
    expr->weight = 1;
    expr->draws = expr->kind == EXPR_RANDOM;
    expr->uses_dt = expr->kind == EXPR_DT;
    for (size_t i = 0; i < expr->operands.count; i++) {
        const Expr *operand = expr->operands.items[i];
        if (i < BOUNDED_OPERANDS) {
            inner[i] = (Bounds){operand->low, operand->high};
        }
        depth = operand->depth > depth ? operand->depth : depth;
        expr->weight += operand->weight;
        expr->draws |= operand->draws;
        expr->uses_dt |= operand->uses_dt;
    }
    const bool converts = expr->kind == EXPR_CLAMP || expr->kind == EXPR_TO_FLOAT ||
                          (expr->kind == EXPR_ROUND && expr->type->kind == TYPE_TIME);
    expr->depth = converts ? depth : depth + 1;
    const Bounds bounds = node_bounds(expr, inner);
    assert(bounds.low <= bounds.high || expr->type->kind == TYPE_ERROR);
    expr->low = bounds.low;
    expr->high = bounds.high;
}

static bool divides_exactly(const Expr *a, const Expr *b)
{
    const int64_t divisor = b->kind == EXPR_CONSTANT ? b->value.integer : 0;
    return divisor == 1 || divisor == -1 ||
           (divisor != 0 && a->kind == EXPR_CONSTANT && a->value.integer % divisor == 0);
}

/* Before folding, which would hide the division. A remainder, a mask or a store shows that a whole
 * number is meant. */
static void track_fractions(Expr *expr)
{
    const Operator op = expr->op;
    const bool carries = expr->kind == EXPR_CONDITIONAL || expr->kind == EXPR_MIN ||
                         expr->kind == EXPR_MAX || expr->kind == EXPR_ABS ||
                         op == OPERATOR_NEGATE || op == OPERATOR_ADD || op == OPERATOR_SUBTRACT ||
                         op == OPERATOR_MULTIPLY || op == OPERATOR_DIVIDE;
    bool truncates = op == OPERATOR_DIVIDE && expr->type->kind == TYPE_INTEGER &&
                     !divides_exactly(expr->operands.items[0], expr->operands.items[1]);
    for (size_t i = 0; i < expr->operands.count; i++) {
        truncates |= expr->operands.items[i]->truncates;
        expr->drops_fraction |= expr->operands.items[i]->drops_fraction;
    }
    expr->drops_fraction |= truncates && expr->kind == EXPR_TO_FLOAT;
    expr->truncates = truncates && carries && expr->type->kind == TYPE_INTEGER;
}

const Expr *make_node(Arena *arena, Expr draft, const Expr *const *operands, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (has_failed(operands[i])) {
            return failed_expr();
        }
        draft.named |= operands[i]->named;
    }
    Expr *expr = NEW(arena, Expr);
    *expr = draft;
    if (count > 0) {
        expr->operands.items = NEW_ARRAY(arena, const Expr *, count);
        expr->operands.count = count;
        memcpy(expr->operands.items, operands, count * sizeof(const Expr *));
    }
    track_fractions(expr);
    if (can_fold(expr)) {
        World nothing = {0};
        const Value value = evaluate(&nothing, expr);
        expr->kind = EXPR_CONSTANT;
        expr->op = OPERATOR_NONE;
        expr->operands = (ExprList){0};
        expr->value = value;
    }
    summarise(expr);
    return expr;
}

const Expr *make_constant(Arena *arena, const Type *type, Value value, Span span)
{
    const Expr draft = {.kind = EXPR_CONSTANT, .type = type, .span = span, .value = value};
    return make_node(arena, draft, NULL, 0);
}

const Expr *make_float(Arena *arena, const Expr *number)
{
    if (number->type->kind == TYPE_FLOAT) {
        return number;
    }
    const Expr draft = {
        .kind = EXPR_TO_FLOAT, .type = calculation_type(TYPE_FLOAT), .span = number->span};
    return make_node(arena, draft, &number, 1);
}

const Expr *make_integer(Arena *arena, int64_t integer, Span span)
{
    return make_constant(arena, &integer_type, (Value){.integer = integer}, span);
}

const Expr *make_binary(Arena *arena, Operator op, const Expr *a, const Expr *b)
{
    const bool gives_bool = op == OPERATOR_AND || op == OPERATOR_OR ||
                            (op >= OPERATOR_LESS && op <= OPERATOR_NOT_EQUAL);
    const Expr draft = {.kind = EXPR_BINARY,
                        .op = op,
                        .type = calculation_type(gives_bool ? TYPE_BOOL : as_number(a->type)->kind),
                        .span = a->span};
    return make_node(arena, draft, (const Expr *[]){a, b}, 2);
}

const Expr *make_not(Arena *arena, const Expr *condition)
{
    const Expr draft = {
        .kind = EXPR_UNARY, .op = OPERATOR_NOT, .type = condition->type, .span = condition->span};
    return make_node(arena, draft, &condition, 1);
}

const Expr *make_both(Arena *arena, const Expr *a, const Expr *b)
{
    if (a == NULL || b == NULL) {
        return a != NULL ? a : b;
    }
    return make_binary(arena, OPERATOR_AND, a, b);
}

const Expr *make_either(Arena *arena, const Expr *condition, const Expr *then,
                        const Expr *otherwise)
{
    if (condition == NULL) {
        return then;
    }
    const Expr draft = {.kind = EXPR_CONDITIONAL,
                        .type = calculation_type(as_number(then->type)->kind),
                        .span = then->span};
    return make_node(arena, draft, (const Expr *[]){condition, then, otherwise}, 3);
}

const Expr *make_active(Arena *arena, const State *state, Span span)
{
    const Expr draft = {
        .kind = EXPR_ACTIVE, .type = calculation_type(TYPE_BOOL), .span = span, .state = state};
    return make_node(arena, draft, NULL, 0);
}

const Expr *make_field_read(Arena *arena, const Field *field, Span span)
{
    const Expr draft = {.kind = EXPR_FIELD, .type = field->slot.type, .span = span, .field = field};
    return make_node(arena, draft, NULL, 0);
}

const Expr *make_local_read(Arena *arena, const Local *local, Span span)
{
    const Expr draft = {.kind = EXPR_LOCAL, .type = local->type, .span = span, .local = local};
    return make_node(arena, draft, NULL, 0);
}

Expr *written_at(Arena *arena, const Expr *expr, Span span)
{
    Expr *copy = NEW(arena, Expr);
    *copy = *expr;
    copy->span = span;
    return copy;
}

static const Expr *add_constant(Arena *arena, const Expr *value, int64_t term)
{
    if (term == 0) {
        return value;
    }
    return make_binary(arena, term > 0 ? OPERATOR_ADD : OPERATOR_SUBTRACT, value,
                       make_integer(arena, term > 0 ? term : -term, value->span));
}

/* (value - low) modulo size, plus low. A size that is a power of two takes a mask. Any other takes
 * a remainder, whose operand is first made positive by adding a multiple of the size. */
static const Expr *make_wrap(Arena *arena, const Expr *value, const Slot *slot)
{
    const int64_t low = slot->low.integer;
    const int64_t size = slot->high.integer - low + 1;
    const bool masks = (size & (size - 1)) == 0;
    const Operator op = masks ? OPERATOR_BIT_AND : OPERATOR_REMAINDER;
    const Expr *modulus = make_integer(arena, masks ? size - 1 : size, value->span);
    const unsigned depth = value->depth;

    int64_t shift = (size - low % size) % size;
    /* Reducing twice keeps the sum from saturating, and the multiple from being vast. */
    if ((shift != 0 && value->high > INT64_MAX / 2) || (!masks && value->low < INT16_MIN) ||
        (!masks && value->low < 0 && value->high > INT64_MAX / 2)) {
        value = make_binary(arena, op, value, modulus);
    }
    if (!masks && value->low + shift < 0) {
        shift += (size - 1 - (value->low + shift)) / size * size;
    }
    value = make_binary(arena, op, add_constant(arena, value, shift), modulus);
    Expr *wrapped = written_at(arena, add_constant(arena, value, low), modulus->span);
    assert(low <= wrapped->low && wrapped->high <= slot->high.integer);
    wrapped->depth = depth;
    return wrapped;
}

static bool always_fits(const Expr *value, const Slot *slot)
{
    switch (slot->type->kind) {
    case TYPE_INTEGER:
    case TYPE_TIME:
        return slot->low.integer <= value->low && value->high <= slot->high.integer;
    case TYPE_FLOAT:
        return !slot->ranged;
    case TYPE_ERROR:
    case TYPE_BOOL:
    case TYPE_ENUM:
    case TYPE_OPAQUE:
        break;
    }
    return true;
}

const Expr *make_clamp(Arena *arena, const Expr *value, const Slot *slot)
{
    if (has_failed(value) || always_fits(value, slot)) {
        return value;
    }
    if (slot->wraps) {
        return make_wrap(arena, value, slot);
    }
    const Expr draft = {.kind = EXPR_CLAMP, .type = slot->type, .span = value->span, .slot = slot};
    return make_node(arena, draft, &value, 1);
}
