/* Makes the nodes of a syntax tree for an importer, and counts how much text they will print as.
 * A small input can stand for a huge machine, so every loop that builds asks builder_has_room. */
#ifndef FSMC_IMPORT_COMMON_BUILDER_H
#define FSMC_IMPORT_COMMON_BUILDER_H

#include "base/diagnostics.h"
#include "syntax/tree.h"

/* An item takes about as much memory as this many other nodes. */
enum { ITEM_PARTS = 4 };

/* Start with {.arena = ..., .diagnostics = ...}. */
typedef struct TreeBuilder {
    Arena *arena;
    Diagnostics *diagnostics;
    size_t depth; /* of indentation, at the item being built */
    size_t bytes; /* a low estimate of the output so far */
    size_t parts; /* names, operators and statements so far; an item counts as ITEM_PARTS */
} TreeBuilder;

/* False, with an error the first time, once there is more than a machine may hold. */
bool builder_has_room(TreeBuilder *builder, Span span);
/* Counts a line of output, and then answers as builder_has_room. */
bool builder_spend(TreeBuilder *builder, size_t bytes, Span span);

Item *build_item(TreeBuilder *builder, ItemKind kind, const char *name, Span span);
/* An item whose `///` comment keeps its original name, `id`, if that had to change. */
Item *build_named_item(TreeBuilder *builder, ItemKind kind, const char *name, const char *id,
                       Span span);
Item *build_microsecond_clock(TreeBuilder *builder, Span span);
StatementNode *build_statement(TreeBuilder *builder, StatementNodeKind kind, const char *name,
                               Span span);
Path build_path(TreeBuilder *builder, const char *name, Span span);
ExprNode *build_expression(TreeBuilder *builder, ExprNodeKind kind, Span span);
ExprNode *build_integer(TreeBuilder *builder, int64_t value, Span span);
ExprNode *build_bool(TreeBuilder *builder, bool value, Span span);
ExprNode *build_reference(TreeBuilder *builder, const char *name, Span span);
/* `right` is NULL for a unary operator. */
ExprNode *build_operation(TreeBuilder *builder, Operator op, ExprNode *left, ExprNode *right);
ExprNode *build_conditional(TreeBuilder *builder, ExprNode *condition, ExprNode *then,
                            ExprNode *otherwise);
ExprNode *build_call(TreeBuilder *builder, const char *name, Span span);
void builder_add_operand(TreeBuilder *builder, ExprNode *node, ExprNode *operand);
/* Text as the lines of a comment, without their common indentation or any blob of base64; NULL if
 * nothing is left. */
const char *build_comment(TreeBuilder *builder, const char *text);

#endif
