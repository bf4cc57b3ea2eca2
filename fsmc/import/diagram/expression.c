/* C's integer expressions have the language's operators and precedence, so they are read by its own
 * parser. This then writes out the conversions that C makes silently, taking `int` to have 32 bits.
 */
#include "import/diagram/translation.h"

#include "syntax/parse.h"

/* Longer expressions are not translated, which bounds the parser's work and the tree's depth. */
enum { EXPRESSION_LENGTH_LIMIT = 200 };

typedef struct CValue {
    CKind kind;
    ExprNode *node;
    bool may_be_negative;
    bool may_overflow; /* it is unsigned, and has not yet been reduced to 32 bits */
} CValue;

typedef struct CTranslation {
    DiagramTranslation *translation;
    Span span;
} CTranslation;

static const CValue untranslatable = {C_OTHER, NULL, false, false};

/* Reads the variable that the code begins with, and returns its end; or NULL. */
static const char *read_variable(DiagramTranslation *translation, const char *code,
                                 DiagramVariable **variable)
{
    static const char *const paths[] = {"sm->vars.",  "self->vars.", "this->vars.",
                                        "this.vars.", "self.vars.",  "vars."};
    const char *name = code;
    for (size_t i = 0; i < COUNT_OF(paths) && name == code; i++) {
        name += strncmp(code, paths[i], strlen(paths[i])) == 0 ? strlen(paths[i]) : 0;
    }
    char key[EXPRESSION_LENGTH_LIMIT];
    const size_t length = name_word_length(name);
    snprintf(key, sizeof key, "%.*s", (int)(length < sizeof key ? length : 0), name);
    *variable = map_get(&translation->variables, key);
    return *variable && (name != code || (*variable)->is_bare) ? name + length : NULL;
}

static void mark_written(DiagramVariable *variable)
{
    SlotNode *slot = &variable->item->slots.items[0];
    variable->item->kind = ITEM_VAR;
    slot->wraps = variable->kind > C_BOOL;
}

static bool is_generated_name(const char *word)
{
    return strcmp(word, "sm") == 0 || strcmp(word, "consume_event") == 0 ||
           strstr(word, "_EventId") || strstr(word, "_StateId") ||
           phrase_ends_with(word, "_dispatch_event");
}

/* Copies one word, string or sign, and returns its end. */
static const char *copy_token(const char *at, Buffer *text)
{
    const size_t length = name_word_length(at);
    const char *end = *at == '"' || *at == '\'' ? phrase_step(at) : at + (length ? length : 1);
    buffer_add_bytes(text, at, (size_t)(end - at));
    return end;
}

const char *respell_variables(DiagramTranslation *translation, const char *code, const char *prefix,
                              bool may_write)
{
    Buffer text = {0};
    bool is_member = false;
    bool is_portable = true;
    for (const char *at = code; *at;) {
        const bool is_free_name = phrase_is_word_character(*at) && !is_member;
        DiagramVariable *variable = NULL;
        const char *end = is_free_name ? read_variable(translation, at, &variable) : NULL;
        if (end) {
            buffer_printf(&text, "%s%s", prefix, variable->item->name.text);
            is_portable &= !variable->is_lost;
            if (may_write) {
                mark_written(variable);
            }
        } else {
            const size_t before = text.length;
            end = copy_token(at, &text);
            is_portable &= !is_free_name || !is_generated_name(buffer_text(&text) + before);
        }
        if (!phrase_is_blank(*at)) {
            is_member = *at == '.' || (*at == '>' && at > code && at[-1] == '-');
        }
        at = end;
    }
    const char *respelt = buffer_finish(&text, translation->arena);
    return is_portable ? respelt : NULL;
}

/* Adds a literal or a sign, and returns its end; or NULL if the code begins with anything else. */
static const char *simplify_constant(const char *code, Buffer *text)
{
    const size_t length = name_word_length(code);
    if (*code >= '0' && *code <= '9') {
        const size_t digits = strspn(code, "0123456789abcdefABCDEFxX");
        const bool is_unsigned = length == digits + 1 && strchr("uU", code[digits]);
        buffer_printf(text, is_unsigned ? "unsigned(%.*s)" : "%.*s", (int)digits, code);
        return digits == length || is_unsigned ? code + length : NULL;
    }
    if (phrase_after_word(code, "true") || phrase_after_word(code, "false")) {
        buffer_add(text, length == strlen("true") ? "true" : "false");
        return code + length;
    }
    buffer_add_char(text, *code);
    const bool changes_value = phrase_after(code, "++") || phrase_after(code, "--");
    return strchr(" \n()+-*/%<>=!&|^~?:", *code) && !changes_value ? code + 1 : NULL;
}

/* Leaves the code that the parser must see: variables by their bare names, and numbers without
 * their suffixes. Returns false if it holds anything but those and operators. */
static bool simplify(DiagramTranslation *translation, const char *code, Buffer *text)
{
    while (code && *code) {
        DiagramVariable *variable = NULL;
        const char *end = read_variable(translation, code, &variable);
        const char *name = end;
        while (end && name > code && phrase_is_word_character(name[-1])) {
            name--;
        }
        if (end) {
            buffer_printf(text, "v_%.*s", (int)(end - name), name);
        }
        code = end ? end : simplify_constant(code, text);
    }
    return code != NULL;
}

static CValue as_number(const CTranslation *c, CValue value)
{
    TreeBuilder *builder = c->translation->builder;
    if (value.kind != C_BOOL) {
        return value;
    }
    if (value.node->kind == NODE_BOOL) {
        return (CValue){.kind = C_INT,
                        .node = build_integer(builder, value.node->integer, c->span)};
    }
    return (CValue){.kind = C_INT,
                    .node =
                        build_conditional(builder, value.node, build_integer(builder, 1, c->span),
                                          build_integer(builder, 0, c->span))};
}

/* A number with the value that C gives it. */
static CValue as_exact(const CTranslation *c, CValue value)
{
    value = as_number(c, value);
    if (value.may_overflow) {
        ExprNode *mask = build_integer(c->translation->builder, UINT32_MAX, c->span);
        mask->spelling = "0xFFFFFFFF";
        value.node->parenthesized = true;
        value.node = build_operation(c->translation->builder, OPERATOR_BIT_AND, value.node, mask);
        value.may_overflow = false;
    }
    return value;
}

static CValue as_condition(const CTranslation *c, CValue value, bool is_negated)
{
    TreeBuilder *builder = c->translation->builder;
    if (value.kind == C_OTHER) {
        return untranslatable;
    }
    ExprNode *node = value.node;
    if (value.kind != C_BOOL && node->kind == NODE_INTEGER) {
        node = build_bool(builder, (node->integer != 0) != is_negated, c->span);
    } else if (value.kind != C_BOOL) {
        node = build_operation(builder, is_negated ? OPERATOR_EQUAL : OPERATOR_NOT_EQUAL,
                               as_exact(c, value).node, build_integer(builder, 0, c->span));
    } else if (is_negated) {
        node = build_operation(builder, OPERATOR_NOT, node, NULL);
    }
    return (CValue){.kind = C_BOOL, .node = node};
}

static CValue translate_node(const CTranslation *c, const ExprNode *node);

static CValue translate_unary(const CTranslation *c, const ExprNode *node)
{
    const CValue operand = translate_node(c, node->operands.items[0]);
    if (node->op == OPERATOR_NOT || operand.kind == C_OTHER) {
        return as_condition(c, operand, true);
    }
    TreeBuilder *builder = c->translation->builder;
    CValue value = as_number(c, operand);
    value.node = build_operation(builder, OPERATOR_NEGATE, value.node, NULL);
    if (node->op == OPERATOR_COMPLEMENT) {
        value.node = build_operation(builder, OPERATOR_SUBTRACT, value.node,
                                     build_integer(builder, 1, c->span));
    }
    value.may_overflow = value.kind == C_UNSIGNED;
    value.may_be_negative = value.kind == C_INT;
    return value;
}

/* C takes a signed operand modulo 2^32 where the other is unsigned. */
static CValue converted(const CTranslation *c, CValue value, CKind kind)
{
    value = as_number(c, value);
    value.may_overflow |= kind == C_UNSIGNED && value.may_be_negative;
    return as_exact(c, value);
}

static CValue apply(const CTranslation *c, Operator op, CValue left, CValue right)
{
    TreeBuilder *builder = c->translation->builder;
    if (left.kind == C_OTHER || right.kind == C_OTHER) {
        return untranslatable;
    }
    const bool compares = op >= OPERATOR_LESS && op <= OPERATOR_NOT_EQUAL;
    if (op == OPERATOR_AND || op == OPERATOR_OR ||
        (op >= OPERATOR_EQUAL && compares && left.kind == C_BOOL && right.kind == C_BOOL)) {
        return (CValue){.kind = C_BOOL,
                        .node = build_operation(builder, op, as_condition(c, left, false).node,
                                                as_condition(c, right, false).node)};
    }
    const bool shifts = op == OPERATOR_SHIFT_LEFT || op == OPERATOR_SHIFT_RIGHT;
    const CKind kind =
        left.kind == C_UNSIGNED || (right.kind == C_UNSIGNED && !shifts) ? C_UNSIGNED : C_INT;
    const bool are_both_large = left.node->kind != NODE_INTEGER && right.node->kind != NODE_INTEGER;
    if (op == OPERATOR_MULTIPLY && kind == C_UNSIGNED &&
        (are_both_large || left.kind == right.kind)) {
        return untranslatable; /* the product may pass 63 bits, where the language saturates */
    }
    ExprNode *node =
        build_operation(builder, op, converted(c, left, kind).node, converted(c, right, kind).node);
    if (compares) {
        return (CValue){.kind = C_BOOL, .node = node};
    }
    const bool grows = op == OPERATOR_ADD || op == OPERATOR_SUBTRACT || op == OPERATOR_MULTIPLY ||
                       op == OPERATOR_SHIFT_LEFT;
    return (CValue){.kind = kind,
                    .node = node,
                    .may_be_negative =
                        kind == C_INT &&
                        (op == OPERATOR_SUBTRACT || left.may_be_negative || right.may_be_negative),
                    .may_overflow = kind == C_UNSIGNED && grows};
}

static CValue translate_conditional(const CTranslation *c, const ExprNode *node)
{
    const CValue condition = as_condition(c, translate_node(c, node->operands.items[0]), false);
    const CValue then = translate_node(c, node->operands.items[1]);
    const CValue otherwise = translate_node(c, node->operands.items[2]);
    if (condition.kind == C_OTHER || then.kind == C_OTHER || otherwise.kind == C_OTHER) {
        return untranslatable;
    }
    const CKind kind = then.kind == C_UNSIGNED || otherwise.kind == C_UNSIGNED ? C_UNSIGNED : C_INT;
    return (CValue){.kind = kind,
                    .node = build_conditional(c->translation->builder, condition.node,
                                              converted(c, then, kind).node,
                                              converted(c, otherwise, kind).node),
                    .may_be_negative = kind == C_INT};
}

static CValue value_of(const CTranslation *c, const DiagramVariable *variable)
{
    if (!variable || variable->kind == C_OTHER) {
        return untranslatable;
    }
    return (CValue){
        .kind = variable->kind,
        .node = build_reference(c->translation->builder, variable->item->name.text, c->span),
        .may_be_negative = *variable->item->slots.items[0].type.text == 'i'};
}

static CValue translate_node(const CTranslation *c, const ExprNode *node)
{
    DiagramTranslation *translation = c->translation;
    CValue value = untranslatable;
    const bool is_unsigned = node->kind == NODE_CALL && node->operands.count == 1 &&
                             strcmp(node->path.names.items[0].text, "unsigned") == 0;
    node = is_unsigned ? node->operands.items[0] : node;
    if (node->kind == NODE_BOOL) {
        value = (CValue){.kind = C_BOOL,
                         .node = build_bool(translation->builder, node->integer != 0, c->span)};
    } else if (node->kind == NODE_INTEGER && node->integer <= UINT32_MAX &&
               (node->integer <= INT32_MAX || is_unsigned || *node->spelling == '0')) {
        value.kind = is_unsigned || node->integer > INT32_MAX ? C_UNSIGNED : C_INT;
        value.node = build_integer(translation->builder, node->integer, c->span);
        value.node->spelling = phrase_trim(translation->arena, node->spelling);
    } else if (node->kind == NODE_PATH && phrase_after(node->path.names.items[0].text, "v_")) {
        value = value_of(c, map_get(&translation->variables, node->path.names.items[0].text + 2));
    } else if (node->kind == NODE_UNARY) {
        value = translate_unary(c, node);
    } else if (node->kind == NODE_BINARY) {
        const CValue left = translate_node(c, node->operands.items[0]);
        value = apply(c, node->op, left, translate_node(c, node->operands.items[1]));
    } else if (node->kind == NODE_CONDITIONAL) {
        value = translate_conditional(c, node);
    }
    if (value.node && node->parenthesized && value.node->operands.count > 1) {
        value.node->parenthesized = true;
    }
    return value;
}

static CValue translate_text(const CTranslation *c, const char *code)
{
    Buffer text = {0};
    Arena scratch = {0};
    Diagnostics silent = {.arena = &scratch};
    CValue value = untranslatable;
    if (strlen(code) <= EXPRESSION_LENGTH_LIMIT && simplify(c->translation, code, &text)) {
        const Source *source =
            source_from_bytes(&scratch, &silent, "", buffer_text(&text), text.length);
        const ExprNode *node =
            parse_expression(&scratch, &silent, (Span){source, 0, (uint32_t)source->length});
        value = node && !silent.errors ? translate_node(c, node) : untranslatable;
    }
    if (value.node) {
        value.node->parenthesized = false;
    }
    arena_free(&scratch);
    buffer_free(&text);
    return value;
}

ExprNode *translate_c_condition(DiagramTranslation *translation, const char *text, Span span)
{
    const CTranslation c = {translation, span};
    return as_condition(&c, translate_text(&c, text), false).node;
}

ExprNode *translate_c_integer(DiagramTranslation *translation, const char *text, Span span)
{
    const CTranslation c = {translation, span};
    const CValue value = translate_text(&c, text);
    return value.kind == C_INT ? value.node : NULL;
}

/* Reads "=", "+=", "++" and so on, and returns the value's text; or NULL. */
static const char *read_assignment(const char *text, Operator *op)
{
    if (strcmp(text, "++") == 0 || strcmp(text, "--") == 0) {
        *op = *text == '+' ? OPERATOR_ADD : OPERATOR_SUBTRACT;
        return "1";
    }
    for (*op = OPERATOR_MULTIPLY; *op <= OPERATOR_BIT_OR; ++*op) {
        const char *sign = operator_spelling(*op);
        const bool compares = *op >= OPERATOR_LESS && *op <= OPERATOR_NOT_EQUAL;
        if (!compares && strncmp(text, sign, strlen(sign)) == 0 && text[strlen(sign)] == '=') {
            return text + strlen(sign) + 1;
        }
    }
    *op = OPERATOR_NONE;
    return text[0] == '=' && text[1] != '=' ? text + 1 : NULL;
}

StatementNode *translate_c_assignment(DiagramTranslation *translation, const char *text, Span span)
{
    const CTranslation c = {translation, span};
    if (phrase_after(text, "++") || phrase_after(text, "--")) {
        text = arena_printf(translation->arena, "%s%.2s", phrase_skip_blanks(text + 2), text);
    }
    DiagramVariable *variable = NULL;
    Operator op = OPERATOR_NONE;
    const char *rest = read_variable(translation, text, &variable);
    rest = rest ? read_assignment(phrase_skip_blanks(rest), &op) : NULL;
    CValue value = rest && variable->kind != C_OTHER ? translate_text(&c, rest) : untranslatable;
    /* The variable wraps, so these operators need no conversion of their own. */
    const bool is_modular = op == OPERATOR_ADD || op == OPERATOR_SUBTRACT ||
                            (op >= OPERATOR_BIT_AND && op <= OPERATOR_BIT_OR);
    if (op != OPERATOR_NONE && value.node && (!is_modular || variable->kind == C_BOOL)) {
        value = apply(&c, op, value_of(&c, variable), value);
        op = OPERATOR_NONE;
    }
    if (!value.node) {
        return NULL;
    }
    mark_written(variable);
    StatementNode *statement =
        build_statement(translation->builder, NODE_ASSIGN, variable->item->name.text, span);
    statement->op = op;
    statement->value =
        variable->kind == C_BOOL ? as_condition(&c, value, false).node : as_number(&c, value).node;
    return statement;
}
