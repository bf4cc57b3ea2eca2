/* Makes the tree's nodes and comments, and keeps count of how much text they will print as. */
#include "import/chart.h"

#include "base/buffer.h"

#include <inttypes.h>
#include <string.h>

/* The limit on parts keeps a document's tree well under 1 GiB. */
enum { INDENT_WIDTH = 4, PART_LIMIT = 2000000 };

bool chart_has_room(Chart *chart, Span span)
{
    if (chart->bytes <= SOURCE_SIZE_LIMIT && chart->parts <= PART_LIMIT) {
        return true;
    }
    if (chart->diagnostics->errors) {
        return false;
    }
    if (chart->parts > PART_LIMIT) {
        report_error(chart->diagnostics, span, "the machine would have over %d parts", PART_LIMIT);
    } else {
        report_error(chart->diagnostics, span, "the machine would be over 16 MiB as a .fsm file");
    }
    return false;
}

bool chart_spend(Chart *chart, size_t bytes, Span span)
{
    chart->bytes += bytes + chart->depth * INDENT_WIDTH;
    return chart_has_room(chart, span);
}

Item *chart_item(Chart *chart, ItemKind kind, const char *name, Span span)
{
    chart->parts += ITEM_PARTS;
    Item *item = NEW(chart->arena, Item);
    *item = (Item){.kind = kind, .span = span, .head = span, .name = {name, span}};
    return item;
}

Item *chart_named_item(Chart *chart, ItemKind kind, const char *name, const char *id, Span span)
{
    Item *item = chart_item(chart, kind, name, span);
    if (id && strcmp(id, name) != 0) {
        item->doc = chart_comment(chart, id);
    }
    return item;
}

StatementNode *chart_statement(Chart *chart, StatementNodeKind kind, const char *name, Span span)
{
    chart->parts++;
    StatementNode *statement = NEW(chart->arena, StatementNode);
    *statement = (StatementNode){.kind = kind, .span = span};
    if (name) {
        statement->path = chart_path(chart, name, span);
    }
    chart_spend(chart, 0, span);
    return statement;
}

Path chart_path(Chart *chart, const char *name, Span span)
{
    chart->parts++;
    chart->bytes += strlen(name);
    Path path = {.span = span};
    PUSH(chart->arena, path.names, ((Name){name, span}));
    return path;
}

ExprNode *chart_node(Chart *chart, ExprNodeKind kind, Span span)
{
    chart->parts++;
    ExprNode *node = NEW(chart->arena, ExprNode);
    *node = (ExprNode){.kind = kind, .span = span, .operator_span = span, .depth = 1};
    return node;
}

ExprNode *chart_integer(Chart *chart, int64_t value, Span span)
{
    ExprNode *node = chart_node(chart, NODE_INTEGER, span);
    node->integer = value;
    node->spelling = arena_printf(chart->arena, "%" PRId64, value);
    return node;
}

ExprNode *chart_call(Chart *chart, const char *name, Span span)
{
    ExprNode *node = chart_node(chart, NODE_CALL, span);
    node->path = chart_path(chart, name, span);
    return node;
}

void chart_add_operand(Chart *chart, ExprNode *node, ExprNode *operand)
{
    PUSH(chart->arena, node->operands, operand);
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

const char *chart_comment(Chart *chart, const char *text)
{
    if (!text) {
        return NULL;
    }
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
            chart->bytes += length - skipped + chart->depth * INDENT_WIDTH;
        }
        line = next;
    }
    return lines.length ? buffer_finish(&lines, chart->arena) : NULL;
}
