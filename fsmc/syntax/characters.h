/* Names the characters that arrive by pasting from a document, many of which look just like the
 * ASCII that was meant, or like nothing at all. */
#ifndef FSMC_SYNTAX_CHARACTERS_H
#define FSMC_SYNTAX_CHARACTERS_H

#include "syntax/token.h"

typedef struct Character {
    size_t length;        /* in bytes */
    char description[80]; /* such as "non-breaking space (U+00A0)" */
    TokenKind meant;      /* what it looks like, or TOKEN_END */
    bool is_blank;
} Character;

/* The first character of UTF-8 text. */
Character character_read(const char *text);

#endif
