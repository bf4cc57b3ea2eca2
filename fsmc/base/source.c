/* The one place where input becomes text. Whatever editor saved a file, the readers beyond this
 * see the same bytes. */
#include "base/source.h"

#include "base/diagnostics.h"
#include "base/unicode.h"

#include <errno.h>
#include <string.h>

typedef enum Encoding { UTF8, UTF16_LITTLE, UTF16_BIG, UTF32 } Encoding;

typedef struct Decoder {
    Encoding encoding;
    const unsigned char *next;
    size_t left;
} Decoder;

enum { REPLACEMENT_CHARACTER = 0xFFFD };

static bool skip_mark(Decoder *decoder, const char *mark, size_t size)
{
    if (decoder->left < size || memcmp(decoder->next, mark, size) != 0) {
        return false;
    }
    decoder->next += size;
    decoder->left -= size;
    return true;
}

/* Whether the input starts with two ASCII characters in 16-bit units whose low byte is at `low`. */
static bool starts_as_utf16(const Decoder *decoder, size_t low)
{
    if (decoder->left < 4 || decoder->left % 2 != 0) {
        return false;
    }
    for (size_t unit = 0; unit < 4; unit += 2) {
        unsigned char letter = decoder->next[unit + low];
        if (decoder->next[unit + 1 - low] != 0 || letter < '\t' || letter > '~') {
            return false;
        }
    }
    return true;
}

static Encoding detect_encoding(Decoder *decoder)
{
    if (skip_mark(decoder, "\xEF\xBB\xBF", 3)) {
        return UTF8;
    }
    if (skip_mark(decoder, "\xFF\xFE\0\0", 4) || skip_mark(decoder, "\0\0\xFE\xFF", 4)) {
        return UTF32;
    }
    if (skip_mark(decoder, "\xFF\xFE", 2) || starts_as_utf16(decoder, 0)) {
        return UTF16_LITTLE;
    }
    if (skip_mark(decoder, "\xFE\xFF", 2) || starts_as_utf16(decoder, 1)) {
        return UTF16_BIG;
    }
    return UTF8;
}

static uint32_t utf16_unit(const Decoder *decoder, size_t offset)
{
    uint32_t first = decoder->next[offset];
    uint32_t second = decoder->next[offset + 1];
    return decoder->encoding == UTF16_BIG ? first << 8 | second : second << 8 | first;
}

/* Like utf8_decode. */
static size_t utf16_decode(const Decoder *decoder, uint32_t *character)
{
    if (decoder->left < 2) {
        return 0;
    }
    uint32_t high = utf16_unit(decoder, 0);
    if (high < 0xD800 || high > 0xDFFF) {
        *character = high;
        return 2;
    }
    uint32_t low = decoder->left < 4 ? 0 : utf16_unit(decoder, 2);
    if (high >= 0xDC00 || low < 0xDC00 || low > 0xDFFF) {
        return 0;
    }
    *character = 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
    return 4;
}

/* How many of the next bytes are ASCII that stays as it is. */
static size_t plain_length(const Decoder *decoder)
{
    size_t length = 0;
    while (decoder->encoding == UTF8 && length < decoder->left && decoder->next[length] != 0 &&
           decoder->next[length] != '\r' && decoder->next[length] < 0x80) {
        length++;
    }
    return length;
}

/* Converts as much as is text; decoder->left is 0 if all of it was. */
static void convert(Decoder *decoder, Buffer *text)
{
    uint32_t previous = 0;
    while (decoder->left > 0) {
        size_t plain = previous == '\r' ? 0 : plain_length(decoder);
        if (plain > 0) {
            buffer_add_bytes(text, decoder->next, plain);
            decoder->next += plain;
            decoder->left -= plain;
            continue;
        }
        uint32_t character = 0;
        size_t size = decoder->encoding == UTF8
                          ? utf8_decode((const char *)decoder->next, decoder->left, &character)
                          : utf16_decode(decoder, &character);
        if (size == 0 || character == 0) {
            return;
        }
        if (character != '\n' || previous != '\r') {
            utf8_encode(text, character == '\r' ? '\n' : character);
        }
        previous = character;
        decoder->next += size;
        decoder->left -= size;
    }
}

/* Frees `text`. */
static Source *make_source(Arena *arena, const char *path, Buffer *text)
{
    Source *source = NEW(arena, Source);
    source->path = arena_copy_text(arena, path, strlen(path));
    source->length = text->length;
    buffer_add_char(text, '\0');
    source->text = buffer_finish(text, arena);

    /* Counted first: growing a vector would leave as much again behind in the arena. */
    size_t lines = 1;
    for (size_t i = 0; i < source->length; i++) {
        lines += source->text[i] == '\n';
    }
    source->line_starts.items = NEW_ARRAY(arena, uint32_t, lines);
    source->line_starts.count = 1;
    for (size_t i = 0; i < source->length; i++) {
        if (source->text[i] == '\n') {
            source->line_starts.items[source->line_starts.count++] = (uint32_t)i + 1;
        }
    }
    return source;
}

static void report_not_text(Diagnostics *diagnostics, Span place, const Decoder *decoder)
{
    if (decoder->encoding != UTF8) {
        report_error(diagnostics, place,
                     "this file starts as UTF-16, but is not text from here on");
    } else if (decoder->next[0] == 0) {
        report_error(diagnostics, place, "NUL byte: this is a binary file, not text");
    } else if (memchr(decoder->next, 0, decoder->left)) {
        report_error(diagnostics, place, "byte 0x%02X: this is a binary file, not text",
                     decoder->next[0]);
    } else {
        report_error(diagnostics, place, "byte 0x%02X is not valid UTF-8", decoder->next[0]);
        report_note(diagnostics, (Span){0},
                    "the file may be in Latin-1 or a Windows code page; save it as UTF-8");
    }
}

Span source_start(Arena *arena, const char *path)
{
    Buffer nothing = {0};
    return (Span){make_source(arena, path, &nothing), 0, 0};
}

Source *source_from_bytes(Arena *arena, Diagnostics *diagnostics, const char *path,
                          const void *bytes, size_t length)
{
    if (length > SOURCE_SIZE_LIMIT) {
        report_error(diagnostics, source_start(arena, path),
                     "this file is larger than the limit of %d MiB", SOURCE_SIZE_LIMIT >> 20);
        return NULL;
    }
    Decoder decoder = {.next = bytes, .left = length};
    decoder.encoding = detect_encoding(&decoder);
    if (decoder.encoding == UTF32) {
        report_error(diagnostics, source_start(arena, path),
                     "this file is in UTF-32; save it as UTF-8");
        return NULL;
    }
    Buffer text = {0};
    convert(&decoder, &text);
    if (decoder.left == 0) {
        return make_source(arena, path, &text);
    }

    Span place = {.start = (uint32_t)text.length};
    utf8_encode(&text, REPLACEMENT_CHARACTER);
    place.end = (uint32_t)text.length;
    place.source = make_source(arena, path, &text);
    report_not_text(diagnostics, place, &decoder);
    return NULL;
}

/* Stops soon after the limit, so that an endless stream is refused too. Returns an errno or 0. */
static int read_stream(FILE *stream, Buffer *bytes)
{
    char block[16 * 1024];
    size_t size = sizeof block;
    while (size == sizeof block && bytes->length <= SOURCE_SIZE_LIMIT) {
        size = fread(block, 1, sizeof block, stream);
        if (ferror(stream)) {
            return errno;
        }
        buffer_add_bytes(bytes, block, size);
    }
    return 0;
}

static int read_file(const char *path, Buffer *bytes)
{
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return errno;
    }
    int error = read_stream(stream, bytes);
    fclose(stream);
    return error;
}

const char *source_read_bytes(Diagnostics *diagnostics, const char *path, Buffer *bytes)
{
    bool standard = strcmp(path, "-") == 0;
    const char *name = standard ? STANDARD_INPUT_NAME : path;
    int error = standard ? read_stream(stdin, bytes) : read_file(path, bytes);
    if (error == 0) {
        return name;
    }
    report_io_error(diagnostics, "cannot read '%s': %s", name, strerror(error));
    return NULL;
}

Source *source_read(Arena *arena, Diagnostics *diagnostics, const char *path)
{
    Buffer bytes = {0};
    const char *name = source_read_bytes(diagnostics, path, &bytes);
    Source *source = NULL;
    if (name) {
        source = source_from_bytes(arena, diagnostics, name, buffer_text(&bytes), bytes.length);
    }
    buffer_free(&bytes);
    return source;
}

unsigned span_line(Span span)
{
    if (!span.source) {
        return 0;
    }
    size_t low = 1;
    size_t high = span.source->line_starts.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (span.source->line_starts.items[middle] <= span.start) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (unsigned)low;
}

Position span_position(Span span)
{
    const Source *source = span.source;
    if (!source) {
        return (Position){0, 0};
    }
    unsigned line = span_line(span);
    unsigned cells = 0;
    size_t offset = source->line_starts.items[line - 1];
    while (offset < span.start && offset < source->length) {
        uint32_t character = 0;
        size_t size = utf8_decode(source->text + offset, source->length - offset, &character);
        cells += character_cells(character, cells);
        offset += size ? size : 1;
    }
    return (Position){line, cells + 1};
}

Span span_join(Span first, Span last)
{
    if (!first.source) {
        return last;
    }
    if (last.source == first.source && last.end > first.end) {
        first.end = last.end;
    }
    return first;
}

char *span_text(Arena *arena, Span span)
{
    if (!span.source) {
        return arena_copy_text(arena, "", 0);
    }
    return arena_copy_text(arena, span.source->text + span.start, span.end - span.start);
}
