/* One pass from left to right, so that what an entity gives is never read as markup. */
#include "import/common/markup.h"

#include "base/unicode.h"
#include "import/common/names.h"
#include "import/common/phrase.h"

#include <utf8proc.h>

/* How far to look for the end of a tag or of emphasis, which keeps the pass linear. */
enum { LOOKAHEAD = 400, WORD_SIZE = 16 };

typedef struct MarkupReader {
    Markup markup;
    const char *start;
    const char *closer; /* the doubled sign that ends the emphasis we are in, or NULL */
    Buffer text;
} MarkupReader;

/* Invisible characters are dropped, but for the two joiners that emoji and some scripts need. */
static void add_character(MarkupReader *reader, unsigned long code)
{
    if (code > INT32_MAX || !utf8proc_codepoint_valid((utf8proc_int32_t)code)) {
        code = 0xFFFD;
    }
    const utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)code);
    if (code == '\n' || category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP) {
        buffer_add_char(&reader->text, '\n');
    } else if (category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_CC) {
        buffer_add_char(&reader->text, ' ');
    } else if (category != UTF8PROC_CATEGORY_CF || code == 0x200C || code == 0x200D) {
        utf8_encode(&reader->text, (uint32_t)code);
    }
}

/* Copies the word at `text`, if it is short enough to be a tag's or an entity's name. */
static size_t read_word(const char *text, char word[WORD_SIZE])
{
    size_t length = 0;
    for (; length < WORD_SIZE - 1 && phrase_is_word_character(text[length]); length++) {
        word[length] = text[length];
    }
    word[length] = '\0';
    return length;
}

static unsigned long named_entity(const char *name)
{
    static const struct {
        const char *name;
        unsigned long code;
    } entities[] = {
        {"amp", '&'},     {"lt", '<'},       {"gt", '>'},       {"quot", '"'},
        {"apos", '\''},   {"nbsp", ' '},     {"ensp", ' '},     {"emsp", ' '},
        {"ast", '*'},     {"num", '#'},      {"colon", ':'},    {"semi", ';'},
        {"comma", ','},   {"excl", '!'},     {"equals", '='},   {"plus", '+'},
        {"sol", '/'},     {"bsol", '\\'},    {"vert", '|'},     {"percnt", '%'},
        {"lpar", '('},    {"rpar", ')'},     {"lbrack", '['},   {"rbrack", ']'},
        {"lsqb", '['},    {"rsqb", ']'},     {"lbrace", '{'},   {"rbrace", '}'},
        {"le", 0x2264},   {"ge", 0x2265},    {"ne", 0x2260},    {"rarr", 0x2192},
        {"larr", 0x2190}, {"ndash", 0x2013}, {"mdash", 0x2014}, {"hellip", 0x2026},
        {"deg", 0xB0},    {"micro", 0xB5},   {"laquo", 0xAB},   {"raquo", 0xBB},
    };
    for (size_t i = 0; i < COUNT_OF(entities); i++) {
        if (strcmp(name, entities[i].name) == 0) {
            return entities[i].code;
        }
    }
    return 0;
}

/* Each of these reads one piece of markup and returns its end, or NULL if there is none at `at`. */

static const char *read_entity(MarkupReader *reader, const char *at)
{
    if (*at != '&' && (*at != '#' || reader->markup != MARKUP_MERMAID)) {
        return NULL;
    }
    const char *name = at + 1 + (at[0] == '&' && at[1] == '#');
    char word[WORD_SIZE];
    const size_t length = read_word(name, word);
    unsigned long code = named_entity(word);
    if (!code && name[-1] == '#') {
        const bool is_hexadecimal = *word == 'x' || *word == 'X';
        char *end = NULL;
        code = strtoul(word + is_hexadecimal, &end, is_hexadecimal ? 16 : 10);
        code = *end ? 0 : code;
    }
    if (!code || name[length] != ';') {
        return NULL;
    }
    add_character(reader, code);
    return name + length + 1;
}

static const char *tag_end(const MarkupReader *reader, const char *at)
{
    if (reader->markup == MARKUP_HTML) {
        return at + 1 + strcspn(at + 1, "<>");
    }
    size_t length = 1;
    while (length < LOOKAHEAD && at[length] && !strchr("<>\n", at[length])) {
        length++;
    }
    return at + length;
}

/* Outside HTML, "a <b && c> d" is a comparison, so only known tags in their known forms count. */
static bool is_tag(const MarkupReader *reader, const char *name, char next)
{
    if (reader->markup == MARKUP_HTML) {
        return *name != '\0';
    }
    if (phrase_is(name, "font|span|div|img|br|color|size|back")) {
        return strchr(">/ :", next) != NULL;
    }
    return strchr(">/:", next) &&
           phrase_is(name, "b|i|u|s|w|p|hr|em|del|sub|sup|code|plain|small|strike|strong|center");
}

static const char *read_tag(MarkupReader *reader, const char *at)
{
    const char *end = *at == '<' ? tag_end(reader, at) : at;
    if (*at != '<' || *end != '>') {
        return NULL;
    }
    if (reader->markup == MARKUP_CREOLE && strncmp(at, "<U+", 3) == 0) {
        add_character(reader, strtoul(at + 3, NULL, 16));
        return end + 1;
    }
    const char *name = at + 1 + (at[1] == '/');
    char word[WORD_SIZE];
    const size_t length = read_word(name, word);
    const bool is_icon = reader->markup == MARKUP_CREOLE && (*name == '&' || *name == '$');
    if (!is_icon && !is_tag(reader, word, name[length])) {
        return NULL;
    }
    const Buffer *text = &reader->text;
    const bool is_in_line = text->length > 0 && text->bytes[text->length - 1] != '\n';
    if (phrase_is(word, "br") || (is_in_line && phrase_is(word, "div|p|hr|li|tr|pre|h1|h2|h3"))) {
        add_character(reader, '\n');
    }
    return end + 1;
}

static const char *read_escape(MarkupReader *reader, const char *at)
{
    const bool is_creole = reader->markup == MARKUP_CREOLE;
    if (is_creole && at[0] == '~' && at[1] && strchr("*/_-\"~[<#", at[1])) {
        add_character(reader, (unsigned char)at[1]);
        return at + 2;
    }
    if (at[0] != '\\' || !at[1] || !strchr(is_creole ? "nlrt\\\n" : "n", at[1])) {
        return NULL;
    }
    if (at[1] != '\n') {
        add_character(reader, at[1] == '\\' ? '\\' : at[1] == 't' ? ' ' : '\n');
    }
    return at + 2;
}

/* Emphasis opens before a word and closes after one, unlike "i--" or "http://". */
static const char *read_emphasis(MarkupReader *reader, const char *at)
{
    if (at == reader->closer) {
        reader->closer = NULL;
        return at + 2;
    }
    const char *signs = reader->markup == MARKUP_CREOLE ? "*/_-\"~" : "*";
    const bool opens = !reader->closer && strchr(signs, at[0]) && at[1] == at[0] && at[2] &&
                       !phrase_is_blank(at[2]) && !strchr(",;)", at[2]) &&
                       (at == reader->start || !strchr(":/", at[-1])) &&
                       (at == reader->start || at[0] == '*' || !phrase_is_word_character(at[-1]));
    for (size_t i = 3; opens && i < LOOKAHEAD && at[i] && at[i] != '\n' && at[i] != ';'; i++) {
        if (at[i] == at[0] && at[i + 1] == at[0] && !phrase_is_blank(at[i - 1])) {
            reader->closer = at + i;
            return at + 2;
        }
    }
    return NULL;
}

static const char *read_markup(MarkupReader *reader, const char *at)
{
    if (reader->closer && reader->closer < at) {
        reader->closer = NULL;
    }
    const char *end = read_entity(reader, at);
    end = end ? end : read_tag(reader, at);
    if (!end && reader->markup != MARKUP_HTML) {
        end = read_escape(reader, at);
        end = end ? end : read_emphasis(reader, at);
    }
    return end;
}

const char *markup_strip(Arena *arena, const char *text, Markup markup)
{
    MarkupReader reader = {.markup = markup, .start = text};
    for (const char *end = text + strlen(text); text < end;) {
        const char *next = markup == MARKUP_NONE ? NULL : read_markup(&reader, text);
        if (!next) {
            uint32_t character = 0;
            const size_t size = utf8_decode(text, (size_t)(end - text), &character);
            add_character(&reader, size ? character : 0xFFFD);
            next = text + (size ? size : 1);
        }
        text = next;
    }
    const char *plain = phrase_trim(arena, buffer_text(&reader.text));
    buffer_free(&reader.text);
    return plain;
}
