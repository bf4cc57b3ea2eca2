/* The part of ECMAScript that can be translated has C's operators and precedence, so it is respelt
 * token by token and read by the language's own parser. The document's names need not be the
 * language's, so each is written as "n" and its bytes in hexadecimal, and restored in the tree. */
#include "import/scxml/chart.h"

#include "base/buffer.h"
#include "syntax/parse.h"

#include <string.h>

/* Longer expressions go to a stand-in, which bounds the parser's work on each. */
enum { EXPRESSION_LENGTH_LIMIT = 4096 };

typedef struct Respelling {
    const char *from;
    const char *to; /* NULL if the token cannot be translated */
} Respelling;

/* Longest first, where one begins another. */
static const Respelling respellings[] = {
    {"===", "=="}, {"!==", "!="}, {">>>", NULL}, {"++", NULL}, {"--", NULL},
    {"//", NULL},  {"/*", NULL},  {"==", "=="},  {"!=", "!="}, {"<=", "<="},
    {">=", ">="},  {"&&", "&&"},  {"||", "||"},  {"<<", "<<"}, {">>", ">>"},
};

const char *ecmascript_string(ScxmlChart *chart, const char *text)
{
    if (!text || (*text != '\'' && *text != '"')) {
        return NULL;
    }
    size_t length = strcspn(text + 1, "'\"\\");
    bool plain = text[length + 1] == *text && !text[length + 2];
    return plain ? arena_copy_text(chart->arena, text + 1, length) : NULL;
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static size_t name_length(const char *text)
{
    size_t length = 0;
    while (text[length] == '$' || text[length] == '.' || (unsigned char)text[length] > 0x7f ||
           name_word_length((char[]){text[length], '\0'})) {
        length++;
    }
    return length;
}

static void add_name(Buffer *out, const char *name, size_t length)
{
    buffer_add_char(out, 'n');
    for (size_t i = 0; i < length; i++) {
        buffer_printf(out, "%02x", (unsigned char)name[i]);
    }
}

/* Each of these respells the token at `text` and returns its length, or 0 if it cannot. */

static size_t respell_number(Buffer *out, const char *text)
{
    size_t length = name_length(text);
    bool decimal = strspn(text, "0123456789.eE") == length;
    if (!decimal && !(text[0] == '0' && strchr("xXbB", text[1]))) {
        return 0;
    }
    if (decimal && strchr("eE", text[length - 1]) && (text[length] == '-' || text[length] == '+')) {
        length += 1 + strspn(text + length + 1, "0123456789");
    }
    for (size_t i = 0; i < length; i++) {
        buffer_add(out, text[i] == '.' && i == 0 ? "0" : "");
        buffer_add_char(out, text[i]);
        buffer_add(out, text[i] == '.' && !is_digit(text[i + 1]) ? "0" : "");
    }
    return length;
}

/* In('id'), or In(id) as the null data model has it. */
static size_t respell_in(Buffer *out, const char *text)
{
    const char *id = strchr(text, '(') + 1;
    id += strspn(id, XML_BLANKS);
    bool quoted = *id == '\'' || *id == '"';
    id += quoted;
    size_t length = strcspn(id, quoted ? "'\"" : XML_BLANKS ")");
    if (quoted && id[length] != id[-1]) {
        return 0;
    }
    add_name(out, "In", strlen("In"));
    buffer_add_char(out, '(');
    add_name(out, id, length);
    return (size_t)(id - text) + length + quoted;
}

static size_t respell_name(Buffer *out, const char *text, size_t length)
{
    if (length == 2 && !strncmp(text, "In", 2) && text[2 + strspn(text + 2, XML_BLANKS)] == '(') {
        return respell_in(out, text);
    }
    if ((length == 4 && !strncmp(text, "true", 4)) || (length == 5 && !strncmp(text, "false", 5))) {
        buffer_add_bytes(out, text, length);
    } else {
        add_name(out, text, length);
    }
    return length;
}

static size_t respell_token(Buffer *out, const char *text, bool *strict)
{
    if (is_digit(text[0]) || (text[0] == '.' && is_digit(text[1]))) {
        return respell_number(out, text);
    }
    size_t length = name_length(text);
    if (length) {
        return respell_name(out, text, length);
    }
    for (size_t i = 0; i < COUNT_OF(respellings); i++) {
        const Respelling *respelling = &respellings[i];
        length = strlen(respelling->from);
        if (strncmp(text, respelling->from, length) != 0) {
            continue;
        }
        if (!respelling->to) {
            return 0;
        }
        *strict |= strcmp(respelling->from, respelling->to) != 0;
        buffer_add(out, respelling->to);
        return length;
    }
    if (!strchr("+-*/%&|^!<>?:(),", *text)) {
        return 0;
    }
    buffer_add_char(out, *text);
    return 1;
}

static void restore_names(Arena *arena, ExprNode *node)
{
    if (node->path.names.count) {
        Name *name = &node->path.names.items[0];
        const char *digits = name->text + 1;
        char *text = NEW_ARRAY(arena, char, strlen(digits) / 2 + 1);
        name->text = text;
        for (; *digits; digits += 2) {
            *text++ = (char)strtoul((char[]){digits[0], digits[1], '\0'}, NULL, 16);
        }
    }
    for (size_t i = 0; i < node->operands.count; i++) {
        restore_names(arena, node->operands.items[i]);
    }
}

static ExprNode *parse_quietly(Arena *arena, const Buffer *text)
{
    Diagnostics quiet = {.arena = arena};
    const Source *source = source_from_bytes(arena, &quiet, "", buffer_text(text), text->length);
    ExprNode *node = parse_expression(arena, &quiet, (Span){source, 0, (uint32_t)source->length});
    if (quiet.errors) {
        return NULL;
    }
    restore_names(arena, node);
    return node;
}

ExprNode *ecmascript_parse(Arena *arena, const char *text, bool *strict)
{
    if (strlen(text) > EXPRESSION_LENGTH_LIMIT) {
        return NULL;
    }
    Buffer respelt = {0};
    size_t length = 1;
    for (text += strspn(text, XML_BLANKS); *text && length; text += strspn(text, XML_BLANKS)) {
        length = respell_token(&respelt, text, strict);
        buffer_add_char(&respelt, ' ');
        text += length;
    }
    ExprNode *node = length ? parse_quietly(arena, &respelt) : NULL;
    buffer_free(&respelt);
    return node;
}
