/* The one place where input becomes text. Whatever editor saved a file, the readers beyond this
 * see the same bytes. */
#include "base/source.h"

#include "base/diagnostics.h"
#include "base/unicode.h"

#include <string.h>

typedef struct Bytes {
    const char *next;
    size_t left;
} Bytes;

enum { REPLACEMENT_CHARACTER = 0xFFFD };

static bool skip_mark(Bytes *bytes, const char *mark, size_t size)
{
    if (bytes->left < size || memcmp(bytes->next, mark, size) != 0) {
        return false;
    }
    bytes->next += size;
    bytes->left -= size;
    return true;
}

/* Whether the input starts with two ASCII characters in 16-bit units whose low byte is at `low`. */
static bool starts_as_utf16(const Bytes *bytes, size_t low)
{
    if (bytes->left < 4 || bytes->left % 2 != 0) {
        return false;
    }
    for (size_t unit = 0; unit < 4; unit += 2) {
        const char letter = bytes->next[unit + low];
        if (bytes->next[unit + 1 - low] != 0 || letter < '\t' || letter > '~') {
            return false;
        }
    }
    return true;
}

/* Skips any byte-order mark. Returns iconv's name for the kind of UTF-16, or NULL for UTF-8. */
static const char *utf16_encoding(Bytes *bytes)
{
    if (skip_mark(bytes, "\xEF\xBB\xBF", 3)) {
        return NULL;
    }
    if (skip_mark(bytes, "\xFF\xFE", 2) || starts_as_utf16(bytes, 0)) {
        return "UTF-16LE";
    }
    return skip_mark(bytes, "\xFE\xFF", 2) || starts_as_utf16(bytes, 1) ? "UTF-16BE" : NULL;
}

/* Takes UTF-8 up to the first byte that is not text, and gives every line the end "\n". */
static void take_text(Buffer *text, Bytes *bytes)
{
    const char *end = bytes->next + bytes->left;
    const char *line = bytes->next;
    const char *at = line;
    for (size_t size = 1; at < end && *at != '\0' && size > 0; at += size) {
        uint32_t character = (unsigned char)*at;
        size = character < 0x80 ? 1 : utf8_decode(at, (size_t)(end - at), &character);
        if (character == '\r') {
            buffer_add_bytes(text, line, (size_t)(at - line));
            buffer_add(text, at + 1 < end && at[1] == '\n' ? "" : "\n");
            line = at + 1;
        }
    }
    buffer_add_bytes(text, line, (size_t)(at - line));
    *bytes = (Bytes){at, (size_t)(end - at)};
}

/* Returns false if not all of it is text. */
static bool take_utf16(Buffer *text, const char *encoding, Bytes bytes)
{
    Buffer converted = {0};
    const Conversion outcome = utf8_convert(&converted, encoding, bytes.next, bytes.left);
    Bytes rest = {buffer_text(&converted), converted.length};
    take_text(text, &rest);
    buffer_free(&converted);
    return outcome == CONVERSION_WHOLE && rest.left == 0;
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

static void report_not_utf8(Diagnostics *diagnostics, Span place, Bytes rest)
{
    const unsigned byte = (unsigned char)rest.next[0];
    if (byte == 0) {
        report_error(diagnostics, place, "NUL byte: this is a binary file, not text");
    } else if (memchr(rest.next, 0, rest.left)) {
        report_error(diagnostics, place, "byte 0x%02X: this is a binary file, not text", byte);
    } else {
        report_error(diagnostics, place, "byte 0x%02X is not valid UTF-8", byte);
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
    Bytes rest = {bytes, length};
    if (skip_mark(&rest, "\xFF\xFE\0\0", 4) || skip_mark(&rest, "\0\0\xFE\xFF", 4)) {
        report_error(diagnostics, source_start(arena, path),
                     "this file is in UTF-32; save it as UTF-8");
        return NULL;
    }
    Buffer text = {0};
    const char *utf16 = utf16_encoding(&rest);
    if (!utf16) {
        take_text(&text, &rest);
    }
    if (utf16 ? take_utf16(&text, utf16, rest) : rest.left == 0) {
        return make_source(arena, path, &text);
    }

    Span place = {.start = (uint32_t)text.length};
    utf8_encode(&text, REPLACEMENT_CHARACTER);
    place.end = (uint32_t)text.length;
    place.source = make_source(arena, path, &text);
    if (utf16) {
        report_error(diagnostics, place,
                     "this file starts as UTF-16, but is not text from here on");
    } else {
        report_not_utf8(diagnostics, place, rest);
    }
    return NULL;
}

const char *source_read_bytes(Diagnostics *diagnostics, const Loader *loader, const char *path,
                              Buffer *bytes)
{
    const char *name = strcmp(path, "-") == 0 ? STANDARD_INPUT_NAME : path;
    const int error = loader->read(loader, path, bytes);
    if (error == 0) {
        return name;
    }
    report_io_error(diagnostics, "cannot read '%s': %s", name, strerror(error));
    return NULL;
}

Source *source_read(Arena *arena, Diagnostics *diagnostics, const Loader *loader, const char *path)
{
    Buffer bytes = {0};
    const char *name = source_read_bytes(diagnostics, loader, path, &bytes);
    Source *source = NULL;
    if (name) {
        source = source_from_bytes(arena, diagnostics, name, buffer_text(&bytes), bytes.length);
    }
    buffer_free(&bytes);
    return source;
}

void source_add_origin(Arena *arena, Source *source, uint32_t start, Span place,
                       const char *subject)
{
    PUSH(arena, source->origins, ((SourceOrigin){start, place, subject}));
}

/* NULL for a span of a user's file. */
static const SourceOrigin *origin_of(Span span)
{
    if (!span.source || span.source->origins.count == 0) {
        return NULL;
    }
    size_t low = 0;
    for (size_t high = span.source->origins.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(span.source->origins.items[middle].start <= span.start ? &low : &high) = middle;
    }
    return &span.source->origins.items[low];
}

Span span_place(Span span)
{
    const SourceOrigin *origin = origin_of(span);
    return origin ? span_place(origin->place) : span;
}

const char *span_subject(Span span)
{
    const SourceOrigin *origin = origin_of(span);
    if (!origin) {
        return NULL;
    }
    return origin->subject ? origin->subject : span_subject(origin->place);
}

unsigned span_line(Span span)
{
    span = span_place(span);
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
    span = span_place(span);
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
