/* Labels are HTML-like tables. They hold only names and source without its comments, so no
 * backslash; free text goes into tooltips alone. */
#include "draw/dot_text.h"

#include <string.h>

enum { TOOLTIP_LIMIT = 1000 };

static void add_html(Buffer *out, const char *text)
{
    for (; *text != '\0'; text++) {
        if (*text == '&') {
            buffer_add(out, "&amp;");
        } else if (*text == '<') {
            buffer_add(out, "&lt;");
        } else if (*text == '>') {
            buffer_add(out, "&gt;");
        } else {
            buffer_add_char(out, *text);
        }
    }
}

/* Rows are centred, or else set at the left with a hanging indent. The break that ends a row is
 * what aligns it. */
static void add_rows(Buffer *out, Arena *arena, const Caption *caption, size_t width, bool centred)
{
    const char *indent = centred ? "" : "    ";
    const char *end = centred ? "<br/>" : "<br align=\"left\"/>";
    TextList rows = caption_rows(arena, caption, width);
    const char *steps = steps_text(arena, caption->steps);
    if (steps) {
        buffer_add(out, "<font color=\"" DOT_PATH_COLOR "\">");
    }
    for (size_t i = 0; i < rows.count; i++) {
        buffer_add(out, i > 0 ? indent : "");
        add_html(out, rows.items[i]);
        buffer_add(out, end);
    }
    if (steps) {
        buffer_printf(out, "<b>%s%s</b>%s</font>", indent, steps, end);
    }
}

static void add_title(Buffer *out, Arena *arena, const Box *box)
{
    bool is_cluster = box->children.count > 0;
    const char *align = is_cluster ? " align=\"left\"" : "";
    const char *face = box->is_region && is_cluster ? "i" : "b";
    buffer_printf(out, "<tr><td%s><%s>", align, face);
    add_html(out, box->title);
    buffer_printf(out, "</%s></td></tr>", face);
    if (!box->use) {
        return;
    }
    Caption use = {0};
    caption_add(arena, &use, box->use);
    buffer_printf(out, "<tr><td%s><font point-size=\"10\" color=\"#64748b\">", align);
    add_rows(out, arena, &use, is_cluster ? 2 * (size_t)LINE_WIDTH : LINE_WIDTH, !is_cluster);
    buffer_add(out, "</font></td></tr>");
}

void dot_box_label(Buffer *out, Arena *arena, const Box *box)
{
    bool is_cluster = box->children.count > 0;
    buffer_printf(out, "label=<<table border=\"0\" cellspacing=\"0\" cellpadding=\"%d\">",
                  is_cluster ? 1 : 2);
    add_title(out, arena, box);
    if (box->lines.count > 0 && !is_cluster) {
        buffer_add(out, "<hr/>");
    }
    for (size_t i = 0; i < box->lines.count; i++) {
        buffer_add(out, "<tr><td align=\"left\"><font point-size=\"10\">");
        add_rows(out, arena, &box->lines.items[i], is_cluster ? 2 * (size_t)LINE_WIDTH : LINE_WIDTH,
                 false);
        buffer_add(out, "</font></td></tr>");
    }
    buffer_add(out, "</table>>");
}

void dot_caption_label(Buffer *out, Arena *arena, const Caption *caption)
{
    buffer_add(out, "label=<<table border=\"0\" cellspacing=\"0\" cellpadding=\"3\"><tr><td>");
    add_rows(out, arena, caption, ARROW_WIDTH, true);
    buffer_add(out, "</td></tr></table>>");
}

/* Graphviz expands a tooltip's entities once, and its backslashes twice. */
static void add_tooltip_text(Buffer *out, const char *text)
{
    for (; *text != '\0'; text++) {
        if (*text == '\n') {
            buffer_add(out, "\\n");
        } else if (*text == '"') {
            buffer_add(out, "\\\"");
        } else if (*text == '\\') {
            buffer_add(out, "\\\\\\\\");
        } else if (*text == '&') {
            buffer_add(out, "&amp;");
        } else if ((unsigned char)*text < ' ') {
            buffer_add_char(out, ' ');
        } else if (strncmp(text, "\xEF\xBF\xBE", 3) == 0 || strncmp(text, "\xEF\xBF\xBF", 3) == 0) {
            text += 2; /* valid UTF-8, but not allowed in XML */
        } else {
            buffer_add_char(out, *text);
        }
    }
}

void dot_tooltip(Buffer *out, Arena *arena, const char *heading, const char *doc)
{
    buffer_add_char(out, '"');
    add_tooltip_text(out, shorten(arena, heading, TOOLTIP_LIMIT));
    if (doc) {
        buffer_add(out, "\\n");
        add_tooltip_text(out, shorten(arena, doc, TOOLTIP_LIMIT));
    }
    buffer_add_char(out, '"');
}
