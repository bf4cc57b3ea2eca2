/* The table of look-alike characters. */
#include "syntax/characters.h"

#include "base/unicode.h"
#include "syntax/grammar.h"

#include <stdio.h>
#include <string.h>

enum { BLANK = -1, NOTHING = TOKEN_END };

typedef struct LookAlike {
    uint32_t first;
    uint32_t last;
    const char *name;
    TokenKind meant; /* or BLANK */
} LookAlike;

static const LookAlike look_alikes[] = {
    {0x00A0, 0x00A0, "non-breaking space", BLANK},
    {0x00AC, 0x00AC, "not sign", TOKEN_NOT},
    {0x00AD, 0x00AD, "soft hyphen", BLANK},
    {0x00D7, 0x00D7, "multiplication sign", TOKEN_STAR},
    {0x00F7, 0x00F7, "division sign", TOKEN_SLASH},
    {0x2000, 0x200A, "typographic space", BLANK},
    {0x200B, 0x200D, "zero-width space", BLANK},
    {0x200E, 0x200F, "text direction mark", BLANK},
    {0x2010, 0x2012, "typographic hyphen", TOKEN_MINUS},
    {0x2013, 0x2013, "en dash", TOKEN_MINUS},
    {0x2014, 0x2014, "em dash", TOKEN_MINUS},
    {0x2018, 0x201E, "curly quote", NOTHING},
    {0x2025, 0x2026, "ellipsis", TOKEN_RANGE},
    {0x2028, 0x2029, "line separator", BLANK},
    {0x202A, 0x202E, "text direction mark", BLANK},
    {0x202F, 0x202F, "narrow non-breaking space", BLANK},
    {0x2060, 0x2060, "word joiner", BLANK},
    {0x2066, 0x2069, "text direction mark", BLANK},
    {0x2192, 0x2192, "arrow", TOKEN_ARROW},
    {0x21D2, 0x21D2, "arrow", TOKEN_ARROW},
    {0x2212, 0x2212, "minus sign", TOKEN_MINUS},
    {0x2227, 0x2227, "logical and", TOKEN_AND},
    {0x2228, 0x2228, "logical or", TOKEN_OR},
    {0x2260, 0x2260, "not-equal sign", TOKEN_NOT_EQUAL},
    {0x2264, 0x2264, "less-or-equal sign", TOKEN_LESS_EQUAL},
    {0x2265, 0x2265, "greater-or-equal sign", TOKEN_GREATER_EQUAL},
    {0x2794, 0x2794, "arrow", TOKEN_ARROW},
    {0x279C, 0x27A1, "arrow", TOKEN_ARROW},
    {0x27F6, 0x27F6, "arrow", TOKEN_ARROW},
    {0x3000, 0x3000, "ideographic space", BLANK},
    {0xFEFF, 0xFEFF, "byte-order mark", BLANK},
    {0xFF08, 0xFF08, "full-width parenthesis", TOKEN_OPEN_PAREN},
    {0xFF09, 0xFF09, "full-width parenthesis", TOKEN_CLOSE_PAREN},
    {0xFF0C, 0xFF0C, "full-width comma", TOKEN_COMMA},
    {0xFF1A, 0xFF1A, "full-width colon", TOKEN_COLON},
    {0xFF1B, 0xFF1B, "full-width semicolon", TOKEN_SEMICOLON},
    {0xFF1D, 0xFF1D, "full-width equals sign", TOKEN_ASSIGN},
    {0xFF5B, 0xFF5B, "full-width brace", TOKEN_OPEN_BRACE},
    {0xFF5D, 0xFF5D, "full-width brace", TOKEN_CLOSE_BRACE},
};

Character character_read(const char *text)
{
    Character character = {.meant = TOKEN_END};
    uint32_t code = 0;
    character.length = utf8_decode(text, strnlen(text, 4), &code);
    const char *name = "character";
    for (size_t i = 0; i < COUNT_OF(look_alikes); i++) {
        const LookAlike *entry = &look_alikes[i];
        if (code >= entry->first && code <= entry->last) {
            name = entry->name;
            character.is_blank = entry->meant == BLANK;
            character.meant = character.is_blank ? TOKEN_END : entry->meant;
        }
    }

    char *out = character.description;
    size_t room = sizeof character.description;
    if (code < 0x20 || (code >= 0x7F && code < 0xA0)) {
        snprintf(out, room, "control character (U+%04X)", (unsigned)code);
    } else if (code == '\'') {
        snprintf(out, room, "single quote");
    } else if (code < 0x80) {
        snprintf(out, room, "character '%c'", text[0]);
    } else if (character.is_blank) {
        snprintf(out, room, "%s (U+%04X)", name, (unsigned)code);
    } else {
        snprintf(out, room, "%s '%.*s' (U+%04X)", name, (int)character.length, text,
                 (unsigned)code);
    }
    return character;
}
