/* Only fences, quotation marks and headings matter here, so this is no parser of Markdown. */
#include "import/markdown.h"

#include "import/mermaid/mermaid.h"
#include "import/plantuml/plantuml.h"

typedef struct MarkdownReader {
    Arena *arena;
    const Source *source;
    char *text; /* the source's, with blanks in place of the marks of quotations */
    const char *heading;
    FigureList *figures;
} MarkdownReader;

static char *next_line(char *line)
{
    line += strcspn(line, "\n");
    return line + (*line != '\0');
}

/* Blanks at most that many marks of quotation, and returns what follows them. */
static char *unquote(char *line, size_t *marks)
{
    size_t found = 0;
    for (line += strspn(line, " \t"); *line == '>' && found < *marks; line += strspn(line, " \t")) {
        *line = ' ';
        found++;
    }
    *marks = found;
    return line;
}

static void add_block(MarkdownReader *reader, const char *language, const char *start,
                      const char *end)
{
    Arena *arena = reader->arena;
    const Span span = {reader->source, (uint32_t)(start - reader->text),
                       (uint32_t)(end - reader->text)};
    const size_t first = reader->figures->count;
    if (phrase_is(language, "mermaid|mmd|mermaid-example")) {
        mermaid_find(arena, span, start, reader->figures);
    } else if (phrase_is(language, "plantuml|puml|uml|pu|wsd") ||
               phrase_after(phrase_skip_blanks(start), "@startuml")) {
        plantuml_find(arena, span, start, reader->figures);
    }
    for (size_t i = first; i < reader->figures->count; i++) {
        reader->figures->items[i].heading = reader->heading;
    }
}

/* `closer` is NULL for a fence, which a run of its own character that is as long closes. */
static bool closes(const char *line, const char *opening, const char *closer)
{
    if (closer) {
        return phrase_after(line, closer) != NULL;
    }
    const char mark[] = {*opening, '\0'};
    const size_t length = strspn(line, mark);
    return length >= 3 && strchr("\n", line[length + strspn(line + length, " \t")]) &&
           (strncmp(opening, line, length) != 0 || opening[length] != *opening);
}

/* Reads the block that the line opens, and returns its last line. */
static char *read_block(MarkdownReader *reader, char *opening, size_t quotes, const char *language,
                        const char *closer)
{
    const bool includes_ends = closer && *closer == '@';
    char *start = next_line(opening);
    char *line = start;
    for (size_t marks = quotes; *line && !closes(unquote(line, &marks), opening, closer);
         marks = quotes) {
        line = next_line(line);
    }
    add_block(reader, language, includes_ends ? opening : start,
              includes_ends ? next_line(line) : line);
    return line;
}

static char *read_line(MarkdownReader *reader, char *line)
{
    size_t quotes = SIZE_MAX;
    char *at = unquote(line, &quotes);
    const char *end = at + strcspn(at, "\n");
    const size_t bullet = strspn(at, "-*+0123456789.");
    at += bullet && at[bullet] == ' ' ? bullet + strspn(at + bullet, " ") : 0;
    const size_t fence = *at && strchr("`~:", *at) ? strspn(at, (char[]){*at, '\0'}) : 0;
    if (fence >= 3 && !memchr(at + fence, '`', (size_t)(end - at) - fence)) {
        const char *info = at + fence + strspn(at + fence, " \t{.");
        const char *language =
            phrase_between(reader->arena, info, info + strcspn(info, " \t\n{},:"));
        const bool is_container = *at == ':' && !phrase_is(language, "mermaid");
        return is_container ? at : read_block(reader, at, quotes, language, NULL);
    }
    if (phrase_after(at, "@startuml")) {
        return read_block(reader, at, quotes, "plantuml", "@enduml");
    }
    if (phrase_after(at, "<div class=\"mermaid\"") || phrase_after(at, "<pre class=\"mermaid\"")) {
        return read_block(reader, at, quotes, "mermaid", at[1] == 'd' ? "</div>" : "</pre>");
    }
    if (*at == '#' && at[strspn(at, "#")] == ' ') {
        reader->heading = phrase_between(reader->arena, at + strspn(at, "#"), end);
    }
    return at;
}

void markdown_find(Arena *arena, const Source *source, FigureList *figures)
{
    MarkdownReader reader = {arena, source, arena_copy_text(arena, source->text, source->length),
                             NULL, figures};
    for (char *line = reader.text; *line && figures->count <= FIGURE_LIMIT;) {
        line = next_line(read_line(&reader, line));
    }
}
