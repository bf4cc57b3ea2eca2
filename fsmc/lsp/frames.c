/* A header is read again from its start until its whole message has come. */
#include "lsp/frames.h"

#include "base/source.h"

#include <strings.h>

/* The largest source file fits, even if JSON spells each of its bytes in six. */
enum { HEADER_LIMIT = 8192, BODY_LIMIT = 7 * SOURCE_SIZE_LIMIT };

static const char length_field[] = "Content-Length:";
enum { LENGTH_FIELD_SIZE = sizeof length_field - 1 };

/* Whatever the case; `end` if it is not there. */
static const char *find(const char *at, const char *end, const char *text)
{
    const size_t size = strlen(text);
    for (; (size_t)(end - at) >= size; at++) {
        if (strncasecmp(at, text, size) == 0) {
            return at;
        }
    }
    return end;
}

typedef struct FrameHeader {
    const char *end; /* NULL if it has not all come */
    size_t length;
    bool has_length;
    bool is_foreign; /* its charset is not UTF-8 */
} FrameHeader;

/* Returns what is wrong with the line, or NULL. */
static const char *read_field(FrameHeader *header, const char *line, const char *end)
{
    const char *length = find(line, end, length_field);
    if (memchr(line, ':', (size_t)(end - line)) == NULL || (length != line && length != end)) {
        return "expected a header field, such as 'Content-Length: 2'";
    }
    if (length != line) {
        const char *charset = find(line, end, "charset=");
        header->is_foreign |= charset != end && find(charset, end, "utf-8") == end &&
                              find(charset, end, "utf8") == end;
        return NULL;
    }
    const char *digits = line + LENGTH_FIELD_SIZE + strspn(line + LENGTH_FIELD_SIZE, " \t");
    const size_t count = strspn(digits, "0123456789");
    if (count == 0 || digits + count + strspn(digits + count, " \t\r") != end) {
        return "Content-Length is not a number";
    }
    const unsigned long long value = strtoull(digits, NULL, 10);
    header->length = (size_t)value;
    header->has_length = true;
    return value > BODY_LIMIT ? "Content-Length is too large" : NULL;
}

static const char *read_header(FrameHeader *header, const char *start, const char *end)
{
    const char *limit = end - start > HEADER_LIMIT ? start + HEADER_LIMIT : end;
    for (const char *line = start, *stop = NULL;
         (stop = memchr(line, '\n', (size_t)(limit - line))) != NULL; line = stop + 1) {
        if (line + (*line == '\r') == stop) {
            header->end = stop + 1;
            return header->has_length ? NULL : "the header has no Content-Length";
        }
        const char *fault = read_field(header, line, stop);
        if (fault != NULL) {
            return fault;
        }
    }
    return limit < end ? "the header is too long" : NULL;
}

/* Skips to where a header may start. False if that has not come. */
static bool find_start(FrameReader *reader)
{
    const char *bytes = buffer_text(&reader->bytes);
    const size_t length = reader->bytes.length;
    if (!reader->is_lost) {
        reader->taken += strspn(bytes + reader->taken, "\r\n");
        return reader->taken < length;
    }
    const size_t found =
        (size_t)(find(bytes + reader->taken, bytes + length, length_field) - bytes);
    reader->is_lost = found == length;
    if (!reader->is_lost) {
        reader->taken = found;
    } else if (length - reader->taken > LENGTH_FIELD_SIZE) {
        reader->taken = length - LENGTH_FIELD_SIZE; /* the field may have begun to come */
    }
    return !reader->is_lost;
}

static void forget_taken(FrameReader *reader)
{
    if (reader->taken > 0) {
        const size_t left = reader->bytes.length - reader->taken;
        memmove(reader->bytes.bytes, reader->bytes.bytes + reader->taken, left);
        buffer_truncate(&reader->bytes, left);
        reader->taken = 0;
    }
}

bool frame_next(FrameReader *reader, MessageFrame *frame)
{
    *frame = (MessageFrame){0};
    FrameHeader header = {0};
    const char *bytes = buffer_text(&reader->bytes);
    const char *end = bytes + reader->bytes.length;
    if (find_start(reader)) {
        frame->fault = read_header(&header, bytes + reader->taken, end);
    }
    if (frame->fault != NULL) {
        reader->is_lost = true;
        reader->taken++;
        return true;
    }
    if (header.end == NULL || header.length > (size_t)(end - header.end)) {
        forget_taken(reader);
        return false;
    }
    reader->taken = (size_t)(header.end - bytes) + header.length;
    frame->body = reader->bytes.bytes + (header.end - bytes);
    frame->length = header.length;
    frame->fault = header.is_foreign ? "the only charset is utf-8" : NULL;
    return true;
}
