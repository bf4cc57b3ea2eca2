/* Converts XML to UTF-8 before it is parsed, so that the parser's offsets are places in a Source.
 * UTF-8 and UTF-16 need no help here: their bytes say what they are, and outrank a declaration. */
#include "import/common/xml.h"

#include "base/buffer.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <strings.h>

enum { DECLARATION_LIMIT = 256, CHUNK_SIZE = 4096 };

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

/* Stops at the first byte that is not in the encoding. */
static bool convert(iconv_t converter, char *bytes, size_t length, Buffer *text)
{
    while (length) {
        char chunk[CHUNK_SIZE];
        char *next = chunk;
        size_t room = sizeof chunk;
        bool failed =
            iconv(converter, &bytes, &length, &next, &room) == (size_t)-1 && errno != E2BIG;
        buffer_add_bytes(text, chunk, sizeof chunk - room);
        if (failed) {
            return false;
        }
    }
    return true;
}

Source *xml_decode(Arena *arena, Diagnostics *diagnostics, const char *path, const char *bytes,
                   size_t length)
{
    const char *encoding = declared_encoding(arena, bytes, length);
    if (!encoding || strncasecmp(encoding, "UTF", strlen("UTF")) == 0) {
        return source_from_bytes(arena, diagnostics, path, bytes, length);
    }

    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        report_error(diagnostics, source_start(arena, path),
                     "this file declares the unknown encoding '%s'; save it as UTF-8", encoding);
        return NULL;
    }
    char *copy = memcpy(NEW_ARRAY(arena, char, length), bytes, length);
    Buffer text = {0};
    bool whole = convert(converter, copy, length, &text);
    iconv_close(converter);
    Source *source = source_from_bytes(arena, diagnostics, path, buffer_text(&text), text.length);
    buffer_free(&text);
    if (whole || !source) {
        return source;
    }
    Span end = {source, (uint32_t)source->length, (uint32_t)source->length};
    report_error(diagnostics, end, "the next byte is not in the declared encoding, %s", encoding);
    return NULL;
}
