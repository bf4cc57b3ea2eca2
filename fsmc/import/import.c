/* Picks the reader, and one of the file's diagrams. */
#include "import/import.h"

#include "import/common/xml.h"
#include "import/drawio/drawio.h"
#include "import/markdown.h"
#include "import/mermaid/mermaid.h"
#include "import/plantuml/plantuml.h"
#include "import/scxml/scxml.h"
#include "platform/path.h"

enum { FIGURES_LISTED = 50 };

static const char *const endings[][2] = {
    {".scxml", "scxml"},       {".puml", "plantuml"},     {".plantuml", "plantuml"},
    {".pu", "plantuml"},       {".iuml", "plantuml"},     {".wsd", "plantuml"},
    {".mmd", "mermaid"},       {".mermaid", "mermaid"},   {".drawio", "drawio"},
    {".drawio.svg", "drawio"}, {".drawio.xml", "drawio"}, {".drawio.png", "drawio"},
    {".dio", "drawio"},        {".dio.svg", "drawio"},    {".md", "markdown"},
    {".markdown", "markdown"}, {".mdx", "markdown"},
};

static const char *const *ending_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (phrase_ends_with(path, endings[i][0])) {
            return endings[i];
        }
    }
    return NULL;
}

const char *import_format_of(const char *path)
{
    return ending_of(path) ? ending_of(path)[1] : NULL;
}

const char *import_stem(Arena *arena, const char *path)
{
    const char *name = path_name(path);
    const size_t length = ending_of(name) ? strlen(name) - strlen(ending_of(name)[0]) : 0;
    return length ? arena_copy_text(arena, name, length) : path_stem(arena, path);
}

/* For a file whose ending says nothing, such as standard input. */
static const char *format_by_content(const char *text)
{
    if (*phrase_skip_blanks(text) == '<' && !strstr(text, "\n```")) {
        const bool is_drawio =
            strstr(text, "<mxfile") || strstr(text, "<mxGraphModel") || strstr(text, "&lt;mxfile");
        return is_drawio && !strstr(text, "<scxml") ? "drawio" : "scxml";
    }
    if (strstr(text, "<scxml")) {
        return "scxml";
    }
    if (strstr(text, "```")) {
        return "markdown";
    }
    return strstr(text, "@start") ? "plantuml" : strstr(text, "Diagram") ? "mermaid" : "scxml";
}

static void list_figures(Diagnostics *diagnostics, FigureList figures)
{
    for (size_t i = 0; i < figures.count && i < FIGURES_LISTED; i++) {
        const Figure *figure = &figures.items[i];
        const char *title = figure->title ? figure->title : figure->heading;
        report_note(diagnostics, (Span){0}, "--diagram %zu is %s%s%s, at line %u", i + 1,
                    title ? "'" : "", title ? title : "untitled", title ? "'" : "",
                    span_line(figure->head));
    }
}

/* Only state diagrams are numbered, so adding another kind to a file changes no number. */
static const Figure *choose_figure(Arena *arena, Diagnostics *diagnostics, const Source *source,
                                   FigureList all, size_t number)
{
    FigureList figures = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (!all.items[i].other_kind) {
            PUSH(arena, figures, all.items[i]);
        }
    }
    const Span start = {source, 0, 0};
    if (all.count > FIGURE_LIMIT) {
        report_error(diagnostics, all.items[FIGURE_LIMIT].head, "this file holds over %d diagrams",
                     FIGURE_LIMIT);
    } else if (all.count == 0) {
        report_error(diagnostics, start, "this file holds no diagram");
    } else if (figures.count == 0) {
        for (size_t i = 0; i < all.count; i++) {
            report_error(diagnostics, all.items[i].head, "this is %s, not a state diagram",
                         all.items[i].other_kind);
        }
    } else if (number > figures.count) {
        report_error(diagnostics, start, "there is no state diagram %zu in this file", number);
        list_figures(diagnostics, figures);
    } else if (number == 0 && figures.count > 1) {
        report_error(diagnostics, start,
                     "this file holds %zu state diagrams; pick one with --diagram", figures.count);
        list_figures(diagnostics, figures);
    } else {
        return &figures.items[number > 0 ? number - 1 : 0];
    }
    return NULL;
}

static Tree *import_diagram(Arena *arena, Diagnostics *diagnostics, const Source *source,
                            const ImportOptions *options)
{
    const Span whole = {source, 0, (uint32_t)source->length};
    FigureList figures = {0};
    if (strcmp(options->format, "plantuml") == 0) {
        plantuml_find(arena, whole, source->text, &figures);
    } else if (strcmp(options->format, "drawio") == 0) {
        drawio_find(arena, diagnostics, source, &figures);
    } else if (strcmp(options->format, "mermaid") == 0 &&
               !phrase_after(phrase_skip_blanks(source->text), "```")) {
        mermaid_find(arena, whole, source->text, &figures);
    } else {
        markdown_find(arena, source, &figures);
    }
    const Figure *figure =
        diagnostics->errors ? NULL
                            : choose_figure(arena, diagnostics, source, figures, options->diagram);
    if (!figure) {
        return NULL;
    }
    Diagram *diagram = diagram_new(arena, diagnostics, figure->head);
    figure->read(figure, diagram);
    Tree *tree = diagram_translate(diagram, options);
    if (tree) {
        tree->source = source;
    }
    return tree;
}

static Tree *read_source(Arena *arena, Diagnostics *diagnostics, const char *path,
                         const char *bytes, size_t length, ImportOptions options)
{
    if (phrase_ends_with(path, ".png") && length >= 4 && memcmp(bytes, "\x89PNG", 4) == 0) {
        report_error(diagnostics, source_start(arena, path),
                     "a PNG picture cannot be read; save its diagram as .drawio or .drawio.svg");
        return NULL;
    }
    const Source *source = xml_decode(arena, diagnostics, path, bytes, length);
    if (!source) {
        return NULL;
    }
    options.name = options.name ? options.name : import_stem(arena, path);
    options.format = options.format ? options.format : import_format_of(path);
    options.format = options.format ? options.format : format_by_content(source->text);
    if (strcmp(options.format, "scxml") != 0) {
        return import_diagram(arena, diagnostics, source, &options);
    }
    if (options.diagram > 1) {
        report_error(diagnostics, (Span){source, 0, 0},
                     "there is no state diagram %zu in this file", options.diagram);
        return NULL;
    }
    return scxml_import(arena, diagnostics, source, &options);
}

Tree *import_bytes(Arena *arena, Diagnostics *diagnostics, const char *path, const char *bytes,
                   size_t length, const ImportOptions *options)
{
    /* The readers stop at any error, but one from an earlier file is none of theirs. */
    const size_t earlier_errors = diagnostics->errors;
    diagnostics->errors = 0;
    Tree *tree = read_source(arena, diagnostics, path, bytes, length, *options);
    diagnostics->errors += earlier_errors;
    return tree;
}

Tree *import_file(Arena *arena, Diagnostics *diagnostics, const Loader *loader, const char *path,
                  const ImportOptions *options)
{
    Buffer bytes = {0};
    const char *name = source_read_bytes(diagnostics, loader, path, &bytes);
    Tree *tree =
        name ? import_bytes(arena, diagnostics, name, buffer_text(&bytes), bytes.length, options)
             : NULL;
    buffer_free(&bytes);
    return tree;
}
