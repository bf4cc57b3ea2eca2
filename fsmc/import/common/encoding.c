/* Converts XML to UTF-8 before it is parsed, so that the parser's offsets are places in a Source.
 * UTF-8 and UTF-16 need no help here: their bytes say what they are, and outrank a declaration. */
#include "import/common/xml.h"

#include "base/unicode.h"

#include <ctype.h>
#include <string.h>

enum { DECLARATION_LIMIT = 256 };

/* NULL unless the file opens with an ASCII declaration that names an encoding. */
static const char *declared_encoding(Arena *arena, const char *bytes, size_t length)
{
    char head[DECLARATION_LIMIT + 1] = {0};
    memcpy(head, bytes, length < DECLARATION_LIMIT ? length : DECLARATION_LIMIT);
    char *end = strstr(head, "?>");
    if (strncmp(head, "<?xml", strlen("<?xml")) != 0 || !end) {
        return NULL;
    }
    *end = '\0';
    const char *keyword = strstr(head, "encoding");
    const char *quote = keyword ? strpbrk(keyword, "\"'") : NULL;
    if (!quote) {
        return NULL;
    }
    size_t size = strspn(quote + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
                                    "0123456789._-");
    return size ? arena_copy_text(arena, quote + 1, size) : NULL;
}

static bool is_unicode(const char *encoding)
{
    return toupper(encoding[0]) == 'U' && toupper(encoding[1]) == 'T' &&
           toupper(encoding[2]) == 'F';
}

Source *xml_decode(Arena *arena, Diagnostics *diagnostics, const char *path, const char *bytes,
                   size_t length)
{
    const char *encoding = declared_encoding(arena, bytes, length);
    if (!encoding || is_unicode(encoding)) {
        return source_from_bytes(arena, diagnostics, path, bytes, length);
    }

    Buffer text = {0};
    Conversion conversion = utf8_convert(&text, encoding, bytes, length);
    if (conversion == CONVERSION_UNKNOWN) {
        report_error(diagnostics, source_start(arena, path),
                     "this file declares the unknown encoding '%s'; save it as UTF-8", encoding);
        return NULL;
    }
    Source *source = source_from_bytes(arena, diagnostics, path, buffer_text(&text), text.length);
    buffer_free(&text);
    if (conversion == CONVERSION_WHOLE || !source) {
        return source;
    }
    Span end = {source, (uint32_t)source->length, (uint32_t)source->length};
    report_error(diagnostics, end, "the next byte is not in the declared encoding, %s", encoding);
    return NULL;
}
