/* Labels are HTML-like tables. */
#include "draw/dot_text.h"

#include <string.h>

#define BARE_TABLE "<table border=\"0\" cellspacing=\"0\" cellpadding=\"0\">"

/* In points. A busy side gets wider ports, or its edges would fan out so flat that they merge. A
 * crowded one gets narrow ones again, or its state would set the size of the picture. */
enum { PORT_DEPTH = 4, NARROW_PORT = 8, WIDE_PORT = 32, CROWDED_SIDE = 16 };

enum { LEGEND_COLUMNS = 4, LEGEND_SHORTEST_COLUMN = 4 };

static void add_html(Buffer *out, const char *text)
{
    for (; *text != '\0'; text++) {
        if (*text == '&') {
            buffer_add(out, "&amp;");
        } else if (*text == '<') {
            buffer_add(out, "&lt;");
        } else if (*text == '>') {
            buffer_add(out, "&gt;");
        } else if (*text == '\\') {
            buffer_add(out, "\\\\");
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
    add_rows(out, arena, &use, is_cluster ? CLUSTER_LINE_WIDTH : BOX_LINE_WIDTH, !is_cluster);
    buffer_add(out, "</font></td></tr>");
}

static void add_box_table(Buffer *out, Arena *arena, const Box *box)
{
    bool is_cluster = box->children.count > 0;
    buffer_printf(out, "<table border=\"0\" cellspacing=\"0\" cellpadding=\"%d\">",
                  is_cluster ? 1 : 2);
    add_title(out, arena, box);
    if (box->lines.count > 0 && !is_cluster) {
        buffer_add(out, "<hr/>");
    }
    for (size_t i = 0; i < box->lines.count; i++) {
        const Transition *transition = box->lines.items[i].transition;
        buffer_add(out, "<tr><td align=\"left\"");
        if (transition) {
            /* Graphviz keeps a cell's id only if it has a link or a target. */
            buffer_printf(out, " id=\"transition-%zu\" target=\"_self\"", transition->index);
        }
        buffer_add(out, "><font point-size=\"10\">");
        add_rows(out, arena, &box->lines.items[i], is_cluster ? CLUSTER_LINE_WIDTH : BOX_LINE_WIDTH,
                 false);
        buffer_add(out, "</font></td></tr>");
    }
    buffer_add(out, "</table>");
}

void dot_box_label(Buffer *out, Arena *arena, const Box *box)
{
    buffer_add(out, "label=<");
    add_box_table(out, arena, box);
    buffer_add_char(out, '>');
}

/* A strip of empty cells along one side. */
static void add_ports(Buffer *out, BoxSide side, size_t count, bool sideways)
{
    size_t breadth = count * NARROW_PORT < WIDE_PORT ? count * NARROW_PORT : WIDE_PORT;
    breadth = sideways ? 2 * (size_t)NARROW_PORT : breadth; /* captions are much wider than tall */
    breadth = count > CROWDED_SIDE ? NARROW_PORT : breadth;
    buffer_add(out, "<td>" BARE_TABLE "<tr>");
    for (size_t port = 1; port == 1 || port <= count; port++) {
        buffer_printf(out, "%s<td port=\"%c%zu\" %s=\"%d\" %s=\"%zu\"></td>",
                      sideways && port > 1 ? "</tr><tr>" : "", dot_port_letter(side), port,
                      sideways ? "width" : "height", sideways ? 2 * PORT_DEPTH : PORT_DEPTH,
                      sideways ? "height" : "width", breadth);
    }
    buffer_add(out, "</tr></table></td>");
}

void dot_ported_label(Buffer *out, Arena *arena, const Box *box, const Layout *layout,
                      bool sideways)
{
    /* The strips take the place of the margins, so that the ports lie on the border. */
    const char *between = sideways ? "" : "</tr><tr>";
    buffer_printf(out, "%s, label=<" BARE_TABLE "<tr>",
                  sideways ? "margin=\"0,0.05\", width=0" : "margin=\"0.12,0\", height=0");
    add_ports(out, SIDE_ABOVE, layout->ports[SIDE_ABOVE][box->index], sideways);
    buffer_printf(out, "%s<td>", between);
    add_box_table(out, arena, box);
    buffer_printf(out, "</td>%s", between);
    add_ports(out, SIDE_BELOW, layout->ports[SIDE_BELOW][box->index], sideways);
    buffer_add(out, "</tr></table>>");
}

static void add_legend(Buffer *out, TextList legend)
{
    size_t rows = (legend.count + LEGEND_COLUMNS - 1) / LEGEND_COLUMNS;
    rows = rows > LEGEND_SHORTEST_COLUMN ? rows : LEGEND_SHORTEST_COLUMN;
    buffer_add(
        out, "<table color=\"#94a3b8\" cellborder=\"0\" cellspacing=\"0\" cellpadding=\"5\"><tr>");
    for (size_t first = 0; first < legend.count; first += rows) {
        buffer_add(out, "<td align=\"left\" valign=\"top\"><font point-size=\"10\">");
        for (size_t i = first; i < first + rows && i < legend.count; i++) {
            add_html(out, legend.items[i]);
            buffer_add(out, "<br align=\"left\"/>\n");
        }
        buffer_add(out, "</font></td>");
    }
    buffer_add(out, "</tr></table>");
}

void dot_page_label(Buffer *out, Arena *arena, const Chart *chart)
{
    if (chart->legend.count == 0) {
        dot_box_label(out, arena, chart->page);
        return;
    }
    buffer_add(out, "label=<" BARE_TABLE);
    if (chart->page->title) {
        buffer_add(out, "<tr><td>");
        add_box_table(out, arena, chart->page);
        buffer_add(out, "</td></tr>");
    }
    buffer_add(out, "<tr><td>");
    add_legend(out, chart->legend);
    buffer_add(out, "</td></tr></table>>");
}

void dot_caption_label(Buffer *out, Arena *arena, const Caption *caption)
{
    buffer_add(out, "label=<<table border=\"0\" cellspacing=\"0\" cellpadding=\"3\"><tr><td>");
    add_rows(out, arena, caption, ARROW_WIDTH, true);
    buffer_add(out, "</td></tr></table>>");
}

/* Graphviz expands a tooltip's entities once, and its backslashes twice. */
void dot_tooltip(Buffer *out, const char *text)
{
    buffer_add_char(out, '"');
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
    buffer_add_char(out, '"');
}
