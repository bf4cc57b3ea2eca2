#include "import/common/base64.h"

#include "base/buffer.h"

#include <ctype.h>
#include <stdbool.h>

#define ALPHABET "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
#define BLANKS " \t\r\n"

/* No word is as long as a row of base64, and no name or hash is as long as a blob. */
enum { SHORTEST_ROW = 40, SHORTEST_BLOB = 160 };

/* Blanks, and the character references that some writers of XML give for a line's end. */
static size_t gap_length(const char *text)
{
    size_t length = strspn(text, BLANKS);
    while (text[length] == '&' && text[length + 1] == '#') {
        const size_t digits = strspn(text + length + 2, "x013ADad");
        if (text[length + 2 + digits] != ';') {
            break;
        }
        length += digits + strlen("&#;");
        length += strspn(text + length, BLANKS);
    }
    return length;
}

/* The length of the rows that begin here, and in `characters` how much of that is base64. */
static size_t run_length(const char *text, size_t *characters)
{
    size_t end = strspn(text, ALPHABET);
    *characters = end;
    for (size_t row = end; row >= SHORTEST_ROW && text[end] != '=';) {
        const char *next = text + end + gap_length(text + end);
        row = strspn(next, ALPHABET);
        /* A short row can only be the last, and no further word follows it on its line. */
        const char *after = next + row + strspn(next + row, " \t");
        const bool is_last = next[row] == '=' || strchr("\r\n<]\"'", *after);
        if (row == 0 || (row < SHORTEST_ROW && !is_last)) {
            break;
        }
        end = (size_t)(next - text) + row;
        *characters += row;
    }
    return end + strspn(text + end, "=");
}

/* A long sum such as a+b+c is written in the same alphabet, but has no two capitals together. */
static bool looks_encoded(const char *text, size_t length)
{
    for (size_t i = 1; i < length; i++) {
        if (isupper((unsigned char)text[i - 1]) && isupper((unsigned char)text[i])) {
            return true;
        }
    }
    return false;
}

const char *base64_elide(Arena *arena, const char *text)
{
    if (strlen(text) < SHORTEST_BLOB) {
        return text;
    }
    Buffer kept = {0};
    bool has_more = false;
    for (const char *at = text; *at;) {
        size_t characters = 0;
        size_t length = run_length(at, &characters);
        length += length == 0;
        if (characters >= SHORTEST_BLOB && looks_encoded(at, length)) {
            buffer_add(&kept, "…");
        } else {
            buffer_add_bytes(&kept, at, length);
            has_more |= !strchr(BLANKS, *at);
        }
        at += length;
    }
    const char *result = buffer_finish(&kept, arena);
    return has_more ? result : "";
}

void base64_decode(Buffer *bytes, const char *text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned bits = 0;
    unsigned count = 0;
    for (; *text; text++) {
        const char *digit = strchr(digits, *text);
        if (digit) {
            bits = bits << 6U | (unsigned)(digit - digits);
            count += 6;
        }
        if (count >= 8) {
            count -= 8;
            buffer_add_char(bytes, (char)(bits >> count));
        }
    }
}
