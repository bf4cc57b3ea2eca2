/* Other encodings, through iconv. */
#include "base/unicode.h"

#include <iconv.h>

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
