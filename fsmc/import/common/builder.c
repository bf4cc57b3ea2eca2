#include "import/common/builder.h"

#include "base/buffer.h"
#include "import/common/base64.h"

#include <inttypes.h>
#include <string.h>

/* The limit on parts keeps a document's tree well under 1 GiB. */
enum { INDENT_WIDTH = 4, PART_LIMIT = 2000000 };

bool builder_has_room(TreeBuilder *builder, Span span)
{
    if (builder->bytes <= SOURCE_SIZE_LIMIT && builder->parts <= PART_LIMIT) {
        return true;
    }
    if (builder->diagnostics->errors) {
        return false;
    }
    if (builder->parts > PART_LIMIT) {
        report_error(builder->diagnostics, span, "the machine would have over %d parts",
                     PART_LIMIT);
    } else {
        report_error(builder->diagnostics, span, "the machine would be over 16 MiB as a .fsm file");
    }
    return false;
}

bool builder_spend(TreeBuilder *builder, size_t bytes, Span span)
{
    builder->bytes += bytes + builder->depth * INDENT_WIDTH;
    return builder_has_room(builder, span);
}

Item *build_item(TreeBuilder *builder, ItemKind kind, const char *name, Span span)
{
    builder->parts += ITEM_PARTS;
    Item *item = NEW(builder->arena, Item);
    *item = (Item){.kind = kind, .span = span, .head = span, .name = {name, span}};
    return item;
}

Item *build_named_item(TreeBuilder *builder, ItemKind kind, const char *name, const char *id,
                       Span span)
{
    Item *item = build_item(builder, kind, name, span);
    if (id && strcmp(id, name) != 0) {
        item->doc = build_comment(builder, id);
    }
    return item;
}

Item *build_microsecond_clock(TreeBuilder *builder, Span span)
{
    Item *clock = build_item(builder, ITEM_CLOCK, NULL, span);
    clock->value = build_expression(builder, NODE_DURATION, span);
    clock->value->integer = 1;
    clock->value->spelling = "1us";
    return clock;
}

StatementNode *build_statement(TreeBuilder *builder, StatementNodeKind kind, const char *name,
                               Span span)
{
    builder->parts++;
    StatementNode *statement = NEW(builder->arena, StatementNode);
    *statement = (StatementNode){.kind = kind, .span = span};
    if (name) {
        statement->path = build_path(builder, name, span);
    }
    builder_spend(builder, 0, span);
    return statement;
}

Path build_path(TreeBuilder *builder, const char *name, Span span)
{
    builder->parts++;
    builder->bytes += strlen(name);
    Path path = {.span = span};
    PUSH(builder->arena, path.names, ((Name){name, span}));
    return path;
}

ExprNode *build_expression(TreeBuilder *builder, ExprNodeKind kind, Span span)
{
    builder->parts++;
    ExprNode *node = NEW(builder->arena, ExprNode);
    *node = (ExprNode){.kind = kind, .span = span, .operator_span = span, .depth = 1};
    return node;
}

ExprNode *build_integer(TreeBuilder *builder, int64_t value, Span span)
{
    ExprNode *node = build_expression(builder, NODE_INTEGER, span);
    node->integer = value;
    node->spelling = arena_printf(builder->arena, "%" PRId64, value);
    return node;
}

ExprNode *build_bool(TreeBuilder *builder, bool value, Span span)
{
    ExprNode *node = build_expression(builder, NODE_BOOL, span);
    node->integer = value;
    node->spelling = value ? "true" : "false";
    return node;
}

ExprNode *build_reference(TreeBuilder *builder, const char *name, Span span)
{
    ExprNode *node = build_expression(builder, NODE_PATH, span);
    node->path = build_path(builder, name, span);
    return node;
}

ExprNode *build_operation(TreeBuilder *builder, Operator op, ExprNode *left, ExprNode *right)
{
    ExprNode *node = build_expression(builder, right ? NODE_BINARY : NODE_UNARY, left->span);
    node->op = op;
    builder_add_operand(builder, node, left);
    if (right) {
        builder_add_operand(builder, node, right);
    }
    return node;
}

ExprNode *build_conditional(TreeBuilder *builder, ExprNode *condition, ExprNode *then,
                            ExprNode *otherwise)
{
    ExprNode *node = build_expression(builder, NODE_CONDITIONAL, condition->span);
    builder_add_operand(builder, node, condition);
    builder_add_operand(builder, node, then);
    builder_add_operand(builder, node, otherwise);
    return node;
}

ExprNode *build_call(TreeBuilder *builder, const char *name, Span span)
{
    ExprNode *node = build_expression(builder, NODE_CALL, span);
    node->path = build_path(builder, name, span);
    return node;
}

void builder_add_operand(TreeBuilder *builder, ExprNode *node, ExprNode *operand)
{
    PUSH(builder->arena, node->operands, operand);
    if (node->depth <= operand->depth) {
        node->depth = operand->depth + 1;
    }
}

/* The first line follows markup, so its own indentation says nothing. */
static size_t common_indentation(const char *text)
{
    size_t common = SIZE_MAX;
    for (const char *line = strchr(text, '\n'); line; line = strchr(line, '\n')) {
        size_t blanks = strspn(++line, " \t");
        if (line[blanks] && line[blanks] != '\n' && blanks < common) {
            common = blanks;
        }
    }
    return common;
}

const char *build_comment(TreeBuilder *builder, const char *text)
{
    if (!text) {
        return NULL;
    }
    text = base64_elide(builder->arena, text);
    size_t indentation = common_indentation(text);
    Buffer lines = {0};
    for (const char *line = text; *line;) {
        size_t length = strcspn(line, "\r\n");
        const char *next = line + length + (line[length] != '\0');
        size_t blanks = strspn(line, " \t");
        size_t skipped = line == text || blanks < indentation ? blanks : indentation;
        while (length > blanks && strchr(" \t", line[length - 1])) {
            length--;
        }
        if (length > blanks) {
            buffer_add(&lines, lines.length ? "\n" : "");
            buffer_add_bytes(&lines, line + skipped, length - skipped);
            builder->bytes += length - skipped + builder->depth * INDENT_WIDTH;
        }
        line = next;
    }
    return lines.length ? buffer_finish(&lines, builder->arena) : NULL;
}
