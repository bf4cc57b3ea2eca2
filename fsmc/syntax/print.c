/* Writes a tree as source, one item or statement a line, and leaves the rest to layout.c. */
#include "syntax/print.h"

#include "syntax/format/layout.h"
#include "syntax/token.h"

#include <limits.h>
#include <string.h>

static void print_expr(Buffer *out, const ExprNode *node, int needed_precedence);
static void print_block(Buffer *out, const BlockNode *block);
static void print_items(Buffer *out, ItemList items);

static void print_comment(Buffer *out, const char *marker, const char *text)
{
    while (text) {
        size_t length = strcspn(text, "\r\n");
        buffer_printf(out, "%s%s%.*s\n", marker, length > 0 ? " " : "", (int)length, text);
        text += length + (strncmp(text + length, "\r\n", 2) == 0);
        text = text[0] && text[1] ? text + 1 : NULL;
    }
}

static void print_names(Buffer *out, NameList names, const char *separator)
{
    for (size_t i = 0; i < names.count; i++) {
        buffer_printf(out, "%s%s", i > 0 ? separator : "", names.items[i].text);
    }
}

static void print_paths(Buffer *out, PathList paths)
{
    for (size_t i = 0; i < paths.count; i++) {
        buffer_add(out, i > 0 ? ", " : " ");
        print_names(out, paths.items[i].names, ".");
    }
}

static void print_arguments(Buffer *out, ExprNodeList arguments)
{
    buffer_add(out, "(");
    for (size_t i = 0; i < arguments.count; i++) {
        buffer_add(out, i > 0 ? ", " : "");
        print_expr(out, arguments.items[i], 0);
    }
    buffer_add(out, ")");
}

static int precedence_of(const ExprNode *node)
{
    if (node->kind == NODE_CONDITIONAL) {
        return 0;
    }
    bool has_operator = node->kind == NODE_UNARY || node->kind == NODE_BINARY;
    return has_operator ? operator_precedence(node->op) : INT_MAX;
}

static void print_expr(Buffer *out, const ExprNode *node, int needed_precedence)
{
    int precedence = precedence_of(node);
    bool parenthesized = node->parenthesized || precedence < needed_precedence;
    ExprNode *const *operands = node->operands.items;
    buffer_add(out, parenthesized ? "(" : "");
    switch (node->kind) {
    case NODE_BOOL:
        buffer_add(out, node->integer ? "true" : "false");
        break;
    case NODE_INTEGER:
    case NODE_FLOAT:
    case NODE_DURATION:
        buffer_add(out, node->spelling);
        break;
    case NODE_PATH:
        print_names(out, node->path.names, ".");
        break;
    case NODE_CALL:
        print_names(out, node->path.names, ".");
        print_arguments(out, node->operands);
        break;
    case NODE_UNARY:
        buffer_add(out, operator_spelling(node->op));
        print_expr(out, operands[0], precedence);
        break;
    case NODE_BINARY:
        print_expr(out, operands[0], precedence);
        buffer_printf(out, " %s ", operator_spelling(node->op));
        print_expr(out, operands[1], precedence + 1);
        break;
    case NODE_CONDITIONAL:
        print_expr(out, operands[0], 1);
        buffer_add(out, " ? ");
        print_expr(out, operands[1], 0);
        buffer_add(out, " : ");
        print_expr(out, operands[2], 0);
        break;
    }
    buffer_add(out, parenthesized ? ")" : "");
}

/* Prints nothing if there is no expression. */
static void print_clause(Buffer *out, const char *lead, const ExprNode *node)
{
    if (node) {
        buffer_add(out, lead);
        print_expr(out, node, 0);
    }
}

static bool is_empty(const BlockNode *block)
{
    return block->statements.count == 0 && !block->comment;
}

static void print_if(Buffer *out, const StatementNode *node)
{
    print_clause(out, "if ", node->value);
    print_block(out, &node->then);
    if (is_empty(&node->otherwise)) {
        return;
    }
    bool is_lone = node->otherwise.statements.count == 1 && !node->otherwise.comment;
    const StatementNode *first = is_lone ? node->otherwise.statements.items[0] : NULL;
    buffer_add(out, " else ");
    if (first && first->kind == NODE_IF && !first->comment) {
        print_if(out, first);
    } else {
        print_block(out, &node->otherwise);
    }
}

static void print_slot(Buffer *out, const SlotNode *slot)
{
    buffer_add(out, slot->is_event ? "event " : "");
    buffer_add(out, slot->name.text ? slot->name.text : "");
    if (slot->type.text) {
        buffer_printf(out, ": %s", slot->type.text);
    }
    print_clause(out, " in ", slot->low);
    print_clause(out, "..", slot->high);
    buffer_add(out, slot->wraps ? " wraps" : "");
}

static void print_statement(Buffer *out, const StatementNode *node)
{
    print_comment(out, "//", node->comment);
    switch (node->kind) {
    case NODE_IF:
        print_if(out, node);
        return;
    case NODE_ASSIGN:
        print_names(out, node->path.names, ".");
        buffer_printf(out, " %s=", operator_spelling(node->op));
        print_clause(out, " ", node->value);
        break;
    case NODE_ACTION:
        print_names(out, node->path.names, ".");
        print_arguments(out, node->arguments);
        break;
    case NODE_RAISE:
    case NODE_SEND:
        buffer_add(out, node->kind == NODE_RAISE ? "raise " : "send ");
        print_names(out, node->path.names, ".");
        if (node->arguments.count > 0) {
            print_arguments(out, node->arguments);
        }
        print_clause(out, " after ", node->value);
        break;
    case NODE_CANCEL:
        buffer_add(out, "cancel ");
        print_names(out, node->path.names, ".");
        break;
    case NODE_LET:
        buffer_add(out, "let ");
        print_slot(out, node->slot);
        print_clause(out, " = ", node->value);
        break;
    case NODE_ASSERT:
        print_comment(out, "///", node->doc);
        print_clause(out, "assert always ", node->value);
        break;
    }
    buffer_add(out, ";");
}

static void print_block(Buffer *out, const BlockNode *block)
{
    buffer_add(out, " {\n");
    for (size_t i = 0; i < block->statements.count; i++) {
        print_statement(out, block->statements.items[i]);
        buffer_add(out, "\n");
    }
    print_comment(out, "//", block->comment);
    buffer_add(out, "}");
}

static void print_parameters(Buffer *out, SlotNodeList slots, bool even_if_empty)
{
    if (slots.count == 0 && !even_if_empty) {
        return;
    }
    buffer_add(out, "(");
    for (size_t i = 0; i < slots.count; i++) {
        buffer_add(out, i > 0 ? ", " : "");
        print_slot(out, &slots.items[i]);
    }
    buffer_add(out, ")");
}

static void print_code(Buffer *out, Code code)
{
    if (code.text) {
        buffer_printf(out, " %%{%s%%}", code.text);
    } else {
        buffer_add(out, ";");
    }
}

static void print_branches(Buffer *out, const Item *item)
{
    for (size_t i = 0; i < item->branches.count; i++) {
        const BranchNode *branch = &item->branches.items[i];
        if (branch->doc) {
            buffer_add(out, "\n");
            print_comment(out, "///", branch->doc);
        }
        buffer_add(out, i > 0 && !branch->rank ? " else" : "");
        print_clause(out, branch->rank_kind == RANK_WEIGHT ? " weight " : " score ", branch->rank);
        print_clause(out, item->kind == ITEM_WHEN ? " " : " if ", branch->guard);
        if (item->kind == ITEM_WHEN) {
            print_clause(out, " for ", item->value);
        }
        buffer_add(out, branch->targets.count > 0 ? " ->" : "");
        print_paths(out, branch->targets);
        buffer_add(out, branch->reenter ? " reenter" : "");
        if (!is_empty(&branch->effect)) {
            print_block(out, &branch->effect);
        } else {
            buffer_add(out, ";");
        }
    }
    buffer_add(out, item->branches.count == 0 ? ";" : "");
}

static void print_body(Buffer *out, const Item *item)
{
    if (item->submachine.text) {
        buffer_printf(out, " = %s", item->submachine.text);
    }
    if (item->arguments.count > 0) {
        print_arguments(out, item->arguments);
    }
    if (item->items.count == 0 && item->kind != ITEM_MACHINE && item->kind != ITEM_SUBMACHINE) {
        buffer_add(out, ";");
        return;
    }
    buffer_add(out, " {\n");
    print_items(out, item->items);
    buffer_add(out, "}");
}

static void print_head(Buffer *out, const Item *item)
{
    static const char *const keywords[] = {
        [ITEM_IMPORT] = "import",
        [ITEM_CODE] = "",
        [ITEM_HEADER_CODE] = "header",
        [ITEM_MACHINE] = "machine",
        [ITEM_SUBMACHINE] = "submachine",
        [ITEM_CONST] = "const",
        [ITEM_ENUM] = "enum",
        [ITEM_TYPE] = "type",
        [ITEM_DEF] = "def",
        [ITEM_VAR] = "var",
        [ITEM_INPUT] = "input",
        [ITEM_EVENT] = "event",
        [ITEM_TIMER] = "timer",
        [ITEM_ACTION] = "action",
        [ITEM_QUERY] = "query",
        [ITEM_CLOCK] = "clock",
        [ITEM_QUEUE] = "queue",
        [ITEM_STATE] = "state",
        [ITEM_PARALLEL] = "parallel",
        [ITEM_FINAL] = "final",
        [ITEM_CHOICE] = "choice",
        [ITEM_HISTORY] = "history",
        [ITEM_DEEP_HISTORY] = "deep history",
        [ITEM_INITIAL] = "initial",
        [ITEM_ENTRY] = "entry",
        [ITEM_DURING] = "during",
        [ITEM_EXIT] = "exit",
        [ITEM_ON] = "on",
        [ITEM_AFTER] = "after",
        [ITEM_EVERY] = "every",
        [ITEM_DONE] = "done",
        [ITEM_ALWAYS] = "always",
        [ITEM_WHEN] = "when",
        [ITEM_DEFER] = "defer",
        [ITEM_ASSERT_ALWAYS] = "assert always",
        [ITEM_ASSERT_EVENTUALLY] = "assert eventually",
        [ITEM_ASSERT_POSSIBLE] = "assert possible",
        [ITEM_ASSUME] = "assume",
        [ITEM_CONNECT] = "connect",
    };
    buffer_add(out, item->is_private && !item->continues ? "private " : "");
    buffer_add(out, item->continues ? "" : keywords[item->kind]);
    if (item->kind == ITEM_VAR || item->kind == ITEM_INPUT) {
        buffer_add(out, " ");
        print_slot(out, &item->slots.items[0]);
    } else if (item->name.text) {
        buffer_printf(out, item->kind == ITEM_IMPORT ? " \"%s\"" : " %s", item->name.text);
        print_parameters(out, item->slots, item->kind == ITEM_ACTION || item->kind == ITEM_QUERY);
    }
    print_paths(out, item->paths);
}

static void print_patterns(Buffer *out, PatternNodeList patterns)
{
    for (size_t i = 0; i < patterns.count; i++) {
        const PatternNode *pattern = &patterns.items[i];
        buffer_printf(out, "%s%s", i > 0 ? ", " : "(",
                      pattern->name.text ? pattern->name.text : "");
        print_clause(out, pattern->name.text ? " in " : "", pattern->low);
        print_clause(out, "..", pattern->high);
    }
    buffer_add(out, patterns.count > 0 ? ")" : "");
}

static void print_transition(Buffer *out, const Item *item)
{
    if (item->kind == ITEM_ON) {
        buffer_add(out, item->paths.count == 0 ? " *" : "");
        print_patterns(out, item->patterns);
    }
    if (item->kind != ITEM_WHEN) {
        print_clause(out, " ", item->value);
    }
    if (item->kind == ITEM_ASSERT_EVENTUALLY) {
        print_clause(out, " within ", item->deadline);
    }
    print_branches(out, item);
}

static void print_enumerators(Buffer *out, const Item *item)
{
    for (size_t i = 0; i < item->names.count; i++) {
        buffer_printf(out, "%s%s", i > 0 ? ", " : " { ", item->names.items[i].text);
        print_clause(out, " = ", item->values.count > 0 ? item->values.items[i] : NULL);
    }
    buffer_add(out, " }");
}

static void print_connection(Buffer *out, const Item *item)
{
    if (item->has_parentheses) {
        buffer_add(out, "(");
        print_names(out, item->names, ", ");
        buffer_add(out, ")");
    }
    if (item->value) {
        print_clause(out, " = ", item->value);
        buffer_add(out, ";");
    } else {
        print_block(out, &item->block);
    }
}

static void print_item(Buffer *out, const Item *item, bool is_continued)
{
    print_comment(out, "//", item->comment);
    print_comment(out, "///", item->doc);
    print_head(out, item);
    switch (item->kind) {
    case ITEM_QUERY:
        buffer_printf(out, ": %s", item->result.text);
        print_code(out, item->code);
        break;
    case ITEM_ACTION:
        if (item->returns) {
            print_slot(out, item->returns);
        }
        print_code(out, item->code);
        break;
    case ITEM_CODE:
    case ITEM_HEADER_CODE:
    case ITEM_TYPE:
        print_code(out, item->code);
        break;
    case ITEM_MACHINE:
    case ITEM_SUBMACHINE:
    case ITEM_STATE:
    case ITEM_PARALLEL:
    case ITEM_FINAL:
        print_body(out, item);
        break;
    case ITEM_CONST:
    case ITEM_DEF:
    case ITEM_VAR:
    case ITEM_INPUT:
        print_clause(out, " = ", item->value);
        buffer_add(out, ";");
        break;
    case ITEM_ENUM:
        print_enumerators(out, item);
        break;
    case ITEM_CONNECT:
        print_connection(out, item);
        break;
    case ITEM_EVENT:
    case ITEM_TIMER:
        buffer_add(out, is_continued ? "," : ";");
        break;
    case ITEM_CHOICE:
        buffer_add(out, " {");
        print_branches(out, item);
        buffer_add(out, " }");
        break;
    case ITEM_ENTRY:
    case ITEM_DURING:
    case ITEM_EXIT:
        print_block(out, &item->block);
        break;
    case ITEM_IMPORT:
    case ITEM_CLOCK:
    case ITEM_QUEUE:
    case ITEM_HISTORY:
    case ITEM_DEEP_HISTORY:
    case ITEM_INITIAL:
    case ITEM_ON:
    case ITEM_AFTER:
    case ITEM_EVERY:
    case ITEM_DONE:
    case ITEM_ALWAYS:
    case ITEM_WHEN:
    case ITEM_DEFER:
    case ITEM_ASSERT_ALWAYS:
    case ITEM_ASSERT_EVENTUALLY:
    case ITEM_ASSERT_POSSIBLE:
    case ITEM_ASSUME:
        print_transition(out, item);
        break;
    }
    buffer_add(out, "\n");
}

/* Items of different groups have a blank line between them. */
static ItemKind group_of(const Item *item)
{
    const ItemKind kind = item->kind;
    if (kind >= ITEM_STATE) {
        return ITEM_STATE;
    }
    return kind == ITEM_INPUT   ? ITEM_VAR
           : kind == ITEM_QUERY ? ITEM_ACTION
           : kind == ITEM_QUEUE ? ITEM_CLOCK
                                : kind;
}

static void print_items(Buffer *out, ItemList items)
{
    for (size_t i = 0; i < items.count; i++) {
        if (i > 0 && group_of(items.items[i - 1]) != group_of(items.items[i])) {
            buffer_add(out, "\n");
        }
        print_item(out, items.items[i], i + 1 < items.count && items.items[i + 1]->continues);
    }
}

void print_tree(Buffer *out, const Tree *tree)
{
    Buffer plain = {0};
    print_items(&plain, tree->items);
    Arena scratch = {0};
    Diagnostics silent = {.arena = &scratch};
    const Source *source =
        source_from_bytes(&scratch, &silent, "", buffer_text(&plain), plain.length);
    if (!source || !layout_source(out, &silent, source)) {
        buffer_add(out, buffer_text(&plain));
    }
    arena_free(&scratch);
    buffer_free(&plain);
}

static bool is_white(char character)
{
    return character == ' ' || (character >= '\t' && character <= '\f');
}

/* Adds a piece of source with each run of white space as one blank, and none at either end. */
static void add_squeezed(Buffer *line, Span span, bool blank_first)
{
    bool blank = blank_first;
    for (uint32_t at = span.start; at < span.end; at++) {
        char character = span.source->text[at];
        if (!is_white(character)) {
            if (blank && line->length > 0) {
                buffer_add_char(line, ' ');
            }
            buffer_add_char(line, character);
        }
        blank = is_white(character);
    }
}

const char *print_excerpt(Arena *arena, Span span)
{
    Buffer line = {0};
    /* Most excerpts can hold no comment, and starting a scanner costs more than all the rest. */
    if (!span.source || !memchr(span.source->text + span.start, '/', span.end - span.start)) {
        add_squeezed(&line, span, false);
    } else {
        Diagnostics silent = {.arena = arena};
        TokenList tokens = tokens_scan(&silent, span);
        for (size_t i = 0; i + 1 < tokens.count; i++) {
            add_squeezed(&line, token_span(&tokens, i),
                         i > 0 && tokens.items[i - 1].end < tokens.items[i].start);
        }
        tokens_free(&tokens);
    }
    return buffer_finish(&line, arena);
}
