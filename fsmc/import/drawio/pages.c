/* A page is XML, or that XML URL-encoded, deflated and in base64. The pages are in an <mxfile>,
 * which is the whole file or the `content` attribute of an SVG picture. */
#include "import/drawio/drawio.h"

#include "import/common/base64.h"
#include "import/common/markup.h"
#include "import/common/xml.h"

#include <ctype.h>
#define ZLIB_CONST
#include <zlib.h>

/* Groups and layers nest too, so there may be more levels than of states. */
enum { CELL_DEPTH_LIMIT = 4 * STATE_DEPTH_LIMIT, CELL_LIMIT = 200000, SUBJECT_LENGTH = 40 };

typedef struct DrawioReader {
    Arena *arena;
    Diagnostics *diagnostics;
    size_t inflated; /* bytes, of all pages together */
    size_t cells;
    DrawioPageList pages;
} DrawioReader;

bool drawio_has_style(const DrawioCell *cell, const char *entries)
{
    for (const char *at = cell->style; *at;) {
        const size_t length = strcspn(at, ";");
        char entry[64];
        snprintf(entry, sizeof entry, "%.*s", (int)(length < sizeof entry ? length : 0), at);
        if (*entry && phrase_is(entry, entries)) {
            return true;
        }
        at += length + (at[length] != '\0');
    }
    return false;
}

static void decode_percents(Buffer *text)
{
    size_t kept = 0;
    for (size_t i = 0; i < text->length; i++) {
        const char *at = text->bytes + i;
        const bool is_escape =
            *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        text->bytes[kept++] =
            (char)(is_escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at);
        i += is_escape ? 2 : 0;
    }
    buffer_truncate(text, kept);
}

/* Stops at the limit, however much more the data stands for. */
static bool inflate_page(DrawioReader *reader, const Buffer *packed, Buffer *text, Span span)
{
    z_stream stream = {.next_in = (const Bytef *)buffer_text(packed),
                       .avail_in = (uInt)packed->length};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) {
        out_of_memory();
    }
    int status = Z_OK;
    while (status == Z_OK && reader->inflated <= SOURCE_SIZE_LIMIT) {
        Bytef chunk[16384];
        stream.next_out = chunk;
        stream.avail_out = sizeof chunk;
        status = inflate(&stream, Z_NO_FLUSH);
        buffer_add_bytes(text, chunk, sizeof chunk - stream.avail_out);
        reader->inflated += sizeof chunk - stream.avail_out;
    }
    inflateEnd(&stream);
    if (reader->inflated > SOURCE_SIZE_LIMIT) {
        report_error(reader->diagnostics, span,
                     "the pages are over %d MiB once they are decompressed",
                     SOURCE_SIZE_LIMIT >> 20);
    } else if (status != Z_STREAM_END) {
        report_error(reader->diagnostics, span, "this page is damaged, and cannot be decompressed");
    }
    return !reader->diagnostics->errors;
}

/* Text that was unpacked from `place`, and is all located there. Frees the buffer. */
static Source *unpacked_source(DrawioReader *reader, Buffer *text, Span place)
{
    if (*phrase_skip_blanks(buffer_text(text)) == '%') {
        decode_percents(text);
    }
    Arena *arena = reader->arena;
    Diagnostics silent = {.arena = arena};
    Source *source =
        source_from_bytes(arena, &silent, place.source->path, buffer_text(text), text->length);
    buffer_free(text);
    if (source) {
        source_add_origin(arena, source, 0, place, NULL);
    } else {
        report_error(reader->diagnostics, place, "what is packed in here is not text");
    }
    return source;
}

static const XmlElement *unpack(DrawioReader *reader, const char *base64, Span place)
{
    Buffer packed = {0};
    Buffer text = {0};
    base64_decode(&packed, base64);
    const Source *source =
        inflate_page(reader, &packed, &text, place) ? unpacked_source(reader, &text, place) : NULL;
    buffer_free(&packed);
    buffer_free(&text);
    return source ? xml_read(reader->arena, reader->diagnostics, source, XML_SVG_NAMESPACE) : NULL;
}

/* Each '<' of the attribute's value is an "&lt;" in the picture, which locates each tag. */
static const XmlElement *read_content(DrawioReader *reader, const XmlElement *svg)
{
    const char *content = xml_attribute(svg, "content");
    if (!content) {
        report_error(reader->diagnostics, svg->tag, "this picture holds no copy of its diagram");
        report_note(reader->diagnostics, (Span){0},
                    "import the .drawio file, or export with 'Include a copy of my diagram'");
        return NULL;
    }
    const Span place = xml_attribute_span(svg, "content");
    Buffer text = {0};
    buffer_add(&text, content);
    Source *source = unpacked_source(reader, &text, place);
    if (!source) {
        return NULL;
    }
    const char *file = place.source->text;
    uint32_t at = place.start;
    for (const char *tag = strchr(source->text, '<'); tag; tag = strchr(tag + 1, '<')) {
        while (at < place.end && strncmp(file + at, "&lt;", 4) != 0) {
            at++;
        }
        if (at < place.end) {
            source_add_origin(reader->arena, source, (uint32_t)(tag - source->text),
                              (Span){place.source, at, at + 4}, NULL);
            at++;
        }
    }
    return xml_read(reader->arena, reader->diagnostics, source, XML_SVG_NAMESPACE);
}

static const XmlElement *child_named(const XmlElement *element, const char *name)
{
    for (size_t i = 0; i < element->children.count; i++) {
        if (xml_is(element->children.items[i], name)) {
            return element->children.items[i];
        }
    }
    return NULL;
}

static const char *attribute_or(const XmlElement *element, const char *name, const char *fallback)
{
    const char *value = element ? xml_attribute(element, name) : NULL;
    return value ? value : fallback;
}

/* A cell with data of its own is wrapped in an element that has its id and its label. */
static const XmlElement *inner_cell(const XmlElement *element)
{
    const XmlElement *inner = xml_is(element, "mxCell") ? NULL : child_named(element, "mxCell");
    return inner ? inner : element;
}

static DrawioCell *read_cell(Arena *arena, const XmlElement *element)
{
    const XmlElement *inner = inner_cell(element);
    const XmlElement *geometry = child_named(inner, "mxGeometry");
    DrawioCell *cell = NEW(arena, DrawioCell);
    cell->is_arrow = xml_attribute_is(inner, "edge", "1");
    cell->is_shape = !cell->is_arrow && xml_attribute_is(inner, "vertex", "1");
    cell->is_hidden = xml_attribute_is(inner, "visible", "0");
    cell->style = attribute_or(inner, "style", "");
    const bool is_html = drawio_has_style(cell, "html=1");
    cell->label =
        markup_strip(arena, attribute_or(element, inner == element ? "value" : "label", ""),
                     is_html ? MARKUP_HTML : MARKUP_NONE);
    cell->bounds = (DrawioBounds){strtod(attribute_or(geometry, "x", "0"), NULL),
                                  strtod(attribute_or(geometry, "y", "0"), NULL),
                                  strtod(attribute_or(geometry, "width", "0"), NULL),
                                  strtod(attribute_or(geometry, "height", "0"), NULL)};
    return cell;
}

static const char *brief_label(Arena *arena, const DrawioCell *cell)
{
    size_t length = strnlen(cell->label, SUBJECT_LENGTH);
    const char *end = memchr(cell->label, '\n', length);
    length = end ? (size_t)(end - cell->label) : length;
    while (((unsigned char)cell->label[length] & 0xC0U) == 0x80U) {
        length--;
    }
    return length ? arena_printf(arena, "'%.*s'", (int)length, cell->label) : NULL;
}

static const char *describe_end(Arena *arena, const DrawioCell *cell)
{
    const char *label = cell ? brief_label(arena, cell) : "nowhere";
    return label ? label : "an unnamed shape";
}

static const char *describe(Arena *arena, const DrawioCell *cell, const char *id, const char *page)
{
    const char *label = brief_label(arena, cell);
    const char *ends =
        cell->is_arrow ? arena_printf(arena, " from %s to %s", describe_end(arena, cell->source),
                                      describe_end(arena, cell->target))
                       : "";
    return arena_printf(arena, "the %s%s%s%s (id %.40s) on the page '%s'",
                        cell->is_arrow ? "arrow" : "shape", label ? " " : "", label ? label : "",
                        ends, id, page);
}

/* Makes its place relative to the page, and not to its parent. */
static void place_cell(DrawioReader *reader, DrawioCell *cell, DrawioBounds *bounds)
{
    *bounds = cell->bounds;
    size_t depth = 0;
    for (const DrawioCell *outer = cell->parent; outer; outer = outer->parent) {
        bounds->x += outer->bounds.x;
        bounds->y += outer->bounds.y;
        cell->is_hidden |= outer->is_hidden;
        if (++depth > CELL_DEPTH_LIMIT) {
            report_error(reader->diagnostics, cell->span, "shapes are nested over %d deep",
                         CELL_DEPTH_LIMIT);
            return;
        }
    }
}

/* Files that were drawn freely keep an arrow's label in a shape on the arrow. */
static void gather_label(Arena *arena, DrawioCell *arrow)
{
    PhraseList lines = {0};
    PUSH(arena, lines, arrow->label);
    for (size_t i = 0; i < arrow->children.count; i++) {
        PUSH(arena, lines, arrow->children.items[i]->label);
        arrow->children.items[i]->is_shape = false;
    }
    arrow->label = phrase_trim(arena, phrase_join(arena, lines, "\n"));
}

static void link_cells(DrawioReader *reader, DrawioPage *page, const XmlElement *root,
                       const Map *ids)
{
    Arena *arena = reader->arena;
    for (size_t i = 0; i < page->cells.count; i++) {
        const XmlElement *inner = inner_cell(root->children.items[i]);
        DrawioCell *cell = page->cells.items[i];
        cell->parent = map_get(ids, attribute_or(inner, "parent", ""));
        cell->source = map_get(ids, attribute_or(inner, "source", ""));
        cell->target = map_get(ids, attribute_or(inner, "target", ""));
        if (cell->parent) {
            PUSH(arena, cell->parent->children, cell);
        }
    }
    Source *located = NEW(arena, Source);
    *located = *root->tag.source;
    located->origins = (SourceOriginList){0};
    DrawioBounds *places = NEW_ARRAY(arena, DrawioBounds, page->cells.count);
    for (size_t i = 0; i < page->cells.count && !reader->diagnostics->errors; i++) {
        const XmlElement *element = root->children.items[i];
        DrawioCell *cell = page->cells.items[i];
        if (cell->is_arrow) {
            gather_label(arena, cell);
        }
        cell->span = (Span){located, element->tag.start, element->tag.end};
        source_add_origin(arena, located, element->tag.start, element->tag,
                          describe(arena, cell, attribute_or(element, "id", "none"), page->name));
        place_cell(reader, cell, &places[i]);
    }
    for (size_t i = 0; i < page->cells.count; i++) {
        page->cells.items[i]->bounds = places[i];
    }
}

static void read_page(DrawioReader *reader, const XmlElement *element)
{
    Arena *arena = reader->arena;
    const XmlElement *model = child_named(element, "mxGraphModel");
    if (xml_is(element, "mxGraphModel")) {
        model = element;
    } else if (!model && element->text) {
        model = unpack(reader, element->text, element->tag);
    }
    const XmlElement *root = model ? child_named(model, "root") : NULL;
    if (!root) {
        return;
    }
    reader->cells += root->children.count;
    if (reader->cells > CELL_LIMIT) {
        report_error(reader->diagnostics, element->tag, "the file has over %d shapes and arrows",
                     CELL_LIMIT);
        return;
    }
    DrawioPage *page = NEW(arena, DrawioPage);
    const char *name = attribute_or(element, "name", "");
    page->name = *name && strlen(name) <= 2 * (size_t)SUBJECT_LENGTH
                     ? name
                     : arena_printf(arena, "Page-%zu", reader->pages.count + 1);
    page->span = element->tag;
    Map ids = {0};
    for (size_t i = 0; i < root->children.count; i++) {
        PUSH(arena, page->cells, read_cell(arena, root->children.items[i]));
        const char *id = xml_attribute(root->children.items[i], "id");
        if (id) {
            map_put(&ids, arena, id, page->cells.items[i]);
        }
    }
    link_cells(reader, page, root, &ids);
    PUSH(arena, reader->pages, page);
}

DrawioPageList drawio_read_pages(Arena *arena, Diagnostics *diagnostics, const Source *source)
{
    DrawioReader reader = {.arena = arena, .diagnostics = diagnostics};
    const XmlElement *root = xml_read(arena, diagnostics, source, XML_SVG_NAMESPACE);
    root = root && xml_is(root, "svg") ? read_content(&reader, root) : root;
    if (root && xml_is(root, "mxGraphModel")) {
        read_page(&reader, root);
    } else if (root && !xml_is(root, "mxfile")) {
        report_error(diagnostics, root->tag, "a draw.io file begins with <mxfile>, not <%s>",
                     root->name);
    } else if (root) {
        for (size_t i = 0;
             i < root->children.count && !diagnostics->errors && reader.pages.count <= FIGURE_LIMIT;
             i++) {
            read_page(&reader, root->children.items[i]);
        }
    }
    return diagnostics->errors ? (DrawioPageList){0} : reader.pages;
}
