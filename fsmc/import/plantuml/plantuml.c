#include "import/plantuml/plantuml.h"

#include "import/common/names.h"
#include "import/plantuml/grammar.h"

void plantuml_directive(DiagramOutline *outline, Span line)
{
    Diagnostics *diagnostics = outline->diagram->diagnostics;
    const char *text = phrase_skip_blanks(outline_source(outline, line) + 1);
    if (phrase_after(text, "include") || phrase_after(text, "import")) {
        report_loss(diagnostics, "include", line,
                    "no other file is read, so any states in this one are left out");
    } else if (*text == '$') {
        report_loss(diagnostics, "include", line,
                    "PlantUML's preprocessor is not run, so this variable is never replaced");
    } else {
        report_error(diagnostics, line,
                     "PlantUML's preprocessor is not run, so '!%.*s' cannot be followed",
                     (int)name_word_length(text), text);
        report_note(diagnostics, (Span){0}, "import the file that 'plantuml -preproc' writes");
        outline->diagram->is_refused = true;
    }
}

/* StateSmith keeps its settings in comments that begin "/'! $CONFIG : NAME". */
void plantuml_block_comment(DiagramOutline *outline, Span comment)
{
    Diagram *diagram = outline->diagram;
    const char *text =
        outline_source(outline, (Span){comment.source, comment.start + 2, comment.end - 2});
    const char *rest = *text == '!' ? phrase_after(phrase_skip_blanks(text + 1), "$CONFIG") : NULL;
    const char *name = rest ? phrase_after(rest, ":") : NULL;
    if (name) {
        const size_t length = name_word_length(name);
        const DiagramSetting setting = {arena_copy_text(diagram->arena, name, length),
                                        {name + length, comment}};
        PUSH(diagram->arena, diagram->settings, setting);
    }
}

/* The name after "@startuml" is that of the picture's file. */
static const char *machine_name(Arena *arena, const char *title)
{
    if (!title || strchr(title, '{') || *title == '(') {
        return NULL;
    }
    const char *slash = strrchr(title, '/');
    title = slash ? slash + 1 : title;
    const char *dot = strrchr(title, '.');
    const char *name =
        phrase_words(arena, dot ? phrase_between(arena, title, dot) : title, SIZE_MAX);
    return *name ? name : NULL;
}

static void read_diagram(const Figure *figure, Diagram *diagram)
{
    const char *input = outline_scanner_input(diagram->arena, figure);
    diagram->root->id = machine_name(diagram->arena, figure->title);
    if (strstr(input, "\nskinparam StateBorderColor<<waypoint>> transparent\n")) {
        diagram->dialect = DIALECT_OWN;
    }
    DiagramOutline *outline = outline_new(figure, diagram, MARKUP_CREOLE);
    outline->scanner = plantuml_scan_start(&outline->scan, input);
    plantuml_grammar_parse(outline);
    plantuml_scan_finish(outline->scanner);
    outline_finish(outline);
}

/* PlantUML does not say what kind a diagram is, but tries each. Arrows alone are a sequence. */
static const char *other_kind(const Figure *figure)
{
    Arena scratch = {0};
    OutlineScan scan = outline_scan(figure);
    void *scanner = plantuml_scan_start(&scan, outline_scanner_input(&scratch, figure));
    bool has_states = false;
    bool has_arrows = false;
    bool has_descriptions = false;
    int previous = PLANTUML_NEWLINE;
    int before = PLANTUML_NEWLINE;
    for (int token = 0; !has_states && (token = plantuml_scan(scanner)) != PLANTUML_END;) {
        const char first = scan.text[scan.token.start - scan.whole.start];
        has_states = (token == PLANTUML_STATE && (first == 's' || first == 'S')) ||
                     token == PLANTUML_STAR || token == PLANTUML_HISTORY ||
                     token == PLANTUML_DEEP_HISTORY || token == PLANTUML_STATE_STYLE;
        has_arrows |= token == PLANTUML_ARROW || token == PLANTUML_BACK_ARROW;
        has_descriptions |=
            before == PLANTUML_NEWLINE && previous == PLANTUML_NAME && token == PLANTUML_TEXT;
        before = previous;
        previous = token;
    }
    plantuml_scan_finish(scanner);
    arena_free(&scratch);
    if (has_states || scan.other_kind) {
        return has_states ? NULL : scan.other_kind;
    }
    return has_arrows && !has_descriptions
               ? "a sequence diagram (PlantUML draws states only if there is a 'state' or a '[*]')"
               : NULL;
}

static void add_figure(Arena *arena, Figure figure, const char *kind, FigureList *figures)
{
    static const char *const kinds[][2] = {
        {"mindmap", "a mind map"},
        {"gantt", "a Gantt chart"},
        {"dot", "a Graphviz graph"},
        {"json", "JSON data"},
        {"yaml", "YAML data"},
        {"salt", "a wireframe"},
        {"wbs", "a work breakdown structure"},
    };
    figure.read = read_diagram;
    figure.other_kind = phrase_is(kind, "uml")
                            ? other_kind(&figure)
                            : arena_printf(arena, "a diagram of the kind '%s'", kind);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        figure.other_kind = phrase_is(kind, kinds[i][0]) ? kinds[i][1] : figure.other_kind;
    }
    PUSH(arena, *figures, figure);
}

static const char *line_end(const char *at, const char *end)
{
    const char *found = memchr(at, '\n', (size_t)(end - at));
    return found ? found : end;
}

/* The next line that begins with the word, or `end`. */
static const char *find_line(const char *at, const char *end, const char *word)
{
    for (; at < end; at = line_end(at, end) + 1) {
        const char *first = at + strspn(at, " \t");
        if (first < end && strncmp(first, word, strlen(word)) == 0) {
            return first;
        }
    }
    return end;
}

void plantuml_find(Arena *arena, Span span, const char *text, FigureList *figures)
{
    const char *end = text + (span.end - span.start);
    const char *start = find_line(text, end, "@start");
    if (start == end) {
        add_figure(
            arena,
            (Figure){.head = {span.source, span.start, span.start}, .span = span, .content = text},
            "uml", figures);
    }
    while (start < end && figures->count <= FIGURE_LIMIT) {
        const char *kind = start + strlen("@start");
        const char *name = kind + name_word_length(kind);
        const char *body = line_end(start, end);
        const char *last = find_line(body, end, "@end");
        const char *title = phrase_between(arena, name, body);
        const Figure figure = {.span = {span.source, span.start + (uint32_t)(body - text),
                                        span.start + (uint32_t)(last - text)},
                               .head = {span.source, span.start + (uint32_t)(start - text),
                                        span.start + (uint32_t)(body - text)},
                               .title = *title ? title : NULL,
                               .content = body};
        add_figure(arena, figure, phrase_between(arena, kind, name), figures);
        start = find_line(last, end, "@start");
    }
}
