/* A chart as Graphviz DOT: a box with children is a cluster, and any other a node. A cluster
 * inherits its parent's attributes, so each sets all that it needs. */
#include "draw/dot_text.h"

/* Graphviz measures the text, and a browser then sets it. Without Arial each would fall back on a
 * different font, so this names one of the same widths. */
#define FONTS "\"Arial,Nimbus Sans,sans-serif\""

enum { NAME_LIMIT = 80 };

/* Past this Layout.size, Graphviz is told to cut its searches short and to set things closer. */
enum { LARGE_LAYOUT = 2000 };

typedef struct Tint {
    const char *fill;
    const char *border;
} Tint;

static const Tint frame_tint = {"#f8fafc", "#64748b"};
static const Tint tints[] = {
    {"#ecfdf5", "#059669"}, {"#fff7ed", "#ea580c"}, {"#eff6ff", "#2563eb"},
    {"#faf5ff", "#9333ea"}, {"#ecfeff", "#0891b2"}, {"#fdf2f8", "#db2777"},
};

typedef struct DotWriter {
    Buffer *out;
    Arena *arena; /* scratch: emptied before each node, cluster and edge */
    Layout layout;
    bool has_path;
    bool sideways;
    size_t next_tint;
} DotWriter;

/* States go by name, so that a person can read the file. No name can hold an '@'. */
static const char *id_of(const DotWriter *writer, const Box *box)
{
    static const char *const kinds[] = {
        [BOX_PAGE] = "page",         [BOX_STATE] = "state", [BOX_NEIGHBOUR] = "state",
        [BOX_INITIAL] = "initial",   [BOX_ANY] = "any",     [BOX_FORK] = "fork",
        [BOX_WAYPOINT] = "waypoint", [BOX_POINT] = "point", [BOX_TITLE] = "title",
    };
    if ((box->kind == BOX_STATE || box->kind == BOX_NEIGHBOUR) && box->state->parent &&
        !box->in_definition) {
        const char *name = box->state->short_name;
        if (shorten(writer->arena, name, NAME_LIMIT) == name) {
            return name;
        }
    }
    return arena_printf(writer->arena, "%s@%zu", kinds[box->kind], box->index);
}

/* A submachine's definition stands for several states, so it has no one's id. */
static void add_identity(const DotWriter *writer, const Box *box)
{
    if (!box->state->parent) {
        buffer_add(writer->out, ", id=\"machine\"");
    } else if (!box->in_definition) {
        buffer_printf(writer->out, ", id=\"state-%zu\"", box->state->index - 1);
    }
    buffer_add(writer->out, ", tooltip=");
    dot_tooltip(writer->out, box->tooltip);
}

/* An initial arrow has no number, and one in a submachine's definition stands for several. */
static void add_class(Buffer *out, const Transition *transition, const Box *beside)
{
    if (transition && transition->reaction && !beside->in_definition) {
        buffer_printf(out, "class=\"transition-%zu\", ", transition->index);
    }
}

/* Choices and histories are too small for a table of ports. */
static bool is_symbol(const Box *box)
{
    return box_is(box, STATE_CHOICE) || box_is(box, STATE_HISTORY) ||
           box_is(box, STATE_DEEP_HISTORY);
}

static void write_state(DotWriter *writer, const Box *box)
{
    Buffer *out = writer->out;
    if (box_is(box, STATE_CHOICE)) {
        buffer_printf(out, "shape=diamond, style=filled, margin=0.02, fontsize=10, label=\"%s\"",
                      box->title);
    } else if (box->kind == BOX_STATE && state_is_history(box->state)) {
        buffer_printf(
            out, "shape=circle, fixedsize=true, width=0.3, height=0.3, fontsize=10, label=\"%s\"",
            box_heading(writer->arena, box));
    } else if (writer->layout.ports[SIDE_ABOVE][box->index] > 0 ||
               writer->layout.ports[SIDE_BELOW][box->index] > 0) {
        dot_ported_label(out, writer->arena, box, &writer->layout, writer->sideways);
    } else {
        dot_box_label(out, writer->arena, box);
    }

    const char *fill = NULL;
    if (box->kind == BOX_NEIGHBOUR) {
        buffer_add(out, ", style=\"rounded,filled,dotted\", fontcolor=\"#64748b\"");
    } else if (box_is(box, STATE_FINAL)) {
        buffer_add(out, ", peripheries=2");
        fill = "#e2e8f0";
    } else if (box->is_region) {
        buffer_add(out, ", style=\"rounded,filled,dashed\"");
    }
    if (box->visited) {
        fill = box->active ? "#fcd34d" : "#fef3c7";
    }
    if (fill) {
        buffer_printf(out, ", fillcolor=\"%s\"", fill);
    }
    if (box->active) {
        buffer_add(out, ", color=\"" DOT_PATH_COLOR "\", penwidth=2");
    }
    add_identity(writer, box);
}

static int title_size(const Box *cluster)
{
    return cluster->is_region ? 12 : 13;
}

static void write_node(DotWriter *writer, const Box *box)
{
    Buffer *out = writer->out;
    buffer_printf(out, "\"%s\" [", id_of(writer, box));
    add_class(out, box->transition, box);
    switch (box->kind) {
    case BOX_INITIAL:
        buffer_add(out, "shape=point, width=0.14, fillcolor=\"#1e293b\", tooltip=\"initial\"");
        break;
    case BOX_ANY:
        buffer_printf(out,
                      "label=\"%s\", fontsize=10, height=0.26, margin=\"0.1,0.02\", "
                      "fillcolor=\"#475569\", fontcolor=white, tooltip=\"%s\"",
                      box->title, box->tooltip);
        break;
    case BOX_FORK:
        buffer_printf(out,
                      "label=\"\", style=filled, fillcolor=\"#1e293b\", fixedsize=true, %s, "
                      "tooltip=\"to all of these\"",
                      writer->sideways ? "width=0.05, height=0.5" : "width=0.5, height=0.05");
        break;
    case BOX_WAYPOINT:
        buffer_add(out, "shape=plain, style=\"\", fontsize=10, fontcolor=\"#1e293b\", ");
        dot_caption_label(out, writer->arena, &box->lines.items[0]);
        buffer_add(out, ", tooltip=");
        dot_tooltip(out, box->tooltip);
        break;
    case BOX_TITLE:
        buffer_printf(out, "shape=plain, style=\"\", fontsize=%d, ", title_size(box->parent));
        dot_box_label(out, writer->arena, box->parent);
        buffer_add(out, ", tooltip=");
        dot_tooltip(out, box->parent->tooltip);
        break;
    case BOX_POINT:
        buffer_add(out, "shape=point, style=invis, width=0.01");
        break;
    case BOX_STATE:
    case BOX_NEIGHBOUR:
        write_state(writer, box);
        break;
    case BOX_PAGE:
        UNREACHABLE();
    }
    buffer_add(out, "]\n");
}

static bool has_clusters(const Box *box)
{
    for (size_t i = 0; i < box->children.count; i++) {
        if (box->children.items[i]->children.count > 0 && !box->children.items[i]->is_region) {
            return true;
        }
    }
    return false;
}

/* Outermost frames are grey, an open region shares its parallel's tint, and the rest take turns. */
static const Tint *choose_tint(DotWriter *writer, const Box *box, const Tint *outer)
{
    if (writer->has_path || !box->state->parent ||
        (!outer && !box->in_definition && has_clusters(box))) {
        return &frame_tint;
    }
    if (box->is_region && outer && !box_is(box, STATE_PARALLEL)) {
        return outer;
    }
    const Tint *tint = &tints[writer->next_tint++ % COUNT_OF(tints)];
    return tint != outer ? tint : &tints[writer->next_tint++ % COUNT_OF(tints)];
}

static const Tint *open_cluster(DotWriter *writer, const Box *box, const Tint *outer, int indent)
{
    Buffer *out = writer->out;
    const Tint *tint = choose_tint(writer, box, outer);
    buffer_printf(out, "subgraph \"cluster_%s\" {\n%*s  graph [", id_of(writer, box), indent, "");
    if (writer->layout.titles[box->index]) {
        buffer_add(out, "label=\"\"");
    } else {
        dot_box_label(out, writer->arena, box);
    }
    bool lit = box->active && box->state->parent;
    buffer_printf(out, ", style=\"%s\", fillcolor=\"%s\", color=\"%s\", fontsize=%d, margin=14",
                  box->is_region ? "dashed,filled" : "rounded,filled",
                  box->visited && box->state->parent ? "#fffbeb" : tint->fill,
                  lit ? DOT_PATH_COLOR : tint->border, title_size(box));
    add_identity(writer, box);
    buffer_add(out, "]\n");
    return tint;
}

static void write_children(DotWriter *writer, const Box *box, const Tint *tint, int indent)
{
    Buffer *out = writer->out;
    for (size_t i = 0; i < box->children.count; i++) {
        const Box *child = box->children.items[i];
        arena_clear(writer->arena);
        buffer_printf(out, "%*s", indent, "");
        if (child->children.count == 0) {
            write_node(writer, child);
            if (child->kind == BOX_TITLE) {
                buffer_printf(out, "%*s{rank=same \"%s\" -> \"%s\" [style=invis, weight=0]}\n",
                              indent, "", id_of(writer, child), id_of(writer, child->level_with));
            } else if (child->level_with) {
                buffer_printf(out, "%*s{rank=same \"%s\" \"%s\"}\n", indent, "",
                              id_of(writer, child->level_with), id_of(writer, child));
            }
            continue;
        }
        write_children(writer, child, open_cluster(writer, child, tint, indent), indent + 2);
        buffer_printf(out, "%*s}\n", indent, "");
    }
}

/* `side` is that of the node, so an edge's upper end, its tail to Graphviz, is SIDE_BELOW. */
static void add_port(const DotWriter *writer, const Arrow *arrow, RouteEnd end, BoxSide side)
{
    /* By direction and side: the middle of the side, and a place next to that. */
    static const char *const compass[2][SIDES][2] = {{{"n", "ne"}, {"s", "se"}},
                                                     {{"w", "sw"}, {"e", "se"}}};
    const char *const *points = compass[writer->sideways][side];
    const char *attribute = side == SIDE_BELOW ? "tailport" : "headport";
    if (end.port > 0 && is_symbol(end.node)) {
        buffer_printf(writer->out, "%s=%s, ", attribute, points[arrow->leads_back]);
    } else if (end.port > 0) {
        buffer_printf(writer->out, "%s=\"%c%zu:%s\", ", attribute, dot_port_letter(side), end.port,
                      points[0]);
    }
}

static void write_arrow(DotWriter *writer, const Arrow *arrow, const Route *route)
{
    Buffer *out = writer->out;
    arena_clear(writer->arena);
    const Box *upper = arrow_upper(arrow);
    const Box *lower = arrow_lower(arrow);
    buffer_printf(out, "  \"%s\" -> \"%s\" [", id_of(writer, route->upper.node),
                  id_of(writer, route->lower.node));
    add_class(out, arrow->transition, arrow->from);
    if (upper->children.count > 0) {
        buffer_printf(out, "ltail=\"cluster_%s\", ", id_of(writer, upper));
    }
    if (lower->children.count > 0) {
        buffer_printf(out, "lhead=\"cluster_%s\", ", id_of(writer, lower));
    }
    if (route->length > 1) {
        buffer_printf(out, "minlen=%u, ", route->length);
    }
    add_port(writer, arrow, route->upper, SIDE_BELOW);
    add_port(writer, arrow, route->lower, SIDE_ABOVE);
    /* A heavy edge is a short one: this keeps a caption near its source. */
    if (arrow->from->kind == BOX_INITIAL || arrow->to->kind == BOX_WAYPOINT) {
        buffer_add(out, "weight=8, ");
    }
    if (arrow->to->kind == BOX_WAYPOINT) {
        buffer_add(out, "dir=none, ");
    } else if (arrow->leads_back) {
        buffer_add(out, "dir=back, ");
    }
    if (arrow->taken) {
        buffer_add(out, "color=\"" DOT_PATH_COLOR "\", penwidth=2, ");
    }
    if (!caption_is_empty(&arrow->caption)) {
        dot_caption_label(out, writer->arena, &arrow->caption);
        buffer_add(out, ", labeltooltip=");
        dot_tooltip(out, arrow->tooltip);
        buffer_add(out, ", ");
    }
    buffer_add(out, "tooltip=");
    dot_tooltip(out, arrow->tooltip);
    buffer_add(out, "]\n");
}

/* An arrow outweighs a strut, which would otherwise stretch the boxes that it ties. */
static void write_defaults(DotWriter *writer, const Chart *chart)
{
    Buffer *out = writer->out;
    buffer_printf(out,
                  "  graph [compound=true, newrank=true, rankdir=%s, nodesep=0.4, ranksep=0.37, "
                  "pad=0.2,\n"
                  "         fontname=" FONTS ", fontsize=14, labeljust=l, labelloc=t]\n"
                  "  node [shape=box, style=\"rounded,filled\", fillcolor=white, "
                  "color=\"#475569\", penwidth=1.2,\n"
                  "        fontname=" FONTS ", fontsize=12, margin=\"0.12,0.05\", height=0.4]\n"
                  "  edge [weight=2, fontname=" FONTS ", fontsize=10, color=\"#475569\", "
                  "fontcolor=\"#1e293b\",\n"
                  "        arrowhead=vee, arrowtail=vee, arrowsize=0.7]\n",
                  writer->sideways ? "LR" : "TB");
    if (writer->layout.size > LARGE_LAYOUT) {
        buffer_add(out,
                   "  graph [nslimit=1, nslimit1=10, mclimit=0.2, nodesep=0.15, ranksep=0.25]\n");
    }
    if (chart->page->title || chart->legend.count > 0) {
        buffer_add(out, "  graph [");
        dot_page_label(out, writer->arena, chart);
        buffer_add(out, ", tooltip=");
        dot_tooltip(out, chart->page->tooltip);
        buffer_add(out, "]\n");
    }
}

void draw_dot(Buffer *out, const Machine *machine, const DrawOptions *options)
{
    Arena arena = {0};
    Arena scratch = {0};
    Chart chart = chart_build(&arena, machine, options);
    DotWriter writer = {.out = out,
                        .arena = &scratch,

                        .layout = layout_build(&chart, options->sideways),
                        .sideways = options->sideways,
                        .has_path = options->path != NULL};
    buffer_printf(out, "// Generated by fsmc.\ndigraph \"%s\" {\n",
                  shorten(&arena, machine->name, NAME_LIMIT));
    write_defaults(&writer, &chart);
    buffer_add_char(out, '\n');
    write_children(&writer, chart.page, NULL, 2);
    buffer_add_char(out, '\n');
    for (size_t i = 0; i < chart.arrows.count; i++) {
        write_arrow(&writer, chart.arrows.items[i], &writer.layout.routes[i]);
    }
    for (size_t i = 0; i < writer.layout.struts.count; i++) {
        arena_clear(&scratch);
        const Strut *strut = &writer.layout.struts.items[i];
        buffer_printf(out, "  \"%s\" -> \"%s\" [style=invis, weight=%u]\n",
                      id_of(&writer, strut->upper), id_of(&writer, strut->lower), strut->weight);
    }
    buffer_add(out, "}\n");
    arena_free(&scratch);
    arena_free(&arena);
}
