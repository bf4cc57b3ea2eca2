/* The built-in types, and the making of expression nodes. A node is complete when it is made: its
 * bounds, depth and weight are set, and one whose operands are all constant is folded. */
#ifndef FSMC_MODEL_NODES_H
#define FSMC_MODEL_NODES_H

#include "model/model.h"

/* The type that a calculation of this kind has; not for enums and opaque types. */
const Type *calculation_type(TypeKind kind);
/* The names that builtin_type knows, then NULL. */
const char *builtin_type_name(size_t index);
/* "an integer", "a 'Role'" and so on, for a message. */
const char *describe_type(Arena *arena, const Type *type);

/* The integer type for an enum that has values; any other type as it is. */
const Type *as_number(const Type *type);

/* Stands for an expression whose error has been reported. */
const Expr *failed_expr(void);

static inline bool has_failed(const Expr *expr)
{
    return expr->type->kind == TYPE_ERROR;
}

/* `draft` gives the kind, type, span, and whatever else that kind has, but for the operands. */
const Expr *make_node(Arena *arena, Expr draft, const Expr *const *operands, size_t count);
const Expr *make_constant(Arena *arena, const Type *type, Value value, Span span);
/* An f32 is returned as it is. */
const Expr *make_float(Arena *arena, const Expr *number);
/* Clamps or wraps, as the slot says. Returns the value itself if that could not change it. */
const Expr *make_clamp(Arena *arena, const Expr *value, const Slot *slot);
const Expr *make_active(Arena *arena, const State *state, Span span);
const Expr *make_field_read(Arena *arena, const Field *field, Span span);
const Expr *make_local_read(Arena *arena, const Local *local, Span span);
/* A copy of the top node, with another place. */
Expr *written_at(Arena *arena, const Expr *expr, Span span);

/* For lowerings. Two operands are numbers of one kind, or conditions; the node takes its place in
 * the source from the first. A NULL condition is one that always holds. */
const Expr *make_integer(Arena *arena, int64_t integer, Span span);
const Expr *make_binary(Arena *arena, Operator op, const Expr *a, const Expr *b);
const Expr *make_not(Arena *arena, const Expr *condition);
const Expr *make_both(Arena *arena, const Expr *a, const Expr *b);
const Expr *make_either(Arena *arena, const Expr *condition, const Expr *then,
                        const Expr *otherwise);

#endif
