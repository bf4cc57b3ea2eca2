/* Guards and actions. Each is cut into the smallest parts that mean something alone, so that
 * "ready" and "!ready" ask one query. A part that is not translated becomes a function, which has
 * the part as its body if that is C, and is a stand-in otherwise. */
#include "import/diagram/translation.h"

#include "syntax/number.h"

/* A guard or an action that is deeper or longer than these stays whole. */
enum { CODE_DEPTH_LIMIT = 8, TERM_LIMIT = 16, ARGUMENT_LIMIT = 8, FUNCTION_WORDS = 6 };

typedef struct CodeStatement CodeStatement;
typedef VECTOR(CodeStatement) CodeBlock;

/* A simple statement, or with `is_if` the condition of one that chooses between two blocks. */
struct CodeStatement {
    const char *text;
    bool is_if;
    CodeBlock then;
    CodeBlock otherwise;
};

static bool is_prose(const char *text)
{
    for (const char *at = text; *at; at = phrase_step(at)) {
        if (at > text && phrase_is_blank(*at) && phrase_is_word_character(at[-1]) &&
            phrase_is_word_character(at[1])) {
            return true;
        }
    }
    return false;
}

static const char *function_hint(Arena *arena, const char *text, const char *type)
{
    if (phrase_is_name(text)) {
        return text;
    }
    const char *words = phrase_words(arena, text, FUNCTION_WORDS);
    const char *assignment = type ? NULL : phrase_find(text, " = ");
    words = is_prose(text) ? phrase_lower(arena, words) : words;
    if (!*words || (*words >= '0' && *words <= '9')) {
        return arena_printf(arena, "%s %s", type ? "is" : "action", words);
    }
    return assignment && !is_prose(text) ? arena_printf(arena, "set %s", words) : words;
}

/* Declares a function the first time that `key` is seen, and then sets *added to its item. */
static const char *declare_once(DiagramTranslation *translation, const char *type, const char *hint,
                                const char *key, Span span, Item **added)
{
    const ItemList *items = &translation->stand_ins.items;
    const size_t before = items->count;
    const char *name = stand_in_declare_once(&translation->stand_ins, type, hint, key, span);
    *added = items->count > before ? items->items[before] : NULL;
    return name;
}

static const char *body_of(Arena *arena, const char *code, const char *type)
{
    if (type) {
        return arena_printf(arena, " return %s; ", phrase_squeeze(arena, code));
    }
    const char *end = phrase_ends_with(code, ";") || phrase_ends_with(code, "}") ? "" : ";";
    const PhraseList lines = phrase_lines(arena, code);
    if (lines.count == 1) {
        return arena_printf(arena, " %s%s ", code, end);
    }
    Buffer body = {0};
    int depth = 0;
    for (size_t i = 0; i < lines.count; i++) {
        const int level = depth - (*lines.items[i] == '}');
        const int indent = level > 0 && level < CODE_DEPTH_LIMIT ? level : 0;
        buffer_printf(&body, "\n%*s%s", 4 * (2 + indent), "", lines.items[i]);
        depth += phrase_open_brackets(lines.items[i]);
    }
    buffer_printf(&body, "%s\n    ", end);
    return buffer_finish(&body, arena);
}

/* The name of the query of that type, or for NULL the action, that stands for the text. */
static const char *function_for(DiagramTranslation *translation, const char *type, const char *text,
                                Span span)
{
    Arena *arena = translation->arena;
    const char *code = respell_variables(translation, text, "self->", !type);
    const bool has_body = translation->keeps_c && code && !strstr(code, "%}");
    const char *key = has_body || strchr(text, ';') ? text : phrase_squeeze(arena, text);
    if (!has_body && phrase_call_arguments(key) && phrase_ends_with(key, "()")) {
        key = phrase_between(arena, key, strchr(key, '('));
    }
    const char *bare = respell_variables(translation, key, "", false);
    Item *item = NULL;
    const char *name = declare_once(
        translation, type, function_hint(arena, bare ? bare : key, type), key, span, &item);
    if (item && (has_body || strcmp(name, key) == 0)) {
        item->doc = NULL;
    }
    if (item && has_body) {
        item->code = (Code){body_of(arena, code, type), span};
        builder_spend(translation->builder, strlen(item->code.text), span);
    } else if (item && translation->statesmith && !phrase_is_name(key)) {
        report_loss(translation->diagnostics, "stand-in", span,
                    "this code is not carried over; the %s '%s' stands in for it",
                    type ? "query" : "action", name);
    }
    return name;
}

ExprNode *call_query(DiagramTranslation *translation, const char *hint, const char *doc, Span span)
{
    return build_call(translation->builder,
                      stand_in_declare(&translation->stand_ins, "bool", hint, doc, span), span);
}

ExprNode *translate_time(DiagramTranslation *translation, const char *text, Span span)
{
    const int64_t microseconds = label_duration(text);
    if (microseconds == 0) {
        return build_call(translation->builder, function_for(translation, "time", text, span),
                          span);
    }
    translation->needs_microseconds |= microseconds % DEFAULT_CLOCK_US != 0;
    ExprNode *node = build_expression(translation->builder, NODE_DURATION, span);
    node->integer = microseconds;
    node->spelling = number_spell_duration(translation->arena, microseconds);
    return node;
}

/* The operands of a logical operator, or nothing if the text does not come apart there. */
static PhraseList split_terms(Arena *arena, const char *text, const char *sign)
{
    const PhraseList terms = phrase_split(arena, text, sign);
    bool fits = terms.count > 1 && terms.count <= TERM_LIMIT && !phrase_find(text, "?") &&
                !phrase_find(text, ",");
    for (size_t i = 0; i < terms.count; i++) {
        fits &= *terms.items[i] != '\0';
    }
    return fits ? terms : (PhraseList){0};
}

/* What a leading "!" applies to, if that is all the rest; otherwise NULL. */
static const char *negated_part(const char *text)
{
    const char *rest = phrase_after(text, "!");
    for (const char *at = rest; at && *at; at = phrase_step(at)) {
        if (strchr("=<>+*/%&|^?,", *at) || (at[0] == '-' && at[1] != '>')) {
            return NULL;
        }
        at += at[0] == '-';
    }
    return rest && *rest ? rest : NULL;
}

static ExprNode *translate_condition(DiagramTranslation *translation, const char *text, Span span,
                                     unsigned depth)
{
    static const Operator logical[] = {OPERATOR_OR, OPERATOR_AND};
    TreeBuilder *builder = translation->builder;
    ExprNode *node =
        translation->statesmith ? translate_c_condition(translation, text, span) : NULL;
    if (!node && depth < CODE_DEPTH_LIMIT && builder_has_room(builder, span)) {
        const char *inside = phrase_inside(translation->arena, text, '(');
        if (inside && *inside) {
            return translate_condition(translation, inside, span, depth + 1);
        }
        for (size_t i = 0; i < COUNT_OF(logical) && !node; i++) {
            const PhraseList terms =
                split_terms(translation->arena, text, operator_spelling(logical[i]));
            for (size_t j = 0; j < terms.count; j++) {
                ExprNode *term = translate_condition(translation, terms.items[j], span, depth + 1);
                node = node ? build_operation(builder, logical[i], node, term) : term;
            }
        }
        if (!node && negated_part(text)) {
            node = translate_condition(translation, negated_part(text), span, depth + 1);
            node = build_operation(builder, OPERATOR_NOT, node, NULL);
        }
    }
    return node ? node : build_call(builder, function_for(translation, "bool", text, span), span);
}

ExprNode *translate_guard(DiagramTranslation *translation, const char *text, Span span)
{
    return translate_condition(translation, text, span, 0);
}

/* Whether a statement of C can be a function by itself: it declares nothing and jumps nowhere. */
static bool stands_alone(const char *text)
{
    static const char *const keywords[] = {"for",  "while",    "do",   "switch", "return",
                                           "goto", "continue", "else", "break",  "if"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (phrase_after_word(text, keywords[i])) {
            return false;
        }
    }
    const char *next = phrase_skip_blanks(text + name_word_length(text));
    return *text != '#' && *text != '{' && (next == text || !phrase_is_word_character(*next)) &&
           (next == text || *next != '*' || next[1] == '=');
}

/* Statements also end with their lines in prose, and in languages that need no semicolon. */
static const char *statement_end(DiagramTranslation *translation, const char *text, bool by_lines)
{
    const char *call_end = text + name_word_length(text);
    call_end = call_end > text && *call_end == '(' ? phrase_step(call_end) : NULL;
    const char *at = text;
    while (*at && *at != ';') {
        const bool follows_call = at == call_end && !translation->keeps_c;
        if ((*at == '\n' && (by_lines || follows_call)) || (*at == ',' && follows_call)) {
            break;
        }
        const bool is_block = *at == '{' && !translation->statesmith;
        at = phrase_step(at);
        if (is_block && !phrase_after_word(phrase_skip_blanks(at), "else")) {
            break;
        }
    }
    return at;
}

typedef struct CodeParser {
    DiagramTranslation *translation;
    bool by_lines;
    bool failed;
} CodeParser;

static void parse_block(CodeParser *parser, const char *text, unsigned depth, CodeBlock *block);

/* Adds the statement that the text begins with, and returns what follows it. */
static const char *parse_statement(CodeParser *parser, const char *text, unsigned depth,
                                   CodeBlock *block)
{
    Arena *arena = parser->translation->arena;
    const bool is_c_like = parser->translation->statesmith != NULL;
    const char *condition = is_c_like ? phrase_after_word(text, "if") : NULL;
    parser->failed |= depth > CODE_DEPTH_LIMIT;
    if (parser->failed) {
        return "";
    }
    if (is_c_like && *text == '{') {
        const char *end = phrase_step(text);
        const char *inside = phrase_inside(arena, phrase_between(arena, text, end), '{');
        parser->failed = !inside;
        parse_block(parser, inside ? inside : "", depth + 1, block);
        return phrase_skip_blanks(end);
    }
    if (condition && *condition == '(') {
        const char *end = phrase_step(condition);
        CodeStatement choice = {.text = phrase_between(arena, condition, end), .is_if = true};
        text = parse_statement(parser, phrase_skip_blanks(end), depth + 1, &choice.then);
        const char *otherwise = phrase_after_word(text, "else");
        text = otherwise ? parse_statement(parser, otherwise, depth + 1, &choice.otherwise) : text;
        PUSH(arena, *block, choice);
        return text;
    }
    const char *end = statement_end(parser->translation, text, parser->by_lines);
    const CodeStatement simple = {.text = phrase_between(arena, text, end)};
    if (*simple.text) {
        parser->failed |= is_c_like && !stands_alone(simple.text);
        PUSH(arena, *block, simple);
    }
    return phrase_skip_blanks(end + (*end == ';' || *end == ','));
}

static void parse_block(CodeParser *parser, const char *text, unsigned depth, CodeBlock *block)
{
    TreeBuilder *builder = parser->translation->builder;
    for (text = phrase_skip_blanks(text); *text && !parser->failed; builder->parts++) {
        text = parse_statement(parser, text, depth, block);
        parser->failed |= !builder_has_room(builder, parser->translation->diagram->root->span);
    }
}

/* A call whose arguments are all integers is an action with parameters, as in "beep(440)". */
static StatementNode *translate_call(DiagramTranslation *translation, const char *text, Span span)
{
    Arena *arena = translation->arena;
    const char *opening = translation->keeps_c ? NULL : phrase_call_arguments(text);
    const char *inside = opening ? phrase_inside(arena, opening, '(') : NULL;
    const PhraseList texts = inside && *inside ? phrase_split(arena, inside, ",") : (PhraseList){0};
    ExprNodeList arguments = {0};
    for (size_t i = 0; i < texts.count && i < ARGUMENT_LIMIT; i++) {
        ExprNode *argument = translate_c_integer(translation, texts.items[i], span);
        if (argument) {
            PUSH(arena, arguments, argument);
        }
    }
    if (texts.count == 0 || arguments.count < texts.count) {
        return NULL;
    }
    const char *callee = phrase_between(arena, text, opening);
    Item *item = NULL;
    const char *name = declare_once(
        translation, NULL, callee, arena_printf(arena, "%s/%zu", callee, texts.count), span, &item);
    for (size_t i = 0; item && i < texts.count; i++) {
        const char *parameter = texts.count > 1 ? arena_printf(arena, "value%zu", i + 1) : "value";
        PUSH(arena, item->slots,
             ((SlotNode){.name = {parameter, span}, .type = {"i32", span}, .span = span}));
        item->doc = strcmp(name, callee) != 0 ? callee : NULL;
    }
    StatementNode *call = build_statement(translation->builder, NODE_ACTION, name, span);
    call->arguments = arguments;
    return call;
}

static StatementNode *translate_simple(DiagramTranslation *translation, const char *text, Span span)
{
    StatementNode *statement =
        translation->statesmith ? translate_c_assignment(translation, text, span) : NULL;
    statement = statement ? statement : translate_call(translation, text, span);
    return statement ? statement
                     : build_statement(translation->builder, NODE_ACTION,
                                       function_for(translation, NULL, text, span), span);
}

static void translate_block(DiagramTranslation *translation, CodeBlock code, Span span,
                            BlockNode *block)
{
    for (size_t i = 0; i < code.count && builder_has_room(translation->builder, span); i++) {
        const CodeStatement *part = &code.items[i];
        StatementNode *statement = NULL;
        if (part->is_if) {
            statement = build_statement(translation->builder, NODE_IF, NULL, span);
            statement->value = translate_guard(translation, part->text, span);
            translate_block(translation, part->then, span, &statement->then);
            translate_block(translation, part->otherwise, span, &statement->otherwise);
        } else {
            statement = translate_simple(translation, part->text, span);
        }
        PUSH(translation->arena, block->statements, statement);
    }
}

void translate_action(DiagramTranslation *translation, const char *text, Span span,
                      BlockNode *block)
{
    CodeParser parser = {.translation = translation,
                         .by_lines = translation->statesmith && !strchr(text, ';')};
    CodeBlock code = {0};
    parse_block(&parser, text, 0, &code);
    if (parser.failed) {
        code = (CodeBlock){0};
        PUSH(translation->arena, code, ((CodeStatement){.text = text}));
    }
    translate_block(translation, code, span, block);
}
