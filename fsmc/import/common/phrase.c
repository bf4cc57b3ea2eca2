#include "import/common/phrase.h"

#include "base/buffer.h"
#include "import/common/names.h"

#include <ctype.h>
#include <strings.h>
#include <utf8proc.h>

/* A name is made from at most this many bytes of text, and ends with the word that passes the
 * second limit. */
enum { NAMED_TEXT_LIMIT = 256, NAME_LENGTH_LIMIT = 48 };

bool phrase_is_blank(char character)
{
    return character && strchr(PHRASE_BLANKS, character);
}

bool phrase_is_word_character(char character)
{
    return character == '_' || (character > 0 && isalnum((unsigned char)character));
}

const char *phrase_skip_blanks(const char *text)
{
    return text + strspn(text, PHRASE_BLANKS);
}

const char *phrase_between(Arena *arena, const char *start, const char *end)
{
    while (start < end && phrase_is_blank(*start)) {
        start++;
    }
    while (start < end && phrase_is_blank(end[-1])) {
        end--;
    }
    return arena_copy_text(arena, start, (size_t)(end - start));
}

const char *phrase_trim(Arena *arena, const char *text)
{
    return phrase_between(arena, text, text + strlen(text));
}

const char *phrase_squeeze(Arena *arena, const char *text)
{
    Buffer line = {0};
    for (text = phrase_skip_blanks(text); *text;) {
        const size_t length = strcspn(text, PHRASE_BLANKS);
        buffer_add(&line, line.length ? " " : "");
        buffer_add_bytes(&line, text, length);
        text = phrase_skip_blanks(text + length);
    }
    return buffer_finish(&line, arena);
}

const char *phrase_lower(Arena *arena, const char *text)
{
    char *lower = arena_copy_text(arena, text, strlen(text));
    for (char *at = lower; *at; at++) {
        if (*at >= 'A' && *at <= 'Z') {
            *at = (char)(*at - 'A' + 'a');
        }
    }
    return lower;
}

const char *phrase_wrap(Arena *arena, const char *text, size_t width)
{
    char *wrapped = arena_copy_text(arena, text, strlen(text));
    const char *line = wrapped;
    char *space = NULL;
    for (char *at = wrapped; *at; at++) {
        if (*at == '\n') {
            line = at + 1;
            space = NULL;
        } else if (*at == ' ') {
            space = at;
        } else if (space && (size_t)(at - line) >= width) {
            *space = '\n';
            line = space + 1;
            space = NULL;
        }
    }
    return wrapped;
}

const char *phrase_join(Arena *arena, PhraseList list, const char *separator)
{
    Buffer text = {0};
    for (size_t i = 0; i < list.count; i++) {
        buffer_printf(&text, "%s%s", i > 0 ? separator : "", list.items[i]);
    }
    return list.count > 0 ? buffer_finish(&text, arena) : NULL;
}

const char *phrase_after(const char *text, const char *prefix)
{
    const size_t length = strlen(prefix);
    return strncasecmp(text, prefix, length) == 0 ? phrase_skip_blanks(text + length) : NULL;
}

const char *phrase_after_word(const char *text, const char *word)
{
    const char *rest = phrase_after(text, word);
    return rest && !phrase_is_word_character(text[strlen(word)]) ? rest : NULL;
}

bool phrase_ends_with(const char *text, const char *suffix)
{
    const size_t length = strlen(text);
    return length >= strlen(suffix) && strcasecmp(text + length - strlen(suffix), suffix) == 0;
}

bool phrase_is(const char *text, const char *choices)
{
    while (*choices) {
        const size_t length = strcspn(choices, "|");
        if (strncasecmp(text, choices, length) == 0 && !text[length]) {
            return true;
        }
        choices += length + (choices[length] != '\0');
    }
    return false;
}

bool phrase_is_name(const char *text)
{
    return *text && !isdigit((unsigned char)*text) && !text[name_word_length(text)];
}

const char *phrase_call_arguments(const char *text)
{
    const size_t length = name_word_length(text);
    const char *opening = text + length;
    const bool is_call = length && *opening == '(' && !*phrase_step(opening);
    return is_call && phrase_ends_with(opening, ")") ? opening : NULL;
}

/* Prose has apostrophes and inches, so a string must end on its line, and a character at once. */
static const char *step_over_quotes(const char *text)
{
    if (*text == '\'') {
        const char *last = text + 1 + (text[1] == '\\');
        return *last && last[1] == '\'' ? last + 2 : text + 1;
    }
    if (*text != '"') {
        return text + 1;
    }
    const char *at = text + 1;
    while (*at && *at != '"' && *at != '\n') {
        at += *at == '\\' && at[1] ? 2 : 1;
    }
    return *at == '"' ? at + 1 : at;
}

static int bracket_change(char character)
{
    return (character == '(' || character == '[' || character == '{') -
           (character == ')' || character == ']' || character == '}');
}

const char *phrase_step(const char *text)
{
    int depth = 0;
    while (*text) {
        depth += bracket_change(*text);
        text = step_over_quotes(text);
        if (depth <= 0) {
            break;
        }
    }
    return text;
}

int phrase_open_brackets(const char *text)
{
    int depth = 0;
    for (; *text; text = step_over_quotes(text)) {
        depth += bracket_change(*text);
    }
    return depth;
}

const char *phrase_find(const char *text, const char *needle)
{
    for (const size_t length = strlen(needle); *text; text = phrase_step(text)) {
        if (strncmp(text, needle, length) == 0) {
            return text;
        }
    }
    return NULL;
}

PhraseList phrase_split(Arena *arena, const char *text, const char *needle)
{
    PhraseList parts = {0};
    for (const char *end = NULL; (end = phrase_find(text, needle)); text = end + strlen(needle)) {
        PUSH(arena, parts, phrase_between(arena, text, end));
    }
    PUSH(arena, parts, phrase_trim(arena, text));
    return parts;
}

PhraseList phrase_lines(Arena *arena, const char *text)
{
    PhraseList lines = {0};
    for (text = phrase_skip_blanks(text); *text;) {
        const char *end = text + strcspn(text, "\n");
        PUSH(arena, lines, phrase_between(arena, text, end));
        text = phrase_skip_blanks(end);
    }
    return lines;
}

const char *phrase_inside(Arena *arena, const char *text, char opening)
{
    if (*text != opening) {
        return NULL;
    }
    const char *end = phrase_step(text);
    const bool is_closed = !*end && phrase_open_brackets(text) == 0 && bracket_change(end[-1]) < 0;
    return is_closed ? phrase_between(arena, text + 1, end - 1) : NULL;
}

const char *phrase_strip_comments(Arena *arena, const char *text, PhraseList *comments)
{
    Buffer code = {0};
    while (*text) {
        const char *next = step_over_quotes(text);
        if (text[0] != '/' || (text[1] != '/' && text[1] != '*')) {
            buffer_add_bytes(&code, text, (size_t)(next - text));
            text = next;
            continue;
        }
        const char *end = text + 2;
        while (*end && (text[1] == '/' ? *end != '\n' : strncmp(end, "*/", 2) != 0)) {
            end++;
        }
        const char *words = text + 2 + strspn(text + 2, "/*!<");
        PUSH(arena, *comments, phrase_between(arena, words < end ? words : end, end));
        buffer_add_char(&code, ' ');
        text = text[1] == '*' && *end ? end + 2 : end;
    }
    return buffer_finish(&code, arena);
}

static const char *without_accents(Arena *arena, const char *text)
{
    size_t length = strnlen(text, NAMED_TEXT_LIMIT);
    while (((unsigned char)text[length] & 0xC0U) == 0x80U) {
        length--;
    }
    utf8proc_uint8_t *plain = NULL;
    const utf8proc_ssize_t size =
        utf8proc_map((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, &plain,
                     UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK);
    const char *copy = size > 0 ? arena_copy_text(arena, (const char *)plain, (size_t)size) : "";
    free(plain);
    return copy;
}

/* The word for the operator that the text begins with, or NULL. Moves past what it read. */
static const char *read_operator(const char **text)
{
    static const char *const words[][2] = {
        {"->", NULL},   {"=>", NULL}, {"<<", "shl"}, {">>", "shr"},  {"<=", "le"},
        {">=", "ge"},   {"≤", "le"},  {"≥", "ge"},   {"==", "is"},   {"!=", "is_not"},
        {"&&", "and"},  {"||", "or"}, {"++", "up"},  {"--", "down"}, {"+=", "up"},
        {"-=", "down"}, {"<", "lt"},  {">", "gt"},   {"+", "plus"},  {" - ", "minus"},
    };
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strncmp(*text, words[i][0], strlen(words[i][0])) == 0) {
            *text += strlen(words[i][0]);
            return words[i][1];
        }
    }
    const char *at = (*text)++;
    if (*at == '\\' && at[1]) {
        ++*text;
    }
    return *at == '!' && (phrase_is_word_character(at[1]) || at[1] == '(') ? "not" : NULL;
}

const char *phrase_words(Arena *arena, const char *text, size_t most)
{
    Buffer name = {0};
    text = without_accents(arena, text);
    while (*text && most > 0 && name.length < NAME_LENGTH_LIMIT) {
        const char *word = text;
        size_t length = name_word_length(text);
        text += length;
        if (length == 0) {
            word = read_operator(&text);
            length = word ? strlen(word) : 0;
        }
        if (length > 0) {
            const bool follows_apostrophe = name.length && length <= 2 && word + length == text &&
                                            word[-1] == '\'' && phrase_is_word_character(word[-2]);
            buffer_add(&name, name.length && !follows_apostrophe ? "_" : "");
            buffer_add_bytes(&name, word, length);
            most -= !follows_apostrophe;
        }
    }
    return buffer_finish(&name, arena);
}
