/* An XML document as a tree of the elements of one namespace, with their places in the source. */
#ifndef FSMC_IMPORT_COMMON_XML_H
#define FSMC_IMPORT_COMMON_XML_H

#include "base/diagnostics.h"

#define XML_BLANKS " \t\r\n"
#define XML_SVG_NAMESPACE "http://www.w3.org/2000/svg"

typedef struct XmlAttribute {
    const char *name;
    const char *value; /* without blanks at either end */
} XmlAttribute;

/* A child or an attribute from another namespace. Nothing inside it is kept. */
typedef struct XmlForeign {
    const char *namespace;
    const char *name;
    Span tag; /* the child's start tag, or the one that holds the attribute */
} XmlForeign;

typedef VECTOR(XmlForeign) XmlForeignList;

typedef struct XmlElement XmlElement;

struct XmlElement {
    const char *name; /* without its prefix */
    XmlElement *parent;
    VECTOR(XmlElement *) children;
    VECTOR(XmlAttribute) attributes;
    const char *text;    /* its own character data; NULL if that is blank */
    const char *comment; /* the comments before it, and those that end its content; or NULL */
    Span tag;            /* the start tag */
    Span span;           /* from there to the end tag */
    XmlForeignList foreign_children;
    XmlForeignList foreign_attributes;
};

/* Converts a file's bytes from the encoding that they declare. Returns NULL after reporting why
 * they are not text in it. */
Source *xml_decode(Arena *arena, Diagnostics *diagnostics, const char *path, const char *bytes,
                   size_t length);

/* Keeps the root, and whatever is in `namespace` or in none. Nothing outside the source is ever
 * read. Returns NULL after reporting an error. */
XmlElement *xml_read(Arena *arena, Diagnostics *diagnostics, const Source *source,
                     const char *namespace);

bool xml_is(const XmlElement *element, const char *name);
/* NULL if it is absent or empty: editors write empty attributes for fields left blank. */
const char *xml_attribute(const XmlElement *element, const char *name);
bool xml_attribute_is(const XmlElement *element, const char *name, const char *value);
/* The place of `name="value"`, or else of the start tag. */
Span xml_attribute_span(const XmlElement *element, const char *name);

/* The next blank-separated word of an attribute's value, or NULL at its end. */
const char *xml_next_word(Arena *arena, const char **cursor);

#endif
