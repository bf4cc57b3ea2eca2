/* UTF-8, and how wide a character is on a terminal. Nothing here depends on the locale. */
#ifndef FSMC_BASE_UNICODE_H
#define FSMC_BASE_UNICODE_H

#include "base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

enum { LONGEST_CHARACTER = 4 }; /* in bytes */

/* Reads one character from at most `length` bytes. Returns how many it took, or 0 if they are not
 * well-formed UTF-8. */
size_t utf8_decode(const char *text, size_t length, uint32_t *character);
void utf8_encode(Buffer *buffer, uint32_t character);

typedef enum Conversion { CONVERSION_WHOLE, CONVERSION_CUT_SHORT, CONVERSION_UNKNOWN } Conversion;

/* Adds the bytes to `text` as UTF-8, up to the first that is not in the encoding. */
Conversion utf8_convert(Buffer *text, const char *encoding, const char *bytes, size_t length);

static inline bool utf8_is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0U) == 0x80U;
}

/* The cells that a character takes after `cells_before` others on its line: 0, 1 or 2, or for a tab
 * as many as reach the next multiple of 8. */
unsigned character_cells(uint32_t character, unsigned cells_before);

#endif
