#include "import/mermaid/mermaid.h"

#include "import/mermaid/grammar.h"

void mermaid_check_label(DiagramOutline *outline, Span label)
{
    const char *text = outline_source(outline, label);
    for (const char *at = strchr(text, ';'); at && at[1]; at = strchr(at + 1, ';')) {
        const char *start = at;
        while (start > text && phrase_is_word_character(start[-1])) {
            start--;
        }
        if (start == text || start == at || (start[-1] != '#' && start[-1] != '&')) {
            report_loss(outline->diagram->diagnostics, "label", label,
                        "all of this is taken as the label, but Mermaid ends it at the ';'");
            report_note(outline->diagram->diagnostics, (Span){0}, "write '#59;' for a semicolon");
            return;
        }
    }
}

void mermaid_set_class(DiagramOutline *outline, Span text)
{
    Arena *arena = outline->diagram->arena;
    const char *line = outline_source(outline, text);
    const char *blank = strrchr(line, ' ');
    const PhraseList ids =
        blank ? phrase_split(arena, phrase_between(arena, line, blank), ",") : (PhraseList){0};
    for (size_t i = 0; i < ids.count; i++) {
        Vertex *vertex = outline_find(outline, ids.items[i]);
        if (vertex) {
            vertex->style = blank + 1;
        }
    }
}

static void read_diagram(const Figure *figure, Diagram *diagram)
{
    if (figure->title) {
        diagram_note(diagram, &diagram->root->notes, figure->title, figure->head);
    }
    DiagramOutline *outline = outline_new(figure, diagram, MARKUP_MERMAID);
    outline->last_mention_decides = true;
    outline->scanner =
        mermaid_scan_start(&outline->scan, outline_scanner_input(diagram->arena, figure));
    mermaid_grammar_parse(outline);
    mermaid_scan_finish(outline->scanner);
    outline_finish(outline);
}

static void read_own_diagram(const Figure *figure, Diagram *diagram)
{
    read_diagram(figure, diagram);
    bool is_numbered = true;
    for (size_t i = 0; i < diagram->vertices.count; i++) {
        const char *id = diagram->vertices.items[i]->id;
        is_numbered &= !id || phrase_is(id, "legend") || !id[strspn(id, "stex0123456789")];
    }
    diagram->dialect = is_numbered ? DIALECT_OWN : DIALECT_UML;
}

static const char *other_kind(Arena *arena, const char *word)
{
    static const char *const kinds[][2] = {
        {"stateDiagram|stateDiagram-v2", NULL},
        {"sequenceDiagram|zenuml", "a sequence diagram"},
        {"graph|flowchart|flowchart-elk", "a flowchart"},
        {"classDiagram|classDiagram-v2", "a class diagram"},
        {"erDiagram", "an entity relationship diagram"},
        {"gantt", "a Gantt chart"},
        {"pie", "a pie chart"},
        {"mindmap", "a mind map"},
        {"gitGraph", "a Git graph"},
        {"journey", "a user journey"},
        {"timeline", "a timeline"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (phrase_is(word, kinds[i][0])) {
            return kinds[i][1];
        }
    }
    return *word ? arena_printf(arena, "a diagram of the kind '%.40s'", word) : "an empty diagram";
}

/* Passes over the comments, directives and front matter that may precede the first word. */
static const char *skip_preamble(Arena *arena, const char *at, Figure *figure)
{
    bool is_in_front_matter = false;
    for (at = phrase_skip_blanks(at); *at; at = phrase_skip_blanks(at + strcspn(at, "\n"))) {
        const char *title = is_in_front_matter ? phrase_after(at, "title:") : NULL;
        const char *end = phrase_after(at, "%%{") ? strstr(at, "}%%") : at;
        if (title && title < at + strcspn(at, "\n")) {
            title += *title == '"' || *title == '\'';
            const char *last = title + strcspn(title, "\n");
            figure->title =
                phrase_between(arena, title, last - (last > title && last[-1] == title[-1]));
        } else if (is_in_front_matter && phrase_after(at, "wrappingWidth: 400\n")) {
            figure->read = read_own_diagram;
        } else if (phrase_after(at, "---")) {
            is_in_front_matter = !is_in_front_matter;
        } else if (!is_in_front_matter && (!end || !phrase_after(at, "%%"))) {
            break;
        }
        at = end ? end : at;
    }
    return at;
}

void mermaid_find(Arena *arena, Span span, const char *text, FigureList *figures)
{
    const char *own = arena_copy_text(arena, text, span.end - span.start);
    Figure figure = {.read = read_diagram};
    const char *word = skip_preamble(arena, own, &figure);
    const char *end = word + strcspn(word, PHRASE_BLANKS ";:");
    figure.head = (Span){span.source, span.start + (uint32_t)(word - own),
                         span.start + (uint32_t)(end - own)};
    figure.span = (Span){span.source, figure.head.end, span.end};
    figure.content = end;
    figure.other_kind = other_kind(arena, phrase_between(arena, word, end));
    PUSH(arena, *figures, figure);
}
