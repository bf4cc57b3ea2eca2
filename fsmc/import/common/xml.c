/* Builds the element tree with expat. Every limit here bounds time or memory by the file's size. */
#include "import/common/xml.h"

#include "base/buffer.h"
#include "syntax/characters.h"

#define XML_DTD /* makes expat.h declare its limits on entity expansion */
#include <expat.h>
#include <string.h>

enum {
    /* Room for the language's deepest states with its deepest blocks inside. */
    ELEMENT_DEPTH_LIMIT = 512,
    ELEMENT_LIMIT = 1000000,
    /* Finding an attribute's place scans its tag, so their number is bounded. */
    ATTRIBUTE_LIMIT = 64,
    /* expat recurses through entities that name each other, and copies a URI at each use. */
    ENTITY_LIMIT = 256,
    URI_LENGTH_LIMIT = 512,
    /* Past this many bytes, entities may at most double the document. */
    FREE_EXPANSION_BYTES = 1024 * 1024,
    NAMESPACE_SEPARATOR = '\n',
};

typedef struct XmlReader {
    Arena *arena;
    Diagnostics *diagnostics;
    const Source *source;
    const char *namespace;
    XML_Parser parser;
    XmlElement *root;
    XmlElement *open;
    size_t depth;
    size_t foreign_depth; /* how many of the open elements are being skipped */
    size_t elements;
    size_t entities;
    Map namespaces;                        /* so that each is copied once */
    Buffer comment;                        /* waiting for the element that it describes */
    Buffer texts[ELEMENT_DEPTH_LIMIT + 1]; /* of the open elements, by depth */
    bool refused;
} XmlReader;

static Span current_span(const XmlReader *reader)
{
    XML_Index index = XML_GetCurrentByteIndex(reader->parser);
    uint32_t start = index < 0 ? 0 : (uint32_t)index;
    return (Span){reader->source, start, start + (uint32_t)XML_GetCurrentByteCount(reader->parser)};
}

PRINTF_LIKE(2, 3) static void refuse(XmlReader *reader, const char *format, ...)
{
    if (reader->refused) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(reader->arena, format, arguments);
    va_end(arguments);
    report_error(reader->diagnostics, current_span(reader), "%s", message);
    reader->refused = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static bool is_blank(const char *text)
{
    return !text[strspn(text, XML_BLANKS)];
}

static const char *trimmed(Arena *arena, const char *text)
{
    text += strspn(text, XML_BLANKS);
    size_t length = strlen(text);
    while (length && strchr(XML_BLANKS, text[length - 1])) {
        length--;
    }
    return arena_copy_text(arena, text, length);
}

/* Empties the buffer; NULL if it was blank. */
static const char *take_text(Arena *arena, Buffer *buffer)
{
    const char *text = buffer_text(buffer);
    text = is_blank(text) ? NULL : arena_copy_text(arena, text, buffer->length);
    buffer_free(buffer);
    return text;
}

/* NULL for a name from another namespace. */
static const char *local_name(const XmlReader *reader, const char *name)
{
    const char *separator = strchr(name, NAMESPACE_SEPARATOR);
    if (!separator) {
        return name;
    }
    size_t length = (size_t)(separator - name);
    bool ours = strncmp(name, reader->namespace, length) == 0 && !reader->namespace[length];
    return ours ? separator + 1 : NULL;
}

static XmlForeign foreign_name(XmlReader *reader, const char *name)
{
    const char *local = strrchr(name, NAMESPACE_SEPARATOR) + 1;
    Buffer uri = {0};
    buffer_add_bytes(&uri, name, (size_t)(local - 1 - name));
    char *namespace = map_get(&reader->namespaces, buffer_text(&uri));
    if (!namespace) {
        namespace = buffer_finish(&uri, reader->arena);
        map_put(&reader->namespaces, reader->arena, namespace, namespace);
    }
    buffer_free(&uri);
    return (XmlForeign){namespace, trimmed(reader->arena, local), current_span(reader)};
}

static void open_element(XmlReader *reader, const char *name, const char **attributes)
{
    Arena *arena = reader->arena;
    XmlElement *element = NEW(arena, XmlElement);
    element->name = arena_copy_text(arena, name, strlen(name));
    element->parent = reader->open;
    element->span = element->tag = current_span(reader);
    element->comment = take_text(arena, &reader->comment);
    for (; *attributes; attributes += 2) {
        const char *local = local_name(reader, attributes[0]);
        if (!local) {
            PUSH(arena, element->foreign_attributes, foreign_name(reader, attributes[0]));
            continue;
        }
        XmlAttribute attribute = {trimmed(arena, local), trimmed(arena, attributes[1])};
        PUSH(arena, element->attributes, attribute);
    }
    if (element->attributes.count > ATTRIBUTE_LIMIT) {
        refuse(reader, "an element has over %d attributes", ATTRIBUTE_LIMIT);
    }
    if (reader->open) {
        PUSH(arena, reader->open->children, element);
    } else {
        reader->root = element;
    }
    reader->open = element;
}

static void on_start(void *data, const char *name, const char **attributes)
{
    XmlReader *reader = data;
    const char *local = local_name(reader, name);
    if (reader->depth == ELEMENT_DEPTH_LIMIT) {
        refuse(reader, "elements are nested over %d deep", ELEMENT_DEPTH_LIMIT);
    }
    if (++reader->elements > ELEMENT_LIMIT) {
        refuse(reader, "the document has over %d elements", ELEMENT_LIMIT);
    }
    if (!local && !reader->open) {
        refuse(reader, "the document is not in the namespace %s", reader->namespace);
    }
    if (reader->refused) {
        return;
    }
    reader->depth++;
    if (local && !reader->foreign_depth) {
        open_element(reader, local, attributes);
    } else if (!reader->foreign_depth++) {
        PUSH(reader->arena, reader->open->foreign_children, foreign_name(reader, name));
    }
}

static void adopt_comment(XmlReader *reader, XmlElement *element)
{
    const char *last = take_text(reader->arena, &reader->comment);
    if (last && element->comment) {
        element->comment = arena_printf(reader->arena, "%s%s", element->comment, last);
    } else if (last) {
        element->comment = last;
    }
}

static void on_end(void *data, const char *name)
{
    (void)name;
    XmlReader *reader = data;
    if (reader->refused) {
        return;
    }
    if (reader->foreign_depth) {
        reader->foreign_depth--;
    } else {
        XmlElement *element = reader->open;
        element->span.end = current_span(reader).end;
        element->text = take_text(reader->arena, &reader->texts[reader->depth]);
        adopt_comment(reader, element);
        reader->open = element->parent;
    }
    reader->depth--;
}

static void on_text(void *data, const char *text, int length)
{
    XmlReader *reader = data;
    if (!reader->foreign_depth) {
        buffer_add_bytes(&reader->texts[reader->depth], text, (size_t)length);
    }
}

static void on_comment(void *data, const char *text)
{
    XmlReader *reader = data;
    if (!reader->foreign_depth) {
        buffer_printf(&reader->comment, "%s\n", text);
    }
}

static void on_namespace(void *data, const char *prefix, const char *uri)
{
    (void)prefix;
    if (uri && strlen(uri) > URI_LENGTH_LIMIT) {
        refuse(data, "a namespace's name is over %d bytes long", URI_LENGTH_LIMIT);
    }
}

static void on_entity(void *data, const char *name, int is_parameter, const char *value, int length,
                      const char *base, const char *system, const char *public,
                      const char *notation)
{
    (void)is_parameter, (void)length, (void)base, (void)system, (void)public, (void)notation;
    XmlReader *reader = data;
    if (!value) {
        refuse(reader, "'%s' is an external entity, and those are never read", name);
    }
    if (++reader->entities > ENTITY_LIMIT) {
        refuse(reader, "the document declares over %d entities", ENTITY_LIMIT);
    }
}

static void on_attribute_list(void *data, const char *element, const char *name, const char *type,
                              const char *fallback, int required)
{
    (void)element, (void)name, (void)type, (void)fallback, (void)required;
    refuse(data, "<!ATTLIST> is not supported; write attributes on their elements");
}

/* With part of the DTD unread, expat takes an unknown entity for empty text. Every SVG picture
 * names SVG's own DTD, which declares nothing that a picture uses. */
static int on_unread_definitions(void *data)
{
    XmlReader *reader = data;
    if (strcmp(reader->namespace, XML_SVG_NAMESPACE) != 0) {
        report_loss(reader->diagnostics, "external-dtd", current_span(reader),
                    "an external DTD is never read, so any entity that it declares is empty");
    }
    return XML_STATUS_OK;
}

static void configure(XmlReader *reader)
{
    XML_Parser parser = reader->parser;
    XML_SetUserData(parser, reader);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetCommentHandler(parser, on_comment);
    XML_SetStartNamespaceDeclHandler(parser, on_namespace);
    XML_SetEntityDeclHandler(parser, on_entity);
    XML_SetAttlistDeclHandler(parser, on_attribute_list);
    XML_SetNotStandaloneHandler(parser, on_unread_definitions);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, 2.0F);
    XML_SetBillionLaughsAttackProtectionActivationThreshold(parser, FREE_EXPANSION_BYTES);
}

static void report_syntax_error(const XmlReader *reader)
{
    enum XML_Error error = XML_GetErrorCode(reader->parser);
    Span span = current_span(reader);
    span.end = span.start;
    if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) {
        report_error(reader->diagnostics, span, "entities more than double the document's size");
    } else {
        report_error(reader->diagnostics, span, "malformed XML: %s", XML_ErrorString(error));
    }

    char found = reader->source->text[span.start];
    bool unclosed = error == XML_ERROR_TAG_MISMATCH || error == XML_ERROR_NO_ELEMENTS;
    if (unclosed && reader->open && !reader->foreign_depth) {
        report_note(reader->diagnostics, reader->open->tag, "<%s> is still open",
                    reader->open->name);
    }
    if (error == XML_ERROR_INVALID_TOKEN && (found == '<' || found == '&')) {
        report_note(reader->diagnostics, (Span){0},
                    "inside an attribute, write '<' as '&lt;' and '&' as '&amp;'");
    } else if (found && (found < ' ' || found > '~') && !strchr(XML_BLANKS, found)) {
        report_note(reader->diagnostics, (Span){0}, "the character here is %s",
                    character_read(reader->source->text + span.start).description);
    }
    if (!reader->open && (error == XML_ERROR_SYNTAX || error == XML_ERROR_JUNK_AFTER_DOC_ELEMENT)) {
        report_note(reader->diagnostics, (Span){0},
                    "only comments may stand outside the root element");
    }
}

XmlElement *xml_read(Arena *arena, Diagnostics *diagnostics, const Source *source,
                     const char *namespace)
{
    XmlReader reader = {.arena = arena,
                        .diagnostics = diagnostics,
                        .source = source,
                        .namespace = namespace,
                        .parser = XML_ParserCreateNS("UTF-8", NAMESPACE_SEPARATOR)};
    if (!reader.parser) {
        report_io_error(diagnostics, "out of memory");
        return NULL;
    }
    configure(&reader);
    bool parsed =
        XML_Parse(reader.parser, source->text, (int)source->length, XML_TRUE) == XML_STATUS_OK;
    if (parsed) {
        adopt_comment(&reader, reader.root);
    } else if (!reader.refused) {
        report_syntax_error(&reader);
    }
    XML_ParserFree(reader.parser);
    buffer_free(&reader.comment);
    for (size_t i = 0; i < COUNT_OF(reader.texts); i++) {
        buffer_free(&reader.texts[i]);
    }
    return parsed ? reader.root : NULL;
}

bool xml_is(const XmlElement *element, const char *name)
{
    return strcmp(element->name, name) == 0;
}

const char *xml_attribute(const XmlElement *element, const char *name)
{
    for (size_t i = 0; i < element->attributes.count; i++) {
        const XmlAttribute *attribute = &element->attributes.items[i];
        if (strcmp(attribute->name, name) == 0 && *attribute->value) {
            return attribute->value;
        }
    }
    return NULL;
}

bool xml_attribute_is(const XmlElement *element, const char *name, const char *value)
{
    const char *actual = xml_attribute(element, name);
    return actual && strcmp(actual, value) == 0;
}

/* expat does not locate attributes, but it has checked the tag, so a plain scan is enough. */
Span xml_attribute_span(const XmlElement *element, const char *name)
{
    Span tag = element->tag;
    const char *text = tag.source->text;
    size_t length = strlen(name);
    if (text[tag.start] != '<') {
        return tag; /* the element came from an entity */
    }
    size_t start = tag.start + strcspn(text + tag.start, XML_BLANKS "/>");
    for (;;) {
        start += strspn(text + start, XML_BLANKS);
        if (text[start] == '/' || text[start] == '>') {
            return tag;
        }
        const char *quote = strpbrk(text + start, "\"'");
        size_t end = (size_t)(strchr(quote + 1, *quote) + 1 - text);
        if (strcspn(text + start, XML_BLANKS "=") == length &&
            !memcmp(text + start, name, length)) {
            return (Span){tag.source, (uint32_t)start, (uint32_t)end};
        }
        start = end;
    }
}

const char *xml_next_word(Arena *arena, const char **cursor)
{
    const char *word = *cursor + strspn(*cursor, XML_BLANKS);
    size_t length = strcspn(word, XML_BLANKS);
    *cursor = word + length;
    return length ? arena_copy_text(arena, word, length) : NULL;
}
