/* A chart as a Mermaid state diagram. Boxes go by number, since many names are Mermaid's keywords.
 * It has no history, final or region of its own that arrows can cross, so those are styled states.
 */
#include "draw/chart.h"

#include <ctype.h>
#include <string.h>

/* Mermaid itself breaks longer rows, at worse places. */
enum { LABEL_WIDTH = 26 };

typedef struct MermaidWriter {
    Buffer *out;
    Arena *arena;
} MermaidWriter;

/* Text is read as Markdown and then as HTML, and ':' and ';' end a statement. An underscore is
 * plain only between two letters or digits. */
static void add_text(Buffer *out, const char *text)
{
    for (const char *at = text; *at != '\0'; at++) {
        bool inside_name = *at == '_' && at > text && isalnum((unsigned char)at[-1]) &&
                           isalnum((unsigned char)at[1]);
        if (strchr(":;<>&\"#%*_~{}\\`$", *at) && !inside_name) {
            buffer_printf(out, "#%d;", *at);
        } else {
            buffer_add_char(out, *at);
        }
    }
}

static void add_caption(MermaidWriter *writer, const Caption *caption, size_t width)
{
    TextList rows = caption_rows(writer->arena, caption, width);
    const char *steps = steps_text(writer->arena, caption->steps);
    for (size_t i = 0; i < rows.count; i++) {
        buffer_add(writer->out, i > 0 ? "<br>" : "");
        add_text(writer->out, rows.items[i]);
    }
    if (steps) {
        buffer_printf(writer->out, "%s<b>%s</b>", rows.count > 0 ? "<br>" : "", steps);
    }
}

static void add_lines(MermaidWriter *writer, const Box *box)
{
    for (size_t i = 0; i < box->lines.count; i++) {
        buffer_add(writer->out, i > 0 ? "<br>" : "");
        add_caption(writer, &box->lines.items[i], BOX_LINE_WIDTH);
    }
}

static void declare(MermaidWriter *writer, const Box *box)
{
    Buffer *out = writer->out;
    if (box->kind == BOX_FORK || box_is(box, STATE_CHOICE)) {
        buffer_printf(out, "state s%zu <<%s>>", box->index,
                      box->kind == BOX_FORK ? "fork" : "choice");
        return;
    }
    buffer_add(out, "state \"");
    if (box->kind == BOX_WAYPOINT) {
        add_lines(writer, box);
    } else {
        add_text(out, box_heading(writer->arena, box));
    }
    buffer_printf(out, "\" as s%zu", box->index);
}

static void write_arrow(MermaidWriter *writer, const Arrow *arrow, int indent)
{
    if (arrow->from->kind == BOX_INITIAL) {
        buffer_printf(writer->out, "%*s[*] --> s%zu", indent, "", arrow->to->index);
    } else {
        buffer_printf(writer->out, "%*ss%zu --> s%zu", indent, "", arrow->from->index,
                      arrow->to->index);
    }
    if (!caption_is_empty(&arrow->caption)) {
        buffer_add(writer->out, " : ");
        add_caption(writer, &arrow->caption, LABEL_WIDTH);
    }
    buffer_add_char(writer->out, '\n');
}

/* A state with children can have no text of its own, so its lines are a borderless state in it. */
static void write_inside(MermaidWriter *writer, const Box *box, int indent)
{
    Buffer *out = writer->out;
    if (box->lines.count > 0) {
        buffer_printf(out, "%*sstate \"", indent, "");
        add_lines(writer, box);
        buffer_printf(out, "\" as text%zu\n", box->index);
    }
    /* Mermaid puts a state in the last block that mentions it, so these precede the children. */
    for (size_t i = 0; i < box->children.count; i++) {
        if (box->children.items[i]->kind == BOX_INITIAL) {
            write_arrow(writer, box->children.items[i]->arrow, indent);
        }
    }
    for (size_t i = 0; i < box->children.count; i++) {
        const Box *child = box->children.items[i];
        if (child->kind == BOX_INITIAL) {
            continue;
        }
        buffer_printf(out, "%*s", indent, "");
        declare(writer, child);
        if (child->children.count > 0) {
            buffer_add(out, " {\n");
            write_inside(writer, child, indent + 4);
            buffer_printf(out, "%*s}", indent, "");
        } else if (box_is(child, STATE_CHOICE)) {
            /* A choice can have no text either. */
            buffer_printf(out, "\n%*snote right of s%zu : ", indent, "", child->index);
            add_text(out, child->title);
        } else if (child->lines.count > 0 && child->kind != BOX_WAYPOINT) {
            buffer_printf(out, "\n%*ss%zu : ", indent, "", child->index);
            add_lines(writer, child);
        }
        buffer_add_char(out, '\n');
    }
}

typedef enum MermaidStyle {
    PLAIN,
    TEXT,
    ANY,
    VISITED,
    ACTIVE,
    OUTSIDE,
    FINAL,
    REGION,
    STYLES
} MermaidStyle;

static MermaidStyle style_of(const Box *box)
{
    if (box->kind == BOX_WAYPOINT) {
        return TEXT;
    }
    if (box->kind == BOX_ANY) {
        return ANY;
    }
    if (box->visited && box->children.count == 0) {
        return box->active ? ACTIVE : VISITED;
    }
    if (box->kind == BOX_NEIGHBOUR) {
        return OUTSIDE;
    }
    if (box_is(box, STATE_FINAL)) {
        return FINAL;
    }
    return box->is_region ? REGION : PLAIN;
}

static void write_style(Buffer *out, const Chart *chart, MermaidStyle style)
{
    static const struct {
        const char *name;
        const char *css;
    } classes[] = {
        [TEXT] = {"text", "fill:none,stroke:none"},
        [ANY] = {"any", "fill:#475569,stroke:none,color:#fff"},
        [VISITED] = {"visited", "fill:#fef3c7,color:#000"},
        [ACTIVE] = {"active", "fill:#fcd34d,color:#000"},
        [OUTSIDE] = {"outside", "fill:none,stroke-dasharray:2"},
        [FINAL] = {"final", "stroke-width:4px"},
        [REGION] = {"region", "stroke-dasharray:6"},
    };
    Buffer members = {0};
    for (size_t i = 0; i < chart->boxes.count; i++) {
        const Box *box = chart->boxes.items[i];
        if (style_of(box) == style) {
            buffer_printf(&members, ",s%zu", i);
        }
        if (style == TEXT && box->children.count > 0 && box->lines.count > 0) {
            buffer_printf(&members, ",text%zu", i);
        }
    }
    if (members.length > 0) {
        buffer_printf(out, "    classDef %s %s\n    class %s %s\n", classes[style].name,
                      classes[style].css, members.bytes + 1, classes[style].name);
    }
    buffer_free(&members);
}

/* Mermaid 11 draws only the last of a state's loops. */
static void separate_loops(Chart *chart)
{
    ArrowList arrows = chart->arrows;
    bool *has_loop = NEW_ARRAY(chart->arena, bool, chart->boxes.count);
    chart->arrows = (ArrowList){0};
    for (size_t i = 0; i < arrows.count; i++) {
        Arrow *arrow = arrows.items[i];
        if (arrow->from == arrow->to && has_loop[arrow->from->index]) {
            chart_add_detour(chart, arrow, arrow->from->parent, false, true);
        } else {
            chart_add_arrow(chart, arrow);
        }
        has_loop[arrow->from->index] |= arrow->from == arrow->to;
    }
}

static void write_legend(Buffer *out, TextList legend)
{
    for (size_t i = 0; i < legend.count; i++) {
        buffer_add(out, i == 0 ? "    state \"<b>consts</b><br>" : "<br>");
        add_text(out, legend.items[i]);
    }
    if (legend.count > 0) {
        buffer_add(out, "\" as legend\n    classDef values fill:none,stroke:none\n    class "
                        "legend values\n");
    }
}

void draw_mermaid(Buffer *out, const Machine *machine, const DrawOptions *options)
{
    Arena arena = {0};
    Chart chart = chart_build(&arena, machine, options);
    separate_loops(&chart);
    MermaidWriter writer = {.out = out, .arena = &arena};
    /* By default Mermaid wraps a state's text at 120 pixels, which breaks our rows again. */
    buffer_add(out, "---\nconfig:\n  state:\n    wrappingWidth: 400\n---\n");
    buffer_printf(out, "stateDiagram-v2\n    direction %s\n", options->sideways ? "LR" : "TB");
    write_inside(&writer, chart.page, 4);
    for (size_t i = 0; i < chart.arrows.count; i++) {
        if (chart.arrows.items[i]->from->kind != BOX_INITIAL) {
            write_arrow(&writer, chart.arrows.items[i], 4);
        }
    }
    for (MermaidStyle style = TEXT; style < STYLES; style++) {
        write_style(out, &chart, style);
    }
    write_legend(out, chart.legend);
    arena_free(&arena);
}
