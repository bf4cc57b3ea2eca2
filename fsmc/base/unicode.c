/* Thin layers over utf8proc and iconv. */
#include "base/unicode.h"

#include <iconv.h>
#include <utf8proc.h>

enum { TAB_STOP = 8, LONGEST_CHARACTER = 4 };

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

Conversion utf8_convert(Buffer *text, const char *encoding, const char *bytes, size_t length)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return CONVERSION_UNKNOWN;
    }
    Arena scratch = {0};
    char *input = arena_copy_text(&scratch, bytes, length);
    char *start = arena_allocate(&scratch, length + 1, LONGEST_CHARACTER);
    char *end = start;
    size_t room = (length + 1) * LONGEST_CHARACTER;
    (void)iconv(converter, &input, &length, &end, &room);
    (void)iconv_close(converter);
    buffer_add_bytes(text, start, (size_t)(end - start));
    arena_free(&scratch);
    return length == 0 ? CONVERSION_WHOLE : CONVERSION_CUT_SHORT;
}
