/* Expressions as C that gives the language's value on any target, and draws no warning. */
#include "backend/c/expression.h"

#include "backend/c/arithmetic.h"
#include "model/model.h"
#include "syntax/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* C99 promises 63 levels of parentheses, and one level of the language can take three. */
enum { NESTING_BEFORE_TEMPORARY = 18 };

/* The C for one node. */
typedef struct CText {
    const char *c;
    const char *type; /* its C type before promotion */
    Operator op;      /* its outermost binary operator, if it has one */
    bool is_compound; /* it needs parentheses to be an operand */
    bool is_rounded;  /* an f32 with no excess precision */
    unsigned nesting;
    const Expr *constant;
} CText;

/* One whole expression. Each level copies the text of those below it, so the writer is lent a
 * scratch arena meanwhile, and only the result and the temporaries are kept. */
typedef struct CPrinter {
    CWriter *writer;
    Arena *lasting;
    Arena scratch;
    Buffer prelude; /* assignments to temporaries, each followed by a comma */
} CPrinter;

static CText print(CPrinter *printer, const Expr *expr);

static const char *float_literal(CWriter *writer, float value)
{
    if (isnan(value)) {
        return "fsmrt_f32_from_bits(0x7FC00000UL)";
    }
    if (isinf(value)) {
        return format(writer, "fsmrt_f32_from_bits(0x%sF800000UL)", value < 0 ? "F" : "7");
    }
    const FloatText spelt = number_spell_float(value);
    /* The cast rounds the literal where C would keep it in a wider type, as on the x87. */
    const char *cast = strtod(spelt.text, NULL) == (double)value ? "" : "(float)";
    const char *literal = format(writer, "%s%sF", cast, spelt.text);
    return signbit(value) && cast[0] == '\0' ? format(writer, "(%s)", literal) : literal;
}

static const char *integer_literal(CWriter *writer, int64_t value, bool is_unsigned)
{
    if (value == INT64_MIN || value == INT32_MIN) {
        return value == INT64_MIN ? "INT64_MIN" : "INT32_MIN";
    }
    if (is_unsigned && value >= 0 && value <= UINT32_MAX) {
        return format(writer, "%" PRId64 "U", value);
    }
    const char *suffix = value < INT32_MIN || value > INT32_MAX ? "LL" : "";
    return format(writer, "%s%" PRId64 "%s%s", value < 0 ? "(" : "", value, suffix,
                  value < 0 ? ")" : "");
}

static size_t member_with(const Type *enumeration, Value value)
{
    size_t member = enumeration->has_values ? 0 : (size_t)value.integer;
    while (enumeration->values[member] != value.integer) {
        member++;
        assert(member < enumeration->members.count);
    }
    return member;
}

const char *c_literal(CWriter *writer, const Type *type, Value value)
{
    switch (type->kind) {
    case TYPE_BOOL:
        return value.integer != 0 ? "true" : "false";
    case TYPE_FLOAT:
        return float_literal(writer, value.real);
    case TYPE_ENUM:
        return member_symbol(writer, type, member_with(type, value));
    case TYPE_INTEGER:
    case TYPE_TIME:
    case TYPE_OPAQUE:
        return integer_literal(writer, value.integer, type->bits < 64 && !type->is_signed);
    case TYPE_ERROR:
        break;
    }
    UNREACHABLE();
}

const char *c_active(CWriter *writer, const State *state)
{
    const unsigned region = writer->tables->places.items[state->index].region;
    writer->needs.self = true;
    return format(writer, "fsmrt_within(self->fsm.active[%u], %zuU, %zuU) /* %s */", region,
                  state->index, state->last, comment_text(writer, state->short_name));
}

static bool is_whole(const Type *type)
{
    return type->kind == TYPE_INTEGER || type->kind == TYPE_TIME || type->has_values;
}

static bool is_type(CText text, const char *type)
{
    return strcmp(text.type, type) == 0;
}

/* Whether C's promotions alone give it this width. A uint16_t may become signed or unsigned. */
static bool promotes_to(CText text, Width width)
{
    if (width == WIDTH_INT) {
        return is_type(text, "int") || is_type(text, "int8_t") || is_type(text, "uint8_t") ||
               is_type(text, "int16_t");
    }
    return is_type(text, width_type(width)) || (width == WIDTH_U32 && is_type(text, "fsmrt_time"));
}

static const char *operand(CWriter *writer, CText text)
{
    return text.is_compound ? format(writer, "(%s)", text.c) : text.c;
}

static CText cast(CWriter *writer, CText text, const char *type)
{
    return (CText){.c = format(writer, "(%s)%s", type, operand(writer, text)),
                   .type = type,
                   .is_rounded = true,
                   .nesting = text.nesting};
}

/* A constant stays bare, since its fellow operand or its parameter converts it. */
static CText in_width(CWriter *writer, CText text, Width width)
{
    if (width == WIDTH_F32) {
        return text.is_rounded ? text : cast(writer, text, "float");
    }
    if (text.constant != NULL) {
        text.c = integer_literal(writer, text.constant->value.integer, width == WIDTH_U32);
        return text;
    }
    return promotes_to(text, width) ? text : cast(writer, text, width_type(width));
}

static CText stored_as(CWriter *writer, CText text, const Type *destination)
{
    const char *type = c_type(writer, destination);
    if (text.constant != NULL) {
        text.c = c_literal(writer, destination, text.constant->value);
        return text;
    }
    const bool converts_itself = is_type(text, type) || destination->kind == TYPE_BOOL ||
                                 (destination->kind == TYPE_TIME && promotes_to(text, WIDTH_U32));
    return converts_itself ? text : cast(writer, text, type);
}

void end_statement(CWriter *writer)
{
    for (size_t i = 0; i < writer->needs.temporaries.count; i++) {
        writer->needs.temporaries.items[i].in_use = false;
    }
}

static const char *keep(const CPrinter *printer, const char *text)
{
    return arena_copy_text(printer->lasting, text, strlen(text));
}

/* Adds "temporary = text, " to `assignments`, and returns the temporary. */
static CText set_aside(CPrinter *printer, CText text, Buffer *assignments)
{
    CWriter *writer = printer->writer;
    Needs *needs = &writer->needs;
    size_t i = 0;
    while (i < needs->temporaries.count && (needs->temporaries.items[i].in_use ||
                                            !is_type(text, needs->temporaries.items[i].type))) {
        i++;
    }
    if (i == needs->temporaries.count) {
        const char *name = local_name(writer, format(writer, "part%zu", i + 1));
        const Temporary fresh = {keep(printer, text.type), keep(printer, name), false};
        PUSH(printer->lasting, needs->temporaries, fresh);
    }
    Temporary *temporary = &needs->temporaries.items[i];
    temporary->in_use = true;
    buffer_printf(assignments, "%s = %s, ", temporary->name, text.c);
    return (CText){.c = temporary->name, .type = text.type, .is_rounded = true};
}

static CText after_assignments(CWriter *writer, Buffer *assignments, CText text)
{
    if (assignments->length > 0) {
        text.c = format(writer, "(%s%s)", buffer_finish(assignments, writer->arena), text.c);
        text.is_compound = false;
        text.op = OPERATOR_NONE;
    }
    return text;
}

/* C orders neither operands nor arguments, so all that draw a random number but the last are set
 * aside first. */
static CText *print_in_order(CPrinter *printer, ExprList operands, Buffer *assignments)
{
    CText *texts = NEW_ARRAY(printer->writer->arena, CText, operands.count);
    size_t last_draw = 0;
    for (size_t i = 0; i < operands.count; i++) {
        last_draw = operands.items[i]->draws ? i : last_draw;
    }
    for (size_t i = 0; i < operands.count; i++) {
        texts[i] = print(printer, operands.items[i]);
        if (assignments != NULL && operands.items[i]->draws && i < last_draw) {
            texts[i] = set_aside(printer, texts[i], assignments);
        }
    }
    return texts;
}

static CText call(CWriter *writer, const char *before, const CText *arguments, size_t count,
                  const char *type)
{
    Buffer text = {0};
    buffer_add(&text, before);
    for (size_t i = 0; i < count; i++) {
        buffer_printf(&text, "%s%s", text.bytes[text.length - 1] == '(' ? "" : ", ",
                      arguments[i].c);
    }
    buffer_add_char(&text, ')');
    return (CText){.c = buffer_finish(&text, writer->arena), .type = type, .is_rounded = true};
}

static CText call_with_parameters(CWriter *writer, const char *before, CText *arguments,
                                  SlotList parameters, const char *type)
{
    for (size_t i = 0; i < parameters.count; i++) {
        arguments[i] = stored_as(writer, arguments[i], parameters.items[i].type);
    }
    return call(writer, before, arguments, parameters.count, type);
}

static CText call_helper(CWriter *writer, Method method, CText *arguments, size_t count)
{
    for (size_t i = 0; i < count && method.width != WIDTH_F32; i++) {
        arguments[i] = in_width(writer, arguments[i], method.width);
    }
    return call(writer, format(writer, "fsmrt_%s_%s(", method.helper, width_suffix(method.width)),
                arguments, count, width_type(method.width));
}

/* A chain of one operator needs no parentheses on its left. */
static CText infix(CWriter *writer, Operator op, CText left, CText right, const char *type)
{
    const bool chains = left.op == op && op != OPERATOR_EQUAL && op != OPERATOR_NOT_EQUAL;
    return (CText){.c = format(writer, "%s %s %s", chains ? left.c : operand(writer, left),
                               operator_spelling(op), operand(writer, right)),
                   .type = type,
                   .op = op,
                   .is_compound = true};
}

static CText prefix(CWriter *writer, Operator op, CText text, const char *type)
{
    return (CText){.c = format(writer, "%s%s", operator_spelling(op), operand(writer, text)),
                   .type = type,
                   .is_compound = true,
                   .is_rounded = true};
}

static CText comparison(CWriter *writer, const Expr *expr, CText *sides)
{
    const Type *type = expr->operands.items[0]->type;
    const bool is_equality = expr->op == OPERATOR_EQUAL || expr->op == OPERATOR_NOT_EQUAL;
    if (type->kind == TYPE_FLOAT && is_equality) {
        const CText equal = call(writer, "fsmrt_equal_f32(", sides, 2, "bool");
        return expr->op == OPERATOR_EQUAL ? equal : prefix(writer, OPERATOR_NOT, equal, "bool");
    }
    const bool of_members = type->kind == TYPE_ENUM && expr->operands.items[1]->type == type;
    if (of_members || (!is_whole(type) && type->kind != TYPE_FLOAT)) {
        return infix(writer, expr->op, sides[0], sides[1], "bool");
    }
    const Width width = method_of(expr).width;
    const size_t other = sides[0].constant != NULL ? 1 : 0;
    const Expr *constant = sides[1 - other].constant;
    if (width != WIDTH_F32 && constant != NULL && constant->value.integer >= 0) {
        /* Whatever the other side's type is, C compares it rightly with this. */
        const bool is_unsigned = promotes_to(sides[other], WIDTH_U32);
        sides[1 - other].c = integer_literal(writer, constant->value.integer, is_unsigned);
    } else if (width == WIDTH_F32 || constant != NULL || !is_type(sides[0], sides[1].type)) {
        sides[0] = in_width(writer, sides[0], width);
        sides[1] = in_width(writer, sides[1], width);
    }
    return infix(writer, expr->op, sides[0], sides[1], "bool");
}

static CText calculation(CWriter *writer, const Expr *expr, CText *operands)
{
    const Method method = method_of(expr);
    const char *type = width_type(method.width);
    if (method.helper != NULL) {
        return call_helper(writer, method, operands, expr->operands.count);
    }
    CText left = in_width(writer, operands[0], method.width);
    /* Where clamps were folded, no operand may be left to give the operation its width. */
    if (left.constant != NULL && operands[expr->operands.count - 1].constant != NULL &&
        method.width != WIDTH_INT) {
        left = cast(writer, left, type);
    }
    if (expr->kind == EXPR_UNARY) {
        return prefix(writer, expr->op, left, type);
    }
    if (expr->op == OPERATOR_SHIFT_LEFT || expr->op == OPERATOR_SHIFT_RIGHT) {
        /* A shift has the type of its left operand alone. */
        left = left.constant != NULL ? cast(writer, left, type) : left;
        return infix(writer, expr->op, left, operands[1], type);
    }
    return infix(writer, expr->op, left, in_width(writer, operands[1], method.width), type);
}

static CText constant(CWriter *writer, const Expr *expr)
{
    const char *type = expr->type->kind == TYPE_ENUM ? "int" : c_type(writer, expr->type);
    const char *text = is_whole(expr->type) && expr->type->kind != TYPE_ENUM
                           ? integer_literal(writer, expr->value.integer, false)
                           : c_literal(writer, expr->type, expr->value);
    return (CText){.c = text, .type = type, .is_rounded = true, .constant = expr};
}

/* Tests only the ends that the operand can pass. */
static CText clamp(CWriter *writer, const Expr *expr, CText value)
{
    const Expr *inner = expr->operands.items[0];
    const Slot *slot = expr->slot;
    Method method = method_of(expr);
    const bool tests_low = method.width == WIDTH_F32 || inner->low < slot->low.integer;
    const bool tests_high = method.width == WIDTH_F32 || inner->high > slot->high.integer;
    if (!tests_low && !tests_high) {
        return value;
    }
    Expr *ends = NEW_ARRAY(writer->arena, Expr, 2);
    ends[0] = (Expr){.kind = EXPR_CONSTANT, .type = slot->type, .value = slot->low};
    ends[1] = (Expr){.kind = EXPR_CONSTANT, .type = slot->type, .value = slot->high};
    if (tests_low && tests_high) {
        CText arguments[] = {value, constant(writer, &ends[0]), constant(writer, &ends[1])};
        method.helper = "clamp";
        return call_helper(writer, method, arguments, COUNT_OF(arguments));
    }
    CText arguments[] = {value, constant(writer, &ends[tests_high])};
    method.helper = tests_high ? "min" : "max";
    return call_helper(writer, method, arguments, COUNT_OF(arguments));
}

static CText conditional(CWriter *writer, const Expr *expr, CText *parts)
{
    const char *type = expr->type->kind == TYPE_ENUM ? "int" : c_type(writer, expr->type);
    if ((is_whole(expr->type) && expr->type->kind != TYPE_ENUM) || expr->type->kind == TYPE_FLOAT) {
        const Width width = method_of(expr).width;
        type = width_type(width);
        parts[1] = in_width(writer, parts[1], width);
        parts[2] = in_width(writer, parts[2], width);
        if (width != WIDTH_INT && width != WIDTH_F32 && parts[1].constant != NULL) {
            parts[1] = cast(writer, parts[1], type);
        }
        /* gcc narrows what is around a choice that it can fold to an int, and warns of that. */
        if (width != WIDTH_INT && width != WIDTH_F32 && parts[0].constant != NULL &&
            parts[2].constant != NULL) {
            parts[2] = cast(writer, parts[2], type);
        }
    } else if (expr->type->kind == TYPE_ENUM) {
        /* C++ warns of a choice between an enumerator and anything else. */
        type = c_type(writer, expr->type);
        parts[1] = cast(writer, parts[1], type);
        parts[2] = cast(writer, parts[2], type);
    }
    return (CText){.c = format(writer, "%s ? %s : %s", operand(writer, parts[0]),
                               operand(writer, parts[1]), operand(writer, parts[2])),
                   .type = type,
                   .is_compound = true,
                   .is_rounded = true};
}

static CText operation(CWriter *writer, const Expr *expr, CText *operands)
{
    if (expr->op == OPERATOR_NOT) {
        return prefix(writer, expr->op, operands[0], "bool");
    }
    return expr->type->kind == TYPE_BOOL ? comparison(writer, expr, operands)
                                         : calculation(writer, expr, operands);
}

static LocalVariable *find_variable(CWriter *writer, const Local *local)
{
    return map_get(&writer->needs.local_by_address, format(writer, "%p", (const void *)local));
}

static CText load(CWriter *writer, const char *text, const Type *type)
{
    return (CText){.c = text, .type = c_type(writer, type), .is_rounded = true};
}

/* Its statement has come first, in the same function. */
static CText read_local(CWriter *writer, const Local *local)
{
    LocalVariable *variable = find_variable(writer, local);
    assert(variable != NULL);
    variable->is_read = true;
    return (CText){.c = variable->name, .type = variable->type, .is_rounded = true};
}

static CText combine(CWriter *writer, const Expr *expr, CText *operands)
{
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return constant(writer, expr);
    case EXPR_FIELD:
        writer->needs.self = true;
        return load(writer, format(writer, "self->%s", member_name(writer, expr->field->slot.name)),
                    expr->field->slot.type);
    case EXPR_PARAMETER: {
        const Slot *parameter = &expr->event->parameters.items[expr->parameter];
        writer->needs.event = true;
        return load(writer,
                    format(writer, "$event->args.on_%s.%s", member_name(writer, expr->event->name),
                           parameter->name),
                    parameter->type);
    }
    case EXPR_QUERY:
        writer->needs.self = true;
        return call_with_parameters(
            writer, format(writer, "%s(self", callee_symbol(writer, expr->function)), operands,
            expr->function->parameters, c_type(writer, expr->function->result));
    case EXPR_ACTIVE:
        return load(writer, c_active(writer, expr->state), expr->type);
    case EXPR_LOCAL:
        return read_local(writer, expr->local);
    case EXPR_TIMER:
        return load(writer, c_time_left(writer, expr->event), builtin_type("time"));
    case EXPR_ELAPSED:
        return load(writer,
                    c_stopwatch(writer, writer->tables->state_stopwatches[expr->state->index]),
                    builtin_type("time"));
    case EXPR_DT:
        writer->needs.dt = true;
        return load(writer, format(writer, "fsmrt_seconds(%s, ^_CLOCK_US)", writer->elapsed),
                    expr->type);
    case EXPR_RANDOM: {
        const Width width = expr->type->kind == TYPE_FLOAT ? WIDTH_F32 : WIDTH_I64;
        writer->needs.self = true;
        return call(writer,
                    format(writer, "fsmrt_random_%s(&self->fsm.random", width_suffix(width)),
                    operands, 2, width_type(width));
    }
    case EXPR_ROUND:
        return call(writer, "fsmrt_round(", operands, 1, "int64_t");
    case EXPR_TO_FLOAT:
        return cast(writer, operands[0], "float");
    case EXPR_CLAMP:
        return clamp(writer, expr, operands[0]);
    case EXPR_CONDITIONAL:
        return conditional(writer, expr, operands);
    case EXPR_UNARY:
    case EXPR_BINARY:
        return operation(writer, expr, operands);
    case EXPR_MIN:
    case EXPR_MAX:
    case EXPR_ABS:
        return calculation(writer, expr, operands);
    }
    UNREACHABLE();
}

static CText print(CPrinter *printer, const Expr *expr)
{
    /* Decided before the operand is printed, which would declare what it reads. */
    if (expr->kind == EXPR_CLAMP && is_whole(expr->type) && expr->low == expr->high &&
        !expr->draws) {
        Expr *folded = NEW(printer->writer->arena, Expr);
        *folded = (Expr){.kind = EXPR_CONSTANT, .type = expr->type, .value.integer = expr->low};
        return constant(printer->writer, folded);
    }
    const bool c_orders_it =
        expr->kind == EXPR_CONDITIONAL ||
        (expr->kind == EXPR_BINARY && (expr->op == OPERATOR_AND || expr->op == OPERATOR_OR));
    Buffer assignments = {0};
    CText *operands = print_in_order(printer, expr->operands, c_orders_it ? NULL : &assignments);
    unsigned nesting = 0;
    for (size_t i = 0; i < expr->operands.count; i++) {
        const bool chains =
            i == 0 && c_orders_it && operands[0].op == expr->op && expr->kind == EXPR_BINARY;
        const unsigned own = operands[i].nesting + !chains;
        nesting = own > nesting ? own : nesting;
    }
    CText text = combine(printer->writer, expr, operands);
    text = after_assignments(printer->writer, &assignments, text);
    text.nesting = nesting;
    /* Without a draw, nothing can tell that this is worked out early, or needlessly. */
    if (nesting >= NESTING_BEFORE_TEMPORARY && !expr->draws && text.constant == NULL) {
        return set_aside(printer, text, &printer->prelude);
    }
    return text;
}

static void begin_printing(CPrinter *printer, CWriter *writer)
{
    *printer = (CPrinter){.writer = writer, .lasting = writer->arena};
    writer->arena = &printer->scratch;
}

static const char *end_printing(CPrinter *printer, CText text)
{
    const char *whole =
        keep(printer, after_assignments(printer->writer, &printer->prelude, text).c);
    printer->writer->arena = printer->lasting;
    arena_free(&printer->scratch);
    return whole;
}

const char *c_value(CWriter *writer, const Expr *expr, const Type *destination)
{
    CPrinter printer;
    begin_printing(&printer, writer);
    return end_printing(&printer, stored_as(writer, print(&printer, expr), destination));
}

/* "let_gap", and "let2_gap" for the next of that name. */
static const char *variable_name(CWriter *writer, const Local *local, size_t count)
{
    /* The machine's own symbols begin with its name. */
    const char *prefix = strncmp(writer->machine->name, "let", 3) == 0 ? "local" : "let";
    return count > 1 ? format(writer, "%s%zu_%s", prefix, count, local->name)
                     : format(writer, "%s_%s", prefix, local->name);
}

const char *c_variable(CWriter *writer, const Local *local, const char *type)
{
    if (find_variable(writer, local) == NULL) {
        Needs *needs = &writer->needs;
        const LocalVariable *namesake = map_get(&needs->last_local_by_name, local->name);
        const size_t ordinal = namesake != NULL ? namesake->ordinal + 1 : 1;
        LocalVariable *variable = NEW(writer->arena, LocalVariable);
        *variable =
            (LocalVariable){local, type, variable_name(writer, local, ordinal), ordinal, false};
        PUSH(writer->arena, needs->locals, variable);
        map_put(&needs->last_local_by_name, writer->arena, local->name, variable);
        map_put(&needs->local_by_address, writer->arena, format(writer, "%p", (const void *)local),
                variable);
    }
    return find_variable(writer, local)->name;
}

const char *c_let(CWriter *writer, const Local *local, const Expr *value)
{
    if (!is_whole(local->type) || local->type->kind == TYPE_ENUM) {
        const char *text = c_value(writer, value, local->type);
        return format(writer, "%s = %s", c_variable(writer, local, c_type(writer, local->type)),
                      text);
    }
    const Width width = width_of_range(local->low, local->high);
    CPrinter printer;
    begin_printing(&printer, writer);
    const char *text = end_printing(&printer, in_width(writer, print(&printer, value), width));
    return format(writer, "%s = %s", c_variable(writer, local, width_type(width)), text);
}

const char *c_time_left(CWriter *writer, const Event *timer)
{
    writer->needs.self = true;
    return format(writer, "(fsmrt_time)self->fsm.left[%zu]",
                  writer->tables->event_timers[timer->index]);
}

const char *c_stopwatch(CWriter *writer, size_t stopwatch)
{
    writer->needs.self = true;
    return format(writer, "self->fsm.elapsed[%zu]", stopwatch);
}

const char *c_condition(CWriter *writer, const Expr *expr)
{
    return c_value(writer, expr, expr->type);
}

const char *c_call(CWriter *writer, const char *before, ExprList arguments, SlotList parameters)
{
    CPrinter printer;
    begin_printing(&printer, writer);
    Buffer assignments = {0};
    CText *texts = print_in_order(&printer, arguments, &assignments);
    const CText text = call_with_parameters(writer, before, texts, parameters, "void");
    return end_printing(&printer, after_assignments(writer, &assignments, text));
}
