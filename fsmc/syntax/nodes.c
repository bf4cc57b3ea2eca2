/* Builds the tree's nodes from tokens. */
#include "syntax/nodes.h"

#include "base/buffer.h"
#include "syntax/number.h"

#include <string.h>

Name new_name(Parser *parser, TokenRange token)
{
    Span span = parser_span(parser, token);
    parser->tokens->items[token.first].is_name = true;
    const bool is_caret = parser->tokens->items[token.first].is_caret;
    return (Name){is_caret ? caret_name : span_text(parser->arena, span), span};
}

Name new_string(Parser *parser, TokenRange token)
{
    Span span = parser_span(parser, token);
    size_t length = span.end - span.start;
    /* An unclosed string, which the scanner has reported, can be shorter than two quotes. */
    const char *text = arena_copy_text(parser->arena, span.source->text + span.start + 1,
                                       length < 2 ? 0 : length - 2);
    return (Name){text, span};
}

Code new_code(Parser *parser, TokenRange token)
{
    Span span = parser_span(parser, token);
    span.start += 2;
    span.end -= 2;
    return (Code){span_text(parser->arena, span), span};
}

Path new_path(Parser *parser, Name first)
{
    Path path = {.span = first.span};
    PUSH(parser->arena, path.names, first);
    return path;
}

static ExprNode *new_expr(Parser *parser, ExprNodeKind kind, Span span)
{
    ExprNode *node = NEW(parser->arena, ExprNode);
    node->kind = kind;
    node->span = span;
    return node;
}

static void deepen(Parser *parser, ExprNode *node, const ExprNode *operand)
{
    if (node->depth <= operand->depth) {
        node->depth = operand->depth + 1;
    }
    parser_check_depth(parser, NEST_OPERATORS, node->depth, node->operator_span);
}

static void add_operand(Parser *parser, ExprNode *node, ExprNode *operand)
{
    PUSH(parser->arena, node->operands, operand);
    node->span.end = operand->span.end;
    deepen(parser, node, operand);
}

ExprNode *new_bool(Parser *parser, bool value, Span span)
{
    ExprNode *node = new_expr(parser, NODE_BOOL, span);
    node->spelling = value ? "true" : "false";
    node->integer = value;
    return node;
}

ExprNode *new_number(Parser *parser, TokenRange token)
{
    Span span = parser_span(parser, token);
    Number number = number_read(span.source->text + span.start, span.end - span.start);
    ExprNode *node = new_expr(parser, number.kind, span);
    node->spelling = span_text(parser->arena, span);
    node->integer = number.integer;
    node->real = number.real;
    return node;
}

ExprNode *new_reference(Parser *parser, Path path)
{
    ExprNode *node = new_expr(parser, NODE_PATH, path.span);
    node->path = path;
    return node;
}

ExprNode *new_call(Parser *parser, Name name, ExprNodeList arguments, Span span)
{
    ExprNode *node = new_expr(parser, NODE_CALL, span);
    node->path = new_path(parser, name);
    node->operator_span = name.span;
    node->operands = arguments;
    for (size_t i = 0; i < arguments.count; i++) {
        deepen(parser, node, arguments.items[i]);
    }
    return node;
}

static ExprNode *new_operation(Parser *parser, ExprNodeKind kind, Operator op, Span first, Span at)
{
    ExprNode *node = new_expr(parser, kind, first);
    node->op = op;
    node->operator_span = at;
    return node;
}

ExprNode *new_unary(Parser *parser, Operator op, Span at, ExprNode *operand)
{
    ExprNode *node = new_operation(parser, NODE_UNARY, op, at, at);
    add_operand(parser, node, operand);
    return node;
}

ExprNode *new_binary(Parser *parser, Operator op, ExprNode *left, Span at, ExprNode *right)
{
    ExprNode *node = new_operation(parser, NODE_BINARY, op, left->span, at);
    add_operand(parser, node, left);
    add_operand(parser, node, right);
    return node;
}

ExprNode *new_conditional(Parser *parser, ExprNode *condition, Span at, ExprNode *then,
                          ExprNode *otherwise)
{
    ExprNode *node = new_operation(parser, NODE_CONDITIONAL, OPERATOR_NONE, condition->span, at);
    add_operand(parser, node, condition);
    add_operand(parser, node, then);
    add_operand(parser, node, otherwise);
    return node;
}

SlotNode *new_slot(Parser *parser, SlotNode slot)
{
    SlotNode *node = NEW(parser->arena, SlotNode);
    *node = slot;
    return node;
}

PatternNode new_pattern(ExprNode *expr)
{
    if (expr->kind == NODE_PATH && expr->path.names.count == 1 && !expr->parenthesized) {
        return (PatternNode){.name = expr->path.names.items[0]};
    }
    return (PatternNode){.low = expr};
}

StatementNode *new_statement(Parser *parser, StatementNodeKind kind, Path path)
{
    StatementNode *node = NEW(parser->arena, StatementNode);
    node->kind = kind;
    node->path = path;
    return node;
}

StatementNode *new_if(Parser *parser, ExprNode *condition, BlockNode then, Span span)
{
    StatementNode *node = new_statement(parser, NODE_IF, (Path){0});
    node->span = span;
    node->value = condition;
    node->then = then;
    return node;
}

Item *new_item(Parser *parser, ItemKind kind, TokenRange first, TokenRange last)
{
    Span head = parser_span(parser, (TokenRange){first.first, last.end});
    return set_trigger(NEW(parser->arena, Item), kind, head);
}

Item *name_item(Item *item, Name name)
{
    item->name = name;
    item->head = span_join(item->head, name.span);
    return item;
}

Item *set_trigger(Item *item, ItemKind kind, Span head)
{
    item->kind = kind;
    item->head = head;
    return item;
}

/* A row of slashes is a rule, and "///<" is Doxygen's way to describe what came before. */
static bool is_doc_comment(const char *text)
{
    return strncmp(text, "///", 3) == 0 && text[3] != '/' && text[3] != '<';
}

/* The /// lines between a token and the one before it, or NULL. */
static const char *doc_before(Parser *parser, uint32_t token)
{
    const TokenList *tokens = parser->tokens;
    Buffer doc = {0};
    bool found = false;
    size_t i = tokens_find_comment(tokens, token > 0 ? tokens->items[token - 1].end : 0);
    for (; i < tokens->comment_count && tokens->comments[i].end <= tokens->items[token].start;
         i++) {
        const char *text = tokens->source->text + tokens->comments[i].start;
        const char *end = tokens->source->text + tokens->comments[i].end;
        if (!is_doc_comment(text)) {
            continue;
        }
        text += text[3] == ' ' ? 4 : 3;
        while (end > text && (end[-1] == ' ' || end[-1] == '\t')) {
            end--;
        }
        buffer_add(&doc, found ? "\n" : "");
        buffer_add_bytes(&doc, text, (size_t)(end - text));
        found = true;
    }
    return found ? buffer_finish(&doc, parser->arena) : NULL;
}

StatementNode *new_assertion(Parser *parser, TokenRange keyword, ExprNode *claim)
{
    StatementNode *node = new_statement(parser, NODE_ASSERT, (Path){0});
    node->value = claim;
    node->doc = doc_before(parser, keyword.first);
    return node;
}

ItemList add_item(Parser *parser, ItemList list, Item *item, TokenRange range)
{
    /* The grammar counts bodies as they open, and so misses a state that has none. */
    if (item_is_state(item->kind)) {
        parser_check_depth(parser, NEST_STATES, parser->depth[NEST_STATES] + 1, item->head);
    }
    item->span = parser_span(parser, range);
    item->doc = doc_before(parser, range.first);
    PUSH(parser->arena, list, item);
    return list;
}

Item *add_branch(Parser *parser, Item *item, BranchNode branch, TokenRange start)
{
    branch.doc = doc_before(parser, start.first);
    if (item && !branch.rank && !branch.doc) {
        branch.doc = doc_before(parser, start.first + 1);
    }
    item = item ? item : NEW(parser->arena, Item);
    PUSH(parser->arena, item->branches, branch);
    return item;
}

Item *add_enumerator(Parser *parser, Item *item, Name name, ExprNode *value)
{
    item = item ? item : NEW(parser->arena, Item);
    PUSH(parser->arena, item->names, name);
    while ((value || item->values.count > 0) && item->values.count < item->names.count) {
        PUSH(parser->arena, item->values,
             item->values.count + 1 < item->names.count ? NULL : value);
    }
    return item;
}

ItemList make_private(ItemList events)
{
    for (size_t i = 0; i < events.count; i++) {
        events.items[i]->is_private = true;
    }
    return events;
}

ItemList add_group(Parser *parser, ItemList list, ItemList group, TokenRange keyword,
                   TokenRange semicolon)
{
    Item *first = group.items[0];
    first->span.start = first->head.start = parser_span(parser, keyword).start;
    if (!first->doc) {
        first->doc = doc_before(parser, keyword.first);
    }
    group.items[group.count - 1]->span.end = parser_span(parser, semicolon).end;
    for (size_t i = 0; i < group.count; i++) {
        PUSH(parser->arena, list, group.items[i]);
    }
    return list;
}
