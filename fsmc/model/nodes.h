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
/* Returns the value itself if clamping could not change it. */
const Expr *make_clamp(Arena *arena, const Expr *value, const Slot *slot);

#endif
