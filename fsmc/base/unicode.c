/* A thin layer over utf8proc. */
#include "base/unicode.h"

#include <utf8proc.h>

enum { TAB_STOP = 8 };

unsigned character_cells(uint32_t character, unsigned cells_before)
{
    if (character == '\t') {
        return TAB_STOP - cells_before % TAB_STOP;
    }
    /* A control character is shown as one '?'. */
    const utf8proc_int32_t code = (utf8proc_int32_t)character;
    return utf8proc_category(code) == UTF8PROC_CATEGORY_CC ? 1 : (unsigned)utf8proc_charwidth(code);
}

size_t utf8_decode(const char *text, size_t length, uint32_t *character)
{
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t size =
        utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, &code);
    if (size <= 0) {
        return 0;
    }
    *character = (uint32_t)code;
    return (size_t)size;
}

void utf8_encode(Buffer *buffer, uint32_t character)
{
    utf8proc_uint8_t bytes[LONGEST_CHARACTER];
    buffer_add_bytes(buffer, bytes,
                     (size_t)utf8proc_encode_char((utf8proc_int32_t)character, bytes));
}
