/* The shape of an SCXML document, as one table. It is the Recommendation's, plus what common
 * interpreters allow on the root: an <initial>, transitions, and entry and exit content. */
#include "import/scxml/chart.h"

#include "base/spelling.h"

#include <string.h>

#define STATE_CONTENT "state parallel datamodel transition onentry onexit "
#define EXECUTABLE "raise send cancel assign log if foreach script "

#define XINCLUDE "http://www.w3.org/2001/XInclude"
/* The namespaces of xml:lang, xsi:schemaLocation and their like. */
#define XML_HOUSEKEEPING \
    "http://www.w3.org/XML/1998/namespace http://www.w3.org/2001/XMLSchema-instance"

typedef struct ElementShape {
    const char *name;
    const char *attributes;
    const char *required; /* one attribute, or NULL */
    const char *children; /* NULL where any text or markup is data */
} ElementShape;

static const ElementShape shapes[] = {
    {"scxml", "initial name version datamodel binding", NULL, STATE_CONTENT "final initial script"},
    {"state", "id initial", NULL, STATE_CONTENT "final initial history invoke"},
    {"parallel", "id", NULL, STATE_CONTENT "history invoke"},
    {"final", "id", NULL, "onentry onexit donedata"},
    {"initial", "id", NULL, "transition"},
    {"history", "id type", NULL, "transition"},
    {"transition", "event cond target type", NULL, EXECUTABLE},
    {"onentry", "", NULL, EXECUTABLE},
    {"onexit", "", NULL, EXECUTABLE},
    {"raise", "event", "event", ""},
    {"if", "cond", "cond", EXECUTABLE "elseif else"},
    {"elseif", "cond", "cond", ""},
    {"else", "", NULL, ""},
    {"foreach", "array item index", NULL, NULL},
    {"log", "label expr", NULL, ""},
    {"datamodel", "", NULL, "data"},
    {"data", "id src expr", "id", NULL},
    {"assign", "location expr", "location", NULL},
    {"donedata", "", NULL, NULL},
    {"script", "src", NULL, NULL},
    {"send",
     "event eventexpr target targetexpr type typeexpr id idlocation delay delayexpr namelist", NULL,
     "param content"},
    {"param", "name expr location", NULL, ""},
    {"content", "expr", NULL, NULL},
    {"cancel", "sendid sendidexpr", NULL, ""},
    {"invoke", "type typeexpr src srcexpr id idlocation namelist autoforward", NULL, NULL},
};

typedef struct SchemaCheck {
    Arena *arena;
    Diagnostics *diagnostics;
} SchemaCheck;

static const ElementShape *find_shape(const XmlElement *element)
{
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        if (xml_is(element, shapes[i].name)) {
            return &shapes[i];
        }
    }
    return NULL;
}

static bool is_listed(const char *list, const char *word)
{
    size_t length = strlen(word);
    for (const char *found = strstr(list, word); found; found = strstr(found + 1, word)) {
        if ((found == list || found[-1] == ' ') && (!found[length] || found[length] == ' ')) {
            return true;
        }
    }
    return false;
}

static void suggest(const SchemaCheck *checker, const char *typed, const char *list)
{
    Spelling spelling = {.typed = typed};
    for (const char *word; (word = xml_next_word(checker->arena, &list));) {
        spelling_offer(&spelling, word);
    }
    report_suggestion(checker->diagnostics, spelling.best);
}

static void check_choice(const SchemaCheck *checker, const XmlElement *element, const char *owner,
                         const char *first, const char *second)
{
    const char *type = xml_attribute(element, "type");
    if (xml_is(element, owner) && type && strcmp(type, first) != 0 && strcmp(type, second) != 0) {
        report_error(checker->diagnostics, xml_attribute_span(element, "type"),
                     "the type of a <%s> is '%s' or '%s'", owner, first, second);
    }
}

static void check_attributes(const SchemaCheck *checker, const XmlElement *element,
                             const ElementShape *shape)
{
    for (size_t i = 0; i < element->attributes.count; i++) {
        const char *name = element->attributes.items[i].name;
        if (is_listed(shape->attributes, name)) {
            continue;
        }
        report_loss(checker->diagnostics, "unknown-attribute", xml_attribute_span(element, name),
                    "<%s> has no attribute '%s'; it is left out", element->name, name);
        suggest(checker, name, shape->attributes);
    }
    if (shape->required && !xml_attribute(element, shape->required)) {
        report_error(checker->diagnostics, element->tag, "<%s> needs the attribute '%s'",
                     element->name, shape->required);
    }
    check_choice(checker, element, "transition", "internal", "external");
    check_choice(checker, element, "history", "shallow", "deep");
}

/* Nothing marks a namespace as an editor's, whose layout is no loss, so this goes by its name. Qt
 * Creator's is the one in common use that does not say. */
static bool is_layout(const XmlForeign *foreign)
{
    static const char *const signs[] = {"editor", "Editor", "layout", "Layout",
                                        "qt.io/2015/02/scxml-ext"};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (strstr(foreign->namespace, signs[i])) {
            return true;
        }
    }
    return false;
}

static void check_foreign_attributes(const SchemaCheck *checker, const XmlElement *element)
{
    for (size_t i = 0; i < element->foreign_attributes.count; i++) {
        const XmlForeign *attribute = &element->foreign_attributes.items[i];
        if (!is_layout(attribute) && !is_listed(XML_HOUSEKEEPING, attribute->namespace)) {
            report_loss(checker->diagnostics, "other-namespace", attribute->tag,
                        "the attribute '%s' from another namespace is left out", attribute->name);
        }
    }
}

static void check_foreign_children(const SchemaCheck *checker, const XmlElement *element,
                                   const ElementShape *shape)
{
    const bool holds_actions = is_listed(shape->children, "raise");
    /* Editors keep layout in transitions, but not in other executable content. */
    const bool may_hold_layout = !holds_actions || xml_is(element, "transition");
    for (size_t i = 0; i < element->foreign_children.count; i++) {
        const XmlForeign *child = &element->foreign_children.items[i];
        if (strcmp(child->namespace, XINCLUDE) == 0) {
            report_loss(checker->diagnostics, "include", child->tag,
                        "no other file is ever read, so what this includes is left out");
            report_note(checker->diagnostics, (Span){0},
                        "join the files first, as with 'xmllint --xinclude'");
        } else if (!may_hold_layout || !is_layout(child)) {
            report_loss(checker->diagnostics, "other-namespace", child->tag,
                        "%s from another namespace is left out",
                        holds_actions ? "an action" : "an element");
        }
    }
}

static void check_element(const SchemaCheck *checker, const XmlElement *element,
                          const ElementShape *shape)
{
    check_attributes(checker, element, shape);
    check_foreign_attributes(checker, element);
    if (!shape->children) {
        return;
    }
    check_foreign_children(checker, element, shape);
    if (element->text) {
        report_loss(checker->diagnostics, "stray-text", element->tag,
                    "the text inside <%s> means nothing; it is left out", element->name);
    }
    for (size_t i = 0; i < element->children.count && !diagnostics_full(checker->diagnostics);
         i++) {
        const XmlElement *child = element->children.items[i];
        const ElementShape *child_shape = find_shape(child);
        if (!child_shape) {
            report_error(checker->diagnostics, child->tag, "SCXML has no element <%s>",
                         child->name);
            suggest(checker, child->name, shape->children);
        } else if (!is_listed(shape->children, child->name)) {
            report_error(checker->diagnostics, child->tag, "<%s> cannot stand inside <%s>",
                         child->name, element->name);
        } else {
            check_element(checker, child, child_shape);
        }
    }
}

void schema_check(Arena *arena, Diagnostics *diagnostics, const XmlElement *root)
{
    if (xml_is(root, "scxml")) {
        check_element(&(SchemaCheck){arena, diagnostics}, root, find_shape(root));
    } else {
        report_error(diagnostics, root->tag, "this is not SCXML: the root is <%s>, not <scxml>",
                     root->name);
    }
}
